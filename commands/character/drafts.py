"""A character in the making. Nothing touches the real sheet until it is adopted."""

from typing import TYPE_CHECKING

import attrs

from commands.character import spending
from commands.character.accounts import Accounts
from commands.character.purchases import purchase_lines
from commands.character.spending import points
from commands.core import slots
from commands.core.call import Refusal
from commands.core.staff import tell_staff
from mush.game import armoury
from mush.rules.hero.costs import is_granted
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.pricing.totals import total
from mush.rules.hero.purchase import Section
from mush.rules.hero.sheet import Sheet
from mush.text import heading, wrap
from mush.world.duties import Duty
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

UNDO_STEPS = 50


def ask_approval(game: "Mush", player: Obj, title: str, text: str) -> int | None:
    """Open a request and return its number, or in a game without requests tell the approvers."""
    if (number := slots.OPEN_REQUEST.ask(game, player, Duty.APPROVE, title, text)) is None:
        tell_staff(game, Duty.APPROVE, text)
    return number


def close_request(game: "Mush", by: Obj, number: int | None, outcome: str) -> None:
    if number is not None:
        slots.CLOSE_REQUEST.ask(game, by, number, outcome)


class Draft:
    def __init__(self, game: "Mush", player: Obj) -> None:
        self.game, self.player = game, player
        self.accounts = game.part(Accounts)
        self.account = self.accounts.of(player)
        self.pricing = spending.pricing_for(game, player)
        self.budget = game.settings.characters.budget

    def start(self, species: str = "") -> Sheet:
        """What a draft begins as. Without a species, it is of the default one."""
        default = self.pricing.book.tables.default_species.lower()
        return self.pricing.starting(species or default, self.budget)

    @property
    def sheet(self) -> Sheet:
        return Sheet.from_json(self.account.drafts[-1]) if self.account.drafts else self.start()

    @property
    def running_total(self) -> str:
        if file := self.account.file:
            cost = points(total(self.sheet, self.pricing.book))
            return f"From {file}: {cost}. A file is not held to the budget of {self.budget}."
        spent = self.pricing.total(self.sheet)
        rest = f"{self.budget - spent} left" if spent <= self.budget else "too many"
        gained = self.pricing.from_complications(self.sheet)
        whence = f", with {gained} from complications" * bool(gained)
        return f"Spent {spent + gained} of {points(self.budget + gained)}{whence}: {rest}."

    def lines(self, width: int) -> list[str]:
        if self.account.file:
            derived = DerivedStats(self.pricing.book, self.sheet)
            stats = ", ".join(f"{stat} {value}" for stat, value in self.sheet.stats.items())
            had = {**self.sheet.learned, **self.sheet.grants}.items()
            stats += "".join(f", {key.upper()} {level}" for key, level in had)
            costed = [*wrap(stats, width), *purchase_lines(derived, list(Section), width)]
        else:
            costed = spending.costed_sheet(self.pricing, self.sheet, width)
        return [heading(f"{self.player.name}: draft", width), *costed, self.running_total]

    def change(self, sheet: Sheet) -> None:
        """A draft that a lower budget has left overspent can still be made cheaper."""
        old = self.sheet
        if self.account.file:
            raise Refusal("That draft came from a file, and cannot be changed here.")
        if sheet == old:
            raise Refusal("Your draft is already like that.")
        self.pricing.check_selling(sheet)
        before, after = self.pricing.total(old), self.pricing.total(sheet)
        if after > max(self.budget, before):
            left = max(self.budget - before, 0)
            raise Refusal(f"That costs {points(after - before)}, and you have {left} left.")
        earlier = self.account.drafts or [old.to_json()]
        self.account.drafts = [*earlier[-UNDO_STEPS:], sheet.to_json()]
        self.account.asked = False
        self.accounts.save(self.player)

    def undo(self) -> None:
        if len(self.account.drafts) < 2:
            raise Refusal("There is nothing to undo.")
        self.account.drafts.pop()
        self.account.asked = False
        self.accounts.save(self.player)

    def submit(self) -> None:
        name, account = self.player.name, self.account
        text = f"{name} submits a character. See: @chargen {name}"
        account.request = ask_approval(self.game, self.player, f"Application: {name}", text)
        account.submitted_at, account.verdict = self.game.services.now(), ""
        self.accounts.save(self.player)

    def submit_file(self, sheet: Sheet, name: str) -> None:
        """A file always waits for staff. The draft that was being built is kept under it."""
        self.account.drafts, self.account.file = [*self.account.drafts, sheet.to_json()], name
        self.submit()

    def stop_waiting(self, by: Obj, outcome: str) -> None:
        if self.account.file:
            self.account.drafts, self.account.file = self.account.drafts[:-1], ""
        close_request(self.game, by, self.account.request, outcome)
        self.account.submitted_at = self.account.request = None
        self.accounts.save(self.player)

    def check(self) -> int:
        """The points left over, by today's prices and budget, which may have changed."""
        if self.account.file:
            return 0
        self.pricing.check(self.sheet)
        if (left := self.budget - self.pricing.total(self.sheet)) < 0:
            raise Refusal(f"The draft is {points(-left)} over the budget of {self.budget}.")
        return left

    def adopt(self, by: Obj) -> None:
        left, built, account = self.check(), self.sheet, self.account
        old = spending.derive_stats(self.game, self.player).sheet
        given = tuple(filter(is_granted, old.purchases))
        sheet = attrs.evolve(
            built, grants={**built.grants, **old.grants}, purchases=(*built.purchases, *given)
        )
        spending.refit(self.game, self.player, sheet)
        if account.spent:
            reason = "Refund of purchases that creation replaced"
            self.accounts.post(self.player, account.spent, reason, by)
        if account.file:
            armoury.equip(self.game, self.player)
        else:
            reason = f"Left from a creation budget of {self.budget}"
            self.accounts.post(self.player, left, reason, by)
        account.created, account.spent, account.drafts = True, 0, []
        account.allowed = None
        self.stop_waiting(by, "Approved.")
