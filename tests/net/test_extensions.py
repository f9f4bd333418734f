"""MCCP2, MSSP, MSDP and MXP."""

import zlib

import pytest

from mush.link_marks import link_command
from mush.net.link import Colour
from mush.net.telnet import DO, DONT, MCCP2, MSDP, MSSP, MXP, WONT, command, subnegotiation
from mush.net.telnet_session import CompressionEnded, TelnetSession
from mush.text import link, plain, table, width


def test_each_write_can_be_unpacked_at_once_and_dont_ends_the_stream_for_good(client):
    client.write(command(DO, MCCP2))
    assert client.read() == subnegotiation(MCCP2, b"")
    stream = zlib.decompressobj()
    for line in ("one", "two" * 5000):
        client.server.send(line)
        assert stream.decompress(client.read()) == line.encode() + b"\r\n"
    assert client.write(command(DONT, MCCP2)) == [CompressionEnded()]
    assert stream.decompress(client.read()) == command(WONT, MCCP2)
    assert (stream.eof, stream.unused_data) == (True, b"")
    client.write(command(DO, MCCP2))
    client.server.send("plain")
    assert client.read() == command(WONT, MCCP2) + b"plain\r\n"


def test_status_is_sent_once_and_a_name_cannot_add_a_variable():
    sent = []
    server = TelnetSession(
        sent.append, 80, lambda: {"NAME": ["a\1b"], "PORT": [1, 2], "SSL": []}, link_command
    )
    server.feed((command(DO, MSSP) + command(DONT, MSSP)) * 3)
    while server.pending:
        server.step()
    assert [each for each in sent if b"NAME" in each] == [
        subnegotiation(MSSP, b"\1NAME\2ab\1PORT\x021\x022")
    ]


def test_msdp(client):
    def ask(request):
        client.write(subnegotiation(MSDP, request))
        return client.read()[3:-2]

    def tell(package, **data):
        client.server.send_gmcp(package, data)
        return client.read()[3:-2]

    assert ask(b"\1LIST\2COMMANDS") == b""
    client.write(command(DO, MSDP))
    assert client.server.terminal.gmcp
    assert ask(b"\1LIST\2COMMANDS") == b"\1COMMANDS\2\5\2LIST\2REPORT\2RESET\2SEND\2UNREPORT\6"
    assert ask(b"\1REPORT\2HEALTH\2NONSENSE") == b""
    assert tell("Char.Vitals", hp=7, maxhp=20) == b"\1HEALTH\x027"
    assert tell("Char.Vitals", hp=7, maxhp=21) == b""
    assert ask(b"\1REPORT\2\5\2HEALTH_MAX\2HEALTH_MAX\6") == b"\1HEALTH_MAX\x0221"
    assert tell("Char.Vitals", maxhp=21) == b"\1HEALTH\2"
    ask(b"\1UNREPORT\2HEALTH")
    assert ask(b"\1LIST\2REPORTED_VARIABLES") == b"\1REPORTED_VARIABLES\2\5\2HEALTH_MAX\6"
    ask(b"\1RESET\2REPORTABLE_VARIABLES")
    assert tell("Char.Vitals", hp=1, maxhp=2) == b""
    tell("Room.Info", name="\x1b[31mA\1B", exits={"Out": 3})
    assert ask(b"\1SEND\2ROOM_NAME\2ROOM_EXITS") == b"\1ROOM_NAME\2AB\1ROOM_EXITS\2\3\1Out\x023\4"


@pytest.fixture
def shown(client):
    client.write(command(DO, MXP))
    assert client.read() == subnegotiation(MXP, b"") + b"\x1b[7z"
    client.server.prefer(colour=Colour.NONE, charset="ascii")
    return lambda text: client.server.send(text) or client.read().decode().removesuffix("\r\n")


def test_links_become_tags_and_their_labels_stay_text(shown):
    assert shown(link("‹b› & <i>", "green", exit_id=12)) == (
        '\x1b[1z<send href="goto #12">&lt;b&gt; &amp; &lt;i&gt;</send>\x1b[7z'
    )
    assert '<send href="KICK">KICK</send>' in shown(table([], [("* " + link("KICK"), "x")])[0])


def test_text_cannot_unlock_tags_or_forge_a_link(shown):
    assert shown("\x1b[1z<send>QUIT</send>") == "<send>QUIT</send>"
    assert shown(link("KICK").replace("KICK", "QUIT")) == "QUIT"
    assert shown(link("Out", exit_id=12).replace("12mOut", "13mOut")) == "Out"
    assert shown(link('a"b')) == 'a"b'


def test_a_link_costs_other_clients_nothing(client):
    marked = link("Out", "green", exit_id=3)
    assert (plain(marked), width(marked)) == ("Out", 3)
    client.server.send(marked)
    assert client.read() == b"\x1b[32mOut\x1b[0m\r\n"
