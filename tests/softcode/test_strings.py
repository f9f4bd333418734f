"""Strings, colour and layout in softcode."""

import re
from random import Random

import pytest

from softcode_compat import ansi
from softcode_compat.engine import Engine
from softcode_compat.errors import SoftError
from softcode_compat.library import Dialect
from tests.softcode.bench import ME, OneObject, think

MODULES = ("align", "characters", "colour", "layout", "quoting", "speech", "strings")

BOTH = [
    ("mid(Grond,3,-2)", "on"),
    ("right(ansi(r,Grond),2)[right(x,0)]", "nd"),
    ("delete(Grond,3,-2)", "Grd"),
    ("edit(ansi(r,ab)[ansi(g,cd)],bc,-,^,<,$,>)", "<a-d>"),
    ("before(ansi(r,a:)[ansi(g,:b)],::)", "a"),
    ("pos(m,ansi(r,am))", "2"),
    ("ucstr(straße)", "STRAßE"),
    ("tr(Hello,a-z,n-za-m)", "Hryyb"),
    ("accent(nino,--~-)", "niño"),
    ("stripaccents(ñé)", "ne"),
    ("chr(27)", "#-1 UNPRINTABLE CHARACTER"),
    ("chr(155)", "#-1 UNPRINTABLE CHARACTER"),
    ("beep()", "#-1 PERMISSION DENIED"),
    ("secure(ansi(hr,a$b))", "a b"),
    ("escape(ansi(hr,a$b))", r"\a\$b"),
    ("merge(a c,xyz,)", "ayc"),
]
PENN = [
    ("strreplace(abcdef,1,2,-)", "a-def"),
    ("strinsert(ab,9,c%,d)", "abc,d"),
    ("trim(xyaxy,yx,r)", "xya"),
    ("comp(10,9,n)[comp(a,A,i)]", "10"),
    ("strmatch(a-b-c,*-*-*,x - y)%qx%qy", "1ac"),
    ("strlen(repeat(ab,999999999))", "8191"),
    ("center(x,7,<-)", "<-<x<-<"),
    ("center(x,5,<-)", "<-x-<"),
    ("ljust(abcdef,3,,1)", "abc"),
    ("wrap(abcdefgh i,4)", "abc-\ndef-\ngh i"),
    ("table(a b c,>2,6,,|)", " a| b\n c"),
    ("align(_7,a b c)", "a  b  c"),
    ("align(3x 3X,abcde%rf,ghijk%rl,.)", "abc ghi\nf.. ..."),
    ("align(3 3`,aaa bb cc,x,.)", "aaa x..\nbb cc.."),
    ("align(3' 3,x,aaa bb cc,.)", "x.. aaa\nbb cc.."),
    ("align(2# 4$,a,b,.)", "a.b"),
    ("align(q,a)", "#-1 INVALID ALIGN STRING"),
    ("lalign(2 >2,a|b,|,.,:)", "a.:.b"),
    ("decompose(%ba[space(6)][ansi(hBr,b$)]%b)", r"%ba[space(6)][ansi(hBr,b\$)]%b"),
    ("colors(+gold/+navy,hex)", "#ffd700/#000080"),
    ("colors(hr,xterm256) [colors(#ff0000,name)]", "9 red red1"),
    ("colors(gold?)", "gold1 gold2 gold3 gold4"),
    ("ansi(+nope,x)", "#-1 INVALID ANSI DEFINITION: +nope x"),
    ("tagwrap(b,x)[tag(script)]", "x#-1"),
    ("render(ansi(r,<é>),html noaccents)", "&lt;e&gt;"),
    ("soundex(Phillip) [soundex(Robert)] [soundslike(robin,robbyn)]", "F410 R163 1"),
    ("soundex(knight,phone)", "MACD"),
    ("speak(me,Hi)", 'Alice says, "Hi"'),
    ("speak(&Bo,;'s here)", "Bo's here"),
    ('speak(&Bo,:nods. "Yes" and "no",,#lambda/<%%2%%0>)', "Bo nods. <1Yes> and <2no>"),
]
MUX = [
    ("strlen(a%r)[pos(b,a%rb)]", "34"),
    ("ljust(a,6,xy)|[rpad(abc,2)]|[rjust(abc,2)]", "ayxyxy|abc|ab"),
    ("trim(ababxab,b,ab)", "x"),
    ("repeat(ab,4000)", "#-1 STRING TOO LONG"),
    ("art(hour)[art(unicorn)]", "ana"),
    ("wrap(aa bb cc dd,6,c,<,>,2,|,3)", "<aa >|  <bb cc >|  <  dd  >"),
    ("table(a b c,3,8,,,.)", "a.. b..\nc.."),
    ("columns(a b,78)", "a\nb\n"),
    ("wrap(a%b%b%bbb,3,r)", "  a\n bb"),
    ("lpos(aaa,aa)", "0 1"),
    ("translate(ansi(hr,a)[ansi(uB,b)]c,p)", "%xh%xra%xn%xu%xBb%xnc"),
]


