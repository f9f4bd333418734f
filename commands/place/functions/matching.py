"""From names to dbrefs."""

import re

from commands.core.finding import by_ref, find_player, fogged, is_near
from commands.core.mush import executor_of, game_of
from commands.functions.support import find, tell
from commands.place import rules
from mush.names import Ambiguous, NoMatch, matches
from mush.world import locks, permissions
from mush.world.objects import Kind, Obj
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function

_KINDS = {"E": Kind.EXIT, "P": Kind.PLAYER, "R": Kind.ROOM, "T": Kind.THING}
_EVERYWHERE = "aehimnpz"
_ORDINAL = re.compile(r"([1-9][0-9]{0,3})(?:st|nd|rd|th) (.+)")


@function("num", takes=Takes.PLAIN)
def num(f: Frame, object_: str) -> str:
    """An object's dbref."""
    return find(f, object_, mux="#-1").ref


@function("pmatch", takes=Takes.PLAIN)
def pmatch(f: Frame, name: str) -> str:
    """The player with this name, alias or dbref, or the connected one whose name starts so."""
    game, name = game_of(f), name.strip().removeprefix("*")
    exact = by_ref(game, executor_of(f), name) or game.world.player_named(name)
    exact = exact or (executor_of(f) if name.lower() == "me" else None)
    if exact is not None:
        found = [exact] if exact.kind is Kind.PLAYER else []
    else:
        seen = (player for player in game.sessions.online if not rules.is_hidden(game, player))
        found = matches(name, {player: [player.name] for player in seen})
    if len(found) == 1:
        return found[0].ref
    if f.mux:
        return "#-2 AMBIGUOUS" if found else "#-1 NO MATCH"
    tell(f, "I'm not sure who you mean." if found else "No match.")
    return "#-2" if found else "#-1"


def _candidates(f: Frame, looker: Obj, name: str, how: str) -> list[Obj]:
    game = game_of(f)
    world, here = game.world, game.world.get(permissions.place_of(looker))
    named = [
        looker if "m" in how and name.lower() == "me" else None,
        here if "h" in how and name.lower() == "here" else None,
        by_ref(game, executor_of(f), name) if "a" in how else None,
        world.player_named(name[1:]) if name[:1] == "*" and ("p" in how or "y" in how) else None,
    ]
    if found := next(filter(None, named), None):
        return [found]
    pool = [*world.contents(looker.id)] if "i" in how else []
    pool += world.exits(looker.id) if "c" in how else ()
    if here is not None:
        pool += world.contents(here.id) if "n" in how else ()
        pool += [here] if "l" in how else ()
        for source in (here, world.get(here.zone), game.master_room) if "e" in how else ():
            pool += world.exits(source.id) if source else ()
    pool = [obj for obj in pool if not fogged(game, executor_of(f), obj)]
    if "y" in how and (player := world.player_named(name)):
        pool.append(player)
    if "F" in how and (kinds := {kind for letter, kind in _KINDS.items() if letter in how}):
        pool = [obj for obj in pool if obj.kind in kinds]
    ordinal = _ORDINAL.fullmatch(name) if "z" in how else None
    wanted = ordinal[2] if ordinal else name
    alike = matches(
        wanted,
        {
            obj: obj.names
            for obj in pool
            if wanted.casefold() in map(str.casefold, obj.names)
            or not ("x" in how or obj.kind is Kind.EXIT)
        },
    )
    return alike[int(ordinal[1]) - 1 :][:1] if ordinal else alike


@function("locate", takes=Takes.PLAIN)
def locate(f: Frame, looker: str, name: str, how: str) -> str:
    """What a name means to the looker: a dbref, #-1 for nothing or #-2 for several.

    Where to look: a dbrefs, c the looker's own exits, e exits, h here, i inventory, l the place's
    name, m me, n neighbours, p *player, y any player, z ordinals such as 2nd, * the usual ones.
    What to prefer: E exits, P players, R rooms, T things, L what the looker can unlock; F insists.
    Also: s only what the looker controls, x whole names only, X the last of several.
    """
    game, me, who = game_of(f), executor_of(f), find(f, looker)
    if "*" in how or not set(how) & set(_EVERYWHERE + "cly"):
        how += _EVERYWHERE
    shares_view = is_near(game, me, me, who) or permissions.can_examine(game, me, who)
    if not shares_view and set(how) & set("cehiln"):
        return "#-1"
    found = _candidates(f, who, name.strip(), how)
    if "s" in how:
        found = [obj for obj in found if permissions.controls(game, who, obj)]
    if kinds := {kind for letter, kind in _KINDS.items() if letter in how}:
        found = [obj for obj in found if obj.kind in kinds] or ([] if "F" in how else found)
    if "L" in how:
        found = [obj for obj in found if locks.passes(game, who, obj)] or found
    if not found:
        return "#-1"
    return found[-1].ref if len(found) == 1 or "X" in how else "#-2"


def _grabbed(f: Frame, dbrefs: str, name: str, delimiter: str) -> list[Obj]:
    refs = f.budget.paced(dbrefs.split(delimiter or " "))
    objects = (by_ref(game_of(f), executor_of(f), ref) for ref in refs)
    return matches(name, {obj: obj.names for obj in objects if obj})


@function("namegrab", takes=Takes.PLAIN, only=Dialect.PENN)
def namegrab(f: Frame, dbrefs: str, name: str, delimiter: str = " ") -> str:
    """The first of the objects that answers to the name. A whole name beats a part."""
    return next((obj.ref for obj in _grabbed(f, dbrefs, name, delimiter)), "")


@function("namegraball", takes=Takes.PLAIN, only=Dialect.PENN)
def namegraball(f: Frame, dbrefs: str, name: str, delimiter: str = " ") -> str:
    """All of the objects with a word in their name that starts so."""
    delimiter = delimiter or " "
    refs = f.budget.paced(dbrefs.split(delimiter))
    return delimiter.join(ref for ref in refs if not name or _grabbed(f, ref, name, delimiter))


@function("namelist", takes=Takes.PLAIN, only=Dialect.PENN)
def namelist(f: Frame, names: str, on_failure: str = "") -> str:
    """The dbrefs of players, whose names may be in quotes; #-1 if unknown, #-2 if ambiguous.

    For each failure the attribute is called, with the name as %0 and the result as %1.
    """
    game, me, refs = game_of(f), executor_of(f), []
    routine = f.routine(on_failure) if on_failure else None
    for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', names):
        game.runner.check()
        try:
            refs.append(find_player(game, me, quoted or bare).ref)
        except NoMatch as failure:
            refs.append("#-2" if isinstance(failure, Ambiguous) else "#-1")
            if routine is not None:
                f.call(routine, (quoted or bare, refs[-1]))
    return " ".join(refs)
