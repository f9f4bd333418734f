"""A side learns nothing of what it cannot see, and all that it does learn has words."""

import random
import re
from pathlib import Path

import pytest

from mush.display.narration import Detail, Narrator
from mush.engine.events import visible_fields
from mush.engine.inputs import Order, Timeout
from mush.rules.magnum import orders
from tests.magnum.skirmish import Skirmish, blue, red, told
from tests.modes.random_fight import fights

# Nothing gets through the rock but sound.
HALVES = ["..-...^....", ".*..x.^....", "......^.+..", "..#...^...."]
BEYOND = [f"{column}-{row}" for column in "HJK" for row in range(1, 5)]


def knowledge(fight, who):
    probes = [Order(who, "shoot", "Zed"), *(Order(who, "move", argument=t) for t in BEYOND[::5])]
    return (
        fight.view(who),
        fight.view(who).ground.stored(),
        fight.picture(who),
        fight.status(who),
        fight.vitals(who),
        fight.menu(who),
        fight.legal_orders(who),
        [fight.preview(order) for order in probes],
        [fight.survey(who, tile) for tile in BEYOND[::5]],
    )


@pytest.mark.parametrize("seed", range(4))
def test_fights_that_differ_only_in_the_unseen_look_the_same(seed):
    rng = random.Random(seed)
    shared = {"Ann": red("A-1"), "Cy": red("F-3"), "Bo": blue("E-4"), "Di": blue("D-1")}
    twins = [
        Skirmish(HALVES, seed=seed, fixed={}, **shared, Zed=zed).fight
        for zed in (blue("H-2", level=40), blue(rng.choice(BEYOND), weapon="pistol"))
    ]
    compared = 0
    while compared < 30 and not twins[0].over:
        able = [who for who in twins[0].waiting_for() if who != "Zed"]
        given = rng.choice(twins[0].legal_orders(rng.choice(able))) if able else Timeout()
        one, two = (told(fight.apply(given), "Ann") for fight in twins)
        assert one == two
        assert knowledge(twins[0], "Ann") == knowledge(twins[1], "Ann")
        compared += 1
    assert compared > 10


def test_every_event_has_words_for_everyone_who_learns_of_it():
    narrator, lines = Narrator.load("magnum"), 0
    for run in fights("magnum", 1 / 2):
        for event in (event for _, events in run for event in events):
            for viewer in run.fight.members():
                clearance = event.clearance_of(viewer)
                if fact := visible_fields(event, clearance, str, viewer):
                    for spoken in (False, True):
                        line = narrator.line(fact, clearance, Detail.NORMAL, None, spoken)
                        assert line or event.type in ("spotted", "lost"), fact
                        assert not re.search(r"\b(You|your?|None)\b", line or ""), line
                        lines += 1
    assert lines > 500


def test_every_refusal_has_words():
    folder, worded = Path(orders.__file__).parent, Narrator.load("magnum").wordings
    names = ("orders", "moving", "shooting", "gear", "stealth", "host_inputs")
    source = "".join((folder / f"{name}.py").read_text() for name in names)
    reasons = set(re.findall(r'"((?:no|not|already|unseen|wrong)_[a-z_]+)"', source))
    assert len(reasons) > 15
    assert {f"refused.{reason}" for reason in reasons} <= worded.keys()
