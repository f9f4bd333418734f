"""The frames of a replay. Making them is slow, and is done in a process of its own."""

import json
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from commands.gmcp.pictures import fades
from commands.replay.changes import changes
from commands.replay.playback import Playback
from commands.replay.views import NoView, Reader, View, choose, views_of
from mush.combat.archive import history_from
from mush.compact_json import compact
from mush.display.narration import Narrator
from mush.engine.count import moment_of, segment_of, turn_of
from mush.engine.fight import Fight
from mush.engine.history import Entry
from mush.engine.inputs import FighterId, Json
from mush.fight_rows import FightRow, KeptFight
from mush.reports.account import gauges_of, mark, moment_in, verdict
from mush.reports.lines import Reading
from mush.text import plain

MOST_FRAMES, MOST_CHARACTERS, MOST_CPU_SECONDS = 5000, 2_000_000, 30
_DOWN = {"out": "is knocked out", "dead": "is killed"}


def answer(request: Json) -> Json:
    """A `problem`; or for a `moment` the `picture`; or else `about` it, and its frames' `text`."""
    kept = KeptFight(FightRow(*request["row"]), request["pages"], request["rules"])
    history, reader = history_from(kept), Reader(**request["reader"])
    takes = Playback(history)
    views = views_of(history, takes.sides(), reader)
    try:
        view = choose(views, request["view"], reader)
        if request["moment"] is not None:
            return _still(takes, view, request["moment"]) | {"notes": _notes(takes, request)}
    except NoView as refusal:
        return {"problem": str(refusal)}
    narrator = Narrator.load(takes.mode.rules, request["folder"] and Path(request["folder"]))
    for key, wording in request["reworded"].get(takes.mode.rules, {}).items():
        narrator.reword(key, wording, "the game's wording")
    reading = Reading(history, view.cleared, narrator, request["seconds"])
    written, stopped_at = _bounded(_Camera(view, reading, not reader.confined).frames(takes))
    notes = _notes(takes, request)
    if stopped_at is not None:
        rest = f"Read the rest: +combat/log {history.number}"
        notes.append(f"This fight is too long to replay past {mark(stopped_at)}. {rest}")
    if reader.confined:
        notes.append("Other views open in a few minutes, once a GM can no longer reopen the fight.")
    about = {
        "fight": history.number,
        "room": plain(history.room),
        "result": verdict(history),
        "view": view.key,
        "views": [{"view": one.key, "label": one.label} for one in views],
        "rounds": narrator.by_round,
        "notes": notes,
    }
    return {"about": about, "text": f"[{','.join(written)}]"}


def _notes(takes: Playback, request: Json) -> list[str]:
    input_log, notes = takes.history.input_log, []
    if input_log.rules != takes.mode.version:
        versions = f"from version {input_log.rules} to {takes.mode.version}"
        notes.append(f"The rules have changed since this fight, {versions}.")
    if request["digest"] not in input_log.digests():
        notes.append("The rules' data has changed since. This is played under the data of its day.")
    if takes.parted_at is not None:
        notes.append(
            f"From {mark(takes.parted_at)} today's rules play it differently, so the ground is "
            "not shown. The lines are the log's own."
        )
    return notes


def _still(takes: Playback, view: View, until: int) -> Json:
    """The ground as the last step up to that moment left it."""
    number = takes.history.number
    steps = [(moment, fight is None or view.present(fight)) for moment, _, fight in takes]
    there = [(at, moment) for at, (moment, present) in enumerate(steps) if present]
    if not there:
        raise NoView(f"All that {view.label} did in fight {number} was undone.")
    if not (earlier := [at for at, moment in there if moment <= until]):
        raise NoView(f"Fight {number} runs from {mark(there[0][1])} to {mark(there[-1][1])}.")
    moment, _, fight = next(islice(takes, earlier[-1], None))
    if fight is None:
        parted = mark(takes.parted_at or moment)
        raise NoView(f"The rules have changed, and fight {number} cannot be drawn from {parted}.")
    if (picture := view.picture(fight)) is None:
        raise NoView(f"Fight {number} had no map. Read it: +combat/log {number}")
    title = f"Fight {number} at {mark(moment)}, as {view.label if view.eyes else 'everyone'} saw it"
    return {"picture": picture, "title": title}


