"""A mission's `[setup]`: who goes first, how long it lasts, and what wins it."""

from typing import TYPE_CHECKING, Literal, NamedTuple

import attrs

from mush.datafile import BadValue, DataError, between, structure, suggest
from mush.engine.events import Event
from mush.engine.inputs import Json
from mush.ground.layout import Cell, Layout

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

MOST_OBJECTIVES = 20
MOST_ROUNDS = 10_000
_LONGEST_LABEL = 120
_WARNINGS = (10, 5, 3, 2, 1)  # Rounds left.


@attrs.frozen
class Objective:
    side: str
    kind: Literal["reach", "destroy", "eliminate"]
    zone: str | None = None
    label: str = ""

    def __attrs_post_init__(self) -> None:
        if len(self.label) > _LONGEST_LABEL or not self.label.isprintable():
            raise ValueError(f"'label' is one line of at most {_LONGEST_LABEL} characters")
        if not self.side.strip():
            raise ValueError("'side' must name the side that wins by it")
        if self.kind == "eliminate" and self.zone is not None:
            raise ValueError("'zone' goes only with reach and destroy")
        if self.kind != "eliminate" and self.zone is None:
            raise ValueError(f'{self.kind} needs a zone of the map, or tiles: zone = "B-2:D-5"')


@attrs.frozen
class Setup:
    first: str | None = None
    rounds: int | None = attrs.field(default=None, validator=between(1, MOST_ROUNDS))
    objectives: tuple[Objective, ...] = ()
    briefed: tuple[str, ...] = ()  # Sides that know the ground as it was built.

    def __attrs_post_init__(self) -> None:
        if len(self.objectives) > MOST_OBJECTIVES:
            raise ValueError(f"'objectives' must number at most {MOST_OBJECTIVES}")


@attrs.define
class Achieved(Event):
    type = "objective"

    side: str
    label: str


@attrs.define
class TimeLeft(Event):
    """The round limit is near, or has been reached."""

    type = "time_left"
    passive = aside = True

    outcome: str  # few, last or none
    rounds: int  # This one included.
    last_round: int


@attrs.define
class Beaten(Event):
    type = "beaten"
    passive = aside = True

    side: str  # It has nobody left standing.


class Goal(NamedTuple):
    kind: str
    label: str
    cells: tuple[Cell, ...]  # Where to stand, or the things to destroy.
    side: str


def check(fight: "MagnumFight", table: object) -> Json:
    """The table as the fight keeps it. Raises `DataError` at a mistake."""
    setup = structure(table, Setup, "")
    kept: Json = {key: n for key in ("first", "rounds") if (n := getattr(setup, key)) is not None}
    if setup.briefed:
        kept["briefed"] = [side.strip().casefold() for side in setup.briefed]
    kept["objectives"] = [
        _goal(fight.field.layout, one, f"objectives[{number}].zone")
        for number, one in enumerate(setup.objectives, 1)
    ]
    return kept


def sides_named(table: object) -> dict[str, str]:
    setup = structure(table, Setup, "")
    named = {} if setup.first is None else {"first": setup.first}
    named |= {f"briefed[{n}]": side for n, side in enumerate(setup.briefed, 1)}
    return named | {f"objectives[{n}].side": one.side for n, one in enumerate(setup.objectives, 1)}


def _goal(layout: Layout, objective: Objective, at: str) -> Json:
    kind, zone = objective.kind, (objective.zone or "").strip()
    cells = _zone(layout, zone, at) if objective.zone is not None else []
    label = "Put every enemy out of the fight"
    if kind == "reach":
        if not (cells := [cell for cell in cells if layout.tiles[cell].walkable]):
            raise BadValue("", at, f"nobody can stand in {zone}")
        label = f"Reach {zone}"
    elif kind == "destroy":
        things = {cell: thing for cell in cells if (thing := layout.tiles[cell].feature)}
        if not (cells := [cell for cell, thing in things.items() if thing.yields_to != "nothing"]):
            raise BadValue("", at, f"nothing in {zone} can be destroyed")
        label = f"Destroy {f'the {things[cells[0]].name}' if len(cells) == 1 else 'everything'}"
    label = objective.label.strip().rstrip(".") or label
    return {"kind": kind, "label": label, "cells": cells, "side": objective.side.strip()}


def _zone(layout: Layout, zone: str, at: str) -> list[Cell]:
    if zone.casefold() in layout.zones:
        return list(layout.zones[zone.casefold()])
    try:
        return layout.area(zone)
    except DataError as error:
        hint = suggest(zone[:40], layout.zones) if layout.zones else "it has no zones"
        raise BadValue("", at, f"{error}, nor one of its zones; {hint}") from None


def _spelled(fight: "MagnumFight", side: str) -> str:
    return next((known for known in fight.sides if known.casefold() == side.casefold()), side)


def goals(fight: "MagnumFight", side: str | None = None) -> tuple[Goal, ...]:
    """Every side's, since a briefing is no secret. What `side` saw destroyed is left out."""
    found = []
    for kept in fight.setup.get("objectives", ()):
        cells = tuple(kept["cells"])
        if kept["kind"] == "destroy" and side is not None:
            known = fight.field.fog.known(side)
            cells = tuple(cell for cell in cells if not known.has_seen(cell) or known.feature(cell))
        found.append(Goal(kept["kind"], kept["label"], cells, _spelled(fight, kept["side"])))
    return tuple(found)


def met(fight: "MagnumFight") -> Goal | None:
    """The first objective that has been achieved."""
    standing = [unit for unit in fight.units.values() if unit.up]
    for goal in goals(fight):
        if goal.kind == "reach":
            done = any(unit.side == goal.side and unit.cell in goal.cells for unit in standing)
        elif goal.kind == "destroy":
            done = not any(map(fight.field.feature, goal.cells))
        else:
            foes = [unit for unit in fight.units.values() if unit.side != goal.side]
            done = bool(foes) and {unit.side for unit in standing} == {goal.side}
        if done:
            return goal
    return None


def last_round(fight: "MagnumFight") -> int | None:
    rounds = fight.setup.get("rounds")
    return fight.first_round + rounds - 1 if rounds else None


def warn_of_limit(fight: "MagnumFight") -> None:
    """As a round begins."""
    if (last := last_round(fight)) is not None and (left := last - fight.round + 1) in _WARNINGS:
        fight.tell_all(TimeLeft(None, "last" if left == 1 else "few", left, last))


def at_limit(fight: "MagnumFight") -> str | None:
    """When the rounds run out, a lone side with nothing to achieve has held, and wins."""
    attackers = {goal.side for goal in goals(fight)}
    holding = {unit.side for unit in fight.units.values() if unit.up} - attackers
    return holding.pop() if attackers and len(holding) == 1 else None


def sentences(fight: "MagnumFight", side: str) -> list[str]:
    """What a side must do, or prevent."""
    every, name_of = goals(fight, side), fight.field.layout.name_of
    ours = [goal for goal in every if goal.side == side]
    lines = []
    for goal in ours or every:
        tiles = [name_of(cell) for cell in goal.cells]
        where = ", ".join(tiles) if len(tiles) <= 3 else f"{tiles[0]} to {tiles[-1]}"
        text = goal.label if where in goal.label else f"{goal.label} ({where})"
        lines.append(f"{text}." if ours else f"Stop {goal.side}, whose task is: {text}.")
    if rounds := last_round(fight):
        holds = every and not ours
        lines.append(
            f"{'Hold out until' if holds else 'Time runs out at'} the end of round {rounds}."
        )
    return lines
