import re
from contextlib import suppress
from random import Random

import pytest

from softcode_compat import scanning, wildcards
from softcode_compat.code import Code
from softcode_compat.engine import Engine
from softcode_compat.errors import CALL_LIMIT, RECURSION_LIMIT, OutOfTime
from softcode_compat.library import Dialect
from tests.softcode.bench import ME, OneObject, think

ATOMS = [
    *"ab1 ,,\\%[](){}#$<>=",
    *["b c", "  ", "##", "##", "#@", "#$", "%b", "%r", "%q0", "%q", "%i0", "%x", "%xr", "%N", "$0"],
    *["add", "\\#", "%=<", "%q<", "#1"],
]
CALLS = ["add(", "if(1,", "iter(x add,", "iter(\\#\\# 2,", "switch(k,k,", "lit(", "s(", "setr(0,"]


def generated(random, depth=3, atoms=ATOMS):
    parts = []
    for _ in range(random.randint(1, 3)):
        if not depth or random.random() < 0.55:
            parts.append(random.choice(atoms))
            continue
        call = random.choice(CALLS)
        opener, closer = random.choice([(call, ")"), (f"[{call}", ")]"), "[]", "{}"])
        parts.append(opener + generated(random, depth - 1, atoms) + closer)
    return "".join(parts)


@pytest.mark.parametrize(
    ("code", "penn", "mux"),
    [
        ("add(1,2) add(3,4)", "3 add(3,4)", "3 add(3,4)"),
        ("[add (1,2)]", "#-1 FUNCTION (ADD ) NOT FOUND", "3"),
        ("[zork(1)x]y", "#-1 FUNCTION (ZORK) NOT FOUNDxy", "#-1 FUNCTION (ZORK) NOT FOUNDy"),
        ("[s(add)](1,2) x", "3 x", "3 x"),
        ("%n (hi) [add(1,2)]", "Alice (hi) 3", "Alice (hi) 3"),
        ("add(1,2", "3", "add(1,2"),
        ("a[add(1,2)", "a3", "a[add(1,2)"),
        ("x{a,b}", "xa,b", "x{a,b}"),
        ("if(1,{add(1,2)})", "3", "add(1,2)"),
        ("%0(", "(", "("),
        ("switch(a,a,costs $5)", "costs $5", "costs $5"),
        ("if(1,{a,b})", "a,b", "a,b"),
        (r"if(1,a\\\\b)", r"a\\b", r"a\b"),
        ("lit(a  b)", "a  b", "a b"),
        ("a   b ", "a b", "a b"),
        ("[setq(a,7)]%q<a>", "7", "a>"),
        ("%va %Va %S", "vee Vee It", "vee Vee It"),
        ("%cr|", "r|", "|"),
        ("s()", "", "#-1 FUNCTION (S) EXPECTS 1 ARGUMENTS"),
    ],
)
def test_rules_of_each_dialect(code, penn, mux):
    assert (think(code, va="vee"), think(code, "mux", va="vee")) == (penn, mux)


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("%xra%xnb", "\x1b[31ma\x1b[0mb"),
        ("[%cGa]b", "\x1b[42ma\x1b[0mb"),
        ("%x<#ff0001>a", "\x1b[38;2;255;0;1ma\x1b[0m"),
        ("%X<1 2 3>a", "\x1b[48;2;1;2;3ma\x1b[0m"),
        ("%x<1 2 300>a%xz", "axz"),
    ],
)
def test_tinymux_colour_ends_with_the_code_that_set_it(code, shown):
    assert think(code, "mux", colour=True) == shown


@pytest.mark.parametrize("dialect", Dialect)
def test_marks_give_what_pasting_gives(dialect, monkeypatch):
    random = Random(1)
    lists = ["a b", "1 add", "#12 -3", r"\%b \\ x\,y", r"\#\# \#@", "a|b c"]
    codes = [f"iter({random.choice(lists)},{generated(random)})" for _ in range(1500)]

    def results():
        engine = Engine(OneObject({"a": "A!", "1": "one"}), dialect)
        return {code: engine.evaluate(code, engine.frame(ME, 5)) for code in codes}

    marked = results()
    monkeypatch.setattr(Code, "_with_marks", lambda *_: None)
    assert marked == results()


