"""Where a fight that a file describes is fought, and under what rules.

These are the keys `mode`, `map` and `setup`, and the table of the rule set's options.
"""

from collections.abc import Collection, Mapping, Sequence
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from mush.datafile import BadValue, DataError, structure, suggest
from mush.engine.fight import Fight, FightKind, Mode
from mush.engine.inputs import MAP, SETUP, Arrange, Json
from mush.modes import DEFAULT_MODE, load_mode

if TYPE_CHECKING:
    from mush.ground.layout import Layout

_MODE = "mode"


@attrs.frozen
class Setting:
    mode: Mode
    steps: tuple[Arrange, ...] = ()  # They come before anyone joins.
    layout: "Layout | None" = None

    def start(self, seed: int = 0, now: int = 0, fight_kind: FightKind = FightKind.STAGED) -> Fight:
        """A fight that is ready for its fighters."""
        fight = self.mode.start(seed, now, fight_kind)
        for step in self.steps:
            fight.apply(step)
        return fight

    def under(self, mode: Mode) -> "Setting":
        return attrs.evolve(self, mode=mode)

    @property
    def setup(self) -> Json:
        return next((step.value for step in self.steps if step.change == SETUP), {})

    def check_sides(self, sides: Collection[str], source: str) -> None:
        """The setup may name only sides that have fighters."""
        for key, side in self.mode.sides_named(self.setup).items():
            if side.strip().casefold() not in map(str.casefold, sides):
                problem = f'no fighter is on the side "{side[:40]}"; {suggest(side, sides)}'
                raise BadValue(source, f"{SETUP}.{key}", problem)

    def tile(self, written: object, source: str, at: str) -> str:
        """A tile's name, as the map spells it."""
        name = structure(written, str, source, at)
        if self.layout is None:
            if self.start().picture(None, whole=True) is None:
                raise BadValue(source, at, 'needs a map; add map = "name" at the top of the file')
            return name.upper()
        if (cell := self.layout.cell(name)) is None:
            corner = self.layout.at(self.layout.width - 1, self.layout.height - 1, 0)
            hint = "" if corner is None else f"; it runs from A-1 to {self.layout.name_of(corner)}"
            raise BadValue(source, at, f"the map has no tile {name[:20]!r}{hint}")
        return self.layout.name_of(cell)


def split(table: Mapping[str, Any], keys: Sequence[str]) -> tuple[Json, Json]:
    """The entries with these keys in any letter case, and the others."""
    taken = {key: value for key, value in table.items() if key.casefold() in keys}
    return taken, {key: value for key, value in table.items() if key not in taken}


def read_setting(
    raw: Mapping[str, Any], source: str, folder: Traversable | None = None
) -> tuple[Setting, Json]:
    """The setting, and the file's other keys. Raises `DataError` at the first mistake.

    `source` is the file's path, beside which a map's file is looked for.
    """
    rest = dict(raw)
    name = structure(_take(rest, _MODE, source, DEFAULT_MODE), str, source, _MODE).casefold()
    mode = load_mode(name, None, folder, source)
    if (options := _take(rest, mode.rules, source)) is not None:
        mode = load_mode(name, options, folder, source)
    steps, layout = [], None
    if (written := _take(rest, MAP, source)) is not None:
        layout = _layout(written, source, folder)
        steps.append(Arrange(MAP, layout.table))
    if (setup := _take(rest, SETUP, source)) is not None:
        steps.append(Arrange(SETUP, structure(setup, dict[str, object], source, SETUP)))
    fight = mode.start(0, 0, FightKind.STAGED)
    for step in steps:
        try:
            fight.apply(step)
        except (ValueError, DataError) as error:
            raise BadValue(source, step.change, str(error)) from None
    return Setting(mode, tuple(steps), layout), rest


def _take(table: Json, key: str, source: str, default: object = None) -> Any:
    spellings = [written for written in table if written.casefold() == key]
    if len(spellings) > 1:
        raise BadValue(source, key, "is given twice, in different letter case")
    return table.pop(spellings[0]) if spellings else default


def _layout(written: object, source: str, folder: Traversable | None) -> "Layout":
    # Imported here, so that a fight in an open room starts sooner.
    from mush.ground.layout import load_map, map_names, read_layout, read_map

    if isinstance(written, Mapping):
        return read_layout(dict(written), f"{source}: {MAP}")
    if not isinstance(written, str) or not written.isprintable():
        raise BadValue(source, MAP, "expected a map's name, a path ending in .toml, or a table")
    own = None if folder is None else Path(str(folder))
    name, known = written.strip(), map_names(own)
    is_path = name.casefold().endswith(".toml")
    if not is_path and name.casefold() not in known:
        raise BadValue(source, MAP, f'there is no map "{name[:40]}"; {suggest(name, known)}')
    try:
        if is_path:
            path = Path(source).parent / name
            return read_layout(read_map(path, str(path)))
        return read_layout(load_map(name, own))
    except DataError as error:
        raise BadValue(source, MAP, str(error)) from None
