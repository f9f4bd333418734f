"""Changing, copying and removing attributes."""

from commands.attributes.attribute_flagging import may_flag_attribute
from commands.attributes.mux_names import attribute_title
from commands.attributes.selecting import name_test, object_and_pattern, own_attribute, readable
from commands.attributes.setting import assign, confirm, set_attribute_flags, write_attribute
from commands.core import finding
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import find_player
from commands.core.mush import Mush
from commands.core.registry import command
from mush.text import plain
from mush.world import attributes, permissions
from mush.world.objects import GOD, Obj
from softcode_compat import regexes
from softcode_compat.errors import SoftError
from softcode_compat.scanning import split, unbraced


def _replaced(call: Call, text: str, old: str, new: str) -> str:
    if old in ("^", "$"):
        return new + text if old == "^" else text + new
    if call.game.mux and old in ("\\^", "\\$", "%^", "%$"):
        old = old[1]
    # No more replacements than would fill the buffer.
    most = call.game.engine.limits.buffer // max(len(new), 1) + 1
    return text.replace(old, new, 1 if "first" in call.switches else most)


def _rewritten(call: Call, text: str, pattern: str, code: str) -> str:
    frame, pieces, at = call.frame.acting_as(call.actor.id), [], 0
    for match in regexes.search_all(frame, pattern, text, "nocase" not in call.switches):
        frame.captures = (*call.frame.captures, regexes.captures_of(match))
        pieces += [text[at : match.spans[0][0]], frame.evaluate(code)]
        at = match.spans[0][1]
        if "all" not in call.switches or sum(map(len, pieces)) > frame.engine.limits.buffer:
            break
    return "".join(pieces) + text[at:]


def _literal_arguments(call: Call) -> list[str]:
    """Braces hold even a parenthesis that is never closed, as in {add(},{sub(}."""
    right = (call.raw_right or "").strip(" ")
    braced = call.game.mux or (right.startswith("{") and right.endswith("}"))
    return [unbraced(part, mux=braced) for part in split(right, ",", mux=braced)]


@command(
    "@edit",
    "<object>/<attributes>=<old>,<new>\n<object>/<attributes>=$,<suffix>\n"
    "<object>/<attributes>=^,<prefix>",
    aliases=("@gedit",),
    switches=("first", "check", "quiet", "regexp", "all", "nocase"),
)
def edit(call: Call) -> None:
    """Replace text in attributes. Put braces round text that holds a comma.

    /first replaces only once, /check shows what would change, and /quiet only counts.
    With /regexp, <new> is evaluated with $0 as the match; add /all or /nocase as needed.
    In the TinyMUX dialect, <old> and <new> are evaluated when code runs it.
    """
    game = call.game
    if game.mux and call.left and "/" not in call.left:
        raise Refusal(finding.MUX_NO_MATCH)
    with finding.no_match_in_mux(game):
        obj, pattern = object_and_pattern(call)
    if game.mux and call.session is None and "regexp" not in call.switches:
        old, new, *_ = [*call.arguments, "", ""]
    else:
        old, new, *_ = [*_literal_arguments(call), "", ""]
    if not permissions.may_change(game, call.actor, obj):
        raise Refusal(DENIED)
    if not old:
        raise Refusal("Nothing to do.")
    if not (chosen := readable(game, call.actor, obj, pattern)):
        raise Refusal("No matching attributes.")
    change, edited = _rewritten if "regexp" in call.switches else _replaced, 0
    for name, (_holder, attribute) in chosen.items():
        game.runner.check()
        try:
            text = change(call, attribute.value, old, new)
        except SoftError as error:
            raise Refusal(f"Invalid regexp: {error}") from None
        if not permissions.can_write(game, call.actor, obj, name):
            call.tell(f"{name} - {DENIED}")
            continue
        if len(text) > game.engine.limits.buffer:
            call.tell(f"{name} - Unchanged: it would be too long.")
            continue
        if (changed := text != attribute.value) and "check" not in call.switches:
            try:
                write_attribute(game, call.actor, obj, name, text)
            except Refusal as refusal:
                call.tell(f"{name} - {refusal}")
                continue
        edited += changed
        if "quiet" not in call.switches:
            penn = f"{name} - Set: {text}" if changed else f"{name} - Unchanged."
            call.confirm(penn, f"Set - {attribute_title(name)}: {text}", obj)
    if "quiet" in call.switches:
        call.confirm(f"{edited} attributes edited, {len(chosen) - edited} skipped.", about=obj)


