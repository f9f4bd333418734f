"""@hook, which is a different command in each dialect."""

from commands.core.call import DENIED, Call, Refusal
from commands.core.command_table import MUX_HOOKS, ORDER, PENN_HOOKS, Hook, Rule
from commands.core.mush import Mush
from commands.core.registry import command
from mush.text import plain
from mush.world import attributes, permissions

_SCOPING = ("nobreak", "localize", "clearregs")
_MATCHING = ("override", "extend")
_RULED = f"{'-' * 32}-+-{'-' * 44}"
_NO_HOOKS = f"{'':26} -- No @hooks defined --"


def may_hook(call: Call) -> bool:
    return permissions.has_power(call.actor, "HOOK")


def _name(key: str) -> str:
    return key.removeprefix(ORDER).upper()


def hook_lines(game: Mush, key: str) -> list[str]:
    hooks = game.table.rules.get(key, Rule()).hooks
    return [
        f"@hook/{'/'.join((kind, *hook.how))}: #{hook.obj}/{hook.attribute}".removesuffix("/")
        for kind in PENN_HOOKS
        if (hook := hooks.get(kind)) and game.world.get(hook.obj)
    ]


def _list_penn(call: Call) -> None:
    game = call.game
    if call.left:
        call.show(hook_lines(game, game.table.require(call.left)) or ["That command has no hooks."])
    elif names := sorted(_name(key) for key in game.table.rules if hook_lines(game, key)):
        listed = " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
        call.tell(f"The following commands have hooks: {listed}")
    else:
        call.tell("There are no hooks currently set.")


def _penn_hook(call: Call, kind: str, how: tuple[str, ...]) -> Hook:
    given = [plain(argument).strip() for argument in call.arguments]
    where, name = [*given, ""][:2]
    if kind in _MATCHING and not where:
        raise Refusal("You must give an object.")
    if kind not in _MATCHING and not (where and name):
        raise Refusal("You must give both an object and attribute.")
    game, obj, name = call.game, call.find(where), name.upper()
    if not permissions.controls(game, call.actor, obj) and not call.actor.is_wizard:
        raise Refusal(DENIED)
    if name and not attributes.is_valid_name(name):
        raise Refusal("That's not a very good name for an attribute.")
    return Hook(obj.id, name, how)


def _in_penn(call: Call) -> None:
    table, switches = call.game.table, call.switches
    if not may_hook(call):
        raise Refusal(DENIED)
    kinds = [kind for kind in PENN_HOOKS if kind in switches] + ["extend"] * (
        "igswitch" in switches
    )
    if not kinds:
        if "list" not in switches:
            raise Refusal("You must give a switch for @hook.")
        _list_penn(call)
        return
    how: tuple[str, ...] = ("inplace",) if "inplace" in switches else ()
    if "inline" in switches and not how:
        how = ("inline", *(switch for switch in _SCOPING if switch in switches))
    if how and kinds[0] not in _MATCHING:
        raise Refusal("You can only use /inplace and /inline with /override or /extend.")
    hooks = table.hookable(key := table.require(call.left)).hooks
    if call.raw_right:
        hooks[kinds[0]] = _penn_hook(call, kinds[0], how)
        call.tell(f"Hook set for {_name(key)}.")
    else:
        hooks.pop(kinds[0], None)
        call.tell(f"Hook removed from {_name(key)}.")
    table.save()


def _mask(rule: Rule) -> str:
    return "".join(f"{'afail' if kind == 'fail' else kind} " for kind in rule.mask)


def _list_mux(game: Mush) -> list[str]:
    lines = []
    for title, commands in (("Built-in Command", True), ("Built-in Attribute", False)):
        rows = [
            f"{key.removeprefix(ORDER):<32.32} | {_mask(rule)}"
            for key, rule in sorted(game.table.rules.items())
            if rule.mask and commands == (key[0] != "@" or key in game.commands)
        ]
        lines += [_RULED, f"{title:<32} | Hook Mask Values", _RULED, *(rows or [_NO_HOOKS])]
    obj = game.options.obj("hook_obj")
    holder = f"{obj.ref} (VALID)" if obj else "#-1 (INVALID)"
    return [*lines, _RULED, f"The hook object is currently: {holder}"]


def _in_mux(call: Call) -> None:
    table, switches, word = call.game.table, call.switches, plain(call.text).strip()
    table.require_first_wizard(call)
    kinds = switches.intersection(MUX_HOOKS)
    if not (word or kinds):
        call.show(_list_mux(call.game))
        return
    key = table.require(word, "@hook: Non-existent command name given.")
    if {"clear", "list"} <= switches:
        raise Refusal("@hook: Incompatible switches.")
    said = "New mask for" if kinds else "Mask for hashed command"
    if kinds:
        rule = table.hookable(key)
        held = {*rule.mask} - kinds if "clear" in switches else {*rule.mask} | kinds
        rule.mask = [kind for kind in MUX_HOOKS if kind in held]
        table.save()
    mask = _mask(table.rules.get(key, Rule()))
    name = f"'{key.removeprefix(ORDER)}'"
    call.tell(f"@hook: {said} {name} {f'-> {mask}' if mask else 'is empty.'}")


@command(
    "@hook",
    "/<kind> <command>[=<object>[,<attribute>]]\n/list [<command>]\n[/clear]/<kind> <command>",
    switches=sorted({*PENN_HOOKS, *MUX_HOOKS, *_SCOPING, "inline", "inplace", "list", "clear"}),
)
def hook(call: Call) -> None:
    """Run softcode whenever a command or a combat order is given, until the game next stops.

    PennMUSH: it takes a wizard or the Hook power, and with no object, it removes the hook. /before
    and /after evaluate an attribute. If that of /ignore is false, the line is left to $-commands.
    /override tries an object's $-commands in the command's place, and /extend tries them for an
    unknown switch. Those two are queued, unless /inline (with /nobreak, /localize, /clearregs) or
    /inplace. %# gave the command, %u is the evaluated line, and r(ls,args) is its left side.

    TinyMUX: only the first wizard can. The attributes are on the object that the option hook_obj
    names, as B_SAY for /before say. The others are A_ /after, I_ /ignore, P_ /permit, AF_ /fail
    and R_ /args. With /igswitch an unknown switch is left to $-commands. /clear removes a hook.

    Exits count as goto. For an order with a command's name, write order:move.
    """
    (_in_mux if call.game.mux else _in_penn)(call)
