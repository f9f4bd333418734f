"""A character's story, which staff read with the numbers."""

from typing import Any

import attrs

from commands.character import spending
from commands.character.accounts import Accounts
from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.core.records import Documents
from commands.core.registry import command
from commands.hero import open_sheet
from mush.text import heading, plain, wrap
from mush.world.duties import Duty, may
from mush.world.objects import Kind, Obj

LONGEST = 16_000


@attrs.frozen
class Background:
    text: str


BACKGROUNDS = Documents("backgrounds", Background)


def background_of(game: Mush, player: Obj) -> str:
    found = BACKGROUNDS.of(game).get(player.objid)
    return found.text if found else ""


def lines(game: Mush, player: Obj, width: int) -> list[str]:
    text = background_of(game, player) or "None has been written."
    body = [line for part in text.splitlines() for line in wrap(part, width) or [""]]
    return [heading(f"{player.name}: background", width), *body, heading("", width)]


@command(
    "+background",
    "[<name>]\n/set <text>\n/add <text>\n/clear",
    aliases=("+bg",),
    switches=("set", "add", "clear"),
    prose=True,
)
def background(call: Call) -> None:
    """Read or write your character's story. Only you and staff can read it.

    /add puts a paragraph at the end. Where staff approve characters, it goes to them with your
    +chargen draft, and once they have approved it you can only add to it.
    """
    spending.require_typed(call)
    game, me, switch = call.game, call.actor, spending.one_switch(call)
    if not switch:
        player = spending.find_player(call, call.text) if call.text else me
        if not (may(me, Duty.APPROVE) and game.part(Accounts).is_waiting(player)):
            open_sheet(call, player, "background")
        call.show(lines(game, player, call.width))
        return
    account, old = game.part(Accounts).of(me), background_of(game, me)
    new = plain(call.words()).strip()
    if bool(new) == (switch == "clear"):
        raise call.misused()
    if account.submitted_at is not None:
        raise Refusal("Staff are reading it. To change it, first type: +chargen/withdraw")
    if old and account.created and game.settings.characters.approval and switch != "add":
        raise Refusal("Your background is approved. You can still use +background/add.")
    if len(text := f"{old}\n\n{new}".strip() if switch == "add" else new) > LONGEST:
        raise Refusal(f"A background has at most {LONGEST:,} characters, not {len(text):,}.")
    if text:
        BACKGROUNDS.of(game)[me.objid] = Background(text)
    else:
        _forget(game, me)
    call.tell(f"Your background has {len(text):,} characters. +background shows it.")


@extensions.EXPORTING
def _export(game: Mush, player: Obj, held: dict[str, Any]) -> None:
    if text := background_of(game, player):
        held["background"] = text


@extensions.FORGETTING
@extensions.DESTROYING
def _forget(game: Mush, obj: Obj) -> None:
    if obj.kind is Kind.PLAYER:
        del BACKGROUNDS.of(game)[obj.objid]
