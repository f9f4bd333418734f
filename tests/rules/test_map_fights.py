"""Hero fights on a map, on the live clock."""

import json
import random
import subprocess
import sys
from itertools import product

import attrs
import pytest

from mush.display.narration import Narrator
from mush.engine.events import Clearance, visible_fields
from mush.engine.fight import FightKind
from mush.engine.inputs import MAP, TICK, Arrange, Edit, Join, Leave
from mush.engine.order_syntax import parse_order
from mush.ground.paths import Step
from mush.modes import load_mode
from mush.names import NoMatch
from mush.rules.hero.map.pool import Paid, Pool, at_best, chances
from tests.statuses import status_in

MODE = load_mode("hero")
NUMBERS = MODE.book.map
OPEN = ["." * 12] * 5
SPLIT = ["....#......."] * 5


class Skirmish:
    def __init__(self, rows, fight_kind=FightKind.STAGED, level=None, **cast):
        self.fight = MODE.start(1, 0, fight_kind)
        if rows:
            self.lay(rows, level)
        for who, described in cast.items():
            described = {"place": described} if isinstance(described, str) else described
            self.fight.apply(Join(MODE.recruit(who, described, "test")))
        self.wait(12)

    def lay(self, rows, level=None):
        table = {"name": "yard", "levels": [{"tiles": rows} | (level or {})]}
        self.fight.apply(Arrange(MAP, table))

    def wait(self, segments=1):
        return [event for _ in range(segments) for event in self.fight.apply(TICK)]

    def order(self, who, line, **dice):
        order = parse_order(MODE, who, line, lambda name, takes: self._named(name))
        return attrs.evolve(order, dice=dice or None)

    def _named(self, name):
        if " " in name:
            raise NoMatch(name)
        return name

    def do(self, who, line, **dice):
        """Give an order with a Phase in hand and the target already chosen."""
        while not self.fight.fighters[who].holds_phase(self.fight.now):
            self.wait()
        order = self.order(who, line, **dice)
        self.fight.fighters[who].target = order.target or self.fight.fighters[who].target
        return self.fight.apply(order)

    def place(self, who):
        return self.fight.export(who).get("place")


def outcomes(events, kind):
    return [event.outcome for event in events if event.type == kind]


def perceived(events, who):
    known = (visible_fields(event, event.clearance_of(who), str, who) for event in events)
    return [fact for fact in known if fact is not None]


def stride(yards, tn, difficult=False):
    return Step(0, yards, tn, difficult, False, False)


G2, G2_EDGE = stride(5, 5, True), stride(4, 5, True)


@pytest.mark.parametrize(
    ("steps", "last_costs", "left", "possible"),
    [
        ([stride(3, 4), G2_EDGE], None, [9, 11, 13, 15], [1, 1, 1, 1]),
        ([G2, G2, G2], 5, [2, 4, 6, 8], [0, 0, 1, 1]),
        ([G2, G2_EDGE, G2_EDGE], 4, [3, 5, 7, 9], [0, 1, 1, 1]),
        ([G2, G2_EDGE, stride(3, 5)], 2, [3, 5, 7, 9], [1, 1, 1, 1]),
        ([G2, G2_EDGE, stride(3, 4)], 2, [3, 5, 7, 9], [1, 1, 1, 1]),
    ],
)
def test_the_check_values_for_closing_in(steps, last_costs, left, possible):
    for size, dice, can in zip((12, 14, 16, 18), left, possible, strict=True):
        pool = Pool(NUMBERS, [10] * size, 10, 3)
        assert all(pool.pay(step) is Paid.WALKED for step in steps[:-1])
        assert len(pool.dice) == dice
        if last_costs:
            assert pool.hurried_cost(steps[-1]) == last_costs
        last = (Paid.HURRIED if last_costs else Paid.WALKED) if can else Paid.HAMPERED
        assert pool.pay(steps[-1]) is last
        assert (at_best(NUMBERS, size, 10, 3, steps, delay=True) == len(steps)) == can


@pytest.mark.parametrize(("yards", "least", "most"), [(3, 3, 6), (5, 5, 10), (6, 6, 12)])
def test_a_difficult_step_takes_up_to_double(yards, least, most):
    for face, spent in ((10, least), (1, most)):
        pool = Pool(NUMBERS, [face] * 12, 12, 4)
        pool.pay(stride(yards, 6, True))
        assert 12 - len(pool.dice) == spent


def test_the_odds_are_those_of_counting_every_roll():
    steps = [stride(1, 7, True), stride(2, 4)]
    paid = []
    for faces in product(range(1, 11), repeat=4):
        pool = Pool(NUMBERS, faces, 1, 2)
        paid.append([pool.pay(step) for step in steps] == [Paid.WALKED, Paid.HURRIED])
    assert chances(NUMBERS, 4, 1, 2, steps)[0] == pytest.approx(sum(paid) / len(paid))


