"""An imported character in scenarios and in the game."""

import json

import pytest

from mush.datafile import DataError
from mush.modes import load_mode
from tests.designer.files import SIXTH, hdc, power, tag
from tests.designer.test_importing import mush
from tests.table import Table

SUNLIGHT = tag("MODIFIER", XMLID="LIMITEDPOWER", BASECOST="-1.0", ALIAS="Only in sunlight")
BODY = tag(
    "POWERS",
    power("ENERGYBLAST", 8, SUNLIGHT, NAME="Fire Bolt", INPUT="ED"),
    tag("LIST", ID=1, ALIAS="Tricks"),
    power("RKA", 1, NAME="Dart", PARENTID=1),
    power("RKA", 2, NAME="Dart", PARENTID=1),
    power("CUSTOMPOWER", NAME="Hunch"),
) + tag("SKILLS", tag("SKILL", XMLID="STEALTH", ALIAS="Stealth", CHARACTERISTIC="DEX"))
SCENARIO = """
[hero]
hit_locations = false
[fighters.Ann]
sheet = "{file}"
stats = {{ STUN = 33 }}
target = "Bo"
{more}
[fighters.Bo]
stats = {{ DEX = 9, ED = 0, STUN = 99 }}
"""
ORDER = """[[orders]]
at = "1.1"
who = "Ann"
do = "attack Fire Bolt"
dice = { hit = [1, 2, 3], damage = [2, 2, 2, 2, 2, 2, 2, 2] }
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "ann.hdc").write_text(hdc(SIXTH, "Ann", BODY, DEX=5, OCV=4), "utf-16")
    return tmp_path


@pytest.fixture
def game(folder):
    table = Table(game__import_folder=folder)
    ann = table.player("Ann")
    return ann, table.wizard("@import ann.hdc=Ann")


def scenario(folder, file="ann.hdc", more="", orders=ORDER):
    (path := folder / "fight.toml").write_text(SCENARIO.format(file=file, more=more) + orders)
    return path


def purchases(player):
    return json.loads(player("+export")).get("purchases")


@pytest.mark.parametrize("file", ["ann.hdc", "ann.json"])
def test_a_scenario_takes_a_fighter_from_the_file_beside_it(folder, game, file):
    (folder / "ann.json").write_text(game[0]("+export"))
    result = json.loads(mush("battle", scenario(folder, file), "--json").output)
    (attack,) = (event for event in result["events"] if event["type"] == "attack")
    assert (attack["stun"], attack["needs"]) == (16, 11 + 7 - 3)
    assert result["fighters"]["Ann"]["STUN"] == 33


def test_child_processes_read_the_file_too(folder):
    path = scenario(folder, more='bot = "aggressive"', orders="")
    one, two = (mush("simulate", path, "--fights", 4, "--jobs", n, "--json") for n in (1, 2))
    assert json.loads(one.output)["wins"] == json.loads(two.output)["wins"]
    assert json.loads(one.output)["wins"]["Ann"] == 4


def test_a_missing_file_is_named(folder):
    result = mush("battle", scenario(folder, "nobody.hdc"))
    assert result.exit_code == 2
    assert "fighters.Ann.sheet: nobody.hdc: no such file" in result.output


def recruited(*powers):
    described = {"edition": 6, "purchases": {"powers": list(powers)}}
    return load_mode("hero").recruit("Ann", described, "x.toml")["sheet"]["purchases"]


def test_a_data_file_writes_purchases_briefly():
    slot = {"buy": "flash:sightgroup 4", "values": {"ULTRA_SLOT": True}, "modifiers": ["FOCUS:OAF"]}
    (stored,) = recruited({"buy": "MULTIPOWER", "base": 20, "parts": [slot]})
    (flash,) = stored["parts"]
    assert (stored["edition"], stored["base"]) == (6, "20")
    assert (flash["xmlid"], flash["option"], flash["levels"]) == ("FLASH", "SIGHTGROUP", 4)
    assert (flash["values"], flash["modifiers"][0]["option"]) == ({"ULTRA_SLOT": "Yes"}, "OAF")


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("RKA two", "write an XMLID"),
        ("ENERGYBLST 4", "did you mean ENERGYBLAST"),
        ({"buy": "RKA 1", "modifiers": ["FOCUS:OAFF"]}, r"modifiers\[1\].*did you mean OAF"),
        ({"buy": "RKA 1", "adders": ["PLUSONEPIPS"]}, "did you mean PLUSONEPIP"),
        ({"buy": "RKA 1", "nmae": "Zap"}, "did you mean name"),
    ],
)
def test_a_mistake_in_a_data_file_is_named(written, cause):
    with pytest.raises(DataError, match=rf"x.toml: purchases.powers\[1\].*{cause}"):
        recruited(written)


def test_the_sheet_shows_costs_dice_rolls_and_what_is_ruled(game):
    ann, _ = game
    shown = " ".join(ann("+sheet").split())
    for said in (
        "20 4 Fire Bolt (Blast): 8d6",
        "sunlight [ruled]",
        "Power) [ruled]",
        "Stealth: 12-",
    ):
        assert said in shown
    assert "points in the 6th edition" in shown
    assert "Stealth" in ann("+sheet/skills")
    assert "Stealth" in ann("@listskills")
    assert "Stealth" not in ann("+sheet/powers") + ann("@listpowers")
    assert "None." in ann("+sheet/perks")


def test_a_purchase_is_revoked_by_name(game):
    ann, wizard = game
    assert "More than one" in wizard("@revoke Ann=dart")
    assert "Revoked Dart" in wizard("@revoke Ann=dart_2")
    assert "Revoked Fire Bolt" in wizard("@revoke Ann=fire bolt")
    assert [part["levels"] for part in purchases(ann)[1]["parts"]] == [1]
    assert "Fire Bolt" not in ann("+sheet")


def test_whatever_rebuilds_a_sheet_keeps_its_purchases(game):
    ann, wizard = game
    before = purchases(ann)
    for line in ("@setstat Ann/STR=18", "@grant Ann=armor 2", "@revoke Ann=armor"):
        wizard(line)
    wizard("@species Ann=Gorn")
    assert purchases(ann) == before
    assert "OCV 7" in ann("+sheet")
    wizard("@template/save twin=Ann")
    assert "Fire Bolt" in wizard("@template twin")
    wizard("@spawn twin")
    (twin,) = (o for o in ann.table.game.world.objects.values() if o.name.startswith("Ann "))
    assert json.loads(wizard(f"+export {twin.ref}"))["purchases"] == before


def test_help_describes_an_own_power(game):
    assert "8d6" in game[0]("help fire bolt")
