"""Runs a scenario on a virtual clock."""

from collections.abc import Iterable

import attrs

from mush.engine.events import Departed, Died, Event
from mush.engine.fight import FightKind
from mush.engine.inputs import PLACE, FighterId, Input, Join, Json, Order
from mush.engine.summoning import Dismissing, Summoning
from mush.lab.beings import Beings
from mush.lab.host import MISFITS, Hosted, NewData, misfit
from mush.lab.orders import Typed
from mush.lab.outcome import Outcome, Standing, standing_in, standing_of_state
from mush.lab.pace import Pace
from mush.lab.rolls import CheckedDice
from mush.lab.scenario import Scenario

_FOR_THE_HOST = frozenset((Departed, Died, Summoning, Dismissing))


def run(
    scenario: Scenario, seed: int | None = None, keep_log: bool = True, keep_places: bool = True
) -> Outcome:
    """Fight it once. Raises `DataError` if forced dice or a host's step do not fit."""
    return Battle(scenario, seed, keep_log).run(keep_places)


class Battle:
    """One run of a scenario, from its set-up to its outcome."""

    def __init__(self, scenario: Scenario, seed: int | None = None, keep_log: bool = True) -> None:
        self._scenario, self._keep_log = scenario, keep_log
        self._seed = scenario.seed if seed is None else seed
        self._setting = scenario.setting
        self._log: list[Event | Typed] = []
        self._departed: dict[FighterId, Json] = {}
        self._warnings: list[str] = []
        self._beings: Beings | None = None
        if scenario.live is None:
            self.fight = self._setting.start(self._seed)
        else:
            self.fight = self._setting.start(self._seed, scenario.live.start, FightKind.LIVE)
        if scenario.orders or scenario.rolls:
            self.fight.dice = CheckedDice(
                self.fight, scenario.source, scenario.orders, scenario.rolls, self._warnings
            )

    def run(self, keep_places: bool = True) -> Outcome:
        scenario = self._scenario
        for who, state in scenario.fighters.items():
            if who not in scenario.late and not self.fight.over:
                self._join(who, state)
        pace = Pace(scenario, self._seed, lambda: self.fight, self._apply)
        if scenario.live is None:  # A live fight's own steps bring its beings in.
            self._beings = Beings(scenario.templates, pace.bots)
        pace.play()
        fight = self.fight
        if pace.stuck:
            self._warnings.append("the fight waits again and again, and no time passes")
        if pace.untyped and not fight.over:
            first = pace.untyped[0]
            self._warnings.append(f"{first.place}: the Turns ran out before its time came")
        fighters = {who: self._standing(who, keep_places) for who in scenario.fighters}
        for who in self._beings.called if self._beings else ():
            if who in fight.members():
                fighters[who] = standing_in(fight, who)
        moment = fight.now if fight.over else min(fight.now, pace.last)
        return Outcome(
            *(self._seed, fight.over, fight.winner, moment, fighters, self._log, self._warnings),
            by_round=not (fight.timed or scenario.mode.compatible_modes),
        )

    def _standing(self, who: FighterId, with_place: bool) -> Standing:
        if who in self.fight.members():
            return standing_in(self.fight, who, with_place)
        state = self._departed.get(who, self._scenario.fighters[who])
        return attrs.evolve(standing_of_state(self._setting, who, state), place=None)

    def _join(self, who: FighterId, state: Json) -> None:
        try:
            self._apply(Join(state))
        except MISFITS as error:
            raise misfit(self._scenario.source, f"fighters.{who}", error) from None
        if (wanted := state.get(PLACE)) and who in self.fight.members():
            given = self.fight.export(who).get(PLACE)
            if given != wanted:
                problem = f"{wanted} is not free, so {who} starts at {given}"
                self._warnings.append(f"fighters.{who}.{PLACE}: {problem}")

    def _apply(self, step: Input | Typed) -> list[Event]:
        if isinstance(step, Typed):
            if self._keep_log:
                self._log.append(step)
            events = self._type(step)
        else:
            events = self.fight.apply(step)
        if self._keep_log:
            self._log += events
        for event in events:
            if type(event) in _FOR_THE_HOST:
                self._answer(event)
        return events

    def _answer(self, event: Event) -> None:
        if type(event) is Departed:
            self._departed[event.who] = event.state
        fight, who = self.fight, event.who or ""
        if self._beings is None or fight.over:
            return
        steps: Iterable[Input] = ()
        if type(event) is not Summoning:
            steps = self._beings.dismiss(fight, who, asked=type(event) is Dismissing)
        elif who in fight.members():
            steps = self._beings.summon(fight, self._setting.mode, event)
        for step in steps:
            self._apply(step)

    def _type(self, typed: Typed) -> list[Event]:
        if typed.meaning is None:
            return []
        if isinstance(typed.meaning, Order):
            return self.fight.apply(typed.meaning)
        if isinstance(typed.meaning, Hosted):
            try:
                return self._host(typed.who, typed.meaning)
            except MISFITS as error:
                raise misfit(self._scenario.source, typed.place, error) from None
        refusal = attrs.evolve(typed.meaning)
        self.fight.stamp(refusal)
        return [refusal]

    def _host(self, who: FighterId, hosted: Hosted) -> list[Event]:
        given = hosted.given or Join(self._scenario.fighters[who], hosted.shift)
        if isinstance(given, Join) and who in self.fight.members():
            raise ValueError(f"{who} is already in it")
        if not isinstance(given, NewData):
            return self.fight.apply(given)
        dice, self._setting = self.fight.dice, self._setting.under(given.mode)
        assert isinstance(dice, CheckedDice)
        self.fight, _ = given.mode.inherit(self.fight)  # The edits that it asks for are steps too.
        self.fight.dice, dice.fight = dice, self.fight
        return []
