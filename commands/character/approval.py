"""Staff's say over new characters."""

from typing import TYPE_CHECKING

from commands.character import spending
from commands.character.accounts import Accounts
from commands.character.drafts import Draft
from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.registry import command
from mush.rules.hero.sheet import Sheet
from mush.text import duration, plain, table
from mush.world.objects import Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush


@extensions.part
class Readings:
    """The draft that each wizard last read of each player, so none is swapped under them."""

    def __init__(self, game: "Mush", contents: Contents) -> None:
        self.last: dict[tuple[int, int], Sheet] = {}


@command(
    "@chargen",
    "[<name>]\n/approve <name>\n/reject <name>=<reason>",
    switches=("list", "view", "approve", "reject"),
    wizard=True,
)
def review(call: Call) -> None:
    """List the characters that wait for approval, read a draft, or approve or reject it.

    A rejected draft goes back to its player, with your reason, to be changed and sent again.
    Drafts wait only if the setting characters.approval is on.
    """
    game, switch = call.game, spending.one_switch(call)
    if switch in ("", "list") and not call.left:
        _list_waiting(call)
        return
    if not call.left or switch == "list":
        raise call.misused()
    player = spending.find_player(call, call.left)
    draft, read = Draft(game, player), game.part(Readings).last
    if not draft.account.drafts:
        raise Refusal(f"{player.name} has no draft.")
    if switch in ("", "view"):
        read[call.actor.id, player.id] = draft.sheet
        call.show(draft.lines(call.width))
        return
    if draft.account.submitted_at is None:
        raise Refusal(f"{player.name} is not waiting for approval.")
    if switch == "reject":
        reason = spending.reason_in(plain(call.right_words()))
        draft.set_submitted(False)
        done = f"Rejected {player.name}'s character: {reason}"
        draft.account.verdict = f"{call.actor.name} rejected your draft: {reason}"
    else:
        if read.get((call.actor.id, player.id), draft.sheet) != draft.sheet:
            raise Refusal(f"The draft has changed since you read it. Type: @chargen {player.name}")
        with spending.explained():
            draft.adopt(call.actor)
        done = f"Approved {player.name}'s character."
        draft.account.verdict = f"{call.actor.name} approved your character. See +sheet and +xp."
    game.audit(call.actor, player.name, f"@chargen: {done}")
    call.tell(done)
    if player in game.sessions.online:
        _give_verdict(game, player)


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
    if player.is_wizard and (waiting := game.part(Accounts).waiting()):
        game.sessions.announce(
            player, f"Characters waiting for approval: {len(waiting)}. See @chargen"
        )
