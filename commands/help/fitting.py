"""Fits the shipped help to what a game has."""

import re

from commands.core.mush import Mush
from commands.core.practice import lessons_start_in_lobby, way_to_practice, word_for
from commands.npcs.heroes import way_to_heroes
from mush import modes

_SENTENCE_END = re.compile(r"(?<=\.)\s+")
_POINTER = re.compile(r"\bhelp ([+@]?[a-z]+)")
_SPARRING = """Or find your own way there:

  strike sparring  take aim at the sparring bot, then hit it
  strike/repeat    keep hitting it
  +status          see how you are doing
  out              leave, with all harm undone"""


def first_steps(game: Mush) -> list[str]:
    """The paragraphs of the first page that depend on the game's rooms and topics."""
    way, lesson = way_to_practice(game), "+tutorial" in game.commands
    steps = [f"  {word_for(way):16} go to the practice room"] if way else []
    if lesson and (way or lessons_start_in_lobby(game)):
        steps.append("  +tutorial        be taught, step by step, in five minutes")
    if lending := way_to_heroes(game):
        steps.append(f"  {word_for(lending):16} borrow a superhero: see help +hero")
    found = []
    if steps:
        found += [
            f"Combat is in real time. To try it alone, from {game.start_room.name}:",
            "\n".join(steps),
        ]
    if way and any(obj.name == "Sparring Bot" for obj in game.world.contents(way.home)):
        found.append(_SPARRING if lesson else _SPARRING.replace("Or find your own way", "Once"))
    if own := sorted(own_topics(game).keys() - {"start"}):
        found.insert(0, f"About {game.settings.game.name}: help {', help '.join(own[:12])}")
    return found


def own_topics(game: Mush) -> dict[str, str]:
    """Those in the game's folder, with its news and terms."""
    screens = game.texts.screens
    return {**{n: screens[n] for n in ("news", "terms") if n in screens}, **game.texts.topics}


def fitted(game: Mush, text: str, known: set[str]) -> str:
    """Without the indented lines and the sentences that point to what the game has left out."""
    if not (game.off or modes.LEFT_OUT):
        return text

    def is_absent(part: str) -> bool:
        for mode in modes.LEFT_OUT:
            if re.search(rf"(/|help |@mode ){mode}\b|\w,? {mode.title()}\b", part):
                return True
        pointed = (name for name in _POINTER.findall(part) if name[0] in "+@" or part[0] == " ")
        return any(not {name, f"+{name}", f"@{name}"} & known for name in pointed)

    def fit(run: re.Match[str]) -> str:
        if run[0].startswith(" "):
            return "" if is_absent(run[0]) else run[0]
        sentences = _SENTENCE_END.split(run[0].rstrip().replace("\n", " "))
        kept = " ".join(each for each in sentences if not is_absent(each))
        return kept and f"{kept}\n"

    text = re.sub(r"^ .*\n?|(?:^\S.*\n?)+", fit, text, flags=re.MULTILINE)
    return re.sub(r"\n{3,}", "\n\n", text).strip("\n")
