"""What published softcode relies on, with the answers that the real servers gave."""

import random

import pytest

from mush.text import width
from tests.table import Table

DIALECTS = pytest.mark.parametrize("dialect", ["penn", "mux"])


def game(dialect):
    return Table(softcode__dialect=dialect)


@DIALECTS
def test_listeners_hear_people_connect_and_disconnect(dialect):
    table = game(dialect)
    ann = table.player("Ann", "@create Ear", "@set Ear=MONITOR", "drop Ear")
    ann("&h Ear=^* has *connected.:&log me=[v(log)]<%0 %1>")
    ann("@listen Ear=* has disconnected.", "@ahear Ear=&left me=%n")
    table.player("Bob").drop_link()
    ann("think")
    assert ann("think [get(Ear/log)] [get(Ear/left)]") == "<Bob ><Bob dis> Bob"


@pytest.mark.parametrize(("dialect", "text"), [("penn", "one two"), ("mux", "1,2 two")])
def test_only_tinymux_evaluates_a_queued_edit(dialect, text):
    ann = game(dialect).player("Ann", "&text me=one two", "&c me=$ed *=*:@edit me/text={%0},{%1}")
    ann("ed one=1,2")
    assert ann("think v(text)") == text


@DIALECTS
def test_a_typed_edit_takes_an_open_parenthesis_in_braces(dialect):
    ann = game(dialect).player("Ann", "&note me=add(1)", "@edit me/note={add(},{sub(}")
    assert ann("think v(note)") == "sub(1)"


@DIALECTS
def test_an_attributes_name_may_be_computed_with_spaces(dialect):
    ann = game(dialect).player("Ann", "&N-[first(a b)] me=x")
    assert ann("think v(n-a)") == "x"


def test_a_wait_goes_with_its_semaphore():
    ann = Table().player("Ann", "@create Gate", "@wait Gate=think opened")
    assert "think opened" in ann("@ps")
    ann("@destroy/instant Gate")
    assert "opened" not in ann("@ps")


@pytest.mark.parametrize(("dialect", "header"), [("penn", "<Help>"), ("mux", "[Help]")])
def test_a_stranger_to_an_open_channel_sees_what_went_out(dialect, header):
    ann = game(dialect).player("Ann")
    ann.obj.flags.add("WIZARD")
    ann("@channel/add Help=player open")
    assert ann("@chat Help=anyone there") == f'To channel Help: {header} Ann says, "anyone there"'


@pytest.mark.parametrize(
    ("dialect", "code", "shown"),
    [
        ("penn", "ljust(山川,6,.)", "山川.."),
        ("mux", "ljust(山川,6,.)", "山川.."),
        ("mux", "ljust(山川,3,.)", "山."),
        ("penn", "rjust(山川,3,.,1)", ".山"),
        ("penn", "center(e\u0301,3,-)", "-e\u0301-"),
        ("penn", "ljust(a,4,山)|", "a山 |"),
        ("penn", "wrap(山川 山川,5,5,|)", "山川|山川"),
        ("penn", "align(3 2,山川,a,.,|,/)", "山.|a./川.|.."),
    ],
)
def test_layout_counts_columns(dialect, code, shown):
    assert game(dialect).player("Ann")(f"think [{code.removesuffix('|')}]|") == (
        shown.removesuffix("|") + "|"
    )


def test_boxes_line_up_whatever_is_in_them():
    ann, dice = game("mux").player("Ann"), random.Random(1)
    for _ in range(50):
        text = "a" + "".join(dice.choices(["山", "b", " ", "e\u0301"], k=20))
        size = dice.randint(2, 9)
        rows = ann(f"think wrap({text},{size},left,|,|)").split("\n")
        assert {width(row) for row in rows} == {size + 2}


def test_tinymux_shows_nothing_for_an_empty_thought():
    ann = game("mux").player("Ann", "&code me=think a;think;think b")
    assert ann("@trigger/quiet me/code") == "a\nb"


def test_tinymux_notices_a_deaf_thing_leave_but_not_arrive():
    ann = game("mux").player("Ann", "@create Box", "@create Pip")
    assert ann("@tel Pip=Box") == "Pip has left.\nTeleported."
    assert ann("@tel/quiet Box=me") == "Teleported."


def test_tinymux_destroys_what_is_destroy_ok_at_once():
    ann = game("mux").player("Ann", "@create Ash", "@set Ash=DESTROY_OK")
    ash = ann("think num(Ash)")
    assert ann("@destroy Ash") == f"Destroyed Ash({ash})."
    assert ann(f"think isdbref({ash})") == "0"


def test_a_tinymux_wizard_needs_override_only_for_what_is_safe():
    table = game("mux")
    table.player("Ann", "@create Ash", "@create Urn", "@set Urn=SAFE", "drop Ash", "drop Urn")
    wizard = table.wizard()
    assert "Destroyed Ann's Ash(" in wizard("@destroy Ash")
    assert "that object is protected" in wizard("@destroy Urn")


@DIALECTS
def test_a_listen_pattern_gives_ears(dialect):
    ann = game(dialect).player("Ann", "@create Box")
    assert ann("@listen Box=*foo").startswith("Box grows ears and can now hear.")
    assert ann("@listen Box").startswith("Box loses its ears and becomes deaf.")


