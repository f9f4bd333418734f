"""Growth, Shrinking, Density Increase, Stretching and Extra Limbs."""

from typing import ClassVar, Self

import attrs

from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Stat, stat_range
from mush.rules.hero.effects import Power, effect
from mush.rules.hero.effects.movement import Bodily
from mush.rules.hero.motion import METRES_PER_INCH
from mush.rules.hero.physique import Physique
from mush.rules.hero.tables import Tables

_SIZES = ("LARGE", "ENORMOUS", "HUGE", "GIGANTIC", "GARGANTUAN", "COLOSSAL")
_PER_SIZE = {"STR": 15, "CON": 5, "PRE": 5, "PD": 3, "ED": 3, "BODY": 3, "STUN": 6, "RUN": 6}
_MOST_DOUBLINGS = 6


class _Sized(Bodily):
    """A power whose levels change characteristics."""

    starts_on: ClassVar[bool] = False

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(label=bought.label, amount=bought.purchase.levels)

    def changes(self) -> dict[str, int]:
        raise NotImplementedError

    def modify_stats(self, stats: dict[Stat, int]) -> dict[Stat, int]:
        changed = {Stat[name]: stats[Stat[name]] + n for name, n in self.changes().items()}
        return stats | {stat: min(n, stat_range(stat)[1]) for stat, n in changed.items()}

    def describe(self, tables: Tables) -> str:
        return ", ".join(f"{n:+} {name}" for name, n in self.changes().items() if n)


@effect("growth")
@attrs.frozen(slots=False, kw_only=True)
class Growth(_Sized):
    """Bigger, stronger and easier to hit. Three levels double height, or one if `by_size`."""

    designer_ids = ("GROWTH",)

    by_size: bool = False

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        if bought.purchase.edition == 5:
            return super().from_purchase(bought)
        if (size := bought.purchase.option or _SIZES[0]) not in _SIZES:
            raise ValueError(f"a size is one of {', '.join(_SIZES)}")
        return cls(label=bought.label, amount=_SIZES.index(size) + 1, by_size=True)

    @property
    def _doublings(self) -> int:
        return self.points if self.by_size else self.points // 3

    def changes(self) -> dict[str, int]:
        each = _PER_SIZE if self.by_size else {"STR": 5, "BODY": 1, "STUN": 1}
        return {name: n * self.points for name, n in each.items()} | {"DCV": -2 * self._doublings}

    def modify_physique(self, physique: Physique) -> Physique:
        times = 2 ** min(self._doublings, _MOST_DOUBLINGS)
        return attrs.evolve(
            physique,
            scale=physique.scale * times,
            reach=physique.reach + (times - 1) * (1 if self.by_size else METRES_PER_INCH),
            noticed=physique.noticed + 2 * self._doublings,
            knockback_resistance=physique.knockback_resistance
            + self.points * (6 if self.by_size else METRES_PER_INCH),
        )


@effect("shrinking")
class Shrinking(_Sized):
    """Each level halves height, and makes its owner harder to hit and to find."""

    designer_ids = ("SHRINKING",)

    def changes(self) -> dict[str, int]:
        return {"DCV": 2 * self.points}

    def modify_physique(self, physique: Physique) -> Physique:
        return attrs.evolve(
            physique,
            scale=physique.scale / 2 ** min(self.points, _MOST_DOUBLINGS),
            noticed=physique.noticed - 2 * self.points,
            knockback_extra=physique.knockback_extra + 6 * self.points,
        )


@effect("density")
@attrs.frozen(slots=False, kw_only=True)
class DensityIncrease(_Sized):
    """Each level adds 5 STR, 1 PD, 1 ED and 2 m of resistance to knockback."""

    designer_ids = ("DENSITYINCREASE",)
    designer_modifiers = ("NOSTRINCREASE", "NODEFINCREASE")

    without: tuple[str, ...] = ()

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        soft = bought.modifier("NODEFINCREASE")
        without = [name for name in ("PD", "ED") if soft and name in (soft.option or "PDED")]
        without += ["STR"] if bought.modifier("NOSTRINCREASE") else []
        return cls(label=bought.label, amount=bought.purchase.levels, without=tuple(without))

    def changes(self) -> dict[str, int]:
        each = {"STR": 5, "PD": 1, "ED": 1}
        return {name: n * self.points for name, n in each.items() if name not in self.without}

    def modify_physique(self, physique: Physique) -> Physique:
        metres = physique.knockback_resistance + self.points * METRES_PER_INCH
        return attrs.evolve(physique, knockback_resistance=metres)


@effect("stretching")
class Stretching(Power):
    """On a map, hand attacks and touches reach `amount` metres further."""

    designer_ids = ("STRETCHING",)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        per_level = METRES_PER_INCH if bought.purchase.edition == 5 else 1
        return cls(label=bought.label, amount=bought.purchase.levels * per_level)

    def modify_physique(self, physique: Physique) -> Physique:
        return attrs.evolve(physique, reach=physique.reach + self.points)

    def describe(self, tables: Tables) -> str:
        return f"reaches {self.points} m further"


@effect("extra_limbs")
class ExtraLimbs(Power):
    """Its owner can keep hold of one foe while attacking another."""

    designer_ids = ("EXTRALIMBS",)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(label=bought.label, amount=max(bought.purchase.levels, 1))

    def modify_physique(self, physique: Physique) -> Physique:
        return attrs.evolve(physique, limbs=physique.limbs + self.points)

    def describe(self, tables: Tables) -> str:
        return f"{self.points} extra limbs"
