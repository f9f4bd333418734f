"""A game's own help and news files, each read by a command of its name."""

import enum
import json
import re

import attrs

from commands.account.screens import screen
from commands.core import extensions, hearing, restrictions
from commands.core.call import DENIED, Call, Refusal
from commands.core.mush import Mush
from commands.core.registry import command
from mush.text import paint, plain
from mush.world import permissions
from mush.world.objects import GOD, Obj
from mush.world.saved import Contents
from softcode_compat import wildcards
from softcode_compat.frame import Frame

_RECORD = "help_file"
_NAME = re.compile(r"[+@]?[a-z][a-z0-9_.-]{0,30}")
_BETWEEN_WORDS = re.compile(r"(?<=\S)(?=\s)|(?<=[^\s0-9])(?=[0-9])")
_LONGEST_TOPIC = 200


class Readers(enum.StrEnum):
    ALL = "all"
    STAFF = "staff"
    ADMIN = "admin"
    WIZARD = "wizard"
    GOD = "god"


@attrs.define
class HelpFile:
    topics: dict[str, int] = attrs.Factory(dict)  # An index into `texts`, by name as written.
    texts: list[str] = attrs.Factory(list)
    readers: str = Readers.ALL
    evaluated: bool = False  # Each line is softcode, which TinyMUX runs as the reader.

    def is_open_to(self, who: Obj) -> bool:
        admin = permissions.is_privileged(who)
        return {
            Readers.ALL: True,
            Readers.STAFF: admin or "STAFF" in who.flags,
            Readers.ADMIN: admin,
            Readers.WIZARD: who.is_wizard,
            Readers.GOD: who.id == GOD,
        }[Readers(self.readers)]

    def named(self, wanted: str) -> str | None:
        wanted = wanted.lower()
        return next((topic for topic in self.topics if topic.lower() == wanted), None)

    def starting(self, wanted: str, mux: bool) -> str | None:
        """TinyMUX takes the first in the file, and PennMUSH the first in the alphabet."""
        found = [topic for topic in self.topics if topic.lower().startswith(wanted.lower())]
        return self.named(wanted) or next(
            iter(found if mux else sorted(found, key=str.lower)), None
        )

    def matching(self, game: Mush, pattern: str) -> list[str]:
        found = []
        for topic in self.topics:
            game.runner.check()
            found += [topic] if wildcards.matches(pattern, topic) else []
        return sorted(found, key=str.lower)

    def text(self, frame: Frame, topic: str) -> str:
        text = self.texts[self.topics[topic]]
        if not self.evaluated:
            return text
        # A leading % or a run of spaces is kept, and a word before a ( is no call.
        lines = (re.sub(r"^| (?= )| $|(?<=^) ", _kept, line) for line in text.split("\n"))
        return "\n".join(frame.engine.evaluate(line, frame) for line in lines)


def _kept(found: re.Match[str]) -> str:
    return "%b" if found[0] else "[null(0)]"


@extensions.part
class HelpFiles:
    """Each is one record, parsed only when it is first wanted."""

    def __init__(self, game: Mush, contents: Contents) -> None:
        self._changes = game.world.changes
        self.files: dict[str, str | HelpFile] = dict(contents.records.get(_RECORD, {}))

    def get(self, name: str) -> HelpFile | None:
        if isinstance(file := self.files.get(name), str):
            file = self.files[name] = HelpFile(**json.loads(file))
        return file

    def save(self, name: str, file: HelpFile) -> None:
        """One with no topics is removed."""
        self.files[name] = file
        if not file.topics:
            del self.files[name]
        self._changes.record(_RECORD, name, lambda: attrs.asdict(file) if file.topics else None)


def answer(game: Mush, frame: Frame, name: str, file: HelpFile, wanted: str) -> str:
    """What the file's command says when asked for a topic."""
    if not file.is_open_to(game.world.objects[frame.executor]):
        raise Refusal(DENIED)
    if not (wanted := plain(wanted).strip()[:_LONGEST_TOPIC]):
        wanted = name if not game.mux and file.starting(name, False) else "help"
    topic = file.starting(wanted, game.mux)
    if topic is None:
        loose = not (game.mux or wildcards.is_wild(wanted))
        found = file.matching(game, _BETWEEN_WORDS.sub("*", wanted) if loose else wanted)
        if not found and game.mux:
            return f"No entry for '{wanted.lower()}'."
        if not found:
            return f"No entry for '{wanted}'" if loose else _none_matching(wanted)
        if game.mux:
            names = "".join(f"{each.lower()}  " for each in found)
            return f"Here are the entries which match '{wanted.lower()}':\n{names}"
        if len(found) > 1:
            return f"Here are the entries which match '{wanted}':\n{', '.join(found)}"
        (topic,) = found
    text = file.text(frame, topic)
    return text if game.mux else f"{paint(topic, 'bold')}\n{text}"


def _none_matching(pattern: str) -> str:
    return f"No entries matching '{pattern}' were found."


@extensions.UNMATCHED
def _read(game: Mush, frame: Frame, line: str) -> bool:
    name, _, wanted = line.partition(" ")
    actor = game.world.objects[frame.executor]
    file = game.part(HelpFiles).get(name := name.lower())
    text = screen(game, name, actor) if name in ("news", "terms") and not file else ""
    if not (file or text) or not restrictions.exists_for(game, actor, name):
        return False
    hearing.notify(game, actor, answer(game, frame, name, file, wanted) if file else text, actor)
    return True


@command("@helpfile", "[<file>/<topic>=[<text>]]", wizard=True)
def edit(call: Call) -> None:
    """List the game's own help and news files, or write a topic in one. No text removes it.

    A file is read by a command of its name: after @helpfile news/rules=Be kind., anyone can type
    news rules. The topic called help is shown when none is asked for.
    """
    game, files = call.game, call.game.part(HelpFiles)
    if not call.raw:
        held = [(name, file) for name in sorted(files.files) if (file := files.get(name))]
        lines = [f"{name}: {len(file.topics)} topics, for {file.readers}" for name, file in held]
        call.show(lines or ["The game has no help files of its own."])
        return
    name, _, topic = (part.strip() for part in plain(call.left).partition("/"))
    name = name.lower()
    if call.raw_right is None or not 0 < len(topic) <= _LONGEST_TOPIC or not _NAME.fullmatch(name):
        raise call.misused()
    if name in game.commands and name not in ("help", "+help", *files.files):
        raise Refusal(f"{name} is a command already. Choose another name.")
    file = files.get(name) or HelpFile()
    if not file.is_open_to(call.actor):
        raise Refusal(DENIED)
    topic = file.named(topic) or topic
    if not call.right:
        if file.topics.pop(topic, None) is None:
            raise Refusal(f"{name} has no topic {topic}.")
    elif topic in file.topics:
        file.texts[file.topics[topic]] = call.right
    else:
        file.topics[topic] = len(file.texts)
        file.texts.append(call.right)
    files.save(name, file)
    game.audit(call.actor, name, f"@helpfile {name}/{topic} changed")
    call.tell(f"Topic {name}/{topic} {'set' if call.right else 'removed'}.")
