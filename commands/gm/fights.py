"""The game's desk, and how its commands name and describe a fight."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import among, fogged
from mush.engine.inputs import FighterId
from mush.names import matches, which
from mush.text import duration
from mush.world.combat.bout import Bout
from mush.world.combat.desk import Desk
from mush.world.combat.rewind import stamp
from mush.world.objects import Obj
from mush.world.permissions import has_power
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush

QUOTED = 40


@extensions.part
class GameDesk(Desk):
    def __init__(self, game: "Mush", contents: Contents) -> None:
        super().__init__(game)


@extensions.DESTROYING
def _forget(game: "Mush", obj: Obj) -> None:
    game.part(GameDesk).forget(obj)


def find_fight(call: Call, name: str, bouts: Iterable[Bout]) -> Bout:
    """By its room, or by someone in it. With no name, the one here."""
    game = call.game
    places = {game.world.objects[bout.room]: bout for bout in bouts}
    if name.lower() in ("", "here"):
        if (bout := places.get(game.world.objects[call.actor.location])) is None:
            raise Refusal(f"There is no fight here. {call.command.name} lists the fights.")
        return bout
    found = game.world.by_ref(name) or among(name, places)
    if found is not None:
        bout = places.get(found) or game.referee.bout_of(found)
        known = bout is not None and (found in places or found.ref in known_fighters(call, bout))
        if bout is not None and known and bout in places.values():
            return bout
    else:
        cast = {(b, who): names for b in places.values() for who, names in _called(call, b).items()}
        if len(fitting := dict.fromkeys(b for b, _ in matches(name, cast))) > 1:
            raise which([f"{room.name} ({room.ref})" for room, b in places.items() if b in fitting])
        if fitting:
            return next(iter(fitting))
    raise Refusal(f'No fight matches "{name[:QUOTED]}". {call.command.name} lists the fights.')


def _called(call: Call, bout: Bout) -> dict[FighterId, Sequence[str]]:
    """The names that a fight answers to: its fighters', and those of the players in its seats."""
    game, known = call.game, known_fighters(call, bout)
    if not bout.extras:
        return {who: game.referee.obj(who).names for who in known}
    return {who: (who,) for who in known} | {p.ref: p.names for p in game.referee.players(bout)}


def known_fighters(call: Call, bout: Bout) -> dict[FighterId, str]:
    """By id, the names of those whom no fog keeps from the caller."""
    game, me, fight = call.game, call.actor, bout.fight
    if not bout.extras:
        return {o.ref: o.name for o in game.referee.members(bout) if not fogged(game, me, o)}
    eyes = next(iter(bout.seats.get(me.id, ())), None)
    umpire = has_power(me, "GM") and not game.part(GameDesk).took_part(me, bout)
    return {who: who for who in fight.members() if umpire or fight.sees(eyes, who)}


def names(called: Iterable[str], most: int = 8) -> str:
    every = list(called)
    return ", ".join(every[:most]) + (f" and {len(every) - most} more" if every[most:] else "")


def progress(game: "Mush", bout: Bout) -> str:
    parts = [stamp(bout.fight.now)]
    if bout.fight.over:
        return f"{parts[0]}, just ended"
    if bout.pause is not None:
        parts.append(f"paused ({duration(max(bout.pause.until - game.steady.now(), 1))} left)")
    if not bout.fight.timed:
        parts.append(bout.mode_name)
    elif bout.pace > 1:
        parts.append(f"1/{bout.pace} speed")
    return ", ".join(parts)
