"""Fights in rounds, in the live game."""

import pytest

from tests.table import Table

HALF_HOUR = 1800


@pytest.fixture
def table():
    return Table()


def room_fight_of(player):
    return player.table.game.fighters.room_fight_of(player.obj)


def duel(table):
    """Two players in the Salon, with the first blow struck and a round waiting for both."""
    ann, bo = table.player("Ann", "salon"), table.player("Bo", "salon")
    ann("strike Bo")
    until_both_awaited(ann, bo)
    return ann, bo


def until_both_awaited(ann, bo):
    fight = room_fight_of(ann).fight
    for _ in range(20):
        waiting = fight.waiting_for()
        if fight.begun and len(waiting) == 2:
            ann.read(), bo.read()
            return
        (ann if waiting[0] == ann.obj.ref else bo)("dodge")
    raise AssertionError("it never happened")


def test_a_builder_sets_a_rooms_mode_and_deadline_and_look_says_so(table):
    wizard = table.wizard("arena")
    assert "begin in posed mode" in wizard("@mode posed")
    assert "up to 1d 12h" in wizard("@deadline here=36h")
    assert "posed mode: a round waits 1d 12h" in wizard("look")
    assert "up to 30m" in wizard("@deadline default")
    wizard("@mode hero")
    assert "a round waits" not in wizard("look")


@pytest.mark.parametrize("time", ["30s", "31d", "soon", "5 turns", "9999d"])
def test_a_deadline_out_of_range_is_refused(table, time):
    assert "from 1m to 30d" in table.wizard()(f"@deadline {time}")


def test_only_its_builder_changes_a_room_and_not_in_mid_fight(table):
    ann, _ = duel(table)
    assert ann("@mode hero") == ann("@deadline 1m") == "Permission denied."
    assert "+pace" in table.wizard("salon")("@mode hero")


def test_a_pose_comes_before_its_blow_and_only_with_an_order_that_is_taken(table):
    ann, bo = duel(table)
    ann("haymaker/sideways Bo = swings wildly.")
    assert "wildly" not in bo.read()
    bo("dodge")
    ann("strike Bo = lunges.%r[Seg 4] Bo is dead.")
    assert bo.read().startswith("Ann lunges.\n(Seg 4) Bo is dead.\n")
    table.wizard("+gm/end Salon")
    log = ann("+combat/log 1")
    assert "Pose: Ann lunges.\n       | (Seg 4) Bo is dead." in log
    assert "wildly" not in log


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("dodge=ducks.", "Ann ducks."),
        ("dodge = ;'s guard rises.", "Ann's guard rises."),
        ("dodge = Ann waits, 1=1.", "Ann waits, 1=1."),
        ("dodge = Bo gives up.", "(Ann) Bo gives up."),
    ],
)
def test_a_pose_always_says_whose_it_is(table, typed, shown):
    ann, bo = duel(table)
    ann(typed)
    assert bo.read().splitlines()[0] == shown


def test_a_gagged_player_cannot_pose_by_an_order(table):
    ann, bo = duel(table)
    table.wizard("@set *Ann=GAGGED")
    assert "gagged" in ann("dodge = shouts.")
    assert "shouts" not in bo.read()


def test_a_mistaken_first_order_starts_nothing(table):
    ann = table.player("Ann", "salon")
    assert ann("strike/sideways Fencer = trips.")
    assert not table.game.fighters.room_fights
    assert not ann.events("pace")


def test_round_shows_who_is_awaited_the_deadline_and_only_your_own_order(table):
    ann, bo = duel(table)
    ann("strike Bo")
    table.wait(600)
    assert ann("+round").splitlines()[1:] == [
        "Waiting for: Bo.",
        "Deadline: in 20m.",
        "Your order: strike Bo.",
    ]
    assert "strike" not in bo("+round")


def test_reminders_come_twice_then_the_round_goes_on_without_them(table):
    ann, bo = duel(table)
    ann("dodge")
    before, heard = room_fight_of(ann).fight.now, ""
    for _ in range(30):
        table.wait(60)
        heard += bo.read()
    assert heard.count("is waiting for your order") == 2
    assert "is waiting for your order" not in ann.read()
    assert "The deadline has passed." in heard
    assert room_fight_of(ann).fight.now > before


def test_an_absent_player_gets_one_letter_no_bot_and_a_recap(table):
    ann, bo = duel(table)
    room_fight = room_fight_of(bo)
    bo("QUIT")
    bo.drop_link()
    assert not room_fight.bots
    ann("say Still there?", "strike Bo = prods.", "whisper Fencer=secret")
    assert "Bo (away)" in ann("+round")
    for _ in range(30):
        table.wait(60)
    table = table.restart()
    bo = table.client()
    back = bo("connect Bo plum-tree-42")
    assert back.index("Still there?") < back.index("Ann prods.") < back.index("deadline has passed")
    assert "secret" not in back
    assert "Waiting for:" in back
    assert "Ann prods." in bo("+recap")
    assert bo("@mail").count("A fight is waiting") == 1


