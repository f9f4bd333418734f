"""Flags, powers, locks and attribute rules. Each arrives, or is shut and reported."""

import re
from collections.abc import Iterator
from functools import cache

from commands.core.extensions import LOCK_TESTS
from commands.core.registry import all_commands
from mush.importing.dump import Dump, OldLock, OldObject
from mush.world import attributes, flags, locks
from mush.world.attributes import OWN, WIZARDS_ONLY
from mush.world.flags import FLAGS, POWERS, Flag, Setter
from mush.world.locks import Key
from mush.world.world import World
from softcode_compat import regexes
from softcode_compat.library import Dialect

_DBREF = re.compile(r"#-?[0-9]{1,10}(:[0-9]+)?")
_UNKNOWN = "Attribute flag {} is not known here, so the attribute is for wizards alone"


def store_rules(dump: Dump, world: World) -> None:
    """Give the world the old game's own flags and powers, and its rules for attributes."""
    for table, rows in dump.definitions.items():
        for flag in rows:
            flags.define(world, table, flag)
    access, mux = {}, dump.dialect is Dialect.MUX
    for name, words in dump.access.items():
        held, unknown = attribute_flags(words)
        for word in unknown:
            dump.report.note(_UNKNOWN.format(word), name)
        added = not (mux or name in attributes.standard_flags())  # It has a row, if no flags.
        if added or held != attributes.usual_flags(world, name, mux):
            access[name] = sorted(held)
    for name, rule in dump.limits.items():
        if "limit" in rule and not regexes.is_valid(rule["limit"]):
            dump.report.note("Attribute limit not readable, so no value passes it", name)
    world.set_note(attributes.ACCESS, access)
    world.set_note(attributes.LIMITS, dump.limits)


@cache
def attribute_flags(words: frozenset[str]) -> tuple[frozenset[str], list[str]]:
    """The flags by their names here, and the words that are not known."""
    found = {
        word: word if word.startswith(OWN) else flags.attribute_flag_named(word)
        for word in sorted(words)
    }
    held, unknown = set(filter(None, found.values())), [word for word in found if not found[word]]
    return attributes.with_implied(held | WIZARDS_ONLY if unknown else held), unknown


def flags_of_attribute(dump: Dump, old: OldObject, name: str) -> frozenset[str]:
    held, unknown = attribute_flags(old.attributes[name].flags)
    for word in unknown:
        dump.report.add(_UNKNOWN.format(word), old.id, name)
    if "mortal_dark" in held and "visual" in held and dump.dialect is Dialect.MUX:
        dump.report.add("Attribute both hidden and visual, so hidden", old.id, name)
    return held


def held_by(dump: Dump, world: World, old: OldObject, table: str) -> set[str]:
    """Its flags or powers, by their names here. One that is not known becomes the world's own."""
    held, noun, known = set(), table[:-1].title(), flags.known(world, table)
    labels = flags.tables().labels
    for word in sorted(old.flags if table == FLAGS else old.powers):
        word = dump.renamed_powers.get(word, word) if table == POWERS else word
        if (table, word) in dump.disabled:
            dump.report.add(f"{noun} {word} was disabled, so left out", old.id)
            continue
        if (flag := known.find(word)) is None:
            flags.define(world, table, flag := Flag(word, set_by=Setter.WIZARD))
            dump.undefined.add((table, word))
        if (table, word) in dump.undefined or (table == POWERS and flag.name in labels):
            dump.report.add(
                f"{noun} {word} is kept for softcode and locks; it does no more", old.id
            )
        held.add(flag.name.upper())
    return held


def stored_lock(dump: Dump, old: OldObject, kind: str, lock: OldLock) -> dict[str, object]:
    key = readable_key(dump, lock.key, f"#{old.id}/{kind}")
    if key is None:
        key = f"&{lock.key}"  # No key starts so. #FALSE would open a lock that negates this one.
    stored: dict[str, object] = {"key": key, "flags": lock.flags}
    for word in sorted(set(lock.flags) - {"visual", "inherit", "no_clone", "wizard", "locked"}):
        stored["flags"] = sorted({*lock.flags, "wizard"})
        what = f"Lock flag {word} is not known here, so only a wizard can change the lock"
        dump.report.add(what, old.id, kind)
    return stored if lock.owner is None else stored | {"owner": lock.owner}


def _dbref(text: str) -> str:
    if not _DBREF.fullmatch(text):
        raise locks.BadKey("A stored key names objects by dbref.")
    return text


def _tests(key: Key) -> Iterator[Key]:
    yield key
    for part in key.parts:
        yield from _tests(part)


def _renamed(dump: Dump, key: Key) -> Key:
    if key.operator in (":", "/"):
        if key.subject in dump.dropped_attributes:
            raise locks.BadKey("It tests an attribute that is not carried.")
        return key._replace(subject=dump.renamed_attributes.get(key.subject, key.subject))
    if (key.operator, key.subject) == ("^", "POWER"):
        return key._replace(pattern=dump.renamed_powers.get(key.pattern.upper(), key.pattern))
    return key._replace(parts=tuple(_renamed(dump, part) for part in key.parts))


def readable_key(dump: Dump, text: str, where: str) -> str | None:
    """A key as it is written here. If there is no such way, the report says so."""
    try:
        key = _renamed(dump, locks.parse(text, _dbref))
    except locks.BadKey:
        dump.report.note("Lock not readable, so shut to everyone", f"{where} (was {text})")
        return None
    for test in _tests(key):
        if test.operator == "^":
            all_commands()  # Which declares the tests.
            if test.subject not in LOCK_TESTS:
                what = f"Lock tests {test.subject}^, unknown here, which counts against all"
                dump.report.note(what, where)
            elif test.subject == "CHANNEL" and test.pattern.casefold() not in dump.channel_names:
                what = f"Lock counts against all until there is a channel {test.pattern}"
                dump.report.note(what, where)
    return str(key)
