"""What an old game's configuration says of its flags, powers and attributes."""

import attrs

from mush.importing import mux_numbers
from mush.importing.dump import Dump
from mush.importing.folder import Directive
from mush.importing.penn_tables import attribute_flags
from mush.world import attributes, flags
from mush.world.flags import FLAGS, POWERS, Flag, Setter, Viewer
from mush.world.objects import Attribute

_ALIASES = {"flag_alias": FLAGS, "power_alias": POWERS, "flag_name": FLAGS}
_SETTERS = {
    "any": Setter.ANY, "inherit": Setter.TRUSTED, "royalty": Setter.ROYALTY,
    "staff": Setter.ROYALTY, "wizard": Setter.WIZARD, "restrict_player": Setter.WIZARD,
    "privileged": Setter.WIZARD, "god": Setter.GOD,
}  # fmt: skip
# TinyMUX's words that mean something else here, or nothing.
_ATTRIBUTE_WORDS = {
    "dark": "god_dark", "hidden": "mortal_dark", "locked": "god", "private": "", "ignore": "",
    "deleted": "", "is_lock": "",
}  # fmt: skip


def apply(dump: Dump, lines: list[Directive]) -> list[Directive]:
    """Change the dump as the lines say. Returns those that are about something else."""
    rules, rest = _Rules(dump), []
    for line in lines:
        name, *words = line.value.upper().split() or [""]
        if line.name in _ALIASES:
            alias, flag = name, "".join(words[:1])
            if line.name == "flag_name":
                alias, flag = flag, alias
            rules.alias(_ALIASES[line.name], flag, alias)
        elif line.name == "flag_access":
            rules.restrict_flag(line, name, "".join(words[:1]).lower())
        elif line.name in ("attr_access", "restrict_attribute"):
            rules.restrict_attribute(line, name, [word.lower() for word in words])
        elif line.name in ("attr_alias", "attribute_alias"):
            alias = name if line.name == "attr_alias" else "".join(words[:1])
            if not attributes.standard_named(alias):
                dump.report.note("Alias of an attribute left out", alias)
        else:
            rest.append(line)
    rules.finish()
    return rest


class _Rules:
    def __init__(self, dump: Dump) -> None:
        self.dump = dump
        self.changed: dict[tuple[str, str], Flag] = {}  # By table and name.
        self.aliases: dict[tuple[str, str], list[str]] = {}
        self.gained: dict[str, frozenset[str]] = {}  # Flags for each attribute of a name.
        self.own = {(t, row.name): row for t, rows in dump.definitions.items() for row in rows}

    def _flag(self, table: str, name: str) -> Flag | None:
        row = flags.standard(table).find(name)
        key = table, row.name.upper() if row else name
        return self.changed.get(key) or self.own.get(key) or row

    def alias(self, table: str, name: str, alias: str) -> None:
        if (row := self._flag(table, name)) is None:
            if not name.startswith(alias):  # A short form of a flag that is reported already.
                self.dump.report.note(f"Alias of an unknown {table[:-1]} left out", alias)
        elif alias and not flags.standard(table).find(alias):
            self.changed[key := (table, row.name.upper())] = row
            self.aliases.setdefault(key, []).append(alias)

    def restrict_flag(self, line: Directive, name: str, word: str) -> None:
        row = self._flag(FLAGS, name) or Flag(name, set_by=Setter.WIZARD)
        if word in ("dark", "hidden"):
            row = attrs.evolve(row, seen_by=Viewer.STAFF)
        elif setter := _SETTERS.get(word):
            usual = flags.standard(FLAGS).find(name)
            if usual and list(Setter).index(setter) < list(Setter).index(usual.set_by):
                self.dump.report.note("Flag is harder to set here than it was", name)
            row = attrs.evolve(row, set_by=setter, cleared_by=setter)
        else:
            self.dump.report.note("Configuration line not understood", line.where)
            return
        self.changed[FLAGS, row.name.upper()] = row

    def restrict_attribute(self, line: Directive, name: str, words: list[str]) -> None:
        access = self.dump.access
        if line.name == "restrict_attribute":  # PennMUSH's is for attributes set from now on.
            access[name] = attribute_flags(" ".join(words))
            return
        name = mux_numbers.RENAMED.get(name, name)
        held = was = access.get(name, frozenset())
        for word in words:
            flag = _ATTRIBUTE_WORDS.get(bare := word.removeprefix("!"), bare)
            held = held | {flag} - {""} if word == bare else held - {flag}
        access[name] = held
        self.gained[name] = (self.gained.get(name, frozenset()) | held - was) & held

    def finish(self) -> None:
        for key, row in self.changed.items():
            aliases = tuple(dict.fromkeys((*row.aliases, *self.aliases.get(key, ()))))
            self.dump.definitions.setdefault(key[0], []).append(attrs.evolve(row, aliases=aliases))
        for obj in self.dump.objects.values() if self.gained else ():
            for name, held in obj.attributes.items():
                if name in self.gained:
                    joined = attributes.joined_flags(held.flags, self.gained[name])
                    obj.attributes[name] = Attribute(held.value, held.owner, joined)
