"""A seeded fight goes differently with each of these automated powers and modifiers."""

from functools import cache

import attrs
import pytest

from mush.rules.hero.pricing.catalogue import kinds, modifiers_for
from mush.rules.hero.purchase import Section
from tests.rules.arena import Arena, buy, human

# Those that tell only on a map, or against a particular foe, have tests of their own.
POWERS = """ABSORPTION ACTIVESONAR AID ARMOR AUTOMATON CHANGEENVIRONMENT CLAIRSENTIENCE
    CLINGING DAMAGEREDUCTION DAMAGERESISTANCE DARKNESS DENSITYINCREASE DESOLIDIFICATION
    DISPEL DRAIN EGOATTACK ENERGYBLAST ENTANGLE EXTRADIMENSIONALMOVEMENT FINDWEAKNESS FLASH
    FLASHDEFENSE FLIGHT FORCEFIELD FTL GLIDING GROWTH HANDTOHANDATTACK HEALING HKA IMAGES
    INVISIBILITY KBRESISTANCE LUCK MENTALDEFENSE MENTALILLUSIONS MINDCONTROL MINDLINK
    MINDSCAN MISSILEDEFLECTION NOHITLOCATIONS POWERDEFENSE RADAR REFLECTION RKA SHAPESHIFT
    SHRINKING SPATIALAWARENESS STRETCHING SUCCOR SUPPRESS SWINGING TELEPATHY TRANSFER
    TRANSFORM TUNNELING"""
MODIFIERS_BY_HOST = {
    "RKA": """ACTIVATIONROLL ACV AOE ARMORPIERCING AUTOFIRE BOECV CANNOTUSETARGETING
    CHARGES CONTINUOUS COSTSENDONLYTOACTIVATE DAMAGEOVERTIME DAMAGESHIELD
    DECREASEDSTUNMULTIPLIER DOUBLEKB EXPLOSION INACCURATE INCANTATIONS INCREASEDEND
    INCREASEDSTUNMULTIPLIER INVISIBLE NOKB REDUCEDEND REDUCEDPENETRATION
    REQUIRESASKILLROLL SIDEEFFECTS""",
    "ENERGYBLAST": """CONCENTRATION PENETRATING STUNONLY""",
    "FORCEFIELD": """EXTRATIME HARDENED INSTANT REALARMOR""",
    "DRAIN": """COSTSENDTOMAINTAIN DOESKB NORANGE""",
    "AID": """DELAYEDRETURNRATE ONLYSELF ONLYTOSTARTING SELFONLY""",
}
FOE = (
    buy("ENERGYBLAST", 8, name="Bolt", input="ED"),
    buy("RKA", 2, name="Gun", input="PD"),
    buy("EGOATTACK", 3, name="Pang"),
    buy("DRAIN", 2, name="Sap", input="STR"),
    buy("FLASH", 3, name="Glare", option="SIGHTGROUP"),
    buy("ENERGYBLAST", 8, buy("ARMORPIERCING", 1), buy("PENETRATING", 1), name="Awl", input="PD"),
    buy("FORCEFIELD", 12, PDLEVELS=6, EDLEVELS=6),
)
ROUND = ("bolt", "gun", "pang", "sap", "awl", "glare", "grab")
STATS = {"STUN": 200, "BODY": 80, "END": 200, "CON": 30, "SPD": 4}


@cache
def story(*purchases):
    """What happens to a fighter who switches on and uses "It" while a foe tries everything."""
    told = []
    for seed in range(2):
        ann, bo = human(*purchases, **STATS), human(*FOE, **STATS, DEX=14)
        arena = Arena(Ann=ann, Bo=bo, seed=seed, options={"rules": "5e"})
        arena.do("Ann", "switch", argument="it on")
        for name in ROUND * 2:
            arena.do("Bo", name if name == "grab" else f"attack {name}")
            grants = arena.fight.fighters["Ann"].derived.grants
            verb = next((key for key in ("attack it", "invoke it") if key in grants), "strike")
            passive = verb in arena.fight.fighters["Ann"].derived.switched
            arena.do("Ann", "strike" if passive else verb, "Bo")
            arena.tick(3)
            told.append((arena.gauges("Ann"), arena.gauges("Bo")))
        told += [e.type for e in arena.log if e.type not in ("switched", "refused")]
    return told


def power(xmlid):
    edition = 6 if xmlid in kinds(6, Section.POWERS) else 5
    bought = kinds(edition, Section.POWERS)[xmlid].purchase()
    named = "STR" if xmlid in ("AID", "DRAIN", "SUCCOR", "SUPPRESS", "ABSORPTION") else "PD"
    return attrs.evolve(bought, name="It", levels=8, input=named)


def with_modifier(host, xmlid):
    """The host without the modifier and with it, in an edition that has it.

    Both cost no END, or any advantage would tell by its price alone.
    """
    free = () if "END" in xmlid else (buy("REDUCEDEND", option="ZERO"),)
    for edition in (6, 5):
        plain = attrs.evolve(power(host), edition=edition, modifiers=free)
        own = kinds(edition, Section.POWERS).get(host)
        if own and (kind := modifiers_for(own).get(xmlid)):
            return plain, attrs.evolve(plain, modifiers=(*free, kind.purchase()))
    raise LookupError(xmlid)


@pytest.mark.parametrize("xmlid", POWERS.split())
def test_a_power_changes_the_fight(xmlid):
    idle = story(power("COMPOUNDPOWER"))
    assert story(power(xmlid)) not in (story(), idle)


@pytest.mark.parametrize(
    ("host", "xmlid"), [(host, x) for host, ids in MODIFIERS_BY_HOST.items() for x in ids.split()]
)
def test_a_modifier_changes_the_fight(host, xmlid):
    plain, modified = with_modifier(host, xmlid)
    (item,) = Arena(Ann=human(modified)).fight.fighters["Ann"].derived.loadout.items.values()
    assert modified.modifiers[-1] not in item.ruled  # A ruled one differs by being named.
    assert story(plain) != story(modified)
