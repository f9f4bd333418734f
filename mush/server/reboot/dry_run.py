"""Before a reboot, the server's own command line is run in a child, which loads all and exits."""

import contextlib
import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Callable
from operator import attrgetter

from mush.datafile import DataError
from mush.game.game import Services
from mush.net.connection_limiter import ConnectionLimiter, Limits
from mush.net.link import Link, Listener
from mush.server.ports import check_ports
from mush.server.reboot import handover_state
from mush.server.setup import open_game
from mush.settings import Settings
from mush.store.backend import backend_for
from mush.store.database import Database, StoreError

MOST_SECONDS = 120

# The running release and the next must agree on `_REQUEST` and `_PASSED`.
_REQUEST = "SEGMENT_REBOOT_TRIAL"
# What is open stays open.
_FIXED = (
    *(f"server.{key}" for key in ("db", "host", "port", "tls_port", "web", "web_port")),
    *("metrics.host", "metrics.port"),
)
_LINES_SHOWN, _CHARACTERS_SHOWN = 4, 1000
_PASSED = "The trial has passed."


def command_line() -> list[str]:
    return [sys.executable, *sys.orig_argv[1:]]


def _fixed(settings: Settings) -> dict[str, str]:
    """Digests of the settings that a reboot cannot change. A URL may hold a password."""
    values = {name: str(attrgetter(name)(settings)) for name in _FIXED}
    return {name: hashlib.sha256(value.encode()).hexdigest() for name, value in values.items()}


def objection(settings: Settings) -> str | None:
    """Why the code on disk cannot take over, if it cannot. It is slow."""
    request = json.dumps({"version": handover_state.VERSION, "fixed": _fixed(settings)})
    try:
        child = subprocess.run(
            command_line(),
            env={**os.environ, _REQUEST: request},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=MOST_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return f"the new code did not load within {MOST_SECONDS} seconds."
    except OSError as error:
        return f"{sys.executable} cannot be run: {error.strerror}."
    if child.returncode == 0 and _PASSED in child.stdout:
        return None
    said = "\n".join(child.stderr.splitlines()[-_LINES_SHOWN:])[-_CHARACTERS_SHOWN:]
    said = said.removeprefix("mush: ") or f"It ended with code {child.returncode}."
    return f"the new code, settings or data would not load.\n{said}"


def is_on() -> bool:
    return _REQUEST in os.environ


def stand(settings: Settings, services: Callable[[Database], Services]) -> None:
    """Load everything, in the child. It raises what a real start would, and changes nothing."""
    request, server = json.loads(os.environ[_REQUEST]), settings.server
    if request["version"] not in handover_state.READABLE:
        raise DataError("this release cannot take over from the running one. Stop and start.")
    for name, digest in _fixed(settings).items():
        if request["fixed"].get(name, digest) != digest:
            raise DataError(f"{name} has changed, which needs a stop and a start.")
    check_ports(server)
    if server.web:
        from mush.server.website import web_factory

        web_factory(None, server, _nobody, ConnectionLimiter(Limits()))
    try:
        with contextlib.closing(Database(backend_for(server.db))) as database:
            open_game(settings, services(database), database.preview())
    except StoreError as error:
        raise DataError(str(error)) from error
    print(_PASSED)


def _nobody(link: Link) -> Listener:
    raise RuntimeError("a dry run takes no connections")
