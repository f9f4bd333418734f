"""The surfaces of a whole board as one value, which remembers what each spell would do to it."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import NamedTuple

from mush.ground.surfaces import Change
from mush.rules.board.book import Book
from mush.rules.board.shape import Shape
from mush.rules.board.tables import Area

Strikes = tuple[tuple[int, str], ...]  # Cells, and the harmful surface that acts there.


class Stir(NamedTuple):
    """The most that laying a surface could do, wherever it is laid."""

    harms: bool  # Something harmful might act, come or go.
    spreads: bool


class Grounds:
    """Keeps one `Ground` for each arrangement, so that they compare by identity."""

    def __init__(self, book: Book, shape: Shape) -> None:
        self.reactions, self.shape = book.reactions, shape
        self.harmful = {name for name, effect in book.effects.items() if effect.die or effect.stun}
        self._known: dict[frozenset[tuple[int, str]], Ground] = {}
        self._stirs: dict[tuple[str, frozenset[str]], Stir] = {}
        self._areas: dict[tuple[int, Area], tuple[int, ...]] = {}

    def of(self, surfaces: Mapping[int, str]) -> "Ground":
        key = frozenset(surfaces.items())
        if (ground := self._known.get(key)) is None:
            ground = self._known[key] = Ground(self, dict(surfaces))
        return ground

    def area(self, cell: int, area: Area) -> tuple[int, ...]:
        if (cells := self._areas.get((cell, area))) is None:
            cells = self._areas[cell, area] = self.shape.area(cell, area)
        return cells

    def strikes(self, changes: Iterable[Change]) -> Strikes:
        harmful = self.harmful
        return tuple({(c.cell, c.acts): None for c in changes if c.acts and c.acts in harmful})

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
    __slots__ = ("_all", "_laid", "_settled", "present", "surfaces")

    def __init__(self, grounds: Grounds, surfaces: dict[int, str]) -> None:
        self._all, self.surfaces = grounds, surfaces
        self.present = frozenset(surfaces.values())
        self._laid: dict[tuple[str, int, Area], tuple[Ground, Strikes]] = {}
        self._settled: tuple[Ground, Strikes] | None = None

    def laid(self, surface: str, cell: int, area: Area) -> tuple["Ground", Strikes]:
        if (result := self._laid.get((surface, cell, area))) is None:
            grounds, surfaces = self._all, self.surfaces.copy()
            lay, neighbours = grounds.reactions.lay, grounds.shape.neighbours
            changes: list[Change] = []
            changed = set()
            for each in grounds.area(cell, area):
                if each not in changed:
                    for change in lay(surfaces, each, surface, neighbours):
                        changes.append(change)
                        changed.add(change.cell)
            result = grounds.of(surfaces), grounds.strikes(changes)
            self._laid[surface, cell, area] = result
        return result

    def settled(self) -> tuple["Ground", Strikes]:
        if self._settled is None:
            grounds, surfaces = self._all, self.surfaces.copy()
            changes = grounds.reactions.settle(surfaces, grounds.shape.neighbours)
            self._settled = (
                (grounds.of(surfaces), grounds.strikes(changes)) if changes else (self, ())
            )
        return self._settled
