"""Looks after a mission under way: prompts, absent players, the result and rewards."""

from collections.abc import Sequence

from mush.combat.fighters import FighterRegistry
from mush.combat.listener import FightListener, Listeners
from mush.combat.missions import rewards
from mush.combat.missions.fight import MissionFight
from mush.combat.missions.joining import Missions
from mush.combat.missions.parties import Parties
from mush.combat.room_fight import RoomFight
from mush.combat.room_rules import RoomRules
from mush.engine.events import Ended, Event
from mush.text import listed
from mush.world.base_game import BaseGame
from mush.world.objects import Obj


class MissionRunner(FightListener):
    """Follows every mission, and does for its players what its rules do not."""

    def __init__(
        self,
        game: BaseGame,
        fighters: FighterRegistry,
        rules: RoomRules,
        missions: Missions,
        parties: Parties,
        listeners: Listeners,
    ) -> None:
        self._game, self._fighters, self._parties = game, fighters, parties
        self._rules, self._missions, self._listeners = rules, missions, listeners
        # Seconds for which each player has been missed: in all, and while someone minded.
        self._silent: dict[int, tuple[float, float]] = {}

    def sealed(self, room_fight: RoomFight) -> None:
        if isinstance(room_fight, MissionFight):  # An undo may have reopened it.
            self._parties.changed(room_fight)

    def heard(self, obj: Obj) -> None:
        self._silent.pop(obj.id, None)

    def removed(self, obj: Obj) -> None:
        self.heard(obj)
        self._parties.forget(obj)

    def ticked(self) -> None:
        for each in [each for each in self._fighters.missions() if each.seats and not each.pause]:
            for player in each.players():
                self._miss(each, player)

    def _miss(self, room_fight: MissionFight, player: Obj) -> None:
        game, away = self._game, player not in self._game.sessions.online
        if not (away or room_fight.ready(player)):
            return
        total, minded = self._silent.get(player.id, (0, 0))
        total += game.segment_seconds
        minded += game.segment_seconds * room_fight.deadline_runs()
        self._silent[player.id] = total, minded
        deadline = self._rules.deadline(room_fight.room, mission=True)
        longest = max(game.settings.game.mission_idle_seconds, 2 * deadline)
        if total >= longest or minded >= deadline * (1 if away else 2):
            self.heard(player)
            self._missions.leave(player, "has been away too long")

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        if not isinstance(room_fight, MissionFight):
            return
        if ended := next((event for event in events if isinstance(event, Ended)), None):
            self._close(room_fight, ended)
        elif not room_fight.fight.over:
            rewards.take_back(room_fight)
            self._prompt(room_fight)

    def _prompt(self, room_fight: MissionFight) -> None:
        prompted = room_fight.prompted
        for player in () if room_fight.fight.timed else room_fight.players():
            if (able := room_fight.ready(player)) and prompted.get(
                player
            ) != room_fight.fight.waits:
                first, prompted[player] = player not in prompted, room_fight.fight.waits
                self._listeners.prompting(player, room_fight)
                self._game.sessions.announce(player, prompt(room_fight, able, at_length=first))

    # The end

    def _close(self, room_fight: MissionFight, ended: Ended) -> None:
        mission = room_fight.mission
        self._parties.changed(room_fight)
        for player in room_fight.players():
            self._listeners.unseated(player)
        for player in room_fight.party():
            if ended.outcome == "stopped":
                result = "is called off, and earns nothing."
            elif ended.winner is None:
                result = f"ends with no winner. {rewards.pay(room_fight, player)}"
            else:
                verdict = "won" if ended.winner == mission.sides[player.ref] else "lost"
                result = f"is {verdict}. {rewards.pay(room_fight, player)}"
            text = f"{mission.title} {result.strip()} +mission/start plays again."
            self._listeners.noticed(player, text)


def prompt(room_fight: MissionFight, able: Sequence[str], at_length: bool = True) -> str:
    if cue := room_fight.fight.cue(able[0]):
        return cue
    text = f"Your phase: {listed(able)} can act."
    if not at_length:
        return f"{text} Give {able[0]} an order, or type hint or end."
    others = " select <name> or next chooses another;" * (len(able) > 1)
    return (
        f"{text} Orders go to {able[0]};{others} map shows the ground, hint suggests an order,"
        " and end finishes your phase."
    )
