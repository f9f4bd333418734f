"""Looks after a mission under way: prompts, absent players, the result and rewards."""

from collections.abc import Sequence

from mush.combat import careers
from mush.combat.fighters import FighterRegistry
from mush.combat.listener import FightListener, Listeners
from mush.combat.manager import FightManager
from mush.combat.missions.fight import MissionFight
from mush.combat.missions.joining import DESERTED_SECONDS, Missions
from mush.combat.room_fight import RoomFight
from mush.combat.room_rules import RoomRules
from mush.engine.events import Ended, Event
from mush.engine.inputs import Stop
from mush.text import listed
from mush.world.base_game import BaseGame
from mush.world.objects import Obj


class MissionRunner(FightListener):
    """Follows every mission, and does for its players what its rules do not."""

    def __init__(
        self,
        game: BaseGame,
        fighters: FighterRegistry,
        fights: FightManager,
        rules: RoomRules,
        missions: Missions,
        listeners: Listeners,
    ) -> None:
        self._game, self._fighters, self._fights = game, fighters, fights
        self._rules, self._missions, self._listeners = rules, missions, listeners
        # Seconds for which each player has been missed: in all, and while someone minded.
        self._silent: dict[int, tuple[float, float]] = {}

    def _all(self) -> list[MissionFight]:
        return [f for f in self._fighters.room_fights.values() if isinstance(f, MissionFight)]

    def heard(self, obj: Obj) -> None:
        self._silent.pop(obj.id, None)

    def removed(self, obj: Obj) -> None:
        self.heard(obj)
        for room_fight in self._all():
            if room_fight.mission.sides.pop(obj.ref, None) is not None:
                room_fight.mission.own.pop(obj.ref, None)
                self._fighters.save_fight(room_fight.room)

    def ticked(self) -> None:
        for each in [each for each in self._all() if each.pause is None]:
            each.deserted_for = 0 if each.seats else each.deserted_for + self._game.segment_seconds
            if each.deserted_for >= DESERTED_SECONDS:
                self._fights.apply(each, Stop())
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
            self._take_back(room_fight)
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
        for player in room_fight.players():
            if ended.outcome == "stopped":
                result = "is called off, and earns nothing."
            elif ended.winner is None:
                result = f"ends with no winner. {self._pay(room_fight, player)}"
            else:
                verdict = "won" if ended.winner == mission.sides[player.ref] else "lost"
                result = f"is {verdict}. {self._pay(room_fight, player)}"
            text = f"{mission.title} {result.strip()} +mission/start plays again."
            self._listeners.noticed(player, text)

    def _pay(self, room_fight: MissionFight, player: Obj) -> str:
        """It is saved in the batch that ends the fight, so a crash keeps both or neither."""
        mission, mode = room_fight.mission, room_fight.mode
        if mode.career is None or player.ref in mission.paid:
            return ""
        own = mission.own.get(player.ref)
        who = (
            own
            if own is not None and own in room_fight.fight.members()
            else room_fight.seats[player.id][0]
        )
        before = careers.sheet_of(self._game, player, mode)
        after, news = mode.career.reward(before, room_fight.fight, who)
        careers.keep_sheet(self._game, player, mode, after)
        mission.paid[player.ref] = [before, after]
        return news

    def _take_back(self, room_fight: MissionFight) -> None:
        """An undo has reopened it. One who has changed their sheet since is not paid again."""
        paid = room_fight.mission.paid
        for ref, (before, after) in list(paid.items()):
            player = self._game.world.by_ref(ref)
            if (
                player is not None
                and careers.sheet_of(self._game, player, room_fight.mode) == after
            ):
                careers.keep_sheet(self._game, player, room_fight.mode, before)
                del paid[ref]
                self._game.sessions.announce(
                    player, "The mission goes on, so its reward is taken back."
                )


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
