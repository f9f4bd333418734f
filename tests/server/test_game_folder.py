"""A game's own folder: making it, checking it, and playing in it."""

import os
import re
import subprocess
import tomllib
import urllib.request
from pathlib import Path

import pytest
from click.testing import CliRunner

from commands.core.mush import Mush
from mush import modes, plugins
from mush.cli import main
from mush.cli._settings import settings_from
from mush.datafile import DataError
from mush.folder import layout
from mush.server.config import load_settings
from mush.settings import Settings
from tests import reference
from tests.live import Server
from tests.settings import flatten
from tests.table import Table

GUIDE = (Path(__file__).parents[2] / "docs/run/game-folder.md").read_text(encoding="utf-8")
TREK = re.compile("holodeck|phaser|disruptor|bat'?leth|caitian|gorn|borg|betazoid", re.IGNORECASE)


def mush(*arguments):
    return CliRunner().invoke(main, arguments)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def table(**settings):
    return Table(game__folder=".", game__data_folder="data", game__name="Harbour", **settings)


@pytest.fixture(autouse=True)
def _in_a_blank_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert mush("init", "grey-harbour", "--blank").exit_code == 0
    monkeypatch.chdir("grey-harbour")
    monkeypatch.setattr(plugins, "_off", set())
    before = dict(modes.MODES)
    yield
    modes.LEFT_OUT.clear()
    modes.MODES.clear()
    modes.MODES.update(before)


def test_the_guide_works_as_written():
    blocks = dict(re.findall(r"^```(\w+)\n(.*?)^```", GUIDE, re.M | re.S))
    write("plugins/bell.py", blocks["python"])
    write("data/hero/powers.toml", Path("data/hero/powers.toml").read_text() + blocks["toml"])
    with Server(Path.cwd(), "--segment-seconds", "0.02") as server:
        wizard = server.wizard()
        wizard(*blocks["text"].splitlines(), "look")
        for words in ("Wet stone", "rings the harbour bell", "Your squall"):
            wizard.read_until(lambda words=words: words in wizard.text)
        write("text/welcome.txt", "Fog <b>& bells</b>")
        assert "Changed texts: welcome" in wizard("@reload")
        with urllib.request.urlopen(f"http://127.0.0.1:{server.web_port}/") as answer:
            page = answer.read().decode()
    assert ">Grey Harbour</title>" in page
    assert "Fog &lt;b&gt;&amp; bells" in page
    assert "Segment<" not in page


def test_git_leaves_out_the_database_and_secrets():
    secret = ["mush.db", "mush.db-wal", "backups/mush-1.db", "tls.key", "cert.pem", ".env"]
    for name in secret:
        write(name, "x")
    git = {"env": {"PATH": os.environ["PATH"]}, "check": True, "capture_output": True, "text": True}
    subprocess.run(["git", "init"], **git)
    seen = subprocess.run(["git", "ls-files", "-o", "--exclude-standard"], **git).stdout.split()
    assert not {*secret} & {*seen}
    assert {"segment.toml", "plugins/README.md", "text/connect.txt", "help/theme.md"} < {*seen}


def test_every_setting_is_offered_at_its_default():
    text = Path("segment.toml").read_text()
    write("all.toml", re.sub(r"^# (\w+ = .+)", r"\1", text, flags=re.M))
    defaults = flatten(Settings())
    loaded = flatten(load_settings(Settings, Path("all.toml"), {}, []))
    assert loaded == defaults | {"game.name": "Grey Harbour"}
    assert len(re.findall(r"^(# )?\w+ =", text, re.M)) == len(defaults)
    assert "## The telnet port" in text


def test_the_comments_on_settings_are_not_stale():
    shipped = tomllib.loads(reference.MEANINGS.read_text(encoding="utf-8"))
    assert shipped == tomllib.loads(reference.meanings()), f"Run: {reference.REWRITE}"


def test_init_overwrites_nothing():
    assert "is a game folder already" in mush("init", ".").output
    write("../old/README.md", "Mine")
    write("../old/.gitignore", "mine")
    assert mush("init", "../old").exit_code == 0
    assert Path("../old/README.md").read_text() == "Mine"
    assert {"mine", "*.db"} < {*Path("../old/.gitignore").read_text().split()}


def test_check_passes_a_new_folder_and_makes_no_database():
    assert mush("check").output == "Grey Harbour has no mistakes, and 1 scenario passed.\n"
    assert not Path("mush.db").exists()


