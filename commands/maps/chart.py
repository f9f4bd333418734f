"""A picture of the kind "map", made easy to ask about."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from commands.core.call import Refusal
from mush.engine.inputs import Json
from mush.engine.shown import DOWN
from mush.ground.grids import read_point, tile_name

UNKNOWN = " "

_POINTS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_QUOTED = 20


class Spot(NamedTuple):
    """A tile. All three count from 0, and north is up."""

    column: int
    row: int
    level: int = 0

    def __str__(self) -> str:
        return tile_name(*self)

    def distance(self, other: "Spot") -> int:
        return max(abs(other.column - self.column), abs(other.row - self.row))

    def angle(self, other: "Spot") -> float:
        """Clockwise from north."""
        return math.atan2(other.column - self.column, self.row - other.row) % math.tau

    def direction(self, other: "Spot") -> str:
        return _POINTS[round(self.angle(other) / math.tau * len(_POINTS)) % len(_POINTS)]

    def bearing(self, other: "Spot") -> str:
        """Such as "3 tiles northeast, 1 level up"."""
        tiles, rise = self.distance(other), other.level - self.level
        parts = [f"{counted(tiles, 'tile')} {self.direction(other)}"] if tiles else []
        if rise:
            parts.append(f"{counted(abs(rise), 'level')} {'up' if rise > 0 else 'down'}")
        return ", ".join(parts) or "here"


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def feet(number: float) -> str:
    return f"{round(number, 1):g} {'foot' if number == 1 else 'feet'}"


def spot_named(name: str) -> Spot:
    if (point := read_point(name)) is None:
        raise Refusal(f'"{name[:_QUOTED]}" is not a tile. Name one like C-4, or C-4^1 a level up.')
    return Spot(*point)


def spots(names: Iterable[str]) -> list[Spot]:
    return [spot_named(name) for name in names]


class Chart:
    def __init__(self, picture: Json) -> None:
        self.picture = picture
        self.name: str = picture["name"]
        self.width: int = picture["width"]
        self.height: int = picture["height"]
        self.levels: list[Json] = picture["levels"]
        self.legend: dict[str, Json] = picture["legend"]
        self.smoke = set(spots(picture.get("smoke", ())))
        self.marks = set(spots(picture.get("marks", ())))
        self.charges = set(spots(one["tile"] for one in picture.get("charges", ())))
        self.blast = {s for one in picture.get("charges", ()) for s in spots(one["blast"])}
        self.threat = set(spots(picture.get("threat", ())))
        self.surfaces: dict[Spot, str] = self._by_spot("surfaces")
        placed = [(spot_named(f["tile"]), f) for f in picture["fighters"] if f.get("tile")]
        self.you = next((spot for spot, f in placed if self.is_you(f)), None)
        self.home = self.you or Spot(self.width // 2, self.height // 2)
        self.fighters = sorted(placed, key=self._urgency)

    def _by_spot(self, key: str) -> dict[Spot, str]:
        return {spot_named(tile): text for tile, text in self.picture.get(key, {}).items()}

    @cached_property
    def reach(self) -> dict[Spot, str]:
        return self._by_spot("reach")

    def _urgency(self, placed: tuple[Spot, Json]) -> tuple[object, ...]:
        """You, then foes on their feet, foes last seen, friends, and the fallen; nearest first."""
        spot, fighter = placed
        fallen = fighter.get("state") in DOWN
        rank = (not self.is_you(fighter), fallen, fighter["friend"], fighter["stale"])
        return (*rank, self.home.distance(spot), fighter["name"])

    def is_you(self, fighter: Json) -> bool:
        return bool(fighter["id"] == self.picture.get("you"))

    def find(self, name: str) -> Spot:
        spot = spot_named(name)
        if not (0 <= spot.column < self.width and 0 <= spot.row < self.height):
            corner = Spot(self.width - 1, self.height - 1)
            raise Refusal(f"{spot} is off the map, which runs from A-1 to {corner}.")
        self.require_level(spot.level)
        return spot

    def require_level(self, level: int) -> None:
        if level >= (count := len(self.levels)):
            held = f"levels 0 to {count - 1}" if count > 1 else "only level 0, the ground"
            raise Refusal(f"There is no level {level}. This map has {held}.")

    def glyph(self, spot: Spot) -> str:
        return str(self.levels[spot.level]["tiles"][spot.row][spot.column])

    def entry(self, spot: Spot) -> Json | None:
        """What the legend says of a tile. None if it is unknown, or open air."""
        return None if (glyph := self.glyph(spot)) == UNKNOWN else self.legend.get(glyph)

    def floor(self, spot: Spot) -> float | None:
        height: float | None = self.levels[spot.level]["floors"][spot.row][spot.column]
        return height

    def in_view(self, spot: Spot) -> bool:
        return bool(self.levels[spot.level]["seen"][spot.row][spot.column] == "1")

    def zones_at(self, spot: Spot) -> list[str]:
        name = str(spot)
        return [zone for zone, tiles in self.picture.get("zones", {}).items() if name in tiles]

    def warnings(self) -> list[str]:
        """A sentence for each charge that is set."""
        return [f"Charge: {one['text']}." for one in self.picture.get("charges", ())]

    def holding(self, glyphs: Iterable[str], level: int) -> Iterator[Spot]:
        if wanted := "".join(map(re.escape, glyphs)):
            pattern = re.compile(f"[{wanted}]")
            for row, text in enumerate(self.levels[level]["tiles"]):
                yield from (Spot(found.start(), row, level) for found in pattern.finditer(text))

    def notes_on(self, fighter: Json, room_fights: bool = True) -> list[str]:
        """What there is to say of a fighter besides where they are."""
        notes = []
        if self.you and not self.is_you(fighter):
            other = "bystander" if fighter.get("bystander") else "foe"
            notes.append("friend" if fighter["friend"] else other)
        elif not self.you and fighter["side"]:
            notes.append(fighter["side"])
        if fighter["stale"]:
            return [*notes, "last seen"]
        if (state := fighter.get("state", "ok")) not in ("ok", "unknown"):
            notes.append("unconscious" if state == "out" else state)
        if fighter.get("resolved"):
            notes.append("has acted")
        elif fighter.get("declared"):
            notes.append("declared")
        if attack := fighter.get("attack"):
            notes.append(f"{attack} attack")
        locked = [f["name"] for _, f in self.fighters if f["id"] in fighter.get("bout", ())]
        return (
            [*notes, f"in a bout with {' and '.join(locked)}"] if room_fights and locked else notes
        )
