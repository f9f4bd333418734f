"""Orders typed in live play."""

import re
from typing import TYPE_CHECKING

import attrs

from commands.combat.syntax import parse_order, verb_of
from commands.core.finding import find_fighter, find_fighter_here
from commands.posed.poses import pose_of
from mush.engine.fight import Takes
from mush.engine.inputs import FighterId, Order
from mush.names import pick
from mush.world.game import Game
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_TILE = re.compile(r"(?:^| )[a-z]{1,2}-?[0-9]{1,4}(?:\^[0-9]{1,2})?(?: |$)", re.IGNORECASE)


def is_order(game: Game, actor: Obj, line: str) -> bool:
    return verb_of(game.referee.mode_around(actor), line.partition("=")[0]) is not None


def is_map_order(game: Game, actor: Obj, verb: str, rest: str) -> bool:
    """Whether they are on a map, and a tile follows the verb, or code that may give one."""
    if verb not in game.referee.mode_around(actor).verbs:
        return False
    argument = rest.partition("=")[0].strip()
    if not (_TILE.search(argument) or "[" in argument or "%" in argument):
        return False
    bout = game.referee.bouts.get(actor.location)
    return bout is not None and bool(bout.extras or game.referee.stage.has_map(bout.room))


def read_order(game: Game, actor: Obj, line: str) -> Order:
    game.referee.stage.take_place(actor)
    bout, fight, mode, who = game.referee.standpoint(actor)

    def find(name: str, takes: Takes) -> FighterId:
        if bout is not None and bout.extras:
            seen = {other: (other,) for other in fight.members() if fight.sees(who, other)}
            return who if name.lower() == "me" else pick(name, seen, "fighter in sight")
        search = find_fighter if takes is Takes.ANYONE else find_fighter_here
        return search(game, actor, name).ref

    return parse_order(mode, who, line, find)


def give_order(game: "Mush", actor: Obj, line: str) -> None:
    """What follows an = is its pose."""
    typed, _, text = line.partition("=")
    order = read_order(game, actor, typed)
    if text.strip():
        if (pose := pose_of(game, actor, text.strip())) is None:
            return
        order = attrs.evolve(order, pose=pose)
    game.referee.order(actor, order)
