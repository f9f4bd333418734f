"""What the world has to say about an order, before the rules see it."""

from typing import TYPE_CHECKING

from mush.combat.consent import (
    NO_CONSENT,
    RoomPolicy,
    agreed,
    obstacle,
    policy_around,
    policy_of,
)
from mush.engine.events import Refused
from mush.engine.input_log import step_of
from mush.engine.inputs import CANCEL, Edit, Order
from mush.engine.verbs import ArgumentKind
from mush.world.objects import Obj

if TYPE_CHECKING:
    from mush.combat.room_fight import RoomFight
    from mush.game.game import Game

MOST_POSED = 500_000  # Characters, in one fight: its record is saved whole.


def allows(game: "Game", obj: Obj, order: Order) -> bool:
    """If not, they have been told why."""
    room_fight, fight, mode, who = game.fights.controlled(obj)
    if order.pose and room_fight is not None and room_fight.pose_length > MOST_POSED:
        news = "This fight's log can hold no more poses. Give the order alone, and pose with :"
        game.sessions.announce(game.sessions.reader_of(obj), news)
        return False
    if _kept_for_later(game, obj, order):
        return False
    verb = mode.verbs.get(order.verb)
    if (
        (room_fight and room_fight.mission_fighters)
        or verb is None
        or verb.takes not in (ArgumentKind.OPPONENT, ArgumentKind.PATIENT)
    ):
        return True
    hostile, status = verb.takes is ArgumentKind.OPPONENT, fight.status(who)
    target = order.target or (status.target if hostile else None)
    if status.down:
        return True
    if hostile and order.terms and not _clauses_allowed(game, obj, order):
        return False
    if target is None:
        return True
    if reason := obstacle(game, obj, game.world.by_ref(target), hostile):
        _refuse(game, obj, reason, order.verb, target)
    return not reason


def _clauses_allowed(game: "Game", obj: Obj, order: Order) -> bool:
    """A clause can name a second victim, or leave the rules to find one."""
    if policy_around(game, obj) is RoomPolicy.SAFE:
        _refuse(game, obj, "safe_room", order.verb, order.target)
        return False
    clauses = game.fights.controlled(obj).mode.clauses
    for word, ref in (order.terms or {}).items():
        named = game.world.by_ref(ref) if clauses.get(word) is ArgumentKind.OPPONENT else None
        if named and obstacle(game, obj, named, hostile=True) == NO_CONSENT:
            _refuse(game, obj, NO_CONSENT, order.verb, ref)
            return False
    return True


def _kept_for_later(game: "Game", obj: Obj, order: Order) -> bool:
    """A paused fight keeps each fighter's last order until it goes on."""
    if (room_fight := game.fights.controlled(obj).room_fight) is None or room_fight.pause is None:
        return False
    if order.verb != CANCEL:
        room_fight.pause.orders[order.who] = step_of(order)
        news = f"The fight is paused. Your {order.verb.upper()} waits until it goes on."
    elif room_fight.pause.orders.pop(order.who, None):
        news = "Your waiting order is dropped."
    else:
        return False
    game.sessions.announce(game.sessions.reader_of(obj), news)
    game.fights.save_fight(room_fight.room)
    return True


def spare_the_unwilling(game: "Game", obj: Obj, joining: bool = False) -> None:
    """Tell the rules whom the room shields from this fighter, and whom it shields them from.

    An area, an explosion, a mark or a fallback can reach someone whom no order has named.
    """
    if (room_fight := game.fights.room_fight_of(obj)) is None or room_fight.mission_fighters:
        return
    policy = policy_of(game.world.get(room_fight.room))
    safe, by_consent = policy is RoomPolicy.SAFE and room_fight.staged, policy is RoomPolicy.CONSENT
    known = _spared_by(room_fight, obj)
    members = list(game.fights.members(room_fight))
    # The others still have what they were told before this one last left.
    shielded = {o.ref for o in members if joining and obj.ref in _spared_by(room_fight, o)}
    changes = {}
    for other in members:
        spare = safe or (by_consent and other is not obj and not agreed(game, obj, other))
        if spare != (other.ref in known) or (other.ref in shielded and not spare):
            changes[other.ref] = spare
    if changes:
        room_fight.apply(Edit(obj.ref, "spare", changes))
    for who, spare in changes.items():
        if who != obj.ref:
            room_fight.apply(Edit(who, "spare", {obj.ref: spare}))


def _spared_by(room_fight: "RoomFight", obj: Obj) -> set[str]:
    return set(room_fight.fight.spared_by(obj.ref))


def check_new_target(game: "Game", obj: Obj) -> None:
    """A standing attack follows TARGET, and sharing a fight is not consent."""
    status = game.fights.status(obj)
    verb, target = game.fights.mode.verbs.get(status.standing or ""), status.target
    if verb is None or verb.takes is not ArgumentKind.OPPONENT or target is None:
        return
    if obstacle(game, obj, game.world.by_ref(target), hostile=True) == NO_CONSENT:
        _refuse(game, obj, NO_CONSENT, verb.name, target)
        game.fights.order(obj, Order(obj.ref, CANCEL))


def _refuse(game: "Game", obj: Obj, reason: str, verb: str, target: str | None) -> None:
    refusal = Refused(obj.ref, reason, verb, target)
    game.fights.holder(obj).stamp(refusal)
    game.presenter.report([refusal], None)
