"""Softcode as games write it. Both servers run the same lines, and must give the same answers."""

import re
import statistics
from collections.abc import Iterator
from typing import NamedTuple

from load.crowd import Client, Failed
from load.figures import Figure, Plan, Target
from load.servers import Segment, Server

_END = re.compile(r"<<(.*)>>", re.DOTALL)
_COLOUR = re.compile(r"\x1b\[[\d;]*m|\r")
_WORDS = "amber birch cedar dune ember flint grove heath iris jade kelp larch moss nettle oak"
_PROSE = " ".join([_WORDS] * 12)


class Work(NamedTuple):
    setup: list[str]
    line: str  # @N stands for the number of the run. The answer ends in >>@N.


def _think(code: str, *setup: str) -> Work:
    return Work(list(setup), f"think <<{code}>>@N.")


def _holder(name: str, attributes: list[str]) -> list[str]:
    lines = (f"&{each.replace('=', f' {name}=', 1)}" for each in attributes)
    return [f"@create {name}", f"@set {name}=!NO_COMMAND", *lines]


KINDS = {
    "table": _think(
        "[iter(lnum(60),u(me/ROW,##,extract(v(NAMES),inc(mod(##,15)),1)),,%r)]",
        f"&NAMES me={_WORDS}",
        "&ROW me=[rjust(%0,4)] [ansi(hc,ljust(capstr(%1),16,.))] [center(mul(%0,37),9)]"
        " [if(mod(%0,2),ansi(g,open),ansi(r,shut))]",
    ),
    "recursion": _think(
        "[u(FIB,11)]", "&FIB me=[if(lt(%0,2),%0,add(u(FIB,sub(%0,1)),u(FIB,sub(%0,2))))]"
    ),
    "switch recursion": _think(
        "[u(STEPS,27,0)]",
        "&STEPS me=switch(%0,1,%1,u(STEPS,switch(mod(%0,2),0,div(%0,2),inc(mul(%0,3))),inc(%1)))",
    ),
    "map, filter and fold": _think(
        "[fold(SUM,filter(ODD,map(TRIPLE,lnum(400))),0)]",
        "&TRIPLE me=mul(%0,3)",
        "&ODD me=eq(mod(%0,2),1)",
        "&SUM me=add(%0,%1)",
    ),
    "sortby": _think(
        "[sortby(ORDER,v(MIXED))]",
        f"&MIXED me={' '.join(str(n * 37 % 61) for n in range(60))}",
        "&ORDER me=sub(%0,%1)",
    ),
    "long strings": _think(
        "[center(left(edit(v(PROSE),oak,ash),60),78,-)] [setunion(v(PROSE),yew elm)]"
        " [setdiff(v(PROSE),moss iris)] [words(squish(ucstr(v(PROSE))))]"
        " [match(v(PROSE),n*e)] [last(sort(v(PROSE)))]",
        f"&PROSE me={_PROSE}",
    ),
    "lattr and grep": _think(
        "[words(lattr(Ledger/ITEM_*))] [words(grep(Ledger,ITEM_*,cedar))]",
        *_holder("Ledger", [f"ITEM_{n}={n} {_WORDS.split()[n % 15]}" for n in range(150)]),
    ),
    "registers and get": _think(
        "[setq(0,num(Stats))][iter(lnum(1,20),[setq(1,get(%q0/S_##))][ljust(first(%q1,|),8)]"
        "[case(1,gt(rest(%q1,|),12),high,strmatch(%q1,*e*),mid,default(%q0/NONE,low))])]",
        *_holder("Stats", [f"S_{n}={_WORDS.split()[n % 15]}|{n}" for n in range(1, 21)]),
    ),
    "$-command": Work(
        _holder(
            "Desk",
            [f"CMD_{n}=$+task{n} *:@pemit %#=%0" for n in range(80)]
            + [
                "CMD_NOTE=$+note *:&LAST_NOTE me=%0;"
                "@switch gt(strlen(%0),0)=1,@pemit %#=<<kept>>%0.,@pemit %#=No."
            ],
        ),
        "+note @N",
    ),
}
PACKAGES = {
    "a board of 100 posts": Work(
        _holder(
            "Board",
            [f"HDR_{n}=On {_WORDS.split()[n % 15]}|Jan {n % 28 + 1}|Poster{n}" for n in range(100)]
            + [
                f"READ={' '.join(map(str, range(0, 100, 3)))}",
                "LINE=[setq(1,v(HDR_%0))][ljust(1/[inc(%0)],6)][if(member(v(READ),%0),%b,U)]"
                " [ljust(mid(index(%q1,|,1,1),0,34),35)][ljust(index(%q1,|,2,1),13)]"
                "[mid(index(%q1,|,3,1),0,21)]",
                "CMD=$+board *:@pemit %#=<<[repeat(=,78)]%r[map(LINE,lnum(100),,%r)]>>%0.",
            ],
        ),
        "+board @N",
    ),
    "a list of 100 jobs": Work(
        _holder(
            "Jobs",
            [f"JOB_{n}={_WORDS.split()[n % 15]}|{n % 3 + 1}|{n * 977}" for n in range(100)]
            + [
                "FIELD=extract(v(JOB_%0),%1,1,|)",
                "MAY=cor(hasflag(%#,WIZARD),not(strmatch(u(FIELD,%0,1),oak)))",
                "TONE=switch(u(FIELD,%0,2),1,g,2,y,hr)",
                "LINE=[ansi(u(TONE,%0),rjust(%0,4))] [ljust(ucstr(u(FIELD,%0,1)),10)]"
                "[ljust(name(%#),16)][rjust(div(u(FIELD,%0,3),3600),4)]h",
                "CMD=$+queue *:@pemit %#=<<[center(Jobs,40,=)]%r"
                "[iter(filter(MAY,lnum(100)),ulocal(LINE,##),,%r)]>>%0.",
            ],
        ),
        "+queue @N",
    ),
}
LIGHT = {
    "arithmetic": _think("[add(mul(6,@N),sub(10,3),div(20,4))]"),
    "strings": _think("[ucstr(mid(edit(the quick brown fox @N,quick,slow),4,10))]"),
    "branch": _think("[setq(0,@N)][switch(gt(%q0,5),1,big%q0,small)]"),
}
_answers: dict[str, str] = {}
_costs: dict[tuple[str, str], float] = {}


