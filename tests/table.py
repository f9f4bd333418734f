"""A whole game with a fake clock, fake links and a store in memory."""

import itertools
import json
from concurrent.futures import Future

from twisted.internet.task import Clock

from mush.bots.worker import BotWorker
from mush.fight_rows import (
    CheckpointRow,
    DroppedLog,
    FightRow,
    KeptFight,
    KeptLog,
    PageRow,
    RulesRow,
    StepsRow,
    with_steps,
)
from mush.game.starter import build_starter_world
from mush.net.link import Terminal
from mush.server.config import load_settings
from mush.server.game_server import GameServer
from mush.settings import Settings
from mush.text import plain
from mush.world.saved import Contents

PASSWORD = "plum-tree-42"
_SMALL_BUDGETS = {"softcode__cpu_ms": 25, "softcode__wizard_cpu_ms": 250}  # Runaways end sooner.
EPOCH = 1_800_000_000


class Disk:
    """What has been committed. It outlives a Table, as a database outlives a server."""

    def __init__(self):
        self.objects, self.records, self.journal = {}, {}, []
        self.fights, self.pages, self.rules = {}, {}, {}
        self.steps, self.checkpoints = {}, {}  # By log, then by position.

    def commit(self, batch):
        self.objects |= {row.id: row for row in batch.objects}
        for dbref in batch.destroyed:
            self.objects.pop(dbref, None)
        for kind, key, body in batch.records:
            self.records.setdefault(kind, {})[key] = body
            if body is None:
                del self.records[kind][key]
        self.journal += batch.journal
        for row in batch.archive:  # Nothing expires here.
            if type(row) is FightRow:
                self.fights[row.number] = row
                if row.ended:
                    self.checkpoints.pop(row.log, None)
            elif type(row) is StepsRow:
                self.steps.setdefault(row.log, {})[row.start] = row
            elif type(row) is CheckpointRow:
                self.checkpoints.setdefault(row.log, {})[row.kept] = row
            elif type(row) is DroppedLog:
                self.steps.pop(row.log, None)
                self.checkpoints.pop(row.log, None)
            elif type(row) is PageRow:
                self.pages.setdefault(row.number, []).append(row.lines)
            elif type(row) is RulesRow:
                self.rules[row.digest] = row.body

    def latest(self, *, fighter=None, before=None, limit):
        rows = [row for n, row in sorted(self.fights.items()) if before is None or n < before]
        return [row for row in reversed(rows) if fighter in (None, *row.fighters)][:limit]

    def read(self, number):
        if row := self.fights.get(number):
            if row.record:
                row = row._replace(record=with_steps(row.record, self.steps[row.log].values()))
            return KeptFight(row, self.pages[number], {d: self.rules[d] for d in row.digests})
        return None

    def logs(self, ids):
        return {
            log: KeptLog(
                list(self.steps.get(log, {}).values()),
                sorted(row for row in self.checkpoints.get(log, {}).values() if row.state),
            )
            for log in ids
        }

    def rules_of(self, digest):
        return self.rules.get(digest)

    def load(self):
        return Contents([row for _, row in sorted(self.objects.items())], self.records)


class Player:
    """A client. It is also the Link that the server writes to."""

    def __init__(self, table, address="127.0.0.1", **terminal):
        self.table, self.address = table, address
        self.terminal = Terminal(**{"gmcp": True, **terminal})
        self.raw, self.signals, self.prompts = [], [], []
        self.unsent_bytes = 0
        self.hidden = self.hung_up = self.paused = False
        self.connection = table.server.accept(self)
        self.connection.terminal_changed()
        table.settle()

    def __call__(self, *lines):
        """Type lines, and return what they brought."""
        self.read()
        for line in lines:
            self.connection.line_received(line)
            self.table.settle()
        return self.read()

    def read(self):
        text, self.raw = plain("\n".join(self.raw)), []
        return text

    def received(self, package):
        return [data for name, data in self.signals if name == package]

    def events(self, kind):
        return [event for event in self.received("Combat.Event") if event["type"] == kind]

    @property
    def vitals(self):
        return self.received("Char.Vitals")[-1]

    @property
    def obj(self):
        return self.connection.player

    def drop_link(self):
        self.connection.closed()
        self.table.settle()

    def send(self, text):
        self.raw.append(text)

    def prompt(self, text):
        self.prompts.append(plain(text))

    def gmcp(self, package, data):
        self.signals.append((package, data))

    def cork(self):
        pass

    def uncork(self):
        pass

    def hide_next_line(self):
        self.hidden = True

    def prefer(self, *, colour, charset):
        self.preferred = (colour, charset)

    def pause_reading(self):
        self.paused = True

    def resume_reading(self):
        self.paused = False

    def close(self):
        self.hung_up = True


