import random

import pytest

from commands.character.accounts import LEDGER, Accounts
from commands.character.activity import Activity
from commands.character.power_drafts import PowerDrafts
from commands.character.spending import derive_stats, pricing_for
from tests.table import Table


def sheet(player):
    return derive_stats(player.table.game, player.obj).sheet


def account(player):
    return player.table.game.part(Accounts).of(player.obj)


def words(number):
    return "say " + "".join(chr(ord("a") + int(digit)) for digit in str(number))


def play(player, lines, every=60):
    for line in lines:
        player.table.wait(every)
        player(line)


def test_a_draft_and_its_undo_survive_a_crash_and_finish_once():
    table = Table()
    ann = table.player("Ann")
    assert "DEX 14 to 23. Spent 62 of 75" in ann("+chargen DEX=23")
    assert "Spent 69 of 75" in ann("+chargen SPD 4")
    assert "costs 30 points, and you have 6" in ann("+chargen armor=10")
    ann("+chargen mstrike", "+chargen INT=+1")
    ann = table.restart().player("Ann")
    assert sheet(ann).stats["DEX"] == 14
    assert "Spent 73" in ann("+chargen/undo")
    ann("+chargen/finish yes")
    assert (sheet(ann).stats["SPD"], sheet(ann).learned) == (4, {"mstrike": 1})
    assert account(ann).balance == 2
    assert "already made" in ann("+chargen/finish yes")


def test_creation_keeps_wounds_and_grants_and_refunds_purchases():
    table = Table()
    ann = table.player("Ann")
    table.wizard("@grant Ann=armor 2", "@award Ann=4/Prize")
    ann("+buy mstrike")
    table.game.recovery.harm(ann.obj, 5, 3)
    ann("+chargen BODY=15", "+chargen/finish yes")
    assert (ann.vitals["body"], ann.vitals["stun"]) == (12, 26)
    assert (sheet(ann).grants, sheet(ann).learned) == ({"armor": 2}, {})
    assert account(ann).balance == 37


def test_no_sheet_changes_in_a_fight_or_from_code():
    table = Table()
    table.player("Bo", "arena")
    ann = table.player("Ann", "+chargen STR=20")
    table.wizard("@award Ann=9/Prize", "@force Ann=+buy STR", "@force Ann=+chargen/finish")
    table.tick()
    assert "must be typed" in ann("arena", "@force me=+buy STR")
    ann("strike Bo")
    table.tick_until(lambda: table.game.fighters.room_fight_of(ann.obj))
    assert ann("+buy STR", "+chargen/finish yes").count("in a fight") == 2
    assert (sheet(ann).stats["STR"], account(ann).balance) == (13, 9)


def test_approval():
    table = Table(characters__approval=True)
    ann = table.player("Ann", "+chargen/species gorn", "+chargen/finish yes")
    wizard = table.wizard()
    assert "waiting for staff" in ann("+chargen STR=25")
    assert "Gorn" in wizard("@chargen")
    assert "Give a reason" in wizard("@chargen Ann", "@chargen/reject Ann")
    wizard("@chargen/reject Ann=Too plain")
    assert "Too plain" in ann("+chargen")
    ann("+chargen STR=25", "+chargen/finish yes")
    assert "changed since" in wizard("@chargen/approve Ann")
    assert sheet(ann).species == "human"
    table = table.restart()
    table.wizard("@chargen/approve Ann")
    ann = table.client()
    assert "approved your" in ann("connect Ann plum-tree-42")
    assert sheet(ann).stats["STR"] == 25


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("+chargen STR=lots", "not a whole number"),
        ("+chargen SPD=13", "from 1 to 12"),
        ("+chargen mstrike=2", "no levels"),
        ("+chargen armor=-1", "below 0"),
        ("+chargen/undo", "nothing to undo"),
        ("+buy STR -1", "at least 1"),
        ("+buy strike", "cannot be bought"),
        ("+buy armor 99", "stops at level 13"),
        ("+buy DEX", "you have 0"),
        ("+xp Wizard", "only your own"),
        ("@award me=5/Mine", "Permission denied"),
    ],
)
def test_refusals_name_the_cause(line, cause):
    assert cause in Table().player("Ann")(line)


def test_activity_earns_up_to_the_caps():
    table = Table(characters__minutes_per_point=10, characters__lifetime_cap=3)
    ann = table.player("Ann")
    play(ann, map(words, range(40)))
    assert account(ann).balance == 2
    ann = table.restart(after=3600).player("Ann")
    play(ann, map(words, range(40, 60)))
    assert "daily cap" in ann("+xp")
    ann = ann.table.restart(after=86_400).player("Ann")
    play(ann, map(words, range(60, 100)))
    assert account(ann).balance == 3


