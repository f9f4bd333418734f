"""Sheets that players have borrowed for mock fights, and the opponents that they have called up."""

import json
from functools import partial

import attrs

from commands.core import extensions
from commands.core.call import Refusal
from commands.core.mush import Mush
from commands.hero import hero_view
from commands.npcs.spawning import despawn
from mush.combat.consent import RoomPolicy, policy_around
from mush.combat.listener import FightListener
from mush.combat.templates import Template
from mush.engine.inputs import Json
from mush.game import armoury
from mush.world.objects import GOD, Obj
from mush.world.saved import Contents

_RECORD = "loan"


@attrs.define
class Loan:
    room: int
    own_sheet: Json | None = None  # Kept while they play another.
    opponent: int | None = None


@extensions.part
class Loans(FightListener):
    """A loan ends when its player leaves the room or the game, and at a restart."""

    def __init__(self, game: Mush, contents: Contents) -> None:
        self.game = game
        self.open = {
            game.world.objects[int(dbref)]: Loan(**json.loads(body))
            for dbref, body in contents.records.get(_RECORD, {}).items()
        }
        game.listeners.add(self)

    def is_borrowing(self, player: Obj) -> bool:
        return player in self.open and self.open[player].own_sheet is not None

    def lend(self, player: Obj, template: Template) -> None:
        loan = self._loan_of(player)
        if loan.own_sheet is None:
            loan.own_sheet = hero_view(self.game, player).me.derived.sheet.to_json()
        self._dress(player, template.sheet)

    def take_back(self, player: Obj) -> None:
        """Give a player their own sheet again, if they have borrowed one."""
        if (loan := self.open.get(player)) is not None and (own := loan.own_sheet) is not None:
            loan.own_sheet = None
            self._save(player)
            self._dress(player, own)
            self.game.sessions.announce(player, "You have your own sheet back.")

    def note_opponent(self, player: Obj, opponent: Obj) -> None:
        self._loan_of(player).opponent = opponent.id

    def opponent_of(self, player: Obj) -> Obj | None:
        loan = self.open.get(player)
        return None if loan is None or loan.opponent is None else self.game.world.get(loan.opponent)

    def dismiss(self, player: Obj) -> None:
        if opponent := self.opponent_of(player):
            despawn(self.game, [opponent])

    def end(self, player: Obj) -> None:
        if player in self.open:
            self.take_back(player)
            self.dismiss(player)
            del self.open[player]
            self._save(player)

    def supervise(self, player: Obj) -> None:
        if loan := self.open.get(player):
            mock = policy_around(self.game, player) is RoomPolicy.MOCK
            if player.location != loan.room or not mock:
                self.end(player)

    def ticked(self) -> None:
        for player in self.open:
            if policy_around(self.game, player) is not RoomPolicy.MOCK:
                god = self.game.world.objects[GOD]
                self.game.runner.defer(god, partial(self.supervise, player))

    def forget(self, gone: Obj) -> None:
        """An opponent's dbref may be used again."""
        for player, loan in self.open.items():
            if loan.opponent == gone.id:
                loan.opponent = None
                self._save(player)

    def _dress(self, player: Obj, sheet: Json) -> None:
        game = self.game
        game.fights.withdraw(player)
        game.recovery.undo_mock(player)
        game.fights.edit(player, "stand_down")
        game.fights.edit(player, "sheet", sheet)
        game.recovery.restore(player)
        armoury.take_stock(game, player)
        if player in game.sessions.online:
            game.room_setup.take_place(player)

    def _loan_of(self, player: Obj) -> Loan:
        self._save(player)
        return self.open.setdefault(player, Loan(player.location))

    def _save(self, player: Obj) -> None:
        def stored() -> object:
            return attrs.asdict(self.open[player]) if player in self.open else None

        self.game.world.changes.record(_RECORD, str(player.id), stored)


@extensions.SHEET_WANTED
def _wanted(game: Mush, obj: Obj) -> None:
    game.part(Loans).take_back(obj)


@extensions.SPENDING
def _spending(game: Mush, player: Obj) -> None:
    if game.part(Loans).is_borrowing(player):
        raise Refusal(f"{player.name} has a borrowed sheet. +hero/stop gives it back.")


@extensions.MOVED
def _moved(game: Mush, obj: Obj, came_from: int) -> None:
    game.part(Loans).supervise(obj)


@extensions.DISCONNECTED
@extensions.DESTROYING
def _gone(game: Mush, obj: Obj) -> None:
    game.part(Loans).end(obj)
    game.part(Loans).forget(obj)


@extensions.STARTED
def _started(game: Mush) -> None:
    loans = game.part(Loans)
    for player in list(loans.open):
        loans.end(player)
