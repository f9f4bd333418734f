"""The life of an order: typed, queued, due, and carried out or refused."""

from typing import TYPE_CHECKING

import attrs

from mush.engine.count import segment_of
from mush.engine.events import Engaging, Refused
from mush.engine.fight import FightKind
from mush.engine.inputs import CANCEL, PASS, Order
from mush.names import matches
from mush.rules.hero import (
    activating,
    endings,
    events,
    free,
    health,
    levels,
    naming,
    preparing,
    ruled,
    switch_orders,
    switching,
    targeting,
    techniques,
    walls,
)
from mush.rules.hero.actions import DEFEND, TOO_TIRED, Action, action_for, enrol, take_aim
from mush.rules.hero.attack_stats import is_defence, knows
from mush.rules.hero.catalog import ManeuverEffect
from mush.rules.hero.effects import captive, lasting, preparation, prone
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.posed import marks
from mush.rules.hero.posed.words import MARK, is_conditional
from mush.rules.hero.rulebook import ABORT, LEVELS, PARAMEDICS, RECOVER, RELEASE, TARGET

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def submit(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    if endings.takes(fighter, order):
        if reason := endings.obstacle(fight, fighter, order):
            refuse(fight, order, reason)
        else:
            endings.perform(fight, fighter, order)
        return
    if order.verb == CANCEL:
        _cancel(fight, fighter, order)
        return
    if order.verb in _AT_ANY_TIME:
        reason = _AT_ANY_TIME[order.verb](fight, fighter, order) if fighter.up else fighter.state
        if reason:
            refuse(fight, order, reason)
        return
    if order.argument or order.terms or " " in order.verb or fighter.derived.loadout.items:
        order = switch_orders.respelt(fighter, naming.named(fighter.derived, order))
    if (kind := _free_kind(fighter, order)) is not None:
        if reason := _free_obstacle(fight, fighter, order, kind):
            refuse(fight, attrs.evolve(order, target=order.target or fighter.target), reason)
        else:
            kind.perform(fight, fighter, order)
        return
    if order.verb in (PASS, MARK) or (order.terms and is_conditional(order)):
        refuse(fight, order, "posed_only")
        return
    if order.target is None or order.argument or fight.arena is not None:
        order = completed(fight, fighter, order)
    action = action_for(fighter.derived.book, order.verb)
    if reason := obstacle(fight, fighter, order, action):
        refuse(fight, order, reason)
        return
    if order.verb == TARGET and targeting.confirm(fight, fighter, order):
        return
    if not order.automatic:
        fight.stirred_at = fight.now
    if order.repeat:
        fighter.queued, fighter.standing, fighter.winded = None, order, False
    else:
        fighter.queued = order
        if fight.arena is not None:
            fight.arena.declare(fighter, order)
    at_once = fighter.holds_phase(fight.now) and not order.automatic
    if order.repeat and at_once:
        fight.emit(events.Queued(fighter.id, order.verb, "standing", segment_of(fight.now)))
    if at_once:
        resolve(fight, fighter)
    elif not order.automatic:
        _tell_queued(fight, fighter, order)
    fight.schedule(fighter)


def _free_kind(fighter: Fighter, order: Order) -> free.FreeOrder | None:
    kind = free.free_order(fighter, order.verb)
    return None if kind is None or kind.takes_time(fighter, order) else kind


def _free_obstacle(
    fight: "HeroFight", fighter: Fighter, order: Order, kind: free.FreeOrder
) -> str | None:
    if fighter.state != "ok":
        return fighter.state
    if fighter.conditions and (reason := _forbidden(fighter, order)):
        return reason
    return "not_repeatable" if order.repeat else kind.obstacle(fight, fighter, order)


def completed(fight: "HeroFight", fighter: Fighter, order: Order) -> Order:
    """With what was left unsaid: the target, the power named, and which attack a charge makes."""
    if order.argument or order.terms or fighter.derived.loadout.items:
        order = naming.named(fighter.derived, order)
    if fight.arena is not None:
        order = fight.arena.normalise(fighter, order)
    action = action_for(fighter.derived.book, order.verb)
    if action is not None and action.touches and order.target is None and order.verb != PARAMEDICS:
        target = targeting.aim_of(fighter) if action.hostile else fighter.id
        return attrs.evolve(order, target=target)
    return order


def problem(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    """Why the order would be refused if it were due now."""
    if endings.takes(fighter, order):
        return endings.obstacle(fight, fighter, order)
    if order.verb == ABORT:
        return why if isinstance(why := _aborted_to(fight, fighter, order), str) else None
    if order.verb == CANCEL or order.verb in _AT_ANY_TIME:
        return None
    if (kind := _free_kind(fighter, order)) is not None:
        return _free_obstacle(fight, fighter, order, kind)
    action = action_for(fighter.derived.book, order.verb)
    if (reason := obstacle(fight, fighter, order, action)) or action is None:
        return reason
    return TOO_TIRED if action.end_cost(fighter, order) > fighter.end else None


def obstacle(
    fight: "HeroFight", fighter: Fighter, order: Order, action: Action | None
) -> str | None:
    if not fighter.up:
        return fighter.why_down
    if action is None:
        return naming.why_unknown(fighter.derived, order)
    if order.repeat and not action.repeatable:
        return "not_repeatable"
    if order.options and not action.hostile:
        return "bad_option"
    if fighter.conditions and (reason := _forbidden(fighter, order)):
        return reason
    reason = action.obstacle(fight, fighter, order)
    if reason is None and (fighter.derived.slow or fighter.used):
        reason = preparing.obstacle(fight, fighter, order)
    if reason is None and (fighter.derived.loadout.items or not action.hostile):
        return activating.obstacle(fight, fighter, order)
    return reason


def _forbidden(fighter: Fighter, order: Order) -> str | None:
    reasons = (held.forbids(fighter, order) for held in fighter.conditions.values())
    return next(filter(None, reasons), None)


def refuse(fight: "HeroFight", order: Order, reason: str) -> None:
    argument = "/".join(order.options) if reason == "bad_option" else order.argument
    fight.emit(Refused(order.who, reason, order.verb, order.target, argument))


def _tell_queued(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    outcome = "standing" if order.repeat else "once"
    fight.emit(events.Queued(fighter.id, order.verb, outcome, segment_of(fight.acts_at(fighter))))


def _cancel(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    dropped = [held for held in (fighter.queued, fighter.standing) if held is not None]
    fighter.queued = None
    fighter.drop_standing_order()
    preparation.give_up(fight, fighter, "abandoned")
    for held in dropped:
        fight.emit(events.Cancelled(fighter.id, held.verb, "by_owner"))
    if not dropped:
        refuse(fight, order, "nothing_queued")


def _aborted_to(fight: "HeroFight", fighter: Fighter, order: Order) -> Order | str:
    """The defence that this ABORT would make, or why it cannot."""
    book = fighter.derived.book
    known = [key for key in fighter.derived.grants if is_defence(book, key)]
    dodges = [key for key in known if book.maneuvers[key].effect is ManeuverEffect.DODGE]
    best = sorted(dodges, key=lambda key: -book.maneuvers[key].dcv)[:1]
    names = naming.names_of(fighter.derived)
    found = matches(order.argument, {key: names[key] for key in known}) if order.argument else best
    if not found and is_defence(book, typed := order.argument.lower().removesuffix(" for cover")):
        found = [naming.own_verb(fighter.derived, typed)]
    if len(found) != 1 or not knows(fighter.derived, found[0]):
        return "not_a_defence"
    defence = attrs.evolve(order, verb=found[0], argument="", repeat=False)
    if reason := obstacle(fight, fighter, defence, DEFEND):
        return reason
    if not fighter.holds_phase(fight.now) and (fighter.stunned or fighter.spent >= fight.now):
        return "cannot_abort"
    return TOO_TIRED if DEFEND.end_cost(fighter, defence) > max(fighter.end, 0) else defence


def _abort(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    """Defend now, at the cost of the next Phase."""
    if isinstance(defence := _aborted_to(fight, fighter, order), str):
        return defence
    preparation.give_up(fight, fighter, "abandoned")
    lost = fighter.phase_at
    if not fighter.holds_phase(fight.now):
        fight.emit(events.Aborted(fighter.id, segment_of(lost)))
    fight.stirred_at = fight.now
    _spend_phase(fight, fighter, DEFEND.end_cost(fighter, defence))
    fighter.spend_phases_to(lost)
    DEFEND.perform(fight, fighter, defence)
    fight.schedule(fighter)
    return None


def _release(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    dismissed = fight.walled and walls.dismiss(fight, fighter)
    dismissed = captive.put_down(fight, fighter) or dismissed
    if not lasting.let_go(fight, fighter) and not dismissed and fighter.holding is None:
        return "not_holding"
    health.let_go(fight, fighter)
    return None


_AT_ANY_TIME = {ABORT: _abort, RELEASE: _release, LEVELS: levels.shift}


enrol(switch_orders.SWITCH, Action(switch_orders.order_obstacle, switch_orders.carry_out))


def is_free(fighter: Fighter, order: Order) -> bool:
    """Whether it is carried out as soon as it is typed."""
    if endings.takes(fighter, order):
        return True
    order = switch_orders.respelt(fighter, naming.named(fighter.derived, order))
    return order.verb in _AT_ANY_TIME or _free_kind(fighter, order) is not None


def engagement(fight: "HeroFight", fighter: Fighter, order: Order) -> Engaging | None:
    """What this order needs of the host first. Out of combat, it always asks."""
    if order.target is None or fight.arena is not None:
        return None
    if order.target in fight.fighters and fight.fight_kind is not FightKind.OUT_OF_COMBAT:
        return None
    action = action_for(fighter.derived.book, order.verb)
    if action is None or not action.touches:
        return None
    if action.hostile and targeting.needs_aim(fight, fighter, order.target):
        return None
    if fight.fight_kind is FightKind.OUT_OF_COMBAT and preparing.outstanding(fight, fighter, order):
        return None
    return Engaging(fighter.id, order.target, action.hostile)


def can_afford(fight: "HeroFight", fighter: Fighter, order: Order) -> bool:
    if endings.takes(fighter, order):
        return endings.obstacle(fight, fighter, order) is None
    if order.verb == ABORT:
        return isinstance(_aborted_to(fight, fighter, order), Order)
    if (kind := _free_kind(fighter, order)) is not None:
        return _free_obstacle(fight, fighter, order, kind) is None
    if fight.arena is not None:
        order = fight.arena.normalise(fighter, order)
    action = action_for(fighter.derived.book, order.verb)
    if action is None or obstacle(fight, fighter, order, action):
        return False
    return action.end_cost(fighter, order) <= fighter.end


def take_phase(fight: "HeroFight", fighter: Fighter) -> None:
    """If the queued order has become impossible, the standing one has the Phase instead."""
    queued = fighter.queued
    resolve(fight, fighter)
    if queued is not None and fighter.queued is None and fighter.holds_phase(fight.now):
        resolve(fight, fighter)


def resolve(fight: "HeroFight", fighter: Fighter, cleared: bool = False) -> None:
    """Spend the Phase in hand on the next order, if that is still possible."""
    if (order := fighter.next_order) is None:
        return
    if fight.posed.marks and fight.timed and marks.interrupt(fight, fighter):
        return
    action = action_for(fighter.derived.book, order.verb)
    reason = obstacle(fight, fighter, order, action)
    if action is None or reason:
        fail(fight, fighter, reason or "not_known")
        return
    if fighter.conditions and preparing.turns_away(fight, fighter, order):
        return
    if action.hostile and targeting.needs_aim(fight, fighter, order.target):
        _spend_phase(fight, fighter, 0)
        take_aim(fight, fighter, order)
        if not (order.automatic or order.repeat):
            _tell_queued(fight, fighter, order)
        return
    if fight.arena is not None:
        order = fight.arena.instead(fighter, order)
        action = action_for(fighter.derived.book, order.verb) or action
    cost = action.end_cost(fighter, order)
    if cost > fighter.end:
        fail(fight, fighter, TOO_TIRED)
    elif (fighter.derived.slow or fighter.used) and preparing.spends_phase(
        fight, fighter, order, lambda: _spend_phase(fight, fighter, 0)
    ):
        pass
    elif not cleared and action.touches and (request := engagement(fight, fighter, order)):
        if fight.fight_kind is FightKind.STAGED:
            fail(fight, fighter, "not_here")
        else:
            fight.emit(request)
    elif action.touches and order.target not in fight.fighters:
        fail(fight, fighter, "not_here")
    elif fighter.conditions and order.verb != RECOVER and prone.rise(fight, fighter, order):
        _spend_phase(fight, fighter, 0)  # The order waits for the next Phase.
    elif fighter.derived.loadout.items and not activating.make_room(fight, fighter, order):
        _spend_phase(fight, fighter, 0)  # So does one whose pool is being changed.
    else:
        fighter.queued = None
        if fighter.standing and fighter.standing.verb == PARAMEDICS:
            fighter.standing = None
        if fighter.conditions:
            preparing.use_up(fight, fighter, order)
        _spend_phase(fight, fighter, cost, order)
        if fighter.derived.loadout.marks:
            ruled.mark(fight, fighter, (order.verb, *order.options))
        activating.perform(fight, fighter, order, action)
        if fight.arena is not None and fighter.place is not None:
            for held in fighter.conditions.values():
                held.on_move(fight, fighter)


def fail(fight: "HeroFight", fighter: Fighter, reason: str) -> None:
    """The next order has become impossible. The Phase is kept."""
    if (order := fighter.next_order) is None:
        return
    if order is fighter.queued:
        fighter.queued = None
    elif reason == TOO_TIRED:
        fighter.winded = True
    else:
        fighter.drop_standing_order()
    refuse(fight, order, reason)


def pay_upkeep(fight: "HeroFight", fighter: Fighter) -> None:
    if fighter.derived.kept_up or fighter.derived.dropped:
        switching.keep_up(fight, fighter)
    if fight.walled:
        walls.keep_up(fight, fighter)
    if fighter.derived.field_upkeep and fighter.field_up:
        fighter.end -= fighter.derived.field_upkeep


def _spend_phase(
    fight: "HeroFight", fighter: Fighter, end: int, order: Order | None = None
) -> None:
    if fighter.conditions:
        techniques.lapse(fighter, order)
    fighter.end -= end
    pay_upkeep(fight, fighter)
    fighter.acted_at, fighter.winding, fighter.charged = fight.now, None, False
    levels.take_effect(fighter)
    fighter.spend_phases_to(fight.now)


def forget_target(fight: "HeroFight", fighter: Fighter, gone: str) -> None:
    """End a standing attack on someone who has fallen or left."""
    order = fighter.standing
    if order is not None and order.target == gone and order.verb != PARAMEDICS:
        fighter.standing = None
        fight.emit(events.Cancelled(fighter.id, order.verb, "target_gone"))
