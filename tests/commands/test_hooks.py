"""Hooks, added commands, aliases and restrictions. The answers are the real servers'."""

import pytest

from commands.code.global_functions import Globals
from commands.core import command_table
from commands.core.call import DENIED, Refusal
from commands.core.shell import HUH
from tests.table import Table


def hooker(table, *lines):
    """The first wizard, holding a wizard's object called H."""
    made = "@create H", "@set H=!no_command", "@set H=wizard"
    return table.wizard(*made, *["@admin hook_obj=[num(H)]"] * table.game.mux, *lines)


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def mux():
    return Table(softcode__dialect="mux")


@pytest.mark.parametrize("line", ["say hi [pemit(me,once)]2", '"hi [pemit(me,once)]2'])
def test_hooks_surround_a_command_that_is_evaluated_once(table, line):
    hooker(table, "&B H=pemit(%#,%u/[r(ls,args)][setq(0,kept)])", "&A H=pemit(%#,%q0 %n)")(
        "@hook/before say=H,B", "@hook/after say=H,A"
    )
    said = table.player("Ann")(line).split("\n")
    assert said == ["once", "SAY hi 2/hi 2", 'You say, "hi 2"', "kept Ann"]


def test_a_hook_leaves_typed_words_as_they_are(table):
    hooker(table, "&B H=1", "@hook/before say=H,B")
    assert table.player("Ann")("say 50%off [OOC]") == 'You say, "50%off [OOC]"'


def test_an_ignored_command_is_left_to_softcode(table):
    wizard = hooker(table, "&I H=orflags(%#,W)", "@hook/ignore think=H,I")
    ann = table.player("Ann")
    assert (wizard("think 1"), ann("think 1")) == ("1", HUH)
    wizard("&C H=$think *:@pemit %#=no %0", "drop H")
    assert ann("think [add(1,1)]") == "no 2"


@pytest.mark.parametrize(("how", "order"), [("", "next\nposed"), ("/inline", "posed\nnext")])
def test_an_override_is_queued_unless_inline(table, how, order):
    wizard = hooker(table, "&O H=$pose *:@pemit %#=%0", f"@hook/override{how} pose=H")
    assert wizard("@wait 0={:posed;think next}") == order


def test_extend_takes_only_unknown_switches(table):
    wizard = hooker(table, "&X H=$@emit/loud *:@emit ucstr(%0)", "@hook/extend @emit=H", "drop H")
    assert (wizard("@emit/loud a"), wizard("@emit a")) == ("A", "a")
    assert "no switch" in wizard("@emit/soft a")


def test_a_hook_that_calls_itself_runs_out_of_budget(table):
    wizard = hooker(table, "&O H=$pose *:pose %0", "@hook/override/inline pose=H")
    assert wizard(":x") == "CPU usage exceeded."


def test_who_may_hook_what(table):
    wizard, ann = hooker(table), table.player("Ann")
    assert ann("@hook/before say=me,B") == DENIED
    wizard("@power Ann=hook")
    assert ann("@hook/before say=me,B") == "Hook set for SAY."
    assert ann("@hook/before say=*Wizard,B") == DENIED
    assert wizard("@hook/before @password=H,B") == "Hooks not allowed with that command."


def test_exits_and_unknown_words_are_hooked(table):
    wizard = hooker(table, "&O H=$goto *:@pemit %#=Not %0.", "&U H=$huh_command *:@pemit %#=%0?")
    wizard("@hook/override goto=H", "@hook/override huh_command=H")
    assert (wizard("arena"), wizard("zork [add(1,1)]")) == ("Not arena.", "zork 2?")


def test_hooks_reach_combat_orders(table):
    hooker(table, "&O H=$strike bo:@pemit %#=Not Bo.", "&B H=pemit(%#,saw %u)")(
        "@hook/override strike=H,O", "@hook/before dodge=H,B", "@command/restrict block=wizard"
    )
    ann, _ = table.player("Ann", "arena"), table.player("Bo", "arena")
    assert (ann("strike Bo"), ann("block")) == ("Not Bo.", DENIED)
    assert not table.game.fighters.fight_of(ann.obj)
    assert ann("dodge").startswith("saw DODGE\n")


def test_an_added_command(table):
    wizard, ann = hooker(table, "@command/add/eqsplit/rsargs +pay"), table.player("Ann")
    assert ann("+pay a=b") == "This command has not been implemented."
    wizard("&F H=$+pay *=*:@pemit %#=%0 [r(rsa2,args)]", "@hook/override +pay=H,F")
    wizard("@command/alias +pay=+tip")
    assert ann("+tip a=b,[add(1,2)]") == "a 3"
    assert wizard("@command/delete +pay") == "Removed +PAY and aliases from command table."
    assert ann("+tip a=b").startswith(HUH)
    assert "+tip" not in Table().game.commands


@pytest.mark.parametrize("restriction", ["wizard", "admin", "god", "noplayer", "FLAG^ROYALTY"])
def test_a_clone_has_its_own_restriction(table, restriction):
    table.wizard("@command/clone think=muse", f'@command/restrict muse={restriction} " No.')
    ann = table.player("Ann")
    assert (ann("muse 1"), ann("think 1")) == ("No.", "1")


def test_a_restriction_covers_the_function_that_does_the_same(table):
    table.wizard("@command/restrict @set=wizard")
    ann = table.player("Ann", "think set(me,dark)", "think set(me,quiet)")
    assert "QUIET" not in ann.obj.flags


