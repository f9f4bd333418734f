"""The game's desk, and how its commands name and describe a fight."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import among, fogged
from mush.text import duration
from mush.world.combat.bout import Bout
from mush.world.combat.desk import Desk
from mush.world.combat.rewind import stamp
from mush.world.objects import Obj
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
    fighters = {obj: bout for bout in places.values() for obj in known_fighters(call, bout)}
    found = game.world.by_ref(name) or among(name, places) or among(name, fighters)
    if found is None or (bout := (places | fighters).get(found)) is None:
        raise Refusal(f'No fight matches "{name[:QUOTED]}". {call.command.name} lists the fights.')
    return bout


def known_fighters(call: Call, bout: Bout) -> list[Obj]:
    members = call.game.referee.members(bout)
    return [obj for obj in members if not fogged(call.game, call.actor, obj)]


def names(objects: Iterable[Obj], most: int = 8) -> str:
    every = [obj.name for obj in objects]
    return ", ".join(every[:most]) + (f" and {len(every) - most} more" if every[most:] else "")


def progress(game: "Mush", bout: Bout) -> str:
    parts = [stamp(bout.fight.now)]
    if bout.fight.over:
        return f"{parts[0]}, just ended"
    if bout.pause is not None:
        parts.append(f"paused ({duration(max(bout.pause.until - game.services.now(), 1))} left)")
    if not bout.fight.timed:
        parts.append(bout.mode_name)
    elif bout.pace > 1:
        parts.append(f"1/{bout.pace} speed")
    return ", ".join(parts)
