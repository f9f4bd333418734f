"""What one fighter may know: all about themselves, and what can be seen of the others."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import attrs

from mush.engine.count import SEGMENTS_PER_TURN, segment_of
from mush.engine.dice import Dice
from mush.engine.fight import FightKind
from mush.engine.inputs import FighterId, Json, Order
from mush.engine.shown import CAPTIVE, DOWN, FighterStatus, Looks
from mush.engine.verbs import in_capitals
from mush.rules.hero import equipping, free, health, orders
from mush.rules.hero.attack_stats import AttackStats, is_attack, is_defence, plain_attacks
from mush.rules.hero.catalog import Covers
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.naming import raising_verb
from mush.rules.hero.rulebook import ABORT, DRAW, PARAMEDICS, RECOVER, SETTING, SHOOT, SLING, TARGET
from mush.rules.hero.targeting import aim_of

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight
    from mush.rules.hero.map.view import MapView

_PROBES = 4


@attrs.frozen
class Seen:
    id: FighterId
    species: str
    side: str
    state: str
    bleeding: bool
    maneuver: str | None
    weapon: str | None
    conditions: tuple[str, ...] = ()
    place: str | None = None

    @property
    def standing(self) -> bool:
        return self.state not in DOWN and not any(name in self.conditions for name in CAPTIVE)


def conditions_of(fighter: Fighter) -> tuple[str, ...]:
    """What anyone can see of them: their conditions, and what their own action has left."""
    if not (fighter.conditions or fighter.winding or fighter.charged):
        return ()
    own = ("winding up",) * bool(fighter.winding) + ("off balance",) * fighter.charged
    return (*fighter.conditions, *own)


def seen(fighter: Fighter) -> Seen:
    weapon = fighter.wielded.weapon if fighter.wielded else None
    species, state = fighter.derived.sheet.species, fighter.state
    visible = (fighter.bleeding, fighter.maneuver, weapon, conditions_of(fighter), fighter.place)
    return Seen(fighter.id, species, fighter.team, state, *visible)


class View:
    __slots__ = ("_fight", "me")

    def __init__(self, fight: "HeroFight", me: Fighter) -> None:
        self._fight = fight
        self.me = me

    @property
    def now(self) -> int:
        return self._fight.now

    @property
    def timed(self) -> bool:
        return self._fight.timed

    @property
    def under_way(self) -> bool:
        """Whether they are in a fight yet. People can share a map in peace."""
        if self._fight.stands_by(self.me.id):
            return False
        return self._fight.begun or self._fight.fight_kind is FightKind.STAGED

    @property
    def on_phase(self) -> bool:
        """Whether this segment is one of the fighter's Phases, and they are fit to act."""
        return self.me.state == "ok" and self.me.phase_after(self.now - 1) == self.now

    @property
    def map(self) -> "MapView | None":
        arena = self._fight.arena
        return None if arena is None else arena.view(self.me)

    def _known(self) -> Sequence[Fighter]:
        """Everyone in the fight, but for those whom a map hides from the fighter's side."""
        fight = self._fight
        if (arena := fight.arena) is None:
            return fight.roster
        return [other for other in fight.roster if arena.side_sees(self.me.team, other.id)]

    def other(self, who: FighterId | None) -> Seen | None:
        fighter = self._fight.fighters.get(who or "")
        return seen(fighter) if fighter and self._fight.sees(self.me.id, fighter.id) else None

    def others(self) -> list[Seen]:
        return [seen(fighter) for fighter in self._known() if fighter is not self.me]

    def stands_by(self, who: FighterId) -> bool:
        """Whether someone on the map has no part in the fight."""
        return self._fight.stands_by(who)

    def last_acted(self, who: FighterId) -> int:
        """When someone in sight last took an action."""
        return self._fight.fighters[who].acted_at if self._fight.sees(self.me.id, who) else 0

    def can(self, order: Order) -> bool:
        """Whether an order of the fighter's would be accepted and could be paid for."""
        return orders.can_afford(self._fight, self.me, order)

    def enemy(self, dice: Dice) -> FighterId | None:
        """The current target if they are a standing enemy, or else one at random."""
        me, roster = self.me, self._known()
        if self._fight.sides_in is not None:
            roster = [other for other in roster if not self.stands_by(other.id)]
        target = self._fight.fighters.get(me.target or "")
        if self._fight.arena is not None and target not in roster:
            target = None
        if target is not None and target.up and target.team != me.team:
            return target.id
        # Probing keeps a crowd from costing its size squared.
        for _ in range(_PROBES if len(roster) > _PROBES else 0):
            if (other := dice.choose(me.id, roster)).up and other.team != me.team:
                return other.id
        enemies = [other.id for other in roster if other.up and other.team != me.team]
        return dice.choose(me.id, enemies) if enemies else None

    def attacks(self) -> Sequence[AttackStats]:
        """The attacks that do damage at once and can be used, affordable or not."""
        moves = plain_attacks(self.me.derived, self.me.wielded)
        return (
            [move for move in moves if self.me.can_use(move)] if self.me.derived.limited else moves
        )

    def defences(self) -> Sequence[str]:
        return [verb for verb in self.me.derived.grants if is_defence(self.me.derived.book, verb)]

    def weapons(self) -> Sequence[str]:
        return [key for key in self.me.derived.grants if key in self.me.derived.book.weapons]

    def conceivable_orders(self) -> Iterator[Order]:
        yield from self.plain_orders()
        if (ground := self.map) is not None:
            yield from ground.conceivable_orders()

    def plain_orders(self) -> Iterator[Order]:
        """Those that need no map."""
        me, fight = self.me, self._fight
        at_hand = fight.arena is not None or me.target in fight.fighters
        book = me.derived.book
        for verb in (*me.derived.grants, SHOOT, SLING, SETTING, RECOVER):
            if is_attack(book, verb):
                if at_hand or fight.fight_kind is not FightKind.STAGED:
                    yield Order(me.id, verb, me.target)
                if verb in book.powers and book.powers[verb].is_raised:
                    yield Order(me.id, raising_verb(verb), me.id)
            elif verb in book.powers:
                yield Order(me.id, verb, me.id)
            elif verb not in book.skills and verb not in book.weapons:
                yield Order(me.id, verb)
        yield from equipping.conceivable(me)
        yield from free.conceivable_free_orders(fight, me)
        if not me.holds_phase(self.now):
            yield from (Order(me.id, ABORT, argument=verb) for verb in self.defences())
        yield from (Order(me.id, DRAW, argument=key) for key in self.weapons())
        for other in self._known():
            if other.up and other.team != me.team and other.id != me.target:
                yield Order(me.id, TARGET, other.id)
            if other.bleeding and me.derived.levels[Covers.FIRST_AID]:
                yield Order(me.id, PARAMEDICS, other.id)

    def vitals(self) -> dict[str, int]:
        return self.me.vitals()

    def status(self) -> FighterStatus:
        me, fight = self.me, self._fight
        if ready := me.holds_phase(fight.now):
            turn = "Phase now"
        else:
            turn = f"Phase {segment_of(fight.acts_at(me))}" if me.up else ""
        order = me.queued or me.standing
        plan = f"{'next' if me.queued else 'repeat'} {in_capitals(order.verb)}" if order else ""
        busy = bool(me.target or me.maneuver or order or not me.up)
        line = me.state, conditions_of(me), ready, turn, plan
        verbs = me.queued.verb if me.queued else None, me.standing.verb if me.standing else None
        return FighterStatus(
            *line, me.team, busy, me.place, me.modifiers, me.target, *verbs, aim=aim_of(me)
        )

    def looks(self) -> Looks:
        me = self.me
        weapon = me.derived.book.weapons[me.wielded.weapon].label if me.wielded else None
        conditions = ("bleeding",) * me.bleeding + conditions_of(me)
        return Looks(me.team, me.state, conditions, weapon, me.maneuver, me.place)

    def readiness(self, now: int) -> Json:
        me, held = self.me, self.me.holds_phase(self.now)
        waits = me.derived.book.wait_for_phase[me.speed_at(now)]
        return {
            "phase_held": held,
            "maneuver": me.maneuver,
            "queued": me.queued.verb if me.queued else None,
            "standing": me.standing.verb if me.standing else None,
            "phases": [at + 1 for at in range(SEGMENTS_PER_TURN) if waits[at] == 1],
            "next_phase": None if held else self.next_phase,
        }

    @property
    def next_phase(self) -> int | None:
        """The segment in which the fighter next acts, if they are up."""
        return segment_of(self._fight.acts_at(self.me)) if self.me.up else None

    @property
    def wakes_in(self) -> int | None:
        """The segments until an unconscious fighter comes round, if they will."""
        asleep = self.me.out and not self.me.dead
        return health.segments_to_waking(self._fight, self.me) if asleep else None

    def healing_days(self) -> float | None:
        """The game days that a point of BODY takes to heal, if any is healing."""
        me, derived = self.me, self.me.derived
        if me.body >= derived.max_body or me.bleeding or me.dead or not derived.recovery:
            return None
        return derived.book.tables.healing_days / derived.recovery
