"""How a sheet's powers bear on one another: compounds, links, slots and reserves."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from mush.rules.hero import durations, slots
from mush.rules.hero.bought import Bought
from mush.rules.hero.powers import Power
from mush.rules.hero.purchase import COMPOUND

if TYPE_CHECKING:
    from mush.rules.hero.loadout import Item

RESERVE = "ENDURANCERESERVE"


def compound_of(bought: Bought | None) -> Bought | None:
    holder = bought and bought.holder
    return holder if holder and holder.purchase.xmlid == COMPOUND else None


def partner_of(bought: Bought, among: Mapping[str, Bought]) -> list[str]:
    """The keys of the power that it is Linked to, or of that power's parts."""
    if (link := bought.modifier("LINKED")) is None:
        return []
    wanted, name = link.text("LINKED_ID"), link.option_alias.casefold()
    others = {
        key: (other, *filter(None, [compound_of(other)]))
        for key, other in among.items()
        if other is not bought
    }
    found = [k for k, o in others.items() if wanted and any(b.purchase.id == wanted for b in o)]
    found = found or [k for k, o in others.items() if any(b.label.casefold() == name for b in o)]
    if not found and (whole := compound_of(bought)):
        found = [key for key, (other, *_) in others.items() if other.holder is whole]
    return found


class Arrangement:
    """Worked out once for a sheet. Every key is that of a purchase that is a power."""

    def __init__(self, items: Mapping[str, "Item"]) -> None:
        powers = {
            key: item.entry
            for key, item in items.items()
            if isinstance(item.entry, Power) and item.bought.purchase.xmlid not in durations.HOLDERS
        }
        self._powers, bought = powers, {key: items[key].bought for key in powers}
        self.slots = {key: slot for key, b in bought.items() if (slot := slots.slot_of(b))}
        # Those that are used or switched as one, the leading part first.
        self.groups: dict[str, tuple[str, ...]] = {}
        self.needs: dict[str, str] = {}  # The power that must be on for a Linked one to work.
        self.bound: dict[str, tuple[str, ...]] = {}  # The Linked attacks that go with an attack.
        self.unlinked: list[str] = []  # Those that are Linked to nothing that the game plays.
        self.tardy = frozenset(key for key, own in bought.items() if _is_delayed(own))
        for key, own in bought.items():
            whole = compound_of(own)
            kin = [k for k, b in bought.items() if whole and b.holder is whole]
            if len(group := [k for k in kin if self._kind(k) == self._kind(key)]) > 1:
                self.groups[key] = tuple(sorted(group, key=lambda k: not self._harms(k)))
            partners = partner_of(own, bought)
            if own.modifier("LINKED") and not partners:
                self.unlinked.append(key)
            self._link(key, [k for k in partners if k not in group and not self._follows(k, key)])
        lockouts = [key for key, own in bought.items() if own.modifier("LOCKOUT")]
        self.locks_out = {
            key: rivals
            for key in (bought if lockouts else ())
            if (rivals := [k for k in bought if self._clash(key, k, lockouts, bought)])
        }
        self.reserves = {k: b.purchase.levels for k, b in bought.items() if _is_reserve(b)}
        self.draws_on_both = {k for k, b in bought.items() if b.modifier("ENDRESERVEOREND")}
        self.draws_on = {
            key: next(iter(self.reserves))
            for key, own in bought.items()
            if self.reserves and (key in self.draws_on_both or _uses_reserve(own))
        }

    def _kind(self, key: str) -> tuple[bool, ...]:
        power = self._powers[key]
        return power.is_attack, power.is_support, durations.is_switched(power)

    def _harms(self, key: str) -> bool:
        return not hasattr(self._powers[key], "per_die")

    def _follows(self, key: str | None, leader: str) -> bool:
        """Of powers that are Linked in a ring, the last leads."""
        while key is not None and key != leader:
            key = self.needs.get(key)
        return key == leader

    def _link(self, key: str, partners: list[str]) -> None:
        alike = [other for other in partners if self._kind(other) == self._kind(key)]
        if alike and not durations.is_passive(self._powers[key]):
            self.bound[alike[0]] = (*self.bound.get(alike[0], ()), key)
            self.needs[key] = alike[0]
        elif passive := [other for other in partners if durations.is_passive(self._powers[other])]:
            self.needs[key] = passive[0]
        elif partners:
            self.needs[key] = partners[0]

    def _clash(self, one: str, other: str, lockouts: list[str], of: Mapping[str, Bought]) -> bool:
        """Lockout shuts out the rest of its framework, or else the powers that take effort."""
        if one == other or other in self.groups.get(one, ()):
            return False
        for locker, rest in ((one, other), (other, one)):
            if locker in lockouts:
                framework, power = of[locker].framework, self._powers[rest]
                effort = not (durations.is_passive(power) and durations.is_persistent(power))
                if of[rest].framework is framework if framework else effort:
                    return True
        return False


def _is_delayed(bought: Bought) -> bool:
    slow = bought.modifier("EXTRATIME")
    return slow is not None and (slow.option == "PHASE" or bool(slow.adder("DELAYEDPHASE")))


def _is_reserve(bought: Bought) -> bool:
    return bought.purchase.xmlid == RESERVE


def _uses_reserve(bought: Bought | None) -> bool:
    return bought is not None and (
        bought.purchase.flag("USE_END_RESERVE") or _uses_reserve(bought.holder)
    )
