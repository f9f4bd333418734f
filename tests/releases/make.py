"""Write this release's database and manifest: `python -m tests.releases.make`.

Run it just before a release. The folder of a release that is out is never written again.
"""

import contextlib
import json
import shutil
import sqlite3
import tempfile
from importlib.metadata import version
from pathlib import Path

from mush.store.database import Database
from tests.releases.stored import (
    DATABASE,
    MANIFEST,
    StoredTable,
    objects_of,
    records_of,
    state_of,
)
from tests.table import PASSWORD

HERE = Path(__file__).parent
SECONDS_DOWN = 60

# Who types what, and the words that the answer must hold, in any case. Choose stored words.
ANSWERS = [
    ("Wizard", "ring", ["The bell rings 3 times"]),
    ("Wizard", "think [double(21)] [get(Bell/NOTE)]", ["42 Café ☕"]),
    ("Wizard", "examine Bell", ["Basic", "Ann"]),
    ("Wizard", "@define/show bolt", ["fire bolt", "Ann"]),
    ("Wizard", "@sitelock", ["192.0.2.0/24", "Spam"]),
    ("Wizard", "@audit 50 bolt", ["Ann"]),
    ("Wizard", "@channel/who Crew", ["Ann"]),
    ("Wizard", "@malias", ["crew"]),
    ("Wizard", "+combat/log 1", ["Gus", "Training Dummy"]),
    ("Ann", "@mail 1", ["Tonight", "Meet at the arena."]),
    ("Ann", "@channel/recall Crew", ["All aboard"]),
    ("Ann", "+grants", ["Armor"]),
    ("Ann", "+xp", ["Ran the tournament"]),
    ("Cy", "map/list", ["Hal"]),
    ("Di", "+round", ["Ed"]),
    ("Gus", "+chargen", ["Gorn"]),
    ("Jo", "+sheet", ["Wiry"]),
    ("Kit", "+sheet", ["rogue"]),
    ("Wizard", "@template", ["veteran"]),
    ("Wizard", "@reword attack.miss", ["finds only air"]),
    ("Wizard", "+staff", ["judge", "Kit"]),
    ("Wizard", "@mute", ["Ned", "Shouting"]),
    ("Wizard", "@report 1", ["Ned", "rude words"]),
    ("Wizard", "@register", ["Oz"]),
    ("Wizard", "@review", ["Jo", "Spark"]),
    ("Wizard", "think hasflag(*Ann,SWORN)", ["1"]),
    ("Wizard", "@ps/all", ["the long wait"]),
    ("Ann", "+bbread 1/1", ["Tournament", "Bring a sword."]),
    ("Ann", "+myjob 1", ["The door sticks.", "We will oil it."]),
    ("Ann", "+finger Jo", ["she/her"]),
    ("Ann", "+ignore", ["Ned"]),
    ("Jo", "+scene/log 1", ["At the gate", "leans on the gate"]),
    ("Di", "+scene/log 2", ["lunges"]),
    ("Lee", "+sheet/powers", ["Furnace", "Cinders", "Updraught"]),
    ("Lee", "+background", ["Raised by glassblowers."]),
    ("Max", "+status", ["restrained"]),
    ("Ned", "+mission/list", ["suspended"]),
]

# A player in each fight, and what is typed there to play it on.
FIGHTS = {
    "Ann": [("Ann", "bolt Bo")],
    "Cy": [("Cy", "strike Hal")],
    "Di": [("Ed", "dodge")],
    "Flo": [("Flo", "end")],
    "Ivy": [("Ivy", "pass")],
}


def do(player, *lines):
    """The transcript shows why, should a command that has changed leave something out."""
    for line in lines:
        print(f"{player.obj.name}> {line}\n{player(line)}")


def furnish(table, players):
    """Some of everything that is stored, other than fights."""
    do(
        players["Wizard"],
        "@create Bell",
        "@set Bell=!NO_COMMAND",
        "&TIMES Bell=3",
        "&NOTE Bell=Café ☕",
        "&RING Bell=$ring:@pemit %#=The bell rings [v(TIMES)] times.",
        "&DOUBLE Bell=mul(%0,2)",
        "@function double=Bell/DOUBLE",
        "@lock Bell=*Ann",
        "drop Bell",
        "@create Litter",
        "@destroy Litter",
        "@channel/add Crew",
        "@malias +crew=Ann Bo",
        "@mail Ann=Tonight/Meet at the arena.",
        "@define power bolt=label=fire bolt effect=blast against=energy amount=5 level=2",
        "@grant Ann=bolt",
        "@grant Ann=Armor 5 for 30d",
        "@award Ann=3/Ran the tournament",
        "@power *Bo=GM",
        "@reword attack.miss/actor=Your {label} finds only air.",
        "@sitelock/ban 192.0.2.0/24=Spam",
        "@dig/teleport The Yard",
        "@combat open",
        "@map/new 6x4=Yard",
        "@map/paint D-1:D-2=wall",
        "@map/start A-1:B-1",
        "@teleport *Cy=here",
        "@teleport *Hal=here",
        "@dig/teleport The Study",
        "@combat open",
        "@mode posed",
        "@deadline 30d",
        "@teleport *Di=here",
        "@teleport *Ed=here",
        "@dig/teleport The Alley",
        "@combat open",
        "@spawn thug=red",
        "@spawn trooper=blue",
        "@template/save veteran=Trooper",
    )
    do(players["Ann"], "@channel/on Crew", "+crew All aboard")
    do(players["Gus"], "+chargen/species Gorn")
    do(players["Jo"], "depot", "+chargen traits=Wiry")
    do(players["Kit"], "crypt", "+chargen archetype=rogue")


