"""Names for objects, which work wherever a dbref does: #_name, and #__name for the whole game."""

import re

from commands.attributes.flag_views import labelled
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import find_player
from commands.core.named_references import REFERENCES, held
from commands.core.registry import command
from mush.text import plain
from mush.world import permissions

_NAME = re.compile(r"\S{1,64}")
_MOST = 500


def _list(call: Call) -> None:
    game, me = call.game, call.actor
    owner = find_player(game, me, call.left) if call.left else None
    if owner and not permissions.controls(game, me, owner):
        raise Refusal(DENIED)
    rows = [
        (name, labelled(game, me, obj), owner.name if owner else "(everyone)")
        for name, objid in held(game.world, owner).items()
        if (obj := game.world.by_ref(objid))
    ]
    if not rows:
        raise Refusal("GAME: No references found.")
    head, *lines = (
        f"{a:12} {b:20} {c:20}" for a, b, c in [("Reference", "Target", "Owner"), *rows]
    )
    call.show([head, "-" * 55, *lines, " End of Reference List ".center(55, "-")])


@command("@reference", "<name>=[<object>]\n/list [<player>]", switches=("list",))
def reference(call: Call) -> None:
    """Name an object that you may examine, so that #_<name> stands for it. No object clears it.

    A wizard's name that starts with _ works for everyone, as #__<name>.
    """
    if "list" in call.switches:
        _list(call)
        return
    game, me, name = call.game, call.actor, call.left
    if not _NAME.fullmatch(name):
        raise Refusal("A reference's name is one word of at most 64 characters.")
    shared, wanted = name.startswith("_"), plain(call.right).strip()
    obj = call.find(wanted) if wanted else None
    if (shared and not me.is_wizard) or (obj and not permissions.can_examine(game, me, obj)):
        raise Refusal(DENIED)
    names = dict(held(game.world, None if shared else me))
    was = names.pop(name, None)
    if was == (obj and obj.objid):
        raise Refusal("That reference already exists." if obj else "No such reference to clear.")
    if obj:
        if len(names) >= _MOST:
            raise Refusal(f"There can be at most {_MOST} references. Clear one first.")
        names[name] = obj.objid
    if shared:
        game.world.set_note(REFERENCES, names)
    else:
        me.data[REFERENCES] = names
        game.world.save(me)
    call.tell(f"Reference {'cleared' if obj is None else 'updated' if was else 'added'}.")
