"""Reads a PCRE pattern once, and writes it for each engine in syntax that leaves nothing to them.

Flags, case, named groups and shorthand sets are all resolved here, so the engines cannot differ
on them.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from softcode_compat import pcre_sets as sets
from softcode_compat.pcre_sets import Range

TOO_LARGE = "regular expression is too large"
NO_CLOSER, NO_OPENER = "missing closing parenthesis", "unmatched closing parenthesis"
NOT_REPEATABLE = "quantifier does not follow a repeatable item"
_NO_GROUP = "reference to non-existent subpattern"
_BAD_RANGE = "invalid range in character class"

_DEEPEST, _MOST_REPEATS, _MOST_FOLDED = 250, 65_535, 20_000
_QUANTIFIER = re.compile(r"[*+?]|\{([0-9]+)(,([0-9]*))?\}")
_IGNORED = re.compile(r"(?:\\E|\\Q\\E|\(\?#[^)]*\))*")
_IGNORED_IF_EXTENDED = re.compile(r"(?:\\E|\\Q\\E|\(\?#[^)]*\)|[\t-\r ]|#[^\n]*)*")
_QUOTED = re.compile(r"\\Q(.*?)(?:\\E|\Z)", re.DOTALL)
_POSIX = re.compile(r"\[:(\^?)([^]]{0,32}):\]")
_PROPERTY = re.compile(r"\\[pP](?:\{\^?[A-Za-z_&]+\}|[A-Za-z])")
_CODE = re.compile(r"x\{([0-9a-fA-F]+)\}|x([0-9a-fA-F]{0,2})|o\{([0-7]+)\}|([0-7]{1,3})|c([ -~])")
_NAME = r"[-+]?\w{1,32}"
_REFERENCE = re.compile(
    rf"\\k[<{{']({_NAME})[>}}']|\\g\{{({_NAME})\}}|\\g(-?[0-9]{{1,5}})|\(\?P=({_NAME})\)", re.ASCII
)
_NUMBERED = re.compile(r"\\([1-9][0-9]{0,4})")
_CALL = re.compile(
    rf"\\g[<']({_NAME})[>']|\(\?(?:&|P>)({_NAME})\)|\(\?(R|[-+]?[0-9]{{1,5}})\)", re.ASCII
)
_NAMED = re.compile(r"\?(?:P?<([A-Za-z_]\w*)>|'([A-Za-z_]\w*)')", re.ASCII)
_FLAGS = re.compile(r"\?(\^?[imsxnJU]*)(?:-([imsxnJU]*))?([:)])")
_SPECIAL = re.compile(r"\?(?:<?[=!]|[>|])")
_CONDITION = re.compile(rf"\?\([<']?({_NAME})[>']?\)", re.ASCII)
_VERB = re.compile(r"\(\*(?:F|FAIL|PRUNE|SKIP)\)")
_CONTROLS = {"a": 7, "e": 27, "f": 12, "n": 10, "r": 13, "t": 9}

_WORD = "[0-9A-Z_a-z]"
_WORD_START, _WORD_END = f"(?<!{_WORD})(?={_WORD})", f"(?<={_WORD})(?!{_WORD})"
_END = (r"\z", r"(?=\n?\Z)")
# Each for RE2, if it can, and then for `regex`.
_ASSERTIONS: dict[str, tuple[str | None, str]] = {
    r"\A": (r"\A", r"\A"),
    r"\z": (r"\z", r"\Z"),
    r"\Z": _END,
    r"\b": (r"\b", f"(?:{_WORD_START}|{_WORD_END})"),
    r"\B": (None, f"(?!{_WORD_START}|{_WORD_END})"),
    r"\G": (None, r"\G"),
    r"\K": (None, r"\K"),
    "[[:<:]]": (None, _WORD_START),
    "[[:>:]]": (None, _WORD_END),
}
_LINE_ANCHORS = {"^": ("(?m:^)", r"(?:\A|(?<=\n)(?!\Z))"), "$": ("(?m:$)", r"(?=\n|\Z)")}
_LINE_BREAK = f"(?>\\r\\n|[{sets.written(sets.SHORTHANDS['v'])}])"


class BadPattern(Exception):
    """Its text is PCRE2's."""


class Translation(NamedTuple):
    linear: str | None  # For RE2, if it can run it.
    backtracking: str  # For the `regex` package.
    size: int  # With repeats written out, as `regex` does.
    names: Mapping[str, int]
    minds_last_newline: bool  # RE2 is then wrong for a text that ends in one.


