"""Registers: values that last for one command and what it queues."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from softcode_compat import ansi, wildcards
from softcode_compat.code import Code
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import MANY, Dialect, Takes, function

_PENN_NAME = re.compile(r"[A-Z0-9]|[A-Z0-9_#@$!~|;`\"'&*+=?/.><,-]{2,64}")
_SINGLE = frozenset("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")
_MOST_NAMED = 1000  # Whatever max_named_qregs says.
_KINDS = ("qregisters", "args", "iter", "switch", "regexp")


def register_key(f: Frame, name: str) -> str:
    """The key in `f.registers`. Raises `SoftError` if no register may have this name."""
    key = name.upper()
    if key in _SINGLE:
        return key
    if f.mux:
        raise SoftError("#-1 INVALID GLOBAL REGISTER")
    if not _PENN_NAME.fullmatch(key := ansi.strip(name).upper()):
        raise SoftError("#-1 REGISTER NAME INVALID")
    return key


def set_register(f: Frame, name: str, value: str) -> None:
    """Raises `SoftError` for a bad name, or one too many."""
    key, held = register_key(f, name), f.registers
    if len(key) > 1 and key not in held:
        most = min(f.engine.rules.max_named_qregs or _MOST_NAMED, _MOST_NAMED)
        if len(held.keys() - _SINGLE) >= most:
            raise SoftError("#-1 TOO MANY REGISTERS")
    if value:
        held[key] = value
    else:
        held.pop(key, None)


@contextmanager
def localized(f: Frame) -> Iterator[None]:
    """Frames share one dictionary of registers, so it is restored in place."""
    saved = dict(f.registers)
    try:
        yield
    finally:
        restore(f, saved)


def restore(f: Frame, saved: dict[str, str]) -> None:
    if f.registers != saved:
        f.registers.clear()
        f.registers.update(saved)


def _set_pairs(f: Frame, called: str, pairs: Sequence[str]) -> None:
    if len(pairs) == 2 and pairs[1] and pairs[0] in _SINGLE:
        f.registers[pairs[0]] = pairs[1]
        return
    if len(pairs) % 2:
        raise SoftError(f"#-1 FUNCTION ({called}) EXPECTS AN EVEN NUMBER OF ARGUMENTS")
    failure = None
    for at in range(0, len(pairs), 2):
        try:
            set_register(f, pairs[at], pairs[at + 1])
        except SoftError as error:
            failure = failure or error
            f.budget.check()
    if failure:
        raise failure


@function("setq", penn=(2, MANY), mux=(2, 2))
def setq(f: Frame, *name_and_value: str) -> str:
    """Stores a value in a register, for %q0, %q<name> or r() to read. Returns nothing."""
    _set_pairs(f, "SETQ", name_and_value)
    return ""


@function("setr", penn=(2, MANY), mux=(2, 2))
def setr(f: Frame, *name_and_value: str) -> str:
    """As setq(), but also returns the first value."""
    _set_pairs(f, "SETR", name_and_value)
    return name_and_value[1]


def _kind(written: str) -> str:
    for kind in _KINDS:
        if kind.startswith(written.lower()):
            return kind
    raise SoftError("#-1")


def _levels(texts: Sequence[str]) -> dict[str, str]:
    return {str(level): text for level, text in enumerate(reversed(texts))}


def _held(f: Frame, kind: str) -> Mapping[str, str]:
    if kind == "args":
        named = {name.upper(): text for name, text in (f.named_args or {}).items()}
        return {str(at): text for at, text in enumerate(f.args)} | named
    if kind == "iter":
        return _levels([loop.text for loop in f.loops])
    if kind == "switch":
        return _levels(f.switches)
    if kind == "regexp":
        return f.captures[-1] if f.captures else {}
    return f.registers


@function("r", mux=(1, 1))
def r(f: Frame, name: str, kind: str = "") -> str:
    """A register's value. The kind may be qregisters (the usual), args, iter, switch or regexp."""
    if not kind or (kind := _kind(kind)) == "qregisters":
        return f.registers.get(register_key(f, name), "")
    held = _held(f, kind)
    if name in ("l", "L") and kind in ("iter", "switch"):
        name = str(len(held) - 1)
    return held.get(name.upper(), "")


@function("localize", takes=Takes.CODE)
def localize(f: Frame, code: Code) -> str:
    """Evaluates the code, then puts every register back as it was."""
    with localized(f):
        return code.run(f)


@function("letq", takes=Takes.CODE, only=Dialect.PENN, penn=(1, MANY))
def letq(f: Frame, *names_and_values_then_code: Code) -> str:
    """Sets registers for the last argument only: letq(a,2,mul(%qa,%qa)) is 4."""
    *pairs, code = names_and_values_then_code
    if len(pairs) % 2:
        raise SoftError("#-1 FUNCTION (LETQ) EXPECTS AN ODD NUMBER OF ARGUMENTS")
    values = {}
    for at in range(0, len(pairs), 2):
        f.budget.check()
        key = register_key(f, pairs[at].run(f))
        values[key] = pairs[at + 1].run(f)
    saved = {key: f.registers[key] for key in values if key in f.registers}
    try:
        for key, value in values.items():
            set_register(f, key, value)
        return code.run(f)
    finally:
        for key in values:
            f.registers.pop(key, None)
        f.registers.update(saved)


def _matching(held: Mapping[str, str], pattern: str) -> Iterable[str]:
    return (key for key, value in held.items() if value and wildcards.matches(pattern or "*", key))


@function("listq", takes=Takes.PLAIN, only=Dialect.PENN)
def listq(f: Frame, pattern: str = "") -> str:
    """The names of the registers that are set, or of those that match a wildcard pattern."""
    return " ".join(sorted(_matching(f.registers, pattern)))


@function("registers", takes=Takes.PLAIN, only=Dialect.PENN)
def registers(f: Frame, pattern: str = "", kinds: str = "", separator: str = " ") -> str:
    """As listq(), for any of the kinds that r() reads; by default, all of them."""
    wanted = {_kind(kind) for kind in kinds.split()} or _KINDS
    names = {name for kind in wanted for name in _matching(_held(f, kind), pattern)}
    return separator.join(sorted(names))


@function("unsetq", takes=Takes.PLAIN, only=Dialect.PENN)
def unsetq(f: Frame, patterns: str = "") -> str:
    """Clears the registers that match any of a list of wildcard patterns, or else all of them."""
    for pattern in patterns.split() or ["*"]:
        f.budget.check()
        for key in list(_matching(f.registers, pattern)):
            del f.registers[key]
    return ""
