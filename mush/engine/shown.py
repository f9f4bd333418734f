"""What a fight shows of itself, in the same shapes for every mode."""

from typing import NamedTuple

import attrs

from mush.engine.inputs import Order


@attrs.frozen
class Choice:
    """An entry in a fighter's menu."""

    order: Order
    label: str
    kind: str  # attack, defence, move or other
    legal: bool = True
    chance: float | None = None
    cost: str = ""  # Such as "3 END".
    aimed: bool = False  # It still needs a tile, as its argument.


@attrs.frozen
class Preview:
    """What an order would come to, as far as its fighter can know."""

    problem: str | None = None  # Why it would be refused, as the outcome of a refusal.
    path: tuple[str, ...] = ()  # The tiles that the fighter or the blow would cross.
    reach: tuple[str, ...] = ()  # The tiles that it would, or could, affect.
    cost: str = ""
    chance: float | None = None
    notes: tuple[tuple[str, str], ...] = ()  # Labelled lines, such as each modifier.


class Outlook(NamedTuple):
    """What a fighter's status line says after their gauges."""

    state: str
    conditions: tuple[str, ...]
    ready: bool  # They can act at once.
    turn: str  # When they act, such as "Phase 8".
    plan: str  # What they will do, such as "next STRIKE".


class Looks(NamedTuple):
    """What anyone who sees a fighter can tell."""

    side: str
    state: str
    conditions: tuple[str, ...] = ()
    weapon: str | None = None  # Its name.
    maneuver: str | None = None
    place: str | None = None
