import tracemalloc
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mush.net.lines import Line, Refused


@pytest.mark.parametrize("ending", [b"\r\n", b"\n", b"\r\0", b"\r"])
def test_each_line_end_runs_the_line_once(client, ending):
    assert client.lines(b"look" + ending + b"WHO" + ending + ending) == ["look", "WHO", ""]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        (b"lool\x08k", "look"),
        (b"lool\x7fk", "look"),
        (b"\x08\x7f\x08", ""),
        ("café\be".encode(), "cafe"),
        (b"lool\xff\xf7k", "look"),
        (b"oops\xff\xf8look", "look"),
        (b"lo\xff\xf1o\xff\xed\xff\xfa\xff\xf0k", "look"),
        (b"a\tb\x00\x07\x0b\x0c", "a b"),
        (b"\x1b[1;31mred\x1b[2J\x1b[A\x1bOA\x1b(0\x1bc", "red"),
        (b"a\x1b]0;title\x07b\x1b]8;;link\x1b\\c\x1b[", "abc"),
        ("\ufeffa\u202eb\u2066c\u2028d\x85e\x9b31mf".encode(), "abcdef"),
        ("It’s late — go 👩\u200d🚀".encode(), "It’s late — go 👩\u200d🚀"),
    ],
)
def test_lines_arrive_clean(client, typed, line):
    assert client.write(typed + b"\r\n") == [Line(line)]


def test_a_login_in_the_first_packet_counts_and_so_do_the_replies(client):
    replies = b"\xff\xfb\x1f\xff\xfa\x1f\x00\x64\x00\x1e\xff\xf0\xff\xfd\xc9"
    assert client.lines(replies + b"connect Ann plum-tree-42\r\n") == ["connect Ann plum-tree-42"]
    assert (client.server.terminal.width, client.server.terminal.gmcp) == (100, True)


def test_a_line_past_the_limit_is_refused_whole(connect):
    at_limit, past, after = connect(10).write(b"x" * 10 + b"\n" + b"x" * 11 + b"\nlook\n")
    assert (at_limit, after) == (Line("x" * 10), Line("look"))
    assert "longer than 10 bytes" in past.reason


def test_bad_utf8_is_refused_unless_the_client_speaks_latin1(client):
    [refused] = client.write(b"say caf\xe9\n")
    assert isinstance(refused, Refused)
    assert "UTF-8" in refused.reason
    client.server.prefer(colour=None, charset="ISO-8859-1")
    assert client.lines(b"caf\xe9 \xff\xff\n") == ["café ÿ"]


@pytest.mark.parametrize("opening", [b"", b"\xff\xfa\xc9"])
def test_endless_input_takes_bounded_memory(client, opening):
    client.write(b"\xff\xfd\xc9" + opening)
    tracemalloc.start()
    for _ in range(100):
        client.write(b"x" * 50_000)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 50_000
    assert client.lines(b"\xff\xf0\nlook\n")[-1] == "look"


FRAGMENTS = [
    *(bytes([byte]) for byte in b"\0\1\2\r\n\b\x1b[;\x18\x1f\x2a\xc9\xf0\xfa\xfb\xfd\xff"),
    *(bytes([255, verb, option]) for verb in range(250, 255) for option in (1, 24, 31, 42, 201)),
    *(b"\xff\xf0", b"\r\n", b"MTTS 4", b"UTF-8", b"Core.Hello {}", "é\u202e".encode()),
]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.binary(max_size=12), max_size=60), st.data())
def test_any_bytes_split_anywhere_give_the_same_result(connect, fragments, data):
    stream = b"".join(fragments) + b"\n"
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)))))
    pieces = [stream[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    whole, split = connect(40), connect(40)
    events = whole.write(stream)
    assert [event for piece in pieces for event in split.write(piece)] == events
    assert (split.read(), split.server.terminal) == (whole.read(), whole.server.terminal)
    text = "".join(event.text for event in events if isinstance(event, Line))
    assert "Cc" not in map(unicodedata.category, text)
