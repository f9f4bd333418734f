"""Contested tiles, conditions and marks where there is ground to cover."""

import pytest

from mush.engine.events import visible_fields
from mush.engine.inputs import MAP, Arrange, Order
from mush.ground.layout import read_layout
from tests.posed.scene import Scene, blows
from tests.rules.arena import MISS, blow, human, of, outcomes

MEADOW = ["." * 14] * 8


class Ground(Scene):
    def __init__(self, rows=MEADOW, **cast):
        self._table = {"name": "Test", "tile_feet": 9, "levels": [{"tiles": "\n".join(rows)}]}
        super().__init__(**cast)

    def add(self, who, described):
        if self.fight.arena is None:
            self.apply(Arrange(MAP, read_layout(self._table, "test").table))
        return super().add(who, described)

    def place(self, who):
        return self.fight.export(who)["place"]


def red(place, *grants, **rest):
    return human(*grants, side="red", SPD=3, **{"DEX": 14} | rest) | {"place": place}


def blue(place, **rest):
    return human(side="blue", SPD=3, **{"DEX": 12} | rest) | {"place": place}


def test_the_higher_dex_has_a_contested_tile_and_the_other_is_asked_again():
    scene = Ground(Ann=red("A-1"), Bo=blue("E-1"))
    scene.say("Bo", "move C-1")
    assert outcomes(scene.say("Ann", "move C-1")) == ["tile_taken"]
    assert (scene.place("Ann"), scene.waiting) == ("C-1", ["Bo"])
    shown = {f["id"]: (f["declared"], f["resolved"]) for f in scene.fight.picture("Bo")["fighters"]}
    assert shown == {"Ann": (True, True), "Bo": (False, False)}
    scene.restart()
    scene.say("Bo", "move D-1")
    assert (scene.place("Bo"), scene.fight.now) == ("D-1", 4)


@pytest.mark.parametrize(
    ("condition", "victim", "place"),
    [("else Cy", "Cy", "A-3"), ("nearest blue", "Cy", "A-3"), ("favour target", None, "E-1")],
)
def test_a_target_who_has_run_out_of_reach(condition, victim, place):
    scene = Ground(Ann=red("A-1", DEX=10), Bo=blue("C-1"), Cy=blue("A-4"))
    scene.say("Ann", f"strike Bo {condition}", hit=MISS)
    scene.say("Cy", "pass")
    assert blows(scene.say("Bo", "sprint G-1")) == ([("Ann", victim)] if victim else [])
    assert scene.place("Ann") == place


@pytest.mark.parametrize(
    ("attack", "post", "fires_on", "ends_on"),
    [
        ("strike", "A-1", "C-1", "B-1"),
        ("strike", "C-1", "E-1", "D-1"),
        ("strike", "D-1", "E-1", "D-1"),
        ("shoot", "A-1", "D-1", "A-1"),
    ],
)
def test_a_mark_fires_on_the_first_tile_of_its_zone(attack, post, fires_on, ends_on):
    ann = red("A-1", weapon="phaser", setting="stun")
    bo = blue("G-1", PD=0, ED=0, state={"stun": 0})
    scene = Ground(Ann=ann, Bo=bo, Cy=blue("N-8", DEX=8))
    zone = scene.fight.preview(Order("Ann", "mark", "Bo", terms={"with": attack, "at": post})).reach
    scene.say("Ann", f"mark Bo with {attack} at {post}", hit=blow(6)["hit"])
    scene.say("Cy", "pass")
    assert blows(scene.say("Bo", "sprint C-1" if post == "A-1" else "sprint E-1")) == [
        ("Ann", "Bo")
    ]
    assert (scene.place("Bo"), scene.place("Ann")) == (fires_on, ends_on)
    assert fires_on in zone and f"{chr(ord(fires_on[0]) + 1)}-1" not in zone


def test_a_tied_route_goes_along_x_first_and_so_through_the_zone():
    """From A-1 to C-2 by B-1 or by B-2, of which only B-1 is on the route."""
    scene = Ground(Ann=red("E-4", weapon="phaser"), Bo=blue("A-1", PD=0, ED=0, state={"stun": 0}))
    scene.say("Ann", "mark Bo with shoot", hit=blow(6)["hit"])
    assert blows(scene.say("Bo", "sprint C-2")) == [("Ann", "Bo")]
    assert scene.place("Bo") == "B-1"


def test_a_mark_is_drawn_for_its_owner_alone_and_holds_on_the_clock():
    scene = Ground(Ann=red("A-1"), Bo=blue("G-1"))
    unmarked = scene.fight.picture("Bo")["threat"]
    scene.say("Ann", "mark Bo with strike", hit=MISS)
    scene.say("Bo", "pass")
    assert "C-3" in scene.fight.picture("Ann")["threat"]
    assert scene.fight.picture("Bo")["threat"] == unmarked
    scene.pace("hero")
    assert blows(scene.say("Bo", "sprint C-1")) == [("Ann", "Bo")]
    assert scene.place("Bo") == "C-1"


def test_nobody_learns_that_the_round_waits_for_someone_unseen():
    walled = ["...#..."] * 3
    scene = Ground(walled, Ann=red("A-1"), Bo=blue("G-1") | {"stats": {"SPD": 6}})
    assert scene["Ann"]["ready"] and not scene.fight.sees("Ann", "Bo")
    scene.say("Ann", "dodge")
    events = scene.say("Bo", "dodge")
    assert of(events, "round") and scene.waiting == ["Bo"]
    heard = [visible_fields(event, event.clearance_of("Ann"), str, "Ann") for event in events]
    assert [fact["type"] for fact in heard if fact] == ["defend"]


def test_the_menu_offers_marks_and_passing():
    verbs = [c.order.verb for c in Ground(Ann=red("A-1"), Bo=blue("G-1")).fight.menu("Ann")]
    assert {"mark", "pass", "move"} <= set(verbs)


def test_a_walk_is_told_up_to_the_mark_that_it_springs_and_then_on():
    scene = Ground(Ann=red("A-1", weapon="phaser"), Bo=blue("F-1"))
    scene.say("Ann", "mark Bo with shoot", hit=MISS)
    events = [e for e in scene.say("Bo", "sprint B-1") if e.type in ("moved", "attack")]
    told = [getattr(event, "path", event.type) for event in events]
    assert told == [["F-1", "E-1", "D-1"], "attack", ["D-1", "C-1", "B-1"]]
