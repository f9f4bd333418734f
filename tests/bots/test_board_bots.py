import random

import attrs
import pytest

from mush.bots.board.model import GONE, POINT, Luck, Model
from mush.bots.board.search import VICTORY, Search
from mush.bots.board.styles import DIFFICULTIES, HINT, STYLES
from mush.bots.policy import ask, bot_dice
from mush.bots.worker import BotWorker, Question, without_dice
from mush.engine.dice import Dice
from mush.engine.events import is_refusal
from mush.engine.fight import FightKind
from mush.engine.inputs import SETUP, Arrange, Join, Order
from mush.modes import load_mode
from mush.rules.board import blows, orders
from mush.rules.board.shape import name_of, shape_of
from tests.table import Table

MODE = load_mode("board")
BOOK = MODE.book
HARD = BOOK.opponents["hard"]
KINDS = [{"archetype": key} for key in BOOK.archetypes] + [{"monster": k} for k in BOOK.monsters]
LASTING = [name for name, kind in BOOK.reactions.surfaces.items() if not kind.fleeting]


def staged(fighters, seed=0, **setup):
    fight = MODE.start(seed, 0, FightKind.STAGED)
    fight.apply(Arrange(SETUP, setup))
    for who, kit in fighters.items():
        fight.apply(Join(MODE.recruit(who, kit, "test")))
    return fight


def in_order(fighters, **encounter):
    fight = staged(fighters, party="a", encounters=[encounter])
    fight.order = list(fighters)
    return fight


def any_fight(seed, most_size=4, most_fighters=4):
    draw = random.Random(seed)
    sizes = [(draw.randint(1, most_size), draw.randint(2, most_size)) for _ in "ab"]
    shape = shape_of(*sizes)
    fighters = {}
    for half, side in enumerate("ab"):
        slots = [name_of(cell) for cell in shape.cells if shape.half_of(cell) == half]
        for slot in draw.sample(slots, min(len(slots), draw.randint(1, most_fighters))):
            kit = {"side": side, "place": slot, "health": draw.randint(3, 25)}
            fighters[f"{side} {slot}"] = draw.choice(KINDS) | kit
    spilt, share = draw.sample(LASTING, draw.randint(1, 3)), draw.random()
    surfaces = {name_of(c): draw.choice(spilt) for c in shape.cells if draw.random() < share}
    left, right = (f"{columns}x{rows}" for columns, rows in sizes)
    encounter = {"left": left, "right": right, "surfaces": surfaces}
    return staged(fighters, seed, party="a", encounters=[encounter])


class Loaded(Dice):
    """Every roll with the same label comes out the same."""

    def roll(self, who, label, count, sides=6, forced=None, aside=""):
        return [min(self.faces[label], sides)] * count


class Foreseen(Luck):
    def __init__(self, faces):
        super().__init__(BOOK)
        self.faces = faces

    def blow(self, harm, to_hit, defence):
        face, attack = min(self.faces["damage"], harm.die), self.faces["attack"]
        hit = attack >= blows.needs(to_hit, defence)
        return POINT * hit * blows.amount(BOOK, harm, face, attack == 10)

    def healing(self, harm):
        return POINT * blows.amount(BOOK, harm, min(self.faces["healing"], harm.die))

    def strike(self, effect):
        return POINT * min(self.faces["surface"], effect.die), self.faces["stun"] <= effect.stun


def accepted(fight, model):
    """Every move that the fight would take, found by offering it everything."""
    everything = [(verb, cell) for verb in (*BOOK.actions, "move") for cell in fight.shape.cells]
    everything += [("shield", GONE), ("pass", GONE)]
    return {move for move in everything if not orders.problem_with(fight, model.order(move))}


