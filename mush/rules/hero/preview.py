"""What an order would come to, and the menu of orders, as far as one fighter can know."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.engine.shown import Choice, Preview
from mush.rules.hero import attack, odds, orders, senses, walls
from mush.rules.hero.actions import action_for
from mush.rules.hero.attack_stats import AttackStats, is_attack, move_for
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import verbs
from mush.rules.hero.offers import kind_of, label_of, standard_orders
from mush.rules.hero.view import seen

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def preview(fight: "HeroFight", order: Order) -> Preview:
    if (fighter := fight.fighters.get(order.who)) is None:
        return Preview("not_fighting")
    order = orders.completed(fight, fighter, order)
    if problem := orders.problem(fight, fighter, order):
        return Preview(problem)
    arena = fight.arena
    if arena is not None:
        order = arena.instead(fighter, order)
    action = action_for(fighter.derived.book, order.verb)
    end = action.end_cost(fighter, order) if action else 0
    found = Preview(cost=f"{end} END" if end else "")
    other = fight.fighters.get(order.target or "")
    if other is not None and is_attack(fighter.derived.book, order.verb):
        found = _with_odds(fight, fighter, order, other, found)
    return found if arena is None else arena.preview(fighter, order, found)


def _with_odds(
    fight: "HeroFight", fighter: Fighter, order: Order, other: Fighter, found: Preview
) -> Preview:
    """Against a usual member of the target's species, since their sheet is secret."""
    move = move_for(fighter.derived, order.verb, order.options, fighter.wielded)
    assert isinstance(move, AttackStats), "the obstacle was not checked"
    if fight.arena is not None:
        move = fight.arena.placed(move, fighter, other, fight.arena.ends_at(fighter, order))
    target = odds.as_seen(fight.book, seen(other))
    dark = () if fight.arena is None else fight.arena.darkness_between(fighter, other)
    felt = attrs.evolve(move, ocv_parts=senses.met(move, fighter, other, dark).ocv_parts)
    parts = attack.ocv_of(felt, fighter)
    if senses.targeting(fighter, target):  # Or else the odds count the penalty themselves.
        move = felt
    dcv = attack.guard_against(fight.book, move, target.guard).dcv[move.reach]
    notes = [(name, str(n) if name == "OCV" else f"{n:+}") for name, n in parts.items() if n]
    notes += [("DCV", f"{dcv}, if they are usual for their species")]
    if not move.hinders:
        notes += [("damage", f"{move.dice} {move.dice.kind}")]
    if fight.walled and walls.in_sight(fight, fighter, other):
        notes += [("Barrier", "one is in the way, and these figures leave it out")]
    chance = odds.chance_to_land(fighter, move, target)
    return attrs.evolve(found, chance=chance, notes=tuple(notes))


def standard_choices(fight: "HeroFight", fighter: Fighter) -> Iterator[Choice]:
    """Those of the standard orders that can be given now."""
    book = fighter.derived.book
    for order in standard_orders(fighter):
        if (shown := preview(fight, order)).problem is None:
            kind = kind_of(book, order.verb)
            yield Choice(order, label_of(fighter, order), kind, True, shown.chance, shown.cost)


def menu(fight: "HeroFight", fighter: Fighter) -> Iterator[Choice]:
    """Attacks that are out of the question for now are listed too, as not legal."""
    book, view = fighter.derived.book, fight.view(fighter.id)
    for order in (*view.plain_orders(), *(view.map.deeds() if view.map else ())):
        hostile = is_attack(book, order.verb) or order.verb == verbs.CHARGE
        shown = preview(fight, order)
        if shown.problem is None or (hostile and shown.problem != "nothing_to_shoot"):
            kind = "attack" if hostile else kind_of(book, order.verb)
            yield Choice(
                order,
                label_of(fighter, order),
                kind,
                shown.problem is None,
                shown.chance,
                shown.cost,
            )
    if fight.arena is not None:
        free = fighter.up and not fighter.restrained
        for verb in (verbs.MOVE, verbs.SPRINT, verbs.SMOKE):
            kind = "other" if verb == verbs.SMOKE else "move"
            spent = fighter.charges_left(verb, book.map.charges.get(verb)) == 0
            yield Choice(Order(fighter.id, verb), verb, kind, free and not spent, aimed=True)
    yield from standard_choices(fight, fighter)
