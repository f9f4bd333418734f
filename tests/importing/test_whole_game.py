import gzip
import random
import sqlite3

import pytest

from mush.datafile import DataError
from mush.importing import lacking, markup, whole_game
from tests.importing.test_import_world import END, load, mush, mux, mux_object, penn, penn_object
from tests.live import PASSWORD, Server

PENN_FOLDER = {
    "mush.cnf": "\ufeffmud_name Old Town # its name\r\ninclude restrict.cnf\r\nplayer_start 4\r\n"
    "tiny_math yes\nplayer_flags ansi\nplayer_flags haven\nsql_password hunter2\n"
    "help_command news txt/news.txt\nahelp_command anews txt/news.txt\n",
    "restrict.cnf": 'restrict_command @dig admin " No digging.\nrestrict_command @open (((\n'
    "restrict_command @gone nobody\nrestrict_function repeat wizard\ncommand_alias think muse\n"
    "function_alias add plus\nrestrict_attribute stats wizard\n"
    "restrict_function lstats nobody\nfunction_alias lstats stats\n",
    "access.cnf": "192.0.2.* none\n*.example.org none\n",
    "names.cnf": "Rude*\r\n",
    "txt/connect.txt": "You see Old Town.\r\n",
    "txt/motd.txt": "Market day.\n",
    "txt/news.txt": "& help\nFront page.\n& rules\n& law\nBe [kind].\n& &plots\nA secret.\n",
    "data/outdb.gz": penn(
        penn_object(3, "Ann", 8, XYXXY=PASSWORD, MAILFOLDERS="1:OLD:1").replace("See_All", ""),
        penn_object(4, "Gate", 1, -1, CMD="$+x *:@frob me=[nosuch(%0)];think add(1,2)"),
    ),
    "data/maildb": '+15\n1\n1\n"crew"\n"The crew"\n0\n0\n1\n3\n"*** End of MALIAS ***"\n1\n'
    f'3\n1\n99\n"Mon Jan  1 10:00:00 2001"\n"Hello"\n"A \\"letter\\""\n256\n{END}',
    "data/chatdb": '+V1\nchannels 1\n name "Tavern"\n  description "Talk"\n  flags 1\n'
    '  creator #1\n  lock "join"\n  key "*UNLOCKED*"\n  users 1\n   dbref #3\n    flags 0\n'
    f'    title "Dame"\n{END}',
}
MUX_FOLDER = {
    "netmux.conf": "access @dig wizard\nalias muse think\nfunction_access repeat wizard\n"
    "function_alias plus add\nflag_access haven wizard\nflag_alias hush quiet\n"
    "attr_access va hidden\nhelpfile +help text/plus\nraw_helpfile wizhelp text/plus\n"
    "access wizhelp wizard\nmoney_name_singular Credit\n",
    "text/plus.txt": "& help\nIndex\n  Sum: [add(1,2)]\nEnd\n",
    "data/netmux.db.FLAT": mux(mux_object(3, 3, (5, PASSWORD), (100, "unseen"))),
    "data/mail.db": '+V6\n1\n3\n1\n0\n"3"\n"Mon Jan 01 10:00:00 2001"\n"Hello"\n0\n'
    '*** END OF DUMP ***\n0\n"One\\nTwo"\n+++ END OF DUMP +++\n',
    "data/comsys.db": "+V4\n*** Begin CHANNELS ***\n1\n3 1\np Tavern\n*** Begin COMSYS ***\n1\n"
    "Tavern\n<T>\n639 0 0 0 1 0 0 -1\n1\n3 1 1\nt:Dame\n",
}


