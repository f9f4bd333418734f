"""A battle as a referee would read it: the onlookers' words, with the hidden numbers added."""

from collections.abc import Iterator

from mush.engine.count import segment_of, turn_of
from mush.lab.orders import Typed
from mush.lab.outcome import Outcome, referee_facts
from mush.reports.refereeing import referee_lines
from mush.text import paint, table
from mush.world.narration import Detail, Narrator

_TABLE_WIDTH = 200


def transcript(outcome: Outcome, narrator: Narrator, detail: Detail) -> Iterator[str]:
    """Lines with colour codes in them."""
    gauges = list(next(iter(outcome.fighters.values())).gauges)
    for entry in outcome.log:
        if isinstance(entry, Typed):
            if detail is not Detail.BRIEF:
                typed = paint(f"{entry.who or 'GM'}> {entry.line}", "dim")
                yield f"{_mark(turn_of(entry.moment), segment_of(entry.moment))} {typed}"
        elif (facts := referee_facts(entry)) is not None:
            mark = _mark(entry.turn, entry.segment)
            yield from (f"{mark} {line}" for line in referee_lines(facts, narrator, detail, gauges))
    yield ""
    yield paint(_result(outcome), "bold")
    rows = [
        [who, one.side, *(f"{one.gauges[g]}/{one.maxima[g]}" for g in gauges), one.state]
        for who, one in outcome.fighters.items()
    ]
    headers = ["Fighter", "Side", *gauges, "State"]
    yield from table(headers, rows, right=range(2, 2 + len(gauges)), max_width=_TABLE_WIDTH)


def _mark(turn: int, segment: int) -> str:
    return paint(f"{turn:>3}.{segment:<2}", "dim")


def _result(outcome: Outcome) -> str:
    turn, segment = turn_of(outcome.moment), segment_of(outcome.moment)
    if not outcome.over:
        return f"No winner by the end of Turn {turn} (seed {outcome.seed})."
    standing = any(one.state in ("ok", "stunned") for one in outcome.fighters.values())
    verdict = "It ends with no winner" if standing else "Nobody is left standing"
    if outcome.winner is not None:
        verdict = f"{outcome.winner} wins"
    return f"{verdict} on Turn {turn}, segment {segment} (seed {outcome.seed})."
