"""TinyMUX 2's flatfile."""

import re
from functools import cache

from commands.core.restrictions import DISABLE, ICMD, ICMD_OFF, IGNORE
from mush.importing import mux_numbers as numbers
from mush.importing.dump import WORKING_NOTE, Dump, OldLock, OldObject
from mush.importing.markup import bare_name, from_mux, from_mux_5
from mush.importing.source import END, OBJECT, Source, seconds
from mush.world.attributes import joined_flags, standard_flags
from mush.world.objects import Attribute, Kind
from softcode_compat.library import Dialect

HEADER = re.compile(r"\s*\+X([0-9]{1,12})[ \t]*\n")

_VERSIONS = range(1, 6)
_PACKED_COLOUR = 5  # The first version with it.
_SEPARATE_ATTRIBUTES = 0x400
_LOCK_IS_ATTRIBUTE = 0x1000
_EVERY_FIELD = 0xF2300  # Zone, link, parent, three flag words, powers and quoted strings.
_COUNTER = re.compile(r"\s*(\+S|\+N|-R)([0-9]{1,9})[ \t]*\n")
_DEFINITION = re.compile(r"\s*\+A([0-9]{1,10})[ \t]*\n")
_ATTRIBUTE = re.compile(r"\s*>([0-9]{1,10})[ \t]*\n")
_LAST_ATTRIBUTE = re.compile(r"\s*<[ \t]*\n")
_NAMED = re.compile(r"(?:([0-9]{1,10}):)?(.*)", re.DOTALL)
_OWNER_AND_FLAGS = re.compile("\x01(-?[0-9]{1,10}):(-?[0-9]{1,10}):")
_BRACKETED = re.compile(r"([=+@$])\((#-?[0-9]+)\)|(=)\(([^()]*)\)")
_BARE_NUMBER = re.compile(r"(?:^|(?<=[(&|!=+@$]))([0-9]{1,10})(?=$|([:/])|[)&|])")
_ICMD_ENTRY = re.compile(r"(\S):(\S+)")
# The starter database's second wizard. Whoever made the database may know its password.
_STARTER_SALT = "$SHA1$JkNms3vL5wFC$"
_KINDS = (Kind.ROOM, Kind.THING, Kind.EXIT, Kind.PLAYER)
_TYPE_BITS = 7
_GARBAGE = 5


