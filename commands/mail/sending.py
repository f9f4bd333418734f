"""Getting a letter into mailboxes. Its text is final by now, and is never evaluated."""

import re
from collections.abc import Collection

from commands.core import authors, hearing, words
from commands.core.call import Refusal
from commands.core.mush import Mush
from commands.mail import choosing
from commands.mail.office import Letter, PostOffice
from commands.talk.manners import require_unmuted
from mush.text import listed, plain
from mush.world import attributes, locks, permissions
from mush.world.objects import Kind, Obj

LONGEST_TEXT, LONGEST_SUBJECT = words.LONGEST, 100
MOST_IN_MAILBOX = 500
MOST_UNREAD_FROM_ONE = 50  # So that nobody can fill another's mailbox alone.
_MOST_UNREAD_SENT, _MOST_FORWARDS = 2000, 20
_SUBJECT_FROM_TEXT, _LONGEST_TO = 40, 400
_PREFIX = re.compile(r"\A(?:Re|Fwd): ")  # One does not count toward a subject's length.


def subject_and_text(message: str, whole_links: bool = False) -> tuple[str, str]:
    """Split `subject/text`, where // in the subject stands for a slash.

    With `whole_links`, the slashes in a link are only text.
    """
    searched = words.without_links(message) if whole_links else message
    at = searched.replace("//", "..").find("/")
    head = "" if at < 0 else message[:at]
    subject = re.sub("//", lambda pair: "/" if searched[pair.start()] == "/" else "//", head)
    if at < 0 or _is_too_long(subject):
        return plain(message)[:_SUBJECT_FROM_TEXT], message
    return subject, message[at + 1 :]


def prefixed(prefix: str, subject: str) -> str:
    """The subject of a reply or a forward. An older prefix gives way if there is no room."""
    if subject.startswith(prefix):
        return subject
    return prefix + (_PREFIX.sub("", subject) if len(subject) > LONGEST_SUBJECT else subject)


def _is_too_long(subject: str) -> bool:
    return len(_PREFIX.sub("", plain(subject))) > LONGEST_SUBJECT


def check_size(subject: str, text: str) -> None:
    if _is_too_long(subject):
        raise Refusal(f"MAIL: A subject has at most {LONGEST_SUBJECT} characters.")
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"MAIL: A message has at most {LONGEST_TEXT:,} characters.")


def _obstacle(game: Mush, sender: Obj, player: Obj) -> str | None:
    office = game.part(PostOffice)
    official = sender.is_wizard and sender.kind is Kind.PLAYER
    if not official and authors.is_deaf(game, player, sender):
        return f"{player.name} is not accepting mail from you right now."
    if authors.is_for_the_muted(game, player):
        return f"{player.name} cannot be mailed for someone who is muted."
    if not sender.is_wizard:
        if not locks.passes(game, sender, player, "Mail"):
            if game.mux:
                return f"Sorry, {player.name} is not accepting mail."
            reason = game.evaluate_attribute(player, "MAIL_LOCK`FAILURE", sender)
            return f"{player.name} is not accepting mail from you right now. {reason or ''}".strip()
        if game.mux and not locks.passes(game, player, sender, "Mail"):
            return f"Sorry, {player.name} can't return your mail."
        waiting = sum(not letter.read for letter in office.sent_by(sender.owner, player.id))
        if waiting >= MOST_UNREAD_FROM_ONE:
            return f"{player.name} has {waiting} unread messages from you already."
    if len(office.mailbox(player.id)) >= MOST_IN_MAILBOX:
        return f"{player.name}'s mailbox is full."
    return None


def _addressees(game: Mush, player: Obj) -> list[Obj]:
    """Who gets a player's mail. What is forwarded once is not forwarded again."""
    if game.mux or not (refs := player.text("MAILFORWARDLIST").split()):
        return [player]
    found = []
    for ref in list(dict.fromkeys(refs))[:_MOST_FORWARDS]:
        other = game.world.by_ref(ref)
        if (
            other is not None
            and other.kind is Kind.PLAYER
            and (
                permissions.controls(game, player, other)
                or locks.passes(game, player, other, "Mailforward", default=False)
            )
        ):
            found.append(other)
        else:
            hearing.notify(game, player, f"Failed attempt to forward @mail to {ref[:20]}", player)
    return found


