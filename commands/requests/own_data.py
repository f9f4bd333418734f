"""Exporting and deleting what requests hold on a player."""

from typing import Any

import attrs

from commands.core import extensions
from commands.core.mush import Mush
from commands.requests.store import Comment, Index, Requests
from mush.world.objects import Kind, Obj


def _exported(comment: Comment) -> dict[str, Any]:
    return {"time": comment.time, "by": comment.name, "act": comment.act, "text": comment.text}


@extensions.EXPORTING
def _export(game: Mush, player: Obj, held: dict[str, Any]) -> None:
    requests, me = game.part(Requests), player.objid
    held["requests"] = [
        {
            "number": request.number,
            "title": request.title,
            "state": request.state.value,
            "comments": [_exported(c) for c in requests.comments(request) if not c.staff_only],
        }
        for request in requests.each(requests.asked_by(player))
    ]
    held["request_comments"] = [
        {"number": request.number, **_exported(comment)}
        for request in requests.each(requests.numbers(Index.WROTE, me))
        for comment in requests.comments(request)
        if comment.by == me
    ]


@extensions.FORGETTING
def _forget(game: Mush, player: Obj) -> None:
    requests, me = game.part(Requests), player.objid
    for request in requests.each(requests.numbers(Index.WROTE, me)):
        requests.set_comments(request, [c for c in requests.comments(request) if c.by != me])
        requests.save(attrs.evolve(request, writers=request.writers - {me}))


@extensions.DESTROYING
def _destroying(game: Mush, player: Obj) -> None:
    if player.kind is not Kind.PLAYER:
        return
    requests = game.part(Requests)
    for request in requests.each(requests.asked_by(player)):
        requests.delete(request)
    for request in requests.each(requests.numbers(Index.ASSIGNED, player.objid)):
        requests.save(attrs.evolve(request, handler=""))
