"""The arithmetic of one blow. `surface` is always what lies in a fighter's slot, or None."""

from fractions import Fraction
from typing import NamedTuple

from mush.rules.board.book import Book
from mush.rules.board.fighter import Fighter
from mush.rules.board.tables import Action, Attribute, Effect

D10 = 10
NO_EFFECT = Effect()

Terms = list[tuple[str, int]]  # Labelled numbers, to be added up.


class Harm(NamedTuple):
    """One die, and what is added to it."""

    die: int
    plus: int

    def __str__(self) -> str:
        return f"d{self.die}{self.plus:+}" if self.plus else f"d{self.die}"


def total(terms: Terms) -> int:
    return sum(number for _, number in terms)


def effect_on(book: Book, fighter: Fighter, surface: str | None) -> Effect:
    acting = book.reactions.acting(surface) if surface else None
    if acting is None or acting in fighter.kind.immune:
        return NO_EFFECT
    return book.effects.get(acting, NO_EFFECT)


def attribute_terms(book: Book, fighter: Fighter, name: Attribute, surface: str | None) -> Terms:
    terms = [(name.title(), getattr(fighter.kind.attributes, name))]
    if name == "dexterity" and (slip := effect_on(book, fighter, surface).dexterity):
        terms.append((f"in {surface}", slip))
    return terms


def _used(book: Book, fighter: Fighter, use: str, own: Attribute | None, on: str | None) -> Terms:
    if own is not None:
        return attribute_terms(book, fighter, own, on)
    weapon = book.weapons[fighter.kind.weapon]
    chosen = getattr(weapon, use)
    return [*attribute_terms(book, fighter, chosen.attribute, on), (weapon.name, chosen.bonus)]


def hit_terms(book: Book, fighter: Fighter, action: Action, surface: str | None) -> Terms:
    return [
        *_used(book, fighter, "hit", action.attribute, surface),
        (action.name, action.hit),
        (f"in {surface}", effect_on(book, fighter, surface).hit),
        ("GM", fighter.modifiers.get("hit", 0)),
    ]


def defence_terms(book: Book, fighter: Fighter, surface: str | None, passed: int = 0) -> Terms:
    return [
        *_used(book, fighter, "defence", None, surface),
        (f"passing {passed}", passed * book.rules.passing),
        ("shield raised", book.rules.shield * fighter.shielding),
        ("GM", fighter.modifiers.get("defence", 0)),
    ]


def harm_of(book: Book, fighter: Fighter, action: Action, surface: str | None) -> Harm:
    """The damage of a blow, or the health that a healing gives."""
    plus = total(_used(book, fighter, "damage", action.attribute, surface)) + action.damage
    return Harm(action.die or book.weapons[fighter.kind.weapon].die, plus)


def needs(to_hit: int, defence: int) -> int:
    """The lowest face of the d10 that hits."""
    return min(max(defence - to_hit + 1, 1), D10)


def chance(to_hit: int, defence: int) -> Fraction:
    return Fraction(D10 + 1 - needs(to_hit, defence), D10)


def amount(book: Book, harm: Harm, face: int, critical: bool = False) -> int:
    return max(face + harm.plus + harm.die * critical, book.rules.least_damage)


def mean(book: Book, harm: Harm, critical: bool = False) -> Fraction:
    faces = range(1, harm.die + 1)
    return Fraction(sum(amount(book, harm, face, critical) for face in faces), harm.die)


def expected(book: Book, harm: Harm, to_hit: int, defence: int) -> Fraction:
    """The mean damage of a blow, over misses, hits and criticals."""
    critical = Fraction(1, D10)
    plain = chance(to_hit, defence) - critical
    return plain * mean(book, harm) + critical * mean(book, harm, critical=True)
