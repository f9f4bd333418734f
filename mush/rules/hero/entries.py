"""Reading a data file's entry into its class, and writing it back."""

from collections.abc import Mapping
from typing import Any, TypeVar

import attrs

from mush.datafile import BadValue, structure, suggest
from mush.engine.inputs import Json
from mush.engine.rulebooks import unstructure
from mush.rules.hero.catalog import Species
from mush.rules.hero.powers import EFFECTS, MODIFIERS, Grantable, Modifier, Power, Weapon

Entry = Species | Grantable
E = TypeVar("E", bound=Entry)

_NOT_DATA = ("modifiers", "shares", "bought")
# The order of keys is part of a rulebook's digest, which stored fights name. Others come last.
_ORDER = """label effect amount level points settings ranged against ocv adjustable characteristic
end armor_piercing area charges activation surface cost""".split()  # noqa: SIM905


def fields_of(cls: type) -> dict[str, "attrs.Attribute[Any]"]:
    """The keys that data may give a class, apart from its effect and modifiers."""
    return {field.name: field for field in attrs.fields(cls) if field.name not in _NOT_DATA}


def keys_of(shape: type) -> set[str]:
    """Every key that some entry of this kind may have."""
    if shape is Power:
        return {"effect", *MODIFIERS, *(key for cls in EFFECTS.values() for key in fields_of(cls))}
    return {*fields_of(shape), *(MODIFIERS if shape is Weapon else ())}


def read_entry(raw: object, shape: type[E], source: str, at: str) -> E:
    """The entry at the key `at` of the file `source`. A mistake raises `BadValue`."""
    if shape not in (Power, Weapon):
        return structure(raw, shape, source, at)
    table: Json = {}
    for key, value in structure(raw, dict[str, object], source, at).items():
        if key.lower() in table:
            raise BadValue(source, f"{at}.{key}", "is given twice, in different letter case")
        table[key.lower()] = value
    cls: Any = _effect(table.pop("effect", None), source, at) if shape is Power else shape
    fields = fields_of(cls)
    misfit = f'does not go with effect = "{cls.name}"' if shape is Power else "is not for a weapon"
    modifiers = []
    for key in sorted(table.keys() - fields.keys(), key=_place):
        value, where = table.pop(key), f"{at}.{key}"
        if key in MODIFIERS:
            modifiers += _modifier(MODIFIERS[key], value, source, where)
        elif key not in (known := keys_of(shape)):
            raise BadValue(source, where, f"unknown key; {suggest(key, sorted(known))}")
        elif value is not None and value is not False:
            raise BadValue(source, where, misfit)
    entry = structure(table, cls, source, at)
    for modifier in modifiers:
        if not modifier.fits(entry):
            raise BadValue(source, f"{at}.{modifier.name}", misfit)
    found: E = attrs.evolve(entry, modifiers=tuple(modifiers)) if modifiers else entry
    return found


def _effect(name: object, source: str, at: str) -> type[Power]:
    if isinstance(name, str) and name.lower() in EFFECTS:
        return EFFECTS[name.lower()]
    problem = f'expected one of {", ".join(EFFECTS)}, got "{str(name)[:60]}"'
    raise BadValue(source, f"{at}.effect", "is missing" if name is None else problem)


def _modifier(cls: type[Modifier], value: object, source: str, at: str) -> list[Modifier]:
    """Its value is a table of its fields, or the first of them, or `true` if it needs none."""
    fields = fields_of(cls)
    if value is None or value is cls.unset or str(value).lower() == cls.unset:
        return []
    if isinstance(value, Mapping):
        return [structure(value, cls, source, at)]
    if not fields or (value is True and not _needed(fields)):
        structure(value, bool, source, at)
        return [cls()]
    try:
        return [structure({next(iter(fields)): value}, cls, source, at)]
    except BadValue as error:
        raise BadValue(source, at, error.problem) from None


def _needed(fields: Mapping[str, "attrs.Attribute[Any]"]) -> bool:
    return any(field.default is attrs.NOTHING for field in fields.values())


def as_written(entry: Entry | Modifier) -> Json:
    """An entry as a data file would have it: without the fields that are at their defaults."""
    values = ((field, getattr(entry, name)) for name, field in fields_of(type(entry)).items())
    table = {f.name: unstructure(value) for f, value in values if value not in (f.default, {})}
    if not isinstance(entry, Power | Weapon):
        return table
    if isinstance(entry, Power):
        table["effect"] = entry.name
    for modifier in entry.modifiers:
        own = as_written(modifier)
        alone = list(own) == list(fields_of(type(modifier)))[:1]
        table[modifier.name] = True if not own else own.popitem()[1] if alone else own
    return {key: table[key] for key in sorted(table, key=_place)}


def _place(key: str) -> tuple[int, str]:
    return _ORDER.index(key) if key in _ORDER else len(_ORDER), key
