"""Asks the bots of an untimed fight among the world's objects. They think on the reactor."""

from mush.bots.policy import ask
from mush.combat.consent import may_attack
from mush.combat.fighters import FighterRegistry
from mush.combat.manager import FightManager
from mush.combat.room_fight import RoomFight
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.inputs import FighterId, Timeout
from mush.engine.verbs import ArgumentKind


class RoundBots:
    """Bots give their orders before players can. A wait with no player in it takes a segment."""

    def __init__(self, fighters: FighterRegistry, fights: FightManager) -> None:
        self._fighters, self._fights = fighters, fights
        self._asking = False

    def moved(self, room_fight: RoomFight) -> None:
        if room_fight.pause is None and (room_fight.awaited() or _out_of_sight(room_fight)):
            self._ask_all(room_fight)

    def ticked(self, room_fight: RoomFight, fresh: bool) -> None:
        wait = room_fight.fight.waits
        self._ask_all(room_fight)
        unmoved = room_fight.live and not room_fight.fight.timed and room_fight.fight.waits == wait
        if unmoved and not (fresh or room_fight.awaited()):  # Softcode has had its chance.
            self._fights.apply(room_fight, Timeout())

    def _ask_all(self, room_fight: RoomFight) -> None:
        """Ask those of this wait, and of the next if players are in it too or cannot see it."""
        if self._asking:
            return
        fight, prompter = room_fight.fight, room_fight.prompter
        self._asking, first, latest = True, fight.waits, fight.now + SEGMENTS_PER_TURN
        try:
            while room_fight.live and not fight.timed:
                if (who := prompter.next(fight, room_fight.bots)) is None:
                    return
                alone = fight.waits != first and not room_fight.awaited()
                if alone and (fight.now > latest or not _out_of_sight(room_fight)):
                    return
                self._ask(room_fight, who)
        finally:
            self._asking = False

    def _ask(self, room_fight: RoomFight, who: FighterId) -> None:
        order = ask(room_fight.fight, who, room_fight.bots[who], room_fight.thinking)
        if order and (verb := room_fight.mode.verb_for(order.verb)):
            hostile = verb.takes is ArgumentKind.OPPONENT
            order = None if hostile and not may_attack(self._fighters, room_fight, order) else order
        room_fight.prompter.answered(who, self._fights.order_for_bot(room_fight, who, order))


def _out_of_sight(room_fight: RoomFight) -> bool:
    """Whether some player sees nobody who is awaited. A delay would tell that player of them."""
    fight, waiting = room_fight.fight, room_fight.fight.waiting_for()
    eyes = (who for who in fight.members() if room_fight.player_of(who) and room_fight.is_up(who))
    return not all(any(fight.sees(me, who) for who in waiting) for me in eyes)
