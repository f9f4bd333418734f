"""Keeps each player's gauges and status line up to date."""

from collections.abc import Mapping
from functools import cache

from mush import tasks
from mush.combat.fighters import FighterRegistry
from mush.display.narration import Narrators
from mush.display.preferences import StatusStyle, status_style_of
from mush.display.status_line import SHOWN, status_line
from mush.engine.inputs import FighterId, Json
from mush.world.objects import Obj
from mush.world.session import Session
from mush.world.sessions import Sessions

_FEW = 8
_USUAL_NAMES = ("hp", "mp", "mv")  # Which stock clients draw their three gauges from.


@cache
def _gauges(keys: tuple[str, ...]) -> tuple[list[str], list[tuple[str, str]]]:
    """The vitals that have a maximum, and the name by which clients know each of the first few."""
    names = [name for name in keys if f"max{name}" in keys]
    pairs = list(zip(_USUAL_NAMES, names, strict=False))
    return names, [(pre + usual, pre + ours) for pre in ("", "max") for usual, ours in pairs]


def _for_clients(vitals: Mapping[str, int]) -> Json:
    names, aliases = _gauges(tuple(vitals))
    return {**{usual: vitals[ours] for usual, ours in aliases}, **vitals, "gauges": names}


class StatusUpdates:
    """Remembers what each player was last shown, and sends what has changed."""

    def __init__(self, sessions: Sessions, fighters: FighterRegistry, narrators: Narrators) -> None:
        self._sessions, self._fighters, self._narrators = sessions, fighters, narrators
        self._vitals: dict[Obj, Mapping[str, int]] = {}  # As last sent.
        self._shown: dict[Obj, object] = {}  # What the last status line said.
        self._stale: dict[Obj, bool] = {}  # True if even an unchanged prompt is due.
        self.dirty: set[int] = set()  # Where fighters have changed, until the feed has looked.

    def refresh(self, player: Obj, involved: bool = True) -> None:
        """Have `show` see to the player's vitals and status line.

        One who is not involved gets no prompt unless it is new, as it could betray a hidden deed.
        """
        mission = self._fighters.seated(player)
        self.dirty.add(mission.key if mission else player.location)
        if (player := self._sessions.reader_of(player)) in self._sessions.online:
            self._stale[player] = involved or self._stale.get(player, False)

    def greet(self, session: Session, player: Obj) -> None:
        _, fight, _, who = self._fighters.controlled(self._sessions.fighter_of(player), False)
        vitals = self._vitals[player] = fight.vitals(who)
        self._sessions.signal(session, "Char.Vitals", _for_clients(vitals))

    def forget(self, player: Obj) -> None:
        self._vitals.pop(player, None)
        self._shown.pop(player, None)

    def show_other(self, player: Obj, who: FighterId) -> None:
        """Show the status line of a fighter of theirs who is not the chosen one, and can act."""
        room_fight, fight, mode, chosen = self._fighters.controlled(player, False)
        if who == chosen or who not in fight.waiting_for():
            return
        if status_style_of(player) is not StatusStyle.OFF:
            mark = self._narrators[mode.rules].mark_at(fight.now)
            line = status_line(fight.vitals(who), (room_fight or fight).status(who), who)
            for session in self._sessions.of(player):
                if not session.screen_reader:
                    self._sessions.write(session, f"{mark} {line}")

    def show(self) -> None:
        """Send vitals and one status line to each player whose situation has changed.

        They follow all else, as their place among events would tell of steps taken out of sight.
        """
        if not self._stale:
            return
        stale, self._stale = self._stale, {}
        sessions, off, as_prompt = self._sessions, StatusStyle.OFF, StatusStyle.PROMPT
        crowded = len(stale) > _FEW
        for player, involved in stale.items():
            if crowded:
                tasks.check_segment()
            if not (connected := sessions.online.get(player)):
                continue
            fighter = sessions.fighter_of(player)
            room_fight, fight, mode, who = self._fighters.controlled(fighter, False)
            if (vitals := fight.vitals(who)) != self._vitals.get(player):
                self._vitals[player] = vitals
                for session in connected:
                    if session.wants_signals:
                        sessions.signal(session, "Char.Vitals", _for_clients(vitals))
            if (style := status_style_of(player)) is off:
                continue
            status, name = (room_fight or fight).status(who), "" if who == fighter.ref else who
            shown = vitals, status[:SHOWN], name
            if not (status.busy or (room_fight and not room_fight.idle)):
                self._shown.pop(player, None)
            elif (involved and style is as_prompt) or shown != self._shown.get(player):
                self._shown[player] = shown
                mark = self._narrators[mode.rules].mark_at(fight.now)
                line = f"{mark} {status_line(vitals, status, name)}"
                for session in connected:
                    if session.screen_reader:
                        continue
                    if style is as_prompt:
                        session.prompt = f"{line} > "
                        sessions.unsent.add(session)
                    else:
                        sessions.write(session, line)
