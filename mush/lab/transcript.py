"""A battle as a referee would read it: the onlookers' words, with the hidden numbers added."""

import re
from collections.abc import Collection, Iterator

from mush.engine.count import segment_of, turn_of
from mush.engine.inputs import Json
from mush.lab.orders import Typed
from mush.lab.outcome import Outcome, referee_facts
from mush.text import paint, table
from mush.world.narration import Detail, Narrator, Wording, fill, message_key, rolls_line

_FIELD = re.compile(r"\{(\w+)\}")
_NEEDS = ("block_needs", "needs")
_RANK = {detail: rank for rank, detail in enumerate(Detail)}
_TABLE_WIDTH = 200


def transcript(outcome: Outcome, narrator: Narrator, detail: Detail) -> Iterator[str]:
    """Lines with colour codes in them."""
    gauges = list(next(iter(outcome.fighters.values())).gauges)
    for entry in outcome.log:
        if isinstance(entry, Typed):
            if detail is not Detail.BRIEF:
                typed = paint(f"{entry.who}> {entry.line}", "dim")
                yield f"{_mark(turn_of(entry.moment), segment_of(entry.moment))} {typed}"
        elif (facts := referee_facts(entry)) is not None:
            mark = _mark(entry.turn, entry.segment)
            yield from (f"{mark} {line}" for line in _lines(facts, narrator, detail, gauges))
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
    verdict = "Nobody is left standing" if outcome.winner is None else f"{outcome.winner} wins"
    return f"{verdict} on Turn {turn}, segment {segment} (seed {outcome.seed})."


def _lines(
    facts: Json, narrator: Narrator, detail: Detail, gauges: Collection[str]
) -> Iterator[str]:
    if "message" in facts:
        yield f"To {facts['who']}: {facts['message']}"
        return
    wording = narrator.wordings[message_key(facts)]
    if _RANK[detail] < max(_RANK[wording.detail], _RANK[wording.other_detail]):
        return
    if "segments" in facts:
        facts = {**facts, "time": f"{facts['segments']} segments"}
    if wording.other:
        text = fill(wording.other, facts) + _aside(facts, wording, detail, gauges)
    elif wording.actor:
        text = f"To {facts['who']}: {fill(wording.actor, facts)}"
    else:
        return
    yield paint(text, *wording.style.split())
    if detail is Detail.ROLLS and "rolls" in facts:
        yield paint(f"  {rolls_line(facts)}", "dim")


def _aside(facts: Json, wording: Wording, detail: Detail, gauges: Collection[str]) -> str:
    """What the actor is told and onlookers are not, and the rolls that were needed."""
    public = _FIELD.findall(wording.other.lower())
    keys = [key for key in _FIELD.findall(wording.actor.lower()) if key not in public]
    if detail is Detail.NORMAL:
        keys += _NEEDS
    notes = [
        f"{facts[key]} {key.upper()}"
        if key.upper() in gauges
        else f"{key.replace('_', ' ')} {facts[key]}"
        for key in keys
        if facts.get(key) is not None
    ]
    return f" ({', '.join(notes)})" if notes else ""
