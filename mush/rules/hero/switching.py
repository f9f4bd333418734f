"""Switching powers on and off, and paying to keep them on."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

import attrs

from mush.engine.events import Clearance, Event, secret
from mush.rules.hero import durations, endurance, health
from mush.rules.hero.derived_stats import DROPPED, OFF, ON, DerivedStats, Switch
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


@attrs.define
class Switched(Event):
    """A power has gone on or off."""

    type = "switched"

    label: str
    outcome: str  # on, off, dropped, tired, shifted, ended or allotted
    points: int = secret(Clearance.ACTOR, 0)


def set_switches(fight: "HeroFight", fighter: Fighter, keys: Iterable[str], state: Switch) -> None:
    """Change the state of these powers, with no check, cost or event."""
    old = fighter.derived
    switches = {**old.switches, **dict.fromkeys(keys, state)}
    usual = old.usually_on
    kept = {k: s for k, s in sorted(switches.items()) if s != (ON if k in usual else OFF)}
    rederive(fight, fighter, fighter.changed(switches=kept))


def rederive(fight: "HeroFight", fighter: Fighter, new: DerivedStats) -> None:
    """Take up numbers in which other powers are on."""
    old, end = fighter.derived, fighter.end
    if new.stats == old.stats:
        fighter.derived = new
    else:
        health.refit(fight, fighter, new)
        fighter.end = min(fighter.end, end)  # Or switching off and on would make END.
    for key in sorted(old.on ^ new.on):
        for part in new.powers[key].hooks[Hooks.on_switch]:
            part.on_switch(fight, fighter, key, key in new.on)


def tell(fight: "HeroFight", fighter: Fighter, keys: Iterable[str], outcome: str) -> None:
    for label in dict.fromkeys(fighter.derived.label_of(key) for key in keys):
        fight.emit(Switched(fighter.id, label, outcome))


def switch_off(
    fight: "HeroFight", fighter: Fighter, keys: Collection[str], outcome: str = "ended"
) -> bool:
    """Switch off those that are on, and what is Linked to them. False if none was on.

    One that has `dropped`, or whose owner was too `tired`, comes back with a later action.
    """
    derived = fighter.derived
    going = [key for key in derived.switched if key in keys and key in derived.on]
    if not going:
        return False
    going += [k for k in derived.switched if k in derived.on and derived.needs.get(k) in going]
    set_switches(fight, fighter, going, DROPPED if outcome in ("dropped", "tired") else OFF)
    tell(fight, fighter, going, outcome)
    return True


def drop(fight: "HeroFight", fighter: Fighter) -> None:
    """Their owner is stunned or out, so the powers that are not persistent go off."""
    switch_off(fight, fighter, fighter.derived.fragile, "dropped")


def keep_up(fight: "HeroFight", fighter: Fighter) -> None:
    """With each action: pay for the powers that are on, and drop those that cannot be kept."""
    derived = fighter.derived
    for key in derived.kept_up:
        if key not in fighter.derived.on:
            continue
        power = derived.powers[key]
        if not endurance.pay(fighter, key, derived.upkeep.get(key, 0)):
            switch_off(fight, fighter, (key,), "tired")
        elif not all(part.keep_up(fight, fighter, key) for part in power.hooks[Hooks.keep_up]):
            switch_off(fight, fighter, (key,))
    for key in derived.dropped:
        _come_back(fight, fighter, key)


def _come_back(fight: "HeroFight", fighter: Fighter, key: str) -> None:
    """One that takes a roll, a charge or time to start must be switched on by its owner."""
    power = fighter.derived.powers[key]
    hooks, cost = power.hooks, durations.upkeep_of(power) + durations.end_to_switch_on(power)
    if any(hooks[h] for h in (Hooks.on_use, Hooks.attempt, Hooks.after_attempt, Hooks.preparation)):
        set_switches(fight, fighter, (key,), OFF)
        return
    partner = fighter.derived.needs.get(key)
    if fighter.obstacle_to(key, hooks) or (partner and partner not in fighter.derived.on):
        return
    # With nothing to spare, it would only drop again in the next Phase.
    if endurance.available(fighter, key) >= 2 * cost and endurance.pay(fighter, key, cost):
        set_switches(fight, fighter, (key,), ON)
        tell(fight, fighter, (key,), "on")
