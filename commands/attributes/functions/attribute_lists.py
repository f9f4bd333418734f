"""Listing, counting and searching attributes."""

import re

from commands.attributes.functions.attribute_values import holder_named
from commands.attributes.mux_names import attribute_titles
from commands.attributes.searching import holding
from commands.attributes.selecting import readable
from commands.core.mush import executor_of, game_of
from softcode_compat import lists, regexes
from softcode_compat.errors import OUT_OF_RANGE, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function
from softcode_compat.values import integer

_PATTERN = re.compile(r".((?:[^\\:]|\\.)++):", re.DOTALL)


def _names(f: Frame, spec: str, parents: bool, regexp: bool) -> list[str]:
    where, _, pattern = spec.partition("/")

    def fits(name: str) -> bool:
        return regexes.search(f, pattern, name, False) is not None

    obj, wanted = holder_named(f, where), fits if regexp else pattern or "*"
    names = readable(game_of(f), executor_of(f), obj, wanted, parents, stamps=True)
    return attribute_titles(names) if f.mux else list(names)


def _starting_with(f: Frame, spec: str, sign: str) -> dict[str, str]:
    where, _, pattern = spec.partition("/")
    found = readable(game_of(f), executor_of(f), holder_named(f, where), pattern or "*")
    return {name: held.value for name, (_, held) in found.items() if held.value.startswith(sign)}


@function("lattrcmds", takes=Takes.PLAIN)
def lattrcmds(f: Frame, object_and_pattern: str) -> str:
    """The names of an object's attributes that hold $-commands."""
    return lists.joined(f, list(_starting_with(f, object_and_pattern, "$")), " ")


@function("lcmds", takes=Takes.PLAIN)
def lcmds(f: Frame, object_and_pattern: str, separator: str = " ", sign: str = "$") -> str:
    """The patterns of an object's $-commands or, given ^, of its listens, in lower case."""
    texts = _starting_with(f, object_and_pattern, "^" if sign.startswith("^") else "$").values()
    found = [match[1].lower() for text in texts if (match := _PATTERN.match(text))]
    return lists.joined(f, found, "" if separator == "@@" else separator or " ")


def _declare_lists(parents: bool, regexp: bool) -> None:
    def listed(f: Frame, object_and_pattern: str, separator: str = " ") -> str:
        return lists.joined(f, _names(f, object_and_pattern, parents, regexp), separator or " ")

    def counted(f: Frame, object_and_pattern: str) -> str:
        return str(len(_names(f, object_and_pattern, parents, regexp)))

    def some(f: Frame, object_and_pattern: str, start: str, count: str, separator: str = "") -> str:
        first, many = integer(f, start) - 1, integer(f, count)
        if first < 0 or many < 1:
            raise SoftError(OUT_OF_RANGE)
        names = _names(f, object_and_pattern, parents, regexp)
        return lists.joined(f, names[first : first + many], separator or " ")

    which = f"an object's {'own and inherited ' * parents}attributes that match "
    which += "a regular expression." if regexp else "a pattern. In a tree, * crosses levels."
    listed.__doc__, counted.__doc__ = f"The names of {which}", f"The number of {which}"
    some.__doc__ = f"Part of the list of {which}"
    reg, p = "reg" * regexp, "p" * parents
    function(f"{reg}lattr{p}", takes=Takes.PLAIN)(listed)
    function(f"{reg}xattr{p}", takes=Takes.PLAIN)(some)
    function(f"{reg}nattr{p}", *([] if regexp else [f"attr{p}cnt"]), takes=Takes.PLAIN)(counted)


def _declare_grep(name: str, how: str, what: str, cased: bool, parents: bool = False) -> None:
    def grep(f: Frame, object_: str, attributes: str, text: str) -> str:
        among = readable(game_of(f), executor_of(f), holder_named(f, object_), attributes, parents)
        return lists.joined(f, holding(f, among, text, how, cased), " ")

    grep.__doc__ = (
        f"The names of the {'own and inherited ' * parents}attributes that {what}"
        f"{', in any case' * (not cased)}."
    )
    function(name, takes=Takes.PLAIN)(grep)


for _parents in (False, True):
    _declare_lists(_parents, regexp=False)
    _declare_lists(_parents, regexp=True)

for _name, _how, _what in (
    ("grep", "text", "hold the text"),
    ("wildgrep", "wild", "match the wildcard pattern"),
    ("regrep", "regexp", "match the regular expression"),
):
    _declare_grep(_name, _how, _what, cased=True)
    _declare_grep(f"{_name}i", _how, _what, cased=False)

_declare_grep("pgrep", "text", "hold the text", cased=True, parents=True)
