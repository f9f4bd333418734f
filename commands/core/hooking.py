"""Running a command that has a `Rule`: its restrictions, and the softcode that is hooked to it.

Hooks spend the budget of whoever gave the command, so one that runs out of time stops the command.
"""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING

from commands.core import patterns, precedence
from commands.core.call import DENIED, NOEVAL, Break, Call, Refusal
from commands.core.command_table import HUH, ORDER, UNIMPLEMENTED, Hook, Rule
from commands.core.host import routine_of
from commands.core.registry import PREFIXES, Command
from mush.combat.missions.fight import Declined
from mush.engine.order_syntax import BadOrder
from mush.names import NoMatch
from mush.text import plain
from mush.world import attributes, locks
from softcode_compat.frame import Frame
from softcode_compat.functions.registers import localized
from softcode_compat.scanning import split
from softcode_compat.values import truth

if TYPE_CHECKING:
    from commands.core.mush import Mush

REFUSALS = (Refusal, NoMatch, BadOrder, locks.BadKey, Declined, attributes.AttributeRefused)
PARSING = ("eqsplit", "lsargs", "rsargs", "noparse", "rsnoparse")

_SPEECH = frozenset(("say", "pose", "semipose", "@emit", "page", "whisper", "@chat", "@remit"))
_LETTERS = {"before": "B", "after": "A", "permit": "P", "ignore": "I", "fail": "AF", "args": "R"}
_MUX_PREFIXES = {**PREFIXES, ";": "pose", "&": "@set"}


class Ignored(Exception):
    """The command is to be treated as if there were none. It holds the evaluated line, if any."""


class HookedCall(Call):
    """It remembers what was evaluated for the hooks, so that nothing is evaluated twice."""

    __slots__ = ("known",)
    known: dict[str, list[str]]

    def work_out(self, raw: str, whole: bool) -> str:
        if self.command.name in _SPEECH and (whole or raw != self.raw_left):
            value = Call.words(self) if whole else Call.read(self, raw)
        else:
            value = Call.evaluate(self, raw, whole)
        self.known.setdefault(raw.strip(), []).append(value)
        return value

    def _recalled(self, raw: str) -> str | None:
        values = self.known.get(raw.strip())
        return None if not values else values.pop(0) if values[1:] else values[0]

    def evaluate(self, text: str, whole: bool = False) -> str:
        return super().evaluate(text, whole) if (value := self._recalled(text)) is None else value

    def words(self) -> str:
        return super().words() if (value := self._recalled(self.raw)) is None else value

    def read(self, text: str, spare: int = 0) -> str:
        return super().read(text, spare) if (value := self._recalled(text)) is None else value


def parsing_of(game: "Mush", key: str) -> Sequence[str]:
    """How PennMUSH reads the command's arguments: some of `PARSING`."""
    if (rule := game.table.rules.get(key)) and rule.parsing is not None:
        return rule.parsing
    if key.startswith(ORDER):
        return ["eqsplit"]
    name = game.table.words.get(key, ("", ""))[1] or key
    return [how for how, names in precedence.listed("parsing").items() if name in names]


def perform(game: "Mush", frame: Frame, key: str, text: str, work: Callable[[], object]) -> bool:
    """Do work that counts as a command, such as an order. False says that it is to be ignored."""
    if key not in game.table.rules:
        work()
        return True
    command = Command(key, lambda call: None, "", (), (), False, True)
    actor, switches = game.world.objects[frame.executor], list[str]()
    if key.startswith(ORDER):
        head, _, text = text.partition(" ")
        switches = head.split("/")[1:]
    call = HookedCall(game, frame, actor, None, command, frozenset((NOEVAL,)), text)
    try:
        run(call, key, switches, None, work)
    except Ignored:
        return False
    return True


def run(
    call: HookedCall,
    key: str,
    switches: list[str],
    bad_switch: Refusal | None,
    work: Callable[[], object],
) -> None:
    """Do a command's work, if its rule lets it be done. Raises `Ignored`."""
    game, call.known = call.game, {}
    rule = game.table.rules[key]
    if rule.disabled:
        raise Ignored
    if game.mux:
        _run_in_mux(call, key, rule, switches, bad_switch, work)
    elif refusal := game.table.refusal(key, call.actor):
        raise Refusal(refusal)
    elif rule.hooks or (call.command.added and UNIMPLEMENTED in game.table.rules):
        _PennHooks(call, key, switches).run(rule, bad_switch, work)
    elif bad_switch:
        raise bad_switch
    else:
        work()


