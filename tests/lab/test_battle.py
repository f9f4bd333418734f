import json

import pytest

DUEL = """
[fighters.Ann]
side = "red"
grants = ["mstrike"]
target = "Bo"
[fighters.Bo]
species = "caitian"
side = "blue"
grants = ["dblock"]
"""
CHEST = "hit = [1, 2, 3], location = [3, 4, 4], damage = [1, 3, 3, 4, 6]"
HEAD = "hit = [1, 2, 3], location = [1, 1, 1], damage = [6, 6, 6, 6, 6]"
BOTS = '[fighters.Ann]\nbot = "aggressive"\n[fighters.Bo]\nbot = "aggressive"\n'


def order(at, who, do, dice=""):
    return f"[[orders]]\nat = '{at}'\nwho = '{who}'\ndo = '{do}'\ndice = {{ {dice} }}\n"


def events(report, kind):
    return [event for event in report["events"] if event["type"] == kind]


EXCHANGE = (
    DUEL
    + order("1.1", "Bo", "dblock")
    + order("1.1", "Ann", "mstrike", f"block = [6, 6, 6], {CHEST}")
)


def test_json_has_the_fixed_form(report):
    result = report(EXCHANGE)
    assert result["winner"] is None
    assert result["fighters"]["Bo"] == {"STUN": 14, "BODY": 9, "END": 24, "state": "ok"}
    (attack,) = events(result, "attack")
    fixed = {
        "turn": 1, "segment": 1, "who": "Ann", "target": "Bo", "action": "mstrike",
        "block_needs": 13, "blocked": False, "needs": 7, "hit": True, "location": "chest",
        "stun": 13, "body": 1,
    }  # fmt: skip
    assert {key: attack[key] for key in fixed} == fixed


def test_letter_case_and_the_way_a_file_is_saved_change_nothing(report):
    shouted = EXCHANGE.upper().replace("S.ANN", "S.Ann").replace("S.BO", "S.Bo")
    assert report("\ufeff" + shouted.replace("\n", "\r\n")) == report(EXCHANGE)


def test_orders_are_sorted_and_the_last_sets_the_turns(report):
    result = report(DUEL + order("2.10", "Bo", "dodge") + order("1.1", "Bo", "block"))
    assert [(e["turn"], e["segment"]) for e in events(result, "defend")] == [(1, 1), (2, 10)]


def test_forced_dice_wait_with_a_queued_order(report):
    result = report(DUEL + order("1.1", "Ann", "dodge") + order("1.1", "Ann", "mstrike", CHEST))
    assert [(e["segment"], e["stun"]) for e in events(result, "attack")] == [(4, 13)]


def test_a_knockout_ends_it_at_once(report):
    result = report(DUEL + order("1.1", "Ann", "mstrike", HEAD) + order("1.1", "Ann", "dodge"))
    assert (result["winner"], result["fighters"]["Ann"]["END"]) == ("red", 23)
    assert not events(result, "queued")


def test_sides_ignore_case_and_one_without_fights_alone(report):
    text = DUEL.replace('side = "blue"', "") + "[fighters.Cy]\nside = 'RED'\n"
    assert report(text + order("1.1", "Ann", "mstrike", HEAD))["winner"] == "red"
    assert report(BOTS)["winner"] in ("Ann", "Bo")


def test_the_seed_flag_stands_in_for_the_files(report):
    assert report("seed = 1\n" + BOTS, "--seed", 2) == report("seed = 2\n" + BOTS)
    assert report("seed = 1\n" + BOTS) != report("seed = 2\n" + BOTS)


@pytest.mark.parametrize("line", ["say Hi", '"Hi', ":waves", "LOOK Bo", "+status", "+sheet"])
def test_talking_and_looking_are_free(report, line):
    result = report(DUEL + order("1.1", "Ann", line) + order("1.1", "Ann", "dodge"))
    assert [(e["type"], e["segment"]) for e in result["events"]] == [("defend", 1)]


