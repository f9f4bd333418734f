"""The one lookup order for a line, typed or queued.

1. A prefix, such as " or &.
2. An exit here.
3. The commands of the dialect's own server, whole or abbreviated, and standard attributes.
4. Channel shortcuts, and zone and global exits.
5. $-commands: close by, then in zones, then in the master room.
6. Every other command of ours, and combat orders.

`precedence` says whose $-commands can take the place of one of ours.
An order that gives way, such as throw, is guarded only for someone who is in a fight.
On a map, an order that names a tile comes before a usual command of the same name, such as move.
In a mission every order does, and so do select, next, end and hint.
Features fill in exits and orders through `slots`, and step 4 through `extensions.UNMATCHED`.
"""

from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

from commands.core import (
    command_table,
    extensions,
    hearing,
    hooking,
    patterns,
    precedence,
    restrictions,
    slots,
    words,
)
from commands.core.call import DENIED, NOEVAL, Call, Refusal
from commands.core.mux_switches import spelled_out
from commands.core.registry import PREFIXES, SHORTEST_ABBREVIATION, Command
from mush import tasks
from mush.game.timings import SLOW
from mush.names import suggestion, which
from mush.text import plain
from mush.world import attributes, permissions
from mush.world.objects import Obj
from mush.world.session import Session
from softcode_compat.frame import Frame
from softcode_compat.scanning import split, unbraced

if TYPE_CHECKING:
    from commands.core.mush import Mush

HUH = 'Huh?  (Type "help" for help.)'
PAUSED = "The game is paused because it cannot save. You can still talk and look."

_NO_SWITCHES: frozenset[str] = frozenset()


def run(game: "Mush", frame: Frame, line: str, session: Session | None) -> None:
    actor, line = game.world.objects[frame.executor], line.strip(" ")
    if session is None and line.startswith("{"):
        game.runner.run_actions(frame, unbraced(line, mux=game.mux))
    elif line:
        if "VERBOSE" in actor.flags:
            _show_to_owner(game, actor, line)
        frame.typed = "" if session is None else line
        if game.mux and session is not None and "  " in line and game.engine.rules.space_compress:
            line = " ".join(filter(None, line.split(" ")))
        frame.command, frame.callee = line, None
        try:
            _Line(game, frame, actor, session).run(line)
        except hooking.REFUSALS as refusal:
            hearing.notify(game, actor, str(refusal), actor)


def _show_to_owner(game: "Mush", actor: Obj, line: str) -> None:
    who = actor.name if game.mux else actor.ref
    game.sessions.tell(permissions.owner_of(game, actor), f"{who}] {line}")


