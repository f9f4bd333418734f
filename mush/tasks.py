"""Long work on the reactor, done in slices so that sockets and the clock have turns between them.

A command or a segment runs as a task. Its long loops call `check`, which sets it aside once its
slice is used up. Until it is done nothing is saved, and other tasks may look, talk and fight, but
must `wait_for_turn` before they change anything else. So a command is still all or nothing.

Outside a task, as in a script or on a thread, these functions just go on.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

from greenlet import getcurrent, greenlet

T = TypeVar("T")

SLICE_SECONDS = 0.008
_THREAD_PATIENCE = 0.003


class _Task(greenlet):
    """It is used again once its work is done, since a new one is slow to start."""

    def __init__(self, tasks: "Tasks") -> None:
        super().__init__(self._serve)
        self.tasks = tasks
        self.work: Callable[[], object] | None = None
        self.failure: Exception | None = None
        self.is_segment = self.stops_orders = self.on_copy = False
        self.ends = 0.0
        self.can_go_on: Callable[[], bool] | None = None

    def _serve(self) -> None:
        while self.work is not None:
            try:
                self.work()
            except Exception as error:
                self.failure = error
            self.work = None
            self._leave()

    def _leave(self) -> None:
        assert self.parent is not None
        self.parent.switch()

    def pause(self, until: Callable[[], bool] | None = None) -> None:
        self.can_go_on = until
        with self.tasks.around_pause(self.is_segment):
            self._leave()


def _is_on_a_fight(task: _Task) -> bool:
    return task.is_segment or task.stops_orders


class Tasks:
    """Runs tasks, and keeps those that are set aside."""

    def __init__(
        self,
        monotonic: Callable[[], float],
        start_thread: Callable[[Callable[[], Any]], "Future[Any]"],
        around_pause: Callable[[bool], AbstractContextManager[None]],
    ) -> None:
        self.monotonic, self.start_thread, self.around_pause = monotonic, start_thread, around_pause
        self.unfinished: list[_Task] = []  # A segment comes first, and then the oldest.
        self._spare: _Task | None = None

    def run(self, work: Callable[[], object], is_segment: bool = False) -> None:
        """Do the first slice of the work, which is nearly always all of it."""
        if type(getcurrent()) is _Task:
            work()
            return
        while is_segment and (earlier := next(filter(_is_on_a_fight, self.unfinished), None)):
            self._enter(earlier)
        task, self._spare = self._spare or _Task(self), None
        task.work, task.is_segment = work, is_segment
        self._enter(task)

    def _enter(self, task: _Task) -> None:
        task.ends, task.parent = self.monotonic() + SLICE_SECONDS, getcurrent()
        task.switch()
        if task.work is not None:
            if task not in self.unfinished:
                self.unfinished.insert(0 if task.is_segment else len(self.unfinished), task)
            return
        if self.unfinished and task in self.unfinished:
            self.unfinished.remove(task)
        self._spare, error, task.failure = task, task.failure, None
        if error is not None:
            raise error

    def go_on(self) -> bool:
        """Give a slice to unfinished work, and say whether any could use one."""
        ends, went = self.monotonic() + SLICE_SECONDS, False
        # The one that has waited longest goes first, but nothing goes between a segment's slices.
        first = self.unfinished[0]
        for task in [first] if first.is_segment else sorted(self.unfinished, key=lambda t: t.ends):
            if task.can_go_on is None or task.can_go_on():
                self._enter(task)
                went = True
                if self.monotonic() >= ends:
                    break
        return went

    def finish(self) -> None:
        """Do all that is unfinished, as before a stop."""
        while self.unfinished and type(getcurrent()) is not _Task:
            self._enter(self.unfinished[0])

    @property
    def in_segment(self) -> bool:
        return bool(self.unfinished) and self.unfinished[0].is_segment

    @property
    def overtaking(self) -> bool:
        """Whether whatever is running has gone ahead of unfinished work."""
        return bool(self.unfinished) and self.unfinished[0] is not getcurrent()


def check() -> None:
    """Let others have a turn, if this task's slice is used up."""
    if type(task := getcurrent()) is _Task and task.tasks.monotonic() > task.ends:
        task.pause()


def check_segment() -> None:
    """`check`, at a place where a fight is half way through a step."""
    task = getcurrent()
    if type(task) is _Task and (task.on_copy or _is_on_a_fight(task)):
        check()


@contextmanager
def _marked(mark: str) -> Iterator[None]:
    if type(task := getcurrent()) is not _Task or getattr(task, mark):
        yield
        return
    setattr(task, mark, True)
    try:
        yield
    finally:
        setattr(task, mark, False)


def stopping_orders() -> AbstractContextManager[None]:
    """Around a command's long work on a fight. A segment that falls due finishes it first."""
    return _marked("stops_orders")


def on_a_copy() -> AbstractContextManager[None]:
    """Around the steps of a fight that nobody else can reach, such as a replay."""
    return _marked("on_copy")


def paced(items: Iterable[T]) -> Iterator[T]:
    """A copy of the items, with a `check` before each."""
    for item in list(items):
        check()
        yield item


def wait_for_turn(to_fight: bool = False) -> None:
    """Wait for all earlier work to finish. An order waits only for work that is on a fight."""
    if type(task := getcurrent()) is not _Task or not (ahead := task.tasks.unfinished):
        return

    def stops_orders(other: _Task) -> bool:
        return other is not task and _is_on_a_fight(other)

    def has_turn() -> bool:
        return not ahead or ahead[0] is task or (to_fight and not any(map(stops_orders, ahead)))

    while not (task.is_segment or has_turn()):
        task.pause(has_turn)


def aside(work: Callable[[], T]) -> T:
    """The result of slow work that cannot `check`. It runs on a thread, and must change nothing."""
    if type(task := getcurrent()) is not _Task:
        return work()
    future: Future[T] = task.tasks.start_thread(work)
    while not wait([future], _THREAD_PATIENCE).done:
        task.pause(future.done)
    return future.result()
