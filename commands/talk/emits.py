"""The emit commands. Each has an @ns form, which leaves out NOSPOOF tags for those who may."""

from collections.abc import Callable

from commands.core import words
from commands.core.call import Call
from commands.core.registry import Handler, command
from commands.talk.emitter import Emitter
from commands.talk.manners import names_in
from mush.world.objects import Obj

_UNMARKED = "@ns"


def _emit_command(name: str, usage: str, *switches: str) -> Callable[[Handler], Handler]:
    def declare(run: Handler) -> Handler:
        for word in (f"@{name}", _UNMARKED + name):
            command(word, usage, switches=(*switches, "silent", "noisy", "spoof"), harmless=True)(
                run
            )
        return run

    return declare


def _emitter(call: Call, echoes: bool = True) -> Emitter:
    quiet = call.game.mux or call.game.options.on("silent_pemit")
    usually = echoes and not quiet and "silent" not in call.switches
    unmarked = call.command.name.startswith(_UNMARKED)
    emitter = Emitter(call.game, call.actor, unmarked, usually or "noisy" in call.switches)
    if "spoof" in call.switches:
        emitter.speak_for(call.enactor)
    return emitter


def _unevaluated(call: Call, text: str) -> str:
    return words.read(
        call.game, call.frame, words.as_typed(call.game, call.frame, text), literal=True
    )


def _targets(call: Call, emitter: Emitter) -> list[Obj]:
    if call.raw_right is None:
        raise call.misused()
    if "list" in call.switches:
        return emitter.find_all(emitter.listed(call.left))
    return emitter.find_one_or_all(call.left) if call.game.mux else [emitter.find(call.left)]


@command("@nemit", "<text>", switches=("here", "room", "html"), harmless=True)
@_emit_command("emit", "<text>", "here", "room", "html")
def emit(call: Call) -> None:
    """Show the room some text, without your name. /room reaches the outermost room.

    @nemit does not evaluate the text. /html is for Pueblo clients, so nobody here gets it.
    """
    if "html" in call.switches:
        return
    emitter = _emitter(call, echoes=False)
    text = _unevaluated(call, call.raw) if call.command.name == "@nemit" else call.words()
    (emitter.lemit if "room" in call.switches else emitter.emit)(text)


@command(
    "@npemit",
    "<object>=<text>",
    switches=("list", "contents", "object", "silent", "html"),
    harmless=True,
)
@_emit_command(
    "pemit", "<object>=<text>\n/list <objects>=<text>", "list", "contents", "object", "html", "port"
)
def pemit(call: Call) -> None:
    """Show text to one object, or with /list to several.

    In the TinyMUX dialect, a list needs no /list.
    /contents shows it to all that is inside. /silent and /noisy say whether you get a copy.
    With /port, staff name a connection's number.
    @npemit does not evaluate the text. /html is for Pueblo clients, so nobody here gets it.
    """
    if "html" in call.switches:
        return
    emitter = _emitter(call, echoes="list" not in call.switches)
    if "port" in call.switches:
        text = call.right_words()
        for port in call.left.split() if "list" in call.switches else [call.left]:
            player = emitter.to_port(port, text)
            if emitter.noisy:
                call.tell(f'You pemit "{text}" to {player.name}.')
        return
    send = emitter.remit if "contents" in call.switches else emitter.pemit
    targets, literal = _targets(call, emitter), call.command.name == "@npemit"
    if literal:
        send(targets, _unevaluated(call, call.raw_right or ""))
    elif call.raw_left.strip() == "%#" or ("silent" in call.switches and targets == [call.actor]):
        send(targets, call.right)  # An installer's note to whoever pastes it is code.
    else:
        send(targets, call.right_words())


@_emit_command("prompt", "<objects>=<text>")
def prompt(call: Call) -> None:
    """As @pemit/list, but with no line end, and marked as a prompt for the client."""
    emitter = _emitter(call, echoes=False)
    emitter.prompt(emitter.find_all(names_in(call.left)), call.right_words())


@_emit_command("remit", "<room>=<text>\n/list <rooms>=<text>", "list")
def remit(call: Call) -> None:
    """Show text to everything in a room or container."""
    emitter = _emitter(call)
    emitter.remit(_targets(call, emitter), call.right_words())


@_emit_command("oemit", "[<room>/]<objects>=<text>")
def oemit(call: Call) -> None:
    """Show text to everyone around these objects, but not to them."""
    if call.raw_right is None:
        raise call.misused()
    _emitter(call).oemit(call.left, call.right_words())


@_emit_command("lemit", "<text>")
def lemit(call: Call) -> None:
    """Show text to the outermost room that you are in."""
    _emitter(call).lemit(call.words())


@_emit_command("zemit", "<zone>=<text>")
def zemit(call: Call) -> None:
    """Show text in every room of a zone that you control."""
    _emitter(call).zemit(call.find(call.left), call.right_words())


@command("@femit", "<object>=<text>", switches=("here", "room"), harmless=True)
def femit(call: Call) -> None:
    """Make something that you control emit. /room reaches the outermost room."""
    _emitter(call)  # Someone gagged may not borrow a voice.
    emitter = Emitter(call.game, call.controlled(call.left))
    (emitter.lemit if "room" in call.switches else emitter.emit)(call.right_words())


@command(
    "@message",
    "<objects>=<default>,[<object>/]<attribute>[,<argument>...]",
    switches=("remit", "oemit", "nospoof", "spoof", "silent", "noisy"),
    harmless=True,
)
def message(call: Call) -> None:
    """Send text that an attribute words for each hearer, or the default if there is none.

    An argument of ## becomes the hearer's dbref. /remit and /oemit pick hearers as those do.
    """
    if len(call.arguments) < 2:
        raise call.misused()
    default, source, *args = call.arguments
    emitter = Emitter(call.game, call.actor, "nospoof" in call.switches)
    if "spoof" in call.switches:
        emitter.speak_for(call.enactor)
    emitter.message(emitter.audience(call.left, call.switches), default, source, args)
