"""The expected lines are those of PennMUSH 1.8.8 and TinyMUX 2.12."""

from tests.table import Table

CODE = "&F Box=[add(%0,mul(2,3))] x"


def box_of(table, *lines):
    ann = table.player("Ann", "@create Box", CODE, *lines)
    return ann, ann("think num(Box)")


def test_debug_shows_each_step_until_it_is_cleared():
    ann, box = box_of(Table(), "@set Box=DEBUG")
    assert ann("think u(Box/F,4)").splitlines() == [
        f"{box}! [add(%0,mul(2,3))] x :",
        f"{box}!  add(%0,mul(2,3)) :",
        f"{box}!   %0 => 4",
        f"{box}!   mul(2,3) => 6",
        f"{box}!  add(%0,mul(2,3)) => 10",
        f"{box}! [add(%0,mul(2,3))] x => 10 x",
        "10 x",
    ]
    ann("@set Box=!DEBUG")
    assert ann("think u(Box/F,4)") == "10 x"


def test_trace_shows_the_whole_first_and_outlasts_a_restart():
    table = Table(softcode__dialect="mux")
    _, box = box_of(table, "@set Box=TRACE")
    assert table.restart().player("Ann")("think u(Box/F,4)").splitlines() == [
        f"Box({box})}} '[add(%0,mul(2,3))] x' -> '10 x'",
        f"Box({box})}} 'add(%0,mul(2,3))' -> '10'",
        f"Box({box})}} 'mul(2,3)' -> '6'",
        f"Box({box})}} '%0' -> '4'",
        "10 x",
    ]


def test_an_attributes_flags_decide_for_its_code():
    ann, box = box_of(Table(), "&C Box=$zip:@pemit %#=add(1,2)", "@set Box/C=debug")
    assert ann("think u(Box/F,4)") == "10 x"
    assert f"{box}! add(1,2) => 3" in ann("zip")
    ann("@set Box=DEBUG", "@set Box/F=no_debug")
    assert ann("think u(Box/F,4)") == "10 x"


def test_a_trace_is_forwarded_only_to_those_who_allow_it():
    table = Table()
    bo = table.player("Bo")
    ann, box = box_of(table, f"&DEBUGFORWARDLIST Box={bo.obj.ref}", "@set Box=DEBUG")
    bo.read()
    ann("think u(Box/F,4)")
    assert bo.read() == ""
    bo(f"@lock/forward me=={box}")
    ann("think u(Box/F,4)")
    assert "mul(2,3) => 6" in bo.read()


def test_verbose_shows_the_owner_each_command():
    ann, box = box_of(Table(), "@set Box=VERBOSE")
    assert ann("@force Box=think hello") == f"{box}] think hello"
