"""Vetting an order and carrying it out; and the menu and previews, which vet the same way."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from mush.engine.events import Refused
from mush.engine.inputs import CANCEL, LEAVE, PASS, Order
from mush.engine.shown import Choice, Preview
from mush.rules.magnum import host_inputs, phases, shooting, stealth, table
from mush.rules.magnum.actions import AT, Action
from mush.rules.magnum.unit import Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight


def take(fight: "MagnumFight", order: Order) -> None:
    unit = fight.units.get(order.who)
    if unit is not None and order.verb == LEAVE:
        host_inputs.leave(fight, unit, order.argument or None)
        return
    if problem := problem_with(fight, order):
        argument = (order.terms or {}).get(AT) or order.argument
        fight.emit(Refused(order.who, problem, order.verb, order.target, argument))
        return
    action = table.action_for(order)
    assert unit is not None and action is not None
    phases.begin(fight)
    cost = action.cost(fight, unit, order)
    unit.ap -= cost
    action.perform(fight, unit, order)
    if cost and not fight.over:
        stealth.look(fight, unit)
        if action.kind == "attack" and not fight.settled():
            shooting.fire_intercepts(fight, unit, shooting.interceptors(fight, unit))


def problem_with(fight: "MagnumFight", order: Order) -> str | None:
    if (unit := fight.units.get(order.who)) is None:
        return "not_fighting"
    if (action := table.action_for(order)) is None:
        return "nothing_queued" if order.verb == CANCEL else "not_known"
    return _unready(fight, unit) or _hindrance(fight, unit, action, order)


def _unready(fight: "MagnumFight", unit: Unit) -> str | None:
    if not unit.up:
        return unit.state
    if fight.over:
        return "over"
    if unit.side != fight.phase:
        return "not_your_phase"
    return "panicked" if unit.panicked else "done" if unit.done else None


def _obstacle(fight: "MagnumFight", unit: Unit, action: Action, order: Order) -> str | None:
    if order.repeat and order.verb != PASS:
        return "not_repeatable"
    if any(option not in action.options for option in order.options):
        return "bad_option"
    return action.obstacle(fight, unit, order)


def _hindrance(fight: "MagnumFight", unit: Unit, action: Action, order: Order) -> str | None:
    problem = _obstacle(fight, unit, action, order)
    return problem or ("too_costly" if action.cost(fight, unit, order) > unit.ap else None)


def _offers(fight: "MagnumFight", unit: Unit) -> Iterator[tuple[Action, Order]]:
    return ((action, order) for action in table.ACTIONS for order in action.offers(fight, unit))


def legal(fight: "MagnumFight", unit: Unit) -> list[Order]:
    """Of walks, only single steps: every longer one is made of them."""
    if _unready(fight, unit):
        return []
    offers = _offers(fight, unit)
    return [o for action, o in offers if action.vetted or not _hindrance(fight, unit, action, o)]


def menu(fight: "MagnumFight", unit: Unit) -> list[Choice]:
    if not unit.up:
        return []
    ready, choices = not _unready(fight, unit), []
    for action in table.ACTIONS:
        if action.aimed:
            name = action.verb.name
            label = f"{name} {AT}" if action.at else name
            order = Order(unit.id, name, terms={AT: ""} if action.at else None)
            choices.append(Choice(order, label, action.kind, ready, aimed=True))
        if action.aimed and action.kind == "move":
            continue
        for order in action.offers(fight, unit):
            if not _obstacle(fight, unit, action, order):
                shown = preview(fight, order)
                allowed = shown.problem is None
                choices.append(
                    Choice(order, _label(order), action.kind, allowed, shown.chance, shown.cost)
                )
    return choices


def _label(order: Order) -> str:
    clauses = [f"{word} {value}" for word, value in (order.terms or {}).items()]
    words = ["/".join((order.verb, *order.options)), order.argument.replace("_", " "), *clauses]
    return " ".join(filter(None, words))


def preview(fight: "MagnumFight", order: Order) -> Preview:
    """The figures are given even when only the phase or the AP stand in the way."""
    problem = problem_with(fight, order)
    unit, action = fight.units.get(order.who), table.action_for(order)
    if unit is None or action is None or not unit.up:
        return Preview(problem)
    if obstacle := _obstacle(fight, unit, action, order):
        return Preview(obstacle)
    shown = action.preview(fight, unit, order)
    cost = shown.cost or f"{action.cost(fight, unit, order)} AP"
    return attrs.evolve(shown, problem=problem, cost=cost)
