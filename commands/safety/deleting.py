"""Deleting a character: at its player's wish, or after it has long been idle."""

import math
import time
from contextlib import suppress
from typing import Any

from commands.building.destroying import is_in_a_fight, remove
from commands.core import extensions
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import find_player
from commands.core.mush import Mush
from commands.core.records import Records
from commands.core.registry import command
from commands.core.staff import tell_staff
from commands.mail.office import Letter, PostOffice
from mush.combat.archive import when
from mush.combat.listener import FightListener
from mush.text import duration, listed, plain, span, table
from mush.world import permissions
from mush.world.duties import Duty, duties_of
from mush.world.objects import CREATED, GOD, Kind, Obj
from mush.world.saved import Contents

DAY = 86_400
LEAVING_DAYS, GRACE_DAYS = 7, 30
USUAL_IDLE_DAYS, LEAST_IDLE_DAYS = 180, 30

_LISTED, _CHECK_SECONDS = 100, 60

# By objid, the Unix time from which each may be deleted.
LEAVING = Records("leaving", float)
WARNED = Records("idle_warned", float)


def forget(game: Mush, player: Obj) -> None:
    """Delete a player and what they wrote. Others use their rooms and exits, so those stay."""
    extensions.FORGETTING.fire(game, player)
    for obj in game.world.owned_by(player.id):
        if obj.kind in (Kind.ROOM, Kind.EXIT):
            obj.flags.add("SAFE")
    remove(game, player)


def _due(game: Mush, records: Records[float]) -> list[Obj]:
    now = game.services.now()
    found = (game.world.by_ref(objid) for objid, due in records.of(game).items() if due <= now)
    return [player for player in found if player and not is_in_a_fight(game, player)]


@extensions.part
class Departures(FightListener):
    """Deletes those who asked for it, once their days to think again are over."""

    def __init__(self, game: Mush, contents: Contents) -> None:
        self._game, self._next = game, -math.inf
        game.listeners.add(self)

    def ticked(self) -> None:
        game = self._game
        if LEAVING.of(game) and self._next <= game.steady.now():
            self._next = game.steady.now() + _CHECK_SECONDS
            game.runner.defer(game.world.objects[GOD], self._delete)

    def _delete(self) -> None:
        game = self._game
        for player in () if game.paused else _due(game, LEAVING):
            game.runner.check()
            if not player.is_wizard:
                game.audit(player, player.name, "+deleteme: Deleted, as they asked.")
                forget(game, player)


@command("+deleteme", "<your name>\n/cancel", switches=("cancel",))
def delete_me(call: Call) -> None:
    """Have your character deleted in seven days, with your things, mail and posts.

    Until then, /cancel takes it back. +mydata gives you a copy first. See also: help safety
    """
    game, me = call.game, call.actor
    leaving = LEAVING.of(game)
    if call.session is None:
        raise Refusal("+deleteme must be typed, not run from code.")
    if "cancel" in call.switches:
        if leaving.pop(me.objid, None) is None:
            raise Refusal("You have not asked to be deleted.")
        game.audit(me, me.name, "+deleteme: Took back the request.")
        call.tell("Your character stays.")
    elif me.is_wizard or permissions.is_guest(game, me) or permissions.is_indestructible(me):
        raise Refusal(
            "A wizard, a guest or an indestructible character cannot be deleted this way."
        )
    elif plain(call.text).strip().casefold() != me.name.casefold():
        raise Refusal(f"To be deleted for good in {LEAVING_DAYS} days, type: +deleteme {me.name}")
    else:
        leaving.setdefault(me.objid, float(game.services.now() + LEAVING_DAYS * DAY))
        game.audit(me, me.name, "+deleteme: Asked to be deleted.")
        tell_staff(game, Duty.MODERATE, f"{me.name} asks to be deleted. See: @forget")
        call.tell(_leaving_notice(game, me))


def _leaving_notice(game: Mush, player: Obj) -> str:
    left = span(LEAVING.of(game)[player.objid] - game.services.now())
    return f"{player.name} will be deleted in {left}. To stay, type: +deleteme/cancel"


@command("@forget", "[<name>]", duty=Duty.MODERATE)
def forget_now(call: Call) -> None:
    """List those who have asked to be deleted. A wizard can name one, to do it at once."""
    game, leaving = call.game, LEAVING.of(call.game)
    if not call.text:
        rows = [
            (p.name, when(due)) for key, due in leaving.items() if (p := game.world.by_ref(key))
        ]
        call.show(table(("Name", "Due"), rows) if rows else ["Nobody has asked to be deleted."])
        return
    if not call.actor.is_wizard:
        raise Refusal(DENIED)
    player = find_player(game, call.actor, call.text)
    if player.objid not in leaving or player.is_wizard:
        raise Refusal(f"{player.name} has not asked to be deleted.")
    if is_in_a_fight(game, player):
        raise Refusal(f"{player.name} is in a fight. Try again when it is over.")
    game.audit(call.actor, player.name, "@forget: Deleted, as they asked.")
    forget(game, player)
    call.tell(f"Deleted {player.name}.")


