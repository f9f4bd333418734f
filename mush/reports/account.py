"""What every report of a fight says, before it is laid out. All of it is plain text."""

import enum
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime

import attrs

from mush.display.narration import Detail, Narrator, message_key
from mush.engine.count import moment_of, segment_of, turn_of
from mush.engine.events import Ruled
from mush.engine.history import Entry, FightHistory, StoredEvent
from mush.engine.input_log import DATA, UNDO, seal
from mush.engine.inputs import MAP, MODE, FighterId, Json
from mush.engine.summoning import ARRIVE, UNANSWERED
from mush.modes import mode_from_data
from mush.reports.refereeing import fighter_lines, referee_lines
from mush.text import listed, plain

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MAX = "max"
BOOKKEEPING = ("spare", "foci", "locks", ARRIVE, UNANSWERED)  # The host's edits, and no GM's.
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


def narrator_of(history: FightHistory) -> Narrator:
    """The shipped wording of its rule set."""
    input_log = history.input_log
    return Narrator.load(mode_from_data(input_log.mode, history.data[input_log.data]).rules)


def gauges_of(vitals: Mapping[str, int]) -> dict[str, tuple[int, int]]:
    """The value and the maximum, by name in capitals."""
    return {n.upper(): (v, vitals[_MAX + n]) for n, v in vitals.items() if _MAX + n in vitals}


def title(history: FightHistory) -> str:
    name = f"Fight {history.number}" if history.number else "A fight"
    return clean(f"{name} in {history.room}" if history.room else name)


def verdict(history: FightHistory) -> str:
    if (result := history.result) is None:
        return "Still going on" if history.ended is None else "Broken off"
    if result["winner"] is not None:
        return clean(f"Won by {result['winner']}")
    return f"No winner ({result['outcome']})"


def _is_fogged(history: FightHistory) -> bool:
    return any(
        (entry.step[0] == "arrange" and entry.step[1]["change"] == MAP)
        or any(event.fog is not None for event in entry.events)
        for entry in history.entries
    )


def _known_to(history: FightHistory, viewer: FighterId | None) -> list[FighterId]:
    """Its fighters. Until a fight in fog ends, a fighter knows only of allies and those seen."""
    everyone = list(histories(history))
    if viewer is None or history.ended is not None or not _is_fogged(history):
        return everyone
    known = {viewer, *_allies(history, viewer)}
    for entry in history.entries:
        for event in entry.events:
            facts = history.visible_fields(event, viewer) or {}
            known.update(facts[key] for key in ("who_id", "target_id") if facts.get(key))
    return [who for who in everyone if who in known]


def _allies(history: FightHistory, viewer: FighterId) -> set[FighterId]:
    """The viewer, and those who first joined on the same side."""
    sides: dict[FighterId, str | None] = {}
    for step in history.input_log.steps:
        if step[0] == "join":
            sides.setdefault(step[1]["state"]["id"], step[1]["state"].get("side"))
    return {viewer, *(who for who, side in sides.items() if side and side == sides.get(viewer))}


def particulars(history: FightHistory, viewer: FighterId | None = None) -> list[tuple[str, str]]:
    input_log = history.input_log
    fighters = listed(map(history.name_of, _known_to(history, viewer)))
    rows = [("Fighters", clean(fighters)), ("Result", verdict(history))]
    for label, when in (("Began", history.began), ("Ended", history.ended)):
        if when:
            rows.append((label, f"{datetime.fromtimestamp(when, UTC):%Y-%m-%d %H:%M:%S} UTC"))
    rules = f"{input_log.mode} {input_log.rules}, data {input_log.data}, Segment {history.package}"
    return [*rows, ("Rules", clean(rules))]


def seeds(history: FightHistory) -> list[tuple[str, str]]:
    rows = []
    for number, seed in enumerate(history.input_log.seeds()):
        after = f" after undo {number}" if number else ""
        shown = "secret until the fight ends" if history.ended is None else str(seed)
        rows += [(f"Seal{after}", seal(seed)), (f"Seed{after}", shown)]
    return rows


def timed(history: FightHistory) -> Iterator[tuple[int, Entry]]:
    """Each entry, with the moment at which its step leaves the fight."""
    moment = history.input_log.start
    kept: list[tuple[int, str]] = []  # As `InputLog.in_force` keeps steps.
    for entry in history.entries:
        name = entry.step[0]
        if name == UNDO:
            kept, dropped = kept[: entry.step[1]], kept[entry.step[1] :]
            moment = kept[-1][0] if kept else history.input_log.start
            kept += [(moment, UNDO), *[(moment, DATA) for _, was in dropped if was == DATA][:1]]
        else:
            moment += name == "tick"
            # A fight that waits for orders has no ticks, and only its events tell the time.
            if entry.events and (latest := moment_in(entry.events[-1].facts)) > (moment or 1):
                moment = latest
            kept.append((moment, name))
        yield moment, entry


