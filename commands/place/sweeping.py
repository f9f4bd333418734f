"""@sweep: finding out what can hear."""

from collections.abc import Collection, Iterator

from commands.core import finding, patterns
from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.core.registry import command
from commands.place import rules
from mush.text import plain
from mush.world import attributes, permissions
from mush.world.objects import Kind, Obj
from mush.world.online import sees_online

_PLACES = ("here", "inventory", "exits")
_KINDS = ("commands", "listeners", "players", "connected")


def _has(game: Mush, obj: Obj, sign: str) -> bool:
    values = (found[1] for found in attributes.inherited(game.world, obj).values())
    return any(
        text.startswith(sign) and ":" in text and "no_command" not in flags
        for text, _, flags in values
    )


def _takes_commands(game: Mush, obj: Obj) -> bool:
    return obj.kind is not Kind.EXIT and _has(game, obj, patterns.COMMAND)


def _is_live(game: Mush, who: Obj, obj: Obj) -> bool:
    """Whether it is a connected player, or the puppet of one."""
    reader = permissions.owner_of(game, obj) if "PUPPET" in obj.flags else obj
    return sees_online(game, who, reader)


def _inside(game: Mush, who: Obj, place: Obj) -> list[Obj]:
    """The newest first, without hidden staff or what fog hides."""
    return [
        obj
        for obj in reversed(finding.visible_in(game, place.id, who))
        if not (obj.kind is Kind.PLAYER and rules.is_hidden(game, obj)) or permissions.sees_all(who)
    ]


def _penn_lines(call: Call, obj: Obj, connected: bool, note: str = "") -> Iterator[str]:
    game, me = call.game, call.actor
    game.runner.check()
    if connected:
        if _is_live(game, me, obj):
            owner = permissions.owner_of(game, obj)
            yield f"{obj.title}{f' [owner: {owner.name}]' * (owner is not obj)} is listening."
        return
    online = sees_online(game, me, obj)
    if online or obj.hears:
        yield f"{obj.title}{note} [speech].{' (connected)' * online}"
    if _takes_commands(game, obj):
        yield f"{obj.title}{note} [commands]."
    if note and "AUDIBLE" in obj.flags:
        yield f"{obj.title}{note} [broadcasting]."


def _penn(call: Call, here: Obj) -> Iterator[str]:
    game, me = call.game, call.actor
    only = next(iter(call.switches & {*_PLACES, "connected"}), plain(call.text).strip().lower())
    if only not in ("", *_PLACES, "connected"):
        raise Refusal("Invalid parameter.")
    connected = only == "connected"
    if only not in ("inventory", "exits"):
        yield "Listening in ROOM:"
        yield from _penn_lines(call, here, connected, " (this room)")
        for obj in _inside(game, me, here):
            yield from _penn_lines(call, obj, connected)
    if only not in ("connected", "inventory") and here.kind is Kind.ROOM:
        yield "Listening EXITS:"
        for way in game.world.exits(here.id) if "AUDIBLE" in here.flags else ():
            if "AUDIBLE" in way.flags:
                yield f"{way.title} [broadcasting]."
    if only not in ("here", "exits"):
        yield "Listening in your INVENTORY:"
        for obj in _inside(game, me, me):
            yield from _penn_lines(call, obj, connected)


def _mux_lines(call: Call, objects: Collection[Obj], place: Obj | None = None) -> Iterator[str]:
    game = call.game
    wanted = call.switches.intersection(_KINDS) or _KINDS
    for obj in objects:
        game.runner.check()
        carries = "AUDIBLE" in obj.flags and (obj is place or obj.kind is Kind.EXIT)
        monitors = "MONITOR" in obj.flags and _has(game, obj, patterns.LISTEN)
        live = "connected" in wanted and _is_live(game, call.actor, obj)
        named = live or "players" in wanted
        facts = {
            "commands": "commands" in wanted and _takes_commands(game, obj),
            "messages": "listeners" in wanted and (carries or monitors or obj.text("LISTEN")),
            "player": named and obj.kind is Kind.PLAYER,
            f"puppet({permissions.owner_of(game, obj).name})": named and "PUPPET" in obj.flags,
            "connected": live,
        }
        if words := [word for word, holds in facts.items() if holds]:
            yield f"  {obj.title} is listening. [{' '.join(words)}]"


def _mux(call: Call, centre: Obj) -> Iterator[str]:
    game, me = call.game, call.actor
    wanted, here = call.switches.intersection(_PLACES) or _PLACES, game.world.get(centre.location)
    if "here" in wanted:
        yield "Sweeping location..."
        if here and "DARK" in here.flags and not permissions.can_examine(game, me, here):
            yield "Sorry, it is dark here and you can\u2019t search for bugs"
            yield from _mux_lines(call, [centre])
        else:
            yield from _mux_lines(
                call, [here, *_inside(game, me, here)] if here else [centre], here
            )
    if "exits" in wanted and here:
        yield "Sweeping exits..."
        yield from _mux_lines(call, game.world.exits(here.id))
    if "inventory" in wanted:
        yield "Sweeping inventory..."
        yield from _mux_lines(call, _inside(game, me, centre))
    if "exits" in wanted:
        yield "Sweeping carried exits..."
        yield from _mux_lines(call, game.world.exits(centre.id))
    yield "Sweep complete."


@command("@sweep", switches=(*_PLACES, *_KINDS), harmless=True)
def sweep(call: Call) -> None:
    """List what can hear you or take your commands: /here, in your /inventory, or by /exits.

    /connected lists only connected players and their puppets. In TinyMUX, /commands, /listeners
    and /players choose too, and you may name an object of yours to sweep around.
    """
    if call.game.mux:
        call.show(_mux(call, call.controlled(call.left) if call.left else call.actor))
    elif here := call.game.world.get(call.actor.location):
        call.show(_penn(call, here))
