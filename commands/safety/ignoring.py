"""+ignore. `commands.core.authors` applies it as text is delivered."""

from typing import Any

from commands.core import extensions, slots
from commands.core.call import Call, Refusal
from commands.core.finding import find_player
from commands.core.mush import Mush
from commands.core.records import Records
from commands.core.registry import command
from mush.text import listed, plain
from mush.world.objects import Kind, Obj

MOST_IGNORED = 100

IGNORED = Records("ignored", list[str])  # Objids, by the objid of the player who ignores them.


def _ignored(game: Mush, player: Obj) -> list[Obj]:
    found = map(game.world.by_ref, IGNORED.of(game).get(player.objid, ()))
    return [other for other in found if other]


def _keep(game: Mush, player: Obj, others: list[Obj]) -> None:
    ignored_by = game.sessions.ignored_by
    for other in _ignored(game, player):
        ignored_by.get(other, set()).discard(player)
        if not ignored_by.get(other):
            ignored_by.pop(other, None)
    for other in others:
        ignored_by.setdefault(other, set()).add(player)
    if others:
        IGNORED.of(game)[player.objid] = [other.objid for other in others]
    else:
        IGNORED.of(game).pop(player.objid, None)


def _player(call: Call) -> Obj:
    if call.actor.kind is not Kind.PLAYER:
        raise Refusal("Only a player can ignore someone.")
    return find_player(call.game, call.actor, plain(call.text))


@command("+ignore", "[<name>]\n/remove <name>", switches=("remove", "list"))
def ignore(call: Call) -> None:
    """Hear nothing more from a player or their objects. With no name, list whom you ignore.

    It covers speech, poses, emits, pages, mail and channels. You still see their blows in a
    fight, and staff's notices. They are not told, but their mail to you is refused.
    See also: help safety
    """
    game, me = call.game, call.actor
    others = _ignored(game, me)
    if "remove" in call.switches:
        unignore(call)
    elif "list" in call.switches or not call.text:
        call.tell(f"You ignore {listed(other.name for other in others) or 'nobody'}.")
    elif (other := _player(call)) is me:
        raise Refusal("You cannot ignore yourself.")
    elif other in others:
        raise Refusal(f"You already ignore {other.name}. To stop: +unignore {other.name}")
    elif len(others) >= MOST_IGNORED:
        raise Refusal(f"You can ignore at most {MOST_IGNORED} players. First +unignore one.")
    else:
        _keep(game, me, [*others, other])
        call.tell(f"You now ignore {other.name}. To stop: +unignore {other.name}")


@command("+unignore", "<name>")
def unignore(call: Call) -> None:
    """Hear a player again."""
    if not call.text:
        raise call.misused()
    other, others = _player(call), _ignored(call.game, call.actor)
    if other not in others:
        raise Refusal(f"You do not ignore {other.name}.")
    _keep(call.game, call.actor, [each for each in others if each is not other])
    call.tell(f"You no longer ignore {other.name}.")


@slots.IGNORES
def _ignores(game: Mush, player: Obj, other: Obj) -> bool:
    owner = game.world.objects.get(other.owner, other)
    return player in game.sessions.ignored_by.get(owner, ()) and (
        owner is other or not owner.is_wizard
    )


@extensions.STARTED
def _load(game: Mush) -> None:
    for objid in IGNORED.of(game):
        if player := game.world.by_ref(objid):
            for other in _ignored(game, player):
                game.sessions.ignored_by.setdefault(other, set()).add(player)


@extensions.EXPORTING
def _export(game: Mush, player: Obj, held: dict[str, Any]) -> None:
    held["ignoring"] = [other.name for other in _ignored(game, player)]


@extensions.DESTROYING
def _forget(game: Mush, obj: Obj) -> None:
    if obj.kind is Kind.PLAYER:
        _keep(game, obj, [])
        for player in list(game.sessions.ignored_by.get(obj, ())):
            _keep(game, player, [other for other in _ignored(game, player) if other is not obj])
