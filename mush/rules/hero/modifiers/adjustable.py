"""The modifiers that say how a power builds up, or stands up to adjustment powers."""

from typing import Self

import attrs

from mush.datafile import between
from mush.rules.hero.bought import Bought
from mush.rules.hero.damage import read_dice
from mush.rules.hero.effects.lasting import source_of
from mush.rules.hero.effects.tallies import set_tally, tally
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.using import Hit


class _OnAnyPower(Modifier):
    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls()

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Power)


@modifier("inherent")
class Inherent(_OnAnyPower):
    """Cannot be aided, drained or dispelled."""

    designer_ids = ("INHERENT",)


@modifier("unified")
class Unified(_OnAnyPower):
    """Loses whatever is drained from any of its owner's other unified powers."""

    designer_ids = ("UNIFIEDPOWER",)


@modifier("hard_to_dispel")
@attrs.frozen(slots=False, kw_only=True)
class HardToDispel(_OnAnyPower):
    """Counts as twice as large against Dispel, for each level."""

    designer_ids = ("DIFFICULTTODISPEL",)

    levels: int = attrs.field(default=1, validator=between(1, 30))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls(levels=max(written.levels, 1))


@modifier("cumulative")
@attrs.frozen(slots=False, kw_only=True)
class Cumulative(Modifier):
    """Adds each roll to the last, up to the most that its dice can roll, doubled so many times."""

    designer_ids = ("CUMULATIVE",)

    doublings: int = attrs.field(default=0, validator=between(0, 30))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls(doublings=written.levels)

    def fits(self, entry: Power | Weapon) -> bool:
        return getattr(entry, "builds_up", False)


def built_up(power: Power, hit: Hit, points: int) -> int:
    """These points of effect, with those of earlier hits if the power is Cumulative."""
    for part in power.modifiers:
        if isinstance(part, Cumulative):
            most = read_dice(hit.move.dice, [6] * hit.move.dice.count)[0] << part.doublings
            points = min(tally(hit.victim, _source(hit)) + points, most)
            set_tally(hit.victim, _source(hit), points)
    return points


def spend_build_up(hit: Hit) -> None:
    set_tally(hit.victim, _source(hit), 0)


def _source(hit: Hit) -> str:
    return source_of(hit.attacker.id, hit.move.source or "")