@pytest.mark.parametrize(("line", "end"), [("move L-1", "C-1"), ("sprint l1", "E-1")])
def test_a_far_move_goes_as_far_as_it_can(line, end):
    game = Skirmish(OPEN, al="A-1", bo="L-5")
    assert "far" in outcomes(game.do("al", line), "mobility")
    assert game.place("al") == end


def test_a_standing_move_keeps_going_and_then_ends():
    game = Skirmish(OPEN, al="A-1", bo="L-5")
    game.do("al", "move/repeat G-1")
    assert outcomes(game.wait(24), "cancelled") == ["done"]
    assert game.place("al") == "G-1"


def test_a_hand_attack_closes_in_three_tiles_and_no_further():
    game = Skirmish(OPEN, al="A-1", bo="E-1", cy="J-1")
    assert outcomes(game.do("al", "strike cy"), "refused") == ["out_of_reach"]
    assert outcomes(game.do("al", "strike bo"), "attack")
    assert game.place("al") == "D-1"


def test_a_standing_attack_gives_chase():
    game = Skirmish(OPEN, al="A-1", bo="L-1")
    events = game.do("al", "strike/repeat bo") + game.wait(12)
    assert outcomes(events, "moved")[:2] == ["sprint", "sprint"]
    assert outcomes(events, "attack")


def test_a_charge_needs_a_lane_and_hits_harder():
    game = Skirmish(OPEN, al="A-1", bo="F-1", cy="D-2")
    assert outcomes(game.do("al", "charge cy"), "refused") == ["no_lane"]
    (blow,) = [event for event in game.do("al", "charge bo") if event.type == "attack"]
    assert (game.place("al"), blow.ocv["charge"], blow.damage) == ("E-1", -2, "5d6 normal")
    assert "off balance" in status_in(game.fight, "al")["conditions"]


def test_delayed_steps_contest_a_tile_as_the_segment_ends():
    game = Skirmish(OPEN, al="A-1", bo="E-5")
    for who, face in (("al", 1), ("bo", 10)):
        events = game.do(who, "move C-3", mobility=[1] * 12, delayed=[10] * 8, contest=[face] * 6)
        assert "reaching" in outcomes(events, "mobility")
    assert "outpaced" in outcomes(game.wait(), "mobility")
    assert (game.place("al"), game.place("bo")) == ("B-2", "C-3")


def test_range_is_a_named_part_and_the_preview_agrees():
    game = Skirmish(OPEN, al={"place": "A-1", "species": "borg"}, bo="H-1")
    before = game.fight.snapshot()
    shown = game.fight.preview(game.order("al", "kare bo"))
    assert game.fight.snapshot() == before
    (shot,) = [event for event in game.do("al", "kare bo") if event.type == "attack"]
    assert shot.ocv["range"] == -4 and ("range", "-4") in shown.notes
    hits = sum(sum(roll) <= shot.needs for roll in product(range(1, 7), repeat=3))
    assert shown.chance == pytest.approx(hits / 216)


def test_climbing_adds_up_successes():
    game = Skirmish(["...."], level={"heights": ["0 0 20 20"]}, al="B-1", bo="A-1")
    poor = [10] * 6 + [1] * 6
    assert "climbing" in outcomes(game.do("al", "climb C-1", mobility=poor), "mobility")
    game.do("al", "climb C-1", mobility=poor)
    assert game.place("al") == "C-1"


def test_a_door_hides_until_it_is_opened_or_smashed():
    game = Skirmish([".#.", ".+.", ".#."], al={"place": "A-2", "species": "gorn"}, bo="C-2")
    assert outcomes(game.do("al", "strike bo"), "refused") == ["unseen"]
    assert outcomes(game.do("al", "open B-2"), "spotted") == ["seen", "seen"]
    game.do("al", "close B-2")
    assert not game.fight.sees("al", "bo")
    assert "broken" in outcomes(game.do("al", "smash/repeat B-2") + game.wait(240), "worked")
    assert game.fight.sees("al", "bo")


def test_smoke_blocks_sight_until_it_clears():
    game = Skirmish(OPEN, al="A-3", bo="L-3")
    game.do("al", "smoke E-3")
    assert not game.fight.sees("al", "bo")
    game.wait(NUMBERS.smoke_segments + 1)
    assert game.fight.sees("al", "bo")


def test_a_call_lets_an_ally_aim():
    gunner = {"place": "A-1", "side": "red", "species": "borg"}
    game = Skirmish(
        [".#...", ".#...", "....."], al=gunner, cy={"place": "C-3", "side": "red"}, bo="E-1"
    )
    assert outcomes(game.do("al", "kare bo"), "refused") == ["not_in_view"]
    game.do("cy", "callout")
    (shot,) = [event for event in game.do("al", "kare bo") if event.type == "attack"]
    assert shot.ocv["cover"] == -6


