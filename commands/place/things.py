"""Handling things."""

from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import prefer_own, visible_in
from commands.core.hearing import notify
from commands.core.registry import command
from commands.core.verbs import did
from commands.place import rules
from commands.place.looking import possession, seen_as, spot
from commands.place.motion import drop_to, move, shed
from mush.game import focus_things
from mush.text import plain
from mush.world import attributes, locks, permissions
from mush.world.money import PENNIES, coins
from mush.world.objects import Kind, Obj

_USELESS = "You can't figure out how to use that."
_NOT_TAKEN = "You can't pick that up."


def carried(call: Call, name: str) -> Obj:
    held = call.game.world.contents(call.actor.id)
    found = prefer_own(name, call.actor, held) or spot(call.game, call.actor, name)
    if found is None or found not in held:
        raise Refusal("You don't have that!")
    return found


def _did(
    call: Call, thing: Obj, name: str, own: str, others: str | None, args: tuple[str, ...] = ()
) -> None:
    """With /quiet, a thing that the actor controls tells nobody else and runs nothing."""
    if "quiet" in call.switches and permissions.controls(call.game, call.actor, thing):
        did(call.game, call.actor, thing, (name, None, None), own, args=args)
    else:
        did(call.game, call.actor, thing, name, own, others, args=args)


def _to_take(call: Call, name: str) -> Obj:
    game, me = call.game, call.actor
    around = (obj for obj in visible_in(game, me.location, me) if obj is not me)
    thing = prefer_own(name, me, around) or spot(game, me, name)
    if thing is None and game.options.on("possessive_get"):
        thing = possession(game, me, name)
    if thing is None and (far := game.world.by_ref(name)):
        reachable = permissions.reaches_far(me) and permissions.controls(game, me, far)
        thing = far if reachable else None
    if thing is None:
        raise Refusal("I don't see that here.")
    if thing.location == me.id and thing.kind in rules.MOBILE:
        raise Refusal("You already have that!")
    if thing is me:
        raise Refusal("You cannot get yourself!")
    if not rules.fits(game, thing, me):
        raise Refusal("You can't take that!")
    return thing


@command("get", "<thing>\n<holder>'s <thing>", aliases=("take",), switches=("quiet",))
def get(call: Call) -> None:
    """Pick something up, if you pass its lock.

    To take it from a holder, the holder must be yours, or ENTER_OK and not locked against you.
    A focus can be taken from someone who is down. /quiet skips the OSUCCESS and ASUCCESS of yours.
    """
    game, me = call.game, call.actor
    if not (name := plain(call.text).strip()):
        raise call.misused()
    rules.require_awake(game, me)
    _take(call, _to_take(call, name))


def _take(call: Call, thing: Obj) -> None:
    game, me = call.game, call.actor
    holder = game.world.objects[thing.location]
    rules.require_movable(game, me, thing)
    withheld = DENIED if game.mux else "You can't take that from there."
    if holder.id != me.location and not permissions.controls(game, me, thing):
        is_open = "ENTER_OK" in holder.flags and not game.fighters.can_fight(holder)
        is_open = is_open or focus_things.can_be_taken(game, me, thing)
        if not (is_open or permissions.controls(game, me, holder)):
            raise Refusal(withheld)
    if not rules.admitted(game, me, holder, "Take", withheld):
        return
    if not rules.may_carry(game, me, thing):
        rules.fail(game, me, thing, "Basic", _NOT_TAKEN)
        return
    move(game, thing, me, by=me)
    notify(game, thing, "Taken." if game.mux else f"{me.name} took you.", me)
    what = thing.name if holder.id == me.location else f"{thing.name} from {holder.name}"
    own, others = ("Taken.", None) if game.mux else (f"You take {what}.", f"takes {what}.")
    _did(call, thing, "SUCCESS", own, others, (holder.ref,))
    did(game, me, me, "RECEIVE", args=(thing.ref,))


@command("drop", "<thing>", switches=("quiet",))
def drop(call: Call) -> None:
    """Put down something that you carry.

    A STICKY thing goes home, and a room with a drop-to sends things there. /quiet skips the ODROP
    and ADROP of a thing of yours.
    """
    game, me = call.game, call.actor
    if not (name := plain(call.text).strip()):
        raise call.misused()
    rules.require_awake(game, me)
    _drop(call, carried(call, name))


