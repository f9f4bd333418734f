"""Building a power, step by step, and staff's answer to it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from commands.character import careers, spending
from commands.character.drafts import ask_approval
from commands.character.power_drafts import (
    PowerDraft,
    PowerDrafts,
    approve_power,
    quote,
    sheet_in_use,
)
from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter
from commands.core.registry import command
from commands.core.staff import require_duty, require_impartial
from mush.names import pick
from mush.rules.hero import assembling, loadout
from mush.rules.hero.bought import Bought
from mush.rules.hero.costs import marked
from mush.rules.hero.pricing import modifier_value
from mush.rules.hero.pricing.catalogue import find, kind_of
from mush.rules.hero.purchase import ELEMENTAL_CONTROL, FRAMEWORKS, MULTIPOWER, Purchase, Section
from mush.text import plain, table, wrap
from mush.world.duties import Duty, may
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_STEPS = ("set", "add", "remove", "name", "sfx", "about")
_SLOT_KINDS = ("fixed", "variable")
_HINT = "Next: +power/set, /add, /name, /sfx or /submit. +power/choices lists what they take."


@command(
    "+power",
    "[<number>]\n/new [<effect>[=<choices>]]\n/edit <power>\n/choices [<adder or modifier>]"
    "\n/set <choices>\n/add <adder or modifier>[: <words>][=<choices>]\n/remove <what>"
    "\n/name <name>\n/sfx <special effect>\n/about <subject>\n/slot <effect>[=<choices>]"
    "\n/slot <number>\n/list\n/submit\n/withdraw\n/discard [<number>]",
    switches=(*_STEPS, "new", "edit", "choices", "slot", "list", "submit", "withdraw", "discard"),
)
def power(call: Call) -> None:
    """Build a power for staff to approve. Each step shows its cost and END. For example:
      +power/new Blast=8
      +power/about ED
      +power/add Armor Piercing
      +power/add Charges=4
      +power/name Fire Bolt
      +power/submit

    /new alone lists the effects, and /choices what the draft can take. /about gives what it works
    on: PD or ED for an attack, or a characteristic for a Drain. /edit begins a new version of a
    power that you have. A number opens one of the drafts that /list shows.

    For a Multipower, type +power/new Multipower=<reserve> and then +power/slot <effect> for each
    slot. /slot with a number goes to that slot, or with 0 to the whole. /set fixed or /set variable
    changes a slot's kind, and /remove slot drops it. An Elemental Control, a Variable Power Pool
    and a Compound Power take their parts in the same way.

    An Endurance Reserve takes its REC as in +power/new Endurance Reserve=40, REC 5. A wall takes
    its size as in +power/set length 4, height 2.

    Approval charges your +chargen draft or, once that is finished, your experience.
    """
    spending.require_typed(call)
    drafts, me, text = call.game.part(PowerDrafts), call.actor, plain(call.text).strip()
    switch, sheet = spending.one_switch(call), sheet_in_use(call.game, me)
    with careers.explained():
        if switch in ("new", "slot") and not text:
            names = ", ".join(kind.name for kind in assembling.effects(sheet.edition))
            call.show([*wrap(names, call.width), f"Type: +power/{switch} <effect>[=<levels>]"])
            return
        if switch == "list":
            _list(call, [(me, draft) for draft in drafts.of(me).drafts], "You have no drafts.")
            return
        if switch == "new":
            drafts.begin(me, _effect(sheet.edition, text))
        elif switch == "edit":
            own = {p: (p.label,) for p in sheet.purchases if p.section is Section.POWERS}
            drafts.begin(me, pick(text, own, "power of yours"), replaces=True)
        draft = _draft(call.game, me, text if switch in ("", "discard") else "")
        if switch == "choices":
            call.show(_choices(draft.focus, text, call.width))
            return
        if switch == "discard":
            drafts.discard(me, draft)
            call.tell(f"Draft {draft.number} is discarded.")
            return
        if not switch:
            drafts.of(me).drafts.sort(key=lambda each: each is draft)
        elif switch == "withdraw":
            drafts.stop_waiting(me, draft, "Withdrawn.")
        elif draft.submitted_at is not None:
            raise Refusal("That draft is waiting for staff. To change it, type: +power/withdraw")
        elif switch == "submit":
            _submit(call, draft)
        elif switch in ("slot", *_STEPS):
            _step(call, draft, switch, text)
    drafts.save(me)
    hint = _HINT if draft.submitted_at is None else "It is waiting for staff."
    call.show([*draft_lines(call.game, me, draft), *filter(None, [draft.verdict]), hint])


def _draft(game: "Mush", player: Obj, number: str) -> PowerDraft:
    wanted = spending.whole_number(number) if number else None
    for draft in reversed(game.part(PowerDrafts).of(player).drafts):
        if wanted in (None, draft.number):
            return draft
    raise Refusal("There is no such draft. +power/new begins one, and +power/list shows yours.")


def _effect(edition: int, text: str) -> Purchase:
    name, _, terms = text.partition("=")
    kind = assembling.choose(name, assembling.effects(edition), "effect")
    terms = terms or "30" * (kind.xmlid in FRAMEWORKS)
    return assembling.with_terms(kind, kind.purchase(section=Section.POWERS), terms)


def _step(call: Call, draft: PowerDraft, switch: str, text: str) -> None:
    whole, part, slot = draft.purchase, draft.focus, draft.slot
    parts, (name, _, terms) = list(whole.parts), text.partition("=")
    if not text:
        raise call.misused()
    if switch == "slot":
        if whole.xmlid not in assembling.HOLDERS and not (parts and text.isdecimal()):
            raise Refusal("Only a framework or a compound power has slots. See: help +power")
        if text.isdecimal():
            if (slot := spending.whole_number(text)) > len(parts):
                raise Refusal(f"It has no slot {slot}.")
            draft.slot = slot
            return
        part = marked(_effect(whole.edition, text), "ULTRA_SLOT", whole.xmlid == MULTIPOWER)
        if part.xmlid in assembling.HOLDERS or len(parts) >= assembling.MOST_SLOTS:
            raise Refusal(f"It may hold {assembling.MOST_SLOTS} slots, each a plain power.")
        parts.append(part)
        slot = len(parts)
    elif slot and (switch, text.lower()) == ("remove", "slot"):
        del parts[slot - 1]
        part, slot = attrs.evolve(whole, parts=tuple(parts)), 0
    elif slot and whole.xmlid == MULTIPOWER and switch == "set" and text.lower() in _SLOT_KINDS:
        part = marked(part, "ULTRA_SLOT", text.lower() == "fixed")
    elif switch == "set":
        part = assembling.with_terms(find(part.edition, part.xmlid) or kind_of(part), part, text)
    elif switch == "add":
        part = assembling.with_detail(part, name, terms)
    elif switch == "remove":
        part = assembling.without_detail(part, text)
    elif switch == "about":
        part = assembling.with_subject(part, text)
    elif switch == "name":
        part = attrs.evolve(part, name=assembling.own_words(text))
    else:
        part = attrs.evolve(part, sfx=assembling.own_words(text))
    if slot:
        parts[slot - 1] = part
        part = attrs.evolve(whole, parts=tuple(parts))
    draft.stored, draft.slot = part.to_json(), slot


def _choices(part: Purchase, text: str, width: int) -> Iterator[str]:
    adders, modifiers = assembling.details_for(part)
    kind = assembling.choose(text, [*adders, *modifiers], "detail") if text else kind_of(part)
    yield f"+power/add {kind.name}= takes:" if text else "+power/set takes:"
    yield from [f"  {line}" for line in assembling.choices(kind)] or ["  nothing"]
    if not text:
        yield from wrap("+power/add takes: " + ", ".join(m.name for m in modifiers), width, "  ")
        yield "For the choices that one of those has: +power/choices <name>"


def _named(part: Purchase) -> str:
    size = part.base if part.xmlid in (MULTIPOWER, ELEMENTAL_CONTROL) else part.levels
    said = (part.alias, size, part.option_alias, part.input, part.sfx)
    return " ".join(map(str, filter(None, said)))


def draft_lines(game: "Mush", player: Obj, draft: PowerDraft) -> Iterator[str]:
    whole = Bought(draft.purchase, sheet_in_use(game, player).stats)
    for at, bought in enumerate((whole, *whole.parts)):
        part, item = bought.purchase, loadout.read(bought)
        place = f"{'>' if at == draft.slot else ' '} Slot {at}" if at else f"Draft {draft.number}"
        yield f"{place}: {part.name or 'unnamed'}, {_named(part)}: {bought.price}."
        for detail in (*part.adders, *part.modifiers):
            value = f" ({float(modifier_value(detail, bought)):+g})" * (detail in part.modifiers)
            yield "    " + ", ".join(map(_named, (detail, *detail.adders))) + value
        ruled = [each.label for each in item.ruled] if item.entry else ["all of it"]
        if ruled and part.xmlid not in assembling.HOLDERS:
            yield f"    Left to a GM: {', '.join(ruled)}."
    try:
        _, price, means = quote(game, player, draft)
        yield f"It would cost {spending.points(price)}, of the {means} there are to spend."
    except Refusal as refusal:
        yield str(refusal)


def _submit(call: Call, draft: PowerDraft) -> None:
    game = call.game
    _, price, means = quote(game, call.actor, draft)
    if price > max(means, 0):
        raise Refusal(f"That costs {spending.points(price)}, and you have {means}.")
    drafts, name = game.part(PowerDrafts).of(call.actor), call.actor.name
    text = f"{name} submits a power. See: @review {name}/{drafts.begun + 1}"
    draft.request = ask_approval(game, call.actor, f"Power: {draft.purchase.label}", text)
    draft.submitted_at, draft.verdict = game.services.now(), ""
    drafts.begun = draft.number = drafts.begun + 1  # So that staff approve only what they read.


def _list(call: Call, found: list[tuple[Obj, PowerDraft]], empty: str) -> None:
    rows = [
        (f"{player.name}/{d.number}", d.purchase.label, "waiting" * (d.submitted_at is not None))
        for player, d in found
    ]
    call.show(table(["Draft", "Power", ""], rows, max_width=call.width) if rows else [empty])


@command(
    "@review",
    "[<player>/<number>]\n/approve <player>/<number>\n/deny <player>/<number>=<reason>"
    "\n/grant <name>[=<number>]",
    switches=("approve", "deny", "grant"),
    duty=(Duty.APPROVE, Duty.GRANT),
)
def review_powers(call: Call) -> None:
    """List the built powers that wait for approval, read one, or approve or deny it.

    Approval charges the player's +chargen draft, or their experience once that is finished. /grant
    gives anyone one of your own +power drafts for nothing, and @revoke takes it back.
    """
    game, switch, drafts = call.game, spending.one_switch(call), call.game.part(PowerDrafts)
    name, _, number = call.left.partition("/")
    require_duty(call, Duty.GRANT if switch == "grant" else Duty.APPROVE)
    if not (switch or name):
        _list(call, drafts.waiting(), "No power is waiting for approval.")
        return
    if switch == "grant" and name:
        _grant(call, find_fighter(game, call.actor, name, offline=True))
        return
    if not number:
        raise call.misused()
    player = spending.find_player(call, name)
    draft = _draft(game, player, number.strip())
    if not switch:
        call.show(draft_lines(game, player, draft))
        return
    if draft.submitted_at is None:
        raise Refusal("That draft is not waiting for approval.")
    require_impartial(call, player)
    if switch == "approve":
        news = f"{call.actor.name} approves {approve_power(game, player, draft, call.actor)}"
    else:
        reason = spending.reason_in(plain(call.right_words()))
        news = f"{call.actor.name} denies {draft.purchase.label}: {reason}"
        drafts.stop_waiting(call.actor, draft, f"Denied: {reason}")
        draft.verdict = news
        game.audit(call.actor, player.name, f"@review: {news}")
    call.tell(news)
    drafts.of(player).news.append(news)
    drafts.save(player)
    drafts.give_news(player)


def _grant(call: Call, subject: Obj) -> None:
    require_impartial(call, subject)
    game, built = call.game, _draft(call.game, call.actor, call.right.strip()).purchase
    sheet, pricing = spending.derive_stats(game, subject).sheet, spending.pricing_for(game, subject)
    with spending.explained():
        spending.refit(game, subject, pricing.with_purchase(sheet, built, granted=True))
    game.audit(call.actor, subject.name, f"@review: Granted {built.label}")
    call.tell(f"Granted {built.label} to {subject.name}.")
    game.sessions.announce(subject, f"{call.actor.name} grants you {built.label}. See +sheet.")


@extensions.CONNECTED
def _greet(game: "Mush", player: Obj) -> None:
    game.part(PowerDrafts).give_news(player)
    if may(player, Duty.APPROVE) and (waiting := game.part(PowerDrafts).waiting()):
        game.sessions.announce(player, f"Powers waiting for approval: {len(waiting)}. See @review")
