"""A game's own word lists, for suggesting what a player may have meant."""

import difflib

from commands.core.call import Call, Refusal
from commands.core.mush import Mush, game_of
from commands.core.records import Records
from commands.core.registry import command
from mush.text import plain
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function
from softcode_compat.values import integer

_WORDS = Records("suggestions", list[str])
_LONGEST, _MOST_WORDS = 64, 5000


def _nearest(game: Mush, category: str, word: str, most: int) -> list[str]:
    words, word = _WORDS.of(game).get(category.strip().lower(), []), word.lower()[:_LONGEST]
    scores = {}
    for each in words:
        game.runner.check()
        scores[each] = difflib.SequenceMatcher(None, word, each).ratio()
    close = [each for each in words if scores[each] >= 0.6]
    return sorted(close, key=lambda each: -scores[each])[: max(most, 0)]


@function("suggest", takes=Takes.PLAIN, only=Dialect.PENN)
def suggest(f: Frame, category: str, word: str, separator: str = " ", limit: str = "20") -> str:
    """The words in one of @suggest's categories that are spelled most like this one."""
    return separator.join(_nearest(game_of(f), category, word, integer(f, limit))).upper()


@command(
    "@suggest",
    "[/list]\n/add <category>=<word>\n/delete <category>=<word>",
    switches=("list", "add", "delete"),
)
def suggest_command(call: Call) -> None:
    """List the categories that suggest() knows. A wizard can /add a word to one, or /delete it."""
    stored = _WORDS.of(call.game)
    if call.switches.isdisjoint(("add", "delete")):
        call.show(
            ["Vocabulary suggestion categories:", *(f"\t{n.upper()}" for n in sorted(stored))]
        )
        return
    if not call.actor.is_wizard:
        raise Refusal("Your suggestion is not welcome.")
    category, word = (plain(side).lower() for side in call.sides())
    if max(len(category), len(word)) > _LONGEST or not category.isprintable():
        raise Refusal(f"A category or a word is one line of at most {_LONGEST} characters.")
    adding = "add" in call.switches
    words = [each for each in stored.get(category, []) if each != word] + [word] * adding
    if len(words) > _MOST_WORDS:
        raise Refusal(f"A category holds at most {_MOST_WORDS} words.")
    if words:
        stored[category] = words
    else:
        stored.pop(category, None)
    call.confirm(f"Suggestion vocabulary word {'added' if adding else 'deleted'}.")