def _drop(call: Call, thing: Obj) -> None:
    game, me = call.game, call.actor
    rules.require_movable(game, me, thing)
    if (here := game.world.get(me.location)) is None:
        raise Refusal("There is nowhere to drop it.")
    stuck = "You can't drop that." if game.mux else "You can't seem to get rid of that."
    if not (
        rules.admitted(game, me, thing, "Drop", stuck)
        and rules.admitted(game, me, here, "Dropin", "You can't seem to drop things here.")
    ):
        return
    if here.kind is Kind.ROOM and not rules.admitted(
        game, me, here, "Drop", "You can't seem to drop things here."
    ):
        return
    place = here if "STICKY" in here.flags else drop_to(game, here, thing) or here
    if "STICKY" in thing.flags and thing.kind is Kind.THING:
        place = rules.home_of(game, thing)
    notify(game, thing, "Dropped." if game.mux else f"{me.name} drops you.", me)
    move(game, thing, place, by=me)
    if place is not here:
        shed(game, thing)
    if game.mux:
        _did(call, thing, "DROP", "Dropped.", f"dropped {thing.name}.")
    else:
        _did(call, thing, "DROP", f"You drop {thing.name}.", f"drops {thing.name}.")


@command("empty", "<container>")
def empty(call: Call) -> None:
    """Take all that you can out of something, and leave it where the container is."""
    game, me, count = call.game, call.actor, 0
    rules.require_awake(game, me)
    holder = spot(game, me, plain(call.text).strip())
    if holder is None or holder.kind not in rules.MOBILE:
        raise Refusal("I can't see that here.")
    if holder.location not in (me.id, me.location):
        raise Refusal("You can't empty that from here.")
    shut = "ENTER_OK" not in holder.flags or not locks.passes(game, me, holder, "Enter")
    barred = shut and not permissions.controls(game, me, holder)
    for thing in (
        () if barred else sorted(visible_in(game, holder.id, me), key=lambda o: -o.arrived)
    ):
        game.runner.check()
        try:
            if holder is not me and thing.location == holder.id and rules.fits(game, thing, me):
                _take(call, thing)
            if thing.location == me.id and holder.location != me.id:
                _drop(call, thing)
        except Refusal as refusal:
            call.tell(str(refusal))
        count += thing.location != holder.id
    call.tell(f"You remove {count} object{'s' * (count != 1)} from {holder.name}.")


@command("inventory", aliases=("i", "inv"), harmless=True)
def inventory(call: Call) -> None:
    """List what you carry. Your INVFORMAT, given the dbrefs as %0, replaces the list."""
    game, me = call.game, call.actor
    held = list(game.world.contents(me.id))
    names = [seen_as(game, me, obj) for obj in held]
    args = (" ".join(obj.ref for obj in held), "|".join(names))
    if (text := game.evaluate_attribute(me, "INVFORMAT", me, args)) is not None:
        call.tell(text)
        return
    lines = ["You are carrying:", *names] if held else ["You aren't carrying anything."]
    if pennies := me.data.get(PENNIES, 0):
        lines.append(f"You have {coins(call.game, pennies)}.")
    call.show(lines)


@command("use", "<thing>")
def use(call: Call) -> None:
    """Use something, which runs its USE, OUSE and AUSE if you pass its Use lock.

    If it has CHARGES, each use spends one, and with none left RUNOUT runs in place of AUSE.
    """
    game, me = call.game, call.actor
    if not (name := plain(call.text).strip()):
        raise call.misused()
    rules.require_awake(game, me)
    if (thing := spot(game, me, name)) is None:
        raise Refusal("I don't see that here.")
    if not locks.passes(game, me, thing, "Use"):
        rules.fail(game, me, thing, "Use", _USELESS if game.mux else DENIED)
        return
    if game.mux and not any(attributes.value(game.world, thing, f"{x}USE") for x in ("", "O", "A")):
        raise Refusal(_USELESS)
    actions, charges = "AUSE", attributes.value(game.world, thing, "CHARGES").strip()
    if charges.isdecimal() and len(charges) < 10:
        if int(charges):
            attributes.store(game.world, thing, "CHARGES", str(int(charges) - 1), thing.owner)
        else:
            actions = "RUNOUT"
    words = (f"You use {thing.name}", f"uses {thing.name}") if game.mux else ("Used.", None)
    did(game, me, thing, ("USE", "OUSE", actions), *words)
