"""Waiting for orders, and resolving them."""

import itertools
import random

import pytest

from mush.engine.events import visible_fields
from mush.engine.inputs import Edit, Leave, Proceed
from tests.posed.scene import Scene, blows
from tests.rules.arena import LIVE, MISS, blow, human, of, outcomes

KNOCKOUT = blow(6, 2)
FRAIL = {"stun": 0}


def crowd(**cast):
    """Ann will drop Bo before Cy, who is on her side, can act. Di keeps the fight going."""
    return Scene(
        **{
            "Ann": human(DEX=14, SPD=3, STR=10, side="red"),
            "Bo": human(DEX=12, SPD=3, PD=0, side="blue", state=FRAIL),
            "Cy": human(DEX=11, SPD=3, side="red", state={"target": "Bo"}),
            "Di": human(DEX=10, SPD=3, side="blue"),
        }
        | cast
    )


def drop_bo(scene, cy="strike Bo"):
    scene.say("Cy", cy, hit=MISS)
    scene.say("Bo", "strike Ann")
    scene.say("Di", "dodge")
    return scene.say("Ann", "strike Bo", **KNOCKOUT)


@pytest.mark.parametrize("posters", list(itertools.permutations(["Ann", "Bo"])))
def test_orders_resolve_by_dex_whoever_posted_first(posters):
    scene = Scene()
    assert not blows(scene.say(posters[0], "strike", hit=MISS))
    assert scene.waiting == [posters[1]]
    assert blows(scene.say(posters[1], "strike", hit=MISS)) == [("Ann", "Bo"), ("Bo", "Ann")]
    assert (scene.fight.now, scene.waiting) == (4, ["Ann", "Bo"])


def test_the_clock_jumps_to_each_phase_and_ends_the_segments_between():
    scene, stops = Scene(Bo=human(SPD=2, side="blue", state={"stun": 5})), []
    while scene.fight.now < 17:
        stops.append((scene.fight.now, scene.waiting))
        scene.time_out()
    both = ["Ann", "Bo"]
    assert stops == [(1, both), (4, ["Ann"]), (6, ["Bo"]), (8, ["Ann"]), (12, both), (16, ["Ann"])]
    assert scene.times("recovery", "Bo") == [(1, 12)]


def test_a_player_may_change_or_cancel_but_an_npc_may_not():
    scene = crowd()
    scene.say("Ann", "strike")
    scene.say("Ann", "dodge")
    assert scene["Ann"]["queued"] == "dodge"
    scene.say("Ann", "cancel")
    assert "Ann" in scene.waiting
    scene.say("Bo", "dodge", automatic=True)
    for line in ("strike", "cancel"):
        assert outcomes(scene.say("Bo", line, automatic=True)) == ["order_fixed"]


def test_others_learn_only_that_someone_has_declared():
    def overheard(*lines):
        scene = Scene()
        events = [event for line in lines for event in scene.say("Ann", line)]
        heard = [visible_fields(event, event.clearance_of("Bo"), str, "Bo") for event in events]
        return [fact for fact in heard if fact], scene["Bo"], scene.fight.view("Bo").others()

    assert overheard("strike") == overheard("pass") == overheard("dodge", "mark Bo with strike")
    assert [fact["type"] for fact in overheard("strike")[0]] == ["declared"]


def test_a_standing_order_is_the_default_but_never_speaks_for_a_player():
    scene = Scene()
    scene.say("Ann", "strike/repeat", hit=MISS)
    scene.say("Bo", "dodge")
    assert scene.waiting == ["Ann", "Bo"]
    events = scene.time_out()
    assert [(e.who, e.action) for e in of(events, "defaulted")] == [
        ("Ann", "strike"),
        ("Bo", "dodge"),
    ]
    assert blows(events) == [("Ann", "Bo")]


def test_one_who_passes_keeps_the_phase_for_any_later_round():
    scene = Scene(Bo=human(DEX=12, SPD=6, side="blue"))
    scene.say("Ann", "pass")
    scene.say("Bo", "dodge")
    assert (scene.fight.now, scene.waiting) == (2, ["Bo"])
    scene.say("Ann", "strike", hit=MISS)
    assert blows(scene.say("Bo", "dodge")) == [("Ann", "Bo")]


def test_a_new_target_costs_as_many_phases_as_on_the_clock():
    scene = Scene(Ann=human(DEX=14, SPD=3, side="red", state={"target": None}))
    scene.say("Ann", "strike Bo", hit=MISS)
    assert blows(scene.say("Bo", "dodge")) == [("Ann", "Bo")]
    assert (scene.fight.now, scene.waiting) == (4, ["Bo"])
    assert scene["Ann"]["next_phase"] == 8


