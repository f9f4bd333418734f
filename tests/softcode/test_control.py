import pytest

from tests.softcode.bench import think

ATTRIBUTES = {"pair": "%0-%1", "mark": "[setq(0,in)]%q0", "braced": "{a}", "item": "%i0"}


@pytest.mark.parametrize("dialect", ["penn", "mux"])
@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("[if(0,setq(0,x),n)]%q0", "n"),
        ("[ifelse(1,y,n)][if(0,y)]", "y"),
        ("switch(Cat,d*,1,c?t,is #$,3)", "is Cat"),
        ("[switch(10,>9,y,n)][switch(10a,>9,y,n)][switch(b,<a,y)]", "yn"),
        ("case(A,a,1,*,2,3)", "3"),
        ("[cand(1,0,setq(0,x))][cor(0,1,setq(0,x))]%q0", "01"),
        ("[setq(0,out)][ulocal(mark)]%q0[u(mark)]%q0", "inoutinin"),
        ("[setr(a,1)][localize(setr(a,2))][r(A)]", "121"),
        ("[u(me/pair,a,b)][u(absent)]", "a-b"),
        ("[udefault(pair,no,a,b)] [udefault(zork/pair,no)]", "a-b no"),
        ("[v(pair)] [v(n)]", "%0-%1 Alice"),
        ("[null(setr(0,a))][@@(setr(0,b))]%q0", "a"),
        ("iter(a|b,#@##,|,-)", "1a-2b"),
        ("iter(#1 #2,iter(x,##%i0[inum(1)][ilev()]))", "#1x11 #2x21"),
    ],
)
def test_both_dialects(code, shown, dialect):
    assert think(code, dialect, **ATTRIBUTES) == shown


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("switch(a:b,*:*,$1$0 [stext(0)] [slev()])", "ba a:b 0"),
        ("[switch(3,>=3,y,n)][case(a,a,#$)]", "y#$"),
        ("[switchall(ab,a*,1,x,2,*b,3,4)] [caseall(a,a,1,a,2)]", "13 12"),
        ("[cond(0,a,1,b,c)][condall(1,a,1,b)][ncond(1,a,c)][ncondall(0,a,1,b,0,c)]", "babcac"),
        ("[firstof(0,#-1,a,b)][strfirstof(,0,a)][allof(a,0,b,-)][strallof(a,,0,-)]", "a0a-ba-0"),
        ("[ncand(1,0)][ncor(0,1)]", "10"),
        ("[setq(a,1,b,2)][letq(a,3,%qa[setr(b,4)])]%qa%qb", "3414"),
        ("[setq(hp,1,hq,2,z,3)][listq(h*)]/[unsetq(hp z)][listq()]", "HP HQ/HQ"),
        ("setq(a,1,b)", "#-1 FUNCTION (SETQ) EXPECTS AN EVEN NUMBER OF ARGUMENTS"),
        ("setq(a b,1)", "#-1 REGISTER NAME INVALID"),
        ("iter(lnum(51),setq(r##,1),,)", "#-1 TOO MANY REGISTERS"),
        ("[setq(a,1)][iter(x,[r(0,iter)] [registers(,qregisters)])]", "x A"),
        (r"[ulambda(#lambda/add(\%0,1),2)][uldefault(mark,no)]%q0", "3in"),
        ("[fn(add,1,2)][fn(if,0,a,b)][fn(lit,a,%b)]", "3ba,%b"),
        ("iter(a b c,%i0[switch(%i0,b,ibreak())])", "a b"),
        ("iter(a b,iter(1 2,%i1%i0[ibreak(2)]))", "a1"),
        ("iter(a,u(item))", "#-1 ARGUMENT OUT OF RANGE"),
        ("u(zork/pair)", "I can't see that here.\n#-1 INVALID OBJECT"),
    ],
)
def test_pennmush(code, shown):
    assert think(code, **ATTRIBUTES) == shown


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("[switch(3,>=3,y,n)][case(a,a,#$)]", "na"),
        ("[cand(a)][candbool(a)][cor(a)][corbool(a)]", "0101"),
        ("setq(ab,1)", "#-1 INVALID GLOBAL REGISTER"),
        ("[u(braced)][u(zork/pair)]", "{a}"),
        ("iter(a b,u(item),,@@)", "ab"),
        ("[list(a b,<##>)]x", "<a>\n<b>\nx"),
        ("s(lit(add(1,2) [add(1,2)]))", "add(1,2) 3"),
        ("subeval(lit(%b[add(1,2)]))", " [add(1,2)]"),
    ],
)
def test_tinymux(code, shown):
    assert think(code, "mux", **ATTRIBUTES) == shown
