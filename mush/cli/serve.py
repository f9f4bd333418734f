"""mush serve"""

import contextlib
import ipaddress
import os
import signal
import sys
from pathlib import Path

import click

from mush.datafile import DataError
from mush.server.starting import keeping_everything, load_reactor

_FLAGS = {
    "host": "server.host",
    "port": "server.port",
    "web_port": "server.web_port",
    "db": "server.db",
    "bench": "server.bench",
    "segment_seconds": "game.segment_seconds",
    "seed": "game.seed",
}


@click.command()
@click.option("--host", metavar="ADDRESS", help="Where to listen.  [default: 127.0.0.1]")
@click.option("--port", metavar="N", help="The telnet port; 0 picks one.  [default: 4201]")
@click.option("--web-port", metavar="N", help="The web client's port.  [default: telnet's + 1]")
@click.option("--no-web", is_flag=True, help="Serve no web client.")
@click.option("--db", metavar="FILE_OR_URL", help="The database.  [default: mush.db]")
@click.option("--segment-seconds", metavar="S", help="The length of a segment.  [default: 2]")
@click.option("--seed", metavar="N", help="Fix the dice, for tests.")
@click.option(
    "--config", type=click.Path(path_type=Path), envvar="MUSH_CONFIG", help="A settings file."
)
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Any one setting.")
@click.option("--bench", is_flag=True, help="For load tests: no rate limits, and weak hashing.")
def command(
    config: Path | None, settings: tuple[str, ...], no_web: bool, **flags: str | bool | None
) -> None:
    """Run the game. A new database gets the starter world."""
    signal.signal(signal.SIGUSR1, signal.SIG_IGN)  # Until there is a game to reboot.
    with keeping_everything():
        load_reactor()  # Before anything else imports Twisted's sockets.
        from mush.cli._settings import settings_from
        from mush.server.monitoring.logs import start_logging
        from mush.server.process import Process
        from mush.server.reboot import dry_run, handover_state
        from mush.store.database import Database, StoreError

    overrides = [_key_and_value(setting) for setting in settings] + [
        (_FLAGS[name], "true" if value is True else value, f"--{name.replace('_', '-')}")
        for name, value in flags.items()
        if value is not None and value is not False
    ]
    if no_web:
        overrides.append(("server.web", "false", "--no-web"))
    chosen = settings_from(config, overrides)
    if chosen.server.bench and not all(map(_is_loopback, chosen.server.hosts or [""])):
        raise DataError(f"--bench is only for a loopback host, not {chosen.server.host}")
    start_logging(chosen.log, quiet=chosen.server.bench)
    if dry_run.is_on():
        from mush.cli._stopped import Console

        dry_run.stand(chosen, Console)
        return
    handover = handover_state.take()
    lock, stamp = (handover["lock"], handover.get("stamp")) if handover else (None, None)
    password = os.environ.get("MUSH_WIZARD_PASSWORD")
    try:
        with contextlib.closing(Database.open(chosen.server.db, lock, stamp)) as database:
            saved = Process(chosen, database).run(password, click.echo, handover)
    except StoreError as error:
        raise DataError(str(error)) from error
    if not saved:
        sys.exit(3)


def _key_and_value(setting: str) -> tuple[str, str, str]:
    key, equals, value = setting.partition("=")
    if not equals:
        raise DataError(f'--set: expected KEY=VALUE, got "{setting}"')
    return key, value, "--set"


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
