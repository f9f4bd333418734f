"""A Hero effect from a plugin: played, broken, upgraded and removed."""

import json

import pytest
from click.testing import CliRunner

from mush.cli import main
from mush.datafile import DataError
from tests.table import Table

FROST = '''
    import attrs

    from mush.engine.events import Event
    from mush.rules.hero.effects import Hindrance, TimedCondition, condition, effect

    __version__ = "1"

    @attrs.define
    class Chilled(Event):
        type = "chilled"
        depth: int = 1

    @condition("numb")
    class Numb(TimedCondition):
        halves_dcv = True

    @effect("chill")
    class Chill(Hindrance):
        """Halves DCV."""

        messages = {"chilled": {"actor": "You go numb!", "other": "{who} goes numb."}}

        def on_hit(self, hit):
            hit.inflict(Numb(until=hit.fight.now + 100))
            hit.fight.emit(Chilled(hit.victim.id))
'''
POWER = '[frostbite]\nlabel = "frostbite"\neffect = "chill"\namount = 10\nocv = 20'


@pytest.fixture(autouse=True)
def _frost(folder):
    folder.write("frost/__init__.py", FROST)
    folder.write("frost/data/hero/powers.toml", POWER)


def chilled(folder):
    table = Table(game__plugin_folder=folder)
    ann, bo = table.player("Ann", "arena"), table.player("Bo", "arena")
    table.wizard("@grant Ann=frostbite")
    ann("frostbite Bo")
    table.tick_until(lambda: ann.events("attack") or table.monotonic() > 60)
    return table, ann, bo


def test_its_power_is_played_and_has_odds(folder):
    assert "You go numb!" in chilled(folder)[2].read()
    folder.unload()
    odds = ["odds", "human", "frostbite", "human", "--json", "--plugins", str(folder)]
    assert json.loads(CliRunner().invoke(main, odds).stdout)["hit"] > 0.99


def test_a_name_that_is_taken_is_laid_to_the_plugin(folder):
    folder.edit("frost/__init__.py", '"chill"', '"blast"')
    with pytest.raises(DataError, match=r"plugin frost: .*line 17: .*already registered"):
        Table(game__plugin_folder=folder)


def test_an_upgrade_changes_the_digest_and_bars_an_undo(folder):
    table, _, _ = chilled(folder)
    table.server.stop()
    table.settle()
    folder.unload()
    folder.edit("frost/__init__.py", '"1"', '"2"')
    later = table.restart()
    assert later.game.mode.digest != table.game.mode.digest
    assert "must stand" in later.wizard("arena")("+gm/undo")


def test_a_fight_its_log_and_a_sheet_outlast_the_plugin(folder, caplog):
    table, _, _ = chilled(folder)
    table.server.stop()
    table.settle()
    folder.unload()
    table = table.restart(game__plugins_off="frost")
    wizard, ann, _ = table.wizard(), table.player("Ann"), table.player("Bo")
    assert "FROSTBITE" in wizard("@missing")
    ann("strike Bo")
    table.tick_until(lambda: ann.events("attack"))
    assert "must stand" in wizard("arena", "+gm/undo", "+gm/undo")
    wizard("+gm/end")
    assert "Page 1" in wizard("+combat/log 1")
    assert "fault" not in caplog.text
    folder.unload()
    assert "frostbite" in table.restart(True, game__plugins_off="").player("Ann")("+sheet").lower()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("hit.fight.now + 100", "1 / 0"),
        ("halves_dcv = True", "odd: frozenset = frozenset({1j})"),
        ("depth: int = 1", "depth: complex = 1j"),
    ],
)
def test_a_fault_in_it_leaves_the_game_running(folder, caplog, old, new):
    folder.edit("frost/__init__.py", old, new)
    table, _, _ = chilled(folder)
    cy, _ = table.player("Cy", "holodeck"), table.player("Di", "holodeck")
    table.tick(13)
    assert not table.game.paused
    cy("strike Di")
    table.tick_until(lambda: cy.events("attack"), 20)
    assert "frost" in caplog.text
