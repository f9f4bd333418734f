"""A client's lists show what a Visible lock lets its player see."""

from tests.commands.test_feed import last, names, subscribe
from tests.table import Table


def test_only_those_who_pass_are_sent_a_locked_exit_or_fighter():
    table = Table()
    ann, bo = table.player("Ann"), table.player("Bo")
    wizard = table.wizard(
        "@dig Cell=hatch", "@create Ghost", "@npc Ghost=Human/dummy", "drop Ghost"
    )
    wizard("@lock/visible hatch=*Ann", "@lock/visible Ghost=*Ann")
    table.game.world.get(ann.obj.location).data["combat"] = "safe"
    for player, passes in ((ann, True), (bo, False)):
        subscribe(player)
        assert ("hatch" in last(player, "Room.Info")["exits"]) == passes
        assert ("Ghost" in names(player)) == passes
