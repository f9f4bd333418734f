"""A flatfile as text, and a place in it."""

import bz2
import gzip
import io
import re
import zlib
from pathlib import Path

from mush.datafile import DataError, decode

LARGEST_BYTES = 1 << 30  # Once unpacked.
END = re.compile(r"\s*\*\*\*END OF DUMP\*\*\*")
OBJECT = re.compile(r"\s*!([0-9]{1,9})[ \t]*\n")
QUOTED = r'"([^"\\]*+(?:\\[\s\S][^"\\]*+)*+)"'

_BLANK = re.compile(r"\s*")


class Source:
    """The text of a flatfile, and how far it has been read."""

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
        """An error that names the line. It never quotes the file, which holds passwords."""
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
    try:
        return Source(str(file), decode(data, mixed=True))
    except DataError as error:
        raise DataError(f"{file} {error}") from None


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
