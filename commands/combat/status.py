"""How you are doing, and how the fight looks."""

import math

from commands.combat import squad
from commands.combat.power_status import foci_on_show, power_rows
from commands.core import slots
from commands.core.call import Call
from commands.core.registry import command
from commands.hero import hero_view
from mush.combat.consent import POLICY
from mush.display.status_line import gauge_colour, gauges
from mush.engine.count import segment_of, turn_of
from mush.engine.shown import CAPTIVE
from mush.engine.verbs import in_capitals
from mush.game.game import Game
from mush.rules.hero import wearing
from mush.rules.hero.view import Seen, View, seen
from mush.text import SPOKEN, duration, heading, paint, table
from mush.world.objects import Kind, Obj

_BAR = 24
_STATES = {"ok": "standing", "stunned": "stunned", "out": "unconscious", "dead": "dead"}


@command("+status", aliases=("status",), harmless=True)
def status(call: Call) -> None:
    """Your STUN, BODY and END, your next Phase and orders, and who else is in the fight.

    In a mission: your squad, with a star by the chosen fighter, and then the enemies in sight.
    """
    if seat := squad.seat_of(call):
        squad.show_status(call, *seat)
        return
    game, me = call.game, call.actor
    game.recovery.mend(me)
    view = hero_view(game, me)
    turn, segment = turn_of(view.now), segment_of(view.now)
    lines = [heading(f"{me.name}: Turn {turn}, segment {segment}", call.width)]
    for name, value, most in gauges(view.vitals()):
        filled = math.ceil(max(value, 0) * _BAR / max(most, 1))
        bar = paint("#" * filled, gauge_colour(value, most)) + "." * (_BAR - filled)
        said = f"{name} {value} of {most}"
        lines.append(said if SPOKEN.get() else f"{name:<5}[{bar}] {value}/{most}")
    lines += table([], _particulars(call, view), max_width=call.width)
    if game.fighters.fight_of(me):
        rows = [_row(call, view, other) for other in view.others()]
        lines += ["", *table(["Fighting", "Side", "Looks"], rows, max_width=call.width)]
    call.show([*lines, heading("", call.width)])


def _particulars(call: Call, view: View) -> list[tuple[str, str]]:
    game, me = call.game, view.me
    room_fight = game.fighters.room_fight_of(call.actor)
    mine = room_fight.status(me.id) if room_fight else view.status()
    state = ", ".join([*_posture(seen(me)), *["bleeding"] * me.bleeding, *_binds(call, view)])
    if view.wakes_in is not None:
        state += f"; you will wake in about {duration(view.wakes_in * game.segment_seconds)}"
    elif me.dead:
        state += f". {game.recovery.prospects(call.actor)}"
    phase, weapon = f"on segment {view.next_phase}" if me.up else "", ""
    if me.wielded:
        held = me.derived.book.weapons[me.wielded.weapon]
        weapon = f"{held.label}, on {me.wielded.setting}"
        weapon += f", at {me.wielded.percent}%" * held.adjustable
    rows = {
        "State": state,
        "Phase": "in hand" if mine.ready else phase,
        "Target": game.presenter.name_of(mine.target) if mine.target else "none",
        "Turning to": game.presenter.name_of(mine.aim)
        if mine.aim and mine.aim != mine.target
        else "",
        "In force": in_capitals(me.maneuver or ""),
        "Queued": in_capitals(mine.queued or ""),
        "Standing": in_capitals(mine.standing or ""),
        "In hand": weapon,
        "Wearing": ", ".join(map(me.derived.label_of, wearing.worn(me.derived))),
        **power_rows(me),
        "Charges": _charges(view),
        "Aid, Drain": _adjustments(view),
        "Side": view.me.side,
    }
    return [(f"{label}:", value) for label, value in rows.items() if value]


def _posture(fighter: Seen) -> list[str]:
    """A captive is awake, but not standing."""
    captive = fighter.state == "ok" and any(name in fighter.conditions for name in CAPTIVE)
    return [] if captive else [_STATES[fighter.state]]


def _binds(call: Call, view: View) -> list[str]:
    me, name_of = view.me, call.game.presenter.name_of

    def time_to(moment: int) -> str:
        return duration(max(moment - view.now, 1) * call.game.segment_seconds)

    details = {name: held.detail(name_of, time_to) for name, held in me.conditions.items()}
    return [f"{name} {details.get(name, '')}".strip() for name in seen(me).conditions]


def _charges(view: View) -> str:
    me, book = view.me, view.me.derived.book
    entries = ((key, book.powers.get(key) or book.weapons.get(key)) for key in me.derived.grants)
    return ", ".join(
        f"{entry.label if key in me.derived.loadout.items else key.upper()} {left}"
        for key, entry in entries
        if entry is not None
        for modifier in entry.modifiers
        if (left := modifier.supply(me, key))
    )


def _adjustments(view: View) -> str:
    stats, usual = view.me.derived.stats, view.me.changed(adjustments={}).stats
    return ", ".join(f"{stat} {n - usual[stat]:+}" for stat, n in stats.items() if n != usual[stat])


def _row(call: Call, view: View, other: Seen) -> tuple[str, str, str]:
    side = "" if other.side == other.id else other.side
    return call.game.presenter.name_of(other.id), side, looks(view, other)


@slots.FIGHTER_LOOKS
def appearance(game: Game, obj: Obj) -> str:
    """What `look` adds for someone who can fight.

    It is nothing for a player with nothing to show, in a place never given a combat rule.
    """
    view = hero_view(game, obj)
    species = view.me.derived.book.species.get(view.me.derived.sheet.species)
    what = f"{species.label}: " if species and obj.kind is Kind.PLAYER else ""
    foci = ", ".join(
        [*foci_on_show(derived := view.me.derived), *map(derived.label_of, wearing.worn(derived))]
    )
    state, place = looks(view, seen(view.me)), game.world.get(obj.location)
    unruled = place is not None and POLICY not in place.data
    if unruled and obj.kind is Kind.PLAYER and state == _STATES["ok"] and not foci:
        return ""
    return f"{what}{state}" + f"; equipped with {foci}" * bool(foci)


def looks(view: View, other: Seen) -> str:
    """What anyone can see of a fighter."""
    book = view.me.derived.book
    parts = _posture(other)
    if other.bleeding:
        parts.append("bleeding")
    parts += other.conditions
    if other.maneuver is not None:
        parts.append(f"{in_capitals(other.maneuver)} in force")
    if other.weapon is not None:
        parts.append(f"{book.weapons[other.weapon].label} in hand")
    return ", ".join(parts)
