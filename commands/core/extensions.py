"""Where a family of commands hooks into the rest, with no central list."""

import sys
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar

from commands.core.refusal import Refusal
from mush import plugins
from mush.world.objects import Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush
    from softcode_compat.frame import Frame

P = ParamSpec("P")
T = TypeVar("T")
Part = TypeVar("Part", bound=Callable[["Mush", Contents], Any])


def while_on(work: Callable[P, T], otherwise: T) -> Callable[P, T]:
    """A function whose first argument is the game, made to do nothing where its feature is off."""
    feature = plugins.feature_of(getattr(work, "func", work).__module__)
    if not getattr(sys.modules.get(f"commands.{feature}"), "OPTIONAL", False):
        return work

    def run(*args: P.args, **named: P.kwargs) -> T:
        game: Any = args[0]
        return otherwise if feature in game.off else work(*args, **named)

    return run


class Hook(Generic[P]):
    """An occasion in the game. Decorate a function with it, to be called when it fires.

    What a plugin's function raises is logged and goes no further, unless it is among `passing`.
    A feature that is off hears only the hooks that fire `always`, which look after stored data.
    """

    def __init__(self, *passing: type[Exception], always: bool = False) -> None:
        self._passing, self._always = passing, always
        self._handlers: list[Callable[P, object]] = []

    def __call__(self, handler: Callable[P, T]) -> Callable[P, T]:
        guarded = plugins.guarded(handler, *self._passing)
        self._handlers.append(guarded if self._always else while_on(guarded, None))
        return handler

    def fire(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for handler in self._handlers:
            handler(*args, **kwargs)

    def claimed(self, *args: P.args, **kwargs: P.kwargs) -> bool:
        """Ask each handler in turn, until one says that it has dealt with it."""
        return any(handler(*args, **kwargs) for handler in self._handlers)


STARTED: Hook[["Mush"]] = Hook()
STOPPING: Hook[["Mush"]] = Hook()  # Before the last save of a clean stop, but not of a reboot.
CONNECTED: Hook[["Mush", Obj]] = Hook()  # For each connection, after the first look.
DISCONNECTED: Hook[["Mush", Obj]] = Hook()  # When the last connection goes.
TYPED: Hook[["Mush", Obj, str]] = Hook()  # Before each line that a player types is run.
DESTROYING: Hook[["Mush", Obj]] = Hook(always=True)
MOVED: Hook[["Mush", Obj, int]] = Hook()  # With where it came from.
SHEET_WANTED: Hook[["Mush", Obj]] = Hook()  # Before staff or a timer reads a sheet to change it.
SPENDING: Hook[["Mush", Obj]] = Hook(Refusal)  # Before points change a player's sheet.
# A player's data is being exported. A feature adds what it holds on them, as JSON, under its name.
# For what is slow to read it adds a function, which is called off the reactor.
EXPORTING: Hook[["Mush", Obj, dict[str, Any]]] = Hook(always=True)
# Before a player is deleted with all that they wrote.
FORGETTING: Hook[["Mush", Obj]] = Hook(always=True)
# A say, pose or emit to a room: the speaker, the room's dbref, the line, and those left out.
SPOKE: Hook[["Mush", Obj, int, str, Collection[Obj]]] = Hook()
# A +roll that is not private: who typed it, the room's dbref, the line, and those whom fog blinds.
ROLLED: Hook[["Mush", Obj, int, str, Collection[Obj]]] = Hook()
SENT: Hook[["Mush", Obj, str | Obj]] = Hook()  # See `Game.send`.
# A line, not yet evaluated, that names no built-in command. A handler returns True to take it.
UNMATCHED: Hook[["Mush", "Frame", str]] = Hook(Refusal)

# Keys such as FLAG^WIZARD, by the word before the ^: game, who tries, the locked object, the value.
LOCK_TESTS: dict[str, Callable[["Mush", Obj, Obj, str], bool]] = {}

# What the web port serves at /NAME/REST, by NAME: given REST, a body and its media type, or None.
PAGES: dict[str, Callable[["Mush", str], tuple[bytes, str] | None]] = {}

PARTS: list[Callable[["Mush", Contents], Any]] = []


def part(kind: Part) -> Part:
    """Declare a class of which each game has one, made from what is stored. See `Mush.part`."""
    PARTS.append(kind)
    return kind
