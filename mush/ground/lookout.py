"""Whose rays reach whom and what. It only saves work, so none of it is stored."""

from collections.abc import Iterable, Sequence
from math import hypot

from mush import tasks
from mush.engine.inputs import FighterId
from mush.ground.field import Body, Cell, Field
from mush.ground.scene import Eye, Scene, scene_of


def _passes_within(start: tuple[float, float], end: tuple[float, float], radius: float) -> bool:
    """Whether the line between two points comes this near to the origin."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    share = min(max(-(x * across + y * down) / (across**2 + down**2 or 1), 0), 1)
    return hypot(x + share * across, y + share * down) <= radius


class Lookout:
    """A cache of what each fighter can see. Whoever looks between its slices sees no more."""

    def __init__(self, field: Field) -> None:
        self._field = field
        self._scene: Scene | None = None
        self._bodies: dict[FighterId, Body] = {}
        self._blind: set[FighterId] = set()
        self._eyes: dict[FighterId, Eye] = {}
        self._views: dict[FighterId, int] = {}
        self.watchers: dict[FighterId, set[FighterId]] = {}  # The foes whose rays reach each.

    def look(self, blind: set[FighterId]) -> None:
        """Catch up with the field, casting rays only to and from those who have changed."""
        scene, bodies = scene_of(self._field), self._field.bodies
        if scene is not (before := self._scene):
            self._scene = scene
            if before is not None and (places := scene.differences(before)):
                self._revise(scene, places)
        if bodies == self._bodies and blind == self._blind:
            return
        changed = {who for who, body in bodies.items() if self._bodies.get(who) is not body}
        changed |= (blind ^ self._blind) & bodies.keys()
        stale = changed | (self._bodies.keys() - bodies.keys())
        self._bodies, self._blind = dict(bodies), set(blind)
        for who in stale:
            for table in (self._eyes, self._views, self.watchers):
                table.pop(who, None)
        fresh = changed - blind
        for who in fresh:
            tasks.check_segment()
            body = bodies[who]
            self._eyes[who] = eye = scene.eye(body.cell, body.feet_tall, body.raised)
            self._views[who] = scene.view(eye)
        for who, body in bodies.items():
            watchers = self.watchers.setdefault(who, set())
            watchers -= stale
            if who in changed:
                tasks.check_segment()
            for viewer in self._eyes if who in changed else fresh:
                if bodies[viewer].side != body.side and scene.spots(
                    self._eyes[viewer], body.cell, body.feet_tall, body.raised
                ):
                    watchers.add(viewer)

    def _revise(self, scene: Scene, places: Sequence[int]) -> None:
        """The ground has changed at these places: cast again the rays that pass near them."""
        layout = self._field.layout
        columns, rows, _ = zip(*map(layout.xyz, places), strict=True)
        # A ray that meets any of the places passes through this circle.
        x, y = (min(columns) + max(columns)) / 2, (min(rows) + max(rows)) / 2
        radius = hypot(max(columns) - x, max(rows) - y) + 1
        offsets = {}
        for who, body in self._bodies.items():
            column, row, _ = layout.xyz(body.cell)
            offsets[who] = column - x, row - y
        for viewer, eye in self._eyes.items():
            tasks.check_segment()
            self._views[viewer] = scene.view(eye, self._views[viewer], places)
            side = self._bodies[viewer].side
            for who, body in self._bodies.items():
                if body.side != side and _passes_within(offsets[viewer], offsets[who], radius):
                    spots = scene.spots(eye, body.cell, body.feet_tall, body.raised)
                    (self.watchers[who].add if spots else self.watchers[who].discard)(viewer)

    def view(self, side: str, seen: Iterable[FighterId]) -> int:
        """A side's tiles in view, with those of the foes that it sees, as a bit for each cell."""
        view = 0
        for who, body in self._bodies.items():
            if body.side == side:
                view |= self._views.get(who) or 1 << body.cell
        for who in seen:
            if who in self._bodies:
                view |= 1 << self._bodies[who].cell
        return view

    def stretch(self, side: str, who: FighterId, cells: Sequence[Cell]) -> list[Cell]:
        """Those of these cells on which a side's rays would reach this fighter."""
        scene, body = scene_of(self._field), self._bodies[who]
        eyes = [eye for one, eye in self._eyes.items() if self._bodies[one].side == side]
        return [
            cell
            for cell in cells
            for raised in [body.raised if cell == body.cell else 0.0]
            if any(scene.spots(eye, cell, body.feet_tall, raised) for eye in eyes)
        ]
