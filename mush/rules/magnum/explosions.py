"""What a blast does to units and things, and the tanks that it sets off in turn."""

from collections import deque
from fractions import Fraction
from typing import TYPE_CHECKING

from mush.engine.events import Fog
from mush.engine.inputs import Order
from mush.ground.layout import Cell
from mush.ground.things import BROKEN, batter, blast
from mush.rules.magnum import ballistics, elements, stealth
from mush.rules.magnum.challenge import up
from mush.rules.magnum.events import Attacked
from mush.rules.magnum.handling import Handled, Roller
from mush.rules.magnum.tables import Item
from mush.rules.magnum.unit import Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight


def fallen_off(rolled: int, radius: int, distance: int) -> int:
    """It falls by equal steps, to nothing one tile past the radius."""
    return up(rolled * (radius + 1 - distance), radius + 1)


def explode(
    fight: "MagnumFight", item: Item, cell: Cell, by: Unit | None, order: Order | None = None
) -> None:
    """An order's forced dice count for this blast, and not for those that it sets off."""
    waiting = deque(_burst(fight, item, cell, by, order))
    while waiting:
        waiting += _burst(fight, *waiting.popleft(), by, None)


def rupture(fight: "MagnumFight", cell: Cell) -> Item:
    """Take a tank off the map, and give the blast that it makes."""
    tank, numbers = fight.field.feature(cell), fight.book.things
    assert tank is not None
    fight.field.damage(cell, tank.hit_points, explosive=True)
    return Item(
        *(tank.name, "charge", Fraction(0), numbers.tank_damage, numbers.tank_penetration),
        radius=numbers.tank_radius,
        noise=fight.book.noises.tank,
        breaches=True,
    )


def _burst(
    fight: "MagnumFight", item: Item, centre: Cell, by: Unit | None, order: Order | None
) -> list[tuple[Item, Cell]]:
    """It gives the tanks that go up next. A wall that it breaks still shields from this blast."""
    assert item.damage is not None and item.penetration is not None
    field, name_of = fight.field, fight.field.layout.name_of
    roller = Roller(fight, by.id if by else next(iter(fight.units)), order)
    rolled = roller.total("damage", item.damage)
    pierced = roller.total("penetration", item.penetration)
    struck = {
        cell: fallen_off(rolled, item.radius, distance)
        for cell, distance in blast(field, centre, item.radius).items()
    }
    burst = Handled(None, "blast", item.name, name_of(centre), item.radius, rolls=roller.rolls)
    _tell_blast(fight, burst, centre, by)
    tanks = []
    for cell, points in struck.items():
        if (feature := field.feature(cell)) is None:
            continue
        if cell == centre and item.kind == "charge":
            points = up(points * fight.book.things.contact_damage, 100)
        if feature.explosive and field.yields(cell, item.breaches):
            tanks.append((rupture(fight, cell), cell))
        elif batter(field, cell, points, item.breaches) == BROKEN:
            fight.tell(Handled(None, "wrecked", feature.name, name_of(cell)), cell)
    for victim in [one for one in fight.units.values() if one.cell in struck]:
        if victim.state != "dead":
            _wound(fight, item, victim, by, struck[victim.cell], pierced)
    if item.surface:
        elements.lay(fight, item.surface, struck, by)
    else:
        elements.kindle(fight, struck, by)
    resound(fight, centre, item.noise, by, "blast")
    return tanks


def resound(fight: "MagnumFight", cell: Cell, tiles: int, by: Unit | None, sound: str) -> None:
    """It draws the other sides to the tile, and does not give its maker away."""
    near = (u for u in fight.units.values() if u.up and fight.field.distance(cell, u.cell) <= tiles)
    for side in dict.fromkeys(unit.side for unit in near):
        if by is None or side != by.side:
            stealth.hear(fight, side, cell, sound)


def _tell_blast(fight: "MagnumFight", event: Handled, cell: Cell, by: Unit | None) -> None:
    """Those who set it off know where it was, even from behind a wall."""
    event.fog = [
        (fight.members_of(side), {})
        for side in fight.sides
        if (by and by.side == side) or fight.field.fog.in_view(side) >> cell & 1
    ]
    fight.tell(event)


def _wound(
    fight: "MagnumFight", item: Item, victim: Unit, by: Unit | None, points: int, pierced: int
) -> None:
    armour = fight.book.armour[victim.sheet.armour]
    damage = ballistics.damage(points, pierced - armour.absorbs, armour)
    outcome = "blast" if damage else "blast_stopped"
    event = Attacked(by.id if by else None, victim.id, "blast", item.name, outcome, True, damage, 1)
    event.fog = _witnesses(fight, victim, by)
    fight.tell(event)
    if damage:
        fight.hurt(victim, damage, by if by and by.side != victim.side else None, item.bleeds)


def _witnesses(fight: "MagnumFight", victim: Unit, by: Unit | None) -> Fog:
    """A blast must not tell its maker who was round the corner."""
    return [
        (fight.members_of(side), {} if by is None or fight.side_sees(side, by) else {"who": None})
        for side in fight.sides
        if fight.side_sees(side, victim)
    ]
