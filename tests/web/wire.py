"""A WebSocket client on a bare socket, written apart from the server's library."""

import http.client
import json
import socket
import struct

from tests.live import PASSWORD, PATIENCE

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10


def fetch(port, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    with connection.getresponse() as response:
        return response.status, response.headers, response.read()


def handshake(host, **headers):
    fields = {
        "Host": host,
        "Upgrade": "websocket",
        "Connection": "Upgrade",
        "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
        "Sec-WebSocket-Version": "13",
        **{name.replace("_", "-"): value for name, value in headers.items()},
    }
    lines = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
    return f"GET /ws HTTP/1.1\r\n{lines}\r\n".encode()


def header(length, opcode=TEXT, final=True):
    """The mask is zero, so the payload follows as it is."""
    if length < 126:
        size = bytes([0x80 | length])
    elif length < 65536:
        size = struct.pack(">BH", 0xFE, length)
    else:
        size = struct.pack(">BQ", 0xFF, length)
    return bytes([0x80 * final | opcode]) + size + bytes(4)


def frame(payload, opcode=TEXT, final=True):
    return header(len(payload), opcode, final) + payload


def message(**fields):
    return frame(json.dumps(fields).encode())


def read_frame(stream):
    """An opcode and a payload, or None at the end."""
    if not (start := stream.read(2)):
        return None
    length = start[1]
    if length >= 126:
        length = int.from_bytes(stream.read(2 if length == 126 else 8))
    return start[0] & 0xF, stream.read(length)


class Socket:
    def __init__(self, port, **headers):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.sendall(handshake(f"127.0.0.1:{port}", **headers))
        self._stream = self.socket.makefile("rb")
        self.status = int(self._stream.readline().split()[1])
        while self._stream.readline().strip():
            pass
        self.messages = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._stream.close()
        self.socket.close()

    def send(self, **fields):
        self.socket.sendall(message(**fields))

    def expect(self, words, key="text"):
        """The next message whose `key` holds the words."""
        while True:
            opcode, payload = read_frame(self._stream)
            assert opcode != CLOSE, self.messages
            if opcode == TEXT:
                self.messages.append(json.loads(payload))
                if words in str(self.messages[-1].get(key)):
                    return self.messages[-1]

    def log_in(self, name):
        self.send(line=f"create {name} {PASSWORD}")
        self.expect("Char.Vitals", "gmcp")

    def close_code(self):
        while (found := read_frame(self._stream))[0] != CLOSE:
            pass
        return int.from_bytes(found[1][:2])
