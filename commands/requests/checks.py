"""The checks that askers' and staff's commands share."""

from commands.core.call import Call, Refusal
from commands.requests.reading import how_it_closes
from commands.requests.store import Request, Requests
from commands.talk.manners import require_voice
from mush.text import plain
from mush.world.objects import Kind

LONGEST_TEXT = 4000
MOST_FROM_ASKER, MOST_FROM_STAFF = 50, 200  # Comments on one request.


def one_switch(call: Call) -> str:
    """The switch that was typed, if any. It also refuses whatever is not a player."""
    if call.actor.kind is not Kind.PLAYER:
        raise Refusal(f"Only a player can use {call.command.name}.")
    if len(switches := call.switches & {*call.command.switches}) > 1:
        raise call.misused()
    return next(iter(switches), "")


def written(call: Call, text: str, needed: bool = True) -> str:
    if not (text := plain(text).strip()):
        if needed:
            raise call.misused()
        return ""
    require_voice(call.game, call.actor)
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"The text may have {LONGEST_TEXT:,} characters, not {len(text):,}.")
    return text


def require_room(call: Call, request: Request) -> None:
    """Each side has its own limit, so that neither can use up the other's or count its notes."""
    own = call.actor.objid == request.asker
    most = MOST_FROM_ASKER if own else MOST_FROM_STAFF
    comments = call.game.part(Requests).comments(request)[1:]
    if sum((comment.by == request.asker) == own for comment in comments) >= most:
        whose = "of yours" if own else "from staff"
        raise Refusal(f"Request {request.number} has {most} comments {whose}, which is the limit.")


def require_open(request: Request) -> None:
    if not request.is_open:
        raise Refusal(f"Request {request.number} is already {request.state}.")


def require_unlinked(call: Call, request: Request) -> None:
    if request.linked:
        how = how_it_closes(request, call.actor.objid == request.asker)
        raise Refusal(f"Request {request.number} is unchanged. {how}")


def require_reopenable(request: Request) -> None:
    if request.is_open:
        raise Refusal(f"Request {request.number} is already open.")
    if request.linked:
        raise Refusal(f"Request {request.number} cannot be reopened. It must be sent afresh.")
