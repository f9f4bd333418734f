"""The `board` mode."""

from collections.abc import Mapping, Sequence
from importlib.resources.abc import Traversable
from types import MappingProxyType
from typing import Self

import attrs

from mush.datafile import BadValue, DataError, between, structure
from mush.engine.dice import Dice
from mush.engine.fight import Definitions, Fight, FightKind, Mode
from mush.engine.inputs import Edit, FighterId, Json
from mush.engine.verbs import ArgumentKind, Verb
from mush.rules.board import glossary, host_inputs
from mush.rules.board.aiming import AT
from mush.rules.board.book import Book, load_book
from mush.rules.board.career import BoardCareer
from mush.rules.board.fight import BoardFight
from mush.rules.board.fighter import Fighter, kind_of, read_sheet
from mush.rules.board.setup import MOST_ENCOUNTERS
from mush.rules.board.shape import name_of, read_slot
from mush.rules.board.tables import SHIELD


@attrs.frozen
class Posting:
    """What a description says besides the sheet."""

    side: str | None = None
    place: str | None = None
    encounter: int = attrs.field(default=1, validator=between(1, MOST_ENCOUNTERS))


_POSTING_KEYS = attrs.fields_dict(Posting)


class BoardMode(Mode):
    """The board's rules with one set of data: starts fights and recruits fighters."""

    name = rules = "board"
    clauses = MappingProxyType({AT: ArgumentKind.WORD})
    version = 1
    modifiers = ("hit", "defence")
    harms = ("health", "heat")
    # A die of 0 sides is one whose size varies.
    rolls = MappingProxyType(
        {
            "initiative": (1, 10),
            "attack": (1, 10),
            "damage": (1, 0),
            "healing": (1, 0),
            "surface": (1, 0),
            "stun": (1, 100),
            "health": (None, 0),
        }
    )

    def __init__(self, book: Book) -> None:
        self.book = book
        self.career = BoardCareer(book)
        self.weapons = {}  # A fighter's weapon is on their sheet, and is not a thing in the world.
        self._verbs = {verb.name: verb for verb in glossary.verbs(book)}
        self.glossary = {
            key: line for key, line in glossary.glossary(book).items() if key not in self._verbs
        }

    @classmethod
    def from_files(
        cls,
        options: Mapping[str, object],
        folder: Traversable | None,
        source: str,
        defined: Definitions,
    ) -> Self:
        for key in options:
            raise DataError(f"{source}: {key}: the board has no options; see board/rules.toml")
        return cls(load_book(folder))

    @classmethod
    def from_data(cls, data: Json, source: str) -> Self:
        return cls(Book.from_json(data, source))

    @property
    def verbs(self) -> Mapping[str, Verb]:
        return self._verbs

    def start(self, seed: int, now: int, fight_kind: FightKind) -> BoardFight:
        return BoardFight(self.book, Dice(seed), now, fight_kind)

    def restore(self, snapshot: Json) -> BoardFight:
        return BoardFight.from_snapshot(self.book, snapshot)

    def data(self) -> Json:
        return self.book.to_json()

    def inherit(self, fight: Fight) -> tuple[BoardFight, Sequence[Edit]]:
        fighters = [self._carried(fight.export(who)) for who in fight.members()]
        return self.restore({**fight.snapshot(), "fighters": fighters}), ()

    def carry_over(self, state: Json, old: Mode, now: int) -> Json:
        return self._carried(state)

    def _carried(self, state: Json) -> Json:
        """Whatever the new data no longer has is dropped from the sheet."""
        book, sheet = self.book, dict(state["sheet"])
        known = {"archetype": book.archetypes, "monster": book.monsters, "weapon": book.weapons}
        for key, entries in known.items():
            if key in sheet and sheet[key] not in entries:
                del sheet[key]
        if "monster" in state["sheet"]:
            sheet.setdefault("monster", next(iter(book.monsters)))
        if "actions" in sheet:
            sheet["actions"] = [a for a in sheet["actions"] if a.lower() in (*book.actions, SHIELD)]
        fighter = Fighter.from_json(book, state | {"sheet": sheet})
        host_inputs.refit(book, fighter, fighter.sheet)
        return fighter.to_json()

    def recruit(self, who: FighterId, description: Json, source: str, at: str = "") -> Json:
        rest = {k: v for k, v in description.items() if k.lower() not in _POSTING_KEYS}
        posted = {k: v for k, v in description.items() if k not in rest}
        posting = structure(posted, Posting, source, at)
        cell = read_slot(posting.place or "")
        if posting.place is not None and cell is None:
            problem = f'"{posting.place[:20]}" is not the name of a slot, from A-1 to H-4'
            raise BadValue(source, f"{at}.place".removeprefix("."), problem)
        sheet = read_sheet(self.book, rest, source, at)
        kind = kind_of(self.book, sheet)
        heat = kind.level * self.book.rules.heat_per_level
        fighter = Fighter(who, posting.side or who, sheet, kind, heat, heat)
        fighter.post = None if cell is None else name_of(cell)
        fighter.encounter = posting.encounter
        return fighter.to_json()
