"""The percent substitutions that both dialects have."""

from collections.abc import Callable

from softcode_compat.frame import Frame
from softcode_compat.shapes import Argument, Node, Register, Run, shaped

# Subjective, objective, possessive and absolute possessive, by the first letter of @sex.
_NEUTER = ("it", "it", "its", "its")
_FEMALE = ("she", "her", "her", "hers")
_PLURAL = ("they", "them", "their", "theirs")
_PRONOUNS = {
    "m": ("he", "him", "his", "his"),
    "f": _FEMALE,
    "w": _FEMALE,
    "p": _PLURAL,
    "t": _PLURAL,
}


def pronouns(frame: Frame, obj: int) -> tuple[str, str, str, str]:
    return _PRONOUNS.get(frame.engine.host.attribute(obj, "SEX")[:1].lower(), _NEUTER)


def _pronoun(case: int) -> Run:
    return lambda frame: pronouns(frame, frame.enactor)[case]


def argument(index: int) -> Run:
    return shaped(lambda f: f.args[index] if index < len(f.args) else "", Argument(index))


def register(name: Node) -> Run:
    if isinstance(name, str):
        key = name.upper()
        return shaped(lambda frame: frame.registers.get(key, ""), Register(key))
    return lambda frame: frame.registers.get(name(frame).upper(), "")


def own_attribute(name: str) -> Run:
    key = name.upper()
    return lambda frame: frame.engine.host.attribute(frame.executor, key)


def _about_enactor(ask: Callable[[Frame], Callable[[int], str]]) -> Run:
    return lambda frame: ask(frame)(frame.enactor)


_name = _about_enactor(lambda frame: frame.engine.host.name)

# By the lower-case character after the percent sign.
COMMON: dict[str, Node] = {
    "b": " ",
    "t": "\t",
    "r": "\n",
    "!": lambda frame: f"#{frame.executor}",
    "@": lambda frame: f"#{frame.caller}",
    "#": lambda frame: f"#{frame.enactor}",
    ":": _about_enactor(lambda frame: frame.engine.host.objid),
    "n": _name,
    "k": _name,
    "l": lambda frame: f"#{frame.engine.host.location(frame.enactor)}",
    "+": lambda frame: str(len(frame.args)),
    **{letter: _pronoun(case) for case, letter in enumerate("sopa")},
    **{str(index): argument(index) for index in range(10)},
}
