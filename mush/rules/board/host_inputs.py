"""Changes from outside the rules: the setup, arrivals, departures and edits."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from mush.engine.events import Departed, Refused
from mush.engine.inputs import SETUP, Arrange, Json
from mush.rules.board import chains, turns
from mush.rules.board.events import Afflicted
from mush.rules.board.fighter import DEAD, Fighter, Sheet, kind_of, read_sheet
from mush.rules.board.setup import read_setup
from mush.rules.board.shape import LEFT, RIGHT, read_slot

if TYPE_CHECKING:
    from mush.rules.board.book import Book
    from mush.rules.board.fight import BoardFight


def arrange(fight: "BoardFight", given: Arrange) -> None:
    if given.change == SETUP and not fight.fighters and not fight.begun:
        fight.setup = read_setup(fight.book, given.value or {})
        fight.supplies = fight.setup.supplies
        fight.surfaces = fight.encounter.ground(fight.book)


def _half_for(fight: "BoardFight", fighter: Fighter, side: str) -> int:
    """The half for a side: the left for the party, and the right for every other."""
    if (half := fight.halves.get(side.casefold())) is not None:
        return half
    if fight.setup.party is not None:
        return LEFT if side.casefold() == fight.setup.party.casefold() else RIGHT
    if LEFT in fight.halves.values():
        return RIGHT
    if (cell := read_slot(fighter.post or "")) is not None:
        return fight.shape.half_of(cell)
    return RIGHT if fighter.sheet.monster and not fight.halves else LEFT


def fits(fight: "BoardFight", half: int, encounter: int) -> bool:
    """Whether there is a slot for one more. The fallen keep theirs, in case they get up."""
    others = [other for other in fight.fighters.values() if other.half == half]
    if half == RIGHT:
        grounds = fight.setup.encounters[encounter - 1 : encounter]
        others = [other for other in others if other.encounter == encounter]
    else:
        grounds = fight.setup.encounters[fight.stage - 1 :]
    return all(len(others) < ground.shape.halves[half].bit_count() for ground in grounds)


def next_open(fight: "BoardFight", half: int) -> int:
    """The first encounter that a newcomer to this half can be in."""
    return fight.stage + (fight.resting and half == RIGHT)


def join(fight: "BoardFight", state: Json) -> None:
    if state["id"] in fight.fighters:
        return
    fighter = Fighter.from_json(fight.book, state)
    fighter.post, fighter.cell = state.get("place"), None
    fighter.shielding = False
    fighter.half = _half_for(fight, fighter, fighter.side)
    fighter.encounter = max(fighter.encounter, next_open(fight, fighter.half))
    beyond = fighter.encounter > len(fight.setup.encounters)
    if beyond or not fits(fight, fighter.half, fighter.encounter):
        fight.emit(Refused(fighter.id, "no_such_encounter" if beyond else "no_room", "join"))
        fight.emit(Departed(fighter.id, state))
        return
    fight.fighters[fighter.id] = fighter
    fight.halves[fighter.side.casefold()] = fighter.half
    if not fighter.max_health:
        fighter.health = fighter.max_health = fighter.sheet.health or _rolled(fight, fighter)
    if fighter.up and fight.is_due(fighter):
        turns.enter(fight, fighter)


def _rolled(fight: "BoardFight", fighter: Fighter) -> int:
    count, die = fighter.kind.attributes.constitution, fighter.kind.die
    return fight.book.rules.base_health + sum(fight.dice.roll(fighter.id, "health", count, die))


def leave(fight: "BoardFight", fighter: Fighter, way: str | None = None) -> None:
    fight.emit(Departed(fighter.id, fighter.to_json(), way))
    del fight.fighters[fighter.id]
    fight.ties.pop(fighter.id, None)
    fight.ready = [who for who in fight.ready if who != fighter.id]
    if fighter.id in fight.order:
        place = fight.order.index(fighter.id)
        was_acting = place == fight.turn
        del fight.order[place]
        if fight.opened and place <= fight.turn:
            fight.turn -= 1
            if was_acting:
                turns.advance(fight)


def _harm(fight: "BoardFight", fighter: Fighter, harm: tuple[int, int]) -> None:
    """Take away health and heat. Less than none gives them back, and gets a fallen hero up."""
    health, heat = harm
    if fighter.state == DEAD:
        return
    fighter.heat = min(max(fighter.heat - heat, 0), fighter.max_heat)
    if health > 0 and fighter.up:
        fight.emit(Afflicted(fighter.id, "harmed", health))
        chains.hurt(fight, fighter, health)
    elif health < 0 and (fighter.up or fight.is_due(fighter)):
        fallen, gained = not fighter.up, min(-health, fighter.max_health - fighter.health)
        fighter.health += gained
        fight.emit(Afflicted(fighter.id, "revived" if fallen else "healed", gained))
        if fallen:
            turns.enter(fight, fighter)


def _modifier(fight: "BoardFight", fighter: Fighter, modifier: tuple[str, int]) -> None:
    name, amount = modifier
    fighter.modifiers = {key: n for key, n in (fighter.modifiers | {name: amount}).items() if n}


def _stand_down(fight: "BoardFight", fighter: Fighter, _: None) -> None:
    fighter.shielding = False


def _side(fight: "BoardFight", fighter: Fighter, side: str | None) -> None:
    """Change a fighter's side. They cross the board if they must, and if there is room."""
    side = side or fighter.id
    half = _half_for(fight, fighter, side)
    if half != fighter.half:
        encounter = max(fighter.encounter, next_open(fight, half))
        if not fits(fight, half, encounter):
            fight.emit(Refused(fighter.id, "no_room", "side"))
            return
        fighter.half, fighter.encounter, fighter.shielding = half, encounter, False
        fighter.post = fighter.cell = None
        if fighter.up and fight.is_due(fighter):
            turns.enter(fight, fighter)
    fighter.side = side
    fight.halves[side.casefold()] = half


def refit(book: "Book", fighter: Fighter, sheet: Sheet) -> None:
    """Give a fighter a new sheet. Wounds, spent heat and rolled health stay."""
    fighter.sheet, fighter.kind = sheet, kind_of(book, sheet)
    most = fighter.kind.level * book.rules.heat_per_level
    fighter.heat, fighter.max_heat = max(fighter.heat + most - fighter.max_heat, 0), most
    if sheet.health and fighter.max_health:
        wounds = fighter.max_health - fighter.health
        fighter.health = fighter.health and max(sheet.health - wounds, 1)
        fighter.max_health = sheet.health


def _sheet(fight: "BoardFight", fighter: Fighter, sheet: Json) -> None:
    refit(fight.book, fighter, read_sheet(fight.book, sheet, "sheet"))


EDITS: dict[str, Callable[["BoardFight", Fighter, Any], None]] = {
    "harm": _harm,
    "modifier": _modifier,
    "stand_down": _stand_down,
    "side": _side,
    "sheet": _sheet,
}
