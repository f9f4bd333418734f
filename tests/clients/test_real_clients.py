"""Real MUD clients, typed at in tmux and judged by their screens."""

import os
import re
import shutil
import subprocess
import time
import uuid

import pytest
from click.testing import CliRunner

from mush.cli import main
from tests.live import PASSWORD, PATIENCE, Server

PATH = os.pathsep.join((os.environ.get("PATH", ""), "/usr/games"))
ARGUMENTS = {
    "tt++": lambda port: ["-G", "-e", f"#session game 127.0.0.1 {port}"],
    "tf5": lambda port: ["-n", "127.0.0.1", str(port)],
    "telnet": lambda port: ["127.0.0.1", str(port)],
}


class Screen:
    def __init__(self, folder, program, *arguments):
        found = shutil.which(program, path=PATH)
        if not (found and shutil.which("tmux")):
            pytest.skip(f"needs tmux and {program}")
        self._socket = f"segment-{uuid.uuid4().hex}"
        self._environment = {"PATH": PATH, "HOME": str(folder), "LANG": "C.UTF-8"}
        self._tmux("new-session", "-d", "-x", "90", "-y", "60", found, *arguments)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._tmux("kill-server", check=False)

    def _tmux(self, *words, check=True):
        command = ["tmux", "-u", "-f", os.devnull, "-L", self._socket, *words]
        return subprocess.run(
            command, env=self._environment, capture_output=True, text=True, check=check
        ).stdout

    def press(self, key):
        self._tmux("send-keys", key)

    def type(self, line):
        self._tmux("send-keys", "-l", line, ";", "send-keys", "Enter")

    def expect(self, pattern):
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, text := self._tmux("capture-pane", "-p"), re.M)):
            assert time.monotonic() < deadline, f"no {pattern!r} in:\n{text}"
            time.sleep(0.03)
        return found

    def enter_arena(self):
        self.expect("create <name>")
        self.type(f"create Ann {PASSWORD}")
        self.expect("Lobby")
        self.type("arena")
        self.expect(r"\bBo\b")


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, "--bench", "--seed", "1", "--segment-seconds", "0.1") as running:
        running.bo = running.player("Bo")
        running.bo("arena")
        yield running


@pytest.mark.parametrize("program", ARGUMENTS)
def test_a_login_and_a_fight(tmp_path, server, program):
    with Screen(tmp_path, program, *ARGUMENTS[program](server.port)) as ann:
        ann.enter_arena()
        server.bo("say It’s late — go", "say " + "wonderful " * 12 + "end")
        ann.expect("It's late - go" if program == "tf5" else "It.s late . go")
        ann.expect(r'^Bo says, "(wonderful ){7}wonderful\n *(wonderful ){4}end"')
        server.wizard()("@setstat Ann/DEX=30", "@setstat Ann/STR=30", "@setstat Ann/SPD=12")
        server.wizard()("@setstat Ann/END=200", "@setstat Bo/BODY=100")
        ann.type("target Bo")
        ann.expect(r"\[Seg +\d+\] You target Bo")
        ann.type("strike/repeat")
        ann.expect(r"\[Seg +\d+\] Your \w+ hits Bo")
        ann.expect("Bo is knocked out")
        server.bo.expect("You are knocked out")


def test_tintin_asks_for_screen_reader_mode(tmp_path, server):
    start = f"#config {{screen reader}} on;#session game 127.0.0.1 {server.port}"
    with Screen(tmp_path, "tt++", "-G", "-e", start) as ann:
        ann.enter_arena()
        ann.type("target Bo")
        ann.expect("^Fight: You target Bo")


def test_the_tintin_script_draws_its_bar_and_its_keys_give_orders(tmp_path, server):
    script = tmp_path / "segment.tin"
    script.write_text(CliRunner().invoke(main, ["script", "tintin"]).output)
    start = f"#read {script};#session game 127.0.0.1 {server.port}"
    with Screen(tmp_path, "tt++", "-G", "-e", start) as ann:
        ann.enter_arena()
        ann.expect(r"^STUN 26/26 BODY 10/10 END 26/26 \| Seg \d+ \| Phase \w+.*\nF1 strike")
        server.wizard()("@setstat Ann/STUN=33", "@setstat Ann/SPD=12")
        ann.type("target Bo")
        ann.expect(r"^STUN 33/33 .* \| vs Bo\b.*\nF1 strike")
        for key, answer in {
            "F3": "You set yourself for a [Bb]lock",
            "F4": "You weave into a [Dd]odge",
            "F1": r"Your ([Ss]trike|[Pp]unch)",
            "F2": r"Your [Kk]ick",
            "F5": "no ranged weapon",
            "F6": "You catch your breath",
            "F7": "no order to cancel",
            "F8": r"Ann: Turn \d+",
        }.items():
            ann.press(key)
            ann.expect(answer)
