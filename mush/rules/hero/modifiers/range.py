"""The modifiers of an attack's range."""

from typing import ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Stat
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Support, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.span import Span, usual_range

_FARTHEST = 1_000_000
_LIMITED_METRES = 16
_THROW_PER_STR = 0.8
_SHORTEST_THROW = 4


def _at_reach(move: AttackStats, derived: DerivedStats, reach: Reach) -> AttackStats:
    """With the skill levels that go with its new reach."""
    if move.reach in (reach, Reach.MENTAL):
        return move
    change = derived.ocv_levels(reach, False) - derived.ocv_levels(move.reach, False)
    parts = {**move.ocv_parts, "levels": move.ocv_parts.get("levels", 0) + change}
    return attrs.evolve(move, reach=reach, ocv_parts=parts)


def _throw(bought: Bought) -> int:
    return max(int(bought.stats[Stat.STR] * _THROW_PER_STR), _SHORTEST_THROW)


class _Plain(Modifier):
    """One that is bought with no options."""

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        return cls()


@modifier("no_range")
class NoRange(_Plain):
    """It needs a touch, and so can be blocked. An area spreads out from its user."""

    designer_ids = ("NORANGE",)

    def fits(self, entry: Power | Weapon) -> bool:
        return entry.is_attack or (isinstance(entry, Support) and entry.is_ranged)

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        return _at_reach(move, derived, Reach.HAND)

    def modify_span(self, span: Span) -> Span:
        return attrs.evolve(span, most=0)


@modifier("at_range")
@attrs.frozen(slots=False, kw_only=True)
class AtRange(Modifier):
    """A hand attack or a touch is made at range, out to `metres` if that is given."""

    designer_ids = ("RANGED",)

    metres: int = attrs.field(default=0, validator=between(0, _FARTHEST))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        short = {"LIMITEDRANGE": _LIMITED_METRES, "RANGEBASEDONSTR": _throw(bought)}
        return cls(metres=short.get(written.option, 0))

    def fits(self, entry: Power | Weapon) -> bool:
        return entry.is_attack or (isinstance(entry, Support) and entry.bought is not None)

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        return _at_reach(move, derived, Reach.RANGED)

    def modify_span(self, span: Span) -> Span:
        return attrs.evolve(span, most=self.metres or span.most or None)


@modifier("max_range")
@attrs.frozen(slots=False, kw_only=True)
class MaxRange(Modifier):
    """On a map, it reaches this many metres."""

    designer_ids = ("LIMITEDRANGE", "RANGEBASEDONSTR", "INCREASEDMAXRANGE", "NORMALRANGE")
    example: ClassVar[Json] = {"metres": 20}

    metres: int = attrs.field(validator=between(1, _FARTHEST))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        if written.xmlid == "RANGEBASEDONSTR":
            return cls(metres=_throw(bought))
        if written.xmlid == "LIMITEDRANGE":
            return cls(metres=max(min(_LIMITED_METRES, usual_range(bought) // 2), 1))
        if written.xmlid == "NORMALRANGE":
            return cls(metres=min(max(usual_range(bought), 1), _FARTHEST))
        times = (5 if written.edition == 5 else 2) ** min(max(written.levels, 1), 20)
        return cls(metres=min(max(usual_range(bought) * times, 1), _FARTHEST))

    def modify_span(self, span: Span) -> Span:
        return span if span.most == 0 else attrs.evolve(span, most=self.metres)

    def describe(self) -> str:
        return f"range {self.metres} m"


@modifier("range_penalty")
@attrs.frozen(slots=False, kw_only=True)
class RangePenalty(Modifier):
    """On a map, it takes only this percentage of the range modifier."""

    designer_ids = ("NORANGEMODIFIER", "HALFRANGEMODIFIER")
    example: ClassVar[Json] = {"percent": 50}

    percent: int = attrs.field(validator=between(0, 100))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls(percent=50 if written.xmlid == "HALFRANGEMODIFIER" else 0)

    def modify_span(self, span: Span) -> Span:
        return attrs.evolve(span, penalty_percent=min(span.penalty_percent, self.percent))

    def describe(self) -> str:
        return f"{self.percent}% of the range modifier"


@modifier("line_of_sight")
class LineOfSight(_Plain):
    """On a map, it reaches whomever its user sees, with no range modifier."""

    designer_ids = ("LOS",)

    def modify_span(self, span: Span) -> Span:
        return attrs.evolve(span, most=_FARTHEST, penalty_percent=0)


@modifier("reduced_by_range")
class ReducedByRange(_Plain):
    """On a map, it loses two Damage Classes with each step of the range modifier."""

    designer_ids = ("REDUCEDBYRANGE",)

    def modify_span(self, span: Span) -> Span:
        return attrs.evolve(span, weakens=True)


@modifier("indirect")
class Indirect(_Plain):
    """It goes round cover and barriers."""

    designer_ids = ("INDIRECT",)

    def modify_span(self, span: Span) -> Span:
        return attrs.evolve(span, indirect=True)


@modifier("personal_immunity")
class PersonalImmunity(_Plain):
    """Its user is not caught in their own area."""

    designer_ids = ("PERSONALIMMUNITY",)

    def modify_span(self, span: Span) -> Span:
        return attrs.evolve(span, immune=True)


@modifier("hole")
class HoleInTheMiddle(_Plain):
    """An area spares whoever is at its centre."""

    designer_ids = ("HOLEINTHEMIDDLE",)

    def modify_span(self, span: Span) -> Span:
        return attrs.evolve(span, hole=True)
