"""All that the evaluator knows of a world. Objects are dbref numbers."""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:
    from softcode_compat.program import Program

T = TypeVar("T")


class Routine:
    """Code in an attribute, and the object that it runs as."""

    __slots__ = ("debug", "label", "name", "obj", "prepared", "program", "text")

    def __init__(self, obj: int, name: str, text: str, debug: bool | None = None) -> None:
        self.obj, self.name, self.text = obj, name, text
        self.debug = debug  # See `Frame.debug`.
        self.label = f"#{obj}/{name}"
        self.prepared = -1  # The engine's epoch in which `program` was found.
        self.program: Program | None = None  # None if it is halted or traced.


class Host(Protocol):
    random: Random

    def now(self) -> float:
        """Unix time."""

    def aside(self, work: Callable[[], T]) -> T:
        """Do slow work that changes nothing, without holding up the game. It is still charged."""

    def name(self, obj: int) -> str: ...

    def objid(self, obj: int) -> str: ...

    def owner(self, obj: int) -> int: ...

    def location(self, obj: int) -> int: ...

    def is_wizard(self, obj: int) -> bool: ...

    def is_halted(self, obj: int) -> bool: ...

    def attribute(self, obj: int, name: str) -> str:
        """An object's own or inherited attribute, as it reads it itself. The name is upper case."""

    def routine(self, executor: int, spec: str) -> Routine | None:
        """What `attr` or `obj/attr` names, or None if there is no such attribute.

        Raises `SoftError` if there is no such object, or the executor may not evaluate it.
        """

    def sort_key(self, executor: int, kind: str, item: str) -> str | float:
        """What to sort a dbref by, for the kinds that ask the world: name, conn, attr:X..."""

    def trace(self, obj: int, text: str) -> None:
        """Show a line of the trace of an object's code."""

    def notify(self, obj: int, text: str) -> None: ...
