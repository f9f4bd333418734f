"""Words for events. It sees only the facts that a viewer may know."""

import enum
import pickle
import re
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

import attrs

from mush.data_folder import data_files
from mush.datafile import DataError, read_toml, structure, suggest
from mush.engine.count import segment_of, turn_of
from mush.engine.events import ROLL_WORDING, WORDING_LOADERS, WORDINGS, Clearance, Event
from mush.engine.inputs import Json
from mush.engine.verbs import in_capitals
from mush.names import suggestion
from mush.text import duration, paint

_FIELD = re.compile(r"\{(\w+)\}")
_Line = tuple[str, str, str]  # A message, a role, and the words as shipped.
_ROLES = {Clearance.ACTOR: "actor", Clearance.TARGET: "target"}


class Detail(enum.StrEnum):
    BRIEF = "brief"
    NORMAL = "normal"
    ROLLS = "rolls"


_RANK = {detail: rank for rank, detail in enumerate(Detail)}


@attrs.frozen
class Wording:
    actor: str = ""
    target: str = ""
    other: str = ""
    style: str = ""
    actor_style: str = ""
    target_style: str = ""
    detail: Detail = Detail.BRIEF
    other_detail: Detail = Detail.BRIEF
    plain: bool = False

    def __attrs_post_init__(self) -> None:
        for style in f"{self.style} {self.actor_style} {self.target_style}".split():
            try:
                paint("x", style)
            except (KeyError, ValueError):
                raise ValueError(f'there is no style called "{style}"') from None


class _Form(NamedTuple):
    """A message as one kind of viewer gets it."""

    template: str
    styles: tuple[str, ...]
    plain: bool


class Narrator:
    def __init__(
        self, wordings: Mapping[str, Wording], spoken: Mapping[_Line, str], by_round: bool = False
    ) -> None:
        self.by_round = by_round
        self._spoken = spoken
        self._from_files = wordings
        self.wordings = dict(wordings)
        self._forms: dict[object, _Form] = {}

    @classmethod
    def load(cls, rules: str, folder: Traversable | None = None) -> "Narrator":
        """The wording of the shipped files and of plugins, as a game's own folder rewords it."""
        shipped, *own = data_files(f"{rules}/messages.toml", folder)
        written = read_toml(shipped)
        head = {key: written.pop(key) for key in ("mark", "person", "include") if key in written}
        by_round, by_name = head.get("mark") == "round", head.get("person") == "third"
        for load in WORDING_LOADERS.get(rules, ()):
            load()
        tables: dict[str, Json] = {}
        for brought in (ROLL_WORDING, *WORDINGS.get(rules, ())):
            tables |= _flatten(brought)
        reworded: list[tuple[Traversable, Json]] = []  # A game's file, and the shipped one.
        for name in head.get("include", ()):
            included, *theirs = data_files(name, folder)
            tables |= (originals := _flatten(read_toml(included)))
            reworded += [(file, originals) for file in theirs]
        tables |= _flatten(written)
        reworded += [(file, tables) for file in own]
        tables = _in_third_person(tables) if by_name else tables
        wordings = dict(_wordings(pickle.dumps(tables), str(shipped)))
        for_speech = data_files(f"{rules}/spoken.toml")[0]  # A plugin's mode may have none.
        short = _flatten(read_toml(for_speech)) if for_speech.is_file() else {}
        spoken = {
            (key, role, _template(wordings[key], role)): words
            for key, raw in (_in_third_person(short) if by_name else short).items()
            for role, words in raw.items()
        }
        for file, originals in reworded:
            changes = read_toml(file)
            for setting, value in head.items():  # As in a copy of the shipped file.
                if changes.pop(setting, value) != value:
                    raise DataError(f"{file}: {setting}: cannot be changed; remove the line")
            for key, raw in _flatten(changes).items():
                if key not in tables:
                    hint = suggestion(key, tables)
                    raise DataError(f"{file}: {key}: there is no such message.{hint}")
                if raw == originals.get(key):
                    continue
                if by_name:
                    raw = _in_third_person({key: raw})[key] | _changed(raw, originals.get(key, {}))
                wordings[key] = structure(tables[key] | raw, Wording, str(file), key)
                _check_fields(wordings[key], key, str(file))
        return cls(wordings, spoken, by_round)

    def mark(self, turn: int, segment: int) -> str:
        """What starts each line of a fight."""
        return _mark("Rnd", turn) if self.by_round else _mark("Seg", segment)

    def mark_at(self, moment: int) -> str:
        return _mark("Rnd", turn_of(moment)) if self.by_round else _mark("Seg", segment_of(moment))

    def reword(self, key: str, changes: Mapping[str, object], source: str) -> None:
        """Lay changes over the files' wording. It raises `DataError`, as a file would."""
        if key not in self._from_files:
            raise DataError(f"{source}: {key}: there is no such message")
        wording = structure(
            {**attrs.asdict(self._from_files[key]), **changes}, Wording, source, key
        )
        _check_fields(wording, key, source)
        self.wordings[key] = wording
        self._forms.clear()

    def rewordings(self) -> dict[str, Json]:
        """By key, the messages that `reword` has changed, as it takes them."""
        changed = (key for key, now in self.wordings.items() if now is not self._from_files[key])
        return {key: attrs.asdict(self.wordings[key]) for key in changed}

    def line(
        self,
        facts: Json,
        clearance: Clearance,
        detail: Detail,
        segment_seconds: float | None,
        spoken: bool = False,
    ) -> str | None:
        """The line for a viewer, or None if there is none at this level of detail."""
        choice = facts["type"], facts.get("outcome"), clearance, detail, spoken
        if (form := self._forms.get(choice)) is None:
            form = self._forms[choice] = self._form(message_key(facts), *choice[2:])
        if not form.template:
            return None
        if "segments" in facts:
            count = facts["segments"]  # A log knows no clock, and so tells time in segments.
            time = duration(count * segment_seconds) if segment_seconds else f"{count} segments"
            facts = {**facts, "time": time}
        text = fill(form.template, facts)
        if form.plain:
            return text
        mark = self.mark(facts["turn"], facts["segment"])
        text = f"{mark} {paint(text, *form.styles)}"
        if detail is Detail.ROLLS and facts.get("rolls"):
            text += f"\n{mark}   {paint(rolls_line(facts), 'dim')}"
        return text

    def _form(self, key: str, clearance: Clearance, detail: Detail, spoken: bool) -> _Form:
        kind = key.partition(".")[0]
        if key not in self.wordings and not any(k.startswith(f"{kind}.") for k in self.wordings):
            return _Form("", (), False)  # A plugin's event, in a log that has outlasted the plugin.
        wording, role = self.wordings[key], _ROLES.get(clearance, "other")
        least = wording.detail if role != "other" else wording.other_detail
        template = _template(wording, role)
        if spoken:
            short = self._spoken.get((key, role, template), template)
            template = short if short or detail is Detail.BRIEF else template
        if _RANK[detail] < max(_RANK[least], _RANK[wording.detail]):
            template = ""
        style = getattr(wording, f"{role}_style", "") or wording.style
        return _Form(template, tuple(style.split()), wording.plain)


