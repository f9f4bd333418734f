"""What running code can learn of itself: the budget that it has used, and its steps."""

from softcode_compat.code import Code
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function


@function("fcount", takes=Takes.CODE)
def fcount(f: Frame, code: Code | None = None) -> str:
    """How many functions this command has called, or how many the code calls."""
    if code is None:
        return str(f.engine.limits.invocations - f.budget.calls_left)
    before = f.budget.calls_left
    code.run(f)
    return str(before - f.budget.calls_left)


@function("fdepth")
def fdepth(f: Frame) -> str:
    """How deep this call is in functions that run other code, such as u()."""
    return str(f.engine.limits.recursion - f.budget.depth_left)


@function("trace", takes=Takes.CODE)
def trace(f: Frame, code: Code) -> str:
    """Evaluate the code, and show each step as the TRACE flag would."""
    was, f.debug = f.debug, True
    try:
        return f.engine.evaluate(code.source(f), f)
    finally:
        f.debug = was
