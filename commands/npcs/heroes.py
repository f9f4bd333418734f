"""Trying out the sheets that a room lends."""

from commands.core import hearing
from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.core.practice import ways_to_practice, word_for
from commands.core.registry import command
from commands.hero import hero_view
from commands.npcs.loans import Loans
from commands.npcs.spawning import next_number, require_usable, spawn
from commands.npcs.templates import Templates
from mush.combat.consent import RoomPolicy, policy_around
from mush.combat.templates import Template
from mush.names import pick
from mush.rules.hero.pricing.totals import total
from mush.rules.hero.sheet import Sheet
from mush.text import table
from mush.world import attributes
from mush.world.objects import GOD, Kind, Obj

HEROES = "HEROES"  # A room's attribute: the keys of the templates that it lends.
MOST_OPPONENTS = 12  # In one room.


@command(
    "+hero",
    "\n<hero>\n/fight <hero>\n/stop",
    aliases=("+heroes",),
    switches=("fight", "stop"),
)
def hero(call: Call) -> None:
    """Borrow a superhero's sheet for mock fights, in a room that lends them.

    Alone, it lists the heroes. /fight calls one up as your opponent, in place of your last, and it
    waits for you to attack. Your own sheet comes back with /stop, or when you leave, log out or
    the game restarts. +sheet lists your powers, and ATTACK and INVOKE use them.
      +hero kilnflare
      +hero/fight cairnback
      attack firebolt on cairnback
    """
    loans = call.game.part(Loans)
    if call.session is None or call.actor.kind is not Kind.PLAYER:
        raise Refusal("+hero must be typed by a player, not run from code.")
    if "stop" in call.switches:
        if call.actor not in loans.open:
            raise Refusal("You have borrowed no sheet and called up no opponent.")
        call.tell("You put the heroes away.")
        loans.end(call.actor)
        return
    lent = _lent_here(call)
    if not call.text:
        if "fight" in call.switches:
            raise call.misused()
        rows = [(t.name, total(Sheet.from_json(t.sheet)), t.description) for t in lent.values()]
        call.show(table(["Hero", "Points", ""], rows, right=(1,), max_width=call.width))
        call.tell("Type +HERO and a name to borrow a sheet, and +HERO/FIGHT for an opponent.")
        return
    chosen = lent[pick(call.text, {key: (key, t.name) for key, t in lent.items()}, "hero")]
    require_usable(call.game, chosen)
    (_call_up if "fight" in call.switches else _borrow)(call, chosen)


def _lent_here(call: Call) -> dict[str, Template]:
    """Only a wizard's mock room lends, since only wizards may spawn."""
    game, room = call.game, call.find("here")
    known, owner = game.part(Templates).all, game.world.get(room.owner)
    keys = (attributes.value(game.world, room, HEROES) or "").lower().split()
    lent = {key: known[key] for key in keys if key in known}
    mock = policy_around(game, call.actor) is RoomPolicy.MOCK
    if not (lent and mock and owner and owner.is_wizard):
        way = way_to_heroes(game)
        hint = f" From {game.start_room.name}, type: {word_for(way)}" if way else ""
        raise Refusal(f"No heroes are lent here.{hint}")
    return lent


def way_to_heroes(game: Mush) -> Obj | None:
    """An exit from the start room to a room that lends them."""
    for way in ways_to_practice(game):
        if attributes.value(game.world, game.world.objects[way.home], HEROES):
            return way
    return None


def _borrow(call: Call, chosen: Template) -> None:
    game, player, loans = call.game, call.actor, call.game.part(Loans)
    me = hero_view(game, player).me
    if game.fighters.fight_of(player) and me.up and me.target:
        raise Refusal("You are in a fight. Finish it, or type +hero/stop, or leave and come back.")
    if not loans.is_borrowing(player):
        game.recovery.mend(player)
        before = game.fighters.character(player).before_mock
        if (before["body"] if before else hero_view(game, player).me.body) < me.derived.max_body:
            raise Refusal("You have real wounds, which must heal before you borrow a sheet.")
    loans.lend(player, chosen)
    call.tell(f"You have {chosen.name}'s sheet until you leave. +SHEET lists your powers.")
    news = f"{player.name} takes on the powers of {chosen.name}."
    hearing.notify_room(game, player.location, news, player, (player,))


def _call_up(call: Call, chosen: Template) -> None:
    game, player, loans = call.game, call.actor, call.game.part(Loans)
    room = call.find("here")
    others = [p for p, loan in loans.open.items() if loan.room == room.id and p is not player]
    if sum(loans.opponent_of(other) is not None for other in others) >= MOST_OPPONENTS:
        raise Refusal(f"This room already has {MOST_OPPONENTS} opponents. Try one of them.")
    loans.dismiss(player)
    if not game.fighters.fight_of(player) or not hero_view(game, player).me.up:
        game.fights.withdraw(player)
        game.recovery.undo_mock(player)
    name = f"{chosen.name} {next_number(game, room, chosen.name)}"
    opponent = spawn(game, chosen, name, room, GOD, "heroes")
    game.room_setup.take_place(opponent)
    loans.note_opponent(player, opponent)
    call.tell(f"{name} appears, and waits for you to attack.")
    hearing.notify_room(game, room.id, f"{name} appears for {player.name}.", player, (player,))
