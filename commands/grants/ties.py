"""Tying a purchase to a lock, so that a condition such as "only in sunlight" is enforced."""

from typing import TYPE_CHECKING

from commands.attributes.locking import read_key
from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter
from commands.core.registry import command
from commands.core.reporting import report
from commands.core.staff import require_impartial
from commands.hero import derived_of
from mush.combat.listener import FightListener
from mush.names import pick
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.withholding import locked
from mush.text import plain
from mush.world import locks
from mush.world.duties import Duty
from mush.world.objects import GOD, Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush

TIES = "ties"  # In a fighter's `data`: by purchase, a lock's key and the dbref of who set it.
_LONGEST_KEY = 1000


@extensions.part
class Ties(FightListener):
    """Tries the locks before each order and each segment, and tells the rules what has changed."""

    def __init__(self, game: "Mush", _: Contents) -> None:
        self.game = game
        self.tied = {obj: None for obj in game.fighters.characters if obj.data.get(TIES)}
        self._trying = False  # A key can run code, which can give an order.
        game.listeners.add(self)

    def preparing(self, room: int | None) -> None:
        for obj in list(self.tied):
            if room in (None, obj.location) and self.game.fighters.is_present(obj):
                self.check(obj)

    def removed(self, obj: Obj) -> None:
        if obj in self.tied:
            del self.tied[obj]
            obj.data.pop(TIES, None)
            self.game.world.save(obj)

    def check(self, obj: Obj) -> None:
        if self._trying or obj not in self.tied:
            return
        self._trying = True
        try:
            ties = list(obj.data[TIES].items())
            failed = [key for key, tie in ties if not self._passes(obj, *tie)]
        finally:
            self._trying = False
        if obj not in self.tied:
            return
        derived = derived_of(self.game, obj)
        if (shut := _with_parts(derived, failed)) != locked(derived):
            self.game.fights.edit(obj, "locks", shut)
        if not obj.data[TIES]:
            self.removed(obj)

    def _passes(self, obj: Obj, text: str, setter: int) -> bool:
        """The lock is as if on whoever set it, so a player cannot supply the code that it runs."""
        game, key = self.game, locks.parse(text)
        holder = game.world.get(setter) or game.world.objects[GOD]
        return bool(game.runner.on_account(holder, lambda: locks.opens(game, obj, holder, key)))


def _with_parts(derived: DerivedStats, keys: list[str]) -> list[str]:
    """A lock on a framework or a compound power is on all that it holds."""
    items = derived.loadout.items
    shut = {bought for key in keys if key in items for bought in items[key].bought.walk()}
    return sorted(key for key, item in items.items() if item.bought in shut)


def _purchase(derived: DerivedStats, text: str, also: list[str]) -> str:
    """A part that has no name of its own is reached through its compound power."""
    names = {key: (key.partition(" ")[2],) for key in also}
    for key, item in derived.loadout.items.items():
        bought = item.bought
        if bought.holder is None or bought.label != bought.holder.label:
            names[key] = (key.partition(" ")[2], bought.label)  # type: ignore[assignment]
    return pick(text, names, "purchase on the sheet")


@command("@tie", "<name>\n<name>/<purchase>=[<key>]", duty=Duty.GRANT)
def tie(call: Call) -> None:
    """Make a purchase work only while its owner passes a lock. With no key, untie it.

    The lock is tried when an order is given and before each segment. While it fails, the
    purchase cannot be used, and one that works by being on is off. A key that evaluates an
    attribute reads it from you. With only a name, it lists their ties. For example:
      &SUNNY me=hasflag(loc(%#),LIGHT)
      @tie Ann/Sunbeam=SUNNY/1
    """
    game = call.game
    name, slash, what = (part.strip() for part in plain(call.left).partition("/"))
    if not name or (call.right and not slash):
        raise call.misused()
    subject = find_fighter(game, call.actor, name, offline=True)
    derived, ties = derived_of(game, subject), dict(subject.data.get(TIES, {}))
    if not slash:
        lines = [f"{derived.label_of(key)}: {text}" for key, (text, _) in ties.items()]
        call.show(lines or [f"Nothing of {subject.name}'s is tied to a lock."])
        return
    require_impartial(call, subject)
    key, text = _purchase(derived, what, list(ties)), plain(call.right).strip()
    if len(text) > _LONGEST_KEY:
        raise Refusal(f"A tie's key has at most {_LONGEST_KEY} characters.")
    if text:
        ties[key] = [str(read_key(game, call.actor, text)), call.actor.id]
    elif ties.pop(key, None) is None:
        raise Refusal("That is not tied to a lock.")
    subject.data[TIES] = ties
    game.world.save(subject)
    label, state = derived.label_of(key), "tied to a lock" if text else "untied"
    report(call, subject, f"{subject.name}'s {label} is {state}.", f"has your {label} {state}.")
    game.part(Ties).tied[subject] = None
    game.part(Ties).check(subject)