@pytest.mark.parametrize("dialect", Dialect)
def test_cached_brackets_give_what_fresh_ones_give(dialect):
    random = Random(2)
    warm, cold = Engine(OneObject({}), dialect), Engine(OneObject({}), dialect)
    brackets = [f"[{generated(random, 1)}]" for _ in range(150)]
    for _ in range(1500):
        code = random.choice(ATOMS) + random.choice(brackets) + generated(random, 1)
        command = random.random() < 0.5
        cold.define("UNUSED", None)
        got, wanted = (each.evaluate(code, each.frame(ME, 5), command) for each in (warm, cold))
        assert got == wanted, code


@pytest.mark.parametrize("dialect", Dialect)
def test_any_text_gives_bounded_text(dialect):
    random = Random(3)
    engine = Engine(OneObject({"a": "[u(a)]"}), dialect)
    atoms = [*ATOMS, *CALLS, "u(a)", "\x1b[31m", "\n", "é", "²", "İ", "ß", "%v", "%i", "%$"]
    for _ in range(2000):
        code = generated(random, atoms=atoms)
        with suppress(OutOfTime):
            text = engine.evaluate(code, engine.frame(ME, 0.05), random.random() < 0.5)
            assert len(text) <= engine.limits.buffer
            assert not re.search(r"[\x00-\x08]", text), code


@pytest.mark.parametrize("dialect", Dialect)
def test_depth_is_limited(dialect):
    assert think("u(again)", dialect, again="u(again)") == RECURSION_LIMIT
    assert think("s(v(again))", dialect, again="[s(v(again))]") == RECURSION_LIMIT
    assert CALL_LIMIT in think("[" * 150 + "a" + "]" * 150, dialect)
    assert think("u(deep)", dialect, deep="setr(0," * 95 + "u(deep)" + ")" * 95) == RECURSION_LIMIT


@pytest.mark.parametrize("dialect", Dialect)
def test_parsing_answers_to_the_budget(dialect):
    engine = Engine(OneObject({}), dialect)
    with pytest.raises(OutOfTime):
        engine.compiled("%0" * 4000, budget=engine.frame(ME, 0).budget)


@pytest.mark.parametrize(
    ("text", "penn", "mux"),
    [
        (r"a;{b;c};[d;e];f\;g", *[["a", "{b;c}", "[d;e]", r"f\;g"]] * 2),
        ("{a :(};b", ["{a :(};b"], ["{a :(}", "b"]),
        ("[a(];b", ["[a(];b"], ["[a(]", "b"]),
    ],
)
def test_split(text, penn, mux):
    assert (scanning.split(text, ";"), scanning.split(text, ";", mux=True)) == (penn, mux)


@pytest.mark.parametrize(
    ("text", "penn", "mux"),
    [(" {a;b} ", "a;b", "a;b"), ("{a} b", "a b", "{a} b"), ("{a}{b}", "a{b}", "a}{b")],
)
def test_unbraced(text, penn, mux):
    assert (scanning.unbraced(text), scanning.unbraced(text, mux=True)) == (penn, mux)


def test_wildcards_agree_with_a_backtracking_regex():
    random = Random(4)
    tokens = {"*": "(.*?)", "?": "(.)", "a": "a", "B": "B", "\\*": r"\*", "ab": "ab"}
    matched = 0
    for _ in range(5000):
        pattern = random.choices(list(tokens), (5, 3, 2, 2, 1, 1), k=random.randint(0, 7))
        text = "".join(random.choices("aAbB*", k=random.randint(0, 9)))
        cased = random.random() < 0.3
        wanted = re.fullmatch("".join(map(tokens.get, pattern)), text, 0 if cased else re.I)
        assert wildcards.captures("".join(pattern), text, cased) == (wanted and wanted.groups())
        assert wildcards.matches("".join(pattern), text, cased) == bool(wanted)
        matched += bool(wanted)
    assert matched > 500
