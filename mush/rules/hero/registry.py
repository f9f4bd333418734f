"""Classes that are found by name: effects, modifiers and conditions."""

import pkgutil
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

import attrs

from mush.engine.events import WORDING_LOADERS, WORDINGS
from mush.engine.inputs import Json
from mush.engine.rulebooks import KEY


class Registered:
    """What every registered class has."""

    __slots__ = ()

    name: ClassVar[str]  # Its decorator sets this.
    messages: ClassVar[Json] = {}  # The wording of its events, laid out as messages.toml is.


T = TypeVar("T", bound=Registered)
C = TypeVar("C", bound=type[Registered])


_DECORATED = re.compile(rb'\n@(?:effect|modifier|condition)\("(\w+)"\)')


@cache
def _homes(package: str) -> dict[str, list[str]]:
    """The modules of a package whose source registers each name, found without importing them."""
    homes: dict[str, list[str]] = {}
    for folder in import_module(package).__path__:
        for file in sorted(Path(folder).glob("[!_.]*.py")):
            for name in _DECORATED.findall(file.read_bytes()):
                homes.setdefault(name.decode(), []).append(f"{package}.{file.stem}")
    return homes


class Registry(Mapping[str, type[T]], Generic[T]):
    """Classes by name, from the modules of some packages.

    Looking one up imports only its own module, so that a plain fight starts quickly. Listing them,
    or asking for a name that no decorator spells out, imports them all.
    """

    def __init__(self, *packages: str) -> None:
        self.classes: dict[str, type[T]] = {}
        self._unread = list(packages)
        WORDING_LOADERS.setdefault("hero", []).append(self._all)

    def register(self, name: str) -> Callable[[C], C]:
        """A class decorator. The class's annotated attributes become its frozen fields."""

        def decorate(cls: C) -> C:
            if not KEY.fullmatch(name):
                raise ValueError(f'"{name}" is not one word of up to 24 small letters, digits or _')
            if (rival := self.classes.get(name)) is not None:
                raise ValueError(f'"{name}" is already registered by {rival.__module__}')
            if "__attrs_attrs__" not in vars(cls):
                attrs.frozen(cls, slots=False, kw_only=True)
            cls.name = name
            self.classes[name] = cls  # type: ignore[assignment]
            if "messages" in vars(cls):
                WORDINGS.setdefault("hero", []).append(cls.messages)
            return cls

        return decorate

    def _all(self) -> dict[str, type[T]]:
        while self._unread:
            package = import_module(self._unread.pop())
            for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
                import_module(module.name)
        return self.classes

    def __getitem__(self, name: str) -> type[T]:
        if name not in self.classes:
            for package in tuple(self._unread):
                for module in _homes(package).get(name, ()):
                    import_module(module)
        return self.classes.get(name) or self._all()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._all()))

    def __len__(self) -> int:
        return len(self._all())
