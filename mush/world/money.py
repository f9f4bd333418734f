"""Pennies: what the game calls them, and what things cost."""

from mush.world import permissions
from mush.world.base_game import BaseGame
from mush.world.objects import Obj

PENNIES = "pennies"  # In an object's `data`.


def word(game: BaseGame, amount: int = 0) -> str:
    return game.options.text("money_singular" if amount == 1 else "money_plural")


def coins(game: BaseGame, amount: int) -> str:
    return f"{amount} {word(game, amount)}"


def add(game: BaseGame, obj: Obj, amount: int) -> None:
    """Change its owner's purse, but not so that it passes the limit."""
    if amount:
        owner = permissions.owner_of(game, obj)
        held = owner.data.get(PENNIES, 0)
        owner.data[PENNIES] = min(held + amount, max(held, game.options.number("max_pennies")))
        game.world.save(owner)


def price(game: BaseGame, buyer: Obj, option: str) -> int:
    """The cost that an option sets. Staff and those with the No_Pay power pay nothing."""
    owner = permissions.owner_of(game, buyer)
    if permissions.is_privileged(owner) or permissions.has_power(owner, "NO_PAY"):
        return 0
    return max(game.options.number(option), 0)


def spend(game: BaseGame, buyer: Obj, amount: int) -> bool:
    """False if its owner has too little."""
    if amount and permissions.owner_of(game, buyer).data.get(PENNIES, 0) < amount:
        return False
    add(game, buyer, -amount)
    return True
