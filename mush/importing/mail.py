"""Both servers' mail and mail aliases."""

import re
import sqlite3
from typing import NamedTuple

from commands.core.mush import Mush
from commands.mail.office import Alias, Letter, PostOffice
from mush.importing.dump import Dump
from mush.importing.markup import bare_name
from mush.importing.source import Source, seconds
from mush.text import listed
from mush.world.objects import GOD, NOTHING, Kind

_PENN_HEADER = re.compile(r"\s*\+([0-9]{1,9})\n")
_SUBJECTS, _ALIASES, _NEW_END, _SENDER_TIMES = 1, 2, 4, 8
_MUX_HEADER = re.compile(r"\s*\+V([0-9]{1,9})\n")
_MUX_VERSIONS = (5, 6)
_END = re.compile(r"\s*\*\*\* ?END OF DUMP ?\*\*\*\n?")
_BODIES_END = re.compile(r"\s*\+\+\+ END OF DUMP \+\+\+\n?")
_ALIASES_START = re.compile(r"\s*\*\*\* Begin MALIAS \*\*\*\n")
_FOLDER_NAME = re.compile(r"\b([0-9]{1,2}):([^\s:]+):[0-9]")
_READ, _CLEARED, _URGENT, _TAGGED, _FORWARDED = 0x1, 0x2, 0x4, 0x40, 0x80
_OPEN_TO_MEMBERS = 0x1
_MOST_NAMED = 10


class OldLetter(NamedTuple):
    recipient: int
    sender: int
    to: str  # TinyMUX's list of dbrefs and aliases.
    time: str
    subject: str
    text: str
    bits: int
    sender_created: int = 0


class OldMail(NamedTuple):
    letters: list[OldLetter]
    aliases: list[Alias]


def read_penn(source: Source, dump: Dump) -> OldMail:
    features = int(header[1]) if (header := source.take(_PENN_HEADER)) else 0
    if features > _SUBJECTS | _ALIASES | _NEW_END | _SENDER_TIMES:
        raise source.error(f"PennMUSH mail format +{features} is not known", 0)
    mail = OldMail([], [])
    if features & _ALIASES:
        for _ in range(source.number()):
            owner, name, description = source.number(), source.string(), source.string()
            users, _viewers = source.number(), source.number()
            members = [source.number() for _ in range(source.number())]
            mail.aliases.append(Alias(name, owner, members, description))
            if users and (owner == GOD or not users & _OPEN_TO_MEMBERS):
                dump.report.note("Mail alias may be used more widely here: see help @malias", name)
        source.string()
    for _ in range(source.number()):
        recipient, sender = source.number(), source.number()
        created = source.number() if features & _SENDER_TIMES else 0
        time, subject = source.string(), source.string() if features & _SUBJECTS else ""
        text, bits = source.string(), source.number()
        mail.letters.append(OldLetter(recipient, sender, "", time, subject, text, bits, created))
    source.need(_END, "the end of the mail")
    return mail


def read_mux(source: Source) -> OldMail:
    if (version := int(source.need(_MUX_HEADER, "a +V line")[1])) not in _MUX_VERSIONS:
        raise source.error(f"TinyMUX mail version {version} is not known; 5 and 6 are", 0)
    source.number()
    headers, bodies, aliases = [], {}, []
    while not source.take(_END):
        recipient, sender, body = source.number(), source.number(), source.number()
        to, time, subject = (source.string(mux=True) for _ in range(3))
        headers.append((OldLetter(recipient, sender, to, time, subject, "", source.number()), body))
    while not source.take(_BODIES_END):
        body = source.number()
        bodies[body] = source.string(mux=True)
    for _ in range(source.number() if source.take(_ALIASES_START) else 0):
        owner, count = source.numbers(2)[:2]
        name, description = source.line().removeprefix("N:"), source.line().removeprefix("D:")
        aliases.append(Alias(name, owner, [source.number() for _ in range(count)], description))
    return OldMail([old._replace(text=bodies.get(body, "")) for old, body in headers], aliases)


def read_sqlite(database: sqlite3.Connection) -> OldMail:
    letters = database.execute(
        "SELECT to_player, from_player, tolist, time_str, subject, message, read_flags"
        " FROM mail_headers h JOIN mail_bodies ON number = body_number ORDER BY h.rowid"
    )
    aliases = database.execute("SELECT name, owner, members, description FROM mail_aliases")
    return OldMail(
        [OldLetter(*row) for row in letters],
        [
            Alias(name, owner, [int(n) for n in re.findall("[0-9]{1,10}", members)], description)
            for name, owner, members, description in aliases
        ],
    )


def folder_names(note: str) -> dict[str, str]:
    """From either server's MAILFOLDERS attribute."""
    return {str(int(number)): name.upper() for number, name in _FOLDER_NAME.findall(note)}


def store(game: Mush, dump: Dump, mail: OldMail) -> None:
    office, world, convert = game.part(PostOffice), game.world, dump.convert

    def is_player(dbref: int) -> bool:
        return (obj := world.get(dbref)) is not None and obj.kind is Kind.PLAYER

    def named(word: str) -> str:
        obj = world.by_ref(f"#{word.removeprefix('#')}")
        return obj.name if obj else word

    for old in mail.letters:
        if not is_player(old.recipient):
            dump.report.add("Mail to a player who is gone, left out", old.recipient)
            continue
        sender = world.get(old.sender)
        if sender and old.sender_created not in (0, dump.objects[sender.id].created):
            sender = None  # Its dbref has gone to another object since.
        if (time := seconds(old.time)) is None:
            dump.report.add("Time not readable", old.recipient, "mail")
        # A ! marks a blind copy.
        shown = [word for word in old.to.split() if word[0] != "!"] or [str(old.recipient)]
        to = listed(map(named, shown)) if len(shown) <= _MOST_NAMED else f"{len(shown)} players"
        letter = Letter(
            "",
            sender.id if sender else NOTHING,
            sender.name if sender else "!Purged!",
            to,
            time or 0,
            bare_name(convert(old.subject)) or "(no subject)",
            convert(old.text),
            old.bits >> 8 & 0xF,
            *(bool(old.bits & bit) for bit in (_READ, _CLEARED, _URGENT, _FORWARDED, _TAGGED)),
        )
        office.deliver(letter, old.recipient, sender.owner if sender else NOTHING)
        dump.carried["letter"] += 1
    for alias in mail.aliases:
        name = wanted = bare_name(convert(alias.name)).lstrip("+*")
        if not is_player(alias.owner):
            dump.report.note("Mail alias of a player who is gone, left out", name)
            continue
        if name.casefold() in office.aliases:
            name = f"{wanted}_{alias.owner}"
            dump.report.note("Mail alias renamed, as its name was taken", name)
        members = [dbref for dbref in alias.members if is_player(dbref)]
        office.set_alias(name, Alias(name, alias.owner, members, convert(alias.description)))
        dump.carried["mailing list"] += 1