def test_tinymux_pemits_to_a_list_and_names_what_it_could_not_find():
    table = game("mux")
    ann, bo = table.player("Ann"), table.player("Bo")
    ann.read()
    assert ann("@pemit *Bo,Nope #-1=hi") == "Emit error(s): Nope (unknown), #-1 (unknown)"
    assert bo.read().endswith("hi")


def test_tinymux_refuses_an_empty_list_and_notifies_nobody():
    ann = game("mux").player("Ann")
    assert ann("@dolist/notify =think x").startswith("That's terrific")
    assert ann("think hasattr(me,semaphore)") == "0"


def test_tinymux_lays_mail_out_its_own_way():
    ann = game("mux").player("Ann")
    assert "You have a new message from Ann. Subject: Hi" in ann("@mail/quick Ann/Hi=There")
    assert ann("@mail").split("\n")[1] == "[N------] 1   (   6) From: Ann              Sub: Hi"
    assert ann("@mail 1").split("\n")[2] == "Fldr   : 0  Status: Unread"


def test_only_staff_read_lastip():
    table = game("mux")
    assert table.player("Ann")("think strmatch(get(me/lastip),*.*)") == "0"
    assert table.wizard()("think get(*Ann/lastip)") == "127.0.0.1"


def test_tinymux_monitor_gives_ears_only_with_a_pattern():
    ann = game("mux").player("Ann", "@create Box")
    assert ann("@set Box=MONITOR") == "Set."
    assert ann("&hear Box=^a:think x").startswith("Box grows ears")


def test_tinymux_drops_one_level_of_braces_before_a_games_command():
    ann = game("mux").player("Ann", "&c me=$tell *:&got me=%0", "&d me=$+sheet *:&got me=%0")
    for word in ("tell", "+sheet"):
        ann(f"{word} {{{word},b}} {{{{c}}}}")
        assert ann("think v(got)") == f"{word},b {{c}}"


def test_tinymux_pipes_what_a_command_says_into_the_next():
    ann = game("mux").player("Ann", "&c me=think a;|think b%|;|think <%|>;think <%|>")
    assert ann("@trigger/quiet me/c") == "<ba\n\n>\n<>"


@pytest.mark.parametrize(
    ("code", "value"),
    [
        ("room(here)", "#-1"),
        ("objeval(Nope,x)", "#-1 NOT FOUND"),
        ("nearby(me,Nope)", "#-1 NOT FOUND (ARG2)"),
        ("visible(Nope,me)", "#-1 NOT FOUND (ARG1)"),
        ("andflags(Nope,W)[orflags(Nope,W)]", "00"),
        ("<[xget(,a)]>", "<>"),
        ("valid(nonsense,)", "0"),
        ("land(%0)", "0"),
    ],
)
def test_tinymux_answers_for_what_is_not_there(code, value):
    assert game("mux").player("Ann")(f"think {code}") == value


def test_tinymux_uses_only_what_has_a_use():
    ann = game("mux").player("Ann", "@create Box")
    assert ann("use Box") == "You can't figure out how to use that."
    ann("@ause Box=think x")
    assert ann("use Box") == "You use Box"


@pytest.mark.parametrize(("dialect", "value"), [("penn", "0"), ("mux", "1")])
def test_only_tinymux_takes_parentheses_in_an_attributes_name(dialect, value):
    ann = game(dialect).player("Ann", "&merit.language_() me=1")
    assert ann("think words(lattr(me/merit*))") == value


def test_tinymux_calls_ones_own_attribute_with_a_slash_in_its_name():
    ann = game("mux").player("Ann", "&f.stat/set me=<%0>")
    assert ann("think u(f.stat/set,a)[map(f.stat/set,b)][u(Nope/set)]") == "<a><b>"
    assert ann("think default(f.stat/set,no)") == "<%0>"


@pytest.mark.parametrize(("dialect", "heard"), [("penn", True), ("mux", False)])
def test_only_pennmush_finds_a_globals_command_on_its_parent(dialect, heard):
    table = game(dialect)
    wizard = table.wizard()
    wizard(
        "@dig Top", "@create Base", "&c Base=$zz:@pemit %#=hit", "@create Kid", "@parent Kid=Base"
    )
    wizard("@tel Base=Top", "&d Kid=$yy:@pemit %#=own", f"@tel Kid={table.game.master_room.ref}")
    assert wizard("yy") == "own"
    assert (wizard("zz") == "hit") is heard


def test_tinymux_has_its_own_letters_for_an_attributes_flags():
    ann = game("mux").player("Ann", "&a me=1", "@set me/a=visual", "@set me/a=no_inherit")
    assert ann("think flags(me/a)") == "IV"


def test_a_games_locked_switch_is_not_answered_by_our_command():
    ann = game("mux").player(
        "Ann", "@create Box", "&c Box=$+staff/add *:think x", "@lock/use Box=!me"
    )
    assert ann("+staff/add Bo") == 'Huh?  (Type "help" for help.)'
    assert "has no switch" in ann("+staff/other Bo")
