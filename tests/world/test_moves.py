"""The book's moves and powers in live play."""

from commands.hero import hero_view
from tests.world.scenes import attack, fighting, scene, spar, stats, status

POWERS = '[bomb]\nlabel = "bomb"\neffect = "blast"\namount = 5\narea = true\ncharges = 4\n'


def grant(wizard, name, *keys):
    for key in keys:
        wizard(f"@grant {name}={key}")
        game = wizard.table.game
        derived = hero_view(game, game.world.players[name.lower()]).me.derived
        assert key.split()[0] in derived.grants


def bombers(room, tmp_path):
    (tmp_path / "hero").mkdir()
    (tmp_path / "hero" / "powers.toml").write_text(POWERS)
    table, wizard, *players = scene(room, ("Ann", "Bo", "Cy"), game__data_folder=tmp_path)
    grant(wizard, "Ann", "bomb")
    return table, wizard, *players


def test_healing_oneself_needs_no_fight_and_shows_onlookers_no_numbers():
    table, wizard, ann, bo = scene("look")
    grant(wizard, "Ann", "heal")
    table.game.recovery.harm(ann.obj, 12, 4)
    assert "None" not in ann("+detail rolls", "heal")
    assert ann.vitals["stun"] > ann.vitals["maxstun"] - 12 and not fighting(ann)
    assert not {"stun", "body", "rolls"} & set(bo.events("support")[0])


def test_aid_shows_in_status_and_fades_in_private():
    table, wizard, ann, bo = scene("look")
    grant(wizard, "Ann", "bolster")
    ann("bolster bo")
    assert "STR +" in bo("+status")
    table.tick(48)
    assert "STR +" not in bo("+status")
    assert bo.events("renewed") and not ann.events("renewed")


def test_a_hold_shows_bars_the_exit_and_survives_a_restart():
    table, wizard, ann, bo = scene()
    stats(wizard, "Ann", DEX=60)
    attack(ann, "grab bo")
    assert "held by Ann" in bo("+status") and "holding" in bo("look ann")
    assert "ESCAPE" in bo("out")
    table = table.restart(gracefully=True)
    ann, bo = table.player("Ann"), table.player("Bo")
    assert status(bo)["conditions"] == ["held"]
    table.tick(40)
    assert status(bo)["conditions"] == [] and not fighting(bo)


def test_leaving_a_mock_room_undoes_every_hindrance():
    _, wizard, ann, bo = scene("holodeck")
    grant(wizard, "Ann", "sap", "dazzle 20", "snare 10")
    stats(wizard, "Ann", DEX=60, END=200, SPD=12)
    for verb in ("sap", "snare", "dazzle", "grab"):
        attack(ann, f"{verb} bo")
    assert status(bo)["conditions"] == ["blind", "entangled", "held"]
    assert "undone" in bo("out")
    assert status(bo)["conditions"] == status(ann)["conditions"] == []
    assert "Drain" not in bo("+status")


def test_an_area_attack_passes_over_whoever_has_not_consented(tmp_path):
    _, wizard, ann, bo, cy = bombers("dojo", tmp_path)
    bo("+consent ann", "+consent cy")
    ann("+consent bo")
    cy("+consent bo")
    spar(wizard, ann, bo)
    attack(cy, "strike bo")

    def caught():
        return {event["target"] for event in bo.events("attack") if event["action"] == "bomb"}

    attack(ann, "bomb")
    assert caught() == {"Bo"}
    assert "BOMB 3/4" in ann("+status")
    cy("+consent ann")
    ann("+consent cy")
    attack(ann, "bomb")
    assert caught() == {"Bo", "Cy"}


def test_the_sheet_shows_shifted_levels():
    _, wizard, ann, _ = scene()
    grant(wizard, "Ann", "hth 3")
    assert "1 on OCV, 2 on DCV, 0 on damage" in ann("levels hth 1/2/0", "+sheet")
