"""PennMUSH's labelled database, as written since 1.8.0."""

import re

from mush.importing.dump import WORKING_NOTE, Dump, OldLock, OldObject
from mush.importing.markup import bare_name, from_penn
from mush.importing.penn_tables import attribute_flags, read_tables
from mush.importing.source import END, OBJECT, QUOTED, Source, unescaped
from mush.world.objects import NOTHING, Attribute, Kind
from softcode_compat.library import Dialect

HEADER = re.compile(r"\s*\+V(-?[0-9]{1,12})[ \t]*\n")

_LABELLED = 0x100000
_SECTION = re.compile(r"\s*\+([A-Z ]+)\n")
_SIZE = re.compile(r"\s*~([0-9]{1,9})[ \t]*\n")
FIELD = re.compile(rf'\s*([a-z_]+) +(?:{QUOTED}|([^\s"]+))[ \t]*\n')
_NUMBER = re.compile(r"#?(-?[0-9]{1,18})")
_KINDS = {1: Kind.ROOM, 2: Kind.THING, 4: Kind.EXIT, 8: Kind.PLAYER}
_GARBAGE = 16
_PASSWORD = "XYXXY"
_BOOKKEEPING = frozenset(("MAILCURF", "MAILFOLDERS", "SEMAPHORE", "FOLLOWERS", "FOLLOWING"))
_NUMBERS = frozenset((
    "location", "contents", "exits", "next", "parent", "owner", "zone", "pennies", "type",
    "created", "modified",
))  # fmt: skip


def read(source: Source) -> Dump:
    packed = int(source.need(HEADER, "a +V line")[1])
    if not ((packed - 2) // 256 - 5) & _LABELLED:
        raise source.error(
            "this is not the labelled format: load it in PennMUSH 1.8 and @dump it again", 0
        )
    tables = _tables(source)
    dump = Dump(Dialect.PENN, size=int(source.need(_SIZE, "a ~ line with the object count")[1]))
    dump.convert = from_penn
    dump.dropped_attributes = _BOOKKEEPING
    read_tables(dump, tables)
    while not source.take(END):
        start = source.at
        dbref = int(source.need(OBJECT, "an object, such as !12")[1])
        if dbref in dump.objects:
            raise source.error(f"#{dbref} appears twice", start)
        dump.size = max(dump.size, dbref + 1)
        if obj := _object(source, dump, dbref, start):
            dump.objects[dbref] = obj
    return dump


def _tables(source: Source) -> dict[str, list[dict[str, str]]]:
    """The rows under each heading. A row starts at a name."""
    tables: dict[str, list[dict[str, str]]] = {}
    rows: list[dict[str, str]] = []
    while found := source.take(FIELD) or source.take(_SECTION):
        if found.re is _SECTION:
            rows = tables.setdefault(found[1], [])
        elif found[1] == "name":
            rows.append({"name": field_text(found)})
        elif rows:
            rows[-1][found[1]] = field_text(found)
    return tables


def field_text(field: re.Match[str]) -> str:
    return unescaped(field[3] if field[2] is None else field[2])


def field_number(source: Source, field: re.Match[str]) -> int:
    if number := _NUMBER.fullmatch(field[3] or ""):
        return int(number[1])
    raise source.error(f"expected a number after {field[1]}", field.start())


def _entry(source: Source, first: str, last: str) -> dict[str, re.Match[str]]:
    """The fields of one lock or attribute."""
    field = source.need(FIELD, f"a {first} line")
    if field[1] != first:
        raise source.error(f"expected a {first} line", field.start())
    fields = {first: field}
    while field[1] != last:
        field = source.need(FIELD, f"a {last} line")
        if field[1] in fields:
            raise source.error(f"expected a {last} line", field.start())
        fields[field[1]] = field
    return fields


def _object(source: Source, dump: Dump, dbref: int, start: int) -> OldObject | None:
    numbers: dict[str, int] = {}
    words: dict[str, str] = {}
    obj = OldObject(dbref, Kind.THING, "", NOTHING)
    while field := source.take(FIELD):
        label = field[1]
        if label == "lockcount":
            for _ in range(field_number(source, field)):
                _lock(source, obj, _entry(source, "type", "key"))
        elif label == "attrcount":
            for _ in range(field_number(source, field)):
                _attribute(source, dump, obj, _entry(source, "name", "value"))
        elif label in words or label in numbers:
            raise source.error(f"#{dbref} has a second {label} line", field.start())
        elif label in _NUMBERS:
            numbers[label] = field_number(source, field)
        else:
            words[label] = field_text(field)
    if not (OBJECT.match(source.text, source.at) or END.match(source.text, source.at)):
        raise source.error(f"expected more of #{dbref}, or the next object")
    if numbers.get("type") == _GARBAGE:
        return None
    if numbers.get("type") not in _KINDS or "name" not in words:
        raise source.error(f"#{dbref} needs a name and a known type", start)
    obj.kind, obj.name = _KINDS[numbers["type"]], bare_name(from_penn(words["name"]))
    obj.owner, obj.parent, obj.zone, location, exits = (
        numbers.get(label, NOTHING) for label in ("owner", "parent", "zone", "location", "exits")
    )
    obj.pennies, obj.created = numbers.get("pennies", 0), numbers.get("created", 0)
    obj.flags = set(words.get("flags", "").upper().split()) - {"CONNECTED"}
    obj.powers = set(words.get("powers", "").upper().split())
    obj.contents, obj.next = numbers.get("contents", NOTHING), numbers.get("next", NOTHING)
    if obj.kind is Kind.ROOM:
        obj.home, obj.exits = location, exits
    elif obj.kind is Kind.EXIT:
        obj.location, obj.home = exits, location
        if aliases := obj.attributes.pop("ALIAS", None):
            obj.name += f";{bare_name(aliases.value)}"
    else:
        obj.location, obj.home = location, exits
    if obj.kind is not Kind.PLAYER:  # A player's holds a count of failed logins.
        obj.modified = numbers.get("modified", 0)
    return obj


def _lock(source: Source, obj: OldObject, fields: dict[str, re.Match[str]]) -> None:
    flags = (
        set(field_text(fields["flags"]).lower().split()) if "flags" in fields else {"no_inherit"}
    )
    flags = flags - {"no_inherit"} if "no_inherit" in flags else flags | {"inherit"}
    kind = (
        bare_name(from_penn(field_text(fields["type"]))).lower().removeprefix("user:").capitalize()
    )
    owner = field_number(source, fields["creator"]) if "creator" in fields else None
    obj.locks[kind] = OldLock(from_penn(field_text(fields["key"])), tuple(sorted(flags)), owner)


def _attribute(
    source: Source, dump: Dump, obj: OldObject, fields: dict[str, re.Match[str]]
) -> None:
    name, value = field_text(fields["name"]).upper(), field_text(fields["value"])
    if name == _PASSWORD:
        obj.password = value
    elif name == "MAILFOLDERS":
        obj.mail_folders = value
    elif name in _BOOKKEEPING:
        dump.report.add(WORKING_NOTE, obj.id, name)
    else:
        if "\x02p" in value:
            dump.report.add("Pueblo tags removed", obj.id, name)
        owner = field_number(source, fields["owner"]) if "owner" in fields else NOTHING
        flags = attribute_flags(field_text(fields["flags"]) if "flags" in fields else "")
        obj.attributes[name] = Attribute(from_penn(value), owner, flags)