class Table:
    """Settings are given by dotted key, with __ for the dot: Table(game__permanent_death=True)."""

    def __init__(self, disk=None, started_at=0, **settings):
        self.disk, self.overrides = disk or Disk(), settings
        self.fights = self.disk
        self.reactor = Clock()
        self.reactor.advance(started_at)
        self.unsaved, self.saving, self.stopped = [], True, False
        self._bot_worker, self._digests = BotWorker(), {}
        self._tickets = itertools.count(1)
        chosen = {"server__bench": True, "game__seed": 1, **_SMALL_BUDGETS, **settings}
        pairs = [(key.replace("__", "."), str(value)) for key, value in chosen.items()]
        self.server = GameServer(load_settings(Settings, None, {}, pairs), self, self.disk.load())
        self.game = self.server.game
        if not self.game.world.objects:
            build_starter_world(
                self.game, self.game.passwords.hash(PASSWORD), self.game.data_folder
            )
            self.disk.commit(self.game.world.changes.take())
        self.server.start()
        self.settle()

    def client(self, **how):
        return Player(self, **how)

    def player(self, name, *lines, **how):
        """Log in, creating the character if need be, then type the lines."""
        player = self.client(**how)
        known = name.casefold() in self.game.world.players
        player(f"{'connect' if known else 'create'} {name} {PASSWORD}")
        assert player.obj is not None
        player(*lines)
        return player

    def wizard(self, *lines):
        return self.player("Wizard", *lines)

    def settle(self):
        self.reactor.advance(0)
        while self.saving and self.unsaved:
            ticket, batch = self.unsaved.pop(0)
            self.disk.commit(batch)
            self.server.saving.committed(ticket)
            self.reactor.advance(0)

    def one_call(self):
        """The reactor's next call, without those that it sets off."""
        call = min(self.reactor.calls, key=lambda each: each.getTime())
        self.reactor.calls.remove(call)
        self.reactor.rightNow, call.called = max(self.reactor.rightNow, call.getTime()), 1
        call.func(*call.args)

    def wait(self, seconds):
        self.reactor.advance(seconds)
        self.settle()

    def tick(self, segments=1):
        for _ in range(segments):
            self.wait(self.game.segment_seconds)

    def tick_until(self, done, most=2000):
        for _ in range(most):
            if done():
                return
            self.tick()
        raise AssertionError("it never happened")

    def restart(self, gracefully=False, after=0, **settings):
        """A new server on what was committed: by default, as after kill -9."""
        if gracefully:
            self.server.stop()
            self.settle()
        return type(self)(self.disk, self.monotonic() + after, **{**self.overrides, **settings})

    # The Machine that the server runs on

    def now(self):
        return EPOCH + self.reactor.seconds()

    def monotonic(self):
        return self.reactor.seconds()

    def in_thread(self, work, then, failed):
        try:
            self.reactor.callLater(0, then, work())
        except Exception as error:
            self.reactor.callLater(0, failed, error)

    in_hashing_thread = in_thread

    def start_thread(self, work):
        future = Future()
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        return future

    def think(self, question, then):
        answer = self._bot_worker.answer(question.line(self._digests))
        self.reactor.callLater(0, then, json.loads(json.dumps(answer)))

    def save(self, batch):
        self.unsaved.append((next(self._tickets), batch))
        return self.unsaved[-1][0]

    def read_record(self, kind, key):
        return self.disk.records.get(kind, {}).get(key)

    def read_journal(self, journal, *, subject=None, search=None, limit):
        rows = [
            row
            for row in reversed(self.disk.journal)
            if row.journal == journal
            and (subject is None or row.subject.lower() == subject.lower())
            and (search or "").lower() in f"{row.actor} {row.subject} {row.text}".lower()
        ]
        return rows[:limit]

    def shut_down(self):
        self.stopped = True
