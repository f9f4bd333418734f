"""What the world has to say about an order, before the rules see it."""

from typing import TYPE_CHECKING

from mush.engine.events import Refused
from mush.engine.fight import Takes
from mush.engine.inputs import CANCEL, Edit, Order
from mush.engine.record import step_of
from mush.world.combat.fair_play import NO_CONSENT, RoomPolicy, agreed, obstacle, policy_of
from mush.world.objects import Obj

if TYPE_CHECKING:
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
    if target is None or status["state"] in ("out", "dead"):
        return True
    if reason := obstacle(game, obj, game.world.by_ref(target), hostile):
        _refuse(game, obj, reason, order.verb, target)
    return not reason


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


def spare_the_unwilling(game: "Game", obj: Obj) -> None:
    """An area attack needs the consent of each one whom it catches."""
    bout = game.referee.bout_of(obj)
    if bout is not None and policy_of(game.world.get(bout.room)) is RoomPolicy.CONSENT:
        others = (other for other in game.referee.members(bout) if other is not obj)
        spared = {other.ref: not agreed(game, obj, other) for other in others}
        bout.apply(Edit(obj.ref, "spare", spared))
        for who, spare in spared.items():
            bout.apply(Edit(who, "spare", {obj.ref: spare}))


def check_new_target(game: "Game", obj: Obj) -> None:
    """A standing attack follows TARGET, and sharing a fight is not consent."""
    status = game.referee.status(obj)
    verb, target = game.referee.mode.verbs.get(status["standing"]), status["target"]
    if verb is None or verb.takes is not Takes.OPPONENT or target is None:
        return
    if obstacle(game, obj, game.world.by_ref(target), hostile=True) == NO_CONSENT:
        _refuse(game, obj, NO_CONSENT, verb.name, target)
        game.referee.order(obj, Order(obj.ref, CANCEL))


def _refuse(game: "Game", obj: Obj, reason: str, verb: str, target: str) -> None:
    refusal = Refused(obj.ref, reason, verb, target)
    game.referee.holder(obj).stamp(refusal)
    game.herald.report([refusal], None)
