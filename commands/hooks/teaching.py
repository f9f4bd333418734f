"""Showing a room what is typed, and taking a player's next line as an answer."""

from typing import NamedTuple

from commands.core import extensions, hearing, shell, slots
from commands.core.call import DENIED, Break, Call, Refusal
from commands.core.command_table import TAKE_PASSWORD
from commands.core.mush import Mush
from commands.core.registry import command
from commands.talk.manners import may_speak
from mush.text import plain
from mush.world import attributes, permissions
from mush.world.objects import GOD, Kind, Obj
from mush.world.saved import Contents
from softcode_compat.functions.registers import localized

_BOLD, _NORMAL = "\x1b[1m", "\x1b[0m"
_PROMPT = f"{_BOLD}>{_NORMAL} "


@command("teach", "<command>\n/list <action list>", aliases=("train",), switches=("list",))
def teach(call: Call) -> None:
    """Show the room a command exactly as you typed it, and then run it."""
    game, me, line = call.game, call.actor, call.raw
    if not line:
        raise Refusal(
            "Train requires an argument." if game.mux else "What command do you want to teach?"
        )
    taught = game.table.command_of(game.table.find(line.split()[0].partition("/")[0]) or "")
    if taught and taught.name in TAKE_PASSWORD:
        raise Refusal("That would show everyone here a password.")
    if not ((place := game.world.get(permissions.place_of(me))) and may_speak(game, me, place)):
        return
    shown = f"-=> {line}" if game.mux else f"--> {_BOLD}{line}{_NORMAL}"
    hearing.notify_room(game, place.id, f"{me.title} types {shown}", me)
    if game.mux and taught is call.command:
        raise Refusal("Train cannot be used to teach command, train.")
    game.runner.check()
    with localized(call.frame):
        try:
            if "list" in call.switches:
                game.runner.run_actions(call.frame, line)
            else:
                shell.run(game, call.frame, line, call.session)
        except Break:
            return


class _Program(NamedTuple):
    executor: int
    actions: str
    registers: dict[str, str]


@extensions.part
class Programs:
    """What waits for each player's next line."""

    def __init__(self, game: Mush, contents: Contents) -> None:
        self.waiting: dict[int, _Program] = {}


def _programmed(call: Call, name: str) -> Obj:
    game, me, player = call.game, call.actor, call.find(name)
    powered = any(
        permissions.has_power(who, "PROG") for who in (me, permissions.owner_of(game, me))
    )
    if not (powered or player is me):
        raise Refusal(DENIED)
    if player.kind is not Kind.PLAYER:
        raise Refusal("That is not a player.")
    if not game.sessions.of(player):
        raise Refusal("That player is not connected.")
    return player


@command("@program", "<player>=<object>/<attribute>[:<message>]", aliases=("@prog",))
def program(call: Call) -> None:
    """Prompt a player, and run the attribute with their next line as %0, and today's registers.

    For another player it takes the Prog power. A line that starts with | is run as a command.
    """
    game, me, waiting = call.game, call.actor, call.game.part(Programs).waiting
    if not call.left:
        raise Refusal("No players specified.")
    if (player := _programmed(call, call.left)).id in waiting:
        raise Refusal("Input already pending.")
    source, _, message = call.right.partition(":")
    hearing.notify(game, player, message, me)
    where, _, name = plain(source).strip().upper().partition("/")
    if not (found := attributes.find(game.world, obj := call.find(where), name)):
        raise Refusal("Attribute not present on object.")
    if (obj.id == GOD != me.id) or not permissions.can_read(game, me, obj, name, found):
        raise Refusal(DENIED)
    waiting[player.id] = _Program(me.id, found[1].value, dict(call.frame.registers))
    game.sessions.tell(player, _PROMPT)


@command("@quitprogram", "[<player>]", aliases=("@qprog",))
def quitprogram(call: Call) -> None:
    """End an @program. To end your own, type |@quitprogram."""
    player = _programmed(call, plain(call.text).strip() or "me")
    if call.game.part(Programs).waiting.pop(player.id, None) is None:
        raise Refusal("Player is not in an @program.")
    call.tell("@program cleared.")
    hearing.notify(call.game, player, "Your @program has been terminated.", call.actor)


@slots.ANSWERS_PROGRAM
def _answer(game: Mush, player: Obj, line: str) -> str:
    if player.id not in (waiting := game.part(Programs).waiting):
        return line
    if line.startswith("|"):
        game.runner.defer(player, lambda: _prompt_again(game, player))
        return line[1:]
    asked = waiting.pop(player.id)
    executor = game.world.get(asked.executor)
    if executor and (entry := game.runner.enqueue(executor, asked.actions, player, args=(line,))):
        entry.registers = asked.registers
    return ""


def _prompt_again(game: Mush, player: Obj) -> None:
    if player.id in game.part(Programs).waiting:
        game.sessions.tell(player, _PROMPT)


@extensions.DISCONNECTED
def _left(game: Mush, player: Obj) -> None:
    game.part(Programs).waiting.pop(player.id, None)
