import math
import random

import pytest

from mush.ground.field import Field
from mush.ground.layout import load_map, map_names, read_layout
from mush.ground.paths import lane, reachable, route, step, steps_from, yards


def field_of(*rows, **level):
    return Field(read_layout({"levels": [{"tiles": list(rows), **level}]}))


def way(field, start, goal, **options):
    layout = field.layout
    steps = route(field, layout.cell(start), [layout.cell(goal)], **options)
    return steps if steps is None else " ".join(layout.name_of(one.cell) for one in steps)


@pytest.mark.parametrize(
    ("slopes", "expected"),
    [
        ("002", [(3, 4, False), (4, 5, True)]),
        ("2222", [(5, 5, True)] * 3),
        ("2303", [(5, 5, True), (4, 5, True), (4, 5, True)]),
        ("2301", [(5, 5, True), (4, 5, True), (3, 5, False)]),
        ("2300", [(5, 5, True), (4, 5, True), (3, 4, False)]),
        ("1133", [(4, 5, False), (5, 5, True), (6, 5, True)]),
    ],
)
def test_the_step_table(slopes, expected):
    field = field_of("." * len(slopes), slopes=[slopes])
    assert [(s.yards, s.tn, s.difficult) for s in lane(field, 0, len(slopes) - 1)] == expected


@pytest.mark.parametrize(
    ("degrees", "grade", "climb"),
    [
        (31.9, 0, False),
        (32.1, 1, False),
        (41.9, 1, False),
        (42.1, 2, False),
        (51.9, 2, False),
        (52.1, 3, False),
        (59.9, 3, False),
        (60.1, 0, True),
    ],
)
def test_grades_follow_the_heights(degrees, grade, climb):
    field = field_of("..", heights=[f"0 {9 * math.tan(math.radians(degrees)):.3f}"])
    assert (field.grade(0), field.grade(1), step(field, 0, 1).climb) == (grade, grade, climb)


def test_terrain_raises_the_target_number():
    steps = lane(field_of(".*.;;"), 0, 4)
    assert [(s.tn, s.difficult) for s in steps] == [(5, False), (5, False), (6, True), (7, True)]


def test_a_diagonal_costs_half_as_much_again_and_cuts_no_corner():
    assert step(field_of("..", ".."), 0, 3).yards == 4.5
    assert step(field_of(".#", ".."), 0, 3) is None
    assert step(field_of("..", "..", heights=["0z", "00"]), 0, 3) is None
    assert step(field_of("...", "..."), 2, 3) is None


def test_ties_go_along_x_and_then_y():
    assert way(field_of("...", ".#.", "..."), "A1", "C3") == "B-1 C-1 C-2 C-3"
    assert way(field_of("...", ".#.", "..."), "C3", "A1") == "B-3 A-3 A-2 A-1"
    assert way(field_of("....", "...."), "A1", "D2") == "B-1 C-1 D-2"


def test_cliffs_and_doors_are_passed_only_on_request():
    cliff = field_of("..", heights=["0z"])
    assert (way(cliff, "A1", "B1"), way(cliff, "A1", "B1", climbing=True)) == (None, "B-1")
    assert reachable(cliff, 0, 99) == {0: 0}
    doors = field_of(".+.L.")
    assert (way(doors, "A1", "C1"), way(doors, "A1", "C1", doors=True)) == (None, "B-1 C-1")
    assert way(doors, "A1", "E1", doors=True) is None


def test_stairs_and_ladders_join_levels():
    field = Field(read_layout({"levels": [{"tiles": [">#H"]}, {"tiles": ["==="]}]}))
    assert way(field, "A1", "C1") == "A-1^1 B-1^1 C-1^1 C-1"
    assert [(s.yards, s.difficult) for s in route(field, 0, [2])][::3] == [(4, False), (6, True)]
    assert field.adjacent(0, 3)
    assert not field.adjacent(1, 4)


def test_one_may_step_down_from_a_crate():
    assert way(field_of("x.."), "A1", "C1") == "B-1 C-1"


