"""Timers and semaphores."""

from commands.code import actions
from commands.core.call import DENIED, Call, Refusal
from commands.core.registry import command
from mush.world import attributes, permissions
from mush.world.objects import Obj
from softcode_compat.errors import SoftError
from softcode_compat.functions.registers import set_register
from softcode_compat.queue import Entry, Semaphore
from softcode_compat.values import strict_integer, strict_number

SEMAPHORE = "SEMAPHORE"

_LONGEST_WAIT = 1e9


def entry_numbered(call: Call, pid: str) -> Entry:
    """One that the actor may change."""
    entry = call.game.runner.queue.entries.get(strict_integer(pid) or 0)
    if entry is None or (executor := call.game.world.get(entry.executor)) is None:
        raise Refusal("That is not a valid pid!")
    if not permissions.controls(call.game, call.actor, executor):
        raise Refusal(DENIED)
    return entry


def _signal_box(call: Call, name: str) -> Obj:
    obj = call.find(name)
    if not ("LINK_OK" in obj.flags or permissions.controls(call.game, call.actor, obj)):
        raise Refusal(DENIED)
    return obj


def _semaphore(call: Call, obj: Obj, name: str) -> Semaphore:
    """Counting on an attribute overwrites it, so it must hold nothing but a count."""
    if (name := name.strip().upper() or SEMAPHORE) != SEMAPHORE:
        if name in obj.attributes:
            usable = strict_integer(obj.text(name) or "0", 64) is not None
        else:
            usable = len(obj.attributes) < call.game.settings.building.attributes
        limited = call.game.world.note(attributes.LIMITS, {})
        reserved = name in attributes.standard_flags() or name in limited
        if reserved or not (usable and attributes.is_valid_name(name)):
            raise Refusal("That attribute cannot be a semaphore.")
        if not permissions.can_write(call.game, call.actor, obj, name):
            raise Refusal(DENIED)
    return obj.id, name


def _delay(call: Call, seconds: float) -> float:
    if "until" in call.switches:
        seconds -= call.game.services.now()
    return min(max(seconds, 0), _LONGEST_WAIT)


def _retime(call: Call) -> None:
    entry, written = entry_numbered(call, call.left), call.right.strip()
    if entry.due is None:
        raise Refusal("That queue entry has no timer.")
    if (seconds := strict_number(written)) is None:
        raise Refusal("That is not a valid timestamp.")
    now = call.game.services.monotonic()
    if written.startswith(("+", "-")):
        seconds += entry.due - now
    call.game.runner.queue.retime(entry, now + _delay(call, seconds))
    call.confirm(f"Queue entry with pid {entry.pid} updated.")


@command(
    "@wait",
    "<seconds>=<actions>\n<object>[/<attribute>][/<seconds>]=<actions>\n/pid <pid>=[+|-]<seconds>",
    switches=("until", "pid"),
)
def wait(call: Call) -> None:
    """Queue the actions for when the seconds have passed, or the object gets a @notify, or
    whichever comes first. The object must be yours or LINK_OK. Only a crash loses a wait.

      /until  the seconds are a time, as from secs()
      /pid    change the timer of an entry in @ps
    """
    if "pid" in call.switches:
        _retime(call)
        return
    if not call.left or call.raw_right is None:
        raise call.misused()
    text = actions.body(call, call.raw_right)
    if (seconds := strict_number(call.left)) is not None:
        actions.run_later(call, text, delay=_delay(call, seconds) or None)
        return
    where, *rest = call.left.split("/", 2)
    if rest and rest[-1] and (seconds := strict_number(rest[-1])) is not None:
        rest.pop()
    semaphore = _semaphore(call, _signal_box(call, where), "/".join(rest))
    delay = None if seconds is None or seconds < 0 else _delay(call, seconds)
    entry = actions.run_later(call, text, delay=delay, semaphore=semaphore)
    if entry is not None and call.game.runner.add_to_semaphore(semaphore, 1) <= 0:
        call.game.runner.queue.release(entry)


