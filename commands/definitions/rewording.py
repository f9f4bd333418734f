"""Rewording combat messages in a running game."""

import json
import logging
from typing import TYPE_CHECKING

import attrs

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.registry import command
from mush.datafile import DataError, suggest
from mush.display.narration import Wording, fields_of
from mush.text import plain, table
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush

log = logging.getLogger(__name__)

_RECORD = "wording"
_SOURCE = "@reword"
_LONGEST = 400
_PARTS = [field.name for field in attrs.fields(Wording)]
_TRUTHS = {"true": True, "false": False}


@extensions.part
class Rewordings:
    """What wizards have changed: by message, then by part."""

    def __init__(self, game: "Mush", contents: Contents) -> None:
        self.game = game
        self.changes: dict[str, dict[str, object]] = {}
        for key, body in contents.records.get(_RECORD, {}).items():
            try:
                self._apply(key, json.loads(body))
            except DataError as error:
                log.warning("A stored rewording no longer fits, and is not used: %s", error)

    def _apply(self, key: str, changes: dict[str, object]) -> None:
        self.game.presenter.narrator.reword(key, changes, _SOURCE)
        self.changes[key] = changes

    def store(self, key: str, changes: dict[str, object]) -> None:
        self._apply(key, changes)
        self.game.world.changes.record(_RECORD, key, lambda: changes or None)


@command(
    "@reword",
    "[<message>]\n<message>/<part>=<text>\n/reset <message>[/<part>]",
    switches=("reset",),
    wizard=True,
)
def reword(call: Call) -> None:
    """List, show or change the game's combat messages. A change works at once, and is kept.

    The parts actor, target and other are the lines for each role. The text is not evaluated:
    {who} and the like are filled in, with ? for what a reader may not know.
      @reword attack.miss
      @reword attack.miss/actor=Your {label} finds only air.
      @reword/reset attack.miss
    """
    left, equals, text = plain(call.raw).partition("=")
    key, _, part = (word.strip() for word in left.lower().partition("/"))
    wordings, resetting = call.game.presenter.narrator.wordings, "reset" in call.switches
    if (equals and (resetting or not part)) or (resetting and not key):
        raise call.misused()
    if not (equals or resetting or key in wordings):
        _list(call, key)
    elif key not in wordings:
        raise _unknown(call, key)
    elif part and part not in _PARTS:
        raise Refusal(f'A message has no part "{part[:40]}"; {suggest(part[:40], _PARTS)}')
    elif equals or resetting:
        _change(call, key, part, None if resetting else text.strip())
    else:
        _show(call, key)


def _unknown(call: Call, key: str) -> Refusal:
    known = call.game.presenter.narrator.wordings
    return Refusal(f'There is no message "{key[:40]}"; {suggest(key[:40], known)}')


def _list(call: Call, start: str) -> None:
    changed = call.game.part(Rewordings).changes
    rows = [
        (key + " *" * bool(changed.get(key)), wording.actor or wording.other)
        for key, wording in call.game.presenter.narrator.wordings.items()
        if key.startswith(start)
    ]
    if not rows:
        raise _unknown(call, start)
    call.show([*table(["Message", ""], rows, max_width=call.width), "* marks what is reworded."])


def _show(call: Call, key: str) -> None:
    changed = call.game.part(Rewordings).changes.get(key, {})
    parts = attrs.asdict(call.game.presenter.narrator.wordings[key])
    lines = [f"{key}/{part}{' *' * (part in changed)}: {value}" for part, value in parts.items()]
    call.show([*lines, "Fields: " + " ".join(f"{{{name}}}" for name in sorted(fields_of(key)))])


def _change(call: Call, key: str, part: str, text: str | None) -> None:
    """With no text, the part goes back to the files' wording; with no part either, all do."""
    rewordings = call.game.part(Rewordings)
    changes = {p: v for p, v in rewordings.changes.get(key, {}).items() if part and p != part}
    if text is not None:
        if len(text) > _LONGEST:
            raise Refusal(f"A message is at most {_LONGEST} characters long.")
        changes[part] = _TRUTHS.get(text.lower(), text) if part == "plain" else text
    try:
        rewordings.store(key, changes)
    except DataError as error:
        raise Refusal(str(error)) from error
    name = f"{key}/{part}" if part else key
    change = f"Reset {name}." if text is None else f"Reworded {name}: {text}"
    call.game.audit(call.actor, key, f"{call.command.name}: {change}")
    call.tell(change)
