"""Settings from flags, the environment and a TOML file, in that order of precedence."""

import contextlib
import difflib
import enum
import tomllib
import types
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

import attrs

from mush.datafile import BadValue, DataError, read_toml, structure

T = TypeVar("T")

# A dotted key and its text, then optionally the flag that gave it.
Override = tuple[str, str] | tuple[str, str, str]

_PREFIX = "MUSH_"
_NOT_SETTINGS = ("MUSH_WIZARD_PASSWORD", "MUSH_BOT_PASSWORD", "MUSH_CONFIG")
_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


class _Given(NamedTuple):
    value: object
    origin: str


def load_settings(
    cls: type[T], file: Path | None, environ: Mapping[str, str], overrides: Sequence[Override]
) -> T:
    """Build `cls`, an attrs class of sections whose fields all have defaults.

    A wrong key or type is refused even where something later overrides it.
    """
    defaults = cls()
    kinds = dict(_leaves(defaults))
    given: dict[str, _Given] = {}
    for key, entry in (
        *(_from_file(file, kinds) if file else ()),
        *_from_environment(environ, kinds),
        *_from_overrides(overrides, kinds),
    ):
        structure(entry.value, kinds[key], entry.origin, key)
        given[key] = entry
    return _apply(defaults, given, "")


def _leaves(section: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for field in attrs.fields(attrs.resolve_types(type(section))):
        value = getattr(section, field.name)
        if attrs.has(type(value)):
            yield from _leaves(value, f"{prefix}{field.name}.")
        else:
            yield prefix + field.name, field.type


def _apply(section: T, given: Mapping[str, _Given], prefix: str) -> T:
    cls: Any = type(section)
    values = {field.name: getattr(section, field.name) for field in attrs.fields(cls)}
    for name, default in values.items():
        if attrs.has(type(default)):
            values[name] = _apply(default, given, f"{prefix}{name}.")
        elif prefix + name in given:
            values[name] = given[prefix + name].value
    try:
        return structure(values, type(section), "", prefix.removesuffix("."))
    except BadValue as error:
        # A rule that spans several keys blames everything that set one of its section.
        blamed = [error.key] if error.key in given else [k for k in given if k.startswith(prefix)]
        origins = dict.fromkeys(given[key].origin for key in blamed)
        raise BadValue(", ".join(origins), error.key, error.problem) from None


def _from_file(file: Path, kinds: Mapping[str, Any]) -> Iterator[tuple[str, _Given]]:
    seen = set()
    for written, value in _entries(read_toml(file), kinds, ""):
        key = _known(written, kinds, str(file))
        if key in seen:
            raise BadValue(str(file), written, "is given twice")
        seen.add(key)
        yield key, _Given(value, str(file))


def _entries(
    table: Mapping[str, object], kinds: Mapping[str, Any], prefix: str
) -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        key = prefix + name
        # A misspelt section is opened too, so that the suggestion can use the key inside it.
        misspelt = bool(value) and not prefix and _normal(key) not in kinds
        if isinstance(value, dict) and (misspelt or _keys_under(key, kinds)):
            yield from _entries(value, kinds, key + ".")
        else:
            yield key, value


def _from_environment(
    environ: Mapping[str, str], kinds: Mapping[str, Any]
) -> Iterator[tuple[str, _Given]]:
    keys = {_PREFIX + key.replace(".", "_").upper(): key for key in kinds}
    for name, text in environ.items():
        if not name.startswith(_PREFIX) or name in _NOT_SETTINGS:
            continue
        key = keys.get(name.upper())
        if key is None:
            near = _nearest(
                name.removeprefix(_PREFIX).lower(), [*kinds, "wizard_password", "config"]
            )
            meant = _PREFIX + near.replace(".", "_").upper()
            raise DataError(f"environment: {name}: unknown setting; did you mean {meant}?")
        yield key, _Given(_parse(text, kinds[key]), f"environment variable {name}")


def _from_overrides(
    overrides: Sequence[Override], kinds: Mapping[str, Any]
) -> Iterator[tuple[str, _Given]]:
    for written, text, *flag in overrides:
        origin = flag[0] if flag else "command line"
        key = _known(written, kinds, origin)
        yield key, _Given(_parse(text, kinds[key]), origin)


def _normal(written: str) -> str:
    return written.strip().lower().replace("-", "_")


def _keys_under(written: str, kinds: Mapping[str, Any]) -> list[str]:
    return [key for key in kinds if key.startswith(_normal(written) + ".")]


def _known(written: str, kinds: Mapping[str, Any], origin: str) -> str:
    key = _normal(written)
    if key in kinds:
        return key
    if inside := _keys_under(key, kinds):
        raise BadValue(origin, written, f"is a section; its settings are {', '.join(inside)}")
    raise BadValue(origin, written, f"unknown setting; did you mean {_nearest(key, list(kinds))}?")


def _nearest(wrong: str, keys: Sequence[str]) -> str:
    """The key most like a wrong one. It also finds a right name in the wrong section."""

    def likeness(key: str) -> tuple[float, float]:
        whole = difflib.SequenceMatcher(None, wrong, key).ratio()
        last = difflib.SequenceMatcher(None, wrong.split(".")[-1], key.split(".")[-1]).ratio()
        return max(whole, last), whole

    return max(keys, key=likeness)


def _parse(text: str, kind: Any) -> object:
    """What the text would be in a file. Text that fits no reading is left to be refused by name."""
    origin, members, word = get_origin(kind), get_args(kind), text.strip()
    if origin in (Union, types.UnionType):
        if types.NoneType in members and word.lower() in ("", "none"):
            return None
        readings = (_parse(text, member) for member in members if member is not types.NoneType)
        return next((reading for reading in readings if not isinstance(reading, str)), text)
    if origin is Literal or isinstance(kind, enum.EnumType):
        choices = members or [member.value for member in kind]
        return next((choice for choice in choices if str(choice).lower() == word.lower()), text)
    if kind is bool:
        return _SWITCHES.get(word.lower(), text)
    with contextlib.suppress(ValueError, RecursionError):
        if kind in (int, float):
            return kind(word)
        if origin and word.startswith(("[", "{")):
            return tomllib.loads(f"value = {word}")["value"]
        if origin in (list, tuple, set, frozenset, Sequence):
            return [_parse(item.strip(), members[0]) for item in word.split(",") if item.strip()]
    return text
