"""Functions that evaluate text or attributes, or keep them from being evaluated."""

from collections.abc import Sequence

from softcode_compat import mux_parser, nodes
from softcode_compat.code import Code
from softcode_compat.errors import NO_MATCH, SoftError
from softcode_compat.frame import Frame
from softcode_compat.functions.registers import localized, restore
from softcode_compat.host import Routine
from softcode_compat.library import MANY, Dialect, Takes, function
from softcode_compat.values import leading_integer

_PENN, _MUX = Dialect.PENN, Dialect.MUX
_MOST_PASSED = 30


def _stored(f: Frame, attribute: str) -> Routine | None:
    try:
        return f.engine.routine(f.executor, attribute)
    except SoftError as error:
        if str(error) != NO_MATCH:
            raise
    if f.mux:
        return None
    f.engine.host.notify(f.executor, "I can't see that here.")
    raise SoftError("#-1 INVALID OBJECT")


def _call(f: Frame, routine: Routine | None, args: Sequence[str]) -> str:
    return f.call(routine, args, keep_braces=True) if routine else ""


@function("u", "ufun", penn=(1, _MOST_PASSED + 1))
def u(f: Frame, attribute: str, *argument: str) -> str:
    """Evaluates attr or obj/attr as its object, with the arguments as %0, %1 and so on."""
    routine = f.engine.routines.get((f.executor, attribute)) or _stored(f, attribute)
    return f.call(routine, argument, True) if routine else ""


@function("ulocal", penn=(1, _MOST_PASSED + 1))
def ulocal(f: Frame, attribute: str, *argument: str) -> str:
    """As u(), but puts every register back afterwards."""
    saved = f.registers.copy()
    try:
        return u(f, attribute, *argument)
    finally:
        restore(f, saved)


@function("ulambda", only=_PENN, penn=(1, _MOST_PASSED + 1))
def ulambda(f: Frame, attribute: str, *argument: str) -> str:
    """As u(), but also takes code in place: ulambda(#lambda/mul(%%0,2),21) is 42."""
    in_place = attribute.lower().startswith(("#lambda/", "#apply"))
    return _call(f, f.routine(attribute) if in_place else _stored(f, attribute), argument)


def _readable(f: Frame, attribute: Code) -> Routine | None:
    try:
        return f.engine.host.routine(f.executor, attribute.run(f))
    except SoftError:
        return None


@function("udefault", takes=Takes.CODE, penn=(2, _MOST_PASSED + 2))
def udefault(f: Frame, attribute: Code, default: Code, *argument: Code) -> str:
    """As u(), but evaluates the default if there is no such attribute that you may read."""
    if (routine := _readable(f, attribute)) is None:
        return default.run(f)
    return _call(f, routine, [code.run(f) for code in argument])


@function("uldefault", takes=Takes.CODE, only=_PENN, penn=(2, _MOST_PASSED + 2))
def uldefault(f: Frame, attribute: Code, default: Code, *argument: Code) -> str:
    """As udefault(), but puts every register back afterwards."""
    with localized(f):
        return udefault(f, attribute, default, *argument)


@function("v", takes=Takes.PLAIN)
def v(f: Frame, name: str) -> str:
    """One of your attributes, unevaluated. v(0) is %0, and goes past 9; v(n) is %n, and so on."""
    if name[:1].isdigit() and (f.mux or name.isdigit()):
        index = leading_integer(name)
        return f.args[index] if 0 <= index < len(f.args) else ""
    if len(name) == 1 and (f.mux or name in "!@#nNlLcC"):
        return f.engine.evaluate(f"%{name if f.mux else name.lower()}", f)
    return f.engine.host.attribute(f.executor, name.upper()) if name else ""


@function("s", greedy=True)
def s(f: Frame, text: str) -> str:
    """Evaluates the text a second time. Never use it on what someone else typed."""
    return mux_parser.evaluate_as(f, text, 0) if f.mux else f.evaluate(text)


@function("subeval", only=_MUX)
def subeval(f: Frame, text: str) -> str:
    """Makes the percent and backslash substitutions in the text, but calls no functions."""
    return mux_parser.evaluate_as(f, text, mux_parser.NO_BRACKETS | mux_parser.KEEPS_SPACES)


@function("lit", takes=Takes.LITERAL, greedy=True)
def lit(f: Frame, text: str) -> str:
    """The text, unevaluated: lit(%r) is %r."""
    return text


@function("null", penn=(1, MANY), mux=(1, 1))
def null(f: Frame, *code: str) -> str:
    """Evaluates the code for its side effects, and returns nothing."""
    return ""


@function("@@", takes=Takes.CODE, only=_PENN, penn=(1, MANY))
@function("@@", takes=Takes.CODE, only=_MUX, greedy=True, mux=(1, 1))
def comment(f: Frame, *remark: Code) -> str:
    """A comment. Nothing in it is evaluated."""
    return ""


@function("fn", takes=Takes.CODE, only=_PENN)
def fn(f: Frame, name: Code, *argument: Code) -> str:
    """Calls a built-in function, even one that @function has replaced: fn(add,1,2) is 3."""
    if not name.text:
        return ""
    called = name.run(f)
    if (builtin := f.engine.builtins.get(called.upper())) is None:
        raise SoftError(f"#-1 FUNCTION ({called}) NOT FOUND")
    texts = [code.source(f) for code in argument] or [""]
    if builtin.greedy and len(texts) > builtin.most:
        texts[builtin.most - 1 :] = [",".join(texts[builtin.most - 1 :])]
    deferred = builtin.takes in (Takes.CODE, Takes.LITERAL)
    args = [text if deferred or not text else Code(f.engine, text).run for text in texts]
    return nodes.runnable(nodes.call(f.engine, builtin, args))(f)


@function("functions", takes=Takes.PLAIN, only=_PENN)
def functions(f: Frame, kind: str = "all") -> str:
    """The names of the functions: builtin, local (from @function) or all."""
    every, builtins = f.engine.functions.keys(), f.engine.builtins.keys()
    names = {"all": every, "builtin": builtins, "local": every - builtins}.get(kind.lower())
    if names is None:
        raise SoftError("#-1 INVALID ARGUMENT")
    return " ".join(sorted(names))
