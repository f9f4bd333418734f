"""One use of a command."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from commands.core import finding, hearing, words
from commands.core.refusal import Refusal as Refusal
from commands.core.registry import Command
from mush.text import plain
from mush.world import permissions
from mush.world.objects import Obj
from mush.world.session import Session
from softcode_compat.frame import Frame
from softcode_compat.scanning import split

if TYPE_CHECKING:
    from commands.core.mush import Mush

T = TypeVar("T")

DENIED = "Permission denied."
NOEVAL = "noeval"

_USUAL_WIDTH, _WIDEST = 78, 100


@contextmanager
def refusing(kind: type[Exception]) -> Iterator[None]:
    """An error of this kind is a sentence for the player."""
    try:
        yield
    except kind as error:
        raise Refusal(str(error)) from error


class Break(Exception):
    """Stops the action list that is running."""


class Call:
    """What follows the command's name is evaluated, once, in whichever shape is asked for."""

    __slots__ = ("_values", "actor", "command", "frame", "game", "raw", "session", "switches")

    def __init__(
        self,
        game: "Mush",
        frame: Frame,
        actor: Obj,
        session: Session | None,
        command: Command,
        switches: frozenset[str],
        raw: str,
    ) -> None:
        self.game = game
        self.frame = frame
        self.actor = actor
        self.session = session  # None unless a player has just typed it.
        self.command = command
        self.switches = switches
        self.raw = raw
        self._values: dict[str, str] = {}

    def evaluate(self, text: str, whole: bool = False) -> str:
        if NOEVAL in self.switches:
            return text
        # TinyMUX keeps the braces of a whole argument, and strips those on either side of an =.
        return self.game.engine.evaluate(text, self.frame, whole or not self.game.mux)

    def _once(self, key: str, text: str) -> str:
        if (value := self._values.get(key)) is None:
            value = self._values[key] = self.evaluate(text, key == "text")
        return value

    @property
    def text(self) -> str:
        return self._once("text", self.raw)

    @property
    def raw_left(self) -> str:
        return split(self.raw, "=", 1, mux=self.game.mux)[0].strip()

    @property
    def raw_right(self) -> str | None:
        """None if there is no = at all."""
        sides = split(self.raw, "=", 1, mux=self.game.mux)
        return sides[1].lstrip(" ") if len(sides) == 2 else None

    @property
    def left(self) -> str:
        """It names things, so it has no colour."""
        return plain(self._once("left", self.raw_left)).strip()

    @property
    def right(self) -> str:
        self._once("left", self.raw_left)  # Its side effects come first.
        return self._once("right", self.raw_right or "")

    def words(self) -> str:
        """`text`, for what others are to read. Each use runs the functions in it again."""
        game, frame = self.game, self.frame
        raw = words.as_typed(game, frame, self.raw) if game.mux else self.raw
        return words.read(game, frame, raw, True, NOEVAL in self.switches)

    def right_words(self, spare: int = 0) -> str:
        """`right`, for what others are to read. Each use runs the functions in it again."""
        self._once("left", self.raw_left)
        return self.read(words.as_typed(self.game, self.frame, self.raw_right or ""), spare=spare)

    def read(self, text: str, spare: int = 0) -> str:
        """A part of the line, as `words.read` gives it."""
        return words.read(self.game, self.frame, text, False, NOEVAL in self.switches, spare)

    @property
    def keeps_words(self) -> bool:
        return words.are_kept(self.game, self.frame)

    @property
    def raw_arguments(self) -> list[str]:
        """The right side, split at commas."""
        right = self.raw_right
        return [part.strip(" ") for part in split(right, ",", mux=self.game.mux)] if right else []

    @property
    def arguments(self) -> list[str]:
        self._once("left", self.raw_left)
        return [self._once(str(at), part) for at, part in enumerate(self.raw_arguments)]

    def sides(self) -> tuple[str, str]:
        """The two sides of `left=right`, neither of which may be empty."""
        if not (self.left and plain(self.right).strip()):
            raise self.misused()
        return self.left, plain(self.right).strip()

    def secret(self) -> str:
        """All after the first =, exactly as typed: for a password."""
        if not (typed := self.raw.partition("=")[2].strip()):
            raise self.misused()
        return typed

    @property
    def enactor(self) -> Obj:
        return self.game.world.get(self.frame.enactor) or self.actor

    @property
    def width(self) -> int:
        return min(self.session.width, _WIDEST) if self.session else _USUAL_WIDTH

    def find(self, name: str) -> Obj:
        return finding.match(self.game, self.actor, name)

    def controlled(self, name: str) -> Obj:
        obj = self.find(name)
        if not permissions.controls(self.game, self.actor, obj):
            raise Refusal(DENIED)
        return obj

    def tell(self, text: str) -> None:
        hearing.notify(self.game, self.actor, text, self.actor)

    def confirm(self, penn: str, mux: str | None = None, about: Obj | None = None) -> None:
        """Say that it is done, in the dialect's words, unless QUIET says not to."""
        quiet = about is not None and "QUIET" in about.flags and about.owner == self.actor.id
        if not (quiet or "QUIET" in self.actor.flags):
            self.tell(mux if self.game.mux and mux is not None else penn)

    def show(self, lines: Iterable[str]) -> None:
        self.tell("\n".join(lines))

    def misused(self) -> Refusal:
        return Refusal("Usage: " + "\n   or: ".join(self.command.forms))

    def later(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Do slow work off the reactor. `work` must not touch the world."""
        if self.session is None:  # Or a loop could pile such work up without end.
            raise Refusal(f"{self.command.name} must be typed, not run from code.")
        self.game.services.background(self.session, work, then)
