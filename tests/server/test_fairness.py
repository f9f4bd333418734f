"""Costly work does not run back to back while another player waits."""

import threading

import pytest
from twisted.internet.task import Clock

from mush.server.workers.threads import Workers
from softcode_compat.budget import Budget, Limits
from softcode_compat.errors import OutOfTime
from softcode_compat.library import Function
from tests.table import Table


@pytest.fixture
def table():
    """Its slow() takes 30 ms of the fake clock, and `ran` lists who called it or quick()."""
    table = Table()
    table.ran = []

    def declare(name, seconds):
        def run(f, label):
            table.ran.append(label)
            table.reactor.rightNow += seconds
            return ""

        table.game.engine.define(name, Function(name, run, 1, 1))

    declare("SLOW", 0.03)
    declare("QUICK", 0)
    return table


def finish(table):
    for _ in range(100):
        table.wait(0.004)


def test_a_player_waits_for_one_costly_line_however_many_are_typed(table):
    ann, bob, cat = map(table.player, ("Ann", "Bob", "Cat"))
    for player in (ann, bob):
        player("think slow(first)")
    for player in (ann, bob) * 2:
        player.connection.line_received("think slow(bomb)")
    cat.connection.line_received("think quick(cat)")
    finish(table)
    assert table.ran == ["first", "first", "cat", *["bomb"] * 4]


def test_what_a_costly_line_queued_waits_for_others_but_not_for_the_next_line(table):
    ann, bob = table.player("Ann", "&go me=think quick(queued)"), table.player("Bob")
    ann.connection.line_received("@trigger me/go=slow(typed)")
    ann.connection.line_received("think quick(next)")
    bob.connection.line_received("think quick(bob)")
    finish(table)
    assert table.ran == ["typed", "bob", "queued", "next"]


def test_deferred_work_pauses_after_a_costly_piece_and_is_then_finished(table):
    ann, runner = table.player("Ann"), table.game.runner
    for _ in range(3):
        runner.defer(ann.obj, lambda: runner.frame(ann.obj).evaluate("slow(piece)"))
    runner.catch_up()
    assert table.ran == ["piece"]
    table.server.wake()
    finish(table)
    assert table.ran == ["piece"] * 3


def test_a_paced_loop_ends_when_the_budget_does():
    with pytest.raises(OutOfTime):
        sum(Budget(Limits(1, 1, 1), 0).paced(range(10**8)))


def test_a_backlog_of_hashing_holds_up_no_other_slow_work():
    reactor, release, arrived, results = Clock(), threading.Event(), threading.Event(), []

    def call_from_thread(step, result):
        step(result)
        arrived.set()

    reactor.callFromThread = call_from_thread
    workers = Workers(reactor)
    try:
        for _ in range(10):
            workers.hashing(release.wait, results.append, results.append)
        workers.slow(lambda: "report", results.append, results.append)
        assert arrived.wait(30)
        reactor.advance(0)
        assert results == ["report"]
    finally:
        workers.stop()
        release.set()
