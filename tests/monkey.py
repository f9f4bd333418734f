"""A seeded monkey, which types every command as every role in every kind of room.

`python -m tests.monkey FIRST_SEED LAST_SEED [LINES]` runs it at length, and prints what it finds.
"""

import itertools
import json
import logging
import re
import sys
import traceback
from random import Random

from commands.replay import frames
from mush.cli.replay import _verdict
from mush.combat.archive import history_from
from mush.engine.verbs import ArgumentKind
from mush.world import accounts
from mush.world.objects import GOD, Kind
from tests.table import PASSWORD, Table

_PLACEHOLDER = re.compile(r"<([^<>]*)>")
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")
_CHOICE = re.compile(r"\w+(?:\|\w+)+")
_EXAMPLE = re.compile(r"^ {2,}([@+&]\S.*?)(?:  .*)?$", re.MULTILINE)
ODD = ["", "0", "-1", "99999999999", "#-1", "#99999", "*", "é山", "a b=c/d", "%r", "[", "x" * 300]
ODD += ["²", "1e9", "nan", "1.5", "a,b", "[ansi(r,red)]", "'\"", "{", "\\", "all", "none", "#1"]
HEROES = ["cairnback", "kilnflare", "reedstep", "lullwater", "skitterwick", "tinwhistle"]
_BY_WORD = {
    "password": [PASSWORD],
    "tile|area": ["K-13", "B-2", "M-13", "L-14", "C-3", "D-4", "K-15", "B-2:C-3"],
    "template|hero": ["thug", "cutpurse", *HEROES],
    "side": ["red", "blue", "all", "players"],
    "player|name|who|fighter|npc|victim|owner|target|recipient|holder|leader|heir": [
        *("Ann", "Bo", "me", "*Bo", "*Cy", "Dummy", "Wizard", "Thug 1", "Guest1"),
    ],
    "object|thing|parent|zone|item|container": ["me", "here", "Box", "Bo", "#0", "club", "out"],
    "room|place|destination": ["here", "#0", "#3", "#7"],
    "exit": ["out", "arena"],
    "number|count|amount|times|many|fight|level|seconds|page|points|size|post|scene|log|turn"
    "|segment|days|stun|body|width|height|pid|pennies|feet|resistance": ["1", "1", "2", "3", "10"],
    "attribute|pattern": ["NOTE", "DESC", "N*", "ACONNECT", "A`B"],
    "channel|alias": ["Chat", "ch"],
    "group|board": ["1", "News"],
    "flag": ["DARK", "!DARK", "SAFE", "PUPPET", "MONITOR"],
    "key": ["me", "#1", "*Bo|*Ann"],
    "actions|command|code|action list": ["think hi", "say hi", "strike Bo", "out", "look"],
    "characteristic|roll|check|skill": ["STR", "DEX", "SPD", "PER", "3d6", "Stealth"],
    "species": ["human", "gorn", "caitian"],
    "power|effect|attack|maneuver|purchase|order": ["blast", "Flight", "mstrike", "Force Field"],
    "mode": ["hero", "posed"],
    "map": ["ruins", "crossing"],
    "role|duty": ["storyteller", "fights"],
    "time": ["1m", "2h"],
    "bot": ["aggressive", "tactical"],
}
_ANY = ["hello", "1", "me", "strike", "STR", "ruins", "human", "on", "confirm"]
# These would end the game, or lock its players out, as they are meant to.
_LEFT_OUT = ("@shutdown", "@reboot", "@sitelock", "@disable", "@registration", "@ban", "@backup")
_FOR_FIGHTS = ("+gm", "+combat", "+mission", "+preview", "+odds", "+loot", "+watch", "map", "@map")
_FOR_FIGHTS += ("@grant", "@setstat", "@damage", "@despawn", "@teleport", "@nuke", "@reload")
ROLES = {"Ann": "", "Bo": "", "Cy": "storyteller", "Di": "moderator approver build"}
ROOMS = ("arena", "holodeck", "foundry", "ruins", "salon", "depot", "crypt", "proving")
_IN_A_ROOM = {
    "depot": ["+mission/start", "+mission/open", "+mission/join 1", "end", "next", "hint"],
    "crypt": ["+mission/start", "+mission/resume", "+mission/leave", "end", "+mission/abandon"],
    "holodeck": ["+tutorial"],
    "proving": [f"+hero {name}" for name in HEROES],
}
_SCENERY = [
    "+scene/start",
    "+request Help=Please",
    "+bbpost 1/Hello=All",
    "+chargen",
    "+consent Bo",
]
_SCENERY += ["@spawn 2 thug=red", "@spawn lullwater=blue", "@sic all=players", "@create Box"]


def _argument(random, name):
    if random.random() < 0.12:
        return random.choice(ODD)
    fitting = (words for key, words in _BY_WORD.items() if re.search(key, name))
    return random.choice(next(fitting, _ANY))