class _Line:
    __slots__ = ("actor", "frame", "game", "session", "switches")

    def __init__(self, game: "Mush", frame: Frame, actor: Obj, session: Session | None) -> None:
        self.game, self.frame, self.actor, self.session = game, frame, actor, session
        self.switches = _NO_SWITCHES

    def run(self, line: str) -> None:
        try:
            self.dispatch(line)
        except hooking.Ignored as ignored:  # It is left to the $-commands.
            text = str(ignored) or self._evaluate(f"x {line}")[2:]
            if self.game.paused or not patterns.run_commands(self.game, self.actor, plain(text)):
                self._fail(Refusal(HUH), plain(text))

    def _fail(self, huh: Exception, line: str) -> None:
        def refuse() -> None:
            raise huh

        hooking.perform(self.game, self.frame, command_table.HUH, line, refuse)

    def dispatch(self, line: str) -> None:
        game = self.game
        if line[0] == "]" and line[1:].strip():
            self.switches, line = frozenset((NOEVAL,)), line[1:].lstrip()
        prefixed = PREFIXES.get(line[0])
        if prefixed is not None and self._exists(line[0]):
            self._call(game.commands[prefixed], [], line[2 if line[:2] == "\\\\" else 1 :], line[0])
            return
        way_out = slots.FIND_EXIT.ask(game, self.actor.location, line)
        if way_out and game.runner.overtaking():
            self._wait()
            way_out = slots.FIND_EXIT.ask(game, self.actor.location, line)
        if way_out and self._exists("go"):
            self._require_running()
            take = partial(slots.TAKE_EXIT.ask, game, self.actor, way_out)
            if not hooking.perform(game, self.frame, "goto", line, take):
                raise hooking.Ignored
            return
        if "=" in line and slots.IS_POSED_ORDER.ask(game, self.frame, self.actor, line):
            if not extensions.UNMATCHED.claimed(game, self.frame, line):
                self._unusual(None, "", [], plain(words.with_pose(game, self.frame, line)), line)
            return
        head, _, rest = line.partition(" ")
        if computed := "[" in head or "%" in head:
            if extensions.UNMATCHED.claimed(game, self.frame, line):  # Such as -%r in a draft.
                return
            head, *more = split(line, " ", 1, mux=game.mux)
            head, rest = self._evaluate(head), "".join(more)
        name, *switches = plain(head).lower().split("/")
        if switches and (longer := f"{name}/{switches[0]}") in game.commands:  # As +combat/log.
            name, switches = longer, switches[1:]
        command = game.commands.get(name) or self._abbreviated(name, "@")
        if command is not None and command.mux_only and command.yields(head, game.mux):
            command = None
        if command is not None and slots.ORDER_COMES_FIRST.ask(game, self.actor, name, rest):
            command = None
        if game.mux and rest and slots.IS_CHANNEL_ALIAS.ask(game, self.actor, head):
            command = None  # An imported alias may be a command's word, such as p.
        if slots.NEEDS_NO_PLUS.ask(game, self.actor, name):
            self._call(game.commands[f"+{name}"], switches, rest.strip())
            return
        if command is not None and not command.ours and not self._exists(command.name):
            command = None
        if command is not None and not command.ours:
            real = precedence.is_real(name, command, game.mux) or name in game.table.words
            if real or not self._gave_way(command, head, rest):
                self._call(command, switches, rest.lstrip(" "), name)
        elif (
            name[:1] == "@"
            and (standard := attributes.standard_named(name[1:]))
            and self._exists(f"@{standard.lower()}")
        ):
            self._call(
                game.commands["&"], [], f"{standard} {rest.lstrip(' ')}", f"@{standard.lower()}"
            )
        elif computed or not extensions.UNMATCHED.claimed(game, self.frame, line):
            if own := self._taking_prose(command or self._abbreviated(name, "+"), line):
                self._call(own, switches, rest.strip(" "), name)
                return
            ours = command is not None and "{" in rest
            ours = ours and not patterns.commands_for(game, self.actor, line)
            rest = self._evaluate_rest(rest, keep_braces=ours)
            self._unusual(command, name, switches, plain(head + rest), line)

    def _taking_prose(self, command: Command | None, line: str) -> Command | None:
        """The command, if it is to get the line as typed. A $-command would need it evaluated."""
        if command is None or not command.prose or not words.are_kept(self.game, self.frame):
            return None
        free = self._exists(command.name) and not patterns.any_command(self.game, self.actor, line)
        return command if free else None

    def _gave_way(self, command: Command, head: str, rest: str) -> bool:
        """Whether step 4 or 5 took the line. It is evaluated only for a $-command that fits."""
        game, actor, raw = self.game, self.actor, f"{head} {rest}".rstrip(" ")
        if game.paused or precedence.is_login(game, command, rest):
            return False
        if extensions.UNMATCHED.claimed(game, self.frame, raw):
            return True
        trust = precedence.trust(game, actor, command)
        if not (found := patterns.commands_for(game, actor, raw, trust)):
            return False
        if rest and (line := plain(head + self._evaluate_rest(rest))) != raw:
            found = patterns.commands_for(game, actor, line, trust, raw) or found
        for hit in found:
            patterns.run(game, hit, actor)
        return True

    def _exists(self, name: str) -> bool:
        return restrictions.exists_for(self.game, self.actor, name)

    def _evaluate(self, text: str) -> str:
        return text if self.switches else self.game.engine.evaluate(text, self.frame, command=True)

    def _evaluate_rest(self, rest: str, keep_braces: bool = False) -> str:
        """With its leading space. TinyMUX drops one level of braces before it tries $-commands."""
        if not rest or self.switches:
            return f" {rest}" if rest else ""
        whole = keep_braces or not self.game.mux
        return self.game.engine.evaluate(f"x {rest}", self.frame, whole)[1:]

    def _unusual(
        self, command: Command | None, name: str, switches: list[str], line: str, raw: str
    ) -> None:
        """The line has been evaluated, and must not be again. `raw` is as it came."""
        game, actor = self.game, self.actor
        ordering = slots.IS_ORDER.ask(game, actor, line)
        guarded = ordering and slots.IS_GUARDED_ORDER.ask(game, actor, line)
        trust = precedence.trust(game, actor, command, guarded)
        if not game.paused and patterns.run_commands(game, actor, line, trust, raw):
            return
        if ordering:
            self._require_running(to_fight=True)
            began = perf_counter()
            if not game.table.rules:
                slots.GIVE_ORDER.ask(game, actor, line)
            else:
                verb, order = slots.ORDER_NAME.ask(game, actor, line)
                give = partial(slots.GIVE_ORDER.ask, game, actor, line)
                if not hooking.perform(game, self.frame, command_table.ORDER + verb, order, give):
                    raise hooking.Ignored(line)
            if (seconds := perf_counter() - began) > SLOW:
                game.services.timings.note_slow("(combat order)", seconds)
        elif (command := command or self._abbreviated(name, "+")) and self._exists(command.name):
            if switches and self._is_the_games(command, switches[0], line):
                self._fail(Refusal(own_huh(game, actor, line) or HUH), line)
                return
            self.switches = frozenset((NOEVAL,))
            self._call(command, switches, line.partition(" ")[2].strip(), name)
        else:
            self._require_running(to_fight=True)
            own = own_huh(game, actor, line)
            self._fail(self._huh(name) if own is None else Refusal(own), line)

    def _is_the_games(self, command: Command, switch: str, line: str) -> bool:
        """Whether ours lacks the switch, and a $-command that is locked to the actor has it."""
        known = any(own.startswith(switch) for own in (*command.switches, NOEVAL))
        return not known and patterns.any_command(self.game, self.actor, line)

    def _usable(self) -> dict[str, Command]:
        return {word: c for word, c in self.game.commands.items() if c.is_open_to(self.actor)}

    def _starting(self, name: str) -> set[Command]:
        if len(name) < SHORTEST_ABBREVIATION or name[0] not in "@+":
            return set()
        alike = self.game.commands_by_start.get(name[:SHORTEST_ABBREVIATION], ())
        return {c for word, c in alike if word.startswith(name) and c.is_open_to(self.actor)}

    def _abbreviated(self, name: str, sign: str) -> Command | None:
        if not name.startswith(sign) or (sign == "@" and attributes.standard_named(name[1:])):
            return None
        found = self._starting(name)
        return found.pop() if len(found) == 1 else None

    def _huh(self, name: str) -> Exception:
        found = self._starting(name)
        if self.session is None or len(found) == 1 or name in self.game.commands:  # As by @icmd.
            return Refusal(HUH)
        if patterns.has_own_commands(self.game, self.actor):  # A guess would overlook those.
            return Refusal(HUH)
        if found:
            return which([command.name for command in found])
        exits = [alias for way in self.game.world.exits(self.actor.location) for alias in way.names]
        known = [*self._usable(), *self.game.fighters.mode_around(self.actor).verbs, *exits]
        return Refusal(HUH + suggestion(name, known))

    def _wait(self, to_fight: bool = False) -> None:
        """For long work that is ahead of this line, and which may destroy the actor."""
        tasks.wait_for_turn(to_fight)
        if self.actor.id not in self.game.world.objects:
            raise Refusal("")

    def _require_running(self, to_fight: bool = False) -> None:
        self._wait(to_fight)
        if self.game.paused:
            raise Refusal(PAUSED)

    def _call(self, command: Command, typed: list[str], text: str, word: str = "") -> None:
        table = self.game.table
        if word in table.words:
            if command.name == "&" and (key := table.words[word][0])[0] == "@":
                text = f"{key[1:]} {text}"  # An alias of a command such as @describe.
            typed = [*table.implied.get(word, ()), *typed]
        if table.rules and (key := table.key_of(word, command)) in table.rules:
            self._call_hooked(command, typed, text, key)
            return
        self._require_rights(command)
        switches = self.switches | self._switches(command, typed) if typed else self.switches
        self._timed(Call(self.game, self.frame, self.actor, self.session, command, switches, text))

    def _call_hooked(self, command: Command, typed: list[str], text: str, key: str) -> None:
        if self.game.table.rules[key].disabled:
            raise Refusal(HUH) if command.name in command_table.TAKE_PASSWORD else hooking.Ignored()
        self._require_rights(command)
        switches, bad_switch = self.switches, None
        try:
            switches |= self._switches(command, typed)
        except Refusal as refusal:
            bad_switch = refusal
        who = self.game, self.frame, self.actor, self.session
        call = hooking.HookedCall(*who, command, switches, text)
        if key == "attrib_set":
            typed = [text.partition(" ")[0].upper()]
        hooking.run(call, key, typed, bad_switch, lambda: self._timed(call))

    def _require_rights(self, command: Command) -> None:
        if not command.harmless:
            self._wait()
        if not command.is_open_to(self.actor):
            raise Refusal(DENIED)
        restrictions.require_standing(self.game, self.actor, command)
        if self.game.paused and not command.harmless:
            raise Refusal(PAUSED)

    def _switches(self, command: Command, typed: list[str]) -> set[str]:
        if command.mux_switch and self.game.mux:
            typed = [command.mux_switch(switch) or switch for switch in typed]
        return {_switch(command, switch, self.game.mux) for switch in typed}

    def _timed(self, call: Call) -> None:
        command, began = call.command, perf_counter()
        try:
            command.run(call)
        finally:
            if (seconds := perf_counter() - began) > SLOW:
                self.game.services.timings.note_slow(command.name, seconds)


def own_huh(game: "Mush", actor: Obj, line: str) -> str | None:
    """A TinyMUX game's own answer to an unknown command, if it has one."""
    obj = game.options.obj("global_error_obj") if game.mux else None
    return None if obj is None else game.evaluate_attribute(obj, "VA", actor, (line,))


def _switch(command: Command, typed: str, mux: bool) -> str:
    if typed in command.switches or typed == NOEVAL:
        return typed
    if f"{typed.partition(':')[0]}:" in command.switches:  # As in @lock/user:anything.
        return typed
    if mux and (whole := spelled_out(command.name, typed)) and whole in (*command.switches, NOEVAL):
        return whole
    found = [switch for switch in command.switches if typed and switch.startswith(typed)]
    # Of /enter and /enterlock, /ent means the first.
    found = [switch for switch in found if switch.removesuffix("lock") not in {*found} - {switch}]
    if len(found) != 1:
        raise Refusal(f"{command.name} has no switch /{typed[:20]}. See: help {command.name}")
    return found[0]
