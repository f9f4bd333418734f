"""A fighter's situation on one line."""

from collections.abc import Mapping
from functools import lru_cache

from mush.engine.shown import FighterStatus
from mush.text import paint, width

SHOWN = FighterStatus._fields.index("side")  # The line has the fields before this one.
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
def _prospects(state: str, conditions: tuple[str, ...], ready: bool, turn: str, plan: str) -> str:
    parts = [] if state == "ok" else [paint(state.upper(), "bold", "red")]
    parts += [paint(name.upper(), "bold", "magenta") for name in conditions]
    parts += [paint(turn, "bold") if ready else turn, plan]
    return "".join(f" | {part}" for part in parts if part)


def status_line(vitals: Mapping[str, int], status: FighterStatus, name: str = "") -> str:
    """A squad's fighter is named. Their line sheds detail until it fits 80 columns."""
    levels = [_gauge(key, vitals[key], vitals[most]) for key, most in _paired(tuple(vitals))]
    if not name:
        return f"<{' '.join(levels)}{_prospects(*status[:SHOWN])}>"
    bare = [level.rpartition("/")[0] for level in levels]
    for shown, prospects in (
        (levels, status),
        (bare, status),
        (bare, status._replace(turn="")),
        (bare, status._replace(turn="", plan="")),
    ):
        if width(line := f"<{name}: {' '.join(shown)}{_prospects(*prospects[:SHOWN])}>") <= _ROOM:
            break
    return line
