"""Bought Aid, Drain and their kin."""

import pytest

from mush.engine.inputs import Edit
from mush.rules.hero.catalog import Against, Stat
from tests.rules.arena import HIT, Arena, blow, buy, human, of, outcomes

FREE = buy("REDUCEDEND", option="ZERO")
ZAP = buy("ENERGYBLAST", 8, name="Zap", input="ED", sfx="Fire")
SHELL = buy("FORCEFIELD", 20, name="Shell", sfx="Fire", PDLEVELS=10, EDLEVELS=10)


def it(xmlid, levels, subject, *modifiers, **rest):
    return buy(xmlid, levels, *modifiers, name="It", input=subject, **rest)


def duel(purchase, *theirs, **stats):
    ann = human(purchase, END=200, STR=10, REC=0)
    return Arena(Ann=ann, Bo=human(*theirs or (buy("LUCK", 1),), **{"STR": 30, "REC": 0} | stats))


def use(arena, *damage, **rest):
    return arena.do("Ann", "attack it", "Bo", hit=HIT, damage=damage, **rest)


def help_(arena, *damage):
    return arena.do("Ann", "invoke it", "Bo", damage=damage)


def stat(arena, name, who="Bo"):
    return arena.fight.fighters[who].derived.stats[Stat[name]]


def zap(arena):
    return arena.attack("Bo", "attack zap", hit=HIT).damage


def test_the_check_value_of_a_drain():
    arena = duel(it("DRAIN", 3, "STUN"), buy("POWERDEFENSE", 4), STUN=40)
    use(arena, 4, 5, 5)
    arena.restart()
    assert arena["Bo"]["stun"] == 30
    arena.to(2, 1)
    assert arena["Bo"]["stun"] == 35
    arena.to(3, 1)
    assert (arena["Bo"]["stun"], arena.fight.fighters["Bo"].conditions) == (40, {})


@pytest.mark.parametrize(("edition", "dex"), [(5, 16), (6, 13)])
def test_costs_are_the_victims_and_remainders_are_kept(edition, dex):
    arena = duel(it("DRAIN", 2, "Dexterity"), buy("LUCK", 1, edition=edition), DEX=20)
    use(arena, 3, 4)
    arena.to(1, 8)
    use(arena, 3, 4)
    assert stat(arena, "DEX") == dex


@pytest.mark.parametrize("subject", ["Zap", "Blast", "Energy Blast", "any one Fire power"])
def test_a_drained_power_has_fewer_dice(subject):
    arena = duel(it("DRAIN", 2, subject), ZAP)
    use(arena, 5, 6)
    assert zap(arena) == "6d6 normal"


def test_a_power_drained_to_nothing_is_gone_and_comes_back():
    arena = duel(it("DRAIN", 7, "Zap"), ZAP)
    use(arena, *[6] * 7)
    assert outcomes(arena.do("Bo", "attack zap")) == ["not_known"]
    arena.to(2, 1)
    assert zap(arena) == "1d6 normal"


def test_a_defence_gets_half_effect():
    arena = duel(it("DRAIN", 2, "Resistant Protection"), SHELL)
    use(arena, 6, 6)
    assert arena.fight.fighters["Bo"].defence(Against.ENERGY).resistant == 8


@pytest.mark.parametrize("text", ["", "whatever the GM thinks is fitting that day"])
def test_one_that_names_nothing_is_ruled(text):
    (item,) = duel(it("DRAIN", 2, text)).fight.fighters["Ann"].derived.loadout.items.values()
    assert item.entry is None and ("names no" in item.problem) == bool(text)


def test_delayed_return_rate():
    arena = duel(it("DRAIN", 2, "STR", buy("DELAYEDRETURNRATE", option="MINUTE")))
    use(arena, 5, 5)
    arena.to(5, 1)
    assert stat(arena, "STR") == 20
    arena.to(6, 1)
    assert stat(arena, "STR") == 25


@pytest.mark.parametrize(
    ("modifiers", "options", "left"),
    [
        ((), (), (25, 25)),
        ((buy("EXPANDEDEFFECT", 2),), (), (20, 20)),
        ((buy("VARIABLEEFFECT"),), ("pre",), (30, 20)),
    ],
)
def test_several_subjects(modifiers, options, left):
    arena = duel(it("DRAIN", 2, "STR and PRE", *modifiers), PRE=30)
    use(arena, 5, 5, options=options)
    assert (stat(arena, "STR"), stat(arena, "PRE")) == left


@pytest.mark.parametrize(("modifier", "dice"), [("UNIFIEDPOWER", 6), ("INHERENT", 8)])
def test_unified_and_inherent(modifier, dice):
    unified = modifier == "UNIFIEDPOWER"
    powers = [buy("ENERGYBLAST", 8, buy(modifier), name=name) for name in ("Zap", "Pow")]
    arena = duel(it("DRAIN", 2, "Pow" if unified else "Zap"), *powers)
    use(arena, 6, 5)
    assert zap(arena) == f"{dice}d6 normal"


def test_an_elemental_control_is_drained_as_one():
    slots = [ZAP, buy("ENERGYBLAST", 8, name="Pow")]
    arena = duel(it("DRAIN", 2, "Pow"), buy("ELEMENTAL_CONTROL", parts=slots, base=20, edition=5))
    use(arena, 5, 5)
    assert zap(arena) == "6d6 normal"


