"""+request, +myjobs and +myjob."""

import attrs

from commands.core import words
from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.requests import changes, checks, reading
from commands.requests.store import GENERAL, QUEUES, Index, Requests, State
from mush.text import plain
from mush.world.permissions import is_guest

MOST_OPEN, LONGEST_TITLE = 10, 80


def _require_place(call: Call) -> None:
    requests = call.game.part(Requests)
    own = requests.each(requests.numbers(Index.OPEN, call.actor.objid))
    if sum(not request.linked for request in own) >= MOST_OPEN:
        raise Refusal(f"You may have {MOST_OPEN} open requests. First type: +myjob/cancel <number>")


@command("+request", "<title>=<text>\n/<duty> <title>=<text>", switches=QUEUES, prose=True)
def request_command(call: Call) -> None:
    """Ask staff for something. +myjobs lists what you have asked.

    Any of the staff can read it, unless you name the duty that it is for: /approve, /award,
    /grant, /npcs, /sheets, /fights, /moderate or /build. See also: help requests
    """
    game, queue = call.game, checks.one_switch(call) or GENERAL
    if is_guest(game, call.actor):
        raise Refusal("A guest cannot make a request. Page one of the staff, or +report abuse.")
    left, _, right = words.partition(game, call.raw, "=")
    if not (title := " ".join(plain(call.read(left)).split())):
        raise call.misused()
    if len(title) > LONGEST_TITLE:
        raise Refusal(f"A title may have {LONGEST_TITLE} characters, not {len(title)}.")
    text = checks.written(call, call.read(right))
    _require_place(call)
    number = changes.open_request(game, call.actor, queue, title, text).number
    call.tell(f"Staff have your request, number {number}. To read it: +myjob {number}")


@command(
    "+myjobs",
    "[<number>]\n/closed [<page>]\n/add <number>=<text>\n/cancel <number>[=<reason>]"
    "\n/reopen <number>=<reason>",
    aliases=("+myjob", "+requests"),
    switches=("closed", "add", "cancel", "reopen"),
    prose=True,
)
def my_jobs(call: Call) -> None:
    """List your requests, or read, add to, cancel or reopen one. +myjob is the same command.

    The list has those that are open, and closed ones whose outcome you have not read.
    See also: help requests
    """
    game, me, switch = call.game, call.actor, checks.one_switch(call)
    if switch == "closed" or not (switch or call.left):
        _list(call, closed=bool(switch))
        return
    request = reading.named(call, lambda each: each.asker == me.objid, "+myjobs lists yours.")
    if not switch:
        reading.show(call, request)
        return
    text = checks.written(call, call.right_words(), needed=switch != "cancel")
    if switch == "reopen":
        checks.require_reopenable(request)
        checks.require_room(call, request)
        _require_place(call)
        changes.add(game, attrs.evolve(request, state=State.OPEN), me, "reopened it", text)
        call.tell(f"Request {request.number} is open again.")
        return
    checks.require_open(request)
    if switch == "cancel":
        checks.require_unlinked(call, request)
        changes.add(game, attrs.evolve(request, state=State.CANCELLED), me, "cancelled it", text)
        call.tell(f"Request {request.number} is cancelled.")
    else:
        checks.require_room(call, request)
        changes.add(game, request, me, "commented", text)
        call.tell(f"Your comment is added to request {request.number}.")


def _list(call: Call, closed: bool) -> None:
    requests, me = call.game.part(Requests), call.actor.objid
    if closed:
        numbers = requests.numbers(Index.CLOSED, me)[::-1]
        reading.show_list(call, numbers, call.left, "You have no closed requests.", "+myjob")
        return
    news = {*requests.numbers(Index.CLOSED, me)} & {*requests.numbers(Index.UNREAD, me)}
    numbers = [*requests.numbers(Index.OPEN, me)[::-1], *sorted(news, reverse=True)]
    empty = "You have no open requests. To make one: +request <title>=<text>"
    reading.show_list(call, numbers, "", empty, "+myjob", size=len(numbers))
