"""What a Magnum bot does besides fighting. Each gives None if there is no call for it."""

from itertools import pairwise

from mush.bots.magnum.raiding import break_in, raid
from mush.bots.magnum.soldier import GUARD, PATROL, Soldier
from mush.bots.wayfinding import waypoints
from mush.engine.inputs import Order
from mush.ground.layout import Cell
from mush.ground.paths import reachable
from mush.ground.things import within_reach

_LEAD_ROUNDS = 3  # Then a noise is put down to nothing.
_CLOSE_ENOUGH = 2  # Tiles from a noise.
_PATROL_TILES = 5  # A round: slow enough to be watched, and slipped past.
_STRETCHER_TILES = 15
_SEARCH_PACE = 30  # How fast `waypoints` moves on to other ground.


def _leave_hazard(soldier: Soldier) -> Order | None:
    view, me = soldier.view, soldier.me
    costs = reachable(soldier.ground, me.cell, me.ap, view.blocked, soldier.step_cost)
    refuges = [cell for cell in costs if cell not in view.hazards]
    return soldier.on("move", min(refuges, key=costs.__getitem__)) if refuges else None


def flee_charges(soldier: Soldier) -> Order | None:
    """And first of all, a harmful surface underfoot."""
    ground, here = soldier.ground, soldier.me.cell
    if here in soldier.view.hazards and (order := _leave_hazard(soldier)):
        return order
    blasts = [burst for charge in soldier.view.charges for burst in charge.bursts.items()]
    danger = {cell for centre, radius in blasts for cell in ground.around(centre, radius + 1)}
    if here not in danger:
        soldier.blocked |= danger  # So that no other errand leads back in.
        return None
    costs = reachable(ground, here, soldier.me.ap, soldier.blocked, soldier.step_cost)

    def safety(cell: Cell) -> tuple[int, float]:
        return min(min(ground.distance(cell, at) - radius, 2) for at, radius in blasts), -costs[
            cell
        ]

    best = max(costs, key=safety)
    return None if best == here else soldier.on("move", best)


def first_aid(soldier: Soldier) -> Order | None:
    """For a friend at its feet even under fire, but for itself only in a lull or near death."""
    me = soldier.me
    if not soldier.carried("medpack") or me.ap < soldier.costs.medpack:
        return None
    for friend in soldier.view.friends:
        if friend.state == "out" and within_reach(soldier.ground, me.cell, friend.cell):
            return soldier.order("medpack", friend.id)
    low = me.hp * (4 if soldier.foes else 2) <= me.max_hp
    return soldier.order("medpack", me.id) if low else None


def treat_fallen(soldier: Soldier) -> Order | None:
    fallen = [unit.cell for unit in soldier.view.friends if unit.state == "out"]
    near = [cell for cell in fallen if soldier.tiles_to(cell) <= _STRETCHER_TILES]
    if not (near and soldier.carried("medpack")):
        return None
    if (way := soldier.way_to(soldier.beside(min(near, key=soldier.tiles_to)))) is None:
        return None
    return soldier.follow(way) or soldier.order("watch")


def load(soldier: Soldier) -> Order | None:
    """An empty gun at once, and a half-empty one in a lull. With no rounds for it, another gun."""
    me, gun = soldier.me, soldier.me.gun
    if gun is not None and (weapon := me.weapon) is not None:
        if gun.loaded and (soldier.foes or gun.loaded * 2 > weapon.magazine):
            return None
        kinds = [kind for kind, rounds in gun.spare.items() if rounds]
        if gun.ammunition in kinds or (kinds and not gun.loaded):
            kind = "" if gun.ammunition in kinds else kinds[0]
            order = soldier.order("reload", argument=kind)
            wait = None if gun.loaded else soldier.order("watch")
            return soldier.paying(weapon.reload_ap + soldier.costs.reload, order) or wait
        if gun.loaded:
            return None
    for key, other in me.guns.items():
        if key != me.held and (other.loaded or any(other.spare.values())):
            return soldier.paying(soldier.costs.draw, soldier.order("draw", argument=key))
    return None


def hunt(soldier: Soldier) -> Order | None:
    """To where a foe was last seen, or else to the latest noise, with a shot in hand."""
    view = soldier.view
    if soldier.goals:
        return None
    traces = sorted((foe.cell for foe in view.foes), key=soldier.tiles_to)
    if traces and soldier.me.crouched and soldier.me.ap >= soldier.attack_ap + soldier.costs.stand:
        return soldier.order("stand")  # They may be just over the wall.
    fresh = [lead.cell for lead in view.leads if view.round - lead.round < _LEAD_ROUNDS]
    noises = [cell for cell in reversed(fresh) if soldier.tiles_to(cell) > _CLOSE_ENOUGH]
    for cell in [cell for cell in (*traces[:1], *noises[:1]) if soldier.heeds(cell)]:
        if way := soldier.way_to(soldier.beside(cell)):
            return soldier.follow(way, keep=soldier.attack_ap) or soldier.order("watch")
    # Having come to look, it stays for as long as the noise is fresh.
    return soldier.order("watch") if len(noises) < len(fresh) and soldier.me.role else None


def duty(soldier: Soldier) -> Order | None:
    """With nothing seen or heard."""
    me, layout = soldier.me, soldier.ground.layout
    posts = [cell for cell in map(layout.cell, me.route) if cell is not None]
    if me.role in (GUARD, PATROL):
        return soldier.go([_post(soldier, posts)], soldier.attack_ap) if posts else None
    return raid(soldier) or _explore(soldier)


def _post(soldier: Soldier, posts: list[Cell]) -> Cell:
    """A patrol keeps to a timetable, so it needs no memory of where it has been."""
    if soldier.me.role == GUARD:
        return posts[0]
    timetable = []
    for start, end in pairwise([*posts, posts[0]]):
        timetable += [end] * (1 + soldier.ground.distance(start, end) // (_PATROL_TILES + 1))
    return timetable[(soldier.view.round - 1) % len(timetable)]


def _explore(soldier: Soldier) -> Order | None:
    """A side shares its waypoints, and so keeps together."""
    for cell in waypoints(soldier.ground, soldier.me.side, soldier.view.round * _SEARCH_PACE):
        if way := soldier.way_to(soldier.ground.around(cell)):
            return soldier.follow(way, keep=soldier.attack_ap)
    return break_in(soldier, soldier.me.cell)
