"""A flatfile as text, and a place in it."""

import bz2
import calendar
import gzip
import io
import re
import time
import zlib
from functools import cache
from pathlib import Path

from mush.datafile import DataError, decode

LARGEST_BYTES = 1 << 30  # Once unpacked.
END = re.compile(r"\s*\*\*\*END OF DUMP\*\*\*")
OBJECT = re.compile(r"\s*!([0-9]{1,9})[ \t]*\n")
QUOTED = r'"([^"\\]*+(?:\\[\s\S][^"\\]*+)*+)"'

_BLANK = re.compile(r"\s*")
_STRING = re.compile(rf"\s*{QUOTED}[ \t]*\n")
_NUMBER = re.compile(r"\s*(-?[0-9]{1,18})[ \t]*\n")
_NUMBERS = re.compile(r"(?:[ \t]*+-?[0-9]{1,18}+(?![0-9-]))++[ \t]*\n")
_LINE = re.compile(r"(.*)\n")
_ESCAPED = re.compile(r"\\(.)", re.DOTALL)
_MUX_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "e": "\x1b"}


class Source:
    """The text of a flatfile, and how far it has been read."""

    def __init__(self, label: str, text: str) -> None:
        self.label, self.text, self.at = label, text, 0
        self.has_end_mark = True  # Whether a whole file of its kind ends as a flatfile does.

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def need(self, pattern: re.Pattern[str], what: str) -> re.Match[str]:
        if found := self.take(pattern):
            return found
        raise self.error(f"expected {what}")

    def line(self, what: str = "another line") -> str:
        return self.need(_LINE, what)[1]

    def number(self) -> int:
        return int(self.need(_NUMBER, "a number")[1])

    def numbers(self, least: int) -> list[int]:
        """Those on one line."""
        found = self.need(_NUMBERS, f"{least} numbers")
        if len(words := found[0].split()) < least:
            raise self.error(f"expected {least} numbers", found.start())
        return list(map(int, words))

    def string(self, what: str = "text", mux: bool = False) -> str:
        return unescaped(self.need(_STRING, f"{what} in quotes")[1], mux)

    def error(self, problem: str, at: int | None = None) -> DataError:
        """An error that names the line. It never quotes the file, which holds passwords."""
        blank = _BLANK.match(self.text, self.at if at is None else at)
        line = self.text.count("\n", 0, min(blank.end() if blank else 0, len(self.text) - 1)) + 1
        if self.at and self.has_end_mark and "***END OF DUMP***" not in self.text[-200:]:
            problem += "; the file is cut short, with no ***END OF DUMP*** line"
        return DataError(f"{self.label}, line {line}: {problem}")


def unescaped(text: str, mux: bool = False) -> str:
    if "\\" not in text:
        return text
    return _ESCAPED.sub((lambda m: _MUX_ESCAPES.get(m[1], m[1])) if mux else r"\1", text)


@cache
def seconds(text: str) -> int | None:
    """A time as both servers write it, read as UTC, since no file says what its zone is."""
    try:
        return calendar.timegm(time.strptime(re.sub(r"\.[0-9]*", "", text), "%a %b %d %H:%M:%S %Y"))
    except ValueError:
        return None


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
