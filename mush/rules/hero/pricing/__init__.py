"""What a purchase costs. `catalogue` lists what can be bought, and `totals` prices a sheet."""

from mush.rules.hero.pricing.price import Price, price_of
from mush.rules.hero.pricing.values import modifier_value

__all__ = ["Price", "modifier_value", "price_of"]
