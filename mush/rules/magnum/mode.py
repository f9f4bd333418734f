"""The `magnum` mode."""

from collections.abc import Mapping, Sequence
from importlib.resources.abc import Traversable
from types import MappingProxyType
from typing import Literal, Self

import attrs

from mush.datafile import BadValue, DataError, structure
from mush.engine.dice import Dice
from mush.engine.fight import Definitions, Fight, FightKind, Mode
from mush.engine.inputs import Edit, FighterId, Json
from mush.engine.verbs import ArgumentKind, Verb
from mush.ground.grids import read_point
from mush.rules.magnum import host_inputs, objectives, table
from mush.rules.magnum.actions import AT
from mush.rules.magnum.book import Book, load_book
from mush.rules.magnum.career import MagnumCareer
from mush.rules.magnum.fight import MagnumFight
from mush.rules.magnum.glossary import glossary
from mush.rules.magnum.options import Options
from mush.rules.magnum.sheet import read_sheet
from mush.rules.magnum.unit import Unit


@attrs.frozen
class Posting:
    """What a description says besides the sheet."""

    side: str | None = None
    place: str | None = None
    role: Literal["guard", "patrol", "assault"] | None = None
    route: tuple[str, ...] = ()


_POSTING_KEYS = attrs.fields_dict(Posting)


class MagnumMode(Mode):
    """Magnum's rules with one set of data: starts fights and recruits units."""

    name = rules = "magnum"
    clauses = MappingProxyType({AT: ArgumentKind.WORD})
    version = 2
    modifiers = ("hit", "efficiency")
    harms = ("hp", "morale")

    def __init__(self, book: Book) -> None:
        self.book = book
        self.career = MagnumCareer(book)
        self.rolls = table.ROLLS
        self.weapons = {}  # A unit's guns are on its sheet, and are not things in the world.
        verbs = [action.verb for action in sorted(table.ACTIONS, key=lambda one: not one.at)]
        self._verbs = {alias: verb for verb in verbs for alias in verb.aliases}
        self._verbs |= {verb.name: verb for verb in verbs}
        self.glossary = {
            key: line for key, line in glossary(book).items() if key not in self._verbs
        }

    @classmethod
    def from_files(
        cls,
        options: Mapping[str, object],
        folder: Traversable | None,
        source: str,
        defined: Definitions,
    ) -> Self:
        return cls(load_book(structure(options, Options, source, cls.rules), folder))

    @classmethod
    def from_data(cls, data: Json, source: str) -> Self:
        return cls(Book.from_json(data, source))

    @property
    def verbs(self) -> Mapping[str, Verb]:
        return self._verbs

    def sides_named(self, setup: Json) -> Mapping[str, str]:
        return objectives.sides_named(setup)

    def start(self, seed: int, now: int, fight_kind: FightKind) -> MagnumFight:
        return MagnumFight(self.book, Dice(seed), now, fight_kind)

    def restore(self, snapshot: Json) -> MagnumFight:
        return MagnumFight.from_snapshot(self.book, snapshot)

    def data(self) -> Json:
        return self.book.to_json()

    def inherit(self, fight: Fight) -> tuple[MagnumFight, Sequence[Edit]]:
        assert isinstance(fight, MagnumFight)
        units = [self._carried(fight.export(who), fight.book) for who in fight.members()]
        return self.restore({**fight.snapshot(), "units": units}), ()

    def carry_over(self, state: Json, old: Mode, now: int) -> Json:
        assert isinstance(old, MagnumMode)
        return self._carried(state, old.book)

    def _carried(self, state: Json, old: Book) -> Json:
        """Kit that the new data no longer allows is lost, a piece at a time."""
        unit, sheet = Unit.from_json(old, state), state["sheet"]
        unit.book = self.book
        while True:
            try:
                unit = host_inputs.refitted(unit, sheet)
                break
            except BadValue as error:
                sheet = self._without(sheet, str(error))
        unit.items = {key: n for key, n in unit.items.items() if key in self.book.items}
        issued = Unit.fresh(self.book, unit.id, unit.side, unit.sheet).guns
        for key, gun in unit.guns.items():
            weapon = unit.fitted(key)
            if gun.loaded > weapon.magazine or not {*gun.spare} <= {*(weapon.ammunition or [""])}:
                unit.guns[key] = issued[key]
        return unit.to_json()

    @staticmethod
    def _without(sheet: Json, mistake: str) -> Json:
        key = mistake.split(": ")[1].partition(".")[0]
        if key not in sheet:
            raise DataError(mistake)
        return {name: value for name, value in sheet.items() if name != key}

    def recruit(self, who: FighterId, description: Json, source: str, at: str = "") -> Json:
        rest = {k: v for k, v in description.items() if k.lower() not in _POSTING_KEYS}
        posted = {k: v for k, v in description.items() if k not in rest}
        posting = structure(posted, Posting, source, at)
        for key, tiles in (("place", [posting.place]), ("route", posting.route)):
            for tile in tiles:
                if tile is not None and read_point(tile) is None:
                    problem = f'"{tile[:20]}" is not the name of a tile, such as C-4'
                    raise BadValue(source, f"{at}.{key}".removeprefix("."), problem)
        sheet = read_sheet(self.book, rest, source, at)
        unit = Unit.fresh(self.book, who, posting.side or who, sheet)
        unit.place, unit.role, unit.route = posting.place, posting.role or "", posting.route
        return unit.to_json()
