"""Moving a framework's points from one slot to another.

A slot that has been switched or used keeps its points until its owner's next Phase.
"""

from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.rules.hero import durations, events, free, slots, switching
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Stat
from mush.rules.hero.derived_stats import OFF, ON, DerivedStats, Switch
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.purchase import POOL

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def is_set(derived: DerivedStats, key: str) -> bool:
    """Whether it is on, or is an attack or a support that has been given points."""
    return key in derived.on or (
        key not in derived.switched and derived.switches.get(key, OFF) != OFF
    )


def is_fresh(fight: "HeroFight", fighter: Fighter, key: str) -> bool:
    return free.done_this_phase(fight, fighter, fighter.derived.together(key)[0])


def note_fresh(fight: "HeroFight", fighter: Fighter, key: str) -> None:
    free.do_this_phase(fight, fighter, fighter.derived.together(key)[0])


def _pool(derived: DerivedStats, key: str) -> Bought | None:
    """The pool that must be changed before this power can be used, if any."""
    if (slot := derived.slots.get(key)) is None or slot.framework is None:
        return None
    return slot.framework if slot.framework.purchase.xmlid == POOL else None


def takes_a_phase(derived: DerivedStats, key: str) -> bool:
    """A half Phase is free, as closing in on a map is."""
    pool = _pool(derived, key)
    return pool is not None and not any(map(pool.modifier, ("COSMIC", "ZEROPHASE", "HALFPHASE")))


def needs_changing(derived: DerivedStats, key: str) -> bool:
    return _pool(derived, key) is not None and not is_set(derived, key)


def _points(state: Switch | None) -> int | None:
    return state if isinstance(state, int) else None


def _displaced(
    fight: "HeroFight", fighter: Fighter, key: str, state: Switch | None, due: bool = True
) -> list[str] | None:
    """What must go off to make room for this power, or None if that cannot be done now."""
    derived = fighter.derived
    if key not in derived.slots and key not in derived.locks_out:
        return []
    own = derived.together(key)

    def fresh(other: str) -> bool:
        return due and is_fresh(fight, fighter, other)

    def stuck(other: str) -> bool:
        return fresh(other) or durations.is_always_on(derived.book.powers[other])

    def in_use(other: str) -> bool:
        return is_set(derived, other) or (other not in derived.switched and fresh(other))

    going = [other for other in derived.locks_out.get(key, ()) if in_use(other)]
    if (slot := derived.slots.get(key)) is not None and (framework := slot.framework) is not None:
        rivals = [
            other
            for other, theirs in derived.slots.items()
            if theirs.framework is framework and theirs is not slot
            if other not in own and other not in going and in_use(other)
        ]
        rivals.sort(key=lambda other: (not stuck(other), other not in derived.on))
        claims = {slot: _points(state)}
        for other in rivals:  # Each keeps its points while there are any.
            wider = claims | {derived.slots[other]: _points(derived.switches.get(other))}
            if slots.fit(framework, wider):
                claims = wider
            else:
                going.append(other)
    return None if any(map(stuck, going)) else going


def obstacle(
    fight: "HeroFight", fighter: Fighter, key: str, state: Switch | None = None, due: bool = True
) -> str | None:
    """Why the points cannot be shifted to this power: now if it is `due`, or else next Phase."""
    derived = fighter.derived
    pool = _pool(derived, key)
    fixed = pool is not None and pool.modifier("ONLYBETWEENADVENTURES") and fight.raging
    if fixed and not is_set(derived, key):
        return "pool_fixed"
    state = derived.switches.get(key) if state is None else state
    return "no_room" if _displaced(fight, fighter, key, state, due) is None else None


def make_room(
    fight: "HeroFight", fighter: Fighter, key: str, state: Switch | None, order: Order
) -> bool:
    """Switch off what is in this power's way. False if its pool's skill roll fails."""
    derived = fighter.derived
    pool = _pool(derived, key)
    changing = state is not None or not is_set(derived, key)
    if pool and changing and not _changes(fight, fighter, pool, key, order):
        return False
    wanted = derived.switches.get(key) if state is None else state
    if going := _displaced(fight, fighter, key, wanted, due=False):
        switching.switch_off(fight, fighter, going, "shifted")
        switching.set_switches(fight, fighter, going, OFF)
    if pool and state is None and not is_set(derived, key):
        switching.set_switches(fight, fighter, derived.together(key), ON)
    return True


def _changes(fight: "HeroFight", fighter: Fighter, pool: Bought, key: str, order: Order) -> bool:
    """In a fight, a pool takes a Power skill roll, or INT without one, at -1 per 10 points."""
    from mush.rules.hero import rolls  # It reads effects, which import this.

    if pool.modifier("COSMIC") or pool.modifier("NOSKILLROLL") or not fight.raging:
        return True
    derived = fighter.derived
    skill = rolls.skill_roll(derived, "POWERSKILL")
    if skill is None:
        skill = rolls.characteristic_roll(derived, Stat.INT)
    total = sum(fight.dice.roll(fighter.id, "activation", 3, 6, order.dice))
    if rolls.succeeds(total, skill - slots.active_in(derived.slots[key]) // 10):
        return True
    fight.emit(events.Fizzled(fighter.id, derived.label_of(key), "activation"))
    return False
