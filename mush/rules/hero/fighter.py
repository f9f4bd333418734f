"""How one fighter is doing, and their place on the speed chart."""

from itertools import compress
from operator import attrgetter, ne
from typing import Any, TypeVar

import attrs

from mush import plugins
from mush.engine.count import SEGMENTS_PER_TURN, end_of_turn
from mush.engine.inputs import FighterId, Json, Order
from mush.rules.hero.attack_stats import AttackStats, Wielded
from mush.rules.hero.catalog import Stat
from mush.rules.hero.conditions import (
    Condition,
    Held,
    Holding,
    TimedCondition,
    take_conditions,
    write_conditions,
)
from mush.rules.hero.damage import Defence, DefenceKind
from mush.rules.hero.derived_stats import (
    Absent,
    Adjustments,
    DerivedStats,
    Guard,
    Reach,
    Shifts,
    Switches,
    derive_stats,
)
from mush.rules.hero.hooks import Gathered, Hooks
from mush.rules.hero.rulebook import PARAMEDICS, Rulebook
from mush.rules.hero.traits import frame_of

C = TypeVar("C", bound=Condition)

_HELPLESS = Guard(dict.fromkeys(Reach, 0), None, {reach: {"unconscious": 0} for reach in Reach})
_MOMENTS = ("spent", "phase_at", "acted_at", "recovery_at", "old_speed_until", "lands_at")
FOR_GOOD = " for good"  # It ends the keys of `used` that no rest brings back.
_CHANGES = ("adjustments", "shifts", "switches", "absent")
_ORDERS = ("queued", "standing", "winding")


