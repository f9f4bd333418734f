"""Gives a Hero style legs. The style picks the blow, and this gets the bot to where it can land."""

from functools import wraps

import attrs

from mush.bots import wayfinding
from mush.bots.hero.appraisal import appraise
from mush.bots.policy import Asked, Policy
from mush.engine.inputs import FighterId, Order
from mush.ground.layout import Cell
from mush.rules.hero.attack_stats import AttackStats, is_attack
from mush.rules.hero.derived_stats import Reach
from mush.rules.hero.map.verbs import CALLOUT, CHARGE, CLIMB, MOVE, OPEN, SPRINT
from mush.rules.hero.rulebook import DRAW, TARGET
from mush.rules.hero.view import View

_LEG = 6  # Steps: a sprint goes as far along them as it can.
_HOPELESS = -5  # OCV lost to range and cover, at which it is better to get closer.
_TOO_CLOSE = 2  # Tiles, for someone with a ranged attack.
_SHIFTS_ONE_IN = 3  # Or two who keep their distance would never trade blows.


def on_maps(style: Policy, roams: bool = True) -> Policy:
    """The same style, but that on a map it searches, closes in and takes cover."""

    @wraps(style)
    def decide(asked: Asked) -> Order | None:
        view: View = asked.view
        if view.map is None:
            return style(asked)
        if not view.under_way:
            return None
        stuck = view.me.restrained or "englobed" in view.me.conditions
        return style(asked) if stuck or not roams else _Errand(asked, style).order()

    return decide


class _Errand:
    """One bot's thoughts for one Phase."""

    def __init__(self, asked: Asked, style: Policy) -> None:
        self.asked, self.style = asked, style
        self.view: View = asked.view
        assert self.view.map is not None
        self.me, self.map = self.view.me, self.view.map
        self.seen = [other for other in self.view.others() if not self.view.stands_by(other.id)]

    def order(self) -> Order | None:
        me = self.me
        if self.map.cell in self.map.hazards():
            for verb in (MOVE, SPRINT):
                if refuges := self._safe_tiles(verb):
                    return self._step(verb, refuges[0])
        if (foe := self._foe()) is None:
            if (weapon := appraise(self.view).better_weapon) is not None:
                return Order(me.id, DRAW, argument=weapon)
            return self._search()
        if foe != me.target:
            aim = Order(me.id, TARGET, foe)
            return aim if self.map.can(aim) else self._approach(foe)
        order = self.style(self.asked)
        if order is None or not is_attack(me.derived.book, order.verb):
            return order
        if self._should_call_out(foe):
            return Order(me.id, CALLOUT)
        return self._take_position(foe) or self._attack(order, foe) or self._approach(foe)

    def _safe_tiles(self, verb: str) -> list[Cell]:
        """Nearest first."""
        hazards = self.map.hazards()
        return [cell for cell in self.map.destinations(verb) if cell not in hazards]

    def _foe(self) -> FighterId | None:
        """The nearest in sight, favouring the present target, since a change costs a Phase."""
        me = self.me
        distances = {
            other.id: self.map.distance(other.id) / (3 if other.id == me.target else 1)
            for other in self.seen
            if other.side != me.team and other.standing
            if other.id not in (me.spares or ())
        }
        return min(distances, key=distances.__getitem__, default=None)

    def _shots(self) -> list[AttackStats]:
        moves = appraise(self.view).hardest
        return [move for move in moves if move.reach is not Reach.HAND and move.end <= self.me.end]

    def _should_call_out(self, foe: FighterId) -> bool:
        """For an armed ally who has no aim, if it is not too busy."""
        weapons = self.me.derived.book.weapons
        return self.map.distance(foe) > _TOO_CLOSE and any(
            ally.side == self.me.team and ally.state == "ok"
            and ally.weapon is not None and weapons[ally.weapon].ranged
            and self.map.would_learn(ally.id, foe)
            for ally in self.seen
        )  # fmt: skip

    def _attack(self, order: Order, foe: FighterId) -> Order | None:
        """The style's own blow, with a run-up if there is room for one, or else a shot."""
        shots = {move.verb: move for move in self._shots()}
        simpler = [attrs.evolve(order, options=())] * bool(order.options)
        options = [order, *simpler, *(Order(self.me.id, verb, foe) for verb in shots)]
        if order.verb not in shots and self.map.distance(foe) > _TOO_CLOSE:
            options.insert(0, attrs.evolve(order, options=(*order.options, CHARGE)))
        for option in options:
            if self.map.can(option):
                shot = shots.get(option.verb)
                hopeless = shot and sum(self.map.ocv_parts(shot, foe).values()) <= _HOPELESS
                return (self._approach(foe) if hopeless else None) or option
        return None

    def _take_position(self, foe: FighterId) -> Order | None:
        """Now and then, one who shoots or is hurt makes for cover, and one who shoots backs off."""
        me, known, here = self.me, self.map.known, self.map.cell
        shoots = appraise(self.view).hardest[:1] == self._shots()[:1] != []
        looks = self.view.other(foe)
        under_fire = looks and looks.weapon and me.derived.book.weapons[looks.weapon].ranged
        hurt = 2 * me.stun < me.derived.max_stun
        if not (shoots or (hurt and under_fire and self.map.distance(foe) > _TOO_CLOSE)):
            return None
        if self.asked.dice.below(me.id, _SHIFTS_ONE_IN):
            return None
        threat = self.map.cell_of(foe)
        assert threat is not None

        def worth(cell: Cell) -> tuple[bool, bool]:
            roomy = known.distance(cell, threat) > _TOO_CLOSE
            return roomy, roomy and wayfinding.is_covered(known, cell, threat, me.feet)

        best = max((here, *self._safe_tiles(MOVE)), key=worth)
        return None if best == here else self._step(MOVE, best)

    def _approach(self, foe: FighterId) -> Order | None:
        goal = self.map.cell_of(foe)
        return None if goal is None else self._toward(goal, climbing=True) or self._patrol()

    def _search(self) -> Order | None:
        """Where an enemy was last seen, or else anywhere."""
        known, in_sight = self.map.known, {other.id for other in self.seen}
        traces = [
            cell
            for who, cell in self.map.last_known().items()
            if who not in in_sight and not self.view.stands_by(who)
        ]
        trace = min(traces, key=lambda cell: known.distance(self.map.cell, cell), default=None)
        return (None if trace is None else self._toward(trace)) or self._patrol()

    def _patrol(self) -> Order | None:
        for goal in wayfinding.waypoints(self.map.known, self.me.id, self.view.now):
            if order := self._toward(goal):
                return order
        return None

    def _toward(self, goal: Cell, climbing: bool = False) -> Order | None:
        known, here = self.map.known, self.map.cell
        leg = wayfinding.next_leg(
            known, here, goal, self.map.bodies(), _LEG, climbing, self.map.hazards()
        )
        if leg is None:
            return None
        return self._step(OPEN if leg.door else CLIMB if leg.climb else SPRINT, leg.cell)

    def _step(self, verb: str, cell: Cell) -> Order | None:
        order = Order(self.me.id, verb, argument=self.map.layout.name_of(cell))
        return order if self.map.can(order) else None
