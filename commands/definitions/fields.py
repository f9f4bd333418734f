"""Reading `field=value ...` into the table that a data file would hold."""

import copy
import re

from commands.core.call import Refusal
from mush.engine.inputs import Json
from mush.rules.hero.catalog import Stat
from mush.rules.hero.entries import fields_of, keys_of
from mush.rules.hero.powers import MODIFIERS
from mush.rules.hero.rulebook import KINDS, SPECIES

_LONGEST = {"label": 40, "description": 400}
_TABLES = ("settings", "stats", "grants")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_NAME = r"\w{1,40}(?:\.\w{1,24})?"
# Unquoted, a value runs up to the next field's name.
_FIELD = re.compile(rf'({_NAME}) ?=(?: ?"([^"]*)"|(.*?))(?:[ ,]+(?={_NAME} ?=)|,?$)')
_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")
_PAIR = re.compile(r"(\w{1,24}):(\S+)")


def with_fields(kind: str, start: Json, text: str) -> Json:
    """`start` with the typed fields changed. An empty value unsets its field."""
    entry, text, at = copy.deepcopy(start), " ".join(text.split()), 0
    known = keys_of(KINDS[kind])
    while at < len(text):
        if (found := _FIELD.match(text, at)) is None:
            raise Refusal(f'Expected <field>=<value>, not "{text[at : at + 40]}".')
        name, value, at = found[1].lower(), (found[2] or found[3] or "").strip(), found.end()
        if not value.isprintable():
            raise Refusal(f"{name}: has a character that cannot be shown.")
        if kind == SPECIES and name.upper() in Stat.__members__:
            name = f"stats.{name}"
        name, _, inner = name.partition(".")
        if name in known and (name in _TABLES or (inner and name in MODIFIERS)):
            _set_in_table(entry, name, inner, value)
        elif inner:
            raise Refusal(f"{name}.{inner}: there is no such field. See: help @define")
        elif not value and name in known:
            entry.pop(name, None)
        elif name not in _LONGEST:
            entry[name] = _typed(value)
        elif len(value) > _LONGEST[name]:
            raise Refusal(f"{name}: is at most {_LONGEST[name]} characters long.")
        else:
            entry[name] = value
    return entry


def _set_in_table(entry: Json, name: str, inner: str, value: str) -> None:
    fold = str.upper if name == "stats" else str.lower
    if not isinstance(old := entry.get(name, {}), dict):  # A modifier, written the short way.
        old = {} if old is True else dict(zip(fields_of(MODIFIERS[name]), [old], strict=False))
    table = {fold(key): item for key, item in old.items()}
    if inner and value:
        table[fold(inner)] = _typed(value)
    elif inner:
        table.pop(fold(inner), None)
    else:
        table = {}
        for word in value.replace(",", " ").split():
            if (pair := _PAIR.fullmatch(word)) is None:
                raise Refusal(f'{name}: expected <name>:<value>, not "{word[:40]}".')
            table[fold(pair[1])] = _typed(pair[2])
    entry[name] = table


def _typed(value: str) -> object:
    return int(value) if _NUMBER.fullmatch(value) else _TRUTHS.get(value.lower(), value)
