"""What must hold in any fight of any mode."""

import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from mush.engine.inputs import Edit, Join
from mush.modes import MODE_NAMES
from tests.modes import replayer
from tests.modes.random_fight import RandomFight, through_json

pytestmark = pytest.mark.parametrize("name", MODE_NAMES)
SEEDS = range(24)
NOT_DEEDS = ("refused", "departed")


def fights(name, seeds=SEEDS):
    for seed in seeds:
        print("seed", seed)  # The last one shown is the one that failed.
        yield RandomFight(name, seed)


def test_the_fights_have_every_kind_of_input(name):
    kinds = Counter(type(given).__name__ for run in fights(name, SEEDS[:8]) for given, _ in run)
    assert all(kinds[kind] >= 8 for kind in ("Order", "Tick", "Join", "Leave", "Edit")), kinds


def test_gauges_stay_within_bounds(name):
    for run in fights(name):
        for _ in run:
            for who in run.fight.members():
                vitals, floors = run.fight.vitals(who), run.cast.floors(run.fight.status(who))
                assert set(vitals) == {*floors, *(f"max{gauge}" for gauge in floors)}
                for gauge, floor in floors.items():
                    assert floor <= vitals[gauge] <= vitals[f"max{gauge}"], (who, gauge)


def test_nobody_acts_without_a_phase(name):
    for run in fights(name):
        last = {}
        for _, events in run:
            for event, moment in run.cast.actions(events):
                if event.who in last:  # One may arrive with a Phase in hand.
                    since = range(last[event.who] + 1, moment + 1)
                    assert any(run.cast.has_phase(run.recruits[event.who], m) for m in since), event
                last[event.who] = moment
        assert last


def test_the_dead_do_nothing(name):
    watched = 0
    for run in fights(name):
        fight, dead = run.fight, {}
        for given, events in run:
            if isinstance(given, Edit):  # A wizard may change them, or raise them.
                dead.pop(given.who, None)
            actions, fallen = [event for event, _ in run.cast.actions(events)], set()
            for event in events:
                assert event.who not in dead or event.type in NOT_DEEDS, event
                assert event.who not in fallen or not any(event is a for a in actions), event
                if event.type == "died":
                    fallen.add(event.who)
            for who in fight.members():
                if who in dead or fight.status(who)["state"] == "dead":
                    watched += not isinstance(given, Join)
                    assert fight.status(who)["state"] == "dead"
                    assert dead.setdefault(who, fight.vitals(who)) == fight.vitals(who)
                    assert not fight.legal_orders(who) and who not in fight.waiting_for()
    assert watched > 100


def test_nobody_recovers_twice_in_a_turn(name):
    recoveries = Counter(
        (run.record.seed, event.who, event.turn)
        for run in fights(name)
        for _, events in run
        for event in events
        if run.cast.is_recovery(event)
    )
    assert set(recoveries.values()) == {1}, recoveries.most_common(1)


def test_no_legal_order_is_refused(name):
    tried = 0
    for run in fights(name, SEEDS[:8]):
        for step, _ in zip(range(120), run, strict=False):
            if step % 7 == 6 and not run.fight.over:
                members = list(run.fight.members())
                for order in run.fight.legal_orders(members[step % len(members)]):
                    events = run.mode.restore(run.fight.snapshot()).apply(order)
                    assert "refused" not in [event.type for event in events], order
                    tried += 1
    assert tried > 100


def test_saving_and_restoring_after_every_input_changes_nothing(name):
    for run in fights(name, SEEDS[:12]):
        restored = run.mode.restore(through_json(run.fight.snapshot()))
        for given, events in run:
            assert restored.apply(given) == events
            restored = run.mode.restore(through_json(restored.snapshot()))
            assert restored.waiting_for() == run.fight.waiting_for()
        assert through_json(restored.snapshot()) == through_json(run.fight.snapshot())


def test_a_record_replays_the_same_under_any_hash_seed(name):
    kept, lived = [], []
    for run in fights(name, SEEDS[:12]):
        lived.append(replayer.account([event for _, events in run for event in events], run.fight))
        kept.append([run.record.to_json(), run.mode.data()])
    assert [replayer.replayed(*stored) for stored in through_json(kept)] == lived
    for hash_seed in ("0", "1", "4242"):
        printed = subprocess.check_output(
            [sys.executable, "-P", replayer.__file__],
            input=json.dumps(kept).encode(),
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
        )
        assert json.loads(printed) == lived, hash_seed
