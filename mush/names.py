"""Finding what a typed name means. An ambiguous one is asked about, never guessed."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import TypeVar

from mush.text import listed

T = TypeVar("T")

_MOST_LISTED = 8
_MOST_QUOTED = 40


class NoMatch(ValueError):
    """Its message is a sentence for the player."""


class Ambiguous(NoMatch):
    pass


def matches(text: str, choices: Mapping[T, Sequence[str]]) -> list[T]:
    """The choices with exactly this name, or else those with a word that begins with it."""
    wanted = " ".join(text.casefold().split())
    if not wanted:
        return []
    exact, partial = [], []
    for choice, names in choices.items():
        folded = [name.casefold() for name in names]
        if wanted in folded:
            exact.append((folded.index(wanted) > 0, choice))
        elif any(name.startswith(wanted) or f" {wanted}" in name for name in folded):
            partial.append(choice)
    # A first name beats someone else's alias.
    return [c for aliased, c in exact if not aliased] or [c for _, c in exact] or partial


def pick(text: str, choices: Mapping[T, Sequence[str]], what: str) -> T:
    """The one choice that the text names. Each choice has a name, and perhaps aliases."""
    found = matches(text, choices)
    if len(found) == 1:
        return found[0]
    if found:
        raise which([choices[choice][0] for choice in found])
    hint = suggestion(text, (names[0] for names in choices.values()))
    raise NoMatch(f'There is no {what} called "{text.strip()[:_MOST_QUOTED]}".{hint}')


def which(names: Sequence[str]) -> Ambiguous:
    shown = sorted(names)[:_MOST_LISTED]
    if len(names) > len(shown):
        shown.append(f"one of {len(names) - len(shown)} more")
    return Ambiguous(f"Which do you mean: {listed(shown, 'or')}?")


def suggestion(text: str, names: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest name; or nothing."""
    wanted = text.strip().casefold()[:_MOST_QUOTED]
    # Comparing is slow, and a typo is seldom far off in length.
    near = {name.casefold(): name for name in names if abs(len(name) - len(wanted)) <= 2}
    close = get_close_matches(wanted, list(near)[:1000], n=1, cutoff=0.72)
    return f' Did you mean "{near[close[0]]}"?' if close else ""