def _then(call: Call, work: Callable[[], object], after: Callable[[], object]) -> None:
    """The hook that comes after a command follows its refusal too."""
    try:
        work()
    except Break:
        after()
        raise
    except REFUSALS as refusal:
        call.tell(str(refusal))
    after()


class _PennHooks:
    def __init__(self, call: HookedCall, key: str, switches: list[str]) -> None:
        self.call, self.key, self.registers = call, key, dict[str, str]()
        self.named: dict[str, str] = {"ARGS": call.raw} if call.raw else {}
        if switches and key == "attrib_set":
            self.named["SWITCHES"] = switches[0]
        head = "/".join((key.removeprefix(ORDER).upper(), *switches))
        arguments = "" if key == HUH else self._arguments(parsing_of(call.game, key))
        self.line = f"{head} {arguments}" if arguments else head

    def _arguments(self, parsing: Sequence[str]) -> str:
        call, raw = self.call, self.call.raw
        if self.key == "attrib_set":
            raw = raw.partition(" ")[2]
            self.named["ARGS"] = raw
            parsing = ["eqsplit", *(["rsnoparse"] if call.frame.typed else [])]
        left, *right = split(raw, "=", 1, mux=False) if "eqsplit" in parsing else [raw]
        whole, kept = "eqsplit" not in parsing, "noparse" in parsing
        text = self._side("LS", left, "lsargs" in parsing, kept, whole)
        if right:
            self.named["EQUALS"] = "="
            kept = "rsnoparse" in parsing
            text += "=" + self._side("RS", right[0], "rsargs" in parsing, kept, False)
        return text

    def _side(self, name: str, raw: str, listed: bool, kept: bool, whole: bool) -> str:
        parts = [part.strip(" ") for part in (split(raw, ",", mux=False) if listed else [raw])]
        values = parts if kept else [self.call.work_out(p, whole and not listed) for p in parts]
        for number, value in enumerate(values, 1):
            if value and listed:
                self.named |= {f"{name}A{number}": value, f"{name}AC": str(number)}
            elif value:
                self.named[name] = value
        return ",".join(values)

    def run(self, rule: Rule, bad_switch: Refusal | None, work: Callable[[], object]) -> None:
        call, hooks = self.call, rule.hooks
        if not self._evaluate(hooks.get("ignore")):
            raise Ignored(self.line)
        if self._answers(hooks.get("override"), self.line):
            return
        stands_in = self.key in (HUH, UNIMPLEMENTED) and call.raw
        if stands_in and self._answers(hooks.get("override"), f"{self.key.upper()} {call.raw}"):
            return
        if bad_switch:
            if not self._answers(hooks.get("extend"), self.line):
                raise bad_switch
            return
        self._evaluate(hooks.get("before"))
        if call.command.added and UNIMPLEMENTED in call.game.table.rules:
            nothing = work

            def work() -> None:
                perform(call.game, call.frame, UNIMPLEMENTED, call.raw, nothing)

        _then(call, work, lambda: self._evaluate(hooks.get("after")))

    def _evaluate(self, hook: Hook | None) -> bool:
        call, world = self.call, self.call.game.world
        obj = hook and world.get(hook.obj)
        if not (hook and obj and (found := attributes.find(world, obj, hook.attribute))):
            return True
        frame = call.frame.child(obj.id, ())
        frame.enactor, frame.caller = call.actor.id, call.frame.enactor
        frame.registers, frame.named_args, frame.evaluated = self.registers, self.named, self.line
        return truth(frame, frame.evaluate(routine_of(obj, hook.attribute, found[1]).text))

    def _answers(self, hook: Hook | None, line: str) -> bool:
        """Run the hook's $-commands that match, and say whether there were any."""
        call, game = self.call, self.call.game
        if hook is None or (obj := game.world.get(hook.obj)) is None or game.paused:
            return False
        found = patterns.commands_on(game, call.actor, obj, plain(line))
        found = [hit for hit in found if hook.attribute in ("", hit.pattern.name)]
        for hit in found:
            hit = hit._replace(named=self.named | (hit.named or {}))
            if hook.how:
                self._run_now(hit, hook.how, line)
            else:
                patterns.run(game, hit, call.actor)
        return bool(found)

    def _run_now(self, hit: patterns.Hit, how: Sequence[str], line: str) -> None:
        outer = self.call.frame
        frame = outer.child(hit.obj.id, hit.args)
        frame.enactor, frame.named_args, frame.evaluated = outer.executor, hit.named, line
        frame.attribute = f"{hit.obj.ref}/{hit.pattern.name}"
        with localized(frame) if "localize" in how or "inplace" in how else nullcontext():
            if "clearregs" in how or "inplace" in how:
                frame.registers.clear()
            try:
                self.call.game.runner.run_actions(frame, hit.pattern.actions)
            except Break:
                if "nobreak" not in how and "inplace" not in how:
                    raise


