"""Any fight of any mode can be written out, and its scenario comes out the same."""

import tomllib

import pytest

from mush.lab.battle import run
from mush.lab.expectations import unmet
from mush.lab.scenario import read_scenario
from mush.reports.page import as_html
from mush.reports.scenario import as_scenario
from mush.reports.text import as_text
from tests.chronicles import history_of
from tests.modes.random_fight import CASTS, NAMES, RandomFight


@pytest.mark.parametrize("seed", [1, 3, 5])  # Those of live fights.
@pytest.mark.parametrize("name", CASTS)
def test_a_fight_is_written_out_and_runs_again(name, seed):
    fight = RandomFight(name, seed, share=1 / 3)
    blows = [(e.who, e.turn, e.hit) for _, events in fight for e in events if hasattr(e, "hit")]
    history = history_of(fight.input_log, {who: who for who in NAMES}, lambda _: fight.mode)
    assert "<svg" in as_html(history)
    assert len(as_text(history, [*fight.fight.members()][:1])) < len(as_text(history))
    scenario = read_scenario(tomllib.loads(as_scenario(history)), "export.toml")
    outcome = run(scenario)
    assert unmet(scenario.expectations, outcome) == []
    assert all("is not free" in warning for warning in outcome.warnings)
    assert [(e.turn, e.hit) for e in outcome.log if hasattr(e, "hit")] == [b[1:] for b in blows]
