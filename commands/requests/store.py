"""What is kept of requests. A launch loads none of it. Players are named by objid."""

import bisect
import enum
import heapq
from collections.abc import Iterable, Iterator

import attrs

from commands.core.extensions import part
from commands.core.mush import Mush
from commands.core.records import Documents, Records
from mush.world.duties import Duty, duties_of
from mush.world.objects import Obj
from mush.world.saved import Contents

GENERAL = "general"  # The queue that any of the staff may answer. The others are duties.
QUEUES = (GENERAL, *(duty.value for duty in Duty))
MOST_CLOSED = 100  # Kept for one asker.


class State(enum.StrEnum):
    OPEN = "open"
    APPROVED = "approved"
    DENIED = "denied"
    CLOSED = "closed"
    CANCELLED = "cancelled"


class Index(enum.StrEnum):
    """A kind of list of requests' numbers. Each player has one, and each queue the first two."""

    OPEN = "open"
    CLOSED = "closed"
    ASSIGNED = "assigned"
    UNREAD = "unread"  # Of those that they asked, or that are assigned to them.
    HIDDEN = "hidden"
    WROTE = "wrote"


@attrs.frozen
class Comment:
    time: float
    by: str
    name: str
    act: str  # Such as "wrote" or "denied it".
    text: str
    staff_only: bool = False


@attrs.frozen
class Request:
    number: int
    asker: str  # Empty for someone who has no character yet.
    queue: str
    title: str
    opened: float
    linked: bool = False  # Another command opened it, and only that command's verdict closes it.
    state: State = State.OPEN
    handler: str = ""
    hidden_from: str = ""
    read_by: frozenset[str] = frozenset()  # Since it last changed.
    writers: frozenset[str] = frozenset()  # Other than the asker.

    @property
    def is_open(self) -> bool:
        return self.state is State.OPEN

    @property
    def indexes(self) -> set[tuple[Index, str]]:
        """The lists that it belongs in."""
        by_state = Index.OPEN if self.is_open else Index.CLOSED
        handler = self.handler * self.is_open
        personal = {
            (Index.ASSIGNED, handler),
            (Index.HIDDEN, self.hidden_from),
            *((Index.UNREAD, who) for who in {self.asker, handler} - self.read_by),
            *((Index.WROTE, who) for who in self.writers),
        }
        return {(by_state, self.queue), (by_state, self.asker), *(p for p in personal if p[1])}

    def is_for(self, staff: Obj) -> bool:
        """Whether they may read it as staff, and handle it."""
        hidden = staff.objid == self.hidden_from and not staff.is_wizard
        return self.queue in queues_of(staff) and staff.objid != self.asker and not hidden


def queues_of(staff: Obj) -> list[str]:
    duties = duties_of(staff)
    return [GENERAL, *sorted(duties)] if duties else []


_REQUESTS = Documents("requests", Request)
_COMMENTS = Documents("request_comments", list[Comment])
_INDEXES = Documents("request_indexes", str)  # As text, since a long list is slow to check.
_COUNT = Records("request_count", int)


@part
class Requests:
    def __init__(self, game: Mush, _: Contents) -> None:
        self._game = game
        self._indexes: dict[str, list[int]] = {}

    def get(self, number: int) -> Request | None:
        return _REQUESTS.of(self._game).get(str(number))

    def each(self, numbers: Iterable[int]) -> list[Request]:
        return [request for request in map(self.get, numbers) if request]

    def comments(self, request: Request) -> list[Comment]:
        """The first is what was asked."""
        return _COMMENTS.of(self._game).get(str(request.number)) or []

    def set_comments(self, request: Request, comments: list[Comment]) -> None:
        _COMMENTS.of(self._game)[str(request.number)] = comments

    def numbers(self, index: Index, whose: str) -> list[int]:
        """The lowest comes first. The list is the store's own, and must not be changed."""
        if (key := f"{index}/{whose}") not in self._indexes:
            if not (stored := _INDEXES.of(self._game).get(key)):
                return []
            self._indexes[key] = list(map(int, stored.split()))
        return self._indexes[key]

    def asked_by(self, player: Obj) -> list[int]:
        return [*self.numbers(Index.OPEN, player.objid), *self.numbers(Index.CLOSED, player.objid)]

    def waiting_for(self, staff: Obj, index: Index, queues: Iterable[str]) -> Iterator[int]:
        """Those in some of their queues that are theirs to handle, newest first."""
        barred = set(self.numbers(index, staff.objid))
        if not staff.is_wizard:
            barred.update(self.numbers(Index.HIDDEN, staff.objid))
        lists = (reversed(self.numbers(index, queue)) for queue in queues)
        return (number for number in heapq.merge(*lists, reverse=True) if number not in barred)

    def next_number(self) -> int:
        count = _COUNT.of(self._game)
        count["last"] = number = count.get("last", 0) + 1
        return number

    def save(self, request: Request) -> None:
        old = self.get(request.number)
        _REQUESTS.of(self._game)[str(request.number)] = request
        self._reindex(request.number, old.indexes if old else set(), request.indexes)
        if len(closed := self.numbers(Index.CLOSED, request.asker)) > MOST_CLOSED:
            for oldest in self.each([next(n for n in closed if n != request.number)]):
                self.delete(oldest)

    def delete(self, request: Request) -> None:
        del _REQUESTS.of(self._game)[str(request.number)]
        del _COMMENTS.of(self._game)[str(request.number)]
        self._reindex(request.number, request.indexes, set())

    def _reindex(
        self, number: int, old: set[tuple[Index, str]], new: set[tuple[Index, str]]
    ) -> None:
        for index, whose in old ^ new:
            key, numbers = f"{index}/{whose}", self.numbers(index, whose)
            if (index, whose) in new:
                bisect.insort(numbers, number)
            else:
                numbers.remove(number)
            if numbers:
                self._indexes[key] = numbers
                _INDEXES.of(self._game)[key] = " ".join(map(str, numbers))
            else:
                del self._indexes[key]
                del _INDEXES.of(self._game)[key]
