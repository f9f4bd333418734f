"""Seeing what is queued, and stopping it."""

from commands.code import actions
from commands.code.events import start
from commands.code.waiting import entry_numbered
from commands.core.call import DENIED, Call, Refusal
from commands.core.mush import Mush
from commands.core.registry import command
from mush.world import permissions
from mush.world.objects import Kind, Obj
from softcode_compat.queue import Entry

_MOST_LISTED, _SHOWN_CHARACTERS = 200, 200


def sees_every_queue(who: Obj) -> bool:
    return permissions.is_privileged(who) or permissions.has_power(who, "SEE_QUEUE")


def may_see(game: Mush, who: Obj, entry: Entry) -> bool:
    executor = game.world.get(entry.executor)
    return sees_every_queue(who) or bool(executor and permissions.controls(game, who, executor))


def kind_of(entry: Entry) -> str:
    return "semaphore" if entry.semaphore else "command" if entry.due is None else "wait"


def seconds_left(game: Mush, entry: Entry) -> int:
    return -1 if entry.due is None else max(round(entry.due - game.services.monotonic()), 0)


def _halt_everything(call: Call) -> int:
    entries = list(call.game.runner.queue.entries.values())
    for entry in entries:
        call.game.runner.drop(entry)
    return len(entries)


@command("@halt", "[<object>[=<actions>]]\n/pid <pid>\n/all", switches=("all", "pid"))
def halt(call: Call) -> None:
    """Drop all that an object has queued; for a player, all that their objects have too. With
    actions, the object runs those instead. Without, PennMUSH also sets it HALT: see @restart.

      /pid  one entry of @ps
      /all  everybody's, for a wizard or the Halt power
    """
    game, me = call.game, call.actor
    mighty = permissions.has_power(me, "HALT")
    if "pid" in call.switches:
        game.runner.drop(entry := entry_numbered(call, call.left))
        call.confirm(f"Queue entry with pid {entry.pid} halted.")
        return
    if "all" in call.switches:
        if not mighty:
            raise Refusal(DENIED)
        call.confirm(f"{_halt_everything(call)} queue entries removed.")
        return
    obj = call.find(call.left) if call.left else me
    instead = actions.body(call, call.raw_right)
    if not (permissions.controls(game, me, obj) or (mighty and not instead)):
        raise Refusal(DENIED)
    count = game.runner.halt(obj)
    if instead:
        actions.run_later(call, instead, obj, enactor=me)
    elif call.left and obj.kind is not Kind.PLAYER and not game.mux:
        obj.flags.add("HALT")
        game.world.save(obj)
    words = f"Halted: {obj.name}({obj.ref})"
    if call.left and obj.kind is Kind.PLAYER:
        whose = "All of your objects" if obj is me else f"All objects for {obj.name}"
        words += f"\n{whose} have been halted."
    call.confirm(words, f"{count} queue entries removed.")


@command("@allhalt")
def allhalt(call: Call) -> None:
    """Drop everything that is queued, as @halt/all does."""
    if not permissions.has_power(call.actor, "HALT"):
        raise Refusal("You do not have the power to bring the world to a halt.")
    _halt_everything(call)
    for player in list(call.game.sessions.online):
        call.game.sessions.tell(
            player, f"Your objects have been globally halted by {call.actor.name}"
        )


@command("@restart", "<object>\n/all", switches=("all",))
def restart(call: Call) -> None:
    """Drop what an object has queued, clear its HALT flag, and run its STARTUP. For a player, do
    so for all that they own. /all is for wizards, and leaves HALT objects halted.
    """
    game = call.game
    if "all" in call.switches:
        if not call.actor.is_wizard:
            raise Refusal(DENIED)
        _halt_everything(call)
        start(game, game.world.objects.values())
        call.confirm("Restarting all objects.")
        return
    if not call.left:
        raise call.misused()
    obj = call.controlled(call.left)
    game.runner.halt(obj)
    if "HALT" in obj.flags:
        obj.flags.remove("HALT")
        game.world.save(obj)
    owned = game.world.owned_by(obj.id) if obj.kind is Kind.PLAYER else [obj]
    start(game, [each for each in owned if permissions.controls(game, call.actor, each)])
    call.confirm(f"Restarting: {obj.name}({obj.ref})")


def _described(game: Mush, entry: Entry) -> str:
    executor, waits = game.world.get(entry.executor), []
    if entry.semaphore is not None:
        waits.append("#{}/{}".format(*entry.semaphore))
    if entry.due is not None:
        waits.append(str(seconds_left(game, entry)))
    until = f"[{'/'.join(waits)}]" if waits else ""
    who = f"{executor.name if executor else 'Garbage'}(#{entry.executor})"
    return f"(Pid: {entry.pid}) {until}{who}: {entry.actions[:_SHOWN_CHARACTERS]}"


@command(
    "@ps",
    "[<object>]\n/all",
    switches=("all", "summary", "count", "quick", "brief", "long"),
    harmless=True,
)
def list_queue(call: Call) -> None:
    """List what you and your objects have queued, or another that you control.

    /all      everybody's, for staff or the See_Queue power
    /summary  only the totals
    """
    game, me = call.game, call.actor
    entries = list(game.runner.queue.entries.values())
    whose = call.find(call.left) if call.left else permissions.owner_of(game, me)
    prying = "all" in call.switches or (call.left and not permissions.controls(game, me, whose))
    if prying and not sees_every_queue(me):
        raise Refusal(DENIED)
    chosen = [e for e in entries if "all" in call.switches or whose.id in (e.owner, e.executor)]
    lines, totals = [], []
    for kind in ("command", "wait", "semaphore"):
        own = [entry for entry in chosen if kind_of(entry) == kind and may_see(game, me, entry)]
        totals.append(f"{kind.title()}...{len(own)}/{sum(kind_of(e) == kind for e in entries)}")
        if own and not call.switches & {"summary", "count", "quick"}:
            lines.append(f"{kind.title()} Queue:")
            lines += [_described(game, entry) for entry in own[:_MOST_LISTED]]
    call.show([*lines, f"Totals: {'  '.join(totals)}"])
