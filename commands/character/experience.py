"""Reading, awarding and spending experience."""

from collections.abc import Sequence
from datetime import UTC, datetime

from commands.character import abilities, careers, spending
from commands.character.accounts import LEDGER, Accounts
from commands.character.activity import Activity
from commands.character.spending import points
from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.core.staff import require_impartial
from commands.hero import open_sheet
from mush.modes import MODE_NAMES, with_mode_names
from mush.rules.hero.costs import Pricing
from mush.rules.hero.purchase import Section
from mush.rules.hero.sheet import Sheet
from mush.text import heading, plain, table
from mush.world.duties import Duty
from mush.world.objects import Obj
from mush.world.saved import JournalRow

_RECENT_LINES, _MOST_LINES = 10, 500


@command("+xp", "[<name>]\n/ledger [<name>]", switches=with_mode_names("ledger"), harmless=True)
def experience(call: Call) -> None:
    """Your experience points, and where the latest came from and went. /ledger goes further back.

    You earn them by being online and active. Idling, repeating lines and running softcode earn
    nothing. Spend them with +buy. Staff can name anyone.

    In a room for missions, or with a rule set's name as a switch, it shows your level there.
    """
    spending.require_typed(call)
    if rules := careers.meant(call):
        careers.show_progress(call, rules)
        return
    player = spending.find_player(call, call.text) if call.text else call.actor
    open_sheet(call, player, "experience")
    game, account = call.game, call.game.part(Accounts).of(player)
    limit = _MOST_LINES if "ledger" in call.switches else _RECENT_LINES
    summary = [
        heading(f"{player.name}: experience", call.width),
        f"{points(account.balance)} to spend; {account.spent} spent.",
        *_progress(call, player),
    ]

    def show(found: Sequence[JournalRow]) -> None:
        rows = []
        for row in reversed(found):
            amount, balance, reason = row.text.split(" ", 2)
            day = f"{datetime.fromtimestamp(row.time, UTC):%Y-%m-%d}"
            rows.append((day, amount, balance, row.actor, reason))
        headers = ["Date", "Points", "Balance", "By", "For"]
        ledger = table(headers, rows, right=(1, 2), max_width=call.width) if rows else []
        call.show([*summary, *ledger, heading("", call.width)])

    subject = account.ledger
    call.later(lambda: game.services.read_journal(LEDGER, subject=subject, limit=limit), show)


def _progress(call: Call, player: Obj) -> list[str]:
    activity, settings = call.game.part(Activity), call.game.settings.characters
    cap, tally = activity.cap_reached(player), activity.tally(player)
    minutes = f"{int(tally.seconds // 60)} of {settings.minutes_per_point:g} active minutes"
    return [
        f"Earned {tally.today} of {settings.daily_cap} today, "
        f"and {tally.this_week} of {settings.weekly_cap} this week.",
        f"The {cap} cap is reached." if cap else f"Next point: {minutes}.",
    ]


@command("@award", "<name>=<points>/<reason>", switches=MODE_NAMES, duty=Duty.AWARD)
def award(call: Call) -> None:
    """Give a player experience points, or with a minus sign take unspent ones back.

    The reason goes in their ledger. Awards do not count toward the caps. For example:
      @award Ann=3/Ran the tournament

    In a room for missions, or with a rule set's name as a switch, it goes to that sheet.
    """
    name, (number, slash, why) = call.left, plain(call.right_words()).partition("/")
    if not (name and slash):
        raise call.misused()
    player, accounts = spending.find_player(call, name), call.game.part(Accounts)
    require_impartial(call, player)
    amount, reason = spending.whole_number(number.strip()), spending.reason_in(why)
    if amount == 0:
        raise Refusal("An award of 0 points would change nothing.")
    if rules := careers.meant(call):
        careers.award(call, rules, player, amount, reason)
        return
    if (balance := accounts.of(player).balance) + amount < 0:
        raise Refusal(f"{player.name} has only {points(balance)} to take back.")
    accounts.post(player, amount, reason, call.actor)
    change = f"{player.name}'s experience goes from {balance} to {balance + amount}: {reason}"
    call.game.audit(call.actor, player.name, f"@award: {change}")
    call.tell(change)
    if player is not call.actor:
        does = f"awards you {points(amount)}" if amount > 0 else f"takes back {points(-amount)}"
        call.game.sessions.announce(player, f"{call.actor.name} {does}: {reason}")


@command(
    "+buy",
    "\n<what> [<how many>]\n/preview <what> [<how many>]",
    switches=with_mode_names("list", "preview"),
)
def buy(call: Call) -> None:
    """Spend experience on a characteristic, maneuver, skill or power. Alone, it lists prices.

    A purchase is final, and cannot be made in a fight. /preview shows the price and all that
    would change, and spends nothing. For example:
      +buy MSTRIKE
      +buy Stealth
      +buy/list skills
      +buy/preview DEX 2

    In a room for missions, or with a rule set's name as a switch, it spends that sheet's points.
    """
    spending.require_typed(call)
    if rules := careers.meant(call):
        careers.buy(call, rules)
        return
    game, player, switch = call.game, call.actor, spending.one_switch(call)
    accounts, pricing = game.part(Accounts), spending.pricing_for(game, player)
    account, old = accounts.of(player), spending.derive_stats(game, player).sheet
    if switch == "list" and call.text:
        call.show(abilities.listing(old, plain(call.text).strip(), call.width))
        return
    if not call.text:
        prices = spending.price_list(pricing, old, call.width)
        call.show([*prices, f"You have {points(account.balance)}. Try: +buy/preview <what>"])
        return
    with careers.explained():
        new, item = _raised(pricing, old, plain(call.text))
    price = max(pricing.total(new) - pricing.total(old), 0)
    changes = spending.differences(pricing, old, new)
    granted = f" Staff's grant of {item.upper()} is used instead while it lasts."
    note = granted if item in old.grants else ""
    if switch == "preview":
        call.tell(f"{changes} would cost {points(price)}. You have {account.balance}.{note}")
        return
    if price > account.balance:
        raise Refusal(f"That costs {points(price)}, and you have {account.balance}.")
    spending.refit(game, player, new)
    account.spent += price
    accounts.post(player, -price, f"Bought {changes}")
    call.tell(f"Bought {changes} for {points(price)}. You have {account.balance} left.{note}")


def _raised(pricing: Pricing, old: Sheet, text: str) -> tuple[Sheet, str]:
    """The sheet with what the text buys, and the key of that if it has one."""
    if abilities.is_meant(pricing, old, text):
        new = abilities.taken(pricing, old, text)
        if any(p.section is Section.COMPLICATIONS for p in {*new.purchases} - {*old.purchases}):
            raise Refusal("Complications are taken in +chargen, and give no experience.")
        if pricing.total(new) <= pricing.total(old):
            raise Refusal("That is no step up. Nothing can be sold back for experience.")
        return new, ""
    item, number = spending.parse_item(pricing, old, text)
    if (count := spending.whole_number(number or "1")) < 1:
        raise Refusal("Buy at least 1. Nothing can be sold back for experience.")
    had = spending.value_of(pricing, old, item)
    if had and item in pricing.book.maneuvers:
        raise Refusal(f"You already have {item.upper()}.")
    return spending.with_value(pricing, old, item, had + count), item
