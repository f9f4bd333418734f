"""Functions that read and send mail. Another's mail takes control of them."""

import time

from commands.core.call import Refusal
from commands.core.finding import find_player
from commands.core.mush import executor_of, game_of
from commands.core.restrictions import require_usable
from commands.functions.support import refusals
from commands.mail import choosing, sending
from commands.mail.aliases import recipients
from commands.mail.office import Letter, PostOffice
from mush.names import NoMatch
from mush.world import permissions
from mush.world.objects import Obj
from softcode_compat.errors import PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function


def _holder(f: Frame, name: str) -> Obj:
    game, me = game_of(f), executor_of(f)
    try:
        player = find_player(game, me, name) if name else me
    except NoMatch as error:
        raise SoftError("#-1 NO SUCH PLAYER") from error
    if not permissions.controls(game, me, player):
        raise SoftError(PERMISSION_DENIED)
    return player


def _chosen(f: Frame, first: str, second: str | None) -> list[choosing.Numbered]:
    name, wanted = ("", first) if second is None else (first, second)
    try:
        return choosing.choose(game_of(f), _holder(f, name), wanted)
    except (Refusal, NoMatch) as error:
        raise SoftError("#-1 INVALID MESSAGE SPECIFICATION") from error


def _is_number(text: str) -> bool:
    return not text.startswith("#") and text.rpartition(":")[2].isdecimal()


def _letter(f: Frame, first: str, second: str | None, missing: str = "#-1") -> Letter:
    found = _is_number(first if second is None else second) and _chosen(f, first, second)
    if not found:
        raise SoftError("#-1 NO SUCH MESSAGE" if f.mux else missing)
    return found[0].letter


@function("mail", takes=Takes.PLAIN)
def mail(f: Frame, player_or_number: str = "", number: str | None = None) -> str:
    """How many messages you have; a player's read, unread and cleared counts; or one's text."""
    if number is not None or _is_number(player_or_number):
        return _letter(f, player_or_number, number, "#-1 INVALID MESSAGE OR PLAYER").text
    letters = game_of(f).part(PostOffice).mailbox(_holder(f, player_or_number).id)
    return " ".join(map(str, choosing.tally(letters))) if player_or_number else str(len(letters))


@function("maillist", takes=Takes.PLAIN)
def maillist(f: Frame, player_or_messages: str = "", messages: str | None = None) -> str:
    """The messages that a list such as unread or 2-5 names, each as folder:number."""
    return " ".join(each.label for each in _chosen(f, player_or_messages, messages))


@function("mailfrom", takes=Takes.PLAIN)
def mailfrom(f: Frame, player_or_number: str, number: str | None = None) -> str:
    """The dbref of a message's sender."""
    return f"#{_letter(f, player_or_number, number).sender}"


@function("mailsubject", "mailsubj", takes=Takes.PLAIN)
def mailsubject(f: Frame, player_or_number: str, number: str | None = None) -> str:
    """A message's subject."""
    return _letter(f, player_or_number, number).subject


@function("mailtime", takes=Takes.PLAIN)
def mailtime(f: Frame, player_or_number: str, number: str | None = None) -> str:
    """When a message was sent."""
    return time.ctime(_letter(f, player_or_number, number).time)


@function("mailstatus", takes=Takes.PLAIN)
def mailstatus(f: Frame, player_or_number: str, number: str | None = None) -> str:
    """A message's marks, NCUF+ for new, cleared, urgent, forwarded and tagged, or - for each."""
    return _letter(f, player_or_number, number).status


@function("mailstats", takes=Takes.PLAIN)
def mailstats(f: Frame, player: str = "") -> str:
    """How many kept messages a player has sent, and how many they have received."""
    office, who = game_of(f).part(PostOffice), _holder(f, player)
    sent = sum(letter.sender == who.id for letter in office.sent_by(who.owner))
    return f"{sent} {len(office.mailbox(who.id))}"


@function("mailsend")
def mailsend(f: Frame, names: str, message: str) -> str:
    """Send [subject/]text, as @mail/silent does."""
    game, me = game_of(f), executor_of(f)
    with refusals(f):
        require_usable(game, me, "@mail")
        players = recipients(game, me, names)
        sending.send(game, me, players, *sending.subject_and_text(message), ("silent",))
    return ""
