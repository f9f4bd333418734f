"""Mission sheets: their budgets, their commands, checks, and help."""

import contextlib
import random
from types import SimpleNamespace

import pytest

from mush.engine.dice import Dice
from mush.engine.inputs import MODE
from mush.rules.magnum.book import load_book
from mush.rules.magnum.career import MagnumCareer
from mush.rules.magnum.options import Options
from mush.rules.magnum.sheet import figure, read_sheet
from mush.rules.magnum.tables import ATTRIBUTES
from tests.table import Table

BOOK = load_book()
CAREER = MagnumCareer(BOOK)


def ended(winner, state="ok", begun=True):
    return SimpleNamespace(
        winner=winner, begun=begun, status=lambda who: SimpleNamespace(side="red", state=state)
    )


@pytest.mark.parametrize(
    ("fight", "expected"),
    [
        (ended("red"), (2, 20, 1)),
        (ended("red", "out"), (2, 0, 1)),
        (ended("blue"), (1, 25, 1)),
        (ended("blue", begun=False), (1, 0, 0)),
        (ended(None), (1, 0, 0)),
    ],
)
def test_what_a_mission_earns(fight, expected):
    points = CAREER.worth(fight, "Ann")
    sheet = CAREER.reward(CAREER.fresh(), points)[0] if points else CAREER.fresh()
    assert (sheet["level"], sheet["experience"], sheet["missions"]) == expected


def test_the_first_mission_fixes_attributes_and_traits_but_not_the_loadout():
    sheet, _ = CAREER.reward(CAREER.fresh(), 120)
    for choice in (("STR", "6"), ("traits", "wiry"), ("reset", "")):
        with pytest.raises(ValueError, match="first mission"):
            CAREER.choose(sheet, *choice)
    assert CAREER.choose(sheet, "weapon", "shotgun")["weapon"] == "shotgun"


@pytest.mark.parametrize("seed", range(3))
def test_no_run_of_choices_makes_points_or_an_overload(seed):
    rng, sheet, made = random.Random(seed), CAREER.award(CAREER.fresh(), 200), 0
    numbers = ["+1", "-1", "+4", "-3", "1", "10", "40", "0", "", "none"]
    values = dict.fromkeys([*ATTRIBUTES, "security", "sidearms", "level", "dynamite"], numbers)
    values |= {"weapon": [*BOOK.weapons], "armour": [*BOOK.armour], "reset": [""]}
    for key in ("traits", "attachments"):
        values[key] = [sign + name for name in getattr(BOOK, key) for sign in ("", "+", "-")]
    for _ in range(150):
        what = rng.choice(list(values))
        with contextlib.suppress(ValueError):
            sheet, made = CAREER.choose(sheet, what, rng.choice(values[what])), made + 1
        stats = figure(BOOK, read_sheet(BOOK, sheet, "test"))
        assert sum(stats.attributes.values()) <= 35
        assert sum(stats.skills.values()) <= 15 * sum(stats.attributes.values()) + 30
        assert stats.level == 3
        assert stats.perceived <= stats.carry
    assert made > 30


def test_a_sheet_outlives_a_weapon_that_left_the_data():
    assert CAREER.value(CAREER.fresh() | {"weapon": "ray_gun", "level": 4}, "level") == "4"


@pytest.mark.parametrize(("constant", "needs"), [(122, 49), (144, 57)])
def test_a_check_follows_the_constant(constant, needs):
    career = MagnumCareer(load_book(Options(constant=constant)))
    made = [career.check(career.fresh(), "Security", "10", Dice(seed)) for seed in range(20)]
    assert {check.needs for check in made} == {needs}
    assert {(check.passed, check.rolled <= needs) for check in made} == {(True,) * 2, (False,) * 2}


@pytest.fixture
def table():
    return Table()


