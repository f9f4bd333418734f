"""What an attack comes to for one fighter: its OCV, dice and END."""

from fractions import Fraction

import attrs

from mush.rules.hero.adding import strength_dice, strength_end
from mush.rules.hero.catalog import DEFENCES, Against, Damage, Element, ManeuverEffect
from mush.rules.hero.damage import DamageDice, DefenceKind
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.hooks import NO_HOOKS, Gathered
from mush.rules.hero.rulebook import SHOOT, Rulebook
from mush.rules.hero.tables import Region

__all__ = ["strength_dice", "strength_end"]

FULL_POWER = 100

_NO_ATTACKS = frozenset((*DEFENCES, ManeuverEffect.ESCAPE))
_FOLLOWS = {Element.FOLLOWS_BLOCK, Element.FOLLOWS_GRAB}


@attrs.frozen
class Wielded:
    weapon: str
    setting: str
    percent: int = FULL_POWER


@attrs.frozen
class AttackStats:
    """An attack as one sheet makes it, with its options."""

    verb: str
    label: str
    reach: Reach
    ocv_parts: dict[str, int]
    dice: DamageDice
    against: Against
    end: int
    source: str | None = None  # The power or weapon.
    hooks: Gathered = attrs.field(default=NO_HOOKS, eq=False)
    hinders: str | None = None  # The effect that it has in place of damage.
    delayed: bool = False
    pulled: bool = False
    charging: bool = False
    aim: str | Region | None = None  # A location's name, or a region.
    area: bool = False  # It fills a place, so it strikes no one part of a body.
    surface: str | None = None  # What it lays on a map.
    martial: bool = False
    elements: tuple[Element, ...] = ()  # Those of its maneuver.
    advantages: Fraction = Fraction(0)  # The total of those that affect damage.
    velocity: int = 0  # Metres.
    range_levels: int = 0  # OCV that only offsets a penalty for range.
    series: tuple[str, ...] = ()  # The verbs of the attacks that follow it in a Multiple Attack.
    whole_phase: bool = False  # It leaves no half move.
    shots_left: int | None = None  # Set if its charges are too few for a whole burst.
    ocv: int = attrs.field(init=False)
    meets: DefenceKind = attrs.field(init=False)
    damage: str = attrs.field(init=False)  # In words, such as "3d6 normal".

    @damage.default
    def _described(self) -> str:
        return f"{self.dice} {self.hinders or self.dice.kind}"

    @meets.default
    def _defence_kind(self) -> DefenceKind:
        return Damage.MENTAL if self.dice.kind is Damage.MENTAL else self.against

    @ocv.default
    def _total(self) -> int:
        return sum(self.ocv_parts.values())


def is_attack(book: Rulebook, verb: str) -> bool:
    if maneuver := book.all_maneuvers.get(verb):
        return maneuver.effect not in _NO_ATTACKS
    return verb == SHOOT or (verb in book.powers and book.powers[verb].is_attack)


def is_defence(book: Rulebook, verb: str) -> bool:
    return verb in book.all_maneuvers and book.all_maneuvers[verb].effect in DEFENCES


def knows(derived: DerivedStats, verb: str) -> bool:
    """Whether it is on the sheet, or is one of the standard maneuvers that no sheet lists."""
    book = derived.book
    return verb in derived.grants or (verb in book.all_maneuvers and verb not in book.maneuvers)


def all_attacks(
    derived: DerivedStats, wielded: Wielded | None, verbs: list[str] | None = None
) -> list[AttackStats]:
    """Those that these verbs make, or else all on the sheet."""
    if verbs is None:
        verbs = [verb for verb in (*derived.grants, SHOOT) if is_attack(derived.book, verb)]
    moves = [move_for(derived, verb, (), wielded) for verb in verbs]
    return [move for move in moves if isinstance(move, AttackStats)]


def plain_attacks(derived: DerivedStats, wielded: Wielded | None) -> list[AttackStats]:
    """Those that do damage at once, and need nothing to have come first."""
    return [
        move
        for move in all_attacks(derived, wielded)
        if not (move.hinders or move.delayed or (move.elements and _FOLLOWS & {*move.elements}))
    ]


def move_for(
    derived: DerivedStats, verb: str, options: tuple[str, ...] = (), wielded: Wielded | None = None
) -> AttackStats | str:
    """The attack that this verb makes, or the reason why it makes none."""
    key = (verb, options, wielded)
    move: AttackStats | str | None = derived.moves.get(key)
    if move is None:
        from mush.rules.hero.moves import work_out  # It is built on this module.

        move = work_out(derived, verb, options, wielded)
        if isinstance(move, AttackStats):
            derived.moves[key] = move
    return move
