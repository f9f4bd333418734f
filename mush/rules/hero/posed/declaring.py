"""Giving, changing and withdrawing orders while a round waits."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from mush.engine.events import Engaging
from mush.engine.fight import FightKind
from mush.engine.inputs import CANCEL, PASS, Order
from mush.rules.hero import bystanders, naming, orders, switch_orders, targeting
from mush.rules.hero.actions import action_for
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map.verbs import MOVE, SPRINT
from mush.rules.hero.posed import fallbacks
from mush.rules.hero.posed.events import Declared, Detailed, Noted
from mush.rules.hero.posed.words import (
    AT,
    BELOW,
    ELSE,
    FAVOUR,
    HEAL,
    NEAREST,
    WITH,
    is_conditional,
    term,
)
from mush.rules.hero.rulebook import ABORT, PARAMEDICS, TARGET

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

# Earlier turns may yet put these right, so an order with a condition can be declared despite them.
_MAY_PASS = ("out_of_reach", "not_in_view", "no_path", "tile_taken")


def has_declared(fight: "HeroFight", fighter: Fighter) -> bool:
    return fighter.queued is not None or fight.posed.passed.get(fighter.id, 0) > fight.now


def is_awaited(fight: "HeroFight", fighter: Fighter) -> bool:
    ready = fighter.holds_phase(fight.now) and not fight.stands_by(fighter.id)
    return ready and not has_declared(fight, fighter)


def locked(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    """Why it is too late for this fighter to say anything else."""
    current = fight.posed.round
    assert current is not None
    if current.turns and fighter.id in current.turns[1:] and fighter.holds_phase(fight.now):
        return "resolving"
    if order.automatic and fighter.queued is not None:
        return "order_fixed"
    return None


def submit(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    free = orders.is_free(fighter, order)
    if (not free or order.verb == ABORT) and (reason := locked(fight, fighter, order)):
        orders.refuse(fight, order, reason)
        return
    had_declared = has_declared(fight, fighter)
    if order.verb == CANCEL:
        _cancel(fight, fighter, order)
    elif free:
        orders.submit(fight, fighter, order)
    elif isinstance(ready := prepared(fight, fighter, order), str):
        orders.refuse(fight, aimed(fight, fighter, order), ready)
    elif order.verb == TARGET and not order.automatic:
        _choose(fight, fighter, ready)
    else:
        _accept(fight, fighter, ready)
    if fighter.holds_phase(fight.now) and had_declared != has_declared(fight, fighter):
        outcome = "withdrawn" if had_declared else "given"
        fight.emit(Declared(fighter.id, outcome))


def _choose(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    """TARGET is not the round's order. An attack that is declared follows it, if it can."""
    targeting.choose(fight, fighter, order)
    queued = fighter.queued
    if queued is None or targeting.foe_in(fighter, queued) in (None, order.target):
        return
    turned = attrs.evolve(queued, target=order.target)
    if isinstance(ready := prepared(fight, fighter, turned), str):
        fighter.queued = None
        orders.refuse(fight, turned, ready)
    else:
        _accept(fight, fighter, ready)


def _details(order: Order) -> Iterator[Detailed]:
    me = order.who
    if order.target not in (None, me):
        yield Detailed(me, "target", target=order.target)
    said = {"to" if order.verb in (MOVE, SPRINT) else "argument": order.argument}
    said |= {"options": ", ".join(order.options)}
    said |= {word: term(order, word) or "" for word in (WITH, AT, FAVOUR, NEAREST)}
    yield from (Detailed(me, word, value) for word, value in said.items() if value)
    if second := term(order, ELSE):
        yield Detailed(me, ELSE, target=second)
    if patient := term(order, HEAL):
        yield Detailed(me, HEAL, term(order, BELOW) or "", patient)
    if order.repeat:
        yield Detailed(me, "repeat")


