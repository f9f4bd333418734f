"""Each server, started on loopback in a folder of its own."""

import contextlib
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from functools import partial
from pathlib import Path
from typing import Self

from load.crowd import HOST, PATIENCE, Client, Crowd, Failed, mark, now

PASSWORD = "plum-tree-42"
MUSH = (sys.executable, "-P", "-m", "mush")
_LOGINS_AT_ONCE = 20


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


class Server(ABC):
    """Entering makes its folder, so that a row can prepare a world before `start`."""

    name: str
    crowd: Crowd

    def __init__(self) -> None:
        self.pids: list[int] = []
        self._process: subprocess.Popen[bytes] | None = None

    @classmethod
    def installed(cls) -> bool:
        return True

    def install(self) -> None:  # noqa: B027
        """Whatever comes before a first launch. Doing it again changes nothing."""

    @abstractmethod
    def _launch(self) -> None: ...

    def __enter__(self) -> Self:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that no server outlives us.
        self.folder = Path(tempfile.mkdtemp(prefix="benchmark-"))
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        shutil.rmtree(self.folder)

    def start(self) -> Self:
        self.port = free_port()
        self.crowd = Crowd(self.port)
        self.install()
        self._launch()
        deadline = now() + PATIENCE
        while now() < deadline and (self._process is None or self._process.poll() is None):
            with contextlib.suppress(ConnectionRefusedError):
                self.crowd.connect().close()
                return self
            time.sleep(0.005)
        raise Failed(f"it did not start: {self.log[-600:]}")

    def _spawn(self, command: list[str], folder: Path, environment: dict[str, str]) -> None:
        with (self.folder / "output").open("ab") as log:
            self._process = subprocess.Popen(
                command, cwd=folder, env=environment, stdout=log, stderr=log
            )
        self.pids = [self._process.pid]

    @property
    def log(self) -> str:
        return (self.folder / "output").read_text(errors="replace")

    def kill(self) -> None:
        for pid in self.pids:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        if self._process is not None:
            self._process.wait()
        if self.pids:
            self.crowd.close()
        self.pids = []

    def cpu_seconds(self) -> float:
        threads = [t for pid in self.pids for t in Path(f"/proc/{pid}/task").glob("*/schedstat")]
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def main_cpu_seconds(self) -> float:
        """Without threads that work in the background."""
        files = [Path(f"/proc/{pid}/schedstat") for pid in self.pids]
        return sum(int(file.read_text().split()[0]) for file in files) / 1e9

    def resident_kb(self) -> float:
        pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in self.pids)
        return pages * os.sysconf("SC_PAGE_SIZE") / 1024

    def echo(self, words: str) -> str:
        """The line that has these words sent back to whoever types it, and to nobody else."""
        return f"think {words}"

    def log_in(self, names: list[str], *options: int, word: str = "create") -> list[Client]:
        clients = []
        for first in range(0, len(names), _LOGINS_AT_ONCE):
            batch = [(self.crowd.connect(*options), n) for n in names[first:][:_LOGINS_AT_ONCE]]
            self.enter(batch, word)
            clients += [client for client, _ in batch]
        return clients

    def enter(self, arrivals: list[tuple[Client, str]], word: str) -> None:
        """They all type their login at once."""
        waiting = {client for client, _ in arrivals}
        for client, name in arrivals:
            client.when(proof := mark(), partial(waiting.remove, client))
            client.send(f"{word} {name} {PASSWORD}", self.echo(proof))
        self.crowd.until(lambda: not waiting, "logins")

    def players(self, count: int, *options: int, prefix: str = "Load") -> list[Client]:
        return self.log_in([f"{prefix}{n}" for n in range(count)], *options)