def test_the_fallen_lose_their_order_and_a_void_one_is_asked_again():
    scene = crowd()
    waits, events = scene.fight.waits, drop_bo(scene)
    assert (blows(events), outcomes(events)) == ([("Ann", "Bo")], ["target_down"])
    assert (scene.waiting, scene.fight.waits) == (["Cy"], waits + 1)
    assert outcomes(scene.say("Di", "strike Cy")) == ["resolving"]
    scene.restart()
    assert scene["Ann"]["resolved"] and scene["Di"]["declared"] and not scene["Di"]["resolved"]
    assert scene.fight.status("Cy").turn == "Your move"
    events = scene.say("Cy", "strike Di", hit=MISS)
    assert blows(events) == [("Cy", "Di")]
    assert [e.who for e in of(events, "defend")] == ["Di"]


@pytest.mark.parametrize("way", ["timeout", "leave", "fall"])
def test_a_round_that_asks_again_always_finishes(way):
    scene = crowd()
    drop_bo(scene)
    if way == "timeout":
        scene.time_out()
    else:
        scene.apply(Leave("Cy") if way == "leave" else Edit("Cy", "harm", (99, 0)))
    assert scene.fight.now == 4


def test_asking_again_is_bounded():
    scene = crowd(options={"most_asks": 0})
    assert [e.who for e in of(drop_bo(scene), "defaulted")] == ["Cy"]


def test_the_last_ask_that_is_allowed_is_made():
    scene = crowd(options={"most_asks": 1})
    assert (of(drop_bo(scene), "defaulted"), scene.waiting) == ([], ["Cy"])


def test_a_newcomer_has_their_say_even_in_mid_resolution():
    scene = crowd()
    drop_bo(scene)
    scene.add("Ed", human(side="blue"))
    scene.say("Cy", "pass")
    assert (scene.fight.now, scene.waiting) == (1, ["Ed"])


@pytest.mark.parametrize(
    "condition", ["else Di", "else attack Di", "nearest human", "nearest blue", "nearest enemy"]
)
def test_a_void_attack_falls_back_on_another_target(condition):
    assert blows(drop_bo(crowd(), f"strike Bo {condition}")) == [("Ann", "Bo"), ("Cy", "Di")]


def test_a_fallback_spares_those_who_have_not_agreed_to_fight():
    scene = crowd()
    scene.apply(Edit("Cy", "spare", {"Di": True}))
    assert outcomes(drop_bo(scene, "strike Bo else Di nearest enemy")) == ["target_down"]


@pytest.mark.parametrize(("limit", "heals"), [("10", False), ("11", True), ("11 body", True)])
def test_heal_below_drops_the_attack_only_when_needed(limit, heals):
    scene = Scene(Ann=human("heal", DEX=14, side="red"), Cy=human(side="red", state={"stun": 10}))
    scene.say("Ann", f"strike Bo heal Cy below {limit}", hit=MISS)
    events = scene.time_out()
    assert (bool(of(events, "support")), bool(blows(events))) == (heals, not heals)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("dodge else Bo", "needs_attack"),
        ("strike favour luck", "bad_favour"),
        ("strike favor position", "favour_needs_tile"),
        ("strike at P-13", "no_tiles"),
        ("strike else Zed", "else_absent"),
        ("strike nearest toad", "none_near"),
        ("strike heal Ann", "bad_heal"),
        ("strike heal Ann below ²", "bad_heal"),
        ("strike heal Bo below 5", "not_an_ally"),
        ("strike heal Ann below 5", "cannot_heal"),
        ("mark Bo", "mark_with_what"),
        ("mark Bo with dodge", "mark_with_what"),
        ("mark Bo with haymaker", "mark_too_slow"),
    ],
)
def test_a_badly_written_order_is_refused_at_once(line, reason):
    scene = Scene()
    assert outcomes(scene.say("Ann", line)) == [reason]
    assert "Ann" in scene.waiting


@pytest.mark.parametrize("line", ["pass", "mark Bo with strike", "strike else Bo"])
def test_posed_orders_are_refused_on_the_clock(line):
    scene = Scene()
    scene.pace("hero")
    assert outcomes(scene.say("Ann", line)) == ["posed_only"]


def test_in_an_open_room_a_mark_fires_as_its_quarry_acts():
    scene = Scene(Ann=human(DEX=10, SPD=3, side="red"))
    scene.say("Ann", "mark Bo with strike", hit=MISS)
    assert not blows(scene.say("Bo", "dodge"))
    scene.say("Ann", "dodge")
    scene.restart()
    assert blows(scene.say("Bo", "strike", hit=MISS)) == [("Ann", "Bo"), ("Bo", "Ann")]


