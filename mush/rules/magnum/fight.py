"""A firefight: its state, and the one place where inputs are told apart."""

import copy
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from mush.engine.count import moment_of, turn_of
from mush.engine.dice import Dice
from mush.engine.events import Ended, Event
from mush.engine.fight import Fight, FightKind
from mush.engine.inputs import Arrange, Edit, FighterId, Input, Join, Json, Leave, Order, Timeout
from mush.engine.shown import Choice, FighterStatus, Looks, Preview
from mush.ground.field import Cell, Field
from mush.ground.layout import Layout, read_layout
from mush.ground.memory import Memory
from mush.ground.survey import survey
from mush.rules.magnum import (
    challenge,
    health,
    host_inputs,
    objectives,
    orders,
    phases,
    redaction,
    showing,
    stealth,
)
from mush.rules.magnum.book import Book
from mush.rules.magnum.stealth import Lead
from mush.rules.magnum.unit import Unit
from mush.rules.magnum.view import View, view_of

_OPEN_GROUND_TILES = 16
_KEPT = ("begun", "over", "winner", "waits", "round", "first_round", "turn")
_COPIED = ("sides", "setup", "things")


@cache
def _open_ground() -> Layout:
    """Where a fight that is given no map takes place."""
    tiles = ["." * _OPEN_GROUND_TILES] * _OPEN_GROUND_TILES
    return read_layout({"name": "Open ground", "levels": [{"tiles": tiles}]})


