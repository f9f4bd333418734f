"""Commanding several fighters. In a mission, each of these is also typed without its +."""

from commands.combat.orders import end_phase
from commands.combat.syntax import written
from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.missions.playing import own_mission
from mush.bots.styles import hint_style
from mush.engine.inputs import PASS, FighterId, Order
from mush.names import pick
from mush.text import listed, paint, table
from mush.world.combat import mission_seats as seats
from mush.world.combat.bout import Bout
from mush.world.combat.status_line import status_line


@command("+select", "[<fighter>]")
def select(call: Call) -> None:
    """In a mission, choose which of your fighters gets your orders; alone, list them all.

    They stay chosen for as long as they can act. For just one order, put a name before it:
      select Bo
      Bo: pass
    """
    bout = own_mission(call)
    seat, fight = bout.seats[call.actor.id], bout.fight
    if not call.left:
        chosen = call.game.referee.standpoint(call.actor).who
        rows = [
            (who, "chosen" * (who == chosen), status_line(fight.vitals(who), fight.outlook(who)))
            for who in seat
        ]
        call.show(table([], rows, max_width=call.width))
        return
    who = pick(call.left, {who: (who,) for who in seat}, "fighter of yours")
    if not seats.is_up(bout, who):
        raise Refusal(f"{who} is down.")
    if (able := seats.ready(bout, call.actor)) and who not in able:
        raise Refusal(f"{who} cannot act now, but {listed(able)} can.")
    _choose(call, bout, who)


@command("+next")
def choose_next(call: Call) -> None:
    """In a mission, choose the next of your fighters who can act."""
    able = _able(call, bout := own_mission(call))
    _choose(call, bout, able[1 % len(able)])


def _able(call: Call, bout: Bout) -> list[FighterId]:
    if not (able := seats.ready(bout, call.actor)):
        raise Refusal("None of your fighters can act now. +round shows who is being waited for.")
    return able


def _choose(call: Call, bout: Bout, who: FighterId) -> None:
    seats.choose(bout, call.actor, who)
    call.game.referee.save_bout(bout.room)
    call.tell(f"Your orders go to {who}.")
    call.game.herald.resend(call.actor)


@command("+end")
def end(call: Call) -> None:
    """In a mission, finish your phase: each of your fighters who can still act passes."""
    _able(call, own_mission(call))
    end_phase(call.game, call.actor)


@command("+hint")
def hint(call: Call) -> None:
    """In a mission, ask the best bot what it would do with your chosen fighter. It knows only
    what that fighter knows. Nothing is done until you type the line that it offers.
    """
    game, me, bout = call.game, call.actor, own_mission(call)
    who = _able(call, bout)[0]

    def offer(order: Order | None) -> None:
        if game.referee.missions.seated(me) is bout and who in seats.ready(bout, me):
            line = written(bout.mode, order, str) if order else PASS
            line = line if game.referee.standpoint(me).who == who else f"{who}: {line}"
            game.post.tell(me, f"Hint for {who}: {paint(line, 'bold')}")

    def dropped() -> None:
        game.post.tell(me, f"No hint for {who}: the fight has moved on, or is paused.")

    if not game.referee.pacer.consult(bout, who, hint_style(bout.mode.rules), offer, dropped):
        raise Refusal(f"A hint for {who} is on its way.")
