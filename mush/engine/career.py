"""A player's sheet for a rule set that is played in missions."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from mush.datafile import DataError
from mush.engine.dice import Dice
from mush.engine.inputs import FighterId, Json

if TYPE_CHECKING:
    from mush.engine.fight import Fight

T = TypeVar("T")


class Section(NamedTuple):
    title: str
    rows: Sequence[Sequence[str]]


class Check(NamedTuple):
    what: str  # Such as "Security against 35".
    needs: int
    rolled: int
    passed: bool
    high: bool = False  # The roll must reach `needs`, and not stay within it.


class Career(ABC):
    """A sheet is a description that `Mode.recruit` takes. None is changed in place.

    A `ValueError` from any of these is a sentence for the player. What the game's data lacks is
    not used, but stays on the sheet until something is chosen in its place.
    """

    depends: Mapping[str, str]  # Keys of a sheet, each with the key without which it is no use.

    @abstractmethod
    def fresh(self) -> Json:
        """A sheet that is fit to play as it is."""

    @abstractmethod
    def usable(self, sheet: Json) -> Json:
        """The sheet without whatever the game's data no longer has."""

    @abstractmethod
    def unusable(self, sheet: Json) -> Json:
        """The part of the sheet that `usable` leaves off."""

    def missing(self, sheet: Json) -> list[str]:
        """What the sheet names and cannot use, such as "weapon derringer"."""
        aside = self.unusable(sheet)
        return [
            f"{key} {', '.join(value) if isinstance(value, list | dict) else value}"
            for key, value in aside.items()
            if self.depends.get(key) not in aside
        ]

    def keeping(self, old: Json, new: Json) -> Json:
        """`new`, made from the usable part of `old`, with the rest unless it has been replaced."""
        if not (aside := self.unusable(old)):
            return new
        used, kept = self.usable(old), new
        for key, value in aside.items():
            was, now = used.get(key), new.get(key)
            if (head := self.depends.get(key)) and used.get(head) != new.get(head):
                continue
            added = set(now or ()) - set(was or ()) if isinstance(value, list) else now != was
            if isinstance(value, dict) or not added:
                kept = _with(kept, key, value)
        for key, head in self.depends.items():
            if head in aside and used.get(head) == new.get(head) and used.get(key) != new.get(key):
                raise ValueError(
                    f"That goes with the {head} {aside[head]}, which the game's data lacks."
                    f" Choose another {head} first, or give it up with +chargen/drop missing."
                )
        return kept

    @abstractmethod
    def describe(self, sheet: Json) -> Sequence[Section]: ...

    @abstractmethod
    def choices(self, sheet: Json, topic: str = "") -> Sequence[Section]:
        """What `choose` can change now, or one list of things to choose from."""

    @abstractmethod
    def progress(self, sheet: Json) -> str:
        """A line on what has been earned, and what is left to spend."""

    @abstractmethod
    def value(self, sheet: Json, what: str) -> str:
        """One value of the sheet, for softcode."""

    @abstractmethod
    def award(self, sheet: Json, points: int) -> Json:
        """The sheet with experience given, or taken back."""

    @abstractmethod
    def choose(self, sheet: Json, what: str, value: str, free: bool = False) -> Json:
        """The sheet with one choice made. `free` is a wizard's word, which no budget holds.

        The choice "reset" starts the sheet afresh, where that is allowed.
        """

    @abstractmethod
    def worth(self, fight: "Fight", who: FighterId) -> int:
        """The experience that a fight which is over has earned, before any limit."""

    @abstractmethod
    def reward(self, sheet: Json, points: int) -> tuple[Json, str]:
        """The sheet after a mission that pays this much, and a sentence on it."""

    @abstractmethod
    def check(
        self, sheet: Json, what: str, against: str, dice: Dice, other: Json | None = None
    ) -> Check:
        """A test outside any fight. Given an `other` sheet, `against` is a value on that."""


def forgiving(
    read: Callable[[Json], T], depends: Mapping[str, str]
) -> Callable[[Json], tuple[T, Json]]:
    """A reader of sheets that gives as much as can be read, and apart from it the rest."""

    def fits(sheet: Json) -> bool:
        try:
            read(sheet)
        except DataError:
            return False
        return True

    @lru_cache(maxsize=256)  # Softcode reads a sheet in loops.
    def parse(stored: str) -> tuple[T, Json]:
        sheet = json.loads(stored)
        with suppress(DataError):
            return read(sheet), {}
        kept: Json = {}
        aside: Json = {}
        for key in sorted(sheet, key=depends.__contains__):
            for piece in _pieces(sheet[key]):
                more = _with(kept, key, piece)
                if depends.get(key) not in aside and fits(more):
                    kept = more
                else:
                    aside = _with(aside, key, piece)
        return read(kept), aside

    return lambda sheet: parse(json.dumps(sheet))


def _pieces(value: object) -> list[object]:
    if isinstance(value, dict):
        return [{key: item} for key, item in value.items()]
    return [[item] for item in value] if isinstance(value, list) else [value]


def _with(sheet: Json, key: str, piece: object) -> Json:
    if isinstance(piece, dict):
        piece = sheet.get(key, {}) | piece
    elif isinstance(piece, list):
        piece = [*sheet.get(key, ()), *piece]
    return sheet | {key: piece}
