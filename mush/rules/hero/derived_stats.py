"""The numbers that a sheet comes to, worked out once for each change of sheet."""

import enum
import json
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import attrs

from mush.engine.inputs import Json
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.catalog import (
    Against,
    Covers,
    EndCost,
    ManeuverEffect,
    Power,
    PowerEffect,
    Stat,
    stat_range,
)
from mush.rules.hero.damage import Defence
from mush.rules.hero.rulebook import PARAMEDICS, RECOVER, Rulebook
from mush.rules.hero.sheet import Sheet


class Reach(enum.StrEnum):
    HAND = "hand"
    RANGED = "ranged"
    MENTAL = "mental"


@attrs.frozen
class Guard:
    """How hard a fighter is to hit, given their maneuver in force."""

    dcv: dict[Reach, int]
    block_ocv: int | None = None
    parts: dict[Reach, dict[str, int]] = attrs.field(eq=False)  # What each DCV is the sum of.

    @parts.default
    def _whole(self) -> dict[Reach, dict[str, int]]:
        return {reach: {"base": dcv} for reach, dcv in self.dcv.items()}

    def changed(self, why: str, dcv: dict[Reach, int], block_ocv: int | None = None) -> "Guard":
        parts = {
            reach: was
            if dcv[reach] == self.dcv[reach]
            else was | {why: dcv[reach] - self.dcv[reach] + was.get(why, 0)}
            for reach, was in self.parts.items()
        }
        return Guard(dcv, block_ocv, parts)

    def halved(self) -> "Guard":
        """The mind keeps its whole defence."""
        dcv = {r: n if r is Reach.MENTAL else min(nearest(n, 2), n) for r, n in self.dcv.items()}
        block_ocv = None if self.block_ocv is None else nearest(self.block_ocv, 2)
        return self.changed("halved", dcv, block_ocv)

    def pinned(self) -> "Guard":
        return self.changed("entangled", {**self.dcv, Reach.HAND: 0, Reach.RANGED: 0})


Adjustments = Mapping[str, int]  # Points of Aid, or below zero of Drain, by characteristic.
Shifts = Mapping[str, Sequence[int]]  # By skill: the levels moved to DCV, and to damage.