def wipe_matching(game: Mush, who: Obj, target: str) -> None:
    """A branch goes with its leaves, unless one of them has to stay."""
    where, _, pattern = target.partition("/")
    obj = finding.match(game, who, where)
    if not permissions.may_change(game, who, obj):
        raise Refusal(DENIED)
    if "SAFE" in obj.flags and not pattern.strip("*") and not game.mux:
        raise Refusal("That object is protected.")
    if "SAFE" in obj.flags and game.options.on("safe_wipe"):
        raise Refusal("SAFE objects may not be @wiped.")
    test, doomed, needed = name_test(game, pattern or "*"), set(), set[str]()
    # In PennMUSH, a wizard's attributes go only by name, unless the first wizard wipes them.
    sparing = not game.mux and who.id != GOD and not {"*", "?"}.isdisjoint(pattern or "*")
    for name, attribute in obj.attributes.items():
        game.runner.check()
        branches = list(attributes.branches_above(name))
        chosen = any(map(test, (name, *branches))) and not (sparing and "wizard" in attribute.flags)
        if chosen and permissions.can_write(game, who, obj, name):
            doomed.add(name)
        else:
            needed.update(branches)
    for name in doomed - needed:
        del obj.attributes[name]
    game.world.save(obj)
    count = len(doomed - needed)
    many = {0: "No attributes", 1: "One attribute"}.get(count, f"{count} attributes")
    confirm(game, who, f"{many} wiped.", "Wiped." if count else "No matching attributes.", obj)


@command("@wipe", "<object>[/<attributes>]")
def wipe(call: Call) -> None:
    """Clear every attribute that you can, or those that match a pattern."""
    if not call.left:
        raise call.misused()
    wipe_matching(call.game, call.actor, call.left)


def _copy(call: Call, moving: bool) -> None:
    game, who, targets = call.game, call.actor, [plain(part) for part in call.arguments]
    if moving and game.mux and "/" not in call.left and len(targets) > 1:
        source, name = call.find(call.left), targets.pop(0)
        targets = [f"{source.ref}/{target}" for target in targets]
    else:
        source, name = object_and_pattern(call)
    name = attributes.full_name(name)
    original, copies = own_attribute(game, who, source, name), []
    if not targets:
        raise call.misused()
    if moving and not permissions.can_write(game, who, source, name):
        raise Refusal(DENIED)
    for target in targets:
        game.runner.check()
        where, _, new_name = target.partition("/")
        obj, new_name = call.find(where), attributes.full_name(new_name or name)
        assign(game, who, obj, new_name, original.value)
        if "noflagcopy" not in call.switches and new_name in obj.attributes:
            carried = original.flags if who.is_wizard else original.flags - attributes.WIZARDS_ONLY
            carried -= attributes.GOD_ONLY
            set_attribute_flags(game, obj, new_name, carried | obj.attributes[new_name].flags)
        copies.append((obj, new_name))
    if moving and (source, name) not in copies:
        write_attribute(game, who, source, name, None)
    if not game.mux:
        call.confirm(f"Attribute {'moved' if moving else 'copied'} ({len(copies)} copies)")


_COPYING = "<object>/<attribute>=<object>[/<attribute>][,...]"


@command("@cpattr", _COPYING, switches=("noflagcopy", "convert"))
def copy_attribute(call: Call) -> None:
    """Copy an attribute, with its flags unless you add /noflagcopy."""
    _copy(call, moving=False)


@command("@mvattr", _COPYING, switches=("noflagcopy", "convert"))
def move_attribute(call: Call) -> None:
    """As @cpattr, and then clear the original."""
    _copy(call, moving=True)


def lock_attribute(game: Mush, who: Obj, obj: Obj, name: str, on: bool) -> None:
    attribute = own_attribute(game, who, obj, name)
    if not may_flag_attribute(game, who, obj, name, despite="locked"):
        raise Refusal(DENIED)
    if on:
        obj.attributes[name] = attribute._replace(owner=who.owner)
    others = attribute.flags - {"locked"}
    set_attribute_flags(game, obj, name, others | {"locked"} if on else others)
    done = "Attribute locked." if on else "Attribute unlocked."
    confirm(game, who, done, done, obj)


def on_or_off(text: str) -> bool:
    if (word := plain(text).strip().lower()) not in ("on", "yes", "1", "off", "no", "0"):
        raise Refusal("Say on or off.")
    return word in ("on", "yes", "1")


@command("@atrlock", "<object>/<attribute>[=on|off]", aliases=("@attrlock",))
def attribute_lock(call: Call) -> None:
    """Lock an attribute, so that it becomes yours and only you or a wizard can change it."""
    obj, name = object_and_pattern(call)
    name = attributes.full_name(name)
    if call.right:
        lock_attribute(call.game, call.actor, obj, name, on_or_off(call.right))
    else:
        locked = "locked" in own_attribute(call.game, call.actor, obj, name).flags
        call.tell(f"That attribute is {'locked' if locked else 'unlocked'}.")


@command("@atrchown", "<object>/<attribute>[=<player>]")
def atrchown(call: Call) -> None:
    """Take over an attribute that you may change, or as a wizard, give it to anyone."""
    game, me = call.game, call.actor
    obj, name = object_and_pattern(call)
    heir = find_player(game, me, plain(call.right).strip() or f"#{me.owner}")
    if not permissions.controls(game, me, obj):
        raise Refusal(DENIED)
    attribute = own_attribute(game, me, obj, name := attributes.full_name(name))
    if not permissions.can_write(game, me, obj, name):
        raise Refusal("You don't have the permission to chown that.")
    if heir.id != me.owner and not me.is_wizard:
        raise Refusal("You can only chown an attribute to yourself.")
    obj.attributes[name] = attribute._replace(owner=heir.id)
    game.world.save(obj)
    call.confirm("Attribute owner changed.")
