"""An undo from a checkpoint equals one by full replay, and neither it nor a save grows."""

import json
import random
from types import SimpleNamespace

import pytest

from mush.combat import stored_log
from mush.combat.archive import history_from
from mush.combat.gm.points import Overruled, Past
from mush.combat.stored_log import StoredLog
from mush.engine.fight import Fight
from mush.engine.input_log import UNDO, Replay
from mush.fight_rows import Expiry, FightRow, StepsRow
from mush.modes import MODE_NAMES
from tests.modes.random_fight import RandomFight, through_json
from tests.table import Table

TOUGH = ("STUN=9999", "BODY=9999", "END=9999", "CON=100")
DART = "@define power dart=effect=blast label=dart amount={} level=2"


def past_of(input_log, fight, mode, stored):
    room_fight = SimpleNamespace(input_log=input_log, fight=fight, mode=mode, stored_log=stored)
    return Past(room_fight, SimpleNamespace(mode_with=lambda digest, current: current))


def answer(question, *arguments):
    try:
        return question(*arguments)
    except Overruled as error:
        return str(error)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", MODE_NAMES)
def test_an_undo_from_a_checkpoint_equals_one_by_full_replay(name, seed, monkeypatch):
    monkeypatch.setattr(stored_log, "CHECKPOINT_STEPS", 5)
    monkeypatch.setattr(stored_log, "_BYTES_PER_STEP", 10**6)
    run, stored, chance = RandomFight(name, seed, 0.5), StoredLog(), random.Random(seed)
    input_log, mode = run.input_log, run.mode
    for _ in run:
        stored.take_checkpoint(input_log, run.fight, input_log.rules)
    assert stored.checkpoints
    fight = run.fight
    for _ in range(4):
        quick, slow = (past_of(input_log, fight, mode, each) for each in (stored, StoredLog()))
        assert answer(quick.last_action) == answer(slow.last_action)
        moment = chance.randint(1, max(1, fight.now))
        assert answer(quick.segment, moment) == answer(slow.segment, moment)
        count = len(input_log.kept)
        undo = [UNDO, chance.randrange(count * 2 // 3, count), chance.getrandbits(64)]
        fight = quick.fight_after(undo)
        input_log.steps.append(undo)
        stored.undone(undo[1])
        whole = Replay(input_log, lambda _: mode).after(input_log.in_force())
        assert through_json(fight.snapshot()) == through_json(whole.snapshot())


class Duel:
    """Ann and Bo fight on, too tough to fall."""

    def __init__(self, table=None):
        self.table = table or Table()
        self.ann, self.bo = (self.table.player(name, "arena") for name in ("Ann", "Bo"))
        self.wizard = self.table.wizard("arena")
        if table is None:
            for name in ("Ann", "Bo"):
                self.wizard(*(f"@setstat {name}/{stat}" for stat in TOUGH))
                self.wizard(f"@heal {name}")
            self.ann("strike/repeat bo")
            self.bo("strike/repeat ann")
            self.table.tick(12)
        self.room_fight = self.table.game.fighters.room_fight_of(self.ann.obj)

    def restarted(self, gracefully=True):
        return Duel(self.table.restart(gracefully))

    def is_as_replayed(self):
        fighters, input_log = self.table.game.fighters, self.room_fight.input_log
        replay = Replay(input_log, lambda d: fighters.archive.mode_with(d, self.room_fight.mode))
        whole = replay.after(input_log.in_force())
        return through_json(whole.snapshot()) == through_json(self.room_fight.fight.snapshot())

    def stored_checkpoints(self):
        log = self.room_fight.stored_log.id
        return self.table.disk.logs([log])[log].checkpoints

    def steps_replayed_by(self, line, monkeypatch):
        applied, apply = [], Fight.apply
        with monkeypatch.context() as patch:
            patch.setattr(Fight, "apply", lambda f, given: applied.append(1) or apply(f, given))
            assert "is paused at" in self.wizard(line)
        return len(applied)


def test_an_undo_replays_little_after_restarts_undos_and_new_data(monkeypatch):
    duel = Duel()
    for amount in (5, 6):
        duel.table.tick(200)
        duel.wizard(DART.format(amount))
        duel.table.tick(100)
        duel = duel.restarted()
    assert len(duel.room_fight.input_log.digests()) == 3
    for line in ("+gm/undo", "+gm/back 50.1", "+gm/undo", "+gm/back 30.1", "+gm/back 3.1"):
        assert duel.steps_replayed_by(line, monkeypatch) < 160
        assert duel.is_as_replayed()
        duel.wizard("+gm/resume")
        duel.ann("strike/repeat bo")
        duel.table.tick(24)
        assert duel.stored_checkpoints() == duel.room_fight.stored_log.checkpoints
        duel = duel.restarted()


def test_a_save_writes_only_what_is_new_even_at_the_end():
    duel = Duel()
    duel.table.tick(600)
    duel.table.saving = False
    duel.table.tick(12)
    duel.wizard("+gm/end")
    batches = [batch for _, batch in duel.table.unsaved]
    rows = [row for batch in batches for row in batch.archive]
    assert 12 <= sum(row.stop - row.start for row in rows if type(row) is StepsRow) < 40
    records = [
        json.loads(r.body) for b in batches for r in b.records if r.kind == "fight" and r.body
    ]
    headers = [json.loads(row.record) for row in rows if type(row) is FightRow and row.ended]
    assert records and headers
    assert not any("steps" in each for each in (*headers, *(r["record"] for r in records)))
    duel.table.saving = True
    duel.table.settle()
    kept = history_from(duel.table.disk.read(1)).input_log
    assert kept.steps == through_json(duel.room_fight.input_log.steps)


def test_checkpoints_go_at_the_end_and_come_back_with_an_undo():
    duel = Duel()
    duel.table.tick(200)
    duel.wizard("+gm/end")
    assert not duel.stored_checkpoints()
    duel.wizard("+gm/undo")
    assert duel.stored_checkpoints() == duel.room_fight.stored_log.checkpoints != []
    assert duel.restarted().is_as_replayed()


def test_a_fight_that_may_be_taken_up_again_does_not_expire(monkeypatch):
    duel = Duel()
    archive = duel.table.game.fighters.archive
    duel.wizard("+gm/end")
    monkeypatch.setattr(archive._retention, "expiry", lambda latest: Expiry(0, 5))
    archive._next_sweep = 0
    archive.sweep(())
    assert Expiry(0, 0) in duel.table.game.world.changes.take().archive


@pytest.mark.parametrize("segments", [5, 50, 103])
def test_a_crash_leaves_the_state_and_the_log_in_step(segments):
    duel = Duel()
    duel.table.tick(segments)
    steps = duel.room_fight.input_log.steps
    after = duel.restarted(gracefully=False)
    kept = after.room_fight.input_log.steps
    assert kept and kept == through_json(steps[: len(kept)]) and after.is_as_replayed()


def test_a_map_that_idles_leaves_no_old_logs_behind(monkeypatch):
    monkeypatch.setattr("mush.combat.room_setup.MOST_IDLE_STEPS", 40)
    table = Table()
    ann = table.player("Ann", "foundry")
    table.tick(200)
    assert list(table.disk.steps) == [table.game.fighters.room_fight_of(ann.obj).stored_log.id]
    assert not table.disk.checkpoints
