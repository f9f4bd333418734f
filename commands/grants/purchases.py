"""Finding one of a sheet's purchases by name, and taking it off the sheet."""

import attrs

from commands.core.call import Refusal
from mush.rules.hero.bought import Bought
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.sheet import Sheet
from mush.rules.hero.wording import title_of
from mush.text import listed


def purchase_named(derived: DerivedStats, text: str) -> Bought | None:
    """Only a whole name will do, as taking the wrong one cannot be undone."""
    wanted, found = " ".join(text.casefold().split()), {}
    for key, item in derived.loadout.items.items():
        purchase, word = item.bought.purchase, key.partition(" ")[2]
        if wanted == key:
            return item.bought
        names = (word, purchase.label, purchase.input, title_of(purchase))
        if wanted in (name.casefold() for name in names):
            found[key] = item.bought
    # A compound power's parts go by its name.
    found = {key: b for key, b in found.items() if b.holder not in found.values()}
    if len(found) > 1:
        choices = listed((f'"{key}" for {title_of(b.purchase)}' for key, b in found.items()), "or")
        raise Refusal(f"More than one purchase has that name. Give {choices}.")
    return next(iter(found.values()), None)


def without_purchase(sheet: Sheet, gone: Bought) -> Sheet:
    """`gone` may be of an equal sheet, so it is found by value and by what holds it."""
    old, new = gone.purchase, tuple[Purchase, ...]()
    while gone.holder is not None:
        gone = gone.holder
        parts = _replaced(gone.purchase.parts, old, new)
        old, new = gone.purchase, (attrs.evolve(gone.purchase, parts=parts),)
    return attrs.evolve(sheet, purchases=_replaced(sheet.purchases, old, new))


def _replaced(
    among: tuple[Purchase, ...], old: Purchase, new: tuple[Purchase, ...]
) -> tuple[Purchase, ...]:
    at = among.index(old)
    return (*among[:at], *new, *among[at + 1 :])
