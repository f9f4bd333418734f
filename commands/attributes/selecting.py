"""Picking attributes by `object/pattern`."""

from collections.abc import Callable
from operator import itemgetter
from typing import cast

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
    return wildcards.matcher(pattern)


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
    held = _fitting(game, obj, test, parents)
    if stamps and game.mux:
        dates = [name for name in attributes.STAMPS if name not in obj.attributes and test(name)]
        first = dict.fromkeys(name for name in attributes.STAMPS if name in held or name in dates)
        held = cast("dict[str, Found]", first) | held
        held |= {name: (obj, attributes.stamp(obj, name)) for name in dates}
    if not game.mux:
        held = dict(sorted(held.items(), key=itemgetter(0)))
    # One who may examine it can read any attribute that no flag, here or above it, says more about.
    if held and permissions.can_examine(game, who, obj):
        doubtful = [name for name, (_, each) in held.items() if each.flags or BRANCH in name]
    else:
        doubtful = list(held)
    for name in doubtful:
        game.runner.check()
        if not permissions.can_read(game, who, obj, name, held[name]):
            del held[name]
    return held


def _fitting(game: Mush, obj: Obj, test: Callable[[str], bool], parents: bool) -> dict[str, Found]:
    """Its own come first."""
    own, names = obj.attributes, game.runner.paced(obj.attributes)
    found = {name: (obj, own[name]) for name in filter(test, names)}
    if parents:
        inherited = attributes.inherited(game.world, obj)
        found |= {n: inherited[n] for n in game.runner.paced(inherited) if n not in own and test(n)}
    return found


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
