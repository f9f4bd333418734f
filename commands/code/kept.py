"""The queue as JSON, and its keeping over a clean stop."""

import json
import re

import attrs

from commands.core import extensions
from commands.core.mush import Mush
from mush.engine.inputs import Json
from mush.world import attributes
from mush.world.password_lines import may_hold_password
from mush.world.saved import Contents
from softcode_compat import timers
from softcode_compat.queue import Entry

STARTUP = "STARTUP"

_RECORD, _KEY = "queue", "kept"
_HEAD_START = 1  # Seconds in which the STARTUPs can set a loop again, before an overdue lap runs.
_NAME = re.compile(r"(?:(#[0-9]+)/)?([\w.`-]+)")


def pack_entry(entry: Entry) -> Json:
    return {
        **attrs.asdict(entry, recurse=False),
        "args": list(entry.args),
        "named_args": None if entry.named_args is None else dict(entry.named_args),
        "captures": [dict(each) for each in entry.captures],
    }


def unpack_entry(stored: Json) -> Entry:
    entry = Entry(**{name: stored[name] for name in attrs.fields_dict(Entry) if name in stored})
    entry.loops = tuple((item, number) for item, number in entry.loops)
    entry.switches, entry.captures = tuple(entry.switches), tuple(entry.captures)
    entry.trail = tuple(entry.trail)
    if entry.semaphore is not None:
        entry.semaphore = (entry.semaphore[0], entry.semaphore[1])
    return entry


def is_secret(game: Mush, entry: Entry) -> bool:
    """Whether it may hold a password, in its text or as a value for the code that it goes with."""
    values = entry.values()
    if any(map(may_hold_password, (entry.actions, *values))):
        return True
    world, seen = game.world, set()
    texts = [(world.get(entry.executor), f"{entry.attribute} {entry.actions}")] if values else []
    for obj, text in texts:  # It grows by each attribute that is named.
        if may_hold_password(text):
            return True
        for ref, name in _NAME.findall(text.upper()):
            if (holder := world.by_ref(ref) or obj) and (holder, name) not in seen:
                seen.add((holder, name))
                if code := attributes.value(world, holder, name):
                    texts.append((holder, code))
    return False


@extensions.part
class KeptQueue:
    """What a clean stop left. Its times are stored by the steady clock."""

    def __init__(self, game: Mush, contents: Contents) -> None:
        self._game = game
        self._stored = contents.records.get(_RECORD, {}).get(_KEY)

    def store(self) -> None:
        game, runner = self._game, self._game.runner
        if self._stored is not None:  # It never started, so what was kept is still there.
            return
        entries = runner.queue.entries.values()
        for entry in timers.set_again(entries):
            starter = None if entry.startup is None else game.world.get(entry.startup)
            if starter and starter.text(STARTUP) and "HALT" not in starter.flags:
                runner.drop(entry)
        for entry in [entry for entry in entries if is_secret(game, entry)]:
            runner.drop(entry)
        kept = {
            "at": game.steady.now(),
            "monotonic": game.services.monotonic(),
            "entries": [pack_entry(entry) for entry in entries],
        }
        game.steady.save()
        game.world.changes.record(_RECORD, _KEY, lambda: kept)

    def restore(self) -> bool:
        """Queue it again, and say whether the last stop was clean.

        The record goes in the same save as anything that its entries do, or an earlier one, so a
        crash cannot run them twice.
        """
        game, stored, self._stored = self._game, self._stored, None
        if stored is None:
            return False
        game.world.changes.record(_RECORD, _KEY, lambda: None)
        kept = json.loads(stored)
        stopped_at = game.services.monotonic() - (game.steady.now() - kept["at"])
        for entry in map(unpack_entry, kept["entries"]):
            entry.startup, entry.kept = None, True
            if entry.due is not None:
                entry.due += stopped_at - kept["monotonic"]
                if entry.repeats:
                    entry.due = max(entry.due, game.services.monotonic() + _HEAD_START)
            elif entry.semaphore is None:  # Or it would run before the STARTUPs.
                entry.due = stopped_at
            game.runner.readmit(entry)
        return True


@extensions.STOPPING
def _store(game: Mush) -> None:
    game.part(KeptQueue).store()