@pytest.mark.parametrize(
    "lines",
    [[""], ["look"], ["look", "WHO", "+sheet", ":waves"], [f"say {n}" for n in range(40)]],
)
def test_idling_and_loops_earn_nothing(lines):
    table = Table(characters__minutes_per_point=10)
    for _ in range(4):
        ann = table.player("Ann")
        play(ann, (lines * 40)[:40])
        ann.drop_link()
        table = table.restart()
    assert account(table.player("Ann")).balance == 0


def test_no_trace_of_a_password_is_kept():
    table = Table()
    ann = table.player("Ann", "@password plum-tree-42=pear-tree-43", "connect Ann pear-tree-43")
    assert not table.game.part(Activity).tally(ann.obj).lines


MORTAL = [
    *(f"+chargen {what}" for what in ("STR=+5", "DEX=+3", "SPD", "END=-3", "COM=-1", "armor")),
    *(f"+chargen/{how}" for how in ("undo", "reset", "finish", "finish yes", "withdraw")),
    *(f"+chargen/species {name}" for name in ("borg", "gorn", "human")),
    *(f"+buy {what}" for what in ("STR", "DEX 2", "END", "SPD", "armor", "mstrike", "hth")),
]
STAFF = ["@chargen/approve Ann", "@chargen/reject Ann=No", "@grant Ann=armor 4"]
STAFF += ["@revoke Ann=armor", "@award Ann=7/Prize", "@award Ann=-3/Mistake"]
BY_HAND = ["@setstat Ann/DEX=25", "@setstat Ann/STR=3", "@species Ann=borg", "@species Ann=human"]


@pytest.mark.parametrize("seed", range(8))
def test_no_sequence_makes_points_from_nothing(seed):
    dice, by_hand = random.Random(seed), seed % 2
    table = Table(characters__approval=seed % 4 > 1, characters__minutes_per_point=1)
    ann, wizard = table.player("Ann"), table.wizard()
    for _ in range(120):
        crash = dice.random() < 0.08
        table.saving = not crash or dice.random() < 0.3
        table.wait(20)
        if dice.random() < 0.65:
            ann(dice.choice(MORTAL))
        else:
            wizard(dice.choice(STAFF + BY_HAND * by_hand))
        if crash:
            table = table.restart()
            ann, wizard = table.player("Ann"), table.wizard()
        mine = account(ann)
        rows = table.read_journal(LEDGER, subject=mine.ledger, limit=1000)
        ledger = [(int(row.text.split()[0]), row.text.split()[2]) for row in rows]
        assert sum(amount for amount, _ in ledger) == mine.balance >= 0
        assert sum(why == "Left" for _, why in ledger) == mine.created
        income = sum(n for n, why in ledger if why in ("Prize", "Mistake", "Active"))
        assert mine.balance + mine.spent <= income + 75 * mine.created
        if not by_hand:
            worth = pricing_for(table.game, ann.obj).total(sheet(ann))
            assert worth + mine.balance == income + (75 if mine.created else 32)
    assert any(why == "Bought" for _, why in ledger)


BUILDS = [
    ("new Energy Blast=2", "name Zap"),
    ("new Multipower=10", "slot Energy Blast=2", "slot Flight=3"),
    ("new Elemental Control=2", "slot Flight=2"),
    ("new Variable Power Pool=6", "slot Energy Blast=1"),
    ("new Compound Power", "slot Flight=1", "slot Energy Blast=1"),
    ("new Endurance Reserve=10, REC 2",),
    ("edit Zap", "set +1"),
    ("edit Zap", "set 1"),
]
PURCHASES = ["Stealth", "Stealth=familiarity", "KS: Maps", "Hunted: Law=More Powerful"]


@pytest.mark.parametrize("seed", range(6))
def test_no_sequence_of_purchases_makes_points_from_nothing(seed):
    dice, table, income = random.Random(seed), Table(), 0
    ann, wizard = table.player("Ann", "+chargen STR=14"), table.wizard()
    wizard("+power/new Energy Blast=9", "+power/name Gift")
    for step in range(50):
        what, choice = dice.choice(PURCHASES), dice.randrange(6)
        if step == 20:
            ann("+chargen/finish yes")
        elif choice < 2:
            ann(*(f"+power/{line}" for line in (*dice.choice(BUILDS), "submit")))
            for _, draft in table.game.part(PowerDrafts).waiting():
                wizard(f"@review/approve Ann/{draft.number}")
            ann("+power/discard")
        elif choice < 4:
            ann(dice.choice((f"+chargen {what}", f"+chargen/drop {what}", f"+buy {what}")))
        elif choice == 4:
            wizard(dice.choice(("@review/grant Ann", "@revoke Ann=Gift", "@revoke Ann=Zap")))
        elif account(ann).created:
            wizard("@award Ann=7/Prize")
            income += 7
        if (mine := account(ann)).created:
            worth = pricing_for(table.game, ann.obj).total(sheet(ann))
            assert mine.balance >= 0 and worth + mine.balance <= income + 75
    assert account(ann).created and sheet(ann).purchases
