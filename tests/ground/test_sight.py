import random

import attrs
import pytest

from mush.ground.field import Field
from mush.ground.layout import read_layout
from mush.ground.optics import optics
from mush.ground.rays import share_seen
from mush.ground.scene import Scene, scene_of
from mush.ground.sight import exposure, exposure_from, sees_cell


def ground(*levels, **fighters):
    """Each fighter is (tile, feet tall), and a side of their own."""
    tables = [level if isinstance(level, dict) else {"tiles": level.split()} for level in levels]
    field = Field(read_layout({"levels": tables}))
    for who, (tile, feet) in fighters.items():
        field.put(who, field.layout.cell(tile), who, feet)
    field.fog.update()
    return field


@pytest.mark.parametrize(
    ("feet", "raised", "sees"),
    [(6, 0, True), (5.7, 0, False), (5.7, 0.3, True), (4.5, 0.3, False), (4.5, 1.5, True)],
    ids=["tall", "short", "tiptoe", "too short for tiptoe", "stool"],
)
def test_who_sees_over_a_head_high_wall(feet, raised, sees):
    field = ground(".&....", bo=("F-1", 5.5))
    field.put("ann", 0, "ann", feet, raised)
    field.fog.update()
    assert field.fog.sees("ann", "bo") is sees


def test_a_jump_gives_a_glimpse_and_leaves_a_trace():
    field = ground(".&....", ann=("A-1", 5), bo=("F-1", 5))
    spottings = field.fog.glimpse("ann", optics().jump_feet)
    assert [s.gained for s in spottings if s.side == "ann"] == [True, False]
    assert field.fog.last_known("ann") == {"bo": 5}
    assert not field.fog.sees("ann", "bo")


def test_a_low_wall_covers_whoever_is_close_behind_it():
    field = ground("........-.", ann=("A-1", 6), bo=("J-1", 6))
    assert exposure(field, "ann", "bo") == pytest.approx((6 - (5.64 - 2.14 * 9 / 8.5)) / 6)
    assert exposure(field, "bo", "ann") == 1


def test_a_gantry_sees_over_a_wall_but_not_through_its_own_floor():
    above = {"tiles": ["=_______"], "elevation": 20}
    field = ground("..#.....", above, top=("A-1^1", 6), under=("A-1", 6), far=("H-1", 6))
    assert field.fog.seen_by("top", "far")
    assert not field.fog.seen_by("under", "far")
    assert not field.fog.seen_by("top", "under")
    assert not field.fog.seen_by("under", "top")


def test_rays_pass_under_a_gantry():
    field = ground(".....", "__=__", ann=("A-1", 6), bo=("E-1", 6))
    assert exposure(field, "ann", "bo") == 1


def test_high_ground_sees_further():
    hill = {"tiles": ["." * 36], "heights": ["15" + " 0" * 35]}
    field = ground(hill, high=("A-1", 6), low=("AJ-1", 6))
    assert field.fog.seen_by("high", "low")
    assert not field.fog.seen_by("low", "high")


def test_smoke_and_steam_hide_all_but_a_neighbour():
    field = ground(".......", ann=("A-1", 6), bo=("E-1", 6), cy=("F-1", 6))
    field.add_smoke(4, 1, until=5)
    assert not field.fog.seen_by("ann", "bo")
    assert field.fog.seen_by("cy", "bo")
    field.age(5)
    assert field.fog.seen_by("ann", "bo")
    field.lay(2, "steam")
    assert not field.fog.seen_by("ann", "bo")


def test_a_corner_is_shut_only_by_both_its_sides():
    assert exposure_from(ground(".# #."), 0, 6, 3, 6) == 0
    assert exposure_from(ground(".# .."), 0, 6, 3, 6) == 1


def test_the_whole_of_a_long_wall_shows():
    field = ground("#" * 12 + " " + "." * 12, ann=("A-2", 6))
    assert all(sees_cell(field, "ann", cell) for cell in range(24))


def random_ground(dice, size=7):
    def grid(glyphs):
        return ["".join(dice.choices(glyphs, k=size)) for _ in range(size)]

    lower = {"tiles": grid("." * 14 + "#&-x"), "heights": grid("00012"), "height_step": 1.37}
    field = ground(lower, {"tiles": grid("_" * 10 + "===x"), "elevation": 13.1})
    field.add_smoke(dice.randrange(size * size), 0, 9)
    return field


