"""Drawing and describing pictures, with no fight behind them."""

import random

import pytest

from commands.maps import telling
from commands.maps.chart import Chart, Spot, spots
from commands.maps.drawing import Drawing, Window, sketch
from mush.ground import editing
from mush.ground.field import Field
from mush.ground.layout import load_map, read_layout
from mush.ground.picture import picture
from mush.text import plain, width

YARD = {"name": "Yard", "levels": [{"tiles": ["...#..", "x..+..", "...#.."]}]}


def fighter(name, tile, **more):
    usual = {"side": None, "friend": False, "stale": False}
    return {"id": name, "name": name, "tile": tile, **usual, **more}


def chart_of(written, *fighters, **more):
    whole = picture(Field(read_layout(written)), None, whole=True)
    return Chart(whole | {"fighters": list(fighters), "you": "Ann"} | more)


def drawn(chart, columns=39, lines=22, layer="ground"):
    return [plain(line) for line in Drawing(chart, chart.home, layer).whole(Window(columns, lines))]


def test_nothing_is_told_by_colour_alone():
    chart = chart_of(
        YARD,
        fighter("Ann", "B-2", friend=True),
        fighter("Bo", "C-1"),
        fighter("Bea", "A-3", friend=True),
        fighter("Cy", "F-2", stale=True),
        smoke=["C-3"],
        surfaces={"B-1": "oil"},
    )
    chart.levels[0]["seen"] = ["111100"] * 3
    chart.levels[0]["tiles"][2] = "...#  "
    lines = drawn(chart, columns=36)
    assert lines[1:5] == ["  A B C D E F", "1 . ._b!# .'.'", "2 x @ . + .'C?", "3 B=. %%#"]
    key = "  ".join(lines[5:])
    for told in ("b! Bo C-1 (foe)", "C? Cy F-2 (foe, last seen)", ".' out of sight", "._ oil"):
        assert told in key


def test_the_key_has_only_what_is_drawn():
    wide = editing.with_glyph(editing.blank("Plain", 60, 5), "BH-1", "T")
    assert "tree" not in "".join(drawn(chart_of(wide, fighter("Ann", "A-1"))))
    lines = drawn(chart_of(wide, fighter("Ann", "BG-2")))
    assert "T tree" in "".join(lines)
    assert (lines[1][-3:], lines[2][-3:]) == ("B B", "G H")


@pytest.mark.parametrize("layer", ["ground", "heights"])
def test_a_map_fits_any_window_and_shows_the_viewer(layer):
    dice = random.Random(8)
    maps = [load_map("foundry"), load_map("ruins"), editing.blank("Steppe", 64, 64)]
    for _ in range(40):
        layout = read_layout(written := dice.choice(maps))
        cells = dice.sample(range(layout.width * layout.height), dice.randint(1, 40))
        names = ["Ann", *(f"Raider {n}" for n in range(39))]
        crowd = [fighter(n, layout.name_of(c)) for n, c in zip(names, cells, strict=False)]
        columns, tall = dice.randint(39, 130), dice.randint(22, 50)
        lines = drawn(chart_of(written, *crowd), columns, tall, layer)
        assert max(map(width, lines)) <= columns
        assert len(lines) <= tall
        assert any("@" in line and line.lstrip()[0].isdigit() for line in lines)


def test_words_put_the_nearest_standing_foe_first():
    chart = chart_of(
        YARD,
        fighter("Ann", "B-2", friend=True),
        fighter("Bea", "B-1", friend=True),
        fighter("Di", "B-3", state="out"),
        fighter("Cy", "F-2"),
        fighter("Bo", "C-1"),
    )
    assert telling.surroundings(chart, chart.home)[:7] == [
        "You are at B-2: ground.",
        "Bo, foe: 1 tile northeast, at C-1.",
        "Cy, foe: 4 tiles east, at F-2.",
        "Bea, friend: 1 tile north, at B-1.",
        "Di, foe, unconscious: 1 tile south, at B-3.",
        "Cover: crate, 1 tile west, at A-2.",
        "Doors: door, 2 tiles east, at D-2.",
    ]


def test_a_path_is_numbered_and_told_by_its_legs():
    chart = chart_of(editing.blank("Plain", 40, 40), fighter("Ann", "K-10"))
    path = spots(["L-10", "M-10", "N-9"])
    lines = [plain(line) for line in sketch(chart, path, [], Window(39, 12))]
    assert "10 . . @ .1.2. . ." in lines
    assert len(lines) < 10
    assert telling.route(Spot(10, 9), path) == "2 east, 1 northeast, to N-9"
