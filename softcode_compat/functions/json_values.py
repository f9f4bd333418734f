"""Making, reading and changing JSON."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NoReturn

from softcode_compat import lists, scratch_sql
from softcode_compat.errors import NOT_AN_INTEGER, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function
from softcode_compat.values import flag, number, printable, strict_integer

_ERROR = "#-1 JSON ERROR"
_INVALID = "#-1 INVALID JSON"
_BAD_VALUE = "#-1 INVALID VALUE"
_BAD_OPERATION = "#-1 INVALID OPERATION"
_ABSENT = object()
_BOOLEANS = {"0": "false", "false": "false", "1": "true", "true": "true"}
_TYPES = {"text": "string", "integer": "number", "real": "number"} | dict.fromkeys(
    ("true", "false"), "boolean"
)
_LITERALS = ("true", "false", "null")
# An element of json_each(), as JSON again.
_ELEMENT = """CASE WHEN type IN ('true', 'false', 'null') THEN type
    WHEN type = 'text' THEN json_quote(value) ELSE value END"""
_SORT = f"""SELECT json_group_array(json(element)) FROM (
    SELECT {_ELEMENT} AS element FROM json_each(?) ORDER BY json_extract(element, ?))"""
_CHANGES = {"patch": "SELECT json_patch(?, ?)", "remove": "SELECT json_remove(?, ?)", "sort": _SORT}
_WRITES = {name: f"SELECT json_{name}(?, ?, json(?))" for name in ("insert", "replace", "set")}


def _refuse(text: str) -> NoReturn:
    raise ValueError(text)


def _number(text: str) -> float:
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


_DECODER = json.JSONDecoder(
    parse_float=_number, parse_int=_number, parse_constant=_refuse, strict=False
)


def _loaded(text: str, error: str) -> object:
    """As in PennMUSH, whatever follows the first value is ignored."""
    try:
        return _DECODER.raw_decode(text.lstrip())[0]
    except (ValueError, RecursionError):
        raise SoftError(error) from None


def _dumped(value: object) -> str:
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except (ValueError, RecursionError):
        raise SoftError(_BAD_VALUE) from None
    return printable(text)


def _asked(query: str, *values: str) -> str:
    [(answer,)] = scratch_sql.rows(query, *values, error=_ERROR)
    return "" if answer is None else printable(str(answer))


def _quoted(text: str) -> str:
    return re.sub(
        r"\\(?:u(....)|.)", lambda m: rf"\u{m[1].upper()}" if m[1] else m[0], json.dumps(text)
    )


@function("json", takes=Takes.PLAIN)
def json_(f: Frame, type_: str, *data: str) -> str:
    """A JSON string, number, boolean, null, array or object.

    An array takes JSON values, and an object names and values: json(object,hp,json(number,5)).
    """
    match type_.lower() or "string", data:
        case "string", [text]:
            return _quoted(text)
        case "number", [text]:
            number(f, text)
            return text
        case "boolean", [text]:
            return _BOOLEANS.get(text, _BAD_VALUE)
        case "null", [] | [_]:
            return "null" if data in ((), ("null",)) else "#-1"
        case "array", _:
            return _dumped([_loaded(text, _BAD_VALUE) for text in data])
        case "object", _ if len(data) % 2 == 0:
            if not all(data[::2]):
                raise SoftError(_BAD_VALUE)
            pairs = zip(data[::2], data[1::2], strict=True)
            members = (f"{_dumped(k)}:{_dumped(_loaded(v, _BAD_VALUE))}" for k, v in pairs)
            return "{" + lists.joined(f, members, ",") + "}"
        case "string" | "number" | "boolean" | "null" | "object", _:
            raise SoftError("#-1 WRONG NUMBER OF ARGUMENTS")
    raise SoftError("#-1 INVALID TYPE")


@function("isjson", takes=Takes.PLAIN)
def isjson(f: Frame, text: str) -> str:
    """1 if the text is valid JSON."""
    return _asked("SELECT json_valid(?)", text)


def _followed(value: object, path: Sequence[str]) -> object:
    for step in path:
        if isinstance(value, dict):
            value = value.get(step, _ABSENT)
        elif not isinstance(value, list):
            raise SoftError("#-1")
        elif (index := strict_integer(step)) is None:
            raise SoftError(NOT_AN_INTEGER)
        else:
            value = value[index] if 0 <= index < len(value) else _ABSENT
    return value


@function("json_query", takes=Takes.PLAIN)
def json_query(f: Frame, json_: str, action: str = "", *path: str) -> str:
    """Asks JSON for its type or size, to unescape a string, or to get a part or say if it exists.

    get and exists take names and indexes from 0; extract takes one path, such as $.items[0].
    """
    action = action.lower() or "type"
    if action in ("get", "exists", "extract") and not (path and path[0]):
        raise SoftError("#-1 MISSING VALUE")
    match action:
        case "type":
            kind = _asked("SELECT json_type(?)", json_)
            return _TYPES.get(kind, kind)
        case "extract":
            return _asked("SELECT CAST(json_extract(?, ?) AS TEXT)", json_, path[0])
        case "size":
            value = _loaded(json_, _INVALID)
            return str(len(value)) if isinstance(value, list | dict) else flag(value is not None)
        case "unescape":
            value = _loaded(json_, _INVALID)
            return printable(value) if isinstance(value, str) else "#-1"
        case "exists":
            return flag(_followed(_loaded(json_, _INVALID), path) is not _ABSENT)
        case "get":
            value = _followed(_loaded(json_, _INVALID), path)
            return "" if value is _ABSENT else _dumped(value)
    raise SoftError(_BAD_OPERATION)


@function("json_mod", takes=Takes.PLAIN)
def json_mod(f: Frame, json_: str, action: str, path: str, value: str | None = None) -> str:
    """Changed JSON: insert, replace or set a value at a path such as $.hp, or remove what is there.

    sort orders an array by a path within each element; patch merges an object, given as the path.
    """
    action = action.lower()
    if action in _CHANGES:
        return _asked(_CHANGES[action], json_, path)
    if action not in _WRITES:
        raise SoftError(_BAD_OPERATION)
    if value is None:
        raise SoftError("#-1 FUNCTION EXPECTS 4 ARGUMENTS")
    return _asked(_WRITES[action], json_, path, value)


@function("json_map", takes=Takes.PLAIN)
def json_map(f: Frame, attribute: str, json_: str, output_separator: str = " ", *args: str) -> str:
    """Calls an attribute for each part of some JSON.

    %0 is its type, %1 its value, %2 its name or index, and %3 onward are the other arguments.
    """
    routine = f.routine(attribute)
    if routine is None:
        return ""
    query = "SELECT type, CAST(value AS TEXT), coalesce(key, '') FROM json_each(?)"
    parts = scratch_sql.rows(query, json_, error=_INVALID)

    def results() -> Iterator[str]:
        for part in parts:
            kind, value, key = (printable(str(cell)) for cell in part)
            shown = kind if kind in _LITERALS else value
            yield f.call(routine, (_TYPES.get(kind, kind), shown, key, *args))

    return lists.joined(f, results(), output_separator)
