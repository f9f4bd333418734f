"""TinyMUX's own commands, switches and functions, with answers seen on TinyMUX 2.12."""

import pytest

from tests.table import Table


@pytest.fixture
def lab():
    table = Table(softcode__dialect="mux")
    ann, bo = table.player("Ann"), table.player("Bo")
    ann("@create Box", "drop Box")
    bo.read()
    return table, ann, bo


@pytest.mark.parametrize(
    ("lines", "own", "others"),
    [
        (["@fsay Box=hi"], 'Box says, "hi"', 'Box says, "hi"'),
        (["@fpose/n Box='s lid"], "Box's lid", "Box's lid"),
        (["@fsay *Bo=hi"], "Permission denied.", ""),
        (["@nemit [add(1,1)]"], "[add(1,1)]", "[add(1,1)]"),
        (["@npemit me=[add(1,1)]"], "[add(1,1)]", ""),
        (["get/quiet Box", "drop/quiet Box"], "Dropped.", ""),
        (["@reference b=Box", "think name(#_b)"], "Box", ""),
        (["@reference _b=Box"], "Permission denied.", ""),
        (["&a Box=1", "@clone/pa Box=Kid", "think get(Kid/a) [hasattr(Kid,a)]"], "1 0", ""),
        (["@open/inventory Out", "think name(lexits(me))"], "Out", ""),
        (["&c me=$Foo *:x", "&d me=^bar:x", "think lcmds(me)/[lcmds(me,|,^)]"], "foo */bar", ""),
        (["&c me=$Foo *:x", "&d me=^bar:x", "think lattrcmds(me)"], "C", ""),
        (["@stats/me"], "2 objects = 0 rooms, 0 exits, 1 things, 1 players. (0 garbage)", ""),
        (["think distribute(5,1) [ladd(distribute(50,7))] [connnum(me)]"], "5 50 1", ""),
        (["@set Box=jump_ok", "think hasflag(Box,jump_ok)"], "1", ""),
        (["think money(*Bo)|[zone(*Bo)]"], "#-1 PERMISSION DENIED|#-1", ""),
        (["get Box", "@lock/drop Box=#0", "drop Box"], "You can't drop that.", ""),
        (["think siteinfo(me)"], "#-1 PERMISSION DENIED", ""),
        (["@set Box=inherit", "@decompile/flags Box"], "@create Box\n@set Box=INHERIT", ""),
    ],
)
def test_answers(lab, lines, own, others):
    _, ann, bo = lab
    for line in lines[:-1]:
        ann(line)
    bo.read()
    assert (ann(lines[-1]), bo.read()) == (own, others)


def test_a_quiet_move_hushes_only_what_one_controls(lab):
    _, ann, bo = lab
    ann("@set Box=enter_ok", "@aenter Box=@pemit %#=rang")
    assert "rang" not in ann("enter/quiet Box")
    assert "rang" in bo("enter/quiet Box")


def test_only_the_first_wizard_sets_wizard(lab):
    table, ann, _ = lab
    table.wizard("@set *Ann=wizard")
    ann.read()
    assert ann("@set *Bo=wizard") == ann("@set Box=wizard") == "Permission denied."


def test_remaining_quota_counts_what_is_owned(lab):
    table, _, _ = lab
    assert table.wizard()("@quota/remaining Ann=4").endswith(
        "Ann Quota:         5  Used:         1"
    )


def test_a_toad_leaves_what_they_built(lab):
    table, _, _ = lab
    assert "You toaded Ann! (2 objects @chowned)" in table.wizard()("@toad Ann=Bo")
    assert table.wizard()("think name(owner(Box)) [pmatch(Ann)]") == "Bo #-1 NO MATCH"


def test_output_is_bracketed(lab):
    _, ann, _ = lab
    ann("OUTPUTPREFIX <<", "OUTPUTSUFFIX >>")
    assert ann("think a") == "<<\na\n>>"


def test_a_move_is_told_in_tinymux_order(lab):
    _, ann, bo = lab
    ann("@enter Box=e", "@oxenter Box=oxe", "@oxleave Box=oxl")
    assert ann("enter Box").endswith("\ne")
    assert bo.read() == "Ann oxe\nAnn has left."
    ann("leave")
    assert bo.read() == "Ann oxl\nAnn has arrived."


def test_monitor_takes_the_power_and_hears_of_connections(lab):
    table, ann, _ = lab
    assert ann("@set me=monitor") == "Permission denied."
    table.wizard("@power *Ann=monitor")
    ann("@set me=monitor")
    table.player("Cyd")
    assert "GAME: Cyd has connected." in ann.read()


def test_a_game_words_its_own_huh(lab):
    table, ann, _ = lab
    assert ann("think error()").startswith("Huh?")
    ann("@va Box=No %0, %n.")
    table.game.options.change("global_error_obj", ann("think num(Box)"))
    assert ann("think error(x)") == "No x, Ann."
    assert ann("xyzzy now") == "No xyzzy now, Ann."


def test_a_renamed_flag_shows_its_new_name(lab):
    table, ann, _ = lab
    assert ann("@flag marker0=approved") == "Permission denied."
    table.wizard("@flag marker0=approved", "@set Box=approved")
    ann.read()
    assert ann("think lflags(Box)") == "APPROVED"
    table.wizard("@flag/remove approved")
    assert ann("think lflags(Box) [hasflag(Box,approved)]") == "MARKER0 0"


def test_marked_objects_each_get_the_command(lab):
    table, ann, _ = lab
    table.wizard("@mark Ann", "@mark/clear Ann type=player", "@apply_marked &n ##=#@")
    assert ann("think get(Box/n)/[get(me/n)]") == "1/"


def test_timewarp_and_trace(lab):
    table, ann, _ = lab
    ann("@wait 500=think due")
    table.wizard("@timewarp 500")
    table.wait(0.1)
    assert "due" in ann.read()
    assert ann("think trace(add(1,1))").endswith("} 'add(1,1)' -> '2'\n2")
