"""An attack with a shape: whom it catches, and how hard."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

import attrs

from mush.engine.dice import Dice, Forced
from mush.engine.inputs import Order
from mush.rules.hero import attack
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.derived_stats import Guard, Reach
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.span import HEX, Picking, Shape, Span

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

Strike = Callable[["HeroFight", Fighter, AttackStats, Fighter, Order, str, Dice], bool]
Caught = list[tuple[Fighter, float]]  # With each one's metres from the centre.


@attrs.frozen
class _AreaDice:
    """The fight's dice, with one roll to hit for everyone and the highest of the damage lost."""

    dice: Dice
    hit: list[int] | None
    lost: int

    def roll(
        self,
        who: str,
        label: str,
        count: int,
        sides: int = 6,
        forced: Forced | None = None,
        aside: str = "",
    ) -> list[int]:
        if label == "hit" and self.hit is not None:
            return list(self.hit)
        lost = self.lost if label == "damage" else 0
        faces = self.dice.roll(who, label, count + lost, sides, forced, aside)
        for _ in range(lost):
            faces.remove(max(faces))
        return faces


def from_user(move: AttackStats, span: Span) -> bool:
    """Whether it spreads out from its user, and not from where it is aimed."""
    unranged = move.reach is Reach.HAND or span.most == 0
    wide = span.shape in (Shape.CONE, Shape.LINE) or (
        span.shape is Shape.RADIUS and span.size > HEX
    )
    return unranged and wide and span.picking is not Picking.ACCURATE


def roll_at_spot(
    fight: "HeroFight", user: Fighter, move: AttackStats, order: Order
) -> tuple[list[int], int]:
    """The one roll to hit, and how much it missed by."""
    faces = fight.dice.roll(user.id, "hit", 3, 6, order.dice)
    spot = Guard(dict.fromkeys(Reach, fight.book.tables.area_dcv))
    _, needs = attack.rolls_needed(fight.book, move, spot, sum(attack.ocv_of(move, user).values()))
    missed = not attack.succeeds(fight.book, sum(faces), needs)
    return faces, max(sum(faces) - needs, 1) * missed


def catches(user: Fighter, span: Span, other: Fighter) -> bool:
    """Whether it harms someone who is inside it."""
    if other.dead or other.id in (user.spares or ()):
        return False
    if other is user and span.immune:
        return False
    return span.picking is not Picking.SELECTIVE or (other.up and other.team != user.team)


def in_open_room(
    fight: "HeroFight", user: Fighter, move: AttackStats, span: Span, target: Fighter
) -> Caught:
    """The target, and as many more enemies as its size holds. Allies keep clear."""
    foes = (f for f in fight.roster if f.up and f.team != user.team and f is not target)
    others = [foe for foe in foes if catches(user, span, foe)][: span.holds - 1]
    step = span.size / span.holds
    if not from_user(move, span):
        first = step * span.hole
        return [(f, first + n * step) for n, f in enumerate((target, *others))]
    caught = [(f, n * step) for n, f in enumerate((target, *others))]
    centred = span.shape is Shape.RADIUS and not span.hole and catches(user, span, user)
    return [*caught, (user, 0.0)] if centred else caught


def _dice_lost(fight: "HeroFight", move: AttackStats, span: Span, metres: float) -> int:
    if not span.explodes:
        return 0
    if not span.metres_per_class:
        return int(move.dice.whole * metres / span.size)
    tables = fight.book.tables
    points = int(metres / span.metres_per_class) * tables.points_per_damage_class
    return points // tables.points_per_die[move.dice.kind]


def strike_all(
    fight: "HeroFight",
    user: Fighter,
    move: AttackStats,
    span: Span,
    order: Order,
    caught: Caught,
    hit: list[int] | None,
    strike: Strike,
) -> None:
    """Everyone but the target has dice of their own, so that the unseen shift nobody's."""
    for victim, metres in caught:
        aimed_at = victim.id == order.target
        lost = min(_dice_lost(fight, move, span, metres), move.dice.whole)
        if lost and lost == move.dice.count and not aimed_at:
            continue
        left = attrs.evolve(move.dice, whole=move.dice.whole - lost)
        dice = cast(Dice, _AreaDice(fight.dice, hit, lost))
        if victim.team != user.team:
            fight.begin(user, victim)
        if fight.arena is not None:
            fight.arena.splashing = not aimed_at
        try:
            aside = "" if aimed_at else f"splash {victim.id}"
            strike(fight, user, attrs.evolve(move, dice=left), victim, order, aside, dice)
        finally:
            if fight.arena is not None:
                fight.arena.splashing = False


def land(
    fight: "HeroFight",
    user: Fighter,
    move: AttackStats,
    span: Span,
    order: Order,
    target: Fighter,
    strike: Strike,
) -> None:
    if (arena := fight.arena) is not None:
        arena.burst(user, arena.placed(move, user, target), order, arena.cell_of(target), strike)
        return
    hit, missed = None, 0
    if span.picking in (Picking.ALL, Picking.ACCURATE):
        hit, missed = roll_at_spot(fight, user, move, order)
    caught = [(target, 0.0)] if missed else in_open_room(fight, user, move, span, target)
    strike_all(fight, user, move, span, order, caught, hit, strike)
