"""@reboot, through real sockets. Each reboot is two launches, so a test checks much at once."""

import os
import re
import shutil
import signal
import zlib
from itertools import pairwise
from pathlib import Path

import pytest

import commands
from mush.store.database import Database, StoreError
from mush.world.password_lines import may_hold_password
from tests.live import DO_GMCP, PASSWORD, Client, Server

DONE = "The reboot is done."
COMPRESSION_STARTS = b"\xff\xfa\x56\xff\xf0"
DO_MCCP, DO_MSDP = b"\xff\xfd\x56", b"\xff\xfd\x45"
WIDTH_123 = b"\xff\xfb\x1f\xff\xfa\x1f\x00\x7b\x00\x28\xff\xf0"
SUBSCRIBE = b'\xff\xfa\xc9Core.Supports.Set ["Combat 1"]\xff\xf0'
REPORT_NAME = b"\xff\xfa\x45\x01REPORT\x02CHARACTER_NAME\xff\xf0"
NEW_COMMAND = '''
from commands.core.registry import command

@command("+novelty")
def novelty(call):
    """New."""
    call.tell("Fresh code runs.")
'''


class Inflating(Client):
    """Follows MCCP2 as it starts and ends. A stream that is cut off or garbled raises."""

    streams, _stream, _wire = 0, None, b""

    def _read(self):
        data = self.socket.recv(1 << 20)
        self._wire += data
        while self._wire:
            if self._stream is None:
                plain, starts, self._wire = self._wire.partition(COMPRESSION_STARTS)
                self.raw += plain
                if starts:
                    self._stream, self.streams = zlib.decompressobj(), self.streams + 1
            else:
                self.raw += self._stream.decompress(self._wire)
                self._wire = self._stream.unused_data
                if self._stream.eof:
                    self._stream = None
        return data


def descriptors(server):
    return len(os.listdir(f"/proc/{server.process.pid}/fd"))


def test_a_fight_and_its_connections_go_on_under_new_code(tmp_path):
    code = shutil.copytree(Path(commands.__file__).parent, tmp_path / "code" / "commands")
    flags = ("--bench", "--segment-seconds", "0.1", "--seed", "1")
    with Server(tmp_path, *flags, PYTHONPATH=str(code.parent)) as server:
        wizard, bob = server.wizard(), server.player("Bob")
        ann = Inflating(server.port, DO_GMCP + DO_MSDP + WIDTH_123 + SUBSCRIBE + DO_MCCP)
        with ann.socket:
            ann.socket.sendall(REPORT_NAME)
            ann(f"create Ann {PASSWORD}")
            wizard("@combat open", "@startup me=think Started again.", "@wait me=think Released.")
            (code / "novelty.py").write_text("def broken(:\n")
            wizard.send("@reboot")
            assert re.search(r"No reboot.*novelty\.py", wizard.expect("SyntaxError"), re.S)

            (code / "novelty.py").write_text(NEW_COMMAND)
            wizard("@setstat Bob/STUN=900", "@setstat Bob/BODY=900", "@setstat Ann/END=900")
            ann.send("strike/repeat Bob")
            ann.read_until(lambda: any(s["fighting"] for s in ann.received("Combat.Status")))
            before = wizard("think conn(*Bob)/[ports(*Bob)]")
            bob.socket.sendall(b"say half a li")
            typist = server.player("Cy")
            typist.socket.sendall(b"@password " + PASSWORD.encode())
            wizard.send("@shutdown/reboot new carpets")
            ann.expect("Wizard reboots the game: new carpets")
            clocks, mark = ann.received("Combat.Clock"), len(ann.raw)
            ann.expect(DONE)
            ann.read_until(lambda: len(ann.received("Combat.Clock")) > len(clocks) + 3)
            later = ann.received("Combat.Clock")[len(clocks) - 1 :]
            counts = [clock["turn"] * 12 + clock["segment"] for clock in later]
            assert {b - a for a, b in pairwise(counts)} <= {0, 1}
            assert not any(clock["paused"] for clock in later)
            assert ann.received("Combat.Status")[-1]["fighting"]
            assert ann.streams == 2
            assert b"\x01CHARACTER_NAME\x02Ann" in ann.raw[mark:]
            assert b"\xff\xfb\xc9" not in ann.raw[mark:], "options were offered again"
            assert "Fresh code runs." in ann("+novelty")
            assert "123" in ann("think width(me)")

            bob.send("ne")
            assert "connected" not in ann.expect("half a line")
            typist.send("=another-one")
            typist.expect("may hold a password")
            wizard.expect(DONE)
            wizard.send("@notify me")
            assert "Started again." not in wizard.expect("Released.")
            port = re.search(r"\d+/(\d+)", before)[1]
            assert f"/{port}" in wizard("think /[ports(*Bob)]")
            assert "Welcome back" in server.client()(f"connect Cy {PASSWORD}")


def test_a_signal_reboots_with_the_lock_held_and_nothing_leaked(tmp_path):
    config = tmp_path / "game.toml"
    config.write_text("")
    flags = ("--bench", "--config", str(config), "--set", "server.proxy_protocol_from=127.0.0.1")
    with Server(tmp_path, *flags) as server:
        wizard = server.client(b"PROXY TCP4 192.0.2.7 127.0.0.1 1 2\r\n")
        wizard(f"connect Wizard {PASSWORD}")
        config.write_text("[server]\nweb = false\n")
        server.process.send_signal(signal.SIGUSR1)
        wizard.expect("server.web has changed")
        config.write_text("")
        counts = []
        for _ in range(2):
            server.process.send_signal(signal.SIGUSR1)
            wizard.expect("The game is rebooting.")
            with pytest.raises(StoreError, match="another server"):
                Database.open(str(tmp_path / "mush.db"))
            wizard.send("think ipaddr(me)")
            wizard.expect("192.0.2.7")
            counts.append(descriptors(server))
        assert counts[0] == counts[1]
        assert server.stop() == 0


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("@password a=b", True),
        ("@PASS a=b", True),
        ("@wait 1=@newp Ann=b", True),
        ("@pcreate Ann=b", True),
        (" connect Ann b", True),
        ("@parent here=#1", False),
        ("@create Box", False),
        ("say connect the wires", False),
    ],
)
def test_which_lines_are_left_out_of_the_hand_over(line, secret):
    assert may_hold_password(line) == secret
