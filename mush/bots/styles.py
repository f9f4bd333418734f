"""The bot styles of each rule set: `STYLES` in `styles.py` of the package with its name."""

from collections.abc import Mapping
from importlib import import_module

from mush.bots.policy import Policy


def styles_for(rules: str) -> Mapping[str, Policy]:
    styles: Mapping[str, Policy] = import_module(f"mush.bots.{rules}.styles").STYLES
    return styles


def hint_style(rules: str) -> str:
    """The style that advises players in missions."""
    style: str = import_module(f"mush.bots.{rules}.styles").HINT
    return style
