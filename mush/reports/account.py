"""What every report of a fight says, before it is laid out. All of it is plain text."""

import enum
import json
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

import attrs

from mush.engine.chronicle import Chronicle, Entry, Happening
from mush.engine.count import segment_of, turn_of
from mush.engine.events import Ruled
from mush.engine.inputs import FighterId, Json
from mush.engine.record import DATA, UNDO, seal
from mush.reports.refereeing import referee_lines
from mush.text import listed, plain
from mush.world.narration import Detail, Narrator, message_key

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MAX = "max"
_BOOKKEEPING = ("spare",)  # Edits that the host makes for consent, and no GM.
_LONGEST_VALUE = 60


class Kind(enum.StrEnum):
    EVENT = "event"
    DICE = "dice"
    ORDER = "order"
    GM = "gm"


@attrs.frozen
class Line:
    moment: int
    kind: Kind
    text: str
    undone: bool


def clean(text: str) -> str:
    """One line with no colour, so that nobody's text can pass for a line of the report."""
    return _UNPRINTABLE.sub(" ", plain(text))


def mark(moment: int) -> str:
    return f"{turn_of(moment)}.{segment_of(moment)}"


def gauges_of(vitals: Mapping[str, int]) -> dict[str, tuple[int, int]]:
    """The value and the maximum, by name in capitals."""
    return {n.upper(): (v, vitals[_MAX + n]) for n, v in vitals.items() if _MAX + n in vitals}


def title(chronicle: Chronicle) -> str:
    name = f"Fight {chronicle.number}" if chronicle.number else "A fight"
    return clean(f"{name} in {chronicle.room}" if chronicle.room else name)


def verdict(chronicle: Chronicle) -> str:
    if (result := chronicle.result) is None:
        return "Still going on" if chronicle.ended is None else "Broken off"
    if result["winner"] is not None:
        return clean(f"Won by {result['winner']}")
    return f"No winner ({result['outcome']})"


def particulars(chronicle: Chronicle) -> list[tuple[str, str]]:
    record = chronicle.record
    fighters = listed(map(chronicle.name_of, histories(chronicle)))
    rows = [("Fighters", clean(fighters)), ("Result", verdict(chronicle))]
    for label, when in (("Began", chronicle.began), ("Ended", chronicle.ended)):
        if when:
            rows.append((label, f"{datetime.fromtimestamp(when, UTC):%Y-%m-%d %H:%M:%S} UTC"))
    rules = f"{record.mode} {record.rules}, data {record.data}, Segment {chronicle.package}"
    return [*rows, ("Rules", clean(rules))]


def seeds(chronicle: Chronicle) -> list[tuple[str, str]]:
    rows = []
    for number, seed in enumerate(chronicle.record.seeds()):
        after = f" after undo {number}" if number else ""
        shown = "secret until the fight ends" if chronicle.ended is None else str(seed)
        rows += [(f"Seal{after}", seal(seed)), (f"Seed{after}", shown)]
    return rows


def timed(chronicle: Chronicle) -> Iterator[tuple[int, Entry]]:
    """Each entry, with the moment at which its step leaves the fight."""
    moment = chronicle.record.start
    kept: list[tuple[int, str]] = []  # As `Record.in_force` keeps steps.
    for entry in chronicle.entries:
        name = entry.step[0]
        if name == UNDO:
            kept, dropped = kept[: entry.step[1]], kept[entry.step[1] :]
            moment = kept[-1][0] if kept else chronicle.record.start
            kept += [(moment, UNDO), *[(moment, DATA) for _, was in dropped if was == DATA][:1]]
        else:
            moment += name == "tick"
            kept.append((moment, name))
        yield moment, entry


def histories(chronicle: Chronicle) -> dict[FighterId, list[tuple[int, Mapping[str, int]]]]:
    """Each fighter's vitals over time, without what was undone."""
    found: dict[FighterId, list[tuple[int, Mapping[str, int]]]] = {}
    for moment, entry in timed(chronicle):
        if not entry.undone and entry.step[0] != UNDO:
            for who, vitals in entry.gauges.items():
                found.setdefault(who, []).append((moment, vitals))
    return found


