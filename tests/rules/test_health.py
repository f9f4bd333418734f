import pytest

from mush.engine.inputs import Edit, EndSegment, Join
from tests.rules.arena import MISS, OUT_OF_COMBAT, Arena, blow, human, of, outcomes

ENDLESS = {"relax_segments": 10_000}


def struck(stun, **bo):
    """Bo has just taken this much STUN. Cy keeps the fight going."""
    arena = Arena(Bo=human(**{"PD": 0, "CON": 10} | bo), Cy=human(state={"target": "Bo"}))
    arena.attack("Ann", **blow(stun))
    return arena


def asleep(stun, rec=1, **rest):
    return Arena(Cy=human(REC=rec, state={"stun": stun, "end": 0, "out": True}), **rest)


@pytest.mark.parametrize(("stun", "state"), [(10, "ok"), (11, "stunned")])
def test_more_stun_than_con_stuns(stun, state):
    assert struck(stun)["Bo"]["state"] == state


def test_being_stunned_takes_the_held_phase_and_the_next_while_an_order_waits():
    arena = struck(11)
    assert [event.at_segment for event in arena.do("Bo", "dodge")] == [8]
    arena.to(1, 3)
    assert arena["Bo"]["state"] == "stunned"
    arena.to(1, 12)
    assert (arena.times("steadied", "Bo"), arena.times("defend", "Bo")) == ([(1, 4)], [(1, 8)])


def test_being_stunned_drops_the_maneuver_and_leaves_dcv_alone():
    assert struck(11, state={"maneuver": "dodge"}).attack("Cy").needs == 11


def test_stuns_do_not_stack():
    arena = struck(11)
    arena.attack("Cy", **blow(11))
    arena.to(1, 8)
    assert arena["Bo"]["phase_held"]


def test_case_18_stunned_on_twelve_recovers_and_still_loses_segment_four():
    arena = Arena(Bo=human(PD=0, CON=10, REC=5))
    arena.to(1, 12)
    arena.do("Bo", "block")
    arena.attack("Ann", **blow(12))
    arena.do("Bo", "dodge")
    arena.to(2, 8)
    assert arena["Bo"]["stun"] == 26 - 12 + 5
    assert arena.times("defend", "Bo") == [(1, 12), (2, 8)]


@pytest.mark.parametrize(("stun", "state"), [(8, "ok"), (9, "out")])
def test_out_is_stun_below_zero(stun, state):
    assert struck(stun, state={"stun": 8})["Bo"]["state"] == state


def test_case_21_the_unconscious_have_no_end_orders_block_or_dcv():
    arena = Arena(Bo=human(state={"stun": 1}), Cy=human(state={"target": "Bo"}))
    arena.do("Bo", "block")
    arena.do("Bo", "strike", repeat=True)
    arena.attack("Ann", **blow(18))
    again = arena.attack("Cy", hit=MISS)
    assert (again.block_needs, again.needs, arena["Bo"]["end"]) == (None, 16, 0)
    assert outcomes(arena.do("Bo", "dodge")) == ["out"]
    arena.to(5, 1)
    assert (arena["Bo"]["state"], arena.times("attack", "Bo")) == ("ok", [])


def test_stun_stops_at_minus_forty():
    assert struck(18, state={"stun": -35, "out": True})["Bo"]["stun"] == -40


@pytest.mark.parametrize(
    ("before", "bleeding", "dead"),
    [(3, False, False), (2, True, False), (-6, True, False), (-7, False, True)],
)
def test_body_below_zero_bleeds_and_minus_its_maximum_kills(before, bleeding, dead):
    bo = struck(9, state={"body": before})["Bo"]
    assert (bo["body"], bo["bleeding"], bo["state"] == "dead") == (before - 3, bleeding, dead)


def test_bleeding_takes_a_body_each_turn_until_death():
    arena = Arena(Cy=human(state={"body": -8}))
    arena.to(5, 1)
    assert (arena.times("died", "Cy"), arena["Cy"]["body"]) == ([(2, 12)], -10)


def test_recovery_comes_when_twelve_ends_once_and_up_to_the_maxima():
    arena = Arena(Bo=human(REC=5, END=20, state={"stun": 10, "end": 18}))
    arena.to(1, 12)
    assert arena.gauges("Bo") == (10, 10, 18)
    arena.apply(EndSegment())
    assert arena.gauges("Bo") == (15, 10, 20)
    arena.apply(EndSegment())
    arena.restart()
    arena.tick()
    assert arena.gauges("Bo") == (15, 10, 20)


def test_case_16_a_change_of_speed_on_twelve_gives_no_second_recovery():
    arena = Arena(Bo=human(REC=5, state={"stun": 10}))
    arena.to(1, 12)
    arena.refit("Bo", SPD=6)
    arena.apply(EndSegment())
    arena.refit("Bo", SPD=2)
    arena.to(2, 11)
    assert arena["Bo"]["stun"] == 15


def test_case_16_nor_does_stepping_the_clock_back_over_it():
    arena = Arena(Bo=human(REC=5, state={"stun": 10}))
    arena.to(2, 1)
    earlier = Arena(now=11, Bo=None)
    earlier.apply(Join(arena.fight.export("Bo")))
    earlier.to(2, 11)
    assert earlier["Bo"]["stun"] == 15


def test_case_19_the_dead_regain_nothing():
    arena = Arena(Cy=human("regeneration 5", state={"dead": True, "body": -10, "stun": 1}))
    before = arena.gauges("Cy")
    arena.to(3, 1)
    assert arena.gauges("Cy") == before


