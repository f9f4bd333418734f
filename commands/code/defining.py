"""@function."""

from commands.code.global_functions import LIMITS, LOCALIZE, Definition, Globals, amended
from commands.core.call import DENIED, Call, Refusal
from commands.core.registry import command
from mush.text import plain, table
from mush.world import attributes, permissions
from mush.world.objects import NOTHING
from softcode_compat.library import MANY, Function
from softcode_compat.values import strict_integer

_CHANGING = frozenset(("delete", "restore", "restrict", "enable", "disable", "alias", "clone"))


def _definition(call: Call) -> Definition:
    given = [plain(argument).strip() for argument in call.arguments]
    if given and "/" in given[0]:
        given[:1] = given[0].split("/", 1)
    where, attribute, least, most, restrictions = (given + [""] * 5)[:5]
    if not attributes.is_valid_name(attribute := attribute.upper()):
        raise call.misused()
    obj, game = call.controlled(where), call.game
    found = attributes.find(game.world, obj, attribute)
    if found and not permissions.can_read(game, call.actor, obj, attribute, found):
        raise Refusal(DENIED)
    as_caller = game.mux and "privileged" not in call.switches
    if as_caller and not call.actor.is_wizard:  # It would run with the rights of whoever calls it.
        raise Refusal(DENIED)
    counts = strict_integer(least or "0"), strict_integer(most or str(MANY))
    if counts[0] is None or counts[1] is None or not 0 <= counts[0] <= abs(counts[1]):
        raise Refusal("The least and most arguments must be whole numbers, in that order.")
    held = (LOCALIZE,) if "preserve" in call.switches else ()
    limits = amended(restrictions, held)
    return Definition(obj.id, attribute, counts[0], abs(counts[1]), limits, as_caller)


def _list(call: Call, defined: dict[str, Definition]) -> None:
    rows = []
    for name, each in sorted(defined.items()):
        obj = call.game.world.get(each.obj)
        visible = obj is not None and permissions.can_examine(call.game, call.actor, obj)
        source = f"#{each.obj}/{each.attribute}" if visible else ""
        if each.original:
            source = f"({'clone' if each.is_clone else 'alias'} of {each.original})"
        elif obj is None:
            source = "(built-in)" if name.startswith(LIMITS) else "(deleted)"
        rows.append((name.removeprefix(LIMITS), source, " ".join(each.restrictions)))
    lines = table(["Function", "Attribute", "Restrictions"], rows) if rows else []
    call.show([*lines, f"{len(rows)} global functions."])


def _report(functions: Globals, function: Function) -> list[str]:
    held = functions.restrictions(LIMITS + function.name)
    least, most = function.least, function.most
    counts = (
        f"At least {least}" if most == MANY else least if least == most else f"{least} to {most}"
    )
    return [
        f"Name      : {function.name}() ({'Dis' if 'nobody' in held else 'En'}abled builtin)",
        f"Flags     : {', '.join(word.title() for word in held if word != 'nobody')}",
        f"Arguments : {counts}",
    ]


def _copy(call: Call, functions: Globals, name: str) -> None:
    cloning, new = "clone" in call.switches, plain(call.right).strip().upper()
    if not (name and new):
        raise call.misused()
    functions.copy(name, new, cloning)
    call.tell("Function cloned." if cloning else "Alias added.")


def _restrict(call: Call, functions: Globals, name: str) -> None:
    held = functions.restrictions(key := functions.key_of(name, "builtin" in call.switches))
    if "restrict" not in call.switches:
        enabling = "enable" in call.switches
        functions.restrict(key, amended("!nobody" if enabling else "nobody", held))
        call.tell("Enabled." if enabling else "Disabled.")
        return
    if call.raw_right is None:
        raise Refusal("Do what with the function?")
    functions.restrict(key, limits := amended(plain(call.right), held))
    own = functions.defined.get(key, Definition())
    what = f"Builtin function {key.removeprefix(LIMITS)}"
    if own.obj != NOTHING:
        what = f"@function #{own.obj}/{own.attribute}"
    call.confirm(f"{what} - Restrictions {'unchanged' if limits == held else 'modified'}.")


@command(
    "@function",
    "[<name>]\n<name>=<object>/<attribute>\n<name>=<object>,<attribute>[,<least>,<most>[,<restrictions>]]"
    "\n/delete <name>\n/restore <name>\n/restrict[/builtin] <name>=<restrictions>"
    "\n/disable <name>\n/enable <name>\n/alias <built-in>=<name>\n/clone <built-in>=<name>",
    switches=("preserve", "privileged", "list", "builtin", *_CHANGING),
)
def define(call: Call) -> None:
    """List this game's own functions, or make an attribute into one. That takes a wizard or the
    Functions power. It is kept over a restart, and runs as its object; in TinyMUX, as its caller,
    unless /privileged. A wizard may replace or /delete a built-in function, and /restore it.

    /preserve keeps the caller's registers as they were. The restrictions are nobody, god, wizard,
    admin, noguest, nogagged, nofixed and localize; a ! before one lifts it. An alias shares the
    restrictions of its built-in function, and a clone has its own.
    """
    functions, name, switches = call.game.part(Globals), call.left.upper(), call.switches
    changing = call.raw_right is not None or switches & _CHANGING
    if not changing and name in call.game.engine.builtins and name not in functions.defined:
        call.show(_report(functions, call.game.engine.builtins[name]))
        return
    if not changing:
        _list(call, {key: each for key, each in functions.defined.items() if name in ("", key)})
        return
    old, built_in = functions.defined.get(name), name in call.game.engine.builtins
    holder = call.game.world.get(old.obj) if old else None
    copied = switches & {"alias", "clone"} or (old and old.original)
    foreign = (
        built_in or copied or (holder and not permissions.controls(call.game, call.actor, holder))
    )
    if not (call.actor.is_wizard if foreign else permissions.has_power(call.actor, "FUNCTIONS")):
        raise Refusal(DENIED)
    if switches & {"delete", "restore"}:
        if not (built_in or (old and "delete" in switches)):
            raise Refusal("No such function.")
        if "restore" in switches and old is None:
            raise Refusal("That function isn't deleted!")
        functions.set(
            name, Definition() if built_in and "delete" in switches and not holder else None
        )
        done = "deleted" if "delete" in switches else "restored"
        if old and old.original:
            done = f"{'clone' if old.is_clone else 'alias'} {done}"
        call.confirm(
            "Restored." if done == "restored" else f"Function {done}.", f"Function {name} {done}."
        )
    elif switches & {"restrict", "enable", "disable"}:
        _restrict(call, functions, name)
    elif switches & {"alias", "clone"}:
        _copy(call, functions, name)
    else:
        functions.require_room(name)
        functions.set(name, _definition(call))
        call.confirm(f"Function {'updated' if holder else 'added'}.", f"Function {name} defined.")
