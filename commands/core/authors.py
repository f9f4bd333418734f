"""Who is behind a line, who has asked not to hear them, and the record that a report draws on."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from mush.world import sanctions
from mush.world.objects import Kind, Obj
from mush.world.session import Heard, Session

if TYPE_CHECKING:
    from commands.core.mush import Mush


def behind(game: "Mush", speaker: Obj) -> list[Obj]:
    """The players who answer for a line: its speaker's, and those of what runs and set it off.

    What a wizard owns is the game's own, so it counts for nobody.
    """
    found = []
    for obj in (speaker, *game.runner.causes()):
        owner = game.world.objects.get(obj.owner, obj)
        if owner not in found and (obj.kind is Kind.PLAYER or not owner.is_wizard):
            found.append(owner)
    return found


def deaf_to(game: "Mush", speaker: Obj) -> Collection[Obj]:
    """The players who ignore anyone behind what the speaker says now."""
    if not (ignored_by := game.sessions.ignored_by):
        return ()
    return {p for author in behind(game, speaker) for p in ignored_by.get(author, ())}


def is_deaf(game: "Mush", hearer: Obj, speaker: Obj) -> bool:
    if not game.sessions.ignored_by or hearer is speaker:
        return False
    return game.sessions.reader_of(hearer) in deaf_to(game, speaker)


def is_for_the_muted(game: "Mush", hearer: Obj) -> bool:
    """Whether code that a muted player has set off, such as a global, would speak to another."""
    causes = game.runner.causes()
    return any(c.owner != hearer.id and sanctions.why_silent(game, c) for c in causes)


def witness(
    game: "Mush", sessions: Iterable[Session], text: str, speaker: Obj, to: Obj | None = None
) -> None:
    """Note that these connections got the line, and that its speaker said it."""
    line = Heard(game.services.now(), text, speaker, behind(game, speaker), to)
    line.keep_for((*sessions, *game.sessions.of(speaker)))
