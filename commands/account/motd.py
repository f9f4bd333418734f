"""The messages of the day."""

from commands.core.call import DENIED, Call, Refusal
from commands.core.mush import Mush, game_of
from commands.core.registry import command
from mush.game.game import Game
from mush.text import paint
from mush.world import permissions
from mush.world.objects import Obj
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, function

MOTD = "motd"  # A note of the world's: the text of each kind.

# What each kind is called: when PennMUSH sets it, when it lists it, and in TinyMUX.
_LABELS = {
    "connect": ("Motd", "MOTD", "MOTD"),
    "wizard": ("Wizard motd", "Wiz MOTD", "Wizard MOTD"),
    "down": ("Down motd", "Down MOTD", "Down MOTD"),
    "full": ("Full motd", "Full MOTD", "Full MOTD"),
}


def motd_of(game: Game, kind: str = "connect") -> str:
    """The message of this kind: connect, wizard, down or full."""
    return str(game.world.note(MOTD, {}).get(kind, ""))


def _is_staff(game: Mush, obj: Obj) -> bool:
    return obj.is_wizard if game.mux else permissions.is_privileged(obj)


def greeting(game: Mush, player: Obj) -> list[str]:
    """The messages that a player is shown on connecting."""
    kinds = {"connect": "MOTD:"} | ({"wizard": "WIZMOTD:"} if _is_staff(game, player) else {})
    return [
        f"{paint(label, 'bold')} {text}" if game.mux else text
        for kind, label in kinds.items()
        if (text := motd_of(game, kind))
    ]


def _set(call: Call, kind: str) -> None:
    game, me = call.game, call.actor
    announcer = kind == "connect" and not game.mux and permissions.has_power(me, "ANNOUNCE")
    if not (announcer or (me.is_wizard if kind == "connect" else _is_staff(game, me))):
        famous = "You may get 15 minutes of fame and glory in life, but not right now."
        raise Refusal(DENIED if game.mux else famous)
    clearing = "clear" in call.switches
    text = "" if clearing else call.words()
    if not (text or clearing or game.mux):
        call.tell(f"MOTD: {motd_of(game)}")
        return
    game.world.set_note(MOTD, {**game.world.note(MOTD, {}), kind: text})
    game.audit(me, MOTD, f"{call.command.name}: {_LABELS[kind][2]} is now: {text}")
    penn, _, mux = _LABELS[kind]
    call.confirm(f"{penn} {'cleared' if clearing else 'set'}.", f"Set: {mux}.")


@command("@motd", "[<text>]", switches=(*_LABELS, "list", "brief", "clear"))
def motd(call: Call) -> None:
    """Set the message that players see on connecting. It takes the Announce power.

    /wizard  the one that only staff see
    /down    the one for those turned away while logins are off
    /full    the one for those turned away from a full game
    /clear   remove the message
    /list    show them, as @listmotd does
    """
    if call.switches & {"list", "brief"} or not (call.raw or call.switches or call.game.mux):
        (list_motd if call.switches else _show)(call)
    else:
        _set(call, next((kind for kind in _LABELS if kind in call.switches), "connect"))


def _show(call: Call) -> None:
    call.tell(motd_of(call.game) if call.game.mux else f"MOTD: {motd_of(call.game)}")


@command("@wizmotd", "[<text>]", switches=("clear",), wizard=True)
def wizmotd(call: Call) -> None:
    """The same as @motd/wizard."""
    _set(call, "wizard")


@command("@rejectmotd", "[<text>]", switches=("clear", "full"), wizard=True)
def rejectmotd(call: Call) -> None:
    """The same as @motd/down."""
    _set(call, "full" if "full" in call.switches else "down")


@command("@listmotd", switches=("brief",), harmless=True)
def list_motd(call: Call) -> None:
    """Show the message of the day. Staff see all four: see @motd."""
    game = call.game
    if not _is_staff(game, call.actor):
        _show(call)
        return
    if game.mux and "brief" not in call.switches:
        call.show(f"----- {part} -----" for part in ("motd file", "wizmotd file", "motd messages"))
    call.show(f"{labels[1 + game.mux]}: {motd_of(game, kind)}" for kind, labels in _LABELS.items())


@function("motd", only=Dialect.MUX)
def motd_function(f: Frame) -> str:
    """The message of the day."""
    return motd_of(game_of(f))
