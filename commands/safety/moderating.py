"""Muting, banning and warning a player."""

from typing import Any

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import find_player
from commands.core.mush import Mush
from commands.core.registry import command
from commands.core.reporting import report
from commands.core.staff import require_junior
from commands.grants.timed import parse_span
from mush.combat.archive import when
from mush.text import plain, span, table
from mush.world import sanctions
from mush.world.duties import Duty
from mush.world.objects import Kind, Obj
from mush.world.sanctions import Penalty, Sanction

LONGEST_REASON = 500

_USAGE = "\n<name>=<time>[/<reason>]"


def one_line(text: str) -> str:
    """A reason, which cannot pass for more lines of what it is shown in."""
    if len(line := " ".join(plain(text).split())) > LONGEST_REASON:
        raise Refusal(f"A reason has at most {LONGEST_REASON} characters.")
    return line


def _subject(call: Call) -> Obj:
    if not call.left:
        raise call.misused()
    player = find_player(call.game, call.actor, call.left)
    require_junior(call.game, call.actor, player)
    return player


def _seconds(text: str) -> int:
    try:
        seconds = parse_span(text).seconds
    except Refusal:
        seconds = 0
    if not seconds:
        raise Refusal(f'"{text[:40]}" is not a time of up to 365 days. Try 10m, 1h 30m or 7d.')
    return seconds


def _list(call: Call) -> None:
    game = call.game
    rows = [
        (player.name, penalty, span(each.until - game.services.now()), each.by, each.reason)
        for penalty in Penalty
        for objid, each in sanctions.in_force(game, penalty).items()
        if (player := game.world.by_ref(objid))
    ]
    lines = table(("Name", "Is", "For", "By", "Reason"), rows, max_width=call.width)
    call.show(lines if rows else ["Nobody is muted or banned."])


def _impose(call: Call, penalty: Penalty) -> None:
    if not call.raw:
        _list(call)
        return
    game, player = call.game, _subject(call)
    if player.is_wizard:
        raise Refusal(f"A wizard cannot be {penalty}.")
    if not call.raw_right:
        raise call.misused()
    length, _, reason = plain(call.right_words()).partition("/")
    seconds, reason = _seconds(length), one_line(reason)
    sanction = Sanction(game.services.now() + seconds, call.actor.name, reason)
    sanctions.impose(game, player, penalty, sanction)
    terms = f"for {span(seconds)}." + f" Reason: {reason}" * bool(reason)
    report(call, player, f"{penalty.title()} {player.name} {terms}", f"has {penalty} you {terms}")
    for session in list(game.sessions.of(player)) if penalty is Penalty.BAN else ():
        session.close()


def _lift(call: Call, penalty: Penalty) -> None:
    player, name = _subject(call), penalty.name.lower()
    if sanctions.on(call.game, player, penalty) is None:
        raise Refusal(f"{player.name} is not {penalty}.")
    sanctions.impose(call.game, player, penalty, None)
    report(call, player, f"Lifted {player.name}'s {name}.", f"lifts your {name}.")


@command("@mute", _USAGE, duty=Duty.MODERATE)
def mute(call: Call) -> None:
    """Keep a player and their objects from talking, for a time: @mute Bo=2h/Shouting

    They can still play, and use +report. Alone, it lists who is muted or banned.
    """
    _impose(call, Penalty.MUTE)


@command("@ban", _USAGE, duty=Duty.MODERATE)
def ban(call: Call) -> None:
    """Disconnect a character and keep them out, for a time: @ban Bo=7d/Threats

    Alone, it lists who is muted or banned. To keep out an address, see @sitelock.
    """
    _impose(call, Penalty.BAN)


@command("@unmute", "<name>", duty=Duty.MODERATE)
def unmute(call: Call) -> None:
    """End a mute early."""
    _lift(call, Penalty.MUTE)


@command("@unban", "<name>", duty=Duty.MODERATE)
def unban(call: Call) -> None:
    """End a ban early."""
    _lift(call, Penalty.BAN)


@command("@notice", "<name>=<text>", duty=Duty.MODERATE)
def official_notice(call: Call) -> None:
    """Send a connected player an official line, which +ignore does not hide. It is audited."""
    if not (call.left and (text := one_line(call.right_words()))):
        raise call.misused()
    player = find_player(call.game, call.actor, call.left)
    if player not in call.game.sessions.online:
        raise Refusal(f"{player.name} is not connected.")
    report(call, player, f"Told {player.name}: {text}", f"tells you, for the staff: {text}")


@extensions.CONNECTED
def _remind(game: Mush, player: Obj) -> None:
    if muted := sanctions.notice(game, player, Penalty.MUTE):
        game.sessions.announce(player, muted)


@extensions.EXPORTING
def _export(game: Mush, player: Obj, held: dict[str, Any]) -> None:
    held["sanctions"] = {
        penalty.value: {"until": when(found.until), "reason": found.reason}
        for penalty in Penalty
        if (found := sanctions.on(game, player, penalty))
    }


@extensions.DESTROYING
def _forget(game: Mush, obj: Obj) -> None:
    for penalty in Penalty if obj.kind is Kind.PLAYER else ():
        if obj.objid in game.world.note(penalty.value, ()):
            sanctions.impose(game, obj, penalty, None)
