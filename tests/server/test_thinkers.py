"""Child processes and the bots' pool of them, on a fake clock and with fake processes."""

import json

import pytest
from twisted.internet.error import ProcessTerminated
from twisted.internet.task import Clock
from twisted.python.failure import Failure

from mush.bots.worker import MOST_SECONDS, BotWorker, Question, without_dice
from mush.engine.fight import FightKind
from mush.engine.inputs import Join
from mush.modes import load_mode
from mush.server.workers.bots import MOST_WORKERS, BotWorkers
from mush.server.workers.child import run_module

SEED = 918273645546372819


class Process:
    def __init__(self, protocol):
        self.protocol, self.lines, self.killed, self.bot_worker = protocol, [], False, BotWorker()

    def write(self, line):
        self.lines.append(line)

    def signalProcess(self, name):
        self.killed = True

    def answer(self):
        line = json.dumps(self.bot_worker.answer(self.lines[-1])).encode() + b"\n"
        self.protocol.outReceived(line[:5])
        self.protocol.outReceived(line[5:])


class Reactor(Clock):
    def __init__(self):
        super().__init__()
        self.started = []

    def spawnProcess(self, protocol, *_):
        self.started.append(Process(protocol))
        return self.started[-1]


@pytest.fixture
def question():
    mode = load_mode("hero")
    fight = mode.start(SEED, 0, FightKind.STAGED)
    for who in ("Ann", "Bo"):
        fight.apply(Join(mode.recruit(who, {"side": who}, "test")))
    asked = Question(mode, without_dice(fight), "Ann", "aggressive", 1)
    assert fight.dice.seed == SEED
    return asked


def pool_with(question, times=1):
    reactor, answers = Reactor(), []
    pool = BotWorkers(reactor)
    assert not reactor.started
    for _ in range(times):
        pool.think(question, answers.append)
    return pool, reactor, answers


def test_a_worker_is_kept_and_is_sent_the_data_once_and_never_the_seed(question):
    pool, reactor, answers = pool_with(question)
    reactor.started[0].answer()
    pool.think(question, answers.append)
    (worker,) = reactor.started
    worker.answer()
    assert [answer["order"]["who"] for answer in answers] == ["Ann", "Ann"]
    assert [json.loads(line)["data"] is None for line in worker.lines] == [False, True]
    assert str(SEED).encode() not in b"".join(worker.lines)
    assert not reactor.getDelayedCalls()


def test_questions_wait_for_a_free_worker(question):
    _, reactor, answers = pool_with(question, MOST_WORKERS + 1)
    assert len(reactor.started) == MOST_WORKERS
    for worker in (*reactor.started, reactor.started[0]):
        worker.answer()
    assert sum("order" in answer for answer in answers) == MOST_WORKERS + 1


def test_a_question_outlives_one_worker_but_not_two(question):
    _, reactor, answers = pool_with(question)
    reactor.started[0].protocol.processEnded(Failure(ProcessTerminated(1)))
    assert not answers and json.loads(reactor.started[1].lines[0])["data"]
    reactor.started[1].protocol.processEnded(Failure(ProcessTerminated(1)))
    assert len(reactor.started) == 2 and "its worker ended" in answers[0]["fault"]


def test_a_worker_that_thinks_too_long_is_ended(question):
    _, reactor, answers = pool_with(question)
    reactor.advance(MOST_SECONDS)
    reactor.started[0].answer()
    (answer,) = answers
    assert reactor.started[0].killed and "thought for over" in answer["fault"]


def test_stopping_ends_the_workers_and_answers_nobody(question):
    pool, reactor, answers = pool_with(question, MOST_WORKERS + 1)
    pool.stop()
    assert [worker.killed for worker in reactor.started] == [True] * MOST_WORKERS
    assert not answers and not reactor.getDelayedCalls()


@pytest.mark.parametrize(
    ("said", "cancelled", "expected"),
    [
        (b'{"a": 1}\n', False, [{"a": 1}]),
        (b'{"a": 1}\n', True, []),
        (b'{"a": ', False, [None]),
        (b"oops\n", False, [None]),
    ],
)
def test_a_single_question_is_answered_once_unless_cancelled(said, cancelled, expected):
    reactor, answers = Reactor(), []
    cancel = run_module(reactor, "any", {}, answers.append)
    if cancelled:
        cancel()
    reactor.started[0].protocol.outReceived(said)
    reactor.started[0].protocol.processEnded(Failure(ProcessTerminated(1)))
    assert answers == expected
