"""The world's own characters follow the Hero rules. Commands that know so reach them here."""

from typing import cast

from commands.core.call import Call, Refusal
from mush.combat.consent import has_stake
from mush.engine.fight import Fight
from mush.engine.inputs import FighterId
from mush.game.game import Game
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.view import View
from mush.world import permissions
from mush.world.duties import Duty, may
from mush.world.objects import Kind, Obj


def hero_view(game: Game, obj: Obj) -> View:
    return cast(View, game.fighters.holder(obj).view(obj.ref))


def derived_of(game: Game, obj: Obj) -> DerivedStats:
    """A fighter's numbers, read without waking them."""
    return cast(View, game.fighters.peek(obj).view(obj.ref)).me.derived


def complications_to_set_off(fight: Fight, who: FighterId) -> dict[str, tuple[str, ...]]:
    """By key, the names of those that a GM can set off, each with its label first."""
    powers = view.me.derived.powers if isinstance(view := fight.view(who), View) else {}
    return {
        key: (power.label, power.name, power.bought.purchase.input if power.bought else key)
        for key, power in powers.items()
        if power.hooks[Hooks.set_off]
    }


def may_read_sheet(game: Game, reader: Obj, obj: Obj) -> bool:
    """A sheet is open to its owner, to staff, and to whoever controls a thing that has one."""
    if reader is obj or reader.is_wizard:
        return True
    if may(reader, Duty.SHEETS) and not has_stake(game.fighters, reader, obj.location):
        return True
    return obj.kind is Kind.THING and permissions.controls(game, reader, obj)


def open_sheet(call: Call, subject: Obj, what: str = "sheet") -> None:
    """Refuse one who may not read it. When staff read another player's, that is audited."""
    game, reader = call.game, call.actor
    if not may_read_sheet(game, reader, subject):
        raise Refusal(f"You can read only your own {what}.")
    if subject is not reader and subject.kind is reader.kind is Kind.PLAYER:
        game.audit(reader, subject.name, f"{call.command.name}: Read {subject.name}'s {what}.")
