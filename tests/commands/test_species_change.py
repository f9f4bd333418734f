from commands.hero import hero_view
from tests.table import Table


def test_a_new_species_keeps_only_the_levels_that_were_bought():
    table = Table()
    ann = table.player("Ann")
    wizard = table.wizard("@species Ann=Borg", "@award Ann=3/a test")
    ann("+buy armor")
    assert hero_view(table.game, ann.obj).me.derived.grants["armor"] == 3
    wizard("@species Ann=Human")
    assert hero_view(table.game, ann.obj).me.derived.grants["armor"] == 1


def test_a_new_species_refunds_the_characteristics_that_were_bought_and_no_more():
    table = Table()
    ann = table.player("Ann")
    wizard = table.wizard("@award Ann=20/a test")
    assert "You have 13 left" in ann("+buy DEX 2", "+buy armor")
    assert "Refunded Ann 4 points" in wizard("@species Ann=Gorn")
    assert "Refunded" not in wizard("@species Ann=Human")
    assert "17 points to spend; 3 spent" in ann("+xp")


def test_a_changed_species_is_built_and_priced_as_it_now_is():
    table = Table()
    ann = table.player("Ann")
    before = ann("+chargen/species gorn")
    table.wizard("@define species gorn=STR=28 grants.armor=2")
    after = table.player("Bo")("+chargen/species gorn")
    assert "STR 13 to 23" in before and "STR 13 to 28" in after
    old, new = (int(text.split("Spent ")[1].split()[0]) for text in (before, after))
    assert new - old == 5 + 2 * 3 - 1  # More STR leaves a point less of the stock PD to buy.
