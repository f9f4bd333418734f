"""What the world has to say about an order, before the rules see it."""

from typing import TYPE_CHECKING

from mush.engine.events import Refused
from mush.engine.inputs import CANCEL, Edit, Order
from mush.engine.record import step_of
from mush.engine.verbs import Takes
from mush.world.combat.fair_play import (
    NO_CONSENT,
    RoomPolicy,
    agreed,
    obstacle,
    policy_around,
    policy_of,
)
from mush.world.objects import Obj

if TYPE_CHECKING:
    from mush.world.combat.bout import Bout
    from mush.world.game import Game

MOST_POSED = 500_000  # Characters, in one fight: its record is saved whole.


def allows(game: "Game", obj: Obj, order: Order) -> bool:
    """If not, they have been told why."""
    bout, fight, mode, who = game.referee.standpoint(obj)
    if order.pose and bout is not None and bout.pose_length > MOST_POSED:
        news = "This fight's log can hold no more poses. Give the order alone, and pose with :"
        game.post.announce(game.post.reader_of(obj), news)
        return False
    if _kept_for_later(game, obj, order):
        return False
    verb = mode.verbs.get(order.verb)
    if (bout and bout.extras) or verb is None or verb.takes not in (Takes.OPPONENT, Takes.PATIENT):
        return True
    hostile, status = verb.takes is Takes.OPPONENT, fight.status(who)
    target = order.target or (status["target"] if hostile else None)
    if status["state"] in ("out", "dead"):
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
    clauses = game.referee.standpoint(obj).mode.clauses
    for word, ref in (order.terms or {}).items():
        named = game.world.by_ref(ref) if clauses.get(word) is Takes.OPPONENT else None
        if named and obstacle(game, obj, named, hostile=True) == NO_CONSENT:
            _refuse(game, obj, NO_CONSENT, order.verb, ref)
            return False
    return True


def _kept_for_later(game: "Game", obj: Obj, order: Order) -> bool:
    """A paused fight keeps each fighter's last order until it goes on."""
    if (bout := game.referee.standpoint(obj).bout) is None or bout.pause is None:
        return False
    if order.verb != CANCEL:
        bout.pause.orders[order.who] = step_of(order)
        news = f"The fight is paused. Your {order.verb.upper()} waits until it goes on."
    elif bout.pause.orders.pop(order.who, None):
        news = "Your waiting order is dropped."
    else:
        return False
    game.post.announce(game.post.reader_of(obj), news)
    game.referee.save_bout(bout.room)
    return True


def spare_the_unwilling(game: "Game", obj: Obj, joining: bool = False) -> None:
    """Tell the rules whom the room shields from this fighter, and whom it shields them from.

    An area, an explosion, a mark or a fallback can reach someone whom no order has named.
    """
    if (bout := game.referee.bout_of(obj)) is None or bout.extras:
        return
    policy = policy_of(game.world.get(bout.room))
    safe, by_consent = policy is RoomPolicy.SAFE and bout.staged, policy is RoomPolicy.CONSENT
    known = _spared_by(bout, obj)
    members = list(game.referee.members(bout))
    # The others still have what they were told before this one last left.
    shielded = {o.ref for o in members if joining and obj.ref in _spared_by(bout, o)}
    changes = {}
    for other in members:
        spare = safe or (by_consent and other is not obj and not agreed(game, obj, other))
        if spare != (other.ref in known) or (other.ref in shielded and not spare):
            changes[other.ref] = spare
    if changes:
        bout.apply(Edit(obj.ref, "spare", changes))
    for who, spare in changes.items():
        if who != obj.ref:
            bout.apply(Edit(who, "spare", {obj.ref: spare}))


def _spared_by(bout: "Bout", obj: Obj) -> set[str]:
    return set(bout.fight.export(obj.ref).get("spares") or ())


def check_new_target(game: "Game", obj: Obj) -> None:
    """A standing attack follows TARGET, and sharing a fight is not consent."""
    status = game.referee.status(obj)
    verb, target = game.referee.mode.verbs.get(status["standing"]), status["target"]
    if verb is None or verb.takes is not Takes.OPPONENT or target is None:
        return
    if obstacle(game, obj, game.world.by_ref(target), hostile=True) == NO_CONSENT:
        _refuse(game, obj, NO_CONSENT, verb.name, target)
        game.referee.order(obj, Order(obj.ref, CANCEL))


def _refuse(game: "Game", obj: Obj, reason: str, verb: str, target: str | None) -> None:
    refusal = Refused(obj.ref, reason, verb, target)
    game.referee.holder(obj).stamp(refusal)
    game.herald.report([refusal], None)
