"""Code that has run often is compiled to Python, and must behave exactly as it did before."""

from random import Random

import attrs
import pytest

from softcode_compat import hot, program
from softcode_compat.engine import DEFAULT_LIMITS, Engine
from softcode_compat.errors import OutOfTime
from softcode_compat.library import Dialect
from tests.softcode.bench import ME, OneObject
from tests.table import Table

NUMBERS = [
    "0",
    "1",
    "2",
    "-1",
    "-7",
    "007",
    "-0",
    "2.5",
    "999999999",
    "1000000000",
    "1e3",
    "%0",
    "%1",
]
TEXTS = ["", "a", "A", "a*", ">1", " b ", "#-1", "%q0", "%2", "##", "#$", "%i0", "$0", "%$0", "%?"]
TEXTS += ["ansi(r,1)", "ansi(g,a)", "stext(0)", "slev()", "'\"", "{x}", "repeat(ab,30)", "K"]
CALLS = {
    1: ["inc", "dec", "not", "t", "strlen", "words", "s", "u(ONE,", "setr(0,", "setq(0,", "v"],
    2: ["add", "sub", "mul", "div", "floordiv", "mod", "remainder", "gt", "lte", "eq", "neq", "if"],
    3: ["if", "switch", "case", "add", "iter", "u(TWO,", "ulocal(ONE,", "cand"],
    4: ["switch", "case", "strcat"],
    6: ["switch", "case"],
}


def generated(random, depth):
    if not depth or random.random() < 0.15:
        return random.choice(NUMBERS if random.random() < 0.65 else TEXTS)
    if random.random() < 0.15:
        return "".join(f"[{generated(random, depth - 1)}]{random.choice(TEXTS[:6])}" for _ in "ab")
    count = random.choice([1, 2, 2, 2, 3, 3, 4, 6])
    name = random.choice(CALLS[count])
    args = ",".join(generated(random, depth - 1) for _ in range(count))
    return f"{name}{'(' * ('(' not in name)}{args})"


def outcomes(dialect, limits, attributes, arguments):
    engine = Engine(OneObject(attributes), dialect, limits)
    for args in arguments:
        frame = engine.frame(ME, 60, args=args)
        code = "[u(MAIN,%0,%1)] [map(ONE,1 2)] [fold(TWO,3 4)]"
        text, budget = engine.evaluate(code, frame), frame.budget
        yield text, frame.registers, budget.calls_left, budget.depth_left, frame.switches


@pytest.mark.parametrize("dialect", Dialect)
def test_hot_code_gives_and_spends_what_cold_code_does(dialect, monkeypatch):
    random = Random(1)
    for _ in range(500):
        attributes = {name: generated(random, 3) for name in ("MAIN", "ONE", "TWO")}
        arguments = [random.choices(NUMBERS[:-2] + TEXTS[:7], k=2) for _ in range(4)]
        limits = attrs.evolve(
            DEFAULT_LIMITS[dialect],
            invocations=random.choice([3, 10, 30, 200]),
            recursion=random.choice([3, 5, 20]),
            buffer=random.choice([50, 8000]),
        )
        both = []
        for runs in (0, 1):
            monkeypatch.setattr(program, "HOT_RUNS", runs)
            both.append(list(outcomes(dialect, limits, attributes, arguments)))
        assert both[0] == both[1], (attributes, arguments, limits)


def test_no_text_of_a_players_is_in_the_source(monkeypatch):
    sources, real = [], hot._code_of
    monkeypatch.setattr(hot, "_code_of", lambda source: sources.append(source) or real(source))
    code = "[switch(%0,zq1,zq2'%qz,if(add(%0,1),setr(zq3,zq4),zq5\"))]zq6"
    engine = Engine(OneObject({"F": code}), Dialect.PENN)
    engine.evaluate("map(F,lnum(100))", engine.frame(ME, 60))
    assert sources and "zq" not in "".join(sources).lower()


def test_hot_code_runs_out_of_time():
    fib = "if(lt(%0,2),%0,add(u(FIB,dec(%0)),u(FIB,sub(%0,2))))"
    limits = attrs.evolve(DEFAULT_LIMITS[Dialect.PENN], invocations=10**9)
    engine = Engine(OneObject({"FIB": fib}), Dialect.PENN, limits)
    with pytest.raises(OutOfTime):
        engine.evaluate("u(FIB,40)", engine.frame(ME, 0.01))


def test_an_edit_takes_effect_at_once_even_within_a_line():
    ann = Table().player("Ann", "@create Kid", "@create Mum", "@create Dad", "@parent Kid=Mum")
    ann("&F Mum=inc(%0)", "&F Dad=dec(%0)")
    assert ann("think last(iter(lnum(200),u(Kid/F,##)))") == "200"
    line = (
        "think [u(Kid/F,5)][set(Mum,F:mul\\(%%0\\,2\\))] [u(Kid/F,5)][parent(Kid,Dad)] [u(Kid/F,5)]"
    )
    assert ann(line).splitlines()[-1].replace(ann("think num(Dad)"), "") == "6 10 4"
    assert ann("think [u(Kid/F,5)][set(Kid,HALT)] [u(Kid/F,5)]").endswith("4 dec(%0)")


def test_an_object_that_is_halted_within_a_hot_loop_stops_running():
    wizard = Table().wizard("@create Box", "&F Box=n%0[if(eq(%0,70),set(me,HALT))]")
    said = wizard("think map(Box/F,lnum(100))")
    assert "n70" in said and "n71" not in said
