"""The defences that a fighter from a file has raised before a scenario begins."""

from mush.rules.hero import durations, slots
from mush.rules.hero.bought import Bought
from mush.rules.hero.derived_stats import ON, DerivedStats, Switch


def raised_defences(derived: DerivedStats) -> dict[str, Switch]:
    """Switches for those that are off only for what it takes to start them, if there is room."""
    on = set(derived.on)
    claims: dict[Bought, int | None] = {derived.slots[k]: None for k in on if k in derived.slots}
    for key, power in derived.powers.items():
        if key in on or not durations.is_costly_defence(power):
            continue
        if on.intersection(derived.locks_out.get(key, ())) or derived.needs.get(key) not in (
            None,
            *on,
        ):
            continue
        if (slot := derived.slots.get(key)) is not None and slot.framework is not None:
            same = {held: n for held, n in claims.items() if held.framework is slot.framework}
            if not slots.fit(slot.framework, same | {slot: None}):
                continue
            claims[slot] = None
        on.add(key)
    return dict.fromkeys(sorted(on - derived.on), ON)
