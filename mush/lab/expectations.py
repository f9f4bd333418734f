"""What a scenario file says must come of it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Literal

import attrs

from mush.combat.setting import Setting
from mush.datafile import BadValue, structure, suggest
from mush.engine.inputs import PLACE, FighterId
from mush.lab.cast import Cast, folded
from mush.lab.outcome import Outcome, Standing

_WINNER, _STATE, _NOBODY = "winner", "state", "none"


@attrs.frozen
class Expectation:
    who: FighterId | None  # None for the winner.
    key: str
    value: object


@attrs.frozen
class _State:
    state: Literal["ok", "stunned", "out", "dead", "waiting"]


def read_expectations(
    table: Mapping[str, object],
    cast: Cast,
    sides: Sequence[str] | None,
    setting: Setting,
    fresh: Callable[[FighterId], Standing],
) -> list[Expectation]:
    """`fresh` shows which gauges a fighter has. No `sides` allows any."""
    found = []
    for name, raw in table.items():
        at = f"expect.{name}"
        if name.casefold() == _WINNER and not isinstance(raw, Mapping):
            found.append(Expectation(None, _WINNER, _winner(raw, sides, cast.source, at)))
        else:
            who = cast.named(name, at)
            found += _of_fighter(who, raw, setting, fresh(who), cast.source, at)
    return found


def unmet(expectations: Iterable[Expectation], outcome: Outcome) -> list[str]:
    """A line for each expectation that the outcome does not meet."""
    lines = []
    for expected in expectations:
        if expected.who is None:
            name, actual = expected.key, outcome.winner
        else:
            name = f"{expected.who}.{expected.key}"
            actual = outcome.fighters[expected.who].to_json().get(expected.key)
        if actual != expected.value:
            lines.append(f"expect.{name}: expected {_shown(expected.value)}, got {_shown(actual)}")
    return lines


def _shown(value: object) -> object:
    return _NOBODY if value is None else value


def _winner(raw: object, sides: Sequence[str] | None, source: str, at: str) -> str | None:
    if sides is None:
        side = structure(raw, str, source, at)
        return None if folded(side) == _NOBODY else side
    known = {_NOBODY: None} | {folded(side): side for side in sides}
    if (name := folded(structure(raw, str, source, at))) not in known:
        hint = suggest(name, [_NOBODY, *list(dict.fromkeys(sides))[:20]])
        raise BadValue(source, at, f"there is no such side; {hint}")
    return known[name]


def _of_fighter(
    who: FighterId, raw: object, setting: Setting, example: Standing, source: str, at: str
) -> Iterator[Expectation]:
    for key, value in structure(raw, dict[str, object], source, at).items():
        if key.casefold() == _STATE:
            yield Expectation(who, _STATE, structure({key: value}, _State, source, at).state)
        elif key.casefold() == PLACE:
            yield Expectation(who, PLACE, setting.tile(value, source, f"{at}.{key}"))
        elif key.upper() in example.gauges:
            yield Expectation(who, key.upper(), structure(value, int, source, f"{at}.{key}"))
        else:
            hint = suggest(key, example.to_json())
            raise BadValue(source, f"{at}.{key}", f"unknown key; {hint}")
