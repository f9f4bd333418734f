"""How a Magnum bot goes about its side's objectives: by stealth, by a lock or through a wall."""

from collections.abc import Collection, Iterator

from mush.bots.magnum.sneaking import Sneaking
from mush.bots.magnum.soldier import Soldier
from mush.engine.inputs import Order
from mush.ground.layout import Cell
from mush.ground.paths import reachable
from mush.ground.sight import exposure_from
from mush.rules.magnum.locks import resistance
from mush.rules.magnum.objectives import Goal
from mush.rules.magnum.tables import WayName

_DOORS_TRIED = 3
_WAYS_IN: tuple[WayName, ...] = ("pick", "hack", "pry")
_ROOM_YARDS = 30  # How far round an objective its walls are looked for.
_WALLS_DEEP = 3
_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))


def dash(soldier: Soldier) -> Order | None:
    """To a place that wins the fight, whoever is looking, if its AP will get it there."""
    me = soldier.me
    for goal in (goal for goal in soldier.goals if goal.kind == "reach"):
        if min(map(soldier.tiles_to, goal.cells)) * soldier.costs.move > me.ap:
            continue
        costs = reachable(soldier.ground, me.cell, me.ap, soldier.blocked, soldier.step_cost)
        if within := [cell for cell in goal.cells if cell in costs and cell != me.cell]:
            return soldier.on("move", min(within, key=costs.__getitem__))
        if soldier.view.noticed and (order := _through_last_door(soldier, goal, costs)):
            return order
    return None


def _through_last_door(soldier: Soldier, goal: Goal, costs: dict[Cell, float]) -> Order | None:
    """If one shut door is all that is left, and it has the AP for a try at that."""
    ground, me = soldier.ground, soldier.me
    for door in sorted({near for cell in goal.cells for near in ground.around(cell)}):
        if not (thing := ground.feature(door)) or thing.kind != "door" or ground.is_open(door):
            continue
        stands = [cell for cell in costs if ground.adjacent(cell, door)]
        verb = _attempt(soldier, door) if thing.lock else "open"
        if not stands or verb is None or (thing.lock and _trade(soldier) != "security"):
            continue
        stand, ap = min(stands, key=costs.__getitem__), soldier.costs
        if costs[stand] + (getattr(ap, verb) if thing.lock else 0) + ap.door <= me.ap:
            return soldier.on(verb, door) if stand == me.cell else soldier.on("move", stand)
    return None


def raid(soldier: Soldier) -> Order | None:
    """Toward the objective that suits it best, of those that it can do anything about."""
    for goal in sorted(soldier.goals, key=lambda goal: not _suits(soldier, goal)):
        if order := (_reach if goal.kind == "reach" else _destroy)(soldier, goal.cells):
            return order
    return None


def _trade(soldier: Soldier) -> str:
    """The skill that it would soonest get in by."""
    skills = ["fieldcraft", "security", *["explosives"] * bool(_breaching_charge(soldier))]
    return max(skills, key=soldier.me.stats.challenge)


def _suits(soldier: Soldier, goal: Goal) -> bool:
    trade = _trade(soldier)
    if goal.kind == "destroy" or trade == "explosives":
        return goal.kind == "destroy" and trade == "explosives"
    return (soldier.way_to(goal.cells) is None) == (trade == "security")


def _breaching_charge(soldier: Soldier) -> str | None:
    return next(
        (key for key in soldier.carried("charge") if soldier.book.items[key].breaches), None
    )


def _approach(soldier: Soldier, cells: Collection[Cell]) -> Order | None:
    """None if there is no way. Once it is noticed it runs, with a shot in hand."""
    sneaking = Sneaking(soldier) if soldier.goals and not soldier.view.noticed else None
    if (way := (sneaking or soldier).way_to(cells)) is None:
        return None
    keep = 0 if len(way) * soldier.costs.move <= soldier.me.ap else soldier.attack_ap
    return (sneaking or soldier).follow(way, keep) or soldier.order("watch")


def _reach(soldier: Soldier, cells: Collection[Cell]) -> Order | None:
    if order := _approach(soldier, cells):
        return order
    if soldier.view.charges:  # The way may be about to open.
        return soldier.order("watch")
    first = _breach(soldier, cells) if _trade(soldier) == "explosives" else None
    return first or break_in(soldier, next(iter(cells))) or _breach(soldier, cells)