def assert_same(fight, model, position):
    fighters = [fight.fighters[fighter.id] for fighter in model.fighters]
    assert position.health == tuple(POINT * one.health for one in fighters)
    assert position.heat == tuple(one.heat for one in fighters)
    assert position.cells == tuple(GONE if one.cell is None else one.cell for one in fighters)
    assert position.occupied == fight.mask(0) | fight.mask(1)
    assert position.ground.surfaces == fight.surfaces
    assert model.over(position) == fight.over
    if not fight.over:
        assert position.shields == fight.mask(0, True) | fight.mask(1, True)
        assert position.stunned == sum(1 << one.cell for one in fighters if one.stunned)
        assert fight.waiting_for() == [fighters[position.turn].id]


@pytest.mark.parametrize("seed", range(40))
def test_the_model_has_the_fights_moves_and_outcomes(seed):
    fight, draw = any_fight(seed), random.Random(seed)
    fight.dice = Loaded(seed)
    for _ in range(12):
        faces = {label: draw.randint(1, 10) for label in ("attack", "damage", "healing")}
        faces |= {"surface": draw.randint(1, 4), "stun": draw.choice([25, 26, 100])}
        fight.dice.faces = faces
        model = Model(fight.view(fight.acting.id), Foreseen(faces))
        assert sorted(model.moves(model.start)) == sorted(accepted(fight, model))
        position = model.start
        for _ in range(3):  # The model goes on by itself, as it does in a search.
            moves = model.moves(position)
            verb = draw.choice(sorted({verb for verb, _ in moves}))
            move = draw.choice([move for move in moves if move[0] == verb])
            order = Model(fight.view(fight.acting.id)).order(move)
            assert not is_refusal(fight.apply(order), order.who)
            position = model.next_turn(model.act(position, move))
            assert_same(fight, model, position)
            if fight.over:
                return


def test_expected_damage_is_the_mean_of_every_roll():
    harm = blows.Harm(6, -2)
    rolls = [{"attack": attack, "damage": face} for attack in range(1, 11) for face in range(1, 7)]
    mean = sum(Foreseen(faces).blow(harm, 2, 6) for faces in rolls) / len(rolls)
    assert Luck(BOOK).blow(harm, 2, 6) == round(mean)


def exhaustive(search, position, depth):
    model = search.model
    if model.over(position):
        return search.worth(position, depth)
    values = [
        search.worth(after) if depth == 1 else exhaustive(search, model.next_turn(after), depth - 1)
        for after in (model.act(position, move) for move in model.moves(position))
    ]
    return max(values) if search.signs[position.turn] > 0 else min(values)


@pytest.mark.parametrize(("depth", "size", "seeds"), [(2, 4, 30), (3, 3, 12), (4, 2, 8)])
def test_pruning_never_changes_the_value(depth, size, seeds):
    for seed in range(seeds):
        fight = any_fight(seed, size, size)
        model = Model(fight.view(fight.acting.id))
        search = Search(model, attrs.evolve(HARD, depth=depth, positions=300_000))
        verdict = search.best()
        assert (verdict.depth, verdict.value) == (depth, exhaustive(search, model.start, depth))
        after = model.next_turn(model.act(model.start, verdict.move))
        assert exhaustive(search, after, depth - 1) == verdict.value


def order_of(fight, style):
    return ask(fight, fight.waiting_for()[0], STYLES[style], bot_dice(1))


@pytest.mark.parametrize(("first", "second"), [("grease", "fireball"), ("drench", "lightning")])
def test_it_finds_a_combination_only_by_looking_ahead(first, second):
    mage = {"side": "a", "archetype": "pyromancer", "health": 20}
    ogre = {"side": "b", "monster": "ogre", "health": 14}
    party = {
        "Ann": mage | {"place": "D-2", "actions": ["strike", "grease", "drench"]},
        "Bo": mage | {"place": "A-2", "actions": [second]},
    }
    fight = in_order(party | {slot: ogre | {"place": slot} for slot in ("E-2", "F-1", "G-3")})
    model = Model(fight.view("Ann"))
    assert Search(model, model.book.opponents["easy"]).best().move[0] == "strike"
    for verb in first, second:
        assert order_of(fight, "hard").verb == verb
        fight.apply(order := order_of(fight, "hard"))
        assert order.verb == verb
    assert all(one.health < 14 for one in fight.standing(1))


