"""Kills a busy server at random moments, and checks what it left against what it had confirmed.

The test and benchmarks/crash.py share it. A broken promise raises AssertionError.
"""

import contextlib
import itertools
import re
import signal
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from commands.character.accounts import LEDGER, Accounts
from commands.character.spending import derive_stats
from commands.hero import hero_view
from mush.cli._stopped import stopped_game
from mush.engine.count import SEGMENTS_PER_TURN, moment_of
from mush.game import armoury
from mush.settings import Settings
from mush.world.base_game import AUDIT
from mush.world.objects import Kind
from tests.live import Server

AWARD = 500
FIGHTERS, PASSERS, COLLECTOR = ("Ann", "Bo"), ("Eve", "Fay", "Gus"), "Cy"
PURCHASES = ("END 2", "STUN 1", "COM 2", "PRE 1", "INT 1", "EGO 1")
WRITINGS = {
    "posts": "+bbpost News/Title={}",
    "requests": "+request Title={}",
    "poses in scenes": ":writes {}",
    "powers' names": "+power/new Blast=4\r\n+power/name {}",
}
MOST_REQUESTS = 9
EVERY_LINE = 10**6
TURNS_OF_PLAY = 2.5  # At most, before a kill.


class Trial:
    """One game in `folder`. Each `kill` starts from what the last one left."""

    def __init__(self, folder, random, segment_seconds):
        self._folder, self._random, self._segment_seconds = folder, random, segment_seconds
        self._serial = itertools.count()
        self._clubs = Counter()  # Granted, by name.
        self._rooms = set()
        self._bought = {}  # By buyer.
        self._written = set()  # A word from each post, request, pose and draft.
        self._holder = 0  # Of the phaser, among the passers.
        self._saved_moment = None
        self.confirmed = Counter()
        self.segments_lost = []
        self._found()

    def _server(self):
        pace = str(self._segment_seconds)
        return Server(self._folder, "--bench", "--no-web", "--segment-seconds", pace)

    def _found(self):
        with self._server() as server:
            wizard = server.wizard()
            ann, bo, *_ = (server.player(name) for name in (*FIGHTERS, *PASSERS, COLLECTOR))
            wizard(*(f"@setstat {n}/{s}=900" for n in FIGHTERS for s in ("STUN", "BODY", "END")))
            wizard(f"@grant {PASSERS[0]}=phaser", "+bbnewgroup News")
            ann("arena"), bo("arena"), ann("strike/repeat Bo")
            ann.read_until(lambda: ann.events("attack"))
            assert server.stop() == 0

    def kill(self):
        buyer = f"Buyer{next(self._serial)}"
        with ThreadPoolExecutor(6) as threads, self._server() as server:
            passers = [server.player(name, "connect") for name in PASSERS]
            wizard, shopper = server.wizard(), server.player(buyer)
            writer = server.player(f"Writer{next(self._serial)}")
            writer("vault", "+scene/stop", "+scene/start")
            wizard(f"@award {buyer}={AWARD}/To spend")
            ann, _ = (server.player(name, "connect") for name in FIGHTERS)
            self._check_resumption(ann)
            # A grant to a fighter saves the fight, which would hide a missed save of the Turn.
            granted = self._random.choice((COLLECTOR, COLLECTOR, "Bo"))
            roles = [
                threads.submit(_until_cut_off, ann.read_to_end),
                threads.submit(_until_cut_off, self._keep_fighting, ann),
                threads.submit(_until_cut_off, self._build_and_grant, wizard, granted),
                threads.submit(_until_cut_off, _buy, shopper),
                threads.submit(_until_cut_off, self._write, writer),
                threads.submit(_until_cut_off, self._pass_the_phaser, passers),
            ]
            turn = SEGMENTS_PER_TURN * self._segment_seconds
            time.sleep(self._random.uniform(0, TURNS_OF_PLAY * turn))
            assert server.stop(signal.SIGKILL) == -signal.SIGKILL, server.log
            for role in roles:
                role.result()
            assert "Traceback" not in server.log and "A fault" not in server.log, server.log
        rooms = re.findall(r"(Room\d+) created", wizard.text)
        clubs = wizard.text.count("Granted CLUB")
        self._bought[buyer] = re.findall(r"(Bought \w+ \d+ to \d+) for", shopper.text)
        self._rooms.update(rooms)
        self._clubs[granted] += clubs
        passes = sum(each.text.count("You gave phaser") for each in passers)
        self.confirmed.update(
            rooms=len(rooms), grants=clubs, purchases=len(self._bought[buyer]), gifts=passes
        )
        self._check(passes, _moment(ann.events("attack")[-1]))

    def finish(self):
        """The last kill has had no restart yet."""
        with self._server() as server:
            self._check_resumption(server.player("Ann", "connect"))

    def _keep_fighting(self, ann):
        """A fight ends if nobody is hurt and nobody gives an order."""
        while True:
            ann.send("strike/repeat Bo")
            time.sleep(3 * self._segment_seconds)

    def _build_and_grant(self, wizard, granted):
        while True:
            n = next(self._serial)
            wizard(f"@dig Room{n}=in{n},out{n}")
            wizard(f"@grant {granted}=club")
            time.sleep(0.02)

    def _write(self, writer):
        for _ in range(MOST_REQUESTS):
            for kind, line in WRITINGS.items():
                writer(line.format(word := f"word{next(self._serial)}x"))
                self._written.add(word)
                self.confirmed[kind] += 1
                time.sleep(0.03)

    def _pass_the_phaser(self, passers):
        for turn in itertools.count(self._holder):
            passers[turn % len(passers)](f"give {PASSERS[(turn + 1) % len(passers)]}=phaser")
            time.sleep(0.01)

    def _check_resumption(self, ann):
        assert "take over again" in ann.text, "the fight did not resume"
        ann.read_until(lambda: ann.events("attack"))
        if self._saved_moment is not None:
            skipped = _moment(ann.events("attack")[0]) - self._saved_moment
            assert 0 <= skipped <= SEGMENTS_PER_TURN, f"it resumed {skipped} segments from its save"

    def _check(self, passes, last_blow):
        """On a copy, so that the next server is the one to meet what the crash left."""
        copy = self._folder / "copy.db"
        for suffix in ("", "-wal"):
            left = self._folder / f"mush.db{suffix}"
            (self._folder / f"copy.db{suffix}").write_bytes(left.read_bytes())
        with stopped_game(str(copy), Settings(), writing=False) as game:
            named = {obj.name: obj for obj in game.world.objects.values()}
            self._check_rooms(game, named)
            self._check_grants(game, named)
            self._check_phaser(game, named, passes)
            for buyer, bought in self._bought.items():
                _check_purchases(game, named[buyer], bought, named[COLLECTOR])
            room_fight = game.fighters.room_fight_of(named["Ann"])
            assert room_fight and room_fight is game.fighters.room_fight_of(named["Bo"]), (
                "the fight is gone"
            )
            self._saved_moment = room_fight.fight.now
        lost = max(last_blow - self._saved_moment, 0)
        assert lost <= SEGMENTS_PER_TURN, f"the fight went back {lost} segments"
        self.segments_lost.append(lost)
        with contextlib.closing(sqlite3.connect(copy)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            stored = "".join(body for (body,) in connection.execute("SELECT body FROM records"))
        missing = self._written.difference(re.findall(r"word\d+x", stored))
        assert not missing, f"confirmed writings are gone: {missing}"

    def _check_rooms(self, game, named):
        dug = {name for name in named if re.fullmatch(r"Room\d+", name)}
        assert self._rooms <= dug, f"confirmed rooms are gone: {self._rooms - dug}"
        lobby = named["Wizard"].location
        whole = {(f"in{name[4:]}", lobby, named[name].id) for name in dug}
        whole |= {(f"out{name[4:]}", named[name].id, lobby) for name in dug}
        exits = {
            (obj.name, obj.location, obj.home)
            for obj in game.world.objects.values()
            if obj.kind is Kind.EXIT and re.fullmatch(r"(in|out)\d+", obj.name)
        }
        assert exits == whole, f"rooms and exits disagree: {exits ^ whole}"
        self._rooms = dug

    def _check_grants(self, game, named):
        for name, confirmed in self._clubs.items():
            held = len(armoury.carried(game, named[name], "club"))
            lines = game.services.read_journal(
                AUDIT, subject=name, search="Granted CLUB", limit=EVERY_LINE
            )
            assert confirmed <= held <= confirmed + 1, f"{name} has {held} of {confirmed} clubs"
            assert len(lines) == held, f"{name} has {held} clubs and {len(lines)} audit lines"
            assert _on_sheet(game, named[name], "club") == bool(held), f"{name}'s sheet is wrong"
            self._clubs[name] = held

    def _check_phaser(self, game, named, passes):
        holders = [n for n in PASSERS for _ in armoury.carried(game, named[n], "phaser")]
        armed = [n for n in PASSERS if _on_sheet(game, named[n], "phaser")]
        assert len(holders) == 1 and armed == holders, f"held by {holders}, on sheets of {armed}"
        expected, self._holder = self._holder + passes, PASSERS.index(holders[0])
        unconfirmed = (self._holder - expected) % len(PASSERS)
        assert unconfirmed <= 1, "a confirmed gift was taken back"


def _until_cut_off(role, *arguments):
    with contextlib.suppress(OSError, AssertionError):  # As a client says it met the end.
        role(*arguments)


def _buy(shopper):
    for purchase in itertools.cycle(PURCHASES):
        shopper(f"+buy {purchase}")
        time.sleep(0.02)


def _check_purchases(game, buyer, confirmed, untouched):
    account = game.part(Accounts).of(buyer)
    rows = game.services.read_journal(LEDGER, subject=account.ledger, limit=EVERY_LINE)
    ledger = [row.text.split(" ", 2) for row in reversed(rows)]
    paid_for = [reason for _, _, reason in ledger[1:]]
    assert paid_for[: len(confirmed)] == confirmed, f"{buyer.name} lost a confirmed purchase"
    total = sum(int(amount) for amount, _, _ in ledger)
    assert total == account.balance == AWARD - account.spent, f"{buyer.name}'s points are wrong"
    expected = dict(derive_stats(game, untouched).sheet.stats)
    for _, stat, _, _, value in map(str.split, paid_for):
        expected[stat] = int(value)
    stats = dict(derive_stats(game, buyer).sheet.stats)
    assert stats == expected, f"{buyer.name} paid for {expected}, and has {stats}"


def _on_sheet(game, player, weapon):
    return weapon in hero_view(game, player).weapons()


def _moment(event):
    return moment_of(event["turn"], event["segment"])
