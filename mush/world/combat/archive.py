"""Numbers each fight, seals its dice, and hands what happens in it to the store."""

import json
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import attrs

from mush.engine.chronicle import Chronicle, entries_of, package_version
from mush.engine.fight import Mode
from mush.engine.inputs import Json
from mush.engine.record import Record, seal
from mush.modes import earlier_mode
from mush.world.combat.bout import Bout
from mush.world.combat.retention import Retention
from mush.world.narration import Detail
from mush.world.post import system_line
from mush.world.preferences import detail_of
from mush.world.saved import ArchiveRow, FightRow, KeptFight, PageRow, RulesRow

if TYPE_CHECKING:
    from mush.world.game import Game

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

    def seal(self, bout: Bout) -> None:
        """Commit in public to a seed, before any of its rolls is told."""
        log, seed, world = bout.log, bout.fight.dice.seed, self.game.world
        if seed == log.sealed or not (bout.fight.begun or log.number or bout.mission):
            return
        if not log.number:
            room = world.get(bout.room)
            log.number, log.began = world.note(_COUNT, 0) + 1, self.game.services.now()
            log.room = room.name if room else ""
            world.set_note(_COUNT, log.number)
        log.sealed = seed
        self.game.referee.save_bout(bout.room)
        for member in self.game.referee.members(bout):
            self.game.referee.save(member)
        line = f"Fight {log.number}: dice seal {seal(seed)[:SEAL_DIGITS]}"
        self._tell(bout, line, "Combat.Seal", {"fight": log.number, "seal": seal(seed)})

    def keep(self, bout: Bout) -> None:
        """Have the next save bring the archive level with the fight."""
        if not bout.log.number:
            return
        changes, mode = self.game.world.changes, bout.mode
        if mode.digest not in self._rules_kept:
            self._rules_kept.add(mode.digest)
            changes.archive(mode, lambda: [RulesRow(mode.digest, json.dumps(mode.data()))])
        changes.archive(bout, lambda: self._rows(bout))

    def mode_of(self, stored: Json, current: Mode) -> Mode:
        """The mode under the data that a stored bout last ran with. If that differs, it is slow."""
        digest = Record.from_json(stored["record"]).last_digest()
        if digest == current.digest:
            return current
        modes = self.game.referee.past_modes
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

    def _rows(self, bout: Bout) -> list[ArchiveRow]:
        log, referee = bout.log, self.game.referee
        rows: list[ArchiveRow] = []
        if log.unsaved:
            rows.append(PageRow(log.number, len(bout.record.steps), log.turn_page()))
        ended = None if referee.bouts.get(bout.room) is bout else self.game.services.now()
        state = (ended, len(log.names), bout.mode.digest)
        if ended or state != log.listed_as:
            log.listed_as = state
            record = json.dumps(bout.record.to_json()) if ended else ""
            summary, cast = json.dumps(_summary(bout)), list(dict.fromkeys(log.objids.values()))
            rows.append(FightRow(log.number, ended, summary, record, bout.record.digests(), cast))
        if ended:
            self._reveal(bout)
        return rows

    def _reveal(self, bout: Bout) -> None:
        """Said as the save is taken, so it waits for the commit: no crash resumes a known seed."""
        number, seeds = bout.log.number, [str(seed) for seed in bout.record.seeds()]
        line = f"Fight {number}: dice seed{'s' * (len(seeds) > 1)} {' '.join(seeds)}"
        self._tell(bout, line, "Combat.Seeds", {"fight": number, "seeds": seeds})

    def _tell(self, bout: Bout, line: str, package: str, data: Json) -> None:
        """The room, and any fighter who has left it."""
        post = self.game.post
        fighters = filter(None, map(self.game.world.by_ref, bout.log.objids.values()))
        away = [session for fighter in fighters for session in post.sessions(fighter)]
        away += self.game.herald.gallery(bout)
        for session in dict.fromkeys((*post.sessions_in(bout.room), *away)):
            post.signal(session, package, data)
            # Read out digit by digit, these would drown the fight's first blows.
            listener = session.player if session.screen_reader else None
            if listener is None or detail_of(listener, spoken=True) is not Detail.BRIEF:
                post.write(session, system_line(line))


def _summary(bout: Bout) -> Json:
    log, winner = bout.log, bout.fight.winner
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


def chronicle_from(kept: KeptFight, record: Record | None = None) -> Chronicle:
    """A fight that goes on has no record in the archive, so it must be given. It is slow."""
    summary = json.loads(kept.row.summary)
    record = record or Record.from_json(json.loads(kept.row.record))
    return Chronicle(
        record,
        summary["names"],
        {digest: json.loads(body) for digest, body in kept.rules.items()},
        entries_of(record, (line for page in kept.pages for line in page.split("\n"))),
        number=kept.row.number,
        ended=kept.row.ended,
        **{key: summary[key] for key in ("room", "began", "package")},
    )


def so_far(bout: Bout) -> tuple[KeptFight, Record]:
    """What the store may not have yet of a fight that goes on, copied for another thread."""
    log = bout.log
    row = FightRow(log.number, None, json.dumps(_summary(bout)))
    record = attrs.evolve(bout.record, steps=list(bout.record.steps))
    return KeptFight(row, [*log.last_pages, *(seen.written() for seen in log.unsaved)], {}), record
