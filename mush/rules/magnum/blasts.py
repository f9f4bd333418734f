"""Thrown grenades and planted charges."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.inputs import Order
from mush.engine.shown import Preview
from mush.engine.verbs import ArgumentKind, Verb
from mush.ground.field import Field
from mush.ground.layout import Cell
from mush.ground.sight import sees_cell
from mush.ground.things import blast, flight, is_solid
from mush.rules.magnum import elements
from mush.rules.magnum.actions import AT, Action
from mush.rules.magnum.ballistics import range_modifier
from mush.rules.magnum.challenge import up
from mush.rules.magnum.charges import CHARGES
from mush.rules.magnum.explosions import explode, resound
from mush.rules.magnum.handling import (
    Handled,
    Note,
    Roller,
    SkillTest,
    carried,
    item_named,
    names,
    priced,
    skill_test,
    things_beside,
    tile_beside,
    tile_named,
)
from mush.rules.magnum.tables import Item
from mush.rules.magnum.unit import Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

THROW, PLANT = "throw", "plant"
ROLLS = {"direction": (1, 8), "scatter": (1, 0)}

_COMPASS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class _Use(NamedTuple):
    key: str
    item: Item
    cell: Cell
    test: SkillTest


def _item_word(order: Order) -> str:
    """In `throw C-4` the argument is the tile."""
    return order.argument if order.terms else ""


def _throw_of(fight: "MagnumFight", unit: Unit, order: Order) -> _Use | str:
    if (key := item_named(fight, unit, "grenade", _item_word(order))) is None:
        return "which_grenade" if carried(fight, unit, "grenade") else "no_grenade"
    if isinstance(cell := tile_named(fight, order), str):
        return cell if order.terms else "throw_where"
    known, item, numbers = fight.known(unit), fight.book.items[key], fight.book.things
    if (distance := known.distance(unit.cell, cell)) > item.range.max:
        return "too_far"
    if _arc(fight, known, unit, cell)[-1] != cell:
        return "no_arc"
    modifiers = [("range", range_modifier(item.range, max(1, distance)))]
    test = skill_test(fight, unit, "explosives", numbers.tile_resistance, modifiers)
    return _Use(key, item, cell, test)


def _arc(fight: "MagnumFight", ground: Field, unit: Unit, cell: Cell) -> list[Cell]:
    """It drops short of a wall. To another level, it needs a line of sight."""
    if ground.layout.xyz(cell)[2] != ground.layout.xyz(unit.cell)[2]:
        clear = sees_cell(fight.field, unit.id, cell) and not is_solid(ground, cell)
        return [unit.cell, cell] if clear else [unit.cell]
    return _short_of_walls(ground, flight(ground, unit.cell, cell, fight.book.things.lob_feet))


def _short_of_walls(ground: Field, cells: list[Cell]) -> list[Cell]:
    while len(cells) > 1 and is_solid(ground, cells[-1]):
        cells.pop()
    return cells


def _most_scatter(fight: "MagnumFight", unit: Unit, cell: Cell) -> int:
    return max(1, up(fight.field.distance(unit.cell, cell), fight.book.things.tiles_per_scatter))


def _scattered(field: Field, cell: Cell, roller: Roller, most: int) -> Cell:
    across, down = _COMPASS[roller.faces("direction", 1, len(_COMPASS))[0] - 1]
    col, row, level = field.layout.xyz(cell)
    for tiles in range(roller.faces("scatter", 1, most)[0], 0, -1):
        if (end := field.layout.at(col + across * tiles, row + down * tiles, level)) is not None:
            return _short_of_walls(field, flight(field, cell, end))[-1]
    return cell


def _throw(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    use, field, roller = _throw_of(fight, unit, order), fight.field, Roller(fight, unit.id, order)
    assert not isinstance(use, str)
    unit.use(use.key)
    cell, item = _arc(fight, field, unit, use.cell)[-1], use.item
    if not roller.passes("hit", use.test.needs):
        cell = _scattered(field, cell, roller, _most_scatter(fight, unit, cell))
    plane = field.layout.width * field.layout.height
    while field.is_air(cell) and cell >= plane:
        cell -= plane
    outcome, tile = "thrown" if cell == use.cell else "scattered", field.layout.name_of(cell)
    fight.tell(Handled(unit.id, outcome, item.name, tile, 0, use.test.needs, roller.rolls), cell)
    if item.damage is not None:
        explode(fight, item, cell, unit, order)
    elif item.surface:
        elements.lay(fight, item.surface, blast(field, cell, item.radius), unit)
        resound(fight, cell, item.noise, unit, "noise")
    if item.smoke:
        # It is told first: afterwards nobody could see the tile.
        fight.tell(Handled(None, "smoke", item.name, tile), cell)
        field.add_smoke(cell, item.radius, fight.now + item.smoke * SEGMENTS_PER_TURN)
        resound(fight, cell, item.noise, unit, "noise")


def _effects(fight: "MagnumFight", unit: Unit, use: _Use) -> tuple[list[str], list[Note]]:
    """The tiles struck, on the ground as it is known, and what happens there."""
    item, struck = use.item, blast(fight.known(unit), use.cell, use.item.radius)
    notes = [("smoke", f"{item.smoke} rounds")] if item.smoke else []
    if item.damage is not None:
        notes.append((item.name, f"{item.damage} damage, falling off over {item.radius} tiles"))
        ours = [u for u in fight.units.values() if u.side == unit.side and u.state != "dead"]
        if endangered := [one.id for one in ours if one.cell in struck]:
            notes.append(("allies in the blast", str(len(endangered))))
    if item.surface:
        notes += elements.chain_notes(fight, unit, item.surface, struck)
    elif item.damage is not None:
        notes += elements.spark_notes(fight, unit, struck)
    return names(fight, struck), [*notes, ("noise", f"{item.noise} tiles")]


def _throw_preview(fight: "MagnumFight", unit: Unit, order: Order) -> Preview:
    use = _throw_of(fight, unit, order)
    assert not isinstance(use, str)
    reach, notes = _effects(fight, unit, use)
    miss = "on a miss", f"strays up to {_most_scatter(fight, unit, use.cell)} tiles"
    path = names(fight, _arc(fight, fight.known(unit), unit, use.cell))
    return use.test.preview(miss, *notes, path=path, reach=reach)


def _throws(fight: "MagnumFight", unit: Unit) -> Iterator[Order]:
    for key in carried(fight, unit, "grenade"):
        for tile in names(fight, (foe.cell for foe in fight.seen_foes(unit.side))):
            yield Order(unit.id, THROW, argument=key, terms={AT: tile})


def _plant_of(fight: "MagnumFight", unit: Unit, order: Order) -> _Use | str:
    if (key := item_named(fight, unit, "charge", _item_word(order))) is None:
        return "which_charge" if carried(fight, unit, "charge") else "no_charge"
    if isinstance(cell := tile_beside(fight, unit, order), str):
        return cell
    if fight.known(unit).is_air(cell):
        return "thin_air"
    test = skill_test(fight, unit, "explosives", fight.book.things.plant_resistance)
    return _Use(key, fight.book.items[key], cell, test)


def _plant(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    use, roller = _plant_of(fight, unit, order), Roller(fight, unit.id, order)
    assert not isinstance(use, str)
    key, item, cell, test = use
    due, tile = fight.round + item.fuse, fight.field.layout.name_of(cell)
    if armed := roller.passes("check", test.needs):
        unit.use(key)
        charge = {"cell": cell, "item": key, "due": due, "by": unit.id, "side": unit.side}
        watching = [side for side in fight.sides if fight.side_sees(side, unit)]
        fight.things[CHARGES] = [*fight.things.get(CHARGES, ()), charge | {"known": watching}]
    outcome = "planted" if armed else "fumbled"
    fight.tell(Handled(unit.id, outcome, item.name, tile, due, test.needs, roller.rolls))
    fight.noise(unit.cell, fight.book.noises.plant, unit)


def _plant_preview(fight: "MagnumFight", unit: Unit, order: Order) -> Preview:
    use = _plant_of(fight, unit, order)
    assert not isinstance(use, str)
    reach, notes = _effects(fight, unit, use)
    fuse = "goes off", f"when this side's phase ends in round {fight.round + use.item.fuse}"
    return use.test.preview(fuse, ("on a failure", "the charge is kept"), *notes, reach=reach)


def _plantings(fight: "MagnumFight", unit: Unit) -> Iterator[Order]:
    for key in carried(fight, unit, "charge"):
        known, breaches = fight.known(unit), fight.book.items[key].breaches
        cells = (cell for cell in things_beside(fight, unit) if known.yields(cell, breaches))
        for tile in names(fight, cells):
            yield Order(unit.id, PLANT, argument=key, terms={AT: tile})


def phase_ends(fight: "MagnumFight", side: str) -> None:
    """Fuses run out. One whose side has lost its phases goes off early in the next round."""
    for charge in list(fight.things.get(CHARGES, ())):
        if charge["due"] < fight.round or (charge["due"] == fight.round and charge["side"] == side):
            fight.things[CHARGES] = [one for one in fight.things[CHARGES] if one is not charge]
            item = fight.book.items.get(charge["item"])
            if item is not None and item.damage is not None:  # The data may have been reloaded.
                explode(fight, item, charge["cell"], fight.units.get(charge["by"]))
                fight.look()


def _refusal(found: _Use | str) -> str | None:
    return found if isinstance(found, str) else None


ACTIONS = (
    Action(
        Verb(
            THROW,
            ArgumentKind.WORD,
            "Throw a grenade. A miss strays.",
            form="[<grenade>] at <tile>",
        ),
        "attack",
        lambda fight, unit, order: _refusal(_throw_of(fight, unit, order)),
        priced,
        _throw,
        _throw_preview,
        _throws,
        aimed=True,
    ),
    Action(
        Verb(
            PLANT, ArgumentKind.WORD, "Plant a charge, then get clear.", form="[<charge> at] <tile>"
        ),
        "other",
        lambda fight, unit, order: _refusal(_plant_of(fight, unit, order)),
        priced,
        _plant,
        _plant_preview,
        _plantings,
        aimed=True,
    ),
)
