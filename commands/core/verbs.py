"""The three attributes of a deed, such as SUCCESS, OSUCCESS and ASUCCESS."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from commands.core import authors
from commands.core.finding import blind_to
from commands.core.hearing import notify, notify_room
from mush.world import attributes, sanctions
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush


def did(
    game: "Mush",
    actor: Obj,
    obj: Obj,
    names: str | tuple[str | None, str | None, str | None],
    to_actor: str | None = None,
    to_others: str | None = None,
    *,
    place: int | None = None,
    args: Sequence[str] = (),
    blind: Collection[Obj] = (),
    named: bool = True,
) -> None:
    """Tell the actor, tell the others after the actor's name, and queue the object's actions.

    One name stands for itself and its O- and A- forms. The defaults serve where none is set.
    The others are those who can see the actor, but in PennMUSH not the object itself.
    `blind` could not, in a place just left.
    """
    own, others, actions = (names, f"O{names}", f"A{names}") if isinstance(names, str) else names
    # The words of a muted or ignored owner give way to the defaults.
    muted = obj.owner != actor.id and bool(sanctions.why_silent(game, obj))
    unheard = muted or authors.is_deaf(game, actor, obj)
    text = game.evaluate_attribute(obj, own, actor, args) if own and not unheard else None
    if text := to_actor if text is None else text:
        notify(game, actor, text, actor if unheard and actor in game.runner.causes() else obj)
    text = game.evaluate_attribute(obj, others, actor, args) if others else None
    text = None if text and sanctions.why_silent(game, obj) else text
    if text := to_others if text is None else text:
        where = actor.location if place is None else place
        untold = {actor, actor if game.mux else obj, *blind, *blind_to(game, actor)}
        untold.update(authors.deaf_to(game, obj))
        found = attributes.find(game.world, obj, others) if others else None
        flags = found[1].flags if found else ()
        lead = (
            "" if "no_name" in flags or not named else actor.name + " " * ("no_space" not in flags)
        )
        notify_room(game, where, lead + text, actor, but=untold)
    if actions:
        game.runner.trigger(obj, actions, actor, args)
