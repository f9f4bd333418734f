"""One use of a command."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import attrs

from commands.core.registry import Command
from mush.world.game import Game
from mush.world.objects import Obj
from mush.world.session import Session

T = TypeVar("T")

_USUAL_WIDTH, _WIDEST = 78, 100


class Refusal(Exception):
    """Stops a command. Its message is a sentence for the player."""


@attrs.define
class Call:
    game: Game
    actor: Obj
    session: Session | None
    command: Command
    switches: frozenset[str]
    text: str  # All that follows the command's name.

    @property
    def width(self) -> int:
        return min(self.session.width, _WIDEST) if self.session else _USUAL_WIDTH

    def tell(self, text: str) -> None:
        self.game.post.tell(self.actor, text)

    def show(self, lines: Iterable[str]) -> None:
        self.tell("\n".join(lines))

    def misused(self) -> Refusal:
        return Refusal("Usage: " + "\n   or: ".join(self.command.forms))

    def sides(self) -> tuple[str, str]:
        """The two sides of `left=right`, neither of which may be empty."""
        left, _, right = self.text.partition("=")
        if not (left.strip() and right.strip()):
            raise self.misused()
        return left.strip(), right.strip()

    def later(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Do slow work off the reactor. `work` must not touch the world."""
        self.game.services.background(self.session, work, then)
