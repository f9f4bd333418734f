"""A fight on the board: its state, and the one place where inputs are told apart."""

import copy
from collections.abc import Collection, Mapping, Sequence

from mush.datafile import structure
from mush.engine.count import moment_of, turn_of
from mush.engine.dice import Dice, Forced
from mush.engine.fight import Fight, FightKind
from mush.engine.inputs import (
    PASS,
    Arrange,
    Edit,
    FighterId,
    Input,
    Join,
    Json,
    Leave,
    Order,
    Timeout,
)
from mush.engine.shown import Choice, FighterStatus, Looks, Preview
from mush.rules.board import host_inputs, orders, previews, showing, turns
from mush.rules.board.book import Book
from mush.rules.board.fighter import Fighter
from mush.rules.board.setup import Encounter, Setup
from mush.rules.board.shape import LEFT, RIGHT, Shape, name_of
from mush.rules.board.view import View

_KEPT = (
    *("now", "begun", "over", "winner", "waits", "round", "first_round", "stage", "supplies"),
    *("halves", "order", "ties", "turn", "opened", "resting", "ready"),
)


class BoardFight(Fight):
    """A turn-based fight between two sides, on a small grid of slots."""

    def __init__(self, book: Book, dice: Dice, now: int, fight_kind: FightKind) -> None:
        self.round = self.first_round = turn_of(max(now, 1))
        super().__init__(dice, moment_of(self.round, 1), fight_kind)
        self.book = book
        self.timed = False
        self.setup = Setup()
        self.stage = 1  # Which encounter it is.
        self.supplies = 0
        self.fighters: dict[FighterId, Fighter] = {}
        self.surfaces: dict[int, str] = {}
        self.halves: dict[str, int] = {}  # Where each side stands, by its name in lower case.
        self.order: list[FighterId] = []  # By initiative. The fallen keep their places.
        self.ties: dict[FighterId, str] = {}
        self.turn = 0
        self.opened = False  # A turn has been taken in this encounter.
        self.resting = False
        self.ready: list[FighterId] = []  # Those who have had enough of this rest.

    @property
    def encounter(self) -> Encounter:
        return self.setup.encounters[self.stage - 1]

    @property
    def shape(self) -> Shape:
        return self.encounter.shape

    @property
    def acting(self) -> Fighter | None:
        return None if self.over or not self.order else self.fighters[self.order[self.turn]]

    def _handle(self, given: Input) -> None:
        if isinstance(given, Arrange):
            host_inputs.arrange(self, given)
        elif isinstance(given, Join):
            host_inputs.join(self, given.state)
        elif isinstance(given, Order):
            orders.take(self, given)
        elif isinstance(given, Timeout) and not self.over:
            self._time_out()
        elif isinstance(given, Leave) and given.who in self.fighters:
            host_inputs.leave(self, self.fighters[given.who])
        elif isinstance(given, Edit) and given.who in self.fighters:
            host_inputs.EDITS[given.change](self, self.fighters[given.who], given.value)
        self._go_on()

    def _time_out(self) -> None:
        if self.resting:
            turns.onward(self)
        elif self.acting:
            orders.take(self, Order(self.acting.id, PASS))
        else:
            turns.begin(self)

    def _go_on(self) -> None:
        """Whatever has changed, it ends or waits for someone who can act."""
        if not self.opened:
            self.order = [who for who in self.order if self.fighters[who].up]
        if not self.begun:
            return
        if not turns.decided(self) and self.acting and not self.acting.up:
            turns.advance(self)
        if self.resting and not self.over and not self.waiting_for():
            turns.onward(self)

    def is_due(self, fighter: Fighter) -> bool:
        """Whether they belong on the board as it is now."""
        if fighter.half == LEFT:
            return fighter.encounter <= self.stage
        return fighter.encounter == self.stage and not self.resting

    def standing(self, half: int) -> list[Fighter]:
        return [one for one in self.fighters.values() if one.half == half and one.cell is not None]

    def in_turn(self) -> list[Fighter]:
        """Those standing, from the one whose turn it is."""
        turn = max(self.turn, 0)
        rotated = (self.fighters[who] for who in self.order[turn:] + self.order[:turn])
        return self.standing(LEFT) if self.resting else [one for one in rotated if one.up]

    def mask(self, half: int, shielding: bool = False) -> int:
        chosen = (one for one in self.standing(half) if one.shielding or not shielding)
        return sum(1 << one.cell for one in chosen if one.cell is not None)

    def at(self, cell: int) -> Fighter | None:
        return next((one for one in self.fighters.values() if one.cell == cell), None)

    def under(self, fighter: Fighter) -> str | None:
        return None if fighter.cell is None else self.surfaces.get(fighter.cell)

    def roll(self, fighter: Fighter, label: str, sides: int, forced: Forced | None = None) -> int:
        return self.dice.roll(fighter.id, label, 1, sides, forced)[0]

    def members(self) -> Collection[FighterId]:
        return self.fighters.keys()

    def waiting_for(self) -> Sequence[FighterId]:
        if self.resting and not self.over:
            return [one.id for one in self.standing(LEFT) if one.id not in self.ready]
        return [self.acting.id] if self.acting else []

    def sees(self, viewer: FighterId | None, other: FighterId) -> bool:
        fighter = self.fighters.get(other)
        return fighter is not None and (viewer == other or self.is_due(fighter))

    def has_room(self) -> bool:
        return any(
            host_inputs.fits(self, half, host_inputs.next_open(self, half))
            for half in (LEFT, RIGHT)
        )

    def picture(self, who: FighterId | None, whole: bool = False) -> Json:
        return showing.picture(self, self.fighters.get(who or ""))

    def menu(self, who: FighterId) -> Sequence[Choice]:
        return previews.menu(self, self.fighters[who])

    def cue(self, who: FighterId) -> str:
        if self.resting:
            camp = "camp, " * (self.supplies >= self.book.rules.camp_supplies)
            return f"The party rests: {camp}move <slot> or onward."
        actions = ", ".join((*self.fighters[who].kind.actions, "move"))
        return f"{who}'s turn: {actions} or pass. Or +preview one, or hint."

    def preview(self, order: Order) -> Preview:
        return previews.preview(self, order)

    def legal_orders(self, who: FighterId) -> Sequence[Order]:
        return orders.legal(self, self.fighters[who])

    def view(self, who: FighterId) -> View:
        return View(
            self.book,
            self.shape,
            who,
            tuple(copy.copy(fighter) for fighter in self.in_turn()),
            dict(sorted(self.surfaces.items())),
            self.round - self.first_round + 1,
            self.resting,
            self.supplies,
            (self.stage, len(self.setup.encounters)),
        )

    def vitals(self, who: FighterId) -> Mapping[str, int]:
        return showing.vitals(self.fighters[who])

    def status(self, who: FighterId) -> FighterStatus:
        return showing.status(self, self.fighters[who])

    def looks(self, who: FighterId) -> Looks:
        fighter = self.fighters[who]
        signs, weapon = showing.conditions(self, fighter), self.book.weapons[fighter.kind.weapon]
        return Looks(fighter.side, fighter.state, tuple(signs), weapon.name, place=fighter.place)

    def particulars(self, who: FighterId) -> Sequence[tuple[str, str]]:
        return showing.particulars(self, self.fighters[who])

    def export(self, who: FighterId) -> Json:
        return self.fighters[who].to_json()

    def snapshot(self) -> Json:
        return {
            "seed": self.dice.seed,
            "counts": dict(self.dice.counts),
            "footing": self.fight_kind.value,
            **{name: copy.copy(getattr(self, name)) for name in _KEPT},
            "setup": self.setup.to_json(),
            "surfaces": {name_of(cell): name for cell, name in sorted(self.surfaces.items())},
            "fighters": [fighter.to_json() for fighter in self.fighters.values()],
        }

    @classmethod
    def from_snapshot(cls, book: Book, stored: Json) -> "BoardFight":
        dice = Dice(stored["seed"], stored["counts"])
        fight = cls(book, dice, stored["now"], FightKind(stored["footing"]))
        for name in _KEPT:
            setattr(fight, name, copy.copy(stored[name]))
        fight.setup = structure(stored["setup"], Setup, "snapshot")
        here = fight.encounter
        fight.surfaces = Encounter("", "", here.left, here.right, stored["surfaces"]).ground(book)
        fight.fighters = {one["id"]: Fighter.from_json(book, one) for one in stored["fighters"]}
        return fight
