"""Functions that search and count the world's objects."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from commands.building import search
from commands.core.call import Refusal
from commands.core.mush import executor_of, game_of
from commands.functions.support import find, tell
from mush.names import NoMatch
from mush.world.locks import BadKey
from mush.world.objects import Kind, Obj
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function


@contextmanager
def _explained(f: Frame) -> Iterator[None]:
    """As `support.refusals`, but a search changes nothing and so works in a pause."""
    try:
        yield
    except (Refusal, NoMatch, BadKey) as refusal:
        tell(f, str(refusal))
        raise SoftError("#-1") from None


def _refs(objects: Iterable[Obj]) -> str:
    return " ".join([obj.ref for obj in objects])


def _found(f: Frame, owner: str, rest: Sequence[str]) -> list[Obj]:
    with _explained(f):
        if "=" in owner:
            left, _, first = owner.partition("=")
            owner, terms = search.terms_of(left, [first, *rest])
        else:
            terms, bounds, words = [], ["mindb", "maxdb"], iter(rest)
            for word in words:
                if bounds and (word.removeprefix("#").isdecimal() or (terms and not word)):
                    terms.append((bounds.pop(0), word))
                else:
                    terms.append((word, next(words, "")))
        return search.Search(f, terms).run(owner.strip())


def _listed(f: Frame, found: Sequence[Obj]) -> str:
    if not (found or f.mux):
        tell(f, "Nothing found.")
    return _refs(found)


@function("lsearch", "search", takes=Takes.PLAIN)
def lsearch(f: Frame, player: str = "", *class_and_restriction: str) -> str:
    """The dbrefs that @search finds: lsearch(me, type, room), or search(me type=room).

    Escape the code of an eval class, so that it runs once for each object.
    """
    return _listed(f, _found(f, player, class_and_restriction))


@function("lsearchr", takes=Takes.PLAIN)
def lsearchr(f: Frame, player: str, *class_and_restriction: str) -> str:
    """As lsearch(), from the highest dbref down."""
    return _listed(f, _found(f, player, class_and_restriction)[::-1])


@function("nsearch", "nlsearch", takes=Takes.PLAIN)
def nsearch(f: Frame, player: str, *class_and_restriction: str) -> str:
    """How many objects lsearch() finds."""
    return str(len(_found(f, player, class_and_restriction)))


@function("children", takes=Takes.PLAIN)
def children(f: Frame, object_: str) -> str:
    """The objects that you may examine whose parent this is."""
    return _listed(f, _found(f, "all", ("parent", find(f, object_).ref)))


@function("nchildren", takes=Takes.PLAIN)
def nchildren(f: Frame, object_: str) -> str:
    """How many objects children() finds."""
    return str(len(_found(f, "all", ("parent", find(f, object_).ref))))


@function("inzone", takes=Takes.PLAIN)
def inzone(f: Frame, zone: str) -> str:
    """The rooms in a zone that you may examine."""
    return _refs(_found(f, "all", ("zone", find(f, zone).ref, "type", "room")))


@function("entrances", takes=Takes.PLAIN)
def entrances(f: Frame, place: str = "", types: str = "", low: str = "", high: str = "") -> str:
    """What is linked to a place. The types are letters: e, t, p, r, or a for all."""
    letters = types.lower()
    if not set(letters) <= set("aetpr "):
        raise SoftError("#-1 INVALID SECOND ARGUMENT")
    kinds = [kind for kind in Kind if kind[0] in letters or "a" in letters]
    found = search.entrances(game_of(f), executor_of(f), find(f, place or "here"), kinds)
    with _explained(f):
        return _refs(search.between(found, low, high))


@function("lstats", "stats", takes=Takes.PLAIN)
def lstats(f: Frame, player: str = "") -> str:
    """Counts for the game or a player: all objects, rooms, exits, things and players.

    For the game, and always in TinyMUX, a 0 follows for garbage, of which none is kept.
    """
    with _explained(f):
        counts = search.census(game_of(f), executor_of(f), player)
    kinds = [counts[kind] for kind in (Kind.ROOM, Kind.EXIT, Kind.THING, Kind.PLAYER)]
    garbage = [0] if f.mux or player.lower() in ("", "all") else []
    return " ".join(map(str, (counts.total(), *kinds, *garbage)))
