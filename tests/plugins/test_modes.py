"""A whole mode from a plugin: played, broken, upgraded and removed."""

import json
import shutil

import pytest
from click.testing import CliRunner

from mush import plugins
from mush.cli import main
from mush.datafile import DataError
from mush.modes import load_mode
from tests.table import Table


@pytest.fixture(autouse=True)
def _duel(folder):
    folder.add("duel")


def start(folder):
    table = Table(game__plugin_folder=folder)
    wizard = table.wizard("@dig/teleport Heath", "@mode duel")
    assert "Pistols at Dawn" in wizard("+mission/start dawn")
    return table, wizard


def finish(table, wizard):
    said = ""
    while table.game.fighters.seated(wizard.obj):
        assert len(said) < 5000, said
        said += wizard("jab Blue") + "\n"
        table.tick(2)
        said += wizard.read()
    return said


def battle(folder):
    file = folder.path / "duel" / "data" / "missions" / "dawn.toml"
    return CliRunner().invoke(main, ["battle", "--plugins", str(folder), "--json", str(file)])


def test_each_party_has_its_own_and_can_resume_it(folder):
    table, wizard = start(folder)
    ann = table.player("Ann")
    wizard("@teleport *Ann=here")
    ann("+mission/start dawn", "jab Blue")
    table.tick(2)
    before = table.game.fighters.seated(ann.obj).fight.snapshot()
    ann("+mission/leave")
    assert "The duel goes to" in finish(table, wizard) and "jabs" not in ann.read()
    ann("+mission/resume")
    assert table.game.fighters.seated(ann.obj).fight.snapshot() == before
    assert "The duel goes to" in finish(table, ann)


def test_it_is_played_in_a_mission_against_its_bot(folder, caplog):
    table, wizard = start(folder)
    assert "a die of damage" in wizard("help jab")
    assert "take turns" in wizard("help duel")
    assert "duel orders" in wizard("help commands")
    assert "jab Blue" in wizard("hint")
    assert "no switch" not in wizard("+sheet/duel", "+xp/duel", "+chargen/duel")
    said = finish(table, wizard)
    assert "Red jabs Blue" in said and "Blue jabs Red" in said and "The duel goes to" in said
    assert "Blue jabs Red" in wizard("+combat/log 1")
    assert "fault" not in caplog.text


def test_its_bots_fight_in_mush_battle(folder):
    outcome = json.loads(battle(folder).stdout)
    assert {event["who"] for event in outcome["events"] if event["type"] == "jab"} == {
        "Red",
        "Blue",
    }
    assert outcome["fighters"][outcome["winner"].title()]["state"] == "ok"


def test_a_fault_in_mush_battle_names_the_line(folder):
    file = folder.edit("duel/bots.py", "return asked", "return 1 / 0, asked")
    result = battle(folder)
    assert result.exit_code == 2
    assert f"plugin duel: {file}, line 2: ZeroDivisionError" in result.output


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("rules.py", "import copy", "import cpy", r"rules.py, line 1: ModuleNotFoundError"),
        ("bots.py", "def jabber", "def jaber", r"bots.py, line 5: NameError"),
        ("__init__.py", "DuelMode", "Duelmode", "Duelmode"),
        ("data/duel/rules.toml", "12", "'x'", "rules.toml: hp"),
        ("data/duel/messages.toml", "stopped", "stoped", "fight_end.stopped"),
    ],
)
def test_a_mode_that_would_not_load_stops_the_launch(folder, name, old, new, said):
    folder.edit(f"duel/{name}", old, new)
    with pytest.raises(DataError, match=f"plugin duel: .*{said}"):
        Table(game__plugin_folder=folder)


JAB = 'self.fighters[target]["hp"] -= damage'


@pytest.mark.parametrize("fault", ["1 / 0", 'self.fighters[who]["odd"] = {1}', "damage = {1}"])
@pytest.mark.parametrize("who", ["Red", "Blue"])
def test_a_fault_in_the_rules_hurts_only_that_order_or_mission(folder, caplog, fault, who):
    folder.edit("duel/rules.py", JAB, f"{JAB}\n        if who == {who!r}: {fault}")
    table, wizard = start(folder)
    mission = table.game.fighters.seated(wizard.obj)
    before, said = mission.fight.snapshot(), wizard("jab Blue")
    table.tick(3)
    if who == "Red":
        assert "Something went wrong" in said and mission.fight.snapshot() == before
    else:
        assert "is called off" in said + wizard.read()
        assert "A fault in plugin duel" in caplog.text
    assert not table.game.paused


def digest(folder):
    folder.unload()
    plugins.load(str(folder))
    return load_mode("duel").digest


def test_the_digest_follows_the_version_or_else_the_source(folder):
    first = digest(folder)
    folder.edit("duel/rules.py", "1 + self", "2 + self")
    assert digest(folder) == first
    folder.edit("duel/__init__.py", '"1"', '"2"')
    assert (second := digest(folder)) != first
    folder.edit("duel/__init__.py", '__version__ = "2"', "")
    assert (third := digest(folder)) != second
    folder.edit("duel/rules.py", "2 + self", "3 + self")
    assert digest(folder) != third


def test_a_mission_goes_on_after_an_upgrade(folder):
    table, wizard = start(folder)
    wizard("jab Blue")
    table.tick(2)
    before = table.game.fighters.seated(wizard.obj).fight.snapshot()
    folder.unload()
    folder.edit("duel/__init__.py", '"1"', '"2"')
    folder.edit("duel/rules.py", "1 + self", "2 + self")
    table = table.restart()
    mission = table.game.fighters.seated((wizard := table.wizard()).obj)
    assert mission.fight.snapshot() == before
    assert "must stand" in wizard("+gm/undo")
    assert "The duel goes to" in finish(table, wizard)
    assert len(table.disk.read(1).rules) == 2


def test_a_mission_waits_while_its_plugin_is_gone(folder, tmp_path, caplog):
    table, wizard = start(folder)
    wizard("jab Blue")
    table.tick(2)
    before = table.game.fighters.seated(wizard.obj).fight.snapshot()
    folder.unload()
    shutil.move(folder.path / "duel", tmp_path)
    table = table.restart()
    wizard = table.wizard()
    assert "mode duel" in wizard("@missing")
    wizard("look", "+mission", "+mission/start", "+sheet", "help commands", "+combat/log 1", "map")
    wizard("+combat/log", "+combat/log/html 1", "+combat/replay 1")
    table.tick(30)
    assert "fault" not in caplog.text
    shutil.move(tmp_path / "duel", folder.path)
    folder.unload()
    table = table.restart(gracefully=True)
    wizard = table.wizard()
    assert table.game.fighters.seated(wizard.obj).fight.snapshot() == before
    assert "The duel goes to" in finish(table, wizard)


def test_a_log_says_which_mode_it_lacks(folder):
    table, wizard = start(folder)
    finish(table, wizard)
    folder.unload()
    wizard = table.restart(game__plugins_off="duel").wizard()
    for line in ("+combat/log 1", "+combat/log/html 1", "+combat/log/map 1=end"):
        assert "needs the mode duel" in wizard(line)