class _Piece(NamedTuple):
    linear: str | None
    backtracking: str
    least: int = 1  # Characters that it takes.
    fixed: bool = True  # It always takes so many.
    size: int = 1
    repeatable: bool = True


_ANY, _NOT_NEWLINE = _Piece("(?s:.)", "(?s:.)"), _Piece(r"[^\n]", r"[^\n]")


def translate(pattern: str, cased: bool, old: bool = False) -> Translation:
    """`old` reads it as TinyMUX's older PCRE does, which forgives more. Raises `BadPattern`."""
    reader = _Reader(pattern, old, None)
    whole = reader.whole(cased)
    if reader.refers:  # A reference may come before its group.
        whole = _Reader(pattern, old, reader).whole(cased)
    return Translation(
        whole.linear, whole.backtracking, whole.size, reader.names, reader.minds_last_newline
    )


def _joined(pieces: list[_Piece], between: str) -> _Piece:
    linear, widths = [piece.linear for piece in pieces], [piece.least for piece in pieces]
    return _Piece(
        None if None in linear else between.join(map(str, linear)),
        between.join(piece.backtracking for piece in pieces),
        min(widths) if between else sum(widths),
        all(piece.fixed for piece in pieces) and not (between and len(set(widths)) > 1),
        sum(piece.size for piece in pieces),
    )


def _grouped(opener: str, inner: _Piece, linear: bool = True) -> _Piece:
    return inner._replace(
        linear=f"{opener}{inner.linear})" if linear and inner.linear is not None else None,
        backtracking=f"{opener}{inner.backtracking})",
        size=inner.size + 1,
    )


