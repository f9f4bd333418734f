"""The places in core and general commands that a feature fills, so that they need not import it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, ParamSpec, TypeVar

from commands.core.extensions import while_on
from mush.engine.inputs import Json
from mush.world.duties import Duty
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush
    from softcode_compat.frame import Frame

P = ParamSpec("P")
T = TypeVar("T")


class Slot(Generic[P, T]):
    """Decorate one function with it, and `ask` calls that. Until then `ask` returns `empty`."""

    def __init__(self, empty: T) -> None:
        self._empty = empty
        self.ask: Callable[P, T] = lambda *_, **__: empty

    def __call__(self, fill: Callable[P, T]) -> Callable[P, T]:
        self.ask = while_on(fill, self._empty)
        return fill


# The lookup order. Unless it says otherwise, each gets the game, whoever acts, and the line.
FIND_EXIT: Slot[["Mush", int, str], Obj | None] = Slot(None)  # With the place for the actor.
TAKE_EXIT: Slot[["Mush", Obj, Obj], None] = Slot(None)  # With the exit for the line.
IS_ORDER: Slot[["Mush", Obj, str], bool] = Slot(False)
ORDER_NAME: Slot[["Mush", Obj, str], tuple[str, str]] = Slot(
    ("", "")
)  # Its verb, and from that on.
IS_GUARDED_ORDER: Slot[["Mush", Obj, str], bool] = Slot(False)
IS_POSED_ORDER: Slot[["Mush", "Frame", Obj, str], bool] = Slot(False)
ORDER_COMES_FIRST: Slot[["Mush", Obj, str, str], bool] = Slot(False)  # With the verb and the rest.
NEEDS_NO_PLUS: Slot[["Mush", Obj, str], bool] = Slot(False)  # With the first word.
GIVE_ORDER: Slot[["Mush", Obj, str], None] = Slot(None)

# A typed line, or what is left of it to run once an @program has had it.
ANSWERS_PROGRAM: Slot[["Mush", Obj, str], str | None] = Slot(None)

IS_CHANNEL_ALIAS: Slot[["Mush", Obj, str], bool] = Slot(False)  # With the first word.

# Lines that `look` and `examine` add.
FIGHTER_LOOKS: Slot[["Mush", Obj], str] = Slot("")
ROOM_FIGHTING: Slot[["Mush", Obj], list[str]] = Slot([])
CONTENTS_SEEN: Slot[["Mush", Obj, Obj, str], list[str]] = Slot([])  # Viewer, place and heading.
EXITS_SEEN: Slot[["Mush", Obj, Obj], list[str]] = Slot([])  # Viewer and place.
CHANNELS_SEEN: Slot[["Mush", Obj, Obj], list[str]] = Slot([])  # Viewer and member.
MAP_SUMMARY: Slot[[Json], str] = Slot("")

# Whether the first player has asked to hear nothing from the second, or from what the second owns.
IGNORES: Slot[["Mush", Obj, Obj], bool] = Slot(False)
# Whether a player may fight outside mock rooms. Without approval, everyone may.
IS_APPROVED: Slot[["Mush", Obj], bool] = Slot(True)
# Ask staff for something: who asks, the duty that answers, a title and the text. It gives the
# request's number, or None in a game without requests. Someone without a character asks as None.
OPEN_REQUEST: Slot[["Mush", Obj | None, Duty, str, str], int | None] = Slot(None)
HIDE_REQUEST: Slot[["Mush", int, Obj], None] = Slot(None)  # From this player, unless a wizard.
CLOSE_REQUEST: Slot[["Mush", Obj, int, str], None] = Slot(None)  # Who, its number, and the outcome.
