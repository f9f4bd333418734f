import pytest

from tests.statuses import status_of
from tests.table import Table

FORMS = ["+odds", "+odds kick/head against dodge", "+odds/table", "+odds/table/knockout"]


@pytest.fixture
def duel():
    table = Table()
    bo = table.player("Bo", "arena")
    return table, table.player("Ann", "arena", "target Bo"), bo


def row(text, name):
    return next(line.split()[1:] for line in text.splitlines() if line.split()[:1] == [name])


def test_the_odds_follow_the_maneuver_in_force_unless_another_is_named(duel):
    _, ann, bo = duel
    assert row(ann("+odds"), "STRIKE")[:2] == ["62.5", "3d6"]
    bo("block")
    assert row(ann("+odds strike"), "STRIKE")[0] == "23.4"
    assert row(ann("+ODDS Strike AGAINST a Dodge"), "STRIKE")[0] == "25.9"
    assert row(ann("+odds against kick"), "STRIKE")[0] == "98.1"
    assert row(ann("+odds/table strike"), "BLOCK*") == ["23.4"]
    assert row(ann("+odds/table/stun strike/chest"), "NONE") == ["1.4"]


def test_nothing_hidden_changes_the_answer(duel):
    table, ann, bo = duel
    before = [ann(form) for form in FORMS]
    assert all("usual values of an unhurt Human" in " ".join(text.split()) for text in before)
    wizard = table.wizard("@setstat Bo/DEX=30", "@setstat Bo/CON=3", "@setstat Bo/STUN=9")
    wizard("@grant Bo=armor 9", "@grant Bo=dcv 4", "@grant Bo=mdodge")
    table.game.recovery.harm(bo.obj, 2, 3)
    ann("look")  # Brings out the line that says he is hurt.
    assert [ann(form) for form in FORMS] == before


def test_a_maneuver_in_another_room_is_not_seen(duel):
    _, ann, bo = duel
    bo("out", "dodge")
    assert row(ann("+odds strike"), "STRIKE")[0] == "62.5"


def test_a_wizard_gets_the_real_odds_and_changes_nothing(duel):
    table, _, bo = duel
    wizard = table.wizard("@setstat Bo/DEX=17", "target Bo")
    assert row(wizard("+odds strike"), "STRIKE")[0] == "50.0"
    assert "From their sheet" in wizard("+odds against dodge")
    assert status_of(table.game, bo.obj)["maneuver"] is None


@pytest.mark.parametrize("columns", [40, 78])
def test_tables_fit_the_window(columns):
    table = Table()
    table.player("Bo")
    ann = table.player("Ann", "target Bo", width=columns)
    table.wizard(*(f"@grant Ann={key}" for key in ("mstrike", "ostrike", "fstrike", "blast")))
    for form in ("+odds", "+odds/table", "+odds/table/body"):
        text = ann(form)
        assert "OSTRIKE" in text
        assert max(map(len, text.splitlines())) <= columns


def test_absurd_dice_are_not_counted(duel):
    table, ann, _ = duel
    table.wizard("@setstat Ann/STR=999")
    text = ann("+odds")
    assert row(text, "STRIKE")[:3] == ["62.5", "200d6", "?"]
    assert "up to 40 dice" in text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("+odds tickle", 'no attack called "tickle"'),
        ("+odds mstrike", "do not have MSTRIKE"),
        ("+odds shoot", "DRAW"),
        ("+odds strike/tail", "no /tail"),
        ("+odds strike against nap", 'no maneuver called "nap"'),
        ("+odds strike against", "Usage"),
        ("+odds/table/stun/body", "Usage"),
    ],
)
def test_refusals_name_the_cause(duel, line, cause):
    assert cause in duel[1](line)


def test_it_needs_a_target(duel):
    assert "no target" in duel[2]("+odds")
