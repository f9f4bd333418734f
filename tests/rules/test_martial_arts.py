"""Maneuvers that are read from their own figures, adding damage, levels and standard orders."""

import pytest

from tests.rules.arena import HIT, MISS, Arena, buy, human, of, outcomes
from tests.rules.test_purchases import loadout, typed


def art(name, effect, classes=0, edition=6, **values):
    figures = {"DC": classes, "EFFECT": effect, "ADDSTR": "Yes"} | values
    return buy("MANEUVER", edition=edition, alias=name, **figures)


def duel(*purchases, rules="6e", **stats):
    options = {"rules": rules, "hit_locations": False, "knockback": False}
    bo = human(STUN=500, BODY=500, PRE=10, EGO=10, DEX=9, PD=2)
    return Arena(Ann=human(*purchases, **{"STR": 15, "DEX": 15} | stats), Bo=bo, options=options)


def made(arena, line, **dice):
    return of(typed(arena, "Ann", line, **{"hit": HIT} | dice), "attack")


def conditions(arena, who="Bo"):
    return set(arena.fight.fighters[who].conditions)


OFFENSIVE = art("Offensive Strike", "[NORMALDC] Strike", 4, OCV="-2", DCV="+1")
SWORD = buy("HKA", 1, name="Sword")
PIERCING = buy("ARMORPIERCING", 1, edition=5)


@pytest.mark.parametrize(
    ("rules", "purchases", "line", "damage"),
    [
        ("6e", [OFFENSIVE], "ostrike", "7d6 normal"),
        ("5e", [OFFENSIVE], "ostrike", "6d6 normal"),
        ("original", [OFFENSIVE, buy("EXTRADC", 2)], "attack offensive", "9d6 normal"),
        ("6e", [OFFENSIVE, SWORD], "attack offensive with sword on bo", "3d6+1 killing"),
        ("5e", [OFFENSIVE, SWORD], "attack offensive with sword", "2d6 killing"),
        ("5e", [art("Chop", "[KILLINGDC]", 4, 5)], "attack chop", "1d6+1 killing"),
        ("6e", [art("Chop", "[KILLINGDC]", 2)], "attack chop", "1.5d6 killing"),
        ("6e", [art("Jab", "[NNDDC]", 4, ADDSTR="No")], "attack jab", "2d6 normal"),
        ("6e", [buy("HANDTOHANDATTACK", 2, PIERCING, edition=5)], "attack hand", "4d6 normal"),
        ("5e", [buy("HANDTOHANDATTACK", 2, PIERCING, edition=5)], "attack hand", "5d6 normal"),
        ("6e", [buy("HKA", 1, buy("NOSTRBONUS"))], "attack hka", "1d6 killing"),
        ("6e", [buy("HKA", 1, buy("STRMINIMUM", option_alias="8"))], "attack hka", "1d6+1 killing"),
        ("6e", [SWORD, buy("WEAPON_MASTER", 1, option="ANYHTH")], "attack sword", "3d6 killing"),
        ("6e", [SWORD, buy("DEADLYBLOW", 1, option_alias="swords")], "attack sword", "3d6 killing"),
        (
            "6e",
            [buy("RKA", 1), buy("RANGEDDC", 1), art("Snap", "[WEAPONDC]", 2, CATEGORY="Ranged")],
            "attack snap",
            "2d6 killing",
        ),
        ("6e", [], "movethrough", "5d6 normal"),
        ("6e", [], "moveby", "2.5d6 normal"),
    ],
)
def test_damage_is_added_as_the_rules_say(rules, purchases, line, damage):
    (attack,) = made(duel(*purchases, rules=rules, RUN=6), line)
    assert attack.damage.startswith(damage)


def test_a_weapon_needs_a_weapon_element():
    blade = buy("HKA", 1, buy("FOCUS", option="OAF"), name="Blade")
    assert not made(duel(OFFENSIVE, blade), "attack offensive with blade")
    assert made(duel(OFFENSIVE, blade, buy("WEAPON_ELEMENT")), "attack offensive with blade")


