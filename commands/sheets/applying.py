"""Applying for a character with a file, which a client sends in pieces."""

import base64
import binascii
from typing import TYPE_CHECKING

import attrs

from commands.character.backgrounds import background_of
from commands.character.drafts import Draft
from commands.core import extensions, restrictions
from commands.core.call import Refusal
from commands.core.mush import Mush
from commands.core.shell import PAUSED
from commands.sheets.importing import book_of, sentence
from mush.datafile import MAX_FILE_BYTES, TOO_LARGE, DataError
from mush.designer.source import tidy
from mush.world.objects import Obj
from mush.world.saved import Contents
from mush.world.session import Session

if TYPE_CHECKING:
    from mush.designer.report import Report

PACKAGE = "Char.Apply"
MOST_AT_ONCE, STALE_SECONDS = 8, 60


@attrs.define
class _Upload:
    name: str
    size: int
    heard_at: float
    content: bytearray = attrs.Factory(bytearray)


@extensions.part
class Uploads:
    """The files that are on their way, one for each player."""

    def __init__(self, game: Mush, _: Contents) -> None:
        self._game = game
        self._coming: dict[Obj, _Upload] = {}

    def take(self, session: Session, player: Obj, piece: object) -> None:
        try:
            match piece:
                case {"name": str(name), "size": int(size)}:
                    self._begin(player, tidy(name) or "the file", size)
                case {"data": str(data)} if player in self._coming:
                    self._add(self._coming[player], data)
                case _:
                    return  # The rest of one that was refused.
        except Refusal as refusal:
            self._coming.pop(player, None)
            self._answer(session, problem=str(refusal))
            return
        upload = self._coming[player]
        self._answer(session, received=len(upload.content))
        if len(upload.content) == upload.size:
            self._read(session, player, self._coming.pop(player))

    def _answer(self, session: Session, **news: object) -> None:
        self._game.sessions.signal(session, PACKAGE, news)

    def _begin(self, player: Obj, name: str, size: int) -> None:
        now = self._game.steady.now()
        _require_applicant(self._game, player)
        if not 0 < size <= MAX_FILE_BYTES:
            raise Refusal(f"{name}: {TOO_LARGE if size > 0 else 'is empty'}.")
        self._coming = {
            other: upload
            for other, upload in self._coming.items()
            if other is not player and now - upload.heard_at < STALE_SECONDS
        }
        if len(self._coming) >= MOST_AT_ONCE:
            raise Refusal("Too many files are being sent just now. Try again in a minute.")
        self._coming[player] = _Upload(name, size, now)

    def _add(self, upload: _Upload, data: str) -> None:
        try:
            upload.content += base64.b64decode(data, validate=True)
        except (binascii.Error, ValueError):
            raise Refusal(f"{upload.name}: a piece of it is not Base64.") from None
        if len(upload.content) > upload.size:
            raise Refusal(f"{upload.name}: is longer than the size that was given.")
        upload.heard_at = self._game.steady.now()

    def _read(self, session: Session, player: Obj, upload: _Upload) -> None:
        game, book = self._game, book_of(self._game)

        def read() -> "Report | DataError":
            from mush.designer.report import read_upload  # Slow to import, and seldom needed.

            try:
                return read_upload(book, bytes(upload.content), upload.name)
            except DataError as error:
                return error

        def finish(report: "Report | DataError") -> None:
            try:
                if isinstance(report, DataError):
                    raise report
                _require_applicant(game, player)
                Draft(game, player).submit_file(report.playable(), upload.name)
            except (DataError, Refusal) as error:
                self._answer(session, problem=sentence(error))
                return
            done = f"{upload.name} is submitted. You will be told what staff decide."
            game.sessions.tell(player, "\n".join([*report.lines(session.width), done]))
            self._answer(session, submitted=True)

        game.services.background(session, read, finish)


def _require_applicant(game: Mush, player: Obj) -> None:
    """Whoever may use +chargen may apply, once."""
    if game.paused:
        raise Refusal(PAUSED)
    restrictions.require_usable(game, player, "+chargen")
    account = Draft(game, player).account
    if account.created:
        raise Refusal("Your character is already made. Only staff can replace its sheet.")
    if account.submitted_at is not None:
        raise Refusal("Your draft is waiting for staff. Withdraw it first.")
    if game.settings.characters.background_required and not background_of(game, player):
        raise Refusal("Staff need a background too. Write that first.")
