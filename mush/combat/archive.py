"""Numbers each fight, seals its dice, and hands what happens in it to the store."""

import json
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import attrs

from mush.combat.retention import Retention
from mush.combat.room_fight import RoomFight
from mush.display.narration import Detail
from mush.display.preferences import detail_of
from mush.engine.fight import Mode
from mush.engine.history import FightHistory, entries_of, package_version
from mush.engine.input_log import InputLog, seal
from mush.engine.inputs import Json
from mush.modes import earlier_mode
from mush.world.saved import ArchiveRow, FightRow, KeptFight, PageRow, RulesRow
from mush.world.sessions import system_line

if TYPE_CHECKING:
    from mush.game.game import Game

SEAL_DIGITS = 32  # As many as fit on a line. GMCP has all 64.
HEADINGS = ("Fight", "Began (UTC)", "Room", "Result", "Fighters")

_COUNT = "fights"  # A note of the world's: the latest number.
_SWEEP_SECONDS = 3600


class Archive:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._rules_kept: set[str] = set()  # The digests handed to the store since the last sweep.
        self._next_sweep = 0.0
        self._retention = Retention(game)

    def seal(self, room_fight: RoomFight) -> None:
        """Commit in public to a seed, before any of its rolls is told."""
        log, seed, world = room_fight.log, room_fight.fight.dice.seed, self.game.world
        if seed == log.sealed or not (room_fight.fight.begun or log.number or room_fight.mission):
            return
        if not log.number:
            room = world.get(room_fight.room)
            log.number, log.began = world.note(_COUNT, 0) + 1, self.game.services.now()
            log.room = room.name if room else ""
            world.set_note(_COUNT, log.number)
        log.sealed = seed
        self.game.fights.save_fight(room_fight.room)
        for member in self.game.fights.members(room_fight):
            self.game.fights.save(member)
        line = f"Fight {log.number}: dice seal {seal(seed)[:SEAL_DIGITS]}"
        self._tell(room_fight, line, "Combat.Seal", {"fight": log.number, "seal": seal(seed)})

    def keep(self, room_fight: RoomFight) -> None:
        """Have the next save bring the archive level with the fight."""
        if not room_fight.log.number:
            return
        changes, mode = self.game.world.changes, room_fight.mode
        if mode.digest not in self._rules_kept:
            self._rules_kept.add(mode.digest)
            changes.archive(mode, lambda: [RulesRow(mode.digest, json.dumps(mode.data()))])
        changes.archive(room_fight, lambda: self._rows(room_fight))

    def mode_of(self, stored: Json, current: Mode) -> Mode:
        """The mode with the data that a stored fight last ran under. Old data is slow to read."""
        digest = InputLog.from_json(stored["record"]).last_digest()
        if digest == current.digest:
            return current
        modes = self.game.fights.past_modes
        if digest not in modes:
            kept = self.game.services.fights.read(stored["log"]["number"])
            if kept is None or digest not in kept.rules:
                return current
            modes[digest] = earlier_mode(current, kept.rules[digest])
        return modes[digest]

    def sweep(self) -> None:
        """Enforce retention, if it is time to."""
        now = self.game.services.monotonic()
        if now < self._next_sweep:
            return
        self._next_sweep, self._rules_kept = now + _SWEEP_SECONDS, set()
        expiry = self._retention.expiry(self.game.world.note(_COUNT, 0))
        self.game.world.changes.archive(expiry, lambda: [expiry])

    def _rows(self, room_fight: RoomFight) -> list[ArchiveRow]:
        log, fights = room_fight.log, self.game.fights
        rows: list[ArchiveRow] = []
        if log.unsaved:
            rows.append(PageRow(log.number, len(room_fight.input_log.steps), log.turn_page()))
        ended = (
            None
            if fights.room_fights.get(room_fight.room) is room_fight
            else self.game.services.now()
        )
        state = (ended, len(log.names), room_fight.mode.digest)
        if ended or state != log.listed_as:
            log.listed_as = state
            input_log = json.dumps(room_fight.input_log.to_json()) if ended else ""
            summary, cast = (
                json.dumps(_summary(room_fight)),
                list(dict.fromkeys(log.objids.values())),
            )
            rows.append(
                FightRow(
                    log.number, ended, summary, input_log, room_fight.input_log.digests(), cast
                )
            )
        if ended:
            self._reveal(room_fight)
        return rows

    def _reveal(self, room_fight: RoomFight) -> None:
        """Said as the save is taken, so it waits for the commit: no crash resumes a known seed."""
        number, seeds = room_fight.log.number, [str(seed) for seed in room_fight.input_log.seeds()]
        line = f"Fight {number}: dice seed{'s' * (len(seeds) > 1)} {' '.join(seeds)}"
        self._tell(room_fight, line, "Combat.Seeds", {"fight": number, "seeds": seeds})

    def _tell(self, room_fight: RoomFight, line: str, package: str, data: Json) -> None:
        """The room, and any fighter who has left it."""
        sessions = self.game.sessions
        fighters = filter(None, map(self.game.world.by_ref, room_fight.log.objids.values()))
        away = [session for fighter in fighters for session in sessions.of(fighter)]
        away += self.game.presenter.gallery(room_fight)
        for session in dict.fromkeys((*sessions.in_room(room_fight.room), *away)):
            sessions.signal(session, package, data)
            # Read out digit by digit, these would drown the fight's first blows.
            listener = session.player if session.screen_reader else None
            if listener is None or detail_of(listener, spoken=True) is not Detail.BRIEF:
                sessions.write(session, system_line(line))


def _summary(room_fight: RoomFight) -> Json:
    log, winner = room_fight.log, room_fight.fight.winner
    return {
        "room": log.room,
        "began": log.began,
        "package": package_version(),
        "names": dict(log.names),
        "objids": dict(log.objids),
        "winner": log.names.get(winner or "", winner),
    }


def describe(row: FightRow) -> list[str]:
    """A fight's line in a list: number, start, room, result and fighters."""
    summary = json.loads(row.summary)
    result = f"{summary['winner']} won" if summary["winner"] else "no winner"
    return [
        str(row.number),
        when(summary["began"]),
        summary["room"],
        result if row.ended else "going on",
        ", ".join(summary["names"].values()),
    ]


def when(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M}"


def fighters_in(row: FightRow, objid: str) -> list[str]:
    """Those that an object was, or commanded. A dbref may since have become someone else's."""
    objids: dict[str, str] = json.loads(row.summary)["objids"]
    return [who for who, known in objids.items() if known == objid]


def history_from(kept: KeptFight, input_log: InputLog | None = None) -> FightHistory:
    """A fight that goes on has no record in the archive, so it must be given. It is slow."""
    summary = json.loads(kept.row.summary)
    input_log = input_log or InputLog.from_json(json.loads(kept.row.record))
    return FightHistory(
        input_log,
        summary["names"],
        {digest: json.loads(body) for digest, body in kept.rules.items()},
        entries_of(input_log, (line for page in kept.pages for line in page.split("\n"))),
        number=kept.row.number,
        ended=kept.row.ended,
        **{key: summary[key] for key in ("room", "began", "package")},
    )


def so_far(room_fight: RoomFight) -> tuple[KeptFight, InputLog]:
    """What the store may not have yet of a fight that goes on, copied for another thread."""
    log = room_fight.log
    row = FightRow(log.number, None, json.dumps(_summary(room_fight)))
    input_log = attrs.evolve(room_fight.input_log, steps=list(room_fight.input_log.steps))
    return KeptFight(
        row, [*log.last_pages, *(seen.written() for seen in log.unsaved)], {}
    ), input_log