@pytest.mark.parametrize(("code", "expected"), BOTH + PENN)
def test_penn(code, expected):
    assert think(code) == expected


@pytest.mark.parametrize(("code", "expected"), BOTH + MUX)
def test_mux(code, expected):
    assert think(code, "mux") == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("ansi(r,a[ansi(hg,b)]c)", "{31}a{0}{1;32}b{0}{31}c{0}"),
        ("ansi(u+gold/17,a)", "{4;38;2;255;215;0;48;5;17}a{0}"),
        ("ansi(<1 2 3>!#0a0b0c,a)", "{38;2;1;2;3;48;2;10;11;12}a{0}"),
        ("mid(ansi(r,ab)[ansi(g,cd)],1,2)", "{31}b{0}{32}c{0}"),
        ("flip(ansi(r,a)b)", "b{31}a{0}"),
        ("edit(ansi(r,abc),b,x)", "{31}axc{0}"),
        ("repeat(ansi(b,-),3)", "{34}---{0}"),
        ("align(2(r),a)", "{31}a {0}"),
        ("s(escape(ansi(r,a$)))", "{31}a${0}"),
    ],
)
def test_colour(code, expected):
    assert re.sub(r"\x1b\[([\d;]*)m", r"{\1}", think(code, colour=True)) == expected


def test_concealing_codes_are_dropped():
    assert ansi.cut("\x1b[8;31mab", 0, 1) == "\x1b[31ma\x1b[0m"


def test_clip_never_leaves_a_code_cut_or_open():
    text = think("ansi(r,ab)[ansi(#102030,cd)]", colour=True)
    for size in range(len(ansi.RESET), len(text)):
        clipped = ansi.clip(text, size)
        assert len(clipped) <= size and clipped.endswith(ansi.RESET)
        assert "abcd".startswith(re.sub(r"\x1b\[[\d;]*m", "", clipped))


def test_decompose_gives_code_for_the_same_text():
    random = Random(1)
    parts = ["%b", "%b%b", "a", "%r", "\\[", "\\,", "%%", "[ansi(hr,%bx)]", "[ansi(/200,y)]"]
    for _ in range(200):
        code = "".join(random.choices(parts, k=5))
        assert ansi.runs(think(f"s(decompose({code}))", colour=True)) == ansi.runs(
            think(code, colour=True)
        )


@pytest.mark.parametrize("dialect", Dialect)
def test_odd_arguments_give_text_without_control_characters(dialect):
    engine, random = Engine(OneObject({}), dialect), Random(2)
    for name, function in list(engine.builtins.items()):
        if function.run.__module__.startswith("commands."):  # This host has no world to ask.
            del engine.builtins[name], engine.functions[name]
    odd = ["", " ", "0", "1", "3", "-2", "999999999", "a b\tc\nd", "\x1b[31mx y\x1b[0m", "2. 3`"]
    odd += ["\x1b[0m", "é-a", "me", "r", "hex"]
    for function in engine.functions.values():
        if function.run.__module__.removeprefix("softcode_compat.functions.") not in MODULES:
            continue
        for _ in range(60):
            args = random.choices(odd, k=random.randint(function.least, min(function.most, 8)))
            if function.takes.name == "PLAIN":
                args = [ansi.strip(arg) for arg in args]
            try:
                result = function.run(engine.frame(ME, 5), *args)
            except SoftError as error:
                result = str(error)
            assert not re.search(r"[\0-\b\v-\x1f]", ansi.strip(result)), (function.name, args)
