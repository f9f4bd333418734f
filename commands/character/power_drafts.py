"""The powers that players are building, and the one step that puts one on a sheet."""

import json
from typing import TYPE_CHECKING

import attrs

from commands.character import spending
from commands.character.accounts import Accounts
from commands.character.drafts import Draft, close_request
from commands.core import extensions
from commands.core.call import Refusal
from mush.engine.inputs import Json
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.sheet import Sheet
from mush.world.objects import Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush

RECORD = "powerdrafts"
MOST_DRAFTS = 10


@attrs.define(eq=False)
class PowerDraft:
    number: int  # Among its player's.
    stored: Json
    slot: int = 0  # The part that is being worked on, from 1; or 0 for the whole.
    replaces: Json | None = None  # The power on the sheet that it is a new version of.
    submitted_at: float | None = None
    verdict: str = ""
    request: int | None = None  # The number of the request that it has opened, while it waits.

    @property
    def purchase(self) -> Purchase:
        return Purchase.from_json(self.stored)

    @property
    def focus(self) -> Purchase:
        """The part that is being worked on."""
        return self.purchase.parts[self.slot - 1] if self.slot else self.purchase

    @property
    def replaced(self) -> Purchase | None:
        return Purchase.from_json(self.replaces) if self.replaces else None


@attrs.define
class Workshop:
    """One player's drafts. The one that they are working on is last."""

    drafts: list[PowerDraft] = attrs.Factory(list)
    begun: int = 0
    news: list[str] = attrs.Factory(list)  # Staff's answers, until the player has had them.


@extensions.part
class PowerDrafts:
    def __init__(self, game: "Mush", contents: Contents) -> None:
        self.game = game
        self._shops: dict[int, Workshop] = {}
        for dbref, body in contents.records.get(RECORD, {}).items():
            stored = json.loads(body)
            drafts = [PowerDraft(**draft) for draft in stored.pop("drafts")]
            self._shops[int(dbref)] = Workshop(drafts, **stored)

    def of(self, player: Obj) -> Workshop:
        return self._shops.get(player.id) or Workshop()

    def begin(self, player: Obj, purchase: Purchase, replaces: bool = False) -> PowerDraft:
        shop = self._shops.setdefault(player.id, Workshop())
        if len(shop.drafts) >= MOST_DRAFTS:
            raise Refusal(f"You may keep {MOST_DRAFTS} drafts. First type: +power/discard <number>")
        shop.begun += 1
        stored = purchase.to_json()
        shop.drafts.append(PowerDraft(shop.begun, stored, replaces=stored if replaces else None))
        self.save(player)
        return shop.drafts[-1]

    def stop_waiting(self, by: Obj, draft: PowerDraft, outcome: str) -> None:
        close_request(self.game, by, draft.request, outcome)
        draft.submitted_at = draft.request = None

    def discard(self, player: Obj, draft: PowerDraft) -> None:
        self.stop_waiting(player, draft, "Discarded.")
        self.of(player).drafts.remove(draft)
        self.save(player)

    def save(self, player: Obj) -> None:
        shop = self.of(player)
        self.game.world.changes.record(RECORD, str(player.id), lambda: attrs.asdict(shop))

    def waiting(self) -> list[tuple[Obj, PowerDraft]]:
        """Those that wait for approval, longest first."""
        found = [
            (self.game.world.objects[dbref], draft)
            for dbref, shop in self._shops.items()
            for draft in shop.drafts
            if draft.submitted_at is not None
        ]
        return sorted(found, key=lambda pair: pair[1].submitted_at or 0)

    def give_news(self, player: Obj) -> None:
        if player in self.game.sessions.online and (shop := self.of(player)).news:
            for text in shop.news:
                self.game.sessions.announce(player, text)
            shop.news = []
            self.save(player)

    def close(self, obj: Obj) -> None:
        if self._shops.pop(obj.id, None) is not None:
            self.game.world.changes.record(RECORD, str(obj.id), lambda: None)


def sheet_in_use(game: "Mush", player: Obj) -> Sheet:
    """The sheet that a new power is for: their +chargen draft, until that is finished."""
    if game.part(Accounts).of(player).created:
        return spending.derive_stats(game, player).sheet
    return Draft(game, player).sheet


def quote(game: "Mush", player: Obj, draft: PowerDraft) -> tuple[Sheet, int, int]:
    """The sheet with the power on it, what that costs, and how many points there are to pay."""
    account, pricing = game.part(Accounts).of(player), spending.pricing_for(game, player)
    old = sheet_in_use(game, player)
    if draft.replaced and draft.replaced not in old.purchases:
        raise Refusal(f"{draft.replaced.label} is no longer on the sheet as it was.")
    with spending.explained():
        new = pricing.with_purchase(old, draft.purchase, draft.replaced)
    price = pricing.total(new) - pricing.total(old)
    if account.created:
        return new, max(price, 0), account.balance
    return new, price, game.settings.characters.budget - pricing.total(old)


def approve_power(game: "Mush", player: Obj, draft: PowerDraft, by: Obj) -> str:
    """Charge for a draft and put it on the sheet, and say so. `Refusal` changes nothing."""
    accounts, (sheet, price, means) = game.part(Accounts), quote(game, player, draft)
    account, label = accounts.of(player), draft.purchase.label
    if price > max(means, 0):
        raise Refusal(f"That costs {spending.points(price)}, and {player.name} has {means}.")
    if account.created:
        spending.refit(game, player, sheet)
        account.spent += price
        accounts.post(player, -price, f"Bought {label}", by)
    else:
        with spending.explained():
            Draft(game, player).change(sheet)
    game.part(PowerDrafts).stop_waiting(by, draft, "Approved.")
    game.part(PowerDrafts).discard(player, draft)
    where = "of experience" if account.created else "of the +chargen draft"
    done = f"{label}, for {spending.points(price)} {where}."
    game.audit(by, player.name, f"@review: Approved {done}")
    return done


@extensions.DESTROYING
def _close(game: "Mush", obj: Obj) -> None:
    game.part(PowerDrafts).close(obj)
