"""Reading, evaluating and setting one attribute."""

from commands.attributes.editing import wipe_matching
from commands.attributes.flagging import set_on
from commands.attributes.setting import assign
from commands.core.host import routine_of
from commands.core.mush import executor_of, game_of
from commands.functions.support import find, refusals
from mush.text import plain
from mush.world import attributes, permissions
from mush.world.objects import NOTHING, Attribute, Obj
from softcode_compat.code import Code
from softcode_compat.errors import NO_MATCH, PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import MANY, Dialect, Takes, function
from softcode_compat.values import flag

NOT_VISIBLE = "#-1 NO SUCH OBJECT VISIBLE"

_UNREADABLE = "#-1 NO PERMISSION TO GET ATTRIBUTE"


def holder_named(f: Frame, text: str) -> Obj:
    return find(f, text, NOT_VISIBLE, NO_MATCH)


def _both(f: Frame, spec: str, function_name: str) -> tuple[Obj, str]:
    where, slash, name = plain(spec).partition("/")
    if not slash:
        raise SoftError(NO_MATCH if f.mux else f"#-1 BAD ARGUMENT FORMAT TO {function_name}")
    return holder_named(f, where), name


def _read(f: Frame, obj: Obj, name: str, evaluated: bool = False) -> str | None:
    """None if there is no such attribute, unless its absence is a secret from them too."""
    game, me, name = game_of(f), executor_of(f), name.strip().upper()
    if (found := attributes.find(game.world, obj, name)) is None:
        usual = attributes.usual_flags(game.world, attributes.full_name(name), f.mux)
        absent = obj, Attribute("", NOTHING, usual)
        hidden = "mortal_dark" in usual and not permissions.sees_all(me)
        if not hidden and (f.mux or permissions.can_read(game, me, obj, name, absent)):
            return None
        raise SoftError(PERMISSION_DENIED if f.mux else _UNREADABLE)
    if not permissions.can_read(game, me, obj, name, found):
        raise SoftError(PERMISSION_DENIED if f.mux else _UNREADABLE)
    if not evaluated:
        return found[1].value
    if not permissions.can_evaluate(game, me, obj, name, found):
        raise SoftError(PERMISSION_DENIED)
    asker = f.acting_as(f.executor)
    asker.enactor = f.executor
    return asker.call(routine_of(obj, name, found[1]), () if f.mux else f.args)


@function("get", takes=Takes.PLAIN)
def get(f: Frame, object_and_attribute: str) -> str:
    """An attribute's text, unevaluated: get(me/hp)."""
    return _read(f, *_both(f, object_and_attribute, "GET")) or ""


@function("xget", takes=Takes.PLAIN)
def xget(f: Frame, object_: str, attribute: str) -> str:
    """As get(), with the object and the attribute apart."""
    if f.mux and not (object_ and attribute):
        return ""
    return _read(f, holder_named(f, object_), attribute) or ""


@function("get_eval", takes=Takes.PLAIN)
def get_eval(f: Frame, object_and_attribute: str) -> str:
    """An attribute, evaluated as its object with you as the enactor."""
    return _read(f, *_both(f, object_and_attribute, "GET_EVAL"), evaluated=True) or ""


@function("eval", penn=(2, 2))
def eval_(f: Frame, object_: str, attribute: str | None = None) -> str:
    """As get_eval(), with the two apart. In TinyMUX, one argument is itself evaluated."""
    if attribute is None:
        return f.evaluate(object_)
    return _read(f, holder_named(f, object_), plain(attribute), evaluated=True) or ""


def _holder_and_name(f: Frame, spec: str) -> tuple[Obj, str]:
    """To TinyMUX, a slash that follows no object's name is part of the attribute's."""
    where, slash, name = spec.partition("/")
    try:
        return (holder_named(f, where), name) if slash else (executor_of(f), spec)
    except SoftError:
        if not f.mux:
            raise
        return executor_of(f), spec


def _first(f: Frame, choices: tuple[Code, ...], evaluated: bool) -> str:
    for choice in choices[:-1]:
        try:
            text = _read(f, *_holder_and_name(f, plain(choice.run(f))), evaluated)
        except SoftError:
            continue
        if text is not None:
            return text
    return choices[-1].run(f)


