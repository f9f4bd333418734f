"""Bots that play sheets with purchases."""

import random
import tomllib
from collections import Counter
from importlib.resources import files

import pytest

from mush.bots.policy import Prompter, ask, bot_dice, bot_orders
from mush.bots.styles import styles_for
from mush.combat.templates import shipped_templates
from mush.engine.fight import FightKind
from mush.engine.inputs import MAP, TICK, Arrange, Edit, Join, Timeout
from mush.ground.layout import load_map
from mush.modes import load_mode
from mush.rules.hero.derived_stats import derive_stats
from mush.rules.hero.effects.barrier import Englobed
from mush.rules.hero.pricing.totals import total

HERO, STYLES = load_mode("hero"), styles_for("hero")
TEMPLATES = tomllib.loads((files("mush_data") / "hero" / "templates.toml").read_text())
HEROES = {key: t["fighter"] for key, t in TEMPLATES.items() if "purchases" in t["fighter"]}
SPARRING = {"stats": {"STUN": 300, "CON": 99, "BODY": 99}}


def play(seed, fighters, setting="open", segments=600, edits=()):
    """The fight, its bots' orders, and its refusals of them as they were given."""
    mode = load_mode("posed") if setting == "posed" else HERO
    fight, dice = mode.start(seed, 0, FightKind.STAGED), bot_dice(seed)
    if setting == "map":
        fight.apply(Arrange(MAP, load_map("foundry")))
    for who, (_, description) in fighters.items():
        fight.apply(Join(HERO.recruit(who, description, "test")))
    for edit in edits:
        fight.apply(edit)
    bots = {who: STYLES[style] for who, (style, _) in fighters.items()}
    given, refused, prompter = [], [], Prompter()

    def give(order):
        given.append(order)
        events = fight.apply(order)
        refused.extend(e for e in events[:1] if e.type == "refused" and e.who == order.who)
        return events

    while not fight.over and fight.now < segments:
        if fight.timed:
            for order in bot_orders(fight, bots, dice):
                give(order)
            fight.apply(TICK)
        elif who := prompter.next(fight, bots):
            order = ask(fight, who, bots[who], dice)
            prompter.answered(who, give(order) if order else None)
        else:
            fight.apply(Timeout())
    return fight, given, refused


def orders_of(powers, stats=None, foe=("dummy", SPARRING), **how):
    own = {"edition": 6, "purchases": {"powers": powers}, "stats": stats or {}}
    given = play(1, {"Ann": ("tactical", own), "Bo": foe}, **{"segments": 60} | how)[1]
    return [f"{o.verb} {o.argument}".strip() for o in given if o.who == "Ann"]


def test_there_are_six_of_about_400_points_in_both_editions():
    templates = shipped_templates(HERO, STYLES)
    sheets = [derive_stats(HERO.book, templates[key].sheet) for key in HEROES]
    assert Counter(derived.sheet.edition for derived in sheets) == {5: 3, 6: 3}
    assert all(385 <= total(derived.sheet) <= 410 for derived in sheets)
    assert all(
        item.entry and not item.ruled
        for derived in sheets
        for item in derived.loadout.items.values()
    )


@pytest.mark.parametrize("hero", HEROES)
def test_tactical_wins_seven_in_ten_mirror_matches(hero):
    sides = {style: (style, HEROES[hero]) for style in ("tactical", "aggressive")}
    assert [play(seed, sides)[0].winner for seed in range(200)].count("tactical") >= 140


@pytest.mark.parametrize("setting", ["open", "map", "posed"])
@pytest.mark.parametrize("style", ["tactical", "aggressive", "defensive", "random"])
def test_every_style_fights_legally_to_the_end(style, setting):
    used = set()
    for seed, hero in enumerate(HEROES):
        foe = random.Random(seed).choice(list(HEROES))
        sides = {"Ann": (style, HEROES[hero]), "Bo": ("tactical", HEROES[foe])}
        fight, given, refused = play(seed, sides, setting, 1200)
        assert fight.over and not refused, (hero, foe)
        used |= {o.verb for o in given if o.who == "Ann" and o.verb.startswith("attack ")}
    assert len(used) >= 3


def test_it_switches_on_what_makes_it_stronger_and_attacks_in_the_same_phase():
    orders = orders_of([{"buy": "DENSITYINCREASE 3", "name": "Lead"}, "FLIGHT 10"])
    assert orders[:2] == ["switch lead on", "target"]
    assert not [order for order in orders if "flight" in order]


def test_it_rests_when_its_end_runs_out():
    orders = orders_of([{"buy": "ENERGYBLAST 16", "name": "Zap"}], {"END": 20, "REC": 10})
    assert "recover" in orders and "attack zap" in orders[orders.index("recover") :]


def test_it_reloads_an_empty_clip():
    charges = {"buy": "CHARGES:ONE", "adders": ["CLIPS 1"]}
    orders = orders_of([{"buy": "ENERGYBLAST 12", "name": "Zap", "modifiers": [charges]}])
    assert [order for order in orders if "zap" in order][:3] == [
        "attack zap",
        "reload zap",
        "attack zap",
    ]


def test_any_style_breaks_out_of_a_globe():
    fight = play(1, {"Ann": ("dummy", {}), "Bo": ("dummy", {})}, segments=1)[0]
    fight.fighters["Ann"].put(Englobed())
    for style in ("tactical", "aggressive", "defensive"):
        assert ask(fight, "Ann", STYLES[style], bot_dice(1)).verb == "escape"


def test_it_heals_itself_when_badly_hurt():
    powers, hurt = [{"buy": "HEALING 8", "name": "Mend"}], [Edit("Ann", "harm", (22, 0))]
    assert "invoke mend" in orders_of(powers, edits=hurt)
    assert "invoke mend" not in orders_of(powers)


def test_it_heals_a_fallen_ally():
    medic = {"side": "red", "edition": 6, "purchases": {"powers": ["HEALING 8"]}}
    sides = {
        "Ann": ("tactical", medic),
        "Cy": ("dummy", {"side": "red"}),
        "Bo": ("dummy", SPARRING),
    }
    given = play(1, sides, segments=13, edits=[Edit("Cy", "harm", (50, 0))])[1]
    assert [order for order in given if order.verb == "invoke healing" and order.target == "Cy"]


@pytest.mark.parametrize(
    "power",
    [
        {"buy": "ENTANGLE 8"},
        {"buy": "FLASH:SIGHTGROUP 14"},
        {"buy": "MINDCONTROL 14"},
        {"buy": "DRAIN 8", "input": "STUN"},
        {"buy": "DRAIN 6", "input": "DCV"},
    ],
    ids=str,
)
def test_it_hinders_where_that_pays(power):
    assert "attack trick" in orders_of([power | {"name": "Trick"}], {"END": 200, "SPD": 6})


def test_it_does_not_read_its_enemys_sheet():
    def opening(**hidden):
        sides = {"Ann": ("tactical", HEROES["kilnflare"]), "Bo": ("dummy", hidden)}
        return play(1, sides, segments=2)[1]

    assert opening() == opening(stats={"ED": 99, "DEX": 60, "SPD": 12, "PRE": 60})
