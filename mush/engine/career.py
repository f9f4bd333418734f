"""A player's sheet for a rule set that is played in missions."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from mush.datafile import BadValue, DataError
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

    A `ValueError` from any of these is a sentence for the player.
    """

    @abstractmethod
    def fresh(self) -> Json:
        """A sheet that is fit to play as it is."""

    @abstractmethod
    def usable(self, sheet: Json) -> Json:
        """The sheet without whatever the game's data no longer has."""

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
    def reward(self, sheet: Json, fight: "Fight", who: FighterId) -> tuple[Json, str]:
        """The sheet after a fight that is over, and a sentence on what was earned."""

    @abstractmethod
    def check(
        self, sheet: Json, what: str, against: str, dice: Dice, other: Json | None = None
    ) -> Check:
        """A test outside any fight. Given an `other` sheet, `against` is a value on that."""


def forgiving(read: Callable[[Json], T]) -> Callable[[Json], T]:
    """A reader of sheets that leaves off what the game's data no longer has, and keeps the rest."""

    @lru_cache(maxsize=256)  # Softcode reads a sheet in loops.
    def parse(stored: str) -> T:
        rest = json.loads(stored)
        while True:
            try:
                return read(rest)
            except DataError as error:
                key = error.key.partition(".")[0] if isinstance(error, BadValue) else ""
                if rest.pop(key, None) is None:
                    raise ValueError(f"This sheet cannot be read: {error}") from None

    return lambda sheet: parse(json.dumps(sheet))
