"""Foci, locks and ruled marks."""

import pytest

from mush.bots.hero.styles import STYLES
from mush.bots.policy import ask, bot_dice
from mush.engine.inputs import Edit
from tests.rules.arena import HIT, Arena, blow, buy, human, of, outcomes, through_json
from tests.rules.yard import Yard, at

OAF, OIF = buy("FOCUS", option="OAF"), buy("FOCUS", option="OIF")
GUN = buy("ENERGYBLAST", 3, OAF, name="Gun", input="ED")
VEST = buy("FORCEFIELD", 10, OIF, name="Vest", PDLEVELS=10)
SUNLIGHT = buy("LIMITEDPOWER", alias="Limited Power", option_alias="only in {sun} 100%", base=-1)
WRENCH = {"hit": HIT, "damage": (6, 6), "resist": (1, 1)}


def duel(*purchases):
    return Arena(Ann=human("disarm", STR=10), Bo=human(*purchases, STR=10))


def derived(arena, who="Bo"):
    return arena.fight.fighters[who].derived


def act(arena, who, verb, argument="", target=None, **dice):
    while not arena.fight.fighters[who].holds_phase(arena.fight.now):
        arena.tick()
    return arena.do(who, verb, target, argument=argument, **dice)


def test_a_disarmed_focus_is_useless_until_it_is_picked_up():
    arena = duel(GUN)
    assert outcomes(act(arena, "Ann", "disarm", **WRENCH), "focus") == ["fallen"]
    arena.restart()
    assert outcomes(act(arena, "Bo", "attack", "gun")) == ["no_focus"]
    assert "attack gun" not in [move.verb for move in arena.fight.view("Bo").attacks()]
    assert "equip" in [order.verb for order in arena.fight.legal_orders("Bo")]
    assert outcomes(act(arena, "Bo", "equip"), "focus") == ["worn"]
    assert not arena.fight.fighters["Bo"].holds_phase(arena.fight.now)
    assert of(act(arena, "Bo", "attack", "gun"), "attack")


def test_a_strong_grip_keeps_it_and_an_inaccessible_one_cannot_be_disarmed():
    arena = duel(GUN)
    act(arena, "Ann", "disarm", **WRENCH | {"resist": (6, 6)})
    assert not derived(arena).absent
    assert outcomes(act(duel(VEST), "Ann", "disarm")) == ["unarmed"]


def test_armour_that_is_taken_off_stops_nothing():
    arena = duel(VEST)
    assert of(act(arena, "Ann", "strike", **blow(12, 2)), "attack")[0].stun == 0
    act(arena, "Bo", "unequip", "vest")
    assert outcomes(act(arena, "Bo", "switch", "vest on")) == ["no_focus"]
    assert of(act(arena, "Ann", "strike", **blow(12, 2)), "attack")[0].stun > 0
    act(arena, "Bo", "equip", "vest")
    assert "invoke vest" in derived(arena).on


def test_levels_and_skills_go_with_their_focus():
    sight = buy("COMBAT_LEVELS", 3, OAF, option="ALL", name="Sight")
    arena = duel(sight)
    before = of(act(arena, "Bo", "strike", **blow(2, 2)), "attack")[0].needs
    assert not derived(arena).loadout.marks
    act(arena, "Bo", "unequip")
    assert of(act(arena, "Bo", "strike", **blow(2, 2)), "attack")[0].needs == before - 3


@pytest.mark.parametrize("holder", ["MULTIPOWER", "COMPOUNDPOWER", "LIST"])
def test_what_shares_a_focus_goes_together(holder):
    parts = [buy("ENERGYBLAST", 3, name="Zap"), buy("FORCEFIELD", 4, name="Ward", PDLEVELS=4)]
    arena = duel(buy(holder, 0, OAF, base=60, name="Staff", parts=parts))
    assert [focus.label for focus in derived(arena).loadout.foci.values()] == ["Staff"]
    act(arena, "Ann", "disarm", **WRENCH)
    assert outcomes(act(arena, "Bo", "attack", "zap")) == ["no_focus"]
    assert "invoke ward" not in derived(arena).on
    act(arena, "Bo", "equip", "staff")
    assert "invoke ward" in derived(arena).on


def test_parts_of_a_compound_and_foci_of_one_name_are_one_thing():
    suit = buy("FOCUS", option="OIF", COMMENTS="Suit")
    kit = buy("COMPOUNDPOWER", name="Kit", parts=[GUN, buy("RKA", 1, OAF)])
    arena = duel(kit, buy("FLIGHT", 10, suit), buy("RKA", 1, suit))
    foci = derived(arena).loadout.foci.values()
    assert [(focus.label, len(focus.keys)) for focus in foci] == [("Kit", 2), ("Suit", 2)]


