"""Functions declare themselves with `@function`, and are found without a central list."""

import enum
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import NamedTuple, TypeVar

import attrs

F = TypeVar("F", bound=Callable[..., str])

MANY = 1 << 30

# As TinyMUX is shipped. Its errors name the real function.
_MUX_ALIASES = {
    "ANSINAME": "MONIKER",
    "CONNSECS": "CONN",
    "DIV": "IDIV",
    "DYNHELP": "TEXTFILE",
    "FLIP": "REVERSE",
    "HASATTRVAL": "HASATTR",
    "HELPTEXT": "TEXTFILE",
    "IDLESECS": "IDLE",
    "INAME": "MONIKER",
    "LASTMOD": "MTIME",
    "LEFT": "STRTRUNC",
    "LSEARCH": "SEARCH",
    "MODIFYTIME": "MTIME",
    "MODULO": "MOD",
    "MODULUS": "MOD",
    "NATTR": "ATTRCNT",
    "NONZERO": "IFELSE",
    "PARSE": "ITER",
    "PTIMEFMT": "TIMEFMT",
    "SECS2TIME": "CONVSECS",
    "TIME2SECS": "CONVTIME",
    "UFUN": "U",
    "WHO": "LWHO",
}


class Dialect(enum.StrEnum):
    PENN = "penn"
    MUX = "mux"


class Takes(enum.Enum):
    TEXT = enum.auto()  # Each argument evaluated, as str.
    PLAIN = enum.auto()  # The same, with colour stripped.
    CODE = enum.auto()  # Each argument as `Code`, not yet evaluated.
    LITERAL = enum.auto()  # One str, exactly as written.


class OnIntegers(NamedTuple):
    """What a function comes to for two whole numbers. Code that runs often takes this short cut."""

    operate: Callable[[int, int], object]
    implied: tuple[str, ...] = ()  # The second, for a function that takes only one.


@attrs.frozen
class Function:
    name: str  # Upper case.
    run: Callable[..., str]
    least: int
    most: int
    takes: Takes = Takes.TEXT
    greedy: bool = False  # The last argument takes the rest, commas and all.
    on_integers: OnIntegers | None = None

    @property
    def help(self) -> str:
        return inspect.getdoc(self.run) or ""

    @property
    def usage(self) -> str:
        """Made from the Python parameters, as in `left(<text>, <length>)`."""
        parts: list[str] = []
        for parameter in list(inspect.signature(self.run).parameters.values())[1:]:
            name = f"<{parameter.name.strip('_').replace('_', ' ')}>"
            if parameter.kind is parameter.VAR_POSITIONAL:
                name += "..."
            needed = parameter.default is parameter.empty or len(parts) < self.least
            parts.append(name if needed else f"[{name}]")
        return f"{self.name.lower()}({', '.join(parts)})"


_declared: dict[Dialect, dict[str, Function]] = {dialect: {} for dialect in Dialect}


def function(
    *names: str,
    takes: Takes = Takes.TEXT,
    greedy: bool = False,
    only: Dialect | None = None,
    penn: tuple[int, int] | None = None,
    mux: tuple[int, int] | None = None,
    on_integers: OnIntegers | None = None,
) -> Callable[[F], F]:
    """Declare a function: `def left(f: Frame, text: str, length: str) -> str`.

    Its docstring is its help. How many arguments it takes follows from its parameters, unless
    `penn` or `mux` gives that dialect's least and most. Both dialects have it unless `only` names
    one, which is how a name gets two implementations.
    """

    def declare(run: F) -> F:
        code = run.__code__
        count = code.co_argcount - 1
        least = count - len(run.__defaults__ or ())
        most = MANY if code.co_flags & inspect.CO_VARARGS else count
        for dialect, given in ((Dialect.PENN, penn), (Dialect.MUX, mux)):
            for name in map(str.upper, names if only in (None, dialect) else ()):
                if name in _declared[dialect]:
                    raise ValueError(f"two {dialect} functions are called {name}")
                low, high = given or (least, most)
                _declared[dialect][name] = Function(
                    name, run, low, high, takes, greedy, on_integers
                )
        return run

    return declare


def _modules(package: ModuleType) -> Iterator[str]:
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        yield module.name


def functions_for(dialect: Dialect) -> dict[str, Function]:
    """Ours, and any that the host has declared by now."""
    for name in _modules(importlib.import_module("softcode_compat.functions")):
        importlib.import_module(name)
    found = dict(_declared[dialect])
    if dialect is Dialect.MUX:
        found |= {alias: found[real] for alias, real in _MUX_ALIASES.items() if real in found}
    return found
