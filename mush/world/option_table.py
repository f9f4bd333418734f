"""The options that each old server has, and how their values are written."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal

import attrs

from mush.data_folder import data_files
from mush.datafile import read_toml

Value = bool | int | str
Reader = Literal["any", "wizard", "god", "nobody"]

_SWITCH = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}
_NUMBER = re.compile(r"#?(-?[0-9]{1,10})(?::[0-9]+)?")  # An objid serves for a dbref.
_TIME = re.compile(r"(?:([0-9]{1,6})h)?(?:([0-9]{1,6})m)?(?:([0-9]{1,9})s?)?")
_LONGEST_TEXT = 256
_SECRET = ("sql_username", "sql_password", "sql_database")
_FILE_GROUPS = ("files", "messages")


@attrs.frozen
class Option:
    name: str
    kind: Literal["switch", "number", "dbref", "time", "text"]
    default: Value  # A dbref is its number, and a time its seconds.
    group: str = ""
    reader: Reader = "any"
    static: bool = False  # No command changes it.

    def parse(self, text: str) -> Value | None:
        """None if the text is not a value of this kind."""
        text = text.strip()
        if self.kind == "switch":
            return _SWITCH.get(text.lower())
        if self.kind == "time":
            found = _TIME.fullmatch(text.lower())
            parts = zip(found.groups("0") if found else (), (3600, 60, 1), strict=False)
            return sum(int(count) * unit for count, unit in parts) if found else None
        if self.kind == "text":
            return text[:_LONGEST_TEXT]
        return int(found[1]) if (found := _NUMBER.fullmatch(text)) else None

    def shown(self, value: Value, mux: bool) -> str:
        if self.kind == "switch":
            return str(int(value)) if mux else "Yes" if value else "No"
        if self.kind == "time":
            parts = (int(value) // 3600, int(value) // 60 % 60, int(value) % 60)
            return "".join(f"{n}{unit}" for n, unit in zip(parts, "hms", strict=True) if n)
        if self.group == "flags":
            return f" {value}"
        return f"#{value}" if self.kind == "dbref" else str(value)


@cache
def _file() -> Mapping[str, Any]:
    (file,) = data_files("world/options.toml")
    return read_toml(file)


def _option(name: str, written: Value) -> Option:
    if not isinstance(written, str):
        return Option(name, "switch" if isinstance(written, bool) else "number", written)
    if written.startswith("#"):
        return Option(name, "dbref", int(written[1:]))
    return Option(name, "text", written)


def _penn(name: str, written: Value, group: str) -> Option:
    option = _option(name, written)
    if name in _file()["penn_times"]:
        option = Option(name, "time", Option(name, "time", 0).parse(str(written)) or 0)
    reader: Reader = "god" if name in _SECRET else "wizard" if group in _FILE_GROUPS else "any"
    return attrs.evolve(option, group=group, reader=reader, static=reader != "any")


def _mux(name: str, written: Value) -> Option:
    file = _file()
    readers: dict[str, Reader] = {"mux_wizard": "wizard", "mux_god": "god", "mux_unread": "nobody"}
    reader: Reader = next((who for key, who in readers.items() if name in file[key]), "any")
    return attrs.evolve(_option(name, written), reader=reader, static=name in file["mux_static"])


@cache
def known(mux: bool) -> Mapping[str, Option]:
    """A dialect's options, by name."""
    if not mux:
        groups = _file()["penn"].items()
        return {name: _penn(name, v, group) for group, rows in groups for name, v in rows.items()}
    switches = {name: Option(name, "switch", True, "globals", "nobody") for name in mux_globals()}
    return {name: _mux(name, written) for name, written in _file()["mux"].items()} | switches


def mux_globals() -> list[str]:
    return list(_file()["mux_globals"])


def penn_groups() -> Mapping[str, str]:
    """What each group of PennMUSH's options is about."""
    return dict(_file()["penn_groups"])