def _waiting(call: Call, every: bool) -> tuple[Semaphore, list[Entry]]:
    where, _, name = call.left.partition("/")
    semaphore = _semaphore(call, obj := _signal_box(call, where), name)
    queue = call.game.runner.queue
    if not every:
        return semaphore, queue.blocked_on(semaphore)
    entries = queue.entries.values()
    return semaphore, [e for e in entries if e.semaphore and e.semaphore[0] == obj.id]


def _count(call: Call) -> int:
    count = strict_integer(call.right) if call.right else 1
    if count is None or count < 0:
        raise Refusal("The semaphore count must be a whole number, 0 or more.")
    return count


def _reset(call: Call, semaphore: Semaphore) -> None:
    runner = call.game.runner
    runner.add_to_semaphore(semaphore, -runner.add_to_semaphore(semaphore, 0))


def _hand_registers(call: Call, entry: Entry) -> None:
    given, executor = call.arguments, call.game.world.get(entry.executor)
    if executor is None or not permissions.controls(call.game, call.actor, executor):
        raise Refusal(DENIED)
    frame = call.game.runner.frame(executor)
    frame.registers = entry.registers
    try:
        for name, value in zip(given[::2], given[1::2], strict=False):
            set_register(frame, name, value)
    except SoftError as error:
        raise Refusal(str(error)) from None


@command(
    "@notify",
    "<object>[/<attribute>][=<count>]\n/setq <object>[/<attribute>]=<register>,<value>,...",
    switches=("first", "all", "any", "quiet", "setq"),
)
def notify(call: Call) -> None:
    """Let the first action list that waits on a semaphore run, or so many of them. Notifies that
    nothing is waiting for are kept for the next @wait.

      /all    all that wait, and reset the count
      /any    whichever of the object's attributes they wait on
      /setq   set registers for the one that is let go
      /quiet  say nothing
    """
    runner, switches = call.game.runner, call.switches
    semaphore, waiting = _waiting(call, "any" in switches)
    count = len(waiting) if "all" in switches else 1 if "setq" in switches else _count(call)
    if "setq" in switches:
        if not waiting:
            raise Refusal("No such semaphore entry to notify.")
        _hand_registers(call, waiting[0])
    for entry in waiting[:count]:
        runner.add_to_semaphore(entry.semaphore or semaphore, -1)
        runner.queue.release(entry)
    if "all" in switches:
        _reset(call, semaphore)
    elif count > len(waiting) and "any" not in switches:
        runner.add_to_semaphore(semaphore, len(waiting) - count)
    if "quiet" not in switches:
        call.confirm("Notified.")


@command("@drain", "<object>[/<attribute>][=<count>]", switches=("all", "any", "quiet"))
def drain(call: Call) -> None:
    """Throw away all that waits on a semaphore and reset it, or throw away only so many.
    /any drains whichever of the object's attributes they wait on.
    """
    semaphore, waiting = _waiting(call, "any" in call.switches)
    some = bool(call.right) and "all" not in call.switches
    for entry in waiting[: _count(call)] if some else waiting:
        call.game.runner.drop(entry)
    if not some:
        _reset(call, semaphore)
    if "quiet" not in call.switches:
        call.confirm("Drained.")


@command("@timewarp", "<seconds>", switches=("queue",), wizard=True)
def timewarp(call: Call) -> None:
    """Bring every @wait so many seconds closer, or with a negative number put them off."""
    if (seconds := strict_integer(call.left)) is None or abs(seconds) > _LONGEST_WAIT:
        raise call.misused()
    queue, now = call.game.runner.queue, call.game.services.monotonic()
    timed = [(entry, entry.due) for entry in queue.entries.values() if entry.due is not None]
    for entry, due in timed:
        queue.retime(entry, now + _delay(call, due - seconds - now))
    call.game.audit(call.actor, "", f"@timewarp: Moved every wait by {seconds} seconds.")
    call.confirm(f"WaitQ timer {'set back' if seconds < 0 else 'advanced'} {seconds} seconds.")
