"""TinyMUX's marks: picking objects by searches, and then running a command for each."""

from commands.building.listing import searched
from commands.core.call import Call
from commands.core.extensions import part
from commands.core.mush import Mush
from commands.core.registry import command
from mush.world.saved import Contents
from softcode_compat.code import paste
from softcode_compat.scanning import unbraced


@part
class Marks:
    """The dbrefs of the marked objects, until the server stops."""

    def __init__(self, game: Mush, contents: Contents) -> None:
        self.held: set[int] = set()


@command("@mark", "[<player>] [<class>=<restriction>]", switches=("set", "clear"), wizard=True)
def mark(call: Call) -> None:
    """Mark what a @search finds, or with /clear unmark it. See also: @apply_marked"""
    held, found = call.game.part(Marks).held, {obj.id for obj in searched(call)}
    clearing = "clear" in call.switches
    changed = found & held if clearing else found - held
    held ^= changed
    call.tell(f"{len(changed)} objects {'un' * clearing}marked")


@command("@mark_all", aliases=("@markall",), switches=("set", "clear"), wizard=True)
def mark_all(call: Call) -> None:
    """Mark every object, or with /clear none."""
    call.game.part(Marks).held = set(() if "clear" in call.switches else call.game.world.objects)
    call.confirm("Done.")


@command("@apply_marked", "<actions>", wizard=True)
def apply_marked(call: Call) -> None:
    """Queue the actions for each marked object, with its dbref for ## and its place for #@."""
    game, text = call.game, unbraced(call.raw, mux=call.game.mux)
    if not text:
        raise call.misused()
    marked = sorted(game.part(Marks).held & game.world.objects.keys())
    game.audit(call.actor, "", f"@apply_marked: Ran actions for {len(marked)} objects.")
    for number, dbref in enumerate(call.frame.budget.paced(marked), 1):
        actions = paste(text, {"##": f"#{dbref}", "#@": str(number)}, game.engine.limits.buffer)
        if game.runner.enqueue(call.actor, actions, call.enactor, context=call.frame) is None:
            return
    call.confirm("Done.")
