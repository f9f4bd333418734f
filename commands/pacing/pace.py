"""Switching a fight's mode by its players' agreement."""

from commands.core.call import Call, Refusal
from commands.core.registry import command
from mush.names import pick
from mush.text import listed, span
from mush.world.combat.bout import Bout, Proposal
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
    bout = game.referee.standpoint(game.post.fighter_of(call.actor)).bout
    if bout is None or bout.idle:
        raise Refusal("You are not in a fight. @mode sets how a room's fights begin.")
    if bout.proposal is not None and bout.proposal.until <= game.steady.now():
        bout.proposal = None
    if not call.left:
        call.tell(f"The fight is in {bout.mode_name} mode. {_standing(call, bout)}".strip())
        return
    if call.actor not in game.referee.players(bout):
        raise Refusal("Only its players have a say in a fight's pace.")
    if call.left.lower() == _NO:
        _decline(call, bout)
    else:
        _agree(call, bout, pick(call.left, {name: (name,) for name in bout.mode.kin}, "mode"))
    game.referee.save_bout(bout.room)


def _undecided(call: Call, bout: Bout, proposal: Proposal) -> list[Obj]:
    players = dict.fromkeys(call.game.referee.players(bout))
    return [player for player in players if player.id not in proposal.agreed]


def _standing(call: Call, bout: Bout) -> str:
    if (proposal := bout.proposal) is None:
        return ""
    left, mode = span(proposal.until - call.game.steady.now()), proposal.mode
    seen = [
        p for p in _undecided(call, bout, proposal) if not call.game.referee.hides(p, call.actor)
    ]
    names = listed(player.name for player in seen) or "the rest"
    return f"It switches to {mode} if, within {left}, +pace {mode} is typed by {names}."


def _decline(call: Call, bout: Bout) -> None:
    if bout.proposal is None:
        raise Refusal("Nobody has proposed a switch.")
    mode, bout.proposal = bout.proposal.mode, None
    call.game.referee.pacer.tell(bout, f"{call.actor.name} turns down the switch to {mode} mode.")


def _agree(call: Call, bout: Bout, mode: str) -> None:
    me, referee = call.actor, call.game.referee
    if mode == bout.mode_name:
        raise Refusal(f"The fight is already in {mode} mode.")
    if not bout.fight.begun:
        raise Refusal("No blow has been struck yet. The pace can change after the first.")
    if bout.pause is not None:
        raise Refusal("The fight is paused. A GM can switch it with +gm/mode.")
    proposal, news = bout.proposal, f"{me.name} agrees to {mode} mode."
    if proposal is None or proposal.mode != mode:
        stands = max(PROPOSAL_SECONDS, 0 if bout.fight.timed else referee.pacer.deadline(bout.room))
        proposal = bout.proposal = Proposal(mode, call.game.steady.now() + stands)
        news = f"{me.name} proposes {mode} mode. Answer within {span(stands)}: +pace {mode} or no."
    repeated = me.id in proposal.agreed
    proposal.agreed += [me.id] * (not repeated)
    if not _undecided(call, bout, proposal):
        referee.pacer.tell(bout, f"Everyone agrees: the fight goes on in {mode} mode.")
        referee.switch(bout, mode)
    elif repeated:
        call.tell(_standing(call, bout))
    else:
        referee.pacer.tell(bout, news)
