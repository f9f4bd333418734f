"""Enraged, Berserk and Susceptibility."""

import pytest

from mush.engine.inputs import MODE, Arrange, Edit, Timeout
from mush.rules.hero.conditions import CONDITIONS
from mush.rules.hero.effects.enraged import triggers_in
from mush.rules.hero.effects.mind_control import Controlled
from mush.rules.hero.purchase import Section
from tests.rules.arena import Arena, blow, buy, human, of, outcomes
from tests.rules.yard import Yard, at


def complication(xmlid, text, **options):
    adders = [buy(name, option=option) for name, option in options.items()]
    return buy(xmlid, input=text, adders=adders, section=Section.COMPLICATIONS)


def temper(when="when hit", go="18-", recover="3-", **more):
    chances = {"CHANCETOGO": go, "CHANCETORECOVER": recover, "CIRCUMSTANCES": "COMMON"}
    return complication("ENRAGED", when, **chances, **more)


def provoked(rage, total=6, **cast):
    arena = Arena(**{"Ann": human(STUN=200), "Bo": human(rage, STUN=200, side="b"), **cast})
    arena.to(1, 12)
    arena.do("Ann", "strike", "Bo", **blow(total))
    return arena


def victims(arena):
    return {event.target for event in of(arena.log, "attack") if event.who == "Bo"}


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("when takes BODY damage", {"body"}),
        ("In Combat", {"combat"}),
        ("when hurt in combat", {"hurt"}),
        ("when a friend is hurt", set()),
        ("", set()),
    ],
)
def test_the_triggers_that_the_game_can_tell(text, named):
    assert triggers_in(text) == named


def test_an_enraged_fighter_can_only_attack_and_does_so_unasked():
    arena = provoked(temper())
    arena.restart()
    for verb in ("dodge", "recover", "leave"):
        assert outcomes(arena.do("Bo", verb)) == ["enraged"]
    arena.tick(12)
    assert victims(arena) == {"Ann"}


def test_rage_attacks_in_posed_rounds():
    arena = provoked(temper())
    arena.apply(Arrange(MODE, "posed"))
    for _ in range(4):
        arena.apply(Timeout())
    assert victims(arena) == {"Ann"}


def test_it_takes_the_trigger_and_the_roll():
    assert outcomes(provoked(temper(go="3-")).log, "temper") == ["kept"]
    assert not of(provoked(temper("takes BODY"), total=3).log, "temper")
    assert outcomes(provoked(temper("takes BODY"), total=18).log, "temper") == ["enraged"]


def test_the_roll_to_recover_ends_it():
    arena = provoked(temper(recover="18-"))
    arena.tick(13)
    assert outcomes(arena.log, "temper") == ["enraged", "calm"]
    assert not outcomes(arena.do("Bo", "dodge"))


@pytest.mark.parametrize(
    ("more", "spared", "hit"),
    [({}, False, "Di"), ({"BERSERK": ""}, False, "Cy"), ({"BERSERK": ""}, True, "Di")],
)
def test_only_a_berserker_turns_on_a_friend_and_never_on_one_who_is_spared(more, spared, hit):
    arena = provoked(temper(**more), Cy=human(side="b", STUN=200), Di=human(STUN=200))
    arena.apply(Edit("Bo", "spare", {"Cy": spared}))
    arena.apply(Edit("Ann", "harm", (250, 0)))
    arena.tick(12)
    assert victims(arena) == {hit}


def test_a_trigger_that_it_cannot_tell_is_ruled_and_a_gm_sets_it_off():
    arena = provoked(temper("when insulted"))
    (item,) = arena.fight.fighters["Bo"].derived.loadout.items.values()
    assert [adder.xmlid for adder in item.ruled] == ["CIRCUMSTANCES"]
    assert not of(arena.log, "temper")
    assert outcomes(arena.apply(Edit("Bo", "set_off", item.key)), "temper") == ["enraged"]


def test_a_command_outranks_a_rage():
    arena = provoked(temper())
    arena.fight.fighters["Bo"].put(Controlled(until=13, by="Ann", wait=99, level=20, verb="dodge"))
    arena.fight.schedule(arena.fight.fighters["Bo"])
    arena.tick(12)
    assert not victims(arena) and arena["Bo"]["maneuver"] == "dodge"


def test_one_who_is_held_tears_free_first():
    arena = provoked(temper(), Bo=human(temper(), STUN=200, STR=40, END=90))
    arena.fight.fighters["Bo"].put(CONDITIONS["entangled"](body=1))
    arena.tick(12)
    assert victims(arena) == {"Ann"}


def weakness(to, every="INSTANT"):
    return complication("SUSCEPTIBILITY", to, DICE="3D6", DAMAGE=every)


@pytest.mark.parametrize(("to", "hurts"), [("Water", 1), ("fire or water", 1), ("holy water", 0)])
def test_a_matching_special_effect_hurts_past_defences(to, hurts):
    jet = buy("ENERGYBLAST", 3, name="Jet", input="ED", sfx="Water")
    arena = Arena(Ann=human(jet), Bo=human(weakness(to), ED=50))
    arena.to(1, 12)
    arena.do("Ann", "attack jet", "Bo", **blow(9))
    assert len(of(arena.log, "susceptible")) == hurts
    assert (arena["Bo"]["stun"] < arena.fight.fighters["Bo"].derived.max_stun) == bool(hurts)


@pytest.mark.parametrize(("every", "times"), [("INSTANT", 1), ("TURN", 2), ("SEGMENT", 24)])
def test_a_surface_hurts_once_an_interval(every, times):
    yard = Yard(Ann=at("A-1", human()), Bo=at("C-3", human(weakness("water", every), STUN=500)))
    ground = yard.fight.arena
    ground.ground.lay(ground.cell_of(yard.fight.fighters["Bo"]), "water")
    yard.tick(5)
    yard.restart()
    yard.tick(19)
    assert len(of(yard.log, "susceptible")) == times
