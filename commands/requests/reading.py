"""Finding a request from what was typed, and showing one or a list of them."""

import itertools
from collections.abc import Callable, Iterable

import attrs

from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.requests.changes import NOBODY
from commands.requests.store import Request, Requests
from mush.combat.archive import when
from mush.text import fit, heading, table

_NAME_COLUMNS = 12

# By the first word of a linked request's title: how staff decide it, and how it is withdrawn.
_DECIDERS = {
    "Application": ("@chargen/approve or @chargen/reject", "+chargen/withdraw"),
    "Power": ("@review/approve or @review/deny", "+power/withdraw"),
    "Registration": ("@register/approve or @register/reject", ""),
    "Report": ("@report/close", ""),
}


def how_it_closes(request: Request, to_asker: bool) -> str:
    """What decides a linked request, as a sentence."""
    kind = request.title.partition(" ")[0].rstrip(":")
    decide, withdraw = _DECIDERS.get(kind, ("the command that it names", ""))
    if not to_asker:
        return f"It is decided with {decide}, which also closes it."
    return "It closes when staff decide it." + f" To take it back: {withdraw}" * bool(withdraw)


def number_in(call: Call, text: str) -> int:
    text = text.strip().removeprefix("#")
    if not (text.isascii() and text.isdigit() and len(text) < 16):
        raise call.misused()
    return int(text)


def named(call: Call, allowed: Callable[[Request], bool], hint: str) -> Request:
    """The one whose number was typed. One that is not allowed is as one that does not exist."""
    request = call.game.part(Requests).get(number := number_in(call, call.left))
    if request is None or not allowed(request):
        raise Refusal(f"You have no request {number}. {hint}")
    return request


def _name(game: Mush, objid: str, otherwise: str) -> str:
    player = game.world.by_ref(objid) if objid else None
    return player.name if player else otherwise


def show(call: Call, request: Request) -> None:
    """Show it and mark it read. What people wrote is behind a bar, so it cannot pass for more."""
    game, me, requests = call.game, call.actor.objid, call.game.part(Requests)
    own = me == request.asker
    lines = [
        heading(f"Request {request.number}", call.width),
        f"Title: {request.title}",
        f"From: {_name(game, request.asker, NOBODY)}   For: {request.queue}"
        f"   Status: {request.state}   Assigned: {_name(game, request.handler, 'nobody')}",
    ]
    for comment in requests.comments(request):
        if not (own and comment.staff_only):
            mark = " (staff only)" * comment.staff_only
            lines.append(f"{when(comment.time)} {comment.name} {comment.act}{mark}")
            lines += [f"  | {line}" for line in comment.text.splitlines()]
    if request.linked and request.is_open:
        lines.append(how_it_closes(request, own))
    if me not in request.read_by:
        requests.save(attrs.evolve(request, read_by=request.read_by | {me}))
    call.show([*lines, heading("", call.width)])


def show_list(
    call: Call, numbers: Iterable[int], page: str, empty: str, reader: str, size: int = 20
) -> None:
    """Show one page of a list. `reader` is the command that reads a request in it."""
    game, at = call.game, number_in(call, page or "1")
    found = list(itertools.islice(numbers, (at - 1) * size, at * size + 1)) if at else []
    if not found:
        raise Refusal(empty if at == 1 else f"There is no page {at}.")
    rows = [
        (
            f"{'*' * (call.actor.objid not in request.read_by)}{request.number}",
            request.queue,
            request.state,
            fit(_name(game, request.asker, "-"), _NAME_COLUMNS),
            fit(_name(game, request.handler, "-"), _NAME_COLUMNS),
            request.title,
        )
        for request in game.part(Requests).each(found[:size])
    ]
    headers = ("No.", "For", "Status", "From", "Assigned", "Title")
    more = f" There are more on page {at + 1}." * (len(found) > size)
    footer = f"* is unread. Read one: {reader} {found[0]}{'.' * bool(more)}{more}"
    call.show([*table(headers, rows, right=(0,), max_width=call.width), footer])
