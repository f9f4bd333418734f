import re
import tomllib
from pathlib import Path

import pytest

from mush.combat.missions.file import Catalogue, read_mission
from mush.datafile import DataError
from mush.lab.scenario import read_scenario
from tests.missions.yard import YARD, fight_in


def test_every_shipped_mission_reads():
    catalogue = Catalogue(None)
    assert catalogue.names()
    assert all(catalogue.load(name).header.briefing for name in catalogue.names())


def test_a_mission_is_also_a_scenario():
    assert len(read_scenario(tomllib.loads(YARD), "yard.toml").bots) == 6


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("seat = true, own", "own", "fighters.Lead.own: goes only with seat = true"),
        ('easy = "random"', 'easy = "randon"', "difficulties.easy: .* did you mean random"),
        ("Wren =", '"#1" =', "fighters.#1: a name starts with a letter"),
        ("Wren =", "GUS =", "fighters.Gus: is given twice"),
        ('"H-4"', '"Z-9"', "fighters.Hob.place: the map has no tile"),
        ('side = "Red", ', "", "fighters.Gus.side: is missing"),
        ('side = "Red"', 'side = "blue"', "all on one side"),
        ("title =", "titel =", "titel: unknown key"),
    ],
)
def test_a_mistake_is_named(old, new, complaint):
    with pytest.raises(DataError, match=complaint):
        read_mission("yard", tomllib.loads(YARD.replace(old, new)), "yard.toml")


def test_a_changed_file_is_read_again_and_only_a_wizard_sees_its_path(table, tmp_path):
    (tmp_path / "missions" / "yard.toml").write_text(YARD.replace("H-4", "Z-9"))
    told = table.player("Ann")("+mission/start")
    assert "has a mistake" in told
    assert str(tmp_path) not in told
    assert "fighters.Hob.place" in table.wizard()("+mission")
    assert fight_in(table) is None


def test_a_rooms_mode_offers_its_missions_and_only_a_builder_chooses(table):
    wizard = table.wizard("@mission default")
    assert "No mission is offered" in wizard("+mission")
    assert "is for missions" in wizard("@mode here=magnum")
    assert re.search(r"yard +The Yard", wizard("+mission"))
    assert "Permission denied" in table.player("Ann")("@mission yard")


def test_the_manuals_example_is_played_in_another_mode(table, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "build/mission-making.md").read_text()
    (tmp_path / "missions" / "yard.toml").write_text(manual.split("```toml")[1].split("```")[0])
    ann = table.player("Cy", "+mission/start easy")
    for _ in range(300):
        if fight_in(table) is None:
            break
        told = ann("strike gus")
        if fight_in(table) and "declared" not in told:
            told = ann("end")
        table.tick()
    assert re.search("The Yard is (won|lost)", told + ann.read())


@pytest.mark.parametrize(
    ("setup", "key"),
    [
        ('first = "rde"', "first"),
        ('briefed = ["blue", "rde"]', r"briefed\[2\]"),
        ('objectives = [{ side = "rde", kind = "eliminate" }]', r"objectives\[1\].side"),
    ],
)
def test_a_setup_names_only_sides_that_have_fighters(setup, key):
    fighters = {side: {"side": side, "bot": "random", "seat": True} for side in ("Red", "Blue")}
    raw = {"mode": "magnum", "setup": tomllib.loads(setup), "fighters": fighters}
    for read in (lambda: read_mission("m", raw, "m.toml"), lambda: read_scenario(raw, "m.toml")):
        with pytest.raises(DataError, match=f'setup.{key}: no fighter is on the side "rde"'):
            read()
