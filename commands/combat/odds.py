"""The odds against one's target."""

import re
from collections.abc import Iterator, Sequence
from typing import cast

import attrs

from commands.combat import squad
from commands.core.call import Call, Refusal
from commands.core.finding import visible_in
from commands.core.registry import command
from commands.hero import hero_view, may_read_sheet
from mush.engine.verbs import in_capitals
from mush.rules.hero import levels, odds, odds_names
from mush.rules.hero.attack import damage_modifier
from mush.rules.hero.attack_stats import AttackStats, all_attacks, move_for
from mush.rules.hero.effects.barrier import Walling, walls_of
from mush.rules.hero.fight import HeroFight
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.offers import as_placed
from mush.rules.hero.view import seen
from mush.text import heading, plain, table, wrap

_ASKED = re.compile(r"(.*?) ?(?:\b(?:against|vs)\b ?(?:an? )?(.*))?", re.IGNORECASE)
_LONGEST = 200
_GAP = 2
_UNCOUNTED = "?"
# By switch: the field of a Blow, and what its table shows.
_MEASURES = {
    "stun": ("mean_stun", "Mean STUN of one attempt, misses included"),
    "body": ("mean_body", "Mean BODY of one attempt, misses included"),
    "stunned": ("stun", "Percent chance that one attempt stuns"),
    "knockout": ("knockout", "Percent chance that one attempt knocks out"),
}
_REFUSALS = {
    "not_known": "You do not have {verb}. @listskills and @listpowers show what you have.",
    "nothing_to_shoot": "You have no ranged weapon in hand. DRAW one first.",
    "bad_option": "{verb} has no /{options} that you can use.",
}


@command(
    "+odds",
    "[<attack>[/<option>]] [against <maneuver>]\n"
    "/table[/stun|/body|/stunned|/knockout] [<attack>[/<option>]]",
    switches=("table", *_MEASURES),
    harmless=True,
)
def show_odds(call: Call) -> None:
    """Your exact odds against your target: to land, and what a landed blow does.

    Alone, it covers all your attacks against the maneuver that your target has in force. Name an
    attack, another maneuver or both, as in +odds kick/head against dodge.

    /table sets your attacks against every maneuver, and shows the chance to land. With /stun or
    /body it shows the mean damage of an attempt, and with /stunned or /knockout those chances.

    Unless you may read your target's sheet, the odds are against a usual, unhurt member of their
    species. On a map they count range and cover from where you stand. Asking takes no Phase.

    In a mission it lists the attacks that your chosen fighter could make, with chance and cost.
    Name an attack, a target or both, as in +odds burst guard, to see each modifier.
    """
    if seat := squad.seat_of(call):
        if call.switches & {"table", *_MEASURES}:
            raise Refusal("In a mission +odds takes no switch. Name an attack or a target.")
        squad.show_odds(call, *seat)
        return
    measures = [switch for switch in _MEASURES if switch in call.switches]
    tabled = bool(measures) or "table" in call.switches
    asked = _ASKED.fullmatch(" ".join(plain(call.text)[:_LONGEST].split()))
    if asked is None or asked[2] == "" or len(measures) > 1 or (tabled and asked[2]):
        raise call.misused()
    me: Fighter = attrs.evolve(hero_view(call.game, call.actor).me)
    levels.take_effect(me)
    moves = _moves(me, asked[1])
    name, defender, basis = _target(call, me)
    fight = cast(HeroFight, call.game.fighters.holder(call.actor))
    if fight.arena is not None:
        moves = {key: as_placed(fight, me, move) for key, move in moves.items()}
        seen_now = fight.sees(me.id, me.target or "")
        basis += " Range and cover count." if seen_now else " Range and cover are unknown."
    other = fight.fighters.get(me.target or "")
    in_view = other is not None and fight.sees(me.id, other.id)
    if other and in_view and fight.arena and fight.arena.wall_seen_between(me, other):
        basis += " A barrier on the map is in the way, and is not counted."
    if any(not wall.by for wall in walls_of(defender) if not isinstance(wall, Walling)):
        basis += " The strength of their barrier is unknown, and is not counted."
    if asked[2]:
        defender.maneuver = odds_names.find_stance(me.derived.book, asked[2])
    columns = call.width

    def work() -> list[str]:
        if tabled:
            lines = list(_grid(me, moves, defender, next(iter(measures), None), columns))
        else:
            lines = _listing(me, moves, defender, columns)
        for note in odds.left_out(me, moves.values(), defender):
            lines += wrap(note, columns)
        stance = f" in {in_capitals(defender.maneuver)}" if defender.maneuver and not tabled else ""
        title = heading(f"Odds against {name}{stance}", columns)
        return [title, *lines, *wrap(basis, columns), heading("", columns)]

    if len(moves) == 1:
        call.show(work())
    else:  # A sheet may hold any number of attacks.
        call.later(work, call.show)


