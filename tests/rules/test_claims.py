"""A seeded fight goes differently with each of these automated powers and modifiers."""

from functools import cache

import attrs
import pytest

from mush.rules.hero.pricing.catalogue import kinds, modifiers_for
from mush.rules.hero.purchase import Section
from tests.rules.arena import Arena, buy, human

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
    """The host without the modifier and with it, in an edition that has it."""
    for edition in (6, 5):
        plain = attrs.evolve(power(host), edition=edition)
        if kind := modifiers_for(plain).get(xmlid):
            return plain, attrs.evolve(plain, modifiers=(kind.purchase(),))
    raise LookupError(xmlid)
