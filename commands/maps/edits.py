"""Reading what a builder types into a change of a map's table. Nothing here touches the world."""

import copy
import re
from collections.abc import Callable

import attrs

from commands.core import slots
from commands.core.call import Refusal
from commands.maps.chart import counted, feet
from mush.datafile import structure
from mush.engine.inputs import Json
from mush.ground import editing
from mush.ground.layout import read_layout
from mush.ground.legend import AIR_GLYPH, MAX_NAME, Entry, Legend, Tile
from mush.names import pick

Edited = tuple[Json, str]  # The new table, and what was done.

_SIZE = re.compile(r"([0-9]{1,4}) *x *([0-9]{1,4})", re.IGNORECASE)
_ROW = re.compile(r"([0-9]{1,3})(?:\^([0-9]))?")
_NUMBER = re.compile(r"-?[0-9]{1,6}(\.[0-9]{1,4})?")
_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}


def _sides(text: str, example: str) -> tuple[str, str]:
    left, _, right = text.partition("=")
    if not (left.strip() and right.strip()):
        raise Refusal(f"Type it like this: @map/{example}")
    return left.strip(), right.strip()


def _number(text: str) -> float:
    if not _NUMBER.fullmatch(text):
        raise Refusal(f'"{text[:MAX_NAME]}" is not a number of feet, such as 4 or -2.5.')
    return float(text)


def _checked(table: Json) -> Json:
    return read_layout(table, "").table


@slots.MAP_SUMMARY
def summary(written: Json) -> str:
    rows, count = written["levels"][0]["tiles"], len(written["levels"])
    levels = f", {counted(count, 'level')}" if count > 1 else ""
    return f"{written['name']}, {len(rows[0])}x{len(rows)}{levels}"


def size(text: str) -> tuple[int, int]:
    if (found := _SIZE.fullmatch(text.partition("=")[0].strip())) is None:
        raise Refusal("Give its width and height in tiles, like this: @map/new 12x8")
    return int(found[1]), int(found[2])


def new(text: str, usual_name: str) -> Edited:
    name = text.partition("=")[2].strip() or usual_name[:MAX_NAME]
    return editing.blank(name, *size(text)), "A new map"


def _name(table: Json, text: str) -> Edited:
    return _checked({**table, "name": text}), "Named"


def _tiles(table: Json | None) -> dict[str, Tile]:
    """All that can be painted, by glyph."""
    table = table or {}
    entries = structure(table.get("legend", {}), dict[str, Entry], "")
    return Legend(entries, table.get("terrains", {}), table.get("features", {}), "").tiles


def palette(table: Json | None) -> list[tuple[str, str, str]]:
    def notes(tile: Tile) -> str:
        high = tile.feature and tile.feature.feet and f"{feet(tile.feature.feet)} high"
        way = f"TN {tile.terrain.tn}" if tile.walkable else "bars the way"
        return ", ".join(filter(None, [way, high or "", tile.surface]))

    return [(glyph, tile.name, notes(tile)) for glyph, tile in _tiles(table).items()]


def _paint(table: Json, text: str) -> Edited:
    area, glyph = _sides(text, "paint A-1:C-4=wall")
    tiles = _tiles(table)
    if len(glyph) > 1:
        names = {key: (tile.name,) for key, tile in tiles.items()}
        glyph = pick(glyph, names | {AIR_GLYPH: ("open air", "air")}, "terrain or feature")
    changed = editing.with_glyph(table, area, glyph)
    return changed, f"Painted {area.upper()} with {tiles[glyph].name}"


def _row(table: Json, text: str) -> Edited:
    which, glyphs = _sides(text, "row 3=..#..")
    changed = copy.deepcopy(table)
    levels, found = changed["levels"], _ROW.fullmatch(which)
    height = len(levels[0]["tiles"])
    if not (found and 1 <= int(found[1]) <= height and int(found[2] or 0) < len(levels)):
        raise Refusal(f"Rows run from 1 to {height}, and levels from ^0 to ^{len(levels) - 1}.")
    levels[int(found[2] or 0)]["tiles"][int(found[1]) - 1] = glyphs
    return _checked(changed), f"Drew row {which}"


def _height(table: Json, text: str) -> Edited:
    area, typed = _sides(text, "height A-1:C-4=4.5")
    high = _number(typed)
    return editing.with_height(table, area, high), f"Set {area.upper()} to {feet(high)}"


def _slope(table: Json, text: str) -> Edited:
    area, typed = _sides(text, "slope A-1:C-4=2")
    if typed.lower() not in ("0", "1", "2", "3", "auto"):
        raise Refusal("A slope is a grade from 0 to 3, or auto to follow the heights.")
    changed = editing.with_slope(table, area, int(typed) if typed.isdigit() else None)
    return changed, f"Set the slope of {area.upper()} to {typed.lower()}"


def _level(table: Json, text: str) -> Edited:
    count = len(table["levels"])
    if text.lower() != "remove":
        return editing.with_level(table, _number(text) if text else None), f"Added level {count}"
    if count == 1:
        raise Refusal("The ground cannot be removed. @map/remove takes away the whole map.")
    return _checked({**table, "levels": table["levels"][:-1]}), f"Removed level {count - 1}"


def _start(table: Json, text: str) -> Edited:
    if not text:
        raise Refusal("Type @map/start A-1:A-4 for anyone, or @map/start red=A-1:A-4 for a side.")
    side, _, areas = (part.strip() for part in text.rpartition("="))
    done = f"{'Added' if areas else 'Removed the'} starts for {side or 'anyone'}"
    return editing.with_start(table, side, areas), done


def _zone(table: Json, text: str) -> Edited:
    name, equals, areas = (part.strip() for part in text.partition("="))
    if not (name and equals):
        raise Refusal("Type it like this: @map/zone yard=A-1:C-4")
    done = f"{'Marked' if areas else 'Removed'} the zone {name}"
    return editing.with_zone(table, name, areas), done


def _legend(table: Json, text: str) -> Edited:
    glyph, (equals, fields) = text[0], (text[1:].lstrip()[:1], text[1:].lstrip()[1:])
    pairs = [part.partition(":") for part in fields.split(",")]
    if equals != "=" or not all(colon and value.strip() for _, colon, value in pairs):
        raise Refusal(
            "Type it like this: @map/legend A=feature:low wall, name:altar, feet:3\n"
            f"The fields are {', '.join(attrs.fields_dict(Entry))}."
        )
    entry = {key.strip().lower(): _value(key.strip().lower(), v.strip()) for key, _, v in pairs}
    changed = editing.with_entry(table, glyph, entry)
    return changed, f"{glyph} now stands for {_tiles(changed)[glyph].name}"


def _value(field: str, text: str) -> object:
    if field == "name":
        return text
    if _NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    return _TRUTHS.get(text.lower(), text.lower())


EDITS: dict[str, Callable[[Json, str], Edited]] = {
    "name": _name,
    "paint": _paint,
    "row": _row,
    "height": _height,
    "slope": _slope,
    "level": _level,
    "start": _start,
    "zone": _zone,
    "legend": _legend,
}
