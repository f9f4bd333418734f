"""Skill against skill. Nobody's character is rolled until whoever plays it agrees."""

from typing import TYPE_CHECKING

import attrs

from commands.character import roll_lines, spending
from commands.character.roll_lines import described, named, quoted
from commands.core import authors, extensions, hearing
from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter_here, find_player
from mush.rules.hero.throws import SuccessRoll, contest
from mush.world import permissions
from mush.world.objects import Kind, Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush

ANSWER_SECONDS = 600


@attrs.frozen
class Challenge:
    by: Obj
    acting: Obj
    throw: SuccessRoll
    resisting: Obj
    asked: str  # The roll that the other side is asked for, as typed.
    reason: str
    until: float


@extensions.part
class Challenges:
    """Each player's latest challenge that has had no answer. A restart forgets them."""

    def __init__(self, game: "Mush", contents: Contents) -> None:
        self.open: dict[int, Challenge] = {}


def plays(game: "Mush", who: Obj, obj: Obj) -> bool:
    """Whether they may roll for it. Not even a wizard rolls for another player."""
    if who is obj or game.sessions.fighter_of(who) is obj:
        return True
    return obj.kind is Kind.THING and permissions.controls(game, who, obj)


def challenge(call: Call, acting: Obj, what: str, against: str, reason: str) -> None:
    game, (name, slash, asked) = call.game, against.partition("/")
    if not (slash and asked.strip()):
        raise Refusal("Name who resists, and with what. For example: +roll Stealth vs Bo/PER")
    resisting = find_fighter_here(game, call.actor, name.strip())
    if resisting is acting:
        raise Refusal("An opposed roll needs two sides.")
    throw, until = _success_roll(game, acting, what), game.steady.now() + ANSWER_SECONDS
    made = Challenge(call.actor, acting, throw, resisting, asked.strip(), reason, until)
    if plays(game, call.actor, resisting):
        _settle(call, made, made.asked)
        return
    spending.require_typed(call)
    player = resisting if resisting.kind is Kind.PLAYER else game.world.objects[resisting.owner]
    player = game.sessions.pilots.get(resisting, player)
    away = player not in game.sessions.online or authors.is_deaf(game, player, call.actor)
    if away or hearing.shuts_out(game, player, call.actor):
        raise Refusal(f"Nobody is there to answer for {resisting.name}.")
    game.part(Challenges).open[call.actor.id] = made
    game.sessions.announce(
        player,
        f"A roll is asked for: {described(throw)} of {named(acting)} against {quoted(asked)} of"
        f" {named(resisting)}{reason}. Type +roll/accept {call.actor.name}, or +roll/decline.",
    )
    call.tell(f"You ask {resisting.name} for an opposed roll. Nothing is rolled until they accept.")


def answer(call: Call, accepted: bool) -> None:
    spending.require_typed(call)
    game, waiting = call.game, call.game.part(Challenges).open
    asker = find_player(game, call.actor, call.left) if call.left else None
    mine = [
        each
        for each in waiting.values()
        if each.until > game.steady.now()
        and asker in (None, each.by)
        and plays(game, call.actor, each.resisting)
    ]
    if not mine:
        raise Refusal("No such roll is waiting for your answer.")
    if len(mine) > 1:
        raise Refusal(f"Name whose you mean: {', '.join(each.by.name for each in mine)}.")
    (made,) = mine
    if accepted:
        _settle(call, made, call.right.strip() or made.asked)
    else:
        call.tell("You decline the roll.")
        game.sessions.announce(made.by, f"Your opposed roll is declined by {call.actor.name}.")
    del waiting[made.by.id]


def _success_roll(game: "Mush", obj: Obj, text: str) -> SuccessRoll:
    if not isinstance(throw := roll_lines.read_throw(game, obj, text), SuccessRoll):
        raise Refusal("An opposed roll is of a skill, a characteristic or PER, and not of dice.")
    return throw


def _settle(call: Call, made: Challenge, answered: str) -> None:
    """The room learns who won. Each side alone sees its own dice and target."""
    game, acting, resisting = call.game, made.acting, made.resisting
    if acting.location != resisting.location:
        raise Refusal(f"{acting.name} and {resisting.name} are no longer in one room.")
    theirs = _success_roll(game, resisting, answered)
    won, first, second = contest(made.throw, theirs, roll_lines.roller(game))
    text = (
        f"the {'first' if won else 'second'} side wins. {named(acting)} rolls"
        f" {described(made.throw)} against {named(resisting)}, who rolls {described(theirs)}"
    )
    typed = call.session is not None
    text += made.reason + " (from code)" * (not typed)
    roll_lines.tell_room(game, made.by, f"{text}.", [acting, resisting], typed)
    game.sessions.announce(made.by, f"Your dice for the first side: {first}.")
    game.sessions.announce(call.actor, f"Your dice for the second side: {second}.")


@extensions.DESTROYING
def _withdraw(game: "Mush", obj: Obj) -> None:
    waiting = game.part(Challenges).open
    for key in [k for k, made in waiting.items() if obj in (made.by, made.acting, made.resisting)]:
        del waiting[key]
