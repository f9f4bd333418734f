"""Seeing what is around you."""

from typing import TYPE_CHECKING

from commands.combat.status import looks
from commands.core.call import Call, Refusal
from commands.core.finding import among, visible_in
from commands.core.registry import command
from mush.rules.hero.view import View, seen
from mush.text import paint
from mush.world.combat.fair_play import EXPLAINED, policy_of
from mush.world.objects import Kind, Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_MOST_LISTED = 60


@command("look", "[<name>]", aliases=("l",), harmless=True)
def look(call: Call) -> None:
    """Look at the room, or at someone or something in it."""
    game, me = call.game, call.actor
    name = call.text.removeprefix("at ").strip()
    if name.lower() in ("", "here"):
        show_room(game, me)
        return
    nearby = [*visible_in(game, me.location), *game.world.exits(me.location)]
    by_ref = [obj for obj in nearby if obj.ref == name]
    found = me if name.lower() == "me" else by_ref[0] if by_ref else among(name, nearby)
    if found is None:
        raise Refusal("I don't see that here.")
    lines = [paint(found.title, "bold"), found.text("DESCRIBE") or "You see nothing special."]
    if game.referee.fights(found):
        view: View = game.referee.view(found)
        species = view.me.profile.book.species.get(view.me.profile.sheet.species)
        what = f"{species.label}: " if species and found.kind is Kind.PLAYER else ""
        lines.append(f"({what}{looks(view, seen(view.me))})")
    call.show(lines)


def show_room(game: "Mush", viewer: Obj) -> None:
    room = game.world.objects[viewer.location]
    lines = [paint(room.name, "bold", "cyan")]
    if description := room.text("DESCRIBE"):
        lines.append(description)
    lines.append(paint(EXPLAINED[policy_of(room)], "yellow"))
    if others := [obj for obj in visible_in(game, room.id) if obj is not viewer]:
        lines += ["Contents:", *(_listed(game, obj) for obj in others[:_MOST_LISTED])]
        if len(others) > _MOST_LISTED:
            lines.append(f"...and {len(others) - _MOST_LISTED} more.")
    if exits := game.world.exits(room.id):
        lines += ["Obvious exits:", "  ".join(paint(way.title, "green") for way in exits)]
    game.post.tell(viewer, "\n".join(lines))


def _listed(game: "Mush", obj: Obj) -> str:
    notes = []
    if game.referee.bout_of(obj):
        notes.append("fighting")
        if obj.kind is Kind.PLAYER and obj not in game.post.online:
            notes.append("link-dead")
    if game.referee.is_active(obj) and (state := game.referee.status(obj)["state"]) != "ok":
        notes.append(state)
    return f"{obj.name} ({', '.join(notes)})" if notes else obj.name
