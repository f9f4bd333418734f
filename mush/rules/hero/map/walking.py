"""Taking a planned path on the true ground, with the mobility pool rolled."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mush.engine.dice import Forced
from mush.ground.events import Moved
from mush.ground.layout import Cell
from mush.ground.paths import Step, step
from mush.rules.hero import health, senses
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map.events import Strode
from mush.rules.hero.map.plans import Plan, pool_size
from mush.rules.hero.map.pool import SIDES, Paid, Pool, successes
from mush.rules.hero.map.verbs import MOVE

if TYPE_CHECKING:
    from mush.ground.fog import Spotting
    from mush.rules.hero.map.arena import Arena

HAMPERED, BLOCKED = "hampered", "blocked"


def written(faces: Sequence[int]) -> str:
    return " ".join(map(str, sorted(faces)))


def roll_pool(arena: "Arena", fighter: Fighter, forced: Forced | None) -> list[int]:
    return arena.fight.dice.roll(fighter.id, "mobility", pool_size(arena, fighter), SIDES, forced)


def walk(arena: "Arena", fighter: Fighter, plan: Plan, forced: Forced | None = None) -> bool:
    """Whether they took every step at once, and so may still act."""
    if not plan.steps:
        return True
    fight, ground, name_of = arena.fight, arena.ground, arena.layout.name_of
    health.let_go(fight, fighter)
    fighter.reaching = fighter.climbing = None
    senses.give_away(fight, fighter)
    if plan.by is not None:
        return arena.journey(fighter, plan)
    faces = roll_pool(arena, fighter, forced)
    fight.emit(Strode(fighter.id, "pool", name_of(plan.steps[-1].cell), written(faces)))
    pool = Pool(arena.numbers, faces, plan.allowance, plan.most)
    cells, outcome, late = [arena.cell_of(fighter)], plan.gait, None
    taken = 0
    spottings: list[Spotting] = []

    def tell_so_far() -> None:
        if len(cells) > 1:
            travel(arena, fighter, cells, plan.gait, earlier=spottings)
            del cells[:-1], spottings[:]

    for planned in plan.steps:
        true = step(ground, cells[-1], planned.cell)
        if true is None or true.climb or ground.occupant(true.cell) is not None:
            outcome = BLOCKED
            break
        paid = pool.pay(true)
        if paid is Paid.DELAYED:
            late = true
            break
        if paid in (Paid.HAMPERED, Paid.SPENT):
            outcome = HAMPERED if paid is Paid.HAMPERED else outcome
            break
        if paid is Paid.HURRIED:
            fight.emit(Strode(fighter.id, "hurried", name_of(true.cell)))
        cells.append(true.cell)
        taken += 1
        arena.put(fighter, true.cell)
        spottings += ground.fog.update()
        if arena.harm_at(true.cell):
            tell_so_far()
            if fighter.stunned or not fighter.up:
                break
        if arena.waylaid(fighter, tell_so_far):
            break
    if len(cells) > 1 or (late is None and (not taken or outcome != plan.gait)):
        travel(arena, fighter, cells, outcome, earlier=spottings)
    if late is not None and fighter.up:
        _reach_for(arena, fighter, pool, late, forced)
    return taken == len(plan.steps) and fighter.up


def travel(
    arena: "Arena",
    fighter: Fighter,
    cells: Sequence[Cell],
    outcome: str,
    stance: str | None = None,
    earlier: Sequence["Spotting"] = (),
) -> None:
    """Put the fighter at the end of these cells, and tell each side what it saw of that."""
    if not fighter.up:
        return
    fog, names = arena.ground.fog, [arena.layout.name_of(cell) for cell in cells]
    arena.put(fighter, cells[-1], stance)
    spotted = _net([*earlier, *fog.update()], fighter)
    moved = Moved(fighter.id, outcome, names, names[-1])
    moved.fog = fog.redact_path(fighter.id, cells)
    for event in (moved, *fog.crossings(fighter.id, cells), *fog.news(spotted)):
        arena.fight.emit(event)
    if len(cells) > 1:
        arena.tread(fighter)


def _net(spottings: Sequence["Spotting"], mover: Fighter) -> list["Spotting"]:
    """Without the flicker of passing pillars. A foe glimpsed on the way is still told of."""
    by_pair: dict[tuple[str, str], list[Spotting]] = {}
    for spotting in spottings:
        by_pair.setdefault((spotting.side, spotting.who), []).append(spotting)
    net = []
    for first, last in ((run[0], run[-1]) for run in by_pair.values()):
        if first.gained == last.gained:
            net.append(last)
        elif first.gained and first.who != mover.id:
            net += first, last
    return net


def _reach_for(
    arena: "Arena", fighter: Fighter, pool: Pool, late: Step, forced: Forced | None
) -> None:
    count, needs = pool.delayed_roll(late)
    faces = arena.fight.dice.roll(fighter.id, "delayed", count, SIDES, forced)
    tile = arena.layout.name_of(late.cell)
    fighter.reaching = {
        "tile": tile,
        "faces": written(faces),
        "successes": successes(faces, late.tn),
        "needs": needs,
        "contest": list((forced or {}).get("contest", ())),
    }
    arena.fight.emit(Strode(fighter.id, "reaching", tile, needs=needs))


def settle(arena: "Arena") -> None:
    """As a segment ends: the delayed final steps, and who gets a tile that several reach for."""
    fight = arena.fight
    wanted: dict[str, list[Fighter]] = {}
    for fighter in fight.in_order([f.id for f in fight.roster if f.reaching]):
        roll = fighter.reaching or {}
        made = roll["successes"] >= roll["needs"] and not (fighter.stunned or fighter.restrained)
        shown = (roll["tile"], roll["faces"], roll["successes"], roll["needs"])
        fight.emit(Strode(fighter.id, "made" if made else "missed", *shown))
        if made:
            wanted.setdefault(roll["tile"], []).append(fighter)
        else:
            fighter.reaching = None
    for tile, rivals in wanted.items():
        winner = contest(arena, rivals)
        for fighter in rivals:
            fighter.reaching = None
            if fighter is not winner:
                fight.emit(Strode(fighter.id, "outpaced", tile))
        start, cell = arena.cell_of(winner), arena.layout.cell(tile)
        if cell is None or arena.ground.occupant(cell) or not step(arena.ground, start, cell):
            travel(arena, winner, [start], BLOCKED)
        else:
            travel(arena, winner, [start, cell], MOVE)


def contest(arena: "Arena", rivals: Sequence[Fighter]) -> Fighter:
    """Opposed MOB rolls: the most successes win, and a tie goes to the first given."""
    if len(rivals) == 1:
        return rivals[0]
    scores = []
    for fighter in rivals:
        reaching = fighter.reaching or {}
        forced = {"contest": reaching["contest"]} if reaching.get("contest") else None
        faces = arena.fight.dice.roll(fighter.id, "contest", fighter.mob, SIDES, forced)
        scores.append(successes(faces, arena.numbers.contest_tn))
        tile = reaching.get("tile", "")
        arena.fight.emit(Strode(fighter.id, "contest", tile, written(faces), scores[-1]))
    return rivals[scores.index(max(scores))]
