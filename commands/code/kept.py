"""The queue as JSON, and its keeping over a clean stop."""

import json

import attrs

from commands.code import secrets
from commands.core import extensions
from commands.core.mush import Mush
from mush.engine.inputs import Json
from mush.world.saved import Contents
from softcode_compat import timers
from softcode_compat.queue import Entry

STARTUP = "STARTUP"

_RECORD, _KEY = "queue", "kept"
_HEAD_START = 1  # Seconds in which the STARTUPs can set a loop again, before an overdue lap runs.


def pack_entry(game: Mush, entry: Entry) -> Json:
    """Of one that runs a password command, only enough to tell its owner that it is dropped."""
    if command := secrets.password_command(game, entry):
        who = (entry.owner, entry.executor, entry.enactor, entry.caller)
        entry = Entry("", *who, semaphore=entry.semaphore, pid=entry.pid)
    return {
        **attrs.asdict(entry, recurse=False),
        "args": list(entry.args),
        "named_args": None if entry.named_args is None else dict(entry.named_args),
        "captures": [dict(each) for each in entry.captures],
        "dropped_for": command,
    }


def readmit(game: Mush, stored: Json) -> None:
    """Queue a packed entry again. They must come oldest first."""
    entry = Entry(**{name: stored[name] for name in attrs.fields_dict(Entry) if name in stored})
    entry.loops = tuple((item, number) for item, number in entry.loops)
    entry.switches, entry.captures = tuple(entry.switches), tuple(entry.captures)
    entry.trail = tuple(entry.trail)
    if entry.semaphore is not None:
        entry.semaphore = (entry.semaphore[0], entry.semaphore[1])
    game.runner.readmit(entry)
    if command := stored.get("dropped_for"):
        game.runner.drop(entry)
        secrets.report_dropped(game, entry, command)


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
        kept = {
            "at": game.steady.now(),
            "monotonic": game.services.monotonic(),
            "entries": [pack_entry(game, entry) for entry in entries],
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
        for entry in kept["entries"]:
            if (due := entry["due"]) is not None:
                due += stopped_at - kept["monotonic"]
                if entry["repeats"]:
                    due = max(due, game.services.monotonic() + _HEAD_START)
            elif entry["semaphore"] is None:  # Or it would run before the STARTUPs.
                due = stopped_at
            readmit(game, entry | {"startup": None, "kept": True, "due": due})
        return True


@extensions.STOPPING
def _store(game: Mush) -> None:
    game.part(KeptQueue).store()
