"""From a typed name to an object."""

from collections.abc import Iterable

from mush.names import NoMatch, matches, which
from mush.world.game import Game
from mush.world.objects import Kind, Obj

_QUOTED = 40


def among(text: str, objects: Iterable[Obj]) -> Obj | None:
    """The one that the text names, if any. Raises `Ambiguous` if several fit."""
    found = matches(text, {obj: obj.names for obj in objects})
    if len(found) > 1:
        titles = [obj.title for obj in found]
        alike = len(set(titles)) < len(titles)
        raise which([f"{obj.title} ({obj.ref})" for obj in found] if alike else titles)
    return found[0] if found else None


def visible_in(game: Game, place: int) -> list[Obj]:
    return [obj for obj in game.world.contents(place) if game.is_present(obj)]


def find_player(game: Game, actor: Obj, text: str) -> Obj:
    """Any player, connected or not."""
    name, world = text.strip().removeprefix("*"), game.world
    found = _special(game, actor, name) or world.players.get(name.casefold())
    found = found or among(name, world.all_players())
    if found is None or found.kind is not Kind.PLAYER:
        raise NoMatch(f'There is no player called "{name[:_QUOTED]}".')
    return found


def find_fighter_here(game: Game, actor: Obj, text: str) -> Obj:
    here = [obj for obj in visible_in(game, actor.location) if game.referee.fights(obj)]
    found = _special(game, actor, text) or among(text, here)
    if found is None or found not in here:
        raise NoMatch(f'There is nobody called "{text[:_QUOTED]}" here.')
    return found


def find_fighter(game: Game, actor: Obj, text: str, offline: bool = False) -> Obj:
    """A fighter here, or a player anywhere. A whole name beats an abbreviation."""
    text = text.strip().removeprefix("*")
    here = [obj for obj in visible_in(game, actor.location) if game.referee.fights(obj)]
    found = _special(game, actor, text)
    if found is None and not any(obj.name.casefold() == text.casefold() for obj in here):
        found = game.world.players.get(text.casefold())
    if found is None and offline:
        found = among(text, dict.fromkeys([*here, *game.world.all_players()]))
    elif found is None:
        found = among(text, here) or among(text, game.post.online)
    if found is None or not game.referee.fights(found):
        raise NoMatch(f'There is nobody called "{text[:_QUOTED]}".')
    return found


def _special(game: Game, actor: Obj, text: str) -> Obj | None:
    return actor if text.lower() == "me" else game.world.by_ref(text)
