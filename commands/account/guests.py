"""Guests: characters that last for one visit, and an imported world's own."""

import itertools
import re
import secrets

from commands.building.destroying import remove
from commands.core import extensions
from commands.core.call import Refusal
from commands.core.mush import Mush
from commands.core.practice import lessons_start_in_lobby
from mush.game.starter import create_player
from mush.settings import DIALECT
from mush.world import attributes, permissions, sites
from mush.world.flags import POWERS
from mush.world.objects import GOD, WIZARD, Obj
from mush.world.permissions import VISITOR

NAME = re.compile(r"guest[0-9]*", re.IGNORECASE)
USUAL_LIMIT, MOST_PER_ADDRESS = 10, 3
IDLE_SECONDS = 30 * 60  # After which a guest makes way for another, if there is no room.

_WORD = "guest"
_POOLED = re.compile(r"guest[0-9]+", re.IGNORECASE)  # As TinyMUX names its guests.
_WELCOME = (
    "You are a guest, and nothing of this character is kept when you leave. You can look round,"
    " talk, and fight in mock rooms."
)


def _is_imported(game: Mush) -> bool:
    return game.world.note(DIALECT, None) is not None


def _is_own_guest(game: Mush, player: Obj) -> bool:
    """Whether it is a Guest character of an imported world's, which takes no password."""
    if not _is_imported(game) or VISITOR in player.data or permissions.is_privileged(player):
        return False
    in_pool = not game.mux or bool(_POOLED.fullmatch(player.name))
    return in_pool and permissions.is_guest(game, player) and "GOING" not in player.flags


def _own_guests(game: Mush) -> list[Obj]:
    players = game.world.all_players() if _is_imported(game) else ()
    return sorted((p for p in players if _is_own_guest(game, p)), key=lambda p: p.id)


def _model(game: Mush) -> Obj | None:
    """What TinyMUX makes its guests from, or else one that it has made."""
    if not game.mux:
        return None
    return game.options.obj("guest_char_num") or next(iter(_own_guests(game)), None)


def limit(game: Mush) -> int:
    """Unless it is set, a game that is closed, or was imported without guests, has none."""
    if not game.options.on("guests"):
        return 0
    if (chosen := game.settings.game.guests) is not None:
        return chosen
    if _is_imported(game):
        if game.mux:
            return game.options.number("number_guests") if _model(game) else 0
        own, most = _own_guests(game), game.options.number("max_guests")
        return len(own) if most < 0 or not own else most or game.settings.limits.connections
    return USUAL_LIMIT * (sites.registration(game)[0] is not sites.Registration.CLOSED)


def is_asked_for(game: Mush, name: str, password: str) -> bool:
    """Whether a login is a guest's. A player who is called Guest still gives a password."""
    if (player := game.world.player_named(name)) is None:
        return bool(NAME.fullmatch(name))
    if VISITOR in player.data or _is_own_guest(game, player):
        return True
    return name.casefold() == _WORD and (
        not password or (_is_imported(game) and bool(_model(game)))
    )


def require_room(game: Mush, address: str) -> None:
    if not game.options.on("logins"):
        raise Refusal("Guests cannot come in just now.")
    if not (most := limit(game)):
        raise Refusal("This game has no guests.")
    if lock := sites.lock_on_newcomers(game, address):
        raise Refusal(f"Guests are not allowed from your address. {lock.reason}".rstrip())
    if game.paused:
        raise Refusal("The game cannot save just now, so no guest can come in. Try again soon.")
    guests = [p for p in game.sessions.online if VISITOR in p.data or _is_own_guest(game, p)]
    visits = [session for player in guests for session in game.sessions.of(player)]
    crowded = len(visits) >= most
    for held in [s for s in visits if s.absent and (crowded or s.address == address)]:
        if crowded or sum(s.address == address for s in visits) >= MOST_PER_ADDRESS:
            visits.remove(held)  # A place that is only being kept makes way.
            held.close()
            crowded = len(visits) >= most
    from_there = sum(session.address == address for session in visits)
    if from_there >= MOST_PER_ADDRESS and not game.settings.server.bench:
        raise Refusal("Too many guests are connected from your address.")
    if len(visits) >= most:
        idlest = min(visits, key=lambda session: session.typed_at)
        if game.steady.now() - idlest.typed_at < IDLE_SECONDS:
            raise Refusal("Too many guests are connected. Try again later.")
        game.sessions.write(idlest, "You have been idle, and another guest needs your place.")
        idlest.close()


def take(game: Mush, name: str) -> Obj:
    """The character for a guest who is coming in."""
    own, named = _own_guests(game), game.world.player_named(name)
    free = [player for player in own if player not in game.sessions.online]
    if own and not game.mux:  # If max_guests allows it, PennMUSH shares one that is in use.
        asked = named if named is not None and named in own else own[0]
        return free[0] if free and asked not in free else asked
    if free:
        game.relocate(free[0], game.start_room)
        return free[0]
    _sweep(game)
    names = (f"Guest{number}" for number in itertools.count(1))
    unused = next(each for each in names if game.world.player_named(each) is None)
    # No password fits this hash, and no earlier guest's resume token fits this character.
    guest = create_player(game, unused, f"$argon2-none-{secrets.token_hex(8)}")
    guest.data |= {VISITOR: True, POWERS: ["GUEST"]}
    attributes.store(game.world, guest, "DESCRIBE", "A guest, who is looking round.", GOD)
    if model := _model(game):
        guest.parent, guest.zone = model.parent, model.zone
        guest.flags |= model.flags - {WIZARD, "ROYALTY", "GOING"}
        for key, attribute in model.attributes.items():
            if key != "ALIAS":
                attributes.store(game.world, guest, key, attribute.value, GOD)
    return guest


def _sweep(game: Mush) -> None:
    for player in [player for player in game.world.all_players() if VISITOR in player.data]:
        _clear_away(game, player)


def _clear_away(game: Mush, guest: Obj) -> None:
    if game.world.get(guest.id) is guest and guest not in game.sessions.online:
        remove(game, guest)


@extensions.STARTED
def _started(game: Mush) -> None:
    if not game.rebooted:
        _sweep(game)


@extensions.CONNECTED
def _welcome(game: Mush, player: Obj) -> None:
    if VISITOR in player.data:
        where = "" if lessons_start_in_lobby(game) else " go to one and"
        lesson = f" To learn how,{where} type: +tutorial" * ("+tutorial" in game.commands)
        game.sessions.announce(player, _WELCOME + lesson)


@extensions.DISCONNECTED
def _left(game: Mush, player: Obj) -> None:
    if VISITOR in player.data:  # Once the other features have seen them go.
        game.runner.defer(game.world.objects[GOD], lambda: _clear_away(game, player))
