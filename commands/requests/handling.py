"""+jobs and +job, for staff."""

from collections.abc import Callable, Iterable
from functools import partial

import attrs

from commands.core.call import Call, Refusal
from commands.core.finding import find_player
from commands.core.registry import command
from commands.requests import changes, checks, reading
from commands.requests.store import QUEUES, Index, Request, Requests, State, queues_of
from mush.text import listed
from mush.world.duties import Duty


def _queue(text: str) -> str:
    if (queue := text.strip().lower()) not in QUEUES:
        raise Refusal(f'"{text[:20]}" is not a queue. The queues are {listed(QUEUES)}.')
    return queue


def _comment(act: str, staff_only: bool, call: Call, request: Request) -> str:
    text = checks.written(call, call.right_words())
    checks.require_room(call, request)
    changes.add(call.game, request, call.actor, act, text, staff_only)
    if staff_only:
        return "has your note, for staff only. +job/mail writes to the asker."
    return "has your reply" + (", which its asker can read." if request.asker else ".")


def _assign(call: Call, request: Request, name: str | None = None) -> str:
    game, name = call.game, name or call.sides()[1]
    checks.require_open(request)
    handler = None if name.lower() == "none" else find_player(game, call.actor, name)
    if handler and not request.is_for(handler):
        raise Refusal(f"{handler.name} may not handle request {request.number}.")
    objid, whom = (handler.objid, handler.name) if handler else ("", "nobody")
    if objid == request.handler:
        raise Refusal(f"Request {request.number} is already assigned to {whom}.")
    checks.require_room(call, request)
    changes.add(game, attrs.evolve(request, handler=objid), call.actor, f"assigned it to {whom}")
    return f"is assigned to {whom}."


def _transfer(call: Call, request: Request) -> str:
    queue = _queue(call.sides()[1])
    checks.require_open(request)
    checks.require_unlinked(call, request)
    if queue == request.queue:
        raise Refusal(f"Request {request.number} is already in the {queue} queue.")
    checks.require_room(call, request)
    moved = attrs.evolve(request, queue=queue, handler="")
    changes.add(call.game, moved, call.actor, f"moved it to the {queue} queue")
    return f"is in the {queue} queue."


def _close(state: State, call: Call, request: Request) -> str:
    checks.require_open(request)
    checks.require_unlinked(call, request)
    text = checks.written(call, call.right_words(), needed=state is State.DENIED)
    changes.add(call.game, attrs.evolve(request, state=state), call.actor, f"{state} it", text)
    return f"is {state}."


def _reopen(call: Call, request: Request) -> str:
    checks.require_reopenable(request)
    checks.require_room(call, request)
    text = checks.written(call, call.right_words(), needed=False)
    changes.add(call.game, attrs.evolve(request, state=State.OPEN), call.actor, "reopened it", text)
    return "is open again."


def _delete(call: Call, request: Request) -> str:
    if not call.actor.is_wizard:
        raise Refusal("Only a wizard can delete a request. +job/close closes it.")
    call.game.part(Requests).delete(request)
    return "is deleted." + " That decides nothing." * (request.linked and request.is_open)


# Each returns the rest of a sentence that begins "Request 7".
_ACTS: dict[str, Callable[[Call, Request], str]] = {
    "add": partial(_comment, "added a note", True),
    "note": partial(_comment, "added a note", True),
    "mail": partial(_comment, "replied", False),
    "reply": partial(_comment, "replied", False),
    "claim": partial(_assign, name="me"),
    "assign": _assign,
    "trans": _transfer,
    "approve": partial(_close, State.APPROVED),
    "deny": partial(_close, State.DENIED),
    "close": partial(_close, State.CLOSED),
    "complete": partial(_close, State.CLOSED),
    "reopen": _reopen,
    "delete": _delete,
}
_LISTS = ("all", "list", "mine", "closed")


@command(
    "+jobs",
    "[<number>]\n/all [<page>]\n/mine [<page>]\n/closed [<page>]\n/list <queue>[=<page>]"
    "\n/mail <number>=<reply>\n/add <number>=<staff note>\n/claim <number>"
    "\n/assign <number>=<name or none>\n/trans <number>=<queue>\n/approve <number>[=<text>]"
    "\n/deny <number>=<reason>\n/close <number>[=<text>]\n/reopen <number>[=<text>]"
    "\n/delete <number>",
    aliases=("+job",),
    switches=(*_LISTS, *_ACTS),
    duty=tuple(Duty),
    prose=True,
)
def jobs(call: Call) -> None:
    """List the open requests for your duties, or read or handle one. +job is the same command.

    The asker reads what you /mail (or /reply), but never what you /add (or /note). A queue is
    a duty, or general. Your own requests are under +myjobs. An application, a power, a registration
    or a report closes only with the command that decides it. See also: help requests
    """
    game, me, switch = call.game, call.actor, checks.one_switch(call)
    if switch in _LISTS or not (switch or call.left):
        _list(call, switch)
        return
    hint = "+jobs lists those that you can handle, and +myjobs your own."
    request = reading.named(call, lambda each: each.is_for(me), hint)
    subject = f"request {request.number}"
    if switch:
        done = f"Request {request.number} {_ACTS[switch](call, request)}"
        game.audit(me, subject, f"+job/{switch}: {done.partition('. ')[0].rstrip('.')}.")
        call.tell(done)
        return
    if request.queue == Duty.MODERATE:
        game.audit(me, subject, f"+job: Read {subject}.")
    reading.show(call, request)


def _list(call: Call, switch: str) -> None:
    me, requests, page = call.actor, call.game.part(Requests), call.left
    queues = queues_of(me)
    if switch == "list" and call.left:
        if (queue := _queue(call.left)) not in queues:
            raise Refusal(f"That queue is for staff with the {queue} duty.")
        queues, page = [queue], call.right
    numbers: Iterable[int]
    if switch == "mine":
        assigned = map(requests.get, reversed(requests.numbers(Index.ASSIGNED, me.objid)))
        numbers = (request.number for request in assigned if request and request.is_for(me))
        empty = "No open requests are assigned to you."
    else:
        index = Index.CLOSED if switch == "closed" else Index.OPEN
        numbers = requests.waiting_for(me, index, queues)
        empty = f"There are no {index} requests for you."
    reading.show_list(call, numbers, page, empty, "+job")
