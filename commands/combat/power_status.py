"""What +status says of a fighter's powers."""

from collections.abc import Iterable

from mush.rules.hero import endurance, shifting
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.foci import FALLEN, GONE, STOWED
from mush.rules.hero.withholding import locked

_PLACES = {STOWED: "put away", FALLEN: "on the ground", GONE: "missing"}


def power_rows(me: Fighter) -> dict[str, str]:
    """By heading. A sheet with no purchases has none, unless it has switched a power."""
    derived = me.derived
    if not (derived.loadout.items or derived.switches):
        return {}
    usable = [key for key in derived.switched if key not in derived.withheld]
    foci = derived.loadout.foci.items()
    return {
        "Switched on": _labels(derived, (key for key in usable if key in derived.on)),
        "Switched off": _labels(derived, (key for key in usable if key not in derived.on)),
        "Slots in use": _slots(derived),
        "Reserves": ", ".join(
            f"{derived.label_of(key)} {endurance.in_reserve(me, key)}/{most}"
            for key, most in derived.reserves.items()
        ),
        "Foci": ", ".join(
            f"{focus.label} ({_PLACES.get(derived.absent.get(key, ''), focus.kind)})"
            for key, focus in foci
        ),
        "Locked": _labels(derived, locked(derived)),
    }


def _labels(derived: DerivedStats, keys: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(map(derived.label_of, keys)))


def _slots(derived: DerivedStats) -> str:
    in_use: dict[str, dict[str, None]] = {}
    for key, slot in derived.slots.items():
        if slot.framework is not None and shifting.is_set(derived, key):
            points = derived.switches.get(key)
            label = derived.label_of(key) + f" at {points}" * isinstance(points, int)
            in_use.setdefault(slot.framework.label, {})[label] = None
    return "; ".join(f"{framework}: {', '.join(slots)}" for framework, slots in in_use.items())


def foci_on_show(derived: DerivedStats) -> list[str]:
    """The obvious foci that are in use."""
    foci = derived.loadout.foci.items()
    return [focus.label for key, focus in foci if focus.obvious and key not in derived.absent]
