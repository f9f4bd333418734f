"""An event as a referee reads it: the onlookers' words, with the hidden numbers added."""

import re
from collections.abc import Collection, Iterator

from mush.display.narration import Detail, Narrator, Wording, fill, message_key, rolls_line
from mush.engine.events import Clearance
from mush.engine.inputs import Json
from mush.text import paint

_FIELD = re.compile(r"\{(\w+)\}")
_NEEDS = ("block_needs", "needs")
_RANK = {detail: rank for rank, detail in enumerate(Detail)}


def referee_lines(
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
    if detail is Detail.ROLLS and facts.get("rolls"):
        yield paint(f"  {rolls_line(facts)}", "dim")


def fighter_lines(
    facts: Json, narrator: Narrator, detail: Detail, clearance: Clearance
) -> list[str]:
    """What a fighter was told, without the mark that starts each line in the game."""
    if "message" in facts:
        return [facts["message"]]
    told = narrator.line(facts, clearance, detail, segment_seconds=None)
    prefix = narrator.mark(facts["turn"], facts["segment"]) + " "
    return [line.removeprefix(prefix) for line in told.split("\n")] if told else []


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
