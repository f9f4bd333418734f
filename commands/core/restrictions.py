"""Who is kept from which commands: guests, slaves, the gagged, and those whom @icmd names."""

from functools import cache
from typing import TYPE_CHECKING

import attrs

from commands.core.call import DENIED, Refusal
from commands.core.registry import PREFIXES, Command
from mush.data_folder import data_files
from mush.datafile import read_toml, structure
from mush.world import attributes, permissions
from mush.world.objects import GOD, Kind, Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

ICMD = "icmd"  # In an object's `data`: DISABLE or IGNORE, by the name of a command.
ICMD_OFF = "icmd_off"  # In a player's `data`, while their list is suspended.
DISABLE, IGNORE = "disable", "ignore"


@attrs.frozen
class _ByDialect:
    both: tuple[str, ...]
    penn: tuple[str, ...]
    mux: tuple[str, ...]

    def holds(self, game: "Mush", name: str) -> bool:
        return name in self.both or name in (self.mux if game.mux else self.penn)


@attrs.frozen
class Lists:
    slave_may: tuple[str, ...]
    visitor_may_not: tuple[str, ...]
    guest_may_not: _ByDialect
    gagged_may_not: _ByDialect


@cache
def lists() -> Lists:
    (file,) = data_files("world/restrictions.toml")
    return structure(read_toml(file), Lists, str(file))


def require_standing(game: "Mush", actor: Obj, command: Command) -> None:
    """Refuse a command that a guest, a slave or a gagged player may not use."""
    owner, name = game.world.objects.get(actor.owner, actor), command.name
    if "SLAVE" in actor.flags or "SLAVE" in owner.flags:
        allowed = command.harmless if command.ours else name in lists().slave_may
        if not (allowed or actor.is_wizard):
            raise Refusal(DENIED)
    gagged = "GAGGED" in actor.flags or "GAGGED" in owner.flags
    if gagged and not actor.is_wizard and lists().gagged_may_not.holds(game, name):
        raise Refusal("You are gagged, and cannot speak or do that.")
    powered = "powers" in actor.data or "powers" in owner.data
    if powered and permissions.is_guest(game, actor) and lists().guest_may_not.holds(game, name):
        raise Refusal("Guests may not do that.")
    if permissions.VISITOR in owner.data and name in lists().visitor_may_not:
        raise Refusal("Guests may not do that. To keep a character, QUIT and create one.")


def icmd_name(game: "Mush", typed: str) -> str | None:
    """The name by which @icmd knows a command. A prefix, such as ", is apart from its command."""
    word = typed.strip().lower().replace("\\\\", "\\")
    if word in PREFIXES:
        return word
    if word in game.commands:
        return game.commands[word].name
    standard = word[:1] == "@" and attributes.standard_named(word[1:])
    return f"@{standard.lower()}" if standard else None


def exists_for(game: "Mush", actor: Obj, name: str) -> bool:
    """False if @icmd has the command ignored, for them or where they are. If disabled, refuse."""
    objects = game.world.objects
    owner, place = objects.get(actor.owner), objects.get(actor.location)
    for holder in (owner, place, place and objects.get(place.zone)):
        if holder is None or ICMD not in holder.data or ICMD_OFF in holder.data:
            continue
        if actor.id == GOD or (holder is not owner and holder.kind is Kind.PLAYER):
            continue  # A player's list is not for what they carry.
        for word, how in holder.data[ICMD].items():
            if icmd_name(game, word) == name:
                if how == IGNORE:
                    return False
                raise Refusal(DENIED)
    return True


def require_usable(game: "Mush", actor: Obj, name: str) -> None:
    """Refuse another way of doing a command's work, such as set() for @set.

    @icmd bars only a player here, and only from a command that is disabled, since softcode that
    takes a command's place needs such ways.
    """
    if name not in game.commands:  # Its feature is off.
        raise Refusal(DENIED)
    if actor.kind is Kind.PLAYER:
        exists_for(game, actor, name)
    require_standing(game, actor, game.commands[name])
    table = game.table
    if table.rules and (refusal := table.refusal(table.key_of(name, game.commands[name]), actor)):
        raise Refusal(refusal)
