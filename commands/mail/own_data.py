"""A player's mail, when their data is exported or deleted."""

from typing import Any

import attrs

from commands.core import extensions
from commands.core.mush import Mush
from commands.mail.office import PostOffice
from mush.world.objects import Obj


@extensions.EXPORTING
def _export(game: Mush, player: Obj, held: dict[str, Any]) -> None:
    office = game.part(PostOffice)
    held["mail"] = {
        "received": [attrs.asdict(letter) for letter in office.mailbox(player.id)],
        "sent": [attrs.asdict(letter.as_sent()) for letter in office.sent_by(player.id)],
        "aliases": [a._asdict() for a in office.aliases.values() if a.owner == player.id],
    }


@extensions.FORGETTING
def _forget(game: Mush, player: Obj) -> None:
    """What they sent. Their own mailbox goes with the character."""
    office = game.part(PostOffice)
    for letter in office.sent_by(player.id):
        office.delete(letter)
