"""A real `mush serve` on a free loopback port, and socket clients for it.

with Server(tmp_path, "--bench") as server:
    ann = server.player("Ann")
    assert "Lobby" in ann("look")
"""

import itertools
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time

PASSWORD = "plum-tree-42"
PATIENCE = 30  # Seconds. Only a failing test waits this long.
DO_GMCP = b"\xff\xfd\xc9"

_GMCP = re.compile(rb"\xff\xfa\xc9([\w.]+) (.*?)\xff\xf0", re.DOTALL)
_UNSEEN = re.compile(rb"\xff(?:[\xfb-\xfe].|\xfa.*?\xff\xf0|[^\xfa-\xfe])|\x1b\[[\d;]*m|\r", re.S)
_marks = itertools.count()


class Client:
    def __init__(self, port, first_packet=DO_GMCP):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.raw = b""  # Everything ever received.
        self._taken = 0
        self.socket.sendall(first_packet)

    def __call__(self, *lines):
        """Type lines as a player who is logged in, and return all that came up to their end."""
        mark = f"mark{next(_marks)}x"
        self.send(*lines, f"help {mark}")
        text = self.expect(mark).rpartition("\n")[0]
        self.expect("\n")
        return text

    def send(self, *lines):
        self.socket.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def expect(self, words):
        """Read until the words come, and return the new text up to their end."""
        self.read_until(lambda: words in self.text[self._taken :])
        start, self._taken = self._taken, self.text.index(words, self._taken) + len(words)
        return self.text[start : self._taken]

    def read_until(self, done):
        deadline = time.monotonic() + PATIENCE
        while not done():
            assert time.monotonic() < deadline and self._read(), f"only got: {self.text[-2000:]}"

    def read_to_end(self):
        while self._read():
            pass
        return self.text[self._taken :]

    def _read(self):
        data = self.socket.recv(1 << 20)
        self.raw += data
        return data

    @property
    def text(self):
        return _UNSEEN.sub(b"", self.raw).decode(errors="replace")

    def received(self, package):
        found = _GMCP.findall(self.raw)
        return [json.loads(data) for name, data in found if name.decode() == package]

    def events(self, kind):
        return [event for event in self.received("Combat.Event") if event["type"] == kind]

    @property
    def vitals(self):
        return self.received("Char.Vitals")[-1]


class Server:
    """Its database is in `folder`, so another Server on that folder is a restart."""

    def __init__(self, folder, *flags, **environment):
        self._log = folder / f"server-{next(_marks)}.log"
        self._clients = []
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("MUSH_")}
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "mush", "serve", "--port", "0", *flags],
                cwd=folder,
                env={**inherited, "MUSH_WIZARD_PASSWORD": PASSWORD, **environment},
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(r"listening on \S+:(\d+)\b.*\n", self.log)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.__exit__()
                raise AssertionError(f"the server did not start: {self.log}")
            time.sleep(0.02)
        self.port = int(found[1])
        web = re.search(r"http://\S+:(\d+)/", found[0])
        self.web_port = web and int(web[1])
        return self

    def __exit__(self, *_):
        self.stop(signal.SIGKILL)
        for client in self._clients:
            client.socket.close()

    @property
    def log(self):
        """Both stdout and stderr."""
        return self._log.read_text()

    def client(self, first_packet=DO_GMCP):
        self._clients.append(Client(self.port, first_packet))
        return self._clients[-1]

    def player(self, name, word="create"):
        client = self.client()
        assert "Welcome" in client(f"{word} {name} {PASSWORD}")
        return client

    def wizard(self):
        return self.player("Wizard", "connect")

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.wait()

    def wait(self):
        """The exit code."""
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
