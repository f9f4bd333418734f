"""How every rule set reads its rulebook from data files, checks it, and writes it as JSON."""

import enum
import re
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from importlib.resources.abc import Traversable
from typing import Any, TypeVar, get_args, get_origin

import attrs

from mush.data_folder import data_files
from mush.datafile import BadValue, between, read_toml, structure, suggest
from mush.engine.inputs import Json

T = TypeVar("T")

KEY = re.compile(r"[a-z][a-z0-9_]{0,23}")

_LATER = "later"
_SCALARS = frozenset((str, int, float, bool))


def number(low: int, high: int, default: Any = attrs.NOTHING) -> Any:
    """A field of a table, with its bounds."""
    return attrs.field(default=default, validator=between(low, high))


def later(default: Any, **rest: Any) -> Any:
    """A field that released books lack. At its default it is not written, so their digests hold."""
    return attrs.field(default=default, metadata={_LATER: True}, **rest)


def read_overlaid(name: str, cls: type[T], folder: Traversable | None) -> T:
    """A shipped file, with each top-level key of a game's own file in place of the shipped one."""
    table: Json = {}
    for file in (files := data_files(name, folder)):
        table |= {key.lower(): value for key, value in read_toml(file).items()}
    return structure(table, cls, str(files[-1]))


def read_sections(
    cls: type[T], names: Iterable[str], folder: Traversable | None, **given: object
) -> tuple[T, dict[str, str]]:
    """A book with a section for each field that is not `given`, and the file of each `section.key`.

    Any file may hold any section. A game's own files come last, and their keys add to the shipped
    ones or replace them.
    """
    kinds = {f.name: f.type for f in attrs.fields(cls) if f.name not in given}  # type: ignore[arg-type]
    numbers: dict[str, Json] = {}
    sections: dict[str, Any] = {}
    sources: dict[str, str] = {}
    found = [data_files(name, folder) for name in names]
    for file in [files[0] for files in found] + [own for files in found for own in files[1:]]:
        source = str(file)
        for written, table in structure(read_toml(file), dict[str, Json], source).items():
            if (name := written.lower()) not in kinds:
                raise BadValue(source, written, f"unknown section; {suggest(name, kinds)}")
            lowered = {key.lower(): value for key, value in table.items()}
            if len(lowered) < len(table):
                raise BadValue(source, written, "has a key twice, in different letter case")
            if get_origin(kind := kinds[name]) is Mapping:
                sections[name] = sections.get(name, {}) | {
                    key: structure(raw, get_args(kind)[1], source, f"{name}.{key}")
                    for key, raw in lowered.items()
                }
            else:
                numbers[name] = numbers.get(name, {}) | lowered
                sections[name] = structure(numbers[name], kind, source, name)
            sources |= {f"{name}.{key}": source for key in lowered}
    return cls(**given, **sections), sources


def check_keys(
    book: attrs.AttrsInstance,
    sources: Mapping[str, str],
    otherwise: str,
    shape: re.Pattern[str] = KEY,
) -> None:
    """Players type the keys of entries."""
    for section, entries in attrs.asdict(book, recurse=False).items():
        for key in entries if isinstance(entries, Mapping) else ():
            if not shape.fullmatch(key):
                at, problem = (
                    f"{section}.{key}",
                    "a key is one word of up to 24 letters, digits or _",
                )
                raise BadValue(sources.get(at, otherwise), at, problem)


def require(
    names: Iterable[str | None], known: Collection[str], source: str, at: str, among: str = ""
) -> None:
    """The value at `at` names other entries, which must exist."""
    for name in names:
        if name is not None and name not in known:
            missing = f'there is no "{name[:40]}"' + (f" in {among}" if among else "")
            raise BadValue(source, at, f"{missing}; {suggest(name, known)}")


def unstructure(value: Any) -> Any:
    """As JSON that `structure` reads back, without the keys that hold nothing."""
    if type(value) in _SCALARS:
        return value
    if attrs.has(type(value)):
        value = attrs.asdict(
            value, recurse=False, filter=lambda f, v: _LATER not in f.metadata or v != f.default
        )
    if isinstance(value, Mapping):
        return {unstructure(k): unstructure(item) for k, item in value.items() if item is not None}
    if isinstance(value, tuple | list):
        return [unstructure(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else str(value)
    return value.value if isinstance(value, enum.Enum) else value
