"""Finding and returning a fighter's foci."""

from commands.combat.foci import reconcile
from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter
from commands.core.registry import command
from commands.core.reporting import report
from commands.core.staff import require_impartial
from commands.hero import derived_of
from mush.game import focus_things
from mush.rules.hero.equipping import foci_named
from mush.text import listed, plain
from mush.world.duties import Duty


@command("@focus", "<name>\n/return <name>[=<focus>]", switches=("return",), duty=Duty.GRANT)
def focus(call: Call) -> None:
    """Show where someone's foci are. /return gives back one, or all, from wherever they are."""
    game = call.game
    if not (name := plain(call.left).strip()):
        raise call.misused()
    owner = find_fighter(game, call.actor, name, offline=True)
    reconcile(game, owner)
    things = focus_things.things_of(game, owner)
    if wanted := plain(call.right).strip():
        things = {key: things[key] for key in foci_named(derived_of(game, owner), wanted)}
    if not things:
        raise Refusal(f"{owner.name} has no {'such ' * bool(wanted)}focus.")
    if "return" not in call.switches:
        places = ((thing, game.world.objects[thing.location]) for thing in things.values())
        call.show([f"{thing.name} ({thing.ref}): {at.name} ({at.ref})" for thing, at in places])
        return
    require_impartial(call, owner)
    for key, thing in things.items():
        game.relocate(thing, owner)
        reconcile(game, owner, key)
    names = listed([thing.name for thing in things.values()])
    report(call, owner, f"{owner.name} has {names} back.", f"gives you back {names}.")
