import csv
import io
import json
import os
import pty
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from mush.lab.battle import run
from mush.lab.scenario import load_scenario
from mush.lab.simulation.sweep import parse_range
from mush.lab.simulation.tally import Tally, fight_seed, wilson

SCENARIOS = Path(__file__).parents[2] / "data" / "scenarios"
DUEL, ARMOR = SCENARIOS / "sim-duel.toml", SCENARIOS / "sim-armor.toml"
COMMAND = [sys.executable, "-P", "-m", "mush", "simulate"]


@pytest.fixture
def simulate(mush):
    def ask(*arguments):
        result = mush("simulate", *map(str, arguments), "--jobs", "1", "--json")
        assert (result.exit_code, result.stderr) == (0, "")
        return json.loads(result.stdout)

    return ask


def test_the_report_adds_up_the_fights_that_battle_runs(simulate):
    report = simulate(DUEL, "--fights", 130, "--seed", 5)
    scenario = load_scenario(DUEL)
    outcomes = [run(scenario, fight_seed(5, number)) for number in range(130)]
    assert report["wins"] == Counter(outcome.winner for outcome in outcomes)
    assert report["turns"]["mean"] == pytest.approx(sum(o.moment for o in outcomes) / 130 / 12)
    attacks = [e for o in outcomes for e in o.to_json()["events"] if e["type"] == "attack"]
    assert sum(row["attempts"] for row in report["damage"]) == len(attacks)
    for row in report["damage"]:
        own = [e for e in attacks if (e["who"], e["action"]) == (row["who"], row["action"])]
        sums = [sum(e[key] for e in own) for key in ("hit", "stun", "body")]
        assert [row["hits"], row["STUN"], row["BODY"]] == sums
    assert {run(scenario, s).winner: s for s in report["example_seeds"].values()} == report[
        "example_seeds"
    ]


def test_neither_jobs_nor_hash_seed_changes_a_byte():
    file = SCENARIOS / "bots-free-for-all.toml"
    one, three = (
        subprocess.check_output(
            [*COMMAND, file, "--fights", "75", "--json", "--jobs", n],
            env={**os.environ, "PYTHONHASHSEED": n},
        )
        for n in "13"
    )
    assert one == three
    assert json.loads(one)["fights"] == 75


def test_sides_that_never_win_are_listed(simulate):
    report = simulate(SCENARIOS / "damage-normal-arm.toml", "--fights", 3)
    assert (list(report["wins"].values()), report["draws"], report["unfinished"]) == ([0, 0], 3, 3)


@pytest.mark.parametrize(
    ("wins", "fights", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1)],
)
def test_wilson_intervals(wins, fights, low, high):
    assert wilson(wins, fights)[1:] == pytest.approx((low, high), abs=1e-4)


def test_lengths():
    tally = Tally(Counter(red=10), lengths=Counter({6: 5, 24: 4, 54: 1}))
    assert tally.turns() == {"mean": 1.5, "shortest": 0.5, "median": 0.5, "p90": 2, "longest": 4.5}
    assert tally.by_turn() == {1: 5, 2: 4, 5: 1}


def test_ranges():
    assert parse_range("10..20:5, 1-2,-3,2") == [-3, 1, 2, 10, 15, 20]


def test_a_sweep_finds_the_even_value(simulate):
    report = simulate(ARMOR, "--fights", 60, "--sweep", "bo.Armor=0,9,30")
    rates = [point["win_rates"]["blue"]["rate"] for point in report["points"]]
    assert rates[0] < 0.3 < rates[1] < 0.9 < rates[2]
    assert (report["sweep"], report["nearest_even"]) == ("Bo.armor", 9)
    assert report["points"][0]["wins"] == simulate(ARMOR, "--fights", 60)["wins"]


