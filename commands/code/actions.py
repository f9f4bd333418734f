"""Running the action list that a command was given: later, or in place."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from commands.core.call import Break, Call
from mush.world.objects import Obj
from softcode_compat.frame import Frame
from softcode_compat.functions.registers import localized
from softcode_compat.queue import Entry
from softcode_compat.scanning import unbraced

SCOPING = ("localize", "clearregs", "nobreak")
IN_PLACE = ("inline", "inplace", *SCOPING)

_PATTERN = re.compile(r"[$^](?:\\.|[^:\\])*:", re.DOTALL)


def body(call: Call, written: str | None) -> str:
    return unbraced(written or "", mux=call.game.mux)


def without_pattern(text: str) -> str:
    """The actions of an attribute, which may be a $-command or a ^-listen."""
    return text[found.end() :] if (found := _PATTERN.match(text)) else text


def is_in_place(call: Call) -> bool:
    return "inline" in call.switches or "inplace" in call.switches


@contextmanager
def restoring(frame: Frame) -> Iterator[None]:
    """Whatever a branch or loop gives its body to read, the commands after it do not see."""
    saved = frame.loops, frame.switches, frame.captures, frame.args, frame.named_args
    try:
        yield
    finally:
        frame.loops, frame.switches, frame.captures, frame.args, frame.named_args = saved


def run_now(call: Call, actions: str, frame: Frame | None = None) -> None:
    switches, frame = call.switches, frame or call.frame
    with localized(frame) if switches & {"localize", "inplace"} else nullcontext():
        if "clearregs" in switches:
            frame.registers.clear()
        try:
            call.game.runner.run_actions(frame, actions)
        except Break:
            if not switches & {"nobreak", "inplace"}:
                raise


def run_later(call: Call, actions: str, executor: Obj | None = None, **how: Any) -> Entry | None:
    """`how` is for `Runner.enqueue`. The owner's own runaway stops the list that caused it."""
    enactor = how.pop("enactor", call.enactor)
    executor = executor or call.actor
    was_halted = "HALT" in executor.flags
    entry = call.game.runner.enqueue(executor, actions, enactor, context=call.frame, **how)
    if entry is None and not was_halted and executor.owner == call.actor.owner:
        raise Break
    return entry


def run(call: Call, actions: str) -> None:
    if not actions:
        return
    if is_in_place(call):
        run_now(call, actions)
    else:
        run_later(call, actions)


def notify_when_done(call: Call) -> None:
    if "notify" in call.switches:
        run_later(call, "@notify/quiet me" if call.game.mux else "@notify me")