def moment_in(facts: Json) -> int:
    return moment_of(facts["turn"], facts["segment"])


def histories(history: FightHistory) -> dict[FighterId, list[tuple[int, Mapping[str, int]]]]:
    """Each fighter's vitals over time, without what was undone."""
    found: dict[FighterId, list[tuple[int, Mapping[str, int]]]] = {}
    for moment, entry in timed(history):
        if not entry.undone and entry.step[0] != UNDO:
            for who, vitals in entry.gauges.items():
                found.setdefault(who, []).append((moment, vitals))
    return found


def standings(history: FightHistory, own: Sequence[FighterId] = ()) -> list[list[str]]:
    """A row of headings, then the last gauges of a reader's own fighters, or else of all."""
    last = {who: gauges_of(track[-1][1]) for who, track in histories(history).items()}
    last = {who: gauges for who, gauges in last.items() if not own or who in own}
    names = list(dict.fromkeys(name for gauges in last.values() for name in gauges))
    rows = [
        [
            clean(history.name_of(who)),
            *("/".join(map(str, gauges.get(name, ()))) for name in names),
        ]
        for who, gauges in last.items()
    ]
    return [["Fighter", *names], *rows]


def lines(
    history: FightHistory, own: Sequence[FighterId] = (), narrator: Narrator | None = None
) -> Iterator[Line]:
    """The transcript as a reader's own fighters could know it; with none, the referee's."""
    narrator = narrator or narrator_of(history)
    gauges = standings(history)[0][1:]
    # In fog, others' arrivals are told by the events in which they are spotted.
    heralded = _allies(history, own[0]) if own and _is_fogged(history) else None
    before = history.input_log.start
    for moment, entry in timed(history):
        if said := _of_step(history, entry, moment, own, heralded):
            yield Line(min(before, moment), said[0], clean(said[1]), entry.undone)
        before = moment
        for event in entry.events:
            viewer = max(own, key=event.clearance_of, default=None)
            if (facts := history.visible_fields(event, viewer)) is None:
                continue
            facts = {k: clean(v) if isinstance(v, str) else v for k, v in facts.items()}
            kind = Kind.GM if facts["type"] == Ruled.type else Kind.EVENT
            for text in _words(event, facts, viewer, narrator, gauges):
                yield Line(moment_in(facts), kind, clean(text).strip(), entry.undone)
                kind = Kind.DICE


def _words(
    event: StoredEvent, facts: Json, viewer: FighterId | None, narrator: Narrator, gauges: list[str]
) -> list[str]:
    if (key := message_key(facts)) not in narrator.wordings:  # It is from an older release.
        return [f"{facts.get('who') or 'The fight'}: {key}"]
    if viewer is None:
        return list(referee_lines(facts, narrator, Detail.ROLLS, gauges))
    return fighter_lines(facts, narrator, Detail.ROLLS, event.clearance_of(viewer))


def _of_step(
    history: FightHistory,
    entry: Entry,
    moment: int,
    own: Sequence[FighterId],
    heralded: set[FighterId] | None,
) -> tuple[Kind, str] | None:
    name = entry.step[0]
    if name == UNDO:
        return Kind.GM, f"Undo: the fight goes back to {mark(moment)}, with a new seed."
    if name == DATA:
        return Kind.GM, f"The rules' data changes to {entry.step[1]}."
    values = entry.step[1] if len(entry.step) > 1 else {}
    if name == "timeout":
        return Kind.EVENT, "The fight goes on without the orders that are missing."
    if name == "arrange" and values["change"] == MODE:
        return Kind.GM, f"The mode is now {values.get('value')}."
    if name == "join" and (heralded is None or values["state"]["id"] in heralded):
        return Kind.EVENT, f"{history.name_of(values['state']['id'])} joins the fight."
    if "who" not in values or (own and values["who"] not in own):
        return None
    who = history.name_of(values["who"])
    if name == "order" and not values.get("automatic"):
        return Kind.ORDER, f"{who}> {typed(values, history.name_of)}"
    if name == "edit" and values["change"] not in BOOKKEEPING:
        value = json.dumps(values.get("value"), ensure_ascii=False)
        shown = f" {value}" if "value" in values and len(value) <= _LONGEST_VALUE else ""
        return Kind.GM, f"Edit to {who}: {values['change']}{shown}"
    return None


def typed(order: Json, name_of: Callable[[FighterId], str]) -> str:
    """The line that gives a recorded order. `name_of` leaves alone what is no fighter's id."""
    switches = [*order.get("options", ()), *(["repeat"] if order.get("repeat") else [])]
    verb, _, key = order["verb"].partition(" ")
    words = ["/".join([verb, *switches]), key.replace("_", " ") or order.get("argument", "")]
    if order.get("target"):
        words += "on" * bool(words[1]), name_of(order["target"])
    for word, value in (order.get("terms") or {}).items():
        words += word, name_of(value)
    return " ".join(filter(None, words))