def test_a_sheet_is_built_from_anywhere_and_survives_a_restart(table):
    ann = table.player("Ann")
    assert "Perception 9" in ann("+chargen/magnum PER=9")
    assert "you have 1 attribute points" in ann("+chargen/magnum AGI=7")
    assert "Intelligence 7" in ann("+chargen/magnum traits=bookish")
    assert "could carry 26" in ann("+chargen/magnum armour=ceramic")
    assert "sniper rifle" in ann("+chargen/magnum weapon=sniper")
    assert "frag" not in ann("+chargen/magnum/drop frag")
    assert "has no /finish" in ann("+chargen/magnum/finish")
    assert "Perception" not in ann("+sheet")
    assert "Light Firearms 40" in table.restart().player("Ann")("+sheet/magnum")


@pytest.mark.parametrize(
    "topic", ["", "traits", "weapons", "attachments", "ammunition", "armour", "items", "locks"]
)
def test_every_list_fits_the_window(table, topic):
    shown = table.player("Ann")(f"+chargen/magnum/list {topic}")
    assert topic.capitalize() in shown
    assert "attribute points 5" in shown
    assert max(map(len, shown.splitlines())) <= 78


def test_the_room_chooses_the_rule_set(table):
    wizard, ann = table.wizard(), table.player("Ann")
    table.game.world.objects[ann.obj.location].data[MODE] = "magnum"
    assert "Perception 5" in ann("+sheet")
    assert "STUN" in ann("+sheet/hero")
    assert "only your own" in ann("+sheet Wizard")
    assert "you have 0 skill points" in ann("+buy Security 5")
    assert "Level 3" in wizard("@award Ann=250/Ran the raid")
    assert "Security 35" in ann("+buy/preview Security 10")
    assert "Security 30" in ann("+buy Security 5")
    assert "skill points 25" in ann("+xp")
    assert "Security 120" in wizard("@setstat Ann/Security=120")
    assert "skill points 25" in ann("+xp")
    assert "help magnum" in ann("help shoot")


def test_nothing_changes_during_a_mission(table):
    wizard, ann = table.wizard(), table.player("Ann")
    table.game.world.objects[ann.obj.location].data[MODE] = "magnum"
    ann("+mission/start")
    assert "in a mission" in ann("+chargen STR=6")
    assert "in a mission" in wizard("@setstat Ann/STR=6")
    assert "outside combat" in ann("+check/magnum Security vs 35")


def test_the_room_sees_a_check_that_cannot_be_forged(table):
    ann, bo = table.player("Ann"), table.player("Bo")
    bo.read()
    line = ann("+check/magnum Security vs padlock").strip()
    assert line.startswith("[Game] Ann checks Security against the padlock (20): needs 46 or less")
    assert line in bo.read()
    assert "[Game]" not in ann(f"@emit/noeval {line}")
    assert "against Perception of Bo: needs 44" in ann("+check/magnum deception vs Bo/PER")
    assert "alone can resist" in ann("+check/magnum deception vs Bo/Awareness")
    assert "cannot beat" in ann("+check/magnum sidearms vs electronic")
    assert "from 1 to 110" in ann("+check/magnum STR vs 9999999")
    assert "Usage" in ann("+check/magnum Security")


def test_softcode(table):
    ann, _ = table.player("Ann"), table.player("Bo")
    assert {ann("think check(Bo,Security,padlock)").strip() for _ in range(12)} == {"0", "1"}
    assert ann("think [sheetvalue(me,hp)] [sheetvalue(me,weapon)]").strip() == "51 carbine"
    assert "PERMISSION DENIED" in ann("think sheetvalue(Bo,hp)")
    assert "NO SUCH VALUE" in ann("think sheetvalue(me,luck)")
    assert ann("think check(me,luck,5)").startswith("#-1 ")


def test_help_covers_every_mode(table):
    ann = table.player("Ann")
    mode = table.game.mode_named("magnum")
    assert "MEDPACK" in ann("help magnum")
    assert "help magnum" in ann("help medpack")
    assert "help orders" in ann("help shoot")
    assert "magnum orders" in ann("help commands")
    for word in (*mode.verbs, *mode.glossary):
        assert f"help {word} " in ann(f"help magnum {word}")
