"""Choosing, repeating and stopping."""

from collections.abc import Mapping

from commands.code import actions
from commands.code.actions import IN_PLACE
from commands.core.call import Break, Call, Refusal
from commands.core.registry import command
from commands.core.runner import Retry
from mush.text import plain
from softcode_compat import lists, regexes
from softcode_compat.code import paste
from softcode_compat.errors import SoftError
from softcode_compat.frame import Loop
from softcode_compat.functions.branching import numbered, switch_match
from softcode_compat.values import truth

_CASES = "<text>=<pattern>,<actions>[,<pattern>,<actions>]...[,<default actions>]"
_SWITCHING = ("first", "all", "default", "regexp", "notify", *IN_PLACE)
_DEEPEST = 50  # Levels kept, or code that queues itself would pile them up without end.


def _holds(call: Call) -> bool:
    return truth(call.frame, call.evaluate(call.raw_left))


def _captures(call: Call, pattern: str, subject: str) -> Mapping[str, str] | None:
    if "regexp" not in call.switches:
        found = switch_match(call.frame, pattern, subject)
        return None if found is None else numbered(found)
    try:
        match = regexes.search(call.frame, plain(pattern), plain(subject), False)
    except SoftError:
        return None
    return regexes.captures_of(match) if match else None


def _switch(call: Call, every: bool) -> None:
    frame, subject, cases = call.frame, call.evaluate(call.raw_left), call.raw_arguments

    def take(written: str, captures: Mapping[str, str]) -> None:
        with actions.restoring(frame):
            frame.switches = (*frame.switches[-_DEEPEST:], subject)
            if captures and not frame.mux:
                frame.captures = (*frame.captures[-_DEEPEST:], captures)
            text = actions.body(call, written)
            actions.run(call, paste(text, {"#$": subject}, frame.engine.limits.buffer))

    matched = False
    for pattern, written in zip(cases[::2], cases[1::2], strict=False):
        call.game.runner.check()
        if (captures := _captures(call, call.evaluate(pattern), subject)) is not None:
            matched = True
            take(written, captures)
            if not every:
                break
    if len(cases) % 2 and not matched:
        take(cases[-1], {})
    actions.notify_when_done(call)


@command("@switch", _CASES, aliases=("@sw",), switches=_SWITCHING)
def switch(call: Call) -> None:
    """Queue the actions of every wildcard pattern that the text matches, or else the default.
    A pattern may be >5 or <5. In the actions, #$ and %$0 are the text, and $0 the first wildcard.

      /first   stop at the first match
      /regexp  the patterns are regular expressions
      /notify  then queue @notify me

    For /inline and its compatible modes, see: help softcode
    """
    usual = "all" in call.switches or call.game.options.on("switch_default_all")
    _switch(call, every=usual and "first" not in call.switches)


@command("@select", _CASES, switches=_SWITCHING)
def select(call: Call) -> None:
    """The same as @switch/first."""
    _switch(call, every="all" in call.switches)


@command("@if", "<condition>=<actions>[,<other actions>]", aliases=("@ifelse",), switches=IN_PLACE)
def if_else(call: Call) -> None:
    """Run the first actions if the condition is true, and the others if not."""
    for written in call.raw_arguments[0 if _holds(call) else 1 :][:1]:
        run = actions.run if call.game.mux else actions.run_now
        run(call, actions.body(call, written))


@command("@skip", "<condition>=<actions>[,<other actions>]", switches=("ifelse", *IN_PLACE))
def skip(call: Call) -> None:
    """Run the actions at once, unless the condition is true. /ifelse makes it an @if."""
    if "ifelse" in call.switches:
        if_else(call)
    elif not _holds(call):
        actions.run_now(call, actions.body(call, call.raw_right))


@command(
    "@dolist",
    "<list>=<actions>\n/delimit <separator> <list>=<actions>",
    switches=("delimit", "space", "notify", *IN_PLACE),
)
def dolist(call: Call) -> None:
    """Queue the actions once for each item. In them, %i0 is the item and inum(0) its place.
    So are ## and #@, but ## is pasted into the code: never use it for text that others typed.

    /notify then queues @notify me. For /inline and its compatible modes, see: help softcode
    """
    frame, written, separator = call.frame, call.raw_left, " "
    if not (text := actions.body(call, call.raw_right)):
        raise Refusal("What do you want to do with the list?")
    if "delimit" in call.switches and written[1:2] == " " and written[0] not in "%\\[":
        separator, listed = written[0], call.evaluate(written[2:].lstrip(" "))
    else:
        listed = call.evaluate(written)
        if "delimit" in call.switches:
            if listed[1:2] not in ("", " "):
                raise Refusal("Separator must be one character.")
            separator, listed = listed[:1] or " ", listed[2:]
    if call.game.mux and not listed:
        raise Refusal("That's terrific, but what should I do with the list?")
    outer = frame.loops[-_DEEPEST:]
    with actions.restoring(frame):
        for number, item in enumerate(lists.items(frame, listed, separator), 1):
            call.game.runner.check()
            frame.loops = (*outer, loop := Loop(item, number))
            tokens = {"##": item, "#@": str(number)}
            actions.run(call, paste(text, tokens, frame.engine.limits.buffer))
            if loop.broken:
                break
    actions.notify_when_done(call)


def _stop(call: Call) -> None:
    if instead := actions.body(call, call.raw_right):
        queued = "queued" in call.switches or (call.game.mux and "inline" not in call.switches)
        (actions.run_later if queued else actions.run_now)(call, instead)
    raise Break


@command("@break", "<condition>[=<actions>]", switches=("inline", "queued"))
def break_(call: Call) -> None:
    """If the condition is true, drop the rest of this action list, and run the actions instead."""
    if _holds(call):
        _stop(call)


@command("@assert", "<condition>[=<actions>]", switches=("inline", "queued"))
def assert_(call: Call) -> None:
    """If the condition is false, drop the rest of this action list, and run the actions instead."""
    if not _holds(call):
        _stop(call)


@command("@retry", "<condition>[=<argument>,...]")
def retry(call: Call) -> None:
    """If the condition is true, start this action list again, with any new %0, %1 and so on."""
    if _holds(call):
        if call.raw_right is not None:
            call.frame.args = [call.evaluate(written) for written in call.raw_arguments]
        raise Retry


@command("@@", "<comment>", harmless=True)
def comment(call: Call) -> None:
    """Does nothing, and evaluates nothing."""


@command("@eval", "<code>")
def evaluate(call: Call) -> None:
    """Evaluate code for its side effects, and show nothing."""
    call.evaluate(call.raw)
