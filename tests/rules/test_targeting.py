"""Attacks go at whoever was last chosen, at either pace."""

import random

import pytest

from tests.posed.scene import Scene, blows
from tests.rules.arena import MISS, human, of


def trio(pace="hero"):
    """Ann targets Bo, and on the clock has just spent her Phase on a dodge."""
    ann = human(DEX=14, SPD=3, side="red", state={"target": "Bo"}) | {"grants": ["mstrike"]}
    scene = Scene(Ann=ann, Cy=human(DEX=10, SPD=3, side="blue"))
    if pace == "hero":
        scene.pace(pace)
        scene.say("Ann", "dodge")
    return scene


@pytest.mark.parametrize(
    "lines",
    [
        ["target Cy", "strike"],
        ["target Cy", "strike/repeat"],
        ["target Cy", "strike", "mstrike"],
        ["target Cy", "strike", "target Cy"],
        ["strike Cy", "mstrike"],
    ],
)
def test_an_attack_goes_at_the_target_that_is_still_queued(lines):
    scene = trio()
    for line in lines:
        scene.say("Ann", line, hit=MISS)
    scene.restart()
    assert blows(scene.tick(7)) == [("Ann", "Cy")]
    assert scene.times("attack", "Ann") == [(1, 8)]


@pytest.mark.parametrize("seed", range(20))
def test_whatever_came_before_a_bare_attack_goes_at_the_last_one_named(seed):
    rng, scene, named = random.Random(seed), trio(), "Bo"
    for _ in range(6):
        whom = rng.choice(["Bo", "Cy", ""])
        verb = rng.choice(["strike", "mstrike", "strike/repeat", *["target"] * 2 * bool(whom)])
        scene.say("Ann", f"{verb} {whom}", hit=MISS)
        named = whom or named
    scene.say("Ann", "strike", hit=MISS)
    assert blows(scene.tick(7))[0] == ("Ann", named)


def test_the_current_target_costs_nothing_and_keeps_guard_and_queue():
    scene = trio()
    scene.say("Ann", "strike")
    assert [e.outcome for e in scene.say("Ann", "target Bo")] == ["kept"]
    assert (scene["Ann"]["maneuver"], scene["Ann"]["queued"]) == ("dodge", "strike")
    scene.say("Bo", "target Ann")
    assert blows(scene.say("Bo", "strike", hit=MISS)) == [("Bo", "Ann")]


def test_in_a_round_a_target_is_chosen_and_the_order_is_still_awaited():
    scene = trio("posed")
    scene.say("Bo", "dodge"), scene.say("Cy", "dodge")
    assert [e.outcome for e in scene.say("Ann", "target Cy")] == ["new"]
    assert scene.waiting == ["Ann"]
    scene.restart()
    events = scene.say("Ann", "strike", hit=MISS)
    assert blows(events) == [("Ann", "Cy")] and of(events, "aim_owed")


def test_going_back_to_the_old_target_in_a_round_costs_nothing():
    scene = trio("posed")
    for line in ("target Cy", "strike", "target Bo"):
        scene.say("Ann", line, hit=MISS)
    events = [*scene.say("Bo", "dodge"), *scene.say("Cy", "dodge")]
    assert blows(events) == [("Ann", "Bo")] and not of(events, "aim_owed")


def test_a_switch_to_the_clock_does_not_make_a_chosen_target_free():
    scene = trio("posed")
    scene.say("Ann", "target Cy")
    scene.pace("hero")
    assert not blows(scene.say("Ann", "strike", hit=MISS))
    assert blows(scene.tick(3)) == [("Ann", "Cy")]
