"""What a map's glyphs stand for: the shipped terrains and features, and a map's own."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Literal, TypeVar

import attrs

from mush.datafile import BadValue, between, read_toml, structure, suggest
from mush.engine.inputs import Json
from mush.engine.rulebooks import unstructure

T = TypeVar("T")

Colour = Literal["white", "red", "green", "yellow", "blue", "magenta", "cyan"]
Kind = Literal["wall", "window", "door", "fence", "cover", "furniture", "stairs", "ladder", "tank"]

AIR_GLYPH = "_"  # As written in a grid, where a space would be lost. It is drawn as a space.
OPEN_DOOR_GLYPH = "/"
RUBBLE_GLYPH = ":"
MAX_FEET = 1000
MAX_NAME = 40
MAX_KINDS = 100


def check_name(name: str, source: str, key: str) -> None:
    # No-break spaces and the joiners in emoji are harmless, though not `isprintable`.
    shown = name.replace("\xa0", " ").replace("\u200d", "")
    if not (shown.strip() and len(name) <= MAX_NAME and shown.isprintable()):
        raise BadValue(source, key, f"a name is 1 to {MAX_NAME} printable characters")


@attrs.frozen
class Terrain:
    name: str
    glyph: str = "."
    colour: Colour = "white"
    tn: int = attrs.field(default=4, validator=between(1, 10))
    passable: bool = True
    concealment: float = attrs.field(default=0.0, validator=between(0, 1))
    flammable: bool = False


@attrs.frozen
class Feature:
    """A thing that stands on a tile."""

    name: str
    kind: Kind
    colour: Colour = "white"
    feet: float = attrs.field(default=0.0, validator=between(0, MAX_FEET))
    blocks_walk: bool = True
    blocks_sight: bool = True
    standable: bool = False
    hit_points: int = attrs.field(default=1, validator=between(1, 100_000))
    yields_to: Literal["anything", "explosives", "nothing"] = "nothing"
    lock: str | None = None
    explosive: bool = False
    grade: int = attrs.field(default=0, validator=between(0, 3))  # Of the way up to the next level.

    @property
    def leads_up(self) -> bool:
        return self.kind in ("stairs", "ladder")


@attrs.frozen
class Entry:
    """One glyph's line in a legend."""

    terrain: str | None = None
    feature: str | None = None
    name: str | None = None
    colour: Colour | None = None
    feet: float | None = attrs.field(default=None, validator=between(0, MAX_FEET))
    hit_points: int | None = attrs.field(default=None, validator=between(1, 100_000))
    lock: str | None = None
    open: bool | None = None
    surface: str | None = None


@attrs.frozen
class Tile:
    glyph: str
    name: str
    colour: str
    terrain: Terrain
    feature: Feature | None = None
    surface: str | None = None
    open: bool = False

    @property
    def walkable(self) -> bool:
        return self.terrain.passable and not (self.feature and self.feature.blocks_walk)

    @property
    def screen_feet(self) -> float:
        """How far above the floor it stops a ray."""
        return self.feature.feet if self.feature and self.feature.blocks_sight else 0.0

    def opened(self) -> "Tile":
        assert self.feature is not None
        door = attrs.evolve(self.feature, blocks_walk=False, blocks_sight=False, lock=None)
        name = f"open {door.name}"
        return attrs.evolve(self, glyph=OPEN_DOOR_GLYPH, name=name, feature=door, open=True)


AIR = Tile(" ", "open air", "white", Terrain("air", " ", passable=False))


@attrs.frozen
class Grade:
    degrees: float = attrs.field(validator=between(0, 89))
    yards: int = attrs.field(validator=between(1, 100))
    tn: int = attrs.field(validator=between(1, 10))
    difficult: bool = False


@attrs.frozen(cache_hash=True)
class StepRules:
    cliff_degrees: float = attrs.field(validator=between(1, 89))
    difficult_tn: int = attrs.field(validator=between(1, 11))
    diagonal: float = attrs.field(validator=between(1, 2))
    grades: tuple[Grade, Grade, Grade, Grade]


@attrs.frozen
class Shipped:
    cliff_degrees: float
    difficult_tn: int
    diagonal: float
    grades: list[Json]
    surfaces: tuple[str, ...]
    locks: tuple[str, ...]
    terrains: dict[str, dict[str, Any]]
    features: dict[str, dict[str, Any]]
    legend: dict[str, Entry]


_SHIPPED = "ground/terrain.toml"


@cache
def shipped() -> Shipped:
    return structure(read_toml(files("mush_data") / _SHIPPED), Shipped, _SHIPPED)


def step_rules(own: Json, source: str) -> StepRules:
    numbers = {field.name: getattr(shipped(), field.name) for field in attrs.fields(StepRules)}
    return structure(_overlaid(numbers, own), StepRules, source, "steps")


