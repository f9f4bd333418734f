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
from mush.net.census import Limits
from mush.server.hub import Hub
from mush.server.reboot import listeners
from mush.world.settings import ServerSettings

log = logging.getLogger(__name__)

_SPOKEN = ("ANSI", "UTF-8", "XTERM 256 COLORS", "XTERM TRUE COLORS", "GMCP", "MCCP", "MSDP", "MXP")


def open_ports(reactor: Any, hub: Hub, limits: Limits) -> tuple[Any, tcp.Door]:
    """Listen on every host. Return the first telnet address, and the door behind it."""
    server, started = hub.game.settings.server, int(hub.now())
    proxies, credentials = _proxies(server), _credentials(server)
    tls_ports: list[int] = []

    def status() -> mssp.Status:
        return {**_about(hub), "UPTIME": [started], "PORT": [telnet.port], "SSL": tls_ports}

    def serve(factory: Any, port: int, role: str) -> Any:
        gated = proxy.Gate(reactor, factory, proxies) if proxies else factory
        return bind_hosts(reactor, gated, server.hosts, port, role)

    door = tcp.Door(reactor, hub.accept, limits, status, link_command, server.keepalive_seconds)
    telnet = serve(door, server.port, "telnet")
    if server.tls_port is not None:
        from mush.net.tls import secured

        tls_ports.append(serve(secured(reactor, door, credentials), server.tls_port, "tls").port)
        log.info("TLS is on port %d", *tls_ports)
    return telnet, door


def check_ports(server: ServerSettings) -> None:
    """Raise as `open_ports` would for a bad setting, but open nothing."""
    _proxies(server)
    _credentials(server)


def bind_hosts(reactor: Any, factory: Any, hosts: list[str], port: int, role: str = "") -> Any:
    """Over a reboot, a socket is known by its role, its host and the port asked for."""
    if not hosts:
        raise DataError("server.host: give an address, such as 127.0.0.1, or :: for all")
    addresses: list[Any] = []
    for host in hosts:
        try:
            addresses.append(listeners.listen(reactor, role, host, port, factory).getHost())
        except CannotListenError as error:
            cause = getattr(error.socketError, "strerror", None) or error.socketError
            raise DataError(f"cannot use port {port} on {host}: {cause}") from error
        port = addresses[0].port  # A port that was picked for us is the same on every host.
    return addresses[0]


def _proxies(server: ServerSettings) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    listed = server.proxy_protocol_from.replace(",", " ").split()
    try:
        return [ipaddress.ip_network(each, strict=False) for each in listed]
    except ValueError as error:
        raise DataError(f"server.proxy_protocol_from: {error}") from error


def _credentials(server: ServerSettings) -> object:
    if server.tls_port is None:
        if server.tls_certificate or server.tls_key:
            raise DataError("server.tls_certificate and server.tls_key need server.tls_port")
        return None
    if not server.tls_certificate:
        raise DataError("server.tls_port needs server.tls_certificate")
    from mush.net.tls import Credentials

    try:
        key = server.tls_key or server.tls_certificate
        return Credentials(Path(server.tls_certificate), Path(key))
    except ValueError as error:
        raise DataError(f"cannot start TLS: {error}") from error


def _about(hub: Hub) -> mssp.Status:
    game = hub.game.settings.game
    return {
        "NAME": [game.name],
        "PLAYERS": [sum("DARK" not in player.flags for player in hub.game.post.online)],
        "CODEBASE": [_codebase()],
        "FAMILY": ["TinyMUD"],
        "WEBSITE": [game.url] if game.url else [],
        **dict.fromkeys(_SPOKEN, (1,)),
    }


@functools.cache
def _codebase() -> str:
    return f"Segment {importlib.metadata.version('segment-mush')}"
