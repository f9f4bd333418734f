"""A fight as a scenario file that `mush battle` runs to the same result.

The steps in force are played again, and every roll and tie is written down. So the file needs
no seed, and gives none away.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from mush.engine.dice import Dice, Forced
from mush.engine.events import Departed
from mush.engine.fight import Fight, FightKind, Mode
from mush.engine.history import FightHistory
from mush.engine.input_log import DATA, SEED, Replay, Step
from mush.engine.inputs import LEAVE, MAP, SETUP, Arrange, FighterId, Join, Json
from mush.engine.verbs import ArgumentKind
from mush.modes import load_mode, mode_from_data
from mush.reports import account

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_WORD = re.compile(r"[a-z0-9_-]+")
_ARGUMENT = re.compile(r"[A-Za-z0-9_^-]{1,40}")
_RESERVED_NAMES = ("me", "none", "winner")
_LONGEST_NAME = 50  # It leaves room for a number.
_WAYS_OUT = ("home", "out")
_LINE_WIDTH = 100


class _NotedDice(Dice):
    """Rolls as `dice` do, and keeps each roll and tie as a `[[rolls]]` table."""

    def __init__(self, dice: Dice, fight: Fight) -> None:
        super().__init__(dice.seed, dice.counts)
        self._fight = fight
        self.tables: list[Json] = []

    def roll(
        self,
        who: str,
        label: str,
        count: int,
        sides: int = 6,
        forced: Forced | None = None,
        aside: str = "",
    ) -> list[int]:
        faces = super().roll(who, label, count, sides, forced, aside)
        at, last = account.mark(self._fight.now), self.tables[-1] if self.tables else {}
        if (last.get("at"), last.get("who")) != (at, who) or label in last["dice"]:
            self.tables.append({"at": at, "who": who, "dice": {}})
        self.tables[-1]["dice"][label] = list(faces)
        return faces

    def tiebreak(self, who: str, moment: int) -> bytes:
        at, last = account.mark(moment), self.tables[-1] if self.tables else {}
        if last.get("at") != at or who in last.get("tie", [who]):
            self.tables.append({"at": at, "tie": {}})
        key = super().tiebreak(who, moment)
        self.tables[-1]["tie"][who] = key
        return key


def _rank_ties(tables: list[Json]) -> None:
    """Put ranks in place of the keys. A board weighs keys that were drawn at different moments."""
    keys = sorted({key for table in tables for key in table["tie"].values()})
    rank = {key: number for number, key in enumerate(keys)}
    for table in tables:
        drawn = table["tie"]
        table["tie"] = sorted(drawn, key=drawn.get)
        table["ranks"] = [rank[drawn[who]] for who in table["tie"]]


def as_scenario(history: FightHistory) -> str:
    """What was undone is left out."""
    return _Writer(history).text()


class _Writer:
    """Builds the scenario's tables from a fight's history."""

    def __init__(self, history: FightHistory) -> None:
        input_log = history.input_log
        self.history = history
        self.mode_for = cache(lambda digest: mode_from_data(input_log.mode, history.data[digest]))
        self.mode = self.mode_for(input_log.data)
        self.shipped = load_mode(input_log.mode).data()
        self.steps = input_log.in_force()
        self.names = self._names()
        self.moment = input_log.start
        self.arranged: Json = {}  # The map and the setup, which came before anyone.
        self.fighters: dict[FighterId, Json] = {}
        self.departed: dict[FighterId, Json] = {}
        self.tables: list[tuple[str, Json]] = []  # The orders and rolls, as they happened.

    def _names(self) -> dict[FighterId, str]:
        """Names stand in for ids, so none may be like another, or like a side."""
        taken, fighters = set(_RESERVED_NAMES), {}
        replay = Replay(self.history.input_log, self.mode_for)
        for step in self.steps:
            replay.apply(step)
            if step[0] in ("join", "edit"):
                who = step[1].get("who") or step[1]["state"]["id"]
                fighters[who] = " ".join(account.clean(self.history.name_of(who)).split())
                if who in replay.fight.members():
                    taken.add(replay.fight.status(who).side.casefold())
        names = {}
        for who, wanted in fighters.items():
            name = stem = wanted[:_LONGEST_NAME].strip() or who
            number = 1
            while name.casefold() in taken and name != who:
                name = f"{stem} {(number := number + 1)}"
            taken.add(name.casefold())
            names[who] = name
        return names

    def _play(self) -> Fight:
        replay = Replay(self.history.input_log, self.mode_for)
        for step in self.steps:
            self._note(step)
            dice = replay.fight.dice = _NotedDice(replay.fight.dice, replay.fight)
            for event in replay.apply(step):
                if isinstance(event, Departed):
                    self.departed[event.who] = event.state
            self.moment = replay.fight.now
            self.tables += [("rolls", self._renamed(table)) for table in dice.tables]
            if replay.fight.over:
                break
        _rank_ties([table for _, table in self.tables if "tie" in table])
        return replay.fight

    def _note(self, step: Step) -> None:
        name = step[0]
        if name == "arrange" and step[1]["change"] in (MAP, SETUP) and not self.fighters:
            value = step[1].get("value")
            self.arranged[step[1]["change"]] = (
                value if step[1]["change"] == MAP else self._renamed(value)
            )
        elif name == DATA:
            self.mode = self.mode_for(step[1])
            self._add(None, host=DATA, values=self._changes(self.mode))
        elif name == "join":
            self._join(step[1]["state"], step[1].get("shift"))
        elif name == "order" and (line := self._line(step[1])):
            self._add(step[1]["who"], do=line, automatic=step[1].get("automatic"))
        elif name not in (SEED, "tick"):
            values = dict(step[1]) if len(step) > 1 else {}
            who = values.pop("who", None)
            self._add(who, host=name, values=self._renamed(values))

    def _join(self, state: Json, shift: int | None) -> None:
        who = state["id"]
        written = self._renamed({key: value for key, value in state.items() if key != "id"})
        if who in self.fighters:
            self._add(who, host="join", values={"shift": shift, "state": written})
            return
        self.fighters[who] = written
        if shift or self.tables or self.moment != self.history.input_log.start:
            self._add(who, host="join", values={"shift": shift} if shift else None)

    def _add(self, who: FighterId | None, **keys: object) -> None:
        table = {"at": account.mark(self.moment), "who": who and self.names[who], **keys}
        self.tables.append(("orders", {key: value for key, value in table.items() if value}))

    def _line(self, order: Json) -> str | None:
        """What to type for this order, if typing can give exactly it."""
        target, argument = order.get("target"), order.get("argument", "")
        if order["verb"] == LEAVE and argument in _WAYS_OUT:
            return str(argument)
        verb = self.mode.verb_for(order["verb"])
        if verb is None or verb.name != order["verb"] or order.get("dice"):
            return None
        if not all(map(_WORD.fullmatch, order.get("options", ()))):
            return None
        if argument and not all(map(_ARGUMENT.fullmatch, argument.split(" "))):
            return None
        if not self._can_say(order.get("terms") or {}, self.names.get(target or "") or argument):
            return None
        if target and (
            target not in self.names or verb.takes in (ArgumentKind.WORD, ArgumentKind.NOTHING)
        ):
            return None
        if (argument and verb.takes is not ArgumentKind.WORD) or (verb.named and target):
            return None
        return account.typed(order, self._renamed)

    def _can_say(self, terms: Mapping[str, str], subject: str) -> bool:
        """Whether these clauses would be read back as they are, and no others."""
        for word, value in terms.items():
            if (takes := self.mode.clauses.get(word)) is None:
                return False
            if (value in self.names) == (takes is ArgumentKind.WORD):
                return False
            if takes is ArgumentKind.WORD and not _ARGUMENT.fullmatch(value):
                return False
        said = " ".join([subject, *map(self._renamed, terms.values())]).lower()
        return "," not in said * bool(terms) and self.mode.clauses.keys().isdisjoint(said.split())

    def _renamed(self, value: Any) -> Any:
        if isinstance(value, Mapping):
            return {self._renamed(key): self._renamed(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self._renamed(item) for item in value]
        return self.names.get(value, value) if isinstance(value, str) else value

    def _changes(self, mode: Mode) -> Json:
        """The entries of its data that are not as shipped."""
        changes = {
            name: {k: v for k, v in section.items() if self.shipped[name].get(k) != v}
            for name, section in mode.data().items()
        }
        return {name: section for name, section in changes.items() if section}

    def _expected(self, fight: Fight, who: FighterId) -> Json:
        place = fight.export(who).get("place") if who in fight.members() else None
        if who not in fight.members():
            fight = self.mode.start(0, 0, FightKind.STAGED)
            for change, value in self.arranged.items():
                fight.apply(Arrange(change, value))
            fight.apply(Join(self.departed[who]))
        gauges = {name: now for name, (now, _) in account.gauges_of(fight.vitals(who)).items()}
        return {**gauges, "state": fight.status(who).state, "place": place}

    def text(self) -> str:
        input_log, fight = self.history.input_log, self._play()
        out = [f"# {account.title(self.history)}. {account.verdict(self.history)}."]
        if input_log.rules != self.mode.version:
            out.append(
                f"# It ran under version {input_log.rules} of the rules. This is how its orders"
                f" come out under version {self.mode.version}."
            )
        out.append(f"mode = {_value(input_log.mode)}")
        span = {"start": account.mark(input_log.start), "end": account.mark(self.moment)}
        out += _table(["live"], span)
        for change, table in self.arranged.items():
            out += _table([change], table) if table is not None else []
        for name, section in self._changes(self.mode_for(input_log.data)).items():
            out += _table(["data", name], section)
        for who, state in self.fighters.items():
            out += _table(["fighters", self.names[who], "state"], state)
        for name, table in self.tables:
            out += ["", f"[[{name}]]", *_pairs(table)]
        winner = self._renamed(fight.winner)
        if winner is None or winner.strip().casefold() != "none":
            out += _table(["expect"], {"winner": winner or "none"})
        for who in self.fighters:
            out += _table(["expect", self.names[who]], self._expected(fight, who))
        return "\n".join(out) + "\n"


def _table(path: Iterable[str], table: Json) -> list[str]:
    return ["", f"[{'.'.join(map(_key, path))}]", *_pairs(table)]


def _pairs(table: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """A table too long for a line gets dotted keys. TOML has no null, so None is left out."""
    for key, value in table.items():
        if value is not None:
            line = f"{prefix}{_key(key)} = {_value(value)}"
            if isinstance(value, Mapping) and value and len(line) > _LINE_WIDTH:
                yield from _pairs(value, f"{prefix}{_key(key)}.")
            elif isinstance(value, list | tuple) and len(line) > _LINE_WIDTH and _is_grid(value):
                yield from (f"{prefix}{_key(key)} = [", *(f"  {_value(v)}," for v in value), "]")
            else:
                yield line


def _is_grid(rows: Iterable[object]) -> bool:
    return all(isinstance(row, str) for row in rows)


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _value(key)


def _value(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = [f"{_key(key)} = {_value(v)}" for key, v in value.items() if v is not None]
        return f"{{ {', '.join(pairs)} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
