"""A test of a skill or an attribute outside combat."""

from typing import TYPE_CHECKING

from commands.character import careers, rolling, spending
from commands.core.call import Call, Refusal
from commands.core.finding import among, visible_in
from commands.core.registry import command
from mush.combat.careers import sheet_of
from mush.engine.career import Check
from mush.engine.dice import Dice
from mush.modes import MODE_NAMES
from mush.text import plain
from mush.world.objects import Kind, Obj
from mush.world.sessions import system_line

if TYPE_CHECKING:
    from commands.core.mush import Mush

_LONGEST = 200


def roll_check(game: "Mush", rules: careers.Rules, player: Obj, what: str, against: str) -> Check:
    """`against` may be `name/value`, of another player in the room. Raises `Refusal`."""
    if careers.in_mission(game, player) or game.fighters.fight_of(player):
        raise Refusal("A check is made outside combat. In a fight, orders roll their own.")
    name, slash, against = against[:_LONGEST].rpartition("/")
    other = None
    if slash:
        here = [o for o in visible_in(game, player.location, player) if o.kind is Kind.PLAYER]
        if (other := among(name.strip(), here)) is None:
            raise Refusal(f'There is no player "{name.strip()[:40]}" here.')
    theirs = sheet_of(game, other, rules.mode) if other else None
    own, dice = sheet_of(game, player, rules.mode), Dice(game.fighters.new_seed())
    with careers.explained():
        made = rules.career.check(own, what[:_LONGEST], against, dice, theirs)
    return made._replace(what=f"{made.what} of {other.name}") if other else made


@command(
    "+check",
    "<skill or attribute> vs <resistance>\n<skill or attribute> vs <lock>"
    "\n<skill or attribute> vs <player>/<attribute>",
    switches=MODE_NAMES,
)
def check(call: Call) -> None:
    """Test a skill or an attribute of your mission sheet, outside combat. For example:
      +check Security vs 35
      +check Strength vs padlock
      +check Deception vs Bo/PER

    The room sees the chance and the roll on a line of the game's own, which nobody can fake.
    Against a lock, the tools in your loadout count. +sheet shows your values.

    It tests the sheet of the room's rule set, or of the one that a switch names. Anywhere else you
    are a Hero character, and it does what +roll does.
    """
    spending.require_typed(call)
    game, sides = call.game, rolling.AGAINST.split(plain(call.text), 1)
    if (rules := careers.meant(call)) is None:
        if len(sides) == 2 and "/" not in sides[1]:
            raise Refusal(
                "Here you are a Hero character: see help +roll. To check a mission sheet, name its"
                " rule set, as in: +check/magnum Security vs 35"
            )
        rolling.make_roll(call)
        return
    if len(sides) < 2:
        raise call.misused()
    made = roll_check(game, rules, call.actor, *sides)
    line = system_line(
        f"{call.actor.name} checks {made.what}: needs {made.needs} or"
        f" {'more' if made.high else 'less'}, rolls {made.rolled},"
        f" and {'succeeds' if made.passed else 'fails'}."
    )
    for session in game.sessions.in_room(call.actor.location):
        game.sessions.write(session, line)
