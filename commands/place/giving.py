"""Handing over things and pennies."""

from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import find_player
from commands.core.hearing import notify
from commands.core.registry import command
from commands.core.verbs import did
from commands.place import rules
from commands.place.looking import spot
from commands.place.motion import move, shed
from commands.place.things import carried
from mush.text import plain
from mush.world import locks, permissions
from mush.world.money import PENNIES, coins, word
from mush.world.objects import Kind, Obj
from softcode_compat.values import strict_integer


@command(
    "give",
    "<recipient>=<thing>\n<recipient>=<pennies>\n<thing> to <recipient>",
    switches=("silent", "quiet"),
)
def give(call: Call) -> None:
    """Hand something over. A thing accepts things only if it is yours or ENTER_OK.

    A thing with a COST takes that many pennies, and runs its PAYMENT, OPAYMENT and APAYMENT.
    A wizard's pennies come from nowhere, and a wizard may give a negative number.
    """
    game, me = call.game, call.actor
    if call.raw_right is None:
        what, _, name = (part.strip() for part in plain(call.text).rpartition(" to "))
        if not (what and name):
            raise call.misused()
    else:
        name, what = call.sides()
    rules.require_awake(game, me)
    recipient = spot(game, me, name)
    if recipient is None and permissions.reaches_far(me):
        recipient = game.world.by_ref(name) or find_player(game, me, name)
    if recipient is None or recipient.kind not in rules.MOBILE:
        raise Refusal("Give to whom?")
    if (amount := strict_integer(what)) is None:
        _give_thing(call, recipient, carried(call, what))
    elif all(
        rules.admitted(game, me, recipient, lock, f"{recipient.name} refuses your money.")
        for lock in (("Pay", "Use") if game.mux else ("Pay",))
    ):
        _pay(call, recipient, amount)


def _give_thing(call: Call, recipient: Obj, thing: Obj) -> None:
    game, me = call.game, call.actor
    if recipient is me or not rules.fits(game, thing, recipient):
        raise Refusal("You can't give it there.")
    rules.require_movable(game, me, thing)
    it = thing.name if game.mux else "that"
    unwilling = f"{recipient.name} doesn't want anything from you."
    if not (
        rules.admitted(game, me, thing, "Give", f"You can't give {it} away.")
        and rules.admitted(game, me, recipient, "From", unwilling)
    ):
        return
    if not locks.passes(game, thing, recipient, "Receive"):
        rules.fail(game, me, recipient, "Receive", f"{recipient.name} doesn't want {it}.")
        return
    is_open = recipient.kind is Kind.PLAYER or "ENTER_OK" in recipient.flags
    if not (is_open or permissions.controls(game, me, recipient)):
        raise Refusal(DENIED)
    move(game, thing, recipient, by=call.actor)
    shed(game, thing)
    gave = "Given." if game.mux else f"You gave {thing.name} to {recipient.name}."
    did(game, me, me, "GIVE", gave, args=(thing.ref, recipient.ref))
    notify(game, thing, f"{me.name} gave you to {recipient.name}.", me)
    did(game, recipient, thing, "SUCCESS")
    got = f"{me.name} gave you {thing.name}."
    did(game, recipient, recipient, "RECEIVE", got, args=(thing.ref, me.ref))


def _price(call: Call, seller: Obj, offered: int) -> int | None:
    text = call.game.evaluate_attribute(seller, "COST", call.actor, (str(offered),))
    if text is None and seller.kind is Kind.PLAYER:
        return None
    price = strict_integer(plain(text or "").strip())
    if price is None or price < 0:
        raise Refusal(f"{seller.name} refuses your money.")
    if offered < price:
        raise Refusal("Feeling poor today?")
    return price


def _pay(call: Call, recipient: Obj, offered: int) -> None:
    game, me = call.game, call.actor
    if offered == 0 or (offered < 0 and not me.is_wizard):
        raise Refusal(f"You must specify a positive number of {word(game)}.")
    price = _price(call, recipient, offered) if offered > 0 else None
    amount = offered if price is None else price
    payer, payee = permissions.owner_of(game, me), permissions.owner_of(game, recipient)
    if not me.is_wizard and payer.data.get(PENNIES, 0) < offered:
        raise Refusal(f"You don't have that many {word(game)} to give!")
    most = game.options.number("max_pennies")
    if not 0 <= payee.data.get(PENNIES, 0) + amount <= most:
        raise Refusal(f"A purse holds from 0 to {coins(game, most)}.")
    for purse, change in ((payee, amount), (payer, 0 if me.is_wizard else -amount)):
        purse.data[PENNIES] = purse.data.get(PENNIES, 0) + change
        game.world.save(purse)
    if price is not None:
        change_due = f"You get {offered - price} in change."
        call.tell(change_due if offered > price else f"You paid {coins(game, price)}.")
    else:
        if "quiet" not in call.switches:
            call.tell(f"You give {coins(game, amount)} to {recipient.name}.")
        if call.switches.isdisjoint(("silent", "quiet")):
            notify(game, recipient, f"{me.name} gives you {coins(game, amount)}.", me)
    if amount >= 0:
        did(game, me, recipient, "PAYMENT", args=(str(amount),))