def test_it_takes_a_win_at_once():
    fight = in_order(
        {
            "Ann": {"side": "a", "archetype": "warrior", "place": "D-2"},
            "Rat": {"side": "b", "monster": "rat", "place": "E-2", "health": 1},
        }
    )
    verdict = Search(Model(fight.view("Ann")), HARD).best()
    assert verdict.move[0] == "strike"
    assert verdict.value > VICTORY


def test_a_budget_ends_the_search_at_the_same_place_whatever_the_dice():
    fight = staged({f"{side}{n}": KINDS[n + 2] | {"side": side} for side in "ab" for n in range(4)})
    verdicts = set()
    for seed in range(2):
        fight.dice = Dice(seed)
        model = Model(fight.view(fight.acting.id))
        verdicts.add(Search(model, attrs.evolve(HARD, depth=12, positions=2000)).best())
    (verdict,) = verdicts
    assert 1 < verdict.depth < 12
    assert 2000 <= verdict.positions < 2100


def play_out(fight, style):
    verbs, dice = [], bot_dice(0)
    while not fight.over:
        order = ask(fight, fight.waiting_for()[0], STYLES[style], dice)
        assert not is_refusal(fight.apply(order), order.who)
        verbs.append(order.verb)
    return verbs


@pytest.mark.parametrize("style", DIFFICULTIES)
def test_fighters_out_of_each_others_reach_come_to_blows(style):
    tank = {"archetype": "tank", "health": 12}
    fight = in_order(
        {"Ann": tank | {"side": "a", "place": "A-1"}, "Bo": tank | {"side": "b", "place": "H-4"}}
    )
    play_out(fight, style)
    assert fight.winner


@pytest.mark.parametrize("style", ["random", "normal"])
def test_bots_give_only_legal_orders(style):
    for seed in range(8):
        play_out(any_fight(seed), style)


@pytest.mark.parametrize(("wounds", "camps"), [(0, 0), (60, 1)])
def test_between_encounters_they_camp_if_need_be_and_go_onward(wounds, camps):
    rat = {"side": "b", "monster": "rat", "health": 1}
    ann = {"side": "a", "archetype": "ranger", "health": 100}
    rats = {f"Rat {n}": rat | {"encounter": n} for n in (1, 2)}
    fight = staged({"Ann": ann, **rats}, party="a", supplies=1, encounters=[{}, {}])
    fight.fighters["Ann"].health -= wounds
    assert play_out(fight, "normal").count("camp") == camps
    assert (fight.winner, fight.stage) == ("a", 2)


def test_the_worker_gives_the_best_move():
    for seed in range(4):
        fight = any_fight(seed, 3, 2)
        question = Question(MODE, without_dice(fight), fight.acting.id, HINT, seed)
        order = Order.from_json(BotWorker().answer(question.line({}))["order"])
        assert order == order_of(fight, "hard")
        assert not is_refusal(fight.apply(order), order.who)


DUEL = """
mode = "board"
title = "Duel"
briefing = "Win."
[fighters]
Ada = { side = "a", bot = "easy", seat = true, archetype = "ranger", health = 99 }
Rat = { side = "b", bot = "easy", monster = "rat", health = 1 }
"""


def test_a_hint_can_be_typed(tmp_path):
    (tmp_path / "missions").mkdir()
    (tmp_path / "missions" / "duel.toml").write_text(DUEL)
    table = Table(game__data_folder=tmp_path)
    table.wizard("@mission duel").drop_link()
    ann = table.player("Ann", "+mission/start")
    line = ann("hint").partition("Hint for Ada: ")[2].splitlines()[0]
    assert line.lower() == "shoot rat"
    ann(line)
    assert ann.events("attack")[-1]["target"] == "Rat"
    assert not ann.events("refused")
