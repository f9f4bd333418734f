"""Change Environment that has an effect on a fight."""

from math import ceil
from typing import ClassVar

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero import health
from mush.rules.hero.adjusting import shares
from mush.rules.hero.adjusting.base import Changed
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Damage, Stat
from mush.rules.hero.damage import DamageDice
from mush.rules.hero.effects import Hindrance, effect, lasting
from mush.rules.hero.events import Harmed
from mush.rules.hero.loadout import reads
from mush.rules.hero.tables import Tables
from mush.rules.hero.using import Hit

_PENALTY = between(0, 1000)


@effect("change_environment")
@attrs.frozen(slots=False, kw_only=True)
class ChangeEnvironment(Hindrance):
    """Lowers OCV, DCV or Running, and does STUN on each Phase, for as long as its END is paid."""

    list_price = 1  # As an entry of the data. A purchase is priced by what it includes.
    designer_ids = ("CHANGEENVIRONMENT",)
    designer_adders = ("OCVDCV", "DAMAGE", "MOVEMENT", "MOVEMENT6E", "MULTIPLECOMBATEFFECTS")
    example: ClassVar[Json] = {"less_ocv": 2}

    less_ocv: int = attrs.field(default=0, validator=_PENALTY)
    less_dcv: int = attrs.field(default=0, validator=_PENALTY)
    less_run: int = attrs.field(default=0, validator=_PENALTY)
    stun: int = attrs.field(default=0, validator=_PENALTY)

    def dice(self, tables: Tables) -> DamageDice:
        return DamageDice(Damage.NORMAL, 0)

    def on_hit(self, hit: Hit) -> None:
        fight, user, victim = hit.fight, hit.attacker, hit.victim
        end = self.end_for(fight.book.tables, self.points)
        run = lasting.Run(user.id, hit.move.source or "", self.label, bool(self.stun), end)
        if not any(share.kept_by == run.source for share in shares.shares_of(victim)):
            penalties = {Stat.OCV: self.less_ocv, Stat.DCV: self.less_dcv, Stat.RUN: self.less_run}
            for stat, less in penalties.items():
                points = ceil(less * shares.cost_of(victim.derived, stat))
                share = shares.Share(stat.value, points, kept_by=run.source)
                if lost := shares.take(fight, victim, share):
                    fight.emit(Changed(user.id, victim.id, self.label, "lowered", stat.value, lost))
        if self.stun:
            fight.emit(Harmed(victim.id, self.stun, 0))
            health.hurt(fight, victim, self.stun, 0)
        lasting.start(fight, victim, run)

    def describe(self, tables: Tables) -> str:
        parts = {"OCV": self.less_ocv, "DCV": self.less_dcv, "RUN": self.less_run}
        parts["STUN a Phase"] = self.stun
        return ", ".join(
            [*(f"-{n} {name}" for name, n in parts.items() if n), "while it is paid for"]
        )


@reads("CHANGEENVIRONMENT")
def _read(bought: Bought) -> ChangeEnvironment | None:
    """Without a combat effect it is a story power."""
    purchase = bought.purchase

    def levels(xmlid: str, option: str = "") -> int:
        found = (a for a in purchase.adders if a.xmlid == xmlid)
        return sum(a.levels for a in found if not option or (a.option or "OCV") == option)

    metres = levels("MOVEMENT6E") + levels("MOVEMENT") * (1 if purchase.edition == 6 else 2)
    ocv = levels("OCVDCV", "OCV")
    fields = {"less_ocv": ocv, "less_dcv": levels("OCVDCV", "DCV"), "stun": levels("DAMAGE")}
    fields["less_run"] = (metres + 1) // 2
    return ChangeEnvironment(label=bought.label, **fields) if any(fields.values()) else None  # type: ignore[arg-type]
