"""Which of our commands give way to $-commands, and to whose."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from commands.core.registry import Command
from mush.combat.consent import RoomPolicy, policy_around
from mush.data_folder import data_files
from mush.datafile import read_toml
from mush.world import permissions
from mush.world.duties import duties_of
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

Trust = Callable[[Obj], bool] | None  # Whose $-commands may answer. None is anyone's.

_LOGIN = "connect"
_SENSITIVE = frozenset((_LOGIN, "quit", "+ignore", "+unignore", "+report", "+mydata", "+deleteme"))


@cache
def listed(table: str) -> Mapping[str, frozenset[str]]:
    """A table of `world/commands.toml`."""
    (file,) = data_files("world/commands.toml")
    return {key: frozenset(text.split()) for key, text in read_toml(file)[table].items()}


def real_words(mux: bool) -> frozenset[str]:
    return listed("words")["mux" if mux else "penn"]


@lru_cache(maxsize=2048)
def is_real(word: str, command: Command, mux: bool) -> bool:
    """Whether the dialect's own server takes the word for this command."""
    words = real_words(mux)
    if word in words:
        return True
    names = (name.lower() for name in (command.name, *command.aliases))
    return not mux and any(name in words and name.startswith(word) for name in names)


def is_login(game: "Mush", command: Command, rest: str) -> bool:
    """Whether it is a login typed again: a player's name, then what may be a password."""
    if command.name != _LOGIN:
        return False
    words = rest.replace('"', " ").casefold().split()
    names = (" ".join(words[:count]) for count in range(1, min(len(words), 8)))
    return any(name in game.world.players for name in names)


def trust(game: "Mush", actor: Obj, command: Command | None, guarded_order: bool = False) -> Trust:
    """Whose $-commands may take the place of this command, or of an order."""
    if command is None and not guarded_order:
        return None
    if policy_around(game, actor) is not RoomPolicy.SAFE:
        return lambda obj: permissions.owner_of(game, obj).is_wizard
    if command is None or not _is_sensitive(actor, command):
        return None
    master = game.master_room
    return lambda obj: (
        obj.owner == actor.owner
        or (master is not None and obj.location == master.id)
        or permissions.is_privileged(permissions.owner_of(game, obj))
    )


def _is_sensitive(actor: Obj, command: Command) -> bool:
    name = command.name.lower()
    if name in _SENSITIVE:
        return True
    if permissions.is_privileged(actor) or duties_of(actor):
        return name[0] in "@+"
    return name[0] == "@" and not command.for_staff


@cache
def starter_actions() -> frozenset[str]:
    """The actions of the starter world's $-commands, which give way to a game's own."""
    (file,) = data_files("world/starter.toml")
    things = read_toml(file)["things"].values()
    texts = (text for thing in things for text in thing.get("attributes", {}).values())
    return frozenset(text.strip().partition(":")[2] for text in texts if text.startswith("$"))
