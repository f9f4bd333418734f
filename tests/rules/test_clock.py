import pytest

from mush.engine.inputs import Order
from tests.rules.arena import MISS, Arena, blow, human, of, outcomes

CHART = {
    1: [12],
    2: [6, 12],
    3: [4, 8, 12],
    4: [3, 6, 9, 12],
    5: [3, 5, 8, 10, 12],
    6: [2, 4, 6, 8, 10, 12],
    7: [2, 4, 6, 7, 9, 11, 12],
    8: [2, 3, 5, 6, 8, 9, 11, 12],
    9: [2, 3, 4, 6, 7, 8, 10, 11, 12],
    10: [n for n in range(1, 13) if n not in (1, 7)],
    11: list(range(2, 13)),
    12: list(range(1, 13)),
}


def dodges(arena, who, turn):
    return [segment for t, segment in arena.times("defend", who) if t == turn]


@pytest.mark.parametrize("speed", CHART)
def test_a_standing_order_repeats_on_each_phase_of_the_speed_chart(speed):
    arena = Arena(Ann=human(SPD=speed))
    arena.do("Ann", "dodge", repeat=True)
    arena.to(2, 12)
    assert dodges(arena, "Ann", 2) == CHART[speed]


def test_only_one_phase_is_held():
    arena = Arena()
    arena.to(2, 5)
    assert of(arena.do("Ann", "dodge"), "defend")
    (queued,) = arena.do("Ann", "block")
    assert (queued.type, queued.at_segment) == ("queued", 8)


def test_a_held_phase_can_kick_just_before_the_next_one_dodges():
    arena = Arena()
    arena.to(1, 3)
    arena.do("Ann", "kick", hit=MISS)
    arena.do("Ann", "dodge")
    arena.tick()
    assert (arena.times("attack", "Ann"), arena.times("defend", "Ann")) == ([(1, 3)], [(1, 4)])


def test_a_new_queued_order_replaces_the_old():
    arena = Arena()
    for verb in ("dodge", "strike", "block"):
        arena.do("Ann", verb)
    assert [(e.type, e.action) for e in arena.to(1, 12)] == [("defend", "block")]


def test_cancel_drops_both_orders_and_is_free():
    arena = Arena()
    arena.do("Ann", "dodge", repeat=True)
    arena.do("Ann", "strike")
    assert outcomes(arena.do("Ann", "cancel"), "cancelled") == ["by_owner"] * 2
    assert arena.to(1, 4) == []
    assert outcomes(arena.do("Ann", "cancel")) == ["nothing_queued"]
    assert arena["Ann"]["phase_held"]


def test_a_queued_order_goes_before_the_standing_one():
    arena = Arena()
    arena.do("Ann", "dodge", repeat=True)
    arena.do("Ann", "block")
    assert [e.action for e in arena.to(1, 12)] == ["block", "dodge", "dodge"]


@pytest.mark.parametrize("how", ["falls", "leaves"])
def test_a_standing_order_ends_when_its_target(how):
    arena = Arena(Bo=human(state={"stun": 1}), Cy=human())
    arena.do("Ann", "strike", repeat=True, **(blow(9) if how == "falls" else {"hit": MISS}))
    if how == "leaves":
        arena.do("Bo", "leave")
    arena.to(1, 12)
    assert outcomes(arena.log, "cancelled") == ["target_gone"]
    assert arena.times("attack", "Ann") == [(1, 1)]


def first_on_segment_four(seed, dex):
    arena = Arena(seed=seed, Bo=human(DEX=dex))
    for who in ("Ann", "Bo", "Ann", "Bo"):
        arena.do(who, "dodge")
    return arena.to(1, 4)[0].who


def test_orders_due_together_go_by_dex():
    assert {first_on_segment_four(seed, 15) for seed in range(20)} == {"Bo"}
    assert {first_on_segment_four(seed, 13) for seed in range(20)} == {"Ann"}


def test_ties_in_dex_go_by_a_fair_roll():
    assert 70 < [first_on_segment_four(seed, 14) for seed in range(200)].count("Ann") < 130


def test_an_order_that_has_become_impossible_costs_no_phase_and_says_why():
    arena = Arena(Ann=human("mstrike"))
    arena.do("Ann", "dodge")
    arena.do("Ann", "mstrike")
    arena.refit("Ann", grants={})
    assert outcomes(arena.to(1, 4)) == ["not_known"]
    assert arena["Ann"]["phase_held"]


