from random import Random

import pytest

from softcode_compat import ansi
from softcode_compat.library import Dialect, functions_for
from tests.softcode.bench import think

ATTRIBUTES = {
    "show": "<%0.%1>",
    "same": "%0",
    "back": "revwords(%0,%1)",
    "compare": "elements(-1 1,member(sort(%0 %1),%0))",
    "fickle": "randword(-1 0 1)",
    "tail": "rest(%0,:)",
    "red": "\x1b[31ma b\x1b[0m c",
}

BOTH = [
    ("words(a%b%bb%b)", "2"),
    ("words(|,|)", "2"),
    ("first(%ba b)", "a"),
    ("rest(a%b%bb%b%bc%b)", "b  c"),
    ("rest(a)", ""),
    ("last(a|b|,|)", ""),
    ("extract(a b c d,2,9)", "b c d"),
    ("elements(a|b|c,3 9 1,|,-)", "c-a"),
    ("index(a b | c d | e,|,2,2)", "c d | e"),
    ("index(a||c,|,2,2)", "|c"),
    ("wordpos(ab cd,3)", "2"),
    ("wordpos(ab,3)", "#-1"),
    ("member(a B b,b)", "3"),
    ("match(ab CD,c?)", "2"),
    ("grab(ab cd ce,c*)", "cd"),
    ("graball(ab|cd|ce,c*,|,+)", "cd+ce"),
    ("ldelete(a b c,1 -1 1)", "b"),
    ("replace(a b c,-1 1,x)", "x b x"),
    ("insert(a b,-1,x)", "a b x"),
    ("insert(,1,x)", "x"),
    ("remove(a b a,a)", "b a"),
    ("splice(a b a,x y z,a)", "x b z"),
    ("splice(a b,x,a)", "#-1 NUMBER OF WORDS MUST BE EQUAL"),
    ("revwords(a|b|,|)", "|b|a"),
    ("lnum(3)", "0 1 2"),
    ("lnum(6,1,-,2)", "6-4-2"),
    ("itemize(a b)", "a and b"),
    ("itemize(a|b|c,|,or,;)", "a; b; or c"),
    ("sort(10 9 1.5)", "1.5 9 10"),
    ("sort(#10 #9)", "#9 #10"),
    ("sort(b A c,i)", "A b c"),
    ("setinter(c b a,b c d)", "b c"),
    ("setdiff(c a a b,b)", "a c"),
    ("sortby(compare,10 2 33)", "2 10 33"),
    ("sort(sortby(fickle,lnum(9)))", "0 1 2 3 4 5 6 7 8"),
    ("filter(same,1 2 1 0)", "1 1"),
    ("filterbool(same,1 2 0 #-1)", "1 2"),
    ("fold(show,a b c)", "<<a.b>.c>"),
    ("fold(show,,x)", "<x.>"),
    ("mix(show,a|b,c,|)", "<a.c>|<b.>"),
    ("step(show,a b c,2)", "<a.b> <c.>"),
    ("munge(back,a a b,1 2 3)", "3 1 2"),
    ("munge(back,a b,1)", "#-1 LISTS MUST BE OF EQUAL SIZE"),
    ("map(nobody/show,a b)", ""),
    ("sort(shuffle(lnum(5)))", "0 1 2 3 4"),
]

