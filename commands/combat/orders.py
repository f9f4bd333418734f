"""Orders typed in live play."""

import re
from typing import TYPE_CHECKING

import attrs

from commands.combat.syntax import parse_order, verb_of
from commands.core import words
from commands.core.call import Refusal
from commands.core.finding import find_fighter, find_fighter_here
from commands.pacing.poses import pose_of
from mush.engine.inputs import PASS, FighterId, Order
from mush.engine.verbs import Takes
from mush.names import matches, pick
from mush.world.combat.mission_seats import ready, squad
from mush.world.game import Game
from mush.world.objects import Obj
from softcode_compat.frame import Frame

if TYPE_CHECKING:
    from commands.core.mush import Mush

_TILE = re.compile(r"(?:^| )[a-z]{1,2}-?[0-9]{1,4}(?:\^[0-9]{1,2})?(?: |$)", re.IGNORECASE)


_SQUAD_WORDS = ("select", "next", "end", "hint")


def is_squad_word(game: Game, actor: Obj, word: str) -> bool:
    """Whether it is a command that needs no + from someone who is in a mission."""
    return word in _SQUAD_WORDS and game.referee.missions.seated(actor) is not None


def _addressed(game: Game, actor: Obj, line: str) -> tuple[FighterId | None, str]:
    """In a mission, `Bo: pass` is an order for Bo, whoever is chosen."""
    name, colon, rest = line.partition(":")
    bout = game.referee.missions.seated(actor) if colon else None
    if bout is None or not matches(name, {who: (who,) for who in squad(bout)}):
        return None, line
    is_command = rest.lstrip().startswith("+")
    if not is_command and verb_of(bout.mode, rest.partition("=")[0]) is None:
        return None, line
    named = pick(name, {who: (who,) for who in bout.seats[actor.id]}, "fighter of yours")
    if is_command:
        raise Refusal(
            f"Only an order can follow a name. Type select {named} first,"
            f" or +preview {named}: <order>."
        )
    return named, rest


def is_order(game: Game, actor: Obj, line: str) -> bool:
    line = _addressed(game, actor, line)[1]
    return verb_of(game.referee.mode_around(actor), line.partition("=")[0]) is not None


def is_map_order(game: Game, actor: Obj, verb: str, rest: str) -> bool:
    """Whether they are on a map, and a tile follows the verb, or code that may give one.

    In a mission every verb is an order.
    """
    if verb not in game.referee.mode_around(actor).verbs:
        return False
    if game.referee.missions.seated(actor):
        return True
    argument = rest.partition("=")[0].strip()
    if not (_TILE.search(argument) or "[" in argument or "%" in argument):
        return False
    bout = game.referee.bouts.get(actor.location)
    return bout is not None and game.referee.stage.has_map(bout.room)


def has_typed_pose(game: "Mush", frame: Frame, actor: Obj, line: str) -> bool:
    """Whether the line, not yet evaluated, is an order whose pose is to be kept as typed."""
    order, equals, _ = line.partition("=")
    if not (equals and words.are_kept(game, frame) and is_order(game, actor, line)):
        return False
    head, _, rest = order.partition(" ")
    verb = head.partition("/")[0].lower()
    return verb not in game.commands or is_map_order(game, actor, verb, rest)


def read_order(game: Game, actor: Obj, line: str) -> Order:
    game.referee.stage.take_place(actor)
    bout, fight, mode, who = game.referee.standpoint(actor)
    named, line = _addressed(game, actor, line)
    who = named or who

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
    if typed.lower().split() == [PASS, "all"] and game.referee.missions.seated(actor):
        end_phase(game, actor)
        return
    order = read_order(game, actor, typed)
    if text.strip():
        if (pose := pose_of(game, actor, text.strip(" "))) is None:
            return
        order = attrs.evolve(order, pose=pose)
    bout = game.referee.missions.seated(actor)
    aside = bout is not None and order.who != game.referee.standpoint(actor).who
    game.referee.order(actor, order)
    if aside:
        game.herald.show_other(actor, order.who)


def end_phase(game: Game, actor: Obj) -> None:
    """Each of a player's fighters in a mission passes, if they can still act."""
    if (bout := game.referee.missions.seated(actor)) is None:
        return
    wait = bout.fight.waits
    for who in ready(bout, actor):
        if bout.fight.waits == wait and who in ready(bout, actor):
            game.referee.order(actor, Order(who, PASS))
