import pytest

from mush.combat.careers import keep_sheet, sheet_of
from tests.missions.yard import fight_in, next_phase, place, seat

WIN = "move A-4"


def experience(player):
    game = player.table.game
    return sheet_of(game, player.obj, game.mode_named("magnum")).get("experience", 0)


@pytest.fixture
def ann(table):
    return table.player("Ann", "+mission/start", "+mission/open")


def test_starting_briefs_and_prompts(table):
    told = table.player("Ann")("+mission/start easy")
    assert "Get to the gate." in told
    assert "Reach the gate" in told
    assert "Your phase: Ann, Wren, Finch and Boone can act" in told
    assert fight_in(table).styles["Hob"] == "random"
    assert set(fight_in(table).bots) == {"Gus", "Hob"}


def test_orders_go_to_the_chosen_fighter_unless_addressed(table, ann):
    ann("select wr", "move B-2", "finch: move C-2", "move B-3")
    assert [place(table, who) for who in ("Ann", "Wren", "Finch")] == ["A-3", "B-3", "C-2"]
    assert "Your orders go to Finch" in ann("next")
    ann("pass")
    assert "Finch cannot act now" in ann("select Finch")
    assert "no fighter of yours" in ann("Gus: pass")
    assert "Cost" in ann("+preview Boone: move D-2")


def test_the_squads_words_mean_nothing_outside_a_mission(table):
    assert table.player("Ann")("end").startswith("Huh?")


def test_end_lets_the_bots_play_and_prompts_again(table, ann):
    next_phase(ann)
    assert "Round 2" in ann("+round")


def test_a_hint_can_be_typed_and_does_nothing_itself(table, ann):
    before = fight_in(table).fight.snapshot()
    line = ann("hint").partition("Hint for Ann: ")[2].splitlines()[0]
    assert fight_in(table).fight.snapshot() == before
    ann(line)
    assert not ann.events("refused")
    assert fight_in(table) is None or fight_in(table).fight.snapshot() != before


def test_a_joiner_brings_their_own_character_and_takes_a_share(table, ann):
    bo = table.player("Bo", "+mission/join")
    assert (seat(ann), seat(bo)) == (["Ann", "Wren"], ["Bo", "Finch"])
    assert place(table, "Bo") == "D-1"
    bo("move D-2", "+mission/give Finch=Ann")
    assert place(table, "Bo") == "D-2"
    assert "last fighter" in bo("+mission/give Bo=Ann")
    bo("+mission/leave")
    assert set(seat(ann)) == {"Ann", "Wren", "Finch", "Bo"}
    assert "only rejoin that side" in bo("+mission/join red")
    bo("+mission/join")
    assert seat(bo)[0] == "Bo"


def test_after_the_first_round_a_joiner_takes_stock_fighters(table, ann):
    next_phase(ann)
    assert set(seat(table.player("Bo", "+mission/join"))) == {"Finch", "Boone"}


def test_a_players_name_cannot_collide(table):
    assert seat(table.player("gus", "+mission/start"))[0] == "gus 2"


def test_opponents_and_onlookers_see_nothing_through_the_wall(table, ann):
    bo, cy = table.player("Bo", "+mission/join Gus"), table.player("Cy", "+watch Ann")
    bo.read(), cy.read()
    assert "Wren" in ann("Wren: move B-2")
    assert "Wren" not in bo.read() + cy.read() + bo("map", "+round") + cy("map", "+round")
    ann("end")
    assert "Your phase: Gus can act" in bo.read()
    ann(WIN)
    assert place(table, "Ann") == "A-3"


def test_a_seated_players_usual_character_cannot_be_attacked(table, ann):
    cy = table.player("Cy", "strike Ann")
    table.tick(12)
    assert [event["outcome"] for event in cy.events("refused")] == ["safe_room"]


def test_a_lone_player_has_no_deadline_whoever_else_starts(table, ann):
    wait = fight_in(table).fight.waits
    assert "You command" in table.player("Bo")("+mission/start")
    table.tick(60)
    assert fight_in(table).fight.waits == wait and seat(ann)


def test_a_disconnected_player_holds_the_rest_up_only_once(table, ann):
    bo = table.player("Bo", "+mission/join")
    bo.drop_link()
    ann("end")
    table.tick(19)
    assert "Bo" in seat(ann)
    back = table.client()
    assert "Bo has been away too long" in back("connect Bo plum-tree-42")


def test_leaving_the_room_leaves_a_mission_that_can_be_taken_up_again(table, ann):
    wizard = table.wizard("@dig Hall")
    hall = max(table.game.world.objects)
    wizard(f"@tel *Ann=#{hall}")
    before = fight_in(table).fight.snapshot()
    table.tick(5)
    assert fight_in(table).fight.snapshot() == before
    wizard("@tel *Ann=#0")
    ann("+mission/join")
    assert seat(ann)[0] == "Ann"


@pytest.mark.parametrize("gracefully", [False, True])
def test_a_mission_goes_on_after_a_restart(table, ann, gracefully):
    ann("select Wren", "move B-2")
    table = table.restart(gracefully, after=9999)
    ann = table.player("Ann", "move B-3")
    assert place(table, "Wren") == "B-3"
    assert set(fight_in(table).bots) == {"Gus", "Hob"}
    next_phase(ann)
    assert "The Yard is won" in ann(f"Ann: {WIN}")


def test_a_crash_keeps_the_ending_and_its_reward_together(table, ann):
    table.saving = False
    ann(WIN)
    ann = table.restart().player("Ann")
    assert experience(ann) == 0
    assert "You earn" in ann(WIN)
    earned = experience(ann)
    ann = ann.table.restart().player("Ann")
    assert (fight_in(ann.table), experience(ann)) == (None, earned)
    assert "Blue won" in ann("+combat/log")


@pytest.mark.parametrize("spent", [False, True])
def test_an_undone_ending_pays_only_once(table, ann, spent):
    wizard, mode = table.wizard(), table.game.mode_named("magnum")
    ann(WIN)
    earned = experience(ann)
    if spent:
        keep_sheet(table.game, ann.obj, mode, sheet_of(table.game, ann.obj, mode) | {"missions": 9})
    wizard("+gm/undo", "+gm/resume")
    assert experience(ann) == earned * spent
    assert "The Yard is won" in ann(WIN)
    assert experience(ann) == earned > 0
