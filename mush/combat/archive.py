"""Numbers each fight, seals its dice, and hands what happens in it to the store."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime

import attrs

from mush.combat.listener import Listeners
from mush.combat.modes import GameModes
from mush.combat.retention import Retention
from mush.combat.room_fight import RoomFight
from mush.engine.fight import FightKind, Mode
from mush.engine.history import Entries, FightHistory, package_version
from mush.engine.input_log import InputLog
from mush.engine.inputs import Json
from mush.fight_rows import (
    ArchiveRow,
    DroppedLog,
    FightRow,
    KeptFight,
    KeptFights,
    PageRow,
    RulesRow,
)
from mush.modes import earlier_mode
from mush.world.base_game import BaseGame

HEADINGS = ("Fight", "Began (UTC)", "Room", "Result", "Fighters")
REOPEN_SECONDS = 5 * 60  # For how long after its end a fight can be undone.

_COUNT = "fights"  # A note of the world's: the latest number.
_LOGS = "input_logs"  # Another: the latest id of an input log.
_SWEEP_SECONDS = 3600


class Archive:
    """The game's side of the stored logs of fights."""

    def __init__(
        self, game: BaseGame, modes: GameModes, stored: KeptFights, listeners: Listeners
    ) -> None:
        self._game, self._modes, self.stored, self._listeners = game, modes, stored, listeners
        self._rules_kept: set[str] = set()  # The digests handed to the store since the last sweep.
        self._next_sweep = 0.0
        self._ended: dict[int, float] = {}  # When each did, by number, since about the last sweep.
        self._retention = Retention(game)

    def seal(self, room_fight: RoomFight) -> bool:
        """Number a fight that has begun. Returns whether it has a new seed to commit to."""
        log, fight, world = room_fight.log, room_fight.fight, self._game.world
        if fight.dice.seed == log.sealed:
            return False
        if not log.number:
            if not (fight.begun or fight.fight_kind is FightKind.STAGED):
                return False
            room = world.get(room_fight.room)
            log.number, log.began = world.note(_COUNT, 0) + 1, self._game.services.now()
            log.room = room.name if room else ""
            world.set_note(_COUNT, log.number)
        log.sealed = fight.dice.seed
        return True

    def keep(self, room_fight: RoomFight) -> None:
        """Have the next save bring the archive level with the fight."""
        world, mode = self._game.world, room_fight.mode
        if not room_fight.stored_log.id:
            room_fight.stored_log.id = world.note(_LOGS, 0) + 1
            world.set_note(_LOGS, room_fight.stored_log.id)
        if mode.digest not in self._rules_kept:
            self._rules_kept.add(mode.digest)
            world.changes.archive(mode, lambda: [RulesRow(mode.digest, json.dumps(mode.data()))])
        world.changes.archive(room_fight, lambda: self._rows(room_fight))

    def mode_with(self, digest: str, current: Mode) -> Mode | None:
        """The mode under the data with this digest, if that is kept. Old data is slow to read."""
        if digest == current.digest:
            return current
        modes = self._modes.past
        if digest not in modes and (data := self.stored.rules_of(digest)) is not None:
            modes[digest] = earlier_mode(current, data)
        return modes.get(digest)

    def whole_logs(self, room_fights: Iterable[RoomFight]) -> list[ArchiveRow]:
        """Every step and checkpoint of these fights, for a database that may have none of them."""
        return [row for each in room_fights for row in each.stored_log.all_rows(each.input_log)]

    def sweep(self, live: Iterable[RoomFight]) -> None:
        """Enforce retention, if it is time to."""
        now = self._game.services.monotonic()
        if now < self._next_sweep:
            return
        self._next_sweep, self._rules_kept = now + _SWEEP_SECONDS, set()
        expiry = self._retention.expiry(self._game.world.note(_COUNT, 0))
        not_begun = (each.input_log for each in live if not each.log.number)
        expiry = expiry._replace(spared=frozenset(d for log in not_begun for d in log.digests()))
        self._ended = {n: at for n, at in self._ended.items() if at + REOPEN_SECONDS >= now}
        if self._ended:  # An undo may yet take one up again, and then it needs its steps.
            expiry = expiry._replace(up_to_number=min(expiry.up_to_number, min(self._ended) - 1))
        self._game.world.changes.archive(expiry, lambda: [expiry])

    def _rows(self, room_fight: RoomFight) -> list[ArchiveRow]:
        log, inputs, stored = room_fight.log, room_fight.input_log, room_fight.stored_log
        if not (room_fight.live or log.number):
            dropped = DroppedLog(stored.id)
            stored.ended(dropped=True)
            return [dropped]
        if room_fight.live and not room_fight.idle:
            stored.take_checkpoint(inputs, room_fight.fight, room_fight.mode.version)
        rows = stored.new_rows(inputs)
        if not log.number:
            return rows
        if log.unsaved or log.early:
            rows.append(PageRow(log.number, len(inputs.steps), log.turn_page()))
        ended = None if room_fight.live else self._game.services.now()
        state = (ended, len(log.names), len(log.bystanders), room_fight.mode.digest)
        if ended or state != log.listed_as:
            log.listed_as = state
            header = json.dumps(inputs.header()) if ended else ""
            cast = list(dict.fromkeys(log.objids.values()))
            summary = json.dumps(_summary(room_fight))
            rows.append(
                FightRow(log.number, ended, summary, header, inputs.digests(), cast, stored.id)
            )
        if ended:  # What is said now waits for the commit, so no crash resumes a known seed.
            stored.ended(dropped=False)
            self._ended[log.number] = self._game.services.monotonic()
            self._listeners.revealed(room_fight)
        return rows


def _summary(room_fight: RoomFight) -> Json:
    log, winner = room_fight.log, room_fight.fight.winner
    return {
        "room": log.room,
        "began": log.began,
        "package": package_version(),
        "names": dict(log.names),
        "objids": dict(log.objids),
        "bystanders": list(log.bystanders),
        "winner": log.names.get(winner or "", winner),
    }


def describe(row: FightRow) -> list[str]:
    """A fight's line in a list: number, start, room, result and fighters."""
    summary = json.loads(row.summary)
    bystanders = summary.get("bystanders", ())
    result = f"{summary['winner']} won" if summary["winner"] else "no winner"
    return [
        str(row.number),
        when(summary["began"]),
        summary["room"],
        result if row.ended else "going on",
        ", ".join(n for who, n in summary["names"].items() if who not in bystanders),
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
        Entries(input_log, (line for page in kept.pages for line in page.split("\n"))),
        number=kept.row.number,
        ended=kept.row.ended,
        **{key: summary[key] for key in ("room", "began", "package")},
    )


def so_far(room_fight: RoomFight) -> tuple[KeptFight, InputLog]:
    """What the store may not have yet of a fight that goes on, copied for another thread."""
    log = room_fight.log
    row = FightRow(log.number, None, json.dumps(_summary(room_fight)))
    input_log = attrs.evolve(room_fight.input_log, steps=list(room_fight.input_log.steps))
    pages = [*log.last_pages, *log.unpaged()]
    return KeptFight(row, pages, {}), input_log
