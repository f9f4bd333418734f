"""Asking the battle lab from inside the game."""

import re
from collections.abc import Callable

import attrs

from commands.core import hearing
from commands.core.call import Call, Refusal
from commands.core.extensions import part
from commands.core.finding import find_fighter
from commands.core.mush import Mush
from commands.core.registry import command
from commands.hero import hero_view
from mush.engine.inputs import Json
from mush.names import Ambiguous, NoMatch, matches, pick, suggestion
from mush.rules.hero.fighter import Fighter
from mush.text import plain
from mush.world.saved import Contents

USUAL_FIGHTS, MOST_FIGHTS = 1000, 20_000
_USUAL_BOT = "aggressive"
_WORKER = "mush.lab.simulation"
_COUNT = re.compile(r"[+-]?[0-9]{1,12}")


@attrs.frozen
class _Running:
    asker: int
    title: str
    cancel: Callable[[], None]


@part
class Simulator:
    def __init__(self, game: Mush, contents: Contents) -> None:
        self.running: _Running | None = None


@command(
    "@simulate",
    "<name or species>=<name or species>[, <fights>][, <bot>]\n/cancel",
    switches=("cancel",),
    wizard=True,
)
def simulate(call: Call) -> None:
    """Have bots fight many duels between two characters or species, and report who wins.

    A character is copied, unhurt, with their sheet and weapons as they are now; nothing happens
    to them. The game's own rules and definitions hold. It is 1000 fights between aggressive bots
    unless you say otherwise, and at most 20000. The game runs on meanwhile. One simulation runs
    at a time: @simulate alone shows it, and /cancel stops it. For example:
      @simulate Ann=Bo
      @simulate Ann=Human, 5000, tactical
    Write *Human for a character who is named like a species.
    """
    simulator = call.game.part(Simulator)
    running = simulator.running
    if "cancel" in call.switches:
        if running is None:
            raise Refusal("No simulation is running.")
        running.cancel()
        simulator.running = None
        call.game.audit(call.actor, "", f"@simulate: Cancelled {running.title}.")
        call.tell(f"Cancelled {running.title}.")
        if running.asker != call.actor.id:
            _tell(call.game, running.asker, f"{call.actor.name} cancels {running.title}.")
    elif running is not None:
        raise Refusal(f"Still simulating {running.title}. Wait, or type: @simulate/cancel")
    elif call.session is None:
        raise Refusal("@simulate must be typed, not run from code.")
    else:
        _start(call, simulator)


def _start(call: Call, simulator: Simulator) -> None:
    game, asker, mode = call.game, call.actor.id, call.game.mode
    left, rest = call.sides()
    right, *options = (word.strip() for word in rest.split(","))
    if not right:
        raise call.misused()
    fights, bot = _options(call, options)
    fighters: dict[str, Json] = {}
    for text in (left, right):
        name, recruit = _contender(call, text)
        name += " 2" * (name in fighters)
        fighters[name] = recruit(name)
    title = " against ".join(fighters)

    def report(lines: list[str] | None) -> None:
        simulator.running = None
        failed = f"The simulation of {title} failed. The server's log has the cause."
        _tell(game, asker, failed if lines is None else "\n".join(lines))

    request = {"mode": mode.name, "rules": mode.data(), "fighters": fighters}
    cancel = game.services.run_module(_WORKER, request | {"fights": fights, "bot": bot}, report)
    simulator.running = _Running(asker, title, cancel)
    game.audit(call.actor, "", f"@simulate: Started {title} ({fights:,}).")
    call.tell(f"Simulating {title}. You will be told when it is done.")


def _tell(game: Mush, who: int, text: str) -> None:
    if (wizard := game.world.get(who)) is not None:
        hearing.notify(game, wizard, text, wizard)


def _options(call: Call, words: list[str]) -> tuple[int, str]:
    fights, bot = USUAL_FIGHTS, _USUAL_BOT
    for word in filter(None, words):
        if not _COUNT.fullmatch(word):
            bot = pick(word, {style: (style,) for style in call.game.fighters.styles}, "bot")
        elif not 1 <= (fights := int(word)) <= MOST_FIGHTS:
            raise Refusal(f"Ask for 1 to {MOST_FIGHTS} fights. `mush simulate` can run more.")
    return fights, bot


def _contender(call: Call, text: str) -> tuple[str, Callable[[str], Json]]:
    """A name, and a way to make the fighter. A species' whole name comes before a character's."""
    species = hero_view(call.game, call.actor).me.derived.book.species
    names = {key: (key, entry.label) for key, entry in species.items()}
    if not any(text.casefold() in (key, label.casefold()) for key, label in names.values()):
        try:
            obj = find_fighter(call.game, call.actor, text, offline=True)
        except Ambiguous:
            raise
        except NoMatch:
            if not matches(text, names):
                hint = suggestion(text, names)
                raise Refusal(f'There is no character or species "{text[:40]}".{hint}') from None
        else:
            return plain(obj.name), lambda who: _unhurt(who, hero_view(call.game, obj).me)
    key = pick(text, names, "species")
    return species[key].label, lambda who: call.game.mode.recruit(
        who, {"species": key}, "@simulate"
    )


def _unhurt(who: str, live: Fighter) -> Json:
    copy = Fighter.fresh(who, live.changed(adjustments={}))
    copy.wielded, copy.slung = live.wielded, dict(live.slung)
    return copy.to_json()