def _mux_hook(call: Call, key: str, kind: str, args: Sequence[str] = ()) -> str | None:
    """What the hook object's attribute for it gives, such as B_SAY. None if there is no such."""
    game, name = call.game, _MUX_PREFIXES.get(key, key).removeprefix(ORDER)
    if kind not in game.table.rules[key].mask or not (obj := game.options.obj("hook_obj")):
        return None
    name = f"{_LETTERS[kind]}_{name.upper()}"
    attribute = obj.attributes.get(name)
    if attribute is None or not attribute.value or "no_command" in attribute.flags:
        return None
    frame = call.frame.child(obj.id, args)
    frame.enactor = call.actor.id
    with localized(frame) if kind in ("permit", "ignore", "args") else nullcontext():
        return frame.evaluate(routine_of(obj, name, attribute).text)


def _run_in_mux(
    call: HookedCall,
    key: str,
    rule: Rule,
    switches: list[str],
    bad_switch: Refusal | None,
    work: Callable[[], object],
) -> None:
    def denies(kind: str) -> bool:
        return (said := _mux_hook(call, key, kind)) is not None and not truth(call.frame, said)

    if denies("ignore") or (bad_switch and "igswitch" in rule.mask):
        raise Ignored
    if denies("permit"):
        if "fail" in rule.mask:
            _mux_hook(call, key, "fail")
            return
        raise Refusal(DENIED)
    if refusal := call.game.table.refusal(key, call.actor, call.switches):
        raise Refusal(refusal)
    if bad_switch and not rule.added:
        raise bad_switch
    _mux_hook(call, key, "before")
    if "args" in rule.mask and not rule.added:
        _rewrite_arguments(call, key, "/".join(switches))
    added = lambda: _run_added(call, key, rule, switches)  # noqa: E731
    _then(call, added if rule.added else work, lambda: _mux_hook(call, key, "after"))


def _rewrite_arguments(call: HookedCall, key: str, switches: str) -> None:
    parsing = parsing_of(call.game, _MUX_PREFIXES.get(key, key))
    two, listed = "eqsplit" in parsing and call.raw_right is not None, "rsargs" in parsing
    raws = {0: call.raw_left if two else call.raw}
    if two and "rsnoparse" not in parsing:
        raws |= dict(enumerate(call.raw_arguments, 2)) if listed else {1: call.raw_right or ""}
    values = {at: call.work_out(raw, not two) for at, raw in raws.items()}
    call.known.clear()
    for at, value in values.items():
        args = values[0], values.get(1, ""), value if at > 1 else "", str(at), switches
        new = _mux_hook(call, key, "args", args)
        call.known.setdefault(raws[at].strip(), []).append(value if new is None else new)


def _run_added(call: Call, key: str, rule: Rule, switches: list[str]) -> None:
    """Queue the $-commands that @addcommand gave it, whatever their locks. Nothing is evaluated."""
    game = call.game
    line = key + call.raw if key in PREFIXES else f"{'/'.join((key, *switches))} {call.raw}".strip()
    for source in rule.added:
        ref, _, name = source.partition("/")
        obj = game.world.by_ref(ref)
        if obj is None or (attribute := obj.attributes.get(name)) is None:
            continue
        pattern, colon, actions = attribute.value[2:].partition(":")
        if attribute.value[:1] == patterns.COMMAND and colon:
            pattern = attribute.value[1] + pattern
            if fitted := patterns.fit(game, obj, pattern, attribute.flags, plain(line)):
                game.runner.enqueue(
                    obj, actions, call.actor, context=call.frame, args=fitted[0], attribute=source
                )
