"""Doors, and the ways of beating a lock short of attacking it."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.engine.shown import Preview
from mush.engine.verbs import ArgumentKind, Verb
from mush.ground.events import Worked
from mush.ground.field import Field
from mush.ground.layout import Cell
from mush.ground.things import door_problem
from mush.rules.magnum.actions import Action
from mush.rules.magnum.book import Book
from mush.rules.magnum.challenge import lock_resistance
from mush.rules.magnum.handling import (
    Handled,
    Roller,
    SkillTest,
    priced,
    skill_test,
    things_beside,
    tile_beside,
)
from mush.rules.magnum.tables import WayName
from mush.rules.magnum.unit import Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

ROLLS = {"check": (1, 100)}

OPEN, CLOSE = "open", "close"
_TESTED: dict[WayName, str] = {"pick": "security", "hack": "security", "pry": "STR"}


def lock_on(ground: Field, cell: Cell) -> str | None:
    feature = ground.feature(cell)
    return feature.lock if feature else None


def lock_name(book: Book, lock: str) -> str:
    return book.locks[lock].name if lock in book.locks else f"{lock} lock"


def resistance(book: Book, unit: Unit, lock: str, way: WayName) -> int | None:
    """None if this way always fails, for this unit with what it carries."""
    tools = [key for key, count in unit.items.items() if count]
    return lock_resistance(book, lock, way, tools) if lock in book.locks else None


def _cell(fight: "MagnumFight", unit: Unit, order: Order) -> Cell:
    cell = tile_beside(fight, unit, order)
    assert not isinstance(cell, str)
    return cell


def _door_obstacle(fight: "MagnumFight", unit: Unit, order: Order) -> str | None:
    if isinstance(cell := tile_beside(fight, unit, order), str):
        return cell
    known = fight.known(unit)
    if known.is_locked(cell) and order.verb == OPEN:
        return "locked"
    taken = {other.cell for other in fight.units.values() if fight.side_sees(unit.side, other)}
    return door_problem(known, cell, order.verb == OPEN, taken)


def _work_door(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    cell, field = _cell(fight, unit, order), fight.field
    tile, door = field.layout.name_of(cell), field.feature(cell)
    if door is None or not field.set_open(cell, order.verb == OPEN):
        fight.tell(Handled(unit.id, "stuck", "door", tile), cell)
        return
    fight.tell(Worked(unit.id, "opened" if order.verb == OPEN else "closed", door.name, tile), cell)
    fight.noise(cell, fight.book.noises.door, unit)


def _door_preview(fight: "MagnumFight", unit: Unit, order: Order) -> Preview:
    tile = fight.field.layout.name_of(_cell(fight, unit, order))
    return Preview(reach=(tile,), notes=(("noise", f"{fight.book.noises.door} tiles"),))


def _lock_obstacle(way: WayName, fight: "MagnumFight", unit: Unit, order: Order) -> str | None:
    if isinstance(cell := tile_beside(fight, unit, order), str):
        return cell
    if (lock := lock_on(fight.known(unit), cell)) is None:
        return "no_lock"
    if resistance(fight.book, unit, lock, way) is not None:
        return None
    possible = lock in fight.book.locks and fight.book.locks[lock].ways.get(way)
    return f"needs_{way}_tool" if possible else "wrong_way"


def _lock_test(way: WayName, fight: "MagnumFight", unit: Unit, cell: Cell) -> tuple[str, SkillTest]:
    lock = lock_on(fight.known(unit), cell)
    assert lock is not None
    against = resistance(fight.book, unit, lock, way)
    assert against is not None
    return lock_name(fight.book, lock), skill_test(fight, unit, _TESTED[way], against)


def _beat_lock(way: WayName, fight: "MagnumFight", unit: Unit, order: Order) -> None:
    cell, roller = _cell(fight, unit, order), Roller(fight, unit.id, order)
    name, test = _lock_test(way, fight, unit, cell)
    if beaten := roller.passes("check", test.needs):
        fight.field.unlock(cell)
    outcome, tile = way if beaten else f"{way}_failed", fight.field.layout.name_of(cell)
    fight.tell(Handled(unit.id, outcome, name, tile, 0, test.needs, roller.rolls), cell)
    fight.noise(cell, getattr(fight.book.noises, way), unit)


def _lock_preview(way: WayName, fight: "MagnumFight", unit: Unit, order: Order) -> Preview:
    cell = _cell(fight, unit, order)
    name, test = _lock_test(way, fight, unit, cell)
    noise = "noise", f"{(tiles := getattr(fight.book.noises, way))} tile{'s' * (tiles != 1)}"
    return test.preview(("lock", name), noise, reach=[fight.field.layout.name_of(cell)])


def _offers(verb: str, fight: "MagnumFight", unit: Unit) -> Iterator[Order]:
    for cell in things_beside(fight, unit):
        if (feature := fight.known(unit).feature(cell)) and feature.kind == "door":
            yield Order(unit.id, verb, argument=fight.field.layout.name_of(cell))


def _door(verb: str, summary: str) -> Action:
    return Action(
        Verb(verb, ArgumentKind.WORD, summary, form="<tile>"),
        "other",
        _door_obstacle,
        lambda fight, unit, order: fight.book.costs.door,
        _work_door,
        _door_preview,
        partial(_offers, verb),
    )


def _way(way: WayName, summary: str) -> Action:
    return Action(
        Verb(way, ArgumentKind.WORD, summary, form="<tile>"),
        "other",
        partial(_lock_obstacle, way),
        priced,
        partial(_beat_lock, way),
        partial(_lock_preview, way),
        partial(_offers, way),
    )


ACTIONS = (
    _door(OPEN, "Open a door beside the unit."),
    _door(CLOSE, "Close a door beside the unit."),
    _way("pick", "Pick a lock, with Security. It is quiet, and lockpicks help."),
    _way("hack", "Hack an electronic lock, with Security and a hack tool."),
    _way("pry", "Force a lock, with Strength. It is loud, and a crowbar helps."),
)
