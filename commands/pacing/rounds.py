"""Where a round stands, and what a player missed of it."""

from typing import TYPE_CHECKING

from commands.combat.syntax import written
from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.mail.office import Letter, PostOffice
from commands.mail.sending import MOST_IN_MAILBOX
from mush.engine.count import segment_of, turn_of
from mush.engine.inputs import FighterId, Order
from mush.text import listed, span
from mush.world.combat.bout import Bout
from mush.world.combat.mission_seats import ready
from mush.world.combat.mission_steward import prompt
from mush.world.combat.recaps import Recap
from mush.world.combat.watcher import Watcher
from mush.world.objects import GOD, Obj
from mush.world.post import system_line
from mush.world.saved import Contents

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
    bout = game.referee.bouts.get(game.post.fighter_of(call.actor).location)
    if bout is None or bout.idle:
        raise Refusal("There is no fight here.")
    if bout.fight.timed:
        raise Refusal("This fight is on the clock, and waits for nobody. See: help +pace")
    call.show(_round(game, bout, call.actor))


def _round(game: "Mush", bout: Bout, viewer: Obj) -> list[str]:
    if bout.mission is not None:
        return _phase(game, bout, viewer)
    fight, standpoint = bout.fight, game.referee.standpoint(game.post.fighter_of(viewer))
    me = standpoint.who if standpoint.bout is bout else None
    waiting = [who for who in fight.waiting_for() if who == me or fight.sees(me, who)]
    names = listed("you" if who == me else _named(game, bout, who) for who in waiting)
    left = span(game.referee.pacer.time_left(bout))
    lines = [
        f"Turn {turn_of(fight.now)}, segment {segment_of(fight.now)}.",
        f"Waiting for: {names or 'nobody whom you can see'}.",
        f"Deadline: in {left}{', once the pause is over' * (bout.pause is not None)}.",
    ]
    if me is not None:
        lines.append(f"Your order: {_own_order(game, bout, me)}.")
    if (proposal := bout.proposal) and proposal.until > game.steady.now():
        lines.append(f"Proposed: a switch to {proposal.mode} mode. See +pace.")
    return lines


def _phase(game: "Mush", bout: Bout, viewer: Obj) -> list[str]:
    """Players are named and fighters are not, since the fog may hide those."""
    pacer, online = game.referee.pacer, game.post.online
    names = listed(
        "you" if player is viewer else player.name + " (away)" * (player not in online)
        for player in pacer.awaited(bout)
    )
    deadline = "none, while nobody is kept waiting"
    if pacer.is_counting(bout) and names:
        deadline = f"in {span(pacer.time_left(bout))}"
    lines = [
        f"Round {turn_of(bout.fight.now or 1)}{', paused' * (bout.pause is not None)}.",
        f"Waiting for: {names or ('the bots' if bout.seats else 'a player to join')}.",
        f"Deadline: {deadline}.",
    ]
    return [*lines, prompt(bout, able)] if (able := ready(bout, viewer)) else lines


def _named(game: "Mush", bout: Bout, who: FighterId) -> str:
    player = game.referee.pacer.player_of(bout, who)
    away = player is not None and player not in game.post.online
    return game.herald.name_of(who) + " (away)" * away


def _own_order(game: "Mush", bout: Bout, me: FighterId) -> str:
    if bout.pause is not None and (kept := bout.pause.orders.get(me)):
        order: Order | None = Order.from_json(kept[1])
    else:
        order = bout.fight.order_of(me)
    if order is not None:
        return written(bout.mode, order, game.herald.name_of)
    return "none yet" if me in bout.fight.waiting_for() else "none is needed now"


@command("+recap", harmless=True)
def recap(call: Call) -> None:
    """Show again what you missed of a fight in rounds, the last time that you were away."""
    if (missed := call.game.referee.recaps.of(call.actor)) is None:
        raise Refusal("You have missed nothing. +combat/log has whole fights.")
    if call.session is None:
        raise Refusal("+recap must be typed, not run from code.")
    for line in _recap(missed):
        call.game.post.write(call.session, line)


def _recap(missed: Recap) -> list[str]:
    cut = f" ({missed.dropped} earlier lines are left out; see +combat/log)" * bool(missed.dropped)
    return [
        system_line(f"While you were away{cut}:"),
        *missed.lines,
        system_line("That is all that you missed. +recap shows it again."),
    ]


@extensions.CONNECTED
def _catch_up(game: "Mush", player: Obj) -> None:
    if (missed := game.referee.recaps.of(player)) and not missed.shown:
        for session in game.post.sessions(player):
            for line in _recap(missed):
                game.post.write(session, line)
            game.referee.recaps.mark_shown(player)
    bout = game.referee.standpoint(player).bout
    if bout is not None and not bout.fight.timed:
        what = (
            f"the mission {bout.mission.title}" if bout.mission else "a fight that goes in rounds"
        )
        game.post.announce(player, f"You are in {what}.")
        game.post.tell(player, "\n".join(_round(game, bout, player)))


@extensions.part
class Reminders(Watcher):
    def __init__(self, game: "Mush", _: Contents) -> None:
        self.game = game
        game.referee.watchers.append(self)

    def missed(self, player: Obj, bout: Bout, reminder: str) -> None:
        """It takes the place of an unread one, so that a long absence fills no mailbox."""
        game, office = self.game, self.game.part(PostOffice)
        for old in office.sent_by(GOD, player.id):
            if old.subject == _SUBJECT and not old.read:
                office.delete(old)
        if len(office.mailbox(player.id)) < MOST_IN_MAILBOX:
            sender, now = game.world.objects[GOD], game.services.now()
            letter = Letter("", GOD, sender.name, player.name, now, _SUBJECT, reminder)
            office.deliver(letter, player.id, GOD)
