"""Any bytes, split anywhere: no exception, and bounded memory."""

import json
import re
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mush.link_marks import link_command
from mush.net import gmcp, proxy
from mush.net.link import Colour
from mush.net.output import render_with_links
from mush.net.telnet import DO, DONT, MCCP2, MSDP, MSSP, MXP, command, subnegotiation
from mush.text import link

quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def soup(*fragments):
    pieces = st.sampled_from(fragments) | st.binary(max_size=6)
    return st.lists(pieces, max_size=30).map(b"".join)


REQUESTS = soup(
    *(b"\1%s\2" % verb for verb in (b"LIST", b"REPORT", b"UNREPORT", b"SEND", b"RESET")),
    *(b"HEALTH", b"LISTS", b"REPORTED_VARIABLES", b"\2", b"\3", b"\5"),
)
TALK = (
    st.builds(command, st.integers(251, 254), st.sampled_from([MCCP2, MSDP, MSSP, MXP]))
    | st.builds(subnegotiation, st.sampled_from([MSDP, MCCP2, MSSP, MXP]), REQUESTS)
    | st.binary(max_size=6)
)


@quick
@given(st.lists(TALK, max_size=20).map(b"".join), st.integers(1, 20))
def test_the_extensions_answer_alike_however_the_bytes_are_split(connect, stream, size):
    whole, split = connect(40), connect(40)
    for client in (whole, split):
        client.write(command(DO, MSDP))
        client.server.send_gmcp("Char.Vitals", {"hp": 1})
    pieces = [stream[at : at + size] for at in range(0, len(stream), size)]
    assert [event for piece in pieces for event in split.write(piece)] == whole.write(stream)
    assert split.read() == whole.read()


def test_endless_requests_take_bounded_memory(client):
    client.write(command(DO, MSDP))
    toggles = b"".join(command(verb, o) for verb in (DO, DONT) for o in (MCCP2, MSSP, MXP))
    tracemalloc.start()
    for n in range(300):
        client.write(toggles + subnegotiation(MSDP, b"\1REPORT\2%s%d" % (b"X" * 1000, n)))
        client.read()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 50_000


@quick
@given(soup(*rb'[ ] { } " : , "a" - 1 e999 NaN "\ud800"'.split(), b"9" * 5000, b"[" * 2000))
def test_whatever_gmcp_is_let_in_can_be_written_out_again(body):
    if message := gmcp.decode(b"A " + body):
        written = json.dumps(message.data, allow_nan=False, ensure_ascii=False).encode()
        assert json.loads(written) == message.data


@pytest.mark.parametrize(
    "body", [b"1e999", b"[-Infinity]", b"9" * 400, rb'{"\ud800":1}', b"[" * 33 + b"]" * 33]
)
def test_json_that_would_trip_its_reader_is_dropped(body):
    assert gmcp.decode(b"A " + body) is None


V2 = b"\r\n\r\n\0\r\nQUIT\n"


@quick
@given(
    st.sampled_from([b"", b"PROXY ", b"PROXY TCP4 ", b"PROXY TCP6 ", V2, V2 + b"\x21\x11\0"]),
    soup(b"192.0.2.1 ", b"::1 ", b"1 2\r\n", b"UNKNOWN", b"\x21", b"\x0c", b"\0" * 40),
)
def test_a_proxy_header_gets_a_bounded_verdict_that_later_bytes_do_not_change(start, rest):
    def verdict(data):
        try:
            return proxy.read_header(data)
        except ValueError:
            return "refused"

    data = start + rest
    final = verdict(data + bytes(proxy.V2_BYTES))
    assert final is not None
    assert {verdict(data[:cut]) for cut in range(len(data) + 1)} <= {None, final}


OUT = link("<Out>", exit_id=3)
TEXTS = st.sampled_from([OUT, OUT[:26], "\x1b", "[1z", "\x1b[0m", "\x1b[9", "<send>", "\n"])


@quick
@given(st.lists(TEXTS | st.text(max_size=4)).map("".join), st.sampled_from(Colour))
def test_only_a_true_link_leaves_mxps_locked_mode(text, colour):
    true = b'\x1b[1z<send href="goto #3">&lt;Out&gt;</send>\x1b[7z'
    rest = render_with_links(link_command, text, colour, "ascii").replace(true, b"")
    assert b"\x1b" not in re.sub(rb"\x1b\[[0-9;]*m", b"", rest)
