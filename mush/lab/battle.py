"""Runs a scenario on a virtual clock."""

from collections.abc import Iterator
from itertools import chain

import attrs

from mush.bots.policy import bot_dice, bot_orders
from mush.bots.scripted import scripted
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.events import Departed, Event
from mush.engine.fight import Fight, Footing
from mush.engine.inputs import TICK, EndSegment, FighterId, Input, Join, Json, Order
from mush.lab.host import MISFITS, Hosted, NewData, misfit
from mush.lab.orders import Typed
from mush.lab.outcome import Outcome, standing_in, standing_of_state
from mush.lab.rolls import CheckedDice
from mush.lab.scenario import Scenario


def run(scenario: Scenario, seed: int | None = None, keep_log: bool = True) -> Outcome:
    """Fight it once. Raises `DataError` if forced dice or a host's step do not fit."""
    seed = scenario.seed if seed is None else seed
    battle = _Battle(scenario, seed)
    log: list[Event | Typed] = []
    departed: dict[FighterId, Json] = {}
    for step in battle.steps(seed):
        if isinstance(step, Typed):
            entries: list[Event | Typed] = [step, *battle.type(step)]
        else:
            entries = [*battle.fight.apply(step)]
        for entry in entries:
            if type(entry) is Departed:
                departed[entry.who] = entry.state
        if keep_log:
            log += entries
        if battle.fight.over:
            break
    fight = battle.fight
    fighters = {
        who: standing_in(fight, who)
        if who in fight.members()
        else standing_of_state(battle.mode, who, departed.get(who, state))
        for who, state in scenario.fighters.items()
    }
    return Outcome(seed, fight.over, fight.winner, fight.now, fighters, log, battle.warnings)


class _Battle:
    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.scenario = scenario
        self.mode = scenario.mode
        self.warnings: list[str] = []
        if scenario.live is None:
            self.fight: Fight = self.mode.start(seed, 0, Footing.STAGED)
        else:
            self.fight = self.mode.start(seed, scenario.live.start, Footing.LIVE)
        if scenario.orders or scenario.rolls:
            orders = chain.from_iterable(scenario.orders.values())
            self.fight.dice = CheckedDice(
                self.fight, scenario.source, orders, scenario.rolls, self.warnings
            )

    def steps(self, seed: int) -> Iterator[Input | Typed]:
        """Each is applied before the next is asked for."""
        scenario, live = self.scenario, self.scenario.live
        bots = {**scenario.bots, **{who: scripted(s) for who, s in scenario.scripts.items()}}
        thinking = bot_dice(seed)
        for who, state in scenario.fighters.items():
            if who not in scenario.late:
                yield Join(state)
        moments = live or range(scenario.turns * SEGMENTS_PER_TURN + 1)
        yield from scenario.orders.get(moments.start, ())
        for moment in moments[1:]:
            if bots:
                yield from bot_orders(self.fight, bots, thinking)
            yield TICK
            yield from scenario.orders.get(moment, ())
        if live is None:
            yield EndSegment()

    def type(self, typed: Typed) -> list[Event]:
        if typed.meaning is None:
            return []
        if isinstance(typed.meaning, Order):
            return self.fight.apply(typed.meaning)
        if isinstance(typed.meaning, Hosted):
            try:
                return self._host(typed.who, typed.meaning)
            except MISFITS as error:
                raise misfit(self.scenario.source, typed.place, error) from None
        refusal = attrs.evolve(typed.meaning)
        self.fight.stamp(refusal)
        return [refusal]

    def _host(self, who: FighterId, hosted: Hosted) -> list[Event]:
        given = hosted.given or Join(self.scenario.fighters[who], hosted.shift)
        if isinstance(given, Join) and who in self.fight.members():
            raise ValueError(f"{who} is already in it")
        if not isinstance(given, NewData):
            return self.fight.apply(given)
        dice, self.mode = self.fight.dice, given.mode
        assert isinstance(dice, CheckedDice)
        self.fight, _ = self.mode.inherit(self.fight)  # The edits that it asks for are steps too.
        self.fight.dice, dice.fight = dice, self.fight
        return []