def _bounded(frames: Iterator[Json]) -> tuple[list[str], int | None]:
    """Each frame as JSON, and the moment at which a limit stopped them, if one did."""
    written: list[str] = []
    room, deadline = MOST_CHARACTERS, time.process_time() + MOST_CPU_SECONDS
    for frame in frames:
        room -= len(text := compact(frame)) + 1
        if written and (room < 0 or len(written) >= MOST_FRAMES or time.process_time() > deadline):
            return written, moment_of(frame["turn"], frame["segment"])
        written.append(text)
    return written, None


class _Camera:
    def __init__(self, view: View, reading: Reading, numbered: bool) -> None:
        self._view, self._reading = view, reading
        self._numbered = numbered  # Gaps in the steps' numbers would count the deeds unseen.
        self._name_of = view.history.name_of
        self._picture: Json | None = None
        self._cast: dict[FighterId, Json] = {}
        self._states: dict[FighterId, str] = {}

    def frames(self, takes: Playback) -> Iterator[Json]:
        """A step that changed nothing in this view leaves no frame, so none betrays a deed."""
        shown: Json = {}
        opening: tuple[int, Json] | None = None  # Setting up is one frame, however many its steps.
        for step, (moment, entry, fight) in enumerate(takes):
            if entry.step[0] == "tick" and not (entry.events or self._may_fade()):
                continue
            if self._yet_to_arrive(fight):
                continue
            told = [
                (e, facts)
                for e in entry.events
                if (facts := self._view.visible_fields(e)) is not None
            ]
            events = [facts for _, facts in told]
            lines = [self._reading.sentence(*pair) for pair in told]
            scene, marks = self._scene(entry, fight), self._marks(events, fight)
            if not (shown or any(lines)):
                opening = moment, scene
                continue
            if not shown:
                if opening is None or (scene["picture"] and not opening[1]["picture"]):
                    opening = moment, scene
                yield _frame(opening[0], changes=changes({}, shown := opening[1]))
            if (changed := changes(shown, scene)) or events:
                for frame in _by_moment(moment, events, lines, changes=changed, marks=marks):
                    yield frame | ({"step": step} if self._numbered else {})
            shown = scene
        if opening is not None and not shown:
            yield _frame(opening[0], changes=changes({}, opening[1]))

    def _yet_to_arrive(self, fight: Fight | None) -> bool:
        return fight is not None and self._picture is None and not self._could_watch(fight)

    def _could_watch(self, fight: Fight) -> bool:
        return self._view.present(fight) or fight.picture(None) is None

    def _may_fade(self) -> bool:
        return self._picture is not None and fades(self._picture)

    def _scene(self, entry: Entry, fight: Fight | None) -> Json:
        view, gauges = self._view, dict(entry.gauges)
        if fight is None:
            self._picture = None
        else:
            if view.present(fight):
                self._picture = view.picture(fight)
            gauges = {who: fight.vitals(who) for who in fight.members()}
        for who, vitals in gauges.items():
            row: Json = {"name": plain(self._name_of(who))}
            if view.knows_gauges(who):
                row["gauges"] = gauges_of(vitals)
            elif fight is None or self._picture is not None:
                continue
            self._cast[who] = row | ({"state": fight.looks(who).state} if fight else {})
        scene: Json = json.loads(compact({"picture": self._picture, "cast": self._cast}))
        return scene

    def _marks(self, events: list[Json], fight: Fight | None) -> list[str]:
        """Each fall that this view was told of."""
        if fight is None:
            return []
        named = {event.get(role) for event in events for role in ("who_id", "target_id")}
        before, self._states = self._states, {w: fight.looks(w).state for w in fight.members()}
        return [
            f"{plain(self._name_of(who))} {_DOWN[state]}"
            for who, state in self._states.items()
            if state in _DOWN and before.get(who, state) != state and who in named
        ]


def _by_moment(
    moment: int, events: list[Json], lines: Sequence[str | None], **results: Sequence[object]
) -> Iterator[Json]:
    """A step's frames: one for each time that the log gives its events."""
    told: dict[int, list[tuple[Json, str | None]]] = {}
    for facts, line in zip(events, lines, strict=True):
        told.setdefault(moment_in(facts), []).append((facts, line))
    main = moment if moment in told else min(told, default=moment)
    for at, pairs in (told or {moment: []}).items():
        said = [line for _, line in pairs if line]
        parts = results if at == main else {}
        yield _frame(at, **parts, events=[facts for facts, _ in pairs], lines=said)


def _frame(moment: int, **parts: Sequence[object]) -> Json:
    held = {name: part for name, part in parts.items() if part}
    return {"turn": turn_of(moment), "segment": segment_of(moment), **held}
