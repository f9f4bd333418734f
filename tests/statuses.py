"""A fighter's status, gauges and Hero's own details in one table, for tests to compare."""

from mush.engine.count import segment_of, turn_of
from mush.rules.hero.posed.showing import progress
from mush.rules.hero.view import View


def status_in(fight, who):
    status = fight.status(who)
    table = status._asdict() | dict(fight.vitals(who))
    table |= {"conditions": list(status.conditions), "modifiers": dict(status.modifiers or {})}
    if isinstance(view := fight.view(who), View):
        table |= {
            "maneuver": view.me.maneuver,
            "bleeding": view.me.bleeding,
            "turn": turn_of(fight.now),
            "segment": segment_of(fight.now),
            "weapon": view.me.wielded,
            "phase_held": view.me.holds_phase(fight.now),
            "next_phase": view.next_phase,
            "wakes_in": view.wakes_in,
            "days_per_body": view.healing_days(),
        }
        if not fight.timed:
            table |= progress(fight, view.me)
    return table


def status_of(game, obj):
    return status_in(game.fighters.holder(obj), obj.ref)
