"""What is kept of the bulletin boards. A launch loads the groups, and no post."""

from collections.abc import Iterable, Iterator

import attrs

from commands.bboards.numbers import NONE, Numbers
from commands.core.extensions import part
from commands.core.mush import Mush
from commands.core.records import Documents, Records
from mush.world.objects import Obj
from mush.world.saved import Contents

DAY = 86_400


@attrs.frozen
class Lock:
    key: str
    setter: str  # An objid. The key is tried as if it were on them.


@attrs.define
class Group:
    """No number of a group or of a post is used twice, so an old mark never fits a new post."""

    number: int
    name: str
    posts: Numbers = NONE
    last: int = 0
    last_posted: float = 0.0
    timeout: int = 0  # In days, for new posts. With 0 they stay.
    read_lock: Lock | None = None
    write_lock: Lock | None = None


@attrs.define
class Post:
    title: str
    text: str
    author: str  # The objid of the player who answers for it.
    signature: str
    posted: float
    edited: bool = False
    expires: int = 0  # The day at whose start it goes, counted from 1970. With 0 it stays.


@attrs.define
class Draft:
    group: int
    title: str
    text: str = ""


@attrs.define
class Reader:
    """One player's marks and choices, by the group's number."""

    read: dict[str, Numbers] = attrs.Factory(dict)
    left: set[int] = attrs.Factory(set)
    quiet: set[int] = attrs.Factory(set)
    draft: Draft | None = None

    def has_read(self, group: Group) -> Numbers:
        return self.read.get(str(group.number), NONE)

    def mark(self, group: Group, numbers: Numbers) -> None:
        self.read[str(group.number)] = (self.has_read(group) | numbers) & group.posts


_GROUPS = Records("bb_groups", Group)
_COUNT = Records("bb_count", int)
_DUE = Records("bb_due", set[str])  # The keys of the posts that expire, by day.
_POSTS = Documents("bb_posts", Post)
_READERS = Documents("bb_readers", Reader)
_WRITTEN = Documents("bb_written", dict[str, Numbers])  # By the author's objid, then by group.


def key_of(group: Group, number: int) -> str:
    return f"{group.number}/{number}"


@part
class Boards:
    def __init__(self, game: Mush, _: Contents) -> None:
        self._game = game

    def groups(self) -> list[Group]:
        """All of them, in order, once the posts whose time is up are gone."""
        self._expire()
        return sorted(_GROUPS.of(self._game).values(), key=lambda group: group.number)

    def save(self, group: Group) -> None:
        _GROUPS.of(self._game)[str(group.number)] = group

    def create(self, name: str) -> Group:
        count = _COUNT.of(self._game)
        count["last"] = count.get("last", 0) + 1
        self.save(group := Group(count["last"], name))
        return group

    def delete(self, group: Group) -> None:
        for number in group.posts:
            del _POSTS.of(self._game)[key_of(group, number)]
        del _GROUPS.of(self._game)[str(group.number)]

    def each(self, group: Group, numbers: Iterable[int]) -> Iterator[tuple[int, Post]]:
        for number in numbers:
            if post := _POSTS.of(self._game).get(key_of(group, number)):
                yield number, post

    def add(self, group: Group, post: Post) -> int:
        """Give the post the group's next number and its timeout, and return the number."""
        group.last = number = group.last + 1
        group.posts |= Numbers.only(number)
        group.last_posted = max(group.last_posted, post.posted)
        self.save(group)
        self.set_timeout(group, number, post, group.timeout)
        written, key = _WRITTEN.of(self._game).get(post.author) or {}, str(group.number)
        written[key] = (written.get(key, NONE) | Numbers.only(number)) & group.posts
        _WRITTEN.of(self._game)[post.author] = written
        return number

    def rewrite(self, group: Group, number: int, post: Post) -> None:
        _POSTS.of(self._game)[key_of(group, number)] = post

    def remove(self, group: Group, numbers: Numbers) -> None:
        for number, post in self.each(group, numbers):
            self._cancel_expiry(key_of(group, number), post)
            del _POSTS.of(self._game)[key_of(group, number)]
        group.posts -= numbers
        self.save(group)

    def set_timeout(self, group: Group, number: int, post: Post, days: int) -> None:
        self._cancel_expiry(key := key_of(group, number), post)
        post.expires = self.expiry_in(days)
        if days:
            due = _DUE.of(self._game)
            due[str(post.expires)] = due.get(str(post.expires), set()) | {key}
        self.rewrite(group, number, post)

    def expiry_in(self, days: int) -> int:
        return int(self._game.services.now() // DAY) + days + 1 if days else 0

    def _cancel_expiry(self, key: str, post: Post) -> None:
        due, day = _DUE.of(self._game), str(post.expires)
        if rest := due.pop(day, set()) - {key}:
            due[day] = rest

    def _expire(self) -> None:
        due, today = _DUE.of(self._game), self._game.services.now() // DAY
        for day in [day for day in due if int(day) <= today]:
            for key in due.pop(day):
                group_number, number = key.split("/")
                if group := _GROUPS.of(self._game).get(group_number):
                    self.remove(group, Numbers.only(int(number)))

    def written(self, author: Obj, groups: Iterable[Group]) -> dict[int, Numbers]:
        """Their posts in each of these groups, by its number."""
        written = _WRITTEN.of(self._game).get(author.objid) or {}
        return {g.number: written.get(str(g.number), NONE) & g.posts for g in groups}

    def reader(self, player: Obj) -> Reader:
        return _READERS.of(self._game).get(player.objid) or Reader()

    def save_reader(self, player: Obj, reader: Reader) -> None:
        groups = _GROUPS.of(self._game)
        reader.read = {key: read for key, read in reader.read.items() if key in groups}
        _READERS.of(self._game)[player.objid] = reader

    def drop_player(self, player: Obj) -> None:
        del _READERS.of(self._game)[player.objid]
        del _WRITTEN.of(self._game)[player.objid]
