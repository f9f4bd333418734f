"""Making a roll, and telling of it on a line that nobody can forge.

Only the game can print its mark, the result comes before any word that a player chose, and those
words are quoted on the same line.
"""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from commands.character import careers, spending
from commands.character.roll_record import RollRecord
from commands.core import authors, extensions
from commands.core.call import Refusal
from commands.core.finding import blind_to
from mush.engine.dice import Dice
from mush.engine.inputs import Remark
from mush.rules.hero import throws
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.throws import DiceRoll, Roller, SuccessRoll
from mush.text import plain
from mush.world.objects import Kind, Obj
from mush.world.sessions import defang, system_line

if TYPE_CHECKING:
    from commands.core.mush import Mush

_LONGEST_NAME = 60


def roller(game: "Mush") -> Roller:
    return partial(Dice(game.fighters.new_seed()).roll, "", "roll")


def hero_sheet(game: "Mush", obj: Obj) -> DerivedStats:
    if not game.fighters.can_fight(obj):
        raise Refusal(f"{obj.name} has no sheet, and can roll only dice.")
    if careers.in_mission(game, obj):
        raise Refusal("A Hero sheet is not rolled in a mission. Dice are, such as: +roll 3d6")
    return spending.derive_stats(game, obj)


def read_throw(game: "Mush", obj: Obj, text: str) -> SuccessRoll | DiceRoll:
    sixth = game.mode.book.options.rules == "6e"  # type: ignore[attr-defined]
    with careers.explained():
        return throws.read_throw(plain(text), partial(hero_sheet, game, obj), sixth)


def quoted(text: str, longest: int = _LONGEST_NAME) -> str:
    """A player's words, which can neither end the line nor their own quotation."""
    words = "".join(c for c in " ".join(plain(text).split()) if c.isprintable())
    return '"' + words[:longest].replace('"', "'") + '"'


def named(obj: Obj) -> str:
    """A thing can take any name, so it is quoted and has its dbref."""
    return obj.name if obj.kind is Kind.PLAYER else f"{quoted(obj.name)} ({obj.ref})"


def described(throw: SuccessRoll | DiceRoll) -> str:
    if isinstance(throw, DiceRoll):
        return throw.label
    limits = f", limited by {quoted(', '.join(throw.ruled))}" if throw.ruled else ""
    return quoted(throw.label) + f" at {throw.modifier:+}" * bool(throw.modifier) + limits


def tell_privately(game: "Mush", by: Obj, text: str, readers: Sequence[Obj]) -> None:
    readers = list(dict.fromkeys((by, *readers)))
    line = game.part(RollRecord).add(by.owner, text, None, readers).line
    for reader in (each for each in readers if not authors.is_deaf(game, each, by)):
        game.runner.count_output(reader, line)
        game.sessions.announce(reader, line)


def tell_room(game: "Mush", by: Obj, text: str, rolling: Sequence[Obj], logged: bool) -> None:
    """Those whom fog keeps from seeing any of the `rolling` are not told."""
    room = rolling[0].location
    blind = {obj for each in rolling for obj in blind_to(game, each)}
    present = dict.fromkeys(session.player for session in game.sessions.in_room(room))
    told = [p for p in present if p and game.sessions.fighter_of(p) not in blind]
    readers = list(dict.fromkeys((by, *rolling, *(told if blind else ()))))
    line = game.part(RollRecord).add(by.owner, text, None if blind else room, readers).line
    game.runner.count_output(None, line)
    room_fight = game.fighters.fight_around(rolling[0])
    deaf = () if room_fight and room_fight.in_earnest else authors.deaf_to(game, by)
    for player in dict.fromkeys((by, *(each for each in told if each not in deaf))):
        for session in game.sessions.of(player):
            game.sessions.write(session, system_line(line))
    extensions.ROLLED.fire(game, by, room, line, blind)
    if logged and room_fight is not None and room_fight.in_earnest:
        seen_least = max(rolling, key=lambda obj: len(blind_to(game, obj)))
        room_fight.apply(Remark(defang(by.name), defang(line), seen_least.ref, roll=True))
        game.fighters.save_fight(room_fight.key)
