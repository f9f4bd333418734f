import copy
import json
import random
import re
import tomllib
from pathlib import Path

import pytest

from mush.datafile import DataError
from mush.ground import editing
from mush.ground.layout import load_map, map_names, read_layout
from mush.ground.legend import shipped

MANUAL = Path(__file__).parents[2] / "docs" / "build/map-making.md"


def table_of(*rows, level=(), **rest):
    return {"levels": [{"tiles": list(rows), **dict(level)}], **rest}


def test_tile_names_go_both_ways():
    layout = read_layout(editing.with_level(editing.blank("Wide", 256, 2)))
    assert all(layout.cell(layout.name_of(cell)) == cell for cell in range(1024))
    assert [layout.name_of(cell) for cell in (25, 26, 1023)] == ["Z-1", "AA-1", "IV-2^1"]
    assert layout.cell(" p2 ") == layout.cell("P-2") == layout.at(15, 1)
    assert {layout.cell(name) for name in ("A-0", "A-3", "IW-1", "A-1^2", "", "1-A")} == {None}


def test_heights_are_characters_or_numbers_above_the_elevation():
    level = {"heights": "\n  .1a\n\n  0.5 -2 12\n", "height_step": 0.5, "elevation": 3}
    layout = read_layout(table_of("...", ". . .", level=level))
    assert layout.floors == (3, 3.5, 8, 3.25, 2, 9)


def test_a_map_adds_to_the_legend_and_changes_it():
    layout = read_layout(
        table_of(
            "#VI",
            legend={
                "#": {"feet": 7.25},
                "V": {"feature": "Door", "lock": "electronic", "hit_points": 99},
                "I": {"terrain": "glacier", "surface": "ice"},
            },
            terrains={"Glacier": {"tn": 8}},
        )
    )
    wall, vault, ice = layout.tiles
    assert (wall.feature.feet, wall.feature.yields_to) == (7.25, "explosives")
    assert (vault.feature.lock, vault.feature.hit_points) == ("electronic", 99)
    assert (ice.terrain.tn, ice.surface) == (8, "ice")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (table_of("...", ".?."), "level 0, row 2, column 2 (B-2): '?' is not in the legend"),
        (table_of("..", "...", "..."), "row 1, column 3 (C-1): the row has 2 tiles"),
        (table_of("..", level={"heights": "0!"}), "column 2 (B-1): '!' is not a height"),
        (table_of("..", level={"heights": "00\n00"}), "level 0 has 2 rows, but the map has 1"),
        (table_of("..", level={"slopes": "04"}), "(B-1): '4' is not a slope"),
        (table_of(".H"), "(B-1): the ladder must have a floor above, at B-1^1"),
        (table_of(".#", starts={"red": "B1"}), "starts.red: level 0, row 1, column 2"),
        (table_of("..", zones={"pit": "A1:C1"}), "zones.pit: 'C1' is not a tile"),
        (table_of("." * 257), "the most is 256 by 256"),
        (table_of(), "level 0 is empty"),
        ({"levels": [{"tiles": "."}] * 5}, "1 to 4 levels"),
        (
            {"levels": [{"tiles": ".", "heights": "z"}, {"tiles": "="}]},
            "no higher than that of A-1",
        ),
        (table_of(".", legend={"k": {"feature": "dor"}}), "did you mean door?"),
        (table_of(".", legend={"k": {"feature": "wall", "lock": "key"}}), "only a door"),
        (table_of(".", legend={"kk": {"terrain": "mud"}}), "a glyph is one"),
    ],
)
def test_mistakes_are_named(table, message):
    with pytest.raises(DataError, match=f"^pit.toml: .*{re.escape(message)}"):
        read_layout(table, "pit.toml")


@pytest.mark.parametrize("name", map_names())
def test_a_table_is_complete_and_survives_json(name):
    table = load_map(name)
    layout = read_layout(json.loads(json.dumps(table)))
    assert layout.table == table
    assert layout is read_layout(table)
    assert {tile.glyph for tile in layout.tiles} <= {*table["legend"], " "}
    assert {tile.feature.name for tile in layout.tiles if tile.feature} <= set(table["features"])


def test_a_garbled_table_is_read_or_refused_in_words():
    dice, clean = random.Random(8), load_map("foundry")
    junk = [None, "", "?", -1, 1e300, True, [], {}, ["A-1"], {"x": 1}, "A-1:", "\n"]
    refused = 0
    for _ in range(200):
        table = part = copy.deepcopy(clean)
        while True:
            key = dice.choice(list(part) if isinstance(part, dict) else range(len(part)))
            if not (part[key] and isinstance(part[key], dict | list)) or dice.random() < 0.2:
                break
            part = part[key]
        part[key] = dice.choice(junk)
        try:
            read_layout(table)
        except DataError:
            refused += 1
    assert refused > 100


def test_a_games_own_maps_are_found_however_they_were_saved(tmp_path):
    (tmp_path / "maps").mkdir()
    text = '[[Levels]]\r\nTiles = """\r\n\t.# \r\n\r\n\t..\r\n"""\r\n'
    (tmp_path / "maps" / "Pit.toml").write_bytes(text.encode("utf-8-sig"))
    assert "pit" in map_names(tmp_path)
    assert load_map("PIT", tmp_path)["levels"][0]["tiles"] == [".#", ".."]
    with pytest.raises(DataError, match="did you mean ruins"):
        load_map("../ruins", tmp_path)


def test_editing_builds_a_map_and_leaves_the_original_alone():
    original = editing.blank("Yard", 4, 3)
    table = editing.with_glyph(editing.with_level(original, 12), "B1^1:A1^1", "=")
    table = editing.with_glyph(table, "A1", "H")
    table = editing.with_height(editing.with_height(table, "D2:D3", 6.25), "D3", 10)
    table = editing.with_slope(table, "B3", 2)
    table = editing.with_zone(editing.with_start(table, "", "A2:B2"), "Loft", "B1^1")
    table = editing.with_glyph(editing.with_entry(table, "#", {"feet": 4}), "C1", "#")
    layout = read_layout(table)
    assert original == editing.blank("Yard", 4, 3)
    assert (layout.floors[7], layout.floors[11], layout.floors[12]) == (6.25, 10, 12)
    assert (layout.grades[7], layout.grades[9], layout.tiles[2].feature.feet) == (1, 2, 4)
    assert (layout.starts, layout.zones) == ({"": (4, 5)}, {"loft": (13,)})
    assert read_layout(editing.with_zone(table, "loft", [])).zones == {}
    with pytest.raises(DataError, match="nobody can start on wall"):
        editing.with_glyph(table, "A2:B2", "#")


def test_the_manual_has_a_sound_example_and_every_glyph():
    manual = MANUAL.read_text(encoding="utf-8")
    example, legend = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[:2]
    assert read_layout(tomllib.loads(example + legend)).levels == 2
    for glyph in shipped().legend:
        assert {"`": "`` ` ``", "|": r"`\|`"}.get(glyph, f"`{glyph}`") in manual
