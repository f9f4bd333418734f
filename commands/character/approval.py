"""Staff's say over new characters."""

from typing import TYPE_CHECKING

from commands.character import backgrounds, spending
from commands.character.accounts import Accounts
from commands.character.drafts import Draft
from commands.core import extensions, slots
from commands.core.call import Call, Refusal
from commands.core.mush import game_of
from commands.core.registry import command
from commands.core.reporting import report
from commands.core.staff import require_impartial
from commands.functions.support import find
from mush.combat.consent import is_confined_to_mock
from mush.rules.hero.sheet import Sheet
from mush.text import duration, plain, table
from mush.world.duties import Duty, may
from mush.world.objects import Obj
from mush.world.permissions import VISITOR, owner_of
from mush.world.saved import Contents
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function

if TYPE_CHECKING:
    from commands.core.mush import Mush


@extensions.part
class Readings:
    """The draft and background that each approver last read of each player."""

    def __init__(self, game: "Mush", contents: Contents) -> None:
        self.last: dict[tuple[int, int], tuple[Sheet, str]] = {}


@command(
    "@chargen",
    "[<name>]\n/approve <name>\n/reject <name>=<reason>\n/allow <name>\n/suspend <name>=<reason>",
    switches=("list", "view", "approve", "reject", "allow", "suspend"),
    duty=Duty.APPROVE,
)
def review(call: Call) -> None:
    """List the characters that wait for approval, read a draft, or approve or reject it.

    A rejected draft goes back to its player, with your reason, to be changed and sent again.
    Drafts wait only if the setting characters.approval is on. /allow approves a character as
    it stands, with no draft, and /suspend takes approval away.
    """
    game, switch = call.game, spending.one_switch(call)
    if switch in ("", "list") and not call.left:
        _list_waiting(call)
        return
    if not call.left or switch == "list":
        raise call.misused()
    player = spending.find_player(call, call.left)
    if switch not in ("", "view"):
        require_impartial(call, player)
    if switch in ("allow", "suspend"):
        _overrule(call, player, switch == "allow")
        return
    draft, read = Draft(game, player), game.part(Readings).last
    if not draft.account.drafts:
        raise Refusal(f"{player.name} has no draft.")
    application = draft.sheet, backgrounds.background_of(game, player)
    if switch in ("", "view"):
        read[call.actor.id, player.id] = application
        game.audit(call.actor, player.name, f"@chargen: Read {player.name}'s draft.")
        call.show([*draft.lines(call.width), *backgrounds.lines(game, player, call.width)])
        return
    if draft.account.submitted_at is None:
        raise Refusal(f"{player.name} is not waiting for approval.")
    if switch == "reject":
        reason = spending.reason_in(plain(call.right_words()))
        draft.stop_waiting(call.actor, f"Rejected: {reason}")
        done = f"Rejected {player.name}'s character: {reason}"
        draft.account.verdict = f"{call.actor.name} rejected your draft: {reason}"
    else:
        if read.get((call.actor.id, player.id), application) != application:
            raise Refusal(f"The draft has changed since you read it. Type: @chargen {player.name}")
        with spending.explained():
            draft.adopt(call.actor)
        done = f"Approved {player.name}'s character."
        draft.account.verdict = f"{call.actor.name} approved your character. See +sheet and +xp."
    game.audit(call.actor, player.name, f"@chargen: {done}")
    call.tell(done)
    if player in game.sessions.online:
        _give_verdict(game, player)


def _overrule(call: Call, player: Obj, allowed: bool) -> None:
    game, accounts = call.game, call.game.part(Accounts)
    if not game.settings.characters.approval:
        raise Refusal("This game does not approve characters. The setting is characters.approval.")
    if player.is_wizard or VISITOR in player.data:
        raise Refusal("A wizard is always approved, and a guest never is.")
    if accounts.is_approved(player) == allowed:
        raise Refusal(f"{player.name} is {'already' if allowed else 'not'} approved.")
    reason = "" if allowed else spending.reason_in(plain(call.right_words()))
    accounts.of(player).allowed = allowed
    accounts.save(player)
    if allowed:
        report(call, player, f"Approved {player.name}.", "approves your character.")
        return
    change = f"Suspended {player.name}'s approval: {reason}"
    report(call, player, change, f"suspends your approval: {reason}")
    if is_confined_to_mock(game.fighters, player):
        if game.fighters.seated(player):
            game.missions.leave(player)
        game.fights.withdraw(player)
        game.fights.edit(player, "stand_down")
        game.room_setup.take_place(player)


@slots.IS_APPROVED
def _is_approved(game: "Mush", player: Obj) -> bool:
    if not game.settings.characters.approval or player.is_wizard:
        return True
    return game.part(Accounts).is_approved(player)


@function("approved", takes=Takes.PLAIN)
def approved(f: Frame, player: str = "me") -> str:
    """1 if a player, or a thing's owner, is approved. Without approval, all but guests are."""
    game = game_of(f)
    return str(int(game.is_approved(owner_of(game, find(f, player)))))


def _lock_test(game: "Mush", who: Obj, obj: Obj, wanted: str) -> bool:
    return game.is_approved(owner_of(game, who)) != (wanted.lower() in ("0", "no", "false"))


extensions.LOCK_TESTS["APPROVED"] = _lock_test


def _list_waiting(call: Call) -> None:
    rows, now = [], call.game.services.now()
    for player in call.game.part(Accounts).waiting():
        draft = Draft(call.game, player)
        waited = duration(now - (draft.account.submitted_at or now))
        rows.append((player.name, draft.sheet.species.capitalize(), waited, draft.running_total))
    lines = table(["Player", "Species", "Waited", ""], rows, max_width=call.width)
    call.show(lines if rows else ["Nobody is waiting for approval."])


def _give_verdict(game: "Mush", player: Obj) -> None:
    """A rejection stays until the draft is sent again."""
    accounts = game.part(Accounts)
    if (account := accounts.of(player)).verdict:
        game.sessions.announce(player, account.verdict)
        if account.created:
            account.verdict = ""
            accounts.save(player)


@extensions.CONNECTED
def _greet(game: "Mush", player: Obj) -> None:
    _give_verdict(game, player)
    if may(player, Duty.APPROVE) and (waiting := game.part(Accounts).waiting()):
        game.sessions.announce(
            player, f"Characters waiting for approval: {len(waiting)}. See @chargen"
        )
