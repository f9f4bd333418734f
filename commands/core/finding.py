"""From a typed name to an object."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from commands.core import name_search
from commands.core.named_references import resolved
from mush.combat.consent import has_stake
from mush.game.armoury import weapon_key
from mush.game.game import Game
from mush.names import Ambiguous, NoMatch, matches, which
from mush.text import plain
from mush.world.duties import Duty, may
from mush.world.objects import Kind, Obj
from mush.world.permissions import controls, nearby, place_of, sees_all

UNSEEN = "I can't see that here."
MUX_UNSEEN = "I don't see that here."
MUX_NO_MATCH = "No match."
SEVERAL = "I don't know which one you mean!"

_QUOTED = 40


def among(text: str, objects: Iterable[Obj]) -> Obj | None:
    """The one that the text names, if any. Raises `Ambiguous` if several fit."""
    found = matches(text, {obj: obj.names for obj in objects})
    if len(found) > 1:
        titles = [obj.title for obj in found]
        alike = len(set(titles)) < len(titles)
        raise which([f"{obj.title} ({obj.ref})" for obj in found] if alike else titles)
    return found[0] if found else None


def match(game: Game, looker: Obj, text: str, strict: bool = False) -> Obj:
    """As a MUSH does: me, here, #12, *player, or something carried, close by or leading out.

    Unless `strict`, a name that the real server would not find is also tried in the other's way.
    """
    name, world = plain(text).strip(), game.world
    if name == "me":
        return looker
    if (found := world.by_ref(name)) and found.location not in game.fighters.room_fights:
        return found
    if name.startswith("#") and (found := by_ref(game, looker, name)):
        return found
    searches = [
        (name_search.in_penn, name_search.PENN_USUAL),
        (name_search.in_mux, name_search.MUX_USUAL),
    ][:: -1 if game.mux else 1]
    for search, how in searches[:1] if strict else searches:
        alike = search(game, looker, name, how, lambda obj: not fogged(game, looker, obj))
        if alike := [obj for obj in alike if not _unknown(game, looker, obj)]:
            if len(alike := _favoured(name, looker, alike)) > 1:
                raise Ambiguous(SEVERAL)
            return alike[0]
    if name.lower() == "here" and (found := world.get(place_of(looker))):
        return found
    raise NoMatch(MUX_UNSEEN if game.mux else UNSEEN)


@contextmanager
def no_match_in_mux(game: Game) -> Iterator[None]:
    """Word a failed match as TinyMUX does in the commands that take `object/attribute`."""
    try:
        yield
    except NoMatch as error:
        raise NoMatch(MUX_NO_MATCH) if game.mux else error from None


def by_ref(game: Game, looker: Obj, text: str) -> Obj | None:
    """The object with this dbref or objid, unless a fight's fog keeps it from the looker."""
    found = game.world.by_ref(resolved(game.world, looker, text))
    return None if found is None or _unknown(game, looker, found) else found


def _unknown(game: Game, looker: Obj, obj: Obj) -> bool:
    """Whether it must seem not to exist. That a player exists is no secret: see `is_near`."""
    return obj.kind is Kind.THING and obj.id != looker.location and fogged(game, looker, obj)


def is_near(game: Game, viewer: Obj, one: Obj, other: Obj) -> bool:
    """Whether the two are nearby, as far as the viewer may know."""
    return nearby(one, other) and not (fogged(game, viewer, one) or fogged(game, viewer, other))


def prefer_own(text: str, looker: Obj, objects: Iterable[Obj]) -> Obj | None:
    """As `among`, but of several with exactly this name, one's own is meant."""
    wanted = text.casefold()
    # An exit answers only to a whole name.
    choices = {
        obj: obj.names
        for obj in objects
        if obj.kind is not Kind.EXIT or wanted in map(str.casefold, obj.names)
    }
    return among(text, _favoured(text, looker, matches(text, choices)))


