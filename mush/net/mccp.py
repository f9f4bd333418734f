"""MCCP2: everything that the server writes becomes one zlib stream."""

import zlib
from collections.abc import Callable

# About 35 kB for each connection, where zlib's defaults take over 200.
_WINDOW_BITS, _MEMORY_LEVEL = 12, 5


class Compressor:
    __slots__ = ("_stream", "write_plain")

    def __init__(self, write: Callable[[bytes], None]) -> None:
        self.write_plain = write
        self._stream = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL)

    def write(self, data: bytes) -> None:
        self.write_plain(self._stream.compress(data) + self._stream.flush(zlib.Z_SYNC_FLUSH))

    def finish(self) -> None:
        self.write_plain(self._stream.flush())
