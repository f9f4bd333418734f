"""Single connections, by their numbers."""

import json
import re

from commands.account.functions import private_session
from commands.account.who_list import WhoList
from commands.core.call import Call
from commands.core.mush import executor_of, game_of
from commands.core.registry import command
from commands.functions.support import find
from mush.text import duration, plain, table
from mush.world import permissions
from mush.world.online import sees_online
from softcode_compat.errors import PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function

_PACKAGE = re.compile(r"[A-Za-z_][\w.-]{0,99}", re.ASCII)


@command("SESSION", "[<start of a name>]", harmless=True)
def session_list(call: Call) -> None:
    """List your connections, or for staff everyone's, with their ports and their traffic."""
    game, me, start = call.game, call.actor, plain(call.text).strip().casefold()
    now = game.steady.now()
    rows = [
        (p.name, duration(now - s.connected_at), port, s.commands, s.received, s.sent)
        for s, port in game.part(WhoList).ports.items()
        if (p := s.player)
        and (p is me or permissions.sees_all(me))
        and p.name.casefold().startswith(start)
    ]
    headers = ("Player Name", "On For", "Port", "Cmds", "Recv", "Sent")
    call.show(table(headers, rows, right=(2, 3, 4, 5), max_width=call.width))


@function("cmds", takes=Takes.PLAIN)
def cmds(f: Frame, player: str) -> str:
    """How many lines a player or port has typed, or -1. Only they and staff may ask."""
    return str(private_session(f, player, "-1", "-1").commands)


@function("recv", takes=Takes.PLAIN)
def recv(f: Frame, player: str) -> str:
    """How many characters a player or port has typed, or -1. Only they and staff may ask."""
    return str(private_session(f, player, "-1", "-1").received)


@function("sent", takes=Takes.PLAIN)
def sent(f: Frame, player: str) -> str:
    """How many characters a player or port has been sent, or -1. Only they and staff may ask."""
    return str(private_session(f, player, "-1", "-1").sent)


@function("lports", takes=Takes.PLAIN)
def lports(f: Frame, viewer: str = "", status: str = "") -> str:
    """For staff, the ports of the connected players, or of those that <viewer> can see."""
    game, me = game_of(f), executor_of(f)
    if not permissions.sees_all(me):
        raise SoftError("" if f.mux else PERMISSION_DENIED)
    if status.lower() not in ("", "online", "all", "offline"):
        raise SoftError("#-1 INVALID SECOND ARGUMENT")
    who = find(f, viewer, "#-1 NO SUCH OBJECT VISIBLE") if viewer else me
    ports = {} if status.lower() == "offline" else game.part(WhoList).ports
    seen = [at for s, at in ports.items() if s.player and sees_online(game, who, s.player)]
    return " ".join(map(str, reversed(seen)))


@function("oob", takes=Takes.PLAIN)
def oob(f: Frame, players: str, package: str, message: str = "") -> str:
    """Send JSON by GMCP, and return to how many connections.

    For anyone but your owner it takes the Send_OOB power.
    """
    game, me = game_of(f), executor_of(f)
    if not _PACKAGE.fullmatch(package):
        raise SoftError("#-1 INVALID PACKAGE")
    try:
        data = json.loads(message or "null")
        json.dumps(data, allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise SoftError("#-1 INVALID JSON") from error
    named = {game.world.by_ref(name) or game.world.player_named(name) for name in players.split()}
    allowed = [
        p for p in named if p and (p.id == me.owner or permissions.has_power(me, "SEND_OOB"))
    ]
    sessions = [s for player in allowed for s in game.sessions.of(player) if s.wants_signals]
    for session in sessions:
        game.runner.count_output(session.player, message)
        game.sessions.signal(session, package, data)
    if not sessions and len(allowed) < len(named):
        raise SoftError("#-1 NO VALID PLAYERS")
    return str(len(sessions))
