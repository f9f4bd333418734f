"""Sort types: the orders that sort() and the set functions can put a list in."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from softcode_compat import ansi, values
from softcode_compat.frame import Frame
from softcode_compat.nodes import SMALL

_DBREF = re.compile(r"#(-?\d{1,10})(?::\d+)?", re.ASCII)
_NUMBER = re.compile(r"\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)
_EMBEDDED = re.compile(r"#(\d{1,10})|(\d+)(?:\.(\d*))?", re.ASCII)
_DIGITS = 20
_WORLDLY = frozenset(
    ("name", "namei", "idle", "conn", "ctime", "mtime", "owner", "loc", "attr", "attri")
)


class Order(NamedTuple):
    """Items whose keys are equal count as the same item."""

    key: Callable[[str], Any]
    descending: bool = False

    def keys(self, f: Frame, found: Sequence[str]) -> list[Any]:
        seen = _uncoloured(found)
        return seen if self.key is str else list(map(self.key, f.budget.paced(seen)))


def _uncoloured(found: Sequence[str]) -> list[str]:
    return list(map(ansi.strip, found) if ansi.ESCAPE in "".join(found) else found)


def order_for(f: Frame, kind: str, found: Sequence[str]) -> Order:
    """The order that a sort type names. With none, the one that suits the items."""
    kind = ansi.strip(kind).lower()
    if not kind or (f.mux and kind[0] == "?"):
        kind = _detected(f, _uncoloured(found))
    if f.mux:
        return Order(_KEYS.get(kind[0], str))
    descending, kind = kind.startswith("-"), kind.removeprefix("-")
    if kind == "m":
        return Order(partial(_natural, f), descending)
    if kind.partition(":")[0] in _WORLDLY:
        return Order(partial(_worldly, f, kind), descending)
    return Order(_KEYS.get(kind, str), descending)


def sorted_by(f: Frame, kind: str, found: Sequence[str], keys: Sequence[str]) -> list[str]:
    """The items, in the order of their keys. Ties stay as they were."""
    order = order_for(f, kind, keys)
    if found is keys and order.key is str and ansi.ESCAPE not in "".join(found):
        return sorted(found, reverse=order.descending)
    ranked = sorted(
        range(len(found)), key=order.keys(f, keys).__getitem__, reverse=order.descending
    )
    return [found[at] for at in ranked]


def _detected(f: Frame, found: Sequence[str]) -> str:
    if all(item.isdecimal() or values.is_integer(f, item) for item in found):
        return "n"
    if all(values.is_number(f, item) for item in found):
        return "f"
    if all(map(_DBREF.fullmatch, found)):
        return "d"
    return "a" if f.mux else "m"


def _dbref(item: str) -> int:
    return int(found[1]) if (found := _DBREF.fullmatch(item)) else -1


def _integer(item: str) -> int:
    return SMALL[item] if item in SMALL else values.leading_integer(item)


def _number(item: str) -> float:
    return round(float(found[0]), 9) if (found := _NUMBER.match(item)) else 0.0


def _natural(f: Frame, item: str) -> tuple[str, str]:
    """Case is ignored, numbers within the text go by size, and dbrefs by name."""

    def spelled(found: re.Match[str]) -> str:
        if found[1]:
            f.budget.check()
            return str(f.engine.host.sort_key(f.executor, "name", found[0]))
        return found[2].zfill(_DIGITS) + (found[3].ljust(_DIGITS, "0") if found[3] else "")

    if item.isalpha():
        return item.upper(), item.upper()
    return _EMBEDDED.sub(spelled, item).upper(), item.upper()


def _worldly(f: Frame, kind: str, item: str) -> tuple[bool, bool, str | float, int]:
    """What is not a dbref goes last. Ties go by dbref."""
    obj = _dbref(item)
    if obj < 0:
        return True, False, 0, 0
    f.budget.check()
    name, colon, attribute = kind.partition(":")
    key = f.engine.host.sort_key(f.executor, name.removesuffix("i") + colon + attribute, item)
    if isinstance(key, str):
        return False, True, key.upper() if name.endswith("i") else key, obj
    return False, False, key, obj


_KEYS: dict[str, Callable[[str], Any]] = {
    "i": str.upper,
    "d": _dbref,
    "n": _integer,
    "f": _number,
    "lattr": lambda name: tuple(name.split("`")),
}
