"""Area Of Effect with a shape and a size, and Explosion."""

from typing import ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.derived_stats import DerivedStats, Guard
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.span import HEX, Picking, Shape, Span

_LARGEST = 100_000
_PICKINGS = {
    "SELECTIVETARGET": Picking.SELECTIVE,
    "NONSELECTIVETARGET": Picking.NONSELECTIVE,
    "ACCURATE": Picking.ACCURATE,
}
_SHAPES = {"NORMAL": Shape.RADIUS, "": Shape.RADIUS} | {shape.name: shape for shape in Shape}
_INCHES_PER_CLASS = {Shape.RADIUS: 1, Shape.CONE: 2, Shape.LINE: 3}


def _doubled(written: Purchase, *xmlids: str) -> int:
    levels = sum(max(a.levels, 1) for a in written.adders if a.xmlid in xmlids)
    return 1 << min(levels, 16)


def _active_without(bought: Bought, xmlid: str) -> int:
    """Its active cost, were it bought without this modifier."""
    kept = tuple(m for m in bought.modifiers if m.xmlid != xmlid)
    return int(Bought(attrs.evolve(bought.purchase, modifiers=kept), bought.stats).price.active)


def _fifth_size(shape: Shape, active: int) -> int:
    inches = {
        Shape.HEX: 1,
        Shape.CONE: 1 + nearest(active, 5),
        Shape.LINE: nearest(2 * active, 5),
    }.get(shape, nearest(active, 10))
    return max(inches, 1) * HEX


@modifier("shape")
@attrs.frozen(slots=False, kw_only=True)
class Shaped(Modifier):
    """Fills a radius, hex, cone, line, surface or any shape of so many metres."""

    designer_ids = ("AOE", "EXPLOSION")
    designer_adders = (
        *_PICKINGS,
        *("EXPLOSION", "DOUBLEAREA", "DOUBLELENGTH", "DOUBLEWIDTH"),
    )
    example: ClassVar[Json] = {"form": "radius", "metres": 4}

    form: Shape
    metres: int = attrs.field(default=4, validator=between(1, _LARGEST))
    width: int = attrs.field(default=HEX, validator=between(1, _LARGEST))
    picking: Picking = Picking.ALL
    explodes: bool = False
    metres_per_class: int = attrs.field(default=0, validator=between(0, _LARGEST))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        if (form := _SHAPES.get(written.option)) is None or bought.modifier("DAMAGESHIELD"):
            return None
        extras = {extra.xmlid for extra in (*written.adders, *written.modifiers)}
        picking = next((way for xmlid, way in _PICKINGS.items() if xmlid in extras), Picking.ALL)
        per_class = 0
        if written.xmlid == "EXPLOSION":
            per_class = _INCHES_PER_CLASS.get(form, 1) * max(written.levels, 1) * HEX
            metres = per_class * (_active_without(bought, written.xmlid) // 5)
        elif written.edition == 5:
            times = _doubled(written, "DOUBLEAREA", "DOUBLELENGTH")
            metres = _fifth_size(form, _active_without(bought, written.xmlid)) * times
            form = Shape.RADIUS if form is Shape.HEX and times > 1 else form
        else:
            metres = written.levels * (HEX if form is Shape.ANY else 1)
        return cls(
            form=form,
            metres=min(max(metres, 1), _LARGEST),
            width=min(HEX * _doubled(written, "DOUBLEWIDTH"), _LARGEST),
            picking=picking,
            explodes=bool(per_class) or "EXPLOSION" in extras,
            metres_per_class=min(per_class, _LARGEST),
        )

    def fits(self, entry: Power | Weapon) -> bool:
        plain = self.form is Shape.RADIUS and not self.explodes
        return entry.is_attack or (entry.is_support and plain)

    @property
    def _at_the_spot(self) -> bool:
        return self.picking in (Picking.ALL, Picking.ACCURATE)

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        return attrs.evolve(move, area=True)

    def modify_span(self, span: Span) -> Span:
        own = attrs.asdict(self)
        shape, size = own.pop("form"), own.pop("metres")
        if span.shape is not None:  # Both an area and an Explosion: the larger, and it fades.
            size, own["explodes"] = max(size, span.size), self.explodes or span.explodes
            own["metres_per_class"] = max(self.metres_per_class, span.metres_per_class)
        return attrs.evolve(span, shape=shape, size=size, **own)

    def modify_guard(self, guard: Guard, book: Rulebook) -> Guard:
        """It cannot be blocked."""
        spot = dict.fromkeys(guard.dcv, book.tables.area_dcv)
        return guard.changed("area", spot if self._at_the_spot else guard.dcv)

    def describe(self) -> str:
        words = ("" if self.picking is Picking.ALL else self.picking, "exploding" * self.explodes)
        return " ".join(filter(None, (*words, f"{self.form} {self.metres} m")))
