"""What the orders that work on things have in common: a tile, an item and a challenge."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import attrs

from mush.engine.events import Clearance, Event, secret
from mush.engine.inputs import Order
from mush.engine.shown import Preview
from mush.ground.layout import Cell
from mush.ground.things import within_reach
from mush.rules.magnum.actions import tile_of
from mush.rules.magnum.book import lookup
from mush.rules.magnum.sheet import ATTRIBUTE_NAMES, SKILL_NAMES
from mush.rules.magnum.tables import Roll
from mush.rules.magnum.unit import Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

Note = tuple[str, str]
Rolls = dict[str, list[int]]


@attrs.define
class Handled(Event):
    """Something done to a thing or with one. Its outcomes are in thing_messages.toml."""

    type = "handled"

    outcome: str
    thing: str
    tile: str
    amount: int = 0
    needs: int = secret(Clearance.ACTOR, 0)
    rolls: Rolls = secret(Clearance.ACTOR, attrs.Factory(dict))


class SkillTest(NamedTuple):
    """One challenge, which is previewed and rolled from the same numbers."""

    needs: int
    notes: tuple[Note, ...]

    def preview(self, *more: Note, path: Iterable[str] = (), reach: Iterable[str] = ()) -> Preview:
        notes = (*self.notes, *more)
        return Preview(path=tuple(path), reach=tuple(reach), chance=self.needs / 100, notes=notes)


def skill_test(
    fight: "MagnumFight",
    unit: Unit,
    skill: str,
    resistance: int,
    modifiers: Iterable[tuple[str, int]] = (),
) -> SkillTest:
    challenge, efficiency = unit.stats.challenge(skill), fight.efficiency(unit)
    parts = [(label, value) for label, value in modifiers if value]
    total = sum(value for _, value in parts)
    notes = [
        ((SKILL_NAMES | ATTRIBUTE_NAMES)[skill], f"{challenge} against {resistance}"),
        *((label, f"{value:+}%") for label, value in parts),
        *([("efficiency", f"{efficiency}%")] if efficiency < 100 else []),
    ]
    return SkillTest(fight.rate(challenge, resistance, total, efficiency), tuple(notes))


class Roller:
    """Rolls for one event, and keeps the faces to show with it."""

    def __init__(self, fight: "MagnumFight", who: str, order: Order | None = None) -> None:
        self._fight, self._who, self._forced = fight, who, order.dice if order else None
        self.rolls: Rolls = {}

    def total(self, label: str, roll: Roll) -> int:
        return sum(self.faces(label, roll.count, roll.sides)) + roll.plus

    def passes(self, label: str, needs: int) -> bool:
        return self.faces(label, 1, 100)[0] <= needs

    def faces(self, label: str, count: int, sides: int) -> list[int]:
        self.rolls[label] = self._fight.dice.roll(self._who, label, count, sides, self._forced)
        return self.rolls[label]


def tile_named(fight: "MagnumFight", order: Order) -> Cell | str:
    """Here and below, text is the outcome of a refusal."""
    if not (order.argument or order.terms):
        return "which_tile"
    return "no_such_tile" if (cell := tile_of(fight, order)) is None else cell


def tile_beside(fight: "MagnumFight", unit: Unit, order: Order) -> Cell | str:
    if isinstance(cell := tile_named(fight, order), str):
        return cell
    return cell if within_reach(fight.known(unit), unit.cell, cell) else "not_beside"


def things_beside(fight: "MagnumFight", unit: Unit) -> list[Cell]:
    known = fight.known(unit)
    return [cell for cell in known.around(unit.cell) if known.feature(cell)]


def carried(fight: "MagnumFight", unit: Unit, kind: str) -> list[str]:
    return [key for key, n in unit.items.items() if n and fight.book.items[key].kind == kind]


def item_named(fight: "MagnumFight", unit: Unit, kind: str, typed: str) -> str | None:
    """The carried item that is meant. With nothing typed, the first of its kind."""
    keys = carried(fight, unit, kind)
    if not typed:
        return next(iter(keys), None)
    try:
        return lookup(typed, {key: fight.book.items[key].name for key in keys}, kind)
    except ValueError:
        return None


def priced(fight: "MagnumFight", unit: Unit, order: Order) -> int:
    """The AP of an order whose cost is listed under its verb."""
    ap: int = getattr(fight.book.costs, order.verb)
    return ap


def names(fight: "MagnumFight", cells: Iterable[Cell]) -> list[str]:
    return [fight.field.layout.name_of(cell) for cell in cells]
