"""Every reaction in both orders, and what each surface does to a fighter."""

import pytest

from tests.board.bench import do, foe, ground, health, hero, order, staged
from tests.statuses import status_in

SPELL = {
    "oil": "grease",
    "fire": "fireball",
    "water": "drench",
    "ice": "frost",
    "steam": "scald",
    "electricity": "lightning",
}


def pair(surfaces=None, **foes):
    return staged(surfaces, Al=hero("A-1"), Bo=hero("A-2"), Cy=hero("A-3"), **foes)


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [
        ("oil", "fire", "fire"),
        ("fire", "oil", "fire"),
        ("water", "fire", "steam"),
        ("fire", "water", "steam"),
        ("ice", "fire", None),
        ("fire", "ice", None),
        ("water", "ice", "creeping ice"),
        ("ice", "water", "creeping ice"),
        ("water", "electricity", "electrified water"),
        ("electricity", "water", "water"),  # It had struck and gone.
        ("oil", "electricity", "oil"),
        ("steam", "oil", "oil"),
    ],
)
def test_each_reaction(first, second, left):
    fight = pair(X=foe("E-4"))
    do(fight, "Al", SPELL[first], "G-2")
    do(fight, "Bo", SPELL[second], "G-2")
    assert ground(fight).get("G-2") == left


@pytest.mark.parametrize("spells", [("grease", "fireball"), ("fireball", "grease")])
def test_fire_runs_through_oil_and_burns_each_fighter_once(spells):
    fight = pair({"H-4": "oil", "E-1": "oil"}, X=foe("F-1"), Y=foe("H-3"), Imp=foe("F-3", "imp"))
    do(fight, "Al", spells[0], "G-2")
    do(fight, "Bo", spells[1], "G-2", surface=3)
    assert set(ground(fight).values()) == {"fire"} and len(ground(fight)) == 11
    assert [health(fight, who) for who in ("X", "Y", "Imp")] == [47, 47, 50]


def test_fire_crosses_the_middle_and_goes_under_a_shield():
    oil = dict.fromkeys(["D-2", "E-2", "F-2", "F-3"], "oil")
    guard, al = foe("E-2", "skeleton"), hero("D-2")
    fight = staged(oil, Guard=guard, Al=al, Bo=hero("A-1"), X=foe("F-3"))
    do(fight, "Guard", "shield")
    notes = fight.preview(order("Al", "fireball", "Guard")).notes
    assert ("Then", "fire spreads through the oil: D-2, F-2, F-3") in notes
    assert ("Catches", "Al in fire: d4 damage") in notes
    do(fight, "Al", "fireball", "Guard", attack=1, surface=2)
    assert [health(fight, who) for who in ("Al", "Guard", "X")] == [48, 48, 48]


def test_fire_burns_again_at_the_start_of_a_turn_and_can_end_the_fight():
    fight = staged({"E-2": "fire"}, Al=hero("D-2"), X=foe("E-2", health=1))
    do(fight, "Al", "pass")
    assert (fight.over, fight.winner) == (True, "party")


def test_the_first_turn_of_an_encounter_is_spared():
    fight = staged({"D-2": "fire"}, Al=hero("D-2"), X=foe("E-2"))
    do(fight, "Al", "pass")
    assert health(fight, "Al") == 50
    do(fight, "X", "pass")
    assert 46 <= health(fight, "Al") < 50


def test_ice_creeps_one_slot_each_turn():
    fight = pair({f"{column}-1": "water" for column in "EFGH"}, X=foe("E-4"))
    frozen = []
    for who, *what in (("Al", "frost", "E-1"), ("Bo", "pass"), ("Cy", "pass")):
        do(fight, who, *what)
        frozen.append(list(ground(fight).values()).count("creeping ice"))
    assert frozen == [2, 3, 4]


@pytest.mark.parametrize(("roll", "next_up"), [(25, "Y"), (26, "X")])
def test_a_shock_strikes_once_and_a_stun_costs_the_next_turn(roll, next_up):
    fight = staged(Al=hero("D-2"), X=foe("E-2"), Y=foe("E-3"))
    do(fight, "Al", "lightning", "X", attack=1, surface=4, stun=roll)
    assert (health(fight, "X"), ground(fight), fight.waiting_for()) == (46, {}, [next_up])
    assert status_in(fight, "X")["conditions"] == []


def test_a_stun_drops_a_shield():
    fight = staged(X=foe("E-2", "skeleton"), Al=hero("D-2"), Bo=hero("D-3"))
    do(fight, "X", "shield")
    do(fight, "Al", "lightning", "X", stun=1)
    assert status_in(fight, "X")["conditions"] == ["stunned"]


def test_water_is_harmless_until_it_carries_a_shock_every_turn():
    fight = pair(X=foe("F-1"), Y=foe("H-3"), Eel=foe("F-3", "eel"))
    do(fight, "Al", "drench", "G-2")
    assert health(fight, "X") == 50
    do(fight, "Bo", "lightning", "G-2", surface=2, stun=100)
    assert [health(fight, who) for who in ("X", "Y", "Eel")] == [48, 48, 50]
    do(fight, "Cy", "pass")
    assert health(fight, "X") < 48


@pytest.mark.parametrize(
    ("surface", "mine", "theirs"),
    [("water", 0.9, 0.6), ("oil", 0.7, 0.8), ("steam", 0.8, 0.6), ("ice", 0.8, 0.6)],
)
def test_what_is_underfoot_changes_the_odds(surface, mine, theirs):
    rogue = hero("D-2", "rogue", attributes={"dexterity": 4})
    foes = foe("E-2", attributes={"dexterity": 3}, weapon="claws")
    fight = staged({"D-2": surface}, Al=rogue, X=foes)
    assert fight.preview(order("Al", "strike", "X")).chance == mine
    assert fight.preview(order("X", "strike", "Al")).chance == theirs


@pytest.mark.parametrize(
    ("ground_spell", "bolt"), [("grease", "fireball"), ("drench", "lightning")]
)
def test_the_combinations_pay_better_than_two_bolts(ground_spell, bolt):
    def harm(*spells):
        dealt = 0
        for seed in range(20):
            foes = {"X": foe("E-1"), "Y": foe("E-3"), "Z": foe("G-2"), "W": foe("G-3")}
            mages = {"Al": hero("A-1", "pyromancer"), "Bo": hero("A-2", "pyromancer")}
            fight = staged(seed=seed, **mages, **foes)
            do(fight, "Al", *spells[0])
            do(fight, "Bo", *spells[1])
            while fight.waiting_for() != ["Al"]:
                do(fight, *fight.waiting_for(), "pass")
            dealt += sum(50 - health(fight, who) for who in foes)
        return dealt

    assert harm((ground_spell, "F-2"), (bolt, "X")) > 1.25 * harm((bolt, "Y"), (bolt, "X"))