def naive_exposure(field, start, eye, end, feet, heights=24):
    """Walk each of many rays in small steps, asking the field itself what is there."""
    layout = field.layout
    (x0, y0, _), (x1, y1, _) = layout.xyz(start), layout.xyz(end)

    def solid(x, y, z):
        at_end = (x, y) in ((x0, y0), (x1, y1))
        low, high = layout.at(x, y, 0), layout.at(x, y, 1)
        roof = 1e9 if field.is_air(high) else field.floor(high) - 0.5
        smoky = low in field.smoke and max(abs(x1 - x0), abs(y1 - y0)) > 1
        return (
            (z < field.tops[low] and not at_end)
            or roof < z < (field.floor(high) if at_end else field.tops[high])
            or (smoky and field.floor(low) < z < min(roof, field.floor(low) + 12))
        )

    # Every tile edge falls on a step. Sampling just to each side of it takes in the corners.
    steps = 2 * max(1, abs(x1 - x0)) * max(1, abs(y1 - y0)) * (1 if (x0, y0) != (x1, y1) else 99)
    samples = []
    for t in (step / steps for step in range(steps + 1)):
        xs = [round(x0 + (x1 - x0) * (t + nudge)) for nudge in (-1e-7, 1e-7)]
        ys = [round(y0 + (y1 - y0) * (t + nudge)) for nudge in (-1e-7, 1e-7)]
        flanks = [(xs[0], ys[1]), (xs[1], ys[0])]
        samples.append((t, [(xs[0], ys[0]), (xs[1], ys[1])], flanks))

    def reaches(aim):
        before = eye
        for t, along, flanks in samples:
            z = eye + (aim - eye) * t
            between = (
                before + (z - before) * n / 40 for n in range(int(abs(z - before) > 0.4) * 40)
            )
            if (
                any(solid(*place, z) for place in along)
                or all(solid(*place, z) for place in flanks)
                or any(solid(*along[0], height) for height in between)
            ):
                return False
            before = z
        return True

    aims = (field.floor(end) + feet * (n + 0.5) / heights for n in range(heights))
    return sum(map(reaches, aims)) / heights


@pytest.mark.parametrize("seed", range(6))
def test_exposure_agrees_with_a_naive_ray(seed):
    dice = random.Random(seed)
    field = random_ground(dice)
    cells = [cell for cell in range(len(field.tiles)) if field.walkable(cell)]
    for _ in range(25):
        start, end = dice.sample(cells, 2)
        tall = dice.uniform(4, 7)
        naive = naive_exposure(field, start, field.floor(start) + tall * 0.94, end, 6)
        assert exposure_from(field, start, tall, end, 6) == pytest.approx(naive, abs=0.06)


@pytest.mark.parametrize("seed", range(10))
def test_a_whole_view_agrees_with_its_single_rays(seed):
    dice = random.Random(seed)
    field = random_ground(dice, 9)
    scene = scene_of(field)
    for start in dice.sample([cell for cell in range(162) if field.walkable(cell)], 8):
        eye = scene.eye(start, dice.uniform(4, 7))
        view = scene.view(eye)
        for cell in set(range(162)) - {start}:
            level, place = divmod(cell, 81)
            probe, wall = scene.stacks[place].probes[level], scene.stacks[place].walls[level]
            reached = share_seen(scene.stacks, 9, start % 81, eye.feet, place, (probe, probe), True)
            shown = view >> cell & 1
            assert shown >= reached if wall else shown == reached


@pytest.mark.parametrize("seed", range(6))
def test_looking_again_after_a_change_of_ground_is_as_good_as_looking_afresh(seed):
    dice, size = random.Random(seed), 18
    rows = ["".join(dice.choices(".#+x&", (20, 3, 3, 1, 1), k=size)) for _ in range(size)]
    heights = [" ".join(dice.choices("0012", k=size)) for _ in rows]
    gantry = [("=" if y == 7 else "_") * size for y in range(size)]
    levels = [{"tiles": rows, "heights": heights}, {"tiles": gantry, "elevation": 14}]
    numbers = attrs.evolve(optics(), range_tiles=dice.choice([7, 30]))
    field = Field(read_layout({"levels": levels}), numbers)
    cells = range(len(field.tiles))
    for cell in dice.sample([cell for cell in cells if field.walkable(cell)], 8):
        field.put(str(cell), cell, str(cell), dice.uniform(4, 7))
    for now in range(12):
        field.fog.update()
        scene = scene_of(field)
        afresh = Scene(field.layout, numbers, field.floors, scene.stacks)
        for who, body in field.bodies.items():
            eye = afresh.eye(body.cell, body.feet_tall)
            assert scene.view(eye) == afresh.view(eye)
            for other, seen in field.bodies.items():
                spots = afresh.spots(eye, seen.cell, seen.feet_tall, 0)
                assert who == other or field.fog.sees(who, other) == spots
        door = dice.choice([cell for cell in cells if field.tiles[cell].glyph in "+/"])
        field.age(now)
        if now % 3:
            field.set_open(door, not field.is_open(door))
        else:
            field.add_smoke(dice.choice(cells), 1, now + 4)
