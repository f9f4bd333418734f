"""The numbers that a sheet comes to, worked out once for each change of sheet."""

import enum
import json
from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Any

import attrs

from mush.engine.inputs import Json
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.catalog import (
    Against,
    Covers,
    ManeuverEffect,
    Power,
    PowerEffect,
    Stat,
    stat_range,
)
from mush.rules.hero.damage import Defence
from mush.rules.hero.rulebook import PARAMEDICS, Rulebook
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


class Profile:
    def __init__(self, book: Rulebook, sheet: Sheet) -> None:
        self.book = book
        self.sheet = sheet
        self.grants = _all_grants(book, sheet)
        self.stats = self._totals()
        self.dex, self.con = self.stats[Stat.DEX], self.stats[Stat.CON]
        self.speed, self.recovery = self.stats[Stat.SPD], max(self.stats[Stat.REC], 0)
        self.max_stun, self.max_body = self.stats[Stat.STUN], self.stats[Stat.BODY]
        self.max_end = self.stats[Stat.END]
        self.cv = nearest(self.dex, book.tables.points_per_combat_value)
        self.ecv = nearest(self.stats[Stat.EGO], book.tables.points_per_combat_value)
        self.levels: Counter[Covers] = Counter()
        for key, level in self.grants.items():
            if key in book.skills:
                self.levels[book.skills[key].covers] += level
        self.regeneration = self._amount(PowerEffect.REGENERATION)
        self.bare = {against: self._defence(against, 0) for against in Against}
        fields = {against: self._amount(PowerEffect.FORCE_FIELD, against) for against in Against}
        self.shielded = {against: self._defence(against, fields[against]) for against in Against}
        self.field_upkeep = self.end_for(sum(fields.values()))
        self.mental_defence = Defence(self._mental_defence())
        self.moves: dict[Hashable, Any] = {}  # Filled by `moves.move_for`.
        self._guards: dict[str | None, Guard] = {}

    def end_for(self, points: int) -> int:
        return max(nearest(points, self.book.tables.points_per_end), 1) if points else 0

    def ocv_levels(self, reach: Reach, martial: bool) -> int:
        covered = self.levels[Covers.ALL] + self.levels[Covers(reach.value)]
        return covered + (self.levels[Covers.MARTIAL] if martial else 0)

    def guard(self, in_force: str | None) -> Guard:
        if (guard := self._guards.get(in_force)) is None:
            guard = self._guards[in_force] = self._guard(in_force)
        return guard

    def _guard(self, in_force: str | None) -> Guard:
        hand = ranged = self.cv + self.levels[Covers.DEFENCE]
        block_ocv = None
        if in_force == PARAMEDICS:
            hand = ranged = nearest(hand, 2)
        elif in_force is not None and (maneuver := self.book.maneuvers.get(in_force)):
            hand += maneuver.dcv
            if maneuver.effect is ManeuverEffect.DODGE:
                ranged += maneuver.dcv
            elif maneuver.effect is ManeuverEffect.BLOCK:
                levels = self.ocv_levels(Reach.HAND, not maneuver.everyone)
                block_ocv = self.cv + maneuver.ocv + levels
        return Guard({Reach.HAND: hand, Reach.RANGED: ranged, Reach.MENTAL: self.ecv}, block_ocv)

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


def profile_of(book: Rulebook, sheet: Json) -> Profile:
    """Equal sheets share one profile, and so the moves that it has worked out."""
    return _shared(book, json.dumps(sheet))


@lru_cache(maxsize=4096)
def _shared(book: Rulebook, sheet: str) -> Profile:
    return Profile(book, Sheet.from_json(json.loads(sheet)))


def _all_grants(book: Rulebook, sheet: Sheet) -> dict[str, int]:
    """A grant that the data no longer has stays on the sheet, and does nothing."""
    grants = {key: 1 for key, maneuver in book.maneuvers.items() if maneuver.everyone}
    if species := book.species.get(sheet.species):
        grants |= {key.lower(): level for key, level in species.grants.items()}
    return grants | {key: n for key, n in sheet.grants.items() if key in book.grantable}
