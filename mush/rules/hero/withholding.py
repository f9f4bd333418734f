"""Losing and regaining the use of purchases, as foci come and go and locks open and shut."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import attrs

from mush.engine.events import WORDINGS, Clearance, Event
from mush.rules.hero import switching
from mush.rules.hero.derived_stats import OFF, DerivedStats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.foci import FALLEN, LOCKED

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

WORDINGS.setdefault("hero", []).append(
    {
        "focus": {
            "fallen": {
                "actor": "Your {label} falls to the ground! EQUIP picks it up.",
                "other": "{who}'s {label} falls to the ground.",
            },
            "stowed": {"actor": "You put away your {label}.", "other": "{who} puts away {label}."},
            "worn": {"actor": "Your {label} is ready.", "other": "{who} readies {label}."},
        },
        "power_lock": {
            "shut": {"actor": "Your {label} does not work now."},
            "open": {"actor": "Your {label} works again."},
        },
        "refused": {
            "no_focus": {"actor": "That needs its focus. +status says where yours are."},
            "locked": {"actor": "That does not work here and now: its condition is not met."},
        },
    }
)


@attrs.define
class FocusMoved(Event):
    """A focus has been put on, put away or knocked to the ground."""

    type = "focus"

    label: str
    outcome: str  # worn, stowed or fallen


@attrs.define
class LockTurned(Event):
    """A purchase that is tied to a lock has stopped working, or works again."""

    type = "power_lock"
    clearance = Clearance.ACTOR
    passive = True

    label: str
    outcome: str  # shut or open


def _change(fight: "HeroFight", fighter: Fighter, changes: Mapping[str, str | None]) -> None:
    merged = {**fighter.derived.absent, **changes}
    absent = {key: why for key, why in sorted(merged.items()) if why}
    old, new = fighter.derived, fighter.changed(absent=absent)
    if going := [key for key in sorted(old.on - new.on) if not _resumes(new, key)]:
        switching.set_switches(fight, fighter, going, OFF)
    switching.rederive(fight, fighter, fighter.changed(absent=absent))
    fighter.drop_what_is_gone()
    if (blow := fighter.winding) and any(k in new.withheld for k in (blow.verb, *blow.options)):
        fighter.winding = None


def _resumes(derived: DerivedStats, key: str) -> bool:
    """Whether a power comes back on by itself. Not if another could take its place meanwhile."""
    if key not in derived.usually_on or key in derived.locks_out:
        return False
    if (slot := derived.slots.get(key)) is None:
        return True
    rivals = (other for other, its in derived.slots.items() if its.framework is slot.framework)
    return all(other in derived.withheld for other in rivals)


def move_focus(fight: "HeroFight", fighter: Fighter, key: str, place: str | None) -> None:
    """Put a focus somewhere, or with None into use, and tell of it."""
    fight.emit(FocusMoved(fighter.id, fighter.derived.loadout.foci[key].label, place or "worn"))
    _change(fight, fighter, {key: place})


def place_foci(fight: "HeroFight", fighter: Fighter, places: Mapping[str, str | None]) -> None:
    """The host says where these foci are now. None is in use."""
    _change(fight, fighter, places)


def lock(fight: "HeroFight", fighter: Fighter, keys: Sequence[str]) -> None:
    """The host says that these are now all of the purchases whose locks are shut."""
    was = locked(fighter.derived)
    for outcome, turned in (("shut", set(keys) - set(was)), ("open", set(was) - set(keys))):
        for label in dict.fromkeys(map(fighter.derived.label_of, sorted(turned))):
            fight.emit(LockTurned(fighter.id, label, outcome))
    _change(fight, fighter, {**dict.fromkeys(was), **dict.fromkeys(keys, LOCKED)})


def locked(derived: DerivedStats) -> list[str]:
    return [key for key, why in derived.absent.items() if why == LOCKED]


def exposed(fighter: Fighter) -> str | None:
    """The focus that a Disarm would knock away: an obvious one first, and then one that attacks."""
    derived = fighter.derived
    foci = {k: f for k, f in derived.loadout.foci.items() if f.accessible}

    def rank(key: str) -> tuple[bool, bool]:
        return foci[key].obvious, any(held.startswith("attack ") for held in foci[key].keys)

    return max((key for key in foci if key not in derived.absent), key=rank, default=None)


def disarm(fight: "HeroFight", fighter: Fighter) -> bool:
    """Knock an accessible focus to the ground. False if they have none in use."""
    if (key := exposed(fighter)) is not None:
        move_focus(fight, fighter, key, FALLEN)
    return key is not None


def undo_since(fight: "HeroFight", fighter: Fighter, then: Fighter) -> None:
    """Put switches back as they were, and give back the foci that the fighter had then."""
    now, had = fighter.derived, then.derived
    absent = {
        key: why if why == LOCKED else had.absent[key]
        for key, why in now.absent.items()
        if why == LOCKED or key in had.absent
    }
    # Armour that they did not have then stays as it is.
    absent |= {k: why for k, why in now.absent.items() if k in now.powers and k not in had.powers}
    if absent != now.absent or had.switches != now.switches:
        switching.rederive(fight, fighter, fighter.changed(switches=had.switches, absent=absent))
