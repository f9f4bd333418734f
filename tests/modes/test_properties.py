"""What must hold in any fight of any mode."""

import json
import os
import random
import subprocess
import sys
from collections import Counter

import pytest

from mush.engine.inputs import Edit, Join, Timeout
from mush.modes import MODE_NAMES
from tests.modes import replayer
from tests.modes.random_fight import CASTS, fights, through_json

each_cast = pytest.mark.parametrize("name", CASTS)
MOST_TRIED = 15  # Of one fighter's legal orders at one moment. A map has hundreds.
NOT_DEEDS = ("refused", "departed")


@each_cast
def test_the_fights_have_every_kind_of_input(name):
    kinds = Counter(type(given).__name__ for run in fights(name, 1 / 3) for given, _ in run)
    assert all(kinds[kind] >= 3 for kind in ("Order", "Join", "Leave", "Edit")), kinds
    assert kinds["Tick"] + kinds["Timeout"] >= 8, kinds


def test_every_mode_has_a_cast():
    assert set(MODE_NAMES) <= set(CASTS)


@each_cast
def test_no_two_fighters_on_their_feet_share_a_tile(name):
    for run in fights(name, 1 / 3):
        for _ in run if run.fight.picture(None, whole=True) else ():
            up = [who for who in run.fight.members() if run.fight.status(who)["state"] == "ok"]
            places = [run.fight.export(who)["place"] for who in up]
            assert len(set(places)) == len(places), places


@each_cast
def test_a_timeout_always_ends_the_wait(name):
    for run in fights(name, 1 / 3):
        before = run.fight.timed, run.fight.waits, ()
        for given, _ in run:
            timed, waits, waiting = before
            if isinstance(given, Timeout) and waiting and not (timed or run.fight.over):
                assert run.fight.timed or run.fight.waits > waits
            before = run.fight.timed, run.fight.waits, list(run.fight.waiting_for())


@each_cast
def test_gauges_stay_within_bounds(name):
    for run in fights(name):
        for _ in run:
            for who in run.fight.members():
                vitals, floors = run.fight.vitals(who), run.cast.floors(run.fight.status(who))
                assert set(vitals) == {*floors, *(f"max{gauge}" for gauge in floors)}
                for gauge, floor in floors.items():
                    assert floor <= vitals[gauge] <= vitals[f"max{gauge}"], (who, gauge)


@each_cast
def test_the_dead_do_nothing(name):
    watched = 0
    for run in fights(name):
        fight, dead = run.fight, {}
        for given, events in run:
            if isinstance(given, Edit):  # A wizard may change them, or raise them.
                dead.pop(given.who, None)
            actions, fallen = run.cast.deeds(events), set()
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


@each_cast
def test_no_legal_order_is_refused(name):
    tried = 0
    for run in fights(name, 1 / 3):
        for step, _ in zip(range(120), run, strict=False):
            if step % 7 == 6 and not run.fight.over:
                members = list(run.fight.members())
                legal = run.fight.legal_orders(members[step % len(members)])
                for order in random.Random(step).sample(legal, min(len(legal), MOST_TRIED)):
                    events = (copy := run.mode.restore(run.fight.snapshot())).apply(order)
                    if copy.waits != run.fight.waits:  # Others' orders may then make it void.
                        events = events[:1]
                    # A round that it sets going may yet make it, or another's order, void.
                    answer = events if run.fight.timed else events[:1]
                    assert "refused" not in [event.type for event in answer], order
                    tried += 1
    assert tried > 100


@each_cast
def test_saving_and_restoring_after_every_input_changes_nothing(name):
    for run in fights(name, 1 / 2):
        restored = run.mode.restore(through_json(run.fight.snapshot()))
        for given, events in run:
            assert restored.apply(given) == events
            restored = run.mode.restore(through_json(restored.snapshot()))
            assert restored.waiting_for() == run.fight.waiting_for()
        assert through_json(restored.snapshot()) == through_json(run.fight.snapshot())


@each_cast
def test_a_record_replays_the_same_under_any_hash_seed(name):
    kept, lived = [], []
    for run in fights(name, 1 / 2):
        events = [*run.opening, *(event for _, events in run for event in events)]
        lived.append(replayer.account(events, run.fight))
        kept.append([run.record.to_json(), run.mode.data()])
    assert [replayer.replayed(*stored) for stored in through_json(kept)] == lived
    for hash_seed in ("1", "4242"):
        printed = subprocess.check_output(
            [sys.executable, "-P", replayer.__file__],
            input=json.dumps(kept).encode(),
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
        )
        assert json.loads(printed) == lived, hash_seed