def _cancel(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    passed = fight.posed.passed.pop(fighter.id, 0) > fight.now
    if passed:
        fight.emit(Noted(fighter.id, "unheld", PASS))
    if not passed or fighter.queued or fighter.standing:
        orders.submit(fight, fighter, order)


def aimed(fight: "HeroFight", fighter: Fighter, order: Order) -> Order:
    """The order in its usual spelling, with whoever it goes at if it names nobody."""
    order = naming.named(fighter.derived, fallbacks.respelt(order))
    order = switch_orders.respelt(fighter, order)
    if fight.arena is not None:
        order = fight.arena.normalise(fighter, order)
    action = action_for(fighter.derived.book, order.verb)
    if action is None or not action.touches or order.verb == PARAMEDICS:
        return order
    if order.target is None and not term(order, NEAREST):
        target = targeting.aim_of(fighter) if action.hostile else fighter.id
        return attrs.evolve(order, target=target)
    return order


def prepared(fight: "HeroFight", fighter: Fighter, order: Order) -> Order | str:
    """The order as it will be kept, or why it cannot be declared."""
    if not fighter.up:
        return fighter.why_down
    if order.verb == PASS:
        return "not_repeatable" if order.repeat else "bad_option" if order.options else order
    order = aimed(fight, fighter, order)
    if (action := action_for(fighter.derived.book, order.verb)) is None:
        return naming.why_unknown(fighter.derived, order)
    if order.repeat and not action.repeatable:
        return "not_repeatable"
    if reason := fallbacks.mistake(fight, fighter, order):
        return reason
    first = fallbacks.plain(order)
    if order.target is None and (kind := term(order, NEAREST)):
        if not (found := fallbacks.nearest(fight, fighter, kind)):
            return "none_near"
        first = attrs.evolve(first, target=found[0].id)
    reason = fallbacks.obstacle(fight, fighter, first)
    if reason == "not_here" and fight.fight_kind is FightKind.LIVE:
        return order  # The host is asked to bring them in.
    if reason == "too_tired" and not fighter.holds_phase(fight.now):
        return order  # A recovery may come first.
    return order if reason is None or (reason in _MAY_PASS and is_conditional(order)) else reason


def _accept(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    posed, me = fight.posed, fighter.id
    if not order.automatic or fallbacks.is_hostile(fight, order):
        posed.idle_rounds = 0
    for names in (posed.merciless, posed.engaging):
        if me in names:
            names.remove(me)
    if order.verb == PASS:
        hold(fight, fighter)
        fight.emit(Noted(me, "held", PASS))
        return
    posed.passed.pop(me, None)
    if order.repeat:
        fighter.standing, fighter.winded = attrs.evolve(order), False
    fighter.queued = order
    if fight.arena is not None:
        fight.arena.declare(fighter, fallbacks.plain(order))
    victim = fight.fighters.get(order.target or "")
    if fallbacks.is_hostile(fight, order):  # So that the round waits for the answer to it.
        kind = term(order, NEAREST) if victim is None else None
        foes = fallbacks.nearest(fight, fighter, kind)[:1] if kind else [victim]
        bystanders.draw_in(fight, fighter, *foes)
    if victim and not victim.up and not (term(order, ELSE) or term(order, NEAREST)):
        posed.merciless.append(me)
    fight.emit(Noted(me, "order" if fighter.holds_phase(fight.now) else "ahead", order.verb))
    for detail in () if order.automatic else _details(order):
        fight.emit(detail)
    action = action_for(fighter.derived.book, order.verb)
    if action and action.touches and order.target and victim is None:
        posed.engaging.append(me)
        fight.emit(Engaging(me, order.target, action.hostile))


def hold(fight: "HeroFight", fighter: Fighter) -> None:
    """Keep the Phase in hand, and be left in peace until the next."""
    fighter.queued = None
    coming = fight.now if fighter.holds_phase(fight.now) else fight.acts_at(fighter)
    fight.posed.passed[fighter.id] = fighter.phase_after(coming)


def answered(fight: "HeroFight", fighter: Fighter, obstacle: str | None) -> None:
    """The host has brought in the target of a declared order, or says why it cannot."""
    if fighter.id not in fight.posed.engaging:
        return
    fight.posed.engaging.remove(fighter.id)
    if obstacle is not None and (order := fighter.queued) is not None:
        fighter.queued = None
        orders.forget_target(fight, fighter, order.target or "")
        orders.refuse(fight, order, obstacle)
        fight.emit(Declared(fighter.id, "withdrawn"))