@pytest.mark.parametrize(
    ("line", "outcome", "told"),
    [
        ("strike B", "ambiguous", "Which do you mean: Bea or Bo?"),
        ("target Zed", "no_match", 'no fighter called "Zed"'),
        ("dodge Bo", "bad_order", "takes nothing"),
        ("target me", "own_target", "yourself"),
        ("ostrike", "not_known", "You do not have OSTRIKE"),
    ],
)
def test_what_a_player_would_be_refused_is_an_event(report, battle, line, outcome, told):
    text = DUEL + "[fighters.Bea]\n" + order("1.2", "Ann", line)
    (refusal,) = report(text)["events"]
    assert (refusal["type"], refusal["outcome"], refusal["segment"]) == ("refused", outcome, 2)
    assert told in battle(text, "--detail", "brief").stdout


def test_one_who_leaves_is_still_reported(report):
    result = report(DUEL + order("1.1", "Ann", "mstrike", CHEST) + order("1.5", "Bo", "home"))
    assert (result["winner"], result["fighters"]["Bo"]["STUN"]) == ("red", 9)


def test_a_script_goes_round(report):
    bo = 'bot = "scripted"\nscript = ["dodge", "block"]\n'
    actions = [event["action"] for event in events(report("turns = 1" + DUEL + bo), "defend")]
    assert actions == ["dodge", "block", "dodge", "block"]


def test_the_modes_options_apply(report):
    dice = "hit = [1, 1, 1], damage = [1, 1, 1, 1], multiplier = 5"
    text = DUEL + "weapon = 'phaser'\nsetting = 'kill'\ntarget = 'ann'\n"
    result = report(text + order("1.1", "Bo", "shoot", dice) + "[Hero]\nhit_locations = false")
    assert [(e["location"], e["stun"]) for e in events(result, "attack")] == [(None, 16)]


def test_a_games_own_data_applies(report, tmp_path):
    (tmp_path / "hero").mkdir()
    (tmp_path / "hero" / "maneuvers.toml").write_text(
        "[jab]\nlabel = 'jab'\neffect = 'strike'\neveryone = true\nocv = 3"
    )
    result = report(DUEL + order("1.1", "Ann", "jab"), "--data", tmp_path)
    assert events(result, "attack")[0]["needs"] == 13


def test_surplus_damage_dice_get_a_warning(battle):
    result = battle(DUEL + order("1.1", "Ann", "strike", CHEST), "--json")
    assert result.exit_code == 0
    assert events(json.loads(result.stdout), "attack")[0]["stun"] == 3
    assert "orders[1].dice.damage" in result.stderr
    assert "3 of the 5 dice" in result.stderr


def test_a_failed_expectation_still_prints_the_object(battle):
    wanted = "[expect]\nwinner = 'RED'\n[expect.bo]\nstun = 15\nBODY = 9\nstate = 'OUT'"
    result = battle(EXCHANGE + wanted, "--json")
    assert (result.exit_code, json.loads(result.stdout)["winner"]) == (1, None)
    assert [line.partition("expect.")[2] for line in result.stderr.splitlines()] == [
        "winner: expected red, got none",
        "Bo.STUN: expected 15, got 14",
        "Bo.state: expected out, got ok",
    ]


def test_several_files_all_run_and_the_worst_code_wins(mush, tmp_path):
    good, failing = tmp_path / "good.toml", tmp_path / "failing.toml"
    good.write_text(EXCHANGE + "[expect]\nwinner = 'none'")
    failing.write_text(EXCHANGE + "[expect.Bo]\nEND = 0")
    assert mush("battle", failing, good).exit_code == 1
    result = mush("battle", tmp_path / "absent.toml", failing, good, "--json")
    assert (result.exit_code, len(result.stdout.splitlines())) == (2, 2)
    assert "absent.toml: no such file" in result.stderr


def test_colour_is_only_for_a_terminal(mush, tmp_path):
    (path := tmp_path / "fight.toml").write_text(EXCHANGE)
    assert "\x1b[" not in mush("battle", path).stdout
    assert "\x1b[" in mush("battle", path, color=True).stdout


