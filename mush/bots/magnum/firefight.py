"""What a Magnum bot does with foes in sight. Worth is in hit points, dealt or spared."""

from functools import cache, partial

from mush.bots.magnum.soldier import Soldier
from mush.bots.wayfinding import is_covered
from mush.engine.inputs import Order
from mush.ground.layout import Cell
from mush.ground.paths import reachable
from mush.ground.sight import exposure_from
from mush.ground.things import blast, flight
from mush.rules.magnum import ballistics
from mush.rules.magnum.melee import damage_a_blow
from mush.rules.magnum.shooting import chance_from, damage_a_hit
from mush.rules.magnum.tables import Weapon
from mush.rules.magnum.view import Foe

_FOES_WEIGHED = 3
_MOST_DASH_AP = 12
_PLACES_WEIGHED = 8  # Of those in the open, and as many again behind cover. Each costs rays.
_USUAL_CHANCE = 0.45
_POOR_CHANCE = 15  # Percent. The AP are better kept for a closer shot.
_NEXT_ROUND = 0.5  # How far a place may be counted on for the round after this.
_CAUTION = 0.35  # The share of a foe's fire that is expected to come this way.
_WORTH_MOVING = 1.0
_FINISHING = {"unhurt": 1.0, "hurt": 1.25, "badly hurt": 1.5}
_GROUP = 2
_WORTH_A_BLOW = 1.0


def _range_share(weapon: Weapon, tiles: int) -> float:
    return (100 + ballistics.range_modifier(weapon.range, tiles)) / 100


class Firefight:
    """Weighs a unit's attacks and moves against the foes in sight, and picks an order."""

    def __init__(self, soldier: Soldier) -> None:
        self.soldier, self.me, self.ground = soldier, soldier.me, soldier.ground
        self.income = self.me.max_ap
        self.book, self.foes = soldier.book, soldier.foes[:_FOES_WEIGHED]

    def order(self) -> Order | None:
        soldier = self.soldier
        if soldier.weapon is None:
            return self._grenade() or self._brawl()
        if self.me.ap < soldier.attack_ap:
            return self._duck()
        return self._grenade() or self._gunplay(soldier.weapon)

    def _gunplay(self, weapon: Weapon) -> Order | None:
        soldier, me = self.soldier, self.me
        shot = self._best_shot()
        if me.crouched and shot is None and me.ap >= soldier.costs.stand + soldier.attack_ap:
            return soldier.order("stand")
        if (place := self._better_place(weapon)) is not None:
            return soldier.on("move", place)
        if shot is not None:
            return shot
        nearest = self.foes[0].cell
        if self.ground.adjacent(me.cell, nearest):
            return self._brawl() or self._best_shot(least=1)
        way = soldier.way_to(soldier.beside(nearest)) or []
        short = way[: max(1, len(way) - weapon.range.min - 1)]
        return soldier.follow(short, keep=soldier.attack_ap) or self._best_shot(least=1)

    def _best_shot(self, least: int = _POOR_CHANCE) -> Order | None:
        """Single, aimed or burst: whichever does most for each AP."""
        view = self.soldier.view
        urgency = {foe.id: _FINISHING[foe.wounds] for foe in view.foes}
        shots = [s for s in view.shots if s.ap <= self.me.ap and s.chance >= least and s.damage]
        best = max(shots, key=lambda s: s.damage * urgency[s.target] / s.ap, default=None)
        return None if best is None else best.order

    def _better_place(self, weapon: Weapon) -> Cell | None:
        soldier, here = self.soldier, self.me.cell
        budget = min(self.me.ap - soldier.attack_ap, _MOST_DASH_AP)
        costs = reachable(self.ground, here, budget, soldier.blocked, soldier.step_cost)

        share, whole = cache(partial(_range_share, weapon)), self._ap_after(0)

        def promise(cell: Cell) -> float:
            tiles = (self.ground.distance(cell, foe.cell) for foe in self.foes)
            return max(map(share, tiles)) * (whole - costs[cell])

        ranked, threat = sorted(costs, key=promise, reverse=True), self.foes[0].cell
        covered = [cell for cell in ranked if is_covered(self.ground, cell, threat, self.me.feet)]
        places = dict.fromkeys([*ranked[:_PLACES_WEIGHED], *covered[:_PLACES_WEIGHED]])
        best, most = None, self._worth(here, 0)
        most = -float("inf") if most is None else most + _WORTH_MOVING
        for cell in places:
            worth = None if cell == here else self._worth(cell, costs[cell])
            if worth is not None and worth > most:
                best, most = cell, worth
        return best

    def _ap_after(self, cost: float) -> float:
        return self.me.ap - cost + _NEXT_ROUND * self.income

    def _worth(self, cell: Cell, cost: float) -> float | None:
        """None if it offers no fair shot."""
        me, rate = self.me, 0.0
        for foe in self.foes:
            chance = chance_from(self.book, self.ground, me, cell, foe)
            if chance >= _POOR_CHANCE:
                damage = damage_a_hit(self.book, me, foe) * _FINISHING[foe.wounds]
                rate = max(rate, chance / 100 * damage / self.soldier.attack_ap)
        if not rate:
            return None
        return rate * self._ap_after(cost) - sum(self._danger(foe, cell) for foe in self.foes)

    def _danger(self, foe: Foe, cell: Cell) -> float:
        if foe.weapon is None:
            return 0
        weapon = self.book.weapons[foe.weapon]
        damage = weapon.damage.count * (weapon.damage.sides + 1) / 2 + weapon.damage.plus
        chance = _USUAL_CHANCE * _range_share(weapon, self.ground.distance(foe.cell, cell))
        exposed = exposure_from(self.ground, foe.cell, foe.feet, cell, self.me.feet)
        return _CAUTION * exposed * chance * damage * self.income / weapon.ap

    def _grenade(self) -> Order | None:
        """At two or more, and never with a friend in the blast."""
        soldier, ground, me = self.soldier, self.ground, self.me
        if me.ap < soldier.costs.throw:
            return None
        ours = [me.cell, *(unit.cell for unit in soldier.view.friends if unit.state != "dead")]
        best, most = None, _GROUP - 1
        for key in soldier.carried("grenade"):
            item = self.book.items[key]
            for aim in (foe.cell for foe in soldier.foes if item.damage is not None):
                safe = all(ground.distance(aim, cell) > item.radius + 1 for cell in ours)
                if safe and soldier.tiles_to(aim) <= item.range.max:
                    struck = blast(ground, aim, item.radius)
                    caught = sum(foe.cell in struck for foe in soldier.foes)
                    if caught > most and flight(ground, me.cell, aim)[-1] == aim:
                        best, most = soldier.at("throw", aim, key), caught
        return best

    def _brawl(self) -> Order | None:
        """With the nearest foe whose armour a blow can get through."""
        soldier, blow = self.soldier, partial(damage_a_blow, self.book, self.me)
        if (foe := next((f for f in self.foes if blow(f.armour) >= _WORTH_A_BLOW), None)) is None:
            return None
        if self.ground.adjacent(self.me.cell, foe.cell):
            return soldier.paying(soldier.blade.ap, soldier.order("strike", foe.id))
        return soldier.go(soldier.beside(foe.cell))

    def _duck(self) -> Order | None:
        """With AP too few for a shot, or for an intercept."""
        me, threat = self.me, self.foes[0].cell
        if me.crouched or not is_covered(self.ground, me.cell, threat, me.feet):
            return None
        return self.soldier.paying(self.soldier.costs.crouch, self.soldier.order("crouch"))