def test_a_lost_mark_bars_marking_for_one_turn():
    scene = Scene()
    for _ in range(2):
        scene.say("Ann", "mark Bo with strike")
        events = scene.say("Bo", "pass")
    assert (outcomes(events, "marked"), outcomes(events)) == (["lost"], ["mark_barred"])
    scene.say("Ann", "dodge")
    scene.say("Ann", "mark Bo with strike")
    assert outcomes(scene.say("Bo", "pass"), "marked") == ["set"]


def test_a_fight_that_has_not_begun_waits_quietly():
    scene = Scene(fight_kind=LIVE)
    assert [event for _ in range(9) for event in scene.time_out()] == []
    assert (scene.fight.now, scene.fight.over) == (1, False)


def test_only_rounds_of_nothing_but_timeouts_end_a_fight_by_quiet():
    scene = Scene(fight_kind=LIVE)
    scene.say("Ann", "strike", hit=MISS)
    for _ in range(20):
        scene.say("Bo", "pass")
        scene.time_out()
    assert not scene.fight.over
    ends = [outcomes(scene.time_out(), "fight_end") for _ in range(4)]
    assert ends.count(["quiet"]) == 1 and not ends[0]


def test_a_target_from_outside_is_brought_in_and_has_their_say():
    scene = Scene(fight_kind=LIVE, Bo=None)
    assert of(scene.say("Ann", "strike Bo", hit=MISS), "engaging")
    scene.add("Bo", human(side="blue"))
    assert not blows(scene.apply(Proceed("Ann")))
    assert blows(scene.say("Bo", "dodge")) == [("Ann", "Bo")]


def cast_of(rng):
    dexes = rng.sample(range(8, 20), 4)
    return {
        who: human(DEX=dex, SPD=rng.randint(1, 7), STUN=200, BODY=30, END=200, side=side, state=aim)
        for who, dex, side, aim in zip(
            ("Ann", "Bo", "Cy", "Di"),
            dexes,
            ("red", "blue") * 2,
            ({}, {}, {"target": "Bo"}, {"target": "Ann"}),
            strict=True,
        )
    }


@pytest.mark.parametrize("seed", range(12))
def test_switching_at_any_point_gains_and_loses_nothing(seed):
    """Everyone uses each Phase as it comes, so a fight that keeps switching must be the same."""

    def fought(switches):
        scene, rng = Scene(seed=seed, **cast_of(random.Random(seed))), random.Random(seed)
        while (fight := scene.fight).now < 40:
            due = [w for w in fight.members() if not scene[w]["queued"]]
            due = [w for w in due if fight.fighters[w].holds_phase(fight.now + fight.timed)]
            if rng.random() < switches:
                held = {who: fight.export(who) for who in fight.members()}
                scene.pace("posed" if fight.timed else "hero")
                if scene.fight.timed:
                    assert held == {who: fight.export(who) for who in fight.members()}
                scene.restart()
            elif fight.timed and any(scene[w]["phase_held"] for w in fight.members()):
                scene.pace("posed")
            elif due:
                who = rng.choice(due)
                scene.say(who, "strike", automatic=True)
            else:
                scene.tick()
        deeds = [e for e in scene.log if e.type in ("attack", "defend", "recovery", "steadied")]
        return [event for event in deeds if event.turn < 4]

    assert fought(0.3) == fought(0)


def test_turns_left_in_a_round_are_taken_on_the_clock_before_its_segment_ends():
    scene = crowd()
    drop_bo(scene)
    scene.pace("hero")
    scene.restart()
    scene.tick()
    assert scene.times("defend", "Di") == [(1, 1)]
    assert scene["Cy"]["phase_held"]


@pytest.mark.parametrize("seed", range(6))
def test_the_same_orders_make_the_same_fight_at_either_pace(seed):
    def fought(pace):
        scene = Scene(seed=seed, **cast_of(random.Random(seed)))
        scene.time_out()
        scene.pace(pace)
        while (fight := scene.fight).now < 40:
            held = [who for who in fight.members() if scene[who]["phase_held"]]
            if due := [who for who in (*held, *fight.waiting_for()) if not scene[who]["queued"]]:
                scene.say(due[0], "strike", automatic=True)
            else:
                scene.tick()
        deeds = [e for e in scene.log if e.type in ("attack", "defend", "recovery", "steadied")]
        return [event for event in deeds if event.turn < 4]

    assert fought("posed") == fought("hero")
