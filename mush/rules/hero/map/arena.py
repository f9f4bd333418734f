"""A Hero fight's ground: where everyone is, and what the open-room rules ask of it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.events import Event
from mush.engine.inputs import FighterId, Json, Order
from mush.engine.shown import Preview
from mush.ground import remains
from mush.ground.field import Field
from mush.ground.layout import Cell, read_layout
from mush.ground.memory import Memory
from mush.ground.paths import Step
from mush.ground.sight import exposure, exposure_from
from mush.ground.survey import survey
from mush.ground.things import flight
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import (
    aiming,
    approach,
    deeds,
    elements,
    perceiving,
    plans,
    previews,
    pushing,
    ramparts,
    redaction,
    shapes,
    stances,
    travelling,
    walking,
)
from mush.rules.hero.map.events import Strode
from mush.rules.hero.map.view import MapView
from mush.rules.hero.physique import physique_of
from mush.rules.hero.posed import marks

if TYPE_CHECKING:
    from mush.rules.hero.actions import Action
    from mush.rules.hero.fight import HeroFight


class Arena:
    def __init__(self, fight: "HeroFight", ground: Field, struck_at: int) -> None:
        self.fight = fight
        self.ground = ground
        self._drop_unknown_surfaces()
        ground.perception = perceiving.Perception(self)
        self.layout = ground.layout
        self.numbers = fight.book.map
        self.struck_at = struck_at  # The last attack.
        self.spillers: list[FighterId] = []  # Those who have laid a surface.
        self.splashing = False  # An area attack is being applied to a bystander.
        self.surveys: dict[object, dict[Cell, tuple[Step, ...]]] = {}  # Until anything changes.

    @classmethod
    def laid(cls, fight: "HeroFight", table: Json) -> "Arena":
        return cls(fight, Field(read_layout(table, "map"), fight.book.sight), fight.now)

    @classmethod
    def from_json(cls, fight: "HeroFight", stored: Json) -> "Arena":
        arena = cls(fight, Field.from_json(stored["ground"], fight.book.sight), stored["struck_at"])
        arena.spillers = list(stored["spillers"])
        return arena

    def to_json(self) -> Json:
        return {
            "ground": self.ground.to_json(),
            "struck_at": self.struck_at,
            "spillers": list(self.spillers),
        }

    def remains(self) -> Json:
        return remains.take(self.ground, self.fight.now)

    def restore(self, kept: Json) -> None:
        """Take over what an earlier fight left of this map."""
        remains.restore(self.ground, kept, self.fight.now)
        self._drop_unknown_surfaces()

    def _drop_unknown_surfaces(self) -> None:
        """The data may have lost one that lies here."""
        ground, known = self.ground, self.fight.book.reactions.surfaces
        ground.surfaces = {cell: name for cell, name in ground.surfaces.items() if name in known}

    def waylaid(self, walker: Fighter, tell_so_far: Callable[[], None]) -> bool:
        """Asked after each step of a walk: whether a mark has fired, and stopped it."""
        fight = self.fight
        return bool(fight.posed.marks) and (
            marks.spring(fight, walker, tell_so_far) or walker.restrained
        )

    # Who is where.

    def cell_of(self, fighter: Fighter) -> Cell:
        cell = self.layout.cell(fighter.place or "")
        assert cell is not None, "everyone on a map has a place"
        return cell

    def known(self, fighter: Fighter) -> Memory:
        return self.ground.fog.known(fighter.team)

    def arrive(self, fighter: Fighter) -> None:
        """Give a newcomer a tile: their own if it is on this map and has room, or else a start."""
        ground = self.ground
        here = fighter.place_on in (None, self.layout.name)
        cell = self.layout.cell(fighter.place) if here and fighter.place else None
        if cell is None or not self._has_room(cell, fighter):
            cell = ground.free_start(fighter.team)
            fighter.stance = None
        if cell is None:  # Every tile is taken: they wait off their feet, and `rise` tries again.
            cell = next(iter(ground.bodies.values())).cell if ground.bodies else 0
        fighter.place, fighter.place_on = self.layout.name_of(cell), self.layout.name
        fighter.reaching = None

    def _has_room(self, cell: Cell, fighter: Fighter) -> bool:
        if fighter.up and self.ground.occupant(cell) not in (None, fighter.id):
            return False
        feature = self.ground.feature(cell)
        if feature is not None and feature.blocks_walk:
            return feature.standable and (fighter.stance == stances.ON_TOP or not fighter.up)
        return self.ground.walkable(cell)

    def put(self, fighter: Fighter, cell: Cell, stance: str | None = None) -> None:
        """Call `look` afterwards."""
        fighter.place, fighter.stance = self.layout.name_of(cell), stance
        feet = fighter.feet * physique_of(fighter.derived).scale
        self.ground.put(fighter.id, cell, fighter.team, feet, stances.lift(self, fighter))
        self.surveys.clear()

    def rise(self, fighter: Fighter, joining: bool = True) -> None:
        """Someone joins or wakes. If their tile is taken they get up beside it."""
        cell = self.cell_of(fighter)
        if self.ground.occupant(cell) not in (None, fighter.id) or not self._fits(cell, fighter):
            beside = (step.cell for step in plans.steps_out(self.ground, cell))
            free = next((c for c in beside if self.ground.occupant(c) is None), None)
            if free is None and (free := self.ground.free_start(fighter.team)) is None:
                return
            cell, fighter.stance = free, None
            if not joining and self.fight.sides_in is not None:
                self.fight.emit(Strode(fighter.id, "beside", self.layout.name_of(cell)))
        self.put(fighter, cell, fighter.stance)
        if fighter.blind:
            self.ground.fog.blind.add(fighter.id)
        self.look(but=None if joining else fighter.id)

    def _fits(self, cell: Cell, fighter: Fighter) -> bool:
        feature = self.ground.feature(cell)
        return feature is None or not feature.blocks_walk or fighter.stance == stances.ON_TOP

    def fall(self, fighter: Fighter) -> None:
        """The fallen neither block a tile nor see."""
        fighter.reaching = fighter.climbing = None
        if fighter.stance != stances.ON_TOP:
            fighter.stance = None
        if fighter.id in self.ground.bodies:
            self.surveys.clear()
            for event in self.ground.fog.news(self.ground.fog.fell(fighter.id)):
                self.fight.emit(event)

    def look(self, but: FighterId | None = None) -> None:
        """Bring sight up to date, and tell each side whom it has found or lost."""
        fog = self.ground.fog
        self.surveys.clear()
        for event in fog.news([found for found in fog.update() if found.who != but]):
            self.fight.emit(event)

    def refit(self, fighter: Fighter) -> None:
        """After an edit, which may have changed their height or their eyes."""
        if fighter.id in self.ground.bodies:
            self.put(fighter, self.cell_of(fighter), fighter.stance)
        self.dazzle(fighter)

    def dazzle(self, fighter: Fighter) -> None:
        """Follow a change in whether they are blind."""
        blind = self.ground.fog.blind
        (blind.add if fighter.blind else blind.discard)(fighter.id)
        self.look()

    def end_segment(self) -> None:
        walking.settle(self)
        before = self.ground.version
        self.ground.age(self.fight.now)
        self.ground.fog.age(self.fight.now)
        if self.ground.version != before:
            self.look()
        if not self.fight.now % SEGMENTS_PER_TURN:
            elements.end_turn(self)

    @property
    def quiet(self) -> bool:
        """Only attacks count, and only with two sides, since both know of every one."""
        fight = self.fight
        if not fight.begun or fight.now - self.struck_at < self.numbers.quiet_segments:
            return False
        return len({f.team for f in fight.roster if not fight.stands_by(f.id)}) <= 2

    # Who knows what.

    def side_sees(self, side: str, who: FighterId | None) -> bool:
        if (other := self.fight.fighters.get(who or "")) is None:
            return False
        if other.team == side:
            return True
        if other.id in self.ground.bodies:
            return self.ground.fog.sees(side, other.id)
        return redaction.sees_tile(self, side, self.cell_of(other))

    def unaware_of(self, fighter: Fighter) -> set[str]:
        sides = {other.team for other in self.fight.roster}
        return {side for side in sides if not self.side_sees(side, fighter.id)}

    def sees(self, viewer: FighterId | None, other: FighterId) -> bool:
        fight = self.fight
        if (looking := fight.fighters.get(viewer or "")) is not None:
            return self.side_sees(looking.team, other)
        sides = {fighter.team for fighter in fight.roster}
        return other in fight.fighters and all(self.side_sees(side, other) for side in sides)

    def redact(self, event: Event) -> None:
        event.fog = redaction.fog_of(self, event, self.splashing)

    def view(self, fighter: Fighter) -> MapView:
        return MapView(self, fighter)

    def picture(self, who: FighterId | None, whole: bool) -> Json:
        return previews.picture(self, self.fight.fighters.get(who or ""), whole)

    def survey(self, who: FighterId | None, tile: str, whole: bool) -> Json | None:
        return survey(self.ground, self.fight.fighters[who].team if who else None, tile, whole)

    def preview(self, fighter: Fighter, order: Order, base: Preview) -> Preview:
        return previews.preview(self, fighter, order, base)

    # Reached through the arena, so that the rules can be loaded without the rays.
    exposure = staticmethod(exposure)
    exposure_from = staticmethod(exposure_from)
    flight = staticmethod(flight)
    filled = staticmethod(shapes.filled)
    tile_metres = staticmethod(shapes.tile_metres)

    # Each of these takes the arena as its first argument.

    may_aim = aiming.may_aim
    in_reach = aiming.in_reach
    ocv_parts = aiming.ocv_parts
    threat = aiming.threat
    caught = aiming.caught
    begin_segment = elements.begin_segment
    hazards = elements.hazards
    harm_at = elements.harm_at
    lay_with = elements.lay_with
    burst = shapes.burst
    placed_at = aiming.placed_at
    darkness_between = perceiving.darkness_between
    metres_between = perceiving.metres_between
    best_way = travelling.best_way
    reach_by_power = travelling.reach
    swoop = travelling.swoop
    journey = travelling.journey
    come_down = travelling.come_down
    push = pushing.push
    wall_site = ramparts.site
    raise_wall = ramparts.raise_wall
    draw_walls = ramparts.draw
    tell_of_wall = ramparts.tell
    walls_between = ramparts.between
    wall_seen_between = ramparts.seen_between
    sees_through_smoke = perceiving.sees_through_smoke
    tread = elements.tread
    normalise = approach.normalise
    declare = approach.declare
    approach_obstacle = approach.obstacle
    approach = approach.perform

    def instead(self, fighter: Fighter, order: Order) -> Order:
        """What a standing order comes to this Phase: an attack out of reach is a chase."""
        return plans.chase(self, fighter, order) or order

    def action(self, verb: str) -> "Action":
        return deeds.ACTIONS[verb]

    def ends_at(self, fighter: Fighter, order: Order) -> Cell | None:
        found = plans.plan(self, fighter, order)
        return None if isinstance(found, str) else found.end

    def placed(
        self, move: AttackStats, fighter: Fighter, other: Fighter, cell: Cell | None = None
    ) -> AttackStats:
        """The attack with what range and cover do to it."""
        parts = self.ocv_parts(fighter, move, other, cell)
        move = aiming.weakened(self, move, fighter, self.cell_of(other), cell)
        return attrs.evolve(move, ocv_parts={**move.ocv_parts, **parts}) if parts else move
