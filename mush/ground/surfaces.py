"""The table of surfaces and their reactions, over any cells that have neighbours."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from importlib.resources.abc import Traversable
from typing import Any, Literal, NamedTuple, TypeVar

import attrs

from mush.datafile import between, suggest
from mush.engine.rulebooks import read_overlaid

FILE = "ground/surfaces.toml"

# Cells are sorted, so that no result depends on the order of a dict or of the neighbours.
C = TypeVar("C", int, str, tuple[int, int])


class Change(NamedTuple):
    """`cause` is the surface that was laid or that spread; `acts` acts at once on who is there."""

    cell: Any
    was: str | None
    now: str | None
    cause: str
    acts: str | None


@attrs.frozen
class Surface:
    glyph: str = attrs.field(validator=attrs.validators.matches_re(r"[!-~]"))
    colour: str
    fleeting: bool = False
    lasts: int | None = attrs.field(default=None, validator=between(1, 1000))
    returns: bool = False  # To the map's own tile, once what replaced it has faded.
    reacts_as: str | None = None
    acts_as: str | None = None


@attrs.frozen
class Reaction:
    between: tuple[str, str]
    gives: str | None = None
    spreads: Literal["at once", "each turn"] | None = None
    through: str | None = None

    def __attrs_post_init__(self) -> None:
        if (self.spreads or self.through) and not (self.spreads and self.through and self.gives):
            raise ValueError("a reaction that spreads needs all of gives, spreads and through")
        if self.through and self.through == self.gives:
            raise ValueError("'through' must differ from what the reaction gives")


@attrs.frozen(slots=False)
class Reactions:
    """The kinds of surface, and what each does when it meets another."""

    surfaces: Mapping[str, Surface]
    reactions: tuple[Reaction, ...] = ()

    def __attrs_post_init__(self) -> None:
        self._check()

    # Everything is looked up in flat tables, since a search lays surfaces in its inner loop.

    @cached_property
    def _acting(self) -> dict[str, str]:
        return {name: kind.acts_as or name for name, kind in self.surfaces.items()}

    @cached_property
    def _results(self) -> dict[str, dict[str | None, tuple[str | None, str | None]]]:
        before = (None, *self.surfaces)
        return {name: {was: self._result(name, was) for was in before} for name in self.surfaces}

    @cached_property
    def _rushes(self) -> dict[str, frozenset[str]]:
        return self._spreading("at once")

    @cached_property
    def _creeps(self) -> dict[str, frozenset[str]]:
        return self._spreading("each turn")

    @property
    def names(self) -> tuple[str, ...]:
        """The surfaces that can be laid; the others only come of reactions."""
        return tuple(name for name, kind in self.surfaces.items() if kind.reacts_as is None)

    def acting(self, name: str | None) -> str | None:
        """The surface that acts on a fighter who starts a turn in this one."""
        return self._acting.get(name, name) if name else None

    def reaction(self, one: str, other: str) -> Reaction | None:
        pair = {self._base(one), self._base(other)}
        return next((each for each in self.reactions if set(each.between) == pair), None)

    def lay(
        self, surfaces: dict[C, str], cell: C, name: str, neighbours: Callable[[C], Iterable[C]]
    ) -> list[Change]:
        """Lay one surface; the changes come in the order of the chain, nearest first."""
        was = surfaces.get(cell)
        now, acts = self._results[name][was if was in self.surfaces else None]
        changes = [Change(cell, was, now, name, acts)]
        if now is None:
            surfaces.pop(cell, None)
            return changes
        surfaces[cell] = now
        for source, fuels in self._rushes.items():
            if now == source:
                self._rush(surfaces, [cell], source, neighbours, changes)
            elif now in fuels and source in map(surfaces.get, neighbours(cell)):
                surfaces[cell] = source
                changes.append(Change(cell, now, source, source, self._acting[source]))
                self._rush(surfaces, [cell], source, neighbours, changes)
                break
        return changes

    def settle(
        self, surfaces: dict[C, str], neighbours: Callable[[C], Iterable[C]]
    ) -> list[Change]:
        """One turn passes: what creeps takes a step, and whatever was set up to spread does."""
        changes: list[Change] = []
        present = set(surfaces.values())
        for source, fuels in self._creeps.items():
            if source in present and not fuels.isdisjoint(present):
                edge = [cell for cell, name in surfaces.items() if name == source]
                self._step(surfaces, edge, source, fuels, neighbours, changes)
        for source, fuels in self._rushes.items():
            if source in present and not fuels.isdisjoint(present):
                edge = [cell for cell, name in surfaces.items() if name == source]
                self._rush(surfaces, edge, source, neighbours, changes)
        return changes

    def _rush(
        self,
        surfaces: dict[C, str],
        edge: list[C],
        source: str,
        neighbours: Callable[[C], Iterable[C]],
        changes: list[Change],
    ) -> None:
        while edge:
            edge = self._step(surfaces, edge, source, self._rushes[source], neighbours, changes)

    def _step(
        self,
        surfaces: dict[C, str],
        edge: list[C],
        source: str,
        fuels: frozenset[str],
        neighbours: Callable[[C], Iterable[C]],
        changes: list[Change],
    ) -> list[C]:
        ring = sorted({n for cell in edge for n in neighbours(cell) if surfaces.get(n) in fuels})
        for cell in ring:
            changes.append(Change(cell, surfaces[cell], source, source, self._acting[source]))
            surfaces[cell] = source
        return ring

    def _base(self, name: str) -> str:
        return self.surfaces[name].reacts_as or name

    def _result(self, name: str, was: str | None) -> tuple[str | None, str | None]:
        """What is left when `name` is laid on `was`, and what then acts."""
        now: str | None = name
        if was is not None:
            if reaction := self.reaction(name, was):
                now = reaction.gives
            elif self._base(was) == name:
                now = was
        if now is None:
            return None, None
        kind = self.surfaces[now]
        if kind.fleeting:
            return (None if was == now else was), now
        return now, kind.acts_as or now

    def _spreading(self, pace: str) -> dict[str, frozenset[str]]:
        fuels: dict[str, frozenset[str]] = {}
        for each in self.reactions:
            if each.gives and each.spreads == pace:
                through = {name for name in self.surfaces if self._base(name) == each.through}
                fuels[each.gives] = fuels.get(each.gives, frozenset()) | (through - {each.gives})
        return dict(sorted(fuels.items()))

    def _check(self) -> None:
        named = [n for kind in self.surfaces.values() for n in (kind.reacts_as, kind.acts_as)]
        named += [n for each in self.reactions for n in (*each.between, each.gives, each.through)]
        for name in named:
            if name is not None and name not in self.surfaces:
                raise ValueError(f"no surface is called {name}; {suggest(name, self.surfaces)}")
        pairs = [sorted(each.between) for each in self.reactions]
        for pair in pairs:
            if pairs.count(pair) > 1:
                raise ValueError(f"'reactions' lists {' with '.join(pair)} twice; once covers both")


def load_reactions(folder: Traversable | None = None) -> Reactions:
    return read_overlaid(FILE, Reactions, folder)
