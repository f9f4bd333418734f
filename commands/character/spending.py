"""What creation and buying share: naming things, showing prices, and changing the real sheet."""

import math
import re
from functools import partial
from typing import TYPE_CHECKING

import attrs

from commands.character import abilities
from commands.character.accounts import Accounts
from commands.core import extensions
from commands.core.call import Call, Refusal, refusing
from commands.core.finding import find_fighter
from commands.hero import hero_view
from mush.modes import MODE_NAMES
from mush.names import pick
from mush.rules.hero.catalog import Stat
from mush.rules.hero.costs import Pricing, Unbuildable, for_sale
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.describe import describe
from mush.rules.hero.sheet import Sheet
from mush.text import table
from mush.world.objects import Kind, Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_NUMBER = re.compile(r"[+-]?[0-9]{1,6}")
_WITH_NUMBER = re.compile(r"(.*[^\s=])[\s=]+([+-]?[0-9]+)")
_LONGEST_ITEM, _LONGEST_REASON = 100, 500


def derive_stats(game: "Mush", player: Obj) -> DerivedStats:
    return hero_view(game, player).me.derived


def pricing_for(game: "Mush", player: Obj) -> Pricing:
    return Pricing(derive_stats(game, player).loadout.shared, game.part(Accounts).building)


def require_typed(call: Call) -> None:
    if call.session is None:
        raise Refusal(f"{call.command.name} must be typed by a player, not run from code.")


def one_switch(call: Call) -> str:
    chosen = call.switches.intersection(call.command.switches).difference(MODE_NAMES)
    if len(chosen) > 1:
        raise call.misused()
    return next(iter(chosen), "")


def find_player(call: Call, name: str) -> Obj:
    player = find_fighter(call.game, call.actor, name, offline=True)
    if player.kind is not Kind.PLAYER:
        raise Refusal(f"{player.name} is not a player, and has no points.")
    return player


explained = partial(refusing, Unbuildable)


def whole_number(text: str) -> int:
    if not _NUMBER.fullmatch(text):
        raise Refusal(f'"{text[:20]}" is not a whole number of up to 6 digits.')
    return int(text)


def reason_in(text: str) -> str:
    if not (reason := " ".join(text.split())):
        raise Refusal("Give a reason: the player will read it.")
    if len(reason) > _LONGEST_REASON:
        raise Refusal(f"A reason may have {_LONGEST_REASON} characters, not {len(reason)}.")
    return reason


def parse_item(pricing: Pricing, sheet: Sheet, text: str) -> tuple[str, str]:
    """A characteristic or an entry's key, and the number after it as typed, if there is one."""
    if len(text) > _LONGEST_ITEM:
        raise Refusal("That is too long to be the name of anything.")
    match = _WITH_NUMBER.fullmatch(text.strip())
    name, _, number = (match[1], "", match[2]) if match else text.partition("=")
    names: dict[str, tuple[str, ...]] = {key: (key,) for key in sheet.learned}
    names |= {key: (key, entry.label) for key, entry in pricing.book.grantable.items()}
    names |= {stat: (stat.value,) for stat in for_sale(sheet)}
    return pick(name, names, "characteristic, maneuver, skill or power"), number.strip()


def value_of(pricing: Pricing, sheet: Sheet, item: str) -> int:
    return sheet.stats[item] if isinstance(item, Stat) else pricing.level(sheet, item)


def with_value(pricing: Pricing, sheet: Sheet, item: str, value: int) -> Sheet:
    if isinstance(item, Stat):
        return pricing.with_stat(sheet, item, value)
    return pricing.with_level(sheet, item, value)


def points(amount: int) -> str:
    return f"{amount} point{'s' * (abs(amount) != 1)}"


