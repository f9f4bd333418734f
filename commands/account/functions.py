"""Who is connected, and how."""

from commands.account import who_list
from commands.core import finding
from commands.core.mush import executor_of, game_of
from commands.functions.support import find
from mush.names import NoMatch
from mush.world import locks, permissions
from mush.world.objects import Kind, Obj
from mush.world.online import is_hidden, seen_online, sees_online
from mush.world.session import Session
from softcode_compat.errors import NO_MATCH, PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function
from softcode_compat.values import flag, integer, strict_integer

_PLAIN = Takes.PLAIN
_NOT_CONNECTED = "#-1 NOT CONNECTED"
_COLOUR_STYLES = {"none": "plain", "16": "16color", "256": "xterm256", "true": "xterm256"}


def _named(f: Frame, name: str) -> Obj | None:
    game, name = game_of(f), name.strip()
    try:
        return game.world.player_named(name) or finding.match(game, executor_of(f), name)
    except NoMatch:
        return None


def _is_port(who: str) -> bool:
    return bool(who.strip()) and strict_integer(who) is not None


def _may_ask(f: Frame, player: Obj | None) -> bool:
    """Whether the executor may know the private facts of this player's connections."""
    return player is executor_of(f) or permissions.sees_all(executor_of(f))


def _session(f: Frame, who: str) -> Session | None:
    """By port, or a player's least idle connection; none that the executor may not see."""
    game, me = game_of(f), executor_of(f)
    if _is_port(who):
        port = strict_integer(who)
        found = [session for session, at in game.part(who_list.WhoList).ports.items() if at == port]
        found = [session for session in found if _may_ask(f, session.player)]
    else:
        player = _named(f, who)
        found = [*game.sessions.of(player)] if player and sees_online(game, me, player) else []
    return max(found, key=lambda session: session.typed_at, default=None)


def private_session(f: Frame, who: str, absent: str = _NOT_CONNECTED, denied: str = "") -> Session:
    """A connection that the executor may know all about, or else one of the two errors."""
    if (session := _session(f, who)) is None:
        raise SoftError(absent)
    if not _may_ask(f, session.player):
        raise SoftError(denied or PERMISSION_DENIED)
    return session


def _online(f: Frame, viewer: str = "") -> list[Obj]:
    me = executor_of(f)
    if f.mux or not viewer:  # TinyMUX's argument only asks to leave out the hidden.
        return seen_online(game_of(f), None if viewer.strip("0") else me)
    other = _named(f, viewer)
    if other is None or not (other is me or permissions.sees_all(me)):
        raise SoftError(PERMISSION_DENIED)
    return seen_online(game_of(f), other)


def _listed(f: Frame, viewer: str, status: str) -> list[Obj]:
    """Connections at the login screen belong to nobody, and are never listed."""
    if status.lower() not in ("", "online", "all", "offline"):
        raise SoftError("#-1 INVALID SECOND ARGUMENT")
    return [] if status.lower() == "offline" else _online(f, viewer)


def _window(f: Frame, players: list[Obj], start: str, count: str) -> list[Obj]:
    first, many = integer(f, start), integer(f, count)
    if first < 1 or many < 1:
        raise SoftError("#-1 ARGUMENT OUT OF RANGE")
    return players[first - 1 : first - 1 + many]


def _viewed_window(f: Frame, args: tuple[str, ...]) -> list[Obj]:
    *viewer, start, count = args
    return _window(f, _online(f, *viewer), start, count)


def _public(f: Frame) -> list[Obj]:
    return seen_online(game_of(f), None)


@function("lwho", takes=_PLAIN)
def lwho(f: Frame, viewer: str = "", status: str = "") -> str:
    """The connected players that you can see or, for staff, that <viewer> can."""
    return " ".join(player.ref for player in _listed(f, viewer, status))


