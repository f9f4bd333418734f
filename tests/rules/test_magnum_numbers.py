"""Magnum's published check values, and properties of its arithmetic and its data."""

import itertools
import json
import random
import re
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from mush.datafile import DataError
from mush.rules.magnum import ballistics, wounds
from mush.rules.magnum.book import Book, load_book
from mush.rules.magnum.challenge import at_efficiency, lock_resistance, rate
from mush.rules.magnum.options import Options
from mush.rules.magnum.sheet import figure, read_sheet
from mush.rules.magnum.tables import ATTRIBUTES, Band, Roll

BOOK = load_book()


def stats(**description):
    return figure(BOOK, read_sheet(BOOK, description, "test"))


@pytest.mark.parametrize(
    ("value", "each", "level", "expected"),
    [
        *(("hp", 1, 1, 35), ("hp", 5, 1, 51), ("hp", 1, 30, 49), ("hp", 5, 30, 65)),
        *(("hp", 10, 60, 100), ("ap", 1, 1, 8), ("ap", 5, 30, 21), ("ap", 10, 60, 37)),
        *(("morale", 1, 1, 25), ("morale", 5, 30, 70), ("morale", 10, 60, 120)),
        *(("carry", 1, 1, 14), ("carry", 5, 1, 30), ("carry", 10, 1, 50)),
    ],
)
def test_derived_values(value, each, level, expected):
    figured = stats(level=level, attributes=dict.fromkeys(ATTRIBUTES, each))
    assert getattr(figured, value) == expected


def test_skills_follow_attributes_and_traits():
    skills = stats(attributes={"per": 7}, traits=["Wiry"], skills={"Security": 80}).skills
    assert len(skills) == 18
    named = ("fieldcraft", "sidearms", "crafting", "memory", "security")
    assert [skills[name] for name in named] == [35, 30, 20, 25, 80]


def test_a_sling_lightens_a_rifle_and_a_heavy_load_costs_ap():
    slung = stats(weapon="sniper rifle", attachments=["sling"])
    assert slung.perceived == slung.weight - 1
    assert stats(weapon="machine gun", armour="ceramic").ap == stats().ap - 4


@pytest.mark.parametrize(
    ("gap", "modifiers", "expected"),
    [
        (-109, 0, (5, 13)),
        (15, 0, (49, 57)),
        (75 - stats(level=30).resistance("AGI"), 0, (51, 59)),
        (144, 0, (95, 95)),
        (75 - stats(level=15, attributes={"AGI": 4}).resistance("AGI"), -20, (47, 53)),
        (40, -30, (41, 46)),
        (75, -90, (8, 8)),
        (75, 30, (92, 95)),
    ],
)
def test_rates_with_both_constants(gap, modifiers, expected):
    assert (rate(122, gap, 0, modifiers), rate(144, gap, 0, modifiers)) == expected


def test_efficiency_scales_a_rate():
    assert [at_efficiency(*pair) for pair in ((65, 100), (15, 90), (95, 5))] == [65, 14, 5]
    assert rate(122, 150, 6, efficiency=5) == 5


def test_a_rate_is_bounded_and_nothing_better_makes_it_worse():
    rng = random.Random(1)
    for _ in range(3000):
        constant, skill = rng.choice((20, 122, 144)), rng.randint(1, 150)
        against, modifiers, able = rng.randint(6, 110), rng.randint(-250, 90), rng.randint(5, 99)
        found = rate(constant, skill, against, modifiers, able)
        assert 1 <= found <= 95
        assert rate(constant, skill + 1, against, modifiers, able) >= found
        assert rate(constant, skill, against, modifiers + 1, able) >= found
        assert rate(constant, skill, against, modifiers, able + 1) >= found


@pytest.mark.parametrize(
    ("lock", "way", "tools", "expected"),
    [
        ("padlock", "pick", [], 35),
        ("padlock", "pick", ["lockpicks"], 20),
        ("padlock", "attack", [], 6),
        ("electronic", "pick", ["lockpicks"], 65),
        ("electronic", "hack", ["hack_tool"], 35),
        ("electronic", "hack", [], None),
        ("electronic", "attack", [], None),
    ],
)
def test_locks(lock, way, tools, expected):
    assert lock_resistance(BOOK, lock, way, tools) == expected


@pytest.mark.parametrize(
    ("weapon", "parts", "ladder"),
    [
        ("smg", [], [-45, 0, 0, -30, -60, -90]),
        ("sniper_rifle", [], [-60, -30, 0, 0, 0, 0, -18, -36, -54, -72, -90]),
        ("sniper_rifle", ["scope"], [-75, -60, -45, -30, -15, *[0] * 8, -45, -90]),
    ],
)
def test_range_ladders(weapon, parts, ladder):
    band = ballistics.fitted(BOOK, weapon, parts).range
    assert [ballistics.range_modifier(band, d + 1) for d in range(len(ladder))] == ladder


def test_sights():
    scoped = ballistics.fitted(BOOK, "sniper_rifle", ["scope"])
    assert scoped.range == Band(5, 8, 14)
    found = [ballistics.shot_modifiers(scoped, d) for d in (5, 6, 13, 14)]
    assert found == [[("range", -15)], [("scope", 30)], [("scope", 30)], [("range", -45)]]
    smg = ballistics.fitted(BOOK, "smg", ["reflex_sight"])
    assert ballistics.shot_modifiers(smg, 4) == [("range", -30), ("sight", 10)]