def test_changes_last_over_a_reboot_and_configuration_over_a_stop(table):
    command_table.keep(table.game.world, ["command_alias think muse", "restrict_command zork god"])
    table.wizard("@command/disable inventory", "@command/alias think=ponder")
    game = table.game
    game.commands, game.rebooted = Table().game.commands, True
    game.table = command_table.CommandTable(game)
    game.table.started()
    ann = table.player("Ann")
    assert (ann("i"), ann("ponder 1")) == (HUH, "1")
    ann = table.restart().player("Ann")
    assert (ann("i") != HUH, ann("ponder 1").startswith(HUH), ann("muse 1")) == (True, True, "1")


def test_tinymux_configuration_lines(mux):
    for line in ("access say wiz", "alias ps @pemit/list", "access @emit/room no_guest staff"):
        mux.game.table.apply(line)
    ann = mux.player("Ann")
    assert (ann("say a"), ann("@emit/room a"), ann("@emit a")) == (DENIED, DENIED, "a")
    assert ann("ps me #1=b") == "b"
    mux.game.table.apply("alias @does @ause")
    ann("@does me=:waves.")
    assert ann.obj.text("AUSE") == ":waves."
    with pytest.raises(Refusal, match="frob is not one of"):
        mux.game.table.apply("access say frob")


def test_tinymux_hooks(mux):
    wizard = hooker(mux, "&P_POSE H=strmatch(%n,Ann)", "&R_POSE H=ucstr(%0)", "@hook/permit pose")
    ann, bo = mux.player("Ann"), mux.player("Bo")
    assert bo("pose a") == DENIED
    wizard(
        "&AF_POSE H=pemit(%#,Hush.)", "@hook/fail pose", "@hook/args pose", "@hook/igswitch pose"
    )
    assert (bo("pose a"), ann("pose a"), ann("pose/zz a")) == ("Hush.", "Ann A", HUH)
    assert wizard("@hook/clear/args pose").endswith("-> permit igswitch afail ")
    assert ann("@hook/before say") == DENIED


def test_addcommand_replaces_a_command_and_its_aliases(mux):
    wizard = hooker(mux, "&C H=$inventory *:@pemit %#=got %0", "@addcommand inventory=H/C")
    ann = mux.player("Ann")
    assert ann("i all") == "got all"
    own = ann("__inventory")
    assert wizard("@listcommands").startswith("inventory: #")
    wizard("@delcommand inventory")
    assert ann("i") == own


def test_scan_and_with(table):
    ann = table.player("Ann", "@create A", "@create B", "&C A=$x *:@emit a", "&C B=$x *:@emit b")
    ann("drop A", "drop B")
    a, b = ann("think num(A)"), ann("think num(B)")
    assert ann("think scan(x y)") == f"{b}/C {a}/C"
    assert f"[1: {a}/C]" in ann("@scan/room x y")
    assert (ann("with A=x y"), ann("with A=y")) == ("a", "No matching command.")
    assert table.player("Bo")("think <[scan(x y)]>") == "<>"


def test_teach(table):
    ann = table.player("Ann")
    assert ann("teach think [add(1,2)]") == "Ann types --> think [add(1,2)]\n3"
    assert ann("teach @password a=b") == "That would show everyone here a password."


def test_program_takes_the_next_line(mux):
    ann, bo = mux.player("Ann", "&P me=@pemit %#=%q0 %0"), mux.player("Bo")
    assert ann("@program me=me/P:Name?[setq(0,Hi)]").split() == ["Name?", ">"]
    assert ann("|think 1").split() == ["1", ">"]
    assert (ann("[add(1,2)]"), ann("think 1")) == ("Hi [add(1,2)]", "1")
    assert bo("@program *Ann=me/P") == DENIED
    ann("@program me=me/P")
    assert ann("|@quitprogram") == "@program cleared.\nYour @program has been terminated."


def test_daily_runs_once_a_day(mux):
    ann = mux.player("Ann", "@daily me=&DAYS me=[add(v(DAYS),1)]")
    mux.game.options.change("events_daily_hour", "3")
    for _ in range(4 * 48):
        mux.wait(900)
    assert ann.obj.text("DAYS") == "2"


def test_ancestors(table):
    wizard = table.wizard("@create Old", "&G Old=hi", "@config/set ancestor_thing=[num(Old)]")
    wizard("@create New", "@create Kin", "&G Kin=kin")
    assert wizard("think get(New/G)/[get(me/G)]/[lattrp(New)]") == "hi//"
    assert wizard("@parent New=Kin", "think get(New/G)").endswith("kin")
    assert wizard("@parent New", "@set New=orphan", "think <[get(New/G)]>").endswith("<>")


def test_function_aliases_share_restrictions_and_clones_do_not(table):
    table.wizard(
        "@function/alias add=plus", "@function/clone add=sum2", "@function/restrict add=god"
    )
    ann = table.restart().player("Ann")
    assert ann("think plus(1,2)/[add(v(x)1,2)]/[sum2(1,2)]") == "#-1 PERMISSION DENIED/" * 2 + "3"
    assert ann("@function/enable add") == DENIED


def test_function_configuration_lines(mux):
    for line in ("function_alias plus add", "function_access sub wizard"):
        mux.game.part(Globals).apply(line)
    assert mux.player("Ann")("think plus(1,2) [sub(2,1)]") == "3 #-1 PERMISSION DENIED"
