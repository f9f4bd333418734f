"""Vetting an order, and carrying it out."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from mush.engine.dice import Forced
from mush.engine.events import Refused
from mush.engine.inputs import CANCEL, LEAVE, PASS, Order
from mush.rules.board import aiming, blows, chains, host_inputs, turns
from mush.rules.board.events import Acted, Afflicted, Attacked, Mended
from mush.rules.board.fighter import OK, Fighter
from mush.rules.board.pathing import Route
from mush.rules.board.shape import LEFT, name_of
from mush.rules.board.tables import CAMP, MOVE, ONWARD, SHIELD, Action

if TYPE_CHECKING:
    from mush.rules.board.fight import BoardFight

_PLAIN = (SHIELD, MOVE, PASS, CAMP, ONWARD)


def problem_with(fight: "BoardFight", order: Order) -> str | None:
    if (fighter := fight.fighters.get(order.who)) is None:
        return "not_fighting"
    if order.verb not in _PLAIN and order.verb not in fight.book.actions:
        return "nothing_queued" if order.verb == CANCEL else "not_known"
    return unready(fight, fighter) or hindrance(fight, fighter, order)


def unready(fight: "BoardFight", fighter: Fighter) -> str | None:
    if fighter.state != OK:
        return fighter.state
    if fight.over:
        return "over"
    return None if fight.resting or fighter is fight.acting else "not_your_turn"


def hindrance(fight: "BoardFight", fighter: Fighter, order: Order) -> str | None:
    """Why it could not be done even on the fighter's turn."""
    verb = order.verb
    if order.options:
        return "bad_option"
    if verb == PASS:
        return "ready" if fighter.id in fight.ready else None
    if order.repeat:
        return "not_repeatable"
    if verb == MOVE:
        return _step_problem(fight, fighter, aiming.slot_named(order))
    if verb in (CAMP, ONWARD):
        if not fight.resting:
            return "in_combat"
        return _camp_problem(fight) if verb == CAMP else None
    if verb not in fighter.kind.actions:
        return "not_learned"
    if fight.resting:
        return "resting"
    if verb == SHIELD:
        return None
    action = fight.book.actions[verb]
    cell = aiming.aim_of(fight, fighter, action, order)
    return cell if isinstance(cell, str) else aiming.obstacle(fight, fighter, action, cell)


def _step_problem(fight: "BoardFight", fighter: Fighter, slot: str) -> str | None:
    if (cell := fight.shape.cell(slot)) is None:
        return "no_such_slot"
    if fight.shape.half_of(cell) != fighter.half:
        return "far_side"
    if fight.at(cell):
        return "occupied"
    return None if cell in aiming.steps(fight, fighter) else "too_far"


def _camp_problem(fight: "BoardFight") -> str | None:
    if fight.supplies < fight.book.rules.camp_supplies:
        return "no_supplies"
    party = fight.standing(LEFT)
    rested = all(one.heat == one.max_heat and one.health == one.max_health for one in party)
    return "rested" if rested else None


def take(fight: "BoardFight", order: Order) -> None:
    if order.verb == LEAVE and order.who in fight.fighters:
        host_inputs.leave(fight, fight.fighters[order.who], order.argument or None)
        return
    if problem := problem_with(fight, order):
        fight.emit(Refused(order.who, problem, order.verb, order.target, aiming.slot_named(order)))
        return
    fighter, resting = fight.fighters[order.who], fight.resting
    turns.begin(fight)
    if order.verb == ONWARD:
        fight.emit(Acted(fighter.id, "onward"))
        turns.onward(fight)
    elif order.verb == CAMP:
        turns.camp(fight, fighter)
    elif order.verb == MOVE:
        fighter.cell = fight.shape.cell(aiming.slot_named(order))
        fight.emit(Acted(fighter.id, "moved", tile=fighter.place or ""))
    elif order.verb == SHIELD:
        fighter.shielding = True
        fight.emit(Acted(fighter.id, "shielded"))
    elif order.verb == PASS:
        fight.ready += [fighter.id] * resting
        fight.emit(Acted(fighter.id, "ready" if resting else "passed"))
    else:
        _perform(fight, fighter, order)
    if not resting:
        turns.advance(fight)


