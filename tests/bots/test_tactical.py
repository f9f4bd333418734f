import random

import pytest

from mush.bots.policy import bot_dice, bot_orders
from mush.bots.styles import styles_for
from mush.engine.fight import FightKind
from mush.engine.inputs import TICK, Join
from mush.modes import load_mode

MODE = load_mode("hero")
STYLES = styles_for("hero")


def play(seed, fighters, segments=600):
    """`fighters` has a style and a description for each name."""
    fight, dice, events = MODE.start(seed, 0, FightKind.STAGED), bot_dice(seed), []
    for who, (_, description) in fighters.items():
        fight.apply(Join(MODE.recruit(who, description, "test")))
    bots = {who: STYLES[style] for who, (style, _) in fighters.items()}
    while not fight.over and fight.now < segments:
        for order in bot_orders(fight, bots, dice):
            answer = fight.apply(order)
            assert not [event for event in answer if event.type == "refused"]
            events += answer
        events += fight.apply(TICK)
    return fight, events


@pytest.mark.parametrize("styles", [("tactical", "aggressive"), ("aggressive", "tactical")])
def test_it_wins_seven_in_ten_mirror_matches(styles):
    winners = [play(seed, {s: (s, {}) for s in styles})[0].winner for seed in range(200)]
    assert winners.count("tactical") + winners.count(None) / 2 >= 140


@pytest.mark.parametrize("speed", [1, 3, 6, 12])
@pytest.mark.parametrize("other", ["tactical", "dummy"])
def test_it_finishes_a_fight_at_any_speed(speed, other):
    sheet = {"stats": {"SPD": speed}}
    assert play(1, {"Ann": ("tactical", sheet), "Bo": (other, sheet)}, 3000)[0].winner


def test_it_does_not_read_its_enemys_sheet():
    def first_attack(**hidden):
        events = play(1, {"Ann": ("tactical", {"grants": ["egoa"]}), "Bo": ("dummy", hidden)}, 24)[
            1
        ]
        return next((e.action, e.segment) for e in events if e.type == "attack")

    assert first_attack() == first_attack(stats={"PD": 99, "DEX": 60, "SPD": 12})


@pytest.mark.parametrize("seed", range(15))
def test_its_orders_are_accepted_whatever_its_sheet(seed):
    chance = random.Random(seed)

    def anyone():
        stats = {"END": chance.choice([0, 4, 30]), "SPD": chance.randint(1, 12)}
        return {
            "species": chance.choice(list(MODE.book.species)),
            "grants": chance.sample(list(MODE.book.grantable), 5),
            "stats": stats | {"STR": chance.choice([0, 13, 13, 999])},
        }

    assert play(seed, {f"F{n}": ("tactical", anyone()) for n in range(4)}, 60)[1]
