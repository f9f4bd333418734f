"""Changes from outside the rules: the ground, arrivals, departures and edits."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import attrs

from mush.engine.events import Departed, Refused
from mush.engine.inputs import MAP, SETUP, Arrange, Json
from mush.ground.field import Field
from mush.ground.layout import read_layout
from mush.rules.magnum import health, objectives, phases, stealth
from mush.rules.magnum.events import Suffered
from mush.rules.magnum.sheet import read_sheet
from mush.rules.magnum.unit import DEAD, Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

_KIT = ("weapon", "attachments", "ammunition", "sidearm")


def arrange(fight: "MagnumFight", given: Arrange) -> None:
    if given.change == MAP and not fight.units:
        fight.field = Field(read_layout(given.value), fight.book.sight)
    elif given.change == SETUP:
        fight.setup = objectives.check(fight, given.value or {})


def join(fight: "MagnumFight", state: Json) -> None:
    """Add a unit. Whoever is in plain sight of it sees it, and is seen."""
    if state["id"] in fight.units:
        return
    unit, field = Unit.from_json(fight.book, state), fight.field
    cell = field.layout.cell(unit.place or "")
    if cell is None or (unit.up and not (field.walkable(cell) and field.occupant(cell) is None)):
        cell = field.free_start(unit.side)
    if cell is None:
        fight.emit(Refused(unit.id, "no_room", "join"))
        fight.emit(Departed(unit.id, state))
        return
    fight.units[unit.id] = unit
    fight.put(unit, cell)
    _enlist(fight, unit)
    for who in field.bodies:
        if who == unit.id:
            field.fog.expose(who)
        elif unit.id in field.fog.watchers(who):
            field.fog.expose(who, unit.side)
    if fight.begun:
        stealth.look(fight)
    else:
        stealth.search(fight, ())


def _enlist(fight: "MagnumFight", unit: Unit) -> None:
    """Add a unit to its side. The initiator's side goes first, if nobody has acted yet."""
    if unit.side not in fight.sides:
        first = unit.side.casefold() == str(fight.setup.get("first")).casefold()
        if first and not fight.begun:
            for other in fight.units.values():
                if other.side == fight.phase:
                    other.ap = other.refreshed = 0
            fight.sides.insert(0, unit.side)
        else:
            fight.sides.append(unit.side)
    if unit.side.casefold() in fight.setup.get("briefed", ()):
        fight.known(unit).study_plans()
    if unit.side == fight.phase:
        phases.refresh(fight, unit)


def leave(fight: "MagnumFight", unit: Unit, way: str | None = None) -> None:
    fight.emit(Departed(unit.id, unit.to_json(), way))
    del fight.units[unit.id]
    fight.field.take(unit.id)
    fight.field.fog.forget(unit.id)
    stealth.look(fight)


def _harm(fight: "MagnumFight", unit: Unit, harm: tuple[int, int]) -> None:
    """Take away hit points and morale, whatever the armour. Less than none gives them back."""
    hp, morale = harm
    if unit.state == DEAD:
        return
    health.shift_morale(unit, -morale)
    if hp < 0:
        fight.heal(unit, -hp)
    elif hp:
        fight.tell(Suffered(unit.id, "harmed", hp))
        health.lose(fight, unit, hp)


def _modifier(fight: "MagnumFight", unit: Unit, modifier: tuple[str, int]) -> None:
    name, amount = modifier
    unit.modifiers = {key: n for key, n in (unit.modifiers | {name: amount}).items() if n}


def _stand_down(fight: "MagnumFight", unit: Unit, _: None) -> None:
    """End a unit's round, and leave it nothing to intercept with."""
    unit.ap, unit.watching = 0, False


def _side(fight: "MagnumFight", unit: Unit, side: str | None) -> None:
    unit.side = side or unit.id
    fight.put(unit, unit.cell)
    _enlist(fight, unit)
    stealth.look(fight)


def refitted(unit: Unit, sheet: Json) -> Unit:
    """The unit with a new sheet. Its wounds stay, and any kit that the sheet does not change."""
    new = Unit.fresh(unit.book, unit.id, unit.side, read_sheet(unit.book, sheet, "sheet"))
    changes: Json = {"sheet": new.sheet, "stats": new.stats}
    changes["hp"] = unit.hp and max(1, new.max_hp - (unit.max_hp - unit.hp))
    changes["morale"] = unit.morale * new.max_morale // unit.max_morale
    if any(getattr(new.sheet, key) != getattr(unit.sheet, key) for key in _KIT):
        changes |= {"guns": new.guns, "held": new.held}
    if new.sheet.items != unit.sheet.items:
        changes["items"] = new.items
    return attrs.evolve(unit, **changes)


def _sheet(fight: "MagnumFight", unit: Unit, sheet: Json) -> None:
    unit = fight.units[unit.id] = refitted(unit, sheet)
    health.settle(fight, unit)


EDITS: dict[str, Callable[["MagnumFight", Unit, Any], None]] = {
    "harm": _harm,
    "modifier": _modifier,
    "stand_down": _stand_down,
    "side": _side,
    "sheet": _sheet,
}
