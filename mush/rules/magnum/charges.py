"""What a side knows of the charges that are set: where, when, and how far they will reach."""

from typing import TYPE_CHECKING, NamedTuple

from mush.engine.inputs import Json
from mush.ground.field import Field
from mush.ground.layout import Cell
from mush.ground.things import blast
from mush.rules.magnum.tables import Item

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

CHARGES = "charges"  # In a fight's `things`.


class Charge(NamedTuple):
    item: Item
    cell: Cell
    side: str  # It goes off as this side's phase ends,
    due: int  # in this round.
    bursts: dict[Cell, int]  # The radius of its blast, and of each tank that it would set off.
    struck: frozenset[Cell]


def known(fight: "MagnumFight", side: str | None, whole: bool = False) -> list[Charge]:
    """Those that a side planted or saw planted. With no side, those that every side knows of."""
    fog, items = fight.field.fog, fight.book.items
    knowers = set() if whole else set(fight.sides) if side is None else {side}
    ground = fight.field if whole else fog.common if side is None else fog.known(side)
    return [
        Charge(
            item, one["cell"], one["side"], one["due"], *_chain(fight, ground, item, one["cell"])
        )
        for one in fight.things.get(CHARGES, ())
        if knowers.issubset(one["known"]) and (item := items.get(one["item"]))
    ]


def _chain(
    fight: "MagnumFight", ground: Field, item: Item, centre: Cell
) -> tuple[dict[Cell, int], frozenset[Cell]]:
    bursts, struck, waiting = {centre: item.radius}, set[Cell](), [(centre, item.radius)]
    tank_radius = fight.book.things.tank_radius
    while waiting:
        for cell in blast(ground, *waiting.pop()).keys() - struck:
            struck.add(cell)
            if (thing := ground.feature(cell)) and thing.explosive:
                bursts[cell] = max(bursts.get(cell, 0), tank_radius)
                waiting.append((cell, tank_radius))
    return bursts, frozenset(struck)


def sentence(fight: "MagnumFight", charge: Charge) -> str:
    when = "this round" if charge.due <= fight.round else f"in round {charge.due}"
    chained = charge.bursts != {charge.cell: charge.item.radius}
    return (
        f"{charge.item.name} at {fight.field.layout.name_of(charge.cell)}, radius"
        f" {charge.item.radius}, goes off {when} when {charge.side}'s phase ends"
        + f", and sets off a tank of radius {fight.book.things.tank_radius}"
        * chained
    )


def drawn(fight: "MagnumFight", charge: Charge) -> Json:
    name_of = fight.field.layout.name_of
    return {
        "name": charge.item.name,
        "tile": name_of(charge.cell),
        "side": charge.side,
        "round": charge.due,
        "rounds_left": max(0, charge.due - fight.round),
        "radius": charge.item.radius,
        "blast": [name_of(cell) for cell in sorted(charge.struck)],
        "text": sentence(fight, charge),
    }
