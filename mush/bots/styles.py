"""The bot styles of each mode: `STYLES` in the module here that has the mode's name."""

from collections.abc import Mapping
from importlib import import_module

from mush.bots.policy import Policy


def styles_for(mode_name: str) -> Mapping[str, Policy]:
    styles: Mapping[str, Policy] = import_module(f"mush.bots.{mode_name}").STYLES
    return styles
