import random

import attrs
import pytest

from mush.datafile import DataError
from mush.rules.hero.catalog import CORE_STATS, Stat
from mush.rules.hero.costs import Pricing, Unbuildable, load_building
from mush.rules.hero.pricing import totals
from mush.rules.hero.rulebook import load_rulebook
from mush.rules.hero.sheet import Sheet

PRICING = Pricing(load_rulebook(), load_building())


def built(species="human", **stats):
    sheet = PRICING.blank(species)
    for name, value in stats.items():
        sheet = PRICING.with_stat(sheet, Stat[name], value)
    return sheet


def test_each_term_is_rounded_by_itself():
    stats = built(STR=13, CON=13, DEX=19).stats
    assert [stats[s] for s in ("PD", "ED", "SPD", "REC", "END", "STUN")] == [3, 3, 2, 6, 26, 24]


@pytest.mark.parametrize(
    ("stats", "stat", "cost"),
    [
        ({"DEX": 23, "SPD": 4}, "SPD", 7),
        ({"DEX": 23, "SPD": 5}, "SPD", 27),
        ({"DEX": 23}, "SPD", 0),
        ({"DEX": 23}, "DEX", 48),
        ({"STR": 50}, "PD", 0),
        ({"STR": 50, "PD": 11}, "PD", 2),
        ({"COM": 11}, "COM", 1),
        ({"COM": 9}, "COM", 0),
        ({"species": "gorn", "STR": 31}, "STR", 12),
    ],
)
def test_prices(stats, stat, cost):
    assert PRICING.stat_cost(built(**stats), Stat[stat]) == cost


def test_the_stock_human_costs_32():
    assert PRICING.total(Sheet.of_species(PRICING.book, "human")) == 32


@pytest.mark.parametrize("stats", [{"STR": 4}, {"END": 18, "STUN": 19}, {"DEX": 5, "INT": 9}])
def test_selling_back_is_limited(stats):
    with pytest.raises(Unbuildable):
        PRICING.check(built(**stats))


def test_no_step_up_pays_the_buyer():
    dice = random.Random(4)
    for species in PRICING.book.species:
        sheet = built(species)
        for _ in range(60):
            stat = dice.choice(list(CORE_STATS))
            raised = PRICING.with_stat(sheet, stat, sheet.stats[stat] + 1)
            assert PRICING.total(raised) >= PRICING.total(sheet)
            sheet = raised


def test_an_unlisted_species_is_open_only_if_its_powers_have_prices():
    pricing = Pricing(PRICING.book, attrs.evolve(PRICING.rules, species={}))
    assert pricing.package("gorn").playable
    assert pricing.blank("gorn").stats[Stat.STR] == 20
    assert not pricing.package("borg").playable


def test_a_games_own_file_changes_single_entries(tmp_path):
    (tmp_path / "hero").mkdir()
    (file := tmp_path / "hero/building.toml").write_text("Maxima = { spd = 5 }")
    assert load_building(tmp_path).maxima == {**PRICING.rules.maxima, Stat.SPD: 5}
    file.write_text("bases = { PD = 2 }")
    with pytest.raises(DataError, match="PD"):
        load_building(tmp_path)


def test_the_tables_and_the_fifth_edition_list_agree_on_characteristics():
    costs = load_rulebook().tables.costs
    assert {stat: totals.stat_price(5, stat) for stat in costs} == dict(costs)
