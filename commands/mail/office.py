"""The post office. Each delivered letter is one record, parsed only when it is first wanted."""

import json
from typing import TYPE_CHECKING, NamedTuple

import attrs

from commands.core.extensions import part
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush

_LETTER, _ALIAS = "mail", "mail_alias"


@attrs.define(eq=False)
class Letter:
    key: str  # recipient:sender's owner:serial, so that the keys alone make the indexes.
    sender: int
    sender_name: str  # For when the sender is gone.
    to: str
    time: float
    subject: str
    text: str
    folder: int = 0
    read: bool = False
    cleared: bool = False
    urgent: bool = False
    forwarded: bool = False
    tagged: bool = False
    safe: bool = False

    @property
    def recipient(self) -> int:
        return int(self.key.partition(":")[0])

    def as_sent(self) -> "Letter":
        """A copy without the marks that its recipient gave it, but for having read it."""
        return attrs.evolve(self, folder=0, cleared=False, tagged=False, safe=False)

    @property
    def status(self) -> str:
        marks = (not self.read, self.cleared, self.urgent, self.forwarded, self.tagged)
        return "".join(sign if mark else "-" for sign, mark in zip("NCUF+", marks, strict=True))


class Alias(NamedTuple):
    name: str
    owner: int
    members: list[int]
    description: str = ""
    # Who else may use it and see its members, of admin, members and owner. Empty means everyone.
    users: list[str] | None = None  # None is the usual: its members, or for one of #1's, everyone.
    viewers: list[str] | None = None  # None is whoever may use it.


@part
class PostOffice:
    def __init__(self, game: "Mush", contents: Contents) -> None:
        self._changes = game.world.changes
        self._letters: dict[str, str | Letter] = dict(contents.records.get(_LETTER, {}))
        # Keys with their serials, by the dbref as the key spells it.
        self._to: dict[str, dict[str, int]] = {}
        self._from: dict[str, dict[str, int]] = {}
        self._serial = max(map(self._index, self._letters), default=0)
        stored = contents.records.get(_ALIAS, {})
        self.aliases = {key: Alias(*json.loads(body)) for key, body in stored.items()}

    def _index(self, key: str) -> int:
        recipient, owner, text = key.split(":")
        serial = self._to.setdefault(recipient, {})[key] = int(text)
        self._from.setdefault(owner, {})[key] = serial
        return serial

    def _opened(self, keys: dict[str, int]) -> list[Letter]:
        letters = []
        for key in sorted(keys, key=keys.__getitem__):
            if isinstance(letter := self._letters[key], str):
                letter = self._letters[key] = Letter(**json.loads(letter))
            letters.append(letter)
        return letters

    def __len__(self) -> int:
        return len(self._letters)

    def everything(self) -> list[Letter]:
        return [letter for keys in self._to.values() for letter in self._opened(keys)]

    def mailbox(self, player: int, folder: int | None = None) -> list[Letter]:
        """Oldest first."""
        letters = self._opened(self._to.get(str(player), {}))
        return [letter for letter in letters if folder in (None, letter.folder)]

    def sent_by(self, owner: int, to: int | None = None) -> list[Letter]:
        """What a player and their objects sent, and is still kept."""
        keys = self._from.get(str(owner), {})
        if to is not None:
            keys = {key: n for key, n in self._to.get(str(to), {}).items() if key in keys}
        return self._opened(keys)

    def deliver(self, letter: Letter, recipient: int, owner: int) -> Letter:
        """File a copy, and return it."""
        self._serial += 1
        copy = attrs.evolve(letter, key=f"{recipient}:{owner}:{self._serial}")
        self._letters[copy.key] = copy
        self._index(copy.key)
        self.save(copy)
        return copy

    def save(self, letter: Letter) -> None:
        self._changes.record(_LETTER, letter.key, lambda: attrs.asdict(letter))

    def delete(self, letter: Letter) -> None:
        key = letter.key
        recipient, owner, _ = key.split(":")
        del self._letters[key], self._to[recipient][key], self._from[owner][key]
        self._changes.record(_LETTER, key, lambda: None)

    def set_alias(self, name: str, alias: Alias | None) -> None:
        """None deletes it."""
        if alias is None:
            del self.aliases[name.casefold()]
        else:
            self.aliases[name.casefold()] = alias
        self._changes.record(_ALIAS, name.casefold(), lambda: alias)