def differences(pricing: Pricing, old: Sheet, new: Sheet) -> str:
    changes = []
    if old.species != new.species:
        known = pricing.book.species.get(new.species)
        changes.append(known.label if known else new.species)
    for item in (
        *(stat for stat in for_sale(new) if stat in old.stats),
        *sorted({*old.learned, *new.learned}),
    ):
        was, now = value_of(pricing, old, item), value_of(pricing, new, item)
        if was != now and item in pricing.book.maneuvers:
            changes.append(item.upper() if now else f"no {item.upper()}")
        elif was != now:
            changes.append(f"{item.upper()} {was} to {now}")
    titles = {abilities.title(p) for p in new.purchases}
    changes += [
        abilities.title(p) + f" +{p.levels}" * bool(p.levels)
        for p in new.purchases
        if p not in old.purchases
    ]
    changes += [f"no {t}" for t in map(abilities.title, old.purchases) if t not in titles]
    return ", ".join(changes) or "No change"


def next_price(pricing: Pricing, sheet: Sheet, item: str) -> int | None:
    """What one more would cost. None if there is no more to be had."""
    try:
        raised = with_value(pricing, sheet, item, value_of(pricing, sheet, item) + 1)
    except Unbuildable:
        return None
    if not isinstance(item, Stat):  # The purchases are slow to price, and stay as they are.
        raised, sheet = (attrs.evolve(each, purchases=()) for each in (raised, sheet))
    return max(pricing.total(raised) - pricing.total(sheet), 0)


def price_list(pricing: Pricing, sheet: Sheet, width: int) -> list[str]:
    """What one more of everything would cost."""
    book = pricing.book

    def row(item: str) -> tuple[str, int, int | str]:
        price = next_price(pricing, sheet, item)
        return item.upper(), value_of(pricing, sheet, item), "-" if price is None else price

    def rate(stat: Stat) -> str:
        limit = f" to {pricing.maximum(sheet, stat)}" * (sheet.edition == 5)
        return f"{float(pricing.each(sheet.edition, stat)):g} each{limit}"

    rows = [(*row(stat), rate(stat)) for stat in for_sale(sheet)]
    for key, entry in book.grantable.items():
        if pricing.unit_cost(key) is not None:
            level = min(pricing.level(sheet, key) + 1, pricing.top_level(key))
            rows.append((*row(key), f"{entry.label}: {describe(book, key, level)}"))
    more = "There is more: /list skills, perks, talents or complications, and help +power."
    return [*table(["", "Have", "Next", ""], rows, right=(1, 2), max_width=width), more]


def costed_sheet(pricing: Pricing, sheet: Sheet, width: int) -> list[str]:
    rows: list[tuple[object, ...]] = [
        (
            stat,
            sheet.stats[stat],
            math.floor(pricing.base(sheet, stat)),
            pricing.maximum(sheet, stat) if sheet.edition == 5 else "",
            pricing.stat_cost(sheet, stat),
        )
        for stat in for_sale(sheet)
    ]
    rows += [
        (key.upper(), n, pricing.natural(sheet, key) or "", "", pricing.entry_cost(sheet, key))
        for key, n in sheet.learned.items()
    ]
    rows += [
        (abilities.title(p), p.levels or "", "", "", pricing.purchase_cost(sheet, p))
        for p in sheet.purchases
    ]
    species = pricing.book.species.get(sheet.species)
    name = species.label if species else sheet.species
    rows.append((name, "", "", "", pricing.species_cost(sheet.species, sheet.edition)))
    lines = table(["", "Value", "Base", "Max", "Cost"], rows, right=(1, 2, 3, 4), max_width=width)
    if species and species.grants:
        natural = ", ".join(f"{key.upper()} {n}" for key, n in species.grants.items())
        lines.append(f"Natural: {natural}")
    return lines


def refit(game: "Mush", player: Obj, sheet: Sheet) -> None:
    """Wounds stay as deep as they are, and a new sheet neither wakes nor fells anyone."""
    if game.fighters.fight_of(player) is not None:
        raise Refusal(f"{player.name} is in a fight. Try again when it is over.")
    extensions.SPENDING.fire(game, player)
    game.recovery.mend(player)
    vitals, old = game.fighters.vitals(player), derive_stats(game, player).sheet
    lowest = min(
        vitals[stat.lower()] + min(sheet.stats[stat] - old.stats[stat], 0)
        for stat in (Stat.STUN, Stat.BODY)
    )
    if game.fighters.status(player).state != "ok" or lowest <= 0:
        raise Refusal(f"{player.name} is too badly hurt for that, and must recover first.")
    game.fights.edit(player, "sheet", sheet.to_json())
