"""Read TOML files into attrs classes, strictly, naming the file and key of any mistake."""

import difflib
import enum
import json
import math
import pickle
import re
import tomllib
import types
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin

import attrs

T = TypeVar("T")

MAX_FILE_BYTES = 4 * 1024 * 1024
TOO_LARGE = f"is larger than the limit of {MAX_FILE_BYTES >> 20} MiB"

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "latin-1")
_LATIN_1 = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}  # From escaped bytes.
_MAX_SHOWN = 60
_MOST_REMEMBERED = 128 * 1024  # Characters in a file whose parsing is kept for the next read.
_RATIO = re.compile(r"[+-]?[0-9]{1,30}(\.[0-9]{1,30}|/0{0,30}[1-9][0-9]{0,30})?")
_PASTED = {
    "\u201c": 'curly quotes; type straight ones (")',
    "\u201d": 'curly quotes; type straight ones (")',
    "\u2018": 'curly quotes; type straight ones (")',
    "\u2212": "a typeset minus; type a hyphen (-)",
    "\u2013": "a dash; type a hyphen (-)",
    "```": "a code fence; remove it, and the one that closes it",
}
_KINDS: dict[Any, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    Path: "a path",
    Fraction: 'a number or a fraction such as "3/2"',
}


class DataError(Exception):
    """A mistake in a file or setting, worded for the person who must fix it."""


class BadValue(DataError):
    """A mistake at one dotted key; the key is empty when the whole document is at fault."""

    def __init__(self, source: str, key: str, problem: str) -> None:
        super().__init__(source, key, problem)
        self.key = key
        self.problem = problem

    def __str__(self) -> str:
        return ": ".join(part for part in self.args if part)


def decode(content: bytes, mixed: bool = False) -> str:
    """A file's text, whichever way its editor saved it, with no BOM and with Unix line ends.

    `mixed` is for a flatfile, which holds each player's text in UTF-8 or Latin-1 as they sent it.
    """
    if content.isascii() and b"\0" not in content:
        encoding = "ascii"  # As the shipped files are. Loading chardet takes a tenth of a second.
    else:
        import chardet

        whole = content + b"  "  # Or an accent in the last byte passes for UTF-8 that is cut short.
        found = chardet.detect(
            whole, include_encodings=_ENCODINGS, max_bytes=len(whole), prefer_superset=True
        )
        encoding = found["encoding"] or "latin-1"  # PennMUSH's colour codes look like binary.
    try:
        if mixed and not encoding.lower().startswith("utf-16"):
            content = content.decode("utf-8", "surrogateescape").translate(_LATIN_1).encode()
            encoding = "utf-8"
        return content.decode(encoding).lstrip("\ufeff").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        raise DataError(f"is not valid {error.encoding.upper()}, at byte {error.start}") from None


def read_text(path: Path | Traversable) -> str:
    """The text of a file of at most MAX_FILE_BYTES. Its errors leave the file's name to you."""
    if path.is_dir():
        raise DataError("is a folder, not a file")
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise DataError("no such file") from None
    except OSError as error:
        raise DataError(f"cannot be read: {error.strerror or error}") from None
    return text_of(content)


def text_of(content: bytes) -> str:
    """The text of a file's bytes, as `read_text` gives it."""
    if len(content) > MAX_FILE_BYTES:
        raise DataError(TOO_LARGE)
    return decode(content).replace("\r", "\n")


def read_toml(path: Path | Traversable) -> dict[str, Any]:
    """Parse a file of at most MAX_FILE_BYTES, however its editor saved it."""
    try:
        # Accents stored apart and no-break spaces look right, but make names that nobody can type.
        text = unicodedata.normalize("NFC", read_text(path)).replace("\u00a0", " ")
    except DataError as error:
        raise DataError(f"{path}: {error}") from None
    try:
        if len(text) > _MOST_REMEMBERED:
            return tomllib.loads(text)
        return cast(dict[str, Any], pickle.loads(_parsed(text)))
    except ValueError as error:
        last_line = text.rstrip("\n").count("\n") + 1
        problem = str(error).replace("at end of document", f"at line {last_line}, the end")
        raise DataError(f"{path}: is not valid TOML: {problem}{_pasted(text, problem)}") from None
    except RecursionError:
        raise DataError(f"{path}: is nested too deeply") from None


