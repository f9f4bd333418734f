"""Turns a fight's input log into rows, a few steps at a time, and takes its checkpoints."""

import json
import zlib

import attrs

from mush.compact_json import compact
from mush.engine.fight import Fight
from mush.engine.input_log import InputLog, packed
from mush.engine.inputs import Json
from mush.fight_rows import ArchiveRow, CheckpointRow, StepsRow

CHECKPOINT_STEPS = 40  # The fewest between two checkpoints.
_BYTES_PER_STEP = 32  # Larger checkpoints are further apart, so that they take no more than this.


def opened(checkpoint: CheckpointRow) -> tuple[int, Json]:
    """The `Mode.version` that it was taken under, and the fight's snapshot."""
    rules, snapshot = json.loads(zlib.decompress(checkpoint.state))
    return rules, snapshot


@attrs.define
class StoredLog:
    """An input log's checkpoints, and how much of it the store has been given."""

    id: int = 0  # Given at its first save.
    saved: int = 0  # How many of its steps.
    checkpoints: list[CheckpointRow] = attrs.field(factory=list)  # Those in force, in order.
    _saved_checkpoints: int = 0
    _deleted: list[CheckpointRow] = attrs.field(factory=list)

    def take_checkpoint(self, input_log: InputLog, fight: Fight, rules: int) -> None:
        """Take one, if one is due. The fight must be as the log's last step left it."""
        kept, due = len(input_log.kept), CHECKPOINT_STEPS
        if self.checkpoints:
            last = self.checkpoints[-1]
            due = last.kept + max(CHECKPOINT_STEPS, len(last.state) // _BYTES_PER_STEP)
        if kept >= due:
            self._take(kept, fight, rules)

    def note_rules(self, input_log: InputLog, fight: Fight, rules: int) -> None:
        """After an upgrade of the rules, take a checkpoint, so that what follows can be undone."""
        if input_log.rules == rules:
            return
        if not self.checkpoints or opened(self.checkpoints[-1])[0] != rules:
            self.undone(len(input_log.kept) - 1)
            self._take(len(input_log.kept), fight, rules)

    def _take(self, kept: int, fight: Fight, rules: int) -> None:
        state = zlib.compress(compact([rules, fight.snapshot()]).encode(), 1)
        self.checkpoints.append(CheckpointRow(self.id, kept, fight.now, state))

    def undone(self, keep: int) -> None:
        """Drop the checkpoints that an undo has put out of force."""
        while self.checkpoints and self.checkpoints[-1].kept > keep:
            self._deleted.append(self.checkpoints.pop()._replace(state=b""))
        self._saved_checkpoints = min(self._saved_checkpoints, len(self.checkpoints))

    def ended(self, dropped: bool) -> None:
        """Note that the store deletes its checkpoints, or all of it. An undo would save it anew."""
        self._saved_checkpoints = 0
        if dropped:
            self.id = self.saved = 0

    def new_rows(self, input_log: InputLog) -> list[ArchiveRow]:
        """The rows that the store has not been given yet."""
        rows = self._rows(input_log, self.saved, self._saved_checkpoints)
        self.saved, self._saved_checkpoints = len(input_log.steps), len(self.checkpoints)
        self._deleted = []
        return rows

    def all_rows(self, input_log: InputLog) -> list[ArchiveRow]:
        return self._rows(input_log, 0, 0)

    def _rows(self, input_log: InputLog, start: int, first_checkpoint: int) -> list[ArchiveRow]:
        changed = (*self._deleted, *self.checkpoints[first_checkpoint:])
        rows: list[ArchiveRow] = [row._replace(log=self.id) for row in changed]
        if steps := input_log.steps[start:]:
            rows.append(StepsRow(self.id, start, start + len(steps), compact(packed(steps))))
        return rows
