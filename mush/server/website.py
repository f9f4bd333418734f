"""Opens the web port as the settings ask."""

import logging
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from mush.datafile import DataError
from mush.net.connection_limiter import ConnectionLimiter
from mush.net.link import Link, Listener
from mush.net.web.files import File, Pages, page_files
from mush.net.web.origins import origin_of
from mush.net.web.port import WebFactory, plain_address
from mush.server import mudlet
from mush.server.ports import bind_hosts
from mush.settings import ServerSettings

log = logging.getLogger(__name__)

_LAST_PORT = 65535
_AN_ADDRESS = "an address such as https://play.example.org"


def web_factory(
    reactor: Any,
    server: ServerSettings,
    accept: Callable[[Link], Listener],
    limiter: ConnectionLimiter,
    health: Callable[[], tuple[bool, str]] | None = None,
) -> WebFactory:
    return WebFactory(
        reactor,
        accept,
        limiter,
        {**page_files(files("mush_data") / "web"), mudlet.PATH: mudlet.package()},
        _each(origin_of, server.web_origins, "web_origins", _AN_ADDRESS)
        | _each(origin_of, server.web_url, "web_url", _AN_ADDRESS),
        _each(plain_address, server.web_proxies, "web_proxies", "an IP address"),
        health,
    )


def open_website(
    reactor: Any,
    server: ServerSettings,
    accept: Callable[[Link], Listener],
    limiter: ConnectionLimiter,
    health: Callable[[], tuple[bool, str]] | None = None,
    pages: Pages | None = None,
    front_page: Callable[[File], File] | None = None,
) -> str | None:
    """The page's address, or None if the port was only the default and cannot be had."""
    factory = web_factory(reactor, server, accept, limiter, health)
    factory.pages, factory.front_page = pages, front_page
    port = server.web_port if server.web_port is not None else server.port and server.port + 1
    if port > _LAST_PORT:
        log.warning("No web client: no port follows %d. Choose one with --web-port.", server.port)
        return None
    try:
        address = bind_hosts(reactor, factory, server.hosts, port, "web")
    except DataError as error:
        if server.web_port is not None:
            raise DataError(f"the web client {error}") from error
        log.warning("The web client %s. Choose another with --web-port.", error)
        return None
    host = f"[{address.host}]" if ":" in address.host else address.host
    return f"http://{host}:{address.port}/"


def _each(read: Callable[[str], str], given: str, setting: str, expected: str) -> frozenset[str]:
    listed = given.replace(",", " ").split()
    for written in listed:
        if not read(written):
            raise DataError(f'server.{setting}: expected {expected}, got "{written}"')
    return frozenset(map(read, listed))
