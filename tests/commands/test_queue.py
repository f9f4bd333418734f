import pytest

from tests.table import Table


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("@switch cat=c*,think $0 #$,*t,think %$0;think end", "end|at cat|cat"),
        ("@select/inline/regexp cat=c(.),think $1,.,think no;think end", "a|end"),
        ("@if 0=think a,think b;@skip 1=think c;@skip 0=think d", "b|d"),
        ("@dolist/delimit - a-b=think #@##%i0", "1aa|2bb"),
        ("@dolist/inline a b={think ##;@break 1};think end", "a"),
        ("@dolist/inplace a b={think ##[setq(0,x)];@break 1};think end%q0", "a|b|end"),
        ("@wait me=think done;@dolist/notify a=think ##", "a|done"),
        ("@assert 0=think no;think yes", "no"),
        ("think %0;@retry lt(%0,3)=inc(%0)", "1|2|3"),
        ("@include me/part=x;think %0", "part x|1"),
        ("@trigger/match me/part=part y", "part y"),
        ("think a[trigger(me/part,z)]", "a|part z"),
        ("@@ [setq(0,a)];@eval setq(1,b);think %q0%q1", "b"),
        ("@notify me;@wait me=think kept;think <[v(semaphore)]>", "<>|kept"),
        ("@wait me/gate=think %qa;@notify/setq me/gate=a,b", "b"),
        ("@wait me=think no;@drain me;@notify me", ""),
        ("@wait 9=x;think pidinfo(lpids(),queue time command)", "wait 9 x"),
        ("@verb me=me,none,Done.", "Done."),
    ],
)
def test_action_lists(code, shown):
    ann = Table().player("Ann", "&part me=$part *:think part %0", f"&code me={code}")
    ann.obj.flags.add("QUIET")
    assert ann("@trigger me/code=1").replace("\n", "|") == shown


def test_timers_and_semaphores_that_time_out():
    table = Table()
    ann = table.player("Ann", "@wait 5=think timer", "@wait me/3=think gave up", "@wait 4=think no")
    assert "think gave up" in ann("@ps")
    ann("@halt/pid [last(lpids())]")
    table.wait(3)
    assert (ann.read(), ann.obj.text("SEMAPHORE")) == ("gave up", "")
    table.wait(2)
    assert ann.read() == "timer"


def test_nobody_steers_what_they_do_not_control():
    table = Table()
    ann = table.player("Ann", "&secret me=think hidden", "@wait 9=think hidden")
    bo, ref = table.player("Bo"), ann.obj.ref
    for line in (
        *("@force *Ann=think x", f"{ref} think x", "@trigger *Ann/secret", "@halt *Ann", "@ps/all"),
        *("@halt/pid 1", "@notify *Ann", "@drain *Ann", "@restart *Ann", "@function f=me/x"),
        *("@verb *Ann=me,secret", "@verb me=*Ann,x,y", "@wait *Ann=think x", "@halt/all"),
    ):
        assert "Permission denied." in bo(line), line
    assert "hidden" not in bo("@include *Ann/secret", "think pidinfo(1)", "@ps")
    assert "cannot be a semaphore" in ann("@notify me/secret")


@pytest.mark.parametrize(("dialect", "switch"), [("penn", ""), ("mux", "/privileged")])
def test_functions_and_startup_outlive_a_restart(dialect, switch):
    table = Table(softcode__dialect=dialect)
    table.wizard("&f me=%!:%0", f"@function{switch} add=me/f", "@function/delete sub")
    table.player("Ann", "@startup me=&started me=yes", "@wait me=think x", "@aconnect me=think Hi!")
    table = table.restart()
    ann = table.client()
    assert "Hi!" in ann("connect Ann plum-tree-42")
    assert ann("think [add(2)] [v(started)]<[v(semaphore)]>") == "#1:2 yes<>"
    assert "NOT FOUND" in ann("think [sub(2,1)]")
    table.wizard("@function/restore add", "@function/restore sub")
    assert table.restart().player("Ann")("think add(2,sub(2,1))") == "3"


def test_help_knows_functions_and_attributes():
    table = Table()
    ann = table.player("Ann")
    assert "add(<" in ann("help add()")
    assert "add(<" in ann("help add")
    assert "ODESCRIBE" in ann("help @desc")
    assert "lpids" in ann("help functions")
    for name in table.game.engine.functions:
        assert f"{name.lower()}(" in ann(f"help {name}()").split("\n")[1], name
