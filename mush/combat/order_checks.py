"""What the world has to say about an order, before the rules see it."""

import attrs

from mush.combat.consent import (
    NO_CONSENT,
    RoomPolicy,
    agreed,
    bar_on,
    handling_obstacle,
    is_confined_to_mock,
    obstacle,
    policy_around,
    policy_of,
)
from mush.combat.fighters import Controlled, FighterRegistry
from mush.combat.manager import FightManager
from mush.combat.order_allowance import OrderAllowance
from mush.combat.room_fight import RoomFight
from mush.engine.events import Refused
from mush.engine.input_log import step_of
from mush.engine.inputs import CANCEL, Edit, Order
from mush.engine.verbs import ArgumentKind, in_capitals
from mush.world.base_game import BaseGame
from mush.world.objects import Obj

_TOO_MANY = "That is too many orders. Until the fight moves on, you can only take your turn."
TARGET = "target"  # An order and its event. It names an opponent, but starts no fight.
AIMED = (ArgumentKind.OPPONENT, ArgumentKind.PATIENT)


def _following(order: Order, room_fight: RoomFight) -> Order:
    """An attack that names nobody goes at the foe of the waiting order that it replaces."""
    if order.target or (before := room_fight.kept_order(order.who)) is None:
        return order
    new, old = map(room_fight.mode.verb_for, (order.verb, before.verb))
    if new is None or old is None or new.takes is not ArgumentKind.OPPONENT:
        return order
    chose = old.takes is ArgumentKind.OPPONENT or old.name == TARGET
    at_a_tile = list(order.terms or ()) == ["at"] or "nearest" in (order.terms or ())
    return attrs.evolve(order, target=before.target) if chose and not at_a_tile else order


class OrderChecks:
    """Holds orders to a GM's pause, the room's policy and players' consent."""

    def __init__(self, game: BaseGame, fighters: FighterRegistry, fights: FightManager) -> None:
        self._game, self._fighters, self._fights = game, fighters, fights

    def allows(self, obj: Obj, order: Order, at: Controlled) -> bool:
        """Whether the order may be given. If not, the player has been told why."""
        room_fight, fight, mode, who = at
        if room_fight is not None:
            if self._kept_for_later(obj, order, room_fight):
                return False
            allowance = room_fight.allowances.setdefault(who, OrderAllowance())
            if not allowance.admits(order, fight, mode):
                self.tell(obj, _TOO_MANY)
                return False
        verb = mode.verb_for(order.verb)
        if who != obj.ref or verb is None or verb.takes not in AIMED:
            return True  # The room has no say over a seat's fighters.
        hostile, status = verb.takes is ArgumentKind.OPPONENT, fight.status(who)
        target = order.target or (status.aim or status.target if hostile else None)
        if status.down:
            return True
        safe = policy_around(self._game, obj) is RoomPolicy.SAFE
        if hostile and not safe and (reason := bar_on(self._fighters, obj)):
            self._refuse(obj, reason, order.verb, target)  # With no target too, as for an area.
            return False
        if hostile and order.terms and not self._clauses_allowed(obj, order):
            return False
        if target is None:
            return True
        other = self._game.world.by_ref(target)
        if verb.forcible:
            reason = handling_obstacle(self._fighters, obj, other)
        else:
            reason = obstacle(self._fighters, obj, other, hostile)
        if reason:
            self._refuse(obj, reason, order.verb, target)
        return not reason

    def _clauses_allowed(self, obj: Obj, order: Order) -> bool:
        """A clause can name a second victim, or leave the rules to find one."""
        if policy_around(self._game, obj) is RoomPolicy.SAFE:
            self._refuse(obj, "safe_room", order.verb, order.target)
            return False
        clauses = self._fighters.modes.own.clauses
        named = (order.terms or {}).items()
        refs = [ref for word, ref in named if clauses.get(word) is ArgumentKind.OPPONENT]
        return not any(self._lacks_consent(obj, order.verb, ref) for ref in refs)

    def _kept_for_later(self, obj: Obj, order: Order, room_fight: RoomFight) -> bool:
        """A paused fight keeps each fighter's last order until it goes on."""
        if room_fight.pause is None:
            return False
        if order.verb != CANCEL:
            room_fight.pause.orders[order.who] = step_of(_following(order, room_fight))
            self.tell(
                obj, f"The fight is paused. Your {in_capitals(order.verb)} waits until it goes on."
            )
        elif room_fight.pause.orders.pop(order.who, None):
            self.tell(obj, "Your waiting order is dropped.")
        else:
            return False
        self._fighters.save_fight(room_fight.key)
        return True

    def spare_the_unwilling(self, obj: Obj, joining: bool = False) -> None:
        """Tell the rules whom the room shields from this fighter, and whom it shields them from.

        An area, an explosion, a mark or a fallback can reach someone whom no order has named.
        """
        if (room_fight := self._fighters.room_fight_of(obj)) is None:
            return
        policy, spared_by = (
            policy_of(self._game.world.get(room_fight.room)),
            room_fight.fight.spared_by,
        )
        safe = policy is RoomPolicy.SAFE and room_fight.has_setup
        by_consent, known = policy is RoomPolicy.CONSENT, spared_by(obj.ref)
        changes, confined = {}, is_confined_to_mock(self._fighters, obj)
        for other in room_fight.objects() if safe or by_consent or known or joining else ():
            unwilling = by_consent and other is not obj and not agreed(self._fighters, obj, other)
            barred = other is not obj and (confined or is_confined_to_mock(self._fighters, other))
            spare = safe or unwilling or barred
            # The others still have what they were told before this one last left.
            outdated = joining and not spare and obj.ref in spared_by(other.ref)
            if spare != (other.ref in known) or outdated:
                changes[other.ref] = spare
        if changes:
            room_fight.apply(Edit(obj.ref, "spare", changes))
        for who, spare in changes.items():
            if who != obj.ref:
                room_fight.apply(Edit(who, "spare", {obj.ref: spare}))

    def allows_standing_attack(self, obj: Obj) -> bool:
        """Whether it may follow a new TARGET, for sharing a fight is not consent."""
        status = self._fighters.status(obj)
        verb = self._fighters.modes.own.verb_for(status.standing or "")
        if verb is None or verb.takes is not ArgumentKind.OPPONENT or status.target is None:
            return True
        return not self._lacks_consent(obj, verb.name, status.target)

    def _lacks_consent(self, obj: Obj, verb: str, target: str) -> bool:
        """Whether consent forbids the attack. If so, the player has been told."""
        if (
            lacks := obstacle(self._fighters, obj, self._game.world.by_ref(target), True)
            == NO_CONSENT
        ):
            self._refuse(obj, NO_CONSENT, verb, target)
        return lacks

    def tell(self, obj: Obj, text: str) -> None:
        self._game.sessions.announce(self._game.sessions.reader_of(obj), text)

    def _refuse(self, obj: Obj, reason: str, verb: str, target: str | None) -> None:
        refusal = Refused(obj.ref, reason, verb, target)
        self._fighters.holder(obj).stamp(refusal)
        self._fights.report([refusal], None)
