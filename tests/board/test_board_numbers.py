"""Hits, heat, health and initiative; and previews held to what then happens."""

import random
from itertools import product

import pytest

from mush.display.narration import Detail, Narrator
from mush.engine.events import Clearance, visible_fields
from mush.engine.inputs import Edit, Leave, Timeout
from tests.board.bench import SHIPPED, do, foe, health, hero, order, refusal, staged
from tests.modes.random_fight import fights


@pytest.mark.parametrize(("roll", "damage"), [(3, 0), (4, 5), (9, 5), (10, 11)])
def test_a_hit_is_strictly_above_defence_and_a_ten_adds_the_dies_maximum(roll, damage):
    fight = staged(Al=hero("D-2"), X=foe("E-2"))  # +2 against 5, for d6+2.
    do(fight, "Al", "strike", "X", attack=roll, damage=3)
    assert health(fight, "X") == 50 - damage


def test_a_natural_ten_always_hits():
    fight = staged(Al=hero("D-2"), X=foe("E-2", attributes={"dexterity": 20}))
    assert fight.preview(order("Al", "strike", "X")).chance == 0.1
    do(fight, "Al", "strike", attack=10, damage=1)
    assert health(fight, "X") == 41


def test_the_weapon_names_the_attributes():
    numbers = {"strength": 1, "dexterity": 4}
    shown = {}
    for weapon in ("dagger", "greataxe"):
        fight = staged(Al=hero("D-2", weapon=weapon, attributes=numbers), X=foe("E-2"))
        notes = dict(fight.preview(order("Al", "strike", "X")).notes)
        defence = dict(fight.particulars("Al"))["Defence"]
        shown[weapon] = notes["To hit"][:2], notes["Damage"].partition(";")[0], defence
    assert shown == {"dagger": ("+5", "d4+5", "7"), "greataxe": ("+0", "d12+1", "5")}


def test_health_and_initiative_are_rolled():
    rolled, leads = set(), set()
    for seed in range(150):
        tank = {"side": "party", "archetype": "tank", "attributes": {"constitution": 1}}
        fight = staged(seed=seed, ordered=False, Al=tank, X=foe("E-2"))
        rolled.add(health(fight, "Al"))
        first, second = (fight.fighters[who].initiative for who in fight.picture(None)["order"])
        assert first >= second
        leads.add(fight.fighters["X"].initiative)
    assert (rolled, leads) == (set(range(11, 23)), set(range(3, 13)))


def test_what_heat_cannot_pay_comes_off_health_but_never_the_last_of_it():
    fight = staged(Al=hero("D-2", level=1, health=8), X=foe("E-2"))
    fight.apply(Edit("Al", "harm", [0, 8]))
    assert fight.preview(order("Al", "fireball", "H-1")).cost == "2 heat and 3 health"
    do(fight, "Al", "fireball", "H-1")
    do(fight, "X", "pass")
    assert fight.vitals("Al") == {"health": 5, "maxhealth": 8, "heat": 0, "maxheat": 10}
    assert refusal(fight, "Al", "fireball", "X") == "too_weak"


def test_healing_stops_at_full_health():
    fight = staged(Al=hero("D-2", "healer"), Bo=hero("A-1"), X=foe("E-2"))
    assert refusal(fight, "Al", "mend", "Bo") == "unhurt"
    assert refusal(fight, "Al", "mend", "X") == "far_side"
    fight.apply(Edit("Bo", "harm", [4, 0]))
    do(fight, "Al", "mend", "Bo", healing=8)
    assert health(fight, "Bo") == 50


def test_the_turn_goes_on_when_its_fighter_leaves_falls_or_is_timed_out():
    fight = staged(Al=hero("D-1"), X=foe("E-1"), Bo=hero("D-2"), Y=foe("E-2"), Z=foe("E-3"))
    assert refusal(fight, "X", "pass") == "not_your_turn"
    turns = []
    for given in (Timeout(), Leave("Al"), Leave("X"), Timeout(), Edit("Y", "harm", [99, 0])):
        fight.apply(given)
        turns += fight.waiting_for()
    assert turns == ["X", "X", "Bo", "Y", "Z"]


def test_an_encounter_that_drags_on_is_drawn():
    fight = staged(Al=hero("D-1"), X=foe("E-1"))
    for _ in range(2 * SHIPPED().book.rules.most_rounds):
        assert not fight.over
        fight.apply(Timeout())
    assert (fight.over, fight.winner) == (True, None)


def test_a_preview_agrees_with_every_roll_of_the_dice():
    rng, book = random.Random(2), SHIPPED().book
    tried = 0
    for _ in range(40):
        slots = rng.sample([f"{c}-{r}" for c in "EFG" for r in "123"], 3)
        laid = {slot: rng.choice(["oil", "ice", "steam", "water"]) for slot in ["C-2", *slots]}
        foes = {f"X{n}": foe(s, rng.choice(list(book.monsters))) for n, s in enumerate(slots)}
        al = hero("C-2", rng.choice(list(book.archetypes)))
        fight = staged(laid, Al=al, Bo=hero("D-2"), **foes)
        verb = rng.choice([key for key, action in book.actions.items() if action.effect == "blow"])
        before = fight.snapshot()
        shown = fight.preview(order("Al", verb, "X0"))
        assert fight.snapshot() == before
        if shown.problem:
            assert refusal(fight, "Al", verb, "X0") == shown.problem
            continue
        die = book.actions[verb].die or book.weapons[fight.fighters["Al"].kind.weapon].die
        blows = []
        for attack, damage in product(range(1, 11), range(1, die + 1)):
            events = do(SHIPPED().restore(before), "Al", verb, "X0", attack=attack, damage=damage)
            blows += [event for event in events if event.type == "attack"]
        assert shown.chance == sum(blow.hit for blow in blows) / len(blows)
        assert (
            f" {sum(blow.damage for blow in blows) / len(blows):.1f} "
            in dict(shown.notes)["Damage"]
        )
        assert list(shown.path) == blows[0].path
        foretold = [text for label, text in shown.notes if label in ("Then", "Next turn")]
        told = [event.tiles for event in events if event.type == "reaction"]
        assert all(tiles in text for tiles, text in zip(told, foretold, strict=True))
        tried += 1
    assert tried > 25


def test_no_two_legal_orders_come_to_the_same():
    lake = {f"{c}-{r}": "water" for c in "GH" for r in "1234"}
    fight = staged(lake, Al=hero("D-2", actions=["lightning"]), X=foe("E-2"))
    aims = [o.target or o.terms["at"] for o in fight.legal_orders("Al") if o.verb == "lightning"]
    assert aims == ["X", "G-1"]


def test_every_event_has_its_words_and_every_picture_and_menu_can_be_made():
    narrator = Narrator.load("board")
    for run in fights("board", 1 / 3):
        for step, (_, events) in enumerate(run):
            for event in events:
                if known := visible_fields(event, Clearance.ACTOR, str):
                    line = narrator.line(known, Clearance.ACTOR, Detail.ROLLS, None)
                    assert line and "None" not in line, event
            for who in run.fight.members() if step % 10 == 0 else ():
                assert run.fight.particulars(who) and run.fight.picture(who)["you"] == who
                for choice in run.fight.menu(who):
                    assert choice.aimed or choice.legal != bool(
                        run.fight.preview(choice.order).problem
                    )
