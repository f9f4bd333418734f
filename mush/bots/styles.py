"""The bot styles of each rule set: `STYLES` in the module that its mode was registered with."""

from collections.abc import Mapping
from importlib import import_module

from mush.bots.policy import Policy
from mush.modes import MODES


def styles_for(rules: str) -> Mapping[str, Policy]:
    styles: Mapping[str, Policy] = import_module(MODES[rules].bots).STYLES
    return styles


def hint_style(rules: str) -> str:
    """The style that advises players in missions."""
    style: str = import_module(MODES[rules].bots).HINT
    return style
