"""The lab with a mode that it has never heard of: no clock, and other gauges and events."""

import tomllib

import attrs
import pytest

from mush.datafile import DataError
from mush.engine.count import moment_of, turn_of
from mush.engine.dice import Dice
from mush.engine.events import Event
from mush.engine.fight import Fight
from mush.engine.inputs import Arrange, Join, Order, Timeout
from mush.engine.shown import FighterStatus
from mush.engine.verbs import ArgumentKind, Verb
from mush.lab.battle import run
from mush.lab.expectations import unmet
from mush.lab.scenario import read_scenario
from mush.lab.simulation.tally import tally_fights


@attrs.define
class Poked(Event):
    type = "poked"

    hit: bool
    damage: int


class Turns(Fight):
    """Each in turn may poke the next."""

    legal_orders = snapshot = None

    def __init__(self, seed):
        super().__init__(Dice(seed), 1, None)
        self.timed, self.frozen, self.hp = False, False, {}

    def _handle(self, given):
        if isinstance(given, Arrange):
            if set(given.value) != {"frozen"}:
                raise ValueError("only frozen can be set")
            self.frozen = given.value["frozen"]
        elif isinstance(given, Join):
            self.hp[given.state["id"]] = 100
        elif isinstance(given, Timeout):
            self._next()
        elif isinstance(given, Order):
            assert [given.who] == self.waiting_for()
            (damage,) = self.dice.roll(given.who, "damage", 1, 12, given.dice)
            self.emit(Poked(given.who, True, damage))
            self._next()
            self.hp[self.waiting_for()[0]] -= damage

    def _next(self):
        self.waits += 1
        rounds, turn = divmod(self.waits, len(self.hp))
        self.now = 1 if self.frozen else moment_of(rounds + 1, turn + 1)

    def members(self):
        return self.hp

    def waiting_for(self):
        return [list(self.hp)[self.waits % len(self.hp)]]

    def view(self, who):
        return None

    def vitals(self, who):
        return {"hp": self.hp[who], "maxhp": 100}

    def status(self, who):
        return FighterStatus("ok", (), True, "", "", who, True)

    def export(self, who):
        return {"id": who}


class TurnsMode:
    def sides_named(self, setup):
        return {}

    def __init__(self):
        self.name, self.rules, self.compatible_modes, self.clauses = "turns", "hero", (), {}
        self.rolls = {"damage": (None, 0)}
        self.verbs = {"poke": Verb("poke", ArgumentKind.NOTHING, "")}

    def start(self, seed, now, footing):
        return Turns(seed)

    def recruit(self, who, description, source, at):
        return {"id": who}


@pytest.fixture
def read(monkeypatch):
    monkeypatch.setattr("mush.combat.setting.load_mode", lambda *_: TurnsMode())
    both = {"fighters": {"Ann": {}, "Bo": {}}}
    return lambda text: read_scenario(both | tomllib.loads(text), "f.toml")


def pokes(outcome):
    return [(e.who, e.turn) for e in outcome.log if isinstance(e, Poked)]


def test_each_order_waits_for_its_fighter_and_the_fight_ends_with_the_last(read):
    scenario = read("""
        orders = [
          { who = "Bo", do = "poke", dice = { damage = 12 } },
          { who = "Bo", do = "poke" },
          { host = "timeout" },
          { who = "Ann", do = "poke" },
        ]
        rolls = [{ who = "Bo", dice = { damage = 7 } }]
        expect.Ann.hp = 81
    """)
    outcome = run(scenario)
    assert pokes(outcome) == [("Bo", 1), ("Bo", 2), ("Ann", 4)]
    assert (turn_of(outcome.moment), outcome.warnings) == (4, [])
    assert unmet(scenario.expectations, outcome) == []


def test_bots_do_not_keep_an_order_from_its_moment(read):
    outcome = run(
        read("""
        turns = 4
        fighters = { Ann.script = ["poke"], Bo.script = ["poke"] }
        orders = [{ at = "2.1", host = "timeout" }]
    """)
    )
    assert [turn for who, turn in pokes(outcome) if who == "Ann"] == [1, 3, 4]


def test_an_order_whose_time_never_comes_is_named(read):
    outcome = run(read('turns = 1\norders = [{who="Bo", do="poke"}, {who="Bo", do="poke"}]'))
    assert outcome.warnings == ["orders[2]: the Turns ran out before its time came"]


@pytest.mark.parametrize("bot", ["{}", '{ script = ["poke"] }'])
def test_a_fight_in_which_no_time_passes_is_stopped(read, bot):
    outcome = run(read(f"setup.frozen = true\nfighters = {{ Ann = {bot}, Bo = {bot} }}"))
    assert "no time passes" in outcome.warnings[0]


def test_a_die_that_varies_is_checked_when_it_is_rolled(read):
    with pytest.raises(DataError, match=r"orders\[1\].dice.damage: .* from 1 to 12"):
        run(read('orders = [{ who = "Ann", do = "poke", dice = { damage = 20 } }]'))


def test_a_mistake_in_the_setup_names_its_key(read):
    with pytest.raises(DataError, match=r"f\.toml: setup: only frozen can be set"):
        read("setup.thawed = 1")


def test_a_simulation_counts_its_blows_and_whole_rounds(read):
    scenario = read('turns = 3\nfighters = { Ann.script = ["poke"], Bo = {} }')
    report = tally_fights(scenario, 1, range(5)).to_json(["Ann", "Bo"])
    (source,) = report["damage"]
    assert (source["action"], source["hits"], report["turns"]["mean"]) == ("poked", 15, 3)
    assert 15 <= source["DAMAGE"] <= 180
