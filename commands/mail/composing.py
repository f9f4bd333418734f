"""Writing mail: in one line, or in TinyMUX's dialect as a draft that grows."""

import re
import time
from typing import Any

from commands.core import extensions, hearing, shell, words
from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.mail import choosing, mux_views, sending
from commands.mail.aliases import recipients
from commands.mail.office import Letter
from mush.text import plain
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


def _begin(call: Call, players: list[Obj], subject: str, text: str = "") -> None:
    if _DRAFT in call.actor.data:
        raise Refusal("MAIL: Mail message already in progress. Send it with -- or @mail/abort it.")
    to, how = [player.id for player in players], sorted(call.switches)
    how += ["forward"] * ("fwd" in how)
    _address(call, {"to": to, "subject": plain(subject), "text": text, "how": how})


def _addressees(game: Mush, draft: dict[str, Any]) -> str:
    players = filter(None, map(game.world.get, draft["to"]))
    return ", ".join("!" * (obj.id in draft.get("blind", ())) + obj.name for obj in players)


def _address(call: Call, draft: dict[str, Any]) -> None:
    _keep(call.game, call.actor, draft)
    call.tell(f"MAIL: You are sending mail to '{_addressees(call.game, draft)}'.")


def copy_to(call: Call) -> None:
    """Add recipients to the draft. With /bcc, the others will not see their names."""
    draft = _draft(call.actor)
    added = [player.id for player in recipients(call.game, call.actor, call.text)]
    everyone = " ".join(f"#{dbref}" for dbref in added + draft["to"] if call.game.world.get(dbref))
    draft["to"] = [player.id for player in recipients(call.game, call.actor, everyone)]
    if "bcc" in call.switches:
        draft["blind"] = sorted({*draft.get("blind", ()), *added})
    _address(call, draft)


def edit(call: Call) -> None:
    draft, old, new = _draft(call.actor), call.left, call.right
    if not old:
        raise Refusal("Usage: @mail/edit <old>=<new>")
    text = draft["text"]
    if len(text) + text.count(old) * (len(new) - len(old)) > sending.LONGEST_TEXT:
        raise Refusal(f"MAIL: A message has at most {sending.LONGEST_TEXT:,} characters.")
    _keep(call.game, call.actor, draft | {"text": text.replace(old, new)})
    call.tell("Text edited.")


def _finish(game: Mush, who: Obj, how: frozenset[str] = frozenset()) -> None:
    draft = _draft(who)
    if not (players := list(filter(None, map(game.world.get, draft["to"])))):
        raise Refusal("MAIL: Nobody that it was for exists any more.")
    manner, blind = {*draft["how"], *how}, draft.get("blind", ())
    if sending.send(game, who, players, draft["subject"], draft["text"], manner, blind):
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
    players, quoted = [sender], ""
    if "replyall" in call.switches:
        named = map(call.game.world.player_named, re.split(", and |, | and ", letter.to))
        players = list(dict.fromkeys([*filter(None, named), sender]))
    if "quote" in call.switches:
        quoted = (
            f"On {time.ctime(letter.time)}, {sender.name} wrote:\n\n{letter.text}\n\n"
            f"********** End of included message from {sender.name}\n"
        )
    if call.game.mux and call.raw_right is None:
        _begin(call, players, subject, quoted)
    else:
        text = quoted + call.right_words()
        sending.send(call.game, call.actor, players, subject, text, call.switches)


def forward(call: Call) -> None:
    letter, players = _one(call), recipients(call.game, call.actor, call.right)
    if call.game.mux:
        note = f" (fwd from {letter.sender_name})"[: sending.LONGEST_SUBJECT]
        subject = letter.subject[: sending.LONGEST_SUBJECT - len(note)] + note
        _begin(call, players, subject, letter.text)
        return
    subject, how = sending.prefixed("Fwd: ", letter.subject), {*call.switches, "forward"}
    sending.send(call.game, call.actor, players, subject, letter.text, how)


def proof(call: Call) -> None:
    draft = _draft(call.actor)
    head = f"From:  {call.actor.name:16}  Subject: {draft['subject']:35}"
    rule = mux_views.RULE
    call.show([rule, head, f"To: {_addressees(call.game, draft)}", rule, draft["text"], rule])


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
