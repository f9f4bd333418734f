"""Powers that are on or off, frameworks, and limits on use."""

import attrs
import pytest

from mush.engine.inputs import Edit
from mush.rules.hero.powers import MODIFIERS
from tests.rules.arena import BOOK, HIT, MISS, Arena, buy, human, like, of, outcomes


def blast(*modifiers, name="Zap", **fields):
    return buy("ENERGYBLAST", 4, *modifiers, name=name, input="ED", **fields)


def toughness(*modifiers, **fields):
    return buy("PD", 20, *modifiers, name="Hide", AFFECTS_TOTAL="Yes", **fields)


def pd(arena):
    return arena.fight.fighters["Ann"].derived.stats["PD"]


def ready(*purchases, **rest):
    arena = Arena(Ann=human(*purchases, **rest))
    arena.to(1, 4)
    return arena


def test_a_power_is_switched_once_a_phase_and_stays_so_after_a_restart():
    arena = ready(toughness())
    before = pd(arena)
    arena.do("Ann", "switch", argument="hide off")
    arena.restart()
    assert pd(arena) == before - 20
    assert outcomes(arena.do("Ann", "switch", argument="hide on")) == ["once_a_phase"]
    arena.to(1, 8)
    arena.do("Ann", "switch", argument="hide on")
    assert pd(arena) == before


def test_a_power_that_costs_end_is_paid_for_with_each_action():
    arena = ready(toughness(buy("COSTSEND", option="EVERYPHASE")))
    before = arena["Ann"]["end"]
    arena.do("Ann", "dodge")
    assert arena["Ann"]["end"] == before - 2


def test_always_on_cannot_be_switched_off():
    arena = ready(toughness(buy("ALWAYSON")))
    assert outcomes(arena.do("Ann", "switch", argument="hide off")) == ["always_on"]


def test_attacking_with_a_slot_takes_the_reserve_from_another():
    slots = toughness(ULTRA_SLOT="Yes"), blast(ULTRA_SLOT="Yes")
    arena = ready(buy("MULTIPOWER", base=20, parts=slots))
    events = arena.do("Ann", "attack", argument="zap", hit=HIT)
    assert outcomes(events, "switched") == ["shifted"]
    assert of(events, "attack")
    assert outcomes(arena.do("Ann", "switch", argument="hide on")) == ["no_room"]


@pytest.mark.parametrize(("reserve", "shifts"), [(39, ["shifted"]), (40, [])])
def test_two_slots_run_together_only_if_the_reserve_holds_both_to_the_point(reserve, shifts):
    slots = toughness(ULTRA_SLOT="Yes"), blast(ULTRA_SLOT="Yes")
    arena = ready(buy("MULTIPOWER", base=reserve, parts=slots))
    assert outcomes(arena.do("Ann", "attack", argument="zap", hit=HIT), "switched") == shifts


def test_lockout_switches_off_a_power_that_takes_effort():
    arena = ready(toughness(buy("NONPERSISTENT")), blast(buy("LOCKOUT")))
    assert outcomes(arena.do("Ann", "attack", argument="zap"), "switched") == ["shifted"]


def test_charges_on_a_reserve_are_one_supply():
    slots = blast(), blast(name="Pow")
    arena = ready(buy("MULTIPOWER", 0, buy("CHARGES", option="ONE"), base=20, parts=slots))
    arena.attack("Ann", "attack", argument="zap", hit=MISS)
    assert outcomes(arena.do("Ann", "attack", argument="pow")) == ["no_charges"]


def test_a_compound_hits_with_each_part_on_one_roll():
    arena = ready(buy("COMPOUNDPOWER", name="Twin Bolt", parts=(blast(name=""), blast(name=""))))
    first, second = of(arena.do("Ann", "attack", argument="twin bolt", hit=HIT), "attack")
    assert first.rolls["hit"] == second.rolls["hit"]


@pytest.mark.parametrize("option", ["11", "SKILL"])
def test_a_failed_roll_makes_no_attack(option):
    arena = ready(blast(buy("REQUIRESASKILLROLL", option=option)))
    events = arena.do("Ann", "attack", argument="zap", activation=MISS)
    assert of(events, "fizzled")
    assert not of(events, "attack")


def test_autofire_spends_a_charge_for_each_shot():
    arena = ready(blast(buy("CHARGES", option="THREE"), buy("AUTOFIRE", option="THREE")))
    arena.attack("Ann", "attack", argument="zap", hit=MISS)
    assert outcomes(arena.do("Ann", "attack", argument="zap")) == ["no_charges"]


@pytest.mark.parametrize("xmlid", ["GESTURES", "RESTRAINABLE"])
def test_a_grab_stops_a_restrainable_power_being_switched_on(xmlid):
    arena = ready(toughness(buy(xmlid)), state={"held_by": "Bo"})
    arena.do("Ann", "switch", argument="hide off")
    arena.to(1, 8)
    assert outcomes(arena.do("Ann", "switch", argument="hide on")) == ["restrained"]


@pytest.mark.parametrize(
    ("advantage", "changes_at_once"),
    [("COSMIC", True), ("ZEROPHASE", True), ("HALFPHASE", True), ("NOSKILLROLL", False)],
)
def test_changing_a_pool_takes_a_phase_unless_it_is_cosmic(advantage, changes_at_once):
    arena = ready(buy("VPP", 20, buy(advantage), parts=(blast(),)))
    assert (
        bool(of(arena.do("Ann", "attack", argument="zap", activation=HIT), "attack"))
        == changes_at_once
    )


@pytest.mark.parametrize(
    ("modifier", "cost"),
    [(buy("INCREASEDEND", option="3X"), 6), (buy("COSTSENDONLYTOACTIVATE"), 0)],
)
def test_upkeep_follows_the_modifiers_on_end(modifier, cost):
    arena = ready(toughness(buy("COSTSEND", option="EVERYPHASE"), modifier))
    before = arena["Ann"]["end"]
    arena.do("Ann", "dodge")
    assert arena["Ann"]["end"] == before - cost


@pytest.mark.parametrize(
    ("xmlid", "patient", "refusal"),
    [("SELFONLY", "Bo", "self_only"), ("OTHERSONLY", "Ann", "others_only")],
)
def test_a_support_is_limited_in_whom_it_helps(xmlid, patient, refusal):
    assert xmlid in MODIFIERS[refusal].designer_ids
    book = attrs.evolve(BOOK, powers={**BOOK.powers, "mend": like("heal", **{refusal: True})})
    arena = Arena(book=book, Ann=human("mend"))
    assert outcomes(arena.do("Ann", "mend", patient)) == [refusal]


@pytest.mark.parametrize(("modifiers", "kept"), [((), False), ((buy("PERSISTENT"),), True)])
def test_only_a_persistent_power_outlasts_its_owner_being_knocked_out(modifiers, kept):
    arena = ready(toughness(buy("COSTSEND", option="EVERYPHASE"), *modifiers))
    before = pd(arena)
    arena.apply(Edit("Ann", "harm", (60, 0)))
    assert (pd(arena) == before) == kept