@pytest.mark.parametrize(
    ("name", "text", "code", "said"),
    [
        ("scenarios/punch.toml", None, 1, "STUN"),
        ("data/hero/powers.toml", "[zap]\neffect = 'blats'", 2, "powers.toml"),
        ("data/hero/species.toml", "gron = false", 2, "gorn"),
        ("data/maps/pier.toml", "nonsense = 1", 2, "pier.toml"),
        ("data/missions/raid.toml", "nonsense = 1", 2, "raid.toml"),
        ("data/world/starter.toml", "[rooms.a]\nname = 'A'\nexits = {n = 'b'}", 2, 'no room "b"'),
        ("segment.toml", "[game]\nnmae = 'x'", 2, "game.name"),
        ("text/motd.txt", "x" * 30_001, 2, "motd.txt: is longer"),
        ("help/Theme.txt", "Twice", 2, "are both theme"),
        ("bell.py", "", 2, "plugins/bell.py"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_check_names_each_fault(name, text, code, said):
    write(name, Path(name).read_text().replace("= 13", "= 12") if text is None else text)
    result = mush("check")
    assert (result.exit_code, said in result.output) == (code, True), result.output


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("connect.txt", "text/connect.txt"),
        ("texts/motd.txt", "text/motd.txt"),
        ("text/conect.txt", "connect.txt"),
        ("text/connect.txt.txt", "text/connect.txt"),
        ("theme.md", "help/theme.md"),
        ("help/lore/ships.md", "help/ships.md"),
        ("help/ships.docx", "what goes in help/"),
        ("plugin/bell.py", "plugins/bell.py"),
        ("plugins/bell.py.txt", "plugins/bell.py"),
        ("data/bell.py", "plugins/bell.py"),
        ("species.toml", "data/hero/species.toml"),
        ("hero/powers.toml", "data/hero/powers.toml"),
        ("data/species.toml", "hero/species.toml"),
        ("data/heros/skills.toml", "data/hero/skills.toml"),
        ("data/hero/power.toml", "powers.toml"),
        ("data/scenarios/duel.toml", "scenarios/"),
        ("maps/pier.toml", "data/maps/pier.toml"),
    ],
)
def test_a_file_in_the_wrong_place_is_named_once(name, hint):
    for fine in ("docs/plan.md", "LICENSE.txt", "help/.theme.md.swp", "logo.png", "imports/a.txt"):
        write(fine, "")
    write(name, "")
    (said,) = layout.strays(settings_from(None))
    assert said.startswith(f"{name} is not read")
    assert hint in said.removeprefix(name)


def test_a_subfolder_is_not_taken_for_a_new_game(monkeypatch):
    monkeypatch.chdir("data/hero")
    with pytest.raises(DataError, match=r"run mush in .*grey-harbour$"):
        settings_from(None)


def test_other_subcommands_use_the_folder():
    write("data/hero/powers.toml", "[zap]\nlabel = 'zap'\neffect = 'blast'\namount = 20")
    assert mush("odds", "human", "zap", "human").exit_code == 0
    assert mush("odds", "gorn", "strike", "human").exit_code == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_reload_picks_up_texts_and_help(encoding):
    game = table()
    wizard = game.wizard()
    for name in ("text/Connect.TXT", "text/motd.txt", "text/news.txt", "help/House Rules.md"):
        Path(name.lower()).unlink(missing_ok=True)
        write(
            name,
            f"# The\xa0café of {{name}}\r\n\r\n- [add(1,1)] %r\r\n- {name}\r\n".encode(encoding),
        )
    assert "Changed help: house-rules" in wizard("@reload")
    ann = game.client()
    assert re.search(r"café of Harbour\n.*Connect.TXT\n\n +create <name>", ann.read(), re.S)
    assert "text/motd.txt" in ann("create Ann secret")
    assert "text/news.txt" in ann("news")
    assert "\nThe café of Harbour\n\n- [add(1,1)] %r\n- help/House" in ann("help house rules")
    assert "help house-rules" in ann("help")


def test_reload_says_what_it_cannot_pick_up():
    wizard = table().wizard("@screen connect=Stored")
    os.utime("segment.toml", (1, 1))
    write("rules.md", "")
    said = " ".join(wizard("@reload").split())
    assert "waiting for @reboot: segment.toml" in said
    assert "rules.md is not read" in said
    assert "text/connect.txt is hidden" in said


def test_terms_are_agreed_to_before_a_character_is_made():
    write("text/terms.txt", "Be kind.")
    game = table()
    ann = game.client()
    assert "Be kind." in ann("create Ann secret")
    assert "No character was made" in ann("no")
    ann("agree")
    assert "ann" not in game.game.world.players
    assert "Your character is made" in ann("create Ann secret", "", "AGREE")
    assert ann("terms") == "Be kind."


def test_a_blank_game_has_one_room_and_no_star_trek():
    game = table()
    assert len(game.game.world.objects) == 2  # With the wizard.
    wizard = game.wizard()
    words = {*wizard("help commands").split()}
    for line in ("help", "+chargen", "@spawn", "@define", *(f"help {word}" for word in words)):
        assert not TREK.search(wizard(line)), line
    assert "TARGET PARTNER" in game.player("Ann")("+tutorial")


def test_help_sends_newcomers_only_where_they_can_go(monkeypatch):
    assert re.search("holodeck.*tutorial.*strike sparring", Table().wizard()("help"), re.S)
    monkeypatch.setattr(Mush, "imported", True)
    wizard = table().wizard()
    assert not re.search("holodeck|tutorial|sparring|hero", wizard("help"))
    wizard("@dig Gym=Gym;g,Out", "gym", "@combat mock", "out")
    assert re.search(r"gym +go to the practice room\n +\+tutorial", wizard("help"))
    assert "type: gym" in wizard("+tutorial")


@pytest.mark.parametrize(("no_modes", "more"), [("magnum, board", ""), ("", "missions")])
def test_the_starter_world_and_help_lose_what_is_left_out(no_modes, more):
    Path("data/world/starter.toml").unlink()
    game = table(game__modes_off=no_modes, game__plugins_off=f"mail, channels, tutorial {more}")
    wizard = game.wizard()
    assert not {"Lookout", "The Depot Road"} & {o.name for o in game.game.world.objects.values()}
    said = wizard("look", "help", "help talk", "help commands", "help missions", "help +sheet")
    assert not re.findall(r"(?i)magnum|depot|crypt|help board\b|@mail|@channel|\+tutorial", said)
    assert "Huh?" in wizard("@channel/list")
    with pytest.raises(DataError, match='no mode "hero" to leave out'):
        table(game__modes_off="hero")


def test_a_template_goes_when_it_or_its_species_is_left_out():
    write("data/hero/templates.toml", "thug = false")
    listed = table().wizard()("@template")
    assert "partner" in listed
    assert not re.search("thug|brute|trooper", listed)
