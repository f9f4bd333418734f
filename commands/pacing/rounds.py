"""Where a round stands, and what a player missed of it."""

from typing import TYPE_CHECKING

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.mail.office import Letter, PostOffice
from commands.mail.sending import MOST_IN_MAILBOX
from mush.combat.listener import FightListener
from mush.combat.missions.fight import MissionFight
from mush.combat.missions.runner import prompt
from mush.combat.room_fight import RoomFight
from mush.display.missed_lines import Absence
from mush.engine.count import segment_of, turn_of
from mush.engine.inputs import FighterId
from mush.engine.order_syntax import written
from mush.text import listed, span
from mush.world.objects import GOD, Obj
from mush.world.saved import Contents
from mush.world.sessions import system_line

if TYPE_CHECKING:
    from commands.core.mush import Mush

_SUBJECT = "A fight is waiting for you"


@command("+round", harmless=True)
def show_round(call: Call) -> None:
    """In a fight that goes in rounds: who is being waited for, the deadline, and your order.

    Type an order as in any fight, and again to change it. What follows an = is its pose, which
    the room sees if the order is taken. See also: +recap, +pace, @mode
      strike Bo = feints left, then swings.%rDust rises.
    """
    game = call.game
    room_fight = game.fighters.fight_around(game.sessions.fighter_of(call.actor))
    if room_fight is None or room_fight.idle:
        raise Refusal("There is no fight here.")
    if room_fight.fight.timed:
        raise Refusal("This fight is on the clock, and waits for nobody. See: help +pace")
    call.show(_round(game, room_fight, call.actor))


def _round(game: "Mush", room_fight: RoomFight, viewer: Obj) -> list[str]:
    if isinstance(room_fight, MissionFight):
        return _phase(game, room_fight, viewer)
    fight, controlled = room_fight.fight, game.fighters.controlled(game.sessions.fighter_of(viewer))
    me = controlled.who if controlled.room_fight is room_fight else None
    waiting = [who for who in fight.waiting_for() if who == me or fight.sees(me, who)]
    names = listed("you" if who == me else _named(game, room_fight, who) for who in waiting)
    left = span(game.turn_timer.time_left(room_fight))
    when = f"Turn {turn_of(fight.now)}, segment {segment_of(fight.now)}"
    lines = [
        f"Round {fight.round_number()}: {when}.",
        f"Waiting for: {names or 'nobody whom you can see'}.",
        f"Deadline: in {left}{', once the pause is over' * (room_fight.pause is not None)}.",
    ]
    if me is not None:
        lines.append(f"Your order: {_own_order(game, room_fight, me)}.")
    if (proposal := room_fight.proposal) and proposal.until > game.steady.now():
        lines.append(f"Proposed: a switch to {proposal.mode} mode. See +pace.")
    return lines


def _phase(game: "Mush", room_fight: MissionFight, viewer: Obj) -> list[str]:
    """Players are named and fighters are not, since the fog may hide those."""
    turn_timer, online = game.turn_timer, game.sessions.online
    names = listed(
        "you" if player is viewer else player.name + " (away)" * (player not in online)
        for player in room_fight.awaited()
    )
    deadline = "none, while nobody is kept waiting"
    if room_fight.deadline_runs() and names:
        deadline = f"in {span(turn_timer.time_left(room_fight))}"
    lines = [
        f"Round {turn_of(room_fight.fight.now or 1)}{', paused' * (room_fight.pause is not None)}.",
        f"Waiting for: {names or ('the bots' if room_fight.seats else 'a player to join')}.",
        f"Deadline: {deadline}.",
    ]
    return [*lines, prompt(room_fight, able)] if (able := room_fight.ready(viewer)) else lines


def _named(game: "Mush", room_fight: RoomFight, who: FighterId) -> str:
    player = room_fight.player_of(who)
    away = player is not None and player not in game.sessions.online
    return game.presenter.name_of(who) + " (away)" * away


def _own_order(game: "Mush", room_fight: RoomFight, me: FighterId) -> str:
    if (order := room_fight.kept_order(me) or room_fight.fight.order_of(me)) is not None:
        return written(room_fight.mode, order, game.presenter.name_of)
    return "none yet" if me in room_fight.fight.waiting_for() else "none is needed now"


@command("+recap", harmless=True)
def recap(call: Call) -> None:
    """Show again what you missed of a fight in rounds, the last time that you were away."""
    if (missed := call.game.missed_lines.of(call.actor)) is None:
        raise Refusal("You have missed nothing. +combat/log has whole fights.")
    if call.session is None:
        raise Refusal("+recap must be typed, not run from code.")
    for line in _recap(missed):
        call.game.sessions.write(call.session, line)


def _recap(missed: Absence) -> list[str]:
    cut = f" ({missed.dropped} earlier lines are left out; see +combat/log)" * bool(missed.dropped)
    return [
        system_line(f"While you were away{cut}:"),
        *missed.lines,
        system_line("That is all that you missed. +recap shows it again."),
    ]


@extensions.CONNECTED
def _catch_up(game: "Mush", player: Obj) -> None:
    if (missed := game.missed_lines.of(player)) and not missed.shown:
        for session in game.sessions.of(player):
            for line in _recap(missed):
                game.sessions.write(session, line)
            game.missed_lines.mark_shown(player)
    room_fight = game.fighters.controlled(player).room_fight
    if room_fight is not None and not room_fight.fight.timed:
        what = (
            f"the mission {room_fight.mission.title}"
            if isinstance(room_fight, MissionFight)
            else "a fight that goes in rounds"
        )
        game.sessions.announce(player, f"You are in {what}.")
        game.sessions.tell(player, "\n".join(_round(game, room_fight, player)))


@extensions.part
class Reminders(FightListener):
    def __init__(self, game: "Mush", _: Contents) -> None:
        self.game = game
        game.listeners.add(self)

    def missed(self, player: Obj, room_fight: RoomFight, reminder: str) -> None:
        """It takes the place of an unread one, so that a long absence fills no mailbox."""
        game, office = self.game, self.game.part(PostOffice)
        for old in office.sent_by(GOD, player.id):
            if old.subject == _SUBJECT and not old.read:
                office.delete(old)
        if len(office.mailbox(player.id)) < MOST_IN_MAILBOX:
            sender, now = game.world.objects[GOD], game.services.now()
            letter = Letter("", GOD, sender.name, player.name, now, _SUBJECT, reminder)
            office.deliver(letter, player.id, GOD)
