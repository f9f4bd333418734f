"""The way of a player's order, from the world into a fight."""

from collections.abc import Sequence

from mush.combat.consent import RoomPolicy, obstacle, policy_around
from mush.combat.fighters import Controlled, FighterRegistry
from mush.combat.listener import FightListener, Listeners
from mush.combat.manager import FightManager
from mush.combat.order_checks import TARGET, OrderChecks
from mush.combat.room_fight import RoomFight, WorldFight
from mush.combat.room_setup import RoomSetup
from mush.engine.events import Began, Departed, Engaging, Event
from mush.engine.inputs import CANCEL, LEAVE, Order, Proceed
from mush.world.base_game import BaseGame
from mush.world.objects import Obj

_AIMING = (TARGET, "chose")  # The events after which a standing attack has a new victim.
_MENACING = frozenset((*_AIMING, Began.type, "queued"))  # Or any order may have one.


class Orders(FightListener):
    """Checks each order and passes it on, and does what an order needs of the world."""

    def __init__(
        self,
        game: BaseGame,
        fighters: FighterRegistry,
        fights: FightManager,
        checks: OrderChecks,
        setup: RoomSetup,
        listeners: Listeners,
    ) -> None:
        self._game, self._fighters, self._fights = game, fighters, fights
        self._checks, self._setup, self._listeners = checks, setup, listeners

    def give(self, obj: Obj, order: Order, at: Controlled | None = None) -> None:
        """Pass on an order, unless the world forbids it. `at` saves asking whom `obj` controls."""
        self._listeners.heard(obj)
        self._listeners.preparing(obj.location)
        at = at or self._fighters.controlled(obj)
        if self._checks.allows(obj, order, at) and self._setup.gather(obj, order):
            self._checks.spare_the_unwilling(obj)
            self._fights.apply(at.room_fight or self._fighters.room_fight_of(obj), order)
        elif at.room_fight is not None and at.room_fight.pause is not None:
            self._listeners.changed(obj)

    def ask_to_leave(self, obj: Obj, way: str) -> None:
        """Spend a Phase on leaving the fight, then go that way."""
        self.give(obj, Order(obj.ref, LEAVE, argument=way))

    def cancel_leaving(self, obj: Obj) -> None:
        """Drop a queued departure, since they have got out some other way."""
        if self._fighters.is_active(obj) and self._fighters.status(obj).queued == LEAVE:
            self.give(obj, Order(obj.ref, CANCEL))

    def settled(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        fighters = self._fighters
        for event in events:
            if type(event) is Departed and event.way is not None:
                if obj := room_fight.obj(event.who) if room_fight else fighters.obj(event.who):
                    self._game.send(obj, event.way)
            elif type(event) is Engaging:
                reason, actor = self.bring_together(event), fighters.obj(event.who)
                fighters.holder(actor)
                self._fights.apply(fighters.room_fight_of(actor), Proceed(event.who, reason))
            elif event.type in _AIMING and room_fight and (obj := room_fight.obj(event.who or "")):
                by_consent = policy_around(self._game, obj) is RoomPolicy.CONSENT
                if by_consent and not self._checks.allows_standing_attack(obj):
                    self.give(obj, Order(obj.ref, CANCEL))
        if isinstance(room_fight, WorldFight) and any(e.type in _MENACING for e in events):
            self._bring_in_allies(room_fight)

    def bring_together(self, request: Engaging) -> str | None:
        """Put an order's giver and target in one fight, or return why they cannot be."""
        fighters = self._fighters
        actor, target = fighters.obj(request.who), self._game.world.by_ref(request.target)
        reason = obstacle(fighters, actor, target, request.hostile, dead_too=not request.hostile)
        if reason or target is None:
            return reason
        if request.hostile or fighters.room_fight_of(actor) or fighters.room_fight_of(target):
            room = actor.location
            room_fight = fighters.room_fights.get(room) or self._setup.open(room)
            if room_fight.pause is not None:
                return "paused"
            for obj in (actor, target):
                if not (fighters.room_fight_of(obj) or self._setup.seat(room_fight, obj)):
                    return "not_here"
            if request.hostile:
                self._listeners.engaged(actor, room_fight)
        return None

    def _bring_in_allies(self, room_fight: RoomFight) -> None:
        """Bring in whomever a fighter is aiming at, if their side is in the fight.

        Otherwise it would be won as the side's last member in it fell, and start again at once.
        """
        fighters, fight = self._fighters, room_fight.fight
        members = fight.members()
        for who in list(members) if room_fight.live and fight.begun else ():
            order = fight.order_of(who)
            for aim in {fight.target_of(who), order and order.target}.difference(members, [None]):
                actor, other = fighters.obj(who), self._game.world.by_ref(aim or "")
                if other is None or obstacle(fighters, actor, other, True):
                    continue
                theirs, own = fighters.status(other), fight.status(who)
                allied = any(fight.status(each).side == theirs.side for each in members)
                if allied and theirs.side != own.side and not (theirs.subdued or own.subdued):
                    self._setup.involve(room_fight, other)
