"""The lab's tools on a firefight."""

import json

import pytest
from click.testing import CliRunner

from mush.cli import main
from tests.chronicles import history_of
from tests.modes.random_fight import NAMES, RandomFight

DUEL = """
mode = "magnum"
turns = 12
map.levels = [{ tiles = ["....."] }]
[fighters]
Ann = { side = "blue", place = "A-1", weapon = "pistol", script = ["shoot Bo"] }
Bo = { side = "red", place = "D-1", weapon = "pistol", script = ["shoot Ann"] }
"""


def mush(*args):
    result = CliRunner().invoke(main, [str(arg) for arg in args], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def duel(tmp_path):
    (path := tmp_path / "duel.toml").write_text(DUEL)
    return path


@pytest.mark.parametrize("key", ["Ann.skills.sidearms=1,150", "blue.level=1,60"])
def test_a_sweep_reaches_the_sheet(duel, key):
    report = mush("simulate", duel, "--sweep", key, "--fights", 10, "--jobs", 1, "--json")
    low, high = json.loads(report)["points"]
    assert low["wins"]["blue"] < high["wins"]["blue"]


def test_a_report_counts_the_damage_of_each_weapon(duel):
    report = json.loads(mush("simulate", duel, "--fights", 4, "--jobs", 1, "--json"))
    assert {row["label"] for row in report["damage"]} == {"10mm pistol"}
    assert all(row["DAMAGE"] > 0 for row in report["damage"])


def test_a_saved_fight_replays_and_exports(tmp_path):
    fight = RandomFight("magnum", 1, share=1 / 3)
    list(fight)
    history = history_of(fight.input_log, {who: who for who in NAMES}, lambda _: fight.mode)
    (saved := tmp_path / "fight.json").write_text(json.dumps(history.to_json()))
    mush("replay", saved, "--scenario", tmp_path / "out.toml")
    assert json.loads(mush("battle", tmp_path / "out.toml", "--json"))["events"]
