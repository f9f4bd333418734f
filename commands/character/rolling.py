"""Rolling a Hero character's skills, or plain dice."""

import re
from itertools import islice

from commands.character import opposing, roll_lines, spending
from commands.character.roll_lines import described, named, quoted
from commands.character.roll_record import KEPT, RollRecord
from commands.core import hearing
from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter_here, find_player
from commands.core.registry import command
from mush.rules.hero.rolls import distinct_rolls
from mush.text import duration, listed, plain, table
from mush.world.duties import Duty, may
from mush.world.objects import Obj

AGAINST = re.compile(r" (?:vs\.?|versus|against) ", re.IGNORECASE)
_LONGEST_REASON, _LONGEST_LINE, _MOST_READERS, _RECENT = 200, 1000, 20, 10


@command(
    "+roll",
    "<roll>[=<reason>]\n<roll> vs <name>/<roll>[=<reason>]\n/accept [<name>][=<roll>]"
    "\n/decline [<name>]\n/private <roll>[=<reason>]\n/staff <roll>[=<reason>]"
    "\n/to <player>[, <player>]/<roll>[=<reason>]\n/for <npc>/<roll>[=<reason>]"
    "\n/list [<npc>]\n/check [<number>]",
    switches=("accept", "decline", "private", "staff", "to", "for", "list", "check"),
    prose=True,
)
def roll(call: Call) -> None:
    """Roll a characteristic, a skill, PER or plain dice. For example:
      +roll INT
      +roll Stealth-2=past the guard
      +roll hearing
      +roll 11-
      +roll 8d6
      +roll 2d6+1K
      +roll Stealth vs Bo/PER

    The room sees a numbered line with the game's own mark, which nobody can fake. /check shows a
    roll again by its number, or the latest here. /list shows what you can roll.

    /private tells only you, /staff the wizards too, and /to the players that you name. /for rolls
    for an NPC that you control, and goes with those switches: +roll/for/private Guard/PER

    An opposed roll waits until the other side types /accept, with which they may choose another
    roll. The room learns who won, and each side sees only its own numbers.
    """
    switches = call.switches.intersection(call.command.switches)
    if len(switches - {"for"}) > 1:
        raise call.misused()
    if switches & {"accept", "decline"}:
        opposing.answer(call, "accept" in switches)
    elif "list" in switches:
        _list(call)
    elif "check" in switches:
        _check(call)
    else:
        make_roll(call)


def make_roll(call: Call) -> None:
    game, text, typed = call.game, call.left, call.session is not None
    if not text or len(text) > _LONGEST_LINE:
        raise call.misused()
    rolling = game.sessions.fighter_of(call.actor)
    if "for" in call.switches:
        name, text = _first_part(call, text)
        rolling = _npc(call, name)
    readers: list[Obj] | None = [] if "private" in call.switches else None
    if "to" in call.switches:
        names, text = _first_part(call, text)
        readers = _players(call, names)
    elif "staff" in call.switches:
        readers = [player for player in game.sessions.online if may(player, Duty.FIGHTS)]
    reason, (what, *against) = _reason(call), AGAINST.split(text, 1)
    if against and readers is not None:
        raise Refusal("An opposed roll is told to the room, and its numbers are already private.")
    if against:
        opposing.challenge(call, rolling, what, against[0], reason)
        return
    throw = roll_lines.read_throw(game, rolling, what)
    text = f"{throw.make(roll_lines.roller(game)).summary}. {named(call.actor)} rolls"
    text += f" {described(throw)}" + f" for {named(rolling)}" * (rolling is not call.actor)
    text += reason + " (from code)" * (not typed)
    if readers is None:
        roll_lines.tell_room(game, call.actor, f"{text}.", [rolling], typed)
    else:
        who = (
            "staff" if "staff" in call.switches else listed(r.name for r in readers or [call.actor])
        )
        roll_lines.tell_privately(game, call.actor, f"privately, {text}. Told to {who}.", readers)


def _first_part(call: Call, text: str) -> tuple[str, str]:
    first, _, rest = map(str.strip, text.partition("/"))
    if not (first and rest):
        raise call.misused()
    return first, rest


def _reason(call: Call) -> str:
    reason = plain(call.right_words()).strip()
    if len(reason) > _LONGEST_REASON:
        raise Refusal(f"A reason may have {_LONGEST_REASON} characters, not {len(reason)}.")
    return f": {quoted(reason, _LONGEST_REASON)}" if reason else ""


def _npc(call: Call, name: str) -> Obj:
    npc = find_fighter_here(call.game, call.actor, name)
    if not opposing.plays(call.game, call.actor, npc):
        raise Refusal(f"You roll only for yourself and for NPCs that you control, not {npc.name}.")
    return npc


def _players(call: Call, names: str) -> list[Obj]:
    if len(listed_names := names.split(",")) > _MOST_READERS:
        raise Refusal(f"Name at most {_MOST_READERS} players.")
    players = [find_player(call.game, call.actor, name) for name in listed_names]
    for player in players:
        if not all(hearing.lets_by(call.game, call.actor, player, k) for k in ("Page", "Interact")):
            raise Refusal(f"{player.name} does not take messages from you.")
    return list(dict.fromkeys(players))


def _list(call: Call) -> None:
    subject = _npc(call, call.left) if call.left else call.game.sessions.fighter_of(call.actor)
    rolls = distinct_rolls(roll_lines.hero_sheet(call.game, subject))
    rows = [(each.label, f"{each.target}-", ", ".join(each.ruled)) for each in rolls]
    call.show(table(["Roll", "Needs", ""], rows, right=(1,), max_width=call.width))


def _check(call: Call) -> None:
    spending.require_typed(call)
    game, rolls = call.game, call.game.part(RollRecord).rolls
    if call.left:
        one = rolls.get(spending.whole_number(call.left.removeprefix("#")))
        found = [one] if one and one.is_open_to(call.actor) else []
        missing = f"No such roll is open to you. The game keeps each player's last {KEPT}."
    else:
        me, here = call.actor.objid, call.actor.location
        near = (
            each for each in reversed(rolls.values()) if each.room == here or me in each.readers
        )
        found, missing = list(islice(near, _RECENT))[::-1], "No roll is on record here."
    if not found:
        raise Refusal(missing)
    for each in found:
        ago = duration(game.services.now() - each.time)
        game.sessions.announce(call.actor, f"On record from {ago} ago: {each.line}")
