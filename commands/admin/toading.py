"""Removing a player, and keeping what they built."""

from commands.building import destroying, making, owning, rules
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import find_player
from commands.core.hearing import notify_room
from commands.core.registry import command
from mush.text import plain
from mush.world import attributes, permissions
from mush.world.objects import GOD, Kind


@command("@toad", "<player>[=<heir>]", switches=("no_chown",), wizard=True)
def toad(call: Call) -> None:
    """Destroy a player, and leave a slimy toad with their attributes in their place.

    What they owned passes, set HALT, to the heir or to you. Every object needs a player to own
    it, so with /no_chown it passes to the first wizard.
    """
    game, me = call.game, call.actor
    victim = find_player(game, me, call.left)
    heir = find_player(game, me, plain(call.right).strip() or f"#{me.owner}")
    if "no_chown" in call.switches:
        heir = game.world.objects[GOD]
    if victim.is_wizard or victim is heir or permissions.is_indestructible(victim):
        raise Refusal("You can't toad that player.")
    if not (heir.id == GOD or permissions.controls(game, me, heir)):
        raise Refusal(DENIED)
    destroying.require_destroyable(game, me, victim, sure=True)
    name, place = victim.name, victim.location
    game.audit(me, name, f"@toad: Toaded {rules.label(victim)}.")
    owned = [obj for obj in game.world.owned_by(victim.id) if obj is not victim]
    for obj in owned:
        owning.hand_over(game, obj, heir, preserve=False)
    remains = making.make(game, heir, Kind.THING, f"a slimy toad named {name}", place)
    remains.flags.add("HALT")
    remains.attributes = {
        key: attribute._replace(owner=heir.id)
        for key, attribute in victim.attributes.items()
        if key != "ALIAS" and not attributes.flagged(victim, key, "no_clone")
    }
    game.world.save(remains)
    sessions = len(game.sessions.of(victim))
    game.sessions.tell(victim, "You have been turned into a slimy toad!")
    notify_room(game, place, f"{name} has been turned into a slimy toad!", me, but=(me, victim))
    destroying.remove(game, victim)
    call.tell(f"You toaded {name}! ({len(owned) + 1} objects @chowned)")
    call.tell(f"{sessions} connection{'s' * (sessions != 1)} closed.")
