"""Advantages and limitations. Each module here registers one, and is found without being listed."""

from mush.rules.hero.powers import Modifier, modifier

__all__ = ["Modifier", "modifier"]
