"""Runs typed lines and queued action lists, each on a budget."""

import re
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from commands.core import extensions, shell, slots
from commands.core.budgets import COSTLY, Budgets
from commands.core.call import Break
from commands.core.host import debugs
from mush import tasks
from mush.world import attributes, permissions
from mush.world.objects import Kind, Obj
from mush.world.session import Session
from softcode_compat import timers
from softcode_compat.ansi import clip
from softcode_compat.errors import OutOfTime
from softcode_compat.frame import Frame, Loop
from softcode_compat.queue import Entry, Queue, Semaphore
from softcode_compat.scanning import split

if TYPE_CHECKING:
    from commands.core.mush import Mush


_CALL = re.compile(r"(?<![^\s\[(,={])([^\s\[(,={]+)\(")


class Retry(Break):
    """Starts the action list that is running again."""


class Runner(Budgets):
    def __init__(self, game: "Mush") -> None:
        super().__init__(game)
        self.queue = Queue(game.settings.softcode.cpu_share, self._count_down)
        self._startup_timers = timers.StartupTimers()
        self.carried_over: set[Semaphore] = set()  # With notifies in hand from before a stop.
        self._deferred: deque[tuple[Obj, Callable[[], None]]] = deque()
        self.overtaking: Callable[[], bool] = lambda: False  # See `Tasks.overtaking`.

    # Running

    def typed(self, player: Obj, line: str, session: Session) -> None:
        if "(" in line and self.overtaking() and self._calls_functions(line):
            tasks.wait_for_turn()  # It might read something now, and change it only later.
            if player.id not in self.game.world.objects:
                return
        extensions.TYPED.fire(self.game, player, line)
        suffix = session.output_suffix
        if session.output_prefix:
            self.game.sessions.write(session, session.output_prefix)
        if (left := slots.ANSWERS_PROGRAM.ask(self.game, player, line)) is not None:
            line = left
        self.budgeted(player, lambda: self._typed(player, line, session))
        if suffix:
            self.game.sessions.write(session, suffix)
        self.catch_up()

    def _calls_functions(self, line: str) -> bool:
        return any(name.upper() in self.game.engine.functions for name in _CALL.findall(line))

    def _typed(self, player: Obj, line: str, session: Session) -> None:
        try:
            shell.run(self.game, self.frame(player), line, session)
        except Break:
            return

    def run_actions(self, frame: Frame, actions: str) -> None:
        """Run an action list now, in this frame. `Break` passes through."""
        budget = frame.budget
        if budget.depth_left <= 0:
            raise OutOfTime
        budget.depth_left -= 1
        try:
            lines, at = _commands_in(actions, self.game.mux), 0
            while at < len(lines):
                budget.check()
                me = self.game.world.get(frame.executor)
                if me is None or ("HALT" in me.flags and me.kind is not Kind.PLAYER):
                    return
                try:
                    if self.game.mux:
                        self._run_piped(frame, me, lines, at)
                    else:
                        shell.run(self.game, frame, lines[at], None)
                    at += 1
                except Retry:
                    at = 0
        finally:
            budget.depth_left += 1

    def _run_piped(self, frame: Frame, me: Obj, lines: list[str], at: int) -> None:
        """In TinyMUX, what a command before ;| tells its executor is the next command's %|."""
        line, fed = lines[at], at > 0 and lines[at].startswith("|")
        feeds = at + 1 < len(lines) and lines[at + 1].startswith("|")
        if not (fed or feeds):
            shell.run(self.game, frame, line, None)
            return
        outer, told = self.pipe, list[str]()
        self.pipe = (me, told) if feeds else outer
        try:
            shell.run(self.game, frame, line[fed:], None)
        finally:
            self.pipe = outer
            frame.budget.piped = clip("".join(told), self.game.engine.limits.buffer)

    def run_next(self, others_wait: bool = True) -> bool:
        """Run one entry of the queue, and say whether there was one."""
        game = self.game
        if game.paused or (entry := self.queue.pop(game.services.monotonic())) is None:
            return False
        if (executor := game.world.get(entry.executor)) is not None:
            began, cpu = game.services.monotonic(), self.cpu()
            self.budgeted(executor, lambda: self._run_entry(entry), game.world.get(entry.enactor))
            now, seconds = game.services.monotonic(), self.cpu() - cpu
            self.queue.charge(entry.owner, seconds + self.output_seconds(), now)
            if others_wait and (held_up := min(seconds, now - began)) > COSTLY:
                self.queue.rest(entry.owner, now + held_up)
            self.catch_up()
        return True

    def _debugs(self, entry: Entry) -> bool | None:
        world, name = self.game.world, entry.attribute.partition("/")[2]
        found = attributes.find(world, world.objects[entry.executor], name)
        return debugs(found[1]) if found and found[1].flags else None

    def _run_entry(self, entry: Entry) -> None:
        assert self._budget is not None
        who = (entry.executor, entry.enactor, entry.caller)
        frame = Frame(self.game.engine, self._budget, *who, entry.args, entry.registers)
        frame.named_args, frame.attribute = entry.named_args, entry.attribute
        if entry.attribute:
            frame.debug = self._debugs(entry)
        frame.switches, frame.captures = entry.switches, entry.captures
        frame.loops = tuple(Loop(text, number) for text, number in entry.loops)
        self._entry = entry
        try:
            self.run_actions(frame, entry.actions)
        except Break:
            return
        finally:
            self._entry = None

    def defer(self, obj: Obj, work: Callable[[], None]) -> None:
        """Do it, on the object's budget, once the command or the clock's tick is over."""
        self._deferred.append((obj, work))

    @property
    def calming(self) -> bool:
        """Whether costly work has only just ended."""
        return self.game.services.monotonic() < self.calm_until

    def next_due(self) -> float | None:
        """When there may next be deferred or queued work to do."""
        if self._deferred:
            return self.calm_until
        due = None if self.game.paused else self.queue.next_due()
        return None if due is None else max(due, self.calm_until)

    def catch_up(self) -> None:
        while self._deferred and not (self.calming or self.overtaking()):
            obj, work = self._deferred.popleft()
            if obj.id in self.game.world.objects:
                self.budgeted(obj, work)

    # Queueing

    def trigger(self, obj: Obj, name: str, enactor: Obj, args: Sequence[str] = ()) -> Entry | None:
        """Queue an own or inherited attribute, if it is there and is code."""
        found = attributes.find(self.game.world, obj, name)
        actions = found[1].value if found and "no_eval" not in found[1].flags else ""
        if not actions:
            return None
        return self.enqueue(obj, actions, enactor, args=args, attribute=f"{obj.ref}/{name}")

    def enqueue(
        self,
        executor: Obj,
        actions: str,
        enactor: Obj,
        *,
        context: Frame | None = None,
        args: Sequence[str] | None = None,
        named_args: Mapping[str, str] | None = None,
        attribute: str = "",
        delay: float | None = None,
        semaphore: Semaphore | None = None,
    ) -> Entry | None:
        """It copies the registers of `context`, and unless `args` are given, the rest too.

        None says that the executor is halted, perhaps just now, for queueing too much.
        """
        if "HALT" in executor.flags and executor.kind is not Kind.PLAYER:
            return None
        settings, owner = self.game.settings.softcode, permissions.owner_of(self.game, executor)
        if not (self.game.options.on("interpret") or owner.is_wizard):
            self.game.sessions.tell(owner, "Sorry, queueing and triggering are not allowed now.")
            return None
        roomy = permissions.has_power(owner, "QUEUE") or permissions.has_power(executor, "QUEUE")
        most = settings.wizard_queue_entries if roomy else settings.queue_entries
        if self.queue.count(owner.id) >= most:
            self._runaway(executor)
            return None
        entry = Entry(
            actions, owner.id, executor.id, enactor.id, enactor.id, args or (), named_args
        )
        entry.attribute, entry.semaphore = attribute, semaphore
        if context is not None:
            entry.registers = dict(context.registers)
            entry.caller = context.caller if context.executor == executor.id else context.executor
            if args is None:
                entry.args, entry.named_args = context.args, context.named_args
                entry.switches, entry.captures = context.switches, context.captures
                entry.loops = tuple((loop.text, loop.number) for loop in context.loops)
                entry.attribute = context.attribute
        if delay is not None:
            entry.due = self.game.services.monotonic() + delay
        if (running := self._entry) and not entry.waits and enactor.kind is not Kind.PLAYER:
            entry.cause = running.enactor if running.cause is None else running.cause
        timers.descend(entry, self._entry)
        if self._startup_timers.doubles(entry):
            entry.actions, entry.due = "", 0  # The caller goes on, and the wait ends at once.
        elif self._startup_timers.note(entry):
            for double in list(filter(self._startup_timers.doubles, self.queue.entries.values())):
                self.drop(double)
        self.queue.add(entry)
        return entry

    def readmit(self, entry: Entry) -> None:
        """Take an entry from before a stop or a reboot. They must come oldest first."""
        self._startup_timers.note(entry)
        self.queue.readmit(entry)

    def halt(self, obj: Obj) -> int:
        """Drop what an object has queued, or for a player, all that they own; and count it."""
        entries = self.queue.entries.values()
        dropped = [entry for entry in entries if obj.id in (entry.executor, entry.owner)]
        for entry in dropped:
            self.drop(entry)
        return len(dropped)

    def drop(self, entry: Entry) -> None:
        if entry.semaphore is not None:
            self._count_down(entry)
        self.queue.drop(entry)

    def _runaway(self, obj: Obj) -> None:
        notice = f"Runaway object: {obj.name}({obj.ref}). Commands halted."
        if self.game.mux:
            notice = "Run away objects: too many commands queued.  Halted."
        self.game.sessions.tell(permissions.owner_of(self.game, obj), notice)
        self.halt(obj)
        if obj.kind is not Kind.PLAYER:
            obj.flags.add("HALT")
            self.game.world.save(obj)

    def add_to_semaphore(self, semaphore: Semaphore, amount: int) -> int:
        """A semaphore's attribute counts those who wait, or below zero, the notifies in hand."""
        world, (dbref, name) = self.game.world, semaphore
        if (obj := world.get(dbref)) is None:
            return 0
        text = obj.text(name)
        count = int(text) if text.removeprefix("-").isdecimal() and len(text) < 12 else 0
        starting = self._entry and self._entry.startup is not None and not self._entry.trail
        if starting and amount < 0 and semaphore in self.carried_over:
            self.carried_over.remove(semaphore)
            count = max(count, 0)  # Or a STARTUP's notifies would mount up with each restart.
        count += amount
        if count:
            attributes.store(world, obj, name, str(count), obj.owner)
        elif obj.attributes.pop(name, None) is not None:
            world.save(obj)
        return count

    def _count_down(self, entry: Entry) -> None:
        if entry.semaphore is not None:
            self.add_to_semaphore(entry.semaphore, -1)


@lru_cache(maxsize=1024)
def _commands_in(actions: str, mux: bool) -> list[str]:
    return split(actions, ";", mux=mux)