def test_the_tables_of_ammunition_calibre_and_armour():
    rolls = {
        "1d3": "pellet hollow_point",
        "2d2": "slug fmj",
        "2d3": "tungsten_slug micro_explosive",
        "3d3": "armour_piercing",
    }
    for roll, keys in rolls.items():
        assert {str(BOOK.ammunition[key].roll) for key in keys.split()} == {roll}
    bonuses = ("10mm 38 12ga", "357 45", "556_short 762_short slug", "762_long 303", "50")
    for bonus, keys in enumerate(bonuses):
        assert {BOOK.calibres[key].bonus for key in keys.split()} == {bonus}
    worn = ("none", "fabric", "leather", "hardened_leather", "kevlar", "metal", "ceramic")
    assert [BOOK.armour[key].absorbs for key in worn] == list(range(7))
    shotgun = BOOK.weapons["shotgun"]
    assert ballistics.penetration_roll(BOOK, shotgun) == Roll(1, 3)
    assert ballistics.penetration_roll(BOOK, shotgun, "slug") == Roll(2, 2, 2)


def test_damage_by_penetration_level():
    found = [ballistics.damage(11, level, BOOK.armour["none"]) for level in (-1, 0, 1, 2, 6, 9)]
    assert found == [0, 0, 11, 14, 22, 22]
    assert [ballistics.damage(n, 1, BOOK.armour["kevlar"]) for n in (1, 11)] == [0, 9]


@pytest.mark.parametrize("armour", BOOK.armour.values(), ids=BOOK.armour)
def test_damage_odds_are_those_of_every_throw_of_the_dice(armour):
    faces = itertools.product(range(1, 7), range(1, 7), range(1, 4), range(1, 4))
    counted = Counter(
        ballistics.damage(a + b + 2, c + d + 1 - armour.absorbs, armour, 75) for a, b, c, d in faces
    )
    odds = ballistics.damage_odds(Roll(2, 6, 2), Roll(2, 3, 1), armour, 75)
    assert odds == {amount: Fraction(count, 324) for amount, count in counted.items()}


def test_capacity_efficiency_and_morale():
    steps = (33, 32, 17, 16, 7, 6)
    assert [wounds.capacity(hp, 65, 30) for hp in steps] == [100, 65, 65, 35, 35, 20]
    assert [wounds.capacity(hp, 100, 1) for hp in (51, 50, 25, 10)] == [100, 51, 26, 11]
    assert wounds.efficiency(30, 65, 30, 84, 70) == 75
    assert (wounds.efficiency(65, 65, 30, 140, 70), wounds.efficiency(1, 65, 1, 0, 70)) == (100, 5)
    assert wounds.morale_after(130, 50, 70) == 140


def test_the_threshold_of_incapacitation():
    assert [wounds.is_incapacitated(Options(), hp, 50) for hp in (1, 0)] == [False, True]
    fifth = Options(incapacitated_at=20)
    assert [wounds.is_incapacitated(fifth, hp, 50) for hp in (11, 10)] == [False, True]


def test_a_book_survives_json():
    stored = json.loads(json.dumps(load_book(Options(constant=144)).to_json()))
    again = Book.from_json(stored)
    assert (again.to_json(), again.weapons, again.options.constant) == (stored, BOOK.weapons, 144)


def own(folder, name, text):
    (folder / "magnum").mkdir(exist_ok=True)
    (folder / "magnum" / f"{name}.toml").write_text(text, encoding="utf-8")
    return load_book(folder=folder)


def test_a_games_own_files_are_laid_over_the_shipped(tmp_path):
    page = (Path(__file__).parents[2] / "docs/reference/magnum-rules.md").read_text(
        encoding="utf-8"
    )
    own(tmp_path, "weapons", re.findall(r"```toml\n(.*?)```", page, re.S)[0])
    book = own(tmp_path, "rules", "\ufeff[Costs]\r\nMOVE = 3\r\n")
    assert (book.costs.move, book.costs.bank) == (3, 45)
    assert book.weapons.keys() == {*BOOK.weapons, "derringer"}


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("rules", "[costs]\nmvoe = 1", "costs.mvoe: unknown key; did you mean move"),
        ("rules", "[costs]\nmove = 0", "costs.move: must be from 1"),
        ("rules", "[cost]\nmove = 1", "did you mean costs"),
        ("rules", "[advancement.recruit]\nweapon = 'bow'", "advancement.recruit.weapon"),
        ("gear", "[items.egg]\nname = 'egg'\nkind = 'grenade'\nweight = 1", "needs the key damage"),
        (
            "locks",
            "[locks.a]\nname = 'a'\nways.pick = [{resistance = 1, level = 1, tool = 'pin'}]",
            'locks.a.ways: there is no "pin"',
        ),
    ],
)
def test_a_mistake_names_its_file_and_key(tmp_path, name, text, problem):
    with pytest.raises(DataError, match=f"{name}.toml: .*{problem}") as caught:
        own(tmp_path, name, text)
    assert str(tmp_path) in str(caught.value)


@pytest.mark.parametrize(
    ("description", "problem"),
    [
        ({"attributes": {"STR": 11}}, "attributes.STR: must be from 1 to 10"),
        ({"attributes": {"STR": 6, "strength": 7}}, "twice"),
        ({"weapon": "carbnie"}, "did you mean carbine"),
        ({"weapon": "pistol", "attachments": ["scope"]}, "does not fit"),
        ({"weapon": "carbine", "attachments": ["scope", "reflex"]}, "both need the sight slot"),
        ({"weapon": "carbine", "ammunition": "pellet"}, "takes fmj"),
        ({"sidearm": "flamer"}, "a sidearm is"),
    ],
)
def test_a_bad_description_is_refused(description, problem):
    with pytest.raises(DataError, match=problem):
        stats(**description)