def test_one_that_has_been_carried_off_cannot_be_equipped():
    arena = duel(GUN, VEST)
    arena.apply(Edit("Bo", "foci", {"focus gun": "gone"}))
    assert outcomes(act(arena, "Bo", "equip", "gun")) == ["focus_gone"]
    assert outcomes(act(arena, "Bo", "equip", "vest")) == ["focus_worn"]
    assert outcomes(act(arena, "Bo", "equip", "hat")) == ["which_focus"]


def test_undoing_a_mock_fight_gives_back_foci_and_switches_but_opens_no_lock():
    arena = duel(GUN, VEST, buy("FLIGHT", 10, name="Wings"), buy("RKA", 1, name="Ray"))
    before = through_json(arena.fight.export("Bo"))
    act(arena, "Bo", "switch", "wings on")
    act(arena, "Bo", "switch", "vest off")
    act(arena, "Ann", "disarm", **WRENCH)
    arena.apply(Edit("Bo", "locks", ["attack ray"]))
    arena.apply(Edit("Bo", "restore", before))
    assert derived(arena).on == {"invoke vest"}
    assert derived(arena).absent == {"attack ray": "locked"}


def test_a_lock_stops_an_order_that_is_due_and_switches_off_a_defence():
    arena = duel(GUN, VEST)
    act(arena, "Bo", "dodge")
    arena.do("Bo", "attack", argument="gun")
    arena.apply(Edit("Bo", "locks", ["attack gun", "invoke vest"]))
    assert not derived(arena).on
    assert outcomes(arena.tick(6)) == ["locked"]
    assert outcomes(arena.apply(Edit("Bo", "locks", [])), "power_lock") == ["open", "open"]
    assert derived(arena).on == {"invoke vest"}


def test_a_locked_slot_does_not_come_back_into_a_full_multipower():
    slots = [buy("FORCEFIELD", 10, name=n, PDLEVELS=10, ULTRA_SLOT="Yes") for n in ("Red", "Blue")]
    arena = duel(buy("MULTIPOWER", base=15, name="Belt", parts=slots))
    arena.apply(Edit("Bo", "locks", ["invoke red"]))
    act(arena, "Bo", "switch", "blue on")
    arena.apply(Edit("Bo", "locks", []))
    assert derived(arena).on & {"invoke red", "invoke blue"} == {"invoke blue"}


@pytest.mark.parametrize(
    ("xmlid", "verb", "argument"),
    [("ENERGYBLAST", "attack", "sun"), ("FLIGHT", "switch", "sun on")],
)
def test_what_is_ruled_is_named_when_the_power_is_used(xmlid, verb, argument):
    arena = duel(buy(xmlid, 3, SUNLIGHT, OAF, name="Sun"))
    (mark,) = of(act(arena, "Bo", verb, argument), "ruled_mark")
    assert (mark.label, mark.text) == ("Sun", "Limited Power (only in {sun} 100%)")


def test_a_wholly_ruled_power_costs_end_and_a_phase_and_is_announced():
    arena = duel(buy("CUSTOMPOWER", 0, buy("COSTSEND"), OAF, base=40, name="Twin"))
    end = arena["Bo"]["end"]
    (told,) = of(act(arena, "Bo", "invoke", "twin", "Ann"), "ruled_power")
    assert (told.label, told.target) == ("Twin", "Ann")
    assert (
        end - arena["Bo"]["end"] == derived(arena).loadout.items["invoke twin"].bought.price.end > 0
    )
    assert not arena.fight.fighters["Bo"].holds_phase(arena.fight.now)
    act(arena, "Bo", "unequip")
    assert outcomes(act(arena, "Bo", "invoke", "twin")) == ["no_focus"]


@pytest.mark.parametrize("style", ["aggressive", "defensive", "tactical"])
def test_a_bot_picks_up_its_focus(style):
    arena = duel(GUN)
    act(arena, "Ann", "disarm", **WRENCH)
    arena.apply(ask(arena.fight, "Bo", STYLES[style], bot_dice(1)))
    arena.tick(6)
    assert not derived(arena).absent


def test_foci_and_ruled_powers_work_on_a_map():
    bo = human(GUN, buy("CUSTOMPOWER", name="Twin"), STR=10)
    yard = Yard(Ann=at("A-1", human("disarm", STR=10)), Bo=at("B-1", bo))
    assert outcomes(yard.type("Ann", "disarm Bo", **WRENCH), "focus") == ["fallen"]
    assert outcomes(yard.type("Bo", "attack gun on Ann")) == ["no_focus"]
    assert outcomes(yard.type("Bo", "invoke twin on Ann"), "ruled_power") == ["aimed"]
    assert outcomes(yard.type("Bo", "equip gun"), "focus") == ["worn"]
