"""TinyMUX's questions about connections and the server."""

from commands.account.who_list import WhoList
from commands.core import shell
from commands.core.finding import find_player
from commands.core.mush import executor_of, game_of
from mush.names import NoMatch
from mush.world import permissions, sites
from mush.world.online import sees_online
from softcode_compat.errors import PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function

_BITS = {"none": 0, "16": 4, "256": 8, "true": 24}
_SITE_MARKS = {sites.Access.BAN: "F", sites.Access.NO_CREATE: "R"}


@function("colordepth", takes=Takes.PLAIN)
def colordepth(f: Frame, player: str) -> str:
    """How many bits of colour a connected player is sent: 0, 4, 8 or 24."""
    game, me = game_of(f), executor_of(f)
    try:
        who = find_player(game, me, player)
    except NoMatch:
        return "0"
    sessions = game.sessions.of(who) if sees_online(game, me, who) else ()
    return str(max((_BITS[session.colour] for session in sessions), default=0))


@function("siteinfo", takes=Takes.PLAIN)
def siteinfo(f: Frame, player_or_port: str) -> str:
    """For staff: F if a connection's site is banned, and R if it may make no characters."""
    game, me = game_of(f), executor_of(f)
    if not (permissions.sees_all(me) or permissions.has_power(me, "EXPANDED_WHO")):
        raise SoftError(PERMISSION_DENIED)
    if player_or_port.isdecimal():
        ports = game.part(WhoList).ports
        found = [session for session, port in ports.items() if str(port) == player_or_port]
        missing = "#-1 NOT AN ACTIVE PORT"
    else:
        try:
            found = list(game.sessions.of(find_player(game, me, player_or_port)))
        except NoMatch:
            raise SoftError("#-1 PLAYER DOES NOT EXIST") from None
        missing = "#-1 NOT A CONNECTED PLAYER"
    if not found:
        raise SoftError(missing)
    lock = sites.deciding(sites.site_locks(game), found[0].address)
    return _SITE_MARKS.get(lock.access, "") if lock else ""


@function("error")
def error(f: Frame, command: str = "") -> str:
    """What an unknown command is answered with: the VA of the global_error_obj, or Huh?."""
    answer = shell.own_huh(game_of(f), executor_of(f), command)
    return shell.HUH if answer is None else answer


@function("dumping")
def dumping(f: Frame) -> str:
    """Always 0: changes are saved as they are made, so code never runs during a dump."""
    return "0"