def test_a_sweep_replaces_what_the_file_gives(simulate, tmp_path):
    file = tmp_path / "tough.toml"
    file.write_text(ARMOR.read_text() + 'GRANTS = ["Armor 20"]\n')
    swept = simulate(file, "--fights", 20, "--sweep", "blue/armor=0")["points"][0]
    assert swept["wins"] == simulate(ARMOR, "--fights", 20)["wins"]
    file.write_text(ARMOR.read_text() + "stats = { str = 60 }\n")
    swept = simulate(file, "--fights", 20, "--sweep", "Bo.STR=13")["points"][0]
    assert swept["wins"] == simulate(ARMOR, "--fights", 20)["wins"]


def test_the_shipped_species_are_balanced(simulate):
    report = simulate("--round-robin", "species", "--fights", 120)
    assert report["fights"] == 15 * 120 == sum(report["wins"].values()) + report["draws"]
    assert all(one["low"] < 0.65 and one["high"] > 0.35 for one in report["standings"])


def test_a_round_robin_of_bots(simulate):
    report = simulate("--round-robin", "bots", "--fights", 1)
    pairs = {(pair["entrant"], pair["opponent"]): pair for pair in report["pairs"]}
    assert pairs["aggressive", "dummy"]["wins"] == pairs["dummy", "aggressive"]["losses"] == 1
    assert pairs["guard", "dummy"]["score"] == 0.5


def test_names_stay_text(mush, tmp_path):
    file, page = tmp_path / "odd.toml", tmp_path / "report.html"
    text = DUEL.read_text().replace('"red"', '"=1+<script>"')
    file.write_text(text.replace("fighters.Bo", 'fighters."<img src=x>"'))
    for sweep in ([], ["--sweep", "<img src=x>.STR=9..10"]):
        assert mush("simulate", file, "--fights", "9", "-o", page, *sweep).exit_code == 0
        html = page.read_text()
        assert "<svg" in html and "&lt;script&gt;" in html and "&lt;img" in html
        assert "<script" not in html and "<img" not in html
    output = mush("simulate", file, "--fights", "9", "--format", "csv").stdout
    assert next(csv.DictReader(io.StringIO(output)))["side"] == "'=1+<script>"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Name a scenario"),
        (["missing.toml"], "missing.toml"),
        ([DUEL, "--fights", "0"], "--fights"),
        ([DUEL, "--sweep", "armor"], "FIGHTER.WHAT=RANGE"),
        ([DUEL, "--sweep", "Cy.STR=1..2"], "Cy"),
        ([DUEL, "--sweep", "Bo.armour=1..2"], "armour"),
        ([DUEL, "--sweep", "Bo.SPD=1..13"], "Bo.SPD=13"),
        ([DUEL, "--sweep", "Bo.STR=5..1"], "upward"),
        ([DUEL, "--sweep", "Bo.STR=1..999999999"], "at most 200"),
        ([DUEL, "-o", "no/such/report.csv"], "not a folder"),
        ([SCENARIOS / "bots-free-for-all.toml", "--round-robin", "bots"], "two sides"),
    ],
)
def test_bad_input_names_its_cause(mush, arguments, cause):
    result = mush("simulate", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_mistake_found_in_a_worker_is_reported_as_any_other(tmp_path):
    file = tmp_path / "few.toml"
    order = '[[orders]]\nat = "1.1"\nwho = "Ann"\ndo = "strike Bo"\n'
    dice = "dice = { hit = [1, 1, 1], damage = [1] }\n"
    file.write_text(f"[fighters.Ann]\n[fighters.Bo]\n{order}{dice}")
    result = subprocess.run([*COMMAND, file, "--jobs", "2"], capture_output=True, text=True)
    assert result.returncode == 2
    assert "orders[1].dice.damage" in result.stderr and "Traceback" not in result.stderr


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_leaves_nothing_behind():
    screen, terminal = pty.openpty()
    command = [*COMMAND, DUEL, "--fights", "100000", "--jobs", "2"]
    # A shell's background job inherits an ignored SIGINT.
    hearing = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, stderr=terminal, start_new_session=True, **hearing) as process:
        shown = b""
        while b"00/100000" not in shown:
            shown += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait() == 130
    shown += os.read(screen, 4096)
    os.close(screen), os.close(terminal)
    assert b"interrupted" in shown and b"Traceback" not in shown
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
