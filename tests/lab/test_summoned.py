"""Summon in `mush battle` and `mush simulate`."""

import json

import pytest

from mush.rules.hero.pricing.entries import entry_price
from mush.rules.hero.pricing.totals import total
from mush.rules.hero.sheet import Sheet
from tests.rules.arena import BOOK

FIGHT = """
{head}
[templates.wolf]
name = "Wolf"
fighter = {{ stats = {{ STR = 30, DEX = 20, SPD = 4, PD = 15 }} }}
[fighters.Ann]
bot = "aggressive"
stats = {{ STR = 5, END = 80, DEX = 16 }}
[[fighters.Ann.purchases.powers]]
buy = "SUMMON {points}"
input = "{being}"
[fighters.Bo]
bot = "aggressive"
stats = {{ STR = 15 }}
"""


@pytest.mark.parametrize("head", ["", 'mode = "posed"', 'map = "ruins"'])
@pytest.mark.parametrize(("points", "winner"), [(100, "Ann"), (10, "Bo")])
def test_a_being_within_the_points_wins_the_fight(report, head, points, winner):
    result = report(FIGHT.format(head=head, points=points, being="Wolf"))
    assert result["winner"] == winner
    assert ("Ann's Wolf 1" in result["fighters"]) == (winner == "Ann")


def test_a_simulation_counts_a_beings_blows_for_its_side(mush, tmp_path):
    (path := tmp_path / "fight.toml").write_text(FIGHT.format(head="", points=100, being="Thugs"))
    result = mush("simulate", path, "--fights", 5, "--jobs", 1, "--json")
    assert result.exit_code == 0 and "Ann's Thug 1" in json.dumps(json.loads(result.stdout))


def test_a_total_includes_species_granted_and_learned_entries():
    human, borg = Sheet.of_species(BOOK, "human"), Sheet.of_species(BOOK, "borg")
    armed = Sheet("human", human.stats, {"blast": 6, "club": 1}, {"armor": 2})
    entries = entry_price(BOOK, "blast", 6).paid + entry_price(BOOK, "armor", 2).paid
    assert total(armed, BOOK) == total(human, BOOK) + entries > total(armed)
    assert total(borg, BOOK) > total(borg)
