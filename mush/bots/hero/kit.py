"""What a bot with purchases can do, worked out once for each sheet.

It cannot see its enemy's sheet, so it takes them for its own equal.
"""

from collections.abc import Iterator

import attrs

from mush.rules.hero import durations, levels, motion, odds, slots
from mush.rules.hero.attack_stats import (
    AttackStats,
    Wielded,
    all_attacks,
    is_defence,
    move_for,
    plain_attacks,
)
from mush.rules.hero.catalog import Element, Stat
from mush.rules.hero.conditions import SOMEONE
from mush.rules.hero.derived_stats import ON, DerivedStats, Switch, derive_stats
from mush.rules.hero.effects.aids import Cure
from mush.rules.hero.effects.healing import Healing
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.loadout import Loadout
from mush.rules.hero.physique import physique_of
from mush.rules.hero.sheet import Sheet

_VARIANTS = (("head",), ("x2",), ("x3",))
_VARIED = 3  # Of the hardest attacks.
_PHASES_OF_UPKEEP = 8  # A power is worth keeping up if full END pays for so many.
_STUNNING = 1.5  # In blows: the one that the victim loses, and an easier one at them.
_FOLLOWS = {Element.FOLLOWS_BLOCK, Element.FOLLOWS_GRAB}


@attrs.frozen
class Ploy:
    """An attack with its options."""

    move: AttackStats
    options: tuple[str, ...] = ()
    harm: float = 0.0  # The mean STUN of a hit.
    stuns: float = 0.0  # The chance that a hit stuns.

    def worth(self, blow: float) -> float:
        """In STUN, if it hits, where a usual Phase's attack is worth `blow`."""
        return self.harm + self.stuns * _STUNNING * blow


@attrs.frozen(eq=False)
class Kit:
    derived: DerivedStats  # With `raised` on, and its levels where it wants them.
    equal: DerivedStats  # The same, with the levels on OCV.
    wielded: Wielded | None
    raised: tuple[str, ...]  # The switched powers that are worth their END.
    travel: tuple[str, ...]  # Those that are worth it only to cross a map.
    ploys: tuple[Ploy, ...]
    replies: tuple[Ploy, ...]  # What its equal is expected to attack with.
    defences: tuple[str, ...]
    cures: tuple[tuple[str, float], ...]  # The powers that heal STUN, with their mean.

    def fighter(self, own: bool) -> Fighter:
        """The bot, or else its equal."""
        fighter = Fighter.fresh("", self.derived) if own else Fighter.fresh(SOMEONE, self.equal)
        fighter.wielded = self.wielded
        return fighter


def kits_for(plain: DerivedStats, wielded: Wielded | None) -> Iterator[Kit]:
    """With any skill levels on OCV, and on DCV. `plain` is the sheet as it starts."""
    derived, switches, travel = plain, dict[str, Switch](), []
    for key in plain.worth_switching:
        if key in derived.on or not _leaves_room(derived, key):
            continue
        trial = switches | dict.fromkeys(plain.together(key), ON)
        other = _switched(plain.loadout, plain.sheet, trial)
        if sum(other.upkeep.values()) * _PHASES_OF_UPKEEP > other.max_end:
            continue
        if _might(other) > _might(derived):
            derived, switches = other, trial
        elif motion.top_speed(other) > motion.top_speed(derived):
            travel.append(key)
    foe = Fighter.fresh(SOMEONE, derived)
    raised = (
        key
        for key in plain.worth_switching
        if key in derived.on and _leaves_room(derived, key) and key not in travel
    )
    replies = (_ploy(move, (), foe) for move in plain_attacks(derived, wielded))
    kit = Kit(
        derived,
        derived,
        wielded,
        tuple(raised),
        tuple(travel),
        tuple(_ploys(derived, wielded, foe)),
        tuple(sorted(replies, key=lambda ploy: -ploy.harm)[:_VARIED]),
        tuple(key for key in derived.grants if is_defence(derived.book, key)),
        tuple(_cures(derived)),
    )
    yield kit
    if shifts := {key: [level, 0] for key, level in levels.shiftable(derived).items()}:
        wary = foe.changed(shifts=shifts)
        yield attrs.evolve(kit, derived=wary, ploys=tuple(_ploys(wary, wielded, foe)))


def _switched(loadout: Loadout, sheet: Sheet, switches: dict[str, Switch]) -> DerivedStats:
    return derive_stats(loadout.shared, sheet, switches=switches)


def _might(derived: DerivedStats) -> int:
    """A rough sum of what keeps a fighter standing and makes their blows tell."""
    guard = sum(defence.total for defence in derived.shielded.values())
    skill = derived.ocv + sum(derived.guard(None).dcv.values()) + 2 * derived.speed
    hidden = 20 * bool(physique_of(derived).veil)
    return guard + 2 * skill + derived.stats[Stat.STR] + hidden


def _leaves_room(derived: DerivedStats, key: str) -> bool:
    """Whether it can stay on beside the largest attack of its framework."""
    if key in derived.locks_out and durations.is_switched(derived.powers[key]):
        return False
    if (slot := derived.slots.get(key)) is None or slot.framework is None:
        return True
    rivals = (
        other
        for name, other in derived.slots.items()
        if name in derived.powers and (derived.powers[name].is_attack or name in derived.on)
    )
    return all(slots.fit(slot.framework, {slot: None, other: None}) for other in rivals)


def _ploy(move: AttackStats, options: tuple[str, ...], foe: Fighter) -> Ploy:
    counted = odds.countable(move)
    try:
        blow = odds.landed(counted, foe)
    except odds.TooManyDice:  # Its own defences are too unsure to count.
        blow = odds.landed(counted, odds.usual(foe.derived.loadout.shared, ""))
    more = move.dice.count / counted.dice.count if counted is not move else 1
    return Ploy(move, options, blow.mean_stun * more, blow.stun)


def _ploys(derived: DerivedStats, wielded: Wielded | None, foe: Fighter) -> Iterator[Ploy]:
    plain = [
        _ploy(move, (), foe)
        for move in all_attacks(derived, wielded)
        if not (move.delayed or _FOLLOWS & {*move.elements})
    ]
    yield from plain
    for ploy in sorted(plain, key=lambda ploy: -ploy.harm)[:_VARIED]:
        for options in _VARIANTS if ploy.harm else ():
            if isinstance(move := move_for(derived, ploy.move.verb, options, wielded), AttackStats):
                yield _ploy(move, options, foe)


def _cures(derived: DerivedStats) -> Iterator[tuple[str, float]]:
    for key, power in derived.powers.items():
        if isinstance(power, Healing) or (isinstance(power, Cure) and power.simplified):
            yield key, 3.5 * power.dice(derived.book.tables).count
