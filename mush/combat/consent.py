"""Where one may fight, and with whom."""

import enum
from collections.abc import Sequence

from mush.combat.fighters import FighterRegistry
from mush.combat.missions.fight import MissionFight
from mush.combat.room_fight import RoomFight
from mush.engine.inputs import Order
from mush.world.base_game import BaseGame
from mush.world.duties import Duty, may
from mush.world.objects import Kind, Obj
from mush.world.permissions import owner_of
from mush.world.session import Session

POLICY = "combat"  # Its key in a room's `data`.
NO_CONSENT = "no_consent"
UNAPPROVED = "unapproved"
STAFF_NPC = "staff_npc"  # In the `data` of an NPC that was made by staff who are not wizards.


class RoomPolicy(enum.StrEnum):
    SAFE = "safe"
    CONSENT = "consent"
    OPEN = "open"
    MOCK = "mock"


EXPLAINED = {
    RoomPolicy.SAFE: "Safe: nobody can be attacked here.",
    RoomPolicy.CONSENT: "Consent: players fight here only if both type +consent.",
    RoomPolicy.OPEN: "Open combat: anyone can be attacked here.",
    RoomPolicy.MOCK: "Mock fights: leave at any time, and all harm is undone.",
}


def policy_of(room: Obj | None) -> RoomPolicy:
    return RoomPolicy(room.data.get(POLICY, RoomPolicy.SAFE)) if room else RoomPolicy.SAFE


def policy_around(game: BaseGame, obj: Obj) -> RoomPolicy:
    return policy_of(game.world.get(obj.location))


def is_private(room: Obj | None) -> bool:
    """Whether its fights cannot be watched from elsewhere."""
    return room is None or "DARK" in room.flags or "UNFINDABLE" in room.flags


def spectators_of(room_fight: RoomFight) -> list[Obj]:
    """Those who watch it from elsewhere, as far as its room allows."""
    world = room_fight.game.world
    private = is_private(world.get(room_fight.room))
    watching = () if private else filter(None, map(world.get, room_fight.spectators))
    return [player for player in watching if may_watch(player, room_fight)]


def may_watch(player: Obj, room_fight: RoomFight) -> bool:
    """Whether a fight is not some other party's private mission. A GM may watch those too."""
    if not isinstance(room_fight, MissionFight):
        return True
    return room_fight.admits(player) or may(player, Duty.FIGHTS)


def audience(fighters: FighterRegistry, room_fight: RoomFight) -> Sequence[Session]:
    """Who follows a fight: a mission's players or else the room, and its spectators."""
    sessions = fighters.game.sessions
    if isinstance(room_fight, MissionFight):
        near = [session for player in room_fight.players() for session in sessions.of(player)]
    else:
        room = sessions.in_room(room_fight.room)
        near = [s for s in room if not (s.player and fighters.seated(s.player))]
    if not room_fight.spectators:
        return near
    gallery = (session for player in spectators_of(room_fight) for session in sessions.of(player))
    return list(dict.fromkeys((*near, *gallery)))


def obstacle(
    fighters: FighterRegistry, actor: Obj, target: Obj | None, hostile: bool, dead_too: bool = False
) -> str | None:
    """Why the actor cannot attack or tend this target now, as the outcome of a refusal."""
    policy = policy_around(fighters.game, actor)
    if hostile and policy is RoomPolicy.SAFE:
        return "safe_room"
    if target is not None and fighters.seated(target):
        return "safe_room" if hostile else "not_here"
    if target is not actor and (reason := bar_on(fighters, actor)):
        return reason
    if target is None or target.location != actor.location or not fighters.can_fight(target):
        return "not_here"
    if not (fighters.is_present(target) and fighters.is_present(actor)):
        return "not_here"
    if fighters.status(target).state == "dead" and not (dead_too or fighters.hides(target, actor)):
        return "target_dead"
    if hostile and target is not actor and is_confined_to_mock(fighters, target):
        return "target_unapproved"
    if (
        target.id == actor.owner
        and policy is not RoomPolicy.MOCK
        and is_staff_npc(fighters.game, actor)
    ):
        return "own_npc"
    if hostile and policy is RoomPolicy.CONSENT and target is not actor:
        return None if agreed(fighters, actor, target) else NO_CONSENT
    return None


def handling_obstacle(fighters: FighterRegistry, actor: Obj, target: Obj | None) -> str | None:
    """Why the actor cannot tie up, carry or search this target, as the outcome of a refusal.

    It takes a room where they could be attacked or, in any other, their own +consent.
    """
    reason = obstacle(fighters, actor, target, True, dead_too=True)
    character = fighters.characters.get(target) if target else None
    if reason in ("safe_room", NO_CONSENT) and character and actor.id in character.consents:
        return obstacle(fighters, actor, target, False, dead_too=True)
    return reason


def is_confined_to_mock(fighters: FighterRegistry, obj: Obj) -> bool:
    """Whether it is outside a mock room, and is or serves a player who is not approved."""
    game, served = fighters.game, answerable(fighters, obj)
    if STAFF_NPC in served.data or game.is_approved(owner_of(game, served)):
        return False
    return policy_around(game, obj) is not RoomPolicy.MOCK


def is_staff_npc(game: BaseGame, obj: Obj) -> bool:
    return STAFF_NPC in obj.data and not owner_of(game, obj).is_wizard


def has_stake(fighters: FighterRegistry, player: Obj, room: int) -> bool:
    """Whether they are in a real fight there. On a map, having a place is not enough."""
    room_fight = fighters.fight_of(player)
    if room_fight is None or room_fight.room != room:
        return False
    if policy_around(fighters.game, player) is RoomPolicy.MOCK:
        return False
    fight = room_fight.fight
    aims = {who: fight.target_of(who) for who in fight.members()}
    return not room_fight.has_setup or bool(aims.get(player.ref)) or player.ref in aims.values()


def bar_on(fighters: FighterRegistry, actor: Obj) -> str | None:
    """Why it may act on nobody else here, as the outcome of a refusal."""
    game, served = fighters.game, answerable(fighters, actor)
    if is_staff_npc(game, served) and has_stake(fighters, owner_of(game, served), actor.location):
        return "own_npc"
    return UNAPPROVED if is_confined_to_mock(fighters, actor) else None


def may_attack(fighters: FighterRegistry, room_fight: RoomFight, order: Order) -> bool:
    """Whether the room allows a bot's order. It has a say only over objects."""
    if order.target is None or (actor := room_fight.obj(order.who)) is None:
        return True
    return obstacle(fighters, actor, fighters.game.world.by_ref(order.target), True) is None


def agreed(fighters: FighterRegistry, one: Obj, other: Obj) -> bool:
    """Whether each player of the two has consented. A thing agrees to every fight."""
    one, other = answerable(fighters, one), answerable(fighters, other)
    pairs = ((one, other), (other, one))
    return one is other or all(
        a.kind is not Kind.PLAYER or b.id in fighters.characters[a].consents for a, b in pairs
    )


def answerable(fighters: FighterRegistry, obj: Obj) -> Obj:
    """A summoned being has the consents of its summoner, given and received."""
    character = fighters.characters.get(obj)
    bond = character.bond if character else None
    return (fighters.game.world.by_ref(bond.summoner) if bond else None) or obj
