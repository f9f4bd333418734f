"""Real loopback sockets on a reactor that the test turns by hand, with a fake clock for timers."""

import socket

import pytest
from twisted.internet.selectreactor import SelectReactor
from twisted.internet.task import Clock

from mush.net import tcp
from mush.net.options import OFFER


class Player:
    def __init__(self, link):
        self.link = link
        self.lines = []
        self.notices = []
        self.gone = False

    def line_received(self, line):
        self.lines.append(line)
        if line.startswith("connect"):
            raise ValueError(line)
        if line == "wait":
            self.link.pause_reading()
        if line == "QUIT":
            self.link.send("Bye")
            self.link.close()

    def line_refused(self, reason):
        self.notices.append(reason)

    def gmcp_received(self, package, data):
        self.notices.append((package, data))

    def terminal_changed(self):
        self.notices.append(self.link.terminal.gmcp)

    def closed(self):
        self.gone = True


class Game:
    def __init__(self):
        self.clock = Clock()
        self.reactor = SelectReactor()
        self.reactor.callLater = self.clock.callLater
        self.players = []
        self.sockets = []

    def accept(self, link):
        self.players.append(Player(link))
        return self.players[-1]

    def listen(self, host="127.0.0.1", **limits):
        port = tcp.listen(self.reactor, host, 0, self.accept, tcp.Limits(**limits))
        self.address = (host, port.getHost().port)

    def dial(self):
        self.sockets.append(socket.create_connection(self.address, timeout=5))
        return self.sockets[-1]

    def join(self):
        before = len(self.players)
        client = self.dial()
        self.until(lambda: len(self.players) > before)
        return client, self.players[-1]

    def turn(self, seconds=0):
        self.reactor.doIteration(0.002)
        self.clock.advance(seconds)

    def until(self, done, seconds=0):
        for _ in range(2000):
            if done():
                return
            self.turn(seconds)
        pytest.fail("it never happened")

    def read_to_end(self, client):
        client.setblocking(False)
        received = bytearray()

        def ended():
            try:
                while data := client.recv(1 << 20):
                    received.extend(data)
            except BlockingIOError:
                return False
            return True

        self.until(ended)
        return bytes(received)


@pytest.fixture
def game():
    game = Game()
    yield game
    for client in game.sockets:
        client.close()
    game.reactor.disconnectAll()
    game.reactor.waker.connectionLost(None)


def test_a_visit(game):
    game.listen()
    client, player = game.join()
    assert player.link.address == "127.0.0.1"
    handle = player.link._transport.getHandle()
    assert handle.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    assert handle.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
    client.sendall(b"look\r\n\xff\xfd\xc9\xff\xfa\xc9A.B 1\xff\xf0\xe9\nQUIT\r\nunheard\r\n")
    assert game.read_to_end(client) == OFFER + b"Bye\r\n"
    assert player.lines == ["look", "QUIT"]
    assert player.notices[:2] == [True, ("A.B", 1)]
    assert "UTF-8" in player.notices[2]
    assert player.gone
    player.link.send("too late")
    player.link.close()
    assert not game.clock.getDelayedCalls()


def test_ipv6(game):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("no IPv6 loopback")
    game.listen("::1")
    assert game.join()[1].link.address == "::1"


def test_an_ipv6_network_is_one_origin_and_a_mapped_address_is_ipv4():
    assert tcp._identify("2001:db8::1")[1] == tcp._identify("2001:db8::2")[1]
    assert tcp._identify("2001:db8::1")[1] != tcp._identify("2001:db8:0:1::1")[1]
    assert tcp._identify("::ffff:192.0.2.1") == ("192.0.2.1", "192.0.2.1")


@pytest.mark.parametrize(
    ("limits", "reason"),
    [({"connections": 1, "per_address": 0}, b"full"), ({"per_address": 1}, b"your address")],
)
def test_past_a_cap_clients_are_told_why_until_someone_leaves(game, limits, reason):
    game.listen(**limits)
    client, player = game.join()
    refusal = game.read_to_end(game.dial())
    assert reason in refusal
    assert refusal.count(b"\r\n") == 1
    client.close()
    game.until(lambda: player.gone)
    game.join()
    assert len(game.players) == 2


def test_a_fault_is_logged_without_the_line_and_play_goes_on(game, caplog):
    game.listen()
    client, player = game.join()
    client.sendall(b"connect Ann plum-tree-42\r\nlook\r\n")
    game.until(lambda: "look" in player.lines)
    assert "ValueError" in caplog.text
    assert "line_received" in caplog.text
    assert "plum" not in caplog.text
    assert not player.gone


def test_a_fault_in_accept_hangs_up(game, caplog):
    game.accept = lambda link: 1 / 0
    game.listen()
    assert b"could not take" in game.read_to_end(game.dial())
    assert "ZeroDivisionError" in caplog.text


def test_pausing_holds_back_the_rest_of_a_packet_and_loses_nothing(game):
    game.listen()
    client, player = game.join()
    client.sendall(b"wait\none\n")
    game.until(lambda: player.lines)
    client.sendall(b"two\n")
    client.shutdown(socket.SHUT_WR)
    game.turn(1)
    player.link.resume_reading()
    assert player.lines == ["wait"]
    game.until(lambda: player.gone)
    assert player.lines == ["wait", "one", "two"]


@pytest.mark.parametrize("noise", [b"\xff\xfd\xc9\xff\xfe\xc9", b"\xff\xf1", b"\n"])
def test_a_flood_waits_while_others_are_served(game, noise):
    game.listen()
    (flood, flooder), (client, player) = game.join(), game.join()
    flood.sendall(noise * 2000 + b"done\n")
    game.turn()
    client.sendall(b"look\n")
    game.until(lambda: player.lines)
    assert "done" not in flooder.lines
    game.until(lambda: "done" in flooder.lines, tcp.REST_SECONDS)


def test_a_client_that_never_reads_is_dropped(game):
    game.listen(backlog_bytes=200_000)
    _, player = game.join()
    game.until(lambda: player.link.send("x" * 50_000) or player.gone)
    assert player.gone


def test_a_long_backlog_arrives_whole_and_in_order(game):
    game.listen()
    client, player = game.join()
    lines = [str(number) * 30_000 for number in range(10)] + ["y" * 200_000, "end"]
    for line in lines:
        player.link.send(line)
    game.turn()
    game.turn()
    player.link.close()
    assert game.read_to_end(client) == OFFER + "".join(f"{line}\r\n" for line in lines).encode()


def test_close_does_not_wait_for_ever_on_a_client_that_never_reads(game):
    game.listen(backlog_bytes=0)
    _, player = game.join()
    player.link.send("x" * 20_000_000)
    player.link.close()
    game.turn(tcp.CLOSE_SECONDS - 1)
    assert not player.gone
    game.turn(1)
    assert player.gone
