"""Finding and counting objects."""

from collections.abc import Sequence

from commands.building import search
from commands.building.linking import place_name
from commands.building.rules import label
from commands.core.call import Call
from commands.core.registry import command
from mush.text import plain
from mush.world import permissions
from mush.world.objects import Kind, Obj

_MOST_LISTED = 1000
_ORDER = (Kind.ROOM, Kind.EXIT, Kind.THING, Kind.PLAYER)


def _shown(call: Call, found: Sequence[Obj]) -> Sequence[Obj]:
    if len(found) > _MOST_LISTED:
        call.tell(f"Only the first {_MOST_LISTED} are listed. Give a range of dbrefs for others.")
    return found[:_MOST_LISTED]


def _range(call: Call) -> list[tuple[str, str]]:
    return list(zip(("mindb", "maxdb"), call.arguments, strict=False))


def _totals(found: Sequence[Obj]) -> str:
    counts = (f"{kind.title()}s...{sum(obj.kind is kind for obj in found)}" for kind in _ORDER)
    return "Totals: " + "  ".join(counts)


@command("@find", "[<name>][=<lowest dbref>[, <highest>]]", harmless=True)
def find(call: Call) -> None:
    """List your things and rooms that have a word in their names. See also: @search"""
    matching = search.Search(call.frame, [("name", call.left), *_range(call)]).run("")
    found = [obj for obj in matching if obj.kind is not Kind.EXIT]
    call.show([*map(label, _shown(call, found)), f"*** {len(found)} objects found ***"])


def _line(call: Call, obj: Obj) -> str:
    if obj.kind is Kind.EXIT:
        source, end = place_name(call.game, obj.location), place_name(call.game, obj.home)
        return f"{label(obj)} [from {source} to {end}]"
    if obj.kind is Kind.PLAYER:
        return label(obj)
    return f"{label(obj)} [owner: {label(permissions.owner_of(call.game, obj))}]"


def searched(call: Call) -> Sequence[Obj]:
    """What the command's arguments find, read as @search reads them."""
    owner, terms = search.terms_of(call.left, call.raw_arguments)
    terms = [
        (kind, text if search.is_code(search.class_named(kind) or "") else call.evaluate(text))
        for kind, text in terms
    ]
    return search.Search(call.frame, terms).run(owner)


@command("@search", "[<player>|all] [<class>=<restriction>][, ...]", harmless=True)
def search_command(call: Call) -> None:
    """List the objects that pass every restriction: @search type=room, name=deck

    The classes are type, name, things, rooms, exits, players (each by name), parent, zone, flags
    (letters), lflags, powers, elock, command, listen, mindb, maxdb, start and count. With eval,
    ething, eroom, eexit or eplayer, code is run for each object, with ## as its dbref.
    """
    if not (found := searched(call)):
        call.tell("Nothing found.")
        return
    lines, shown = [], _shown(call, found)
    for kind in _ORDER:
        if group := [_line(call, obj) for obj in shown if obj.kind is kind]:
            lines += ["", f"{kind.upper()}S:", *group]
    call.show([*lines, "----------  Search Done  ----------", _totals(found)])


@command(
    "@entrances",
    "[<place>][=<lowest dbref>[, <highest>]]",
    switches=tuple(f"{kind}s" for kind in Kind),
    harmless=True,
)
def entrances(call: Call) -> None:
    """List the exits, drop-tos and homes that lead to a place. A switch picks one kind."""
    kinds = [kind for kind in Kind if f"{kind}s" in call.switches]
    found = search.entrances(call.game, call.actor, call.find(call.left or "here"), kinds)
    found = search.between(found, *map(plain, call.arguments[:2]))
    if not found:
        call.tell("Nothing found.")
        return
    lines = []
    for obj in _shown(call, found):
        how = "dropto" if obj.kind is Kind.ROOM else "home"
        how = f"from: {place_name(call.game, obj.location)}" if obj.kind is Kind.EXIT else how
        lines.append(f"{label(obj)} [{how}]")
    call.show([*lines, "----------  Entrances Done  ----------", _totals(found)])


def object_counts(call: Call) -> str:
    whose = f"#{call.actor.owner}" if "me" in call.switches else plain(call.text).strip()
    counts = search.census(call.game, call.actor, "" if "all" in call.switches else whose)
    kinds = ", ".join(f"{counts[kind]} {kind}s" for kind in _ORDER)
    return f"{counts.total()} objects = {kinds}.{' (0 garbage)' * call.game.mux}"
