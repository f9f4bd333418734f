"""A roll as a player writes it, such as `Stealth-2` or `2d6+1K`, and what comes of it."""

import re
from collections.abc import Callable, Sequence

import attrs

from mush.names import NoMatch
from mush.rules.hero import rolls
from mush.rules.hero.catalog import Damage
from mush.rules.hero.damage import DamageDice, read_dice
from mush.rules.hero.derived_stats import DerivedStats

MOST_DICE, MOST_SIDES, MOST_MODIFIER, LONGEST = 100, 100, 99, 100

Roller = Callable[[int, int], Sequence[int]]  # So many dice, of so many sides.

_DICE = re.compile(
    r"([0-9]{0,9}) ?(\.5|½| 1/2)?d([0-9]{1,9}) ?(?:([+-]) ?([0-9]{1,9}))? ?(k|killing|n|normal)?",
    re.IGNORECASE,
)
_MODIFIED = re.compile(r"(.*?) ?([+-]) ?([0-9]{1,9})")
_FLAT = re.compile(r"([0-9]{1,2})-")


@attrs.frozen
class Outcome:
    """A roll that has been made."""

    summary: str  # The dice and what they mean. It holds nothing that a player wrote.
    figures: tuple[int, ...]  # The same, for softcode.


@attrs.frozen
class SuccessRoll:
    """3d6 against a number."""

    label: str
    base: int
    modifier: int = 0
    ruled: tuple[str, ...] = ()

    @property
    def target(self) -> int:
        return self.base + self.modifier

    def make(self, roll: Roller) -> Outcome:
        return self.read(roll(3, 6), self.target)

    def read(self, faces: Sequence[int], target: int) -> Outcome:
        """Its figures are 1 or 0 for success, the margin, and the total."""
        total = sum(faces)
        made, margin = rolls.succeeds(total, target), target - total
        verdict = "success" if made else "failure"
        if made != (margin >= 0):
            verdict, margin = f"{verdict}, as {total} always is", 0
        elif margin:
            verdict += f" by {abs(margin)}"
        dice = "+".join(map(str, faces))
        return Outcome(f"{verdict} ({dice} = {total}, needing {target})", (made + 0, margin, total))


@attrs.frozen
class DiceRoll:
    """Plain dice. Six-sided ones are also counted as damage."""

    dice: DamageDice
    sides: int
    sixth_edition: bool  # Whether killing STUN is multiplied by half a die.

    @property
    def label(self) -> str:
        killing = " killing" * (self.dice.kind is Damage.KILLING)
        return str(self.dice).replace("d6", f"d{self.sides}") + killing

    def make(self, roll: Roller) -> Outcome:
        """Its figures are the total, or for six-sided dice the STUN and the BODY."""
        faces = roll(self.dice.count, self.sides)
        total, body = read_dice(self.dice, faces)
        shown = " ".join(map(str, faces)) + ", the last halved" * self.dice.half
        if self.sides != 6:
            return Outcome(f"total {total} ({shown})", (total,))
        if self.dice.kind is Damage.NORMAL:
            return Outcome(
                f"total {total}, or {max(total, 0)} STUN and {body} BODY ({shown})", (total, body)
            )
        (face,), body = roll(1, 6), max(total, 0)
        times = (face + 1) // 2 if self.sixth_edition else max(face - 1, 1)
        summary = f"{body} BODY and {body * times} STUN ({shown}; STUN x{times})"
        return Outcome(summary, (body * times, body))


def read_throw(
    text: str, derived: Callable[[], DerivedStats], sixth_edition: bool
) -> SuccessRoll | DiceRoll:
    """`derived` is called only for a roll of the sheet. Raises ValueError with the cause."""
    if len(text := " ".join(text.split())) > LONGEST:
        raise ValueError("That is too long to be the name of a roll.")
    if dice := _DICE.fullmatch(text):
        return _dice(dice, sixth_edition)
    name, modifier = text, 0
    if modified := _MODIFIED.fullmatch(text):
        name, modifier = modified[1], _modifier(modified[2], modified[3])
    if flat := _FLAT.fullmatch(name):
        return SuccessRoll(name, int(flat[1]), modifier)
    try:
        found = rolls.find_roll(derived(), name)
    except NoMatch as error:
        raise NoMatch(f"{error} To see yours, type: +roll/list") from None
    return SuccessRoll(found.label, found.target, modifier, found.ruled)


def contest(first: SuccessRoll, second: SuccessRoll, roll: Roller) -> tuple[bool, str, str]:
    """Skill against skill: whether the first wins, and what each side's own dice were."""
    faces = roll(3, 6)
    acting = first.read(faces, first.target)
    if not acting.figures[0]:
        return False, acting.summary, "no roll was needed"
    target = rolls.opposing_target(second.target, sum(faces), first.target)
    resisting = second.read(roll(3, 6), target)
    return not resisting.figures[0], acting.summary, resisting.summary


def _modifier(sign: str | None, digits: str | None) -> int:
    if (size := int(digits or 0)) > MOST_MODIFIER:
        raise ValueError(f"A modifier may be at most {MOST_MODIFIER}, not {size}.")
    return -size if sign == "-" else size


def _dice(written: re.Match[str], sixth_edition: bool) -> DiceRoll:
    half, sides = bool(written[2]), int(written[3])
    whole, killing = int(written[1] or not half), (written[6] or "")[:1] in ("k", "K")
    if not 1 <= whole + half <= MOST_DICE:
        raise ValueError(f"Roll from 1 to {MOST_DICE} dice, not {whole + half}.")
    if not 2 <= sides <= MOST_SIDES:
        raise ValueError(f"A die has from 2 to {MOST_SIDES} sides, not {sides}.")
    if sides != 6 and (half or written[6]):
        raise ValueError("Half dice and damage dice have six sides.")
    kind = Damage.KILLING if killing else Damage.NORMAL
    return DiceRoll(
        DamageDice(kind, whole, half, _modifier(written[4], written[5])), sides, sixth_edition
    )
