"""Each real server's search for the object that a name means.

Where to look, and what to prefer, is spelled with the letters of `locate()`.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from mush.game.game import Game
from mush.world import attributes, locks, permissions
from mush.world.objects import Kind, Obj
from mush.world.online import sees_online

PENN_USUAL = "aehimnpz"
MUX_USUAL = "acehimnp"

_KINDS = {"E": Kind.EXIT, "P": Kind.PLAYER, "R": Kind.ROOM, "T": Kind.THING}
_ORDINAL = re.compile(r"([0-9]{1,9})(st|nd|rd|th) +(.*)", re.IGNORECASE)
# A first word, the places that it needs one of, and those that it rules out.
_ADJECTIVES = (
    ("this here ", "n", "ie"),
    ("here ", "n", "iel"),
    ("this ", "n", "iel"),
    ("my ", "i", "nel"),
    ("me ", "i", "nel"),
    ("toward ", "ec", "nil"),
)
# What makes TinyMUX surer of a match. Each outweighs all before it.
_LOCAL, _KIND, _UNLOCKED, _WHOLE, _TOKEN, _DBREF = 1, 2, 4, 8, 16, 32

Known = Callable[[Obj], bool]


def starts_a_word(name: str, wanted: str) -> bool:
    """Whether a word of the name begins with the text. Both are case-folded."""
    at = name.find(wanted) if wanted else -1
    while at > 0 and (name[at - 1].isalnum() or not name[at].isalnum()):
        at = name.find(wanted, at + 1)
    return at >= 0


def _english(name: str, how: set[str]) -> tuple[str, set[str], int]:
    """The name without `my` or `2nd`, the places left to look in, and the count or 0."""
    rest, left = name, how
    for word, needs, rules_out in _ADJECTIVES:
        if rest.startswith(word) and not left.isdisjoint(needs):
            rest, left = rest.removeprefix(word), left.difference(rules_out)
    if not (rest := rest.lstrip()):
        return name, how, 0
    if (ordinal := _ORDINAL.fullmatch(rest)) and (count := int(ordinal[1])):
        suffix = "th" if 10 < count < 14 else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
        if ordinal[2] == suffix:
            return ordinal[3], left, count
    return rest, left, 0


def _answers_to(obj: Obj, wanted: str) -> bool:
    """Whether that is its whole name, or an alias of a player or an exit."""
    if obj.kind is Kind.EXIT:
        names = obj.names + (obj.text("ALIAS").split(";") if obj.may_have("ALIAS") else [])
        return any(name.strip().casefold() == wanted for name in names if name)
    names = obj.names if obj.kind is Kind.PLAYER else [obj.name]
    return wanted in map(str.casefold, names)


def _players(game: Game, looker: Obj, name: str, partial: bool) -> list[Obj]:
    world, name = game.world, name.removeprefix("*").strip()
    if (found := world.by_ref(name) or world.player_named(name)) is not None:
        return [found] if found.kind is Kind.PLAYER else []
    online = game.sessions.online if partial and name else ()
    alike = (player for player in online if player.name.casefold().startswith(name))
    return [player for player in alike if sees_online(game, looker, player)]


def _penn_pool(game: Game, looker: Obj, how: set[str]) -> Iterator[Obj]:
    world = game.world
    place = world.get(permissions.place_of(looker))
    if "i" in how:
        yield from world.listed(looker.id)
    if place is None:
        return
    if "n" in how and place is not looker:
        yield from world.listed(place.id)
    if place.kind is Kind.ROOM and ("e" in how or ("c" in how and place is looker)):
        yield from world.exits(place.id)
    if "l" in how:
        yield place


def in_penn(game: Game, looker: Obj, text: str, letters: str, known: Known) -> list[Obj]:
    """The best matches, of which several are an ambiguity. `known` rules objects out."""
    world, name, how = game.world, text.casefold(), set(letters)
    kinds = set() if "N" in how else {kind for letter, kind in _KINDS.items() if letter in how}

    def allowed(obj: Obj) -> bool:
        if "F" in letters and kinds and obj.kind not in kinds:
            return False
        return "s" not in letters or permissions.controls(game, looker, obj)

    absolute, named = world.by_ref(name), None
    if name == "me" and "m" in how:
        named = looker
    elif name == "here" and "h" in how and looker.kind is not Kind.ROOM:
        named = world.get(looker.home if looker.kind is Kind.EXIT else looker.location)
    elif absolute and "a" in how:
        named = absolute
    if named and allowed(named):
        return [named]
    players = []
    if "y" in how or ("p" in how and name.startswith("*")):
        players = list(filter(allowed, _players(game, looker, name, "x" not in how)))
        if len(players) == 1:
            return players
    name, how, count = _english(name, how) if "z" in how else (name, how, 0)
    alike: dict[Obj, bool] = {}  # Whether each has the whole name.
    for obj in _penn_pool(game, looker, how):
        whole = obj is absolute or _answers_to(obj, name)
        partly = "x" not in how and obj.kind is not Kind.EXIT
        fits = whole or (partly and starts_a_word(obj.name.casefold(), name))
        if fits and known(obj) and allowed(obj):
            alike[obj] = whole
    if count:
        return list(alike)[count - 1 : count]
    found: list[Obj] = []
    exact = False
    for obj, whole in alike.items():
        if (exact and not whole) or (found and _beats(game, looker, found[-1], obj, kinds, how)):
            continue
        found, exact = [*found, obj] if whole == exact else [obj], whole
    preferred = [obj for obj in found if obj.kind in kinds]
    return preferred if len(preferred) == 1 else found or players


def _beats(game: Game, looker: Obj, best: Obj, new: Obj, kinds: set[Kind], how: set[str]) -> bool:
    """Whether PennMUSH keeps its best match so far, and does not even count the new one."""
    if (best.kind in kinds) != (new.kind in kinds):
        return best.kind in kinds
    return "L" in how and locks.passes(game, looker, best) and not locks.passes(game, looker, new)


def _mux_exits(game: Game, looker: Obj, place: Obj, name: str) -> Iterator[tuple[Obj, int]]:
    """Those of the place, or else of its nearest parent that has one by this name."""
    for holder in attributes.lineage(game.world, place):
        found = False
        for way in game.world.exits(holder.id):
            if way.ref == name and _sees_exit(game, looker, way, holder, place):
                yield way, _DBREF | _LOCAL
                return
            if _answers_to(way, name):
                found = True
                yield way, _WHOLE | _LOCAL
        if found:
            return


def _sees_exit(game: Game, looker: Obj, way: Obj, holder: Obj, place: Obj) -> bool:
    if "LIGHT" in way.flags or not any("DARK" in obj.flags for obj in (way, holder, place)):
        return True
    return any(permissions.can_examine(game, looker, obj) for obj in (way, holder))


def _mux_contents(held: Iterable[Obj], name: str) -> Iterator[tuple[Obj, int]]:
    for obj in held:
        if obj.ref == name:
            yield obj, _DBREF | _LOCAL
        elif (folded := obj.name.casefold()) == name:
            yield obj, _WHOLE | _LOCAL
        elif starts_a_word(folded, name):
            yield obj, _LOCAL


def _mux_fits(
    game: Game, looker: Obj, name: str, how: str, known: Known
) -> Iterator[tuple[Obj, int]]:
    world = game.world
    absolute = world.by_ref(name)
    here = world.get(looker.location) if looker.kind in (Kind.PLAYER, Kind.THING) else None
    named = None
    if "m" in how and (name == "me" or absolute is looker):
        named = looker
    elif "h" in how and here and (name == "here" or absolute is here):
        named = here
    elif absolute and ("a" in how or ("p" in how and absolute.kind is Kind.PLAYER)):
        named = absolute
    elif "p" in how and name.startswith("*"):
        named = next(iter(_players(game, looker, name, False)), None)
        if named is None and len(online := _players(game, looker, name, True)) == 1:
            named = online[0]
    if named:
        yield named, _TOKEN
        return
    around: list[tuple[Obj, int]] = []
    if here and "h" in how and here.name.casefold() == name:
        yield here, _WHOLE | _LOCAL
    if "c" in how:
        around += _mux_exits(game, looker, looker, name)
    if here and "e" in how:
        around += _mux_exits(game, looker, here, name)
    if here and "n" in how:
        around += _mux_contents(world.listed(here.id), name)
    if "i" in how:
        around += _mux_contents(world.listed(looker.id), name)
    yield from (fit for fit in around if known(fit[0]))


def in_mux(game: Game, looker: Obj, text: str, letters: str, known: Known) -> list[Obj]:
    """As `in_penn`, for TinyMUX."""
    kind = next((_KINDS[letter] for letter in reversed(letters) if letter in _KINDS), None)
    sureness = {
        obj: sure
        | _KIND * (obj.kind is kind)
        | _UNLOCKED * ("L" in letters and locks.passes(game, looker, obj))
        for obj, sure in _mux_fits(game, looker, " ".join(text.casefold().split()), letters, known)
    }
    best = max(sureness.values(), default=0)
    return [obj for obj, sure in sureness.items() if sure == best]
