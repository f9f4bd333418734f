"""Attributes: inheritance, trees, limits and what their flags forbid. See also `permissions`."""

import re
import time
from collections.abc import Iterator, Mapping, Set
from functools import cache
from operator import itemgetter

import attrs

from mush.data_folder import data_files
from mush.datafile import read_toml, structure
from mush.world.objects import CREATED, GOD, MODIFIED, NOTHING, Attribute, Obj
from mush.world.world import World

BRANCH = "`"
MOST_PARENTS = 10

# Notes of the world's, by attribute name, which @attribute or an import leaves.
ACCESS = "attribute_access"  # The flags that it starts with.
LIMITS = "attribute_limits"  # {"limit": a regexp}, or {"enum": choices, "delimiter": a character}.

WIZARDS_ONLY = frozenset(("wizard", "mortal_dark"))
GOD_ONLY = frozenset(("god", "god_dark", "const", "internal"))
# TinyMUX adds a name's flags to each copy's own. Here the copies hold both, and a flag that comes
# from both is held a second time with this before it, so that it outlasts the rule.
OWN = "own:"

STAMPS = {"CREATED": CREATED, "MODIFIED": MODIFIED}  # Attributes of every object in TinyMUX.
# The flags of TinyMUX's built-in attributes, where they are not those of the standard one.
_MUX_RULES = {
    "wizard": "EXITTO NAMEFORMAT",
    "wizard no_clone no_inherit": "LAST",
    "wizard mortal_dark": "ALLOWANCE QUEUEMAX TIMEOUT",
    "wizard mortal_dark no_clone": "ACREATE ADESTROY",
    "const no_clone": "CREATED MODIFIED",
}
_MUX_FLAGS = {
    name: frozenset(("no_command", *flags.split()))
    for flags, names in _MUX_RULES.items()
    for name in names.split()
}

_PATTERNS = ("$", "^")
_SEALED = frozenset(("god_dark", "internal"))

_ONLY_IN_MUX = str.maketrans("()^", "___")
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


def usual_flags(world: World, name: str, mux: bool = False) -> frozenset[str]:
    """The flags that an attribute of this name starts with in this world."""
    if (ruled := world.note(ACCESS, {}).get(name)) is not None:
        return frozenset(ruled)
    if mux and name in _MUX_FLAGS:
        return _MUX_FLAGS[name]
    return WIZARDS_ONLY if mux and name[:1] == "_" else standard_flags().get(name, frozenset())


def with_implied(flags: Set[str]) -> frozenset[str]:
    """What is hidden from staff is hidden from mortals, who are tested for `mortal_dark` alone."""
    return frozenset(flags if _SEALED.isdisjoint(flags) else {*flags, "mortal_dark"})


def joined_flags(own: Set[str], ruled: Set[str]) -> frozenset[str]:
    """What a TinyMUX attribute holds, given its own flags and those of its name."""
    return with_implied({*own, *ruled, *(OWN + flag for flag in own & ruled)})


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


def is_valid_name(name: str, mux: bool = True) -> bool:
    """Only TinyMUX allows parentheses and ^."""
    name = name.translate(_ONLY_IN_MUX) if mux else name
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


def heritage(world: World, obj: Obj) -> list[Obj]:
    """Its lineage, then unless it is an ORPHAN, the ancestor of its kind and that one's parents."""
    line, ancestor = lineage(world, obj), world.ancestor(obj.kind)
    if ancestor is None or ancestor in line or "ORPHAN" in obj.flags:
        return line
    return line + lineage(world, ancestor)


def inherits(world: World, obj: Obj) -> bool:
    """A quick no, for an object that has only its own attributes."""
    return obj.parent != NOTHING or world.ancestor(obj.kind) is not None


def flagged(obj: Obj, name: str, flag: str) -> bool:
    """Whether the attribute, or any branch above it, has this flag."""
    if (attribute := obj.attributes.get(name)) is not None and flag in attribute.flags:
        return True
    while BRANCH in name:
        name = name.rpartition(BRANCH)[0]
        if (attribute := obj.attributes.get(name)) is not None and flag in attribute.flags:
            return True
    return False


def sealed_from(who: Obj, attribute: Attribute) -> bool:
    """Whether it is hidden even from staff. Such an attribute is always `mortal_dark` too."""
    if _SEALED.isdisjoint(attribute.flags):
        return False
    return who.id != GOD or "internal" in attribute.flags


def barred(
    world: World, who: Obj, obj: Obj, name: str, mux: bool, despite: str | None = None
) -> bool:
    """Whether a flag other than `despite` keeps them from changing it, or a branch above it."""
    for part in (name, *branches_above(name)):
        attribute = obj.attributes.get(part)
        flags = attribute.flags if attribute else usual_flags(world, part, mux)
        if not flags:
            continue
        if part == name:
            flags = flags.difference((despite,))
        if "const" in flags or "internal" in flags or ("safe" in flags and attribute):
            return True
        if who.id == GOD:
            continue
        if not GOD_ONLY.isdisjoint(flags) or not (who.is_wizard or WIZARDS_ONLY.isdisjoint(flags)):
            return True
        if attribute and "locked" in attribute.flags:
            if not (who.is_wizard or attribute.owner == who.owner):
                return True
            if mux and "locked" in flags:  # There, it must be unlocked first.
                return True
    return False


def stamp(obj: Obj, name: str) -> Attribute:
    """One of `STAMPS`, which are not stored as attributes."""
    when = obj.data.get(STAMPS[name], obj.data.get(CREATED, 0))
    return Attribute(time.asctime(time.gmtime(when)), obj.owner, _MUX_FLAGS[name])


def find(world: World, obj: Obj, name: str) -> tuple[Obj, Attribute] | None:
    """An own or inherited attribute by its upper-case name, and the object that holds it."""
    if (own := obj.attributes.get(name)) is not None:
        return obj, own
    if name in STAMPS and obj.owners is not None:
        return obj, stamp(obj, name)
    for parent in heritage(world, obj)[1:] if inherits(world, obj) else ():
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
    world: World,
    obj: Obj,
    name: str,
    text: str,
    owner: int,
    most: tuple[int, int] | None = None,
    mux: bool = False,
) -> None:
    """Set an attribute, and make any missing branches. `most` is the count and total characters."""
    if not is_valid_name(name, mux or name in obj.attributes):
        raise AttributeRefused("That's not a very good name for an attribute.")
    old, held = obj.attributes.get(name), obj.attributes
    missing = [branch for branch in branches_above(name) if branch not in held]
    if most is not None and (old is None or len(text) > len(old.value)):
        if len(held) + len(missing) + (old is None) > most[0]:
            raise AttributeRefused("Too many attributes on that object to add another.")
        size = sum(map(len, map(itemgetter(0), held.values())))
        if size + len(text) - (len(old.value) if old else 0) > most[1]:
            raise AttributeRefused(f"An object's attributes hold at most {most[1]} characters.")
    for branch in missing:
        held[branch] = Attribute("", owner, usual_flags(world, branch, mux))
    flags = old.flags if old else usual_flags(world, name, mux)
    held[name] = Attribute(text, owner, flags)
    is_pattern = text.startswith(_PATTERNS) or (old is not None and old.value.startswith(_PATTERNS))
    world.touch(obj, only_data=not (is_pattern or missing or name in standard_flags()))


def remove(world: World, obj: Obj, name: str) -> None:
    if has_leaves(obj, name):
        raise AttributeRefused(f"Unable to remove '{name}' because of a protected tree attribute.")
    if obj.attributes.pop(name, None) is not None:
        world.touch(obj)
