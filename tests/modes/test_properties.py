"""What must hold in any fight of any mode."""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from itertools import islice, pairwise

import pytest

from mush.engine.inputs import Edit, Join, Timeout
from mush.modes import MODE_NAMES
from tests.modes import replayer
from tests.modes.random_fight import CASTS, fights, seed_count, through_json
from tests.modes.watched import watched_fights

each_cast = pytest.mark.parametrize("name", CASTS)
MOST_TRIED = 15  # Of one fighter's legal orders at one moment. A map has hundreds.
NOT_DEEDS = ("refused", "departed")


@each_cast
def test_the_fights_have_every_kind_of_input(name):
    played = islice(watched_fights(name), seed_count(name, 1 / 3))
    kinds = Counter(type(step.given).__name__ for _, steps in played for step in steps)
    assert all(kinds[kind] >= 3 for kind in ("Order", "Join", "Leave", "Edit")), kinds
    assert kinds["Tick"] + kinds["Timeout"] >= 8, kinds


def test_every_mode_has_a_cast():
    assert set(MODE_NAMES) <= set(CASTS)


@each_cast
def test_no_two_fighters_on_their_feet_share_a_tile(name):
    for _, steps in watched_fights(name):
        for step in steps:
            assert len(set(step.places)) == len(step.places), step.places


@each_cast
def test_a_timeout_always_ends_the_wait(name):
    for _, steps in watched_fights(name):
        for before, step in pairwise(steps):
            if isinstance(step.given, Timeout) and before.waiting and not before.timed:
                assert step.over or step.timed or step.waits > before.waits


@each_cast
def test_gauges_stay_within_bounds(name):
    for run, steps in watched_fights(name):
        for step in steps:
            for who, vitals in step.vitals.items():
                floors = run.cast.floors(step.status[who])
                assert set(vitals) == {*floors, *(f"max{gauge}" for gauge in floors)}
                for gauge, floor in floors.items():
                    assert floor <= vitals[gauge] <= vitals[f"max{gauge}"], (who, gauge)


@each_cast
def test_the_dead_do_nothing(name):
    watched = 0
    for run, steps in watched_fights(name):
        dead = {}
        for step in steps:
            if isinstance(step.given, Edit):  # A wizard may change them, or raise them.
                dead.pop(step.given.who, None)
            actions, fallen = run.cast.deeds(step.events), set()
            for event in step.events:
                assert event.who not in dead or event.type in NOT_DEEDS, event
                assert event.who not in fallen or not any(event is a for a in actions), event
                if event.type == "died":
                    fallen.add(event.who)
            for who, status in step.status.items():
                if who in dead or status["state"] == "dead":
                    watched += not isinstance(step.given, Join)
                    assert status["state"] == "dead"
                    assert dead.setdefault(who, step.vitals[who]) == step.vitals[who]
                    assert not step.orders_of_the_dead[who] and who not in step.waiting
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


def kept_and_lived(name):
    """Half of the cast's fights: as they would be stored, and as they happened."""
    kept, lived = [], []
    for run, steps in islice(watched_fights(name), seed_count(name, 1 / 2)):
        events = [*run.opening, *(event for step in steps for event in step.events)]
        lived.append(replayer.account(events, run.fight))
        kept.append([run.input_log.to_json(), run.mode.data()])
    return kept, lived


@each_cast
def test_a_record_replays_the_same_under_any_hash_seed(name):
    kept, lived = kept_and_lived(name)
    assert [replayer.replayed(*stored) for stored in through_json(kept)] == lived
    for hash_seed in ("1", "4242"):
        printed = subprocess.check_output(
            [sys.executable, "-P", replayer.__file__],
            input=json.dumps(kept).encode(),
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
        )
        assert json.loads(printed) == lived, hash_seed
