import json
import re
import subprocess
import sys

import pytest

from mush.lab.simulation.duel import answer
from tests.table import Table


class LabTable(Table):
    """Keeps what would go to another process, until a test lets it finish."""

    def __init__(self):
        super().__init__()
        self.jobs = []

    def run_module(self, module, request, then):
        self.jobs.append(job := (module, json.loads(json.dumps(request)), then))
        return lambda: self.jobs.remove(job)

    def finish(self, work=answer):
        _, request, then = self.jobs.pop()
        then(work(request))
        self.settle()


@pytest.fixture
def lab():
    return LabTable()


def test_live_sheets_fight_and_the_characters_are_untouched(lab):
    ann = lab.player("Ann")
    wizard = lab.wizard("@setstat Ann/DEX=30", "@grant Ann=Armor 30", "@grant Ann=phaser")
    before = ann.vitals
    assert "Simulating Ann against Gorn" in wizard("@simulate ann=gorn, 20")
    lab.finish()
    report = wizard.read()
    assert re.search(r"Ann +20 +100.0%", report) and "phaser" in report
    assert (ann.vitals, lab.game.fighters.room_fights) == (before, {})


def test_the_worker_process_answers_under_the_rules_that_it_is_sent(lab):
    lab.wizard("@simulate caitian=caitian, defensive, 5")
    module, request, _ = lab.jobs[0]
    assert request["rules"] == json.loads(json.dumps(lab.game.mode.data()))
    request["rules"]["powers"]["claw"]["label"] = "talon"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-P", "-m", module], **pipes) as process:
        print(json.dumps(request), file=process.stdin, flush=True)
        report = "\n".join(json.load(process.stdout))
    assert "Caitian against Caitian 2: 5 fights between defensive bots" in report
    assert "talon" in report


def test_one_at_a_time_until_it_is_cancelled_or_fails(lab):
    wizard = lab.wizard("@simulate human=borg")
    assert "Still simulating Human against Borg" in wizard("@simulate human=gorn")
    assert "Cancelled Human against Borg" in wizard("@simulate/cancel")
    assert not lab.jobs
    wizard("@simulate human=gorn")
    lab.finish(lambda request: None)
    assert "failed" in wizard.read()
    assert "No simulation" in wizard("@simulate/cancel")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("@simulate", "Usage"),
        ("@simulate human=gron", "no character or species"),
        ("@simulate human=gorn, 20001", "1 to 20000"),
        ("@simulate human=gorn, sleepy", "no bot"),
    ],
)
def test_refusals(lab, line, cause):
    assert cause in lab.wizard()(line)
    assert not lab.jobs


def test_only_wizards_may_ask(lab):
    lab.player("Ann", "@simulate human=gorn")
    assert not lab.jobs
