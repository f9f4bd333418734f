"""The numbers that a sheet comes to, worked out once for each change of sheet."""

import enum
import json
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import attrs

from mush.engine.inputs import Json
from mush.rules.hero import covering, durations, foci, slots
from mush.rules.hero.adjusted import active_points, adjusted_powers, adjusted_stats
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.arrangement import compound_of
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import (
    COMBAT_VALUES,
    Against,
    Covers,
    Damage,
    ManeuverEffect,
    Stat,
)
from mush.rules.hero.damage import Defence, DefenceKind, Protection
from mush.rules.hero.hooks import Gathered, Hooks
from mush.rules.hero.loadout import loadout_of
from mush.rules.hero.powers import Power
from mush.rules.hero.rulebook import PARAMEDICS, RECOVER, Rulebook
from mush.rules.hero.sheet import Sheet, read_sheet
from mush.rules.hero.tables import Rules

_KINDS: tuple[DefenceKind, ...] = (*Against, Damage.MENTAL)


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
Switch = str | int  # One of the three states below, or on with so many active points.
Switches = Mapping[str, Switch]  # By power, where it is not as the sheet starts.
Absent = Mapping[str, str]  # Where each focus is that is not in use, and which keys are locked.
ON, OFF, DROPPED = "on", "off", "dropped"


