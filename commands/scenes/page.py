"""Shared scenes as pages on the web port."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from html import escape
from itertools import groupby

from commands.core import extensions
from commands.core.mush import Mush
from commands.scenes.store import SHARED, Entry, Kind, Scene, Scenes
from mush.engine.count import turn_of
from mush.reports.account import clean, mark
from mush.reports.charts import MOST_LINES, gauge_chart
from mush.reports.html_page import document, figure
from mush.text import listed
from mush.world.saved import Contents

_KEPT = 16  # Pages that are kept ready.
_FOLDED = 8  # A longer run of a fight's lines shows only its end until it is opened.
_STYLE = """
body { max-width: 44rem; display: flex; flex-direction: column } body > * { min-width: 0 }
h1 { font-size: clamp(1.9rem, 6vw, 2.8rem); margin: 1.4rem 0 .4rem } a { color: var(--c0) }
nav { order: -1; font-size: .85rem } nav, footer, .when { color: var(--soft) } .when { margin: 0 }
.cast { display: flex; flex-wrap: wrap; gap: .4rem; margin: 1rem 0 }
.cast b { padding: .1rem .7rem; border: 1px solid; border-radius: 1rem; font-size: .85rem }
.summary { font: italic 1.15rem/1.55 Georgia, serif; margin: 0 0 1rem; white-space: pre-wrap }
main { border-top: 1px solid var(--rule); padding-top: .6rem }
.pose { margin: 1.4rem 0; padding-left: 1rem; border-left: 3px solid }
.pose p { margin: .1rem 0 .7rem; color: var(--ink); font: 1.12rem/1.65 Georgia, serif;
  white-space: pre-wrap }
.roll, .blows { margin: 1rem 0; padding: .6rem .9rem; background: var(--card); color: var(--ink);
  border: 1px solid var(--rule); border-radius: 8px; font-size: .92rem }
.pose b { font-size: .72rem; letter-spacing: .08em; text-transform: uppercase }
.blows li { grid-template-columns: 2.8rem 1fr; padding: .12rem 0 }
.blows h3 { margin: 0 0 .3rem; border: 0; color: var(--soft); font-size: .72rem }
.dice { display: block; padding: 0; font-size: .76rem; line-height: 1.5 }
summary { cursor: pointer; color: var(--c0); padding: .2rem 0 }
.fight h2 { margin-top: 2rem } .fight { margin-bottom: 2rem }
.replay { display: inline-block; margin-right: .6rem; padding: .5rem 1rem; border-radius: 6px;
  background: var(--c0); color: var(--paper); font-weight: 600; text-decoration: none }
.list li { display: block; padding: .9rem 0; border-top: 1px solid var(--rule) }
.list a { font: 700 1.25rem Georgia, serif }
footer { margin-top: 2rem; padding-top: 1rem; border-top: 1px solid var(--rule); font-size: .85rem }
@media (max-width: 36rem) { figure { padding: .6rem .3rem .2rem } figcaption { padding-left: .5rem }
  svg { min-width: 0 } svg text { font-size: 19px } svg .name { font-size: 16px }
  .line { stroke-width: 3.5 } }
