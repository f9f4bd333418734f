"""Runs a scenario on a virtual clock."""

from collections.abc import Iterator

import attrs

from mush.bots.policy import bot_dice, bot_orders
from mush.bots.scripted import scripted
from mush.datafile import BadValue
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.dice import Dice, Forced, ForcedRollError
from mush.engine.events import Departed, Event
from mush.engine.fight import Fight, Footing
from mush.engine.inputs import TICK, EndSegment, FighterId, Input, Join, Json, Order
from mush.lab.orders import Typed
from mush.lab.outcome import Outcome, standing_in, standing_of_state
from mush.lab.scenario import Scenario


def run(scenario: Scenario, seed: int | None = None, keep_log: bool = True) -> Outcome:
    """Fight it once. Raises `DataError` if an order forces too few dice."""
    seed = scenario.seed if seed is None else seed
    fight = scenario.mode.start(seed, 0, Footing.STAGED)
    warnings: list[str] = []
    if scenario.orders:
        fight.dice = _CheckedDice(seed, scenario, warnings)
    log: list[Event | Typed] = []
    departed: dict[FighterId, Json] = {}
    for step in _steps(scenario, fight, seed):
        if isinstance(step, Typed):
            entries: list[Event | Typed] = [step, *_type(fight, step)]
        else:
            entries = [*fight.apply(step)]
        for entry in entries:
            if type(entry) is Departed:
                departed[entry.who] = entry.state
        if keep_log:
            log += entries
        if fight.over:
            break
    fighters = {
        who: standing_of_state(scenario.mode, who, departed[who])
        if who in departed
        else standing_in(fight, who)
        for who in scenario.fighters
    }
    return Outcome(seed, fight.over, fight.winner, fight.now, fighters, log, warnings)


def _steps(scenario: Scenario, fight: Fight, seed: int) -> Iterator[Input | Typed]:
    """Each is applied before the next is asked for."""
    bots = {**scenario.bots, **{who: scripted(s) for who, s in scenario.scripts.items()}}
    thinking = bot_dice(seed)
    for state in scenario.fighters.values():
        yield Join(state)
    for moment in range(1, scenario.turns * SEGMENTS_PER_TURN + 1):
        if bots:
            yield from bot_orders(fight, bots, thinking)
        yield TICK
        yield from scenario.orders.get(moment, ())
    yield EndSegment()


def _type(fight: Fight, typed: Typed) -> list[Event]:
    if typed.meaning is None:
        return []
    if isinstance(typed.meaning, Order):
        return fight.apply(typed.meaning)
    refusal = attrs.evolve(typed.meaning)
    fight.stamp(refusal)
    return [refusal]


class _CheckedDice(Dice):
    """Names the order whose forced roll does not fit, which may be long after it was typed."""

    def __init__(self, seed: int, scenario: Scenario, warnings: list[str]) -> None:
        super().__init__(seed)
        self._source = scenario.source
        self._warnings = warnings
        self._owners = {
            id(typed.meaning.dice): typed
            for orders in scenario.orders.values()
            for typed in orders
            if isinstance(typed.meaning, Order) and typed.meaning.dice
        }

    def roll(
        self, who: str, label: str, count: int, sides: int = 6, forced: Forced | None = None
    ) -> list[int]:
        if not forced or label not in forced:
            return super().roll(who, label, count, sides)
        typed = self._owners[id(forced)]
        at, order = f"{typed.place}.dice.{label}", f'{typed.who}\'s "{typed.line}"'
        try:
            faces = super().roll(who, label, count, sides, forced)
        except ForcedRollError as error:
            raise BadValue(self._source, at, f"for {order}, {error}") from None
        if len(forced[label]) > count:
            warning = f"{at}: {order} rolls {count} of the {len(forced[label])} dice given"
            if warning not in self._warnings:
                self._warnings.append(warning)
        return faces