def written(folder, files):
    for name, text in files.items():
        (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    return folder


@pytest.fixture
def move(tmp_path):
    def move(files, *options):
        old = written(tmp_path / "old", files)
        return mush("import-world", old, "--db", tmp_path / "mush.db", *options)

    return move


def test_a_pennmush_folder_plays_as_it_did(move, tmp_path):
    report = move(PENN_FOLDER).output
    assert report.index("  @frob: #4\n  nosuch(): #4\n") < report.index("Imported")
    assert "names is not here: @gone" in report and "is for wizards: @open" in report
    assert "*.example.org" in report and "Lobby: Gate (#4)" in report
    assert b"hunter2" not in (tmp_path / "mush.db").read_bytes()
    with Server(tmp_path, "--bench") as server:
        ann = server.client()
        ann.expect("You see Old Town.")
        assert "Market day." in ann(f"connect Ann {PASSWORD}")
        for line, answer in {
            "@dig Cave": "No digging.",
            "@open Door": "Permission denied.",
            "&STATS me=1": "Permission denied.",
            "muse plus(1,x) [repeat(a,2)] [mudname()]": "1 #-1 PERMISSION DENIED Old Town",
            "think config(player_flags)": "ansi haven",
            "@name me=Rudest": "not allowed",
            "think stats(me)": "#-1 FUNCTION DISABLED",
            "think <[cemit(Public,x)]>": "<>",
            "news": "Front page.",
            "news la": "Be [kind].",
            "news plots": "No entry for 'plots'",
            "anews plots": "Permission denied.",
            "think textfile(anews,plots)": "#-1 PERMISSION DENIED",
            "@mail/folder old": "[OLD]",
            "@mail 1:1": 'A "letter"',
            "+tav hi": '<Tavern> Dame Ann says, "hi"',
        }.items():
            assert answer in ann(line), line


def test_a_tinymux_folder_plays_as_it_did(move, tmp_path):
    assert "1 channel, 2 help files, 1 letter" in move(MUX_FOLDER).output
    with Server(tmp_path, "--bench") as server:
        player = server.player("Thing3", "connect")
        assert "unseen" not in player("think get(me/va)")
        for line, answer in {
            "@dig Cave": "Permission denied.",
            "@set me=haven": "Permission denied.",
            "@set me=hush": "",
            "muse plus(1,2) [repeat(a,2)] [hasflag(me,quiet)]": "3 #-1 PERMISSION DENIED 1",
            "think config(money_name_singular)": "Credit",
            "+help": "\n  Sum: 3\n",
            "wizhelp": "Permission denied.",
            "@mail 1": "One\nTwo",
            "p hi": '<T> Dame Thing3 says, "hi"',
        }.items():
            assert answer in player(line), line


def test_a_dry_run_reports_and_writes_nothing(move, tmp_path):
    assert "nosuch(): #4" in move(PENN_FOLDER, "--dry-run").output
    assert not (tmp_path / "mush.db").exists()


@pytest.mark.parametrize(
    ("files", "name", "text", "words"),
    [
        (PENN_FOLDER, "data/maildb", "+15\n0\n", "maildb, line"),
        (PENN_FOLDER, "data/maildb", "+99\n", "format +99 is not known"),
        (PENN_FOLDER, "data/chatdb", "+V7\n", "version 7"),
        (PENN_FOLDER, "mush.cnf", "include ../../other.cnf\n", "outside the old game's folder"),
        (MUX_FOLDER, "data/mail.db", "+V9\n", "mail version 9 is not known"),
        (MUX_FOLDER, "data/comsys.db", "+V9\n", "comsys version 9 is not known"),
        (MUX_FOLDER, "data/netmux.db.FLAT", mux(header=996102), "version 6 is not known"),
    ],
)
def test_one_bad_file_stops_it_all(move, tmp_path, files, name, text, words):
    result = move(files | {name: text})
    assert result.exit_code == 2 and words in result.output
    assert not (tmp_path / "mush.db").exists()


def test_a_text_outside_the_folder_is_not_shown(move, tmp_path):
    (tmp_path / "private.txt").write_text("Not for players")
    assert "not read" in move(PENN_FOLDER | {"mush.cnf": "connect_file ../private.txt\n"}).output
    assert "connect" not in load(tmp_path / "mush.db").note("screens")


@pytest.mark.parametrize("files", [PENN_FOLDER, MUX_FOLDER])
def test_a_damaged_folder_is_read_or_refused(tmp_path, files):
    dice = random.Random(1)
    files = {
        name: text.replace(PASSWORD, "").replace("in-clear", "") for name, text in files.items()
    }
    for _ in range(25):
        text = files[name := dice.choice(sorted(files))]
        at = dice.randrange(len(text))
        text = text[:at] + dice.choice(("", "\n", "-7", '"', "!", "9" * 12)) + text[at + 3 :]
        try:
            move = whole_game.prepare(written(tmp_path, files | {name: text}), None, None)
        except DataError as error:
            assert str(error)
        else:
            assert 1 in move.dump.objects


def test_version_5_keeps_its_colour_and_pronouns(move, tmp_path):
    orange = "\uf6d0\U000f0f87\U000f1f01hot\uf500"
    flat = mux(mux_object(3, 1, (6, orange), (232, "they")), header=996101)
    assert move({"data/netmux.flat": flat, "netmux.conf": ""}).exit_code == 0
    held = load(tmp_path / "mush.db").objects[3].attributes
    assert held["DESCRIBE"].value == markup.from_mux("\x1b[38;2;255;135;1mhot\x1b[0m")
    assert held["PRONOUN"].value == "they"


def test_a_damaged_sqlite_file_is_named(move, tmp_path):
    sqlite3.connect(written(tmp_path / "old", MUX_FOLDER) / "data/netmux.sqlite").close()
    assert "netmux.sqlite: no such table" in move({}).output


@pytest.mark.parametrize(
    ("code", "commands", "functions"),
    [
        ("@switch f(1)=1,{@a x;b y},@c z", {"@switch", "@a", "b", "@c"}, {"F"}),
        ("@pemit %#=Pick item(s), @home or [g(h(1))]", {"@pemit"}, {"G", "H"}),
    ],
)
def test_what_code_uses(code, commands, functions):
    assert set(lacking.commands_in(code)) == commands
    assert lacking.functions_in(code) == functions


def test_a_wizard_writes_screens_and_help_files(tmp_path):
    with Server(tmp_path, "--bench") as server:
        wizard = server.wizard()
        assert "set" in wizard("@screen connect=New Town%rCome in.")
        assert "a command already" in wizard("@helpfile look/x=y")
        server.client().expect("New Town\nCome in.")
        ann = server.player("Ann")
        assert "set" in wizard("@helpfile help/look=Our own page.")
        ann.send("help look", "@help look")
        ann.expect("Our own page.")
        assert "Our own page." not in ann.expect("-- help look")
