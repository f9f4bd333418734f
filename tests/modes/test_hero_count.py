"""What must hold in any fight on Hero's count of segments, at either pace."""

from collections import Counter

import pytest

from tests.modes.cast_hero import HeroCast
from tests.modes.random_fight import CASTS, cast_of
from tests.modes.watched import watched_fights

pytestmark = pytest.mark.parametrize("name", [n for n in CASTS if isinstance(cast_of(n), HeroCast)])


def test_nobody_acts_without_a_phase(name):
    for run, steps in watched_fights(name):
        last = {}
        for step in steps:
            for event, moment in run.cast.actions(step.events):
                if event.who in last:  # One may arrive with a Phase in hand.
                    since = range(last[event.who] + 1, moment + 1)
                    assert any(run.cast.has_phase(run.recruits[event.who], m) for m in since), event
                last[event.who] = moment
        assert last


def test_nobody_recovers_twice_in_a_turn(name):
    recoveries = Counter(
        (run.input_log.seed, event.who, event.turn)
        for run, steps in watched_fights(name)
        for step in steps
        for event in step.events
        if run.cast.is_recovery(event)
    )
    assert set(recoveries.values()) == {1}, recoveries.most_common(1)
