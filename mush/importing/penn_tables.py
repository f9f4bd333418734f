"""The tables at the head of a PennMUSH database: flags, powers and standard attributes."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from mush.importing.dump import Dump
from mush.importing.markup import from_penn
from mush.world import attributes, flags
from mush.world.flags import FLAGS, POWERS, Flag, Setter, Viewer
from mush.world.objects import Kind

Rows = Sequence[Mapping[str, str]]

# From the strictest.
_SETTERS = {
    "internal": Setter.INTERNAL, "disabled": Setter.INTERNAL, "god": Setter.GOD,
    "wizard": Setter.WIZARD, "royalty": Setter.ROYALTY, "trusted": Setter.TRUSTED,
}  # fmt: skip
_VIEWERS = {"dark": Viewer.STAFF, "mdark": Viewer.STAFF, "odark": Viewer.OWNER}
_WITHOUT_EFFECT = ("log", "event")
# A game's own power of any other name must not become one that grants something here.
_STANDARD_POWERS = frozenset((
    "ANNOUNCE", "BOOT", "BUILDER", "CAN_DARK", "CAN_HTTP", "CAN_NSPEMIT", "CAN_SPOOF", "CHAT_PRIVS",
    "DEBIT", "FUNCTIONS", "GUEST", "HALT", "HIDE", "HOOK", "IDLE", "IMMORTAL", "LINK_ANYWHERE",
    "LOGIN", "LONG_FINGERS", "MANY_ATTRIBS", "NO_PAY", "NO_QUOTA", "OPEN_ANYWHERE", "PEMIT_ALL",
    "PICK_DBREFS", "PLAYER_CREATE", "POLL", "PUEBLO_SEND", "QUEUE", "QUOTAS", "SEARCH", "SEE_ALL",
    "SEE_QUEUE", "SEND_OOB", "SQL_OK", "TPORT_ANYTHING", "TPORT_ANYWHERE",
))  # fmt: skip
# Words that say how an attribute is stored or looked up.
_NOT_FLAGS = frozenset(("prefixmatch", "enum", "limit", "branch", "none"))


@cache
def attribute_flags(words: str) -> frozenset[str]:
    return frozenset(words.lower().split()) - _NOT_FLAGS


def read_tables(dump: Dump, tables: Mapping[str, Rows]) -> None:
    for table, section in ((FLAGS, "FLAGS LIST"), (POWERS, "POWER LIST")):
        dump.definitions[table] = list(_flags(dump, table, tables.get(section, ())))
    _attributes(dump, tables.get("ATTRIBUTES LIST", ()))


def _flags(dump: Dump, table: str, rows: Rows) -> Iterator[Flag]:
    aliases: dict[str, list[str]] = {}
    for row in rows:
        if "alias" in row:
            aliases.setdefault(row["name"].upper(), []).append(row["alias"].upper())
    noun = table[:-1].title()
    for row in rows:
        if "alias" in row:
            continue
        name = row["name"].upper()
        setting, clearing = (row.get(key, "").lower().split() for key in ("perms", "negate_perms"))
        others = aliases.get(name, [])
        if table == POWERS and name not in _STANDARD_POWERS:
            others = [alias for alias in others if not flags.power_named(alias)]
            if flags.power_named(name):
                dump.renamed_powers[name] = f"OLD_{name}"
                dump.report.note("Power renamed, as its name grants more here", f"OLD_{name}")
                name = f"OLD_{name}"
        if "disabled" in setting:
            dump.disabled.add((table, name))
        if "dark" in setting and "internal" not in setting:
            dump.report.note(f"{noun} that only #1 could see is seen by staff", name)
        if {*setting, *clearing}.difference(_SETTERS, _VIEWERS, _WITHOUT_EFFECT):
            setting, clearing = ["god", "mdark"], ["god"]
            dump.report.note(f"{noun} with an unknown permission, so left to #1", name)
        kinds = row.get("type", "").lower().split()
        yield Flag(
            name,
            row.get("letter", "").strip(),
            tuple(kind for kind in Kind if kind in kinds or "any" in kinds),
            _setter(setting),
            next((_VIEWERS[word] for word in _VIEWERS if word in setting), Viewer.ANY),
            tuple(others),
            _setter(clearing),
        )


def _setter(words: list[str]) -> Setter:
    return next((_SETTERS[word] for word in _SETTERS if word in words), Setter.ANY)


def _attributes(dump: Dump, rows: Rows) -> None:
    if rows:  # A standard attribute that the game deleted is no longer for all to see.
        dump.access = {
            name: frozenset()
            for name, held in attributes.standard_flags().items()
            if "visual" in held
        }
    for row in rows:
        name = row["name"].upper()
        if "alias" in row:
            if attributes.full_name(row["alias"]) != name:
                dump.report.note("Alias of an attribute left out", f"{row['alias']} ({name})")
            continue
        words, data = row.get("flags", ""), from_penn(row.get("data", ""))
        dump.access[name] = attribute_flags(words)
        if data and "limit" in words.split():
            dump.limits[name] = {"limit": data}
        elif data and "enum" in words.split():  # Its delimiter is at both ends too.
            dump.limits[name] = {"enum": data.strip(data[0]), "delimiter": data[0]}
