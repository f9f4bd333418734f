"""Another player's wait under runaway softcode and a rush of logins.

Run: python benchmarks/bombs.py [NAME...]
"""

import contextlib
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator

TARGET_MS = 50
SECONDS = 1.5
CROWD = 100
PASSWORD = "plum-tree-42"
SERVE = [
    *(sys.executable, "-P", "-m", "mush", "serve", "--host", "127.0.0.1", "--port", "0"),
    *("--no-web", "--set", "limits.connections_per_address=1000"),
    *("--set", "limits.creations_per_hour=1000", "--set", "limits.commands_per_second=1000"),
]
SLOW = "iter(lnum(900),iter(lnum(900),strlen(sort(lnum(200)))))"
BOMBS = {
    "fork": ["&go me=@trigger me/go;@trigger me/go", *["@trigger me/go"] * 50],
    "trigger": [f"&go me=@trigger me/go;think {SLOW}", "@trigger me/go"],
    "include": ["&go me=@include me/go;@include me/go", *["@trigger me/go"] * 50],
    "listener": [
        *("@create Echo", "drop Echo", "@set Echo=MONITOR", "@listen Echo=*"),
        *("@aahear Echo=say again", "say go"),
    ],
    "emit": ["&go me=@trigger me/go;think iter(lnum(900),emit(repeat(x,70)))", "@trigger me/go"],
    "iter": [f"think {SLOW}"] * 50,
    "regex": ["think regmatch(repeat(a,60)!,lit(^(a|aa)+\\1$))"] * 50,
}


class Client:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), 60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._heard = b""

    def send(self, *lines: str) -> None:
        self.socket.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def wait_for(self, text: bytes) -> None:
        while text not in self._heard:
            if not (more := self.socket.recv(1 << 16)):
                sys.exit("The server hung up.")
            self._heard = self._heard[-100:] + more
        self._heard = b""

    def has_heard(self, text: bytes) -> bool:
        self.socket.setblocking(False)
        with contextlib.suppress(BlockingIOError):
            self._heard += self.socket.recv(1 << 16)
        return text in self._heard


@contextlib.contextmanager
def serving() -> Iterator[tuple[int, int]]:
    """A new game's port and process id."""
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            SERVE, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server,
    ):
        try:
            for line in server.stdout or ():
                if found := re.search(r"listening on \S+:(\d+)", line):
                    yield int(found[1]), server.pid
                    return
            sys.exit("The server did not start.")
        finally:
            server.terminate()


def player(port: int, name: str) -> Client:
    client = Client(port)
    client.send(f"create {name} {PASSWORD}", "think ready[add(1,1)]")
    client.wait_for(b"ready2")
    return client


def reactor_cpu(pid: int) -> float:
    """Seconds, where the system tells."""
    path = f"/proc/{pid}/schedstat"
    if not os.path.exists(path):
        return 0
    with open(path) as file:
        return int(file.read().split()[0]) / 1e9


def measure(name: str, other: Client, pid: int, done: Callable[[], bool]) -> float:
    waits, cpu = [], []
    while not waits or not done():
        began, used = time.perf_counter(), reactor_cpu(pid)
        other.send("think pong[add(1,1)]")
        other.wait_for(b"pong2")
        waits.append((time.perf_counter() - began) * 1000)
        cpu.append((reactor_cpu(pid) - used) * 1000)
        time.sleep(0.007)
    waits.sort()
    print(
        f"{name}: median {waits[len(waits) // 2]:.0f} ms, worst {waits[-1]:.0f} ms "
        f"(target {TARGET_MS}); most reactor CPU in one wait {max(cpu):.0f} ms"
    )
    return waits[-1]


def bomb(name: str, port: int, other: Client, pid: int) -> float:
    mortal = player(port, f"Mortal_{name}")
    mortal.send(*BOMBS[name])
    ends = time.monotonic() + SECONDS
    worst = measure(name, other, pid, lambda: mortal.has_heard(b"") and time.monotonic() > ends)
    mortal.socket.setblocking(True)
    mortal.send("&go me", "@halt", "think over[add(1,1)]")
    mortal.wait_for(b"over2")
    mortal.socket.close()
    return worst


def rush(word: str, port: int, other: Client, pid: int) -> float:
    crowd = [Client(port) for _ in range(CROWD)]
    for number, client in enumerate(crowd):
        client.send(f"{word} Guest{number} {PASSWORD}")
    outside, ends = list(crowd), time.monotonic() + 120

    def all_in() -> bool:
        outside[:] = [client for client in outside if not client.has_heard(b"Welcome")]
        if time.monotonic() > ends:
            sys.exit(f"{len(outside)} were never let in.")
        return not outside

    worst = measure(f"{CROWD} x {word}", other, pid, all_in)
    for client in crowd:
        client.socket.close()
    return worst


def main() -> int:
    worst = []
    with serving() as (port, pid):
        other = player(port, "Other")
        for name in sys.argv[1:] or [*BOMBS, "create", "connect"]:
            worst.append((bomb if name in BOMBS else rush)(name, port, other, pid))
    return max(worst) > TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
