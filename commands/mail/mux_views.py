"""Mail as TinyMUX shows it."""

import time

from commands.core.call import Call
from commands.core.mush import Mush
from commands.mail.choosing import Numbered
from commands.mail.office import Alias, Letter
from mush.text import plain
from mush.world.online import sees_online

RULE = "-" * 75


def size(letter: Letter) -> int:
    """TinyMUX stores a space after the text."""
    return len(letter.text.encode()) + 1


def total_size(letters: list[Letter]) -> int:
    return sum(size(letter) + 1 for letter in letters)


def _marks(m: Letter) -> str:
    marks = (not m.read, m.safe, m.cleared, m.urgent, False, m.forwarded, m.tagged)
    return "".join(sign if mark else "-" for sign, mark in zip("NSCUMF+", marks, strict=True))


def listing(heading: str, found: list[tuple[Numbered, str]]) -> list[str]:
    """Each letter comes with its sender's name."""
    rows = [
        f"[{_marks(m)}] {number:<3} ({size(m):4}) From: {plain(name):16.16} Sub: {m.subject:.25}"
        for (number, m), name in found
    ]
    return [heading, *rows, RULE]


def opened(call: Call, number: int, letter: Letter, name: str) -> list[str]:
    sender = call.game.world.get(letter.sender)
    online = sender is not None and sees_online(call.game, call.actor, sender)
    states = {
        "Read" if letter.read else "Unread": True,
        "Cleared": letter.cleared,
        "Urgent": letter.urgent,
        "Fwd": letter.forwarded,
        "Tagged": letter.tagged,
        "Safe": letter.safe,
    }
    when = time.ctime(letter.time)
    return [
        RULE,
        f"{number:<3}         From:  {name:16}  At: {when:25}  {'(Conn)' if online else '      '}",
        f"Fldr   : {letter.folder:<2} Status: {' '.join(filter(states.get, states))}",
        f"To     : {letter.to:65}",
        f"Subject: {letter.subject}",
        RULE,
        letter.text,
        RULE,
    ]


def alias_list(game: Mush, aliases: list[Alias]) -> list[str]:
    rows = [(a.name, a.description or a.name, game.engine.host.name(a.owner)) for a in aliases]
    heading = [("Name", "Description", "Owner")] * bool(rows)
    lines = [f"{name:12} {about:40.40} {owner:.15}" for name, about, owner in heading + rows]
    return [*lines, "*****  End of Mail Aliases *****"]
