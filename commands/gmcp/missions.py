"""Mission.List: the missions that a player can start, resume or join, and their own."""

from typing import TYPE_CHECKING

from commands.gmcp.sights import name_of
from mush.combat.missions import rewards
from mush.combat.missions.fight import MissionFight
from mush.combat.missions.joining import goals
from mush.engine.inputs import Json
from mush.text import plain
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

MOST_LISTED = 50


def listing(game: "Mush", player: Obj) -> Json:
    room, seat = game.world.get(player.location), game.fighters.seated(player)
    offered = game.missions.offered(room) if room and not seat else []
    listed = game.parties.listed_for(player)[:MOST_LISTED]
    return {
        "offered": [{"name": name, "command": f"+mission/start {name}"} for name in offered],
        "missions": [_entry(game, player, each) for each in listed],
        "limit": game.settings.game.missions_per_player,
    }


def _entry(game: "Mush", player: Obj, room_fight: MissionFight) -> Json:
    mission, seated = room_fight.mission, player.id in room_fight.seats
    entry: Json = {
        "number": mission.number,
        "name": mission.name,
        "title": plain(mission.title),
        "difficulty": mission.difficulty,
        "room": name_of(game.world.objects[room_fight.room]),
        "party": [name_of(member) for member in room_fight.party()],
        "open": mission.open,
        "suspended": room_fight.suspended,
        "you": room_fight.standing_of(player),
        "actions": _actions(game, player, room_fight),
    }
    if seated:
        entry["briefing"] = plain(mission.briefing)
        entry["objectives"] = [plain(label) for label in goals(room_fight, player)]
        entry["invited"] = [name_of(p) for p in map(game.world.by_ref, mission.invited) if p]
        entry["earned"] = rewards.earned_lately(room_fight, player)[1]
    return entry


def _actions(game: "Mush", player: Obj, room_fight: MissionFight) -> dict[str, str]:
    mission, actions = room_fight.mission, {}
    member = player.ref in mission.party
    if player.id in room_fight.seats:
        words = ["objectives", "leave"]
        if mission.party[0] == player.ref:
            words += ["invite", "close" if mission.open else "open"]
        actions = {word: f"+mission/{word}" for word in words}
    elif room_fight.room == player.location and not game.fighters.seated(player):
        word = "resume" if member else "join"
        actions[word] = f"+mission/{word} {mission.number}"
    if member:
        actions["abandon"] = f"+mission/abandon {mission.number}"
    return actions
