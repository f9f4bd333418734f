"""Exchanges between bought attacks and defences, against check values and a separate oracle."""

import random
from math import ceil

import pytest

from mush.rules.hero import odds
from mush.rules.hero.attack_stats import move_for
from tests.rules.arena import BOOK, HIT, MISS, Arena, buy, human, of

N, K = (6, 6, 5, 4, 3, 2, 1, 1), (6, 4, 2)
BIG = {"STUN": 400, "BODY": 200, "CON": 100, "END": 200}


def zap(*modifiers, xmlid="ENERGYBLAST", dice=8, edition=6, **fields):
    bought = (buy(m) if isinstance(m, str) else m for m in modifiers)
    return buy(xmlid, dice, *bought, edition=edition, name="Zap", input="PD", **fields)


def gun(*modifiers, **fields):
    return zap(*modifiers, xmlid="RKA", dice=3, **fields)


def armor(points, *modifiers, edition=6):
    bought = (buy(m) if isinstance(m, str) else m for m in modifiers)
    xmlid = "ARMOR" if edition == 5 else "FORCEFIELD"
    return buy(xmlid, points, *bought, edition=edition, PDLEVELS=points, EDLEVELS=0)


def facing(attack, pd, *defences, rules="6e", located=False):
    options = {"rules": rules, "hit_locations": located}
    return Arena(Ann=human(attack, **BIG), Bo=human(*defences, PD=pd, **BIG), options=options)


def fire(arena, faces=N, **dice):
    dice = {"hit": HIT, "damage": faces, "multiplier": (5,), "knockback": (2, 1, 1), **dice}
    return of(arena.do("Ann", "attack", argument="zap", **dice), "attack")[0]


NND = buy("NND", COMMENTS="Life Support: Self-Contained Breathing")
AVAD = buy("AVAD", input="Power Defense")
LUNGS = buy("LIFESUPPORT", adders=[buy("SELFCONTAINEDBREATHING")])
NEGATION = buy("DAMAGENEGATION", adders=[buy("PHYSICAL", 2)])
FIRE = buy("VULNERABILITY", input="Fire")
BURNS = buy("VULNERABILITY", 0, buy("MULTIPLIER", option="TWICEBODY"), input="Fire")
ONLY_FIRE = buy("ONLYAGAINSTLIMITEDTYPE", COMMENTS="Fire")


@pytest.mark.parametrize(
    ("attack", "pd", "defences", "harm"),
    [
        (zap("ARMORPIERCING"), 4, [armor(10)], (21, 1)),
        (zap("ARMORPIERCING"), 4, [armor(10, "HARDENED")], (16, 0)),
        (gun(), 6, [armor(4)], (26, 8)),
        (gun(), 6, [], (30, 12)),
        (gun(), 6, [buy("DAMAGERESISTANCE", 4, edition=5, PDLEVELS=4)], (30, 8)),
        (gun(), 6, [buy("PD", 4, buy("RESISTANT"))], (26, 8)),
        (gun(), 6, [buy("COMBAT_LUCK", 1)], (27, 9)),
        (gun("INCREASEDSTUNMULTIPLIER"), 6, [], (42, 12)),
        (gun("DECREASEDSTUNMULTIPLIER"), 6, [], (18, 12)),
        (gun("PENETRATING"), 0, [armor(40)], (4, 4)),
        (gun("PENETRATING"), 0, [armor(40, "IMPENETRABLE")], (0, 0)),
        (zap(), 4, [buy("DAMAGEREDUCTION", option="LVL50NORMAL", input="Physical")], (12, 2)),
        (zap(), 4, [NEGATION], (22, 4)),
        (
            gun(),
            0,
            [buy("DAMAGENEGATION", 0, buy("NONRESISTANT"), adders=NEGATION.adders)],
            (36, 12),
        ),
        (zap(adders=[buy("REDUCEDNEGATION", 2)]), 4, [NEGATION], (24, 4)),
        (zap(sfx="Fire/Heat"), 10, [FIRE], (32, 0)),
        (zap(buy("VARIABLESFX", option="ANY")), 10, [FIRE], (32, 0)),
        (zap(sfx="Ice"), 10, [FIRE, armor(9, ONLY_FIRE)], (18, 0)),
        (zap(sfx="Fire"), 10, [BURNS], (18, 6)),
        (zap("STUNONLY"), 4, [], (24, 0)),
        (zap(USESTANDARDEFFECT="Yes"), 4, [], (20, 4)),
        (zap(NND), 30, [], (28, 0)),
        (zap(NND, "DOESBODY"), 30, [], (28, 8)),
        (zap(NND), 0, [LUNGS], (0, 0)),
        (zap(AVAD), 30, [buy("POWERDEFENSE", 5)], (23, 0)),
        (zap(buy("AVLD", COMMENTS="Sight Flash Defense")), 30, [buy("FLASHDEFENSE", 6)], (22, 0)),
        (zap(buy("BOECV", option="MENTAL")), 30, [buy("MENTALDEFENSE", 7)], (21, 0)),
        (zap(), 4, [buy("AUTOMATON", option="NOSTUN2")], (0, 4)),
    ],
)
def test_harm(attack, pd, defences, harm):
    event = fire(facing(attack, pd, *defences), K if attack.xmlid == "RKA" else N)
    assert (event.stun, event.body) == harm