def test_lanes_are_straight_or_diagonal_and_clear():
    field = field_of("..#", "...", "...")
    assert [one.cell for one in lane(field, 8, 0)] == [4, 0]
    assert lane(field, 0, 5) is None
    assert lane(field, 0, 2) is None


def test_no_lane_leads_up_or_down_a_cliff():
    cliff = field_of("...", heights=["00z"])
    assert step(cliff, 1, 2).climb and lane(cliff, 0, 1)
    assert (lane(cliff, 0, 2), lane(cliff, 2, 0)) == (None, None)


def action_points(taken):
    return math.inf if taken.tn > 6 else 1.1 + taken.diagonal * 0.4 + taken.cell % 3


def rough_field(dice):
    width, height = dice.randint(1, 7), dice.randint(1, 6)

    def grid(glyphs):
        return ["".join(dice.choices(glyphs, k=width)) for _ in range(height)]

    below = grid("......#;*H>")
    above = ["".join("=" if under in "H>" else dice.choice("=_") for under in row) for row in below]
    levels = [{"tiles": below, "heights": grid("000069ck")}, {"tiles": above, "elevation": 30}]
    return Field(read_layout({"levels": levels}))


def brute_force(field, start, blocked, cost, climbing):
    best, improved = {start: 0}, True
    while improved:
        improved = False
        for cell in list(best):
            for taken in steps_from(field, cell):
                total = best[cell] + cost(taken)
                allowed = taken.cell not in blocked and (climbing or not taken.climb)
                if allowed and total < best.get(taken.cell, math.inf):
                    best[taken.cell], improved = total, True
    return best


@pytest.mark.parametrize("cost", [yards, action_points])
def test_routes_are_the_cheapest(cost):
    dice, found = random.Random(8), 0
    for _ in range(150):
        field = rough_field(dice)
        cells = range(len(field.tiles))
        start = field.free_start("")
        if start is None:
            continue
        goals, blocked = dice.choices(cells, k=2), set(dice.choices(cells, k=2))
        climbing, most = dice.random() < 0.5, dice.choice([None, 12])
        best = brute_force(field, start, blocked, cost, climbing)
        within = {cell: spent for cell, spent in best.items() if spent <= (most or 999) + 1e-9}
        assert reachable(field, start, most or 999, blocked, cost, climbing) == pytest.approx(
            within
        )
        steps = route(field, start, goals, blocked, cost, most, climbing)
        prices = [within[goal] for goal in goals if goal in within]
        assert (steps is not None) == bool(prices)
        if prices:
            found += 1
            assert sum(map(cost, steps)) == pytest.approx(min(prices))
            for taken in steps:
                assert step(field, start, taken.cell) == taken
                assert taken.cell not in blocked
                start = taken.cell
            assert start in goals
    assert found > 50


@pytest.mark.parametrize("name", map_names())
def test_every_start_and_zone_of_a_shipped_map_can_be_reached(name):
    field = Field(read_layout(load_map(name)))
    layout = field.layout
    assert {"", "red", "blue"} <= set(layout.starts)
    for cell in range(len(field.tiles)):
        field.unlock(cell)
    cut_off = [
        key
        for key, area in (*layout.starts.items(), *layout.zones.items())
        if route(field, field.free_start("red"), area, doors=True) is None
    ]
    assert cut_off == (["tanks"] if name == "depot" else [])  # Those are blown up, not entered.


def test_every_sheer_drop_is_a_climb_and_no_diagonal_crosses_one():
    dice, cliff = random.Random(3), 9 * math.sqrt(3)
    for _ in range(40):
        field = rough_field(dice)
        width = field.layout.width
        for cell in range(width * field.layout.height):
            for taken in steps_from(field, cell):
                if field.layout.xyz(taken.cell)[2]:
                    continue
                drop = abs(field.floor(cell) - field.floor(taken.cell))
                assert taken.climb == (drop > cliff and not taken.diagonal)
                if taken.diagonal:
                    corner = cell - cell % width + taken.cell % width
                    assert not step(field, cell, corner).climb
                    assert not step(field, corner, taken.cell).climb
