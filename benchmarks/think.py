"""CPU for one heavy evaluation, beside TinyMUX's. Linux only. Run: python benchmarks/think.py"""

import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

CODE, ANSWER = "[last(iter(lnum(500),add(mul(##,2),1)))]", "999"
ROUNDS, EVALUATIONS = 7, 200
TARGET_RATIO = 1.5
HOST = "127.0.0.1"
PATIENCE = 20.0
MUX_SETTINGS = f"""
ip_address {HOST}
hostnames no
command_quota_increment 1000000
command_quota_max 1000000
function_invocation_limit 100000
"""


class Server:
    """A running server, and one player logged in to it."""

    def __init__(self, pid: int, link: socket.socket) -> None:
        self._pid, self._link = pid, link
        self._ask("create Thinker plum-tree-42", "")
        self._ask("think <[add(1,1)]>", "<2>")

    def _ask(self, line: str, expected: str) -> None:
        self._link.sendall(f"{line}\r\n".encode())
        received = b""
        while expected.encode() not in received:
            if not (more := self._link.recv(65536)):
                sys.exit(f"The server hung up after: {received[-200:]!r}")
            received += more

    def _cpu(self) -> float:
        threads = Path(f"/proc/{self._pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def seconds_per_evaluation(self) -> float:
        before = self._cpu()
        for number in range(EVALUATIONS):
            self._ask(f"think <{CODE}>{number}.", f"<{ANSWER}>{number}.")
        return (self._cpu() - before) / EVALUATIONS


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


def connect(port: int) -> socket.socket:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            return socket.create_connection((HOST, port), PATIENCE)
        except ConnectionRefusedError:
            time.sleep(0.1)
    sys.exit("A server did not start.")


@contextmanager
def running(
    command: list[str], folder: Path, port: int, env: dict[str, str] | None = None
) -> Iterator[Server]:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=folder, env=env, stdout=quiet, stderr=quiet) as process:
        try:
            with connect(port) as link:
                yield Server(process.pid, link)
        finally:
            process.kill()


def start_ours(stack: ExitStack, folder: Path) -> Server:
    port = free_port()
    serve = [sys.executable, "-P", "-m", "mush", "serve", "--bench", "--db", "mush.db"]
    return stack.enter_context(running([*serve, "--host", HOST, "--port", str(port)], folder, port))


def start_tinymux(stack: ExitStack, folder: Path) -> Server | None:
    installer = shutil.which("tinymux-install") or shutil.which("/usr/games/tinymux-install")
    if installer is None:
        return None
    subprocess.run([installer], cwd=folder, check=True, capture_output=True)
    game, port = folder / "tinymux" / "game", free_port()
    settings = game / "netmux.conf"
    settings.write_text(f"{settings.read_text()}{MUX_SETTINGS}port {port}\n")
    command = ["bin/netmux", "-c", "netmux.conf"]
    return stack.enter_context(running(command, game, port, {"LD_LIBRARY_PATH": "bin"}))


def main() -> int:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers = {"Segment": start_ours(stack, folder)}
        if tinymux := start_tinymux(stack, folder):
            servers["TinyMUX"] = tinymux
        # They take turns, so that a busy spell on the machine falls on both.
        rounds = [[s.seconds_per_evaluation() for s in servers.values()] for _ in range(ROUNDS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    print(f"think {CODE}")
    for name, seconds in zip(servers, medians, strict=True):
        print(f"{name}: {seconds * 1e6:.0f} us of CPU per evaluation")
    if tinymux is None:
        print("TinyMUX is not installed, so there is no ratio. Debian's package is tinymux.")
        return 0
    ratio = medians[0] / medians[1]
    print(f"Ratio: {ratio:.2f} (target: at most {TARGET_RATIO})")
    return int(ratio > TARGET_RATIO)


if __name__ == "__main__":
    sys.exit(main())
