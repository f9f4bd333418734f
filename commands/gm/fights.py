"""The game's desk, and how its commands name and describe a fight."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from commands.core.call import Call, Refusal
from commands.core.finding import among, fogged
from mush.combat.gm.points import stamp
from mush.combat.missions.fight import MissionFight
from mush.combat.room_fight import RoomFight
from mush.engine.inputs import FighterId
from mush.names import matches, which
from mush.text import duration
from mush.world.duties import Duty, may

if TYPE_CHECKING:
    from commands.core.mush import Mush

QUOTED = 40


def find_fight(call: Call, name: str, room_fights: Iterable[RoomFight]) -> RoomFight:
    """By its room, by someone in it, or by a mission's number. With no name, the one here."""
    game, every, here = call.game, list(room_fights), name.lower() in ("", "here")
    found = game.world.objects[call.actor.location] if here else game.world.by_ref(name)
    found = found or among(name, {game.world.objects[each.room]: None for each in every})
    if found is None:
        cast = {(b, who): names for b in every for who, names in _called(call, b).items()}
        fitting = [b for b in every if b.key < 0 and name.strip() == str(-b.key)]
        fitting = fitting or list(dict.fromkeys(b for b, _ in matches(name, cast)))
    elif not (fitting := [each for each in every if each.room == found.id]):
        own = game.fighters.seated(found) or game.fighters.room_fight_of(found)
        fitting = [own] if own and own in every and found.ref in _called(call, own) else []
    if here and (own := game.fighters.seated(call.actor)) in fitting and own:
        return own
    fitting = [each for each in fitting if each.live and not each.suspended] or fitting
    if found is not None:  # A room's own fight has no other name, and each mission has a number.
        fitting = [each for each in fitting if each.key == found.id and not each.idle] or fitting
    if fitting[1:]:
        raise which([place_name(game, b) if b.key < 0 else _room(game, b) for b in fitting])
    if fitting:
        return fitting[0]
    missing = "There is no fight here" if here else f'No fight matches "{name[:QUOTED]}"'
    raise Refusal(f"{missing}. {call.command.name} lists the fights.")


def _room(game: "Mush", room_fight: RoomFight) -> str:
    room = game.world.objects[room_fight.room]
    return f"{room.name} ({room.ref})"


def place_name(game: "Mush", room_fight: RoomFight) -> str:
    """Its room, and for a mission the number that tells it from the others there."""
    room = game.world.objects[room_fight.room].name
    if isinstance(room_fight, MissionFight):
        return f"{room} (mission {room_fight.mission.number})"
    return room


def _called(call: Call, room_fight: RoomFight) -> dict[FighterId, Sequence[str]]:
    """The names that a fight answers to: its fighters', and those of the players in its seats."""
    game, known = call.game, known_fighters(call, room_fight)
    if not isinstance(room_fight, MissionFight):
        return {who: game.fighters.obj(who).names for who in known}
    return {who: (who,) for who in known} | {p.ref: p.names for p in room_fight.party()}


def known_fighters(call: Call, room_fight: RoomFight) -> dict[FighterId, str]:
    """By id, the names of those whom no fog keeps from the caller."""
    game, me, fight = call.game, call.actor, room_fight.fight
    if not isinstance(room_fight, MissionFight):
        return {o.ref: o.name for o in room_fight.objects() if not fogged(game, me, o)}
    eyes = next(iter(room_fight.seats.get(me.id, ())), None)
    umpire = may(me, Duty.FIGHTS) and not room_fight.took_part(me)
    return {who: who for who in fight.members() if umpire or fight.sees(eyes, who)}


def names(called: Iterable[str], most: int = 8) -> str:
    every = list(called)
    return ", ".join(every[:most]) + (f" and {len(every) - most} more" if every[most:] else "")


def progress(game: "Mush", room_fight: RoomFight) -> str:
    parts = [stamp(room_fight.fight.now)]
    if room_fight.fight.over:
        return f"{parts[0]}, just ended"
    if room_fight.suspended:
        parts.append("suspended")
    if room_fight.pause is not None:
        parts.append(
            f"paused ({duration(max(room_fight.pause.until - game.steady.now(), 1))} left)"
        )
    if not room_fight.fight.timed:
        parts.append(room_fight.mode_name)
    elif room_fight.pace > 1:
        parts.append(f"1/{room_fight.pace} speed")
    return ", ".join(parts)
