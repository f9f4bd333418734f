"""What each side knows. Questions change nothing: only `update` and the signals do."""

from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple, Protocol

import attrs

from mush.engine.events import Event, Fog
from mush.engine.inputs import FighterId, Json
from mush.ground.events import Lost, Spotted
from mush.ground.field import Body, Cell, Field
from mush.ground.lookout import Lookout
from mush.ground.memory import Memory
from mush.ground.redaction import ELSEWHERE
from mush.ground.scene import scene_of


class Spotting(NamedTuple):
    side: str
    who: FighterId
    cell: Cell  # Where they are, or if lost where they were last seen.
    gained: bool


class Mark(NamedTuple):
    side: str
    cell: Cell
    radius: int
    until: int


class Perception(Protocol):
    """A rule set's senses other than plain sight, and its ways of hiding from them."""

    def unusual(self) -> bool:
        """Whether anyone has any. If not, the rest need not be asked."""

    def notices(self, viewer: FighterId, who: FighterId, in_sight: bool) -> bool: ...

    def veiled(self, viewer: FighterId, who: FighterId) -> bool:
        """Whether one could cross the other's view unnoticed."""


class Knowledge:
    """The fog of war: what each side sees now, and what it remembers."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.hidden: set[FighterId] = set()  # In sight, yet unnoticed.
        self._aware: dict[FighterId, set[str]] = {}  # Sides that have noticed one of the hidden.
        self.blind: set[FighterId] = set()  # They see nothing for their side.
        self.marks: list[Mark] = []
        self.common = Memory(field.layout, field.optics)  # What all sides saw, for onlookers.
        self._memories: dict[str, Memory] = {}
        self._seen: dict[str, set[FighterId]] = {}
        self._traces: dict[str, dict[FighterId, Body]] = {}  # Foes as last seen.
        self._calls: dict[FighterId, dict[FighterId, int]] = {}  # Hearer, foe, until.
        self._cells: dict[FighterId, Cell] = {}  # As of the last update.
        self._lookout = Lookout(field)

    def to_json(self) -> Json:
        return {
            "hidden": sorted(self.hidden),
            **({"aware": {w: sorted(s) for w, s in self._aware.items()}} if self._aware else {}),
            "blind": sorted(self.blind),
            "marks": [list(mark) for mark in self.marks],
            "calls": {who: dict(calls) for who, calls in self._calls.items()},
            "cells": dict(self._cells),
            "common": self.common.stored(),
            "sides": {
                side: {
                    "ground": self._memories[side].stored(),
                    "seen": sorted(self._seen.get(side, ())),
                    "traces": {who: list(attrs.astuple(trace)) for who, trace in traces.items()},
                }
                for side, traces in self._traces.items()
            },
        }

    @classmethod
    def from_json(cls, field: Field, stored: Json) -> "Knowledge":
        fog = cls(field)
        fog.hidden, fog.blind = set(stored["hidden"]), set(stored["blind"])
        fog._aware = {who: set(sides) for who, sides in stored.get("aware", {}).items()}
        fog.marks = [Mark(*mark) for mark in stored["marks"]]
        fog._calls = {who: dict(calls) for who, calls in stored["calls"].items()}
        fog._cells = dict(stored["cells"])
        fog.common.restore(stored["common"])
        for side, kept in stored["sides"].items():
            fog.known(side).restore(kept["ground"])
            fog._seen[side] = set(kept["seen"])
            fog._traces[side] = {who: Body(*trace) for who, trace in kept["traces"].items()}
        return fog

    @property
    def keen(self) -> Perception | None:
        """The rule set's senses, while any of them is in play."""
        perception = self.field.perception
        return perception if perception is not None and perception.unusual() else None

    def is_hidden(self, who: FighterId, side: str) -> bool:
        """Whether this side overlooks them, even with a line of sight."""
        return who in self.hidden and side not in self._aware.get(who, ())

    def hide(self, who: FighterId, sides: Collection[str]) -> None:
        """These sides no longer notice them. The others know what they knew."""
        if sides:
            aware = self._aware.pop(who, set()) if who in self.hidden else self._foes_of(who)
            self.hidden.add(who)
            if aware := aware.difference(sides):
                self._aware[who] = aware

    def expose(self, who: FighterId, side: str | None = None) -> None:
        """One side notices them, or with none named every side does."""
        if who in self.hidden and side is not None:
            self._aware.setdefault(who, set()).add(side)
            if not self._foes_of(who) <= self._aware[who]:
                return
        self.hidden.discard(who)
        self._aware.pop(who, None)

    def _foes_of(self, who: FighterId) -> set[str]:
        return {*self.sides()} - {self.field.bodies[who].side}

    def update(self) -> list[Spotting]:
        """Look again after any change. Rays are cast only to and from those who changed."""
        self._lookout.look(self.blind)
        bodies = self.field.bodies
        cells = {who: body.cell for who, body in bodies.items()}
        for who in self._cells.keys() - cells.keys():
            self.forget(who)
        moved = [who for who, cell in cells.items() if self._cells.get(who) != cell]
        self._cells = cells
        noticed = self._noticed()
        spottings, views = [], []
        for side, seen in noticed.items():
            before, traces = self._seen.get(side, set()), self._traces.setdefault(side, {})
            searchers = [cells[who] for who in moved if bodies[who].side == side]
            for who, trace in list(traces.items()):
                searched = any(self.field.distance(trace.cell, cell) <= 1 for cell in searchers)
                if bodies.get(who, trace).side == side or (searched and who not in before):
                    del traces[who]
            traces |= {who: bodies[who] for who in sorted(seen)}
            spottings += [
                Spotting(side, who, traces[who].cell, who in seen)
                for who in sorted(seen ^ before)
                if who in traces
            ]
            views.append(self._lookout.view(side, seen))
            self.known(side).learn(self.field, views[-1])
        if len(views) > 1:
            self.common.learn(self.field, reduce(and_, views))
        self._seen = noticed
        return spottings

    def _noticed(self) -> dict[str, set[FighterId]]:
        """By side, the foes that it sees or senses."""
        bodies, keen, noticed = self.field.bodies, self.keen, {}
        for side in self.sides():
            own = {who for who, body in bodies.items() if body.side == side}
            noticed[side] = {
                who
                for who, watchers in self._lookout.watchers.items()
                if who not in own
                and not (self.hidden and self.is_hidden(who, side))
                and (
                    any(keen.notices(one, who, one in watchers) for one in own)
                    if keen
                    else not own.isdisjoint(watchers)
                )
            }
        return noticed

    def glimpse(self, who: FighterId, extra_feet: float) -> list[Spotting]:
        """A jump: see and be seen from higher up, for a moment."""
        body = self.field.bodies[who]
        cell, side, feet_tall, raised = body.cell, body.side, body.feet_tall, body.raised
        self.field.put(who, cell, side, feet_tall, raised + extra_feet)
        spottings = self.update()
        self.field.put(who, cell, side, feet_tall, raised)
        return spottings + self.update()

    def fell(self, who: FighterId) -> list[Spotting]:
        """Take a body off its feet. Sides that did not see it keep their stale trace of it."""
        unaware = {
            side: traces[who]
            for side, traces in self._traces.items()
            if who in traces and not self.sees(side, who)
        }
        self.field.take(who)
        spottings = self.update()
        for side, trace in unaware.items():
            self._traces[side][who] = trace
        return spottings

    def forget(self, who: FighterId, unaware: Collection[str] = ()) -> None:
        """Someone has left the map. The `unaware` sides keep their stale trace."""
        self.expose(who)
        self.blind.discard(who)
        self._calls.pop(who, None)
        for side, traces in self._traces.items():
            if side not in unaware:
                traces.pop(who, None)
        for calls in self._calls.values():
            calls.pop(who, None)

    def sides(self) -> list[str]:
        return sorted({body.side for body in self.field.bodies.values()})

    def members(self, side: str) -> list[FighterId]:
        return sorted(who for who, body in self.field.bodies.items() if body.side == side)

    def sees(self, side: str, who: FighterId) -> bool:
        body = self.field.bodies.get(who)
        return body is not None and (body.side == side or who in self._seen.get(side, ()))

    def seen_by(self, viewer: FighterId, other: FighterId) -> bool:
        """With their own eyes."""
        one, two = self.field.bodies.get(viewer), self.field.bodies.get(other)
        if one is None or two is None or viewer == other:
            return one is not None and two is not None
        if one.side != two.side and self.is_hidden(other, one.side):
            return False
        scene = scene_of(self.field)
        eye = scene.eye(one.cell, one.feet_tall, one.raised)
        seen = viewer not in self.blind and scene.spots(eye, two.cell, two.feet_tall, two.raised)
        keen = self.keen if one.side != two.side else None
        return keen.notices(viewer, other, seen) if keen else seen

    def watchers(self, who: FighterId) -> list[FighterId]:
        """The foes who have a line of sight to a fighter, hidden or not."""
        self._lookout.look(self.blind)
        return sorted(self._lookout.watchers.get(who, ()))

    def may_aim(self, viewer: FighterId, other: FighterId) -> bool:
        """A call or a mark serves only while someone of the side still sees the foe."""
        one, two = self.field.bodies.get(viewer), self.field.bodies.get(other)
        if one is None or two is None:
            return False
        if one.side == two.side or self.seen_by(viewer, other):
            return True
        return self.sees(one.side, other) and (
            other in self._calls.get(viewer, ())
            or any(
                mark.side == one.side and self.field.distance(mark.cell, two.cell) <= mark.radius
                for mark in self.marks
            )
        )

    def in_view(self, side: str) -> int:
        """The tiles that a side sees now, as a bit for each cell."""
        self._lookout.look(self.blind)
        return self._lookout.view(side, self._seen.get(side, ()))

    def known(self, side: str) -> Memory:
        """The ground as a side remembers it."""
        if side not in self._memories:
            self._memories[side] = Memory(self.field.layout, self.field.optics)
        return self._memories[side]

    def memories(self) -> dict[str, Memory]:
        """Of every side that has been here."""
        return {side: self.known(side) for side in self._traces}

    def recall(self, side: str, stored: Json) -> None:
        """Give a side the memory that it had in an earlier fight."""
        self.known(side).restore(stored)
        self._traces.setdefault(side, {})

    def forget_side(self, side: str) -> None:
        """Drop all that a side knew, unless some of it are still here."""
        for known in (self._memories, self._traces, self._seen) if not self.members(side) else ():
            known.pop(side, None)

    def traces(self, side: str) -> dict[FighterId, Body]:
        return dict(sorted(self._traces.get(side, {}).items()))

    def last_known(self, side: str) -> dict[FighterId, Cell]:
        """Foes, seen or not. A trace is dropped when one of the side comes up to it in vain."""
        return {who: trace.cell for who, trace in self.traces(side).items()}

    def blocked(self, side: str) -> set[Cell]:
        return {body.cell for who, body in self.field.bodies.items() if self.sees(side, who)}

    def call_out(self, who: FighterId, range_tiles: int, until: int) -> dict[FighterId, Cell]:
        """Pass the foes that a fighter sees to the allies in earshot, and return them."""
        bodies = self.field.bodies
        side, cell = bodies[who].side, bodies[who].cell
        foes = [
            foe for foe in sorted(bodies) if bodies[foe].side != side and self.seen_by(who, foe)
        ]
        for ally in self.members(side):
            if foes and self.field.distance(cell, bodies[ally].cell) <= range_tiles:
                self.tell(ally, foes, until)
        return {foe: bodies[foe].cell for foe in foes}

    def tell(self, ally: FighterId, foes: Iterable[FighterId], until: int) -> None:
        calls = self._calls.setdefault(ally, {})
        calls |= {foe: max(until, calls.get(foe, until)) for foe in foes}

    def mark(self, side: str, cell: Cell, radius: int, until: int) -> None:
        """Let all of a side aim at any foe that one of them sees about this tile."""
        self.marks = [mark for mark in self.marks if mark[:3] != (side, cell, radius)]
        self.marks.append(Mark(side, cell, radius, until))

    def age(self, now: int) -> None:
        self.marks = [mark for mark in self.marks if mark.until > now]
        self._calls = {
            who: lasting
            for who, calls in self._calls.items()
            if (lasting := {foe: until for foe, until in calls.items() if until > now})
        }

    def news(self, spottings: Iterable[Spotting]) -> list[Event]:
        events = []
        for side, who, cell, gained in spottings:
            tile = self.field.layout.name_of(cell)
            events.append(
                self._only(side, Spotted(who, "seen", tile) if gained else Lost(who, tile))
            )
        return events

    def crossings(
        self, who: FighterId, cells: Sequence[Cell], saw: Collection[str] = ()
    ) -> list[Event]:
        """Tell each side where a hidden fighter's path last crossed its view, and no more.

        The sides that `saw` them on the way are not told.
        """
        if who not in self.hidden:
            return []
        return [
            self._only(side, Spotted(None, "movement", self.field.layout.name_of(stretch[-1])))
            for side in self.sides()
            if side != self.field.bodies[who].side and side not in saw
            if self.is_hidden(who, side) and (stretch := self._stretch(side, who, cells))
        ]

    def _only(self, side: str, event: Event) -> Event:
        event.fog = [(self.members(side), {})]
        return event

    def _stretch(self, side: str, who: FighterId, cells: Sequence[Cell]) -> list[Cell]:
        self._lookout.look(self.blind)
        if (keen := self.keen) and any(keen.veiled(one, who) for one in self.members(side)):
            return [cells[-1]] if self.sees(side, who) else []
        return self._lookout.stretch(side, who, cells)

    def redact_path(self, who: FighterId, cells: Sequence[Cell]) -> Fog | None:
        """For a `Moved`. The mover's side sees it all, and the others only their stretch."""
        redactions: dict[str, Json] = {}
        for side in self.sides():
            if side == self.field.bodies[who].side:
                redactions[side] = {}
            elif not self.is_hidden(who, side) and (stretch := self._stretch(side, who, cells)):
                path = [self.field.layout.name_of(cell) for cell in stretch]
                redactions[side] = (
                    {"path": path, "tile": path[-1]} if len(path) < len(cells) else {}
                )
                if stretch[-1] != cells[-1]:
                    redactions[side]["outcome"] = "passed"
        return self._fog(redactions)

    def redact_report(self, who: FighterId, range_tiles: int, cell: Cell | None = None) -> Fog:
        """For a `Signalled`. Foes who see its maker or are in range notice it, unread."""
        bodies = self.field.bodies
        source = bodies[who].cell if cell is None else cell
        groups: list[tuple[Sequence[FighterId], Json]] = []
        for side in self.sides():
            members = self.members(side)
            redaction: Json = (
                {"report": ""} if self.sees(side, who) else {"report": "", "who": None}
            )
            if side == bodies[who].side:
                groups.append((members, {}))
            elif "who" not in redaction or any(
                self.field.distance(source, bodies[one].cell) <= range_tiles for one in members
            ):
                in_view = cell is not None and self.in_view(side) >> cell & 1
                groups.append((members, redaction if in_view else redaction | ELSEWHERE))
        return groups

    def _fog(self, redactions: dict[str, Json]) -> Fog | None:
        if len(redactions) == len(self.sides()) and not any(redactions.values()):
            return None
        return [(self.members(side), redaction) for side, redaction in redactions.items()]