def test_the_fallen_neither_block_nor_see():
    game = Skirmish(
        SPLIT, al={"place": "A-1", "side": "red"}, cy={"place": "F-1", "side": "red"}, bo="G-1"
    )
    game.fight.apply(Edit("cy", "harm", (60, 0)))
    assert not game.fight.sees("al", "bo") and game.fight.sees("bo", "cy")
    game.do("bo", "move F-1")
    game.fight.apply(Edit("cy", "restore"))
    assert game.place("bo") == "F-1" != game.place("cy")


def test_nothing_shown_depends_on_the_unseen():
    def shown(place, line):
        game = Skirmish(SPLIT, al="A-1", bo=place)
        events = game.fight.apply(game.order("bo", line))
        for typed in ("strike bo", "target bo", "paramedics bo", "move H-1", "jump", "move A-1"):
            events += game.fight.apply(game.order("al", typed)) + game.wait(4)
        fight = game.fight
        asked = (
            fight.picture("al"),
            fight.menu("al"),
            fight.legal_orders("al"),
            status_in(fight, "al"),
        )
        return perceived(events, "al"), asked, fight.view("al").others()

    assert shown("H-1", "dodge") == shown("K-4", "sprint G-4")


def test_an_unseen_fall_leaves_the_last_sighting():
    game = Skirmish([".#...", ".#...", "....."], al="A-3", bo="E-3")
    game.do("al", "move A-1")
    before = game.fight.picture("al")
    game.fight.apply(Edit("bo", "harm", (60, 0)))
    assert game.fight.picture("al") == before
    assert [one["tile"] for one in before["fighters"] if one["stale"]] == ["E-3"]


def test_only_those_who_see_a_foe_leave_lose_the_last_sighting():
    game = Skirmish([".#...", ".#...", "....."], al="A-3", bo="E-3", cy="E-1")
    game.do("al", "move A-1")
    before = game.fight.picture("al")
    game.fight.apply(Leave("bo"))
    assert game.fight.picture("al") == before
    assert "bo" in [one["id"] for one in before["fighters"] if one["stale"]]
    assert "bo" not in [one["id"] for one in game.fight.picture("cy")["fighters"]]
    for tile in ("A-3", "C-3", "D-3"):
        game.do("al", f"move {tile}")
    assert "bo" not in [one["id"] for one in game.fight.picture("al")["fighters"]]


def test_only_a_begun_fight_peters_out():
    game = Skirmish(OPEN, FightKind.LIVE, al="A-1", bo="B-1")
    game.wait(NUMBERS.quiet_segments + 1)
    game.do("al", "strike bo", hit=[6, 6, 6])
    assert outcomes(game.wait(NUMBERS.quiet_segments), "fight_end") == ["quiet"]
    assert game.fight.apply(Leave("al"))[0].state["place"] == "A-1"


def test_a_place_is_dropped_on_leaving_and_ignored_on_another_map():
    game = Skirmish(OPEN, FightKind.LIVE, al="F-4", bo="B-1")
    state = game.fight.export("al")
    assert "place" not in game.fight.apply(Leave("al"))[-1].state
    game.fight.apply(Join(state | {"place_on": "cellar"}))
    assert game.place("al") not in (None, "F-4")


@pytest.mark.parametrize(
    "line", ["move B-2", "charge bo", "strike/charge bo", "strike bo at B-2", "jump"]
)
def test_an_open_room_refuses_map_orders(line):
    assert outcomes(Skirmish(None, al={}, bo={}).do("al", line), "refused") == ["no_map"]


def test_an_open_room_never_loads_the_ground():
    code = "import sys, mush.modes; mush.modes.load_mode('hero'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert "mush.ground.field" not in loaded.stdout.split()


@pytest.mark.parametrize("seed", range(2))
def test_random_play_survives_being_restored(seed):
    chance, wordings = random.Random(seed), Narrator.load("hero").wordings
    cast = {
        f"f{n}": {"side": "ab"[n % 2], "species": s}
        for n, s in enumerate(("borg", "gorn", "caitian", "human"))
    }
    game = Skirmish(["......", ".#+#..", "......", "..#..."], **cast)
    for _ in range(60):
        fight = game.fight
        twin = MODE.restore(json.loads(json.dumps(fight.snapshot())))
        orders = fight.legal_orders(chance.choice(list(cast)))
        verb = chance.choice([None, *sorted({order.verb for order in orders})])
        given = chance.choice([order for order in orders if order.verb == verb] or [TICK])
        for step in (given, TICK):
            events = fight.apply(step)
            assert events == twin.apply(step)
            for event in events:
                key = f"{event.type}.{getattr(event, 'outcome', '')}"
                assert event.clearance is Clearance.HOST or {key, event.type} & wordings.keys()
        assert len({body.cell for body in fight.ground.bodies.values()}) == len(fight.ground.bodies)
