"""+roll."""

import random
import re

import pytest

from commands.character.roll_record import KEPT, RollRecord
from mush.rules.hero import throws
from tests.table import Table


@pytest.fixture
def table():
    return Table()


def made(text, *faces, sixth=False):
    left = list(faces)
    throw = throws.read_throw(text, None, sixth)
    return throw.make(lambda count, sides: [left.pop(0) for _ in range(count)]).figures


def test_dice_are_counted_as_damage():
    assert made("3d6", 1, 4, 6) == (11, 3)
    assert made("1.5d6", 3, 5) == (6, 2)
    assert made("2d6+1K", 3, 4, 5) == (32, 8)
    assert made("2d6+1 killing", 3, 4, 5, sixth=True) == (24, 8)
    assert made("d20-1", 20) == (19,)
    assert made("11--2", 3, 3, 4) == (0, -1, 10)
    assert made("20-", 6, 6, 6) == (0, 0, 18)


def test_the_second_side_rolls_at_the_margin_of_the_first():
    def wins(*throws_made):
        rolled, side = list(throws_made), throws.SuccessRoll("", 12)
        return throws.contest(side, side, lambda *_: rolled.pop(0))[0]

    assert not wins((5, 4, 4))
    assert wins((3, 3, 3), (3, 3, 4)) and not wins((3, 3, 3), (3, 3, 3))


def test_the_room_sees_a_roll_and_can_check_it_after_a_restart(table):
    ann, bo = table.player("Ann"), table.player("Bo")
    line = ann("+roll dex-2=over the wall").splitlines()[-1]
    assert re.fullmatch(r'\[Game] Roll #1: .*needing 10\)\. Ann rolls "DEX" at -2: "over.*', line)
    assert line in bo.read()
    bo = table.restart().player("Bo")
    assert line.removeprefix("[Game] ") in bo("+roll/check 1")
    assert "Roll #2" in bo("+roll 8d6")


def test_no_text_passes_for_a_roll(table):
    ann = table.player("Ann")
    ann.read()
    fake = "%[Game%] Roll #9: success"
    assert "[Game]" not in ann(f"@emit {fake}", f":%r{fake}", f"think {fake}")
    line = ann(f'@force me=+roll INT=x"%r{fake}', f'+roll INT=x"%r{fake}')
    table.tick()
    for told in (line + "\n" + ann.read()).splitlines():
        assert told.count("[Game]") <= 1 and not told.startswith("[Game] Roll #9")
    assert "No such roll" in ann("+roll/check 9")


def test_a_private_roll_reaches_only_its_readers(table):
    wizard, ann, bo, cy = table.wizard(), *map(table.player, ("Ann", "Bo", "Cy"))
    ann("+roll/private INT", "+roll/to Bo/EGO", "+roll/staff PER")
    told = [re.findall(r"Roll #(\d)", each.read()) for each in (wizard, bo, cy)]
    assert told == [["3"], ["2"], []]
    assert "No such roll" in cy("+roll/check 2") and "EGO" in bo("+roll/check 2")


def test_an_opposed_roll_waits_for_the_other_side_and_hides_their_numbers(table):
    ann, bo = table.player("Ann"), table.player("Bo")
    assert "Roll #" not in ann("+roll 18- vs Bo/PER")
    assert "No such roll" in ann("+roll/accept Ann")
    told = bo("+roll/accept")
    assert "side wins" in told and "second side:" in told and "first side:" not in told
    assert "second side:" not in ann.read()
    assert "No such roll" in bo("+roll/accept")
    ann("+roll DEX vs Bo/PER")
    bo("+roll/decline Ann")
    assert "declined" in ann.read()


def test_an_npc_is_rolled_only_by_who_controls_it(table):
    wizard, ann = table.wizard("arena", "@spawn thug"), table.player("Ann", "arena")
    assert 'for "Thug 1" (#' in wizard("+roll/for thug/STR")
    assert "side wins" in wizard("+roll DEX vs thug/PER")
    assert "only for yourself" in ann("+roll/for thug/STR")
    assert "only for yourself" in wizard("+roll/for Ann/STR")


def test_a_roll_goes_into_the_log_of_a_fight(table):
    table.player("Bo", "arena")
    ann = table.player("Ann", "arena", "strike Bo")
    table.tick_until(lambda: table.game.fighters.room_fight_of(ann.obj))
    table.tick(12)
    assert ann("+roll INT=a plan").count("a plan") == 1
    ann("+roll/private INT=a secret")
    wizard = table.wizard("arena", "+gm/end")
    table.tick(2)
    log = wizard("+combat/log 1")
    assert "a plan" in log and "a secret" not in log


def test_the_record_is_bounded_for_each_player(table):
    ann, bo = table.player("Ann"), table.player("Bo", "+roll 1d6")
    ann(*["+roll 1d6"] * (KEPT + 5))
    assert len(table.restart().game.part(RollRecord).rolls) == KEPT + 1
    assert bo.obj.id == table.game.part(RollRecord).rolls[1].owner


def test_softcode_rolls_and_may_replace_the_command(table):
    table.player("Bo")
    ann = table.player("Ann", "@create Dice", "&r Dice=$+roll *:@pemit %#=Mine %0", "drop Dice")
    assert re.search(r"^[01] -?\d+ \d+$", ann("think heroroll(INT)"), re.MULTILINE)
    assert "PERMISSION DENIED" in ann("think heroroll(INT,Bo)")
    assert "NO SUCH ROLL" in ann("think heroroll(9999d6)")
    told = ann("@set Dice=!no_command", "+roll INT")
    table.tick()
    assert "Mine INT" in told + ann.read() and "Roll #" not in told


def test_check_rolls_the_hero_sheet_outside_a_room_for_missions(table):
    ann = table.player("Ann")
    assert 'needing 12). Ann rolls "STR"' in ann("+check STR")
    assert "+check/magnum" in ann("+check Strength vs 35")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Usage"),
        ("101d6", "1 to 100 dice"),
        ("3d1", "2 to 100 sides"),
        ("2d8K", "six sides"),
        ("INT+500", "at most 99"),
        ("Stealth", "+roll/list"),
        ("INT vs Bo", "Name who resists"),
    ],
)
def test_refusals_name_the_cause(table, typed, cause):
    assert cause in table.player("Ann")(f"+roll {typed}")


def test_any_text_is_rolled_or_refused(table):
    dice, ann = random.Random(1), table.player("Ann")
    pieces = ["d", "6", "0", "3", ".5", "-", "+", "K", " ", "INT", " vs ", "/", "=", "me", "½"]
    for _ in range(300):
        switch = dice.choice(["", "", "/to", "/for", "/check", "/accept", "/list"])
        assert ann(f"+roll{switch} " + "".join(dice.choices(pieces, k=dice.randint(1, 6))))
