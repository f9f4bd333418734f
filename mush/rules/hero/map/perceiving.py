"""What a map's fog asks of senses other than plain sight."""

from typing import TYPE_CHECKING

from mush.engine.inputs import FighterId
from mush.ground.things import flight
from mush.rules.hero import senses
from mush.rules.hero.effects.darkness import Darkening
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map.shapes import tile_metres
from mush.rules.hero.physique import PLAIN, physique_of

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena


def metres_between(arena: "Arena", one: Fighter, other: Fighter) -> float:
    tiles = arena.ground.distance(arena.cell_of(one), arena.cell_of(other))
    return tiles * tile_metres(arena.ground)


def darkness_between(arena: "Arena", one: Fighter, other: Fighter) -> set[str]:
    """The sense groups that a Darkness cuts off between two fighters."""
    zones = [zone for f in arena.fight.roster if f.conditions and (zone := f.condition(Darkening))]
    if not zones:
        return set()
    a, b = arena.cell_of(one), arena.cell_of(other)
    crossed = set(map(arena.layout.name_of, (b, *flight(arena.ground, a, b))))
    dark = (zone for zone in zones if not crossed.isdisjoint(zone.tiles.split()))
    return {group for zone in dark for group in zone.groups.split()}


def sees_through_smoke(arena: "Arena", one: Fighter, other: Fighter) -> bool:
    if physique_of(one.derived) is PLAIN:
        return False
    usable = senses.targeting(one, other, darkness_between(arena, one, other))
    return any(sense.through_smoke for sense in usable) and _only_smoke_between(arena, one, other)


def _only_smoke_between(arena: "Arena", one: Fighter, other: Fighter) -> bool:
    ground, there = arena.ground, arena.cell_of(other)
    line, fumes = flight(ground, arena.cell_of(one), there), ground.optics.fumes
    smoky = any(cell in ground.smoke or ground.surfaces.get(cell) in fumes for cell in line)
    return smoky and line[-1] == there


class Perception:
    """The fighters' senses, for the fog. Nothing in it is stored."""

    def __init__(self, arena: "Arena") -> None:
        self._arena = arena

    def unusual(self) -> bool:
        return any(
            physique_of(fighter.derived) is not PLAIN
            or any(isinstance(held, senses.Sensory) for held in fighter.conditions.values())
            for fighter in self._arena.fight.fighters.values()
        )

    def notices(self, viewer: FighterId, who: FighterId, in_sight: bool) -> bool:
        arena = self._arena
        one, other = arena.fight.fighters.get(viewer), arena.fight.fighters.get(who)
        if one is None or other is None:
            return in_sight
        dark = darkness_between(arena, one, other)
        if usable := senses.targeting(one, other, dark):
            pierces = any(sense.penetrative for sense in usable)
            return in_sight or pierces or sees_through_smoke(arena, one, other)
        if senses.found(one, other) != senses.NOTHING:
            return True
        beside = arena.ground.adjacent(arena.cell_of(one), arena.cell_of(other))
        if dark:
            return beside
        fringe = physique_of(other.derived).fringe
        return in_sight and fringe > 0 and (beside or metres_between(arena, one, other) <= fringe)

    def veiled(self, viewer: FighterId, who: FighterId) -> bool:
        fighters = self._arena.fight.fighters
        if viewer not in fighters or who not in fighters or not senses.veil_of(fighters[who]):
            return False
        return not senses.targeting(fighters[viewer], fighters[who])
