"""Following a fight from elsewhere."""

from typing import TYPE_CHECKING

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.gm.fights import GameDesk, find_fight, known_fighters, names, progress
from mush.text import heading, table
from mush.world.combat.bout import Bout
from mush.world.combat.fair_play import is_private
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush


@command("+watch", "[<room or fighter>]", harmless=True)
def watch(call: Call) -> None:
    """Follow a fight from anywhere, as an onlooker sees it, until it ends or you +unwatch.

    Alone, it lists the fights and who is watching each. The fighters are told that you watch.
    A fight in a DARK or UNFINDABLE room cannot be watched.
    """
    game, me = call.game, call.actor
    going_on = game.referee.fights_going_on().values()
    bouts = [b for b in going_on if not is_private(game.world.get(b.room))]
    if not call.left:
        _list(call, bouts)
        return
    if me not in game.post.online:
        raise Refusal("Only a connected player can watch a fight.")
    bout = find_fight(call, call.left, bouts)
    if bout.room == me.location or me.id in bout.spectators:
        raise Refusal("You can already see that fight.")
    _stop_watching(game, me)
    bout.spectators.append(me.id)
    _tell_fighters(game, bout, f"{me.name} is watching the fight.")
    room, fighters = game.world.objects[bout.room], names(known_fighters(call, bout).values())
    call.tell(f"You are watching {fighters or 'the fight'} in {room.name}. +unwatch stops it.")


@command("+unwatch", harmless=True)
def unwatch(call: Call) -> None:
    """Stop following the fight that you chose with +watch."""
    if not _stop_watching(call.game, call.actor):
        raise Refusal("You are not watching a fight.")
    call.tell("You stop watching.")


def _list(call: Call, bouts: list[Bout]) -> None:
    game = call.game
    if not bouts:
        raise Refusal("There is no fight to watch.")
    rows = [
        (
            game.world.objects[bout.room].name,
            progress(game, bout),
            names(known_fighters(call, bout).values()),
            names((player.name for player in game.herald.spectators(bout)), len(bout.spectators)),
        )
        for bout in bouts
    ]
    lines = table(["Room", "At", "Fighting", "Watching"], rows, max_width=call.width)
    call.show([heading("Fights", call.width), *lines, heading("", call.width)])


@extensions.DISCONNECTED
def _stop_watching(game: "Mush", player: Obj) -> bool:
    watched = [b for b in game.part(GameDesk).fights().values() if player.id in b.spectators]
    for bout in watched:
        bout.spectators.remove(player.id)
        _tell_fighters(game, bout, f"{player.name} stops watching the fight.")
    return any(not bout.fight.over for bout in watched)


def _tell_fighters(game: "Mush", bout: Bout, text: str) -> None:
    for fighter in game.referee.members(bout) or game.referee.players(bout):
        game.post.announce(game.post.reader_of(fighter), text)