def crowd(count):
    return "".join(f"[fighters.F{number}]\n" for number in range(count))


MISTAKES = [
    ("", "fighters: is missing"),
    ("[fighters", "not valid TOML"),
    ("turn = 1" + DUEL, "did you mean turns?"),
    ("turns = 0" + DUEL, "turns: must be from 1 to 10000"),
    ("turns = 10001" + DUEL, "turns: must be from 1 to 10000"),
    ("turns = 10000\n" + crowd(101), "the limit for 101 fighters is 9900"),
    (crowd(5001), "must number from 1 to 5000"),
    ("mode = 'chess'" + DUEL, 'no mode "chess"'),
    (DUEL + "[hero]\nrelax = 1", "hero.relax: unknown key"),
    (DUEL + "[fighters.ANN]", "the same name as Ann"),
    (DUEL + '[fighters."a\\nb"]', "printable"),
    (DUEL + "[fighters.Red]", "give Red a side too"),
    (DUEL + "target = 'Zed'", "fighters.Bo.target: There is no fighter"),
    (DUEL + "target = 'bo'", "cannot target themselves"),
    (DUEL + "bot = 'agressive'", "did you mean aggressive?"),
    (DUEL + "bot = 'scripted'", "needs orders"),
    (DUEL + "bot = 'guard'\nscript = ['dodge']", "goes only with"),
    (DUEL + "script = ['dodge', 'strike Zed']", "script[2]: There is no fighter"),
    (DUEL.replace("caitian", "tribble"), "fighters.Bo.species"),
    (DUEL + order("1.1", "Bo", "dodge").replace("'1.1'", "1.10"), "put it in quotes"),
    (DUEL + order("soon", "Bo", "dodge"), "orders[1].at: expected a Turn and a segment"),
    (DUEL + order("1.13", "Bo", "dodge"), "segments from 1 to 12"),
    (DUEL + order("0.1", "Bo", "dodge"), "Turns count from 1"),
    ("turns = 1" + DUEL + order("2.1", "Bo", "dodge"), "set turns = 2"),
    (DUEL + order("1.1", "Zed", "dodge"), "orders[1].who"),
    (DUEL + order("1.1", "Bo", "strke"), 'Did you mean "strike"?'),
    (DUEL + order("1.1", "Bo", "@heal Bo"), "@heal works only in a live game"),
    (DUEL + order("1.1", "Bo", "QUIT"), "quit works only in a live game"),
    (DUEL + order("1.1", "Ann", "strike", "hti = [1, 1, 1]"), "did you mean hit?"),
    (DUEL + order("1.1", "Ann", "strike", "hit = [1, 1, 7]"), "1 to 6, not 7"),
    (DUEL + order("1.1", "Ann", "strike", "hit = [1, 1, 1, 1]"), "list 3 dice, not 4"),
    (DUEL + order("1.1", "Ann", "strike", "hit = 10"), "list 3 dice, not 1"),
    (
        EXCHANGE + order("1.2", "Ann", "mstrike", "hit = [1, 1, 1], damage = [1]"),
        'orders[3].dice.damage: for Ann\'s "mstrike", the damage roll needs 5 dice',
    ),
    (DUEL + "[expect.Zed]\nSTUN = 1", "expect.Zed"),
    (DUEL + "[expect.Bo]\nSTUNN = 1", "did you mean STUN?"),
    (DUEL + "[expect.Bo]\nSTUN = '1'", "expected a whole number"),
    (DUEL + "[expect.Bo]\nstate = 'asleep'", "ok, stunned, out, dead"),
    (DUEL + "[expect]\nwinner = 'green'", "no such side"),
]


@pytest.mark.parametrize(("text", "cause"), MISTAKES, ids=[cause for _, cause in MISTAKES])
def test_a_mistake_names_the_file_and_the_cause(battle, text, cause):
    result = battle(text, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("mush: ")
    assert "fight.toml: " in result.stderr
    assert cause in result.stderr
