"""The numbers of sight, from data/ground/sight.toml."""

from collections.abc import Mapping
from functools import cache
from importlib.resources.abc import Traversable

import attrs

from mush.datafile import between
from mush.engine.rulebooks import read_overlaid

FILE = "ground/sight.toml"
SIGNALS = ("callout", "horn", "drum", "flare", "marker")


@attrs.frozen
class Signal:
    tiles: int = attrs.field(validator=between(1, 1000))
    segments: int = attrs.field(validator=between(1, 1000))
    radius: int = attrs.field(default=0, validator=between(0, 20))


@attrs.frozen(cache_hash=True)
class Optics:
    eye_share: float = attrs.field(validator=between(0.1, 1))
    tiptoe_feet: float = attrs.field(validator=between(0, 10))
    jump_feet: float = attrs.field(validator=between(0, 10))
    probe_feet: float = attrs.field(validator=between(0.1, 10))
    slab_feet: float = attrs.field(validator=between(0.1, 5))
    smoke_feet: float = attrs.field(validator=between(1, 100))
    fumes: frozenset[str]
    range_tiles: int = attrs.field(validator=between(2, 64))
    feet_per_extra_tile: float = attrs.field(validator=between(0.1, 1000))
    most_tiles: int = attrs.field(validator=between(2, 64))
    signals: Mapping[str, Signal] = attrs.field(hash=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "signals", {k.lower(): s for k, s in self.signals.items()})
        if self.signals.keys() != set(SIGNALS):
            raise ValueError(f"signals takes each of {', '.join(SIGNALS)}, and no other")


def load_optics(folder: Traversable | None = None) -> Optics:
    return read_overlaid(FILE, Optics, folder)


@cache
def optics() -> Optics:
    """As shipped. A rule set keeps its own with its data, and gives them to its fields."""
    return load_optics()