def _perform(fight: "BoardFight", fighter: Fighter, order: Order) -> None:
    book, action = fight.book, fight.book.actions[order.verb]
    cell = aiming.aim_of(fight, fighter, action, order)
    assert isinstance(cell, int)
    target, route = fight.at(cell), aiming.paths(fight, fighter, action)[cell]
    if (shortfall := action.heat - fighter.heat) > 0:
        fighter.health -= shortfall
        fight.emit(Afflicted(fighter.id, "overheated", shortfall))
    fighter.heat = max(-shortfall, 0)
    if target is None or action.effect == "none":
        fight.emit(Acted(fighter.id, "aimed", action.name, name_of(cell)))
    elif action.effect == "heal":
        _heal(fight, fighter, action, target, order.dice)
    else:
        _strike(fight, fighter, order, target, route)
    changes = chains.lay(book, fight.shape, fight.surfaces, cell, action)
    chains.unleash(fight, changes, fight.shape.area(cell, action.area), order.dice)


def _heal(
    fight: "BoardFight", fighter: Fighter, action: Action, target: Fighter, forced: Forced | None
) -> None:
    harm = blows.harm_of(fight.book, fighter, action, fight.under(fighter))
    rolled = blows.amount(fight.book, harm, fight.roll(fighter, "healing", harm.die, forced))
    gained = min(rolled, target.max_health - target.health)
    target.health += gained
    fight.emit(Mended(fighter.id, target.id, action.name, gained))


def _strike(
    fight: "BoardFight", fighter: Fighter, order: Order, target: Fighter, route: Route
) -> None:
    action = fight.book.actions[order.verb]
    blow = aiming.blow(fight, fighter, action, target, route)
    needs, rolled = blows.needs(*blow.totals), fight.roll(fighter, "attack", blows.D10, order.dice)
    rolls, damage, outcome = {"attack": [rolled]}, 0, "miss"
    if hit := rolled >= needs:
        rolls["damage"] = [face := fight.roll(fighter, "damage", blow.harm.die, order.dice)]
        damage = blows.amount(fight.book, blow.harm, face, rolled == blows.D10)
        outcome = "critical" if rolled == blows.D10 else "hit"
    told = order.verb, action.name, outcome, hit, damage, rolled, needs
    fight.emit(Attacked(fighter.id, target.id, *told, list(map(name_of, route.path)), rolls))
    chains.hurt(fight, target, damage)


def aimed_at(fight: "BoardFight", fighter: Fighter, key: str, cell: int) -> Order:
    if there := fight.at(cell):
        return Order(fighter.id, key, there.id)
    return Order(fighter.id, key, terms={aiming.AT: name_of(cell)})


def _worth_aiming(fight: "BoardFight", fighter: Fighter, action: Action) -> Iterator[int]:
    """Of aims that only lay a surface, one for each result other than none."""
    results = {(frozenset(fight.surfaces.items()), frozenset[tuple[int, str]]())}
    for cell in sorted(aiming.reach(fight, fighter, action), key=lambda c: not fight.at(c)):
        if action.effect != "none" and fight.at(cell):
            yield cell
            continue
        after = dict(fight.surfaces)
        changes = chains.lay(fight.book, fight.shape, after, cell, action)
        felt = frozenset(
            (slot, surface)
            for slot, surface in chains.strikes(changes)
            if (there := fight.at(slot))
            and ((effect := blows.effect_on(fight.book, there, surface)).die or effect.stun)
        )
        if (result := (frozenset(after.items()), felt)) not in results:
            results.add(result)
            yield cell


def legal(fight: "BoardFight", fighter: Fighter) -> list[Order]:
    if unready(fight, fighter):
        return []
    offers = [
        aimed_at(fight, fighter, key, cell)
        for key in fighter.kind.actions
        if key != SHIELD and not fight.resting
        for cell in _worth_aiming(fight, fighter, fight.book.actions[key])
    ]
    offers += [Order(fighter.id, MOVE, argument=name_of(c)) for c in aiming.steps(fight, fighter)]
    offers += [Order(fighter.id, verb) for verb in (SHIELD, CAMP, ONWARD, PASS)]
    return [order for order in offers if not hindrance(fight, fighter, order)]