DIFFERENT = [
    ("words(a::b,::)", "#-1 SEPARATOR MUST BE ONE CHARACTER", "2"),
    ("elements(a b,1 2,,)", "ab", "a b"),
    ("elements(a b,1 2,,@@)", "a@@b", "ab"),
    ("elements(a b,-1)", "b", ""),
    ("extract(a b c d,-3,-2)", "b c", ""),
    ("extract(a b,x,1)", "#-1 ARGUMENTS MUST BE INTEGERS", ""),
    ("member(a b,a b)", "#-1 CAN ONLY TEST ONE ELEMENT", "0"),
    ("matchall(a|a,a,|)", "1|2", "1 2"),
    ("matchall(a,b)", "", "0"),
    ("insert(a b,3,x)", "a b", "a b x"),
    ("remove(a b c,c a)", "b", "#-1 CAN ONLY REMOVE ONE ELEMENT"),
    ("lnum(-1)", "#-1 NUMBER OUT OF RANGE", ""),
    ("lnum(1.5,3)", "1.5 2.5", "1 2 3"),
    ("sort(x10 X9 a)", "a X9 x10", "X9 a x10"),
    ("sort(2 10 1,-n)", "10 2 1", "1 10 2"),
    ("setunion(10 9,8)", "8 9 10", "10 8 9"),
    ("setunion(a B,b)", "a B", "B a b"),
    ("setunion(a,b,,i,-)", "a-b", "aib"),
    ("map(show,a b)", "<a.1> <b.2>", "<a.> <b.>"),
    ("foreach(show,a#b#c#d,#,#)", "a<b.2>c#d", "a<b.>c<d.>"),
    ("map(#lambda/x,a)", "x", ""),
    ("step(show,a,0)", "#-1 STEP OUT OF RANGE", "Illegal step size.\n"),
]

PENN = [
    ("items(a%b%bb,%b)", "3"),
    ("elist(a b c,or,,_,;)", "a;_b;_or_c"),
    ("unique(1 1.0 2 1,f)", "1 2 1"),
    ("setsymdiff(a b,b c)", "a c"),
    ("sortkey(tail,a:10 b:9)", "b:9 a:10"),
    ("sort(A_ A`B A,lattr)", "A A`B A_"),
    ("sort(x #2 #10,namei)", "#10 #2 x"),
    ("sort(randextract(a b c,9))", "a b c"),
    ("randextract(a,3,,d,-)", "a-a-a"),
    ("randextract(a,1,,x)", "#-1 INVALID TYPE"),
]


@pytest.mark.parametrize(
    ("dialect", "code", "expected"),
    [
        *(("penn", code, results[0]) for code, *results in BOTH + DIFFERENT + PENN),
        *(("mux", code, results[-1]) for code, *results in BOTH + DIFFERENT),
        ("mux", "choose(a b,0 1)", "b"),
    ],
)
def test_result(dialect, code, expected):
    assert think(code, dialect, **ATTRIBUTES) == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("first(%0)", "\x1b[31ma\x1b[0m"),
        ("rest(%0)", "\x1b[31mb\x1b[0m c"),
        ("remove(%0,a)", "\x1b[31mb\x1b[0m c"),
        ("grab(%0,b)", "\x1b[31mb\x1b[0m"),
    ],
)
def test_items_keep_their_colour(code, expected):
    assert think("map(part,%va,|)", colour=True, part=code, va=ATTRIBUTES["red"]) == expected


@pytest.mark.parametrize(
    "code", ["lnum(999999999)", "lnum(0,1e300,,1e-300)", "randextract(a,999999999,,d)"]
)
def test_endless_lists_stop_at_the_buffer(code):
    assert len(think(code)) == 8191


@pytest.mark.parametrize("dialect", Dialect)
def test_no_arguments_crash_a_list_function(dialect):
    random = Random(3)
    pool = ["", "%b", "|", "a b", "1", "-1", "0", "2 -9", "1e99", "9" * 30, "#1", "-", "²", "%va"]
    pool += ["show", "a||b", "::", "\\(", "attr:x", "m", "f", ".*"]
    for function in functions_for(dialect).values():
        if function.run.__module__.rpartition(".")[2].startswith(("list_", "regex_")):
            for _ in range(25):
                count = random.randint(function.least, min(function.most, 6))
                code = f"{function.name}({','.join(random.choices(pool, k=count))})"
                result = think(code, dialect, colour=True, va=ATTRIBUTES["red"], **ATTRIBUTES)
                assert ansi.strip(result).replace("\n", "").isprintable(), code
