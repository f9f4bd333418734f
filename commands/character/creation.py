"""Building one's own character."""

import attrs

from commands.character import abilities, careers, spending
from commands.character.backgrounds import background_of
from commands.character.drafts import Draft
from commands.character.spending import points
from commands.core.call import Call, Refusal
from commands.core.registry import command
from mush.modes import with_mode_names
from mush.rules.hero.catalog import Stat
from mush.rules.hero.sheet import Sheet, find_species
from mush.text import table

_HINT = "+chargen STR=15, /species, /list, /undo, /finish. See: help +chargen"
_WAITING = "Your draft is waiting for staff. To change it, first type: +chargen/withdraw"


@command(
    "+chargen",
    "\n<what>[=<value>]\n/species [<species>]\n/list [<list or name>]\n/drop <what>\n/undo\n/reset"
    "\n/finish [yes]"
    "\n/withdraw",
    switches=with_mode_names("species", "list", "drop", "undo", "reset", "finish", "withdraw"),
)
def chargen(call: Call) -> None:
    """Build your character from a species and a budget of points. You can do it once.

    Alone, it shows your draft. Nothing changes your sheet until you finish. For example:
      +chargen/species <name>
      +chargen DEX=18
      +chargen STR=+2
      +chargen MSTRIKE
      +chargen Stealth
      +chargen KS: Old Maps
      +chargen Hunted: The Guild=More Powerful
      +chargen/finish

    /list gives prices, /drop takes one thing out, /undo takes back the last change, and /reset
    starts afresh. Figured characteristics follow their primaries. What is above a normal maximum
    costs more. /list skills, perks, talents or complications shows more, and +power builds a power.
    /finish asks before it turns points left over into experience. Where staff approve characters,
    /finish submits the draft with your +background, and /withdraw takes it back.

    A rule set that is played in missions has a sheet of its own. In one of its rooms, or with its
    name as a switch, +chargen shows what you can choose, and each change takes effect at once.
    """
    spending.require_typed(call)
    if rules := careers.meant(call):
        careers.chargen(call, rules)
        return
    draft, switch, text = Draft(call.game, call.actor), spending.one_switch(call), call.text.strip()
    if draft.account.created:
        raise Refusal("Your character is already made. It grows with experience: see +buy.")
    takes_text = switch in ("", "species", "drop", "list") or (switch, text) == ("finish", "yes")
    if (switch == "drop" and not text) or (text and not takes_text):
        raise call.misused()
    waiting = draft.account.submitted_at is not None
    with careers.explained():
        if switch == "list" and text:
            call.show(abilities.listing(draft.sheet, text, call.width))
        elif switch == "list":
            prices = spending.price_list(draft.pricing, draft.sheet, call.width)
            call.show([*prices, draft.running_total])
        elif switch == "species" and not text:
            _list_species(call, draft)
        elif not (switch or text):
            notes = filter(None, (draft.account.verdict, _WAITING if waiting else _HINT))
            call.show([*draft.lines(call.width), *notes])
        elif switch == "withdraw":
            if not waiting:
                raise Refusal("Your draft is not waiting for staff.")
            draft.stop_waiting(call.actor, "Withdrawn.")
            call.tell("Your draft is withdrawn, and you can change it again.")
        elif waiting:
            raise Refusal(_WAITING)
        elif switch == "finish":
            _finish(call, draft)
        else:
            old = draft.sheet
            _edit(draft, switch, text)
            changes = spending.differences(draft.pricing, old, draft.sheet)
            call.tell(f"{changes}. {draft.running_total}")


def _edit(draft: Draft, switch: str, text: str) -> None:
    pricing, sheet = draft.pricing, draft.sheet
    if switch == "undo":
        draft.undo()
    elif switch == "reset":
        draft.change(draft.start())
    elif switch == "species":
        species = find_species(pricing.book, text)
        if closed := pricing.closed(species):
            raise Refusal(closed)
        draft.change(sheet if species == sheet.species else _as_species(draft, species))
    elif switch == "drop" and (
        abilities.has(sheet, text) or abilities.is_meant(pricing, sheet, text)
    ):
        draft.change(abilities.dropped(sheet, text))
    elif abilities.is_meant(pricing, sheet, text):
        draft.change(abilities.taken(pricing, sheet, text))
    else:
        item, number = spending.parse_item(pricing, sheet, text)
        if switch == "drop":
            value = int(pricing.base(sheet, item)) if isinstance(item, Stat) else 0
        else:
            value = spending.whole_number(number := number or "+1")
            if number[0] in "+-":
                value += spending.value_of(pricing, sheet, item)
        draft.change(spending.with_value(pricing, sheet, item, value))


def _as_species(draft: Draft, species: str) -> Sheet:
    """Characteristics that have not been touched become those that the new species starts with."""
    sheet, known = draft.sheet, draft.sheet.species in draft.pricing.book.species
    changed = draft.pricing.as_species(sheet, species)
    if known and sheet.stats == draft.start(sheet.species).stats:
        return attrs.evolve(changed, stats=draft.start(species).stats)
    return changed


def _list_species(call: Call, draft: Draft) -> None:
    rows = []
    for key, species in draft.pricing.book.species.items():
        if (package := draft.pricing.package(key)).playable:
            traits = [f"{stat} {n:+d}" for stat, n in package.adjust.items() if n]
            traits += [f"{name.upper()} {n}" for name, n in species.grants.items()]
            about = f"{species.description} {', '.join(traits)}".strip()
            rows.append(
                (species.label, draft.pricing.species_cost(key, draft.sheet.edition), about)
            )
    call.show(table(["Species", "Cost", ""], rows, right=(1,), max_width=call.width))


def _finish(call: Call, draft: Draft) -> None:
    game, account = call.game, draft.account
    if not account.drafts:
        raise Refusal("You have not begun a draft. Type: +chargen")
    if (left := draft.check()) and not (account.asked or call.text):
        account.asked = True
        call.tell(
            f"You have {points(left)} unspent, which would become experience. To finish anyway,"
            " type +chargen/finish again. To see what they would buy: +chargen/list"
        )
    elif game.settings.characters.approval:
        written = background_of(game, call.actor)
        if not written and game.settings.characters.background_required:
            raise Refusal("Staff need a background too. Type: +background/set <your story>")
        draft.submit()
        call.tell("Your draft is submitted. You will be told what staff decide.")
        if not written:
            call.tell("It has no background. To add one: +chargen/withdraw, then +background/set")
    else:
        draft.adopt(call.actor)
        account.verdict = ""
        call.tell(f"Your character is made: see +sheet. You have {points(account.balance)} to use.")