"""


def address(game: Mush, scene: Scene) -> str:
    return f"{game.web_address}/scenes/{scene.number}"


def date(scene: Scene) -> str:
    return f"{datetime.fromtimestamp(scene.began, UTC):%Y-%m-%d}"


def cast(scene: Scene) -> str:
    return listed(member.name for member in scene.members.values())


@extensions.part
class Pages:
    def __init__(self, game: Mush, _: Contents) -> None:
        self._game = game
        self._ready: dict[tuple[int, int], str] = {}  # By number and revision.

    def serve(self, path: str) -> str | None:
        """None for a scene that is not shared, just as for one that there never was."""
        game, scenes = self._game, self._game.part(Scenes)
        if not path:
            return _index(game, list(scenes.each(scenes.numbers(SHARED)[::-1])))
        if not (path.isascii() and path.isdigit() and len(path) < 16):
            return None
        if not ((scene := scenes.get(int(path))) and scene.shared):
            return None
        if still_fighting(game, scene):
            return None
        key = scene.number, scene.revision
        self._ready[key] = self._ready.pop(key, "") or _page(game, scene, list(scenes.log(scene)))
        if len(self._ready) > _KEPT:
            del self._ready[next(iter(self._ready))]
        return self._ready[key]


def _serve(game: Mush, path: str) -> tuple[bytes, str] | None:
    page = game.part(Pages).serve(path.strip("/"))
    return (page.encode(errors="replace"), "text/html; charset=utf-8") if page else None


extensions.PAGES["scenes"] = extensions.while_on(_serve, None)


def still_fighting(game: Mush, scene: Scene) -> bool:
    """Whether its last fight goes on, so that the page would tell an enemy too much."""
    room = game.world.by_ref(scene.room)
    room_fight = game.fighters.room_fights.get(room.id) if room else None
    return room_fight is not None and room_fight.log.number == scene.last_fight > 0


def _index(game: Mush, shared: Sequence[Scene]) -> str:
    rows = "".join(
        f'<li><a href="/scenes/{scene.number}">{escape(scene.title)}</a>'
        f'<p class="when">{date(scene)} · {escape(cast(scene))}</p></li>'
        for scene in shared
    )
    body = f'<ol class="list">{rows}</ol>' if rows else "<p>No scene has been shared yet.</p>"
    return document("Scenes", [f"<nav>{_home(game)}</nav>", body], _STYLE)


def _home(game: Mush) -> str:
    return f'<a href="/">{escape(game.settings.game.name)}</a>'


def _page(game: Mush, scene: Scene, log: Sequence[Entry]) -> str:
    colours = {who: index % MOST_LINES for index, who in enumerate(scene.members)}
    names = (f'<b class="c{colours[w]}">{escape(m.name)}</b>' for w, m in scene.members.items())
    parts = [
        f'<nav>{_home(game)} / <a href="/scenes">Scenes</a> / {scene.number}</nav>',
        f'<p class="when">{escape(clean(scene.place))} · {date(scene)}</p>',
        f'<div class="cast">{"".join(names)}</div>',
        f'<p class="summary">{escape(scene.summary)}</p>' * bool(scene.summary),
        "<main>",
    ]
    shown = [entry for entry in log if entry.on_page]
    last_lines = {entry.fight: entry for entry in shown}
    for fight, grouped in groupby(shown, lambda entry: entry.fight):
        run = list(grouped)
        if not fight:
            parts += (_pose(scene, entry, colours[entry.by]) for entry in run)
            continue
        parts.append(_blows(run, by_round := fight in scene.by_round))
        if run[-1] is last_lines[fight]:
            parts += _fight(fight, [entry for entry in log if entry.fight == fight], by_round)
    footer = "Shared by all who played in it. Its lines are those that all of them could see."
    return document(scene.title, [*parts, f"</main><footer>{footer}</footer>"], _STYLE)


def _pose(scene: Scene, entry: Entry, colour: int) -> str:
    if entry.kind is Kind.ROLL:
        return f'<p class="roll"><span class="tag c{colour}">dice</span>{escape(entry.on_page)}</p>'
    paragraphs = "".join(f"<p>{escape(text)}</p>" for text in entry.on_page.split("\n\n"))
    name = escape(scene.members[entry.by].name)
    return f'<article class="pose c{colour}"><b>{name}</b>{paragraphs}</article>'


def _blows(run: Sequence[Entry], by_round: bool) -> str:
    folded = ""
    if len(run) > 2 * _FOLDED:
        label = f"<summary>{len(run) - _FOLDED} earlier lines</summary>"
        folded, run = f"<details>{label}{_rows(run[:-_FOLDED], by_round)}</details>", run[-_FOLDED:]
    body = f"<h3>Fight {run[0].fight}</h3>{folded}{_rows(run, by_round)}"
    return f'<section class="blows">{body}</section>'


def _rows(run: Sequence[Entry], by_round: bool) -> str:
    rows, previous = [], None
    for entry in run:
        at = f"R{turn_of(entry.moment)}" if by_round else mark(entry.moment)
        first, *dice = (escape(line.strip()) for line in entry.on_page.split("\n"))
        text = first + "".join(f'<span class="dice">{line}</span>' for line in dice)
        rows.append(f'<li><span class="at">{at * (at != previous)}</span><span>{text}</span></li>')
        previous = at
    return f"<ol>{''.join(rows)}</ol>"


def _fight(number: int, entries: Sequence[Entry], by_round: bool) -> Iterator[str]:
    """A chart of each gauge that moved, and the link to the replay."""
    tracks: dict[str, dict[str, list[tuple[int, int]]]] = {}
    for entry in entries:
        for gauge, value in entry.gauges.items():
            steps = tracks.setdefault(gauge, {}).setdefault(clean(entry.fighter), [])
            while steps and steps[-1][0] > entry.moment:  # An undo took these back.
                steps.pop()
            steps.append((entry.moment, value))
    moments = [entry.moment for entry in entries]
    yield f'<section class="fight"><h2>How fight {number} went</h2>'
    for index, (gauge, track) in enumerate(tracks.items()):
        if index and all(len({value for _, value in steps}) == 1 for steps in track.values()):
            continue
        series = list(track.items())
        for at in range(0, len(series), MOST_LINES):
            some = series[at : at + MOST_LINES]
            yield figure(gauge_chart(gauge, some, min(moments), max(moments), by_round), gauge)
    yield f'<p><a class="replay" href="/?replay={number}">Watch the replay</a>'
    yield "Its fighters and GMs can, once they log in.</p></section>"
