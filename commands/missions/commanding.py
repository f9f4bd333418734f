"""Commanding several fighters. In a mission, each of these is also typed without its +."""

from commands.combat.orders import end_phase
from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.missions.playing import own_mission
from mush.bots.styles import hint_style
from mush.combat.missions.fight import MissionFight
from mush.display.status_line import status_line
from mush.engine.inputs import PASS, FighterId, Order
from mush.engine.order_syntax import written
from mush.names import pick
from mush.text import listed, paint, table


@command("+select", "[<fighter>]")
def select(call: Call) -> None:
    """In a mission, choose which of your fighters gets your orders; alone, list them all.

    They stay chosen for as long as they can act. For just one order, put a name before it:
      select Bo
      Bo: pass
    """
    room_fight = own_mission(call)
    seat, fight = room_fight.seats[call.actor.id], room_fight.fight
    if not call.left:
        chosen = call.game.fighters.controlled(call.actor).who
        rows = [
            (who, "chosen" * (who == chosen), status_line(fight.vitals(who), fight.status(who)))
            for who in seat
        ]
        call.show(table([], rows, max_width=call.width))
        return
    who = pick(call.left, {who: (who,) for who in seat}, "fighter of yours")
    if not room_fight.is_up(who):
        raise Refusal(f"{who} is down.")
    if (able := room_fight.ready(call.actor)) and who not in able:
        raise Refusal(f"{who} cannot act now, but {listed(able)} can.")
    _choose(call, room_fight, who)


@command("+next")
def choose_next(call: Call) -> None:
    """In a mission, choose the next of your fighters who can act."""
    able = _able(call, room_fight := own_mission(call))
    _choose(call, room_fight, able[1 % len(able)])


def _able(call: Call, room_fight: MissionFight) -> list[FighterId]:
    if not (able := room_fight.ready(call.actor)):
        raise Refusal("None of your fighters can act now. +round shows who is being waited for.")
    return able


def _choose(call: Call, room_fight: MissionFight, who: FighterId) -> None:
    room_fight.choose(call.actor, who)
    call.game.fighters.save_fight(room_fight.key)
    call.tell(f"Your orders go to {who}.")
    call.game.presenter.changed(call.actor, afresh=True)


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
    game, me, room_fight = call.game, call.actor, own_mission(call)
    who = _able(call, room_fight)[0]

    def offer(order: Order | None) -> None:
        if game.fighters.seated(me) is room_fight and who in room_fight.ready(me):
            line = written(room_fight.mode, order, str) if order else PASS
            line = line if game.fighters.controlled(me).who == who else f"{who}: {line}"
            game.sessions.tell(me, f"Hint for {who}: {paint(line, 'bold')}")

    def dropped() -> None:
        game.sessions.tell(me, f"No hint for {who}: the fight has moved on, or is paused.")

    if not game.mission_bots.consult(
        room_fight, who, hint_style(room_fight.mode.rules), offer, dropped
    ):
        raise Refusal(f"A hint for {who} is on its way.")
