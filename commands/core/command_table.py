"""What a game has changed about its commands: aliases, additions, restrictions and hooks.

The old server's configuration lines (see `keep`) are applied at each start. What commands change
afterwards lasts until the game stops, as on the old servers, where a STARTUP does it again.
"""

import logging
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import attrs

from commands.core import access, precedence
from commands.core.call import DENIED, Call, Refusal
from commands.core.registry import PREFIXES, Command
from mush.world import attributes, locks
from mush.world.objects import GOD, Obj
from mush.world.world import World

if TYPE_CHECKING:
    from commands.core.mush import Mush

log = logging.getLogger(__name__)

CONFIGURED = "command_lines"  # A note of the world's: lines such as "restrict_command @dig admin".
DIRECTIVES = (
    *("restrict_command", "command_alias", "add_command", "hook_command"),
    *("access", "alias", "hook_cmd"),
)
ORDER = "order:"  # Before a verb, it is the key of a combat order.
HUH, UNIMPLEMENTED = "huh_command", "unimplemented_command"
PENN_HOOKS = ("before", "after", "ignore", "override", "extend")
MUX_HOOKS = ("before", "after", "permit", "ignore", "igswitch", "fail", "args")
TAKE_PASSWORD = frozenset(("@password", "@newpassword", "@pcreate", "connect", "create"))
NO_SUCH = "No such command."

_RUNNING = "command_table"  # A note, which only a reboot reads.
_MOST = 2000
_NAME = re.compile(r"(?![\":;\\\]#}&\[])(?=.*[a-z])[!-.0-~]{1,64}")
# The old servers' names for our commands, and our aliases that are commands of their own there.
_THEIR_NAMES = {"go": "goto", "@if": "@ifelse"}
_APART = frozenset(("@recycle", "@unrecycle", "@squota"))


@attrs.frozen
class Hook:
    obj: int
    attribute: str = ""  # With none, each $-command of the object is tried.
    how: tuple[str, ...] = attrs.field(default=(), converter=tuple[str, ...])  # Such as inline.


@attrs.define
class Rule:
    """All that has been changed about one command."""

    disabled: bool = False
    lock: str = ""
    message: str = ""  # For whoever fails the lock.
    access: list[str] = attrs.field(factory=list)  # See `access`.
    switch_access: dict[str, list[str]] = attrs.field(factory=dict)
    hooks: dict[str, Hook] = attrs.field(factory=dict)  # PennMUSH's.
    mask: list[str] = attrs.field(factory=list)  # TinyMUX's hooks.
    added: list[str] = attrs.field(factory=list)  # What @addcommand named, as #5/ATTRIBUTE.
    parsing: list[str] | None = None  # Such as eqsplit, if @command/add made it.


def keep(world: World, lines: Iterable[str]) -> None:
    """Store configuration lines, each starting with one of `DIRECTIVES`, for every later start."""
    world.set_note(CONFIGURED, [*world.note(CONFIGURED, []), *lines])


def _unimplemented(call: Call) -> None:
    """This game's own command."""
    raise Refusal("This command has not been implemented.")


