"""Writing mail: in one line, or in TinyMUX's dialect as a draft that grows."""

from typing import Any

from commands.core import extensions, hearing, shell, words
from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.mail import choosing, sending
from commands.mail.aliases import recipients
from commands.mail.office import Letter
from mush.text import listed, plain
from mush.world.objects import Kind, Obj
from softcode_compat.frame import Frame

_DRAFT = "mail_draft"
_SUBJECT_AND_SLASH = 2 * sending.LONGEST_SUBJECT + 1  # Each slash in a subject is typed twice.


def _draft(who: Obj) -> dict[str, Any]:
    if _DRAFT not in who.data:
        raise Refusal("MAIL: No message in progress.")
    return dict(who.data[_DRAFT])


def _keep(game: Mush, who: Obj, draft: dict[str, Any]) -> None:
    sending.check_size(draft["subject"], draft["text"])
    who.data[_DRAFT] = draft
    game.world.save(who)


def _begin(call: Call, players: list[Obj], subject: str) -> None:
    if _DRAFT in call.actor.data:
        raise Refusal("MAIL: Mail message already in progress. Send it with -- or @mail/abort it.")
    to, how = [player.id for player in players], sorted(call.switches)
    _keep(call.game, call.actor, {"to": to, "subject": plain(subject), "text": "", "how": how})
    call.tell(f"MAIL: You are sending mail to '{listed(player.name for player in players)}'.")


def _finish(game: Mush, who: Obj, how: frozenset[str] = frozenset()) -> None:
    draft = _draft(who)
    if not (players := list(filter(None, map(game.world.get, draft["to"])))):
        raise Refusal("MAIL: Nobody that it was for exists any more.")
    if sending.send(game, who, players, draft["subject"], draft["text"], {*draft["how"], *how}):
        del who.data[_DRAFT]
        game.world.save(who)


def write(call: Call) -> None:
    game, me = call.game, call.actor
    if not call.raw:
        _finish(game, me, call.switches)
        return
    players = recipients(game, me, call.left)
    if game.mux:
        _begin(call, players, call.right_words())
    else:
        message = call.right_words(spare=_SUBJECT_AND_SLASH)
        subject, text = sending.subject_and_text(message, call.keeps_words)
        sending.send(game, me, players, subject, text, call.switches)


def quick(call: Call) -> None:
    game = call.game
    if call.keeps_words:
        left, _, text = words.partition(game, words.as_typed(game, call.frame, call.raw), "=")
        names, slash, subject = words.partition(game, left, "/")
        names, subject = plain(call.evaluate(names)).strip(), call.read(subject)
        text = call.read(text.lstrip(" "))
    else:
        (names, slash, subject), text = call.left.partition("/"), call.right_words()
    if not slash:
        raise Refusal("Usage: @mail/quick <names>/<subject>=<text>")
    players = recipients(game, call.actor, names)
    sending.send(game, call.actor, players, subject, text, call.switches)


def _one(call: Call) -> Letter:
    found = choosing.some(call.game, call.actor, call.left)
    if len(found) > 1 or not call.left:
        raise Refusal("MAIL: Give the number of one message.")
    return found[0].letter


def reply(call: Call) -> None:
    letter = _one(call)
    sender, subject = call.game.world.get(letter.sender), sending.prefixed("Re: ", letter.subject)
    if sender is None or sender.kind is not Kind.PLAYER:
        raise Refusal("MAIL: That message is not from a player who can be answered.")
    if call.game.mux and call.raw_right is None:
        _begin(call, [sender], subject)
    else:
        sending.send(call.game, call.actor, [sender], subject, call.right_words(), call.switches)


def forward(call: Call) -> None:
    letter, players = _one(call), recipients(call.game, call.actor, call.right)
    subject, how = sending.prefixed("Fwd: ", letter.subject), {*call.switches, "forward"}
    sending.send(call.game, call.actor, players, subject, letter.text, how)


def proof(call: Call) -> None:
    draft = _draft(call.actor)
    names = listed(obj.name for obj in filter(None, map(call.game.world.get, draft["to"])))
    rule = "-" * call.width
    call.show([rule, f"To: {names}", f"Subject: {draft['subject']}", rule, draft["text"], rule])


def abort(call: Call) -> None:
    _draft(call.actor)
    del call.actor.data[_DRAFT]
    call.game.world.save(call.actor)
    call.tell("MAIL: Message aborted.")


@extensions.UNMATCHED
def _add_to_draft(game: Mush, frame: Frame, line: str) -> bool:
    who = game.world.objects[frame.executor]
    if not (game.mux and line.startswith(("-", "~")) and _DRAFT in who.data):
        return False
    if game.paused:
        raise Refusal(shell.PAUSED)
    if line == "--":
        _finish(game, who)
        return True
    more = words.read_tail(game, frame, line[1:])
    draft, after = _draft(who), line[0] == "-"
    draft["text"] = " ".join(filter(None, (draft["text"], more)[:: 1 if after else -1]))
    _keep(game, who, draft)
    done = f"{len(draft['text'])}/{sending.LONGEST_TEXT} characters"
    hearing.notify(game, who, f"{done} {'added' if after else 'prepended'}.", who)
    return True
