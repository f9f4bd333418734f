"""+combat/log/text, /html and /scenario."""

import json
import os

import pytest
from click.testing import CliRunner

from commands.hero import hero_view
from mush.cli import replay
from mush.combat.archive import history_from
from mush.display.narration import Detail
from mush.lab.battle import run
from mush.lab.expectations import unmet
from mush.lab.scenario import load_scenario
from mush.lab.transcript import transcript
from tests.table import Table


@pytest.fixture
def open_umask():
    was = os.umask(0o022)
    yield
    os.umask(was)


def fought(folder):
    table = Table(game__export_folder=folder)
    wizard = table.wizard("arena")
    ann, _ = table.player("Ann", "arena"), table.player("Bo", "arena")
    wizard("@setstat Bo/STUN=77")
    ann("strike/repeat Bo")
    table.tick(14)
    wizard("+gm/damage Bo=9/1", "+gm/undo", "+gm/modifier Bo=DCV -2")
    table.tick(9)
    wizard("+gm/end")
    return table, wizard, ann


def test_a_gm_gets_a_file_of_each_kind(tmp_path):
    table, wizard, _ = fought(tmp_path / "out")
    for kind in ("text", "html", "scenario", "scenario"):
        assert "Fight 1 is written to" in wizard(f"+combat/log/{kind} 1")
    files = {path.suffix: path for path in (tmp_path / "out").iterdir()}
    assert len(list((tmp_path / "out").iterdir())) == 3
    assert "(undone)" in files[".txt"].read_text()
    assert "<del>" in files[".html"].read_text()
    scenario = load_scenario(files[".toml"])
    outcome = run(scenario)
    assert unmet(scenario.expectations, outcome) == []
    bo = hero_view(table.game, table.game.world.players["bo"]).vitals()
    assert outcome.fighters["Bo"].gauges["STUN"] == bo["stun"]
    assert files[".toml"].name in wizard("@audit")
    told = "\n".join(transcript(outcome, table.game.presenter.narrator, Detail.NORMAL))
    assert "It ends with no winner" in told


def test_exports_are_for_the_servers_own_user_alone(tmp_path, open_umask):
    _, wizard, _ = fought(folder := tmp_path / "out")
    wizard(*(f"+combat/log/{kind} 1" for kind in ("text", "html", "scenario")))
    assert folder.stat().st_mode & 0o777 == 0o700
    assert [path.stat().st_mode & 0o777 for path in folder.iterdir()] == [0o600] * 3


def test_so_is_all_that_mush_replay_writes(tmp_path, open_umask):
    table, _, _ = fought(tmp_path)
    saved = tmp_path / "given.json"
    saved.write_text(json.dumps(history_from(table.disk.read(1)).to_json()))
    outputs = [tmp_path / kind for kind in ("save", "text", "html", "scenario")]
    outputs[0].write_text("An older file, which all could read.")
    flags = [f"--{path.name}={path}" for path in outputs]
    assert CliRunner().invoke(replay.command, [str(saved), *flags]).exit_code == 0
    assert [path.stat().st_mode & 0o777 for path in outputs] == [0o600] * 4
    assert json.loads(outputs[0].read_text())["number"] == 1


def test_a_fighter_is_shown_their_own_text_and_writes_nothing(tmp_path):
    table, _, ann = fought(tmp_path)
    shown = ann("+combat/log/text 1")
    assert "hit " in shown  # Her own dice.
    assert "/77" not in shown
    assert "Only a GM" in ann("+combat/log/html 1")
    assert "strike" not in table.player("Cy")("+combat/log/text 1")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("name", "said"), [("", "game.export_folder"), ("file", "Nothing was")])
def test_a_folder_that_cannot_be_used_is_named(tmp_path, name, said):
    (tmp_path / "file").touch()
    _, wizard, _ = fought(name and tmp_path / name)
    assert said in wizard("+combat/log/text 1")
