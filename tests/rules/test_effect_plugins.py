"""The manual's examples are run as a plugin would be."""

import re
from pathlib import Path

import attrs
import pytest

from mush.engine.events import WORDINGS
from mush.modes import load_mode, mode_from_data
from mush.rules.hero import odds
from mush.rules.hero.attack_stats import move_for
from mush.rules.hero.conditions import CONDITIONS
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import EFFECTS, MODIFIERS
from tests.commands.test_defining import cast
from tests.rules.arena import BOOK, HIT, Arena, blow, human, like, of, through_json
from tests.rules.test_effects import assert_odds_agree_with_fights

GUIDE = Path(__file__).parents[2] / "docs" / "develop" / "effects.md"
POWERS = {
    "frostbite": {"label": "frostbite", "effect": "chill", "amount": 20},
    "barb": {"label": "barb", "effect": "blast", "amount": 15, "vicious": 3},
}


@pytest.fixture(autouse=True)
def plugin(monkeypatch):
    for registry in (EFFECTS, MODIFIERS, CONDITIONS):
        monkeypatch.setattr(registry, "classes", dict(registry))
    monkeypatch.setitem(WORDINGS, "hero", list(WORDINGS.get("hero", ())))
    for code in re.findall(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL):
        exec(code, {"__name__": "a_plugin"})


def mode():
    return load_mode("hero", defined={"powers": POWERS})


def test_a_modifier_changes_fights_and_odds_alike():
    arena = Arena(book=mode().book, Ann=human("barb"))
    assert arena.attack("Ann", "barb", **blow(12)).stun == 12 - 5 + 3
    assert_odds_agree_with_fights(like("blast", vicious=20))


def test_odds_are_not_shared_between_modifiers_that_differ():
    def mean(extra):
        book = attrs.evolve(BOOK, powers={"ray": like("egoa", vicious=extra)})
        me = Arena(book=book, Ann=human("ray")).fight.fighters["Ann"]
        return odds.landed(move_for(me.derived, "ray"), odds.usual(BOOK, "human")).mean_stun

    assert [mean(0), mean(10)] == [7, 17]


def test_odds_are_exact_when_stun_follows_from_body():
    @modifier("jarring")
    class Jarring(Modifier):
        def after_defence(self, impact, roll, stun, body):
            return stun * (roll.body > 1), body

    book = attrs.evolve(BOOK, powers={"ray": like("egoa", level=1, jarring=True)})
    me, foe = Arena(book=book, Ann=human("ray")).fight.roster
    assert odds.landed(move_for(me.derived, "ray"), foe).mean_stun == 1  # Only a 6 counts.


def test_a_condition_works_is_stored_and_ends():
    arena = Arena(book=mode().book, Ann=human("frostbite"))
    bo = arena.fight.fighters["Bo"]
    before = bo.guard.dcv["hand"]
    assert of(arena.do("Ann", "frostbite", hit=HIT, damage=(1, 2)), "chilled")
    assert bo.guard.dcv["hand"] < before
    arena.fight = arena.mode.restore(through_json(arena.fight.snapshot()))
    arena.tick(3)
    assert list(arena.fight.fighters["Bo"].conditions) == ["numb"]
    arena.tick()
    assert not arena.fight.fighters["Bo"].conditions


def test_a_fighter_still_loads_when_the_plugin_has_gone():
    state = Arena().fight.export("Bo") | {"conditions": {"gone": {"until": 5}}}
    assert not Fighter.from_json(state, BOOK).conditions


def test_its_version_is_part_of_the_digest(monkeypatch):
    first = mode()
    digest, data = first.book.digest, first.data()
    monkeypatch.setattr(MODIFIERS["vicious"], "version", 2)
    assert mode().book.digest != digest == mode_from_data("hero", data).book.digest


def test_a_name_cannot_be_taken_twice():
    with pytest.raises(ValueError, match="already registered"):
        modifier("charges")(type("Again", (Modifier,), {}))


def test_a_wizard_defines_with_it_and_players_read_its_words():
    table, wizard, _ = cast()
    assert "Halves DCV for a segment" in wizard("@define/effects")
    assert "vicious" in wizard("@define power blast=vicious=3")
    wizard("@define power blast=vicious.extra=4")
    assert "vicious = 4" in wizard("@define/show blast")
    assert "2d6 chill" in wizard("@define power frostbite=effect=chill amount=20")
    wordings = table.game.presenter.narrator.wordings
    assert wordings["chilled"].actor == "You go numb!"