def test_a_recap_is_bounded(table):
    ann, bo = duel(table)
    bo.drop_link()
    for number in range(210):
        table.game.missed_lines.overhear(ann.obj.location, f"line {number}")
    recap = table.player("Bo")("+recap")
    assert "10 earlier lines are left out" in recap
    assert "line 9\n" not in recap
    assert "line 209" in recap


def test_a_crash_keeps_the_orders_and_takes_nothing_from_the_deadline(table):
    ann, _ = duel(table)
    ann("strike Bo")
    table.wait(600)
    table.tick(12)
    table = table.restart(after=10 * HALF_HOUR)
    table.tick(2)
    shown = table.player("Ann")("+round")
    assert "Deadline: in 19m" in shown
    assert "Your order: strike Bo." in shown


def test_the_partner_can_be_fought_to_the_end(table):
    ann = table.player("Ann", "salon", "strike Fencer")
    for _ in range(300):
        if ann.events("fight_end"):
            break
        ann("strike Fencer")
        table.tick()
    assert ann.events("fight_end")[0]["outcome"] == "won"


def test_a_fighter_that_never_gives_orders_holds_up_no_round(table):
    table.wizard("holodeck", "@mode posed")
    ann = table.player("Ann", "holodeck", "strike Dummy")
    table.tick(12)
    assert room_fight_of(ann).fight.begun
    assert "Waiting for: you." in ann("+round")


def test_softcode_is_cued_for_its_order(table):
    table.wizard("vault", "@mode posed")
    ann = table.player("Ann", "vault")
    for _ in range(8):
        ann("strike Guard")
        table.tick(2)
    assert any(blow["who"] == "Vault Guard" for blow in ann.events("attack"))


def test_an_unanswered_challenge_can_be_walked_away_from(table):
    table.wizard("arena", "@mode posed")
    ann, bo = table.player("Ann", "arena"), table.player("Bo", "arena")
    ann("strike Bo")
    assert "The Lobby" in bo("out")
    assert not table.game.fighters.room_fights


def test_pace_needs_everyone_and_a_proposal_expires(table):
    ann, bo = duel(table)
    room_fight = room_fight_of(ann)
    ann("+pace hero")
    assert "Ann proposes hero mode" in bo.read()
    assert "turns down" in bo("+pace no")
    ann("+pace hero")
    bo("+pace hero")
    assert room_fight.fight.timed
    ann("+pace posed")
    room_fight.proposal.until -= 121
    assert "Bo proposes" in bo("+pace posed")
    assert room_fight.fight.timed


def test_link_dead_bots_follow_a_gms_switch_and_the_next_fight_is_on_the_clock(table):
    ann, bo = table.player("Ann", "arena"), table.player("Bo", "arena")
    wizard = table.wizard()
    ann("strike Bo")
    table.tick_until(lambda: room_fight_of(ann))
    room_fight, away = room_fight_of(ann), bo.obj.ref
    bo.drop_link()
    wizard("+gm/mode Arena=posed")
    assert not room_fight.fight.timed
    assert not room_fight.bots
    wizard("+gm/mode Arena=hero")
    assert away in room_fight.bots
    wizard("+gm/mode Arena=posed", "+gm/end Arena")
    table.player("Bo")
    ann("strike Bo")
    table.tick_until(lambda: room_fight_of(ann))
    assert room_fight_of(ann).fight.timed


def test_a_pause_holds_the_deadline_and_a_step_ends_the_wait(table):
    ann, _ = duel(table)
    wizard, fight = table.wizard("+gm/pause Salon"), room_fight_of(ann).fight
    table.wait(1200)
    wizard("+gm/resume Salon")
    assert "Deadline: in 30m." in ann("+round")
    before = fight.now
    wizard("+gm/step Salon")
    assert fight.now > before
    assert room_fight_of(ann).pause is None


def test_undo_and_back_go_by_rounds(table):
    ann, bo = duel(table)
    wizard, room_fight = table.wizard(), room_fight_of(ann)
    moments = []
    for _ in range(2):
        moments.append(room_fight.fight.now)
        ann("dodge"), bo("dodge")
        until_both_awaited(ann, bo)
    wizard("+gm/undo Salon")
    assert room_fight.fight.now == moments[1]
    wizard("+gm/undo Salon")
    assert room_fight.fight.now == moments[0]
    wizard("+gm/resume Salon")
    ann("dodge")
    table.wait(HALF_HOUR)
    assert room_fight.fight.now > moments[0]
    turn, segment = divmod(moments[0] - 1, 12)
    wizard(f"+gm/back Salon={turn + 1}.{segment + 1}", "+gm/resume Salon")
    assert room_fight.fight.now == moments[0]
    assert len(room_fight.fight.waiting_for()) == 2