@attrs.define(eq=False)
class Fighter:
    """One fighter's state in a fight. All of it is stored."""

    id: FighterId
    derived: DerivedStats
    stun: int
    body: int
    end: int
    side: str | None = None  # None: a side of one.
    stunned: bool = False
    out: bool = False
    dead: bool = False
    stabilised: bool = False
    turns_down: int = 0  # Since falling or last recovering.
    mending: float = 0  # Progress toward the next point of BODY.
    tended: bool = False  # By a medic, this Turn.
    target: FighterId | None = None
    maneuver: str | None = None
    queued: Order | None = None
    standing: Order | None = None
    winded: bool = False  # The standing order waits for a recovery.
    wielded: Wielded | None = None
    slung: dict[str, Wielded] = attrs.field(factory=dict)  # Weapons keep their settings.
    # Phases up to `spent` are gone, and the next comes at `phase_at`. From then on it is held,
    # so a fighter who does nothing needs no attention.
    spent: int = 0
    phase_at: int = 0
    acted_at: int = 0
    recovery_at: int = 0  # The earliest moment of the next recovery.
    old_speed: int = 0  # A change of SPD waits for the next Turn.
    old_speed_until: int = 0
    # The dicts are replaced, never changed, so that a snapshot can share them.
    next_shifts: dict[str, list[int]] | None = None  # Skill levels move with the next action.
    used: dict[str, int] | None = None  # Charges.
    timers: dict[str, int] | None = None  # Moments, such as when a free order is free again.
    healed: int = 0  # The best roll of Healing received; only a better one adds to it.
    conditions: dict[str, Condition] = attrs.field(factory=dict)  # In order of name.
    hold_dice: int = 0  # The STR dice of their last grab.
    winding: Order | None = None  # A haymaker on its way.
    lands_at: int = 0
    spares: list[FighterId] | None = None  # Those whom the room shields from them.
    modifiers: dict[str, int] | None = None  # A GM's, for this fight.
    height: float | None = None  # In feet, if it is not their species'.
    place: str | None = None  # A tile's name.
    place_on: str | None = None  # The name of the map that it is on.
    stance: str | None = None  # On tiptoe, or standing on something.
    charged: bool = False  # Off balance until their next action.
    easy: bool = False  # The queued order was declared with no difficult step.
    reaching: Json | None = None  # A delayed final step.
    climbing: list[Any] | None = None  # Where to, and the successes so far.

    @classmethod
    def fresh(cls, who: FighterId, derived: DerivedStats) -> "Fighter":
        return cls(who, derived, derived.max_stun, derived.max_body, derived.max_end)

    @property
    def up(self) -> bool:
        return not (self.out or self.dead or (self.conditions and self.captive))

    @property
    def captive(self) -> bool:
        """Whether they have surrendered, or are tied up."""
        return bool(self.conditions) and any(held.subdues for held in self.conditions.values())

    @property
    def why_down(self) -> str:
        """Why one who is not `up` cannot act, as the outcome of a refusal."""
        if self.out or self.dead:
            return self.state
        return "tied_up" if self.restrained else "surrendered"

    @property
    def withheld(self) -> dict[str, str]:
        """Why each of these purchases cannot be used at all."""
        return self.derived.withheld

    @property
    def team(self) -> str:
        return self.side or self.id

    @property
    def mob(self) -> int:
        mob = min(self.derived.stats[Stat.RUN], self.derived.book.map.most_mob)
        slowed = self.conditions and any(held.slows for held in self.conditions.values())
        return (mob + 1) // 2 if slowed else mob

    @property
    def feet(self) -> float:
        book = self.derived.book
        species = book.species.get(self.derived.sheet.species)
        return self.height or (species and species.height) or book.map.height_feet

    def leave_map(self, keep_place: bool = False) -> None:
        self.charged = self.easy = False
        self.reaching = self.climbing = None
        if not keep_place:
            self.place = self.place_on = self.stance = None

    @property
    def state(self) -> str:
        if self.dead:
            return "dead"
        return "out" if self.out else "stunned" if self.stunned else "ok"

    @property
    def bleeding(self) -> bool:
        if self.body >= 0 or self.stabilised or self.dead:
            return False
        return not (self.derived.regeneration or frame_of(self.derived.hooks).does_not_bleed)

    @property
    def next_order(self) -> Order | None:
        return self.queued or (None if self.winded else self.standing)

    @property
    def restrained(self) -> bool:
        return bool(self.conditions) and any(held.restrains for held in self.conditions.values())

    @property
    def blind(self) -> bool:
        return bool(self.conditions) and any(held.blinds for held in self.conditions.values())

    @property
    def held_by(self) -> FighterId | None:
        return held.by if self.conditions and (held := self.condition(Held)) else None

    @property
    def holding(self) -> FighterId | None:
        return hold.whom if self.conditions and (hold := self.condition(Holding)) else None

    @property
    def next_expiry(self) -> int | None:
        """The moment at which the first of their timed conditions ends."""
        timed = (held for held in self.conditions.values() if isinstance(held, TimedCondition))
        return min((held.until for held in timed), default=None)

    def condition(self, kind: type[C]) -> C | None:
        held = self.conditions.get(kind.name)
        return held if isinstance(held, kind) else None

    def put(self, condition: Condition) -> None:
        """Take on a condition, in place of any of the same name."""
        plugins.require_storable(condition)
        self.conditions = dict(sorted({**self.conditions, condition.name: condition}.items()))

    def lift(self, name: str) -> None:
        """Be rid of a condition, if they have it."""
        if name in self.conditions:
            self.conditions = {key: held for key, held in self.conditions.items() if key != name}

    @property
    def guard(self) -> Guard:
        if self.out:
            return _HELPLESS
        guard = self.derived.guard(self.maneuver)
        if self.modifiers and (plus := self.modifiers.get("DCV")):
            dcv = {reach: n + plus for reach, n in guard.dcv.items()}
            guard = guard.changed("GM", dcv, guard.block_ocv)
        if self.charged:
            plus = self.derived.book.map.charge_dcv
            dcv = {r: n if r is Reach.MENTAL else n + plus for r, n in guard.dcv.items()}
            guard = guard.changed("charge", dcv, guard.block_ocv)
        if not self.conditions:
            return guard
        if any(held.pins for held in self.conditions.values()):
            return guard.pinned()
        return guard.halved() if any(c.halves_dcv for c in self.conditions.values()) else guard

    def charges_left(self, source: str | None, charges: int | None) -> int | None:
        return None if charges is None else max(charges - (self.used or {}).get(source or "", 0), 0)

    def note_used(self, key: str, count: int) -> None:
        """Add to what is spent of a supply, or with a count below zero take from it."""
        used = {**(self.used or {}), key: max((self.used or {}).get(key, 0) + count, 0)}
        self.used = {name: n for name, n in used.items() if n} or None

    @property
    def used_for_good(self) -> dict[str, int] | None:
        return {key: n for key, n in (self.used or {}).items() if key.endswith(FOR_GOOD)} or None

    def set_timer(self, name: str, moment: int | None) -> None:
        timers = {**(self.timers or {}), name: moment}
        self.timers = {key: at for key, at in timers.items() if at is not None} or None

    def obstacle_to(self, key: str | None, hooks: Gathered) -> str | None:
        """Why the power or weapon with this key and these hooks cannot be used now, if so."""
        if key in (withheld := self.derived.withheld):
            return withheld[key]
        for part in hooks[Hooks.obstacle]:
            if reason := part.obstacle(self, key or ""):
                return reason
        return None

    def can_use(self, move: AttackStats) -> bool:
        """Whether nothing in the attack itself, such as spent charges, is in the way."""
        return self.obstacle_to(move.source, move.hooks) is None

    @property
    def field_up(self) -> bool:
        return not self.out and self.end >= self.derived.field_upkeep

    def defence(self, against: DefenceKind) -> Defence:
        return (self.derived.shielded if self.field_up else self.derived.bare)[against]

    def vitals(self) -> dict[str, int]:
        derived = self.derived
        return {
            "stun": self.stun,
            "body": self.body,
            "end": self.end,
            "maxstun": derived.max_stun,
            "maxbody": derived.max_body,
            "maxend": derived.max_end,
        }

    def holds_phase(self, now: int) -> bool:
        fit = self.phase_at <= now and not (self.stunned or self.out or self.dead)
        return fit and not (self.conditions and self.captive)

    def speed_at(self, moment: int) -> int:
        old = self.old_speed and moment <= self.old_speed_until
        return self.old_speed if old else self.derived.speed

    def phase_after(self, moment: int) -> int:
        waits = self.derived.book.wait_for_phase
        if self.old_speed and moment < self.old_speed_until:
            phase = moment + waits[self.old_speed][moment % SEGMENTS_PER_TURN]
            if phase <= self.old_speed_until:
                return phase
            moment = self.old_speed_until
        return moment + waits[self.derived.speed][moment % SEGMENTS_PER_TURN]

    def spend_phases_to(self, moment: int) -> None:
        self.spent = max(moment, self.spent)
        self.phase_at = self.phase_after(self.spent)

    def drop_standing_order(self) -> None:
        self.standing = None
        if self.maneuver == PARAMEDICS:  # A medic is at half DCV only while working.
            self.maneuver = None

    def put_away(self) -> None:
        if self.wielded is not None:
            self.slung[self.wielded.weapon] = self.wielded
            self.wielded = None

    def drop_orders(self) -> None:
        self.queued = self.standing = self.maneuver = self.winding = None

    def at_rest(self, now: int) -> bool:
        """Whether the clock has nothing left to do for this fighter."""
        derived = self.derived
        rested = self.stun >= derived.max_stun and self.end >= derived.max_end
        mending = self.bleeding or (derived.regeneration and self.body < derived.max_body)
        busy = self.target or self.maneuver or self.queued or self.standing
        lingering = any(held.lingers for held in self.conditions.values())
        if self.used != self.used_for_good or self.healed or lingering or derived.adjustments:
            return False
        return (rested or not derived.recovery) and not (mending or busy) and self.holds_phase(now)

    def move_to_count(self, shift: int, now: int) -> None:
        """Take up another count, waiting at least as long as before for a Phase and a recovery."""
        coming = self.phase_after(max(now - shift, self.spent)) + shift
        for name in _MOMENTS:
            setattr(self, name, getattr(self, name) + shift)
        if self.timers:
            self.timers = {name: moment + shift for name, moment in self.timers.items()}
        for held in self.conditions.values():
            if isinstance(held, TimedCondition):
                self.put(attrs.evolve(held, until=held.until + shift))
        if not shift % SEGMENTS_PER_TURN:
            return
        if self.phase_at > now:
            self.spend_phases_to(self.phase_at - 1)
        else:  # The held Phase is kept, but the one after it comes no sooner.
            self.spent = coming - 1

    def refit(self, derived: DerivedStats, now: int) -> None:
        """Change sheets. STUN, BODY and END move by as much as their maxima."""
        old = self.derived
        self.old_speed, self.old_speed_until = self.speed_at(now), end_of_turn(now)
        self.derived = derived
        self.stun += derived.max_stun - old.max_stun
        self.body += derived.max_body - old.max_body
        self.end = max(self.end + derived.max_end - old.max_end, 0)
        if self.phase_at > now:
            self.spend_phases_to(now)
        self.drop_what_is_gone()

    def changed(
        self,
        sheet: Json | None = None,
        adjustments: Adjustments | None = None,
        shifts: Shifts | None = None,
        switches: Switches | None = None,
        absent: Absent | None = None,
    ) -> DerivedStats:
        """The derived numbers with one of their sources replaced."""
        now = self.derived
        return derive_stats(
            now.loadout.shared,
            now.sheet if sheet is None else sheet,
            now.adjustments if adjustments is None else adjustments,
            now.shifts if shifts is None else shifts,
            now.switches if switches is None else switches,
            now.absent if absent is None else absent,
        )

    def drop_what_is_gone(self) -> None:
        """Let go of a maneuver or a weapon that the sheet or the data no longer has."""
        book, grants = self.derived.book, self.derived.grants
        own = " " in (self.maneuver or "")  # A purchase's key.
        if (own or self.maneuver in book.maneuvers) and self.maneuver not in grants:
            self.maneuver = None

        def usable(held: Wielded) -> bool:
            weapon = book.weapons.get(held.weapon)
            return weapon is not None and held.weapon in grants and held.setting in weapon.settings

        if self.slung:
            self.slung = {key: held for key, held in self.slung.items() if usable(held)}
        if self.wielded is not None and not usable(self.wielded):
            self.wielded = None

    def to_json(self) -> Json:
        values = _read_plain(self)
        stored = dict(compress(zip(_PLAIN, values, strict=True), map(ne, values, _PLAIN.values())))
        stored["sheet"] = self.derived.sheet.to_json()
        for name in _CHANGES:
            if value := getattr(self.derived, name):
                stored[name] = dict(value)
        for name in (*_ORDERS, "wielded"):
            if (value := getattr(self, name)) is not None:
                stored[name] = attrs.asdict(value, recurse=False)
        if self.slung:
            stored["slung"] = {key: attrs.asdict(held) for key, held in self.slung.items()}
        if self.conditions:
            stored |= write_conditions(self.conditions)
        return stored

    @classmethod
    def from_json(cls, stored: Json, book: Rulebook) -> "Fighter":
        fields = dict(stored)
        sources = [fields.pop(name, None) for name in ("sheet", *_CHANGES)]
        fields["derived"] = derive_stats(book, *sources)
        fields["conditions"] = take_conditions(fields)
        for name in _ORDERS:
            if name in fields:
                fields[name] = Order.from_json(fields[name])
        if "wielded" in fields:
            fields["wielded"] = Wielded(**fields["wielded"])
        fields["slung"] = {key: Wielded(**held) for key, held in fields.get("slung", {}).items()}
        fighter = cls(**fields)
        fighter.drop_what_is_gone()
        return fighter


_PLAIN = {
    field.name: field.default
    for field in attrs.fields(Fighter)
    if field.name not in ("derived", *_ORDERS, "wielded", "slung", "conditions")
}
_read_plain = attrgetter(*_PLAIN)
