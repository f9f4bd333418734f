"""The one lookup order: prefixes such as `"`, exits, commands, orders, then abbreviations."""

from commands.combat.orders import give_order
from commands.combat.syntax import BadOrder, verb_of
from commands.core.call import Call, Refusal
from commands.core.registry import PREFIXES, Command, all_commands
from commands.place import moving
from mush.names import NoMatch, suggestion
from mush.text import listed
from mush.world.game import Game
from mush.world.objects import Obj
from mush.world.session import Session

HUH = 'Huh?  (Type "help" for help.)'
PAUSED = "The game is paused because it cannot save. You can still talk and look."

_SHORTEST_ABBREVIATION = 3


class Shell:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.commands = all_commands()
        game.hooks = self

    def go(self, obj: Obj, way: str) -> None:
        moving.follow_way(self.game, obj, way)

    def teleport(self, obj: Obj, place: Obj) -> None:
        moving.move(self.game, obj, place)

    def run(self, actor: Obj, line: str, session: Session | None = None) -> None:
        try:
            self._dispatch(actor, line.strip(), session)
        except (Refusal, NoMatch, BadOrder) as refusal:
            self.game.post.tell(actor, str(refusal))

    def _dispatch(self, actor: Obj, line: str, session: Session | None) -> None:
        if not line:
            return
        if line[0] in PREFIXES:
            self._call(self.commands[PREFIXES[line[0]]], actor, session, [], line[1:])
            return
        if way_out := moving.exit_named(self.game, actor, line):
            self._require_running()
            moving.set_out(self.game, actor, way_out.ref)
            return
        head, _, text = line.partition(" ")
        name, *switches = head.lower().split("/")
        if found := self.commands.get(name):
            self._call(found, actor, session, switches, text.strip())
        elif verb_of(self.game.referee.mode, line):
            self._require_running()
            give_order(self.game, actor, line)
        else:
            self._call(self._abbreviated(actor, name), actor, session, switches, text.strip())

    def _require_running(self) -> None:
        if self.game.paused:
            raise Refusal(PAUSED)

    def _abbreviated(self, actor: Obj, name: str) -> Command:
        usable = {word: c for word, c in self.commands.items() if actor.is_wizard or not c.wizard}
        if name.startswith(("@", "+")) and len(name) >= _SHORTEST_ABBREVIATION:
            found = {command for word, command in usable.items() if word.startswith(name)}
            if len(found) == 1:
                return found.pop()
            if found:
                raise Refusal(f"Which do you mean: {listed(sorted(c.name for c in found), 'or')}?")
        exits = [alias for way in self.game.world.exits(actor.location) for alias in way.names]
        raise Refusal(HUH + suggestion(name, [*usable, *self.game.referee.mode.verbs, *exits]))

    def _call(
        self, command: Command, actor: Obj, session: Session | None, switches: list[str], text: str
    ) -> None:
        if command.wizard and not actor.is_wizard:
            raise Refusal("Permission denied.")
        if not command.harmless:
            self._require_running()
        whole = frozenset(_switch(command, switch) for switch in switches)
        command.run(Call(self.game, actor, session, command, whole, text))


def _switch(command: Command, typed: str) -> str:
    if typed in command.switches:
        return typed
    found = [switch for switch in command.switches if typed and switch.startswith(typed)]
    if len(found) != 1:
        raise Refusal(f"{command.name} has no switch /{typed[:20]}. See: help {command.name}")
    return found[0]
