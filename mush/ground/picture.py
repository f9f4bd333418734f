"""A map as one side knows it, as JSON for screens to draw. docs/play/maps.md has the geometry."""

from functools import reduce
from operator import and_

from mush.engine.inputs import Json
from mush.ground.bits import digits
from mush.ground.field import Body, Field
from mush.ground.legend import AIR, Tile
from mush.ground.memory import UNKNOWN


def picture(field: Field, side: str | None, whole: bool = False) -> Json:
    """An onlooker, with no side, gets what every side knows; and so all of an empty map."""
    fog, layout = field.fog, field.layout
    size, name_of = len(layout.tiles), layout.name_of
    sides = [] if whole else fog.sides() if side is None else [side]
    everything = (1 << size) - 1
    known = digits(reduce(and_, (fog.known(one).explored for one in sides), everything), size)
    seen = digits(reduce(and_, map(fog.in_view, sides), everything), size)
    ground = field if not sides else fog.known(sides[0]) if len(sides) == 1 else fog.common
    tiles = [
        AIR if bit == "0" else built if tile is UNKNOWN else tile
        for bit, tile, built in zip(known, ground.tiles, layout.tiles, strict=True)
    ]
    glyphs = "".join([tile.glyph for tile in tiles])
    floors = [None if t is AIR else floor for t, floor in zip(tiles, layout.floors, strict=True)]
    rows = [slice(start, start + layout.width) for start in range(0, size, layout.width)]
    zones = {
        name: [name_of(cell) for cell in cells if known[cell] == "1"]
        for name, cells in layout.zones.items()
    }
    fighters = {
        who: _fighter(field, who, body, side, stale=False)
        for who, body in field.bodies.items()
        if all(fog.sees(one, who) for one in sides)
    }
    if side is not None:
        for who, trace in fog.traces(side).items():
            fighters.setdefault(who, _fighter(field, who, trace, side, stale=True))
    return {
        "kind": "map",
        "name": layout.name,
        "width": layout.width,
        "height": layout.height,
        "tile_feet": layout.tile_feet,
        "optics": {
            "slab_feet": field.optics.slab_feet,
            "smoke_feet": field.optics.smoke_feet,
            "fumes": list(field.optics.fumes),
        },
        "legend": {g: _entry(tiles[glyphs.index(g)]) for g in sorted(set(glyphs) - {AIR.glyph})},
        "levels": [
            {
                "tiles": [glyphs[row] for row in level],
                "floors": [floors[row] for row in level],
                "seen": [seen[row] for row in level],
            }
            for first in range(0, len(rows), layout.height)
            for level in [rows[first : first + layout.height]]
        ],
        "surfaces": {name_of(c): s for c, s in sorted(ground.surfaces.items()) if known[c] == "1"},
        "smoke": [name_of(cell) for cell in sorted(ground.smoke) if known[cell] == "1"],
        "marks": [name_of(mark.cell) for mark in fog.marks if whole or mark.side == side],
        "zones": {name: cells for name, cells in zones.items() if cells},
        "fighters": [fighters[who] for who in sorted(fighters)],
    }


def _entry(tile: Tile) -> Json:
    """`walk` is whether one can walk on it, and `sight` whether one can see through it."""
    return {
        "name": tile.name,
        "kind": tile.feature.kind if tile.feature else "terrain",
        "colour": tile.colour,
        "feet": tile.feature.feet if tile.feature else 0.0,
        "ground": {"name": tile.terrain.name, "colour": tile.terrain.colour},
        "tn": tile.terrain.tn,
        "walk": tile.walkable,
        "sight": not tile.screen_feet,
    }


def _fighter(field: Field, who: str, body: Body, side: str | None, stale: bool) -> Json:
    return {
        "id": who,
        "tile": field.layout.name_of(body.cell),
        "side": body.side,
        "friend": body.side == side,
        "feet": body.feet_tall,
        "eye_feet": round(body.raised + body.feet_tall * field.optics.eye_share, 3),
        "raised": body.raised,
        "stale": stale,
    }
