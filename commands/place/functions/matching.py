"""From names to dbrefs."""

import re

from commands.core import finding, name_search
from commands.core.finding import MUX_UNSEEN, SEVERAL, by_ref, find_player, fogged, is_near
from commands.core.mush import executor_of, game_of
from commands.functions.support import NOT_FOUND, find, tell
from commands.place import rules
from mush.names import Ambiguous, NoMatch, matches
from mush.world import permissions
from mush.world.objects import Kind, Obj
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function

_PENN_LETTERS = "NEPRTLF*acehilmnypzxXs "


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


def _may_learn_of(f: Frame, obj: Obj) -> bool:
    """Whether PennMUSH's locate() owns up to what it has found."""
    game, me = game_of(f), executor_of(f)
    place = game.world.get(obj.home if obj.kind in (Kind.EXIT, Kind.ROOM) else obj.location)
    if not rules.is_hidden(game, obj) or "LIGHT" in obj.flags or permissions.sees_all(me):
        return True
    return place is not None and (
        "LIGHT" in place.flags or permissions.can_examine(game, me, place)
    )


def _penn_letters(f: Frame, looker: Obj, how: str) -> str:
    """The letters in full, or none if the executor may not look from there."""
    game, me = game_of(f), executor_of(f)
    for letter in dict.fromkeys(how):
        if letter not in _PENN_LETTERS:
            tell(f, f"I don't understand switch '{letter}'.")
    if "*" in how or set(how).isdisjoint(name_search.PENN_USUAL + "cly"):
        how += name_search.PENN_USUAL + "cl"
    controlled = permissions.controls(game, me, looker)
    shares_view = controlled or permissions.sees_all(me) or is_near(game, me, me, looker)
    barred = ("s" in how and not controlled) or not (shares_view or set(how).isdisjoint("cehiln"))
    return "" if barred else how


@function("locate", takes=Takes.PLAIN)
def locate(f: Frame, looker: str, name: str, how: str) -> str:
    """What a name means to the looker: a dbref, #-1 for nothing or #-2 for several.

    Where to look: a dbrefs, c the looker's own exits, e exits, h here, i inventory, m me,
    n neighbours, p *player, * the usual ones. What to prefer: E exits, P players, R rooms,
    T things, L what the looker can unlock. X takes the last of several.
    PennMUSH adds l the place's name, y any player, z English such as `my 2nd hat`, F only the
    preferred type, N no preference, s only what the looker controls and x whole names only.
    TinyMUX adds V, to be told of a failure. There you must control the looker.
    """
    game, me, who = game_of(f), executor_of(f), find(f, looker)
    if not f.mux:
        search, how = name_search.in_penn, _penn_letters(f, who, how)
    elif permissions.sees_all(me) or permissions.controls(game, me, who):
        search, how = name_search.in_mux, how.replace("*", name_search.MUX_USUAL)
    else:
        return NOT_FOUND
    found = search(game, who, name.strip(), how, lambda obj: not fogged(game, me, obj))
    found = [obj for obj in found if by_ref(game, me, obj.ref)]
    if len(found) == 1 or (found and "X" in how):
        return found[-1].ref if f.mux or _may_learn_of(f, found[-1]) else "#-1"
    if f.mux and "V" in how:
        tell(f, SEVERAL if found else MUX_UNSEEN)
    return "#-2" if found else "#-1"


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


@function("rnum", takes=Takes.PLAIN, only=Dialect.PENN)
def rnum(f: Frame, container: str, name: str) -> str:
    """The dbref of a thing or exit in a place that you are in or can examine."""
    game, me, place = game_of(f), executor_of(f), find(f, container)
    if place.id not in (me.location, f.enactor) and not permissions.can_examine(game, me, place):
        return "#-1"
    inside = [*finding.known_in(game, place.id, me), *game.world.exits(place.id)]
    try:
        found = finding.among(name, inside)
    except Ambiguous:
        return "#-2"
    return found.ref if found else "#-1 NO MATCH"