def test_transfer():
    arena = duel(it("TRANSFER", 2, "STR -> STR", edition=5))
    use(arena, 4, 4)
    assert (stat(arena, "STR"), stat(arena, "STR", "Ann")) == (22, 18)


@pytest.mark.parametrize(
    "power", [it("SUPPRESS", 2, "STR", edition=5), it("DRAIN", 2, "STR", buy("COSTSENDTOMAINTAIN"))]
)
def test_suppress_lasts_while_it_is_paid_for(power):
    arena = duel(power)
    use(arena, 4, 4)
    end = arena["Ann"]["end"]
    arena.to(2, 2)
    arena.restart()
    assert stat(arena, "STR") == 22 and arena["Ann"]["end"] < end
    arena.do("Ann", "release")
    assert stat(arena, "STR") == 30


@pytest.mark.parametrize(
    ("face", "modifiers", "out"),
    [(5, (), True), (4, (), False), (6, [buy("DIFFICULTTODISPEL", 1)], False)],
)
def test_dispel(face, modifiers, out):
    shell = buy("FORCEFIELD", 20, *modifiers, PDLEVELS=10, EDLEVELS=10)
    arena = duel(it("DISPEL", 7, "Force Field"), shell)
    use(arena, *[face] * 7)
    assert arena.fight.fighters["Bo"].defence(Against.ENERGY).resistant == (0 if out else 10)


def test_a_cumulative_dispel_adds_up():
    arena = duel(it("DISPEL", 4, "Zap", buy("CUMULATIVE", 1)), ZAP)
    assert not of(use(arena, 5, 5, 5, 5), "adjusted")
    arena.to(1, 8)
    assert outcomes(use(arena, 5, 5, 5, 5), "adjusted") == ["dispelled"]


@pytest.mark.parametrize(("adders", "strength"), [((), 42), ((buy("INCREASEDMAX", 6),), 48)])
def test_aid_has_a_ceiling(adders, strength):
    arena = duel(it("AID", 2, "STR", adders=adders, edition=5))
    help_(arena, 5, 5)
    arena.to(1, 8)
    help_(arena, 5, 5)
    assert stat(arena, "STR") == strength


def test_an_aided_power_has_more_dice():
    arena = duel(it("AID", 2, "Blast"), ZAP)
    help_(arena, 5, 5)
    assert zap(arena) == "10d6 normal"


def test_aid_that_only_restores():
    arena = duel(it("AID", 2, "STUN", buy("ONLYTOSTARTING")), STUN=30, state={"stun": 26})
    help_(arena, 5, 5)
    assert (arena["Bo"]["stun"], stat(arena, "STUN")) == (30, 30)


@pytest.mark.parametrize(
    ("modifiers", "body"), [((), 7), ((buy("DECREASEDREUSE", option="1TURN"),), 13)]
)
def test_healing_has_a_limit_until_it_can_be_used_again(modifiers, body):
    arena = duel(it("HEALING", 2, "BODY", *modifiers), BODY=20, state={"body": 1})
    help_(arena, 6, 6)
    arena.to(2, 1)
    help_(arena, 6, 6)
    assert arena["Bo"]["body"] == body


def test_simplified_healing():
    arena = duel(it("HEALING", 2, "Simplified"), state={"body": 1, "stun": 1})
    help_(arena, 6, 4)
    assert arena.gauges("Bo")[:2] == (11, 4)


@pytest.mark.parametrize(
    ("power", "body"),
    [
        (buy("REGENERATION", 2, option="1TURN"), 51),
        (buy("REGENERATION", 1, option="5MINUTES"), 2),
        (buy("HEALING", 1, buy("REGENEXTRATIME", option="1MINUTE"), FREE, edition=5), 6),
    ],
)
def test_regeneration(power, body):
    arena = duel(ZAP, power, BODY=60, state={"body": 1})
    arena.to(26, 1)
    assert arena["Bo"]["body"] == body


@pytest.mark.parametrize(("option", "strength"), [("ENERGY", 35), ("PHYSICAL", 30)])
def test_absorption(option, strength):
    arena = duel(ZAP, it("ABSORPTION", 5, "STR", option=option), ED=30)
    arena.do("Ann", "attack zap", **blow(28, 8))
    assert stat(arena, "STR") == strength


def test_a_restore_undoes_a_drain():
    arena = duel(it("DRAIN", 2, "STR"))
    use(arena, 5, 5)
    arena.apply(Edit("Bo", "restore", None))
    assert stat(arena, "STR") == 30 and not arena.fight.fighters["Bo"].derived.adjustments


def test_succor_ends_when_it_is_released():
    arena = duel(it("SUCCOR", 2, "STR", edition=5))
    help_(arena, 5, 5)
    assert stat(arena, "STR") == 40
    arena.do("Ann", "release")
    assert stat(arena, "STR") == 30


def test_what_a_transfer_gives_has_modifiers_of_its_own():
    both, slow = buy("VARIABLEEFFECT2", option="TWO"), buy("DELAYEDRETURNRATE2", option="MINUTE")
    arena = duel(it("TRANSFER", 2, "STR to STR and PRE", both, slow, edition=5))
    use(arena, 4, 4)
    arena.to(3, 1)
    assert (stat(arena, "STR"), stat(arena, "STR", "Ann")) == (30, 18)