def test_fifth_edition_killing_stun_needs_some_resistant_defence():
    assert fire(facing(gun(), 6, armor(4), rules="5e"), K).stun == 38
    assert fire(facing(gun(), 6, rules="5e"), K).stun == 48


def test_reduced_penetration():
    event = fire(facing(zap("REDUCEDPENETRATION", dice=6), 3), (6, 5, 4, 6, 3, 2))
    assert (event.stun, event.body) == (23, 2)


@pytest.mark.parametrize(
    ("attack", "defences", "metres"),
    [
        (zap(), [], 10),
        (zap("DOUBLEKB"), [], 26),
        (zap(), [buy("KBRESISTANCE", 4)], 6),
        (zap(), [buy("KBRESISTANCE", 2, edition=5)], 6),
        (zap("NOKB"), [], 0),
        (zap("STUNONLY", "DOESKB"), [], 10),
    ],
)
def test_knockback(attack, defences, metres):
    arena = facing(attack, 4, *defences)
    assert fire(arena).knockback == metres
    assert ("prone" in arena.fight.fighters["Bo"].conditions) == bool(metres)


def test_real_armor_is_no_help_in_landing():
    for modifiers, landings in (((), 0), (("REALARMOR",), 1)):
        arena = facing(zap(), 0, armor(30, *modifiers))
        fire(arena)
        assert len(of(arena.log, "harmed")) == landings


def test_ablative_armor_needs_a_roll_once_it_has_been_exceeded():
    arena = facing(zap("NOKB"), 0, armor(10, "ABLATIVE"))
    assert fire(arena, activation=MISS).stun == 18
    arena.restart()
    arena.to(2, 1)
    assert fire(arena, activation=MISS).stun == 28


def test_sectional_armor_goes_by_location():
    vest = armor(10, buy("REQUIRESASKILLROLL", option="11", COMMENTS="Locations 10-13"))
    shots = [
        fire(facing(zap(), 0, vest, located=True), location=at) for at in ((3, 3, 4), (3, 3, 3))
    ]
    assert [shot.stun for shot in shots] == [18, 28]


def test_no_hit_locations_and_no_bleeding():
    arena = facing(zap("NOKB"), 0, buy("NOHITLOCATIONS"), buy("DOESNOTBLEED"), located=True)
    arena.fight.fighters["Bo"].body = 1
    assert fire(arena, location=HIT).stun == 28
    assert arena["Bo"]["body"] < 0 and not of(arena.log, "bleeding")


def test_alternate_combat_value_meets_the_mind():
    arena = facing(zap(buy("ACV", option="NONMENTALDMCV")), 0, buy("DMCV", 5))
    assert fire(arena).dcv == 3 + 5


def test_desolidification():
    def hits(attack, who, *limits):
        ghost = buy("DESOLIDIFICATION", 0, *limits, name="Mist")
        arena = Arena(Ann=human(attack, *[ghost] * (who == "Ann")), Bo=human(ghost))
        arena.do(who, "switch", argument="mist on")
        return fire(arena).hit

    assert [hits(zap(), "Bo"), hits(zap("AFFECTSDESOLID"), "Bo")] == [False, True]
    assert [hits(zap(), "Ann"), hits(zap("AFFECTSPHYSICALWORLD"), "Ann")] == [False, True]
    assert hits(zap(), "Bo", buy("DOESNOTPROTECT"))


@pytest.mark.parametrize(("xmlid", "attacks"), [("MISSILEDEFLECTION", 1), ("REFLECTION", 2)])
def test_deflection_blocks_at_range(xmlid, attacks):
    arena = facing(zap(), 0, buy(xmlid, 60, name="Parry"))
    arena.do("Bo", "invoke", argument="parry")
    assert fire(arena, block=HIT).blocked
    assert [event.target for event in of(arena.log, "attack")] == ["Bo", "Ann"][:attacks]


def test_a_mental_attack_is_deflected_only_if_it_can_be():
    for modifiers in ((), ("CANBEMISSILEDEFLECTED",)):
        arena = facing(
            zap(*modifiers, xmlid="EGOATTACK"), 0, buy("MISSILEDEFLECTION", name="Parry")
        )
        arena.do("Bo", "invoke", argument="parry")
        assert fire(arena, block=HIT).blocked == bool(modifiers)


