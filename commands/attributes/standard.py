"""@attribute: the rules that hold for an attribute's name, on every object."""

from collections.abc import Iterator

from commands.attributes.attribute_flagging import attribute_flag, signed_words
from commands.attributes.flag_views import attribute_flags
from commands.attributes.selecting import EVERYTHING, name_test
from commands.attributes.setting import set_attribute_flags
from commands.core.call import DENIED, Call, Refusal
from commands.core.mush import Mush
from commands.core.registry import command
from mush.text import plain
from mush.world import attributes
from mush.world.attributes import ACCESS, GOD_ONLY, LIMITS, OWN
from mush.world.objects import GOD, Obj
from softcode_compat import regexes

# TinyMUX's words for a name's flags, where they mean something else on one attribute.
_MUX_WORDS = {"dark": "god_dark", "locked": "god", "is_lock": "const"}
_MUX_WITHOUT_EFFECT = ("private", "ignore")


def _listed(flags: frozenset[str]) -> str:
    return " ".join(flag.name for flag in attribute_flags(flags))


def _holders(game: Mush, name: str) -> list[Obj]:
    return [o for o in game.world.objects.values() if o.may_have(name) and name in o.attributes]


def _note(game: Mush, note: str, name: str, rule: object) -> None:
    """Store a name's rule, or with None drop it."""
    rules = {**game.world.note(note, {}), name: rule}
    game.world.set_note(note, {key: held for key, held in rules.items() if held is not None})


def _limit_of(game: Mush, name: str) -> dict[str, str]:
    return dict(game.world.note(LIMITS, {}).get(name, {}))


def _described(game: Mush, name: str) -> Iterator[str]:
    yield f"Attribute: {name}"
    for kind, text in _limit_of(game, name).items():
        if kind != "delimiter":
            yield f"{kind.title():>9}: {text}"
    yield f"    Flags: {_listed(attributes.usual_flags(game.world, name, game.mux))}"


def _decompiled(call: Call) -> Iterator[str]:
    game, test = call.game, name_test(call.game, call.left or EVERYTHING)
    access = "/access/retroactive" if "retroactive" in call.switches else "/access"
    yield "@@ Standard Attributes:"
    for name in sorted(filter(test, {*attributes.standard_flags(), *game.world.note(ACCESS, {})})):
        flags = attributes.usual_flags(game.world, name, game.mux)
        yield f"@attribute{access} {name}={_listed(flags) or 'none'}"
        if "limit" in (rule := _limit_of(game, name)):
            yield f"@attribute/limit {name}={rule['limit']}"
        elif rule:
            left = f"{rule['delimiter']} {name}".lstrip()
            yield f"@attribute/enum {left}={rule['enum']}"


def _access(call: Call, name: str, before: frozenset[str]) -> str:
    game, chosen = call.game, set(before if call.game.mux else ())
    if not (words := signed_words(call.right.lower())):
        raise Refusal("I don't understand those permissions.")
    for word, on in words:
        if word != "none" and not (game.mux and word in _MUX_WITHOUT_EFFECT):
            flag = attribute_flag(_MUX_WORDS.get(word, word) if game.mux else word)
            (chosen.add if on else chosen.discard)(flag)
    if call.actor.id != GOD and not GOD_ONLY.isdisjoint(chosen):
        raise Refusal(DENIED)
    after = attributes.with_implied(chosen)
    _note(game, ACCESS, name, sorted(after))
    for obj in _holders(game, name) if game.mux or "retroactive" in call.switches else ():
        held = obj.attributes[name].flags
        if game.mux:
            own = {flag.removeprefix(OWN) for flag in held - before}
            set_attribute_flags(game, obj, name, attributes.joined_flags(own, after))
        else:
            obj.attributes[name] = obj.attributes[name]._replace(owner=call.actor.owner)
            set_attribute_flags(game, obj, name, after)
    if game.mux:
        return "Attribute access changed."
    return f"{name} -- Attribute permissions now: {_listed(after)}"


