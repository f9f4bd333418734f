"""Characteristic, PER and skill rolls."""

import pytest

from mush.engine.inputs import Order
from mush.names import NoMatch
from mush.rules.hero import rolls
from mush.rules.hero.catalog import Stat
from tests.rules.arena import Arena, buy, human, outcomes


def derived(*purchases, **stats):
    return Arena(Ann=human(*purchases, **stats)).fight.fighters["Ann"].derived


def levels(count, option, words=""):
    return buy("SKILL_LEVELS", count, option=option, option_alias=words)


@pytest.mark.parametrize(("value", "target"), [(0, 9), (10, 11), (12, 11), (13, 12), (18, 13)])
def test_a_characteristic_adds_a_fifth_to_nine(value, target):
    assert rolls.characteristic_roll(derived(INT=value), Stat.INT) == target


def test_three_always_succeeds_and_eighteen_never():
    assert rolls.succeeds(3, -5) and not rolls.succeeds(18, 30)
    assert rolls.succeeds(11, 11) and not rolls.succeeds(12, 11)


@pytest.mark.parametrize(
    ("purchase", "target"),
    [
        (buy("STEALTH", 2), 15),
        (buy("STEALTH", FAMILIARITY="Yes"), 8),
        (buy("STEALTH", PROFICIENCY="Yes"), 10),
        (buy("STEALTH", EVERYMAN="Yes"), 8),
        (buy("STEALTH", 2, LEVELSONLY="Yes"), None),
        (buy("PROFESSIONAL_SKILL", EVERYMAN="Yes"), 11),
        (buy("KNOWLEDGE_SKILL", 1, CHARACTERISTIC="GENERAL"), 12),
        (buy("KNOWLEDGE_SKILL", 1, CHARACTERISTIC="INT"), 13),
        (buy("CUSTOMSKILL", ROLL=14), 14),
        (buy("CUSTOMSKILL", ROLL="many"), None),
        (buy("CONTACT", 1), 8),
        (buy("CUSTOMPERK", ROLL=9), 9),
        (buy("CUSTOMTALENT", ROLL=12), 12),
        (buy("COMBAT_SENSE", 1), 13),
        (buy("SIMULATE_DEATH", 1), 12),
        (buy("UNIVERSAL_TRANSLATOR"), 12),
        (buy("ACCIDENTALCHANGE", adders=[buy("CHANCETOCHANGE", option="VERYFREQUENT")]), 14),
        (buy("DEPENDENTNPC", adders=[buy("APPEARANCE", option="8ORLESS")]), 8),
        (buy("ENRAGED", adders=[buy("CHANCETOGO", option="11-")]), 11),
        (buy("SOCIALLIMITATION", adders=[buy("OCCUR", option="OCCASIONALLY")]), 8),
        (buy("CONTACT", 3), 12),
        (buy("DANGER_SENSE", 2), 14),
        (buy("REPUTATION", 1, adders=[buy("HOWWELL", option="14")]), 14),
        (buy("HUNTED", adders=[buy("APPEARANCE", option="ELEVEN")]), 11),
        (buy("PSYCHOLOGICALLIMITATION", adders=[buy("INTENSITY", option="TOTAL")]), 6),
    ],
)
def test_the_roll_of_a_purchase(purchase, target):
    assert rolls.skill_roll(derived(purchase, DEX=18, INT=13, EGO=10), purchase.xmlid) == target


@pytest.mark.parametrize(
    ("bought", "stealth", "dex"),
    [
        (levels(2, "OVERALL"), 13, 13),
        (levels(2, "AGILITY"), 13, 11),
        (levels(2, "NONCOMBAT"), 13, 11),
        (levels(2, "RELATED", "with Stealth, Climbing and Acting"), 13, 11),
        (levels(2, "SIMILAR", "with all DEX-based Skills"), 13, 11),
        (levels(2, "CHARACTERISTIC", "with DEX Rolls"), 11, 13),
        (levels(2, "GROUP", "with all Interaction Skills"), 11, 11),
        (buy("STEALTH", 2, LEVELSONLY="Yes"), 13, 11),
    ],
)
def test_levels_count_where_they_apply(bought, stealth, dex):
    sheet = derived(buy("STEALTH"), buy("CLIMBING", FAMILIARITY="Yes"), bought, DEX=10)
    found = [rolls.find_roll(sheet, name).target for name in ("stealth", "dex", "climb")]
    assert found == [stealth, dex, 8]


def test_enhanced_perception_helps_its_own_senses():
    keen = buy("ENHANCEDPERCEPTION", 2, option="NORMALSIGHT"), buy("ENHANCEDPERCEPTION", 1)
    sheet = derived(*keen, INT=10)
    assert [rolls.perception_roll(sheet, g) for g in ("sight", "HEARINGGROUP")] == [14, 12]
    assert [rolls.find_roll(sheet, name).target for name in ("per", "sight")] == [12, 14]


def test_a_roll_is_found_by_the_players_words():
    sheet = derived(buy("KNOWLEDGE_SKILL", input="Old Maps"), buy("KNOWLEDGE_SKILL", input="Law"))
    for typed in ("KS: Old Maps", "ks old", "maps"):
        assert rolls.find_roll(sheet, typed).label == "KS: Old Maps"
    with pytest.raises(NoMatch, match="Which do you mean"):
        rolls.find_roll(sheet, "ks")


@pytest.mark.parametrize(("familiar", "refused"), [("No", []), ("Yes", ["not_known"])])
def test_paramedics_gives_the_order(familiar, refused):
    medic = human(buy("PARAMEDICS", FAMILIARITY=familiar))
    arena = Arena(Ann=medic, Bo=human(state={"body": -1}))
    assert outcomes(arena.apply(Order("Ann", "paramedics", "Bo"))) == refused
