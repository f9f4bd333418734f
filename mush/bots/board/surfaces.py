"""The surfaces of a whole board as one value, which remembers what each spell would do to it."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from mush.ground.surfaces import Change
from mush.rules.board import chains
from mush.rules.board.book import Book
from mush.rules.board.shape import Shape
from mush.rules.board.tables import Action, Area

Strikes = tuple[tuple[int, str], ...]  # Cells, and the harmful surface that acts there.


class Stir(NamedTuple):
    """The most that laying a surface could do, wherever it is laid."""

    harms: bool  # Something harmful might act, come or go.
    spreads: bool


class Grounds:
    """Keeps one `Ground` for each arrangement, so that they compare by identity."""

    def __init__(self, book: Book, shape: Shape) -> None:
        self.book, self.reactions, self.shape = book, book.reactions, shape
        self.harmful = {name for name, effect in book.effects.items() if effect.die or effect.stun}
        self._known: dict[frozenset[tuple[int, str]], Ground] = {}
        self._stirs: dict[tuple[str, frozenset[str]], Stir] = {}

    def of(self, surfaces: Mapping[int, str]) -> "Ground":
        key = frozenset(surfaces.items())
        if (ground := self._known.get(key)) is None:
            ground = self._known[key] = Ground(self, dict(surfaces))
        return ground

    def strikes(self, changes: Sequence[Change]) -> Strikes:
        return tuple([strike for strike in chains.strikes(changes) if strike[1] in self.harmful])

    def stir(self, surface: str, present: frozenset[str]) -> Stir:
        if (stir := self._stirs.get((surface, present))) is None:
            stir = self._stirs[surface, present] = self._try_out(surface, present)
        return stir

    def _try_out(self, surface: str, present: frozenset[str]) -> Stir:
        """Lay it on and beside everything that is there, or that it could make."""
        changes: list[Change] = []
        for under, beside in product([None, *present], repeat=2):
            pair = {cell: name for cell, name in enumerate((under, beside)) if name}
            changes += self.reactions.lay(pair, 0, surface, lambda cell: (1 - cell,))
        if made := {change.now for change in changes if change.now} - present:
            return self.stir(surface, present | made)
        acting = self.reactions.acting
        involved = {name for c in changes for name in (c.acts, acting(c.was), acting(c.now))}
        return Stir(not self.harmful.isdisjoint(involved), any(c.cell for c in changes))


class Ground:
    """The surfaces on a board, with a cache of what each change makes of them."""

    __slots__ = ("_all", "_laid", "_settled", "present", "surfaces")

    def __init__(self, grounds: Grounds, surfaces: dict[int, str]) -> None:
        self._all, self.surfaces = grounds, surfaces
        self.present = frozenset(surfaces.values())
        self._laid: dict[tuple[str | None, Area, int], tuple[Ground, Strikes]] = {}
        self._settled: tuple[Ground, Strikes] | None = None

    def laid(self, action: Action, cell: int) -> tuple["Ground", Strikes]:
        key = action.surface, action.area, cell
        if (result := self._laid.get(key)) is None:
            grounds, surfaces = self._all, self.surfaces.copy()
            changes = chains.lay(grounds.book, grounds.shape, surfaces, cell, action)
            result = self._laid[key] = grounds.of(surfaces), grounds.strikes(changes)
        return result

    def settled(self) -> tuple["Ground", Strikes]:
        if self._settled is None:
            grounds, surfaces = self._all, self.surfaces.copy()
            changes = grounds.reactions.settle(surfaces, grounds.shape.neighbours)
            self._settled = (
                (grounds.of(surfaces), grounds.strikes(changes)) if changes else (self, ())
            )
        return self._settled
