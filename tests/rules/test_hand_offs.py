"""How fights start and end, and how fighters pass between them and the out-of-combat fight."""

import pytest

from mush.engine.inputs import Edit, EndSegment, Leave, Proceed
from tests.rules.arena import LIVE, MISS, OUT_OF_COMBAT, Arena, blow, human, of, outcomes

NOBODY = {"Ann": None, "Bo": None}


def test_a_fight_starts_with_the_first_attack_and_not_with_target():
    arena = Arena(fight_kind=LIVE)
    arena.do("Bo", "target", "Ann")
    arena.do("Ann", "strike", hit=MISS, repeat=True)
    arena.to(1, 8)
    assert [event.who for event in of(arena.log, "fight_start")] == ["Ann"]


def test_a_fight_ends_when_one_side_is_left_standing():
    frail = human(side="blue", state={"stun": 1})
    arena = Arena(
        fight_kind=LIVE, Ann=human(side="red"), Bo=frail, Cy=frail, Di=human(side="red", SPD=1)
    )
    arena.do("Ann", "strike", **blow(9))
    assert not arena.fight.over
    arena.do("Ann", "strike", "Cy", **blow(9))
    (ended,) = of(arena.to(1, 8), "fight_end")
    assert (ended.outcome, ended.winner) == ("won", "red")


def test_changing_sides_can_end_a_fight():
    arena = Arena(Ann=human(side="red"))
    assert outcomes(arena.apply(Edit("Bo", "side", "red")), "fight_end") == ["won"]


@pytest.mark.parametrize(("stir", "lasts"), [("nothing", 30), ("typed", 40), ("hurt", 33)])
def test_a_fight_ends_when_nobody_has_typed_or_been_hurt_for_the_relaxing_time(stir, lasts):
    arena = Arena(fight_kind=LIVE)
    arena.do("Ann", "strike", hit=MISS, repeat=True)
    if stir == "hurt":
        arena.do("Ann", "strike", **blow(9))
    arena.tick(10)
    if stir == "typed":
        arena.do("Bo", "dodge")
    assert not of(arena.tick(lasts - 11), "fight_end")
    assert outcomes(arena.tick(), "fight_end") == ["quiet"]


def test_leaving_takes_a_phase():
    arena = Arena(fight_kind=LIVE)
    arena.attack("Ann", hit=MISS)
    assert not of(arena.do("Ann", "leave", argument="out"), "departed")
    (departed,) = of(arena.to(1, 4), "departed")
    assert (departed.way, departed.segment) == ("out", 4)
    assert (outcomes(arena.log, "fight_end"), arena.fight.winner) == (["left"], "Bo")


def test_a_teleport_takes_none():
    arena, out_of_combat = Arena(fight_kind=LIVE), Arena(fight_kind=OUT_OF_COMBAT, **NOBODY)
    arena.hand_over("Ann", out_of_combat)
    assert out_of_combat["Ann"]["phase_held"]


def test_an_attack_in_the_lull_waits_for_the_host_and_lands_in_the_fight():
    out_of_combat, room = Arena(fight_kind=OUT_OF_COMBAT), Arena(fight_kind=LIVE, **NOBODY)
    (asked,) = out_of_combat.do("Ann", "strike", **blow(9))
    assert (asked.type, asked.target, asked.hostile) == ("engaging", "Bo", True)
    out_of_combat.hand_over("Ann", room)
    out_of_combat.hand_over("Bo", room)
    assert [event.type for event in room.apply(Proceed("Ann"))] == ["fight_start", "attack"]
    assert room.apply(Proceed("Ann")) == []


@pytest.mark.parametrize(("obstacle", "told"), [("safe_room", "safe_room"), (None, "not_here")])
def test_an_attack_whose_target_is_not_brought_in_costs_nothing(obstacle, told):
    arena = Arena(fight_kind=LIVE, Bo=None)
    assert of(arena.do("Ann", "strike"), "engaging")
    assert outcomes(arena.apply(Proceed("Ann", obstacle))) == [told]
    assert arena["Ann"]["phase_held"]
    assert arena.tick() == []