def _destroy(soldier: Soldier, cells: Collection[Cell]) -> Order | None:
    ground, me, charges = soldier.ground, soldier.me, soldier.carried("charge")
    standing = [c for c in cells if not ground.has_seen(c) or ground.yields(c, bool(charges))]
    if not standing:
        return None
    if soldier.view.charges:
        return soldier.order("watch")
    cell = min(standing, key=soldier.tiles_to)
    if soldier.weapon is not None and ground.yields(cell):
        in_range = soldier.tiles_to(cell) <= soldier.weapon.range.max
        top = ground.tiles[cell].screen_feet + 1
        if in_range and exposure_from(ground, me.cell, me.feet, cell, top):
            return _or_wait(soldier, soldier.attack_ap, soldier.at("shoot", cell))
    if not ground.adjacent(me.cell, cell):
        return _reach(soldier, soldier.beside(cell))
    if charges:
        return _plant(soldier, cell, charges[0])
    return _or_wait(soldier, soldier.blade.ap, soldier.at("strike", cell))


def _plant(soldier: Soldier, cell: Cell, charge: str) -> Order:
    """With AP left to get away."""
    cost = min(2 * soldier.costs.plant, soldier.me.max_ap)
    return _or_wait(soldier, cost, soldier.at("plant", cell, charge))


def _breach(soldier: Soldier, cells: Collection[Cell]) -> Order | None:
    """Blow a gap in what shuts these tiles in, from the nearest place outside."""
    ground, here = soldier.ground, soldier.me.cell
    if (charge := _breaching_charge(soldier)) is None:
        return None
    inside, beyond = set[Cell](), [cell for cell in cells if ground.walkable(cell)]
    for _ in range(_WALLS_DEEP):
        for cell in beyond:
            if cell not in inside:
                inside.update(reachable(ground, cell, _ROOM_YARDS))
        walls = {stand: wall for stand, wall in _walls(soldier, inside) if stand not in inside}
        if here in walls:
            return _plant(soldier, walls[here], charge)
        if order := _approach(soldier, walls):
            return order
        beyond = [stand for stand in walls if ground.walkable(stand)]
        inside.update(wall for stand, wall in walls.items() if not ground.walkable(stand))
    return None


def _walls(soldier: Soldier, inside: Collection[Cell]) -> Iterator[tuple[Cell, Cell]]:
    """The tile behind each thing round these that a charge would break, and that thing's own."""
    ground, layout = soldier.ground, soldier.ground.layout
    for col, row, level in map(layout.xyz, sorted(inside)):
        for across, down in _SIDES:
            wall, stand = (layout.at(col + across * n, row + down * n, level) for n in (1, 2))
            if wall is None or stand is None or wall in inside or ground.walkable(wall):
                continue
            if ground.yields(wall, explosive=True):
                yield stand, wall


def break_in(soldier: Soldier, goal: Cell) -> Order | None:
    """Through a locked door near where it wants to be: first, one that it can come to unseen."""
    ground = soldier.ground
    doors = [cell for cell, tile in enumerate(ground.tiles) if tile.feature and tile.feature.lock]
    doors = sorted(doors, key=lambda cell: ground.distance(cell, goal))[:_DOORS_TRIED]
    if soldier.goals:
        sneaking = Sneaking(soldier)
        doors.sort(key=lambda door: sneaking.unseen_way(soldier.beside(door)) is None)
    for door in doors:
        if (attempt := _attempt(soldier, door)) is None:
            continue
        if ground.adjacent(soldier.me.cell, door):
            return _or_wait(soldier, getattr(soldier.costs, attempt), soldier.on(attempt, door))
        if order := _approach(soldier, soldier.beside(door)):
            return order
    return None


def _attempt(soldier: Soldier, door: Cell) -> str | None:
    """The way in that this lock resists least."""
    feature = soldier.ground.feature(door)
    assert feature is not None and feature.lock is not None
    ways = {way: resistance(soldier.book, soldier.me, feature.lock, way) for way in _WAYS_IN}
    possible = {way: against for way, against in ways.items() if against is not None}
    return min(possible, key=possible.__getitem__, default=None)


def _or_wait(soldier: Soldier, ap: int, order: Order) -> Order:
    return soldier.paying(ap, order) or soldier.order("watch")
