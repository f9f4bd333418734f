"""Each player's points. A balance changes only in `Accounts.post`, along with its ledger."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import attrs

from commands.core import extensions
from mush.engine.inputs import Json
from mush.rules.hero.costs import load_building
from mush.text import plain
from mush.world.objects import Obj
from mush.world.saved import Contents, JournalRow

if TYPE_CHECKING:
    from commands.core.mush import Mush

RECORD = "points"
LEDGER = "experience"


@attrs.define
class Account:
    ledger: str  # Its subject in the journal. Neither a name nor a dbref is one player's for good.
    balance: int = 0
    spent: int = 0
    created: bool = False
    drafts: list[Json] = attrs.Factory(list)  # The draft is last; the rest are for undo.
    submitted_at: float | None = None
    verdict: str = ""  # Staff's answer, until the player has had it.
    asked: bool = False  # Whether they have been asked about this draft's unspent points.
    request: int | None = None  # The number of the request that a waiting draft has opened.
    allowed: bool | None = None  # Staff's word on their approval, whatever their draft.
    file: str = ""  # While the last draft is one that they applied with: its file's name.


@extensions.part
class Accounts:
    def __init__(self, game: "Mush", contents: Contents) -> None:
        self.game = game
        folder = game.settings.game.data_folder
        self.building = load_building(Path(folder) if folder else None)
        stored = contents.records.get(RECORD, {}).items()
        self._accounts = {int(dbref): Account(**json.loads(body)) for dbref, body in stored}

    def of(self, player: Obj) -> Account:
        if (account := self._accounts.get(player.id)) is None:
            account = Account(f"{player.ref}:{self.game.services.now():.3f}")
            self._accounts[player.id] = account
        return account

    def drafts_of(self, obj: Obj) -> list[Json]:
        """Without opening an account."""
        return account.drafts if (account := self._accounts.get(obj.id)) else []

    def is_approved(self, player: Obj) -> bool:
        if (account := self._accounts.get(player.id)) is None:
            return False
        return account.created if account.allowed is None else account.allowed

    def is_waiting(self, player: Obj) -> bool:
        return player.id in self._accounts and self.of(player).submitted_at is not None

    def save(self, player: Obj) -> None:
        account = self.of(player)
        self.game.world.changes.record(RECORD, str(player.id), lambda: attrs.asdict(account))

    def post(self, player: Obj, amount: int, reason: str, by: Obj | None = None) -> None:
        account, now = self.of(player), self.game.services.now()
        if account.balance + amount < 0:
            raise ValueError(f"{amount} would overdraw {player.ref}")
        account.balance += amount
        text = f"{amount:+d} {account.balance} {' '.join(plain(reason).split())}"
        row = JournalRow(LEDGER, now, (by or player).name, account.ledger, text)
        self.game.world.changes.journal(row)
        self.save(player)

    def waiting(self) -> list[Obj]:
        """Those who wait for approval, longest first."""
        times = ((account.submitted_at, dbref) for dbref, account in self._accounts.items())
        queue = sorted((at, dbref) for at, dbref in times if at is not None)
        return [self.game.world.objects[dbref] for _, dbref in queue]

    def close(self, obj: Obj) -> None:
        if self._accounts.pop(obj.id, None) is not None:
            self.game.world.changes.record(RECORD, str(obj.id), lambda: None)


@extensions.DESTROYING
def _close(game: "Mush", obj: Obj) -> None:
    game.part(Accounts).close(obj)
