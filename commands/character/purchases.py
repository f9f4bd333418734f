"""A sheet's own purchases, as lines to show."""

from collections.abc import Collection, Iterator

from commands.core.call import Call
from commands.hero import hero_view
from mush.rules.hero.catalog import Maneuver
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.describe import maneuver_effect
from mush.rules.hero.durations import HOLDERS, is_passive, is_switched
from mush.rules.hero.play import Play, plays_of
from mush.rules.hero.powers import Power
from mush.rules.hero.pricing.catalogue import kind_of
from mush.rules.hero.pricing.totals import entries_total, section_totals, total
from mush.rules.hero.purchase import LIST, Purchase, Section
from mush.rules.hero.rolls import roll_for
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.sheet import Sheet
from mush.rules.hero.wording import SECTION_TITLES, detail_of, option_of, title_of
from mush.text import paint, wrap

_MARK = paint("[ruled]", "yellow")
_COLUMNS = "{:>4} {:>3}  "
_DEEPEST_INDENT = 4


def purchase_lines(derived: DerivedStats, sections: Collection[Section], width: int) -> list[str]:
    """Those sections that have anything, each after a blank line."""
    plays = [play for play in plays_of(derived.loadout) if play.purchase.section in sections]
    lines = []
    for section, title in SECTION_TITLES.items():
        if listed := [play for play in plays if play.purchase.section is section]:
            lines += ["", paint(_COLUMNS.format("Cost", "END") + title, "bold")]
            lines += [line for play in listed for line in _lines(derived, play, width)]
    if any(_MARK in line for line in lines):
        lines += [
            "",
            *wrap(f"{_MARK} marks what the game does not enforce. A GM rules on it.", width),
        ]
    return lines


def help_on_purchase(call: Call, name: str) -> list[str]:
    """The lines of +sheet for the reader's own purchases with this name, and what to type."""
    if not call.game.fighters.can_fight(call.actor):
        return []
    derived, lines = hero_view(call.game, call.actor).me.derived, []
    for play in plays_of(derived.loadout):
        key, entry = play.item.key, play.item.entry
        if name in (key, key.partition(" ")[2], play.item.bought.label.lower()):
            lines += _lines(derived, play, call.width)
            if isinstance(entry, Maneuver) or (isinstance(entry, Power) and not is_passive(entry)):
                lines.append(f"{_COLUMNS.format('', '')}Type: {key.upper().replace('_', ' ')}")
    return [paint(_COLUMNS.format("Cost", "END").rstrip(), "bold"), *lines] if lines else []


def points_lines(sheet: Sheet, book: Rulebook, width: int) -> list[str]:
    """What it costs in all, and by section."""
    totals = section_totals(sheet)
    said = {s: f"{SECTION_TITLES[s].lower()} {float(n):g}" for s, n in totals.items() if n}
    apart = [said.pop(s) for s in (Section.EQUIPMENT, Section.COMPLICATIONS) if s in said]
    parts = [*said.values()]
    if entries := entries_total(sheet, book):
        parts.append(f"the game's own entries {entries}")
    text = f"{total(sheet, book)} points in the {sheet.edition}th edition"
    text += f": {', '.join(parts)}." if parts else "."
    return wrap(text + f" Not counted: {', '.join(apart)}." * bool(apart), width)


def describe_purchase(derived: DerivedStats, play: Play) -> str:
    """Its name, what it does, and its adders and modifiers."""
    purchase, bought = play.purchase, play.item.bought
    title = paint(title_of(purchase), "bold")
    if not bought.carried:
        title += " (not carried)"
    elif not play.automated and purchase.xmlid != LIST:
        title += f" {_MARK}"
    details = [*_effect(derived, play)]
    for detail in (*purchase.adders, *purchase.modifiers):
        details.append(detail_of(detail, kind_of(purchase)) + f" {_MARK}" * _is_ruled(play, detail))
    inherited = (m for m in bought.modifiers if m not in purchase.modifiers and _is_ruled(play, m))
    details += [f"{modifier.label} {_MARK}" for modifier in inherited]
    if bought.price.active != bought.price.real:
        details.append(f"{bought.price.active} active points")
    if play.item.problem:
        details.append(f"it could not be read: {play.item.problem}")
    return f"{title}: {'; '.join(details)}" if details else title


def _is_ruled(play: Play, detail: Purchase) -> bool:
    """What is ruled as a whole has one mark, and not one for each detail."""
    inside = (detail, *detail.adders, *detail.modifiers)
    return play.automated and any(part in play.ruled for part in inside)


def _lines(derived: DerivedStats, play: Play, width: int) -> list[str]:
    price, is_list = play.item.bought.price, play.purchase.xmlid == LIST
    lead = _COLUMNS.format("" if is_list else price.real, price.end or "")
    lead += "  " * min(play.depth, _DEEPEST_INDENT)
    first, *rest = wrap(describe_purchase(derived, play), max(width - len(lead), 10), "  ") or [""]
    return [lead + first, *(" " * len(lead) + line for line in rest)]


def _effect(derived: DerivedStats, play: Play) -> Iterator[str]:
    purchase, key, entry = play.purchase, play.item.key, play.item.entry
    if option := option_of(purchase):
        yield option
    if (roll := roll_for(derived, key)) is not None:
        yield f"{roll}-"
    elif isinstance(entry, Maneuver):
        yield f"OCV {entry.ocv:+}, DCV {entry.dcv:+}, {maneuver_effect(entry)}"
    elif isinstance(entry, Power) and purchase.xmlid not in HOLDERS:
        yield entry.describe(derived.book.tables)
    elif purchase.xmlid == "MANEUVER":
        yield f"OCV {purchase.text('OCV', '+0')}, DCV {purchase.text('DCV', '+0')}"
        yield from filter(None, [purchase.text("EFFECT")])
    elif purchase.levels:
        yield f"{purchase.levels} level{'s' * (purchase.levels != 1)}"
    if key in derived.shifts:
        yield "{} on OCV, {} on DCV, {} on damage".format(*derived.allocation(key))
    if isinstance(entry, Power) and is_switched(entry) and key not in derived.on:
        yield "off"
    if purchase.sfx:
        yield purchase.sfx
