"""Running an attribute, or making another object act."""

import re

from commands.code import actions
from commands.code.actions import IN_PLACE, SCOPING
from commands.core import extensions, patterns, shell, verbs
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import MUX_NO_MATCH, match, no_match_in_mux
from commands.core.host import hidden_from
from commands.core.mush import Mush
from commands.core.registry import command
from commands.core.staff import audit_override
from mush.text import plain
from mush.world import attributes, permissions
from mush.world.objects import GOD, Attribute, Obj
from softcode_compat.frame import Frame
from softcode_compat.scanning import split

_NO_ATTRIBUTE = "No such attribute."
_BY_NUMBER = re.compile(r"(#\d{1,12}) +(\S.*)", re.DOTALL)


def triggerable(game: Mush, who: Obj, spec: str) -> tuple[Obj, str, Attribute]:
    """What `object/attribute` names, if they may trigger it."""
    where, _, name = spec.partition("/")
    if not (name := name.strip().upper()):
        raise Refusal("I need to know what attribute to trigger.")
    with no_match_in_mux(game):
        obj = match(game, who, where)
    lent = obj.owner == who.owner and "LINK_OK" in obj.flags and obj.id != GOD
    if not (lent or permissions.controls(game, who, obj)):
        raise Refusal(DENIED)
    found = attributes.find(game.world, obj, name)
    if found is None or hidden_from(who, name, found):
        raise Refusal(MUX_NO_MATCH if game.mux else _NO_ATTRIBUTE)
    if "no_eval" in found[1].flags:
        raise Refusal("That attribute is set no_eval, so it cannot be run.")
    return obj, name, found[1]


@command(
    "@trigger",
    "<object>/<attribute>[=<argument>,...]",
    aliases=("@tr",),
    switches=("quiet", "notify", "spoof", "match", *IN_PLACE),
)
def trigger(call: Call) -> None:
    """Queue an attribute of an object that you control. The arguments are its %0, %1 and so on.

    /spoof      its enactor is your own enactor, not you
    /clearregs  it starts with no registers
    /match      the right side is text, to be matched against the attribute's $ or ^ pattern
    /quiet      say nothing
    /notify     then queue @notify me
    """
    game = call.game
    obj, name, attribute = triggerable(game, call.actor, call.left)
    text, named = actions.without_pattern(attribute.value), None
    if "match" in call.switches:
        pattern = attribute.value[1 : -len(text) - 1].replace("\\:", ":")
        if not (fitted := patterns.fit(game, obj, pattern, attribute.flags, plain(call.right))):
            raise Refusal("No matching command.")
        args, named = list(fitted[0]), fitted[1]
    else:  # TinyMUX evaluates these only in code.
        args = call.raw_arguments if game.mux and call.session else call.arguments
    spoofed = "spoof" in call.switches and permissions.controls(game, call.actor, obj)
    enactor, source = call.enactor if spoofed else call.actor, f"{obj.ref}/{name}"
    if actions.is_in_place(call):
        frame = call.frame.child(obj.id, args)
        frame.enactor, frame.named_args, frame.attribute = enactor.id, named, source
        actions.run_now(call, text, frame)
        return
    entry = actions.run_later(
        call, text, obj, enactor=enactor, args=args, named_args=named, attribute=source
    )
    if entry is not None and "clearregs" in call.switches:
        entry.registers.clear()
    actions.notify_when_done(call)
    if "quiet" not in call.switches:
        call.confirm(f"{obj.name} - Triggered.", "Triggered.", about=obj)


@command("@include", "<object>/<attribute>[=<argument>,...]", switches=SCOPING)
def include(call: Call) -> None:
    """Run an attribute that you can read, here and now, as if it were part of this action list.
    Any arguments stand in for %0, %1 and so on while it runs.

    For /nobreak, /localize and /clearregs, see: help softcode
    """
    where, _, name = call.left.partition("/")
    if not (name := name.strip().upper()):
        raise Refusal("I need to know what attribute to include.")
    obj = call.find(where)
    found = attributes.find(call.game.world, obj, name)
    if found is None or not permissions.can_read(call.game, call.actor, obj, name, found):
        raise Refusal(_NO_ATTRIBUTE)
    if "no_eval" in found[1].flags:
        return
    with actions.restoring(call.frame):
        if call.raw_right is not None:
            call.frame.args, call.frame.named_args = call.arguments, None
        actions.run_now(call, actions.without_pattern(found[1].value))


@command("@force", "<object>=<actions>", aliases=("@fo",), switches=IN_PLACE)
def force(call: Call) -> None:
    """Make an object that you control run the actions. They are evaluated by you, and then again
    by the object. #123 <actions> is short for @force #123=<actions>.
    """
    obj = call.find(call.left)
    if not permissions.controls(call.game, call.actor, obj):
        raise Refusal(DENIED if call.game.mux else f"{DENIED}\nSorry.")
    audit_override(call.game, call.actor, obj, "@force: Forced")  # The actions may hold a password.
    if actions.is_in_place(call):
        frame = call.frame.acting_as(obj.id)
        frame.enactor = call.actor.id
        actions.run_now(call, call.right, frame)
    else:
        actions.run_later(call, call.right, obj, enactor=call.actor)


@extensions.UNMATCHED
def _force_by_number(game: Mush, frame: Frame, line: str) -> bool:
    if line[0] != "#" or not (found := _BY_NUMBER.fullmatch(line)):
        return False
    shell.run(game, frame, f"@force {found[1]}={found[2]}", None)
    return True


@command(
    "@verb",
    "<object>=<actor>,<attribute>,<default>,<o-attribute>,<o-default>,<a-attribute>[,<argument>]...",
    switches=("no_name",),
)
def verb(call: Call) -> None:
    """Make a deed of your own, like the built-in SUCCESS, OSUCCESS and ASUCCESS: tell the actor
    the object's attribute, tell the room its o-attribute, and queue its a-attribute.

    The actor must be your enactor, or something that you control. /no_name leaves their name
    off what the room is told.
    """
    game, me, obj = call.game, call.actor, call.find(call.left)
    given = call.arguments
    if not given:
        raise call.misused()
    who, own, to_actor, others, to_others, queued = (given + [""] * 5)[:6]
    own, others, queued = (plain(name).strip().upper() for name in (own, others, queued))
    actor, args = call.find(plain(who)), given[6:]
    if game.mux and len(args) == 1:
        args = split(args[0], ",", mux=True)
    if not (actor is call.enactor or permissions.controls(game, me, actor)):
        raise Refusal(DENIED)
    if queued and not permissions.controls(game, me, obj):
        raise Refusal(DENIED)
    for name in (own, others, queued):
        found = attributes.find(game.world, obj, name)
        if found and not permissions.can_evaluate(game, me, obj, name, found):
            raise Refusal(DENIED)
    verbs.did(
        game,
        actor,
        obj,
        (own, others, queued),
        to_actor,
        to_others,
        args=args,
        named="no_name" not in call.switches,
    )