def _filter(game: Mush, player: Obj, sender: Obj, letter: Letter) -> None:
    """File a new letter in the folder that its recipient's MAILFILTER gives."""
    if game.mux or not attributes.value(game.world, player, "MAILFILTER"):
        return
    marks = "U" * letter.urgent + "F" * letter.forwarded + "R" * letter.subject.startswith("Re: ")
    args = (sender.ref, letter.subject, letter.text, marks)
    name = game.runner.on_account(
        player, lambda: game.evaluate_attribute(player, "MAILFILTER", sender, args)
    )
    if not name or letter not in (inbox := game.part(PostOffice).mailbox(player.id, 0)):
        return
    try:
        folder = letter.folder = choosing.folder_named(player, name)
    except Refusal as refusal:
        game.sessions.tell(player, str(refusal))
        return
    game.part(PostOffice).save(letter)
    where = f"folder {folder} [{choosing.folder_name(player, folder)}]"
    game.sessions.tell(player, f"MAIL: Msg 0:{inbox.index(letter) + 1} filed in {where}")


def send(
    game: Mush,
    sender: Obj,
    players: list[Obj],
    subject: str,
    text: str,
    how: Collection[str] = (),
    blind: Collection[int] = (),
) -> bool:
    """`how` may hold urgent, silent, nosig and forward. It says whether anyone got the letter.

    The players whose dbrefs are in `blind` are not named in it.
    """
    office = game.part(PostOffice)
    require_unmuted(game, sender)
    if "GAGGED" in permissions.owner_of(game, sender).flags:
        raise Refusal("MAIL: You may not send mail.")
    if not plain(text).strip():
        raise Refusal("MAIL: The message is empty.")
    if "forward" not in how:  # What was sent once, signature and all, can be sent again.
        check_size(subject, text)
    if "nosig" not in how and "forward" not in how:
        name = "SIGNATURE" if game.mux and sender.text("SIGNATURE") else "MAILSIGNATURE"
        if signature := game.evaluate_attribute(sender, name, sender):
            text += (" " if game.mux else "") + signature
    sent = [] if sender.is_wizard else office.sent_by(sender.owner)
    if sum(not letter.read for letter in sent) >= _MOST_UNREAD_SENT:
        raise Refusal(f"MAIL: {_MOST_UNREAD_SENT} of your messages are still unread.")
    named = [player.name for player in players if player.id not in blind]
    to = ", ".join(named) if game.mux else listed(named)
    to = to if len(to) <= _LONGEST_TO else f"{len(players)} players"
    subject = re.sub(r"[\r\n\t]", " ", plain(subject)).strip() or "(no subject)"
    letter = Letter("", sender.id, sender.name, to, game.services.now(), subject, text)
    letter.urgent, letter.forwarded = "urgent" in how, "forward" in how

    # Locks run code and can use up the time, so all are tried before anything is delivered.
    routes = {player: _addressees(game, player) for player in players}
    ends = dict.fromkeys(end for route in routes.values() for end in route)
    obstacles = {end: _obstacle(game, sender, end) for end in ends}
    reached = [end for end in ends if obstacles[end] is None]
    served = [p for p in players if any(obstacles[end] is None for end in routes[p])]
    for player in players:
        if routes[player] != [player] and player not in served:
            problem = f"Your message was not sent to {player.name} due to a mail forwarding problem"
            hearing.notify(game, sender, f"MAIL: {problem}.", sender)
    copies = {player: office.deliver(letter, player.id, sender.owner) for player in reached}
    for obstacle in filter(None, obstacles.values()):
        hearing.notify(game, sender, obstacle if game.mux else f"MAIL: {obstacle}", sender)
    if reached and "silent" not in how:
        named = [player.name for player in served]
        for names in named if game.mux else [listed(named)]:
            hearing.notify(game, sender, f"MAIL: You sent your message to {names}.", sender)
    for player in reached:
        number = len(office.mailbox(player.id, 0))
        news = f"({number}) from {sender.name}."
        if game.mux:
            news = f"from {sender.name}. Subject: {subject}"
        game.sessions.tell(player, f"MAIL: You have a new message {news}")
        _filter(game, player, sender, copies[player])
        if player is not sender and game.options.on("amail"):
            game.runner.trigger(player, "AMAIL", sender)
    return bool(reached)
