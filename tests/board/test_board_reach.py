"""Pathing, passing and shields."""

import random

import pytest

from mush.rules.board.pathing import closed_by, routes
from mush.rules.board.shape import cells_of, name_of, shape_of
from tests.board.bench import do, foe, hero, order, refusal, staged
from tests.statuses import status_in


def seen(fight, who, verb, aim=None):
    return fight.preview(order(who, verb, aim))


def test_straight_reaches_the_first_foe_in_three_rows():
    fight = staged(Al=hero("D-2"), W=foe("G-1"), X=foe("E-2"), Y=foe("F-2"), Z=foe("E-4"))
    assert seen(fight, "Al", "strike").reach == ("G-1", "E-2")
    assert seen(fight, "Al", "strike", "W").path == ("E-1", "F-1", "G-1")
    assert refusal(fight, "Al", "strike", "Y") == "no_straight_path"
    assert refusal(fight, "Al", "strike", "Z") == "no_straight_path"


def test_each_friend_in_front_of_a_straight_blow_adds_to_defence():
    fight = staged(Al=hero("A-2"), Bo=hero("C-2"), Cy=hero("D-2"), Di=hero("D-1"), X=foe("E-2"))
    assert dict(seen(fight, "Al", "strike", "X").notes)["Passes"] == "Bo, Cy"
    chances = [seen(fight, who, "strike", "X").chance for who in ("Al", "Bo", "Cy", "Di")]
    assert chances == [0.5, 0.6, 0.7, 0.7]


def test_a_trace_goes_round_and_passes_the_foes_beside_it():
    fight = staged(Al=hero("D-1"), X=foe("E-1"), Y=foe("F-1"))
    shown = seen(fight, "Al", "backstab", "Y")
    assert shown.path == ("D-2", "E-2", "F-2", "F-1")
    assert dict(shown.notes)["Passes"] == "X"


def test_a_wall_stops_a_trace_but_not_an_arc():
    wall = {f"W{row}": foe(f"E-{row}") for row in range(1, 5)}
    fight = staged(Al=hero("D-1"), X=foe("G-2"), **wall)
    assert refusal(fight, "Al", "backstab", "X") == "no_trace_path"
    assert dict(seen(fight, "Al", "shoot", "X").notes)["Passes"] == "W2"


@pytest.mark.parametrize("verb", ["strike", "backstab", "shoot"])
def test_a_shield_covers_those_round_it_until_its_bearers_next_turn(verb):
    fight = staged(Al=hero("D-2"), X=foe("E-2", actions=[verb]), Bo=hero("C-1"), Cy=hero("D-4"))
    open_chance = seen(fight, "X", verb, "Al").chance
    do(fight, "Al", "shield")
    assert fight.picture("X")["closed"] == ["C-1", "D-1", "C-2", "C-3", "D-3"]
    assert refusal(fight, "X", verb, "Bo") == "shielded"
    assert seen(fight, "X", verb, "Al").chance == pytest.approx(open_chance - 0.2)
    for who in ("X", "Bo", "Cy"):
        do(fight, who, "pass")
    assert fight.picture("X")["closed"] == []


def test_two_shields_do_not_cover_each_other():
    fight = staged(Al=hero("D-2"), Bo=hero("C-3"), X=foe("E-2"))
    do(fight, "Al", "shield")
    do(fight, "Bo", "shield")
    assert seen(fight, "X", "strike").reach == ("D-2", "C-3")


def test_a_corridor_is_centred_on_a_hall():
    shape = shape_of((2, 2), (1, 4))
    assert " ".join(map(name_of, shape.cells)) == "C-1 A-2 B-2 C-2 A-3 B-3 C-3 C-4"


def test_a_move_is_one_step_on_ones_own_side_and_takes_the_turn():
    fight = staged({"C-1": "fire"}, Al=hero("D-2"), X=foe("E-1"), Bo=hero("D-3"))
    refused = [refusal(fight, "Al", "move", slot) for slot in ("E-2", "D-3", "B-2", "Z-9")]
    assert refused == ["far_side", "occupied", "too_far", "no_such_slot"]
    do(fight, "Al", "move", "C-1")
    assert (status_in(fight, "Al")["place"], status_in(fight, "Al")["health"]) == ("C-1", 50)
    assert fight.waiting_for() == ["X"]


def test_a_trace_reaches_what_a_flood_through_free_slots_touches():
    rng = random.Random(5)
    for _ in range(300):
        shape = shape_of(*((rng.randint(1, 4), rng.randint(1, 4)) for _ in "lr"))
        own, far = rng.sample(shape.halves, 2)
        origin = rng.choice(list(cells_of(own)))
        friends, foes = (half & rng.getrandbits(32) & rng.getrandbits(32) for half in (own, far))
        shields = foes & rng.getrandbits(32) & rng.getrandbits(32)

        def flood(closed, shape=shape, origin=origin, friends=friends, foes=foes):
            touched, queue = {origin}, [origin]
            for cell in queue:
                for step in set(shape.neighbours(cell)) - touched - {*cells_of(friends | closed)}:
                    touched.add(step)
                    queue += [step] * (not foes >> step & 1)
            return touched

        expected = flood(closed_by(shape, shields)) | flood(0) & {*cells_of(shields)}
        found = routes(shape, "trace", origin, friends, foes, shields)
        assert set(found) == expected & {*cells_of(far)}
        for cell, (path, passed) in found.items():
            assert path[-1] == cell and not passed >> cell & 1
            assert all(
                b in shape.neighbours(a) for a, b in zip((origin, *path), path, strict=False)
            )
            assert not any((friends | foes) >> step & 1 for step in path[:-1])
