"""Opens the telnet and TLS ports that the settings ask for."""

import functools
import importlib.metadata
import ipaddress
import logging
from pathlib import Path
from typing import Any

from twisted.internet.error import CannotListenError

from mush.datafile import DataError
from mush.link_marks import link_command
from mush.net import mssp, proxy, tcp
from mush.net.connection_limiter import Limits
from mush.server.game_server import GameServer
from mush.server.reboot import listeners
from mush.settings import ServerSettings

log = logging.getLogger(__name__)

_SPOKEN = ("ANSI", "UTF-8", "XTERM 256 COLORS", "XTERM TRUE COLORS", "GMCP", "MCCP", "MSDP", "MXP")


def open_ports(reactor: Any, server: GameServer, limits: Limits) -> tuple[Any, tcp.TelnetFactory]:
    """Listen on every host. Return the first telnet address, and its factory."""
    settings, started = server.game.settings.server, int(server.now())
    proxies, credentials = _proxies(settings), _credentials(settings)
    tls_ports: list[int] = []

    def status() -> mssp.Status:
        return {**_about(server), "UPTIME": [started], "PORT": [telnet.port], "SSL": tls_ports}

    def serve(inner: Any, port: int, role: str) -> Any:
        gated = proxy.ProxyFactory(reactor, inner, proxies) if proxies else inner
        return bind_hosts(reactor, gated, settings.hosts, port, role)

    factory = tcp.TelnetFactory(
        reactor, server.accept, limits, status, link_command, settings.keepalive_seconds
    )
    telnet = serve(factory, settings.port, "telnet")
    if settings.tls_port is not None:
        from mush.net.tls import secured

        tls_ports.append(
            serve(secured(reactor, factory, credentials), settings.tls_port, "tls").port
        )
        log.info("TLS is on port %d", *tls_ports)
    return telnet, factory


def check_ports(settings: ServerSettings) -> None:
    """Raise as `open_ports` would for a bad setting, but open nothing."""
    _proxies(settings)
    _credentials(settings)


def bind_hosts(reactor: Any, inner: Any, hosts: list[str], port: int, role: str = "") -> Any:
    """Listen on each host. Over a reboot, a socket is known by its role, host and port."""
    if not hosts:
        raise DataError("server.host: give an address, such as 127.0.0.1, or :: for all")
    addresses: list[Any] = []
    for host in hosts:
        try:
            addresses.append(listeners.listen(reactor, role, host, port, inner).getHost())
        except CannotListenError as error:
            cause = getattr(error.socketError, "strerror", None) or error.socketError
            raise DataError(f"cannot use port {port} on {host}: {cause}") from error
        port = addresses[0].port  # A port that was picked for us is the same on every host.
    return addresses[0]


def _proxies(settings: ServerSettings) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    listed = settings.proxy_protocol_from.replace(",", " ").split()
    try:
        return [ipaddress.ip_network(each, strict=False) for each in listed]
    except ValueError as error:
        raise DataError(f"server.proxy_protocol_from: {error}") from error


def _credentials(settings: ServerSettings) -> object:
    if settings.tls_port is None:
        if settings.tls_certificate or settings.tls_key:
            raise DataError("server.tls_certificate and server.tls_key need server.tls_port")
        return None
    if not settings.tls_certificate:
        raise DataError("server.tls_port needs server.tls_certificate")
    from mush.net.tls import Credentials

    try:
        key = settings.tls_key or settings.tls_certificate
        return Credentials(Path(settings.tls_certificate), Path(key))
    except ValueError as error:
        raise DataError(f"cannot start TLS: {error}") from error


def _about(server: GameServer) -> mssp.Status:
    game = server.game.settings.game
    return {
        "NAME": [game.name],
        "PLAYERS": [sum("DARK" not in player.flags for player in server.game.sessions.online)],
        "CODEBASE": [_codebase()],
        "FAMILY": ["TinyMUD"],
        "WEBSITE": [game.url] if game.url else [],
        **dict.fromkeys(_SPOKEN, (1,)),
    }


@functools.cache
def _codebase() -> str:
    return f"Segment {importlib.metadata.version('segment-mush')}"