@lru_cache(maxsize=16)
def _wordings(pickled: bytes, source: str) -> Mapping[str, Wording]:
    """Hundreds of messages are checked once, until their files change."""
    return {key: structure(raw, Wording, source, key) for key, raw in pickle.loads(pickled).items()}


def _in_third_person(tables: Mapping[str, Json]) -> dict[str, Json]:
    """Every role gets the onlooker's line, where there is one."""
    return {
        key: raw | dict.fromkeys(_ROLES.values(), raw["other"]) if "other" in raw else raw
        for key, raw in tables.items()
    }


def _changed(raw: Json, shipped: Json) -> Json:
    return {part: text for part, text in raw.items() if shipped.get(part) != text}


def _template(wording: Wording, role: str) -> str:
    return getattr(wording, role) or (wording.other if role == "target" else "")


def fields_of(key: str) -> set[str]:
    """What a message may have in braces."""
    kinds = [kind for kind in Event.__subclasses__() if kind.type == key.partition(".")[0]]
    known = {field.name for kind in kinds for field in attrs.fields(kind)} - {"fog"}
    return known | ({"time"} if "segments" in known else set())


def _check_fields(wording: Wording, key: str, source: str) -> None:
    known = fields_of(key)
    for role in ("actor", "target", "other"):
        for name in _FIELD.findall(getattr(wording, role)):
            if name.lower() not in known:
                problem = f"there is no field {{{name}}}; {suggest(name, sorted(known))}"
                raise DataError(f"{source}: {key}.{role}: {problem}")


def message_key(facts: Json) -> str:
    return f"{facts['type']}.{facts['outcome']}" if "outcome" in facts else str(facts["type"])


@lru_cache(maxsize=256)
def _mark(word: str, count: int) -> str:
    return paint(f"[{word} {count:>2}]", "dim")


@lru_cache(maxsize=4096)
def _pattern(template: str) -> tuple[str, list[str]]:
    """The template as `%` takes it, and its fields. One in capitals shouts."""
    parts = _FIELD.split(template.replace("%", "%%"))
    names = [name if name.isupper() else name.lower() for name in parts[1::2]]
    parts[1::2] = [f"%({name})s" for name in names]
    return "".join(parts), names


def fill(template: str, facts: Json) -> str:
    """A field that this viewer may not know comes out as a question mark."""
    pattern, names = _pattern(template)
    try:
        return pattern % facts
    except KeyError:  # A field is hidden, or shouts.
        values = {name: str(facts.get(name.lower(), "?")) for name in names}
        if "ACTION" in values:
            values["ACTION"] = in_capitals(values["ACTION"])
        return pattern % {k: value.upper() if k.isupper() else value for k, value in values.items()}


def rolls_line(facts: Json) -> str:
    notes = {"damage": facts.get("damage")}
    for label, key in (("block", "block_needs"), ("hit", "needs"), ("check", "needs")):
        notes[label] = f"needs {facts.get(key)}-"
    return "; ".join(
        f"{label} {'+'.join(map(str, faces))}={sum(faces)}"
        + (f" ({notes[label]})" if notes.get(label) else "")
        for label, faces in facts["rolls"].items()
    )


def _flatten(raw: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """Tables by `type` or `type.outcome`. An outcome inherits its type's plain values."""
    tables = {}
    for kind, table in raw.items():
        entries = table if isinstance(table, dict) else {"other": table}
        own = {key.lower(): v for key, v in entries.items() if not isinstance(v, dict)}
        outcomes = {key: v for key, v in entries.items() if isinstance(v, dict)}
        for outcome, inner in outcomes.items():
            tables[f"{kind}.{outcome}".lower()] = own | {k.lower(): v for k, v in inner.items()}
        if not outcomes:
            tables[kind.lower()] = own
    return tables


class Narrators(dict[str, Narrator]):
    """A game's narrator for each rule set, loaded when it is first needed."""

    def __init__(self, folder: Traversable | None) -> None:
        self.folder = folder

    def __missing__(self, rules: str) -> Narrator:
        return self.setdefault(rules, Narrator.load(rules, self.folder))
