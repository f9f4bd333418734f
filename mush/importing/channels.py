"""Both servers' channels, and who is on them."""

import re
import sqlite3
from collections.abc import Iterable

from commands.channels.model import MOST_RECALLED, Channel, Channels, Member
from commands.core.mush import Mush
from mush.importing import restrictions
from mush.importing.dump import Dump
from mush.importing.markup import from_mux, from_penn
from mush.importing.penn import FIELD, field_number, field_text
from mush.importing.source import END, Source
from mush.world.objects import GOD, Kind

_HEADER = re.compile(r"\s*\+V([0-9]{1,9})\n")
_MUX_VERSIONS = (3, 4, 5)
_ALIASES_START = re.compile(r"\*\*\* Begin CHANNELS \*\*\*\n")
_CHANNELS_START = re.compile(r"\*\*\* Begin COMSYS \*\*\*\n")
# By bit, from the lowest.
_PRIVILEGES = "player object disabled quiet admin wizard hide_ok open notitles nonames nocemit"
_MUTE, _HIDE, _GAG = 0x1, 0x2, 0x4
_RIGHTS = {
    0x1: "player join", 0x2: "player transmit", 0x4: "player receive",
    0x10: "object join", 0x20: "object transmit", 0x40: "object receive",
}  # fmt: skip
_LOUD, _PUBLIC, _SPOOF = 0x100, 0x200, 0x400


def read_penn(source: Source, dump: Dump) -> list[Channel]:
    if not (header := source.take(_HEADER)) or int(header[1]) > 1:
        version = f"version {header[1]}" if header else "the unlabelled format"
        raise source.error(f"{version} of PennMUSH's chat database is not known; 0 and 1 are", 0)
    channels: list[Channel] = []
    member, lock = Member(), ""
    while not source.take(END):
        field = source.need(FIELD, "a line about a channel")
        label, text = field[1], from_penn(field_text(field))
        if label == "name":
            channels.append(Channel(text, GOD, []))
        if not channels:
            continue
        channel = channels[-1]
        if label == "description":
            channel.description = text
        elif label == "flags" and not channel.members:
            bits = field_number(source, field)
            channel.privileges = [p for n, p in enumerate(_PRIVILEGES.split()) if bits >> n & 1]
        elif label == "creator":
            channel.owner = field_number(source, field)
        elif label == "buffer":  # Counted in blocks, of which each holds many lines.
            channel.buffer = MOST_RECALLED if field_number(source, field) else 0
        elif label == "mogrifier":
            channel.mogrifier = field_number(source, field)
        elif label == "lock":
            lock = "mod" if text == "modify" else text
        elif label == "key" and text not in ("", "*UNLOCKED*"):
            channel.locks[lock] = text, channel.owner
        elif label == "dbref":
            member = channel.members[field_number(source, field)] = Member()
        elif label == "flags":
            bits = field_number(source, field)
            member.mute, member.hide = bool(bits & _MUTE), bool(bits & _HIDE)
            member.gag = bool(bits & _GAG)
        elif label == "title":
            member.title = text
    return channels


def _mux_channel(name: str, header: str, bits: int, owner: int, keeper: int) -> Channel:
    has = {"quiet": not bits & _LOUD, "private": not bits & _PUBLIC, "spoof": bits & _SPOOF}
    return Channel(
        from_mux(name),
        owner,
        ["player", "object", *(privilege for privilege in has if has[privilege])],
        header=from_mux(header),
        withheld=[right for bit, right in _RIGHTS.items() if not bits & bit],
        keeper=keeper,
    )


def _mux_member(title: str, on: int, mute: int) -> Member:
    return Member(from_mux(title), off=not on, mute=bool(mute))


def _with_aliases(
    channels: dict[str, Channel], aliases: Iterable[tuple[int, str, str]]
) -> list[Channel]:
    for who, alias, name in aliases:
        if name in channels and (member := channels[name].members.get(who)):
            member.aliases.append(alias.lower())
    return list(channels.values())


def read_mux(source: Source) -> list[Channel]:
    if (version := int(source.need(_HEADER, "a +V line")[1])) not in _MUX_VERSIONS:
        raise source.error(f"TinyMUX comsys version {version} is not known; 3 to 5 are", 0)
    source.need(_ALIASES_START, "*** Begin CHANNELS ***")
    aliases, channels = [], {}
    for _ in range(source.number()):
        who, count = source.numbers(2)[:2]
        for _ in range(count):
            alias, _space, name = source.line().partition(" ")
            aliases.append((who, alias, name))
    source.need(_CHANNELS_START, "*** Begin COMSYS ***")
    for _ in range(source.number()):
        name, header, fields = source.line(), source.line(), source.numbers(8)
        channel = channels[name] = _mux_channel(name, header, fields[0], fields[4], fields[7])
        for _ in range(source.number()):
            who, on, _hears_titles, *mute = source.numbers(3)
            channel.members[who] = _mux_member(source.line().removeprefix("t:"), on, any(mute))
    return _with_aliases(channels, aliases)


def read_sqlite(database: sqlite3.Connection) -> list[Channel]:
    rows = database.execute("SELECT name, header, type, charge_who, chan_obj FROM channels")
    channels = {row[0]: _mux_channel(*row) for row in rows}
    for name, who, *rest in database.execute(
        "SELECT channel_name, who, title, is_on, gag_join_leave FROM channel_users"
    ):
        if name in channels:
            channels[name].members[who] = _mux_member(*rest)
    aliases = database.execute("SELECT who, alias, channel_name FROM player_channels")
    return _with_aliases(channels, aliases)


def store(game: Mush, dump: Dump, old: list[Channel]) -> None:
    """They take the place of a new game's channels."""
    channels, world = game.part(Channels), game.world
    usual = channels.all()
    for channel in usual:
        channels.delete(channel)
    for number, channel in enumerate(old, len(usual) + 1):
        channel.key, name = str(number), channel.bare_name
        if (owner := world.get(channel.owner)) is None or owner.kind is not Kind.PLAYER:
            channel.owner = GOD
            dump.report.note("Channel's owner missing, so given to #1", name)
        for kind, (text, setter) in channel.locks.items():
            key = restrictions.readable_key(dump, text, f"channel {name}/{kind}")
            channel.locks[kind] = key or "#FALSE", setter
        channels.save(channel)
        for dbref, member in list(channel.members.items()):
            if world.get(dbref):
                channels.save_member(channel, dbref, member)
        dump.carried["channel"] += 1
