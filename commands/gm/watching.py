"""Following a fight from elsewhere."""

from typing import TYPE_CHECKING

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.gm.fights import find_fight, known_fighters, names, place_name, progress
from mush.combat.consent import is_private, may_watch, spectators_of
from mush.combat.room_fight import RoomFight
from mush.text import heading, table
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush


@command("+watch", "[<room or fighter>]", harmless=True)
def watch(call: Call) -> None:
    """Follow a fight from anywhere, as an onlooker sees it, until it ends or you +unwatch.

    Alone, it lists the fights and who is watching each. The fighters are told that you watch.
    A fight in a DARK or UNFINDABLE room cannot be watched, nor can a private mission.
    """
    game, me = call.game, call.actor
    going_on = game.fighters.fights_going_on().values()
    room_fights = [
        b for b in going_on if not is_private(game.world.get(b.room)) and may_watch(me, b)
    ]
    if not call.left:
        _list(call, room_fights)
        return
    if me not in game.sessions.online:
        raise Refusal("Only a connected player can watch a fight.")
    room_fight = find_fight(call, call.left, room_fights)
    if room_fight is game.fighters.fight_around(me) or me.id in room_fight.spectators:
        raise Refusal("You can already see that fight.")
    _stop_watching(game, me)
    room_fight.spectators.append(me.id)
    _tell_fighters(game, room_fight, f"{me.name} is watching the fight.")
    room, fighters = (
        game.world.objects[room_fight.room],
        names(known_fighters(call, room_fight).values()),
    )
    call.tell(f"You are watching {fighters or 'the fight'} in {room.name}. +unwatch stops it.")


@command("+unwatch", harmless=True)
def unwatch(call: Call) -> None:
    """Stop following the fight that you chose with +watch."""
    if not _stop_watching(call.game, call.actor):
        raise Refusal("You are not watching a fight.")
    call.tell("You stop watching.")


def _list(call: Call, room_fights: list[RoomFight]) -> None:
    game = call.game
    if not room_fights:
        raise Refusal("There is no fight to watch.")
    rows = [
        (
            place_name(game, room_fight),
            progress(game, room_fight),
            names(known_fighters(call, room_fight).values()),
            names(
                (player.name for player in spectators_of(room_fight)),
                len(room_fight.spectators),
            ),
        )
        for room_fight in room_fights
    ]
    lines = table(["Room", "At", "Fighting", "Watching"], rows, max_width=call.width)
    call.show([heading("Fights", call.width), *lines, heading("", call.width)])


@extensions.DISCONNECTED
def _stop_watching(game: "Mush", player: Obj) -> bool:
    watched = [b for b in game.gm.fights().values() if player.id in b.spectators]
    for room_fight in watched:
        room_fight.spectators.remove(player.id)
        _tell_fighters(game, room_fight, f"{player.name} stops watching the fight.")
    return any(not room_fight.fight.over for room_fight in watched)


def _tell_fighters(game: "Mush", room_fight: RoomFight, text: str) -> None:
    for fighter in room_fight.objects() or room_fight.players():
        game.sessions.announce(game.sessions.reader_of(fighter), text)
