"""One socket passes between two doors, each on a reactor of its own."""

import json
import os
import random
import socket
import zlib
from unittest.mock import Mock

from twisted.internet.selectreactor import SelectReactor

from mush.net import handover, tcp
from mush.net.connection_limiter import Limits

DO_MCCP, COMPRESSION_STARTS = b"\xff\xfd\x56", b"\xff\xfa\x56\xff\xf0"
DO_CHARSET, ASK_FOR_ASCII = b"\xff\xfd\x2a", b"\xff\xfa\x2a\1;US-ASCII\xff\xf0"
REJECTED = b"\xff\xfa\x2a\3\xff\xf0"


def test_a_slow_reader_loses_no_output_and_no_input():
    links, listener, old, new = [], Mock(), SelectReactor(), SelectReactor()

    def accept(link):
        links.append(link)
        return listener

    def factory(reactor):
        return tcp.TelnetFactory(reactor, accept, Limits(), dict, lambda *_: None, 0)

    with socket.create_server(("127.0.0.1", 0)) as port:
        client = socket.create_connection(port.getsockname())
        with port.accept()[0] as served:
            served.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
            old.adoptStreamConnection(served.fileno(), served.family, factory(old))
    with client:
        client.sendall(DO_MCCP + DO_CHARSET + b"say caf\xc3")
        old.iterate(5)
        text = random.Random(1).randbytes(350_000).hex()
        links[0].send(text)
        packed = json.loads(json.dumps(handover.pack(links[0], lambda _: False)))
        assert packed["unsent"]
        handover.adopt(factory(new), {**packed, "descriptor": os.dup(packed["descriptor"])}, accept)
        links[0]._transport.socket.close()
        client.sendall(ASK_FOR_ASCII + b"\xa9\r\n")
        new.iterate(5)
        listener.line_received.assert_called_once_with("say café")
        assert links[1].terminal.protocols == ("telnet",)
        links[1].send("After.")
        links[1].close()
        wire = b""
        client.setblocking(False)
        for _ in range(10_000):
            new.iterate(0.002)
            try:
                if not (data := client.recv(1 << 20)):
                    break
                wire += data
            except BlockingIOError:
                pass
    first = zlib.decompressobj()
    before = first.decompress(wire.partition(COMPRESSION_STARTS)[2])
    assert before.partition(b"\xff\xf0")[2] == f"{text}\r\n".encode()
    assert (
        zlib.decompress(first.unused_data.removeprefix(COMPRESSION_STARTS))
        == REJECTED + b"After.\r\n"
    )
