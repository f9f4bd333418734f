"""Who commands whom in a mission."""

from collections.abc import Iterable

from mush.bots.styles import styles_for
from mush.combat.missions.state import MissionState
from mush.combat.room_fight import RoomFight
from mush.engine.inputs import FighterId
from mush.world.objects import Obj


class Declined(Exception):
    """Why it cannot be done, as a sentence for the player. Nothing has changed."""


def mission_of(room_fight: RoomFight) -> MissionState:
    if room_fight.mission is None:
        raise Declined("The fight here is no mission.")
    return room_fight.mission


def side_of(room_fight: RoomFight, who: FighterId) -> str:
    return room_fight.fight.status(who).side


def is_up(room_fight: RoomFight, who: FighterId) -> bool:
    return not room_fight.fight.status(who).down


def squad(room_fight: RoomFight, side: str | None = None) -> list[FighterId]:
    """Those in the fight whom players may command."""
    found = (who for who in room_fight.fight.members() if who in mission_of(room_fight).seatable)
    return [who for who in found if side in (None, side_of(room_fight, who))]


def holder(room_fight: RoomFight, who: FighterId) -> int | None:
    return next((player for player, seat in room_fight.seats.items() if who in seat), None)


def comrades(room_fight: RoomFight, side: str) -> list[int]:
    """The seated players of a side."""
    return [
        player
        for player in room_fight.seats
        if mission_of(room_fight).sides.get(f"#{player}") == side
    ]


def is_owners(room_fight: RoomFight, who: FighterId) -> bool:
    """Whether it is the own character of the player who commands it."""
    return mission_of(room_fight).own.get(f"#{holder(room_fight, who)}") == who


def stand_in(
    room_fight: RoomFight, stock: FighterId, among: Iterable[FighterId]
) -> FighterId | None:
    """The player's own character that took a stock fighter's place, and so has its description."""
    roles = mission_of(room_fight).seatable
    return next((who for who in among if roles.get(who) == roles.get(stock)), None)


def ready(room_fight: RoomFight, player: Obj) -> list[FighterId]:
    """Those of a player's fighters who can act now, the chosen first."""
    waiting = () if room_fight.fight.over else room_fight.fight.waiting_for()
    return [who for who in room_fight.seats.get(player.id, ()) if who in waiting]


def choose(room_fight: RoomFight, player: Obj, who: FighterId) -> None:
    """The seat turns as a ring does, so that going to the next visits everyone."""
    seat = room_fight.seats[player.id]
    at = seat.index(who)
    seat[:] = seat[at:] + seat[:at]


def hand(room_fight: RoomFight, who: FighterId, player: int) -> None:
    if (before := holder(room_fight, who)) is not None:
        room_fight.seats[before].remove(who)
    room_fight.seats.setdefault(player, []).append(who)


def spare(room_fight: RoomFight, player: int) -> list[FighterId]:
    """Those whom a player can be asked to part with. They keep at least one who is up."""
    standing = [who for who in room_fight.seats[player] if is_up(room_fight, who)]
    return [who for who in standing if not is_owners(room_fight, who)] if standing[1:] else []


def share_out(room_fight: RoomFight, side: str, newcomer: int) -> None:
    """The newcomer takes from those with the most, until the side is evenly split."""

    def count(player: int) -> int:
        return sum(is_up(room_fight, who) for who in room_fight.seats.get(player, ()))

    while donors := [p for p in comrades(room_fight, side) if count(p) > count(newcomer) + 1]:
        hand(room_fight, spare(room_fight, max(donors, key=count))[-1], newcomer)


def settle(room_fight: RoomFight) -> None:
    """Bring seats and bots level with the fight, which an undo or a GM may have changed."""
    members = room_fight.fight.members()
    for player, seat in list(room_fight.seats.items()):
        seat[:] = [who for who in seat if who in members]
        if not seat:
            del room_fight.seats[player]
        elif not is_up(room_fight, seat[0]):
            seat.sort(key=lambda who: not is_up(room_fight, who))
    styles, seated = (
        styles_for(room_fight.mode.rules),
        {w for s in room_fight.seats.values() for w in s},
    )
    for who, style in room_fight.mission_fighters.items():
        if who in members and who not in seated and style is not None and style in styles:
            room_fight.bots[who] = styles[style]
        else:
            room_fight.bots.pop(who, None)
