import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mush.net.link import Colour
from mush.net.output import BELL, render


@pytest.mark.parametrize(
    ("text", "charset", "wire"),
    [
        ("It’s late — go", "utf-8", "It’s late — go".encode()),
        ("It’s late — go", "ascii", b"It's late - go"),
        ("“Café” Straße… ½ Łódź e\u0301 日", "ascii", b'"Cafe" Strasse... 1/2 Lodz e ??'),
        ("café ÿ —", "latin-1", b"caf\xe9 \xff\xff -"),
        ("a\tb\r\nc\rd\x07\x1b[2J\x1b]0;title\x07\x9b1A\u202e", "utf-8", b"a\tb\r\ncd"),
        ("a\x1b]cut short\nb\ud800", "utf-8", b"a\r\nb?"),
    ],
)
def test_text(text, charset, wire):
    assert render(text, Colour.TRUE, charset) == wire


@pytest.mark.parametrize(
    ("given_", "depth", "sent"),
    [
        ("1;31", Colour.ANSI, "1;31"),
        ("38;2;255;135;0", Colour.TRUE, "38;2;255;135;0"),
        ("38;2;255;135;0", Colour.XTERM, "38;5;208"),
        ("38;2;128;128;128", Colour.XTERM, "38;5;244"),
        ("1;38;2;255;0;0;48;5;4", Colour.ANSI, "1;91;44"),
        ("38;5;22", Colour.ANSI, "32"),
        ("48;5;231", Colour.ANSI, "107"),
        ("1;38;5", Colour.TRUE, "1"),
        ("1;38;5;999", Colour.ANSI, "1"),
    ],
)
def test_colour_fits_the_terminal_and_is_closed(given_, depth, sent):
    for text in (f"\x1b[{given_}mhit", f"\x1b[{given_}mhit\x1b[0m", f"\x1b[{given_}mhit\x1b[m"):
        assert render(text, depth, "ascii") == f"\x1b[{sent}mhit\x1b[0m".encode()
        assert render(text, Colour.NONE, "ascii") == b"hit"


def test_whole_lines_carry_no_prompt_mark(client):
    client.write(b"\xff\xfd\x19")
    client.server.send("one\ntwo")
    client.server.send("three")
    assert client.read() == b"one\r\ntwo\r\nthree\r\n"


@pytest.mark.parametrize(("answer", "mark"), [(b"\xff\xfd\x19", b"\xff\xef"), (b"", b"\xff\xf9")])
def test_a_prompt_is_marked_and_what_follows_starts_a_fresh_line(client, answer, mark):
    client.write(answer)
    client.server.prompt("a>")
    client.server.prompt("b>")
    client.server.send("hit")
    assert client.read() == b"a>" + mark + b"\r\nb>" + mark + b"\r\nhit\r\n"


@pytest.mark.parametrize(("hidden", "reply"), [(False, b"ok\r\n"), (True, b"\r\nok\r\n")])
def test_only_a_visible_enter_closes_a_prompt(client, hidden, reply):
    client.server.prompt(">")
    if hidden:
        client.server.hide_next_line()
    client.write(b"word\r\n")
    client.read()
    client.server.send("ok")
    assert client.read() == reply


def test_tinyfugue_gets_no_blank_line_after_a_prompt(client):
    client.write(b"\xff\xfa\x18\0TINYFUGUE\xff\xf0")
    client.server.prompt(">")
    client.server.send("hit")
    assert client.read().endswith(b">\xff\xf9hit\r\n")


def test_a_line_typed_ahead_does_not_close_a_prompt(client):
    client.server.feed(b"look\n")
    client.server.prompt(">")
    while client.server.pending:
        client.server.step()
    client.server.send("ok")
    assert client.read() == b">\xff\xf9\r\nok\r\n"


PIECES = ["\x1b", "\x1b[", "[", "m", ";", "0", "31", "38;5;", "38;2;", "\n", "\r", "\x1b[1m", "ÿ"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(PIECES) | st.characters()).map("".join),
    st.sampled_from(Colour),
    st.sampled_from(["utf-8", "latin-1", "ascii"]),
)
def test_only_text_and_closed_colour_reach_the_wire(text, depth, charset):
    wire = render(text, depth, charset)
    assert b"\xff" not in wire.replace(b"\xff\xff", b"")
    shown = wire.decode(charset).replace("\a", "", text.count(BELL))
    assert not re.search(r"[\0-\x08\n-\x1f\x7f-\x9f]", re.sub(r"\x1b\[[\d;]+m|\r\n", "", shown))
    assert re.findall(r"\x1b\[([\d;]+)m", shown)[-1:] in ([], ["0"])
