"""What PennMUSH's published packages rely on, with the answers that the real server gave."""

import pytest

from mush.net.link import Colour
from mush.net.output import render
from tests.table import Table

_SAY_WHY = "home room owner parent lparent zone type llocks"


def test_a_search_by_code_takes_the_plural_of_a_type():
    ann = Table().player("Ann", "@create Box", "@create Bag")
    found = ann(r"think name(lsearch(me,eobjects,\[strmatch(name(##),Box)\]))")
    assert found == "Box"


def test_an_attribute_flag_is_set_by_pattern():
    ann = Table().player("Ann", "&c1 me=a", "&c2 me=b", "&d me=c")
    assert ann("@set me/c*=regexp no_inherit").splitlines() == [
        "Ann/C1 - no_inherit regexp set.",
        "Ann/C2 - no_inherit regexp set.",
    ]
    assert ann("think hasflag(me/c2,regexp)[hasflag(me/d,regexp)]") == "10"
    assert ann("@set me/x*=regexp") == "No attribute found to change."


def test_quiet_does_not_hide_what_was_made():
    ann = Table().player("Ann", "@set me=QUIET")
    assert ann("@create Box").startswith("Created: Object #")
    assert ann("@name Box=Crate") == ""


def test_tel_confirms_as_the_command_does():
    wizard = Table().wizard("@create Box")
    assert wizard("think tel(Box,here)").splitlines()[-1] == "Teleported."


def test_sql_says_that_it_is_disabled():
    assert Table().player("Ann")("think sql(SELECT 1)") == "#-1 FUNCTION DISABLED"


def test_an_empty_message_is_neither_shown_nor_heard():
    ann = Table().player("Ann", "@create Ear", "@listen Ear=*", "@ahear Ear=&heard me=yes")
    assert ann("@dolist/inline a b={think setq(0,1);think ##}") == "a\nb"
    ann("think pemit(Ear,)")
    assert ann("think hasattr(Ear,heard)") == "0"


def test_clearing_an_attribute_that_is_not_there():
    assert Table().player("Ann")("&nothing me") == "No such attribute to reset."


@pytest.mark.parametrize(
    ("call", "value"),
    [
        *((f"{name}(nosuch)", "#-1 NO SUCH OBJECT VISIBLE") for name in _SAY_WHY.split()),
        ("orflags(nosuch,Wr)", "0"),
        ("nplayers(nosuch)", "0"),
        ("subj(nosuch)", "#-1 NO MATCH"),
        ("controls(nosuch,me)", "#-1 ARG1 NOT FOUND"),
    ],
)
def test_what_a_function_gives_for_a_missing_object(call, value):
    assert Table().player("Ann")(f"think {call}") == f"I can't see that here.\n{value}"


def test_the_owner_is_told_of_a_bare_comma_in_a_last_argument():
    ann = Table().player("Ann", "&f me=ucstr(a,b)", "&g me=ucstr(add(1,2)a\\,b)")
    me = ann.obj.ref
    assert ann("think u(f)").splitlines() == [
        f"Unescaped comma in final arg of UCSTR by {me} in {me}/F. This behavior is deprecated.",
        "A,B",
    ]
    assert ann("think u(g)") == "3A,B"


def test_the_event_handler_is_told_of_what_happens_to_objects():
    table = Table()
    ann = table.player("Ann", "@create Handler")
    for event in ("CREATE", "RENAME", "MOVE"):
        ann(f"&OBJECT`{event} Handler=@pemit *Ann={event} [name(%0)] by %n [switch(%2,#*,,%2)]")
    table.game.options.change("event_handler", ann("think num(Handler)"))
    assert "CREATE Box by Ann" in ann("@create Box")
    assert "RENAME Bag by Ann Box" in ann("@name Box=Bag")
    assert "MOVE Bag by Ann" in ann("drop Bag")


def test_the_event_handler_is_told_of_a_connection():
    table = Table()
    ann = table.player("Ann", "@create Handler", "&PLAYER`CONNECT Handler=&seen me=%n %1")
    table.game.options.change("event_handler", ann("think num(Handler)"))
    table.player("Bob")
    ann("think")
    assert ann("think get(Handler/seen)") == "Bob 1"


def test_no_command_is_guessed_at_where_the_game_has_its_own():
    ann = Table().player("Ann")
    assert "Did you mean" in ann("lookk")
    ann("&cmd me=$wave:think Waved.")
    assert ann("lookk") == 'Huh?  (Type "help" for help.)'


@pytest.mark.parametrize("start", ["@pemit %#", "@pemit/silent me"])
def test_an_installers_note_to_its_user_is_code(start):
    assert Table().player("Ann")(f"{start}=add(1,2) \\(%n\\)") == "3 (Ann)"


def test_a_wizards_beep_reaches_the_terminal():
    heard = Table().wizard()("think a[beep(2)]")
    assert render(heard, Colour.NONE, "utf-8") == b"a\a\a"


def test_a_wizards_format_has_a_wizards_time_when_a_mortal_looks():
    table, slow = Table(), "[null(iter(lnum(100),null(iter(lnum(200),null(%i0)))))]Done."
    table.wizard(f"@descformat here={slow}")
    ann = table.player("Ann", f"@describe me={slow}")
    assert "Done." in ann("look")
    assert "CPU usage exceeded." in ann("look me")


def test_an_object_is_not_among_the_others_who_are_told_of_its_own_verb():
    table = Table()
    ann, bob = table.player("Ann", "@create Ear", "@listen Ear=*"), table.player("Bob")
    assert ann("drop Ear").splitlines() == ["Ear has arrived.", "You drop Ear."]
    bob("@odescribe me=stares.")
    ann("look Bob")
    assert "stares" not in bob.read()


def test_a_thing_that_only_monitors_moves_unannounced():
    ann = Table().player("Ann", "@create Ear", "@set Ear=MONITOR")
    assert ann("drop Ear") == "You drop Ear."


def test_an_option_takes_an_objid_for_a_dbref():
    wizard = Table().wizard("@config/set event_handler=[objid(me)]")
    assert wizard("think config(event_handler)") == wizard.obj.ref
