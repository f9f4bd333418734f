"""Functions that read and send mail. Another's mail takes control of them."""

import time

from commands.core.call import Refusal
from commands.core.finding import find_player
from commands.core.mush import executor_of, game_of
from commands.core.restrictions import require_usable
from commands.functions.support import refusals
from commands.mail import aliases, choosing, mux_views, sending, statistics
from commands.mail.office import Letter, PostOffice
from mush.names import NoMatch
from mush.world import permissions
from mush.world.objects import Obj
from softcode_compat.errors import NO_MATCH, PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function
from softcode_compat.values import strict_integer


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
    return _figures(f, player, 1)


def _figures(f: Frame, player: str, count: int) -> str:
    both = statistics.sent_and_received(game_of(f), _holder(f, player))
    return " ".join(str(n) for letters in both for n in statistics.figures(letters)[:count])


@function("maildstats", takes=Takes.PLAIN)
def maildstats(f: Frame, player: str = "") -> str:
    """The number, unread and cleared of a player's sent mail, and then of their received mail."""
    return _figures(f, player, 3)


@function("mailfstats", takes=Takes.PLAIN)
def mailfstats(f: Frame, player: str = "") -> str:
    """As maildstats(), with the number of characters after each three."""
    return _figures(f, player, 4)


@function("folderstats", takes=Takes.PLAIN)
def folderstats(f: Frame, player_or_folder: str = "", folder: str | None = None) -> str:
    """The read, unread and cleared counts of a folder; the current one if none is given."""
    name = player_or_folder
    if folder is None and strict_integer(name) is not None:
        name, folder = "", name or None
    who = _holder(f, name)
    number = choosing.current_folder(who) if folder is None else strict_integer(folder)
    if number is None:
        raise SoftError("#-1 FOLDER MUST BE INTEGER")
    return " ".join(map(str, choosing.tally(game_of(f).part(PostOffice).mailbox(who.id, number))))


@function("malias", takes=Takes.PLAIN)
def malias(f: Frame, alias: str = "", separator: str = " ") -> str:
    """The dbrefs on a mail alias, or with none named, the aliases that you may use."""
    game, me = game_of(f), executor_of(f)
    if alias and (found := aliases.usable(game, me, alias)):
        if not aliases.may_see_members(me, found):
            raise SoftError(PERMISSION_DENIED)
        return separator.join(f"#{dbref}" for dbref in found.members)
    if len(alias) > 1:
        raise SoftError(NO_MATCH)
    every = game.part(PostOffice).aliases.values()
    return (alias or " ").join(f"+{each.name}" for each in every if aliases.may_use(me, each))


@function("mailsize", takes=Takes.PLAIN)
def mailsize(f: Frame, player: str) -> str:
    """How many bytes of mail a player has."""
    return str(mux_views.total_size(game_of(f).part(PostOffice).mailbox(_holder(f, player).id)))


@function("mailsend")
def mailsend(f: Frame, names: str, message: str) -> str:
    """Send [subject/]text, as @mail/silent does."""
    game, me = game_of(f), executor_of(f)
    with refusals(f):
        require_usable(game, me, "@mail")
        players = aliases.recipients(game, me, names)
        sending.send(game, me, players, *sending.subject_and_text(message), ("silent",))
    return ""
