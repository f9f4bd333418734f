"""A fighter's situation on one line."""

from collections.abc import Mapping
from functools import lru_cache

from mush.engine.shown import Outlook
from mush.text import paint, width

_ROOM = 80 - len("[Rnd 10] ")


def gauge_colour(value: int, most: int) -> str:
    return "green" if 3 * value > 2 * most else "yellow" if 3 * value > most else "red"


def gauges(vitals: Mapping[str, int]) -> list[tuple[str, int, int]]:
    return [(k.upper(), vitals[k], vitals[most]) for k, most in _paired(tuple(vitals))]


@lru_cache
def _paired(keys: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(key, f"max{key}") for key in keys if f"max{key}" in keys]


@lru_cache(maxsize=4096)
def _gauge(key: str, value: int, most: int) -> str:
    return f"{key.upper()} {paint(str(value), gauge_colour(value, most))}/{most}"


@lru_cache(maxsize=1024)
def _prospects(outlook: Outlook) -> str:
    parts = [] if outlook.state == "ok" else [paint(outlook.state.upper(), "bold", "red")]
    parts += [paint(name.upper(), "bold", "magenta") for name in outlook.conditions]
    parts += [paint(outlook.turn, "bold") if outlook.ready else outlook.turn, outlook.plan]
    return "".join(f" | {part}" for part in parts if part)


def status_line(vitals: Mapping[str, int], outlook: Outlook, name: str = "") -> str:
    """A squad's fighter is named. Their line sheds detail until it fits 80 columns."""
    levels = [_gauge(key, vitals[key], vitals[most]) for key, most in _paired(tuple(vitals))]
    if not name:
        return f"<{' '.join(levels)}{_prospects(outlook)}>"
    bare = [level.rpartition("/")[0] for level in levels]
    for shown, prospects in (
        (levels, outlook),
        (bare, outlook),
        (bare, outlook._replace(turn="")),
        (bare, outlook._replace(turn="", plan="")),
    ):
        if width(line := f"<{name}: {' '.join(shown)}{_prospects(prospects)}>") <= _ROOM:
            break
    return line
