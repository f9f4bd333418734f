"""The emit commands, as functions. They never echo."""

from collections.abc import Callable

from commands.core.call import Refusal
from commands.core.mush import executor_of, game_of
from commands.core.restrictions import require_usable
from commands.functions.support import tell
from commands.talk.emitter import Emitter
from commands.talk.manners import names_in
from mush.names import NoMatch
from mush.text import plain
from softcode_compat.frame import Frame
from softcode_compat.library import function

_MESSAGE_ARGUMENTS = 10


def _send(f: Frame, command: str, unmarked: bool, deed: Callable[[Emitter], None]) -> str:
    try:
        require_usable(game_of(f), executor_of(f), command)
        deed(Emitter(game_of(f), executor_of(f), unmarked))
    except (Refusal, NoMatch) as refusal:
        tell(f, str(refusal))
    return ""


def _declare(prefix: str) -> None:
    """The ns forms differ only in leaving out NOSPOOF tags, for those who may."""
    unmarked = bool(prefix)

    @function(f"{prefix}emit", greedy=True)
    def emit(f: Frame, text: str) -> str:
        """Shows text to the room, as @emit does."""
        return _send(f, "@emit", unmarked, lambda out: out.emit(text))

    @function(f"{prefix}lemit", greedy=True)
    def lemit(f: Frame, text: str) -> str:
        """Shows text to the outermost room, as @lemit does."""
        return _send(f, "@lemit", unmarked, lambda out: out.lemit(text))

    @function(f"{prefix}pemit", greedy=True)
    def pemit(f: Frame, objects: str, text: str) -> str:
        """Shows text to each of the objects, as @pemit/list does."""
        return _send(
            f, "@pemit", unmarked, lambda out: out.pemit(out.find_all(out.listed(objects)), text)
        )

    @function(f"{prefix}prompt", greedy=True)
    def prompt(f: Frame, objects: str, text: str) -> str:
        """Shows text to each of the objects with no line end, as @prompt does."""
        return _send(
            f, "@prompt", unmarked, lambda out: out.prompt(out.find_all(names_in(objects)), text)
        )

    @function(f"{prefix}remit", greedy=True)
    def remit(f: Frame, rooms: str, text: str) -> str:
        """Shows text to everything in each of the rooms, as @remit/list does."""
        return _send(
            f, "@remit", unmarked, lambda out: out.remit(out.find_all(names_in(rooms)), text)
        )

    @function(f"{prefix}oemit", greedy=True)
    def oemit(f: Frame, objects: str, text: str) -> str:
        """Shows text to everyone around the objects but not to them, as @oemit does."""
        return _send(f, "@oemit", unmarked, lambda out: out.oemit(plain(objects), text))

    @function(f"{prefix}zemit", greedy=True)
    def zemit(f: Frame, zone: str, text: str) -> str:
        """Shows text in every room of a zone, as @zemit does."""
        return _send(f, "@zemit", unmarked, lambda out: out.zemit(out.find(zone), text))


_declare("")
_declare("ns")


@function("message", penn=(3, 14), mux=(3, 14))
def message(f: Frame, objects: str, default: str, attribute: str, *arguments: str) -> str:
    """Does what @message does. Its switches may follow the tenth argument for the attribute."""
    args = arguments[:_MESSAGE_ARGUMENTS]
    switches = plain("".join(arguments[_MESSAGE_ARGUMENTS:])).lower().split()

    def deed(out: Emitter) -> None:
        if "spoof" in switches and (enactor := game_of(f).world.get(f.enactor)):
            out.speak_for(enactor)
        out.message(out.audience(plain(objects), switches), default, attribute, args)

    return _send(f, "@message", "nospoof" in switches, deed)