def _moves(me: Fighter, text: str) -> dict[str, AttackStats]:
    if not text:
        moves: dict[str, AttackStats] = {}
        for each in all_attacks(me.derived, me.wielded):  # A purchase may be named like an order.
            name = in_capitals(each.verb)
            moves[f"ATTACK {name}" if name in moves else name] = each
        return moves
    verb, options = odds_names.find_attack(me.derived.book, text)
    move = move_for(me.derived, verb, options, me.wielded)
    if isinstance(move, str):
        raise Refusal(_REFUSALS[move].format(verb=in_capitals(verb), options="/".join(options)))
    return {"/".join((in_capitals(verb), *options)).upper(): move}


def _target(call: Call, me: Fighter) -> tuple[str, Fighter, str]:
    """The target's name, a copy of as much of them as may be known, and a word on how much."""
    game, book = call.game, me.derived.book
    obj = game.world.by_ref(me.target) if me.target else None
    if obj is None or not game.fighters.can_fight(obj):
        raise Refusal("You have no target. Type TARGET and a name.")
    name = game.presenter.name_of(obj.ref)
    if may_read_sheet(game, call.actor, obj):
        game.recovery.mend(obj)
        return name, attrs.evolve(hero_view(game, obj).me), "From their sheet, as they are now."
    looks = seen(hero_view(game, obj).me)
    here = obj in visible_in(game, call.actor.location, call.actor)
    guess = odds.as_seen(book, looks) if here else odds.usual(book, looks.species)
    species = book.species[guess.derived.sheet.species].label
    basis = f"You cannot read their sheet, so this uses the usual values of an unhurt {species}"
    return name, guess, basis + (", and what you can see." if here else ".")


def _figure(
    me: Fighter, move: AttackStats, defender: Fighter, field: str, share: float = 1.0
) -> str:
    if move.hinders:
        return "-"
    try:
        value = share * getattr(odds.landed(move, defender, damage_modifier(me), me), field)
    except odds.TooManyDice:
        return _UNCOUNTED
    return f"{value:.1f}" if field.startswith("mean") else odds.percent(value)


def _listing(
    me: Fighter, moves: dict[str, AttackStats], defender: Fighter, columns: int
) -> list[str]:
    headers = ["Lands%", "Dice", "STUN", "BODY", "Stuns%", "KO%", "Kills%"]
    rows = [
        [
            name,
            odds.percent(odds.chance_to_land(me, move, defender)),
            "-" if move.hinders else str(move.dice),
            *(_figure(me, move, defender, field.name) for field in attrs.fields(odds.Blow)),
        ]
        for name, move in moves.items()
    ]
    note = "STUN and BODY are means. They and the chances after them are for a landed blow."
    return [*_fitted(["Attack", *headers], rows, columns), *wrap(note, columns)]


def _grid(
    me: Fighter, moves: dict[str, AttackStats], defender: Fighter, measure: str | None, columns: int
) -> Iterator[str]:
    field, caption = _MEASURES[measure] if measure else (None, "Percent chance to land")
    rows = []
    for stance in odds_names.stances(me.derived.book):
        guarded = attrs.evolve(defender, maneuver=stance)
        row = [
            in_capitals(stance or odds_names.NOTHING_IN_FORCE) + "*" * (stance == defender.maneuver)
        ]
        for move in moves.values():
            lands = odds.chance_to_land(me, move, guarded)
            row.append(_figure(me, move, guarded, field, lands) if field else odds.percent(lands))
        rows.append(row)
    yield from wrap(f"{caption}, by their maneuver (* is in force).", columns)
    yield from _fitted(["In force", *moves], rows, columns)


def _fitted(headers: Sequence[str], rows: Sequence[Sequence[str]], columns: int) -> Iterator[str]:
    """A table cut into as many as the window needs, each with the first column."""
    grid = [headers, *rows]
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    groups: list[list[int]] = []
    for at in range(1, len(headers)):
        if not groups or sum(widths[i] + _GAP for i in groups[-1]) + widths[at] > columns:
            groups.append([0])
        groups[-1].append(at)
    for group in groups:
        top, *cells = ([row[at] for at in group] for row in grid)
        if group is not groups[0]:
            yield ""
        yield from table(top, cells, right=range(1, len(group)), max_width=columns)