class DerivedStats:
    def __init__(
        self,
        book: Rulebook,
        sheet: Sheet,
        adjustments: Adjustments | None = None,
        shifts: Shifts | None = None,
    ) -> None:
        self.book = book
        self.sheet = sheet
        self.adjustments = adjustments or {}
        self.grants = _all_grants(book, sheet)
        self.stats = self._totals()
        self.dex, self.con = self.stats[Stat.DEX], self.stats[Stat.CON]
        self.speed, self.recovery = self.stats[Stat.SPD], max(self.stats[Stat.REC], 0)
        self.max_stun, self.max_body = self.stats[Stat.STUN], self.stats[Stat.BODY]
        self.max_end = self.stats[Stat.END]
        self.cv = nearest(self.dex, book.tables.points_per_combat_value)
        self.ecv = nearest(self.stats[Stat.EGO], book.tables.points_per_combat_value)
        self.shifts = {k: moved for k, moved in (shifts or {}).items() if k in self.grants}
        self.levels: Counter[Covers] = Counter()  # Those on OCV, and all that cannot be shifted.
        self._dcv_levels: Counter[Covers] = Counter()
        self._damage_levels: Counter[Covers] = Counter()
        for key, skill in book.skills.items():
            ocv, dcv, damage = self.allocation(key)
            self.levels[skill.covers] += ocv
            self._dcv_levels[skill.covers] += dcv
            self._damage_levels[skill.covers] += damage
        self.regeneration = self._amount(PowerEffect.REGENERATION)
        self.bare = {against: self._defence(against, 0) for against in Against}
        fields = {against: self._amount(PowerEffect.FORCE_FIELD, against) for against in Against}
        self.shielded = {against: self._defence(against, fields[against]) for against in Against}
        self.field_upkeep = sum(
            self.end_for(points * (1 if power.against else 2), power.end)
            for power, points in self._powers(PowerEffect.FORCE_FIELD)
        )
        self.mental_defence = Defence(self._mental_defence())
        self.moves: dict[Hashable, Any] = {}  # Filled by `moves.move_for`.
        self._guards: dict[str | None, Guard] = {}

    def end_for(self, points: int, cost: EndCost = EndCost.FULL) -> int:
        if not points or cost is EndCost.NONE:
            return 0
        end = nearest(points, self.book.tables.points_per_end)
        return max(end // 2 if cost is EndCost.HALF else end, 1)

    def allocation(self, skill: str) -> tuple[int, int, int]:
        """How many of its levels are on OCV, DCV and damage."""
        level, (dcv, damage) = self.grants.get(skill, 0), self.shifts.get(skill, (0, 0))
        dcv = min(dcv, level)
        damage = min(damage, level - dcv)
        return level - dcv - damage, dcv, damage

    def ocv_levels(self, reach: Reach, martial: bool) -> int:
        return _covering(self.levels, reach, martial)

    def extra_points(self, reach: Reach, martial: bool) -> int:
        """The damage that skill levels add."""
        tables, levels = self.book.tables, _covering(self._damage_levels, reach, martial)
        return levels // tables.levels_per_damage_class * tables.points_per_damage_class

    def guard(self, in_force: str | None) -> Guard:
        if (guard := self._guards.get(in_force)) is None:
            guard = self._guards[in_force] = self._guard(in_force)
        return guard

    def _guard(self, in_force: str | None) -> Guard:
        maneuver = self.book.maneuvers.get(in_force or "")
        martial = maneuver is not None and not maneuver.everyone
        dcv = {
            reach: _covering(self._dcv_levels, reach, martial and reach is Reach.HAND)
            + (self.ecv if reach is Reach.MENTAL else self.cv + self.levels[Covers.DEFENCE])
            for reach in Reach
        }
        bare = Guard({reach: self.ecv if reach is Reach.MENTAL else self.cv for reach in Reach})
        skilled = bare.changed("levels", dict(dcv))
        if maneuver is None:
            return skilled.halved() if in_force in (PARAMEDICS, RECOVER) else skilled
        dcv[Reach.HAND] += maneuver.dcv
        if maneuver.effect is ManeuverEffect.DODGE:
            dcv[Reach.RANGED] += maneuver.dcv
        elif maneuver.effect is ManeuverEffect.BLOCK:
            block_ocv = self.cv + maneuver.ocv + self.ocv_levels(Reach.HAND, martial)
            return skilled.changed("maneuver", dcv, block_ocv)
        return skilled.changed("maneuver", dcv)

    def _powers(self, effect: PowerEffect) -> Iterator[tuple[Power, int]]:
        for key, level in self.grants.items():
            if (power := self.book.powers.get(key)) and power.effect is effect:
                yield power, power.amount * level

    def _amount(self, effect: PowerEffect, against: Against | None = None) -> int:
        powers = self._powers(effect)
        return sum(n for power, n in powers if against is None or power.against in (None, against))

    def _totals(self) -> dict[Stat, int]:
        stats = dict(self.sheet.stats)
        for power, amount in self._powers(PowerEffect.CHARACTERISTIC):
            if (stat := power.characteristic) is not None:
                stats[stat] = min(stats[stat] + amount, stat_range(stat)[1])
        for name, points in self.adjustments.items():
            low, high = stat_range(stat := Stat[name])
            change = int(points / self.book.tables.costs[stat])
            stats[stat] = min(max(stats[stat] + change, low), high)
        return stats

    def _defence(self, against: Against, field: int) -> Defence:
        own = self.stats[Stat.PD if against is Against.PHYSICAL else Stat.ED]
        added = self._amount(PowerEffect.ARMOR, against) + field
        hardened = min(self._amount(PowerEffect.DAMAGE_RESISTANCE, against), own)
        return Defence(own + added, hardened + added)

    def _mental_defence(self) -> int:
        bought = self._amount(PowerEffect.MENTAL_DEFENSE)
        free = nearest(max(self.stats[Stat.EGO], 0), self.book.tables.ego_per_mental_defense)
        return bought + free if bought else 0


def _covering(levels: Counter[Covers], reach: Reach, martial: bool) -> int:
    covered = levels[Covers.ALL] + levels[Covers(reach.value)]
    return covered + (levels[Covers.MARTIAL] if martial else 0)


def derive_stats(
    book: Rulebook,
    sheet: Json,
    adjustments: Adjustments | None = None,
    shifts: Shifts | None = None,
) -> DerivedStats:
    """Equal sheets share one profile, and so the moves that it has worked out."""
    return _shared(book, json.dumps((sheet, adjustments or None, shifts or None)))


@lru_cache(maxsize=4096)
def _shared(book: Rulebook, described: str) -> DerivedStats:
    sheet, adjustments, shifts = json.loads(described)
    return DerivedStats(book, Sheet.from_json(sheet), adjustments, shifts)


def _all_grants(book: Rulebook, sheet: Sheet) -> dict[str, int]:
    """A grant that the data no longer has stays on the sheet, and does nothing."""
    grants = {key: 1 for key, maneuver in book.maneuvers.items() if maneuver.everyone}
    if species := book.species.get(sheet.species):
        grants |= {key.lower(): level for key, level in species.grants.items()}
    for key, level in sheet.learned.items():
        if key in book.grantable:
            grants[key] = max(level, grants.get(key, 0))
    return grants | {key: n for key, n in sheet.grants.items() if key in book.grantable}