@function("lwhoid", takes=_PLAIN)
def lwhoid(f: Frame, viewer: str = "", status: str = "") -> str:
    """As lwho(), with objids."""
    return " ".join(player.objid for player in _listed(f, viewer, status))


@function("nwho", takes=_PLAIN)
def nwho(f: Frame, viewer: str = "") -> str:
    """How many players lwho() lists."""
    return str(len(_online(f, viewer)))


@function("mwho")
def mwho(f: Frame) -> str:
    """The connected players who are not hidden."""
    return " ".join(player.ref for player in _public(f))


@function("mwhoid")
def mwhoid(f: Frame) -> str:
    """As mwho(), with objids."""
    return " ".join(player.objid for player in _public(f))


@function("nmwho")
def nmwho(f: Frame) -> str:
    """How many players mwho() lists."""
    return str(len(_public(f)))


@function("xwho", takes=_PLAIN, penn=(2, 3), mux=(2, 3))
def xwho(f: Frame, *viewer_start_count: str) -> str:
    """<count> players of lwho(), from number <start>. The viewer may be left out."""
    return " ".join(player.ref for player in _viewed_window(f, viewer_start_count))


@function("xwhoid", takes=_PLAIN, penn=(2, 3), mux=(2, 3))
def xwhoid(f: Frame, *viewer_start_count: str) -> str:
    """As xwho(), with objids."""
    return " ".join(player.objid for player in _viewed_window(f, viewer_start_count))


@function("xmwho", takes=_PLAIN)
def xmwho(f: Frame, start: str, count: str) -> str:
    """<count> players of mwho(), from number <start>."""
    return " ".join(player.ref for player in _window(f, _public(f), start, count))


@function("xmwhoid", takes=_PLAIN)
def xmwhoid(f: Frame, start: str, count: str) -> str:
    """As xmwho(), with objids."""
    return " ".join(player.objid for player in _window(f, _public(f), start, count))


def _in_zone(f: Frame, name: str, players: list[Obj]) -> str:
    game, me, zone = game_of(f), executor_of(f), find(f, name, PERMISSION_DENIED)
    if f.mux:
        if not (permissions.is_privileged(me) or permissions.controls(game, me, zone)):
            raise SoftError("#-1 NO PERMISSION TO USE")
        return " ".join(p.ref for p in game.world.all_players() if p.zone == zone.id)
    if not (permissions.sees_all(me) or locks.passes(game, me, zone, "Zone")):
        raise SoftError(PERMISSION_DENIED)
    unshared = zone.kind is Kind.PLAYER and "SHARED" not in zone.flags
    if unshared or locks.key_of(game, zone, "Zone") is None:
        raise SoftError("#-1 INVALID ZONE")
    places = {player: game.world.get(player.location) for player in players}
    return " ".join(p.ref for p, place in places.items() if place and place.zone == zone.id)


@function("zwho", takes=_PLAIN, mux=(1, 1))
def zwho(f: Frame, zone: str, viewer: str = "") -> str:
    """The players of lwho() who are in a zone's rooms. In TinyMUX, the players in the zone."""
    return _in_zone(f, zone, _online(f, viewer))


@function("zmwho", takes=_PLAIN)
def zmwho(f: Frame, zone: str) -> str:
    """As zwho(), without the hidden."""
    return _in_zone(f, zone, _public(f))


@function("conn", takes=_PLAIN)
def conn(f: Frame, player: str) -> str:
    """For how many seconds a player or port has been connected, or -1."""
    session = _session(f, player)
    return str(int(game_of(f).steady.now() - session.connected_at)) if session else "-1"


@function("idle", "idlesecs", takes=_PLAIN)
def idle(f: Frame, player: str) -> str:
    """The seconds since a player or port last typed, or -1."""
    session = _session(f, player)
    return str(int(game_of(f).steady.now() - session.typed_at)) if session else "-1"


@function("doing", takes=_PLAIN)
def doing(f: Frame, player: str) -> str:
    """What WHO shows beside a connected player's name."""
    session = _session(f, player)
    return who_list.doing_of(session.player) if session and session.player else ""


