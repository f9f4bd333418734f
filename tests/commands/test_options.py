import pytest

from mush.world.option_table import known
from mush.world.options import save_option
from tests.table import PASSWORD, Table


@pytest.mark.parametrize(
    ("option", "code", "before", "after"),
    [
        ("tiny_math=yes", "add(2a,b)", "#-1 ARGUMENTS MUST BE NUMBERS", "2"),
        ("null_eq_zero=yes", "add(,2)", "#-1 ARGUMENTS MUST BE NUMBERS", "2"),
        ("null_eq_zero=yes", "inc(a)", "#-1 ARGUMENT MUST END IN AN INTEGER", "a1"),
        ("tiny_booleans=yes", "t(a)[t(0.5)][t(2a)]", "111", "001"),
        ("tiny_trim_fun=yes", "trim(xlx,l,x)", "xlx", "lx"),
        ("float_precision=2", "fdiv(1,3)", "0.333333", "0.33"),
        ("function_side_effects=no", "a[pemit(me,)]", "a", "a#-1 FUNCTION DISABLED"),
        ("money_plural=Credits", "money(2)", "Pennies", "Credits"),
        ("mud_name=Far Shore", "mudname()", "Segment", "Far Shore"),
        ("player_name_spaces=yes", "valid(playername,Al Bo)", "0", "1"),
        ("max_named_qregs=1", "setq(aa,1)[setq(bb,2)]%q<aa>", "1", "#-1 TOO MANY REGISTERS1"),
        ("empty_attrs=no", "hasattr(me,x[attrib_set(me/x,)])", "Wizard/X - Set.\n1", "0"),
        ("dump_interval=90", "config(dump_interval)", "1h", "1m30s"),
        ("thing_flags=safe", "hasflag(create(x),safe)", "Created", "1"),
    ],
)
def test_an_option_changes_what_code_gives(option, code, before, after):
    wizard = Table().wizard()
    assert wizard(f"think {code}").startswith(before)
    assert wizard(f"@config/set {option}") == "Option set."
    assert wizard(f"think {code}").splitlines()[-1] == after


@pytest.mark.parametrize("mux", [False, True])
def test_each_default_reads_back_as_itself(mux):
    for option in known(mux).values():
        assert option.parse(option.shown(option.default, mux)) == option.default


def test_only_a_saved_option_outlasts_a_crash():
    table = Table()
    table.wizard("@config/set tiny_math=yes", "@config/save null_eq_zero=yes")
    assert table.restart().wizard()("think config(tiny_math)/[add(,1)]") == "No/1"


def test_a_saved_option_lasts_until_its_setting_changes():
    table = Table(game__name="Old")
    table.wizard("@config/save mud_name=Saved")
    table = table.restart()
    assert table.wizard()("think mudname()") == "Saved"
    assert table.restart(game__name="New").wizard()("think mudname()") == "New"


def test_stored_nonsense_is_passed_over():
    table = Table()
    for name, value in (("tiny_math", "perhaps"), ("no_such", "1"), ("player_start", "9999")):
        save_option(table.game.world, name, value)
    table.wizard("@config/save paycheck=1")
    assert table.restart().player("Ann")("think config(tiny_math)/[loc(me)]") == "No/#0"


def test_mortals_and_bad_values_change_nothing():
    table = Table()
    ann, wizard = table.player("Ann"), table.wizard()
    assert ann("@config/set tiny_math=yes") == "You can't remake the world in your image."
    assert ann("think config(sql_password)") == "#-1 NO SUCH CONFIG OPTION"
    for bad in ("tiny_math=perhaps", "starting_quota=-5", "master_room=#9999", "no_such=1"):
        assert wizard(f"@config/set {bad}").startswith("Couldn't set that option")
    assert ann("think config(tiny_math)/[config(starting_quota)]") == "No/20"


def test_new_players_start_where_and_as_the_options_say():
    table = Table()
    wizard = table.wizard()
    room = wizard("think dig(Dock)").split()[-1]
    wizard(f"@config/set player_start={room}", "@config/set starting_money=15")
    wizard("@config/set object_cost=10", "@config/set player_flags=wizard")
    ann = table.player("Ann", "@create Box")
    assert ann("think loc(me) [money(me)] [hasflag(me,wizard)]") == f"{room} 5 0"
    assert ann("@create Bag") == "Sorry, you don't have enough Pennies."
    ann("@nuke Box", "@nuke Box")
    assert ann("think money(me)") == "15"
    assert "too special" in wizard(f"@nuke {room}")


def test_with_logins_disabled_only_staff_connect():
    table = Table()
    table.player("Ann").drop_link()
    assert table.wizard()("@disable logins") == "Disabled."
    assert "Logins are disabled" in table.client()(f"connect Ann {PASSWORD}")
    assert table.wizard()("@enable logins") == "Enabled."
    assert "Logins are disabled" not in table.client()(f"connect Ann {PASSWORD}")


def test_a_saved_restriction_holds_after_a_restart():
    table = Table()
    assert table.wizard()("@config/save restrict_command=@dig wizard") == "Option set and saved."
    assert table.restart().player("Ann")("@dig Hole") == "Permission denied."


def test_player_creation_closes_registration():
    table = Table()
    assert table.wizard()("@disable player_creation", "think config(player_creation)").endswith(
        "No"
    )
    table.client()(f"create Ann {PASSWORD}")
    assert table.game.world.player_named("Ann") is None
    assert table.wizard()("@enable player_creation", "think config(player_creation)").endswith(
        "Yes"
    )


def test_a_full_game_turns_mortals_away():
    table = Table()
    table.player("Ann").drop_link()
    table.wizard("@config/set max_logins=1")
    assert "full" in table.client()(f"connect Ann {PASSWORD}")


def test_tinymux_sets_options_with_admin():
    wizard = Table(softcode__dialect="mux").wizard()
    assert wizard("@admin space_compress=no") == "Set."
    assert wizard("think a  [strlen(b  c)]") == "a  4"
    wizard("@admin money_name_plural=Credits", "@admin thing_parent=#0", "@create Box")
    assert wizard("think config(money_name_plural) [parent(Box)]") == "Credits #0"
    assert (
        wizard("@admin dig_cost=7", "@list costs").splitlines()[-4]
        == "Digging a room costs 7 Credits."
    )
    assert "The default switch for the '@switch' command is /all." in wizard("@list options")
    assert "building...disabled" in wizard("@disable building", "@list globals")
    assert wizard("@admin thing_flags=safe", "@list default_flags").endswith("Things...s")
    assert wizard("@admin port=1") == "Permission denied."
