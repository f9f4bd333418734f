"""Getting a letter into mailboxes. Its text has been evaluated by now, and never is again."""

from collections.abc import Collection

from commands.core import hearing
from commands.core.call import Refusal
from commands.core.mush import Mush
from commands.mail.office import Letter, PostOffice
from mush.text import listed, plain
from mush.world import locks, permissions
from mush.world.objects import Obj

LONGEST_TEXT, LONGEST_SUBJECT = 16000, 100
MOST_IN_MAILBOX = 500
MOST_UNREAD_FROM_ONE = 50  # So that nobody can fill another's mailbox alone.
_MOST_UNREAD_SENT = 2000
_SUBJECT_FROM_TEXT, _LONGEST_TO = 40, 400


def subject_and_text(message: str) -> tuple[str, str]:
    """Split `subject/text`, where // in the subject stands for a slash."""
    at = message.replace("//", "..").find("/")
    if at < 0 or len(plain(message[:at])) > LONGEST_SUBJECT:
        return plain(message)[:_SUBJECT_FROM_TEXT], message
    return message[:at].replace("//", "/"), message[at + 1 :]


def check_size(subject: str, text: str) -> None:
    if len(plain(subject)) > LONGEST_SUBJECT:
        raise Refusal(f"MAIL: A subject has at most {LONGEST_SUBJECT} characters.")
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"MAIL: A message has at most {LONGEST_TEXT} characters.")


def _obstacle(game: Mush, sender: Obj, player: Obj) -> str | None:
    office = game.part(PostOffice)
    if not sender.is_wizard:
        if not locks.passes(game, sender, player, "Mail"):
            reason = game.evaluate_attribute(player, "MAIL_LOCK`FAILURE", sender)
            return f"{player.name} is not accepting mail from you right now. {reason or ''}".strip()
        waiting = sum(not letter.read for letter in office.sent_by(sender.owner, player.id))
        if waiting >= MOST_UNREAD_FROM_ONE:
            return f"{player.name} has {waiting} unread messages from you already."
    if len(office.mailbox(player.id)) >= MOST_IN_MAILBOX:
        return f"{player.name}'s mailbox is full."
    return None


def send(
    game: Mush, sender: Obj, players: list[Obj], subject: str, text: str, how: Collection[str] = ()
) -> bool:
    """`how` may hold urgent, silent, nosig and forward. It says whether anyone got the letter."""
    office = game.part(PostOffice)
    if "GAGGED" in permissions.owner_of(game, sender).flags:
        raise Refusal("MAIL: You may not send mail.")
    if not plain(text).strip():
        raise Refusal("MAIL: The message is empty.")
    if "nosig" not in how and "forward" not in how:
        name = "SIGNATURE" if game.mux and sender.text("SIGNATURE") else "MAILSIGNATURE"
        if signature := game.evaluate_attribute(sender, name, sender):
            text += (" " if game.mux else "") + signature
    check_size(subject, text)
    sent = [] if sender.is_wizard else office.sent_by(sender.owner)
    if sum(not letter.read for letter in sent) >= _MOST_UNREAD_SENT:
        raise Refusal(f"MAIL: {_MOST_UNREAD_SENT} of your messages are still unread.")
    to = listed(player.name for player in players)
    to = to if len(to) <= _LONGEST_TO else f"{len(players)} players"
    subject = " ".join(plain(subject).split()) or "(no subject)"
    letter = Letter("", sender.id, sender.name, to, game.services.now(), subject, text)
    letter.urgent, letter.forwarded = "urgent" in how, "forward" in how

    # Locks run code and can use up the time, so all are tried before anything is delivered.
    obstacles = {player: _obstacle(game, sender, player) for player in players}
    reached = [player for player in players if obstacles[player] is None]
    for player in reached:
        office.deliver(letter, player.id, sender.owner)
    for obstacle in filter(None, obstacles.values()):
        hearing.notify(game, sender, f"MAIL: {obstacle}", sender)
    if reached and "silent" not in how:
        names = listed(player.name for player in reached)
        hearing.notify(game, sender, f"MAIL: You sent your message to {names}.", sender)
    for player in reached:
        number = len(office.mailbox(player.id, 0))
        game.post.tell(player, f"MAIL: You have a new message ({number}) from {sender.name}.")
        if player is not sender:
            game.runner.trigger(player, "AMAIL", sender)
    return bool(reached)
