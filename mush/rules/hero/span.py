"""Where an attack goes: how far, and what shape it fills. Distances are in metres."""

import enum
from typing import TYPE_CHECKING

import attrs

from mush.rules.hero.bought import Bought
from mush.rules.hero.hooks import Hooks

if TYPE_CHECKING:
    from mush.rules.hero.attack_stats import AttackStats

HEX = 2
_METRES_PER_POINT = 10


class Shape(enum.StrEnum):
    RADIUS = "radius"
    HEX = "hex"
    CONE = "cone"
    LINE = "line"
    ANY = "any"  # Its size is twice the number of hexes.
    SURFACE = "surface"


# The size at which each shape catches one fighter more in an open room.
_PER_FIGHTER = {Shape.RADIUS: 2, Shape.CONE: 4, Shape.LINE: 8, Shape.ANY: 2, Shape.SURFACE: 2}


class Picking(enum.StrEnum):
    ALL = "all"  # One roll at the spot.
    SELECTIVE = "selective"  # A roll at each enemy.
    NONSELECTIVE = "nonselective"  # A roll at everyone.
    ACCURATE = "accurate"  # One roll at the spot, and only the target is hit.


@attrs.frozen
class Span:
    most: int | None = None  # None: as far as the map's table of ranges goes.
    penalty_percent: int = 100  # Of the range modifier.
    weakens: bool = False  # It loses damage with range.
    indirect: bool = False
    hidden: bool = False  # Nobody sees it coming.
    shape: Shape | None = None
    size: int = 0  # A radius, or the length of a cone or a line.
    width: int = HEX  # Of a line.
    picking: Picking = Picking.ALL
    explodes: bool = False
    metres_per_class: int = 0  # Of an explosion. With 0 it fades to nothing at its edge.
    immune: bool = False  # Its user is never caught.
    hole: bool = False  # Nobody at its centre is caught.

    @property
    def holds(self) -> int:
        """How many fighters it catches in an open room."""
        per_fighter = _PER_FIGHTER.get(self.shape) if self.shape else None
        if per_fighter is None or self.picking is Picking.ACCURATE:
            return 1
        return max(self.size // per_fighter, 1)


_PLAIN = Span()


def span_of(move: "AttackStats") -> Span:
    span = _PLAIN
    for part in move.hooks[Hooks.modify_span]:
        span = part.modify_span(span)
    return span


def usual_range(bought: Bought) -> int:
    """The maximum range of a purchase with no modifier of its range."""
    price = bought.price
    return int(price.active if bought.purchase.edition == 5 else price.base) * _METRES_PER_POINT
