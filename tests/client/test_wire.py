"""Bytes into messages."""

import ast
import random
import sys
from pathlib import Path

import pytest

import mush.client
from mush.client import Event, Line, Vitals
from mush.client.wire import LONGEST_MESSAGE, Decoder


def gmcp(text):
    return b"\xff\xfa\xc9" + text + b"\xff\xf0"


STREAM = (
    b"\xff\xfd\x18\xff\xfb\xc9\xff\xfa\x18\x01\xff\xff\xf0\xff\xf0\x1b[1;31mZo\xc3\xab\x1b[0m"
    + gmcp(b'Char.Vitals {"stun":3}')
    + b" waves.\r\n\r\n"
    + gmcp(b"Room.Info [")
    + gmcp(b'Combat.Event {"type":"died","who":"Bo"}')
    + b'Combat.Event {"type":"died"}\r\n> \xff\xf9'
)


@pytest.mark.parametrize("seed", range(20))
def test_it_does_not_matter_where_the_packets_break(seed):
    cuts = sorted(random.Random(seed).sample(range(len(STREAM)), seed * 8))
    packets = [STREAM[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    decoder = Decoder()
    assert [message for packet in packets for message in decoder.feed(packet)] == [
        Vitals({"stun": 3}),
        Line("Zoë waves."),
        Line(""),
        Event("died", "Bo", {"type": "died", "who": "Bo"}),
        Line('Combat.Event {"type":"died"}'),
        Line("> "),
    ]


@pytest.mark.parametrize("start", [b"", b"\xff\xfa\xc9"])
def test_a_message_without_end_is_refused(start):
    with pytest.raises(ValueError, match="longer than"):
        list(Decoder().feed(start + b"x" * (LONGEST_MESSAGE + 1)))


@pytest.mark.parametrize("body", [b"", b"[1]", b"{}", b"{"])
def test_a_malformed_event_is_named(body):
    with pytest.raises(ValueError, match="Event is malformed"):
        list(Decoder().feed(gmcp(b"Combat.Event " + body)))


def test_the_library_needs_only_the_standard_library():
    imported = set()
    for file in Path(mush.client.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    outside = {name.partition(".")[0] for name in imported if not name.startswith("mush.client")}
    assert "asyncio" in outside and outside <= sys.stdlib_module_names
