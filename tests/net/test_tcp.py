"""Real loopback sockets on a reactor that the test turns by hand, with a fake clock for timers."""

import contextlib
import ipaddress
import random
import socket
import zlib

import pytest
from twisted.internet.selectreactor import SelectReactor
from twisted.internet.task import Clock

from mush.link_marks import link_command
from mush.net import keepalive, proxy, tcp
from mush.net.connection_limiter import identify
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

    def listen(self, host="127.0.0.1", wrap=lambda factory: factory, **limits):
        self.factory = tcp.TelnetFactory(
            self.reactor, self.accept, tcp.Limits(**limits), dict, link_command, 60
        )
        port = tcp.bind(self.reactor, host, 0, wrap(self.factory))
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
    assert identify("2001:db8::1")[1] == identify("2001:db8::2")[1]
    assert identify("2001:db8::1")[1] != identify("2001:db8:0:1::1")[1]
    assert identify("::ffff:192.0.2.1") == ("192.0.2.1", "192.0.2.1")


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


def heard(game, client):
    game.turn()
    game.turn()
    try:
        client.setblocking(False)
        return client.recv(1 << 20)
    except BlockingIOError:
        return b""


def test_compression_ends_cleanly_on_close(game):
    game.listen()
    client, _ = game.join()
    client.sendall(b"\xff\xfd\x56QUIT\n")
    stream = zlib.decompressobj()
    assert stream.decompress(game.read_to_end(client).partition(b"\xff\xf0")[2]) == b"Bye\r\n"
    assert stream.eof


def test_plain_text_waits_a_moment_after_compression(game):
    game.listen()
    client, player = game.join()
    client.sendall(b"\xff\xfd\x56\xff\xfe\x56QUIT\n")
    game.until(lambda: player.lines)
    stream = zlib.decompressobj()
    stream.decompress(heard(game, client).partition(b"\xff\xf0")[2])
    assert (stream.eof, stream.unused_data) == (True, b"")
    game.turn(tcp.AFTER_COMPRESSION_SECONDS)
    assert game.read_to_end(client) == b"Bye\r\n"


def test_the_backlog_cap_holds_under_compression(game):
    game.listen(backlog_bytes=200_000)
    client, player = game.join()
    client.sendall(b"\xff\xfd\x56look\n")
    game.until(lambda: player.lines)
    noise = random.Random(1).randbytes(50_000).hex()
    game.until(lambda: player.link.send(noise) or player.gone)
    assert player.gone


def test_only_idle_telnet_clients_get_keep_alives(game, monkeypatch):
    monkeypatch.setattr(keepalive, "LINKS_AT_ONCE", 2)
    game.listen()
    clients = idle, busy, _raw = [game.join()[0] for _ in range(3)]
    idle.sendall(b"\xff\xfd\x19")
    for _ in range(2):
        busy.sendall(b"\xff\xfd\x19")
        for client in clients:
            heard(game, client)
        game.turn(60)
        game.turn(keepalive.REST_SECONDS)
    assert [heard(game, client) for client in clients] == [b"\xff\xf1", b"", b""]


def behind(game, network):
    return lambda factory: proxy.ProxyFactory(
        game.reactor, factory, [ipaddress.ip_network(network)]
    )


V1 = b"PROXY TCP4 192.0.2.7 192.0.2.1 5000 4201\r\n"
V2 = b"\r\n\r\n\0\r\nQUIT\n"


@pytest.mark.parametrize(
    ("header", "address"),
    [
        (V1, "192.0.2.7"),
        (b"PROXY TCP6 2001:DB8::7 ::1 5000 4201\r\n", "2001:db8::7"),
        (b"PROXY UNKNOWN\r\n", "127.0.0.1"),
        (V2 + b"\x21\x11\0\x0f\xc0\0\2\7" + bytes(11), "192.0.2.7"),
        (V2 + b"\x21\x21\0\x24\x20\x01\x0d\xb8" + bytes(32), "2001:db8::"),
        (V2 + b"\x20\0\0\0", "127.0.0.1"),
    ],
)
def test_a_listed_proxy_names_the_client(game, header, address):
    game.listen(wrap=behind(game, "127.0.0.0/8"))
    client = game.dial()
    client.sendall(header[:9])
    assert heard(game, client) == b""
    client.sendall(header[9:] + b"QUIT\n")
    assert game.read_to_end(client) == OFFER + b"Bye\r\n"
    assert (game.players[0].link.address, game.players[0].gone) == (address, True)


def test_caps_count_the_real_address(game):
    game.listen(wrap=behind(game, "127.0.0.1"), per_address=1)
    for header, answer in ((V1, OFFER), (V1.replace(b".7", b".8"), OFFER), (V1, b"your address")):
        (client := game.dial()).sendall(header)
        game.turn()
        assert answer in heard(game, client)


def test_a_header_from_anyone_else_is_only_text(game):
    game.listen(wrap=behind(game, "192.0.2.1"))
    client, player = game.join()
    client.sendall(V1)
    game.until(lambda: player.lines)
    assert player.link.address == "127.0.0.1"


@pytest.mark.parametrize("sent", [b"", b"connect Ann plum\n", b"PROXY " + b"x" * 200])
def test_a_proxy_with_no_good_header_is_dropped(game, sent, caplog):
    game.listen(wrap=behind(game, "127.0.0.1"))
    game.dial().sendall(sent)
    game.until(lambda: "Dropped" in caplog.text, 1)
    assert not game.players
    assert "plum" not in caplog.text


def test_output_reaches_the_socket_without_a_turn_of_the_reactor(game):
    game.listen()
    client, player = game.join()
    assert client.recv(100) == OFFER
    player.link.send("Now")
    assert client.recv(100) == b"Now\r\n"


def test_later_output_never_overtakes_what_a_full_socket_left_over(game):
    game.listen(backlog_bytes=0)
    client, player = game.join()
    player.link._transport.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8192)
    client.setblocking(False)
    received, lines = b"", [f"{number:04}" * 500 for number in range(400)]
    for number, line in enumerate(lines):
        player.link.send(line)
        if number % 20 == 19:
            with contextlib.suppress(BlockingIOError):
                received += client.recv(20_000)
        if number % 70 == 69:
            game.turn()
    assert player.link.unsent_bytes
    player.link.close()
    received += game.read_to_end(client)
    assert received == OFFER + "".join(f"{line}\r\n" for line in lines).encode()


def test_corked_output_waits_and_counts_as_unsent(game):
    game.listen()
    client, player = game.join()
    assert heard(game, client) == OFFER
    player.link.cork()
    player.link.send("One")
    player.link.prompt("> ")
    assert (heard(game, client), player.link.unsent_bytes) == (b"", 9)
    player.link.uncork()
    assert (heard(game, client), player.link.unsent_bytes) == (b"One\r\n> \xff\xf9", 0)