class DerivedStats:
    """The numbers of one sheet, with its Aid, Drain, levels and switches. It never changes."""

    def __init__(
        self,
        book: Rulebook,
        sheet: Sheet,
        adjustments: Adjustments | None = None,
        shifts: Shifts | None = None,
        switches: Switches | None = None,
        absent: Absent | None = None,
    ) -> None:
        self.loadout = loadout = loadout_of(book, sheet)
        self.book = book = loadout.book  # The game's, with this sheet's own entries.
        self.sheet = sheet
        self.adjustments = adjustments or {}
        self.grants = all_grants(loadout.shared, sheet) | dict(loadout.grants)
        self.absent = absent or {}
        # Why each of these purchases cannot be used at all.
        self.withheld = foci.withheld_by(absent, loadout.foci) if absent else {}
        for key in self.withheld.keys() - book.powers.keys():
            self.grants.pop(key, None)
        self.powers = {
            key: book.powers[key].at_level(level)
            for key, level in self.grants.items()
            if key in book.powers
        }
        self._arrange(switches or {})
        working = (power for key, power in self.powers.items() if key in self.on)
        self.hooks = hooks = Gathered(*(part for p in working for part in (p, *p.modifiers)))
        entries = ((key, self.powers.get(key) or book.weapons.get(key)) for key in self.grants)
        # The powers and weapons that cannot always be used.
        self.limited = {k: own for k, e in entries if e and (own := e.hooks)[Hooks.obstacle]}
        self.limited |= {k: self.powers[k].hooks for k in self.withheld if k in self.powers}
        own_hooks = {key: power.hooks for key, power in self.powers.items() if power.modifiers}
        self.slow = frozenset(key for key, own in own_hooks.items() if own[Hooks.preparation])
        self.on_hurt = [
            (key, part) for key, own in own_hooks.items() for part in own[Hooks.on_hurt]
        ]
        self.stats = self._totals()
        self.dex, self.con = self.stats[Stat.DEX], self.stats[Stat.CON]
        self.speed, self.recovery = self.stats[Stat.SPD], max(self.stats[Stat.REC], 0)
        self.max_stun, self.max_body = self.stats[Stat.STUN], self.stats[Stat.BODY]
        self.max_end = self.stats[Stat.END]
        self.ocv, self.dcv, self.omcv, self.dmcv = (self.stats[stat] for stat in COMBAT_VALUES)
        self.shifts = {k: moved for k, moved in (shifts or {}).items() if k in self.grants}
        self.levels: Counter[Covers] = Counter()  # Those on OCV, and all that cannot be shifted.
        self._dcv_levels: Counter[Covers] = Counter()
        for key, skill in book.skills.items():
            ocv, dcv, _ = self.allocation(key)
            self.levels[skill.covers] += ocv
            self._dcv_levels[skill.covers] += dcv
        self.regeneration = sum(part.mending() for part in hooks[Hooks.mending])
        # The game's own powers stay on, and lapse while this cannot be paid.
        self.field_upkeep = sum(
            part.upkeep(book.tables) for part in hooks[Hooks.upkeep] if not _is_bought(part)
        )
        self.protections = [
            Protection(None, Against.PHYSICAL, self.stats[Stat.PD]),
            Protection(None, Against.ENERGY, self.stats[Stat.ED]),
        ]
        for part in hooks[Hooks.protections]:
            self.protections += list(part.protections(self))
        lasting = [
            part for part in self.protections if not part.sustained or _is_bought(part.source)
        ]
        self.bare = {kind: Defence.of(lasting, kind) for kind in _KINDS}
        self.shielded = {kind: Defence.of(self.protections, kind) for kind in _KINDS}
        self.mental_defence = self.shielded[Damage.MENTAL]
        self.moves: dict[Hashable, Any] = {}  # Filled by `attack_stats.move_for`.
        self._guards: dict[str | None, Guard] = {}

    def _arrange(self, switches: Switches) -> None:
        """Work out which powers are on and how large, and what keeping them on takes."""
        layout = self.loadout.arrangement
        self.slots, self.needs, self.locks_out = layout.slots, layout.needs, layout.locks_out
        self.reserves, self.draws_on = layout.reserves, layout.draws_on
        self.draws_on_both = layout.draws_on_both
        if self.withheld:
            self.reserves = {k: 0 if k in self.withheld else n for k, n in self.reserves.items()}
        whole = self.powers
        self.switches = {key: state for key, state in switches.items() if key in whole}
        self.switched = tuple(key for key, power in whole.items() if durations.is_switched(power))
        self.usually_on = self._usually_on()
        self.powers = powers = adjusted_powers(whole, self._sizes())
        self.grants = {k: n for k, n in self.grants.items() if k in powers or k not in whole}
        states = dict.fromkeys(self.usually_on, ON) | self.switches
        self.on = frozenset(
            key
            for key, power in powers.items()
            if durations.is_passive(power) and states.get(key, OFF) not in (OFF, DROPPED)
            if key not in self.withheld and self.needs.get(key) not in self.withheld
        )
        on = {key: power for key, power in powers.items() if key in self.on}
        self.dropped = tuple(key for key in powers if states.get(key) == DROPPED)
        self.fragile = tuple(key for key, power in on.items() if not durations.is_persistent(power))
        self.upkeep = {key: end for key, power in on.items() if (end := durations.upkeep_of(power))}
        self.kept_up = tuple(k for k, p in on.items() if k in self.upkeep or p.hooks[Hooks.keep_up])
        self.each_turn = [(key, part) for key, p in on.items() for part in p.hooks[Hooks.each_turn]]
        # Menus and bots are not offered the chance to switch off what costs nothing.
        self.worth_switching = tuple(
            dict.fromkeys(
                self.together(key)[0]
                for key in self.switched
                if key in powers and (key not in on or key in self.kept_up or key in self.fragile)
            )
        )

    def _usually_on(self) -> frozenset[str]:
        """Those that start on, as far as their frameworks have room. Defences come first."""
        starting = [
            k for k, p in self.powers.items() if durations.is_passive(p) and durations.starts_on(p)
        ]
        starting.sort(key=lambda key: not self.powers[key].hooks[Hooks.protections])
        on, claims = set[str](), dict[Bought, int | None]()
        for key in starting:
            if on.intersection(self.locks_out.get(key, ())):
                continue
            if (slot := self.slots.get(key)) is not None and slot.framework is not None:
                if not slots.fit(slot.framework, claims | {slot: None}):
                    continue
                claims[slot] = None
            on.add(key)
        return frozenset(key for key in on if self.needs.get(key, key) in on)

    def _sizes(self) -> Adjustments:
        """The adjustments, and what each slot lacks of its whole size."""
        sizes = dict(self.adjustments)
        for key, slot in self.slots.items():
            assert slot.framework is not None
            whole, given = slots.active_in(slot), self.switches.get(key)
            most = slots.most_active(slot.framework)
            if (points := min(given, most) if isinstance(given, int) else most) < whole:
                lacking = active_points(self.powers[key]) * (points - whole) // whole
                sizes[key] = sizes.get(key, 0) + lacking
        return sizes

    def together(self, key: str) -> tuple[str, ...]:
        """The parts of a compound power that are used or switched with this one, and it."""
        return self.loadout.arrangement.groups.get(key, (key,))

    def label_of(self, key: str) -> str:
        """What an entry is called. Parts that go together are called as their compound is."""
        item = self.loadout.items.get(key)
        if item and item.bought.holder and len(self.together(key)) > 1:
            return item.bought.holder.purchase.name or item.bought.label
        entry = self.book.grantable.get(key)
        return entry.label if entry else item.bought.label if item else key

    def names_of(self, key: str) -> tuple[str, ...]:
        """What a player may call an entry: its key, its label, and its compound power's names."""
        word = key.rpartition(" ")[2]
        names = [word, self.label_of(key), word.replace("_", " ")]
        if (item := self.loadout.items.get(key)) and (whole := compound_of(item.bought)):
            parts = (self.book.grantable.get(k) for k in self.together(key))
            names += [whole.label, *(part.label for part in parts if part)]
        return tuple(names)

    def allocation(self, skill: str) -> tuple[int, int, int]:
        """How many of its levels are on OCV, DCV and damage."""
        level, (dcv, damage) = self.grants.get(skill, 0), self.shifts.get(skill, (0, 0))
        dcv = min(dcv, level)
        damage = min(damage, level - dcv)
        return level - dcv - damage, dcv, damage

    def ocv_levels(self, reach: Reach, martial: bool) -> int:
        return _covering(self.levels, reach, martial)

    def guard(self, in_force: str | None) -> Guard:
        if (guard := self._guards.get(in_force)) is None:
            guard = self._guards[in_force] = self._guard(in_force)
        return guard

    def _guard(self, in_force: str | None) -> Guard:
        maneuver = self.book.all_maneuvers.get(in_force or "")
        martial = maneuver is not None and not maneuver.everyone
        dcv = {
            reach: _covering(self._dcv_levels, reach, martial and reach is Reach.HAND)
            + (self.dmcv if reach is Reach.MENTAL else self.dcv + self.levels[Covers.DEFENCE])
            + covering.dcv(self, reach)
            for reach in Reach
        }
        bare = Guard({reach: self.dmcv if reach is Reach.MENTAL else self.dcv for reach in Reach})
        skilled = bare.changed("levels", dict(dcv))
        if maneuver is None:
            return skilled.halved() if in_force in (PARAMEDICS, RECOVER) else skilled
        dcv[Reach.HAND] += maneuver.dcv
        if maneuver.effect is ManeuverEffect.DODGE or self.book.options.rules is not Rules.ORIGINAL:
            dcv[Reach.RANGED] += maneuver.dcv
        if maneuver.effect is ManeuverEffect.BLOCK:
            tags = covering.tags_of(in_force or "", None, Reach.HAND, martial)
            block_ocv = self.ocv + maneuver.ocv + covering.ocv(self, tags)
            return skilled.changed("maneuver", dcv, block_ocv)
        return skilled.changed("maneuver", dcv)

    def _totals(self) -> dict[Stat, int]:
        stats = dict(self.sheet.stats)
        figured = [stat for stat in COMBAT_VALUES if stat not in stats]
        stats |= dict.fromkeys(figured, 0)
        for part in self.hooks[Hooks.modify_stats]:
            stats = part.modify_stats(stats)
        stats = adjusted_stats(stats, self.adjustments, self.book.tables)
        per_point = self.book.tables.points_per_combat_value
        return stats | {s: stats[s] + nearest(stats[COMBAT_VALUES[s]], per_point) for s in figured}


