"""Talking to players anywhere."""

from commands.core.call import Call, Refusal
from commands.core.finding import among, find_player
from commands.core.registry import command
from mush.text import listed
from mush.world.objects import Obj

_LAST_PAGED = "last_paged"
_MOST_RECIPIENTS = 20


@command("page", "<names>=<text>\n<text>", aliases=("p",), harmless=True)
def page(call: Call) -> None:
    """Send a private message to connected players. With no names, it goes to the last ones.

    Start the text with : or ; to pose it.
    """
    game, me = call.game, call.actor
    names, equals, text = (part.strip() for part in call.text.partition("="))
    if not equals:
        names, text = "", names
    if names:
        wanted = [_recipient(call, name) for name in names.replace(",", " ").split()]
    else:
        wanted = [obj for dbref in me.data.get(_LAST_PAGED, ()) if (obj := game.world.get(dbref))]
    if not wanted:
        raise Refusal("You haven't paged anyone yet. Type: page <name>=<text>")
    if len(wanted) > _MOST_RECIPIENTS:
        raise Refusal(f"You can page at most {_MOST_RECIPIENTS} players at once.")
    if not text:
        raise Refusal("What do you want to page?" if names else f"You last paged {_names(wanted)}.")
    for absent in (player for player in wanted if player not in game.post.online):
        call.tell(f"{absent.name} is not connected.")
    if reached := [player for player in dict.fromkeys(wanted) if player in game.post.online]:
        me.data[_LAST_PAGED] = [player.id for player in reached]  # Not worth a save of its own.
        _deliver(call, reached, text)


def _recipient(call: Call, name: str) -> Obj:
    game = call.game
    exact = game.world.players.get(name.casefold())
    return exact or among(name, game.post.online) or find_player(game, call.actor, name)


def _names(players: list[Obj]) -> str:
    return listed(player.name for player in players)


def _deliver(call: Call, reached: list[Obj], text: str) -> None:
    name, to, several = call.actor.name, _names(reached), len(reached) > 1
    if text[0] in ":;":
        posed = f"{name}{' ' * (text[0] == ':')}{text[1:]}"
        call.tell(f"Long distance to {to}: {posed}")
        heard = f"From afar{f' (to {to})' * several}, {posed}"
    else:
        call.tell(f"You paged {to} with '{text}'")
        heard = f"{name} pages{f' {to}' * several}: {text}"
    for player in reached:
        call.game.post.tell(player, heard)
