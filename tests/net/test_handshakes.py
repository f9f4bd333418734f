"""Replays what real clients were recorded sending."""

import json
import zlib
from pathlib import Path

import pytest

from mush.net.link import Terminal

RECORDING = Path(__file__).resolve().parents[3] / "shared/clients/handshakes.json"
if not RECORDING.exists():
    pytest.skip("the recorded handshakes are absent", allow_module_level=True)

pytestmark = pytest.mark.parametrize(
    "recorded", json.loads(RECORDING.read_text())["clients"], ids=lambda each: each["id"]
)


def sent(steps):
    return b"".join(bytes.fromhex(step["client"]) for step in steps)


def test_the_terminal_is_recognised(client, recorded):
    assert client.lines(sent(recorded["handshake"])) == []
    facts = recorded["conclude"]
    assert client.server.terminal == Terminal(
        client=facts["terminal_types"][0],
        width=facts["width"],
        height=facts["height"],
        sized=True,
        colour=facts["colour_depth"].removesuffix("color"),
        charset=facts["charset"],
        screen_reader=facts["screen_reader"],
        gmcp="GMCP" in facts["accepted"],
        protocols=("telnet", "gmcp") if "GMCP" in facts["accepted"] else ("telnet",),
    )
    client.server.prompt(">")
    before, compressed, rest = client.read().partition(b"\xff\xfa\x56\xff\xf0")
    assert bool(compressed) == ("MCCP2" in facts["accepted"])
    shown = before + zlib.decompressobj().decompress(rest)
    assert shown.endswith(b"\xff\xef" if "EOR" in facts["accepted"] else b"\xff\xf9")


def test_typing_and_resizing(client, recorded):
    lines = client.lines(sent(recorded["handshake"] + recorded["later"]))
    assert lines[0] == "look"
    assert "hidden" in lines
    typed_accents = any("café" in step["step"] for step in recorded["later"])
    assert ("say café it’s" in lines) == typed_accents
    terminal = client.server.terminal
    assert [terminal.width, terminal.height] == recorded["size_after_resize"]
