"""A picture of the kind "board", made easy to ask about and to put into sentences."""

from commands.core.call import Refusal
from commands.maps.chart import Spot, spot_named, spots
from mush.engine.inputs import Json
from mush.engine.shown import DOWN
from mush.text import listed

_QUOTED = 20


class Slots:
    def __init__(self, picture: Json) -> None:
        self.picture = picture
        self.slots = set(spots(picture["slots"]))
        self.front: int = picture["front"]
        self.legend: dict[str, Json] = picture["legend"]
        self.surfaces = {spot_named(slot): name for slot, name in picture["surfaces"].items()}
        self.closed = set(spots(picture["closed"]))
        by_id = {fighter["id"]: fighter for fighter in picture["fighters"]}
        self.order: list[Json] = [by_id[who] for who in picture["order"] if who in by_id]
        self.fallen = [f for f in by_id.values() if f["state"] in DOWN]
        self.standing: dict[Spot, Json] = {
            spot_named(f["tile"]): f for f in by_id.values() if f["tile"] and f not in self.fallen
        }

    @property
    def title(self) -> str:
        number, count = self.picture["encounter"]
        name: str = self.picture["name"]
        return f"{name} ({number} of {count})" if count > 1 else name

    @property
    def laid(self) -> list[Json]:
        """What the legend says of each surface on the board."""
        return [self.legend[name] for name in sorted(set(self.surfaces.values()))]

    def find(self, name: str) -> Spot:
        """A slot, by its own name or that of the fighter in it."""
        for spot, fighter in self.standing.items():
            if fighter["name"].casefold() == name.casefold():
                return spot
        for spot in self.slots:
            if str(spot).replace("-", "") == name.upper().replace("-", ""):
                return spot
        raise Refusal(
            f'"{name[:_QUOTED]}" is no slot or fighter on this board. Name one like'
            f" {min(self.slots)}, or type: map"
        )

    def label(self, spot: Spot) -> str:
        """Such as "Rat at E-2"."""
        return f"{self.standing[spot]['name']} at {spot}" if spot in self.standing else str(spot)

    def particulars(self, spot: Spot) -> list[tuple[str, str]]:
        rows = []
        if fighter := self.standing.get(spot):
            rows.append(("Fighter:", f"{fighter['name']} ({fighter['kind']})"))
            rows.append(("Side:", fighter["side"]))
            rows.append(("Has:", ", ".join(_state_of(fighter))))
        if spot in self.surfaces:
            entry = self.legend[self.surfaces[spot]]
            rows.append(("Surface:", f"{entry['name']}: {entry['effect']}"))
        if spot in self.closed:
            rows.append(("Shield:", "it closes this slot to enemy paths"))
        return rows or [("Free:", "nobody is here, and the floor is bare")]

    def sentences(self) -> list[str]:
        picture, said = self.picture, [f"{self.title}."]
        if self.order:
            said.append(f"Order: {', '.join(fighter['name'] for fighter in self.order)}.")
        for title, left in (("Left", True), ("Right", False)):
            if not (half := [s for s in self.slots if (s.column < self.front) == left]):
                continue
            near = max(half) if left else min(half)
            front = str(near).partition("-")[0]
            said.append(f"{title} side, {min(half)} to {max(half)}, with its front at {front}.")
            held = (spot for spot in half if spot in self.standing)
            for spot in sorted(held, key=lambda s: (abs(s.column - near.column), s.row)):
                fighter, state = self.standing[spot], _state_of(self.standing[spot])
                said.append(f"{self.label(spot)}: {', '.join([fighter['kind'], *state])}.")
        for name in sorted(set(self.surfaces.values())):
            where = listed(str(s) for s in sorted(self.surfaces) if self.surfaces[s] == name)
            entry = self.legend[name]
            said.append(f"{entry['name'].capitalize()} at {where}: {entry['effect'].rstrip('.')}.")
        if self.closed:
            said.append(f"Closed by a shield: {listed(map(str, sorted(self.closed)))}.")
        if self.fallen:
            said.append(f"Down: {listed(fighter['name'] for fighter in self.fallen)}.")
        if picture["encounter"][1] > 1:
            said.append(f"Supplies: {picture['supplies']}.")
        return said


def _state_of(fighter: Json) -> list[str]:
    gauges = [
        f"{gauge} {fighter[gauge]} of {fighter[f'max{gauge}']}" for gauge in ("health", "heat")
    ]
    return [*gauges, *fighter["conditions"]]
