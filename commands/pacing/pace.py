"""Switching a fight's mode by its players' agreement."""

from commands.core.call import Call, Refusal
from commands.core.registry import command
from mush.combat.room_fight import Proposal, RoomFight
from mush.names import pick
from mush.text import listed, span
from mush.world.objects import Obj

PROPOSAL_SECONDS = 120  # On the clock. In rounds, a proposal stands for as long as a round may.

_NO = "no"


@command("+pace", "[<mode>]\nno")
def pace(call: Call) -> None:
    """Propose, or agree, that your fight go on in another mode: hero on the clock, or posed.

    It switches when every player in it has typed the same. +pace no turns a proposal down, and
    +pace alone shows how things stand. The room's next fight begins in the room's own mode.
    """
    game = call.game
    room_fight = game.fighters.controlled(game.sessions.fighter_of(call.actor)).room_fight
    if room_fight is None or room_fight.idle:
        raise Refusal("You are not in a fight. @mode sets how a room's fights begin.")
    if room_fight.proposal is not None and room_fight.proposal.until <= game.steady.now():
        room_fight.proposal = None
    if not call.left:
        call.tell(
            f"The fight is in {room_fight.mode_name} mode. {_standing(call, room_fight)}".strip()
        )
        return
    if call.actor not in room_fight.fighting_players():
        raise Refusal("Only its players have a say in a fight's pace.")
    if call.left.lower() == _NO:
        _decline(call, room_fight)
    else:
        _agree(
            call,
            room_fight,
            pick(call.left, {name: (name,) for name in room_fight.mode.compatible_modes}, "mode"),
        )
    game.fighters.save_fight(room_fight.key)


def _undecided(call: Call, room_fight: RoomFight, proposal: Proposal) -> list[Obj]:
    players = dict.fromkeys(room_fight.fighting_players())
    return [player for player in players if player.id not in proposal.agreed]


def _standing(call: Call, room_fight: RoomFight) -> str:
    if (proposal := room_fight.proposal) is None:
        return ""
    left, mode = span(proposal.until - call.game.steady.now()), proposal.mode
    seen = [p for p in _undecided(call, room_fight, proposal) if not call.game.hides(p, call.actor)]
    names = listed(player.name for player in seen) or "the rest"
    return f"It switches to {mode} if, within {left}, +pace {mode} is typed by {names}."


def _decline(call: Call, room_fight: RoomFight) -> None:
    if room_fight.proposal is None:
        raise Refusal("Nobody has proposed a switch.")
    mode, room_fight.proposal = room_fight.proposal.mode, None
    call.game.fights.tell(room_fight, f"{call.actor.name} turns down the switch to {mode} mode.")


def _agree(call: Call, room_fight: RoomFight, mode: str) -> None:
    me = call.actor
    if mode == room_fight.mode_name:
        raise Refusal(f"The fight is already in {mode} mode.")
    if not room_fight.fight.begun:
        raise Refusal("No blow has been struck yet. The pace can change after the first.")
    if room_fight.pause is not None:
        raise Refusal("The fight is paused. A GM can switch it with +gm/mode.")
    proposal, news = room_fight.proposal, f"{me.name} agrees to {mode} mode."
    if proposal is None or proposal.mode != mode:
        stands = max(
            PROPOSAL_SECONDS,
            0 if room_fight.fight.timed else call.game.turn_timer.deadline(room_fight.room),
        )
        proposal = room_fight.proposal = Proposal(mode, call.game.steady.now() + stands)
        news = f"{me.name} proposes {mode} mode. Answer within {span(stands)}: +pace {mode} or no."
    repeated = me.id in proposal.agreed
    proposal.agreed += [me.id] * (not repeated)
    if not _undecided(call, room_fight, proposal):
        call.game.fights.tell(room_fight, f"Everyone agrees: the fight goes on in {mode} mode.")
        call.game.fights.switch(room_fight, mode)
    elif repeated:
        call.tell(_standing(call, room_fight))
    else:
        call.game.fights.tell(room_fight, news)
