"""A flatfile as text, and a place in it."""

import bz2
import codecs
import gzip
import io
import re
import zlib
from pathlib import Path

from mush.datafile import DataError

LARGEST_BYTES = 1 << 30  # Once unpacked.
END = re.compile(r"\s*\*\*\*END OF DUMP\*\*\*")
OBJECT = re.compile(r"\s*!([0-9]{1,9})[ \t]*\n")
QUOTED = r'"([^"\\]*+(?:\\[\s\S][^"\\]*+)*+)"'

_BLANK = re.compile(r"\s*")
_STRAY_BYTES = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


class Source:
    def __init__(self, label: str, text: str) -> None:
        self.label, self.text, self.at = label, text, 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def need(self, pattern: re.Pattern[str], what: str) -> re.Match[str]:
        if found := self.take(pattern):
            return found
        raise self.error(f"expected {what}")

    def error(self, problem: str, at: int | None = None) -> DataError:
        """It never quotes the file, which holds passwords."""
        blank = _BLANK.match(self.text, self.at if at is None else at)
        line = self.text.count("\n", 0, min(blank.end() if blank else 0, len(self.text) - 1)) + 1
        if self.at and "***END OF DUMP***" not in self.text[-200:]:
            problem += "; the file is cut short, with no ***END OF DUMP*** line"
        return DataError(f"{self.label}, line {line}: {problem}")


def open_source(file: Path) -> Source:
    try:
        data = _unpacked(file)
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
        raise DataError(f"cannot read {file}: {reason}") from None
    if len(data) > LARGEST_BYTES:
        raise DataError(f"{file} is larger than the limit of {LARGEST_BYTES >> 20} MB")
    return Source(str(file), _decoded(data).replace("\r\n", "\n"))


def _unpacked(file: Path) -> bytes:
    with file.open("rb") as raw:
        magic = raw.peek(3)
        stream: io.BufferedIOBase = raw
        if magic.startswith(b"\x1f\x8b"):
            stream = gzip.GzipFile(fileobj=raw)
        elif magic.startswith(b"BZh"):
            stream = bz2.BZ2File(raw)
        elif magic.startswith(b"\x1f\x9d"):
            raise DataError(f"{file} was packed by compress: run uncompress on it first")
        data = bytearray()
        while len(data) <= LARGEST_BYTES and (piece := stream.read(1 << 22)):
            data += piece
        return bytes(data)


def _decoded(data: bytes) -> str:
    """UTF-8, except that a byte which is not is Latin-1: old games hold both."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("utf-8-sig", "surrogateescape").translate(_STRAY_BYTES)