@function("default", takes=Takes.CODE, penn=(2, MANY), mux=(2, 2))
def default(f: Frame, *attribute_or_default: Code) -> str:
    """The first obj/attr that exists and that you may read, or else the last argument."""
    return _first(f, attribute_or_default, evaluated=False)


@function("edefault", takes=Takes.CODE)
def edefault(f: Frame, attribute: Code, default: Code) -> str:
    """As default(), but evaluates the attribute."""
    return _first(f, (attribute, default), evaluated=True)


@function("objeval", takes=Takes.CODE)
def objeval(f: Frame, object_: Code, code: Code) -> str:
    """Evaluates code as an object that you control; for any other, as yourself."""
    name, me = object_.run(f), executor_of(f)
    try:
        obj = find(f, name, quiet=True)
    except SoftError:
        if f.mux:
            raise
        obj = me
    return code.run(f.acting_as(obj.id) if permissions.controls(game_of(f), me, obj) else f)


@function("zfun")
def zfun(f: Frame, attribute: str, *argument: str) -> str:
    """As u(), for an attribute of your zone."""
    if (zone := game_of(f).world.get(executor_of(f).zone)) is None:
        raise SoftError("#-1 INVALID ZONE")
    routine = f.routine(f"{zone.ref}/{attribute}")
    return f.call(routine, argument) if routine else ""


@function("pfun", only=Dialect.PENN)
def pfun(f: Frame, attribute: str, *argument: str) -> str:
    """Evaluates your parent's version of an attribute, as yourself."""
    game, me, name = game_of(f), executor_of(f), plain(attribute).strip().upper()
    parent = game.world.get(me.parent)
    found = attributes.find(game.world, parent, name) if parent else None
    if found is None or attributes.flagged(found[0], name, "no_inherit"):
        return ""
    if not permissions.can_read(game, me, me, name, found):
        raise SoftError(_UNREADABLE)
    return f.call(routine_of(me, name, found[1]), argument)


def _declare_test(name: str, parents: bool, filled: bool) -> None:
    def has(f: Frame, object_: str, attribute: str | None = None) -> str:
        if attribute is None:
            obj, attribute = _both(f, object_, name.upper())
        else:
            obj = find(f, object_, NOT_VISIBLE)
        game, me, wanted = game_of(f), executor_of(f), attribute.strip().upper()
        found = attributes.find(game.world, obj, wanted)
        found = found if found and (parents or found[0] is obj) else None
        if found and permissions.can_read(game, me, obj, wanted, found):
            return flag(found[1].value or not filled)
        if f.mux or (found is None and permissions.can_examine(game, me, obj)):
            return "0"
        raise SoftError(PERMISSION_DENIED)

    has.__doc__ = (
        f"1 if the object has the attribute{', or inherits it' * parents}"
        f"{', and it is not empty' * filled}."
    )
    function(name, takes=Takes.PLAIN, mux=(2, 2))(has)


for _name in ("hasattr", "hasattrp", "hasattrval", "hasattrpval"):
    _declare_test(_name, parents="attrp" in _name, filled=_name.endswith("val"))


@function("set", greedy=True)
def set_(f: Frame, object_: str, setting: str) -> str:
    """As @set: a flag, or attribute:value."""
    with refusals(f, "#-1" if f.mux else ""):
        set_on(game_of(f), executor_of(f), object_, setting)
    return ""


@function("attrib_set", greedy=True)
def attrib_set(f: Frame, object_and_attribute: str, value: str | None = None) -> str:
    """Sets an attribute, or with no value clears it."""
    obj, name = _both(f, object_and_attribute, "ATTRIB_SET")
    with refusals(f, ""):
        assign(game_of(f), executor_of(f), obj, attributes.full_name(name), value)
    return ""


@function("wipe", takes=Takes.PLAIN)
def wipe(f: Frame, object_and_pattern: str) -> str:
    """As @wipe."""
    with refusals(f, ""):
        wipe_matching(game_of(f), executor_of(f), object_and_pattern)
    return ""
