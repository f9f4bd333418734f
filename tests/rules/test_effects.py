"""What must hold of every registered effect and modifier. A new one is covered unasked."""

import itertools
import math

import attrs
import pytest

from mush.datafile import BadValue
from mush.engine.fight import FightKind
from mush.engine.inputs import Join, Order
from mush.rules.hero import counting, odds
from mush.rules.hero.attack_stats import move_for
from mush.rules.hero.catalog import Against, Damage
from mush.rules.hero.conditions import CONDITIONS
from mush.rules.hero.damage import DamageDice, read_dice
from mush.rules.hero.describe import describe
from mush.rules.hero.entries import as_written, read_entry
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.powers import EFFECTS, MODIFIERS, Power
from tests.rules.arena import BOOK, Arena, human, like, through_json

FIGHTS = 400


def power(effect, **fields):
    raw = {"label": "trial", "effect": effect, **EFFECTS[effect].example, **fields}
    return read_entry(raw, Power, "test", "trial")


def modified(name):
    """A blast with the modifier, or else the first effect that takes it."""
    for effect in ("blast", *EFFECTS):
        try:
            return power(effect, amount=40, **{name: dict(MODIFIERS[name].example)})
        except BadValue:
            continue
    raise AssertionError(f"no effect takes {name}")


def assert_odds_agree_with_fights(trial):
    """An attack is used on someone with some armor. Any other power has three attacks met."""
    book = attrs.evolve(BOOK, powers={**BOOK.powers, "trial": trial})
    mode = HeroMode(book)
    attacks = ["trial"] if trial.is_attack else ["blast 12", "rka 9", "egoa 6"]
    grants = ["armor"] if trial.is_attack else ["trial"]
    bo = mode.recruit("Bo", {"grants": grants}, "test")
    for grant in attacks:
        verb = grant.split()[0]
        ann = mode.recruit("Ann", {"grants": [grant], "target": "Bo"}, "test")
        samples = []
        for seed in range(FIGHTS):
            fight = mode.start(seed, 1, FightKind.STAGED)
            for given in (Join(ann), Join(bo)):
                fight.apply(given)
            hits = [
                e for e in fight.apply(Order("Ann", verb, "Bo")) if e.type == "attack" and e.hit
            ]
            samples.append((bool(hits), sum(e.stun for e in hits), sum(e.body for e in hits)))
        me, foe = Fighter.from_json(ann, book), Fighter.from_json(bo, book)
        move = move_for(me.derived, verb)
        lands, blow = odds.chance_to_land(me, move, foe), odds.landed(move, foe)
        exact = lands, lands * blow.mean_stun, lands * blow.mean_body
        for expected, column in zip(exact, zip(*samples, strict=True), strict=True):
            mean = sum(column) / FIGHTS
            error = math.sqrt(sum((value - mean) ** 2 for value in column)) / FIGHTS
            assert mean == pytest.approx(expected, abs=4 * error + 0.02), grant


@pytest.mark.parametrize("name", EFFECTS)
def test_odds_agree_with_fights_for_an_effect(name):
    assert_odds_agree_with_fights(power(name, amount=40 if EFFECTS[name].is_attack else 8))


@pytest.mark.parametrize("name", MODIFIERS)
def test_odds_agree_with_fights_for_a_modifier(name):
    assert_odds_agree_with_fights(modified(name))


@pytest.mark.parametrize("trial", [*map(power, EFFECTS), *map(modified, MODIFIERS)])
def test_it_is_written_as_it_is_read_and_has_help(trial):
    assert read_entry(through_json(as_written(trial)), Power, "test", "trial") == trial
    assert describe(attrs.evolve(BOOK, powers={"trial": trial}), "trial")
    assert all(type(part).__doc__ for part in trial.hooks.parts)
    assert trial.designer_ids or trial.is_worn


@pytest.mark.parametrize("name", CONDITIONS)
def test_a_condition_is_stored_and_seen(name):
    arena = Arena()
    arena.fight.fighters["Bo"].put(held := CONDITIONS[name]())
    assert Fighter.from_json(through_json(arena.fight.export("Bo")), BOOK).conditions == {
        name: held
    }
    assert odds.as_seen(BOOK, arena.fight.view("Ann").other("Bo")).conditions == {name: held}


def test_the_first_conditions_keep_the_form_that_stored_fights_have_digests_of():
    old = {"blind_until": 9, "entangle_body": 3, "entangle_defence": 2, "held_by": "Ann"}
    arena = Arena(Ann=human(state={"holding": "Bo", "hold_dice": 4}), Bo=human(state=old))
    ann, bo = arena.fight.export("Ann"), arena.fight.export("Bo")
    assert list(arena.fight.fighters["Bo"].conditions) == ["blind", "entangled", "held"]
    assert old.items() <= bo.items() and "conditions" not in bo
    assert (ann["holding"], ann["hold_dice"]) == ("Bo", 4)


def test_keys_are_written_in_the_order_that_stored_digests_have():
    keys = {"surface": "ice", "activation": 9, "charges": 2, "area": True, "end": "half", "ocv": 1}
    assert " ".join(as_written(like("sap", ranged=True, against="energy", **keys))) == (
        "label effect amount level ranged against ocv characteristic end area charges activation"
        " surface cost"
    )


def test_a_modifier_that_is_off_fits_any_effect():
    assert like("armor", area=False, ranged=False, end="FULL", charges=None) == BOOK.powers["armor"]


@pytest.mark.parametrize(
    ("key", "changes", "said"),
    [
        ("blast", {"charges": 0}, "blast.charges: must be from 1 to 1000"),
        ("blast", {"charges": True}, "blast.charges: expected a whole number"),
        ("blast", {"area": 3}, "blast.area: expected true or false"),
        ("blast", {"aera": True}, "did you mean area"),
        ("blast", {"characteristic": "STR"}, 'does not go with effect = "blast"'),
        ("blast", {"modifiers": []}, "blast.modifiers: unknown key"),
        ("snare", {"armor_piercing": True}, 'does not go with effect = "entangle"'),
        ("armor", {"end": "half"}, 'does not go with effect = "armor"'),
        ("club", {"end": "half"}, "club.end: is not for a weapon"),
    ],
)
def test_a_mistake_is_named(key, changes, said):
    with pytest.raises(BadValue, match=said):
        like(key, **changes)


def test_a_defence_remembers_where_it_came_from():
    bo = Arena(Bo=human("armor 3", "forcefield 4", "resistance 4", "pdresistance 4"))
    defence = bo.fight.fighters["Bo"].defence(Against.PHYSICAL)
    assert [(p.source and p.source.name, p.total, p.resistant) for p in defence.parts] == [
        (None, 5, 0),
        ("armor", 3, 3),
        ("force_field", 4, 4),
        ("damage_resistance", 0, 4),
        ("damage_resistance", 0, 1),
    ]
    assert (defence.total, defence.resistant) == (12, 12)


@pytest.mark.parametrize(("whole", "half", "pips"), [(0, False, 1), (2, True, 0), (3, False, -1)])
def test_both_readings_of_a_roll_are_counted_together(whole, half, pips):
    dice = DamageDice(Damage.NORMAL, whole, half, pips)
    rolls = [read_dice(dice, f) for f in itertools.product(range(1, 7), repeat=dice.count)]
    assert counting._pairs(dice) == {pair: rolls.count(pair) for pair in rolls}
