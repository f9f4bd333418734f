import copy

import attrs

from mush.datafile import structure
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.dice import Dice
from mush.engine.events import Began, Ended, Event, Refused
from mush.engine.fight import Fight, FightKind, Mode
from mush.engine.inputs import PASS, Join, Order, Timeout
from mush.engine.rulebooks import read_overlaid
from mush.engine.shown import FighterStatus
from mush.engine.verbs import ArgumentKind, Verb

VERBS = {"jab": Verb("jab", ArgumentKind.OPPONENT, "Hit someone for a die of damage.")}


@attrs.frozen
class Numbers:
    hp: int


@attrs.frozen
class Recruit:
    side: str


@attrs.define
class Jabbed(Event):
    type = "jab"

    target: str
    damage: int


class Duel(Fight):
    def __init__(self, most, dice, now, fight_kind):
        super().__init__(dice, now or 1, fight_kind)
        self.most, self.fighters, self.timed = most, {}, False

    def _handle(self, given):
        if isinstance(given, Join):
            self.fighters[given.state["id"]] = dict(given.state)
        elif isinstance(given, Timeout):
            self._next_turn()
        elif isinstance(given, Order):
            self._obey(given)

    def _obey(self, order):
        if order.who not in self.waiting_for():
            self.emit(Refused(order.who, "not_now", order.verb))
        elif order.verb == PASS:
            self._next_turn()
        elif order.target not in self._foes(order.who):
            self.emit(Refused(order.who, "no_foe", order.verb))
        else:
            self._jab(order.who, order.target)

    def _jab(self, who, target):
        if not self.begun:
            self.begun = True
            self.emit(Began(None))
        damage = 1 + self.dice.below(who, 6)
        self.fighters[target]["hp"] -= damage
        self.emit(Jabbed(who, target, damage))
        if self._foes(who):
            self._next_turn()
        else:
            self.over, self.winner = True, self.fighters[who]["side"]
            self.emit(Ended(None, "won", self.winner))

    def _next_turn(self):
        self.waits += 1
        self.now += SEGMENTS_PER_TURN

    def _standing(self):
        return [who for who, fighter in self.fighters.items() if fighter["hp"] > 0]

    def _foes(self, who):
        side = self.fighters[who]["side"]
        return [other for other in self._standing() if self.fighters[other]["side"] != side]

    def members(self):
        return self.fighters

    def waiting_for(self):
        standing = self._standing()
        return [standing[self.waits % len(standing)]] if standing and not self.over else []

    def legal_orders(self, who):
        return [Order(who, "jab", foe) for foe in self._foes(who)]

    def view(self, who):
        return self.vitals(who)

    def vitals(self, who):
        return {"hp": self.fighters[who]["hp"], "maxhp": self.most}

    def status(self, who):
        state, ready = "ok" if who in self._standing() else "out", who in self.waiting_for()
        return FighterStatus(state, (), ready, "", "", self.fighters[who]["side"], busy=True)

    def export(self, who):
        return dict(self.fighters[who])

    def snapshot(self):
        kept = {key: getattr(self, key) for key in ("fighters", "waits", "begun", "over", "winner")}
        start = [self.dice.seed, self.now, self.fight_kind]
        return copy.deepcopy({"start": start, "counts": self.dice.counts, "kept": kept})


class DuelMode(Mode):
    name = rules = "duel"
    version = 1
    verbs = VERBS
    harms = ("hp", "hp")
    rolls = weapons = glossary = {}  # noqa: RUF012

    def __init__(self, numbers):
        self.numbers = numbers

    @classmethod
    def from_files(cls, options, folder, source, defined):
        return cls(read_overlaid("duel/rules.toml", Numbers, folder))

    @classmethod
    def from_data(cls, data, source):
        return cls(structure(data, Numbers, source))

    def data(self):
        return attrs.asdict(self.numbers)

    def start(self, seed, now, fight_kind):
        return Duel(self.numbers.hp, Dice(seed), now, FightKind(fight_kind))

    def restore(self, snapshot):
        fight = self.start(*snapshot["start"])
        fight.dice.counts.update(snapshot["counts"])
        vars(fight).update(copy.deepcopy(snapshot["kept"]))
        return fight

    def inherit(self, fight):
        return self.restore(fight.snapshot()), ()

    def carry_over(self, state, old, now):
        return state

    def recruit(self, who, description, source, at=""):
        side = structure(description, Recruit, source, at).side
        return {"id": who, "side": side, "hp": self.numbers.hp}
