"""The powers that add to PD, ED or the mind's defence."""

from collections.abc import Iterator

from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.catalog import Against, Damage, Stat
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.effects import Power, Protection, effect
from mush.rules.hero.tables import Tables

_NAMES = {Against.PHYSICAL: "PD", Against.ENERGY: "ED"}


class _Bodily(Power):
    """It gives its points to PD, to ED, or with no `against` to each."""

    @property
    def kinds(self) -> tuple[Against, ...]:
        return (self.against,) if self.against else tuple(Against)

    @property
    def defences(self) -> str:
        return " and ".join(_NAMES[kind] for kind in self.kinds)


@effect("armor")
class Armor(_Bodily):
    """Resistant PD and ED."""

    designer_ids = ("ARMOR",)

    def protections(self, derived: DerivedStats) -> Iterator[Protection]:
        return (Protection(self, kind, self.points, self.points) for kind in self.kinds)

    def describe(self, tables: Tables) -> str:
        return f"+{self.points} resistant {self.defences}"


@effect("force_field")
class ForceField(_Bodily):
    """Resistant PD and ED that last while their owner is awake and can pay END."""

    designer_ids = ("FORCEFIELD",)

    def protections(self, derived: DerivedStats) -> Iterator[Protection]:
        points = self.points
        return (Protection(self, kind, points, points, sustained=True) for kind in self.kinds)

    def upkeep(self, tables: Tables) -> int:
        return self.end_for(tables, self.points * len(self.kinds))

    def describe(self, tables: Tables) -> str:
        return f"+{self.points} resistant {self.defences} while awake; costs END each action"


@effect("damage_resistance")
class DamageResistance(_Bodily):
    """Makes one's own PD and ED resistant."""

    designer_ids = ("DAMAGERESISTANCE",)

    def protections(self, derived: DerivedStats) -> Iterator[Protection]:
        earlier = [part for part in derived.protections if isinstance(part.source, type(self))]
        for kind in self.kinds:
            done = sum(part.resistant for part in earlier if part.against is kind)
            own = derived.stats[Stat[_NAMES[kind]]]
            yield Protection(self, kind, 0, min(self.points, own - done))

    def describe(self, tables: Tables) -> str:
        return f"makes up to {self.points} of one's own {self.defences} resistant"


@effect("mental_defense")
class MentalDefense(Power):
    """Defence against mental attacks. A share of EGO is added once."""

    designer_ids = ("MENTALDEFENSE",)

    def protections(self, derived: DerivedStats) -> Iterator[Protection]:
        free = nearest(max(derived.stats[Stat.EGO], 0), derived.book.tables.ego_per_mental_defense)
        first = not any(isinstance(part.source, type(self)) for part in derived.protections)
        yield Protection(self, Damage.MENTAL, self.points + free * first)

    def describe(self, tables: Tables) -> str:
        return f"{self.points} + EGO/{tables.ego_per_mental_defense} against mental attacks"
