"""Orders typed in live play."""

from commands.combat.syntax import parse_order, verb_of
from commands.core.finding import find_fighter, find_fighter_here
from mush.engine.fight import Takes
from mush.engine.inputs import FighterId, Order
from mush.names import pick
from mush.world.game import Game
from mush.world.objects import Obj


def is_order(game: Game, actor: Obj, line: str) -> bool:
    return verb_of(game.referee.mode_around(actor), line) is not None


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


def give_order(game: Game, actor: Obj, line: str) -> None:
    game.referee.order(actor, read_order(game, actor, line))
