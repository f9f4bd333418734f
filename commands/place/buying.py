"""Buying from a thing's PRICELIST, and counting one's pennies."""

import re
from collections.abc import Iterator

from commands.core.call import Call, Refusal
from commands.core.finding import visible_in
from commands.core.registry import command
from commands.core.verbs import did
from commands.place import rules
from commands.place.looking import spot
from mush.text import plain
from mush.world import attributes, locks, money, permissions
from mush.world.money import PENNIES, coins
from mush.world.objects import GOD, Obj

_WANTED = re.compile(r"(.*?)(?: from (.*?))?(?: for (\S+))?", re.IGNORECASE | re.DOTALL)
_COST = re.compile(r"([0-9]{1,9})(?:(\+)|-([0-9]{1,9}))?")


def _prices(call: Call, vendor: Obj, item: str, offer: int | None) -> Iterator[int]:
    """What the vendor would take for the item: the offer if it fits, or else each lowest price."""
    for entry in plain(attributes.value(call.game.world, vendor, "PRICELIST")).lower().split():
        name, _, costs = entry.partition(":")
        for cost in filter(None, map(_COST.fullmatch, costs.split(","))) if name == item else ():
            low = int(cost[1])
            if offer is None:
                yield low
            elif offer > low if cost[2] else low <= offer <= int(cost[3] or low):
                yield offer


def _vendors(call: Call, name: str | None) -> list[Obj]:
    game, me = call.game, call.actor
    if name is None:
        if not (around := [obj for obj in visible_in(game, me.location, me) if obj is not me]):
            raise Refusal("There's nobody here to buy things from.")
        return sorted(around, key=lambda obj: -obj.arrived)
    if (vendor := spot(game, me, name)) is None or vendor.kind not in rules.MOBILE:
        raise Refusal("Buy from whom?")
    if vendor is me:
        raise Refusal("You can't buy from yourself!")
    return [vendor]


def _pays_nothing(obj: Obj) -> bool:
    return permissions.is_privileged(obj) or permissions.has_power(obj, "NO_PAY")


def _paid(call: Call, vendor: Obj, price: int) -> bool:
    if paid := _pays_nothing(call.actor) or money.spend(call.game, call.actor, price):
        money.add(call.game, vendor, price)
    return paid


@command("buy", "<item> [from <vendor>] [for <pennies>]")
def buy(call: Call) -> None:
    """Pay for an item in a vendor's PRICELIST, which runs its BUY, OBUY and ABUY.

    They get the item as %0 and the price as %1. A list reads: ale:3 wine:5,8 alms:1+ rum:4-9
    """
    game, me = call.game, call.actor
    wanted = _WANTED.fullmatch(" ".join(plain(call.text).split()))
    assert wanted is not None
    item, name, offered = wanted[1].lower().replace(" ", "_"), wanted[2], wanted[3]
    if offered and not (offered.isdecimal() and len(offered) < 10):
        raise Refusal("Buy for WHAT price?")
    rules.require_awake(game, me)
    vendors, unwilling, too_dear = _vendors(call, name), None, False
    if not item:
        raise Refusal("Buy what?")
    for vendor in vendors:
        for price in _prices(call, vendor, item, int(offered) if offered else None):
            game.runner.check()
            if not locks.passes(game, me, vendor, "Pay"):
                unwilling = unwilling or vendor
            elif _paid(call, vendor, price):
                deal = f"a {item} from {vendor.name}."
                args = (item, str(price))
                did(game, me, vendor, "BUY", f"You buy {deal}", f"buys {deal}", args=args)
                return
            else:
                too_dear = True
    if unwilling:
        rules.fail(game, me, unwilling, "Pay", f"{unwilling.name} doesn't want your money.")
    elif too_dear:
        call.tell("You can't afford that.")
    elif name:
        call.tell(
            f"{vendors[0].name} isn't selling that item{' for that price' if offered else '.'}"
        )
    else:
        call.tell(f"I can't find that item {'with that price ' if offered else ''}here.")


@command("score", harmless=True)
def score(call: Call) -> None:
    """Count your pennies."""
    game, me = call.game, call.actor
    if _pays_nothing(me) and not game.mux:
        call.tell(f"You have unlimited {money.word(game)}.")
    else:
        call.tell(f"You have {coins(game, permissions.owner_of(game, me).data.get(PENNIES, 0))}.")


@command("@poor", "<pennies>", wizard=True)
def poor(call: Call) -> None:
    """Set every player's pennies, or in TinyMUX cut them down to so many. Only #1 can."""
    game, text = call.game, plain(call.text).strip()
    if call.actor.id != GOD:
        raise Refusal("Only God can cause financial ruin.")
    if not (text.isdecimal() and len(text) < 10):
        raise call.misused()
    for player in game.world.all_players():
        held = player.data.get(PENNIES, 0)
        player.data[PENNIES] = min(held, int(text)) if game.mux else int(text)
        game.world.save(player)
    game.audit(call.actor, "", f"@poor: Reset every purse to {text}.")
    call.tell(f"The money supply of all players has been reset to {coins(game, int(text))}.")
