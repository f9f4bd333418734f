"""Real sockets on a reactor turned by hand, with a fake clock for the timers."""

import contextlib
import json
import random

import pytest
import txaio

from mush.net import tcp
from mush.net.connection_limiter import ConnectionLimiter, Limits
from mush.net.lines import Line
from mush.net.web import port, websocket
from mush.net.web.messages import WebSession
from tests.net.test_tcp import Game
from tests.web.wire import CONTINUATION, PING, frame, handshake, message


class WebGame(Game):
    def open(self, proxies=(), **limits):
        limiter = ConnectionLimiter(Limits(**limits))
        factory = port.WebFactory(
            self.reactor, self.accept, limiter, {}, proxies=frozenset(proxies)
        )
        self.port = tcp.bind(self.reactor, "127.0.0.1", 0, factory)
        self.address = ("127.0.0.1", self.port.getHost().port)

    def join(self, **headers):
        before, client = len(self.players), self.dial()
        client.sendall(handshake("127.0.0.1", **headers))
        self.until(lambda: len(self.players) > before)
        return client, self.players[-1]

    def settle(self):
        for _ in range(10):
            self.turn(0.01)


@pytest.fixture
def game(monkeypatch):
    game = WebGame()
    monkeypatch.setattr(txaio.config, "loop", game.clock)
    yield game
    for client in game.sockets:
        client.close()
    game.reactor.disconnectAll()


def test_an_unfinished_handshake_is_dropped(game):
    game.open()
    client = game.dial()
    client.sendall(handshake("127.0.0.1")[:-2])
    game.settle()
    game.turn(port.HEAD_SECONDS)
    with contextlib.suppress(ConnectionResetError):
        assert game.read_to_end(client) == b""
    assert not game.players


def test_idle_requests_are_capped(game, monkeypatch):
    monkeypatch.setattr(port, "REQUEST_CAPS", Limits(per_address=1))
    game.open()
    game.dial()
    assert game.read_to_end(game.dial()).startswith(b"HTTP/1.1 503")


def test_a_place_is_given_back(game):
    game.open(per_address=1)
    for _ in range(3):
        client, player = game.join()
        client.close()
        game.until(lambda player=player: player.gone)


def test_a_pause_holds_back_lines_that_were_already_read(game):
    game.open()
    client, player = game.join()
    rest = [str(number) for number in range(500)]
    client.sendall(message(line="wait\nfirst") + b"".join(message(line=line) for line in rest))
    game.settle()
    assert player.lines == ["wait"]
    player.link.resume_reading()
    game.until(lambda: len(player.lines) == 502, 0.01)
    assert player.lines == ["wait", "first", *rest]


def test_a_flood_is_taken_a_little_at_a_time(game):
    game.open()
    client, player = game.join()
    game.settle()
    client.sendall(message(line="x") * 1000)
    game.until(lambda: player.lines)
    assert len(player.lines) < 100


def test_a_page_that_never_reads_is_dropped(game):
    game.open(backlog_bytes=100_000)
    _, player = game.join()
    for _ in range(3000):  # The kernel's own buffers take the first few megabytes.
        player.link.send("x" * 10_000)
        assert player.link.unsent_bytes <= 100_000
    game.until(lambda: player.gone)


def test_a_message_of_endless_empty_fragments_is_dropped(game):
    game.open()
    client, player = game.join()
    client.sendall(frame(b"", final=False) + frame(b"", CONTINUATION, final=False) * 1100)
    game.until(lambda: player.gone, 0.001)


def test_a_silent_page_is_pinged_then_dropped(game):
    game.open()
    client, player = game.join()
    game.settle()
    client.recv(4096)
    game.turn(websocket.PING_SECONDS + 1)
    game.settle()
    assert client.recv(4096)[0] == 0x80 | PING and not player.gone
    game.turn(websocket.PONG_SECONDS + 1)
    game.until(lambda: player.gone)


def test_a_fault_in_the_game_is_logged_without_the_line(game, caplog):
    game.open()
    client, player = game.join()
    client.sendall(message(line="connect Ann hunter2") + message(line="next"))
    game.until(lambda: "next" in player.lines)
    assert "ValueError" in caplog.text and "hunter2" not in caplog.text


@pytest.mark.parametrize(("proxies", "seen"), [((), "127.0.0.1"), (["127.0.0.1"], "192.0.2.7")])
def test_only_a_listed_proxy_may_name_its_client(game, proxies, seen):
    game.open(proxies)
    _, player = game.join(X_Forwarded_For="198.51.100.1, 192.0.2.7")
    assert player.link.address == seen


@pytest.mark.parametrize(
    ("proxies", "said", "encrypted"),
    [((), "https", False), (["127.0.0.1"], "https", True), (["127.0.0.1"], "https, http", False)],
)
def test_only_a_listed_proxy_may_say_that_the_link_is_encrypted(game, proxies, said, encrypted):
    game.open(proxies)
    _, player = game.join(X_Forwarded_Proto=said)
    assert player.link.terminal.protocols == ("gmcp", *["ssl"] * encrypted, "websocket")


def test_the_page_reports_its_size_and_screen_reader(game):
    game.open()
    client, player = game.join()
    client.sendall(message(size=[50, 10**9]) + message(screen_reader=True))
    game.until(lambda: player.link.terminal.screen_reader)
    assert (player.link.terminal.width, player.link.terminal.height) == (50, 1000)


def test_any_json_gives_only_clean_lines():
    dice, talk = random.Random(1), WebSession(print, 64)
    letters = "a \n\r\t\b\0\x1b[m\x9b\u2028\ud800é"

    def value(depth=0):
        text = "".join(dice.choices(letters, k=dice.randrange(9)))
        simple = [text, text, None, True, dice.randrange(-2, 99), float("nan"), "Core.Ping"]
        return dice.choice(simple) if depth or dice.random() < 0.7 else [value(1), value(1)]

    keys, lines = ["line", "gmcp", "data", "size", "screen_reader"], []
    for _ in range(3000):
        sent = json.dumps({key: value() for key in dice.sample(keys, 2)}).encode()
        lines += [event.text for event in talk.read(sent) if isinstance(event, Line)]
    assert len(lines) > 100 and all(line.isprintable() for line in lines)
