"""Tells each player what they may know of a fight, as text and as GMCP."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from mush.engine.count import segment_of
from mush.engine.events import Clearance, Ended, Event, facts
from mush.engine.inputs import Json
from mush.world.combat.bout import Bout
from mush.world.combat.fair_play import is_private
from mush.world.combat.status_line import status_line
from mush.world.narration import Detail, Narrator, segment_mark
from mush.world.objects import Obj
from mush.world.post import defang
from mush.world.preferences import StatusStyle, detail_of, status_style_of
from mush.world.session import Session

if TYPE_CHECKING:
    from mush.world.game import Game

_USUAL_NAMES = {"stun": "hp", "body": "mp", "end": "mv"}  # Which clients draw gauges from.
_ALIASES = {pre + ours: pre + usual for ours, usual in _USUAL_NAMES.items() for pre in ("", "max")}


def _for_clients(vitals: Mapping[str, int]) -> Json:
    return {**vitals, **{_ALIASES[gauge]: n for gauge, n in vitals.items() if gauge in _ALIASES}}


class Herald:
    def __init__(self, game: "Game", narrator: Narrator) -> None:
        self.game = game
        self.narrator = narrator
        self._vitals: dict[Obj, Mapping[str, int]] = {}  # As last sent.
        self._shown: dict[Obj, object] = {}  # What the last status line said.
        self._stale: dict[Obj, None] = {}
        self.stirred: set[int] = set()  # Where fighters have changed, until the feed has looked.

    def name_of(self, who: str) -> str:
        obj = self.game.world.objects.get(int(who[1:]))
        return defang(obj.name) if obj else "someone"

    def side_name(self, side: str) -> str:
        return self.name_of(side) if self.game.world.by_ref(side) else side

    def report(self, events: Sequence[Event], bout: Bout | None) -> None:
        """With no bout, an event happens wherever its fighter is."""
        referee, post = self.game.referee, self.game.post
        room: Sequence[Session] = ()
        if bout is not None:
            referee.archive.seal(bout)
            self.stirred.add(bout.room)
            room = post.sessions_in(bout.room)
            if bout.spectators:
                room = list(dict.fromkeys((*room, *self.gallery(bout))))
        involved: dict[str | None, None] = {}
        for event in events:
            if event.clearance is Clearance.HOST:
                continue
            involved[event.who] = involved[target := event.involves()] = None
            if event.clearance is not Clearance.ONLOOKER:
                readers = [post.reader_of(referee.obj(who)) for who in (event.who, target) if who]
                self._deliver(event, [s for reader in readers for s in post.sessions(reader)])
            elif bout is not None:
                self._deliver(event, room)
            elif party := event.who or target:
                self._deliver(event, post.sessions_in(referee.obj(party).location))
        for who in filter(None, involved):
            self.refresh(referee.obj(who))
        for watcher in referee.watchers:
            watcher.reported(events, bout)

    def spectators(self, bout: Bout) -> list[Obj]:
        world = self.game.world
        if is_private(world.get(bout.room)):
            return []
        return [player for player in map(world.get, bout.spectators) if player is not None]

    def gallery(self, bout: Bout) -> list[Session]:
        return [s for player in self.spectators(bout) for s in self.game.post.sessions(player)]

    def _deliver(self, event: Event, audience: Sequence[Session]) -> None:
        post = self.game.post
        known: dict[Clearance, Json | None] = {}
        lines: dict[tuple[Clearance, Detail, bool], str | None] = {}
        for session in audience:
            if (player := session.player) is None:
                continue
            clearance = event.clearance_of(post.fighter_of(player).ref)
            detail = detail_of(player, spoken := session.screen_reader)
            if clearance not in known:
                known[clearance] = self._facts(event, clearance)
            if (seen := known[clearance]) is None:
                continue
            if (key := (clearance, detail, spoken)) not in lines:
                seconds = self.game.segment_seconds if "segments" in seen else None
                lines[key] = self.narrator.line(seen, clearance, detail, seconds, spoken)
            if session.wants_signals:
                post.signal(session, "Combat.Event", seen)
            if line := lines[key]:
                post.write(session, line)

    def _facts(self, event: Event, clearance: Clearance) -> Json | None:
        seen = facts(event, clearance, self.name_of)
        if seen is not None and isinstance(event, Ended) and event.winner is not None:
            seen["winner"] = self.side_name(event.winner)
        if seen is not None and "argument" in seen:
            seen["argument"] = defang(seen["argument"])
        return seen

    def refresh(self, player: Obj) -> None:
        """Send the player's vitals if they have changed, and see to their status line."""
        self.stirred.add(player.location)
        player = self.game.post.reader_of(player)
        if sessions := self.game.post.sessions(player):
            fighter = self.game.post.fighter_of(player)
            vitals = self.game.referee.holder(fighter).vitals(fighter.ref)
            if vitals != self._vitals.get(player):
                self._vitals[player] = vitals
                for session in sessions:
                    if session.wants_signals:
                        self.game.post.signal(session, "Char.Vitals", _for_clients(vitals))
            self._stale[player] = None

    def resend(self, fighter: Obj) -> None:
        """Send vitals and a status line, changed or not."""
        self.forget(self.game.post.reader_of(fighter))
        self.refresh(fighter)

    def greet(self, session: Session, player: Obj) -> None:
        fighter = self.game.post.fighter_of(player)
        vitals = self._vitals[player] = self.game.referee.holder(fighter).vitals(fighter.ref)
        self.game.post.signal(session, "Char.Vitals", _for_clients(vitals))

    def forget(self, player: Obj) -> None:
        self._vitals.pop(player, None)
        self._shown.pop(player, None)

    def show_status(self) -> None:
        """One status line for each player whose situation has changed, after their other lines."""
        stale, self._stale = self._stale, {}
        for player in stale:
            style = status_style_of(player)
            if style is StatusStyle.OFF or player not in self.game.post.online:
                continue
            fighter = self.game.post.fighter_of(player)
            fight = self.game.referee.holder(fighter)
            shown = self._vitals[player], fight.outlook(fighter.ref)
            if not (self.game.referee.bout_of(fighter) or fight.status(fighter.ref)["busy"]):
                self._shown.pop(player, None)
            elif style is StatusStyle.PROMPT or shown != self._shown.get(player):
                self._shown[player] = shown
                line = f"{segment_mark(segment_of(fight.now))} {status_line(*shown)}"
                for session in self.game.post.sessions(player):
                    if session.screen_reader:
                        continue
                    if style is StatusStyle.PROMPT:
                        session.prompt = f"{line} > "
                        self.game.post.unsent.add(session)
                    else:
                        self.game.post.write(session, line)
