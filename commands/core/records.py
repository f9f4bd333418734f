"""Typed records that a feature or a plugin keeps in the database."""

import enum
import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import attrs

from commands.core import extensions
from mush.datafile import DataError, structure
from mush.engine.rulebooks import KEY
from mush.world.changes import Changes
from mush.world.saved import ON_DEMAND, Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush

T = TypeVar("T")

LONGEST_KEY = 200  # PostgreSQL refuses to index a very long one.


class UnfitRecord(ValueError):
    """A key or a value cannot be stored. Nothing has changed."""


class _Kind(ABC, Generic[T]):
    """A declared kind of record, of which each game has its own."""

    _prefix: str

    def __init__(self, name: str, cls: type[T]) -> None:
        if not KEY.fullmatch(name):
            raise ValueError(f'"{name}" is not one word of up to 24 small letters, digits or _')
        self._kind, self._cls = self._prefix + name, cls
        if any(isinstance(p, _Kind) and p._kind == self._kind for p in extensions.PARTS):
            raise ValueError(f"two kinds of record are called {name}")
        extensions.part(self)

    @abstractmethod
    def __call__(self, game: "Mush", contents: Contents) -> object: ...


class Records(_Kind[T]):
    """Declares a kind of record, as in `SCORES = Records("scores", Score)`.

    `SCORES.of(game)` is like a dict with text keys. An assignment is saved before anything said
    after it is sent. Reading gives a copy, so a changed value must be assigned again.
    """

    _prefix = "records."

    def __call__(self, game: "Mush", contents: Contents) -> MutableMapping[str, T]:
        bodies = dict(contents.records.get(self._kind, {}))
        return _Stored(self._kind, self._cls, bodies, game.world.changes)

    def of(self, game: "Mush") -> MutableMapping[str, T]:
        return game.part(self)


@attrs.define(eq=False)
class _Stored(MutableMapping[str, T]):
    """One game's records of one kind. Each stays JSON until it is read."""

    kind: str
    cls: type[T]
    bodies: dict[str, str]
    changes: Changes

    def __getitem__(self, key: str) -> T:
        return structure(json.loads(self.bodies[key]), self.cls, self.kind, key)

    def __setitem__(self, key: str, value: T) -> None:
        body = _encoded(self.kind, self.cls, key, value)
        self.bodies[key] = body
        self.changes.record(self.kind, key, lambda: json.loads(body))

    def __delitem__(self, key: str) -> None:
        del self.bodies[key]
        self.changes.record(self.kind, key, lambda: None)

    def __contains__(self, key: object) -> bool:
        return key in self.bodies

    def __iter__(self) -> Iterator[str]:
        return iter(self.bodies)

    def __len__(self) -> int:
        return len(self.bodies)


class Documents(_Kind[T]):
    """Declares a kind of record that stays in the database until it is asked for by key.

    Use it for what grows without end, such as posts, and keep what lists them in `Records`.
    """

    _prefix = ON_DEMAND

    def __call__(self, game: "Mush", contents: Contents) -> "_OnDemand[T]":
        return _OnDemand(self._kind, self._cls, game)

    def of(self, game: "Mush") -> "_OnDemand[T]":
        return game.part(self)


@attrs.define(eq=False)
class _OnDemand(Generic[T]):
    """One game's documents of one kind. It is like a dict that cannot be listed."""

    kind: str
    cls: type[T]
    game: "Mush"

    def get(self, key: str) -> T | None:
        """A copy, at the cost of one query."""
        body = self.game.services.read_record(self.kind, key)
        return None if body is None else structure(json.loads(body), self.cls, self.kind, key)

    def __setitem__(self, key: str, value: T) -> None:
        body = _encoded(self.kind, self.cls, key, value)
        self.game.world.changes.record(self.kind, key, lambda: json.loads(body))

    def __delitem__(self, key: str) -> None:
        self.game.world.changes.record(self.kind, key, lambda: None)


def _encoded(kind: str, cls: type[T], key: str, value: T) -> str:
    if not (isinstance(key, str) and len(key) <= LONGEST_KEY and key.isprintable()):
        raise UnfitRecord(f"{kind}: a key is up to {LONGEST_KEY} printable characters")
    try:
        raw = json.loads(body := json.dumps(value, default=_plain, allow_nan=False))
        if raw is None or structure(raw, cls, key) != value:
            raise ValueError("it would not read back as it is")
    except (DataError, RecursionError, TypeError, ValueError) as error:
        raise UnfitRecord(f"{kind}: {error}") from error
    return body


def _plain(value: Any) -> object:
    if attrs.has(type(value)):
        return {f.alias: getattr(value, f.name) for f in attrs.fields(type(value)) if f.init}
    if isinstance(value, set | frozenset):
        return list(value)
    if isinstance(value, enum.Enum):
        return value.value
    raise TypeError(f"a {type(value).__name__} cannot be stored")
