"""Tokens with which a client logs back in after losing its connection."""

import hashlib
import re
import secrets
from collections.abc import Collection

from mush.world.accounts import PASSWORD
from mush.world.objects import Kind, Obj
from mush.world.world import World

MOST_TOKENS = 5
LIFETIME = 7 * 24 * 3600

_TOKENS = "resume_tokens"  # In a player's `data`: when each expires, by digest, oldest first.
_TOKEN = re.compile(r"([0-9]{1,9})\.[A-Za-z0-9_-]{43}")


def new_token(player: Obj) -> str:
    return f"{player.id}.{secrets.token_urlsafe(32)}"


def digest(player: Obj, token: str) -> str:
    """The password's hash goes in, so that any way of changing it voids every token."""
    return hashlib.sha256(f"{token} {player.data.get(PASSWORD)}".encode()).hexdigest()


def keep(world: World, player: Obj, key: str, now: float) -> None:
    """Store a digest, or give it a new lifetime. The least recently used makes way."""
    others = [(k, end) for k, end in player.data.get(_TOKENS, {}).items() if end > now and k != key]
    player.data[_TOKENS] = dict([*others, (key, now + LIFETIME)][-MOST_TOKENS:])
    world.save(player)


def owner(world: World, token: str, now: float) -> Obj | None:
    player = world.get(int(found[1])) if (found := _TOKEN.fullmatch(token)) else None
    if player is None or player.kind is not Kind.PLAYER:
        return None
    return player if player.data.get(_TOKENS, {}).get(digest(player, token), 0) > now else None


def revoke(world: World, player: Obj, but: Collection[str | None]) -> None:
    held = player.data.get(_TOKENS, {})
    kept = {key: end for key, end in held.items() if key in but}
    if kept != held and world.get(player.id) is player:
        player.data[_TOKENS] = kept
        world.save(player)