class Legend:
    """The shipped legend with one map's changes."""

    def __init__(
        self,
        entries: Mapping[str, Entry],
        terrains: Mapping[str, Json],
        features: Mapping[str, Json],
        source: str,
    ) -> None:
        self._source = source
        self._terrains = self._kinds(Terrain, "terrains", shipped().terrains, terrains)
        self._features = self._kinds(Feature, "features", shipped().features, features)
        self._entries = dict(shipped().legend)
        for glyph, entry in entries.items():
            if len(glyph) != 1 or not "!" <= glyph <= "~" or glyph == AIR_GLYPH:
                problem = f"a glyph is one ASCII letter, digit or sign, other than {AIR_GLYPH}"
                raise BadValue(source, f"legend.{glyph[:MAX_NAME]!r}", problem)
            if glyph in self._entries and not (entry.terrain or entry.feature):
                entry = attrs.evolve(self._entries[glyph], **unstructure(entry))
            self._entries[glyph] = entry
        self.tiles = {glyph: self._tile(glyph, entry) for glyph, entry in self._entries.items()}
        self.tiles[AIR_GLYPH] = AIR
        self._own = (set(entries), set(terrains), set(features))

    def table(self, used: Iterable[str]) -> Json:
        """The definitions that a map needs, in full, so that it outlives changes to the data."""
        own_glyphs, own_terrains, own_features = self._own
        glyphs = sorted({*used, *own_glyphs, RUBBLE_GLYPH, "."} - {AIR_GLYPH})
        tiles = [self.tiles[glyph] for glyph in glyphs]
        terrains = {tile.terrain.name for tile in tiles} | {_folded(n) for n in own_terrains}
        features = {t.feature.name for t in tiles if t.feature} | {_folded(n) for n in own_features}
        return {
            "legend": {glyph: unstructure(self._entries[glyph]) for glyph in glyphs},
            "terrains": {name: unstructure(self._terrains[name]) for name in sorted(terrains)},
            "features": {name: unstructure(self._features[name]) for name in sorted(features)},
        }

    def _kinds(
        self, cls: type[T], key: str, defaults: Mapping[str, Json], own: Mapping[str, Json]
    ) -> dict[str, T]:
        if len(own.keys() - defaults.keys()) > MAX_KINDS:
            raise BadValue(self._source, key, f"a map has at most {MAX_KINDS} {key}")
        raw = dict(defaults)
        for name, changes in own.items():
            check_name(name, self._source, key)
            raw[_folded(name)] = _overlaid(raw.get(_folded(name), {}), changes)
        return {
            name: structure({**fields, "name": name}, cls, self._source, f"{key}.{name}")
            for name, fields in raw.items()
        }

    def _known(self, word: str, known: Iterable[str], key: str) -> str:
        if _folded(word) not in known:
            problem = f'there is no "{word[:MAX_NAME]}"; {suggest(word[:MAX_NAME], known)}'
            raise BadValue(self._source, key, problem)
        return _folded(word)

    def _tile(self, glyph: str, entry: Entry) -> Tile:
        key = f'legend."{glyph}"'
        if not (entry.terrain or entry.feature):
            raise BadValue(self._source, key, "needs a terrain or a feature")
        ground = self._known(entry.terrain or "ground", self._terrains, f"{key}.terrain")
        terrain, feature = self._terrains[ground], self._feature(entry, key)
        surface = entry.surface and self._known(entry.surface, shipped().surfaces, f"{key}.surface")
        name = entry.name or (feature or terrain).name
        check_name(name, self._source, f"{key}.name")
        colour = entry.colour or (feature or terrain).colour
        tile = Tile(glyph, name, colour, terrain, feature, surface or None)
        return attrs.evolve(tile.opened(), glyph=glyph, name=name) if entry.open else tile

    def _feature(self, entry: Entry, key: str) -> Feature | None:
        if not entry.feature:
            for part in ("feet", "hit_points", "lock", "open"):
                if getattr(entry, part):
                    raise BadValue(self._source, f"{key}.{part}", "only a feature has this")
            return None
        feature = self._features[self._known(entry.feature, self._features, f"{key}.feature")]
        lock = feature.lock if entry.lock is None else entry.lock
        if (lock or entry.open) and feature.kind != "door":
            raise BadValue(self._source, key, "only a door can be locked or open")
        if lock and entry.open:
            raise BadValue(self._source, key, "a door cannot be both locked and open")
        return attrs.evolve(
            feature,
            feet=feature.feet if entry.feet is None else entry.feet,
            hit_points=entry.hit_points or feature.hit_points,
            lock=self._known(lock, shipped().locks, f"{key}.lock") if lock else None,
        )


def _folded(name: str) -> str:
    return name.strip().casefold()


def _overlaid(defaults: Json, own: Json) -> Json:
    return defaults | {key.casefold(): value for key, value in own.items()}
