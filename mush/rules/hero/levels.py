"""Shifting skill levels between OCV, DCV and damage."""

import re
from typing import TYPE_CHECKING

from mush.engine.fight import FightKind
from mush.engine.inputs import Order
from mush.names import matches
from mush.rules.hero import events
from mush.rules.hero.catalog import Covers, Use
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.naming import names_of

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_ONE_SKILL = re.compile(r"(.+?) +([0-9]{1,3})[/ ]+([0-9]{1,3})[/ ]+([0-9]{1,3})")
_ALL_TO = {"ocv": (0, 0), "dcv": (1, 0), "damage": (0, 1)}


def shiftable(derived: DerivedStats) -> dict[str, int]:
    skills, fixed = derived.book.skills, (Covers.DEFENCE, Covers.FIRST_AID)
    return {
        key: level
        for key, level in derived.grants.items()
        if key in skills and skills[key].covers not in fixed and skills[key].use is Use.ANY
    }


def shift(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    """In a fight it waits for the next action, or one level could both attack and defend."""
    if not (levels := shiftable(fighter.derived)):
        return "no_levels"
    pending = fighter.derived.shifts if fighter.next_shifts is None else fighter.next_shifts
    shifts, text = {key: list(moved) for key, moved in pending.items()}, order.argument.lower()
    if text and (whole := matches(text, {name: (name,) for name in _ALL_TO})):
        if len(whole) > 1:
            return "bad_levels"
        shifts = {key: [n * share for share in _ALL_TO[whole[0]]] for key, n in levels.items()}
    elif text:
        if (one := _ONE_SKILL.fullmatch(text)) is None:
            return "bad_levels"
        ocv, dcv, damage = map(int, one.groups()[1:])
        names = names_of(fighter.derived)
        found = matches(one[1], {key: names[key] for key in levels})
        if len(found) != 1 or levels[found[0]] != ocv + dcv + damage:
            return "bad_levels"
        shifts[found[0]] = [dcv, damage]
    fighter.next_shifts = {key: moved for key, moved in shifts.items() if any(moved)}
    coming = fighter.changed(shifts=fighter.next_shifts)
    if fight.fight_kind is FightKind.OUT_OF_COMBAT or coming.shifts == fighter.derived.shifts:
        take_effect(fighter)
    told = ", ".join(
        f"{key.rpartition(' ')[2].upper()} {'/'.join(map(str, coming.allocation(key)))}"
        for key in levels
    )
    fight.emit(events.Shifted(fighter.id, "now" if fighter.next_shifts is None else "next", told))
    return None


def take_effect(fighter: Fighter) -> None:
    if fighter.next_shifts is not None:
        fighter.derived, fighter.next_shifts = fighter.changed(shifts=fighter.next_shifts), None