def structure(raw: object, cls: type[T], source: str, at: str = "") -> T:
    """Build `cls` from parsed data that sits at the key path `at` in the file `source`."""
    try:
        return cast(T, _build(raw, cls))
    except _Mistake as mistake:
        raise BadValue(source, (at + mistake.path).removeprefix("."), mistake.problem) from None


def between(
    low: float | Fraction, high: float | Fraction
) -> Callable[[object, "attrs.Attribute[Any]", Any], None]:
    """An attrs validator for a number from `low` to `high` inclusive; None passes."""

    def check(_instance: object, attribute: "attrs.Attribute[Any]", value: Any) -> None:
        if value is not None and not low <= value <= high:
            raise ValueError(f"'{attribute.name}' must be from {low} to {high}, got {value}")

    return check


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else all of them."""
    spellings = {name.casefold(): name for name in known}
    if near := difflib.get_close_matches(word.casefold(), spellings, n=1):
        return f"did you mean {spellings[near[0]]}?"
    return "choose from " + ", ".join(spellings.values()) if spellings else "none is allowed here"


@lru_cache(maxsize=64)
def _parsed(text: str) -> bytes:
    """Kept by content, so that an edit is seen, and pickled, so that each reader has a copy."""
    return pickle.dumps(tomllib.loads(text))


def _pasted(text: str, problem: str) -> str:
    """Names what a web page or word processor left where the parser stopped: it is hard to see."""
    if place := re.search(r"at line (\d+), column (\d+)", problem):
        rest = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :]
        for mark, cause in _PASTED.items():
            if rest.startswith(mark):
                return f". It has {cause}"
    return ""


class _Mistake(Exception):
    """Gathers its key path on the way out of nested values."""

    def __init__(self, problem: str, path: str = "") -> None:
        self.problem = problem
        self.path = path


def _expected(kind: str, raw: object) -> _Mistake:
    if isinstance(raw, Mapping):
        shown = "a table"
    elif isinstance(raw, list | tuple):
        shown = "a list"
    elif isinstance(raw, str | bool):
        shown = json.dumps(raw, ensure_ascii=False)
    elif isinstance(raw, int) and raw.bit_length() > 128:
        shown = "a huge number"
    else:
        shown = str(raw)
    if len(shown) > _MAX_SHOWN:
        shown = shown[:_MAX_SHOWN] + "..."
    return _Mistake(f"expected {kind}, got {shown}")


def _child(raw: object, cls: Any, step: str) -> Any:
    try:
        return _build(raw, cls)
    except _Mistake as mistake:
        mistake.path = step + mistake.path
        raise


def _scalar(raw: object, cls: Any) -> object:
    if type(raw) is int and raw.bit_length() > 128:
        raise _expected(_KINDS[cls], raw)
    if type(raw) is float and not math.isfinite(raw):
        raise _expected(_KINDS[cls], raw)
    if type(raw) is cls or (cls in (str, Path) and isinstance(raw, cls)):
        return raw
    if cls is float and type(raw) is int:
        return float(raw)
    if cls is Path and isinstance(raw, str) and raw:
        return Path(raw)
    if cls is Fraction:
        # Through str, so that 0.1 is a tenth and not the float nearest to it.
        if type(raw) in (int, float):
            return Fraction(str(raw))
        if isinstance(raw, str) and _RATIO.fullmatch(raw.strip()):
            return Fraction(raw)
    raise _expected(_KINDS[cls], raw)


def _is_choice(cls: Any) -> bool:
    return get_origin(cls) is Literal or (isinstance(cls, type) and issubclass(cls, enum.Enum))


@cache
def _choices(cls: Any) -> list[tuple[object, object]]:
    """Each allowed value as it is written, and as it is kept."""
    return [
        (item.value if isinstance(item, enum.Enum) else item, item) for item in get_args(cls) or cls
    ]


def _choice(raw: object, cls: Any) -> object:
    for written, item in _choices(cls):
        if raw is item or (type(raw) is type(written) and raw == written):
            return item
    if isinstance(raw, str):
        for written, item in _choices(cls):
            if isinstance(written, str) and raw.casefold() == written.casefold():
                return item
    raise _expected(_kind(cls), raw)


def _kind(cls: Any) -> str:
    if _is_choice(cls):
        return "one of " + ", ".join(str(written) for written, _ in _choices(cls))
    return _KINDS.get(cls) or ("a list" if _is_list(cls) else "a table")


def _is_list(cls: Any) -> bool:
    return get_origin(cls) in (list, tuple, set, frozenset, Sequence)


def _list(raw: object, cls: Any) -> object:
    if not isinstance(raw, list | tuple | set | frozenset):
        raise _expected("a list", raw)
    container, item_types = get_origin(cls), get_args(cls)
    if container is not tuple or item_types[-1] is Ellipsis:
        item_types = item_types[:1] * len(raw)
    elif len(raw) != len(item_types):
        raise _Mistake(f"expected a list of {len(item_types)}, got {len(raw)}")
    # Items count from 1, as the person reading the file would count them.
    items = [
        _child(item, item_type, f"[{number}]")
        for number, (item, item_type) in enumerate(zip(raw, item_types, strict=True), 1)
    ]
    return tuple(items) if container is Sequence else container(items)


def _is_table(cls: Any) -> bool:
    return get_origin(cls) in (dict, Mapping)


def _table(raw: object, cls: Any) -> dict[object, object]:
    if not isinstance(raw, Mapping):
        raise _expected("a table", raw)
    key_type, value_type = get_args(cls)
    table: dict[object, object] = {}
    for written, value in raw.items():
        # TOML keys are always text, even those that stand for numbers.
        numbered = key_type is int and re.fullmatch(r"-?[0-9]{1,18}", str(written))
        key = int(written) if numbered else _child(written, key_type, f".{written}")
        if key in table:
            raise _Mistake("is given twice", f".{written}")
        table[key] = _child(value, value_type, f".{written}")
    return table


def _is_union(cls: Any) -> bool:
    return get_origin(cls) in (Union, types.UnionType)


def _union(raw: object, cls: Any) -> object:
    if raw is None and types.NoneType in get_args(cls):
        return None
    members = [member for member in get_args(cls) if member is not types.NoneType]
    if len(members) == 1:
        return _build(raw, members[0])
    for member in sorted(members, key=lambda member: member is not type(raw)):
        try:
            return _build(raw, member)
        except _Mistake as mistake:
            # The shape matched and the fault is inside, which is the more useful thing to say.
            if mistake.path:
                raise
    raise _expected(" or ".join(_kind(member) for member in members), raw)


def _record(raw: object, cls: Any) -> object:
    if isinstance(raw, cls):
        return raw
    if not isinstance(raw, Mapping):
        raise _expected("a table", raw)
    fields = _fields(cls)
    values: dict[str, object] = {}
    for key, value in raw.items():
        field = fields.get(str(key).casefold())
        if field is None:
            hint = suggest(str(key), (known.alias for known in fields.values()))
            raise _Mistake(f"unknown key; {hint}", f".{key}")
        if field.alias in values:
            raise _Mistake("is given twice, in different letter case", f".{key}")
        values[field.alias] = _child(value, field.type or Any, f".{key}")
    for field in fields.values():
        if field.default is attrs.NOTHING and field.alias not in values:
            raise _Mistake("is missing", f".{field.alias}")
    try:
        return cls(**values)
    except ValueError as error:
        raise _refusal(error, raw) from None


def _refusal(error: ValueError, keys: Iterable[object]) -> _Mistake:
    """Validators start their message with the field's name in quotes: move it to the path."""
    problem = str(error.args[0]) if error.args else "is not allowed"
    if named := re.fullmatch(r"'(\w+)' (.+)", problem, re.DOTALL):
        for key in keys:
            if str(key).casefold() == named[1].casefold():
                return _Mistake(named[2], f".{key}")
    return _Mistake(problem)


def _build(raw: object, cls: Any) -> Any:
    return _builder_for(cls)(raw, cls)


@cache
def _builder_for(cls: Any) -> Callable[[object, Any], object]:
    if cls is object or cls is Any:
        return lambda raw, _: raw
    if cls in _KINDS:
        return _scalar
    if _is_choice(cls):
        return _choice
    for fits, build in ((_is_union, _union), (_is_list, _list), (_is_table, _table)):
        if fits(cls):
            return build
    if attrs.has(cls):
        return _record
    raise TypeError(f"{cls} cannot be read from a data file")


@cache
def _fields(cls: Any) -> dict[str, Any]:
    return {f.alias.casefold(): f for f in attrs.fields(attrs.resolve_types(cls)) if f.init}
