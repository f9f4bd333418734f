"""Char.Builder: a player's draft, or what experience would buy, as data with running costs."""

from commands.character import abilities, spending
from commands.character.backgrounds import background_of
from commands.character.drafts import Draft
from commands.character.power_building import draft_lines
from commands.character.power_drafts import PowerDrafts
from commands.core.mush import Mush
from mush.engine.inputs import Json
from mush.rules.hero import assembling
from mush.rules.hero.costs import Pricing, for_sale
from mush.rules.hero.describe import describe
from mush.rules.hero.purchase import Section
from mush.rules.hero.sheet import Sheet
from mush.text import plain
from mush.world.objects import Obj


def client_builder(game: Mush, player: Obj) -> Json:
    draft = Draft(game, player)
    account, pricing = draft.account, draft.pricing
    if account.submitted_at is not None:
        return {"stage": "waiting", "summary": draft.running_total}
    made = account.created
    sheet = spending.derive_stats(game, player).sheet if made else draft.sheet
    shown = {
        "stage": "made" if made else "draft",
        "characteristics": [
            {**_step(pricing, sheet, stat, made), "cost": pricing.stat_cost(sheet, stat)}
            for stat in for_sale(sheet)
        ],
        "entries": _entries(pricing, sheet, made),
        "lists": _lists(sheet, made),
        "power": _power(game, player, sheet),
    }
    if made:
        balance = spending.points(account.balance)
        return shown | {"summary": f"You have {balance} of experience.", "left": account.balance}
    gained, spent = pricing.from_complications(sheet), pricing.total(sheet)
    return shown | {
        "summary": draft.running_total,
        "left": draft.budget - spent,
        "budget": draft.budget + gained,
        "verdict": account.verdict,
        "approval": game.settings.characters.approval,
        "background": plain(background_of(game, player)),
        "species": _species(pricing, sheet),
        "purchases": [
            {
                "name": (title := abilities.title(purchase)),
                "cost": pricing.purchase_cost(sheet, purchase),
                "drop": f"]+chargen/drop {title}",
            }
            for purchase in sheet.purchases
        ],
    }


def _step(pricing: Pricing, sheet: Sheet, item: str, made: bool) -> Json:
    """What they have of something, the price of one more, and the line to send for each way."""
    value, price = (
        spending.value_of(pricing, sheet, item),
        spending.next_price(pricing, sheet, item),
    )
    more = f"+buy/hero {item}" if made else f"+chargen/hero {item}=+1"
    return {
        "name": item.upper(),
        "value": value,
        "next": price,
        "more": None if price is None else more,
        "less": None if made or not value else f"+chargen/hero {item}=-1",
    }


def _entries(pricing: Pricing, sheet: Sheet, made: bool) -> list[Json]:
    return [
        {
            **_step(pricing, sheet, key, made),
            "name": entry.label,
            "text": describe(pricing.book, key, max(pricing.level(sheet, key), 1)),
            "cost": pricing.entry_cost(sheet, key),
        }
        for key, entry in pricing.book.grantable.items()
        if pricing.unit_cost(key) is not None
    ]


def _species(pricing: Pricing, sheet: Sheet) -> list[Json]:
    return [
        {
            "name": species.label,
            "text": species.description,
            "cost": pricing.species_cost(key, sheet.edition),
            "chosen": key == sheet.species,
            "command": f"+chargen/hero/species {key}",
        }
        for key, species in pricing.book.species.items()
        if pricing.package(key).playable
    ]


def _lists(sheet: Sheet, made: bool) -> list[Json]:
    """Add `: subject` and `=choices` to an item's command, as need be."""
    verb = "]+buy/hero" if made else "]+chargen/hero"
    return [
        {
            "title": word.capitalize(),
            "items": [
                {
                    "name": kind.name,
                    "cost": abilities.first_price(sheet, kind),
                    "choices": list(assembling.choices(kind)),
                    "command": f"{verb} {kind.name} {word[:-1]}",
                }
                for kind in assembling.offered(sheet.edition, section)
            ],
        }
        for word, section in assembling.LISTS.items()
        if not (made and section is Section.COMPLICATIONS)
    ]


def _power(game: Mush, player: Obj, sheet: Sheet) -> Json:
    """The effects that +power/new takes, and the draft that is being worked on."""
    shown: Json = {"effects": [kind.name for kind in assembling.effects(sheet.edition)]}
    for draft in game.part(PowerDrafts).of(player).drafts[-1:]:
        adders, modifiers = assembling.details_for(draft.focus)
        shown["lines"] = [*draft_lines(game, player, draft), *filter(None, [draft.verdict])]
        shown["details"] = [kind.name for kind in (*adders, *modifiers)]
        shown["holds_slots"] = draft.purchase.xmlid in assembling.HOLDERS
        shown["waiting"] = draft.submitted_at is not None
    return shown