def read(source: Source) -> Dump:
    return _Reader(source).read()


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.dump = Dump(Dialect.MUX)
        self.names = {
            number: (name, _built_in_flags(name)) for number, name in numbers.ATTRIBUTES.items()
        }
        self.features = int(source.need(HEADER, "a +X line")[1])

    def read(self) -> Dump:
        source, dump, features = self.source, self.dump, self.features
        if features & _SEPARATE_ATTRIBUTES:
            raise source.error(
                "this file keeps its attributes elsewhere: make a flatfile with @dump/flatfile", 0
            )
        if (version := features & 0xFF) not in _VERSIONS:
            raise source.error(f"TinyMUX flatfile version {version} is not known; 1 to 5 are", 0)
        if features & _EVERY_FIELD != _EVERY_FIELD:
            raise source.error("this is not a TinyMUX 2 flatfile of a known version", 0)
        dump.convert = from_mux_5 if version >= _PACKED_COLOUR else from_mux
        while not source.take(END):
            start = source.at
            if counter := source.take(_COUNTER):
                dump.size = max(dump.size, int(counter[2]) if counter[1] == "+S" else 0)
            elif definition := source.take(_DEFINITION):
                if named := _NAMED.fullmatch(self._string("an attribute's name")):
                    ruled = _flags_of_name(int(named[1] or 0))
                    self.names[int(definition[1])] = named[2].upper(), ruled
            else:
                dbref = int(source.need(OBJECT, "an object, such as !12")[1])
                if dbref in dump.objects:
                    raise source.error(f"#{dbref} appears twice", start)
                dump.size = max(dump.size, dbref + 1)
                self._object(dbref, start)
        dump.access = dict(numbers.BUILT_IN_FLAGS)
        for name, ruled in self.names.values():
            dump.access[name] = dump.access.get(name, frozenset()) | ruled
        dump.renamed_attributes = numbers.RENAMED
        dump.dropped_attributes = frozenset(
            (*numbers.BOOKKEEPING.values(), "CREATED", "MODIFIED", "CMDCHECK", "ENTERLOCK")
        ) - {"NAME"}
        _keep_authority(dump)
        return dump

    def _string(self, what: str) -> str:
        return self.source.string(what, mux=True)

    def _numbers(self, count: int) -> list[int]:
        return [self.source.number() for _ in range(count)]

    def _object(self, dbref: int, start: int) -> None:
        source = self.source
        name = bare_name(self.dump.convert(self._string("a name")))
        location, zone, contents, exits, link, following, owner, parent = self._numbers(8)
        key = "" if self.features & _LOCK_IS_ATTRIBUTE else self._old_lock()
        pennies, *words = self._numbers(6)
        type_number = words[0] & _TYPE_BITS
        obj = OldObject(dbref, Kind.THING, name, owner, location, link, parent, zone, pennies)
        obj.contents, obj.next = contents, following
        if key:
            obj.locks["Basic"] = _lock(key)
        obj.flags = set(_bit_names(numbers.FLAGS, *words[:3]))
        while not source.take(_LAST_ATTRIBUTE):
            number = int(source.need(_ATTRIBUTE, "an attribute such as >6, or <")[1])
            self._attribute(obj, number, self._string("a value"))
        if type_number == _GARBAGE:
            return
        if type_number >= len(_KINDS):
            raise source.error(f"#{dbref} is of an unknown type", start)
        obj.kind = _KINDS[type_number]
        if obj.kind is Kind.ROOM:
            obj.location, obj.home = -1, location
        elif obj.kind is Kind.EXIT:
            obj.location, obj.home = exits, location
        if obj.kind is not Kind.EXIT:
            obj.exits = exits
        if obj.kind is Kind.PLAYER and ICMD in obj.data and "CMDCHECK" not in obj.flags:
            obj.data[ICMD_OFF] = True
        obj.flags.discard("CMDCHECK")
        obj.powers = set(_bit_names(numbers.POWERS, *words[3:]))
        self.dump.objects[dbref] = obj

    def _old_lock(self) -> str:
        """Before 2.7, the basic lock had a notation of its own, and might take several lines."""
        key = self.source.line("a lock")
        while key.count("(") > key.count(")"):
            key += self.source.line("the rest of a lock")

        def named(found: re.Match[str]) -> str:
            return self.names.get(int(found[1]), (found[1], 0))[0] if found[2] else f"#{found[1]}"

        return self.dump.convert(_BARE_NUMBER.sub(named, key))

    def _attribute(self, obj: OldObject, number: int, value: str) -> None:
        owner, bits = obj.owner, 0
        if prefix := _OWNER_AND_FLAGS.match(value):
            owner, bits, value = int(prefix[1]), int(prefix[2]), value[prefix.end() :]
        if number == numbers.PASSWORD:
            obj.password = "" if value.startswith(_STARTER_SALT) else value
        elif number == numbers.CMDCHECK:
            entries = reversed(_ICMD_ENTRY.findall(value))  # The first of a command's counts.
            obj.data[ICMD] = {word: DISABLE if how == "1" else IGNORE for how, word in entries}
        elif number == numbers.MAIL_FOLDERS:
            obj.mail_folders = value
        elif number == numbers.CREATED:
            obj.created = self._time(obj, value)
        elif number == numbers.MODIFIED:
            obj.modified = self._time(obj, value)
        elif number in numbers.LOCKS:
            obj.locks[numbers.LOCKS[number]] = _lock(self.dump.convert(value))
        elif number in numbers.BOOKKEEPING:
            if numbers.BOOKKEEPING[number] not in ("*MONEY", "NAME"):  # These are fields too.
                self.dump.report.add(WORKING_NOTE, obj.id, numbers.BOOKKEEPING[number])
        else:
            if number == numbers.REALITY:
                obj.flags.add("DARK")
                self.dump.report.add("Reality levels are not known here, so set DARK", obj.id)
            elif number not in self.names:
                self.dump.report.add("Attribute with no name, given one", obj.id, f"MUX_{number}")
            name, ruled = self.names.get(number) or (f"MUX_{number}", _flag_names(numbers.HIDDEN))
            if name in obj.attributes:
                name = f"{name}_{number}"
                self.dump.report.add("Attribute renamed, as its name was taken", obj.id, name)
            if "NOEVAL" in obj.flags:
                bits |= numbers.NO_EVAL
            obj.attributes[name] = Attribute(
                self.dump.convert(value), owner, _held_flags(bits, ruled)
            )

    def _time(self, obj: OldObject, text: str) -> int:
        if (time := seconds(text)) is None:
            self.dump.report.add("Time not readable", obj.id)
        return time or 0


@cache
def _bit_names(table: tuple[str, ...], *words: int) -> frozenset[str]:
    names = set()
    for index, (row, word) in enumerate(zip(table, words, strict=True), 1):
        for bit, name in enumerate(row.split()):
            if word >> bit & 1 and name != "-":
                names.add(f"WORD{index}_BIT{bit}" if name == "?" else name)
    return frozenset(names)


@cache
def _flag_names(bits: int) -> frozenset[str]:
    each = (1 << place for place in range(32) if bits >> place & 1)
    return frozenset(numbers.ATTRIBUTE_FLAGS.get(bit, hex(bit)) for bit in each) - {""}


def _flags_of_name(bits: int) -> frozenset[str]:
    """A locked name cannot be unlocked on any object, which leaves it to #1."""
    return _flag_names(bits ^ numbers.LOCKED | numbers.GOD_ONLY if bits & numbers.LOCKED else bits)


def _built_in_flags(name: str) -> frozenset[str]:
    usual = standard_flags().get(name, frozenset(("no_command",)))
    return numbers.BUILT_IN_FLAGS.get(name, usual)


@cache
def _held_flags(bits: int, ruled: frozenset[str]) -> frozenset[str]:
    return joined_flags(_flag_names(bits), ruled)


def _lock(key: str) -> OldLock:
    """TinyMUX has no escapes in a key, so a backslash stands for itself."""
    key = _BRACKETED.sub(lambda m: "".join(filter(None, m.groups())), key.replace("\\", "\\\\"))
    return OldLock(key)


def _keep_authority(dump: Dump) -> None:
    """Where TinyMUX works out who may act, and this server wants to be told."""
    for obj in dump.objects.values():
        if (zone := dump.objects.get(obj.zone)) and "Enter" in zone.locks:
            zone.locks["Zone"] = zone.locks["Enter"]
