"""mush health"""

import http.client
import re
import socket
import sys
import time
from pathlib import Path

import click

_ANY_HOST = {"0.0.0.0": "127.0.0.1", "::": "127.0.0.1"}
_ANSWER = re.compile(rb"(healthy|unhealthy: [ -~]+)\r?\n")
_MOST_BYTES = 8192


@click.command()
@click.option("--host", metavar="ADDRESS", help="Where the server listens.  [default: 127.0.0.1]")
@click.option("--port", metavar="N", help="Its telnet port.  [default: 4201]")
@click.option("--web-port", metavar="N", help="Its web port.  [default: telnet's + 1]")
@click.option(
    "--config", type=click.Path(path_type=Path), envvar="MUSH_CONFIG", help="Its settings file."
)
@click.option("--timeout", type=click.FloatRange(0.1, 600), default=5, help="Seconds to wait.")
def command(config: Path | None, timeout: float, **flags: str | None) -> None:
    """Ask a running server whether it is well. Exit 0 if so, and 1 if not."""
    from mush.cli._settings import settings_from

    overrides = [
        (f"server.{name}", value, f"--{name.replace('_', '-')}")
        for name, value in flags.items()
        if value is not None
    ]
    server = settings_from(config, overrides).server
    host = next((_ANY_HOST.get(host, host) for host in server.hosts), "127.0.0.1")
    ways = [(_by_web, server.web_port or min(server.port + 1, 65535))] if server.web else []
    if not (ways and flags["web_port"] and not flags["port"]):
        ways.append((_by_telnet, server.port))
    failures = []
    for ask, port in ways:
        try:
            answer = ask(host, port, timeout)
        except (OSError, UnicodeError, http.client.HTTPException) as error:
            failures.append(f"port {port}: {getattr(error, 'strerror', None) or 'no answer'}")
            continue
        if answer:
            click.echo(answer[1].decode())
            sys.exit(0 if answer[1] == b"healthy" else 1)
        failures.append(f"port {port}: not a health report")
    click.echo(f"unhealthy: cannot ask {host} ({'; '.join(failures)})")
    sys.exit(1)


def _by_web(host: str, port: int, timeout: float) -> re.Match[bytes] | None:
    web = http.client.HTTPConnection(host, port, timeout=timeout)
    try:
        web.request("GET", "/health")
        return _ANSWER.fullmatch(web.getresponse().read(_MOST_BYTES))
    finally:
        web.close()


def _by_telnet(host: str, port: int, timeout: float) -> re.Match[bytes] | None:
    deadline, heard = time.monotonic() + timeout, b""
    with socket.create_connection((host, port), timeout) as link:
        link.sendall(b"HEALTH\r\nQUIT\r\n")
        while len(heard) < _MOST_BYTES and time.monotonic() < deadline:
            if not (more := link.recv(_MOST_BYTES)):
                break
            heard += more
    return _ANSWER.search(heard)
