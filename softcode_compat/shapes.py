"""What a closure was made from, so that code that runs often can be compiled further."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from softcode_compat.library import Function

if TYPE_CHECKING:
    from softcode_compat.code import Code
    from softcode_compat.frame import Frame

Run = Callable[["Frame"], str]
Node = str | Run  # A str is constant.


class Joined(NamedTuple):
    parts: Sequence[Node]


class Called(NamedTuple):
    function: Function
    args: Sequence[Node]


class Lazy(NamedTuple):
    """A call of a function that takes code."""

    function: Function
    codes: Sequence["Code"]


class Plain(NamedTuple):
    """Its text without colour."""

    node: Node


class Argument(NamedTuple):
    at: int


class Register(NamedTuple):
    key: str


class Mark(NamedTuple):
    character: str


Shape = Joined | Called | Lazy | Plain | Argument | Register | Mark


def shaped(run: Run, shape: Shape) -> Run:
    run.shape = shape  # type: ignore[attr-defined]
    return run


def shape_of(node: Node) -> Shape | None:
    """None for a constant, and for a closure that can only be called."""
    return getattr(node, "shape", None)
