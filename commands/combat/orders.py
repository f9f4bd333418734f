"""Orders typed in live play."""

import re
from typing import TYPE_CHECKING

import attrs

from commands.combat.poses import pose_of
from commands.core import patterns, slots, words
from commands.core.call import Refusal
from commands.core.finding import find_fighter, find_fighter_here
from mush.combat.fighters import Controlled
from mush.combat.missions.fight import MissionFight
from mush.engine.inputs import PASS, FighterId, Order
from mush.engine.order_syntax import parse_order, verb_of
from mush.engine.verbs import ArgumentKind
from mush.game.game import Game
from mush.names import matches, pick
from mush.world.objects import Obj
from softcode_compat.frame import Frame

if TYPE_CHECKING:
    from commands.core.mush import Mush

_TILE = re.compile(r"(?:^| )[a-z]{1,2}-?[0-9]{1,4}(?:\^[0-9]{1,2})?(?: |$)", re.IGNORECASE)


_SQUAD_WORDS = ("select", "next", "end", "hint")


@slots.NEEDS_NO_PLUS
def is_squad_word(game: Game, actor: Obj, word: str) -> bool:
    """Whether it is a command that needs no + from someone who is in a mission."""
    return word in _SQUAD_WORDS and game.fighters.seated(actor) is not None


def _addressed(game: Game, actor: Obj, line: str) -> tuple[FighterId | None, str]:
    """In a mission, `Bo: pass` is an order for Bo, whoever is chosen."""
    name, colon, rest = line.partition(":")
    room_fight = game.fighters.seated(actor) if colon else None
    if room_fight is None or not matches(name, {who: (who,) for who in room_fight.squad()}):
        return None, line
    is_command = rest.lstrip().startswith("+")
    if not is_command and verb_of(room_fight.mode, rest.partition("=")[0]) is None:
        return None, line
    named = pick(name, {who: (who,) for who in room_fight.seats[actor.id]}, "fighter of yours")
    if is_command:
        raise Refusal(
            f"Only an order can follow a name. Type select {named} first,"
            f" or +preview {named}: <order>."
        )
    return named, rest


@slots.IS_ORDER
def is_order(game: Game, actor: Obj, line: str) -> bool:
    line = _addressed(game, actor, line)[1]
    return verb_of(game.fighters.mode_around(actor), line.partition("=")[0]) is not None


@slots.ORDER_NAME
def order_name(game: Game, actor: Obj, line: str) -> tuple[str, str]:
    line = _addressed(game, actor, line)[1].strip()
    verb = verb_of(game.fighters.mode_around(actor), line.partition("=")[0])
    return verb.name.lower() if verb else "", line


@slots.IS_GUARDED_ORDER
def is_guarded(game: Game, actor: Obj, line: str) -> bool:
    """Whether it is an order that a player's $-command or a far exit may not take from them."""
    verb = verb_of(game.fighters.mode_around(actor), _addressed(game, actor, line)[1].split("=")[0])
    if verb is None or not verb.gives_way:
        return verb is not None
    return game.fighters.fight_of(actor) is not None


@slots.ORDER_COMES_FIRST
def is_map_order(game: Game, actor: Obj, verb: str, rest: str) -> bool:
    """Whether they are on a map, and a tile follows the verb, or code that may give one.

    In a mission every verb is an order.
    """
    if verb not in game.fighters.mode_around(actor).verbs:
        return False
    if game.fighters.seated(actor):
        return True
    argument = rest.partition("=")[0].strip()
    if not (_TILE.search(argument) or "[" in argument or "%" in argument):
        return False
    room_fight = game.fighters.room_fights.get(actor.location)
    return room_fight is not None and game.room_rules.has_map(room_fight.room)


@slots.IS_POSED_ORDER
def has_typed_pose(game: "Mush", frame: Frame, actor: Obj, line: str) -> bool:
    """Whether the line, not yet evaluated, is an order whose pose is to be kept as typed."""
    order, equals, _ = line.partition("=")
    if not (equals and words.are_kept(game, frame) and is_order(game, actor, line)):
        return False
    if not is_guarded(game, actor, line) and patterns.any_command(game, actor, line):
        return False
    head, _, rest = order.partition(" ")
    verb = head.partition("/")[0].lower()
    return verb not in game.commands or is_map_order(game, actor, verb, rest)


def _controlled(game: Game, actor: Obj) -> Controlled:
    game.room_setup.take_place(actor)
    return game.fighters.controlled(actor)


def read_order(game: Game, actor: Obj, line: str, at: Controlled | None = None) -> Order:
    room_fight, fight, mode, who = at or _controlled(game, actor)
    named, line = _addressed(game, actor, line)
    who = named or who

    def find(name: str, takes: ArgumentKind) -> FighterId:
        if isinstance(room_fight, MissionFight):
            seen = {other: (other,) for other in fight.members() if fight.sees(who, other)}
            return who if name.lower() == "me" else pick(name, seen, "fighter in sight")
        search = find_fighter if takes is ArgumentKind.ANYONE else find_fighter_here
        return search(game, actor, name).ref

    return parse_order(mode, who, line, find)


@slots.GIVE_ORDER
def give_order(game: "Mush", actor: Obj, line: str) -> None:
    """What follows an = is its pose."""
    typed, _, text = line.partition("=")
    if typed.lower().split() == [PASS, "all"] and game.fighters.seated(actor):
        end_phase(game, actor)
        return
    at = _controlled(game, actor)
    order = read_order(game, actor, typed, at)
    if text.strip():
        if (pose := pose_of(game, actor, text.strip(" "))) is None:
            return
        # A speech modifier is softcode, and may have moved them.
        order, at = attrs.evolve(order, pose=pose), _controlled(game, actor)
    game.orders.give(actor, order, at)
    if order.who != at.who:
        game.presenter.status.show_other(actor, order.who)


def end_phase(game: Game, actor: Obj) -> None:
    """Each of a player's fighters in a mission passes, if they can still act."""
    if (room_fight := game.fighters.seated(actor)) is None:
        return
    wait = room_fight.fight.waits
    for who in room_fight.ready(actor):
        if room_fight.fight.waits == wait and who in room_fight.ready(actor):
            game.orders.give(actor, Order(who, PASS))