def _limit(call: Call, name: str, delimiter: str) -> str:
    game, text = call.game, plain(call.right)
    if not text:
        _note(game, LIMITS, name, None)
        return f"{name} -- Attribute limit or enum unset."
    if "enum" in call.switches:
        text = delimiter.join(filter(None, text.split(delimiter)))
        kind, rule = "enum", {"enum": text, "delimiter": delimiter}
    else:
        if not regexes.is_valid(text):
            raise Refusal("Invalid Regular Expression.")
        kind, rule = "limit", {"limit": text}
    _note(game, LIMITS, name, rule)
    return f"{name} -- Attribute {kind} set to: {text}"


def _rename(call: Call, name: str, flags: frozenset[str]) -> str:
    game, new = call.game, attributes.full_name(plain(call.right))
    if not attributes.is_valid_name(new):
        raise Refusal("Invalid attribute name.")
    if name in attributes.standard_flags():
        raise Refusal("The server uses that attribute by its name.")
    if _is_ruled(game, new) or (game.mux and _holders(game, new)):
        raise Refusal(f"The name {new} is already used in the attribute table.")
    _note(game, ACCESS, new, sorted(flags))
    _note(game, LIMITS, new, _limit_of(game, name) or None)
    _delete(game, name)
    for obj in _holders(game, name) if game.mux else ():
        obj.attributes[new] = obj.attributes.pop(name)
        game.world.save(obj)
    return "Attribute renamed." if game.mux else f"Renamed {name} to {new} in attribute table."


def _delete(game: Mush, name: str) -> str:
    _note(game, ACCESS, name, None)
    _note(game, LIMITS, name, None)
    return "Attribute deleted." if game.mux else f"Removed {name} from attribute table."


def _is_ruled(game: Mush, name: str) -> bool:
    return name in attributes.standard_flags() or name in game.world.note(ACCESS, {})


def _change(call: Call, name: str, delimiter: str) -> str:
    game = call.game
    flags = attributes.usual_flags(game.world, name, game.mux)
    if not call.actor.is_wizard or (call.actor.id != GOD and not GOD_ONLY.isdisjoint(flags)):
        raise Refusal(DENIED)
    if "access" in call.switches:
        return _access(call, name, flags)
    if not (_is_ruled(game, name) or (game.mux and _holders(game, name))):
        raise Refusal(
            "I don't know that attribute. Please use @attribute/access to create it, first."
        )
    if "delete" in call.switches:
        return _delete(game, name)
    if "rename" in call.switches:
        return _rename(call, name, flags)
    _note(game, ACCESS, name, sorted(flags))
    return _limit(call, name, delimiter)


@command(
    "@attribute",
    "<attribute>\n/access[/retroactive] <attribute>=<flags>\n/limit <attribute>=[<regexp>]\n"
    "/enum [<delimiter>] <attribute>=[<choices>]\n/rename <attribute>=<name>\n"
    "/delete <attribute>\n/decompile [<pattern>]",
    switches=("access", "retroactive", "limit", "enum", "rename", "delete", "decompile"),
)
def attribute_(call: Call) -> None:
    """Show the rules for an attribute of this name on any object. A wizard can change them.

    /access gives the flags that it starts with, and /retroactive gives them to the copies that
    exist. In TinyMUX, /access adds flags, or with ! lifts them, and always reaches every copy.
    /limit and /enum say what values it may be given. /delete drops the rules; copies keep their
    flags. Only #1 can make or change a rule with god, god_dark, const or internal.
    """
    if "decompile" in call.switches:
        call.show(_decompiled(call))
        return
    delimiter, _, name = call.left.rpartition(" ")
    longest = 1 if "enum" in call.switches else 0
    if not attributes.is_valid_name(name := attributes.full_name(name)) or len(delimiter) > longest:
        raise call.misused()
    if call.switches <= {"retroactive", "noeval"}:
        call.show(_described(call.game, name))
        return
    done = _change(call, name, delimiter or " ")
    rules = "; ".join(line.strip() for line in _described(call.game, name))
    call.game.audit(call.actor, name, f"@attribute: {done} ({rules})")
    call.tell(done)
