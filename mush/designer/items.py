"""What an import says of each purchase: its cost, and whether the game enforces it."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction

from mush.engine.inputs import Json
from mush.rules.hero.bought import all_bought
from mush.rules.hero.catalog import Stat
from mush.rules.hero.loadout import Item
from mush.rules.hero.play import AUTOMATED, RULED, Play, play_of
from mush.rules.hero.purchase import Purchase, Section
from mush.rules.hero.wording import SECTION_TITLES, detail_of, title_of


def unplayed(purchases: Iterable[Purchase], stats: Mapping[Stat, int]) -> Iterator[Item]:
    """Purchases that are in no sheet's loadout."""
    for bought in all_bought(purchases, stats):
        purchase = bought.purchase
        yield Item(bought, "", None, (*purchase.adders, *bought.modifiers), purchase.problem)


def in_totals(characteristics: Iterable[Purchase], stats: Mapping[Stat, int]) -> list[Play]:
    """The characteristics that were bought up or down, and that a sheet has only as totals."""
    return [play_of(item) for item in unplayed((c for c in characteristics if c.levels), stats)]


def _number(cost: Fraction) -> float:
    return int(cost) if cost.denominator == 1 else float(cost)


def to_json(play: Play) -> Json:
    bought, purchase = play.item.bought, play.purchase
    modifiers = [
        {"xmlid": modifier.xmlid, "play": AUTOMATED if play.enforces(modifier) else RULED}
        for modifier in purchase.modifiers
    ]
    return {
        "id": purchase.id,
        "xmlid": purchase.xmlid,
        "name": title_of(purchase),
        "section": purchase.section.value,
        "parent": bought.holder and bought.holder.purchase.id,
        "active": _number(bought.price.exact_active),
        "real": _number(bought.price.exact_real),
        "end": bought.price.end,
        "play": AUTOMATED if play.automated else RULED,
        "modifiers": modifiers,
        "ruled": [detail_of(detail) for detail in play.ruled] if play.automated else [],
        "carried": bought.carried,
        "problem": play.item.problem or None,
    }


def lines(plays: Iterable[Play]) -> Iterator[str]:
    """The purchases by how they are played. Bare totals are left to the characteristics' line."""
    listed = [play for play in plays if play.item.key or not play.automated]
    sound = [play for play in listed if not play.item.problem]
    carried = [play for play in sound if play.item.bought.carried]
    yield from _by_section("Automated", [play for play in carried if play.automated])
    if partly := [play for play in carried if play.automated and play.ruled]:
        yield "Of those, a GM rules on:"
        for play in partly:
            yield f"- {title_of(play.purchase)}: {', '.join(map(detail_of, play.ruled))}"
    yield from _by_section("Ruled by a GM", [play for play in carried if not play.automated])
    yield from _by_section("Not carried", [p for p in sound if not p.item.bought.carried])
    if broken := [play for play in listed if play.item.problem]:
        yield f"Problems ({len(broken)}), kept and ruled by a GM:"
        yield from (f"- {title_of(play.purchase)}: {play.item.problem}" for play in broken)


def _by_section(title: str, plays: list[Play]) -> Iterator[str]:
    if plays:
        yield f"{title} ({len(plays)}):"
    sections: dict[Section, list[str]] = {}
    for play in plays:
        sections.setdefault(play.purchase.section, []).append(title_of(play.purchase))
    for section, titles in sections.items():
        yield f"- {SECTION_TITLES[section]}: {', '.join(titles)}"
