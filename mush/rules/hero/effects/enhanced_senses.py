"""Enhanced Senses, Combat Sense and Danger Sense."""

from typing import ClassVar, Self

import attrs

from mush.engine.inputs import Json
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Stat
from mush.rules.hero.effects import Power, effect
from mush.rules.hero.effects.movement import Bodily
from mush.rules.hero.physique import SIGHT, UNUSUAL, Physique, Sense, group_of
from mush.rules.hero.tables import Tables

_SENSES = {
    sense.id.upper(): sense
    for sense in (
        Sense("nightvision", SIGHT, targeting=True, in_shadow=True),
        Sense("ultravioletperception", SIGHT, targeting=True, in_shadow=True),
        Sense("infraredperception", SIGHT, targeting=True, through_smoke=True),
        Sense("nrayperception", SIGHT, targeting=True, through_smoke=True, penetrative=True),
        Sense("radar", "radio", targeting=True, through_smoke=True),
        Sense("activesonar", "hearing", targeting=True, through_smoke=True),
        Sense("spatialawareness", UNUSUAL, targeting=True, through_smoke=True),
        Sense("ultrasonicperception", "hearing"),
        Sense("mentalawareness", "mental"),
    )
}
_RADIOS = {"RADIOPERCEPTION": 1, "RADIOPERCEIVETRANSMIT": 2, "HRRP": 2}
_ARCS = {"INCREASEDARC240": 1, "INCREASEDARC360": 2}
_QUALITIES = {
    "TARGETINGSENSE": "targeting",
    "PENETRATIVE": "penetrative",
    "PARTIALLYPENETRATIVE": "through_smoke",
}
_FINER = ("DISCRIMINATORY", "ANALYZESENSE", "RAPID")  # Each is +1 to find a foe.
_EXTRAS = (*_QUALITIES, *_ARCS, *_FINER, "TELESCOPIC", "TRACKINGSENSE")


def _known(text: str) -> str:
    if (name := text.upper()) not in (*_SENSES, *_RADIOS, *_EXTRAS, "DETECT"):
        names = ", ".join(sorted((*_SENSES, *_RADIOS, *_EXTRAS))).lower()
        raise ValueError(f"sense must be one of {names}")
    return name.lower()


@effect("sense")
@attrs.frozen(slots=False, kw_only=True)
class EnhancedSense(Bodily):
    """A new sense, or something added to the senses of a group."""

    designer_ids = (*_SENSES, *_RADIOS, *_EXTRAS, "DETECT")
    designer_adders = _EXTRAS
    example: ClassVar[Json] = {"sense": "radar"}

    sense: str = attrs.field(converter=_known)
    group: str = ""  # Unset, it is the sense's usual one, or sight.
    extras: tuple[str, ...] = ()

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        purchase = bought.purchase
        levels = (purchase.adder("TELESCOPIC") or purchase).levels
        named = purchase.option if purchase.xmlid in _EXTRAS else purchase.text("GROUP")
        return cls(
            label=bought.label,
            amount=min(max(levels, 1), 1000),
            sense=purchase.xmlid,
            group=group_of(named),
            extras=tuple(adder.xmlid for adder in purchase.adders if adder.xmlid in _EXTRAS),
        )

    def modify_physique(self, physique: Physique) -> Physique:
        xmlid, senses = self.sense.upper(), list(physique.senses)
        extras = {xmlid, *map(str.upper, self.extras)}
        changes = {quality: True for extra, quality in _QUALITIES.items() if extra in extras}
        own = _SENSES.get(xmlid)
        if xmlid == "DETECT" and "TARGETINGSENSE" in extras:
            own = Sense("detect", UNUSUAL, through_smoke=True)
        group = self.group or (own.group if own else SIGHT)
        if own is not None:
            senses.append(attrs.evolve(own, group=group, **changes))  # type: ignore[arg-type]
        elif xmlid in _EXTRAS:
            if "TRACKINGSENSE" in extras or (changes and all(s.group != group for s in senses)):
                senses.append(Sense(group, group))
            changes |= {"through_smoke": True} if changes and group != SIGHT else {}
            senses = [
                attrs.evolve(s, **changes) if s.group == group else s  # type: ignore[arg-type]
                for s in senses
            ]
        far = {group: physique.telescopic.get(group, 0) + self.points}
        return attrs.evolve(
            physique,
            senses=tuple(senses),
            telescopic={**physique.telescopic, **(far if "TELESCOPIC" in extras else {})},
            alertness=max(physique.alertness, *(_ARCS.get(extra, 0) for extra in extras))
            + len(extras.intersection(_FINER)),
            radio=max(physique.radio, _RADIOS.get(xmlid, 0)),
        )

    def describe(self, tables: Tables) -> str:
        return "a sense" if self.bought else f"the sense {self.sense}"


@effect("sixth_sense")
@attrs.frozen(slots=False, kw_only=True)
class SixthSense(Power):
    """Combat Sense, or with `danger` Danger Sense, on a roll of `amount` or less."""

    designer_ids = ("COMBAT_SENSE", "DANGER_SENSE")

    danger: bool = False

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        roll = 9 + nearest(bought.stats[Stat.INT], 5) + bought.purchase.levels
        danger = bought.purchase.xmlid == "DANGER_SENSE"
        return cls(label=bought.label, amount=max(roll, 1), danger=danger)

    def modify_physique(self, physique: Physique) -> Physique:
        if self.danger:
            return attrs.evolve(physique, danger_sense=max(physique.danger_sense, self.points))
        return attrs.evolve(physique, combat_sense=max(physique.combat_sense, self.points))

    def describe(self, tables: Tables) -> str:
        return f"{'Danger' if self.danger else 'Combat'} Sense, {self.points}-"