class CommandTable:
    """A command's key is its lower-case name on the old server, which its aliases share."""

    def __init__(self, game: "Mush") -> None:
        self._game = game
        self._built_in = game.commands
        self.rules: dict[str, Rule] = {}
        self.words: dict[str, tuple[str, str]] = {}  # New words: the key, and the built-in's name.
        self.implied: dict[str, list[str]] = {}  # The switches that go with an alias.
        for line in game.world.note(CONFIGURED, []):
            try:
                self.apply(line)
            except (Refusal, locks.BadKey) as error:
                log.warning("the configuration line %r was passed over: %s", line, error)

    # Names

    def key_of(self, word: str, command: Command) -> str:
        if word in self.words:
            return self.words[word][0]
        if word in _APART or (word in PREFIXES and self._game.mux):
            return word
        if command.name == "&":
            return word if self._game.mux else "attrib_set"
        return _THEIR_NAMES.get(command.name, command.name.lower())

    def find(self, typed: str) -> str | None:
        """The key of the command or combat order that a word names."""
        game, word = self._game, typed.strip().lower().replace("\\\\", "\\")
        if command := game.commands.get(PREFIXES.get(word, word)):
            return self.key_of(word, command)
        if word in (HUH, UNIMPLEMENTED, "attrib_set", "warn_on_missing") and not game.mux:
            return word
        if game.mux and word[:1] == "@" and (standard := attributes.standard_named(word[1:])):
            return f"@{standard.lower()}"
        for mode in dict.fromkeys(
            (game.mode, *(f.mode for f in game.fighters.room_fights.values()))
        ):
            if verb := mode.verbs.get(word.removeprefix(ORDER)):
                return ORDER + verb.name.lower()
        if word.startswith(ORDER) and _NAME.fullmatch(word):  # It may be another mode's.
            return word
        starting = (w for w in game.commands if word[1:] and w.startswith(word))
        found = {self.key_of(w, game.commands[w]) for w in starting}
        return found.pop() if len(found) == 1 else None

    def require(self, typed: str, otherwise: str = NO_SUCH) -> str:
        if (key := self.find(typed)) is None:
            raise Refusal(otherwise)
        return key

    def command_of(self, key: str) -> Command | None:
        return self._game.commands.get("&" if key == "attrib_set" else key)

    def is_name(self, word: str) -> bool:
        return bool(_NAME.fullmatch(word))

    def is_free(self, word: str) -> bool:
        """Whether it may be the name of a new command."""
        taken = word in self.words or word in self.rules or word in (HUH, UNIMPLEMENTED)
        real = word in self._game.commands and word in precedence.real_words(self._game.mux)
        return self.is_name(word) and not (taken or real or word in TAKE_PASSWORD)

    # Changes. Whoever makes one while the game runs then calls `save`.

    def rule(self, key: str) -> Rule:
        if key not in self.rules and len(self.rules) >= _MOST:
            raise Refusal(f"At most {_MOST} commands can be changed.")
        return self.rules.setdefault(key, Rule())

    def name(self, word: str, key: str, built_in: str = "") -> None:
        """Make a word run a built-in command, or else nothing, under the rule of this key."""
        if len(self.words) >= _MOST:
            raise Refusal(f"At most {_MOST} commands and aliases can be added.")
        if self._game.commands is self._built_in:
            self._game.commands = dict(self._built_in)
        assert isinstance(self._game.commands, dict)
        empty = Command(key, _unimplemented, "", (), (), False, True, added=True)
        self._game.commands[word] = self._built_in.get(built_in, empty)
        self.words[word] = key, built_in
        self._game.index_commands()

    def unname(self, word: str) -> None:
        assert isinstance(self._game.commands, dict)
        del self.words[word], self._game.commands[word]
        if word in self._built_in:
            self._game.commands[word] = self._built_in[word]
        self._game.index_commands()

    def _built_in_name(self, key: str) -> str:
        command = self.command_of(key)
        if command is None or key in PREFIXES:
            raise Refusal(NO_SUCH)
        return "" if command.added else command.name.lower()

    def alias(self, original: str, word: str) -> None:
        key = self.require(original, "Unable to set alias.")
        if self.find(word) == key and (word in self._game.commands or not self.command_of(key)):
            return
        if not self.is_free(word):
            raise Refusal("Unable to set alias.")
        sets_attribute = key[0] == "@" and self.command_of(key) is None
        self.name(word, key, "&" if sets_attribute else self._built_in_name(key))

    def clone(self, key: str, word: str) -> None:
        if (built_in := self._built_in_name(key)) in TAKE_PASSWORD:
            raise Refusal("A command that takes a password cannot be cloned.")
        self.name(word, word, built_in)
        self.rule(word)
        self.rules[word] = _restored(attrs.asdict(self.rules.get(key, Rule())))

    def add(self, word: str, parsing: Iterable[str]) -> None:
        if not self.is_free(word):
            raise Refusal("Bad command name.")
        self.rule(word).parsing = sorted(parsing)
        self.name(word, word)

    def restrict(self, key: str, restriction: str, who: Obj | None = None) -> None:
        """By a lock or by PennMUSH's words, then perhaps a " and the message of refusal."""
        text, quote, message = restriction.partition('"')
        rule = self.rule(key)
        rule.lock, rule.access = access.read(self._game, who, text, rule.access)
        if "nobody" in rule.access:
            rule.access.remove("nobody")
            rule.disabled = key != "@command"
        if quote:
            rule.message = message.strip()

    def hookable(self, key: str) -> Rule:
        command = self.command_of(key)
        if command and command.name in TAKE_PASSWORD:
            raise Refusal("Hooks not allowed with that command.")
        return self.rule(key)

    def apply(self, line: str) -> None:
        """Carry out one line of an old server's configuration, or refuse it."""
        directive, name, rest = (*line.split(None, 2), "", "", "")[:3]
        name, words = name.lower(), rest.lower().split()
        match directive.lower():
            case "restrict_command":
                self.restrict(self.require(name), rest)
            case "command_alias":
                self.alias(name, rest.strip().lower())
            case "alias":
                self._configure_alias(name, *rest.strip().lower().split("/"))
            case "add_command":
                self.add(name, words)
            case "access":
                name, _, switch = name.partition("/")
                rule = self.rule(self.require(name))
                if switch:
                    held = rule.switch_access.get(switch, [])
                    rule.switch_access[switch] = access.amended(held, words)
                else:
                    rule.access = access.amended(rule.access, words)
            case "hook_cmd":
                rule = self.hookable(self.require(name))
                rule.mask = access.amended(rule.mask, words, MUX_HOOKS)
            case "hook_command":
                self._configure_hook(self.hookable(self.require(name)), *words[:2])
            case _:
                raise Refusal(f"{directive[:40]} says nothing about commands.")

    def _configure_alias(self, word: str, original: str, *switches: str) -> None:
        if word in self._built_in and not self.is_free(word):
            return  # The old server's stock aliases are built in here.
        self.alias(original, word)
        if word in self.words and (implied := [*self.implied.get(original, ()), *switches]):
            self.implied[word] = implied

    def _configure_hook(self, rule: Rule, kind: str = "", target: str = "") -> None:
        (kind, *how), (ref, _, attribute) = kind.split("/"), target.partition("/")
        obj = self._game.world.by_ref(f"#{ref.removeprefix('#')}")
        if kind not in PENN_HOOKS or (target and obj is None):
            raise Refusal("Invalid hook object.")
        if obj is None:
            rule.hooks.pop(kind, None)
        else:
            rule.hooks[kind] = Hook(obj.id, attribute.upper(), ("inline",) if how else ())

    def save(self) -> None:
        rules = {key: attrs.asdict(rule) for key, rule in self.rules.items()}
        saved = {"rules": rules, "words": dict(self.words), "implied": dict(self.implied)}
        self._game.world.set_note(_RUNNING, saved)

    def started(self) -> None:
        """After a reboot, go on as before it."""
        if (saved := self._game.world.note(_RUNNING)) and self._game.rebooted:
            self.rules = {key: _restored(rule) for key, rule in saved["rules"].items()}
            self._game.commands, self.words, self.implied = self._built_in, {}, saved["implied"]
            for word, (key, built_in) in saved["words"].items():
                self.name(word, key, built_in)
        elif saved:
            self.save()

    # Rights

    def refusal(self, key: str, actor: Obj, switches: Iterable[str] = ()) -> str | None:
        """Why they may not use it, if they may not."""
        game = self._game
        if (rule := self.rules.get(key)) is None:
            return None
        if rule.disabled:
            return DENIED
        asked = [held for name, held in rule.switch_access.items() if name in switches]
        if game.mux and not all(access.admits(game, actor, each) for each in (rule.access, *asked)):
            return DENIED
        if rule.lock and not locks.opens(game, actor, actor, locks.parse(rule.lock)):
            return rule.message or DENIED
        return None

    def require_first_wizard(self, call: Call) -> None:
        """TinyMUX keeps some commands for #1, unless an `access` line gives them to wizards."""
        held = self.rules.get(call.command.name, Rule()).access
        if call.actor.id != GOD and not ("wizard" in held and call.actor.is_wizard):
            raise Refusal(DENIED)


def _restored(stored: dict[str, Any]) -> Rule:
    return Rule(**{**stored, "hooks": {k: Hook(**hook) for k, hook in stored["hooks"].items()}})
