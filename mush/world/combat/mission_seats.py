"""Who commands whom in a mission."""

from collections.abc import Iterable

from mush.bots.styles import styles_for
from mush.engine.inputs import FighterId
from mush.world.combat.bout import Bout
from mush.world.combat.mission_state import Undertaking
from mush.world.objects import Obj


class Declined(Exception):
    """Why it cannot be done, as a sentence for the player. Nothing has changed."""


def mission_of(bout: Bout) -> Undertaking:
    if bout.mission is None:
        raise Declined("The fight here is no mission.")
    return bout.mission


def side_of(bout: Bout, who: FighterId) -> str:
    return str(bout.fight.status(who)["side"])


def is_up(bout: Bout, who: FighterId) -> bool:
    return bout.fight.status(who)["state"] not in ("out", "dead")


def squad(bout: Bout, side: str | None = None) -> list[FighterId]:
    """Those in the fight whom players may command."""
    found = (who for who in bout.fight.members() if who in mission_of(bout).seatable)
    return [who for who in found if side in (None, side_of(bout, who))]


def holder(bout: Bout, who: FighterId) -> int | None:
    return next((player for player, seat in bout.seats.items() if who in seat), None)


def comrades(bout: Bout, side: str) -> list[int]:
    """The seated players of a side."""
    return [player for player in bout.seats if mission_of(bout).sides.get(f"#{player}") == side]


def is_owners(bout: Bout, who: FighterId) -> bool:
    """Whether it is the own character of the player who commands it."""
    return mission_of(bout).own.get(f"#{holder(bout, who)}") == who


def stand_in(bout: Bout, stock: FighterId, among: Iterable[FighterId]) -> FighterId | None:
    """The player's own character that took a stock fighter's place, and so has its description."""
    roles = mission_of(bout).seatable
    return next((who for who in among if roles.get(who) == roles.get(stock)), None)


def ready(bout: Bout, player: Obj) -> list[FighterId]:
    """Those of a player's fighters who can act now, the chosen first."""
    waiting = () if bout.fight.over else bout.fight.waiting_for()
    return [who for who in bout.seats.get(player.id, ()) if who in waiting]


def choose(bout: Bout, player: Obj, who: FighterId) -> None:
    """The seat turns as a ring does, so that going to the next visits everyone."""
    seat = bout.seats[player.id]
    at = seat.index(who)
    seat[:] = seat[at:] + seat[:at]


def hand(bout: Bout, who: FighterId, player: int) -> None:
    if (before := holder(bout, who)) is not None:
        bout.seats[before].remove(who)
    bout.seats.setdefault(player, []).append(who)


def spare(bout: Bout, player: int) -> list[FighterId]:
    """Those whom a player can be asked to part with. They keep at least one who is up."""
    standing = [who for who in bout.seats[player] if is_up(bout, who)]
    return [who for who in standing if not is_owners(bout, who)] if standing[1:] else []


def share_out(bout: Bout, side: str, newcomer: int) -> None:
    """The newcomer takes from those with the most, until the side is evenly split."""

    def count(player: int) -> int:
        return sum(is_up(bout, who) for who in bout.seats.get(player, ()))

    while donors := [p for p in comrades(bout, side) if count(p) > count(newcomer) + 1]:
        hand(bout, spare(bout, max(donors, key=count))[-1], newcomer)


def settle(bout: Bout) -> None:
    """Bring seats and bots level with the fight, which an undo or a GM may have changed."""
    members = bout.fight.members()
    for player, seat in list(bout.seats.items()):
        seat[:] = [who for who in seat if who in members]
        if not seat:
            del bout.seats[player]
        elif not is_up(bout, seat[0]):
            seat.sort(key=lambda who: not is_up(bout, who))
    styles, seated = styles_for(bout.mode.rules), {w for s in bout.seats.values() for w in s}
    for who, style in bout.extras.items():
        if who in members and who not in seated and style is not None and style in styles:
            bout.bots[who] = styles[style]
        else:
            bout.bots.pop(who, None)
