"""What a bot is shown: the board as anyone sees it, with no dice and no encounter to come."""

from collections.abc import Mapping

import attrs

from mush.engine.inputs import FighterId
from mush.rules.board.book import Book
from mush.rules.board.fighter import Fighter
from mush.rules.board.shape import Shape


@attrs.frozen
class View:
    book: Book
    shape: Shape
    me: FighterId
    fighters: tuple[Fighter, ...]  # Copies of those standing, from the one whose turn it is.
    surfaces: Mapping[int, str]
    round: int  # Of this encounter.
    resting: bool  # Between encounters.
    supplies: int
    encounter: tuple[int, int]  # Which, and of how many.
