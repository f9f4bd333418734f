"""+status and +odds for a player who has a seat in a mission."""

from collections.abc import Iterator

from commands.core.call import Call, Refusal
from mush.combat.room_fight import RoomFight
from mush.display.status_line import gauges
from mush.engine.count import turn_of
from mush.engine.inputs import FighterId
from mush.engine.order_syntax import written
from mush.engine.shown import Choice, Looks
from mush.text import heading, listed, plain, span, table, wrap

_MOST_EXPLAINED = 4
_QUOTED = 40


def seat_of(call: Call) -> tuple[RoomFight, FighterId] | None:
    """Their mission, and their chosen fighter."""
    room_fight = call.game.fighters.seated(call.actor)
    return (
        None if room_fight is None else (room_fight, call.game.fighters.controlled(call.actor).who)
    )


def show_status(call: Call, room_fight: RoomFight, me: FighterId) -> None:
    fight, width, name_of = room_fight.fight, call.width, call.game.presenter.name_of
    known = {who: fight.looks(who) for who in fight.members() if who == me or fight.sees(me, who)}
    side = known[me].side
    measures = [name for name, _, _ in gauges(fight.vitals(me))]
    squad = [
        _comrade(call, room_fight, me, who) for who, looks in known.items() if looks.side == side
    ]
    others = [
        (name_of(who), looks.side, looks.place or "", looks.weapon or "", _condition(looks))
        for who, looks in known.items()
        if looks.side != side
    ]
    particulars = [(f"{label[:1].upper()}{label[1:]}:", v) for label, v in fight.particulars(me)]
    lines = [
        heading(f"{name_of(me)}: round {turn_of(fight.now)}", width),
        *table(["Squad", *measures, "Tile", "Weapon", "Now"], squad, max_width=width),
        *(["", *table([], particulars, max_width=width)] if particulars else ()),
        "",
    ]
    headers = ["In sight", "Side", "Tile", "Weapon", "Looks"]
    lines += table(headers, others, max_width=width) if others else ["No enemy is in sight."]
    call.show([*lines, *wrap(_wait(call, room_fight), width), heading("", width)])


def _comrade(call: Call, room_fight: RoomFight, me: FighterId, who: FighterId) -> list[str]:
    looks, player = (
        room_fight.fight.looks(who),
        room_fight.player_of(who),
    )
    now = ["can act"] * (who in room_fight.fight.waiting_for())
    now += [looks.state] * (looks.state != "ok")
    now += looks.conditions
    if player is not call.actor:
        now.append(f"under {player.name}" if player else "bot")
    return [
        call.game.presenter.name_of(who) + " *" * (who == me),
        *(f"{value}/{most}" for _, value, most in gauges(room_fight.fight.vitals(who))),
        looks.place or "",
        looks.weapon or "",
        ", ".join(now),
    ]


def _condition(looks: Looks) -> str:
    return ", ".join(("up" if looks.state == "ok" else looks.state, *looks.conditions))


def _wait(call: Call, room_fight: RoomFight) -> str:
    turn_timer = call.game.turn_timer
    if room_fight.pause is not None:
        return "The fight is paused."
    if not (awaited := [player.name for player in room_fight.awaited()]):
        return "The bots are acting."
    if not room_fight.deadline_runs():
        return f"Waiting for {listed(awaited)}."
    return f"Waiting for {listed(awaited)}, for {span(turn_timer.time_left(room_fight))} more."


def show_odds(call: Call, room_fight: RoomFight, me: FighterId) -> None:
    """Every attack on offer, or those with all the words typed. A few are shown in full."""
    name_of, width = call.game.presenter.name_of, call.width
    attacks = {
        written(room_fight.mode, choice.order, name_of): choice
        for choice in room_fight.fight.menu(me)
        if choice.kind == "attack" and not choice.aimed
    }
    if not attacks:
        raise Refusal(f"{name_of(me)} has no attack to make now. +status shows who is in sight.")
    asked = plain(call.text).strip()
    if not (chosen := _narrowed(attacks, asked)):
        raise Refusal(f'No attack on offer matches "{asked[:_QUOTED]}". +odds lists them.')
    previews = {line: room_fight.fight.preview(choice.order) for line, choice in chosen.items()}
    rows = [
        (line, _percent(c.chance), c.cost, (previews[line].problem or "").replace("_", " "))
        for line, c in chosen.items()
    ]
    headers = ["Order", "Chance", "Cost", "Not now" * any(row[-1] for row in rows)]
    lines = table(headers, rows, right=(1,), max_width=width)
    if len(chosen) > _MOST_EXPLAINED:
        lines += wrap(f"For the modifiers, name one: +odds {next(iter(chosen))}", width)
    else:
        for line, preview in previews.items():
            lines += _explained(line, preview.notes, width)
    call.show([heading(f"Odds for {name_of(me)}", width), *lines, heading("", width)])


def _narrowed(attacks: dict[str, Choice], asked: str) -> dict[str, Choice]:
    def words(text: str) -> list[str]:
        return text.casefold().replace("/", " ").split()

    wanted = words(asked)
    exact = {line: choice for line, choice in attacks.items() if words(line) == wanted}
    return exact or {
        line: choice
        for line, choice in attacks.items()
        if all(any(word.startswith(start) for word in words(line)) for start in wanted)
    }


def _explained(line: str, notes: tuple[tuple[str, str], ...], width: int) -> Iterator[str]:
    if notes:
        yield from ("", f"{line}:")
        yield from (f"  {row}" for row in table([], notes, max_width=width - 2))


def _percent(chance: float | None) -> str:
    return "" if chance is None else f"{round(100 * chance, 1):g}%"
