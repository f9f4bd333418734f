"""What an order would come to, and the menu of them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import PASS, Order
from mush.engine.shown import Choice, Preview, Rank
from mush.rules.board import aiming, blows, chains, orders
from mush.rules.board.fighter import OK, Fighter
from mush.rules.board.glossary import effect_text
from mush.rules.board.pathing import closed_by
from mush.rules.board.shape import cells_of, name_of
from mush.rules.board.tables import CAMP, MOVE, ONWARD, SHIELD, Action

if TYPE_CHECKING:
    from mush.rules.board.fight import BoardFight

Note = tuple[str, str]

_LINKS = {
    "laid": "{surface} covers {tiles}",
    "spread": "{surface} spreads through the {was}: {tiles}",
    "became": "{surface} on {was} gives {now}: {tiles}",
    "vanished": "{surface} and {was} both vanish: {tiles}",
    "struck": "{surface} strikes {tiles} once",
}


def cost_of(fighter: Fighter, action: Action) -> str:
    paid = {"heat": min(action.heat, fighter.heat), "health": action.heat - fighter.heat}
    return " and ".join(f"{amount} {gauge}" for gauge, amount in paid.items() if amount > 0)


def preview(fight: "BoardFight", order: Order) -> Preview:
    """Out of turn it is still worked out, as the board stands, so that a player can plan."""
    problem, fighter = orders.problem_with(fight, order), fight.fighters.get(order.who)
    if fighter is None or fighter.cell is None or problem in ("not_known", "nothing_queued"):
        return Preview(problem)
    hindrance = orders.hindrance(fight, fighter, order)
    if hindrance in ("not_learned", "resting"):
        return Preview(hindrance)
    if order.verb == SHIELD:
        closed = closed_by(fight.shape, 1 << fighter.cell)
        note = "Defence", f"{fight.book.rules.shield:+} until {fighter.id}'s next turn"
        return Preview(problem, reach=tuple(map(name_of, cells_of(closed))), notes=(note,))
    if order.verb == CAMP:
        return Preview(problem, cost=f"{fight.book.rules.camp_supplies} of the supplies")
    action = fight.book.actions.get(order.verb)
    if action is None and order.verb != MOVE:
        return Preview(problem)
    cells = aiming.reach(fight, fighter, action) if action else aiming.steps(fight, fighter)
    cost = cost_of(fighter, action) if action else ""
    shown = Preview(hindrance or problem, reach=tuple(map(name_of, cells)), cost=cost)
    if order.target is None and not aiming.slot_named(order):
        return attrs.evolve(shown, problem=orders.unready(fight, fighter))
    if hindrance:
        return shown
    if action is None:
        return _step(fight, fighter, aiming.slot_named(order), shown)
    cell = aiming.aim_of(fight, fighter, action, order)
    assert isinstance(cell, int)
    return _aimed(fight, fighter, action, cell, shown)


def _step(fight: "BoardFight", fighter: Fighter, slot: str, shown: Preview) -> Preview:
    cell = fight.shape.cell(slot) or 0
    notes: tuple[Note, ...] = ()
    if surface := fight.surfaces.get(cell):
        effect = effect_text(blows.effect_on(fight.book, fighter, surface))
        notes = (("Underfoot", f"{surface}: {effect}"),)
    return attrs.evolve(shown, path=(name_of(cell),), notes=notes)


def _sum(terms: blows.Terms) -> str:
    parts = ", ".join(f"{label} {number:+}" for label, number in terms if number)
    return f"{blows.total(terms):+} ({parts})" if parts else "+0"


def _aimed(
    fight: "BoardFight", fighter: Fighter, action: Action, cell: int, shown: Preview
) -> Preview:
    route, target = aiming.paths(fight, fighter, action)[cell], fight.at(cell)
    notes: list[Note] = []
    chance = None
    if target and action.effect == "blow":
        blow = aiming.blow(fight, fighter, action, target, route)
        chance = float(blows.chance(*blow.totals))
        mean = float(blows.expected(fight.book, blow.harm, *blow.totals))
        if passed := [one.id for slot in cells_of(route.passed) if (one := fight.at(slot))]:
            notes.append(("Passes", ", ".join(passed)))
        notes += [
            ("To hit", _sum(blow.to_hit)),
            ("Defence", _sum(blow.defence).removeprefix("+")),
            ("Needs", f"{blows.needs(*blow.totals)} or more on a d10"),
            ("Damage", f"{blow.harm}; {mean:.1f} on average, with misses and criticals"),
        ]
    elif action.effect == "heal":
        notes.append(
            ("Heals", str(blows.harm_of(fight.book, fighter, action, fight.under(fighter))))
        )
    notes += _chain(fight, action, cell)
    path = tuple(map(name_of, route.path))
    return attrs.evolve(shown, path=path, chance=chance, notes=tuple(notes))


def _chain(fight: "BoardFight", action: Action, cell: int) -> Iterator[Note]:
    book, shape, after = fight.book, fight.shape, dict(fight.surfaces)
    changes = chains.lay(book, shape, after, cell, action)
    for link in chains.links(changes, shape.area(cell, action.area)):
        yield "Then", _LINKS[link.outcome].format(**attrs.asdict(link))
    for slot, surface in chains.strikes(changes):
        if there := fight.at(slot):
            effect = blows.effect_on(book, there, surface)
            if surface in there.kind.immune:
                yield "Catches", f"{there.id}, who is immune to {surface}"
            elif effect != blows.NO_EFFECT:
                yield "Catches", f"{there.id} in {surface}: {effect_text(effect)}"
    for link in chains.links(book.reactions.settle(after, shape.neighbours) if changes else ()):
        yield "Next turn", _LINKS[link.outcome].format(**attrs.asdict(link))


def menu(fight: "BoardFight", fighter: Fighter) -> list[Choice]:
    if fighter.state != OK or fight.over:
        return []
    who, ready = fighter.id, not orders.unready(fight, fighter)
    choices = []

    def offer(order: Order, kind: str) -> None:
        shown = preview(fight, order)
        choice = Choice(order, order.verb, kind, not shown.problem, shown.chance, shown.cost)
        pressing = order.verb in (CAMP, ONWARD)
        choices.append(attrs.evolve(choice, rank=Rank.PRESSING) if pressing else choice)

    for key in () if fight.resting else fighter.kind.actions:
        if (action := fight.book.actions.get(key)) is None:
            offer(Order(who, SHIELD), "defence")
            continue
        kind = "other" if action.aim == "friend" else "attack"
        for cell in aiming.reach(fight, fighter, action):
            if fight.at(cell):
                offer(orders.aimed_at(fight, fighter, key, cell), kind)
        if action.aim == "slot":
            order, cost = Order(who, key, terms={aiming.AT: ""}), cost_of(fighter, action)
            able = ready and action.heat - fighter.heat < fighter.health
            choices.append(Choice(order, f"{key} at", kind, able, cost=cost, aimed=True))
    free = ready and bool(aiming.steps(fight, fighter))
    choices.append(Choice(Order(who, MOVE), MOVE, "move", free, aimed=True))
    for verb in (CAMP, ONWARD, PASS) if fight.resting else (PASS,):
        offer(Order(who, verb), "other")
    return choices