def test_a_damage_shield_strikes_back():
    arena = facing(zap(), 0, zap("DAMAGESHIELD", edition=5))
    arena.do("Ann", "strike", hit=HIT)
    assert arena["Ann"]["stun"] < BIG["STUN"]


def normal_body(faces):
    return sum((face > 1) + (face == 6) for face in faces)


def oracle(case, dice, needs):
    """STUN, BODY, hits and knockback, from the rules' steps alone."""
    has, killing, faces = case["modifiers"], case["killing"], dice["damage"]
    worn = sum(dice["activation"]) <= 11 or not case["roll"]
    soft, hard = case["pd"], case["armor"] * worn
    if "ARMORPIERCING" in has:
        soft, hard = ceil(soft / 2), hard if case["hardened"] else ceil(hard / 2)
    stun, body, place = sum(faces), normal_body(faces), None
    if case["located"]:
        place = BOOK.location_by_roll[sum(dice["location"])][1]
    if killing:
        (face,) = dice["multiplier"]
        times = place.killing_stun if place else face - 1 if case["fifth"] else ceil(face / 2)
        stun, body = stun * max(times + ("INCREASEDSTUNMULTIPLIER" in has), 1), stun
    if case["vulnerable"]:
        stun = stun * 3 // 2
    thrown = 2 * (body * (1 + ("DOUBLEKB" in has)) - sum(dice["knockback"][: 2 + killing]))
    stun = max(stun - (0 if killing and case["fifth"] and not hard else soft + hard), 0)
    body = max(body - hard - soft * (not killing), 0)
    if place:
        stun, body = stun if killing else int(stun * place.normal_stun), int(body * place.body)
    if case["reduction"]:
        stun, body = stun // 2, body // 2
    if "PENETRATING" in has and not (case["hardened"] and case["fifth"] and worn):
        least = normal_body(faces)
        stun, body = (stun, max(body, least)) if killing else (max(stun, least), body)
    hits = min(1 + (needs - sum(dice["hit"])) // 2, 5) if "AUTOFIRE" in has else 1
    return hits * max(stun, body), hits * body, hits, max(thrown, 0)


def random_case(rng):
    flags = "killing fifth located hardened roll vulnerable reduction".split()  # noqa: SIM905
    case = {flag: rng.random() < 0.5 for flag in flags}
    names = ("ARMORPIERCING", "PENETRATING", "DOUBLEKB", "AUTOFIRE", "INCREASEDSTUNMULTIPLIER")
    case["modifiers"] = [name for name in names if rng.random() < 0.3]
    case |= {"pd": rng.randrange(12), "armor": rng.randrange(1, 14)}
    case["dice"], edition = rng.randint(1, 4 if case["killing"] else 12), 6 - case["fifth"]
    xmlid = "RKA" if case["killing"] else "ENERGYBLAST"
    attack = zap(*case["modifiers"], xmlid=xmlid, dice=case["dice"], edition=edition, sfx="Fire")
    limits = ["HARDENED"] * case["hardened"] + [buy("ACTIVATIONROLL", option="11")] * case["roll"]
    defences = [armor(case["armor"], *limits, edition=edition), *[FIRE] * case["vulnerable"]]
    defences += [buy("DAMAGEREDUCTION", option="LVL50RESISTANT")] * case["reduction"]
    rules = f"{edition}e"
    return case, facing(attack, case["pd"], *defences, rules=rules, located=case["located"])


def test_random_exchanges_agree_with_the_oracle():
    rng = random.Random(1)
    for _ in range(2000):
        case, arena = random_case(rng)
        counts = {"location": 3, "activation": 3, "knockback": 3, "multiplier": 1}
        counts["damage"] = case["dice"]
        dice = {name: rng.choices(range(1, 7), k=count) for name, count in counts.items()}
        dice["hit"] = rng.choices(range(1, 4), k=3)
        event = fire(arena, **dice)
        found = event.stun, event.body, event.hits, event.knockback
        assert found == oracle(case, dice, event.needs), (case, dice)


@pytest.mark.parametrize("seed", range(8))
def test_odds_agree_with_rolled_exchanges(seed):
    _, arena = random_case(random.Random(seed))
    ann, bo = arena.fight.fighters.values()
    move, fight = move_for(ann.derived, "attack zap"), arena.fight
    rolls = (
        odds.attack.roll_attack(fight.book, fight.dice, ann, move, bo, None) for _ in range(2000)
    )
    stuns = [event.stun for event in rolls if event.hit]
    mean = sum(stuns) / len(stuns)
    error = sum((stun - mean) ** 2 for stun in stuns) ** 0.5 / len(stuns)
    assert odds.landed(move, bo).mean_stun == pytest.approx(mean, abs=4 * error + 0.01)