class Segment(Server):
    name = "Segment"
    program = MUSH

    def __init__(self, *flags: str, bench: bool = True) -> None:
        super().__init__()
        # Speech is evaluated, as on the servers that it is measured beside.
        self._flags = ["--set", "softcode.speech=evaluated", *flags, *["--bench"] * bench]

    @property
    def database(self) -> Path:
        return self.folder / "mush.db"

    def _launch(self) -> None:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("MUSH_")}
        where = ["--host", HOST, "--port", str(self.port), "--web-port", "0"]
        command = [*self.program, "serve", *where, "--db", str(self.database), *self._flags]
        self._spawn(command, self.folder, {**inherited, "MUSH_WIZARD_PASSWORD": PASSWORD})

    def wizard(self) -> Client:
        return self.log_in(["Wizard"], word="connect")[0]

    def reset_clock(self, wizard: Client) -> None:
        wizard.ask(f"@stats/reset\r\n{self.echo(done := mark())}", done)

    def clock(self, wizard: Client) -> dict[str, float]:
        """Milliseconds since @stats/reset, by keys such as "late p99" and "took worst"."""
        end = mark()
        said = wizard.ask(f"@stats/clock\r\n{self.echo(end)}", end)
        if "late" not in said:
            raise Failed(f"@stats/clock said: {said}")
        return {
            f"{what} {rank}": float(value)
            for what, ranks, values in re.findall(r"(late|took) (\S+) ms:([ \d.]+)", said)
            for rank, value in zip(ranks.split("/"), values.split(), strict=True)
        }


class TinyMUX(Server):
    name = "TinyMUX"
    _INSTALLER = shutil.which("tinymux-install") or shutil.which("/usr/games/tinymux-install")
    _SETTINGS = f"""
ip_address {HOST}
hostnames no
command_quota_increment 1000000
command_quota_max 1000000
pcreate_per_hour 100000
function_invocation_limit 100000
player_queue_limit 100000
starting_money 100000
"""

    @classmethod
    def installed(cls) -> bool:
        return cls._INSTALLER is not None

    def install(self) -> None:
        if not (self.folder / "tinymux").exists():
            subprocess.run([str(self._INSTALLER)], cwd=self.folder, check=True, capture_output=True)

    def _launch(self) -> None:
        game = self.folder / "tinymux" / "game"
        shipped = (game / "netmux.conf").read_text()
        (game / "load.conf").write_text(f"{shipped}{self._SETTINGS}port {self.port}\n")
        self._spawn(["bin/netmux", "-c", "load.conf"], game, {"LD_LIBRARY_PATH": "bin"})


class Evennia(Server):
    name = "Evennia"
    _SETTINGS = f"""
TELNET_INTERFACES = ["{HOST}"]
AMP_HOST = AMP_INTERFACE = "{HOST}"
WEBSERVER_ENABLED = WEBCLIENT_ENABLED = WEBSOCKET_CLIENT_ENABLED = False
MAX_CONNECTION_RATE = MAX_COMMAND_RATE = 1000000
CREATION_THROTTLE_LIMIT = LOGIN_THROTTLE_LIMIT = 1000000
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
"""

    @classmethod
    def installed(cls) -> bool:
        return shutil.which("evennia") is not None

    def _manage(self, folder: Path, *words: str) -> None:
        owner = {"USERNAME": "Wizard", "PASSWORD": PASSWORD, "EMAIL": "wizard@example.com"}
        environment = os.environ | {f"EVENNIA_SUPERUSER_{k}": v for k, v in owner.items()}
        with (self.folder / "output").open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            subprocess.run(["evennia", *words], cwd=folder, env=environment, timeout=300, **streams)

    def install(self) -> None:
        if not (self.folder / "game").exists():
            self._manage(self.folder, "--init", "game")
            self._manage(self.folder / "game", "migrate")

    def _launch(self) -> None:
        game = self.folder / "game"
        with (game / "server" / "conf" / "settings.py").open("a") as settings:
            ports = f"TELNET_PORTS = [{self.port}]\nAMP_PORT = {free_port()}\n"
            settings.write(self._SETTINGS + ports)
        self._manage(game, "start")
        self.pids = [int(file.read_text()) for file in (game / "server").glob("*.pid")]

    def echo(self, words: str) -> str:
        return words  # Its refusal quotes the line.

    def log_in(self, names: list[str], *options: int, word: str = "create") -> list[Client]:
        clients = [self.crowd.connect(*options) for _ in names]
        for client, name in zip(clients, names, strict=True):
            client.expect("connect")
            if word == "create":
                client.ask(f"create {name} {PASSWORD}", "[Y]/N")
                client.ask("y", "can now log")
            client.ask(f"connect {name} {PASSWORD}", "You become")
        return clients
