"""Shipped scenarios against their transcripts. UPDATE_GOLDEN=1 writes the transcripts afresh."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from mush.bots.styles import styles_for
from mush.lab.battle import run
from mush.lab.scenario import load_scenario
from mush.modes import load_mode

SCENARIOS = sorted((Path(__file__).parents[2] / "data" / "scenarios").glob("*.toml"))
GOLDEN = Path(__file__).parent / "golden"
COMMAND = [sys.executable, "-P", "-m", "mush", "battle"]


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_transcript_is_unchanged(mush, path):
    result = mush("battle", path, "--detail", "rolls")
    assert (result.exit_code, result.stderr) == (0, "")
    golden = GOLDEN / f"{path.stem}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(result.stdout, encoding="utf-8")
    assert result.stdout == golden.read_text(encoding="utf-8")


def test_every_transcript_has_its_scenario():
    assert {path.stem for path in GOLDEN.iterdir()} == {path.stem for path in SCENARIOS}


def test_bot_battles_cover_every_species_and_style():
    files = [tomllib.loads(path.read_text()) for path in SCENARIOS]
    bots = [one for file in files for one in file["fighters"].values() if "bot" in one]
    assert {bot.get("species") for bot in bots} >= set(load_mode("hero").book.species)
    assert {bot["bot"] for bot in bots} >= {*styles_for("hero"), "scripted"}


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_a_loaded_scenario_runs_again_the_same_with_or_without_its_log(path):
    scenario = load_scenario(path)
    first = run(scenario)
    run(scenario, seed=99)
    assert run(scenario) == first
    bare = run(scenario, keep_log=False)
    assert (bare.winner, bare.fighters, bare.log) == (first.winner, first.fighters, [])


def test_output_does_not_depend_on_the_hash_seed():
    outputs = [
        subprocess.run(
            [*COMMAND, "--json", *SCENARIOS],
            env={**os.environ, "PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in ("1", "2")
    ]
    assert outputs[0] == outputs[1]
    assert len(outputs[0].splitlines()) == len(SCENARIOS)


def test_a_closed_pipe_is_quiet():
    read, write = os.pipe()
    os.close(read)
    result = subprocess.run([*COMMAND, SCENARIOS[0]], stdout=write, stderr=subprocess.PIPE)
    os.close(write)
    assert (result.returncode, result.stderr) == (141, b"")
