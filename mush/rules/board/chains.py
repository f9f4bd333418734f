"""Chains of reactions: what an action's surface sets off, and what that does to fighters."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from mush.engine.dice import Forced
from mush.engine.events import Died
from mush.ground.surfaces import Change
from mush.rules.board.blows import effect_on
from mush.rules.board.book import Book
from mush.rules.board.events import Afflicted, Reacted
from mush.rules.board.fighter import DEAD, Fighter
from mush.rules.board.shape import Shape, name_of
from mush.rules.board.tables import Action

if TYPE_CHECKING:
    from mush.rules.board.fight import BoardFight


def lay(
    book: Book, shape: Shape, surfaces: dict[int, str], cell: int, action: Action
) -> list[Change]:
    """Changes `surfaces` in place. A slot that the chain has reached is not laid on again."""
    changes: list[Change] = []
    for slot in shape.area(cell, action.area):
        if action.surface and all(change.cell != slot for change in changes):
            changes += book.reactions.lay(surfaces, slot, action.surface, shape.neighbours)
    return changes


def links(changes: Sequence[Change], laid: Sequence[int] = ()) -> Iterator[Reacted]:
    """The chain in order, with like changes told together. `laid` is where it was aimed."""

    def kind(change: Change) -> tuple[str, str, str | None, str | None]:
        cause, was, now = change.cause, change.was, change.now
        if change.acts == cause and now != cause and now == was and change.cell in laid:
            return "struck", cause, None, None
        if now is None:
            return "vanished", cause, was, None
        if now == cause and was not in (None, now) and change.cell not in laid:
            return "spread", cause, was, now
        if now == cause or was is None:
            return "laid", cause, None, now
        return "became", cause, was, now

    for link, alike in groupby(_merged(changes), kind):
        yield Reacted(None, *link, ", ".join(name_of(change.cell) for change in alike))


def _merged(changes: Sequence[Change]) -> list[Change]:
    """Oil that lands beside a fire and catches at once is one change to tell, not two."""
    told: list[Change] = []
    for change in changes:
        if told and told[-1].cell == change.cell and told[-1].now == change.was:
            change = Change(change.cell, change.cause, change.now, told.pop().cause, change.acts)
        told.append(change)
    return told


def strikes(changes: Sequence[Change]) -> list[tuple[int, str]]:
    """Each slot and the surface that acts there, once."""
    return list(dict.fromkeys((change.cell, change.acts) for change in changes if change.acts))


def unleash(
    fight: "BoardFight",
    changes: Sequence[Change],
    laid: Sequence[int] = (),
    forced: Forced | None = None,
) -> None:
    for link in links(changes, laid):
        fight.emit(link)
    for cell, surface in strikes(changes):
        if fighter := fight.at(cell):
            expose(fight, fighter, surface, forced)


def expose(
    fight: "BoardFight", fighter: Fighter, surface: str | None, forced: Forced | None = None
) -> None:
    effect = effect_on(fight.book, fighter, surface)
    if effect.die:
        damage = fight.roll(fighter, "surface", effect.die, forced)
        fight.emit(Afflicted(fighter.id, "surface", damage, surface or ""))
        hurt(fight, fighter, damage)
    if effect.stun and fighter.up and fight.roll(fighter, "stun", 100, forced) <= effect.stun:
        fighter.stunned, fighter.shielding = True, False
        fight.emit(Afflicted(fighter.id, "stunned", surface=surface or ""))


def hurt(fight: "BoardFight", fighter: Fighter, damage: int) -> None:
    fighter.health = max(fighter.health - damage, 0)
    if not fighter.up:
        fighter.post, fighter.cell = fighter.place or fighter.post, None
        fighter.stunned = fighter.shielding = False
        fight.emit(Died(fighter.id) if fighter.state == DEAD else Afflicted(fighter.id, "down"))