class MagnumFight(Fight):
    """A fight between squads on a map, in which each side acts in turn."""

    def __init__(
        self, book: Book, dice: Dice, now: int, fight_kind: FightKind, field: Field | None = None
    ) -> None:
        self.round = self.first_round = turn_of(max(now, 1))
        super().__init__(dice, moment_of(self.round, 1), fight_kind)
        self.book: Book = book
        self.timed = False
        self.field = field or Field(_open_ground(), book.sight)
        self.units: dict[FighterId, Unit] = {}
        self.sides: list[str] = []  # In the order of their phases.
        self.turn = 0  # Which of them is acting.
        self.setup: Json = {}
        self.things: Json = {}  # Charges that are set, and the like.
        self.leads: dict[str, list[Lead]] = {}

    @property
    def phase(self) -> str:
        return self.sides[self.turn] if self.sides else ""

    def _handle(self, given: Input) -> None:
        if isinstance(given, Arrange):
            host_inputs.arrange(self, given)
        elif isinstance(given, Join):
            host_inputs.join(self, given.state)
        elif isinstance(given, Order):
            orders.take(self, given)
        elif isinstance(given, Timeout) and not self.over:
            phases.begin(self)
            phases.advance(self)
        elif isinstance(given, Leave) and given.who in self.units:
            host_inputs.leave(self, self.units[given.who])
        elif isinstance(given, Edit) and given.who in self.units:
            host_inputs.EDITS[given.change](self, self.units[given.who], given.value)
        if isinstance(given, Arrange | Join) or not self.begun:
            return
        if not self.settled() and not self.waiting_for():
            phases.advance(self)

    def settled(self) -> bool:
        """Whether it is over. It ends here if it has been decided."""
        if not self.over and (goal := objectives.met(self)):
            self.tell_all(objectives.Achieved(None, goal.side, goal.label))
            self.finish(goal.side)
        if not self.over:
            standing = {unit.side for unit in self.units.values() if unit.up}
            if not standing or (len(standing) == 1 and len(self.sides) > 1):
                for side in self.sides:
                    if side not in standing:
                        self.tell_all(objectives.Beaten(None, side))
                self.finish(next(iter(standing), None))
        return self.over

    def finish(self, winner: str | None) -> None:
        if not self.over:
            self.over, self.winner = True, winner
            self.tell_all(Ended(None, "drawn" if winner is None else "won", winner))

    def tell(self, event: Event, cell: Cell | None = None) -> None:
        """To the sides that see those in it, or this tile."""
        event.fog = redaction.fog_of(self, event, cell)
        self.emit(event)

    def tell_all(self, event: Event) -> None:
        self.emit(event)

    def tell_side(self, side: str, event: Event) -> None:
        event.fog = [(self.members_of(side), {})]
        self.emit(event)

    def members_of(self, side: str) -> list[FighterId]:
        return [who for who, unit in self.units.items() if unit.side == side]

    def side_sees(self, side: str, unit: Unit) -> bool:
        if unit.side == side:
            return True
        fog = self.field.fog
        return fog.sees(side, unit.id) if unit.up else bool(fog.in_view(side) >> unit.cell & 1)

    def seen_foes(self, side: str) -> list[Unit]:
        sees = self.field.fog.sees
        return [unit for unit in self.units.values() if unit.side != side and sees(side, unit.id)]

    def known(self, unit: Unit) -> Memory:
        return self.field.fog.known(unit.side)

    def put(self, unit: Unit, cell: Cell) -> None:
        unit.cell, unit.place = cell, self.field.layout.name_of(cell)
        if unit.up:
            self.field.put(unit.id, cell, unit.side, unit.feet)

    def efficiency(self, unit: Unit) -> int:
        return unit.efficiency

    def rate(self, skill: int, resistance: int, modifiers: int = 0, efficiency: int = 100) -> int:
        return challenge.rate(self.book.options.constant, skill, resistance, modifiers, efficiency)

    def roll(
        self, unit: Unit, label: str, count: int, sides: int, order: Order | None = None
    ) -> list[int]:
        return self.dice.roll(unit.id, label, count, sides, order.dice if order else None)

    def hurt(self, victim: Unit, damage: int, by: Unit | None = None, bleeds: bool = False) -> None:
        """The damage is net of armour."""
        health.hurt(self, victim, damage, by, bleeds)

    def heal(self, unit: Unit, hp: int) -> None:
        health.heal(self, unit, hp)

    def noise(
        self, cell: Cell, tiles: int, maker: Unit | None = None, sound: str = "noise"
    ) -> None:
        stealth.noise(self, cell, tiles, maker, sound)

    def look(self) -> None:
        stealth.look(self)

    def members(self) -> Collection[FighterId]:
        return self.units.keys()

    def waiting_for(self) -> Sequence[FighterId]:
        side = None if self.over else self.phase
        return [who for who, unit in self.units.items() if unit.side == side and unit.can_act]

    def sees(self, viewer: FighterId | None, other: FighterId) -> bool:
        if (unit := self.units.get(other)) is None:
            return False
        own = self.units.get(viewer or "")
        sides = self.field.fog.sides() if own is None else [own.side]
        return all(self.side_sees(side, unit) for side in sides)

    def last_round(self) -> int | None:
        return objectives.last_round(self)

    def has_room(self) -> bool:
        return self.field.free_start("") is not None

    def picture(self, who: FighterId | None, whole: bool = False) -> Json:
        return showing.picture(self, self.units.get(who or ""), whole)

    def survey(self, who: FighterId | None, tile: str, whole: bool = False) -> Json | None:
        unit = self.units.get(who or "")
        found = survey(self.field, unit.side if unit else None, tile, whole)
        return showing.in_ap(self, unit, tile, found, whole) if found and unit else found

    def menu(self, who: FighterId) -> Sequence[Choice]:
        return orders.menu(self, self.units[who])

    def preview(self, order: Order) -> Preview:
        return orders.preview(self, order)

    def legal_orders(self, who: FighterId) -> Sequence[Order]:
        return orders.legal(self, self.units[who])

    def view(self, who: FighterId) -> View:
        return view_of(self, self.units[who])

    def vitals(self, who: FighterId) -> Mapping[str, int]:
        return showing.vitals(self.units[who])

    def status(self, who: FighterId) -> FighterStatus:
        return showing.status(self, self.units[who])

    def looks(self, who: FighterId) -> Looks:
        return showing.looks(self.units[who])

    def particulars(self, who: FighterId) -> Sequence[tuple[str, str]]:
        return showing.particulars(self, self.units[who])

    def export(self, who: FighterId) -> Json:
        return self.units[who].to_json()

    def snapshot(self) -> Json:
        return {
            "seed": self.dice.seed,
            "counts": dict(self.dice.counts),
            "now": self.now,
            "footing": self.fight_kind.value,
            **{name: getattr(self, name) for name in _KEPT},
            **{name: copy.deepcopy(getattr(self, name)) for name in _COPIED},
            "field": self.field.to_json(),
            "units": [unit.to_json() for unit in self.units.values()],
            "leads": {side: list(map(list, leads)) for side, leads in self.leads.items()},
        }

    @classmethod
    def from_snapshot(cls, book: Book, stored: Json) -> "MagnumFight":
        dice, field = (
            Dice(stored["seed"], stored["counts"]),
            Field.from_json(stored["field"], book.sight),
        )
        fight = cls(book, dice, stored["now"], FightKind(stored["footing"]), field)
        fight.now = stored["now"]
        for name in _KEPT + _COPIED:
            setattr(fight, name, copy.deepcopy(stored[name]))
        for state in stored["units"]:
            unit = fight.units[state["id"]] = Unit.from_json(book, state)
            unit.cell = field.layout.cell(state["place"]) or 0
        fight.leads = {side: [Lead(*one) for one in kept] for side, kept in stored["leads"].items()}
        return fight
