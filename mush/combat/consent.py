"""Where one may fight, and with whom."""

import enum
from typing import TYPE_CHECKING

from mush.world.objects import Kind, Obj

if TYPE_CHECKING:
    from mush.game.game import Game

POLICY = "combat"  # Its key in a room's `data`.
NO_CONSENT = "no_consent"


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


def policy_around(game: "Game", obj: Obj) -> RoomPolicy:
    return policy_of(game.world.get(obj.location))


def is_private(room: Obj | None) -> bool:
    """Whether its fights cannot be watched from elsewhere."""
    return room is None or "DARK" in room.flags or "UNFINDABLE" in room.flags


def obstacle(game: "Game", actor: Obj, target: Obj | None, hostile: bool) -> str | None:
    """Why the actor cannot attack or tend this target now, as the outcome of a refusal."""
    policy = policy_around(game, actor)
    if hostile and (policy is RoomPolicy.SAFE or game.fights.missions.at(actor.location)):
        return "safe_room"
    if target is None or target.location != actor.location:
        return "not_here"
    if not (game.is_present(target) and game.is_present(actor) and game.fights.fights(target)):
        return "not_here"
    if game.fights.status(target).state == "dead" and not game.fights.hides(target, actor):
        return "target_dead"
    if hostile and policy is RoomPolicy.CONSENT and target is not actor:
        return None if agreed(game, actor, target) else NO_CONSENT
    return None


def agreed(game: "Game", one: Obj, other: Obj) -> bool:
    return _consents(game, one, other) and _consents(game, other, one)


def _consents(game: "Game", one: Obj, other: Obj) -> bool:
    """A thing agrees to every fight, but a player must still agree to be attacked by it."""
    return one.kind is not Kind.PLAYER or other.id in game.fights.characters[one].consents
