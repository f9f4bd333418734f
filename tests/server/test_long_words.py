"""The longest message, in the widest characters, reaches each kind of client whole."""

from mush.client.wire import Decoder, Line
from tests.live import Server
from tests.web.wire import Socket

TEXT = "\N{GRINNING FACE}" * 16_000


def test_the_longest_speech_passes_between_telnet_and_the_browser(tmp_path):
    with Server(tmp_path, "--bench") as server, Socket(server.web_port) as page:
        ann = server.player("Ann")
        ann("+charset utf-8")
        page.log_in("Bob")
        ann(f"say {TEXT}")
        page.expect(f'Ann says, "{TEXT}"')
        page.send(line=f"page Ann={TEXT}")
        ann.expect(f"Bob pages: {TEXT}")
        assert ann.received("Comm.Channel.Text")[-1]["text"] == f"Bob pages: {TEXT}"

    decoder, wire = Decoder(), ann.raw
    read = [m for at in range(0, len(wire), 65_536) for m in decoder.feed(wire[at : at + 65_536])]
    assert Line(f"Bob pages: {TEXT}") in read
