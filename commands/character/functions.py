"""A player's mission sheet, and checks against it."""

from time import thread_time

from commands.character import careers, opposing, roll_lines
from commands.character.checking import roll_check
from commands.core.call import Refusal
from commands.core.finding import is_near
from commands.core.mush import executor_of, game_of
from commands.functions.support import find
from commands.hero import may_read_sheet
from mush.combat.careers import sheet_of
from mush.names import NoMatch
from mush.rules.hero.throws import SuccessRoll
from mush.world.objects import Kind, Obj
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function


def _holder(f: Frame, name: str, mode: str, close_by: bool) -> tuple[Obj, careers.Rules]:
    me, player = executor_of(f), find(f, name)
    if not (
        may_read_sheet(game_of(f), me, player) or (close_by and is_near(game_of(f), me, me, player))
    ):
        raise SoftError("#-1 PERMISSION DENIED")
    began = thread_time()
    rules = careers.nearest(game_of(f), player, mode.strip().casefold())
    f.budget.excuse(thread_time() - began)  # The first use of a rule set loads it.
    if rules is None or player.kind is not Kind.PLAYER:
        raise SoftError("#-1 NO SHEET")
    return player, rules


@function("check", takes=Takes.PLAIN)
def check(f: Frame, player: str, what: str, against: str, mode: str = "") -> str:
    """1 if a player close by passes a +check, or else 0. Nobody is told: check(%#,Security,35)"""
    obj, rules = _holder(f, player, mode, close_by=True)
    try:
        return str(int(roll_check(game_of(f), rules, obj, what, against).passed))
    except (Refusal, NoMatch) as error:
        raise SoftError(f"#-1 {str(error).upper().removesuffix('.')}") from None


@function("sheetvalue", takes=Takes.PLAIN)
def sheet_value(f: Frame, player: str, what: str, mode: str = "") -> str:
    """A value of a mission sheet, such as level, AGI or Security: your own, or any for a wizard."""
    obj, rules = _holder(f, player, mode, close_by=False)
    try:
        return rules.career.value(sheet_of(game_of(f), obj, rules.mode), what[:100])
    except ValueError:
        raise SoftError("#-1 NO SUCH VALUE") from None


@function("heroroll", takes=Takes.PLAIN)
def hero_roll(f: Frame, what: str, who: str = "me") -> str:
    """Make a +roll that nobody is told of: heroroll(Stealth-2,%#) or heroroll(8d6)

    A skill gives 1 or 0 for success, then the margin and the total. Six-sided dice give STUN and
    BODY, and others their total. It rolls for you, for an NPC that you control, or for the enactor,
    of whose roll only a wizard gets more than the 1 or 0.
    """
    game, me, obj = game_of(f), executor_of(f), find(f, who)
    if not (opposing.plays(game, me, obj) or game.world.get(f.enactor) is obj):
        raise SoftError("#-1 PERMISSION DENIED")
    try:
        throw = roll_lines.read_throw(game, obj, what)
    except Refusal:
        raise SoftError("#-1 NO SUCH ROLL") from None
    figures = throw.make(roll_lines.roller(game)).figures
    secret = isinstance(throw, SuccessRoll) and not may_read_sheet(game, me, obj)
    return " ".join(map(str, figures[:1] if secret else figures))
