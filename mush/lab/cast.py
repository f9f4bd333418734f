"""The names of a scenario's fighters and sides."""

import re
from collections.abc import Iterable, Mapping

from mush.datafile import BadValue
from mush.engine.inputs import FighterId
from mush.names import NoMatch, pick

LONGEST_NAME = 60
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def folded(name: str) -> str:
    return " ".join(name.casefold().split())


class Cast:
    """Finds a scenario's fighters and sides by the names that its file uses."""

    def __init__(self, names: Iterable[str], source: str) -> None:
        self.source = source
        self._exact: dict[str, FighterId] = {}
        for name in names:
            self._check(name, "fighters")
            if (other := self._exact.setdefault(folded(name), name)) != name:
                problem = f"is the same name as {other}, since letter case is ignored"
                raise BadValue(source, f"fighters.{name}", problem)
        self._choices = {name: (name,) for name in self._exact.values()}

    def find(self, text: str) -> FighterId:
        """As a player's name is found. Raises `NoMatch`."""
        return self._exact.get(folded(text)) or pick(text, self._choices, "fighter")

    def named(self, text: str, at: str) -> FighterId:
        """A name that the file itself must get right."""
        try:
            return self.find(CONTROL.sub(" ", text))
        except NoMatch as error:
            raise BadValue(self.source, at, str(error)) from None

    def sides(self, written: Mapping[FighterId, str | None]) -> dict[FighterId, str]:
        """Each fighter's side, in its first spelling. One without a side is a side of one."""
        alone = {folded(who): who for who, side in written.items() if side is None}
        spellings: dict[str, str] = {}
        sides = {}
        for who, side in written.items():
            if side is None:
                sides[who] = who
                continue
            at = f"fighters.{who}.side"
            self._check(side, at)
            if other := alone.get(folded(side)):
                problem = f"{other} has no side, and so fights alone; give {other} a side too"
                raise BadValue(self.source, at, problem)
            sides[who] = spellings.setdefault(folded(side), side.strip())
        return sides

    def _check(self, name: str, at: str) -> None:
        if not name.strip() or len(name) > LONGEST_NAME or CONTROL.search(name):
            problem = f"a name is 1 to {LONGEST_NAME} printable characters"
            raise BadValue(self.source, at, f"{problem}, not {name[:LONGEST_NAME]!r}")
