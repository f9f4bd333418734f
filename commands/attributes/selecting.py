"""Picking attributes by `object/pattern`."""

from collections.abc import Callable

from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from mush.world import attributes, permissions
from mush.world.attributes import BRANCH
from mush.world.objects import Attribute, Obj
from softcode_compat import wildcards

Found = tuple[Obj, Attribute]

EVERYTHING = "**"


def name_test(game: Mush, pattern: str) -> Callable[[str], bool]:
    """A * crosses the levels of a tree, as it does in PennMUSH 1.8.8 and TinyMUX."""
    pattern = attributes.full_name(pattern) + "*" * pattern.endswith(BRANCH)
    return lambda name: wildcards.matches(pattern, name)


def readable(
    game: Mush,
    who: Obj,
    obj: Obj,
    wanted: str | Callable[[str], bool],
    parents: bool = False,
    stamps: bool = False,
) -> dict[str, Found]:
    """Those that they may read, in order of name, or in TinyMUX as they were first set.

    `stamps` adds TinyMUX's Created and Modified.
    """
    test = name_test(game, wanted) if isinstance(wanted, str) else wanted
    own = {name: (obj, attribute) for name, attribute in obj.attributes.items()}
    held = attributes.inherited(game.world, obj) if parents else own
    if stamps and game.mux:
        dates = {name: (obj, attributes.stamp(obj, name)) for name in attributes.STAMPS}
        own, held = dates | own, held | dates | own
    chosen = {}
    for name in dict.fromkeys([*own, *held]) if game.mux else sorted(held):
        game.runner.check()
        if test(name) and permissions.can_read(game, who, obj, name, held[name]):
            chosen[name] = held[name]
    return chosen


def object_and_pattern(call: Call, default: str | None = None) -> tuple[Obj, str]:
    """From the left side. With no default, the pattern must be given."""
    where, _, pattern = call.left.partition("/")
    if not (where and (pattern := pattern.strip() or default or "")):
        raise call.misused()
    return call.find(where), pattern


def own_attribute(game: Mush, who: Obj, obj: Obj, name: str) -> Attribute:
    """One that they may not read is refused just as one that is not there."""
    found = obj.attributes.get(name)
    if found is None or not permissions.can_read(game, who, obj, name, (obj, found)):
        raise Refusal("No such attribute.")
    return found