def _is_bought(part: object) -> bool:
    return isinstance(part, Power) and part.bought is not None


def _covering(levels: Counter[Covers], reach: Reach, martial: bool) -> int:
    covered = levels[Covers.ALL] + levels[Covers(reach.value)]
    return covered + (levels[Covers.MARTIAL] if martial else 0)


def derive_stats(
    book: Rulebook,
    sheet: Json | Sheet,
    adjustments: Adjustments | None = None,
    shifts: Shifts | None = None,
    switches: Switches | None = None,
    absent: Absent | None = None,
) -> DerivedStats:
    """A sheet's numbers. Equal sheets share them, and so the attacks that have been worked out."""
    text = sheet.text if isinstance(sheet, Sheet) else json.dumps(sheet)
    changes = "[]"
    if adjustments or shifts or switches or absent:
        changes = json.dumps(
            (adjustments or None, shifts or None, switches or None, absent or None)
        )
    return _shared(book, text, changes)


@lru_cache(maxsize=4096)
def _shared(book: Rulebook, sheet: str, changes: str) -> DerivedStats:
    return DerivedStats(book, read_sheet(sheet), *json.loads(changes))


def all_grants(book: Rulebook, sheet: Sheet) -> dict[str, int]:
    """A grant that the data no longer has stays on the sheet, and does nothing."""
    grants = {key: 1 for key, maneuver in book.maneuvers.items() if maneuver.everyone}
    if species := book.species.get(sheet.species):
        grants |= {key.lower(): level for key, level in species.grants.items()}
    for key, level in sheet.learned.items():
        if key in book.grantable:
            grants[key] = max(level, grants.get(key, 0))
    return grants | {key: n for key, n in sheet.grants.items() if key in book.grantable}
