"""The limits on staff who are not wizards, and word to those who hold a duty."""

from typing import TYPE_CHECKING

from commands.core.call import DENIED, Call, Refusal
from mush.combat.consent import answerable, has_stake, is_staff_npc
from mush.world.duties import Duty, may
from mush.world.objects import Kind, Obj
from mush.world.permissions import is_privileged, owner_of

if TYPE_CHECKING:
    from commands.core.mush import Mush


def require_duty(call: Call, duty: Duty) -> None:
    if not may(call.actor, duty):
        raise Refusal(DENIED)


def require_impartial(call: Call, subject: Obj) -> None:
    """Refuse a change to one's own character or its pets, or to anyone in one's own fight."""
    game = call.game
    if call.actor.is_wizard:
        return
    me, served = owner_of(game, call.actor), answerable(game.fighters, subject)
    if served.owner == me.id and not is_staff_npc(game, served):
        raise Refusal("You cannot do that for your own character. Ask another of the staff.")
    if has_stake(game.fighters, me, subject.location):
        raise Refusal("You cannot do that where your own character is fighting.")


def require_junior(game: "Mush", actor: Obj, subject: Obj) -> None:
    """Refuse to moderate oneself, royalty or another moderator. A wizard may."""
    player = owner_of(game, subject)
    senior = player.id == actor.owner or is_privileged(player) or may(player, Duty.MODERATE)
    if senior and not actor.is_wizard:
        raise Refusal(f"Only a wizard can do that to {subject.name}.")


def audit_override(game: "Mush", actor: Obj, obj: Obj, text: str) -> None:
    """Log what a privileged player does to what is someone else's. Code would flood the log."""
    if actor.kind is Kind.PLAYER and obj.owner != actor.owner and is_privileged(actor):
        game.audit(actor, owner_of(game, obj).name, f"{text} {obj.title}({obj.ref}).")


def tell_staff(game: "Mush", duty: Duty, text: str) -> None:
    for player in game.sessions.online:
        if may(player, duty):
            game.sessions.announce(player, text)
