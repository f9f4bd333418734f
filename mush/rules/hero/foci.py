"""The foci of a sheet: the things that its purchases work through, and which of them share one."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

import attrs

from mush.rules.hero.bought import Bought
from mush.rules.hero.purchase import COMPOUND, Purchase

if TYPE_CHECKING:
    from mush.rules.hero.loadout import Item

FOCUS = "FOCUS"
# Where a focus is when it is not in use: with its owner, at their feet, or anywhere else.
STOWED, FALLEN, GONE = "stowed", "fallen", "gone"
LOCKED = "locked"  # Of a purchase whose owner does not pass its lock.
NO_FOCUS = "no_focus"

_KINDS = ("OAF", "OIF", "IAF", "IIF")
_BY_VALUE = {Fraction(-1): "OAF", Fraction(-1, 2): "OIF", Fraction(-1, 4): "IIF"}
_LONGEST_NAME = 32


@attrs.frozen
class Focus:
    """One thing, and the purchases that are gone without it."""

    label: str
    kind: str  # Such as OAF.
    keys: tuple[str, ...] = ()

    @property
    def obvious(self) -> bool:
        return self.kind[0] == "O"

    @property
    def accessible(self) -> bool:
        return self.kind[1] == "A"


def kind_of(written: Purchase | None) -> str | None:
    """OAF, OIF, IAF or IIF, if this is a Focus. An old file may give only its words or value."""
    if written is None or written.xmlid != FOCUS or written.problem:
        return None
    said = f"{written.option} {written.option_alias} {written.alias}".upper().split()
    named = next((word for word in said if word in _KINDS), None)
    return named or _BY_VALUE.get(written.base or Fraction(0))


def _things(bought: Bought) -> Iterator[tuple[object, Focus]]:
    """Each focus that it needs, after what tells that one from the sheet's others."""
    bearers: dict[str, tuple[Bought, Purchase]] = {}  # By kind, the outermost.
    above: Bought | None = bought
    while above is not None:
        if (written := above.purchase.modifier(FOCUS)) and (kind := kind_of(written)):
            bearers[kind] = above, written
        above = above.holder
    for kind, (bearer, written) in bearers.items():
        if bearer.holder and bearer.holder.purchase.xmlid == COMPOUND:
            yield bearer.holder, Focus(written.text("COMMENTS") or bearer.holder.label, kind)
        elif name := written.text("COMMENTS").strip():
            yield (name.casefold(), kind), Focus(name, kind)
        else:
            yield bearer, Focus(bearer.label, kind)


def foci_of(items: Mapping[str, "Item"]) -> dict[str, Focus]:
    """By a key such as "focus ray_gun", in the sheet's order."""
    found: dict[object, Focus] = {}
    for key, item in items.items():
        for thing, focus in _things(item.bought) if item.bought.carried else ():
            focus = found.get(thing, focus)
            found[thing] = attrs.evolve(focus, keys=(*focus.keys, key))
    foci: dict[str, Focus] = {}
    for focus in found.values():
        name = "_".join(re.findall(r"[^\W_]+", focus.label.casefold()))[:_LONGEST_NAME] or "thing"
        key, count = f"focus {name}", 1
        while key in foci:
            count += 1
            key = f"focus {name}_{count}"
        foci[key] = focus
    return foci


def withheld_by(absent: Mapping[str, str], foci: Mapping[str, Focus]) -> dict[str, str]:
    """The refusal for each purchase that is locked or lacks its focus, and for unworn armour."""
    withheld = {key: LOCKED for key, why in absent.items() if why == LOCKED}
    withheld |= {key: STOWED for key, why in absent.items() if why == STOWED and " " not in key}
    return withheld | {key: NO_FOCUS for name in absent if name in foci for key in foci[name].keys}
