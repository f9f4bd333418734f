"""Looks after a mission under way: prompts, absent players, the result and rewards."""

from collections.abc import Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import attrs

from mush.engine.events import Ended, Event
from mush.engine.inputs import Stop
from mush.text import listed, paint
from mush.world.combat import careers
from mush.world.combat import mission_seats as seats
from mush.world.combat.bout import Bout
from mush.world.combat.mission_seats import mission_of
from mush.world.objects import Obj
from mush.world.post import system_line

if TYPE_CHECKING:
    from mush.world.game import Game

DESERTED_SECONDS = 120


@attrs.define
class _Watch:
    """It is not stored, so after a restart everyone has their full time again."""

    deserted: float = 0  # Seconds with no player.
    wanted_by: set[Obj] = attrs.field(factory=set)
    prompted: dict[Obj, int] = attrs.field(factory=dict)  # For which wait.


class Steward:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._watches: WeakKeyDictionary[Bout, _Watch] = WeakKeyDictionary()
        # Seconds for which each player has been missed: in all, and while someone minded.
        self._silent: dict[int, tuple[float, float]] = {}

    def _watch(self, bout: Bout) -> _Watch:
        return self._watches.setdefault(bout, _Watch())

    # Time

    def want(self, bout: Bout, player: Obj) -> None:
        self._watch(bout).wanted_by.add(player)

    def heard(self, player: Obj) -> None:
        self._silent.pop(player.id, None)

    def is_pressed(self, bout: Bout) -> bool:
        """Whether a deadline runs: another player is kept waiting, or someone wants the room."""
        referee, online = self.game.referee, self.game.post.online
        awaited = referee.pacer.awaited(bout)
        others = (*referee.players(bout), *self._watch(bout).wanted_by)
        return any(p in online and p.location == bout.room and p not in awaited for p in others)

    def ticked(self) -> None:
        referee = self.game.referee
        for bout in [b for b in referee.bouts.values() if b.mission and b.pause is None]:
            watch = self._watch(bout)
            watch.deserted = 0 if bout.seats else watch.deserted + self.game.segment_seconds
            if watch.deserted >= DESERTED_SECONDS:
                referee.apply(bout, Stop())
            for player in referee.players(bout):
                self._miss(bout, player)

    def _miss(self, bout: Bout, player: Obj) -> None:
        game, away = self.game, player not in self.game.post.online
        if not (away or seats.ready(bout, player)):
            return
        total, minded = self._silent.get(player.id, (0, 0))
        total += game.segment_seconds
        minded += game.segment_seconds * self.is_pressed(bout)
        self._silent[player.id] = total, minded
        deadline = game.referee.pacer.deadline(bout.room)
        longest = max(game.settings.game.mission_idle_seconds, 2 * deadline)
        if total >= longest or minded >= deadline * (1 if away else 2):
            self.heard(player)
            game.referee.missions.leave(player, "has been away too long")

    # Telling

    def brief(self, bout: Bout, player: Obj) -> None:
        mission = mission_of(bout)
        lines = [paint(mission.title, "bold"), mission.briefing, *objectives(bout, player)]
        lines.append(f"You command {listed(bout.seats[player.id])}. See: help missions")
        self.game.post.tell(player, "\n".join(filter(None, lines)))

    def reported(self, events: Sequence[Event], bout: Bout) -> None:
        """After its events have been told."""
        if ended := next((event for event in events if isinstance(event, Ended)), None):
            self._close(bout, ended)
        elif not bout.fight.over:
            self._take_back(bout)
            self._prompt(bout)

    def _prompt(self, bout: Bout) -> None:
        prompted = self._watch(bout).prompted
        for player in () if bout.fight.timed else self.game.referee.players(bout):
            if (able := seats.ready(bout, player)) and prompted.get(player) != bout.fight.waits:
                first, prompted[player] = player not in prompted, bout.fight.waits
                for watcher in self.game.referee.watchers:
                    watcher.prompting(player, bout)
                self.game.post.announce(player, prompt(bout, able, at_length=first))

    # The end

    def _close(self, bout: Bout, ended: Ended) -> None:
        mission, referee = mission_of(bout), self.game.referee
        for player in referee.players(bout):
            if ended.outcome == "stopped":
                result = "is called off, and earns nothing."
            elif ended.winner is None:
                result = f"ends with no winner. {self._pay(bout, player)}"
            else:
                verdict = "won" if ended.winner == mission.sides[player.ref] else "lost"
                result = f"is {verdict}. {self._pay(bout, player)}"
            text = f"{mission.title} {result.strip()} +mission/start plays again."
            if player in self.game.post.online:
                self.game.post.announce(player, text)
            else:
                referee.recaps.add(player, system_line(text))

    def _pay(self, bout: Bout, player: Obj) -> str:
        """It is saved in the batch that ends the fight, so a crash keeps both or neither."""
        mission, mode = mission_of(bout), bout.mode
        if mode.career is None or player.ref in mission.paid:
            return ""
        own = mission.own.get(player.ref)
        who = own if own is not None and own in bout.fight.members() else bout.seats[player.id][0]
        before = careers.sheet_of(self.game, player, mode)
        after, news = mode.career.reward(before, bout.fight, who)
        careers.keep_sheet(self.game, player, mode, after)
        mission.paid[player.ref] = [before, after]
        return news

    def _take_back(self, bout: Bout) -> None:
        """An undo has reopened it. One who has changed their sheet since is not paid again."""
        paid = mission_of(bout).paid
        for ref, (before, after) in list(paid.items()):
            player = self.game.world.by_ref(ref)
            if player is not None and careers.sheet_of(self.game, player, bout.mode) == after:
                careers.keep_sheet(self.game, player, bout.mode, before)
                del paid[ref]
                self.game.post.announce(player, "The mission goes on, so its reward is taken back.")


def objectives(bout: Bout, player: Obj) -> list[str]:
    mission = mission_of(bout)
    mine = mission.sides.get(player.ref, "").casefold()
    labels = [f"  {label}" for side, label in mission.objectives if side.casefold() == mine]
    title = "To win, do any one of these:" if labels[1:] else "To win:"
    return [title, *labels] if labels else []


def prompt(bout: Bout, able: Sequence[str], at_length: bool = True) -> str:
    if cue := bout.fight.cue(able[0]):
        return cue
    text = f"Your phase: {listed(able)} can act."
    if not at_length:
        return f"{text} Give {able[0]} an order, or type hint or end."
    others = " select <name> or next chooses another;" * (len(able) > 1)
    return (
        f"{text} Orders go to {able[0]};{others} map shows the ground, hint suggests an order,"
        " and end finishes your phase."
    )
