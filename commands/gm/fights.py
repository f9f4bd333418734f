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
    """By its room, or by someone in it. With no name, the one here."""
    game = call.game
    places = {game.world.objects[room_fight.room]: room_fight for room_fight in room_fights}
    if name.lower() in ("", "here"):
        if (room_fight := places.get(game.world.objects[call.actor.location])) is None:
            raise Refusal(f"There is no fight here. {call.command.name} lists the fights.")
        return room_fight
    found = game.world.by_ref(name) or among(name, places)
    if found is not None:
        room_fight = places.get(found) or game.fighters.room_fight_of(found)
        known = room_fight is not None and (
            found in places or found.ref in known_fighters(call, room_fight)
        )
        if room_fight is not None and known and room_fight in places.values():
            return room_fight
    else:
        cast = {(b, who): names for b in places.values() for who, names in _called(call, b).items()}
        if len(fitting := dict.fromkeys(b for b, _ in matches(name, cast))) > 1:
            raise which([f"{room.name} ({room.ref})" for room, b in places.items() if b in fitting])
        if fitting:
            return next(iter(fitting))
    raise Refusal(f'No fight matches "{name[:QUOTED]}". {call.command.name} lists the fights.')


def _called(call: Call, room_fight: RoomFight) -> dict[FighterId, Sequence[str]]:
    """The names that a fight answers to: its fighters', and those of the players in its seats."""
    game, known = call.game, known_fighters(call, room_fight)
    if not isinstance(room_fight, MissionFight):
        return {who: game.fighters.obj(who).names for who in known}
    return {who: (who,) for who in known} | {p.ref: p.names for p in room_fight.players()}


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
    if room_fight.pause is not None:
        parts.append(
            f"paused ({duration(max(room_fight.pause.until - game.steady.now(), 1))} left)"
        )
    if not room_fight.fight.timed:
        parts.append(room_fight.mode_name)
    elif room_fight.pace > 1:
        parts.append(f"1/{room_fight.pace} speed")
    return ", ".join(parts)
