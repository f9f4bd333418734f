"""Who goes unnoticed, and who is heard.

A unit is hidden from each side that has no line of sight to it, until one of that side notices it.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from mush.engine.inputs import Order
from mush.engine.verbs import ArgumentKind, Verb
from mush.ground.events import Signalled
from mush.ground.field import Cell, Field
from mush.ground.fog import Spotting
from mush.rules.magnum.actions import Action
from mush.rules.magnum.events import Heard, Noticed
from mush.rules.magnum.unit import Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

CALLOUT = "callout"
_WARNED = "warned"  # In `things`: the wait in which each unit was last told that it is noticed.
ROLLS = {"stealth": (1, 100)}


class Lead(NamedTuple):
    """A noise that a side has heard."""

    cell: Cell
    round: int
    sound: str


def rate(
    fight: "MagnumFight", ground: Field, unit: Unit, cell: Cell, foe: Unit, low: bool, seen: bool
) -> int:
    """The chance in 100 that `foe` overlooks the unit there, or if not `seen` does not hear it."""
    numbers, tiles = fight.book.tactics, ground.distance(cell, foe.cell)
    if seen and tiles <= numbers.plain_tiles:
        return 0
    modifiers = numbers.stealth_per_tile * tiles + fight.book.modifiers.sneak * low
    if seen:
        concealment = ground.terrain(cell).concealment
        modifiers += numbers.stealth_in_sight + round(numbers.stealth_concealed * concealment)
    skill, resistance = unit.stats.challenge("fieldcraft"), foe.stats.resistance("PER")
    return fight.rate(skill, resistance, modifiers, fight.efficiency(unit))


def earshot(fight: "MagnumFight", low: bool) -> int:
    return fight.book.tactics.sneak_heard if low else fight.book.tactics.walk_heard


def _slips_by(fight: "MagnumFight", unit: Unit, foe: Unit, seen: bool) -> bool:
    needs = rate(fight, fight.field, unit, unit.cell, foe, unit.crouched, seen)
    return needs > 0 and fight.dice.roll(unit.id, "stealth", 1, 100, aside=foe.id)[0] <= needs


def _hide_out_of_sight(fight: "MagnumFight", unit: Unit) -> list[str]:
    """Hide it from the sides that have no line of sight to it. It gives the foes who have one."""
    fog = fight.field.fog
    watchers = fog.watchers(unit.id)
    watching = {unit.side, *(fight.units[who].side for who in watchers)}
    fog.hide(unit.id, [side for side in fog.sides() if side not in watching])
    return watchers


def step(fight: "MagnumFight", unit: Unit) -> tuple[list[Spotting], list[str]]:
    """Challenge every enemy in sight or hearing. It gives the sightings, and who heard."""
    fog, heard = fight.field.fog, []
    watchers, reach = _hide_out_of_sight(fight, unit), earshot(fight, unit.crouched)
    foes = (foe for foe in fight.units.values() if foe.up and foe.side != unit.side)
    for foe in [foe for foe in foes if fog.is_hidden(unit.id, foe.side)]:
        if foe.id in watchers:
            if not _slips_by(fight, unit, foe, seen=True):
                fog.expose(unit.id, foe.side)
        elif fight.field.distance(unit.cell, foe.cell) <= reach and not _slips_by(
            fight, unit, foe, seen=False
        ):
            heard.append(foe.side)
    return search(fight, [unit]), heard


def search(fight: "MagnumFight", searchers: Iterable[Unit]) -> list[Spotting]:
    """One who keeps still can escape a look only by crouching, or in undergrowth."""
    field, fog = fight.field, fight.field.fog
    looking = [unit for unit in searchers if unit.up]
    for who in field.bodies:
        watchers = _hide_out_of_sight(fight, unit := fight.units[who])
        for foe in [foe for foe in looking if foe.id in watchers and fog.is_hidden(who, foe.side)]:
            hiding = unit.crouched or field.terrain(unit.cell).concealment
            if not (hiding and _slips_by(fight, unit, foe, seen=True)):
                fog.expose(who, foe.side)
    return fog.update()


def look(fight: "MagnumFight", *searchers: Unit) -> None:
    """Catch up with any change, while these units look about them."""
    announce(fight, search(fight, searchers))


def announce(fight: "MagnumFight", spottings: list[Spotting]) -> None:
    for spotting, event in zip(spottings, fight.field.fog.news(spottings), strict=True):
        fight.tell_side(spotting.side, event)
    for spotting in spottings:
        if spotting.gained:
            warn(fight, fight.units[spotting.who], spotting.side)


def warn(fight: "MagnumFight", unit: Unit, by: str) -> None:
    """Once a phase, however often the unit slips in and out of sight."""
    told = fight.things.get(_WARNED, {})
    if fight.begun and by in noticed_by(fight, unit) and told.get(unit.id) != fight.waits:
        fight.things[_WARNED] = told | {unit.id: fight.waits}
        fight.tell_side(unit.side, Noticed(unit.id))


def noticed_by(fight: "MagnumFight", unit: Unit) -> set[str]:
    """The sides that notice it, as far as its own can tell: by the enemies seen looking at it."""
    fog = fight.field.fog
    looking = (
        who for who in (fog.watchers(unit.id) if unit.up else ()) if fog.sees(unit.side, who)
    )
    sides = {fight.units[who].side for who in looking}
    return {side for side in sides if not fog.is_hidden(unit.id, side)}


def is_noticed(fight: "MagnumFight", unit: Unit) -> bool:
    return bool(noticed_by(fight, unit))


def reveal(fight: "MagnumFight", unit: Unit) -> None:
    if unit.id in fight.field.fog.hidden:
        fight.field.fog.expose(unit.id)
        look(fight)


def noise(fight: "MagnumFight", cell: Cell, tiles: int, maker: Unit | None, sound: str) -> None:
    if maker is not None:
        reveal(fight, maker)
    near = (u for u in fight.units.values() if u.up and fight.field.distance(cell, u.cell) <= tiles)
    for side in dict.fromkeys(unit.side for unit in near):
        if maker is None or not fight.side_sees(side, maker):
            hear(fight, side, cell, sound)


def hear(fight: "MagnumFight", side: str, cell: Cell, sound: str) -> None:
    lead, leads = Lead(cell, fight.round, sound), fight.leads.get(side, [])
    if lead not in leads:
        fight.leads[side] = [*leads, lead][-fight.book.tactics.leads_kept :]
        fight.tell_side(side, Heard(None, sound, fight.field.layout.name_of(cell)))


def _in_own_sight(fight: "MagnumFight", unit: Unit) -> list[Unit]:
    return [foe for foe in fight.seen_foes(unit.side) if fight.field.fog.seen_by(unit.id, foe.id)]


def _call_out(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    foes, tiles = _in_own_sight(fight, unit), fight.book.tactics.callout_heard
    for friend in fight.units.values():
        near = fight.field.distance(unit.cell, friend.cell) <= tiles
        if near and friend.side == unit.side and friend is not unit:
            friend.called = tuple(sorted({*friend.called, *(foe.id for foe in foes)}))
    report = ", ".join(f"{foe.id} at {foe.place}" for foe in foes) + "."
    fight.tell_side(unit.side, Signalled(unit.id, CALLOUT, report=report))
    noise(fight, unit.cell, tiles, unit, "voice")


ACTIONS = (
    Action(
        Verb(
            CALLOUT,
            ArgumentKind.NOTHING,
            "Point out the enemies that this unit sees. Allies in earshot shoot better at them"
            " until their next phase, but enemies hear it too.",
        ),
        "other",
        lambda fight, unit, _: None if _in_own_sight(fight, unit) else "nobody_in_sight",
        lambda fight, unit, _: fight.book.costs.callout,
        _call_out,
        offers=lambda _, unit: [Order(unit.id, CALLOUT)],
    ),
)
