"""Opening a request, adding to it, and telling those whom that concerns."""

import attrs

from commands.core import extensions, slots
from commands.core.mush import Mush
from commands.requests.store import Comment, Index, Request, Requests, State, queues_of
from mush.text import plain
from mush.world.duties import Duty
from mush.world.objects import Obj

NOBODY = "Login screen"


def _comment(game: Mush, by: Obj | None, act: str, text: str, staff_only: bool = False) -> Comment:
    objid, name = (by.objid, by.name) if by else ("", NOBODY)
    return Comment(float(game.services.now()), objid, name, act, plain(text), staff_only)


def notify(game: Mush, player: Obj, by: Obj | None, text: str) -> None:
    if player is not by and not (by and slots.IGNORES.ask(game, player, by)):
        game.sessions.announce(player, text)


def notify_staff(game: Mush, request: Request, by: Obj | None, news: str) -> None:
    """Tell whoever it is assigned to, or failing them all who could take it."""
    handler = game.world.by_ref(request.handler) if request.handler else None
    for staff in [handler] if handler and request.is_for(handler) else game.sessions.online:
        if request.is_for(staff):
            notify(game, staff, by, f"{news} (+job {request.number})")


def open_request(
    game: Mush, asker: Obj | None, queue: str, title: str, text: str, linked: bool = False
) -> Request:
    requests, first = game.part(Requests), _comment(game, asker, "asked", text)
    number, title = requests.next_number(), " ".join(plain(title).split())
    request = Request(
        number, first.by, queue, title, first.time, linked, read_by=frozenset({first.by})
    )
    requests.save(request)
    requests.set_comments(request, [first])
    news = text if linked and "\n" not in text else f"{first.name} asks: {title}"
    notify_staff(game, request, asker, news)
    return request


def add(
    game: Mush, request: Request, by: Obj, act: str, text: str = "", staff_only: bool = False
) -> None:
    """Save a request, which the caller may have changed, with a comment that says what was done."""
    requests, number = game.part(Requests), request.number
    comment = _comment(game, by, act, text, staff_only)
    requests.set_comments(request, [*requests.comments(request), comment])
    read_by = frozenset({by.objid}) | (request.read_by & {request.asker} if staff_only else set())
    writers = request.writers | ({by.objid} - {request.asker})
    requests.save(attrs.evolve(request, read_by=read_by, writers=writers))
    news = f"Request {number}, {request.title}: {by.name} {act}."
    notify_staff(game, request, by, news)
    if request.asker and not staff_only and (asker := game.world.by_ref(request.asker)):
        outcome = "" if request.is_open or not text else " " + " ".join(comment.text.split())
        notify(game, asker, by, f"{news}{outcome} (+myjob {number})")


@slots.OPEN_REQUEST
def _open_linked(game: Mush, asker: Obj | None, duty: Duty, title: str, text: str) -> int | None:
    """These are bounded by the features that open them, so a player's own limit does not apply."""
    return open_request(game, asker, duty.value, title, text, linked=True).number


@slots.HIDE_REQUEST
def _hide(game: Mush, number: int, player: Obj) -> None:
    requests = game.part(Requests)
    if request := requests.get(number):
        requests.save(attrs.evolve(request, hidden_from=player.objid))


@slots.CLOSE_REQUEST
def _close_linked(game: Mush, by: Obj, number: int, outcome: str) -> None:
    """Only the first line of what was asked stays, since a report's evidence goes as it closes."""
    requests = game.part(Requests)
    if (request := requests.get(number)) and request.is_open:
        first, *rest = requests.comments(request)
        first = attrs.evolve(first, text=first.text.partition("\n")[0])
        requests.set_comments(request, [first, *rest])
        add(game, attrs.evolve(request, state=State.CLOSED), by, "closed it", outcome)


@extensions.CONNECTED
def _remind(game: Mush, player: Obj) -> None:
    requests, say = game.part(Requests), game.sessions.announce
    unread = requests.each(requests.numbers(Index.UNREAD, player.objid))
    if own := [str(request.number) for request in unread if request.asker == player.objid]:
        say(player, f"There is news of your requests: {', '.join(own)}. See +myjob {own[0]}")
    if count := sum(1 for _ in requests.waiting_for(player, Index.OPEN, queues_of(player))):
        assigned = sum(request.is_for(player) for request in unread)
        yours = f" Unread and assigned to you: {assigned}." * bool(assigned)
        say(player, f"Open requests: {count}.{yours} See +jobs")
