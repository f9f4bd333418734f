"""A mission's bots, as the turn timer drives them: in memory, and in a real server's workers."""

import os
import signal
import sys
import time
from pathlib import Path

import pytest

from mush.bots.magnum import styles as magnum
from mush.engine.inputs import Order
from tests.live import PATIENCE, Server
from tests.table import Table

MISSION = """
mode = "magnum"
[map]
name = "Pens"
tile_feet = 4
levels = [{{ tiles = "...{0}...\\n...{0}...\\n...{0}..." }}]
starts = {{ any = "A-1" }}
[fighters]
Ace = {{ side = "red", bot = "tactical", place = "A-2", seat = true }}
Gus = {{ side = "blue", bot = "tactical", place = "G-1" }}
Hal = {{ side = "blue", bot = "tactical", place = "G-3" }}
"""
SET_UP = ("@dig/teleport Range", "@mission walled open")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "missions").mkdir()
    for name, middle in (("walled", "^"), ("open", ".")):
        (tmp_path / "missions" / f"{name}.toml").write_text(MISSION.format(middle))
    return tmp_path


def start(folder, name):
    table = Table(game__data_folder=folder)
    wizard = table.wizard(*SET_UP, f"+mission/start {name}")
    return table, wizard, table.game.fighters.fight_around(wizard.obj)


def orders_of(room_fight, *fighters):
    orders = (step[1] for step in room_fight.input_log.in_force() if step[0] == "order")
    return [order["verb"] for order in orders if order["who"] in fighters]


def fidget(asked):
    me = asked.view.me
    return Order(me.id, "watch" if me.ap < me.max_ap - 2 else "stand" if me.crouched else "crouch")


@pytest.fixture
def fidgeting(monkeypatch):
    monkeypatch.setitem(magnum.STYLES, "tactical", fidget)


def hold_answers(table):
    held, think = [], table.think
    table.think = lambda question, then: held.append(lambda: think(question, then))

    def release():
        held.pop(0)()
        table.settle()

    return release


def test_an_unseen_phase_takes_no_time(folder, fidgeting):
    _, wizard, room_fight = start(folder, "walled")
    wizard("+end")
    assert len(orders_of(room_fight, "Gus", "Hal")) > 4
    assert list(room_fight.fight.waiting_for()) == ["Ace"]


def test_there_is_a_pause_after_each_order_that_is_seen(folder, fidgeting):
    table, wizard, room_fight = start(folder, "open")
    wizard("+end")
    assert orders_of(room_fight, "Gus", "Hal") == ["crouch"]
    table.wait(table.game.segment_seconds / 2)
    assert orders_of(room_fight, "Gus", "Hal") == ["crouch", "stand"]
    table.tick_until(lambda: "Ace" in room_fight.fight.waiting_for())


def test_a_failing_bot_is_passed_over_and_logged(folder, monkeypatch, caplog):
    monkeypatch.setitem(magnum.STYLES, "tactical", lambda asked: 1 / 0)
    _, wizard, room_fight = start(folder, "walled")
    wizard("+end")
    assert orders_of(room_fight, "Gus", "Hal") == ["pass", "pass"]
    assert "bot of Gus" in caplog.text and "ZeroDivisionError" in caplog.text
    caplog.clear()


def test_an_answer_is_dropped_in_a_pause_and_asked_for_again(folder, fidgeting):
    table, wizard, room_fight = start(folder, "open")
    release = hold_answers(table)
    wizard("+end", "+gm/pause")
    release()
    assert not orders_of(room_fight, "Gus")
    wizard("+gm/resume")
    release()
    assert orders_of(room_fight, "Gus") == ["crouch"]


def test_an_answer_is_dropped_after_an_undo(folder, fidgeting):
    table, wizard, room_fight = start(folder, "open")
    release = hold_answers(table)
    wizard("crouch", "+end", "+gm/undo", "+gm/resume")
    release()
    assert not orders_of(room_fight, "Gus") and "Ace" in room_fight.fight.waiting_for()


def test_a_refused_order_does_not_spoil_an_answer_but_a_taken_one_does(folder):
    table, wizard, room_fight = start(folder, "open")
    release, heard = hold_answers(table), []
    for line in ("move Z-99", "crouch"):
        arguments = room_fight, "Ace", "tactical", heard.append, lambda: heard.append("dropped")
        assert table.game.mission_bots.consult(*arguments)
        assert not table.game.mission_bots.consult(*arguments)
        wizard(line)
        release()
    assert heard[0].who == "Ace" and heard[1:] == ["dropped"]


def workers_of(server):
    pid = server.process.pid
    return [int(n) for n in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
def test_a_real_server_keeps_time_while_its_workers_stall_die_and_are_replaced(folder):
    settings = {"MUSH_GAME_DATA_FOLDER": str(folder), "MUSH_GAME_SEGMENT_SECONDS": "0.05"}
    with Server(folder, "--bench", **settings) as server:
        wizard, ann, bo = server.wizard(), server.player("Ann"), server.player("Bo")
        wizard(*SET_UP, "+mission/start walled")
        assert not workers_of(server)

        def play_round():
            wizard.send("+end")
            wizard.expect("Your phase")

        play_round()
        (first,) = workers_of(server)
        assert os.getpriority(os.PRIO_PROCESS, first) > os.getpriority(os.PRIO_PROCESS, 0)

        os.kill(first, signal.SIGSTOP)
        wizard("+end"), ann("arena"), bo("arena"), ann("strike/repeat Bo")
        bo.read_until(lambda: len(bo.events("attack")) >= 2)
        assert "Your phase" not in wizard("think")
        os.kill(first, signal.SIGKILL)
        wizard.expect("Your phase")

        before = workers_of(server)
        wizard.send("@reboot")
        wizard.expect("The reboot is done.")
        assert not any(map(is_running, before))
        wizard("think")
        play_round()
        (last,) = workers_of(server)
        server.stop(signal.SIGKILL)
        deadline = time.monotonic() + PATIENCE
        while is_running(last):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        assert "failed" not in server.log and "Traceback" not in server.log
