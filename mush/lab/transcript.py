"""A battle as a referee would read it, or as one of its fighters would."""

from collections.abc import Iterator, Sequence

from mush.display.narration import Detail, Narrator
from mush.engine.count import segment_of, turn_of
from mush.engine.events import Event
from mush.engine.inputs import FighterId
from mush.engine.shown import DOWN
from mush.lab.orders import Typed
from mush.lab.outcome import Outcome, facts_for
from mush.reports.refereeing import fighter_lines, referee_lines
from mush.text import paint, table

_TABLE_WIDTH = 200


def transcript(
    outcome: Outcome, narrator: Narrator, detail: Detail, viewer: FighterId | None = None
) -> Iterator[str]:
    """Lines with colour codes in them. With no viewer, nothing is hidden."""
    fighters = outcome.known_to(viewer)
    gauges = list(dict.fromkeys(name for one in fighters.values() for name in one.gauges))
    for entry in outcome.log:
        if not isinstance(entry, Typed):
            mark = _mark(narrator, entry.turn, entry.segment)
            yield from (f"{mark} {line}" for line in _told(entry, narrator, detail, viewer, gauges))
        elif detail is not Detail.BRIEF and viewer in (None, entry.who):
            typed, moment = paint(f"{entry.who or 'GM'}> {entry.line}", "dim"), entry.moment or 1
            yield f"{_mark(narrator, turn_of(moment), segment_of(moment))} {typed}"
    yield ""
    yield paint(_result(outcome, narrator), "bold")
    mapped = any(one.place for one in fighters.values())
    rows = [
        [
            who,
            one.side,
            *(f"{one.gauges[g]}/{one.maxima[g]}" if g in one.gauges else "" for g in gauges),
            one.state,
            *[one.place or ""] * mapped,
        ]
        for who, one in fighters.items()
    ]
    headers = ["Fighter", "Side", *gauges, "State", *["Place"] * mapped]
    yield from table(headers, rows, right=range(2, 2 + len(gauges)), max_width=_TABLE_WIDTH)


def _told(
    event: Event,
    narrator: Narrator,
    detail: Detail,
    viewer: FighterId | None,
    gauges: Sequence[str],
) -> list[str]:
    if (facts := facts_for(event, viewer)) is None:
        return []
    if viewer is None:
        return list(referee_lines(facts, narrator, detail, gauges))
    return fighter_lines(facts, narrator, detail, event.clearance_of(viewer))


def _mark(narrator: Narrator, turn: int, segment: int) -> str:
    return paint(f"{turn:>3}" if narrator.by_round else f"{turn:>3}.{segment:<2}", "dim")


def _result(outcome: Outcome, narrator: Narrator) -> str:
    turn, segment = turn_of(outcome.moment or 1), segment_of(outcome.moment or 1)
    if not outcome.over:
        unit = "round" if narrator.by_round else "Turn"
        return f"No winner by the end of {unit} {turn} (seed {outcome.seed})."
    standing = any(one.state not in DOWN for one in outcome.fighters.values())
    verdict = "It ends with no winner" if standing else "Nobody is left standing"
    if outcome.winner is not None:
        verdict = f"{outcome.winner} wins"
    when = f"in round {turn}" if narrator.by_round else f"on Turn {turn}, segment {segment}"
    return f"{verdict} {when} (seed {outcome.seed})."
