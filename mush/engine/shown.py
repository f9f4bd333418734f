"""What a fight shows of itself, in the same shapes for every mode."""

import enum
from collections.abc import Mapping
from typing import NamedTuple

import attrs

from mush.engine.inputs import FighterId, Order

DOWN = ("out", "dead")  # The states of one who has fallen.

CAPTIVE = ("surrendered", "restrained")  # The conditions of one who is awake, but not standing.


class Rank(enum.StrEnum):
    """How near to hand a client should keep a move."""

    PRESSING = "pressing"  # It is what the moment asks for, such as an escape from a hold.
    USUAL = "usual"
    EXTRA = "extra"  # It gets no hot key unless the player gives it one.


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
    rank: Rank = Rank.USUAL


@attrs.frozen
class Preview:
    """What an order would come to, as far as its fighter can know."""

    problem: str | None = None  # Why it would be refused, as the outcome of a refusal.
    path: tuple[str, ...] = ()  # The tiles that the fighter or the blow would cross.
    reach: tuple[str, ...] = ()  # The tiles that it would, or could, affect.
    cost: str = ""
    chance: float | None = None
    notes: tuple[tuple[str, str], ...] = ()  # Labelled lines, such as each modifier.


class FighterStatus(NamedTuple):
    """A fighter's own situation, in the terms that every mode shares."""

    # What their status line says after their gauges.
    state: str  # ok, stunned, out, dead or waiting
    conditions: tuple[str, ...]
    ready: bool  # They can act at once.
    turn: str  # When they act, such as "Phase 8".
    plan: str  # What they will do, such as "next STRIKE".

    side: str
    busy: bool  # They have something in hand, so the status line is worth showing.
    place: str | None = None
    modifiers: Mapping[str, int] | None = None  # A GM's.
    target: FighterId | None = None
    queued: str | None = None  # An order's verb, as is the next.
    standing: str | None = None
    aim: FighterId | None = None  # Whom an attack that names nobody would go at.

    @property
    def down(self) -> bool:
        return self.state in DOWN

    @property
    def subdued(self) -> bool:
        """Whether they are down or a captive, and so do not count as standing."""
        return self.down or any(name in self.conditions for name in CAPTIVE)


class Looks(NamedTuple):
    """What anyone who sees a fighter can tell."""

    side: str
    state: str
    conditions: tuple[str, ...] = ()
    weapon: str | None = None  # Its name.
    maneuver: str | None = None
    place: str | None = None
