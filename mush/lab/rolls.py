"""The dice of a scenario: those that its orders and its `[[rolls]]` force, then the seed's."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

import attrs

from mush.datafile import BadValue
from mush.engine.dice import Dice, Forced, ForcedRollError
from mush.engine.fight import Fight, Mode
from mush.engine.inputs import FighterId, Order
from mush.lab.cast import Cast
from mush.lab.orders import Typed, read_dice, read_moment

_TIE = ""  # In place of a roll's label.
_LAST_RANK = 1_000_000_000

_Key = tuple[int | None, FighterId, str]  # The moment (None for any), the roller and the label.
_Listed = tuple[str, tuple[int, ...]]  # Its key in the file, and its faces.
Rolls = Mapping[_Key, Sequence[_Listed]]


@attrs.frozen
class WrittenRoll:
    at: object = None
    who: str | None = None
    dice: dict[str, tuple[int, ...] | int] = attrs.field(factory=dict)
    tie: tuple[str, ...] = ()
    ranks: tuple[int, ...] = ()  # One for each name of `tie`, to weigh against other tables'.

    def __attrs_post_init__(self) -> None:
        if (self.who is None) == bool(self.dice) or bool(self.dice) == bool(self.tie):
            raise ValueError("give either 'who' and 'dice', or 'tie'")
        if self.ranks and len(self.ranks) != len(self.tie):
            raise ValueError("give as many 'ranks' as 'tie' has names")
        if not all(0 <= rank <= _LAST_RANK for rank in self.ranks):
            raise ValueError(f"each of 'ranks' must be from 0 to {_LAST_RANK:,}")


def read_rolls(mode: Mode, cast: Cast, written: Iterable[WrittenRoll]) -> Rolls:
    rolls: dict[_Key, list[_Listed]] = {}
    for number, roll in enumerate(written, 1):
        place = f"rolls[{number}]"
        moment = None if roll.at is None else read_moment(roll.at, cast.source, f"{place}.at")
        for rank, name in zip(roll.ranks or range(len(roll.tie)), roll.tie, strict=True):
            key = moment, cast.named(name, f"{place}.tie"), _TIE
            rolls.setdefault(key, []).append((place, (rank,)))
        if roll.who is not None:
            who = cast.named(roll.who, f"{place}.who")
            for label, faces in read_dice(mode, roll.dice, cast.source, f"{place}.dice").items():
                rolls.setdefault((moment, who, label), []).append((place, faces))
    return rolls


class CheckedDice(Dice):
    """Names the place whose forced roll does not fit, which may be long after it was typed."""

    def __init__(
        self, fight: Fight, source: str, orders: Iterable[Typed], rolls: Rolls, warnings: list[str]
    ) -> None:
        super().__init__(fight.dice.seed)
        self.fight = fight
        self._source = source
        self._warnings = warnings
        self._waiting = {key: deque(listed) for key, listed in rolls.items()}
        self._owners = {
            id(typed.meaning.dice): typed
            for typed in orders
            if isinstance(typed.meaning, Order) and typed.meaning.dice
        }

    def roll(
        self,
        who: str,
        label: str,
        count: int,
        sides: int = 6,
        forced: Forced | None = None,
        aside: str = "",
    ) -> list[int]:
        if forced and label in forced and (typed := self._owners.get(id(forced))):
            place, owner = typed.place, f'{typed.who}\'s "{typed.line}"'
        elif waiting := self._listed(self.fight.now, who, label):
            place, listed = waiting.popleft()
            forced, owner = {label: listed}, who
        else:
            return super().roll(who, label, count, sides, forced, aside)
        at = f"{place}.dice.{label}"
        try:
            faces = super().roll(who, label, count, sides, forced, aside)
        except ForcedRollError as error:
            raise BadValue(self._source, at, f"for {owner}, {error}") from None
        if len(forced[label]) > count:
            warning = f"{at}: {owner} rolls {count} of the {len(forced[label])} dice given"
            if warning not in self._warnings:
                self._warnings.append(warning)
        return faces

    def _listed(self, moment: int, who: str, label: str) -> deque[_Listed] | None:
        return self._waiting.get((moment or 1, who, label)) or self._waiting.get((None, who, label))

    def tiebreak(self, who: str, moment: int) -> bytes:
        """Those whom a `tie` lists go first."""
        if waiting := self._listed(moment, who, _TIE):
            _, (rank,) = waiting.popleft()
            return b"\0" + rank.to_bytes(4)
        return b"\1" + super().tiebreak(who, moment)