class _Reader:
    def __init__(self, text: str, old: bool, earlier: "_Reader | None") -> None:
        self.text, self.at, self.old, self.earlier = text, 0, old, earlier
        self.flags: set[str] = set()
        self.names: dict[str, int] = {}
        self.groups = self.depth = self.folded = 0
        self.refers = self.minds_last_newline = False

    def whole(self, cased: bool) -> _Piece:
        self.flags = set() if cased else {"i"}
        found = _joined(self._branches(), "|")
        if self.at < len(self.text):
            raise BadPattern(NO_OPENER)
        return found

    def _take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if found := token.match(self.text, self.at):
            self.at = found.end()
        return found

    def _passes(self, text: str) -> bool:
        if found := self.text.startswith(text, self.at):
            self.at += len(text)
        return found

    def _branches(self, same_numbers: bool = False) -> list[_Piece]:
        first = most = self.groups
        found = [self._sequence()]
        while self._passes("|"):
            if same_numbers:
                most, self.groups = max(most, self.groups), first
            found.append(self._sequence())
        self.groups = max(most, self.groups)
        return found

    def _sequence(self) -> _Piece:
        pieces: list[_Piece] = []
        while True:
            self._take(_IGNORED_IF_EXTENDED if "x" in self.flags else _IGNORED)
            if self.text[self.at : self.at + 1] in ("", "|", ")"):
                return _joined(pieces, "")
            if quantifier := self._take(_QUANTIFIER):
                if not (pieces and pieces[-1].repeatable):
                    raise BadPattern(NOT_REPEATABLE)
                pieces[-1] = self._repeated(pieces[-1], quantifier)
            elif quoted := self._take(_QUOTED):
                pieces += [self._literal(ord(character)) for character in quoted[1]]
            else:
                pieces.append(self._atom())

    def _repeated(self, piece: _Piece, quantifier: re.Match[str]) -> _Piece:
        counts = [int(count[:9]) for count in (quantifier[1], quantifier[3]) if count]
        if max(counts, default=0) > _MOST_REPEATS:
            raise BadPattern("number too big in {} quantifier")
        if counts != sorted(counts):
            raise BadPattern("numbers out of order in {} quantifier")
        least = counts[0] if counts else int(quantifier[0] == "+")
        exact = bool(counts) and (not quantifier[2] or counts[1:] == [least])
        greedy_only = self._passes("+")
        lazy = not greedy_only and self._passes("?") != ("U" in self.flags)
        mark = quantifier[0] + ("+" if greedy_only else "?" if lazy else "")
        # RE2 has its own idea of when to stop repeating what can be empty.
        linear = not greedy_only and (piece.least > 0 or quantifier[0] == "?")
        return _Piece(
            f"{piece.linear}{mark}" if linear and piece.linear is not None else None,
            piece.backtracking + mark,
            piece.least * least,
            piece.fixed and exact,
            piece.size * (least + 1),
            repeatable=False,
        )

    def _atom(self) -> _Piece:
        character = self.text[self.at]
        if character in "\\([" and (piece := self._reference() or self._assertion()):
            return piece
        if character == "[":
            return self._set()
        if character == "\\":
            return self._escape()
        self.at += 1
        if character == "(":
            return self._group()
        if character == ".":
            return _ANY if "s" in self.flags else _NOT_NEWLINE
        if character not in "^$":
            return self._literal(ord(character))
        by_line = "m" in self.flags
        self.minds_last_newline |= by_line == (character == "^")
        usual = _END if character == "$" else _ASSERTIONS[r"\A"]
        return _Piece(*(_LINE_ANCHORS[character] if by_line else usual), 0, repeatable=False)

    def _assertion(self) -> _Piece | None:
        for written, spellings in _ASSERTIONS.items():
            if self._passes(written):
                self.minds_last_newline |= spellings is _END
                return _Piece(*spellings, 0, repeatable=False)
        verb = self._take(_VERB)
        return _Piece(None, verb[0], 0, repeatable=False) if verb else None

    def _number(self, name: str) -> int:
        """The group that a name, a number or a relative number means."""
        self.refers = True
        if self.earlier is None:
            return 0
        if not name.lstrip("+-").isdecimal():
            number = self.earlier.names.get(name, -1)
        elif name[0] in "+-":
            number = (self.groups + int(name) + (name[0] == "-")) or -1
        else:
            number = int(name)
        if not 0 <= number <= self.earlier.groups:
            raise BadPattern(_NO_GROUP)
        return number

    def _reference(self) -> _Piece | None:
        if call := self._take(_CALL):
            name = call[call.lastindex or 0]
            number = 0 if call[0] == "(?R)" else self._number(name)
            return _Piece(None, f"(?{number or 'R'})", 0, False)
        found = _NUMBERED.match(self.text, self.at)
        if found and (int(found[1]) <= max(self.groups, 9) or found[1][0] in "89"):
            self.at = found.end()
        elif not (found := self._take(_REFERENCE)):
            return None
        if not (number := self._number(found[found.lastindex or 0])) and self.earlier:
            raise BadPattern(_NO_GROUP)
        return _Piece(None, f"(?{'i' * ('i' in self.flags)}:\\g<{number}>)", 0, False)

    def _literal(self, code: int) -> _Piece:
        others = sets.other_cases(code, code) if "i" in self.flags else []
        text = f"[{sets.written([(code, code), *others])}]" if others else sets.spelled(code)
        return _Piece(text, text)

    def _escape(self) -> _Piece:
        if self._passes(r"\R"):
            return _Piece(None, _LINE_BREAK, 1, False)
        if self._passes(r"\X"):
            return _Piece(None, r"\X", 1, False)
        if self._passes(r"\N"):
            return _NOT_NEWLINE
        if self._passes(r"\C"):  # A byte could be half a character, so it takes a whole one.
            return _ANY
        found = self._member()
        return (
            self._literal(found) if isinstance(found, int) else _Piece(f"[{found}]", f"[{found}]")
        )

    def _member(self) -> int | str:
        """The next character's code, or a named set as it is written between brackets."""
        if found := self._take(_PROPERTY):
            return found[0]
        if found := self._take(_POSIX):
            name = "alpha" if "i" in self.flags and found[2] in ("lower", "upper") else found[2]
            if name not in sets.POSIX:
                raise BadPattern("unknown POSIX class name")
            return sets.written(sets.opposite(sets.POSIX[name]) if found[1] else sets.POSIX[name])
        if not self._passes("\\"):
            self.at += 1
            return ord(self.text[self.at - 1])
        if found := self._take(_CODE):
            if found[5]:
                return ord(found[5].upper()) ^ 0x40
            code = int(found[found.lastindex or 0][:20] or "0", 16 if found[0][0] == "x" else 8)
            if code > 0x10FFFF or 0xD800 <= code < 0xE000:
                raise BadPattern(r"character code point value in \x{} or \o{} is too large")
            return code
        if not (letter := self.text[self.at : self.at + 1]):
            raise BadPattern("\\ at end of pattern")
        self.at += 1
        if letter in sets.SHORTHANDS:
            return sets.written(sets.SHORTHANDS[letter])
        if letter in _CONTROLS or letter == "b":
            return _CONTROLS.get(letter, 8)
        if letter in "FLlUu" and not self.old:
            raise BadPattern(r"PCRE2 does not support \F, \L, \l, \N{name}, \U, or \u")
        if letter.isascii() and letter.isalpha() and not self.old:
            raise BadPattern("unrecognized character follows \\")
        return ord(letter)

    def _set(self) -> _Piece:
        if _POSIX.match(self.text, self.at):
            raise BadPattern("POSIX named classes are supported only within a class")
        began = self.at
        self.at += 1
        negated, named = self._passes("^"), ""
        ranges: list[Range] = []
        while not ((ranges or named) and self._passes("]")):
            if self.at >= len(self.text):
                raise BadPattern("missing terminating ] for character class")
            if quoted := self._take(_QUOTED):
                ranges += [(ord(each), ord(each)) for each in quoted[1]]
            elif not self._passes(r"\E"):
                named += self._range(ranges)
        if "i" in self.flags:
            self.folded += sum(min(high - low, 3000) for low, high in ranges)
            if self.folded > _MOST_FOLDED:
                raise BadPattern(TOO_LARGE)
            ranges += [other for each in ranges for other in sets.other_cases(*each)]
        text = f"[{'^' * negated}{named}{sets.written(ranges)}]"
        return _Piece(text, text, size=1 + (self.at - began) // 32)

    def _range(self, ranges: list[Range]) -> str:
        """Add a set's next character or range to the ranges, and return any named sets."""
        ends = [self._member()]
        if self.text[self.at + 1 : self.at + 2] not in ("", "]") and self._passes("-"):
            ends.append(self._member())
        low, high = ends[0], ends[-1]
        if isinstance(low, int) and isinstance(high, int):
            if low > high:
                raise BadPattern("range out of order in character class")
            ranges.append((low, high))
            return ""
        if len(ends) > 1 and not self.old:
            raise BadPattern(_BAD_RANGE)
        ranges += [
            (end, end) for end in (*ends, *[ord("-")] * (len(ends) - 1)) if isinstance(end, int)
        ]
        return "".join(end for end in ends if isinstance(end, str))

    def _group(self) -> _Piece:
        outer = self.flags
        if flags := self._take(_FLAGS):
            kept = outer - set("imsxn") if "^" in flags[1] else outer
            self.flags = (kept | set(flags[1])) - set(flags[2] or "") - {"^"}
            if flags[3] == ")":
                return _Piece("", "", 0, repeatable=False)
        self.depth += 1
        if self.depth > _DEEPEST:
            raise BadPattern("parentheses are too deeply nested")
        opener = "(?:" if flags else self._opener()
        branches = self._branches(same_numbers=opener == "(?|")
        if not self._passes(")"):
            raise BadPattern(NO_CLOSER)
        self.flags, self.depth = outer, self.depth - 1
        if opener in ("(?<=", "(?<!") and not all(branch.fixed for branch in branches):
            raise BadPattern("lookbehind assertion is not fixed length")
        found = _grouped(opener, _joined(branches, "|"), opener in ("(", "(?:"))
        if opener.startswith("(?("):
            return found._replace(least=0, fixed=False)
        return found._replace(least=0, fixed=True) if opener[-1] in "=!" else found

    def _opener(self) -> str:
        """How the group that has just been opened starts, for the engines."""
        if special := self._take(_SPECIAL):
            return f"({special[0]}"
        if condition := self._take(_CONDITION):
            return f"(?({'DEFINE' if condition[1] == 'DEFINE' else self._number(condition[1])})"
        if _SPECIAL.match(self.text, self.at + 2) and self._passes("?("):
            return f"(?{self._group().backtracking}"
        if named := self._take(_NAMED):
            number = self.names.setdefault(named[1] or named[2], self.groups + 1)
            if number != self.groups + 1 and "J" not in self.flags:
                raise BadPattern(
                    "two named subpatterns have the same name (PCRE2_DUPNAMES not set)"
                )
        elif self._passes("?"):
            raise BadPattern("unrecognized character after (? or (?-")
        elif "n" in self.flags:
            return "(?:"
        self.groups += 1
        return "("
