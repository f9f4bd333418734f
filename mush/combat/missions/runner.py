"""Looks after a mission under way: prompts, absent players, the result and rewards."""

from collections.abc import Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import attrs

from mush.combat import careers
from mush.combat.missions import seats
from mush.combat.missions.seats import mission_of
from mush.combat.room_fight import RoomFight
from mush.engine.events import Ended, Event
from mush.engine.inputs import Stop
from mush.text import listed, paint
from mush.world.objects import Obj
from mush.world.sessions import system_line

if TYPE_CHECKING:
    from mush.game.game import Game

DESERTED_SECONDS = 120


@attrs.define
class _Watch:
    """It is not stored, so after a restart everyone has their full time again."""

    deserted: float = 0  # Seconds with no player.
    wanted_by: set[Obj] = attrs.field(factory=set)
    prompted: dict[Obj, int] = attrs.field(factory=dict)  # For which wait.


class MissionRunner:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._watches: WeakKeyDictionary[RoomFight, _Watch] = WeakKeyDictionary()
        # Seconds for which each player has been missed: in all, and while someone minded.
        self._silent: dict[int, tuple[float, float]] = {}

    def _watch(self, room_fight: RoomFight) -> _Watch:
        return self._watches.setdefault(room_fight, _Watch())

    # Time

    def want(self, room_fight: RoomFight, player: Obj) -> None:
        self._watch(room_fight).wanted_by.add(player)

    def heard(self, player: Obj) -> None:
        self._silent.pop(player.id, None)

    def is_pressed(self, room_fight: RoomFight) -> bool:
        """Whether a deadline runs: another player is kept waiting, or someone wants the room."""
        fights, online = self.game.fights, self.game.sessions.online
        awaited = fights.turn_timer.awaited(room_fight)
        others = (*fights.players(room_fight), *self._watch(room_fight).wanted_by)
        return any(
            p in online and p.location == room_fight.room and p not in awaited for p in others
        )

    def ticked(self) -> None:
        fights = self.game.fights
        for room_fight in [b for b in fights.room_fights.values() if b.mission and b.pause is None]:
            watch = self._watch(room_fight)
            watch.deserted = 0 if room_fight.seats else watch.deserted + self.game.segment_seconds
            if watch.deserted >= DESERTED_SECONDS:
                fights.apply(room_fight, Stop())
            for player in fights.players(room_fight):
                self._miss(room_fight, player)

    def _miss(self, room_fight: RoomFight, player: Obj) -> None:
        game, away = self.game, player not in self.game.sessions.online
        if not (away or seats.ready(room_fight, player)):
            return
        total, minded = self._silent.get(player.id, (0, 0))
        total += game.segment_seconds
        minded += game.segment_seconds * self.is_pressed(room_fight)
        self._silent[player.id] = total, minded
        deadline = game.fights.turn_timer.deadline(room_fight.room)
        longest = max(game.settings.game.mission_idle_seconds, 2 * deadline)
        if total >= longest or minded >= deadline * (1 if away else 2):
            self.heard(player)
            game.fights.missions.leave(player, "has been away too long")

    # Telling

    def brief(self, room_fight: RoomFight, player: Obj) -> None:
        mission = mission_of(room_fight)
        lines = [paint(mission.title, "bold"), mission.briefing, *objectives(room_fight, player)]
        lines.append(f"You command {listed(room_fight.seats[player.id])}. See: help missions")
        self.game.sessions.tell(player, "\n".join(filter(None, lines)))

    def reported(self, events: Sequence[Event], room_fight: RoomFight) -> None:
        """After its events have been told."""
        if ended := next((event for event in events if isinstance(event, Ended)), None):
            self._close(room_fight, ended)
        elif not room_fight.fight.over:
            self._take_back(room_fight)
            self._prompt(room_fight)

    def _prompt(self, room_fight: RoomFight) -> None:
        prompted = self._watch(room_fight).prompted
        for player in () if room_fight.fight.timed else self.game.fights.players(room_fight):
            if (able := seats.ready(room_fight, player)) and prompted.get(
                player
            ) != room_fight.fight.waits:
                first, prompted[player] = player not in prompted, room_fight.fight.waits
                for listener in self.game.fights.listeners:
                    listener.prompting(player, room_fight)
                self.game.sessions.announce(player, prompt(room_fight, able, at_length=first))

    # The end

    def _close(self, room_fight: RoomFight, ended: Ended) -> None:
        mission, fights = mission_of(room_fight), self.game.fights
        for player in fights.players(room_fight):
            if ended.outcome == "stopped":
                result = "is called off, and earns nothing."
            elif ended.winner is None:
                result = f"ends with no winner. {self._pay(room_fight, player)}"
            else:
                verdict = "won" if ended.winner == mission.sides[player.ref] else "lost"
                result = f"is {verdict}. {self._pay(room_fight, player)}"
            text = f"{mission.title} {result.strip()} +mission/start plays again."
            if player in self.game.sessions.online:
                self.game.sessions.announce(player, text)
            else:
                fights.missed_lines.add(player, system_line(text))

    def _pay(self, room_fight: RoomFight, player: Obj) -> str:
        """It is saved in the batch that ends the fight, so a crash keeps both or neither."""
        mission, mode = mission_of(room_fight), room_fight.mode
        if mode.career is None or player.ref in mission.paid:
            return ""
        own = mission.own.get(player.ref)
        who = (
            own
            if own is not None and own in room_fight.fight.members()
            else room_fight.seats[player.id][0]
        )
        before = careers.sheet_of(self.game, player, mode)
        after, news = mode.career.reward(before, room_fight.fight, who)
        careers.keep_sheet(self.game, player, mode, after)
        mission.paid[player.ref] = [before, after]
        return news

    def _take_back(self, room_fight: RoomFight) -> None:
        """An undo has reopened it. One who has changed their sheet since is not paid again."""
        paid = mission_of(room_fight).paid
        for ref, (before, after) in list(paid.items()):
            player = self.game.world.by_ref(ref)
            if player is not None and careers.sheet_of(self.game, player, room_fight.mode) == after:
                careers.keep_sheet(self.game, player, room_fight.mode, before)
                del paid[ref]
                self.game.sessions.announce(
                    player, "The mission goes on, so its reward is taken back."
                )


def objectives(room_fight: RoomFight, player: Obj) -> list[str]:
    mission = mission_of(room_fight)
    mine = mission.sides.get(player.ref, "").casefold()
    labels = [f"  {label}" for side, label in mission.objectives if side.casefold() == mine]
    title = "To win, do any one of these:" if labels[1:] else "To win:"
    return [title, *labels] if labels else []


def prompt(room_fight: RoomFight, able: Sequence[str], at_length: bool = True) -> str:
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
