"""A fight's log in words, for one reader. It touches nothing in the world."""

from collections.abc import Iterator, Sequence

import attrs

from mush.combat.archive import when
from mush.display.narration import Detail, Narrator, message_key
from mush.display.presenter import SEAL_DIGITS
from mush.engine.count import moment_of, segment_of, turn_of
from mush.engine.events import Clearance, Narrated
from mush.engine.history import Entry, FightHistory, StoredEvent
from mush.engine.input_log import DATA, UNDO, seal
from mush.engine.inputs import FighterId, Json
from mush.reports.account import BOOKKEEPING
from mush.text import paint, plain

_FRAME = ("type", "turn", "segment", "who", "who_id", "target", "target_id", "rolls")
_PARTS = "_parts"


@attrs.frozen
class Reading:
    history: FightHistory
    fighters: Sequence[FighterId]  # The reader's own. A GM has none, and sees everything.
    narrator: Narrator
    segment_seconds: float

    def heading(self) -> Iterator[str]:
        fight, input_log = self.history, self.history.input_log
        yield paint(f"Fight {fight.number}: {fight.room}, {when(fight.began)} UTC", "bold")
        yield f"Fighters: {', '.join(fight.names.values())}"
        digests = ", ".join(input_log.digests())
        yield f"Rules: {input_log.mode} version {input_log.rules}, data {digests}"
        for seed in input_log.seeds():
            yield f"Seal: {seal(seed)[:SEAL_DIGITS]}"
            yield f"Seed: {'secret until the fight ends' if fight.ended is None else seed}"

    def lines(self) -> Iterator[str]:
        rolls = 0
        for entry, mark in self._marked():
            undone = paint(" (undone)", "yellow") * entry.undone
            if note := self._note(entry):
                yield f"{mark} {paint(note, 'blue')}{undone}"
            sighted = set()  # Each side has an event of its own, and a GM reads them all.
            for event in entry.events:
                rolls += _is_roll(event)
                if (facts := self.history.visible_fields(event, self._eyes(event))) is None:
                    continue
                if (text := self.sentence(event, facts)) and text not in sighted:
                    if facts["type"] == "spotted":
                        sighted.add(text)
                    tag = paint(f" (roll {rolls})", "dim") * ("rolls" in facts and _is_roll(event))
                    # A pose's later lines are set in, so that none passes for an entry.
                    text = text.replace("\n", f"\n{' ' * len(mark)} | ")
                    yield f"{_mark(_moment(event))} {text}{tag}{undone}"

    def roll(self, number: int) -> list[str]:
        """Rolls are numbered alike for every reader, so that a player can cite one to a GM."""
        fight = self.history
        rolls, count = ((en, e) for en in fight.entries for e in en.events if _is_roll(e)), 0
        for count, found in enumerate(rolls, 1):
            if count == number:
                entry, event = found
                break
        else:
            return [f"Fight {fight.number} has no roll {number}; it has {count}."]
        facts = fight.visible_fields(event, self._eyes(event))
        if facts is None or "rolls" not in facts:
            return [f"Roll {number} was not yours to see. A GM can read it."]
        turn, segment = facts["turn"], facts["segment"]
        moment = f"round {turn}" if self.narrator.by_round else f"Turn {turn}, segment {segment}"
        moment += " (undone)" * entry.undone
        rows = [
            (f"{label} dice", f"{' + '.join(map(str, faces))} = {sum(faces)}")
            for label, faces in facts["rolls"].items()
        ]
        rows += _details(facts)
        for who, gauges in entry.gauges.items():
            if self._is_own(who) and who in (event.facts["who"], event.involves):
                rows.append((f"{fight.name_of(who)} after", _gauges(dict(gauges))))
        width = max(len(label) for label, _ in rows)
        return [
            paint(f"Fight {fight.number}, roll {number}: {moment}", "bold"),
            self.sentence(event, facts) or "",
            *(f"  {label:<{width}}  {value}" for label, value in rows),
        ]

    def _eyes(self, event: StoredEvent) -> FighterId | None:
        return max(self.fighters, key=event.clearance_of, default=None)

    def _is_own(self, who: FighterId) -> bool:
        return not self.fighters or who in self.fighters

    def _marked(self) -> Iterator[tuple[Entry, str]]:
        """Each entry with its Turn and segment. An undo takes the count back."""
        now, in_force = self.history.input_log.start, list[int]()
        for entry in self.history.entries:
            if entry.step[0] == UNDO:
                del in_force[entry.step[1] :]
                now = in_force[-1] if in_force else self.history.input_log.start
            now += entry.step[0] == "tick"
            now = max((now, *map(_moment, entry.events)))
            in_force.append(now)
            yield entry, _mark(now)

    def _note(self, entry: Entry) -> str | None:
        """A change from outside the rules."""
        kind = entry.step[0]
        if kind == UNDO:
            return f"Undo: the fight goes back to here, sealed {seal(entry.step[2])[:SEAL_DIGITS]}."
        if kind == DATA:
            return f"The rules' data changes to {entry.step[1]}."
        if kind != "edit" or (edit := entry.step[1])["change"] in BOOKKEEPING:
            return None
        note = f"Edit to {self.history.name_of(edit['who'])}: {edit['change'].replace('_', ' ')}"
        if self._is_own(edit["who"]):
            if (value := edit.get("value")) is not None and not isinstance(value, dict):
                note += f" {_value(value)}"
            if gauges := entry.gauges.get(edit["who"]):
                note += f"; now {_gauges(dict(gauges))}"
        return note

    def sentence(self, event: StoredEvent, facts: Json) -> str | None:
        if message_key(facts) not in self.narrator.wordings:  # The rules have dropped it since.
            details = ", ".join(" ".join(pair) for pair in _details(facts))
            return f"{facts['who'] or 'Fight'}: {facts['type']} ({details})"
        if facts["type"] == Narrated.type:
            return f"Pose: {facts['text']}"
        clearance = event.clearance_of(self._eyes(event))
        private = clearance is Clearance.REFEREE and event.clearance > Clearance.ONLOOKER
        role = Clearance.ACTOR if private else clearance
        line = self.narrator.line(facts, role, Detail.NORMAL, self.segment_seconds)
        if line is None:
            return None
        text = (
            plain(line)
            .removeprefix(plain(self.narrator.mark(facts["turn"], facts["segment"])))
            .strip()
        )
        return f"To {facts['who']}: {text}" if private else text


def _moment(event: StoredEvent) -> int:
    return moment_of(event.facts["turn"], event.facts["segment"])


def _mark(moment: int) -> str:
    return f"{turn_of(moment or 1):>3}.{segment_of(moment or 1):<2}"


def _is_roll(event: StoredEvent) -> bool:
    return bool(event.facts.get("rolls"))


def _details(facts: Json) -> Iterator[tuple[str, str]]:
    """Every other fact. A table of numbers is a total and its modifiers."""
    for key, value in facts.items():
        if key in _FRAME or value is None or f"{key}{_PARTS}" in facts:
            continue
        label = key.removesuffix(_PARTS).replace("_", " ")
        if isinstance(value, dict) and all(isinstance(part, int) for part in value.values()):
            parts = ", ".join(f"{name} {part:+}" for name, part in value.items())
            yield label.upper(), f"{sum(value.values())} ({parts})"
        else:
            yield label, _value(value)


def _value(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_value, value)) or "nothing"
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)


def _gauges(vitals: dict[str, int]) -> str:
    return ", ".join(
        f"{name.upper()} {now}/{vitals[f'max{name}']}"
        for name, now in vitals.items()
        if f"max{name}" in vitals
    )
