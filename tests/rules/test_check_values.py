"""The published odds, worked out from the rule functions and again, apart from them, by icepool."""

from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import factorial, prod

import pytest
from icepool import d6

from mush.rules.hero.attack import succeeds
from mush.rules.hero.catalog import Against, Damage
from mush.rules.hero.damage import (
    DamageDice,
    Defence,
    Impact,
    Roll,
    harm_done,
    read_dice,
    steps_for,
)
from tests.rules.arena import ARM, BOOK, CHEST, HEAD, HIT, MISS, VITALS, Arena, fighter, human

TOTALS = [sum(faces) for faces in product(range(1, 7), repeat=3)]
VALUE = {"human": 5, "caitian": 6, "gorn": 3}
IN_FORCE = {"block": 0, "dodge": 3, "kick": -5, "strike": 0}
PERCENT = {
    ("human", "human"): (23.4, 25.9, 98.1, 62.5),
    ("human", "caitian"): (13.0, 16.2, 95.4, 50.0),
    ("caitian", "human"): (37.0, 37.5, 99.5, 74.1),
    ("human", "gorn"): (52.4, 50.0, 100, 83.8),
    ("gorn", "human"): (6.1, 9.3, 90.7, 37.5),
}


def chance(needs):
    return Fraction(sum(succeeds(BOOK, total, needs) for total in TOTALS), len(TOTALS))


def lands(attack):
    blocked = 0 if attack.block_needs is None else chance(attack.block_needs)
    return (1 - blocked) * chance(attack.needs)


def exchange(attacker, verb, defender, in_force, **dice):
    arena = Arena(Ann=attacker, Bo=defender)
    arena.do("Bo", in_force, hit=MISS)
    return arena.attack("Ann", verb, **dice)


@pytest.mark.parametrize(("attacker", "defender"), PERCENT)
@pytest.mark.parametrize("in_force", IN_FORCE)
def test_the_chance_that_a_strike_lands(attacker, defender, in_force):
    ours = lands(exchange(fighter(attacker), "strike", fighter(defender), in_force))
    edge = VALUE[attacker] - VALUE[defender]
    theirs = (3 @ d6).probability("<=", 11 + edge - IN_FORCE[in_force])
    if in_force == "block":
        theirs *= (3 @ d6).probability(">", 11 - edge)
    assert ours == theirs
    assert float(round(ours * 100, 1)) == PERCENT[attacker, defender][[*IN_FORCE].index(in_force)]


def test_human_mstrike_on_a_caitian_in_dblock():
    attack = exchange(human("mstrike"), "mstrike", fighter("caitian", "dblock"), "dblock")
    assert (attack.block_needs, attack.needs, attack.damage) == (13, 7, "5d6 normal")
    assert float(round(lands(attack) * 100, 1)) == 2.6


def test_caitian_ostrike_on_a_human_in_mstrike():
    attack = exchange(fighter("caitian", "ostrike"), "ostrike", human("mstrike"), "mstrike")
    assert (attack.needs, attack.damage) == (8, "6d6 normal")


@pytest.mark.parametrize(("in_force", "needs"), [("mstrike", 14), ("mdodge", 9)])
@pytest.mark.parametrize(
    ("face", "location", "harm"), [(1, (2, 2, 2), (4, 4)), (6, HEAD, (24, 120))]
)
def test_a_caitians_phaser_on_kill(in_force, needs, face, location, harm):
    caitian = fighter("caitian", weapon="phaser", setting="kill")
    dice = {"hit": HIT, "location": location, "damage": (face,) * 4}
    attack = exchange(caitian, "shoot", human(in_force), in_force, **dice)
    assert (attack.needs, (attack.body, attack.stun)) == (needs, harm)


def test_human_sstrike_on_a_caitian_who_last_shot():
    attack = exchange(human("sstrike"), "sstrike", fighter("caitian", weapon="phaser"), "shoot")
    assert (attack.needs, attack.damage) == (11, "7d6 normal")


def test_that_sstrike_averages_20_37_stun_and_knocks_out_37_4_percent():
    caitian = BOOK.species["caitian"].stats
    impact = Impact(DamageDice(Damage.NORMAL, 7), Against.PHYSICAL, Defence(caitian["PD"]))
    steps = steps_for(impact, BOOK.options)
    mean = knockout = 0
    for faces in combinations_with_replacement(range(1, 7), 7):
        ways = factorial(7) // prod(factorial(faces.count(face)) for face in set(faces))
        rolled = read_dice(DamageDice(Damage.NORMAL, 7), faces)
        for roll, (_, place) in BOOK.location_by_roll.items():
            stun, _ = harm_done(steps, impact, Roll(*rolled, place))
            mean += ways * TOTALS.count(roll) * stun
            knockout += ways * TOTALS.count(roll) * (stun > caitian["STUN"])
    mean, knockout = Fraction(mean, 6**10), Fraction(knockout, 6**10)

    halves = dict(zip(range(3, 19), (4, 4, 4, 1, 1, 1, 2, 2, 2, 3, 3, 2, 1, 1, 1, 1), strict=True))
    theirs = (7 @ d6 - 4) * (3 @ d6).map(halves) // 2
    assert (mean, knockout) == (theirs.mean(), theirs.probability(">", 22))
    assert (float(round(mean, 2)), float(round(knockout * 100, 1))) == (20.37, 37.4)


@pytest.mark.parametrize(
    ("location", "harm"), [(CHEST, (13, 1)), (HEAD, (26, 2)), (ARM, (6, 0)), (VITALS, (19, 2))]
)
def test_normal_dice_1_3_3_4_6_against_pd_4(location, harm):
    arena = Arena(Ann=human("mstrike"), Bo=fighter("caitian"))
    attack = arena.attack("Ann", "mstrike", hit=HIT, location=location, damage=(1, 3, 3, 4, 6))
    assert (attack.stun, attack.body) == harm
    assert arena.gauges("Bo")[:2] == (22 - harm[0], 10 - harm[1])


def test_killing_dice_2_3_4_5_on_the_chest_against_5_resistant():
    arena = Arena(Ann=human(weapon="phaser", setting="kill"), Bo=human("armor 5"))
    attack = arena.attack("Ann", "shoot", hit=HIT, location=CHEST, damage=(2, 3, 4, 5))
    assert (attack.stun, attack.body) == (37, 9)


def test_the_species_have_what_the_original_fixes():
    man, cat = BOOK.species["human"], BOOK.species["caitian"]
    fixed = {"DEX": 14, "STR": 13, "PD": 5, "BODY": 10, "STUN": 26, "SPD": 3}
    assert fixed.items() <= man.stats.items()
    assert {"STR": 9, "PD": 4, "BODY": 10, "STUN": 22}.items() <= cat.stats.items()
