"""Attributes: inheritance, trees and limits. Who may read or set one is in `permissions`."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

import attrs

from mush.datafile import read_toml, structure
from mush.engine.data import data_files
from mush.world.objects import Attribute, Obj
from mush.world.world import World

BRANCH = "`"
MOST_PARENTS = 10

_NAME = re.compile(r"[A-Z0-9_#@$!~|'\"&*+=?/.,<>;:`-]{1,255}")


class AttributeRefused(ValueError):
    """Its message is a sentence for the player."""


@attrs.frozen
class _Group:
    flags: frozenset[str]
    names: tuple[str, ...]


@attrs.frozen
class Standard:
    standard: tuple[_Group, ...]
    aliases: dict[str, str]


@cache
def _standard_file() -> Standard:
    (file,) = data_files("world/attributes.toml")
    return structure(read_toml(file), Standard, str(file))


@cache
def standard_flags() -> Mapping[str, frozenset[str]]:
    return {name: group.flags for group in _standard_file().standard for name in group.names}


def standard_named(typed: str) -> str | None:
    """The standard attribute that a command such as `@succ` sets."""
    name = typed.upper()
    name = _standard_file().aliases.get(name, name)
    if name in standard_flags():
        return name
    found = [known for known in standard_flags() if known.startswith(name)]
    shortest = min(found, key=len, default=None)
    unique = shortest and len(name) > 2 and all(known.startswith(shortest) for known in found)
    return shortest if unique else None


def full_name(typed: str) -> str:
    """In upper case, and DESCRIBE for DESC."""
    name = typed.strip().upper()
    return _standard_file().aliases.get(name, name)


def is_valid_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and "" not in name.split(BRANCH)


def branches_above(name: str) -> Iterator[str]:
    """For A`B`C: A, then A`B."""
    at = name.find(BRANCH)
    while at > 0:
        yield name[:at]
        at = name.find(BRANCH, at + 1)


def has_leaves(obj: Obj, name: str) -> bool:
    prefix = name + BRANCH
    return any(other.startswith(prefix) for other in obj.attributes)


def lineage(world: World, obj: Obj) -> list[Obj]:
    """The object, then its parents."""
    line = [obj]
    while len(line) <= MOST_PARENTS and (parent := world.objects.get(line[-1].parent)):
        line.append(parent)
    return line


def flagged(obj: Obj, name: str, flag: str) -> bool:
    """Whether the attribute, or any branch above it, has this flag."""
    for part in (name, *branches_above(name)) if BRANCH in name else (name,):
        if (attribute := obj.attributes.get(part)) and flag in attribute.flags:
            return True
    return False


def find(world: World, obj: Obj, name: str) -> tuple[Obj, Attribute] | None:
    """An own or inherited attribute by its upper-case name, and the object that holds it."""
    if (own := obj.attributes.get(name)) is not None:
        return obj, own
    for parent in lineage(world, obj)[1:]:
        if (inherited := parent.attributes.get(name)) is not None:
            return None if flagged(parent, name, "no_inherit") else (parent, inherited)
    alias = _standard_file().aliases.get(name)
    return find(world, obj, alias) if alias else None


def value(world: World, obj: Obj, name: str) -> str:
    found = find(world, obj, name)
    return found[1].value if found else ""


def inherited(world: World, obj: Obj) -> dict[str, tuple[Obj, Attribute]]:
    """Every own or inherited attribute."""
    found: dict[str, tuple[Obj, Attribute]] = {}
    for holder in reversed(lineage(world, obj)):
        for name, attribute in holder.attributes.items():
            if holder is obj or not flagged(holder, name, "no_inherit"):
                found[name] = holder, attribute
            else:
                found.pop(name, None)
    return found


def store(
    world: World, obj: Obj, name: str, text: str, owner: int, most: tuple[int, int] | None = None
) -> None:
    """Set an attribute, and make any missing branches. `most` is the count and total characters."""
    if not is_valid_name(name):
        raise AttributeRefused("That's not a very good name for an attribute.")
    old, held = obj.attributes.get(name), obj.attributes
    missing = [branch for branch in branches_above(name) if branch not in held]
    if most is not None and (old is None or len(text) > len(old.value)):
        if len(held) + len(missing) + (old is None) > most[0]:
            raise AttributeRefused("Too many attributes on that object to add another.")
        size = sum([len(attribute.value) for attribute in held.values()])
        if size + len(text) - (len(old.value) if old else 0) > most[1]:
            raise AttributeRefused(f"An object's attributes hold at most {most[1]} characters.")
    for branch in missing:
        held[branch] = Attribute("", owner, standard_flags().get(branch, frozenset()))
    flags = old.flags if old else standard_flags().get(name, frozenset())
    held[name] = Attribute(text, owner, flags)
    world.touch(obj)


def remove(world: World, obj: Obj, name: str) -> None:
    if has_leaves(obj, name):
        raise AttributeRefused(f"Unable to remove '{name}' because of a protected tree attribute.")
    if obj.attributes.pop(name, None) is not None:
        world.touch(obj)
