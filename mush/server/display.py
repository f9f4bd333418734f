"""The last step for text: fitting it to one player's window, or to their screen reader."""

import functools
import re
import unicodedata

import attrs

from mush.net.link import Terminal
from mush.text import Verbatim, plain, width, wrap
from mush.world.objects import Obj
from mush.world.sessions import is_marked

_FIGHT, _GAME, _NEITHER = "Fight: ", "Game: ", "Text: "
_HANG = "  "
_DEEPEST_INDENT = 8

_ART = re.compile(r"[-=_*#~+|]{4,}|[-=_~]{3}|\.{4,}|[\u2500-\u259f]+|^\s*--\s|\s--\s*$")
_SAYS_SOMETHING = re.compile(r"[A-Za-z0-9]|[^\x00-\x7f]")
# Brackets are silent, so to the ear a mark is only its word.
_SOUNDS_MARKED = re.compile(r"[\W_]*(?:fight|game)(?![a-z])", re.IGNORECASE)


@attrs.frozen
class Display:
    columns: int = 0  # Zero leaves lines whole.
    spoken: bool = False

    def shape(self, lines: list[str]) -> list[str]:
        if self.spoken:
            lines = [said for line in lines if (said := _spoken(line))]
        if not (columns := self.columns):
            return lines
        return [
            line
            if (len(line) <= columns and line.isascii()) or type(line) is Verbatim
            else _wrapped(line, columns, self.spoken)
            for line in lines
        ]

    def is_marked(self, shaped: str) -> bool:
        return shaped.startswith((_FIGHT, _GAME)) if self.spoken else is_marked(shaped)


def display_of(player: Obj | None, terminal: Terminal) -> Display:
    """The player's choices, over what their client reports."""
    chosen = player.data if player else {}
    reader = chosen.get("screenreader", "auto")
    spoken = terminal.screen_reader if reader == "auto" else reader == "on"
    wrap = "off" if terminal.reflows else chosen.get("wrap", "auto")
    if wrap == "auto":
        return Display(terminal.width if terminal.sized and not spoken else 0, spoken)
    return Display(0 if wrap == "off" else int(wrap), spoken)


@functools.lru_cache(maxsize=256)  # A crowd hears one line, in windows of a few sizes.
def _wrapped(text: str, columns: int, spoken: bool) -> str:
    lines: list[str] = []
    for line in text.split("\n"):
        bare = plain(line)
        if (len(bare) if bare.isascii() else width(bare)) <= columns:
            lines.append(line)
            continue
        margin = min(len(bare) - len(bare.lstrip(" ")), _DEEPEST_INDENT)
        first, *rest = wrap(line, columns, _HANG if is_marked(bare) else " " * margin)
        lines += [first, *(map(_unmarked, rest) if spoken else rest)]
    return "\n".join(lines)


@functools.lru_cache(maxsize=256, typed=True)
def _spoken(text: str) -> str:
    lines = []
    for line in text.split("\n"):
        bare = plain(line)
        if is_marked(line):
            mark, _, rest = bare.partition("]")
            lines.append((_GAME if mark == "[Game" else _FIGHT) + " ".join(rest.split()))
        elif type(text) is Verbatim:
            lines.append(_unmarked(bare))
        elif _SAYS_SOMETHING.search(words := " ".join(_ART.sub(" ", bare).split())):
            lines.append(_unmarked(words))
    return type(text)("\n".join(lines))


def _unmarked(line: str) -> str:
    letters = unicodedata.normalize("NFKD", line)
    heard = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return _NEITHER + line if _SOUNDS_MARKED.match(heard) else line