def test_the_standing_order_takes_the_phase_that_an_impossible_order_leaves():
    arena = Arena(Ann=human(SPD=12, state={"end": 0}))
    arena.do("Ann", "dodge", repeat=True)
    arena.do("Ann", "strike")
    assert [event.type for event in arena.tick()] == ["refused", "defend"]


@pytest.mark.parametrize(
    ("verb", "target", "argument"),
    [
        *((verb, None, "") for verb in ("strike", "kick", "block", "dodge", "shoot", "sling")),
        ("target", "Cy", ""),
        ("draw", None, "knife"),
        ("setting", None, "kill"),
        ("power", None, "50"),
    ],
)
def test_these_take_a_phase(verb, target, argument):
    arena = Arena(Ann=human("knife", weapon="phaser"))
    assert not outcomes(arena.do("Ann", verb, target, argument=argument, hit=MISS))
    assert (arena["Ann"]["phase_held"], arena["Ann"]["next_phase"]) == (False, 4)


def test_a_bots_order_waits_for_the_next_tick():
    arena = Arena()
    assert arena.apply(Order("Ann", "dodge", automatic=True)) == []
    assert arena.fight.waiting_for() == ["Bo"]
    assert [event.type for event in arena.tick()] == ["defend"]


def test_case_14_restarts_leave_twelve_segments_and_one_recovery_a_turn():
    arena = Arena(Bo=human(REC=5, state={"stun": 1}))
    for moment in ((1, 5), (1, 12), (2, 1)):
        arena.to(*moment)
        arena.restart()
    assert arena["Bo"]["stun"] == 6
    assert len(of(arena.tick(12), "recovery")) == 1
    assert [arena["Bo"][key] for key in ("turn", "segment", "stun")] == [3, 1, 11]


def test_case_17_lower_speed_starts_with_the_next_turn():
    arena = Arena(Ann=human(SPD=6))
    arena.do("Ann", "dodge", repeat=True)
    arena.do("Bo", "dodge", repeat=True)
    arena.to(1, 5)
    arena.do("Ann", "block")
    arena.refit("Ann", SPD=2)
    arena.to(2, 12)
    assert dodges(arena, "Ann", 1) == [1, 2, 4, 6, 8, 10, 12]
    assert dodges(arena, "Ann", 2) == [6, 12]
    assert dodges(arena, "Bo", 1)[1:] == dodges(arena, "Bo", 2) == [4, 8, 12]


@pytest.mark.parametrize("segment", [1, 5, 12])
def test_case_23_speed_from_a_power_shows_at_once_and_counts_from_the_next_turn(segment):
    arena = Arena()
    arena.do("Bo", "dodge", repeat=True)
    arena.to(1, segment)
    arena.refit("Bo", grants={"speed": 1})
    assert arena.fight.view("Bo").me.derived.stats["SPD"] == 4
    arena.to(2, 12)
    assert (dodges(arena, "Bo", 1), dodges(arena, "Bo", 2)) == ([1, 4, 8, 12], [3, 6, 9, 12])


def test_two_changes_of_speed_in_a_turn_both_wait():
    arena = Arena()
    arena.do("Bo", "dodge", repeat=True)
    arena.refit("Bo", SPD=12)
    arena.refit("Bo", SPD=1)
    arena.to(2, 12)
    assert (dodges(arena, "Bo", 1), dodges(arena, "Bo", 2)) == ([1, 4, 8, 12], [12])


def test_an_attack_on_someone_untargeted_targets_now_and_strikes_next_phase():
    arena = Arena(Cy=human())
    assert [event.type for event in arena.do("Ann", "strike", "Cy")] == ["target", "queued"]
    (attack,) = of(arena.to(1, 4), "attack")
    assert (attack.target, attack.segment) == ("Cy", 4)


def test_target_works_at_any_range_but_an_attack_does_not():
    arena = Arena()
    assert of(arena.do("Ann", "target", "Faraway"), "target")
    arena.to(1, 4)
    assert outcomes(arena.do("Ann", "strike")) == ["not_here"]
    assert arena["Ann"]["phase_held"]


@pytest.mark.parametrize(("options", "segments"), [(None, 30), ({"relax_segments": 7}, 7)])
def test_relaxing_drops_target_and_maneuver_counting_from_the_last_action(options, segments):
    arena = Arena(options=options)
    arena.tick(5)
    arena.do("Ann", "dodge")
    arena.tick(segments - 1)
    assert (arena["Ann"]["target"], arena["Ann"]["maneuver"]) == ("Bo", "dodge")
    assert [event.who for event in of(arena.tick(), "relaxed")] == ["Ann"]
    assert (arena["Ann"]["target"], arena["Ann"]["maneuver"]) == (None, None)
