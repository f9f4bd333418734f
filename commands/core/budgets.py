"""Gives each piece of softcode a budget, and knows who pays for what is running."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import thread_time
from typing import TYPE_CHECKING, TypeVar

from mush import tasks
from mush.world import permissions
from mush.world.objects import Obj
from softcode_compat.budget import Budget
from softcode_compat.errors import OutOfTime
from softcode_compat.frame import Frame
from softcode_compat.queue import Entry

if TYPE_CHECKING:
    from commands.core.mush import Mush

T = TypeVar("T")

_CHARACTERS_PER_SECOND = 200_000  # So much text, sent to others, is charged as a second of CPU.
_LEAST_SHARE = 0.1  # Of a budget: what an owner's objects get, however slow others' have been.
_IMPOSED_SHARE = 0.025  # Of a budget: what objects may add to someone else's command.
_LEAST_IMPOSED = 0.025  # Seconds.
COSTLY = 0.005  # Seconds. After work this long, everyone else gets as long again to be served.


class Budgets(ABC):
    def __init__(self, game: "Mush") -> None:
        self.game = game
        self._budget: Budget | None = None
        self._payer: Obj | None = None  # Whose command, or queue entry, is running.
        self._imposed: dict[int, float] = {}  # Seconds that each owner has added to it.
        self._spare = 0.0  # Seconds that staff's code may still add to it.
        self._sent = 0
        self.pipe: tuple[Obj, list[str]] | None = None  # Whose text is being kept, and that text.
        self._entry: Entry | None = None  # The one that is running.
        self.calm_until = float("-inf")  # Until then, code that can wait does.

        self._away = 0.0  # CPU seconds that others have used while this work was set aside.

    @abstractmethod
    def _runaway(self, obj: Obj) -> None:
        """Halt an object that has overspent."""

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """While long work is paused, others run as if nothing were running."""
        mine = self._budget, self._payer, self._imposed, self._spare, self._sent
        pipe, entry, away, began = self.pipe, self._entry, self._away, thread_time()
        self._budget = self._payer = self.pipe = self._entry = None
        self._imposed = {}
        try:
            yield
        finally:
            self._budget, self._payer, self._imposed, self._spare, self._sent = mine
            self.pipe, self._entry, self._away = pipe, entry, away + thread_time() - began
            self.game.engine.forget_lookups()

    def cpu(self) -> float:
        """A clock of CPU seconds that stands still while the running work is set aside."""
        return thread_time() - self._away

    def aside(self, work: Callable[[], T]) -> T:
        """`tasks.aside`, with the thread's CPU charged in place of what others use meanwhile."""
        spent, away = 0.0, self._away

        def timed() -> T:
            nonlocal spent
            began = thread_time()
            try:
                return work()
            finally:
                spent = thread_time() - began

        try:
            return tasks.aside(timed)
        finally:
            self._away -= spent
            if self._budget is not None:
                self._budget.excuse(self._away - away)

    def frame(self, executor: Obj, enactor: Obj | None = None) -> Frame:
        """A new frame, which spends the budget of whatever is running."""
        cause = (enactor or executor).id
        budget = self._budget or self._new_budget(executor)
        return Frame(self.game.engine, budget, executor.id, cause, cause)

    def check(self) -> None:
        """Call it in any long loop of a command. It ends the command if its time is up."""
        if self._budget is not None:
            self._budget.check()

    def paced(self, items: Iterable[T]) -> Iterable[T]:
        """A copy of the items, which calls `check` every so often."""
        return tasks.paced(items) if self._budget is None else self._budget.paced(items)

    def causes(self) -> list[Obj]:
        """Whose command is running, and for queued code, what set it off."""
        if self._budget is None or self._payer is None:
            return []
        if (entry := self._entry) is None:
            return [self._payer]
        earlier = entry.enactor, entry.cause
        found = (self.game.world.objects.get(dbref) for dbref in earlier if dbref is not None)
        return [self._payer, *filter(None, found)]

    def _is_staffs(self, obj: Obj) -> bool:
        owner = permissions.owner_of(self.game, obj)
        return owner.is_wizard or (owner is not obj and obj.is_wizard)

    def _seconds_for(self, obj: Obj) -> float:
        settings = self.game.settings.softcode
        return (settings.wizard_cpu_ms if self._is_staffs(obj) else settings.cpu_ms) / 1000

    def _new_budget(self, obj: Obj) -> Budget:
        return Budget(self.game.engine.limits, self._seconds_for(obj), tasks.check)

    def count_output(self, target: Obj | None, text: str) -> None:
        """Note text for a target, or for a room, so that a flood slows whoever sends it."""
        if target is not self._payer:
            self._sent += len(text)

    def output_seconds(self) -> float:
        """What the last command's text to others counts as. Staff's globals serve everyone."""
        if not self._sent or self._payer is None or self._is_staffs(self._payer):
            return 0
        return self._sent / _CHARACTERS_PER_SECOND

    def budgeted(self, obj: Obj, work: Callable[[], T], tell: Obj | None = None) -> T | None:
        """Do work on a new budget of this object's. If it runs out, say so and return None."""
        try:
            return self._spend(obj, self._new_budget(obj), work)
        except (OutOfTime, RecursionError):
            self._out_of_time(tell or obj)
            return None

    def _spend(self, obj: Obj, budget: Budget, work: Callable[[], T]) -> T:
        outer, self._budget = self._budget, budget
        if outer is None:
            self.game.engine.forget_lookups()
            self._payer, self._sent = obj, 0
            self._imposed.clear()
            self._spare = self.game.settings.softcode.wizard_cpu_ms / 1000 - budget.seconds
        clock = self.game.services.monotonic
        began = clock()
        try:
            return work()
        finally:
            self._budget = outer
            if (now := clock()) - began > COSTLY:
                self.calm_until = now + COSTLY

    def with_time_of(self, author: Obj, work: Callable[[], T]) -> T:
        """Do work that runs an object's code. Staff's code has staff's time, in anyone's command.

        So a wizard's room formats are not cut short by the smaller budget of whoever looks.
        """
        outer, lent = self._budget, self._spare
        if outer is None or lent <= 0 or not self._is_staffs(author):
            return work()
        self._spare, began = 0, self.cpu()
        self._budget = Budget(self.game.engine.limits, lent, tasks.check)
        try:
            return work()
        finally:
            spent = self.cpu() - began
            self._budget, self._spare = outer, lent - spent
            outer.excuse(spent)

    def _out_of_time(self, obj: Obj) -> None:
        self.game.sessions.tell(obj, "#-1 CPU LIMITED" if self.game.mux else "CPU usage exceeded.")

    def on_account(self, obj: Obj, work: Callable[[], T]) -> T | None:
        """Do work that an object brings on others. One that is too slow at it is halted.

        In one command, an owner's objects share one budget, and are passed over once it is gone.
        What other owners have used comes off it too, down to a floor.
        """
        outer, owner = self._budget, permissions.owner_of(self.game, obj)
        imposed = self._imposed if outer else {}
        seconds, used = self._seconds_for(obj), imposed.get(owner.id, 0)
        whole = max(seconds * _IMPOSED_SHARE, min(seconds, _LEAST_IMPOSED))
        left = min(whole - used, max(whole - sum(imposed.values()), whole * _LEAST_SHARE))
        own = self._payer is not None and self._payer.owner == owner.id
        if outer and own:
            outer.check()
            left = min(left, outer.seconds_left())
        if "HALT" in obj.flags or left <= 0:
            return None
        began = self.cpu()
        try:
            return self._spend(obj, Budget(self.game.engine.limits, left, tasks.check), work)
        except (OutOfTime, RecursionError):
            if left > whole / 2:  # With less, the fault may be another's.
                self._out_of_time(owner)
                self._runaway(obj)
            return None
        finally:
            spent = self.cpu() - began
            self._imposed[owner.id] = used + spent
            if outer and not own:
                outer.excuse(spent)
