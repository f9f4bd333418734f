"""Medpacks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from mush.engine.events import Clearance, Event, secret
from mush.engine.inputs import FighterId, Order
from mush.engine.shown import Preview
from mush.engine.verbs import ArgumentKind, Verb
from mush.ground.things import within_reach
from mush.rules.magnum.actions import Action
from mush.rules.magnum.handling import Roller, Rolls, SkillTest, carried, priced, skill_test
from mush.rules.magnum.tables import Roll
from mush.rules.magnum.unit import Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

MEDPACK = "medpack"
ROLLS = {"check": (1, 100), "healing": (None, 0)}


@attrs.define
class Aided(Event):
    type = "aided"

    target: FighterId
    outcome: str  # healed or patched, and either with _self
    amount: int
    needs: int = secret(Clearance.ACTOR)
    rolls: Rolls = secret(Clearance.ACTOR)

    def involves(self) -> FighterId:
        return self.target


def _obstacle(fight: "MagnumFight", unit: Unit, order: Order) -> str | None:
    patient = fight.units.get(order.target or unit.id)
    if not carried(fight, unit, MEDPACK):
        return "no_medpack"
    if patient is None or not fight.side_sees(unit.side, patient):
        return "unseen_target"
    if patient.side != unit.side:
        return "foe_patient"
    if patient.state == "dead":
        return "past_help"
    if not within_reach(fight.known(unit), unit.cell, patient.cell):
        return "not_adjacent"
    return None if patient.bleeding or patient.hp < patient.max_hp else "unhurt"


def _treatment(fight: "MagnumFight", unit: Unit) -> tuple[str, Roll, SkillTest]:
    key = carried(fight, unit, MEDPACK)[0]
    heals = fight.book.items[key].heals
    assert heals is not None
    return key, heals, skill_test(fight, unit, "medicine", fight.book.things.medpack_resistance)


def _treat(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    patient, roller = fight.units[order.target or unit.id], Roller(fight, unit.id, order)
    key, heals, test = _treatment(fight, unit)
    unit.use(key)
    gained = roller.total("healing", heals) if roller.passes("check", test.needs) else 0
    gained = max(0, min(gained, patient.max_hp - patient.hp))
    outcome = ("healed" if gained else "patched") + "_self" * (patient is unit)
    fight.tell(Aided(unit.id, patient.id, outcome, gained, test.needs, roller.rolls))
    fight.heal(patient, gained)
    fight.noise(unit.cell, fight.book.noises.medpack, unit)


def _preview(fight: "MagnumFight", unit: Unit, order: Order) -> Preview:
    _, heals, test = _treatment(fight, unit)
    return test.preview(
        ("on a success", f"heals {heals} HP"), ("always", "stops bleeding and stabilises")
    )


def _offers(fight: "MagnumFight", unit: Unit) -> Iterator[Order]:
    if carried(fight, unit, MEDPACK):
        for other in fight.units.values():
            if other.side == unit.side and fight.field.distance(unit.cell, other.cell) <= 1:
                yield Order(unit.id, MEDPACK, other.id)


_SUMMARY = "Stop bleeding, stabilise and heal a little: an ally beside the unit, or else itself."
ACTIONS = (
    Action(
        Verb(MEDPACK, ArgumentKind.PATIENT, _SUMMARY, form="[<name>]"),
        "other",
        _obstacle,
        priced,
        _treat,
        _preview,
        _offers,
    ),
)
