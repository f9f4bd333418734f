"""When each of a scenario's orders is typed, and when its fight goes on without one."""

from collections import deque
from collections.abc import Callable, Sequence

import attrs

from mush.bots.policy import Prompter, ask, bot_dice
from mush.bots.scripted import scripted
from mush.engine.count import SEGMENTS_PER_TURN, end_of_turn
from mush.engine.events import Event
from mush.engine.fight import Fight
from mush.engine.inputs import TICK, EndSegment, Input, Order, Timeout
from mush.lab.orders import Typed
from mush.lab.scenario import Scenario

_SPARE_WAITS, _WAITS_A_FIGHTER = 100, 4  # At one moment, beyond which a fight is stuck.

Apply = Callable[[Input | Typed], Sequence[Event]]


class Pace:
    """It follows the fight from the clock to waits and back."""

    def __init__(self, scenario: Scenario, seed: int, fight: Callable[[], Fight], apply: Apply):
        self._scenario, self._fight, self._apply = scenario, fight, apply
        scripts = {who: scripted(script) for who, script in scenario.scripts.items()}
        self.bots = {**scenario.bots, **scripts}
        self._thinking = bot_dice(seed)
        self._prompter = Prompter()
        self.last = scenario.live[-1] if scenario.live else scenario.turns * SEGMENTS_PER_TURN
        self._ordered_in = -1  # The wait in which a fighter's order was last typed.
        self._furthest, self._waits, self._idle = -1, -1, 0
        self.untyped = deque(scenario.orders)
        self.stuck = False

    def play(self) -> None:
        while not (fight := self._fight()).over:
            if not (self._segment(fight) if fight.timed else self._prompt(fight)):
                if fight.timed and self._scenario.live is None:
                    self._apply(EndSegment())
                return

    def _segment(self, fight: Fight) -> bool:
        """Type an order, or run the clock up to the next. False if there is nothing left."""
        if self.untyped and (self.untyped[0].moment or 0) <= fight.now:
            self._type(fight)
            return True
        done = self._scenario.ends_with_orders and not self.untyped
        if fight.now >= (until := end_of_turn(fight.now) if done else self.last):
            return False
        if self.untyped:
            until = min(until, self.untyped[0].moment or 0)
        bots = self.bots
        while fight.now < until and not fight.over:
            for who in fight.waiting_for() if bots else ():
                if who in bots and (order := ask(fight, who, bots[who], self._thinking)):
                    self._apply(order)
                    if fight.over:
                        return True
            if not fight.skip_tick():
                self._apply(TICK)
                if not fight.timed:
                    break
        return True

    def _prompt(self, fight: Fight) -> bool:
        """One step of a fight that waits for orders. False if there is none left."""
        if fight.now > self.last or self._is_stuck(fight):
            return False
        waiting = fight.waiting_for()
        due = bool(self.untyped) and self._is_due(self.untyped[0], fight, waiting)
        # Bots go first, unless they would end the wait and so keep the file from its turn.
        bots_first = not due or any(who not in self.bots for who in waiting)
        if bots_first and (who := self._prompter.next(fight, self.bots)):
            order = ask(fight, who, self.bots[who], self._thinking)
            self._prompter.answered(who, self._apply(order) if order else None)
        elif due:
            self._type(fight)
        elif not self.untyped and self._is_finished(fight):
            return False
        else:
            self._idle += 1
            self._ordered_in = -1
            self._apply(Timeout())
        return True

    def _is_due(self, typed: Typed, fight: Fight, waiting: Sequence[str]) -> bool:
        if typed.moment is not None:
            return typed.moment <= (fight.now or 1)
        if not isinstance(typed.meaning, Order) or typed.who in waiting:
            return True
        # Nobody will ever wait for these, so let them be refused.
        return typed.who not in fight.members() or fight.status(typed.who).state == "dead"

    def _is_finished(self, fight: Fight) -> bool:
        if self._scenario.live is not None:
            return not self.bots
        return self._scenario.ends_with_orders and self._ordered_in != fight.waits

    def _is_stuck(self, fight: Fight) -> bool:
        self._idle += fight.waits != self._waits
        self._waits = fight.waits
        if fight.now > self._furthest:
            self._furthest, self._idle = fight.now, 0
        self.stuck = self._idle > _SPARE_WAITS + _WAITS_A_FIGHTER * len(self._scenario.fighters)
        return self.stuck

    def _type(self, fight: Fight) -> None:
        typed, self._idle = self.untyped.popleft(), 0
        if isinstance(typed.meaning, Order):
            self._ordered_in = fight.waits
        self._apply(attrs.evolve(typed, moment=fight.now or 1))