def _idle_seconds(game: Mush, player: Obj) -> float:
    """Since they were last here. It is 0 for one who is never purged, or has no known date."""
    staff = permissions.is_privileged(player) or duties_of(player)
    kept = "SAFE" in player.flags or permissions.is_indestructible(player)
    if staff or kept or permissions.is_guest(game, player) or player in game.sessions.online:
        return 0
    times = [float(player.data.get(CREATED, 0))]
    for name in ("LAST", "LASTLOGOUT"):
        with suppress(ValueError, OverflowError):
            times.append(time.mktime(time.strptime(player.text(name))))
    return game.services.now() - max(times) if max(times) else 0


def _idlers(call: Call) -> dict[Obj, float]:
    """The longest idle first."""
    typed = plain(call.text).strip() or str(USUAL_IDLE_DAYS)
    if not (typed.isascii() and typed.isdigit() and len(typed) < 6):
        raise call.misused()
    if "warn" in call.switches and int(typed) < LEAST_IDLE_DAYS:
        raise Refusal(f"Only those idle for {LEAST_IDLE_DAYS} days or more can be warned.")
    players = call.frame.budget.paced(call.game.world.all_players())
    idle = [(player, _idle_seconds(call.game, player)) for player in players]
    return dict(sorted((x for x in idle if x[1] > int(typed) * DAY), key=lambda x: -x[1]))


def _warn(call: Call) -> None:
    game, me, warned = call.game, call.actor, WARNED.of(call.game)
    now = game.services.now()
    due = float(now + GRACE_DAYS * DAY)
    text = f"This character has long been idle, and may be deleted from {when(due)} UTC."
    text += " Connecting before then keeps it."
    players = [player for player in _idlers(call) if player.objid not in warned]
    for player in players:
        warned[player.objid] = due
        letter = Letter("", me.id, me.name, player.name, now, "Idle character", text, urgent=True)
        game.part(PostOffice).deliver(letter, player.id, me.owner)
        game.audit(me, player.name, f"@idlers: Warned {player.name}.")
    call.tell(
        f"Warned: {len(players)}. In {GRACE_DAYS} days, @idlers/purge deletes those not back."
    )


def _purge(call: Call) -> None:
    game, gone = call.game, []
    try:
        for player in _due(game, WARNED):
            game.runner.check()
            if _idle_seconds(game, player):
                game.audit(call.actor, player.name, f"@idlers: Purged {player.name}.")
                forget(game, player)
                gone.append(player.name)
    finally:
        call.tell(f"Purged {listed(gone)}." if gone else "Nobody's grace period is over.")


@command(
    "@idlers",
    "[<days>]\n/warn [<days>]\n/spare <name>\n/purge",
    switches=("warn", "spare", "purge"),
    duty=Duty.MODERATE,
)
def idlers(call: Call) -> None:
    """List the characters who have not connected for so many days, or for 180.

    A wizard's /warn mails them, and starts 30 days of grace. /purge then deletes those who have not
    connected since, as +deleteme would. /spare takes one warning back. Staff, guests and
    characters set SAFE are left out.
    """
    game, warned = call.game, WARNED.of(call.game)
    if not call.switches.isdisjoint(("warn", "spare", "purge")) and not call.actor.is_wizard:
        raise Refusal(DENIED)
    if "spare" in call.switches:
        player = find_player(game, call.actor, call.text)
        if warned.pop(player.objid, None) is None:
            raise Refusal(f"{player.name} has not been warned.")
        game.audit(call.actor, player.name, f"@idlers: Spared {player.name}.")
        call.tell(f"Spared {player.name}.")
    elif "warn" in call.switches:
        _warn(call)
    elif "purge" in call.switches:
        _purge(call)
    else:
        idle = _idlers(call)
        rows = [
            (
                p.name,
                duration(idle[p]),
                when(warned[p.objid]) if p.objid in warned else "not warned",
            )
            for p in list(idle)[:_LISTED]
        ]
        lines = table(("Name", "Idle", "Purge from"), rows) if rows else []
        call.show([*lines, f"Idle characters: {len(idle)}."])


@extensions.CONNECTED
def _returned(game: Mush, player: Obj) -> None:
    if WARNED.of(game).pop(player.objid, None) is not None:
        game.sessions.announce(
            player, "You are back, so this character will not be purged as idle."
        )
    if player.objid in LEAVING.of(game):
        game.sessions.announce(player, _leaving_notice(game, player))


@extensions.EXPORTING
def _export(game: Mush, player: Obj, held: dict[str, Any]) -> None:
    held["deletion_due"] = LEAVING.of(game).get(player.objid) or WARNED.of(game).get(player.objid)


@extensions.DESTROYING
def _gone(game: Mush, obj: Obj) -> None:
    for records in (LEAVING, WARNED):
        records.of(game).pop(obj.objid, None)
