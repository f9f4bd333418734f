"""Orders typed in live play."""

from commands.combat.syntax import parse_order
from commands.core.finding import find_fighter, find_fighter_here
from mush.engine.fight import Takes
from mush.world.game import Game
from mush.world.objects import Obj


def give_order(game: Game, actor: Obj, line: str) -> None:
    def find(name: str, takes: Takes) -> str:
        search = find_fighter if takes is Takes.ANYONE else find_fighter_here
        return search(game, actor, name).ref

    game.referee.order(actor, parse_order(game.referee.mode, actor.ref, line, find))
