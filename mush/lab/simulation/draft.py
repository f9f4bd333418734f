"""A scenario file as parsed TOML, which can be varied and sent to another process."""

from collections.abc import Callable, Collection
from importlib.resources.abc import Traversable
from pathlib import Path

import attrs

from mush.datafile import read_toml
from mush.engine.inputs import FighterId, Json
from mush.lab.scenario import Scenario, read_scenario


def lowered(table: Json) -> Json:
    return {key.casefold(): value for key, value in table.items()}


@attrs.frozen
class Draft:
    raw: Json
    source: str
    folder: Path | None = None

    @classmethod
    def load(cls, path: Traversable, folder: Path | None = None) -> "Draft":
        return cls(read_toml(path), str(path), folder)

    def read(self) -> Scenario:
        return read_scenario(self.raw, self.source, self.folder)

    def changed(self, fighters: Collection[FighterId], change: Callable[[Json], Json]) -> "Draft":
        """With these fighters' tables changed. The draft must be one that reads."""
        raw = lowered(self.raw)
        raw["fighters"] = {
            who: change(lowered(table)) if who in fighters else table
            for who, table in raw["fighters"].items()
        }
        return attrs.evolve(self, raw=raw)