def _favoured(text: str, looker: Obj, found: list[Obj]) -> list[Obj]:
    """Of several that fit: any one of like weapons, or else one's own with exactly this name."""
    if len(found) > 1 and weapon_key(found[0]) and len({_make_of(obj) for obj in found}) == 1:
        return [max(found, key=lambda obj: obj.arrived)]
    wanted = text.casefold()
    return [o for o in found if o.owner == looker.owner and o.title.casefold() == wanted] or found


def _make_of(obj: Obj) -> tuple[str | None, str, int]:
    return weapon_key(obj), obj.name, obj.location


def fogged(game: Game, viewer: Obj, obj: Obj) -> bool:
    """Whether a fight's fog keeps it even from one who asks as a builder or a GM."""
    if not game.hides(obj, viewer) or sees_all(viewer):
        return False
    if may(viewer, Duty.FIGHTS) and not has_stake(game.fighters, viewer, obj.location):
        return False
    return not any(controls(game, viewer, o) for o in (obj, game.world.objects[obj.location]))


def known_in(game: Game, place: int, viewer: Obj) -> list[Obj]:
    """All that a place holds, present or not, but for what is `fogged`. The latest comes first."""
    held = game.world.listed(place)
    if place not in game.fighters.room_fights:
        return list(held)
    return [obj for obj in held if not fogged(game, viewer, obj)]


def visible_in(game: Game, place: int, viewer: Obj | None = None) -> list[Obj]:
    """With a viewer, it leaves out those whom a fight's fog hides from them."""
    present = [obj for obj in game.world.contents(place) if game.is_present(obj)]
    if viewer is None or place not in game.fighters.room_fights:
        return present
    return [obj for obj in present if not game.hides(obj, viewer)]


def blind_to(game: Game, obj: Obj) -> list[Obj]:
    """Those in its room who cannot see it, and so are not told what it does."""
    if game.fighters.room_fight_of(obj) is None:
        return []
    return [o for o in game.world.contents(obj.location) if game.hides(obj, o)]


def find_player(game: Game, actor: Obj, text: str) -> Obj:
    """Any player, connected or not."""
    name, world = text.strip().removeprefix("*"), game.world
    found = _special(game, actor, name) or world.player_named(name)
    found = found or among(name, world.all_players())
    if found is None or found.kind is not Kind.PLAYER:
        raise NoMatch(f'There is no player called "{name[:_QUOTED]}".')
    return found


def find_fighter_here(game: Game, actor: Obj, text: str) -> Obj:
    here = [obj for obj in visible_in(game, actor.location, actor) if game.fighters.can_fight(obj)]
    found = _special(game, actor, text) or among(text, here)
    if found is None or found not in here:
        raise NoMatch(f'There is nobody called "{text[:_QUOTED]}" here.')
    return found


def find_fighter(game: Game, actor: Obj, text: str, offline: bool = False) -> Obj:
    """A fighter here, or a player anywhere. A whole name beats an abbreviation."""
    text = text.strip().removeprefix("*")
    here = [obj for obj in visible_in(game, actor.location) if game.fighters.can_fight(obj)]
    unseen = {obj for obj in here if fogged(game, actor, obj)}
    here = [obj for obj in here if obj not in unseen]
    if offline:  # That a player exists is no secret.
        unseen = {obj for obj in unseen if obj.kind is not Kind.PLAYER}
    found = _special(game, actor, text)
    if found is None and not any(obj.name.casefold() == text.casefold() for obj in here):
        found = game.world.player_named(text)
    if found in unseen:
        found = None
    if found is None and offline:
        found = among(text, dict.fromkeys([*here, *game.world.all_players()]))
    elif found is None:
        found = among(text, here) or among(
            text, (p for p in game.sessions.online if p not in unseen)
        )
    if found is None or not game.fighters.can_fight(found):
        raise NoMatch(f'There is nobody called "{text[:_QUOTED]}".')
    return found


def _special(game: Game, actor: Obj, text: str) -> Obj | None:
    return actor if text.lower() == "me" else by_ref(game, actor, text)
