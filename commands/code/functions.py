"""Functions about the queue."""

from commands.code.actions import without_pattern
from commands.code.calling import triggerable
from commands.code.halting import kind_of, may_see, seconds_left
from commands.core.call import Refusal
from commands.core.mush import executor_of, game_of
from commands.core.shell import PAUSED
from commands.functions.support import find, refusals
from mush.text import plain
from softcode_compat.errors import PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function
from softcode_compat.queue import Entry
from softcode_compat.values import strict_integer


def _pids(f: Frame, entries: list[Entry]) -> str:
    game, me = game_of(f), executor_of(f)
    return " ".join(str(entry.pid) for entry in entries if may_see(game, me, entry))


@function("trigger")
def trigger(f: Frame, object_and_attribute: str, *argument: str) -> str:
    """Queues an attribute, as @trigger does. Returns nothing."""
    game, me = game_of(f), executor_of(f)
    with refusals(f):
        if game.paused:
            raise Refusal(PAUSED)
        obj, name, attribute = triggerable(game, me, plain(object_and_attribute))
    actions, source = without_pattern(attribute.value), f"{obj.ref}/{name}"
    game.runner.enqueue(obj, actions, me, context=f, args=argument, attribute=source)
    return ""


@function("lpids", takes=Takes.PLAIN)
def lpids(f: Frame, object_: str = "", kinds: str = "") -> str:
    """The ids of waiting queue entries: yours, an object's or player's, or "all" that you may see.
    The kinds are wait and semaphore; with independent, a player's objects are left out.
    """
    words = set(kinds.lower().split())
    wanted = words & {"wait", "semaphore"} or {"wait", "semaphore"}
    entries = [e for e in game_of(f).runner.queue.entries.values() if kind_of(e) in wanted]
    if object_.lower() != "all":
        whose = find(f, object_).id if object_ else executor_of(f).owner
        owned = "independent" not in words
        entries = [e for e in entries if e.executor == whose or (owned and e.owner == whose)]
    return _pids(f, entries)


@function("getpids", takes=Takes.PLAIN)
def getpids(f: Frame, object_and_attribute: str) -> str:
    """The ids of the queue entries that wait on an object's semaphores, or on one of them."""
    where, _, name = object_and_attribute.partition("/")
    obj, entries = find(f, where), game_of(f).runner.queue.entries.values()
    on_it = [(e, e.semaphore[1]) for e in entries if e.semaphore and e.semaphore[0] == obj.id]
    return _pids(f, [entry for entry, attribute in on_it if name.upper() in ("", attribute)])


@function("pidinfo", takes=Takes.PLAIN)
def pidinfo(f: Frame, pid: str, fields: str = "", separator: str = " ") -> str:
    """Facts about a queue entry: any of queue, player, time, object, attribute and command."""
    game = game_of(f)
    if (entry := game.runner.queue.entries.get(strict_integer(pid) or 0)) is None:
        raise SoftError("#-1 NO SUCH PID")
    if not may_see(game, executor_of(f), entry):
        raise SoftError(PERMISSION_DENIED)
    obj, attribute = entry.semaphore or (-1, "")
    facts = {
        "queue": kind_of(entry),
        "player": f"#{entry.executor}",
        "time": str(seconds_left(game, entry)),
        "object": f"#{obj}",
        "attribute": attribute or "#-1",
        "command": entry.actions,
    }
    wanted = fields.lower().split() or list(facts)
    return separator.join(facts[field] for field in wanted[:50] if field in facts)