def test_case_22_a_negative_rec_gives_and_takes_nothing():
    arena = Arena(Ann=human(state={"stun": 10, "end": 10}))
    arena.refit("Ann", REC=-2)
    arena.to(2, 1)
    assert arena.gauges("Ann") == (10, 10, 10)


@pytest.mark.parametrize(("stun", "state"), [(-5, "out"), (-4, "ok")])
def test_waking_needs_stun_above_zero_and_gives_no_phase(stun, state):
    arena = asleep(stun, rec=5)
    arena.to(2, 1)
    assert (arena["Cy"]["state"], arena["Cy"]["phase_held"]) == (state, False)


@pytest.mark.parametrize(
    ("stun", "turns"),
    [(-20, [1, 2]), (-21, [5, 6]), (-25, [5, 10]), (-30, [5, 10]), (-31, [25, 30])],
)
def test_case_19_the_deeply_unconscious_recover_slowly(stun, turns):
    arena = asleep(stun, options=ENDLESS)
    arena.to(31, 1)
    assert [turn for turn, _ in arena.times("recovery", "Cy")][:2] == turns


def test_outside_a_fight_they_recover_every_turn():
    arena = asleep(-40, fight_kind=OUT_OF_COMBAT)
    arena.to(3, 1)
    assert arena["Cy"]["stun"] == -38


@pytest.mark.parametrize("stun", [-1, -6, -22, -33])
@pytest.mark.parametrize("rest", [{"options": ENDLESS}, {"fight_kind": OUT_OF_COMBAT}])
def test_the_unconscious_wake_when_they_are_told_that_they_will(stun, rest):
    arena = asleep(stun, rec=6, **rest)
    arena.tick(arena["Cy"]["wakes_in"] - 1)
    assert arena["Cy"]["state"] == "out"
    assert of(arena.tick(), "woke")


@pytest.mark.parametrize(("rec", "told"), [(6, ("waking", 12)), (0, ("lost", 0))])
def test_falling_tells_when_one_will_wake(rec, told):
    (event,) = of(struck(9, REC=rec, state={"stun": 8}).log, "unconscious")
    assert (event.outcome, event.segments) == told


def test_regeneration_heals_body_in_minutes():
    arena = Arena(Bo=human("regeneration", state={"body": -1}))
    arena.to(11, 1)
    assert arena["Bo"]["body"] == 1


def treating(body):
    arena = Arena(Ann=human("paramedics"), Cy=human(state={"body": body}))
    arena.do("Ann", "paramedics", "Cy")
    return arena


def test_paramedics_stabilises_and_slowly_heals_at_half_dcv():
    arena = treating(-3)
    assert not arena["Cy"]["bleeding"]
    assert arena.attack("Bo", hit=MISS).needs == 11 + 5 - 3
    arena.to(6, 1)
    assert arena["Cy"]["body"] == -2


@pytest.mark.parametrize("stop", ["cancelled", "healed"])
def test_a_medic_who_has_stopped_has_full_dcv(stop):
    arena = treating(9)
    if stop == "cancelled":
        arena.do("Ann", "cancel")
    else:
        arena.apply(Edit("Cy", "mend", 1))
        assert outcomes(arena.to(1, 4)) == ["not_wounded"]
    assert arena.attack("Bo").needs == 11


def test_a_new_wound_starts_the_bleeding_again():
    assert struck(9, state={"body": -1, "stabilised": True})["Bo"]["bleeding"]


def test_mending_stops_at_the_maximum():
    arena = Arena(Bo=human(state={"body": 7}))
    assert [event.body for event in arena.apply(Edit("Bo", "mend", 6))] == [3]


def test_a_new_maximum_moves_the_current_value_by_as_much():
    arena = Arena(Bo=human(END=20, state={"stun": 20, "body": 8, "end": 15}))
    arena.refit("Bo", STUN=30, BODY=9, END=22)
    assert arena.gauges("Bo") == (24, 7, 17)


def test_a_change_of_sheet_can_knock_out_but_never_kills():
    arena = Arena(Bo=human(state={"stun": 5, "body": 1}))
    arena.refit("Bo", STUN=10, BODY=1)
    assert (arena["Bo"]["state"], arena["Bo"]["body"]) == ("out", 0)


def test_revoking_drops_the_maneuver_in_force_and_the_weapon_in_hand():
    arena = Arena(Ann=human("mdodge", weapon="phaser"))
    arena.do("Ann", "mdodge")
    arena.refit("Ann", grants={})
    assert (arena["Ann"]["maneuver"], arena["Ann"]["weapon"]) == (None, None)


@pytest.mark.parametrize(("wholly", "gauges"), [(False, (5, -7, 26)), (True, (26, 10, 26))])
def test_restoring_undoes_harm_and_even_death(wholly, gauges):
    arena = Arena(Bo=human(PD=0, END=26, state={"stun": 5, "body": -7}), Cy=human())
    earlier = arena.fight.export("Bo")
    assert of(arena.do("Ann", "strike", **blow(18)), "died")
    arena.apply(Edit("Bo", "restore", None if wholly else earlier))
    assert (arena["Bo"]["state"], arena.gauges("Bo")) == ("ok", gauges)


def test_standing_down_drops_target_maneuver_and_orders():
    arena = Arena()
    arena.do("Ann", "dodge", repeat=True)
    arena.do("Ann", "strike")
    arena.apply(Edit("Ann", "stand_down"))
    assert not arena["Ann"]["busy"]


@pytest.mark.parametrize(
    ("rec", "body", "days"), [(7, 5, 2), (7, 10, None), (7, -1, None), (0, 5, None)]
)
def test_body_heals_by_rec_in_two_weeks_unless_it_is_bleeding(rec, body, days):
    assert Arena(Bo=human(REC=rec, state={"body": body}))["Bo"]["days_per_body"] == days
