"""Counting the mail that is kept, and destroying all of it."""

import time
from collections.abc import Iterator

from commands.core.call import Call, Refusal
from commands.core.finding import find_player
from commands.core.mush import Mush
from commands.mail import choosing
from commands.mail.office import Letter, PostOffice
from mush.world.objects import GOD, Obj


def sent_and_received(game: Mush, who: Obj) -> tuple[list[Letter], list[Letter]]:
    office = game.part(PostOffice)
    sent = [letter for letter in office.sent_by(who.owner) if letter.sender == who.id]
    return sent, office.mailbox(who.id)


def figures(letters: list[Letter]) -> tuple[int, int, int, int]:
    """How many there are, how many are unread and cleared, and their characters."""
    return len(letters), *choosing.tally(letters)[1:], sum(len(m.text) for m in letters)


def _spool(game: Mush, depth: str) -> Iterator[str]:
    office = game.part(PostOffice)
    if depth == "stats":
        yield f"There are {len(office)} messages in the mail spool."
        return
    letters = office.everything()
    if depth == "dstats":
        words = "MAIL: There are {} msgs in the mail spool, {} unread, {} cleared."
        yield words.format(*figures(letters))
        return
    for kind in ("old", "new", "cleared"):
        held = [m for m in letters if kind == ("cleared" if m.cleared else ("new", "old")[m.read])]
        count, _, _, size = figures(held)
        yield f"MAIL: There are {count} {kind} msgs in the mail spool, totalling {size} characters."


def _personal(game: Mush, who: Obj, depth: str) -> Iterator[str]:
    sent, received = sent_and_received(game, who)
    if depth == "stats":
        yield f"{who.name} sent {len(sent)} messages."
        yield f"{who.name} has {len(received)} messages."
        return
    yield f"Mail statistics for {who.name}:"
    for verb, letters in (("sent", sent), ("received", received)):
        count, unread, cleared, size = figures(letters)
        total = f", totalling {size} characters" if depth == "fstats" else ""
        yield f"{count} messages {verb}, {unread} unread, {cleared} cleared{total}."
    if received:
        yield f"Last is dated {time.ctime(received[0].time)}"


def show(call: Call, depth: str) -> None:
    """`depth` is stats, dstats or fstats. A wizard who names nobody gets the whole game's."""
    game, me = call.game, call.actor
    who = find_player(game, me, call.left) if call.left else me
    if who is not me and not me.is_wizard:
        raise Refusal("The post office protects privacy!")
    everyone = me.is_wizard and not call.left
    call.show(_spool(game, depth) if everyone else _personal(game, who, depth))


def nuke(call: Call) -> None:
    if call.actor.id != GOD:
        raise Refusal("The postal service issues a warrant for your arrest.")
    office = call.game.part(PostOffice)
    call.game.audit(call.actor, "", f"@mail/nuke: Destroyed {len(office)} messages.")
    for letter in office.everything():
        office.delete(letter)
    call.tell("You annihilate the post office. All messages cleared.")