def line_for(random, form):
    form = form.replace("...", "")
    while _OPTIONAL.search(form):
        form = _OPTIONAL.sub(lambda found: random.choice(["", *found[1].split("|")]), form)
    form = _CHOICE.sub(lambda found: random.choice(found[0].split("|")), form)
    return _PLACEHOLDER.sub(lambda found: _argument(random, found[1]), form).strip()


def _forms(command):
    """Each form, each switch, and each example in its help."""
    rest, named = command.forms[0].partition(" ")[2], "".join(command.forms)
    switches = [
        f"{command.name}/{s} {rest}" for s in sorted(command.switches) if f"/{s}" not in named
    ]
    return [*command.forms, *switches, *_EXAMPLE.findall(command.run.__doc__ or "")]


def forms_of(game):
    return [form for command in dict.fromkeys(game.commands.values()) for form in _forms(command)]


def _saved(row):
    """A row's facts. Whom a player last paged is saved only along with something else."""
    details = json.loads(row.details)
    data = {k: v for k, v in details.pop("data", {}).items() if k != "last_paged"}
    return {row[:-1], *map(repr, {**details, **data}.items())}


class ReplayingTable(Table):
    def run_module(self, module, request, then):
        if "replay" not in module:  # A simulation would take too long.
            return lambda: None
        answer = frames.answer(json.loads(json.dumps(request)))
        return self.reactor.callLater(0, then, json.loads(json.dumps(answer))).cancel


