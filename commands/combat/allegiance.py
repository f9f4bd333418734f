"""Whom you agree to fight, and whose side you are on."""

import re

from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter
from commands.core.registry import command
from mush.text import listed

_SIDE = re.compile(r"[a-z][a-z0-9-]{0,19}")
_MOST_CONSENTS = 100


@command("+consent", "[<name>]\n/revoke <name>", switches=("revoke",))
def consent(call: Call) -> None:
    """Agree to fight someone in consent-only rooms. It takes both of you.

    With no name, it lists those you have agreed to. You cannot take it back in mid-fight.
    """
    game, me = call.game, call.actor
    agreed = game.fighters.character(me).consents
    if not call.text:
        names = [obj.name for dbref in agreed if (obj := game.world.get(dbref))]
        call.tell(f"You have agreed to fight {listed(names) or 'nobody'}.")
        return
    other = find_fighter(game, me, call.text, offline=True)
    if other is me:
        raise Refusal("You cannot fight yourself.")
    if "revoke" in call.switches:
        if (room_fight := game.fighters.fight_of(me)) and room_fight is game.fighters.fight_of(
            other
        ):
            raise Refusal(f"You are fighting {other.name}. Leave the fight first.")
        agreed[:] = [dbref for dbref in agreed if dbref != other.id]
        call.tell(f"You no longer agree to fight {other.name}.")
    elif other.id in agreed:
        raise Refusal(f"You have already agreed to fight {other.name}.")
    else:
        agreed[:] = [*agreed, other.id][-_MOST_CONSENTS:]
        call.tell(f"You agree to fight {other.name}.")
        answer = "" if me.id in game.fighters.character(other).consents else f" +consent {me.name}"
        game.sessions.tell(
            other, f"{me.name} agrees to fight you.{answer and ' To agree:'}{answer}"
        )
    game.fighters.save(me)


@command("+side", "<word>\nnone")
def side(call: Call) -> None:
    """Join a side, such as red. A fight ends when only one side is left standing.

    With none, you are a side of one. You cannot change sides in a fight.
    """
    name = call.text.lower()
    if not _SIDE.fullmatch(name):
        raise call.misused()
    if call.game.fighters.fight_of(call.actor):
        raise Refusal("You cannot change sides in a fight.")
    call.game.fights.edit(call.actor, "side", None if name == "none" else name)
    call.tell("You are on your own." if name == "none" else f"You are on side {name}.")