def standings(chronicle: Chronicle, viewer: FighterId | None = None) -> list[list[str]]:
    """A row of headings, then the last gauges of those whom the viewer may know them of."""
    last = {who: gauges_of(history[-1][1]) for who, history in histories(chronicle).items()}
    rows = [
        [clean(chronicle.name_of(who)), *(f"{now}/{most}" for now, most in gauges.values())]
        for who, gauges in last.items()
        if viewer in (None, who)
    ]
    return [["Fighter", *next(iter(last.values()), ())], *rows]


def lines(
    chronicle: Chronicle, viewer: FighterId | None = None, narrator: Narrator | None = None
) -> Iterator[Line]:
    """The transcript as this fighter could know it; with no viewer, the referee's."""
    narrator = narrator or Narrator.load(chronicle.record.mode)
    gauges = standings(chronicle)[0][1:]
    for moment, entry in timed(chronicle):
        if said := _of_step(chronicle, entry, moment, viewer):
            yield Line(moment, said[0], clean(said[1]), entry.undone)
        for event in entry.events:
            if (facts := chronicle.facts(event, viewer)) is None:
                continue
            facts = {k: clean(v) if isinstance(v, str) else v for k, v in facts.items()}
            # A tick ends one segment and begins the next, so its events may be of either.
            at = moment - (segment_of(moment) != facts["segment"])
            kind = Kind.GM if facts["type"] == Ruled.type else Kind.EVENT
            for text in _words(event, facts, viewer, narrator, gauges):
                yield Line(at, kind, clean(text).strip(), entry.undone)
                kind = Kind.DICE


def _words(
    event: Happening, facts: Json, viewer: FighterId | None, narrator: Narrator, gauges: list[str]
) -> list[str]:
    if (key := message_key(facts)) not in narrator.wordings:  # It is from an older release.
        return [f"{facts.get('who') or 'The fight'}: {key}"]
    if viewer is None:
        return list(referee_lines(facts, narrator, Detail.ROLLS, gauges))
    told = narrator.line(facts, event.clearance_of(viewer), Detail.ROLLS, segment_seconds=None)
    prefix = narrator.mark(facts["turn"], facts["segment"])
    return [line.removeprefix(prefix) for line in told.split("\n")] if told else []


def _of_step(
    chronicle: Chronicle, entry: Entry, moment: int, viewer: FighterId | None
) -> tuple[Kind, str] | None:
    name = entry.step[0]
    if name == UNDO:
        return Kind.GM, f"Undo: the fight goes back to {mark(moment)}, with a new seed."
    if name == DATA:
        return Kind.GM, f"The rules' data changes to {entry.step[1]}."
    values = entry.step[1] if len(entry.step) > 1 else {}
    if name == "join":
        return Kind.EVENT, f"{chronicle.name_of(values['state']['id'])} joins the fight."
    if "who" not in values or viewer not in (None, values["who"]):
        return None
    who = chronicle.name_of(values["who"])
    if name == "order" and not values.get("automatic"):
        target = values.get("target")
        return Kind.ORDER, f"{who}> {typed(values, target and chronicle.name_of(target))}"
    if name == "edit" and values["change"] not in _BOOKKEEPING:
        value = json.dumps(values.get("value"), ensure_ascii=False)
        shown = f" {value}" if "value" in values and len(value) <= _LONGEST_VALUE else ""
        return Kind.GM, f"Edit to {who}: {values['change']}{shown}"
    return None


def typed(order: Json, target: str | None) -> str:
    """The line that gives a recorded order."""
    switches = [*order.get("options", ()), *(["repeat"] if order.get("repeat") else [])]
    return f"{'/'.join([order['verb'], *switches])} {target or order.get('argument', '')}".strip()