class Faults(logging.Handler):
    """Keeps each error that is logged, with the line that was being typed."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.found, self.doing = [], "the start"

    def emit(self, record):
        self.found.append(f"{self.doing}\n{self.format(record)}")


class Monkey:
    def __init__(self, seed):
        self.random, self.faults = Random(seed), Faults()
        dialect, rules = self.random.choice(["penn", "mux"]), ["original", "5e", "6e"][seed % 3]
        self.table = ReplayingTable(game__seed=seed, softcode__dialect=dialect, hero__rules=rules)
        self.players = {name: self.table.player(name) for name in ROLES}
        self.players["Wizard"] = self.table.wizard(
            *(f"@role {name}={role}" for name, role in ROLES.items() if role),
            *("@channel/add Chat", "@create Box", "drop Box", "+bbnewgroup News"),
        )
        self.dbrefs = {name: player.obj.id for name, player in self.players.items()}
        self.rooms = self.random.sample(ROOMS, 2)  # Few enough that they meet.
        self.players["guest"] = self.table.client()
        commands = dict.fromkeys(self.table.game.commands.values())
        self.commands = [c for c in commands if not c.name.startswith(_LEFT_OUT)]
        self.functions = sorted(self.table.game.engine.functions.items())

    def play(self, lines):
        """What went wrong."""
        logging.getLogger().addHandler(self.faults)
        try:
            for _ in range(lines):
                self._step()
                self._check_places()
            self._wind_up()
        except Exception:
            self.faults.found.append(f"{self.faults.doing}\n{traceback.format_exc()}")
        finally:
            logging.getLogger().removeHandler(self.faults)
        return self.faults.found

    def _step(self):
        random, name = self.random, self.random.choice([*self.players, "Wizard"])
        chance = random.random()
        if chance < 0.1:
            self.faults.doing = "time passing"
            self.table.tick(random.choice([1, 1, 4, 12]))
        elif chance < 0.102:
            self._restart(gracefully=random.random() < 0.5)
        elif chance < 0.105:
            self.faults.doing = f"{name} dropping"
            self.players.pop(name).drop_link()
            self.players[name] = self.table.client()
        elif chance < 0.2:
            self._all_at_once()
        elif (player := self._logged_in(name)).obj is not None:
            line = self._line(player.obj)
            self.faults.doing = f"{name} in #{player.obj.location}: {line[:200]}"
            player(line)
            player.signals.clear()

    def _all_at_once(self):
        """A segment and a line from everyone, in the shortest of slices."""
        table, players = self.table, [p for p in self.players.values() if p.obj and not p.hung_up]
        lines = {player: self._line(player.obj) for player in players}
        self.faults.doing = str({player.obj.name: line[:80] for player, line in lines.items()})
        table.server.tasks.monotonic = itertools.count().__next__
        for player, line in lines.items():
            player.connection.line_received(line)
        for _ in range(self.random.randrange(8)):
            table.one_call()
        table.server.clock._wake()
        table.settle()
        table.server.tasks.monotonic = table.monotonic
        assert not table.server.tasks.unfinished, "some work never finished"

    def _logged_in(self, name):
        if (player := self.players[name]).obj is None or player.hung_up:
            self.faults.doing = f"{name} connecting"
            player.drop_link()
            player = self.players[name] = self.table.client()
            player("connect guest" if name == "guest" else self._login_of(name))
            if player.obj is not None and name != "guest":
                self.dbrefs[name] = player.obj.id
            if self.random.random() < 0.5:
                player.connection.gmcp_received("Core.Supports.Set", ["Combat 1", "Char 1"])
        return player

    def _login_of(self, name):
        """They may have been renamed, destroyed, or given another password."""
        game = self.table.game
        if (obj := game.world.get(self.dbrefs[name])) is None:
            return f"create {name}{self.random.randrange(1000)} {PASSWORD}"
        obj.data[accounts.PASSWORD] = game.passwords.hash(PASSWORD)
        game.world.save(obj)
        return f'connect "{obj.name}" {PASSWORD}'

    def _line(self, me):
        random, game, chance = self.random, self.table.game, self.random.random()
        if chance < (0.3 if me.location == 0 else 0.02):
            return random.choice(self.rooms) if me.location == 0 else random.choice(["out", "home"])
        if chance < 0.15:
            room = game.world.get(me.location).name.lower()
            own = next((lines for word, lines in _IN_A_ROOM.items() if word in room), _SCENERY)
            return random.choice(random.choice([own, own, _SCENERY]))
        if chance < 0.38:
            return self._order(me)
        if chance < 0.46:
            name, function = random.choice(self.functions)
            count = random.randint(function.least, min(function.most, function.least + 3))
            kinds = random.choices(["player", "object", "number", "attribute", ""], k=count)
            return f"think {name}({','.join(_argument(random, kind) for kind in kinds)})"
        command = random.choice(self.commands)
        if game.fighters.fight_around(me) and chance < 0.65:
            command = random.choice([c for c in self.commands if c.name.startswith(_FOR_FIGHTS)])
        while not command.is_open_to(me) and random.random() < 0.9:
            command = random.choice(self.commands)
        return line_for(random, random.choice(_forms(command)))

    def _order(self, me):
        random, game = self.random, self.table.game
        verbs = game.fighters.mode_around(me).verbs
        usual = [name for name in ("strike", "move", "grab", "shoot", "pass") if name in verbs]
        verb = verbs[random.choice(random.choice([usual, [*verbs]]))]
        if mission := game.fighters.seated(me):
            near = [*mission.fight.members()]
        else:
            near = [o.name for o in game.world.contents(me.location) if game.fighters.can_fight(o)]
        if verb.takes is ArgumentKind.WORD:
            rest = line_for(random, verb.form or random.choice(["<tile>", "<power>", "club"]))
        else:
            rest = "" if verb.takes is ArgumentKind.NOTHING else random.choice([*near, ""])
        return f"{verb.name}{random.choice(['', '', '/repeat'])} {rest}"

    def _restart(self, gracefully):
        self.faults.doing = "a restart" if gracefully else "a crash"
        if gracefully:
            self.table.server.stop()
            self.table.settle()
            for obj in self.table.game.world.objects.values():
                held, stored = map(_saved, (obj.to_row(), self.table.disk.objects[obj.id]))
                assert held == stored, f"{obj.name} had {held - stored}, not {stored - held}"
        self.table = self.table.restart()
        self.players = {name: self.table.client() for name in self.players}

    def _check_places(self):
        game = self.table.game
        fighters = game.fighters
        assert not game.paused, "the game has paused"
        for obj in fighters.characters:
            assert game.world.get(obj.id) is obj, f"{obj.name} outlived its object"
            held = [f for f in fighters.room_fights.values() if obj.ref in f.fight.members()]
            assert held == [*filter(None, [fighters.room_fight_of(obj)])], f"{obj.name} is lost"
            assert not (held and obj.ref in fighters.out_of_combat.members()), f"two {obj.name}s"

    def _wind_up(self):
        """A GM can end every fight, and what is left comes back after a restart."""
        game, self.faults.doing = self.table.game, "ending every fight"
        for room_fight in [*game.fighters.room_fights.values()]:
            if room_fight.live and not room_fight.idle:
                game.gm.end(game.world.objects[GOD], room_fight)
                assert not room_fight.live, "a fight would not end"
        for obj in game.world.objects.values():
            assert obj.kind is Kind.ROOM or obj.location < 0 or game.world.get(obj.location)
        self._restart(gracefully=True)
        self.table.tick(12)
        self.faults.doing = "reading the logs"
        for number, row in self.table.disk.fights.items():
            if row.ended:
                verdict = _verdict(history_from(self.table.disk.read(number)), game.mode, False)
                assert not verdict["difference"], (number, verdict["difference"])


def main(first, last, lines=3000):
    seen = set()
    logging.getLogger().addHandler(logging.NullHandler())
    for seed in range(first, last + 1):
        for fault in Monkey(seed).play(lines):
            if (where := tuple(re.findall(r'File ".*", line \d+', fault)[-2:])) not in seen:
                seen.add(where)
                print(f"Seed {seed}: {fault}\n", flush=True)
    sys.exit(bool(seen))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