def _cost(server: Server, player: Client, name: str, work: Work, runs: int) -> float:
    """Microseconds of CPU for each run. The first runs count too, with any compiling."""
    for line in work.setup:
        player.ask(f"{line}\r\nthink set up", "set up")
    cpu, heard = server.cpu_seconds(), list[bytes]()
    player.on_text = heard.append
    for number in range(runs):
        heard.clear()
        player.ask(work.line.replace("@N", str(number)), f">>{number}.")
    cost, said = (server.cpu_seconds() - cpu) / runs * 1e6, b"".join(heard).decode()
    found = _END.search(_COLOUR.sub("", said))
    if found is None or _answers.setdefault(name, found[1]) != found[1] or "#-1" in found[1]:
        raise Failed(f"{name}: it said {said[:200]!r}, and the other {_answers.get(name)!r:.200}")
    _costs[server.name, name] = cost
    return cost


def _row(kind: type[Server], plan: Plan, works: dict[str, Work], must: float) -> Iterator[Figure]:
    with Segment("--set", "softcode.dialect=mux") if kind is Segment else kind() as server:
        (player,) = server.start().players(1)
        for name, work in works.items():
            cost = _cost(server, player, name, work, 400 if plan.quick else 3000)
            yield Figure(f"{name}, us", cost, Target(must, True), Target(1, True))
    mean = statistics.geometric_mean(_costs[kind.name, name] for name in works)
    yield Figure("Geometric mean, us", mean, Target(2, True), Target(0.5, True))


def kinds(kind: type[Server], plan: Plan) -> Iterator[Figure]:
    """Nine kinds of softcode: CPU for one command."""
    return _row(kind, plan, KINDS, 4)


def packages(kind: type[Server], plan: Plan) -> Iterator[Figure]:
    """Commands in the manner of a board and a jobs package."""
    return _row(kind, plan, PACKAGES, 2)


def light(kind: type[Server], plan: Plan) -> Iterator[Figure]:
    """Light think lines, each one new."""
    return _row(kind, plan, LIGHT, 2)