@function("poll")
def poll(f: Frame) -> str:
    """The heading of WHO's last column."""
    return who_list.poll_of(game_of(f))


@function("hidden", takes=_PLAIN)
def hidden(f: Frame, player: str) -> str:
    """Whether a player is hidden from WHO. Only they and staff may ask."""
    session = _session(f, player)
    found = session.player if session else None if _is_port(player) else _named(f, player)
    if found is None or found.kind is not Kind.PLAYER or not _may_ask(f, found):
        return "#-1"
    return flag(session and is_hidden(found))


@function("host", "hostname", "ipaddr", takes=_PLAIN)
def host(f: Frame, player: str) -> str:
    """The address that a player connects from. Only they and staff may ask."""
    if not f.mux:
        return private_session(f, player, "#-1", "#-1").address
    if not permissions.sees_all(executor_of(f)):
        absent = PERMISSION_DENIED
    elif _is_port(player):
        absent = "#-1 NOT AN ACTIVE PORT"
    else:
        absent = "#-1 NOT A CONNECTED PLAYER" if _named(f, player) else "#-1 PLAYER DOES NOT EXIST"
    return private_session(f, player, absent).address


@function("ports", takes=_PLAIN)
def ports(f: Frame, player: str) -> str:
    """The numbers of a player's connections, newest first. Only they and staff may ask."""
    game, found = game_of(f), _named(f, player)
    if found is None or not _may_ask(f, found):
        return (PERMISSION_DENIED if found else NO_MATCH) if f.mux else ""
    numbers = game.part(who_list.WhoList).ports
    return " ".join(str(numbers[session]) for session in reversed(game.sessions.of(found)))


@function("player", takes=_PLAIN)
def player_at(f: Frame, port: str) -> str:
    """The player on a connection. Only they and staff may ask."""
    session = _session(f, port) if strict_integer(port) is not None else None
    return session.player.ref if session and session.player else "#-1"


@function("width", takes=_PLAIN)
def width(f: Frame, player: str, default: str = "78") -> str:
    """The columns in a player's window, or the default if they are not connected."""
    session = _session(f, player)
    return str(session.width) if session else default


@function("height", takes=_PLAIN)
def height(f: Frame, player: str, default: str = "24") -> str:
    """The rows in a player's window, or the default if they are not connected."""
    session = _session(f, player)
    return str(session.height) if session else default


@function("terminfo", takes=_PLAIN)
def terminfo(f: Frame, player: str) -> str:
    """The name of a player's client, then words for what it uses, such as telnet and ssl.

    In the PennMUSH dialect, only they and staff are told the name and the protocols.
    """
    if (session := _session(f, player)) is None:
        raise SoftError(_NOT_CONNECTED)
    name, protocols = session.client or "unknown", session.protocols
    if f.mux:
        words = ["telnet"] * ("telnet" in protocols) + ["unicode"] * (session.charset == "utf-8")
        return " ".join([name, *words, *["ssl"] * ("ssl" in protocols)])
    words = [name, *protocols] if _may_ask(f, session.player) else ["unknown"]
    words += ["stripaccents"] * (session.charset == "ascii")
    return " ".join([*words, _COLOUR_STYLES[session.colour]])


@function("pueblo", takes=_PLAIN)
def pueblo(f: Frame, player: str) -> str:
    """0 for any connected player, as this server sends no Pueblo markup."""
    return "0" if _session(f, player) else _NOT_CONNECTED


@function("ssl", takes=_PLAIN)
def ssl(f: Frame, player: str) -> str:
    """Whether a player's or a port's connection is encrypted. Only they and staff may ask."""
    return flag("ssl" in private_session(f, player).protocols)


@function("connrecord")
def connrecord(f: Frame) -> str:
    """The most players that have been connected at once."""
    return str(game_of(f).world.note(who_list.RECORD, 0))
