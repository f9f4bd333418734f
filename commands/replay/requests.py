"""Who may have a replay, the workers that make them, and the pages that wait to be fetched."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

from commands.core import extensions
from commands.core.call import Call, Refusal
from mush.combat import archive
from mush.engine.inputs import Json
from mush.fight_rows import KeptFight
from mush.modes import mode_missing
from mush.world.duties import Duty, may
from mush.world.objects import Obj
from mush.world.saved import Contents
from mush.world.session import Session

if TYPE_CHECKING:
    from commands.core.mush import Mush

PACKAGE = "Combat.Replay"
MOST_WORKERS, MOST_SECONDS, KEPT_SECONDS = 2, 90, 120
MOST_STORED = 4_000_000  # Characters of a fight's record and log.
_LONGEST_PAGE = 100_000
_BACKLOG_SHARE = 8  # Escaping can double a page, and the live game needs the rest.
_WORKER = "commands.replay.worker"

_Then = Callable[[Json], None]


@attrs.define(eq=False)
class _Job:
    cancel: Callable[[], None] = lambda: None


@attrs.frozen
class _Reel:
    number: int
    pages: list[str]
    until: float  # Monotonic time.


@extensions.part
class Replays:
    def __init__(self, game: "Mush", _: Contents) -> None:
        self.game = game
        self._screens: set[Session] = set()  # Those that can play one.
        self._jobs: dict[Obj, _Job] = {}
        self._reels: dict[Obj, _Reel] = {}

    def subscribe(self, session: Session, wanted: bool) -> None:
        if wanted:
            self._screens = {session, *self._screens.intersection(self.game.services.connections)}
        else:
            self._screens.discard(session)

    def plays_on(self, session: Session | None) -> bool:
        return session in self._screens

    def forget(self, player: Obj) -> None:
        self._reels.pop(player, None)
        if job := self._jobs.pop(player, None):
            job.cancel()

    def refuse(self, call: Call, problem: str) -> None:
        call.tell(problem)
        if call.session is not None and self.plays_on(call.session):
            self.game.sessions.signal(call.session, PACKAGE, {"problem": problem})

    def _going_on(self, number: int) -> str | None:
        live = any(
            room_fight.log.number == number
            for room_fight in self.game.fighters.room_fights.values()
        )
        return _unfinished(number) if live else None

    def make(
        self, call: Call, number: int | None, view: str, moment: int | None, then: _Then
    ) -> None:
        """With no number, their last fight. `then` gets the worker's answer, if there is one."""
        fights, objid = self.game.services.fights, call.actor.objid
        is_gm = may(call.actor, Duty.FIGHTS)

        def read() -> tuple[KeptFight, list[str], str] | str:
            wanted = number
            if wanted is None:
                rows = fights.latest(fighter=None if is_gm else objid, limit=20)
                if (wanted := next((row.number for row in rows if row.ended), None)) is None:
                    return "There is no finished fight of yours in the log."
            kept = fights.read(wanted)
            mine = archive.fighters_in(kept.row, objid) if kept else []
            if kept is None or not (is_gm or mine):
                return f"There is no fight {wanted}{'' if is_gm else ' of yours'} in the log."
            if kept.row.ended is None:
                return _unfinished(wanted)
            if len(kept.row.record) + sum(map(len, kept.pages)) > MOST_STORED:
                return f"Fight {wanted} is too long to replay. Read it: +combat/log {wanted}"
            mode = json.loads(kept.row.record)["mode"]
            return mode_missing(mode) or (kept, mine, mode)

        def start(found: tuple[KeptFight, list[str], str] | str) -> None:
            if isinstance(found, str):
                self.refuse(call, found)
                return
            kept, mine, mode = found
            if problem := self._going_on(kept.row.number) or self._busy(call.actor):
                self.refuse(call, problem)
                return
            confined = bool(mine) and self.game.gm.may_reopen(kept.row.number)
            reader = {"fighters": mine, "is_gm": is_gm, "confined": confined}
            asked = {"reader": reader, "view": view, "moment": moment}
            self._run(call, kept.row.number, self._request(kept, mode) | asked, then)

        call.later(read, start)

    def _busy(self, player: Obj) -> str | None:
        if player in self._jobs:
            return "Your last replay is still being made. Wait for it."
        if len(self._jobs) >= MOST_WORKERS:
            return "Other replays are being made. Try again in a moment."
        return None

    def _request(self, kept: KeptFight, mode: str) -> Json:
        game = self.game
        return {
            "row": list(kept.row[:4]),
            "pages": list(kept.pages),
            "rules": dict(kept.rules),
            "digest": game.mode_named(mode).digest,
            "folder": game.data_folder and str(game.data_folder),
            "reworded": {game.mode.rules: game.presenter.narrator.rewordings()},
            "seconds": game.segment_seconds,
        }

    def _run(self, call: Call, number: int, request: Json, then: _Then) -> None:
        player, services, job = call.actor, self.game.services, _Job()

        def finish(answer: Json | None) -> None:
            if self._jobs.get(player) is not job:
                return
            del self._jobs[player]
            failed = f"Fight {number} could not be replayed. Read it: +combat/log {number}"
            answer = answer or {"problem": failed}
            if problem := self._going_on(number) or answer.get("problem"):  # An undo, meanwhile.
                self.refuse(call, problem)
                return
            try:
                then(answer)
            except Refusal as refusal:
                self.refuse(call, str(refusal))

        def give_up() -> None:
            if self._jobs.get(player) is job:
                job.cancel()
                finish({"problem": f"Fight {number} took too long to replay. Try again later."})

        job.cancel = services.run_module(_WORKER, request, finish)
        self._jobs[player] = job
        services.later(MOST_SECONDS, give_up)

    def offer(self, session: Session, answer: Json) -> None:
        """Send what the replay is, with its first page."""
        if (player := session.player) is None:
            return
        size = min(self.game.settings.limits.backlog_bytes // _BACKLOG_SHARE, _LONGEST_PAGE)
        text, about, services = answer["text"], answer["about"], self.game.services
        pages = [text[at : at + size] for at in range(0, len(text), size)]
        self._reels[player] = _Reel(about["fight"], pages, services.monotonic() + KEPT_SECONDS)
        self.turn_to(session, 1, about)
        services.later(KEPT_SECONDS + 1, self._sweep)

    def _sweep(self) -> None:
        now = self.game.services.monotonic()
        self._reels = {player: reel for player, reel in self._reels.items() if reel.until > now}

    def turn_to(self, session: Session, page: object, about: Json | None = None) -> None:
        if (player := session.player) is None:
            return
        reel, sent = self._reels.get(player), Json()
        if reel is None:
            sent["problem"] = "That replay is no longer kept. Open it again: +combat/replay <fight>"
        elif problem := self._going_on(reel.number):
            sent["problem"] = problem
        elif type(page) is not int or not 1 <= page <= len(reel.pages):
            sent["problem"] = f"The pages of that replay run from 1 to {len(reel.pages)}."
        else:
            sent = {"fight": reel.number, **(about or {}), "page": page, "pages": len(reel.pages)}
            sent["text"] = reel.pages[page - 1]
            if page == len(reel.pages):
                del self._reels[player]
        self.game.sessions.signal(session, PACKAGE, sent)


def _unfinished(number: int) -> str:
    return f"Fight {number} is still going on. Try again when it is over."


@extensions.DISCONNECTED
def _forget(game: "Mush", player: Obj) -> None:
    game.part(Replays).forget(player)
