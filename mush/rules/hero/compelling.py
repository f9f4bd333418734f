"""COMPEL: a controller's order for those whose minds they hold."""

from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.names import matches
from mush.rules.hero import free, naming
from mush.rules.hero.attack_stats import is_attack, is_defence
from mush.rules.hero.compel_order import COMPEL
from mush.rules.hero.effects.mind_control import IDLE, TO_BETRAY, TO_STOP, Compelled, Controlled
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.rulebook import RECOVER, SHOOT

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def _commands(fight: "HeroFight", user: Fighter, order: Order) -> dict[Fighter, Controlled | str]:
    """For each mind that they hold, its state with the command, or why it cannot be given."""
    return {
        thrall: _command(fight, user, thrall, grip, order)
        for thrall in fight.roster
        if (grip := thrall.condition(Controlled)) and grip.by == user.id and not grip.fixed
    }


def obstacle(fight: "HeroFight", user: Fighter, order: Order) -> str | None:
    commands = _commands(fight, user, order).values()
    if any(isinstance(command, Controlled) for command in commands):
        return free.ONCE_A_PHASE if free.done_this_phase(fight, user, COMPEL) else None
    return str(next(iter(commands), "no_thrall"))


def compel(fight: "HeroFight", user: Fighter, order: Order) -> None:
    free.do_this_phase(fight, user, COMPEL)
    for thrall, command in _commands(fight, user, order).items():
        if isinstance(command, Controlled):
            thrall.put(command)
            thrall.queued = thrall.standing = None
            fight.emit(Compelled(user.id, thrall.id, thrall.derived.label_of(command.verb)))


def _command(
    fight: "HeroFight", user: Fighter, thrall: Fighter, grip: Controlled, order: Order
) -> Controlled | str:
    book = thrall.derived.book
    names = {
        key: called
        for key, called in naming.names_of(thrall.derived).items()
        if is_attack(book, key) or is_defence(book, key)
    }
    names |= {verb: (verb,) for verb in (SHOOT, RECOVER, IDLE)}
    if order.options or len(found := matches(order.argument, names)) != 1:
        return "bad_command"
    verb, whom, needed = found[0], None, TO_STOP
    if is_attack(book, verb):
        whom = order.target
        if whom is None or whom == thrall.id:
            return "no_target"
        if whom not in fight.fighters or not fight.sees(user.id, whom):
            return "not_here"
        if whom in (*(user.spares or ()), *(thrall.spares or ())):
            return "spared"
        needed = TO_BETRAY if fight.fighters[whom].team == thrall.team else 0
    return "weak_control" if grip.level < needed else attrs.evolve(grip, verb=verb, whom=whom)
