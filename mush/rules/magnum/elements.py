"""What surfaces do to units."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from mush.ground import spills
from mush.ground.events import Afflicted
from mush.ground.field import Cell, Field
from mush.rules.magnum.book import Book
from mush.rules.magnum.events import Suffered
from mush.rules.magnum.unit import DEAD, Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight


def _harmful(book: Book) -> set[str]:
    return {name for name, effect in book.surfaces.items() if effect.damage or effect.stuns}


def hazards(book: Book, ground: Field) -> set[Cell]:
    return spills.hazards(ground, book.reactions, _harmful(book))


def harm_at(book: Book, ground: Field, cell: Cell) -> str | None:
    return spills.harm_at(ground, book.reactions, _harmful(book), cell)


def modifiers(book: Book, ground: Field, here: Cell, there: Cell) -> list[tuple[str, int]]:
    """The modifiers to hit, from what the attacker and the target stand in."""
    if not ground.surfaces:
        return []
    own, theirs = (book.reactions.acting(ground.surfaces.get(cell)) for cell in (here, there))
    found = [(f"standing in {own}", book.surfaces[own].hit)] if own and own in book.surfaces else []
    if theirs and theirs in book.surfaces:
        found.append((f"target in {theirs}", book.surfaces[theirs].exposed))
    return found


def lay(fight: "MagnumFight", name: str, cells: Iterable[Cell], by: Unit | None) -> None:
    _follow(fight, spills.spill(fight.field, fight.book.reactions, cells, name), by)


def kindle(fight: "MagnumFight", cells: Iterable[Cell], by: Unit | None) -> None:
    """Sparks light any oil on these tiles, and leave the others alone."""
    if oily := spills.flammable(fight.field, cells):
        lay(fight, spills.FIRE, oily, by)


def end_round(fight: "MagnumFight") -> None:
    _follow(fight, spills.pass_turn(fight.field, fight.book.reactions), None)


def tread(fight: "MagnumFight", unit: Unit) -> None:
    if unit.up and (name := harm_at(fight.book, fight.field, unit.cell)):
        _afflict(fight, unit, name, None)


def chain_notes(
    fight: "MagnumFight", unit: Unit, name: str, cells: Iterable[Cell]
) -> list[spills.Note]:
    return spills.foresee(fight.known(unit), fight.book.reactions, cells, name)


def spark_notes(fight: "MagnumFight", unit: Unit, cells: Iterable[Cell]) -> list[spills.Note]:
    return chain_notes(fight, unit, spills.FIRE, spills.flammable(fight.known(unit), cells))


def path_notes(fight: "MagnumFight", unit: Unit, cells: Iterable[Cell]) -> list[spills.Note]:
    return spills.warnings(fight.known(unit), fight.book.reactions, cells, fight.book.surfaces)


def _follow(fight: "MagnumFight", after: spills.SurfaceResult, by: Unit | None) -> None:
    harming = after.announce(fight.tell, fight.look, _harmful(fight.book))
    for victim in list(fight.units.values()):
        if (name := harming.get(victim.cell)) and victim.state != DEAD:
            _afflict(fight, victim, name, by)


def _afflict(fight: "MagnumFight", victim: Unit, name: str, by: Unit | None) -> None:
    """Apply a surface's damage and stun, which ignore armour."""
    effect, dice = fight.book.surfaces[name], fight.dice
    fight.tell(Afflicted(victim.id, "caught", name))
    if roll := effect.damage:
        faces = dice.roll(victim.id, "damage", roll.count, roll.sides, aside="surface")
        if (damage := sum(faces) + roll.plus) > 0:
            fight.tell(Suffered(victim.id, "harmed", damage))
            fight.hurt(victim, damage, by)
    liable = effect.stuns and victim.up
    if liable and dice.roll(victim.id, "stun", 1, 100, aside="surface")[0] <= effect.stuns:
        victim.ap = 0
        fight.tell(Afflicted(victim.id, "jolted", name))
