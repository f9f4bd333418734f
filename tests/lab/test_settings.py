"""Scenarios on maps, and at the pace of poses."""

import pytest

from mush.engine.input_log import InputLog
from mush.engine.inputs import TICK, Join, Order
from mush.lab.scenario import load_scenario
from mush.reports.text import as_text
from tests.chronicles import history_of

LEVEL = 'tiles = ["...#..", "...#.."]\n'
CAST = """
[fighters]
Ann = { side = "red", place = "a1" }
Bo = { side = "blue", place = "C-2" }
Lurker = { side = "blue", place = "E-1" }
"""
MOVES = """
[[orders]]
at = "1.1"
who = "Ann"
do = "move B-1"
[[orders]]
at = "1.1"
who = "Lurker"
do = "move F-1"
"""
WALLED = f"[[map.levels]]\n{LEVEL}{CAST}{MOVES}"
DUEL = '[fighters]\nAnn.target = "Bo"\nBo.target = "Ann"\n'


def order(who, do, at=None):
    return f'[[orders]]\nwho = "{who}"\ndo = "{do}"\n' + (f'at = "{at}"\n' if at else "")


def switch(mode, at=None):
    step = f'[[orders]]\nhost = "arrange"\nvalues = {{ change = "mode", value = "{mode}" }}\n'
    return step + (f'at = "{at}"\n' if at else "")


def test_a_map_can_be_inline_beside_the_file_or_in_the_data_folder(report, tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "cell.toml").write_text(f"[[levels]]\n{LEVEL}")
    inline = report(WALLED + '[expect]\nAnn.place = "b1"')
    assert [one["place"] for one in inline["fighters"].values()] == ["B-1", "C-2", "F-1"]
    assert report(f'map = "maps/cell.toml"{CAST}{MOVES}') == inline
    assert report(f'MAP = "Cell"{CAST}{MOVES}', "--data", tmp_path) == inline


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f'map = "ruin"\n{DUEL}', 'map: there is no map "ruin"'),
        (f'map = "lost.toml"\n{DUEL}', "lost.toml"),
        (f"map = 3\n{DUEL}", "map: expected a map's name"),
        (f'[[map.levels]]\ntiles = ["..", ".?"]\n{DUEL}', "row 2, column 2"),
        (WALLED.replace("a1", "Q-9"), "fighters.Ann.place: the map has no tile 'Q-9'"),
        (CAST, "fighters.Ann.place: needs a map"),
        (WALLED + '[expect]\nAnn.place = "Q-9"', "expect.Ann.place: the map has no tile"),
        (f"setup.prize = 1\n{DUEL}", "fight.toml: setup: "),
        (DUEL + order("Ann", "strike"), "orders[1].at: is missing"),
        (DUEL + switch("poised", "1.1"), "orders[1].values.value: a hero fight cannot switch"),
        (f'mode = "posed"\n{DUEL}{switch("hero")}{order("Ann", "strike")}', "orders[2].at: is"),
    ],
)
def test_a_mistake_names_its_key(battle, text, said):
    result = battle(text)
    assert result.exit_code == 2 and said in result.stderr


def test_a_wrong_place_fails_and_a_taken_one_warns(battle):
    result = battle(WALLED.replace("C-2", "A-1") + '[expect]\nLurker.place = "E-1"')
    assert result.exit_code == 1
    assert "expected E-1, got F-1" in result.stderr
    assert "fighters.Bo.place: A-1 is not free" in result.stderr


@pytest.mark.parametrize("flags", [["--json"], ["--detail", "rolls"]])
def test_one_fighters_view_has_nothing_of_the_unseen(battle, flags):
    assert "F-1" in battle(WALLED, *flags).stdout
    seen = battle(WALLED, "--as", "ann", *flags).stdout
    assert "B-1" in seen and "Lurker" not in seen and "F-1" not in seen
    assert "--as" in battle(WALLED, "--as", "Zed", *flags).stderr


def test_a_fighters_log_names_the_unseen_only_once_it_is_over(tmp_path):
    (path := tmp_path / "fight.toml").write_text(WALLED)
    scenario = load_scenario(path)
    mode = scenario.mode
    input_log = InputLog(mode.name, mode.version, mode.digest, 1, 1, "staged")
    moves = [Order("Bo", "move", argument="B-2"), Order("Lurker", "move", argument="F-1"), TICK]
    for given in (*scenario.setting.steps, *map(Join, scenario.fighters.values()), *moves):
        input_log.add(given)
    during = as_text(history_of(input_log, {}, lambda _: mode), ["Ann"])
    assert "Bo" in during and "Lurker" not in during and "F-1" not in during
    assert "Lurker" in as_text(history_of(input_log, {}, lambda _: mode, ended=5), ["Ann"])


def test_posed_orders_are_typed_as_they_are_waited_for(report):
    orders = order("Ann", "strike") + order("Ann", "kick") + order("Bo", "strike")
    events = report(f'mode = "posed"\nhero.hit_locations = false\n{DUEL}{orders}')["events"]
    attacks = [event for event in events if event["type"] == "attack"]
    assert sorted((a["who"], a["action"]) for a in attacks[:3]) == [
        ("Ann", "kick"),
        ("Ann", "strike"),
        ("Bo", "strike"),
    ]
    assert not any(attack["location"] for attack in attacks)


def test_a_fight_switches_pace_and_back(report):
    orders = switch("posed", "1.2") + order("Ann", "strike") + order("Bo", "dodge")
    orders += switch("hero") + order("Bo", "kick", "3.1")
    attacks = [e for e in report(DUEL + orders)["events"] if e["type"] == "attack"]
    assert [(a["who"], a["turn"]) for a in attacks] == [("Ann", 1), ("Bo", 3)]