def furnish_community(table, players):
    """Staff, boards, requests, scenes, safety, purchases, a prisoner and a suspended mission."""
    wizard, ann, jo, lee, ned = (players[name] for name in ("Wizard", "Ann", "Jo", "Lee", "Ned"))
    do(wizard, "@role/define judge=fights sheets", "@role Kit=judge", "+bbnewgroup News")
    do(wizard, "@flag/add SWORN", "@set *Ann=SWORN", "@wait 9999999=think the long wait")
    do(ann, "+bbpost News/Tournament=Bring a sword.", "+request Door=The door sticks.")
    do(wizard, "+job/reply 1=We will oil it.")
    do(ned, "page Ann=rude words", "depot", "+mission/start", "out")
    do(ann, "+report Ned=He pages me.", "+ignore Ned")
    do(wizard, "@mute Ned=300d/Shouting")
    do(jo, "+finger/set Pronouns=she/her", "+scene/start At the gate", ":leans on the gate.")
    do(jo, "+roll PER", "+scene/stop", "+scene/share")
    do(wizard, "@award Jo=20/For a power")
    do(jo, "+power/new Blast=2", "+power/name Spark", "+power/submit")
    do(wizard, "+power/new Multipower=40", "+power/name Furnace", "+power/slot Blast=8")
    do(wizard, "+power/name Cinders", "@review/grant Lee")
    do(wizard, "+power/new Flight=10", "+power/name Updraught", "@review/grant Lee")
    do(lee, "+background/set Raised by glassblowers.", "arena")
    do(players["Max"], "arena", "strike Lee")
    table.tick(12)
    do(players["Max"], "surrender")
    do(lee, "restrain Max")
    table.tick(12)
    do(wizard, "@registration request")
    table.client()(f"create Oz {PASSWORD}")


def finish_a_fight(table, gus):
    do(gus, "holodeck", "strike/repeat dummy")
    table.tick(24)
    do(gus, "cancel", "out")
    table.tick_until(lambda: any(row.ended for row in table.fights.latest(limit=1)))


def start_fights(table, players):
    do(players["Flo"], "depot", "+mission/start", "end")
    do(players["Ivy"], "crypt", "+mission/start")
    table.tick(40)
    do(players["Ivy"], "pass")
    do(players["Di"], "+scene/start", "strike Ed = lunges.")
    do(players["Ed"], "strike Di")
    do(players["Bo"], "arena")
    do(players["Ann"], "arena", "strike/repeat Bo")
    do(players["Cy"], "strike/repeat Hal")
    table.tick(8)
    do(players["Wizard"], "@sic red=blue", "@teleport #0")
    table.tick(8)
    do(players["Gus"], "holodeck", "+tutorial")
    players["Ed"].drop_link()
    do(players["Di"], "strike Ed = presses on.")


def play(database):
    table = StoredTable(database)
    names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit"]
    names += ["Lee", "Max", "Ned"]
    players = {name: table.player(name) for name in ["Wizard", *names]}
    furnish(table, players)
    finish_a_fight(table, players["Gus"])
    furnish_community(table, players)
    start_fights(table, players)
    table.server.stop()
    table.settle()
    return {
        "password": PASSWORD,
        "opened_at": table.monotonic() + SECONDS_DOWN,
        "objects": objects_of(table),
        "records": records_of(database),
        "finished": [row.number for row in database.fights.latest(limit=100) if row.ended],
        "answers": ANSWERS,
        "fights": {
            name: {"state": state_of(table.fight_at(name)), "orders": orders}
            for name, orders in FIGHTS.items()
        },
    }


def make(folder):
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, DATABASE)
        with contextlib.closing(Database.open(str(file))) as database:
            manifest = play(database)
        with contextlib.closing(sqlite3.connect(file)) as connection:
            connection.execute("VACUUM")
        folder.mkdir(exist_ok=True)
        shutil.copyfile(file, folder / DATABASE)
    text = json.dumps(manifest, indent=1, ensure_ascii=False)
    (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    release = HERE / version("segment-mush")
    make(release)
    print(f"Wrote {release}")
