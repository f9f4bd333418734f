"""examine and brief."""

import re
import time
from collections.abc import Iterator

from commands.attributes.flag_views import attribute_flags, flag_names, labelled, power_names
from commands.attributes.locking import LOCK_FLAGS, lock_flags, locks_on
from commands.attributes.selecting import EVERYTHING, Found, readable
from commands.core import slots
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import known_in
from commands.core.registry import command
from mush.engine.inputs import MAP
from mush.text import paint
from mush.world import permissions
from mush.world.objects import CREATED, Kind, Obj


def _label(call: Call, dbref: int) -> str:
    obj = call.game.world.get(dbref)
    return labelled(call.game, call.actor, obj) if obj else "*NOTHING*"


def _attribute_lines(obj: Obj, chosen: dict[str, Found], veiling: bool) -> Iterator[str]:
    for name, (holder, attribute) in chosen.items():
        letters = "".join(flag.letter for flag in attribute_flags(attribute.flags))
        source = "" if holder is obj else f"{holder.ref}/"
        head = f"{source}{name} [#{attribute.owner}{letters}]"
        if veiling and "veiled" in attribute.flags:
            yield f"{paint(head, 'bold')} is veiled"
        else:
            yield f"{paint(f'{head}:', 'bold')} {attribute.value}"


def _heading(call: Call, obj: Obj) -> Iterator[str]:
    def named(ref: re.Match[str]) -> str:
        return _label(call, int(ref[0][1:])) if call.game.world.by_ref(ref[0]) else ref[0]

    yield _label(call, obj.id)
    yield f"Type: {obj.kind.name} Flags: {' '.join(flag_names(call.game, call.actor, obj))}"
    pennies = obj.data.get("pennies", 0)
    yield f"Owner: {_label(call, obj.owner)}  Zone: {_label(call, obj.zone)}  Pennies: {pennies}"
    yield f"Parent: {_label(call, obj.parent)}"
    for kind, lock in locks_on(obj).items():
        letters = "".join(LOCK_FLAGS[name] for name in lock_flags(lock))
        key = re.sub(r"(?<![:/^])#\d+", named, lock["key"])
        yield f"{kind} Lock [#{lock.get('owner', obj.owner)}{letters}]: {key}"
    yield f"Powers: {' '.join(power_names(obj))}"
    if MAP in obj.data:
        yield f"Map: {slots.MAP_SUMMARY.ask(obj.data[MAP])}"
    yield f"Created: {time.asctime(time.gmtime(obj.data.get(CREATED, 0)))}"


def _places(call: Call, obj: Obj) -> Iterator[str]:
    world = call.game.world
    inside = "Carrying:" if obj.kind is Kind.PLAYER else "Contents:"
    contents = known_in(call.game, obj.id, call.actor)
    for title, held in ((inside, contents), ("Exits:", world.exits(obj.id))):
        if held:
            yield title
        for other in held:
            call.game.runner.check()
            yield _label(call, other.id)
    if obj.kind is Kind.EXIT:
        yield f"Source: {_label(call, obj.location)}"
        yield f"Destination: {_label(call, obj.home)}"
    elif obj.kind is not Kind.ROOM:
        yield f"Home: {_label(call, obj.home)}"
        yield f"Location: {_label(call, obj.location)}"
    elif world.get(obj.home):
        yield f"Dropped objects go to: {_label(call, obj.home)}"


def _examine(call: Call, brief: bool) -> None:
    game, (where, _, pattern) = call.game, call.left.partition("/")
    obj, parents = call.find(where or "here"), "parent" in call.switches
    if permissions.is_veiled_from(call.actor, obj):
        raise Refusal(DENIED)
    chosen = {} if brief else readable(game, call.actor, obj, pattern or EVERYTHING, parents)
    lines = list(_attribute_lines(obj, chosen, not pattern and "all" not in call.switches))
    if pattern and not lines:
        raise Refusal("No matching attributes.")
    if pattern:
        call.show(lines)
    elif permissions.can_examine(game, call.actor, obj):
        call.show([*_heading(call, obj), *lines, *_places(call, obj)])
    else:
        call.show([*lines, f"{obj.title} is owned by {_label(call, obj.owner)}"])


@command(
    "examine",
    "[<object>[/<attributes>]]",
    aliases=("ex", "exa", "exam", "exami", "examin"),
    switches=("brief", "parent", "all", "full"),
    harmless=True,
)
def examine(call: Call) -> None:
    """Show an object's flags, locks, attributes and contents, as far as you may see them.

    /parent adds inherited attributes, /all shows veiled ones, and /brief shows none.
    """
    _examine(call, "brief" in call.switches)


@command("brief", "[<object>]", harmless=True)
def brief(call: Call) -> None:
    """As examine, without the attributes."""
    _examine(call, brief=True)
