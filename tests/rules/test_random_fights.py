"""What must hold in any Hero fight. What holds in every mode is in tests/modes."""

import pytest

from mush.display.narration import Narrator
from mush.engine.events import Clearance, visible_fields
from mush.rules.hero.entries import as_written
from tests.modes.random_fight import RandomFight
from tests.rules.arena import MODIFIED, through_json
from tests.statuses import status_in

WORDINGS = Narrator.load("hero").wordings

pytestmark = pytest.mark.parametrize("seed", range(24))


def test_holds_are_mutual_and_what_lingers_stays_in_bounds(seed):
    run = RandomFight("hero", seed)
    for _ in run:
        everyone = run.fight.fighters
        for me in everyone.values():
            if me.holding:
                assert everyone[me.holding].held_by == me.id
                assert me.state == "ok" and not me.held_by
            if me.held_by:
                assert everyone[me.held_by].holding == me.id and me.up
            assert "entangled" not in me.conditions or me.conditions["entangled"].body > 0
            assert min(me.derived.stats.values()) >= 0
            assert not me.winding or me.lands_at >= run.fight.now
            assert all(
                n <= as_written(MODIFIED.grantable[key])["charges"]
                for key, n in (me.used or {}).items()
            )


def test_the_state_matches_the_gauges(seed):
    run = RandomFight("hero", seed)
    for _ in run:
        for me in (status_in(run.fight, who) for who in run.fight.members()):
            if me["state"] != "dead":
                assert me["stun"] <= 0 if me["state"] == "out" else me["stun"] >= 0
            if me["state"] in ("out", "dead"):
                assert not (me["queued"] or me["standing"] or me["maneuver"] or me["phase_held"])


def test_whatever_happens_is_json_and_has_words(seed):
    for _, events in RandomFight("hero", seed):
        for event in events:
            if known := visible_fields(event, Clearance.REFEREE, str):
                assert through_json(known) == known
                key = f"{event.type}.{known['outcome']}" if "outcome" in known else event.type
                assert key in WORDINGS
