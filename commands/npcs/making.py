"""Things that fight, and harm that comes from no fighter."""

import re

from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter
from commands.core.registry import command
from commands.core.reporting import report
from commands.core.staff import require_impartial
from commands.hero import hero_view
from commands.npcs.control import release
from mush.combat.consent import STAFF_NPC, RoomPolicy, policy_around
from mush.datafile import DataError
from mush.game import armoury
from mush.names import pick
from mush.world.duties import Duty
from mush.world.objects import Kind, Obj

_NO_BOT = "none"
_HARM = re.compile(r"([0-9]{1,4})(?: */ *([0-9]{1,4}))?")


@command(
    "@npc",
    "<thing>=<species>[/<bot style>]\n/bot <thing>=<bot style>\n/remove <thing>",
    switches=("bot", "remove"),
    duty=Duty.NPCS,
)
def npc(call: Call) -> None:
    """Give a thing a sheet, so that it can be attacked, and can give orders as a player does.

    @grant, @setstat and @species then work on it. With a bot style it fights back by itself;
    with none, its softcode decides. /bot changes the style, and /remove takes the sheet away.
      @npc Sentry=human
      @npc/bot Sentry=aggressive
    """
    if not call.left:
        raise call.misused()
    thing, game = call.controlled(call.left), call.game
    if thing.kind is not Kind.THING:
        raise Refusal("Only a thing can be an NPC.")
    if not call.switches & {"bot", "remove"}:
        _enlist(call, thing)
    elif not game.fighters.can_fight(thing):
        raise Refusal(f"{thing.name} has no sheet. Type: @npc {thing.name}=<species>")
    elif "remove" in call.switches:
        require_impartial(call, thing)
        release(game, thing)
        game.discharge(thing)
        report(call, thing, f"{thing.name} is no longer an NPC.", "removes your sheet.")
    else:
        require_impartial(call, thing)
        style = game.fighters.character(thing).bot = bot_style(call, call.sides()[1])
        game.fighters.assign_bot(thing)
        game.fighters.save(thing)
        report(call, thing, f"{thing.name}'s bot is now {style or _NO_BOT}.", "changes your bot.")


def bot_style(call: Call, text: str) -> str | None:
    styles = {style: (style,) for style in (*call.game.fighters.styles, _NO_BOT)}
    style = pick(text.strip() or _NO_BOT, styles, "bot style")
    return None if style == _NO_BOT else style


def _enlist(call: Call, thing: Obj) -> None:
    if call.game.fighters.can_fight(thing):
        raise Refusal(f"{thing.name} already has a sheet. @species changes it.")
    species, _, style_name = call.sides()[1].partition("/")
    style = bot_style(call, style_name)
    if not species.strip():
        raise call.misused()
    try:
        call.game.fighters.enlist(
            thing, {"species": species.strip()}, call.command.name
        ).bot = style
    except DataError as error:
        raise Refusal(str(error.__cause__ or error)) from error
    if not call.actor.is_wizard:
        thing.data[STAFF_NPC] = True
        call.game.world.save(thing)
    armoury.equip(call.game, thing)
    call.game.room_setup.take_place(thing)
    kind = hero_view(call.game, thing).me.derived.sheet.species
    change = f"{thing.name} is now an NPC: {kind}, with {f'the {style}' if style else 'no'} bot."
    report(call, thing, change, "gives you a sheet.")


@command("@damage", "<name>=<stun>[/<body>]", duty=Duty.FIGHTS)
def damage(call: Call) -> None:
    """Take STUN and BODY from someone, past all defences: for traps, falls and poison.

    It can stun, knock out and kill. It fails in a safe room, and is undone in a mock one.
      @damage Ann=12/2
    """
    name, amounts = call.sides()
    game, victim = call.game, find_fighter(call.game, call.actor, name)
    require_impartial(call, victim)
    if (harm := _HARM.fullmatch(amounts)) is None:
        raise Refusal(f'STUN and BODY are whole numbers from 0 to 9999, not "{amounts[:20]}".')
    stun, body = int(harm[1]), int(harm[2] or 0)
    if not game.is_present(victim):
        raise Refusal(f"{victim.name} is not connected.")
    if policy_around(game, victim) is RoomPolicy.SAFE:
        raise Refusal(f"{victim.name} is in a safe room.")
    if game.fighters.status(victim).state == "dead":
        raise Refusal(f"{victim.name} is dead.")
    if call.session is not None or not call.actor.is_wizard:  # A wizard's trap would flood the log.
        change = f"Damaged {victim.name}: {stun} STUN, {body} BODY."
        game.audit(call.actor, victim.name, f"{call.command.name}: {change}")
        call.tell(change)
    if stun or body:
        game.recovery.harm(victim, stun, body)