@pytest.mark.parametrize(
    ("skill", "line", "gain"),
    [
        (buy("COMBAT_LEVELS", 2, option="SINGLE", option_alias="with Swords"), "attack sword", 2),
        (buy("COMBAT_LEVELS", 2, option="SINGLE", option_alias="with Swords"), "strike", 0),
        (buy("SKILL_LEVELS", 1, option="OVERALL"), "strike", 1),
        (buy("MENTAL_COMBAT_LEVELS", 2, option="BROAD"), "attack ego", 2),
        (buy("PENALTY_SKILL_LEVELS", 3, option="ALL", input="Sweep"), "strike/x3", 3),
        (buy("TWO_WEAPON_FIGHTING_HTH"), "multiple sword", 2),
        (buy("TWO_WEAPON_FIGHTING_RANGED"), "multiple rka", 2),
    ],
)
def test_levels_cover_their_attacks(skill, line, gain):
    kit = (SWORD, buy("EGOATTACK", 1), buy("RKA", 1))
    assert made(duel(*kit, skill), line)[0].needs - made(duel(*kit), line)[0].needs == gain


def test_levels_that_name_nothing_are_ruled():
    (item,) = loadout(buy("COMBAT_LEVELS", 2, option="TIGHT", option_alias="Yoyos")).items.values()
    assert item.entry is None


def test_off_hand_defense_adds_dcv():
    assert duel(buy("OFFHANDDEFENSE")).attack("Bo").dcv == duel().attack("Bo").dcv + 1


@pytest.mark.parametrize("xmlid", ["LIGHTNING_REFLEXES_ALL", "LIGHTNING_REFLEXES_SINGLE"])
def test_lightning_reflexes_act_first(xmlid):
    arena = duel(buy(xmlid, 5, input="Strike"), DEX=6)
    for who in ("Ann", "Bo", "Ann", "Bo"):
        arena.do(who, "strike", hit=MISS)
    assert [e.who for e in of(arena.tick(6), "attack")] == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("xmlid", "name"), [("RAPID_ATTACK_HTH", "strike"), ("RAPID_ATTACK_RANGED", "rka")]
)
def test_rapid_attack_leaves_the_half_move_to_get_up(xmlid, name):
    for skills, attacks in (([buy(xmlid)], 2), ([], 0)):
        arena = duel(buy("RKA", 1), *skills)
        arena.do("Bo", "trip", hit=HIT)
        assert len(made(arena, f"multiple {name}")) == attacks


def test_a_miss_ends_a_multiple_attack():
    assert len(made(duel(SWORD), "multiple strike, sword")) == 2
    assert len(made(arena := duel(SWORD), "multiple strike, sword", hit=MISS)) == 1
    assert "overextended" in conditions(arena, "Ann")


def test_a_throw_follows_a_grab():
    arena = duel()
    assert outcomes(arena.do("Ann", "throw")) == ["follows_grab"]
    made(arena, "grab")
    arena.tick(6)
    assert made(arena, "throw")
    assert conditions(arena) == {"prone"}


def test_a_counterstrike_follows_a_block():
    arena = duel(art("Riposte", "[NORMALDC] Strike, Must Follow Block", 2))
    assert not made(arena, "attack riposte")
    arena.do("Ann", "block")
    arena.do("Bo", "strike", block=HIT)
    arena.restart()
    arena.tick(6)
    assert made(arena, "attack riposte")


def test_move_through_hurts_its_maker():
    events = typed(duel(PD=0, RUN=6), "Ann", "movethrough", hit=HIT, damage=(4,) * 5)
    assert [(e.stun, e.body) for e in of(events, "maneuver")] == [(10, 2)]


def test_a_shove_spoils_a_dodge():
    arena = duel()
    arena.do("Bo", "dodge")
    made(arena, "shove")
    assert arena.fight.fighters["Bo"].maneuver is None


def test_set_adds_to_a_shot():
    arena = duel("blast")
    arena.do("Ann", "set")
    arena.tick(6)
    assert made(arena, "blast")[0].ocv["set"] == 1


def test_an_aborted_dive_leaves_one_prone():
    arena = duel()
    arena.do("Bo", "abort", argument="dive")
    assert conditions(arena) == {"diving", "prone"}


def test_breakfall_keeps_one_upright():
    arena = duel(buy("BREAKFALL"))
    arena.do("Bo", "trip", hit=HIT, skill=HIT)
    assert not conditions(arena, "Ann")


def test_fast_draw_keeps_the_phase():
    arena = duel("club", buy("FAST_DRAW"))
    arena.do("Ann", "draw", skill=HIT)
    assert made(arena, "strike")


def test_a_presence_attack_is_free_once_a_phase_and_wears_off():
    arena = duel(buy("STRIKING_APPEARANCE", 2, option="ALL"), PRE=25)
    assert outcomes(arena.do("Ann", "presence", damage=(6,) * 7), "presence") == ["cowed"]
    assert outcomes(arena.do("Ann", "presence")) == ["once_a_phase"]
    assert made(arena, "strike")[0].dcv == 0
    arena.tick(13)
    assert "cowed" not in conditions(arena)
