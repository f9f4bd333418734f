"""The bulletin boards as one player may see them, and the groups and posts that they name."""

import re
from functools import cached_property

from commands.bboards.numbers import NONE, Numbers
from commands.bboards.store import Boards, Group, Lock, Reader
from commands.core import words
from commands.core.call import NOEVAL, Call, Refusal
from commands.core.mush import Mush
from mush.text import listed, plain
from mush.world import locks
from mush.world.duties import Duty, may
from mush.world.objects import Kind, Obj

_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")
_MOST_RANGES = 100


def typed(call: Call, trimmed: str | None = None) -> str:
    """All that follows the command. Only %r, %t and %b are replaced, unless code ran it."""
    if not call.frame.typed:
        return plain(call.text).strip(trimmed)
    text = words.as_typed(call.game, call.frame, call.raw)
    literal = NOEVAL in call.switches or call.frame.command[:1] == "]"
    return plain(text if literal else words.spaced(text)).strip(trimmed)


def split(call: Call, text: str, separator: str) -> tuple[str, str]:
    """The two sides of the first separator, neither of which may be empty."""
    left, _, right = (side.strip() for side in text.partition(separator))
    if not (left and right):
        raise call.misused()
    return left, right


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def passes(game: Mush, who: Obj, lock: Lock | None) -> bool:
    if lock is None or who.is_wizard:
        return True
    holder, key = game.world.by_ref(lock.setter) or game.start_room, locks.parse(lock.key)
    return bool(game.runner.on_account(holder, lambda: locks.opens(game, who, holder, key)))


class View:
    """It lasts for one command."""

    def __init__(self, game: Mush, who: Obj) -> None:
        self.game, self.who, self.boards = game, who, game.part(Boards)
        self.all_groups = self.boards.groups()

    @classmethod
    def of(cls, call: Call) -> "View":
        if call.actor.kind is not Kind.PLAYER:
            raise Refusal("An object can only post, with +bbpost <group>/<title>=<text>.")
        return cls(call.game, call.actor)

    @cached_property
    def groups(self) -> list[Group]:
        """Those that they may read. They are never told of another."""
        return [group for group in self.all_groups if passes(self.game, self.who, group.read_lock)]

    @cached_property
    def reader(self) -> Reader:
        return self.boards.reader(self.who)

    @cached_property
    def _ignored(self) -> list[dict[int, Numbers]]:
        ignored = (a for a, by in self.game.sessions.ignored_by.items() if self.who in by)
        return [self.boards.written(author, self.groups) for author in ignored]

    @property
    def joined(self) -> list[Group]:
        return [group for group in self.groups if group.number not in self.reader.left]

    @property
    def moderates(self) -> bool:
        return may(self.who, Duty.MODERATE)

    def save(self) -> None:
        self.boards.save_reader(self.who, self.reader)

    def audit(self, group: Group, act: str) -> None:
        self.game.audit(self.who, f"bboard {group.number}", act)

    def may_write(self, group: Group) -> bool:
        return passes(self.game, self.who, group.write_lock)

    def shown(self, group: Group) -> Numbers:
        """Its posts, but for those by anyone whom they ignore."""
        posts = group.posts
        for written in self._ignored:
            posts -= written[group.number]
        return posts

    def unread(self, group: Group) -> Numbers:
        return self.shown(group) - self.reader.has_read(group)

    def own(self, group: Group) -> Numbers:
        return self.boards.written(self.who, [group])[group.number]

    def group(self, text: str) -> Group:
        """By its number, its name or the start of its name."""
        if not (name := text.strip().casefold()):
            raise Refusal("Name a group, or give its number. +bblist shows them.")
        found = [g for g in self.groups if name in (str(g.number), g.name.casefold())]
        if not (found or name.isdigit()):
            found = [g for g in self.groups if g.name.casefold().startswith(name)]
        if not found:
            raise Refusal("There is no such group that you can read. +bblist shows them.")
        if len(found) > 1:
            raise Refusal(f"Do you mean {listed((group.name for group in found), 'or')}?")
        return found[0]

    def posts(self, text: str) -> tuple[Group, Numbers]:
        """The posts, at least one, that text such as `Notices/1-3 7` names."""
        name, _, ranges = text.partition("/")
        group, numbers = self.group(name), NONE
        parts = [_RANGE.fullmatch(part) for part in ranges.replace(",", " ").split()]
        if not (0 < len(parts) <= _MOST_RANGES and all(parts)):
            raise Refusal(f"Name posts by number, as in {group.number}/2 or {group.number}/1-3 7.")
        for part in filter(None, parts):
            numbers |= Numbers.span(int(part[1]), min(int(part[2] or part[1]), group.last))
        if not (numbers := numbers & group.posts):
            raise Refusal(f"{group.name} has no such post. +bbread {group.number} lists them.")
        return group, numbers
