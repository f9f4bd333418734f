import random

import attrs
import pytest

from mush.bots.policy import bot_dice, bot_orders
from mush.bots.styles import styles_for
from mush.engine.fight import FightKind
from mush.engine.inputs import TICK, Join, Order
from mush.lab.battle import run
from mush.lab.scenario import read_scenario
from mush.modes import load_mode
from tests.statuses import status_in

MODE = load_mode("hero")
STYLES = styles_for("hero")
TOUGH = {"stats": {"STUN": 9999, "BODY": 9999, "CON": 999}}


def staged(seed=1, **fighters):
    fight = MODE.start(seed, 0, FightKind.STAGED)
    for who, description in fighters.items():
        fight.apply(Join(MODE.recruit(who, description, "test")))
    return fight


def play(fight, style, segments):
    """Bo is the bot."""
    dice, events = bot_dice(1), []
    for _ in range(segments):
        for order in bot_orders(fight, {"Bo": STYLES[style]}, dice):
            events += fight.apply(order)
        events += fight.apply(TICK)
    return events


def actions(events, kind):
    return [event.action for event in events if event.type == kind]


@pytest.mark.parametrize("seed", range(25))
def test_bots_give_only_legal_orders(seed):
    chance = random.Random(seed)
    fighters = {
        f"F{number}": {
            "species": chance.choice(list(MODE.book.species)),
            "grants": chance.sample(list(MODE.book.grantable), 5),
            "stats": {"END": chance.choice([0, 4, 30])},
        }
        for number in range(6)
    }
    fight, dice, given = staged(seed, **fighters), bot_dice(seed), 0
    bots = dict(zip(fighters, [*STYLES.values(), STYLES["random"]], strict=False))
    while not fight.over and fight.now < 60:
        for order in bot_orders(fight, bots, dice):
            assert attrs.evolve(order, automatic=False) in fight.legal_orders(order.who)
            at_once = {event.type for event in fight.apply(order)}
            assert at_once <= ({"abort", "defend"} if order.verb == "abort" else set())
            given += 1
        fight.apply(TICK)
    assert given


@pytest.mark.parametrize("style", ["aggressive", "defensive"])
def test_the_best_weapon_is_drawn_once(style):
    events = play(staged(Ann=TOUGH, Bo={"grants": ["club", "phaser", "knife"]}), style, 24)
    assert [event.label for event in events if event.type == "weapon"] == ["phaser"]
    assert set(actions(events, "attack")) == {"shoot"}


def test_a_weapon_worse_than_bare_hands_stays_slung():
    events = play(
        staged(Ann=TOUGH, Bo={"grants": ["knife"], "stats": {"STR": 60}}), "aggressive", 8
    )
    assert actions(events, "attack")
    assert not [event for event in events if event.type == "weapon"]


def test_a_tired_bot_defends_until_it_has_recovered():
    events = play(staged(Ann=TOUGH, Bo={"stats": {"END": 3}}), "aggressive", 16)
    assert [e.type for e in events if e.type in ("attack", "defend", "refused")] == [
        "attack", "defend", "defend", "attack",
    ]  # fmt: skip


def test_a_weapon_slung_at_low_power_is_not_drawn_again():
    fight = staged(Ann=TOUGH, Bo={"weapon": "phaser", "grants": ["club"]})
    fight.apply(Order("Bo", "power", argument="1"))
    events = play(fight, "aggressive", 24)
    assert [event.label for event in events if event.type == "weapon"] == ["club"]


def test_the_aggressive_bot_kicks_and_the_defensive_one_does_not():
    for style, attack in (("aggressive", "kick"), ("defensive", "strike")):
        assert set(actions(play(staged(Ann=TOUGH, Bo={}), style, 12), "attack")) == {attack}


def test_guard_takes_its_best_defence_and_then_holds_its_phase():
    fight = staged(Ann={}, Bo={"grants": ["dblock"]})
    assert actions(play(fight, "guard", 12), "defend") == ["dblock"]
    assert status_in(fight, "Bo")["phase_held"]


def test_guard_dodges_a_gun():
    fight = staged(Ann={"weapon": "phaser"}, Bo={"grants": ["dblock"], "target": "Ann"})
    assert actions(play(fight, "guard", 4), "defend") == ["dodge"]


def test_guard_does_not_let_a_standing_attack_through():
    fight = staged(Ann=TOUGH, Bo={"target": "Ann"})
    fight.apply(Order("Bo", "strike", repeat=True))
    events = play(fight, "guard", 24)
    assert actions(events, "defend")
    assert not actions(events, "attack")


def test_the_dummy_does_nothing():
    assert play(staged(Ann={}, Bo={}), "dummy", 24) == []


@pytest.mark.parametrize("style", ["aggressive", "defensive"])
def test_a_style_beats_random_play(style):
    fighters = {"Ann": {"bot": style}, "Bo": {"bot": "random"}}
    scenario = read_scenario({"fighters": fighters}, "test")
    winners = [run(scenario, seed, keep_log=False).winner for seed in range(400)]
    assert winners.count("Ann") > 220  # Two standard deviations above an even match.
