import pytest

from mush.link_marks import link_command
from mush.net.lines import Line
from mush.net.telnet_session import TelnetSession


class Client:
    """The far end of a conversation."""

    def __init__(self, line_bytes=16384):
        self._received = bytearray()
        self.server = TelnetSession(self._received.extend, line_bytes, dict, link_command)
        self.greeting = self.read()

    def read(self):
        data = bytes(self._received)
        self._received.clear()
        return data

    def write(self, data):
        self.server.feed(data)
        events = []
        while self.server.pending:
            if event := self.server.step():
                events.append(event)
        return events

    def lines(self, data):
        return [event.text for event in self.write(data) if isinstance(event, Line)]


@pytest.fixture(scope="session")
def connect():
    return Client


@pytest.fixture
def client():
    return Client()
