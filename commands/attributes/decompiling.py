"""From an object to the commands that make it again."""

import re
from collections.abc import Iterator

from commands.attributes.flag_views import attribute_flags, power_names, seen_flags
from commands.attributes.locking import lock_flags, locks_on, switch_for
from commands.attributes.mux_names import lock_title, whole_lock_name
from commands.attributes.selecting import EVERYTHING, Found, readable
from commands.core.call import DENIED, Call, Refusal
from commands.core.registry import command
from mush.text import Verbatim
from mush.world import attributes, permissions
from mush.world.flags import Setter, tables
from mush.world.objects import Attribute, Kind, Obj
from softcode_compat import ansi, colours

_QUOTING = str.maketrans({c: f"\\{c}" for c in "$%(),;=[\\]^{}"} | {"\n": "%r", "\t": "%t"})
_FRAGILE_SPACE = re.compile(r"^ | \Z|(?<= ) ")
_PIECE = 500  # Characters of a value that are quoted at once.
_LINE_BYTES = 4000  # A longer value goes in several lines, so that each can be typed.


def _quoted(text: str) -> str:
    return _FRAGILE_SPACE.sub("%b", text.translate(_QUOTING))


def _pieces(value: str) -> Iterator[str]:
    """Code that evaluates to the value, a line's worth at a time."""
    line = ""
    for style, run in ansi.runs(value):
        for at in range(0, len(run), _PIECE):
            code = _quoted(run[at : at + _PIECE])
            if style != ansi.PLAIN:
                code = f"[ansi({colours.codes_for(style)},{code})]"
            if len((line + code).encode()) > _LINE_BYTES:
                yield line
                line = ""
            line += code
    yield line


def _value_lines(call: Call, target: str, name: str, value: str) -> Iterator[str]:
    squeezed = value != value.strip() or (call.game.mux and "  " in value)
    fits = len(value.encode()) < call.game.settings.limits.line_bytes - _PIECE
    if value.isprintable() and fits and not squeezed:
        yield f"&{name} {target}={value}"
        return
    spec = f"{target}/{_quoted(name)}"
    for index, piece in enumerate(_pieces(value)):
        code = f"[get({spec})]{piece}" if index else piece
        by_function = ":" in name or call.game.mux  # There, a typed @set is not evaluated.
        yield f"think attrib_set({spec},{code})" if by_function else f"@set {target}={name}:{code}"


def _flag_line(call: Call, target: str, name: str, attribute: Attribute) -> Iterator[str]:
    usual = attributes.usual_flags(call.game.world, name, call.game.mux)
    words = [f"!{flag.name}" for flag in attribute_flags(usual - attribute.flags)]
    words += [flag.name for flag in attribute_flags(attribute.flags - usual)]
    if words:
        yield f"@set {target}/{_quoted(name)}={' '.join(words)}"


def _making(obj: Obj, target: str) -> Iterator[str]:
    verb = {Kind.THING: "@create", Kind.ROOM: "@dig/teleport", Kind.EXIT: "@open"}.get(obj.kind)
    if verb:
        yield f"{verb} {_quoted(obj.name).replace(chr(92) + ';', ';')}"
    if obj.kind in (Kind.EXIT, Kind.ROOM) and obj.home >= 0:
        yield f"@link {target}=#{obj.home}"


def _settings(call: Call, obj: Obj, target: str) -> Iterator[str]:
    for verb, dbref in (("@parent", obj.parent), ("@chzone", obj.zone)):
        if call.game.world.get(dbref):
            yield f"{verb} {target}=#{dbref}"
    for kind, lock in locks_on(obj).items():
        key = re.sub(r"[%[\]{}\\]", r"\\\g<0>", lock["key"])
        switch = f"/{switch_for(kind)}"
        if call.game.mux and whole_lock_name(lock_title(kind)):
            switch = f"/{lock_title(kind)}" * (kind != "Basic")
        yield f"@lock{switch} {target}={key}"
        if changed := sorted({*lock_flags(lock)} ^ {"no_inherit"}):
            yield f"@lset {target}/{kind}={' '.join(changed).replace('no_inherit', '!no_inherit')}"
    for flag in seen_flags(call.game, call.actor, obj):
        if flag.set_by is not Setter.INTERNAL:
            renamed = tables().mux_names if call.game.mux else {}
            yield f"@set {target}={renamed.get(flag.name, flag.name)}"
    for power in power_names(obj):
        yield f"@power {target}={power}"


def _target(call: Call, obj: Obj) -> str:
    if not call.switches.isdisjoint(("db", "dbref", "tf")):
        return obj.ref
    if obj.kind is Kind.PLAYER:
        return "me" if obj is call.actor else f"*{obj.name}"
    return "here" if obj.kind is Kind.ROOM else _quoted(obj.title)


@command(
    "@decompile",
    "<object>[/<attributes>][=<prefix>]",
    switches=("db", "dbref", "name", "flags", "attribs", "skipdefaults", "tf", "prefix"),
    harmless=True,
)
def decompile(call: Call) -> None:
    """Show the commands that would make an object again, ready to paste.

    /db names it by dbref, /flags leaves out the attributes, and /attribs all but them.
    /tf starts each line with your TFPREFIX, or with FugueEdit >.
    """
    game, (where, _, patterns) = call.game, call.left.partition("/")
    if not where:
        raise call.misused()
    obj, lines = call.find(where), list[str]()
    if permissions.is_veiled_from(call.actor, obj):
        raise Refusal(DENIED)
    target, prefix = _target(call, obj), call.right
    if game.mux and prefix:  # There, the right side is a new name.
        target, prefix = _quoted(prefix), ""
    if "tf" in call.switches:
        prefix = call.actor.text("TFPREFIX") or "FugueEdit > "
    if not patterns and "attribs" not in call.switches:
        if not permissions.can_examine(game, call.actor, obj):
            raise Refusal(DENIED)
        lines += _making(obj, target) if target == _target(call, obj) != obj.ref else ()
        lines += _settings(call, obj, target)
    chosen: dict[str, Found] = {}
    for pattern in () if "flags" in call.switches else patterns.split() or [EVERYTHING]:
        chosen |= readable(game, call.actor, obj, pattern)
    for name, (_, attribute) in chosen.items():
        game.runner.check()
        lines += _value_lines(call, target, name, attribute.value)
    for name, (_, attribute) in reversed(chosen.items()):  # Last, as `safe` bars writing a leaf.
        lines += _flag_line(call, target, name, attribute)
    if not lines:
        raise Refusal("No matching attributes.")
    call.tell(Verbatim("\n".join(prefix + line for line in lines)))
