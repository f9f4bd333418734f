"""What becomes of the words that a person types for others to read.

They keep every character, except %r, %t and %b outside a link, and a bracketed call of a function
that exists. What code says is evaluated, and so is everything if `softcode.speech` says so.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from commands.core.refusal import Refusal
from softcode_compat.frame import Frame
from softcode_compat.scanning import closings

if TYPE_CHECKING:
    from commands.core.mush import Mush

LONGEST = 16_000

# A link runs from one of these to the next space.
_LINK = r"://|(?:(?<!\w)|(?<=%[rtb]))(?:www\.|mailto:)(?=\w)"
_HOST_AND_PATH = r"(?<=\w)\.[a-z]{2,24}/"
_WHOLE_LINK = re.compile(rf"(?:{_LINK})\S*", re.IGNORECASE)
_CODE = re.compile(rf"(?:{_LINK}|{_HOST_AND_PATH})\S*|%[rtb]", re.IGNORECASE)
_CODES = {"%r": "\n", "%t": "\t", "%b": " "}
_CALL_START = re.compile(r"\[ *([^\s\[\](){}]+)\(")
_CALL_END = re.compile(r"\) *\]")
_LONGEST_COLOUR = 64  # A cut falls short of the buffer by up to one colour code.


def are_kept(game: "Mush", frame: Frame) -> bool:
    """Whether the words in the line that is running are kept as typed."""
    if not frame.typed:
        return False
    speech = game.settings.softcode.speech
    return speech == "typed" if speech else not game.imported


def as_typed(game: "Mush", frame: Frame, tail: str) -> str:
    """The end of the running line, with the runs of spaces that TinyMUX's shell took out."""
    typed = frame.typed
    if not (game.mux and "  " in typed and tail and are_kept(game, frame)):
        return tail
    before = len(typed.replace(" ", "")) - len(tail.replace(" ", ""))
    rest = re.sub(rf"\A(?: *[^ ]){{{before}}}", "", typed)
    return rest if tail[0] == " " else rest.lstrip(" ")


def read(
    game: "Mush", frame: Frame, text: str, whole: bool = True, literal: bool = False, spare: int = 0
) -> str:
    """The words that others are to get. They must never be evaluated after this.

    `whole` is false for one side of an =. `literal` is for /noeval, which ] before a line also
    asks for. `spare` is room beyond the usual limit, for a subject.
    """
    literal = literal or frame.command[:1] == "]"
    if not frame.typed:
        return text if literal else game.engine.evaluate(text, frame, whole or not game.mux)
    if not literal:
        if not are_kept(game, frame):
            text = _evaluated(game, frame, text, whole)
        elif "%" in text or "[" in text:
            text = _expanded(game, frame, text, whole, LONGEST + spare)
    if len(text) > LONGEST + spare:
        raise Refusal(f"That was not sent: a message has at most {LONGEST:,} characters.")
    return text


def read_tail(game: "Mush", frame: Frame, tail: str) -> str:
    """As `read`, for the end of a line that has no command, such as one for a channel."""
    return read(game, frame, as_typed(game, frame, tail))


def with_pose(game: "Mush", frame: Frame, tail: str) -> str:
    """A typed `order=pose`: the order is evaluated, and the pose is words."""
    order, equals, pose = partition(game, as_typed(game, frame, tail), "=")
    if frame.typed[0] != "]":
        order = game.engine.evaluate(f"x {order}", frame, True)[2:]  # The verb is no function.
    return order + equals + read(game, frame, pose.lstrip(" "))


def partition(game: "Mush", text: str, separator: str) -> tuple[str, str, str]:
    """As `str.partition`, but a separator in a call of a function does not count."""
    at = text.find(separator)
    for start, end in _calls(game, text):
        if at < start:
            break
        if at < end:
            at = text.find(separator, end)
    return (text, "", "") if at < 0 else (text[:at], separator, text[at + 1 :])


def spaced(text: str) -> str:
    """The text with %r, %t and %b replaced outside its links, and nothing evaluated."""
    return _CODE.sub(lambda code: _CODES.get(code[0].lower(), code[0]), text)


def without_links(text: str) -> str:
    """The text with its links blanked out, in which to look for a separator."""
    return _WHOLE_LINK.sub(lambda link: " " * len(link[0]), text)


def is_cut(game: "Mush", reworded: str, given: str) -> bool:
    """Whether what a format made of the given words may lack their end, for want of room."""
    return len(given) > game.engine.limits.buffer or _is_full(game, reworded)


def _is_full(game: "Mush", result: str) -> bool:
    return len(result) >= game.engine.limits.buffer - _LONGEST_COLOUR * ("\x1b" in result)


def _evaluated(game: "Mush", frame: Frame, code: str, whole: bool) -> str:
    result = game.engine.evaluate(code, frame, whole or not game.mux)
    if result != code and _is_full(game, result):
        notice = (
            f"Softcode gives at most {game.engine.limits.buffer:,} characters: the rest is cut."
        )
        game.sessions.tell(game.world.objects[frame.executor], notice)
    return result


def _calls(game: "Mush", text: str) -> Iterator[tuple[int, int]]:
    """Where each bracketed call of a function that exists starts and ends."""
    ends, end = None, 0
    for opening in _CALL_START.finditer(text):
        if opening.start() >= end and opening[1].upper() in game.engine.functions:
            ends = closings(text, mux=game.mux) if ends is None else ends
            if closed := _CALL_END.match(text, ends.get(opening.end() - 1, len(text))):
                end = closed.end()
                yield opening.start(), end


def _expanded(game: "Mush", frame: Frame, text: str, whole: bool, longest: int) -> str:
    """It stops once it is longer than `longest`."""
    calls = list(_calls(game, text))
    # A NUL, which no line can hold, stands for each call, so that a link runs on past one.
    edges = [0, *(edge for call in calls for edge in call), len(text)]
    prose = "\0".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    result, *rest = spaced(prose).split("\0")
    for (start, end), after in zip(calls, rest, strict=True):
        if len(result) > longest:
            break
        result += _evaluated(game, frame, text[start:end], whole) + after
    return result