def test_a_queued_attack_is_announced_one_tick_ahead():
    out_of_combat = Arena(fight_kind=OUT_OF_COMBAT)
    out_of_combat.do("Ann", "dodge")
    out_of_combat.do("Ann", "strike")
    out_of_combat.to(1, 2)
    assert out_of_combat.fight.engagements() == []
    out_of_combat.tick()
    assert [(asked.who, asked.target) for asked in out_of_combat.fight.engagements()] == [
        ("Ann", "Bo")
    ]


def test_the_lull_lets_go_of_each_fighter_once_they_are_rested():
    out_of_combat = Arena(fight_kind=OUT_OF_COMBAT, Cy=human(REC=6, state={"stun": 15}), **NOBODY)
    out_of_combat.to(4, 1)
    assert (out_of_combat.times("departed", "Cy"), out_of_combat.fight.over) == ([(2, 12)], False)


def test_moving_between_counts_as_twelve_ends_gives_one_recovery():
    out_of_combat = Arena(fight_kind=OUT_OF_COMBAT, now=12, Cy=human(REC=5, state={"stun": 10}))
    room = Arena(now=12)
    out_of_combat.apply(EndSegment())
    out_of_combat.hand_over("Cy", room)
    room.tick()
    assert room["Cy"]["stun"] == 15


@pytest.mark.parametrize("ahead", range(-11, 13))
def test_a_count_out_of_step_brings_no_early_recovery(ahead):
    out_of_combat = Arena(fight_kind=OUT_OF_COMBAT, now=24, Cy=human(REC=5, state={"stun": 1}))
    out_of_combat.tick()
    room = Arena(now=25 + ahead)
    out_of_combat.hand_over("Cy", room)
    room.tick(11)
    assert room["Cy"]["stun"] == 6
    room.tick(12)
    assert room["Cy"]["stun"] == 11


@pytest.mark.parametrize("speed", [1, 3, 5, 7])
@pytest.mark.parametrize("held", [False, True])
def test_a_count_out_of_step_brings_no_early_phase(speed, held):
    def actions(start, ahead):
        home = Arena(now=start, Cy=human(SPD=speed), **NOBODY)
        away = Arena(now=start + ahead, **NOBODY)
        if not held:
            home.do("Cy", "dodge")
        home.hand_over("Cy", away)
        first = of(away.do("Cy", "dodge", repeat=True), "defend")
        return len(first), next(n for n in range(1, 25) if of(away.tick(), "defend"))

    for start in range(25, 37):
        at_once, wait = actions(start, 0)
        assert actions(start, 12) == (at_once, wait)
        for ahead in range(-11, 12, 2):
            moved = actions(start, ahead)
            assert moved[0] == at_once == held
            assert moved[1] >= wait, (start, ahead)


def test_a_stunned_fighter_cannot_shake_it_off_by_moving():
    room, out_of_combat = Arena(Bo=human(CON=1)), Arena(fight_kind=OUT_OF_COMBAT, **NOBODY)
    room.attack("Ann", **blow(9))
    room.hand_over("Bo", out_of_combat)
    out_of_combat.do("Bo", "dodge")
    out_of_combat.to(1, 8)
    assert out_of_combat.times("defend", "Bo") == [(1, 8)]


def test_someone_who_has_left_can_give_no_orders():
    arena = Arena(Cy=human())
    arena.apply(Leave("Cy"))
    assert outcomes(arena.do("Cy", "dodge")) == ["not_fighting"]


def test_a_fight_that_ends_as_twelve_does_stays_in_step_and_costs_no_recovery():
    room = Arena(fight_kind=LIVE, Ann=human(REC=5, state={"stun": 1}), Bo=human(state={"body": -9}))
    room.attack("Ann", hit=MISS)
    assert outcomes(room.to(2, 1), "fight_end") == ["won"]
    out_of_combat = Arena(fight_kind=OUT_OF_COMBAT, now=13, **NOBODY)
    room.hand_over("Ann", out_of_combat)
    out_of_combat.to(3, 1)
    assert out_of_combat["Ann"]["stun"] == 11


def test_a_fight_that_peters_out_ends_every_standing_attack_and_says_so():
    arena = Arena(fight_kind=LIVE)
    for who in ("Ann", "Bo"):
        arena.do(who, "strike", hit=MISS, repeat=True)
    assert [event.who for event in of(arena.tick(30), "cancelled")] == ["Ann", "Bo"]
    assert arena["Ann"]["standing"] is arena["Bo"]["standing"] is None
