"""Queue entries that run a password command, and so are never stored."""

import logging
import re
from collections.abc import Iterator

from commands.code.actions import without_pattern
from commands.core.mush import Mush
from commands.core.registry import Command
from commands.mail.office import Letter, PostOffice
from mush.world import attributes
from mush.world.objects import Obj
from softcode_compat.queue import Entry
from softcode_compat.scanning import split, unbraced

log = logging.getLogger(__name__)

_TAKE_PASSWORD = {"@password", "@newpassword", "@pcreate"}
_RUN_ATTRIBUTE = {"@trigger", "@include"}
_RUN_RIGHT_SIDE = {"@wait", "@dolist", "@force", "@break", "@assert", "@halt"}
_RUN_BRANCH = {"@switch", "@select", "@if", "@ifelse", "@skip"}
_PASSWORD_FUNCTION = re.compile(r"\b(checkpass|pcreate)[(,]", re.IGNORECASE)
_CALLED = re.compile(r"\( *(?:([^\s(),/]*)/)?([^\s(),/\[\]]+) *,")  # As in u(#5/FN,%0).
_MOST_LISTS = 200  # For one entry, however deeply its code nests.


def password_command(game: Mush, entry: Entry) -> str | None:
    """The password command that it runs, itself or in an attribute to which it may pass text."""
    world, seen = game.world, set()
    lists = [(world.get(entry.executor), entry.actions)]
    for obj, actions in lists:  # It grows by each list that one runs.
        if function := _password_function(game, obj, actions):
            return function
        for name, left, right in _commands(game, actions):
            if name in _TAKE_PASSWORD:
                return name
            inner, runner = [], obj
            if name in _RUN_RIGHT_SIDE:
                inner = [right]
            elif name in _RUN_BRANCH:
                inner = split(right, ",", mux=game.mux)
            elif name in _RUN_ATTRIBUTE and (right or entry.values()):
                where, _, attribute = left.strip().upper().partition("/")
                if (runner := world.by_ref(where) or obj) and (runner, attribute) not in seen:
                    seen.add((runner, attribute))
                    inner = [without_pattern(attributes.value(world, runner, attribute) or "")]
            if len(lists) < _MOST_LISTS:
                lists += [(runner, text) for text in inner]
    return None


def _password_function(game: Mush, obj: Obj | None, code: str) -> str | None:
    """The password function that the code calls, itself or in an attribute that it gives text."""
    world, seen, texts = game.world, set(), [(obj, code)]
    for runner, text in texts:
        if found := _PASSWORD_FUNCTION.search(text):
            return f"{found[1].lower()}()"
        for where, name in _CALLED.findall(text.upper()):
            holder = world.by_ref(where) or runner
            if holder and (holder, name) not in seen and len(texts) < _MOST_LISTS:
                seen.add((holder, name))
                if called := attributes.value(world, holder, name):
                    texts.append((holder, called))
    return None


def _commands(game: Mush, actions: str) -> Iterator[tuple[str, str, str]]:
    """The full name and the two sides of each @command that a line may start with."""
    for line in split(unbraced(actions, mux=game.mux), ";", mux=game.mux):
        if (line := line.lstrip(" ]")).startswith("{"):
            yield "@wait", "", line  # A group runs as a list does.
        elif line.startswith("@"):
            head, _, rest = line.partition(" ")
            left, *right = split(rest, "=", 1, mux=game.mux)
            for command in _meant(game, head.lower().partition("/")[0]):
                yield command.name, left, "".join(right)


def _meant(game: Mush, word: str) -> set[Command]:
    if word in game.commands:
        return {game.commands[word]}
    return {each for name, each in game.commands.items() if word[2:] and name.startswith(word)}


def report_dropped(game: Mush, entry: Entry, command: str) -> None:
    """Log it, and tell its owner by mail, since they may not be connected."""
    what = f"Queue entry {entry.pid} of #{entry.executor} was dropped at the restart"
    log.warning("%s: it runs %s", what, command)
    if (owner := game.world.get(entry.owner)) is not None:
        text = f"{what}: it runs {command}, and a password is never stored."
        subject, now = "A queued command was dropped", game.services.now()
        letter = Letter("", owner.id, game.settings.game.name, owner.name, now, subject, text)
        game.part(PostOffice).deliver(letter, owner.id, owner.id)
        game.sessions.tell(owner, text)
