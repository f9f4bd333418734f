"""Being knocked across a map."""

from mush.rules.hero.motion import Pushed, push, velocity
from tests.rules.arena import human
from tests.rules.yard import OPEN, Yard, at


def shoved(rows, metres, level=None, **others):
    yard = Yard(rows, level, Ann=at("A-1", human()), Bo=at("B-1", human()), **others)
    ann, bo = yard.fight.fighters["Ann"], yard.fight.fighters["Bo"]
    return yard, push(yard.fight, bo, ann, metres)


def test_a_push_goes_straight_away():
    yard, pushed = shoved(OPEN, 8)
    assert (pushed, yard.place("Bo")) == (Pushed(8), "E-1")


def test_a_wall_stops_it_and_is_named():
    yard, pushed = shoved(["...#...."], 20)
    assert (pushed, yard.place("Bo")) == (Pushed(3, "wall", 60), "C-1")


def test_it_ends_short_of_a_taken_tile():
    assert shoved(OPEN, 8, Cy=at("E-1", human()))[0].place("Bo") == "D-1"


def test_going_over_an_edge_is_a_fall():
    yard, _ = shoved(["....."], 3, {"heights": ["60 60 0 0 0"]})
    assert yard.place("Bo") == "C-1"
    assert yard["Bo"]["stun"] < yard["Ann"]["stun"]


def test_an_open_room_has_nothing_to_hit():
    yard, pushed = shoved(None, 8)
    assert (pushed, velocity(yard.fight.fighters["Bo"])) == (Pushed(8), 12)
