import pytest

from mush.net.gmcp import Message
from mush.net.link import Colour
from mush.net.options import ANSWERS_PER_OPTION
from mush.net.telnet_session import TerminalChanged

WILL_ECHO, WONT_ECHO, DO_ECHO, DONT_ECHO = (bytes([255, verb, 1]) for verb in range(251, 255))
DO_GMCP = b"\xff\xfd\xc9"


def sub(option, payload):
    return bytes([255, 250, option]) + payload + b"\xff\xf0"


def test_the_greeting_offers_its_options_and_says_nothing_of_echo(client):
    assert client.greeting.hex() == "fffd18fffd1ffffb2afffbc9fffb19fffb45fffb46fffb5bfffb56"


@pytest.mark.parametrize("typed", [b"right", b"", b"\xe9", b"x" * 20_000])
def test_echo_returns_after_one_line_of_any_kind(client, typed):
    client.server.hide_next_line()
    assert client.read() == WILL_ECHO
    client.write(typed + b"\r\n")
    assert client.read() == WONT_ECHO
    client.write(DO_ECHO + b"look\r\n")
    assert client.read() == b""


def test_late_answers_do_not_bare_a_second_password(client):
    client.server.hide_next_line()
    client.write(b"first\r\n")
    client.server.hide_next_line()
    client.write(DO_ECHO + DONT_ECHO + DO_ECHO)
    assert client.read() == WILL_ECHO + WONT_ECHO + WILL_ECHO


def test_every_timing_mark_is_answered(client):
    client.write(b"\xff\xf4\xff\xfd\x06" * 20)
    assert client.read() == b"\xff\xfb\x06" * 20


def test_unknown_options_are_refused_and_refusals_are_not_answered(client):
    client.write(b"\xff\xfd\x03\xff\xfb\x00\xff\xfe\x03\xff\xfc\x00")
    assert client.read() == b"\xff\xfc\x03\xff\xfe\x00"


@pytest.mark.parametrize("quarrel", [b"\xff\xfd\x03", DO_GMCP + b"\xff\xfe\xc9"])
def test_a_quarrelsome_client_stops_getting_answers(client, quarrel):
    client.write(quarrel * 100)
    assert len(client.read()) == 3 * ANSWERS_PER_OPTION


def test_terminal_types_are_asked_for_four_times_at_most(client):
    client.write(b"\xff\xfb\x18" + b"".join(sub(24, b"\0\x1b\nterm%d" % n) for n in range(50)))
    assert client.read() == sub(24, b"\1") * 4
    assert client.server.terminal.client == "term0"


@pytest.mark.parametrize(
    ("request_", "answer", "charset"),
    [
        (b";UTF-8", b"\2UTF-8", "utf-8"),
        (b" US-ASCII utf-8 ", b"\2utf-8", "utf-8"),
        (b"[TTABLE]\1;KOI8-R;ISO-8859-1", b"\2ISO-8859-1", "latin-1"),
        (b"[TTABLE ]\1;ISO-8859-1", b"\2ISO-8859-1", "latin-1"),
        (b";KOI8-R", b"\3", "ascii"),
        (b"", b"\3", "ascii"),
    ],
)
def test_a_clients_charset_request(client, request_, answer, charset):
    client.write(sub(42, b"\1" + request_))
    assert (client.read(), client.server.terminal.charset) == (sub(42, answer), charset)


@pytest.mark.parametrize(
    ("payload", "size"),
    [
        (b"\0\0\0\0", (78, 24)),
        (b"\0\1\xfe\0", (20, 1000)),
        (b"\0\xff\0\x28", (255, 40)),
        (b"\1", (78, 24)),
    ],
)
def test_odd_window_sizes(client, payload, size):
    client.write(sub(31, payload))
    assert (client.server.terminal.width, client.server.terminal.height) == size


def test_gmcp_flows_only_once_agreed_however_late(client):
    client.server.send_gmcp("Char.Vitals", {"stun": 1})
    client.write(b"connect Ann plum-tree-42\r\n")
    assert client.write(sub(201, b"Core.Ping")) == []
    assert client.read() == b""
    assert client.write(DO_GMCP + sub(201, b"Core.Ping") + sub(201, b'Core.Hello {"a": 1}')) == [
        TerminalChanged(),
        Message("Core.Ping", None),
        Message("Core.Hello", {"a": 1}),
    ]
    client.server.send_gmcp("Char.Name", {"name": "ÿ"})
    assert client.read() == sub(201, b'Char.Name {"name":"\\u00ff"}')


@pytest.mark.parametrize(
    "payload", [b"", b"A {", b"A NaN", b'A "\xe9"', b"A " + b"[" * 8000, b'A "%s"' % (b"x" * 9000)]
)
def test_malformed_gmcp_is_dropped(client, payload):
    client.write(DO_GMCP)
    assert client.write(sub(201, payload)) == []


def test_preferences_outlast_negotiation_and_can_be_withdrawn(client):
    client.server.prefer(colour=Colour.NONE, charset="UTF8")
    client.write(sub(24, b"\0MTTS 9"))
    assert (client.server.terminal.colour, client.server.terminal.charset) == ("none", "utf-8")
    client.server.prefer(colour=None, charset=None)
    assert (client.server.terminal.colour, client.server.terminal.charset) == ("256", "ascii")
    with pytest.raises(ValueError, match="klingon"):
        client.server.prefer(colour=None, charset="klingon")


DO_CHARSET, DONT_CHARSET, OWN_REQUEST = b"\xff\xfd\x2a", b"\xff\xfe\x2a", sub(42, b"\1;US-ASCII")


def test_a_charset_request_that_crosses_ours_is_rejected(client):
    client.write(DO_CHARSET)
    assert client.read().startswith(b"\xff\xfa\x2a\1")
    client.write(OWN_REQUEST)
    assert (client.read(), client.server.terminal.charset) == (sub(42, b"\3"), "utf-8")
    client.write(sub(42, b"\2ISO-8859-1"))
    assert (client.read(), client.server.terminal.charset) == (b"", "latin-1")


@pytest.mark.parametrize(
    "end", [sub(42, b"\2UTF-8"), sub(42, b"\3"), sub(42, b"\4\1"), DONT_CHARSET]
)
def test_a_charset_request_is_taken_once_ours_is_over(client, end):
    client.write(DO_CHARSET + OWN_REQUEST + end)
    client.read()
    client.write(OWN_REQUEST)
    assert (client.read(), client.server.terminal.charset) == (sub(42, b"\2US-ASCII"), "ascii")


def test_a_translation_table_is_rejected(client):
    client.write(sub(42, b"\4\1"))
    assert client.read() == sub(42, b"\5")
