"""The first-person view agrees with the server's rays, judged by the pixels that Chromium draws."""

import json
import random

import pytest
from playwright.sync_api import expect

from mush.ground.field import Field
from mush.ground.layout import load_map, read_layout
from mush.ground.picture import picture
from mush.ground.sight import exposure
from tests.live import PASSWORD
from tests.web.conftest import enter

# A view of its own, which looks at a foe in pictures with and without them. The difference is
# the foe: `pixels` in all with their name, and the `share` of their figure's height that shows.
STUDIO = """async () => {
  const load = (name) => import(`/tactical/${name}.js`);
  const [{ createFirstPerson }, { state }, { parseTile }, { Camera, headingTo }] =
    await Promise.all(["first_person", "state", "tiles", "eyes/camera"].map(load));
  const [width, height, underCompass] = [320, 320, 56];
  const canvas = document.body.appendChild(document.createElement("canvas"));
  Object.assign(canvas.style, { position: "fixed", width: `${width}px`, height: `${height}px` });
  const getContext = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const context = getContext.call(this, kind, options);
    if (kind === "webgl") window.gl = context;
    return context;
  };
  const view = createFirstPerson(canvas);
  HTMLCanvasElement.prototype.getContext = getContext;
  let now = 0;
  const photograph = (picture, tile) => {
    const live = state.picture;
    state.picture = picture;
    view.face(parseTile(tile));
    view.draw((now += 1000));
    state.picture = live;
    const bare = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    bare.drawImage(gl.canvas, 0, 0);
    const read = (pen) => new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
    return [canvas.getContext("2d"), bare].map(read);
  };
  window.measure = ([picture, foe]) => {
    const fighters = picture.fighters.filter((one) => one.id !== foe.id);
    const without = photograph({ ...picture, fighters }, foe.tile);
    const [differs, figure] = photograph(picture, foe.tile)
      .map((pixels, layer) => pixels.map((pixel, i) => pixel !== without[layer][i]));
    const over = (name, feet) => {
      const { col, row, level } = parseTile(name);
      const floor = picture.levels[level].floors[row][col];
      return [(col + 0.5) * picture.tile_feet, floor + feet, (row + 0.5) * picture.tile_feet];
    };
    const me = fighters.find((one) => one.id === picture.you);
    const [eye, chest] = [over(me.tile, me.eye_feet), over(foe.tile, 4)];
    const pitch = Math.atan2(chest[1] - eye[1], Math.hypot(chest[0] - eye[0], chest[2] - eye[2]));
    const camera = new Camera(eye, headingTo(eye, chest), pitch, width, height);
    const [head, soles] = [foe.feet, 0].map((feet) => camera.project(over(foe.tile, feet)));
    const [top, bottom, half] = [head.y, soles.y, head.scale * 0.4 + 1].map(Math.round);
    let rows = 0;
    for (let y = top; y < bottom; y++) {
      const middle = y * width + width / 2;
      rows += figure.slice(middle - half, middle + half).some(Boolean);
    }
    const pixels = differs.slice(underCompass * width).filter(Boolean).length;
    return { pixels, share: rows / (bottom - top), tall: bottom - top };
  };
}"""


@pytest.fixture
def measure(page):
    page.emulate_media(reduced_motion="reduce")
    page.evaluate(STUDIO)
    return lambda drawn, foe: page.evaluate("them => measure(them)", [drawn, foe])


def meeting(layout, here, there, feet=5.75):
    """A picture of everything, so that only the view can hide the foe; the foe; their exposure."""
    field = Field(layout)
    field.put("Ann", here, "red", feet)
    field.put("Bo", there, "blue", 5.75)
    field.fog.update()
    drawn = picture(field, "red", whole=True) | {"you": "Ann"}
    return drawn, drawn["fighters"][1], exposure(field, "Ann", "Bo")


def test_the_tall_see_over_a_wall_and_the_short_are_told_nothing(page, server, measure):
    wizard = server.wizard()
    wizard("@dig/teleport Yard", "@combat open", "@map/new 5x1", "@map/start A-1 D-1 E-1")
    wizard("@map/legend Q=feature:wall, feet:5.5", "@map/paint B-1=Q")
    yard = wizard.received("Room.Info")[-1]["num"]
    wizard("@teleport me=#0")
    short = server.client()
    short.socket.sendall(b'\xff\xfa\xc9Core.Supports.Set ["Combat 1"]\xff\xf0')
    short(f"create Pip {PASSWORD}", "+chargen/species aurellan", "+chargen/finish yes")
    server.player("Bo")("+chargen/species aurellan", "+chargen/finish yes")
    for line in ("+chargen/species gorn", "+chargen/finish yes", "say ready"):
        enter(page, line)
    expect(page.locator("#log")).to_contain_text('You say, "ready"')

    wizard(f"@teleport *Ann=#{yard}", f"@teleport *Bo=#{yard}")
    expect(page.locator("#fighters")).to_contain_text("Bo")
    page.evaluate("async () => { window.live = (await import('/tactical/state.js')).state }")
    page.wait_for_function("() => live.picture?.fighters?.length === 2")
    seen = page.evaluate("() => live.picture")
    bo = next(one for one in seen["fighters"] if one["name"] == "Bo")
    # From eyes at 6.58 feet, the wall's far edge hides all below 4.42 of Bo's 5.
    assert measure(seen, bo)["share"] == pytest.approx(0.12, abs=0.05)
    page.locator("#eyes").click()
    expect(page.locator("#eyes-view")).to_be_visible()

    wizard("@teleport *Ann=#0")
    short("look")
    short.raw, short._taken = b"", 0
    wizard(f"@teleport *Pip=#{yard}")
    short.read_until(lambda: short.received("Combat.Picture"))
    short("look", "map")
    blind = short.received("Combat.Picture")[-1]
    assert [(one["name"], one["tile"]) for one in blind["fighters"]] == [("Pip", "A-1")]
    assert b"Bo" not in short.raw and json.dumps(bo["id"]).encode() not in short.raw
    assert measure(blind | {"fighters": [*blind["fighters"], bo]}, bo)["pixels"] == 0


def test_seeded_meetings_look_as_the_server_says(page, measure):
    layout = read_layout(load_map("foundry"))
    field, dice = Field(layout), random.Random(11)
    cells = [cell for cell in range(len(layout.tiles)) if field.walkable(cell)]
    wanted = {"hidden": 3, "partly": 8, "whole": 1}
    disagreements = []
    while any(wanted.values()):
        here, there = dice.sample(cells, 2)
        if not 2 <= field.distance(here, there) <= 6:
            continue
        drawn, foe, share = meeting(layout, here, there, dice.choice([5, 5.75, 7]))
        kind = {0: "hidden", 1: "whole"}.get(share, "partly")
        if not wanted[kind]:
            continue
        wanted[kind] -= 1
        shown, pair = measure(drawn, foe), (layout.name_of(here), foe["tile"])
        drawn_at_all, rows_out = shown["pixels"] > 0, abs(shown["share"] - share) * shown["tall"]
        # A row for each smoothed edge, and one because a body is thicker than a line.
        if drawn_at_all != (share > 0) or rows_out > 3:
            disagreements.append((*pair, share, shown))
    assert disagreements == []

    # A lost context comes back with the same view.
    page.evaluate(
        """async () => {
          const told = (what) => new Promise((go) => gl.canvas.addEventListener(what, go));
          const card = gl.getExtension("WEBGL_lose_context");
          card.loseContext();
          await told("webglcontextlost");
          setTimeout(() => card.restoreContext());
          await told("webglcontextrestored");
        }"""
    )
    drawn, foe, _ = meeting(layout, cells[0], cells[2])
    assert measure(drawn, foe)["share"] > 0.3
    ghost = foe | {"stale": True}
    assert measure(drawn | {"fighters": [drawn["fighters"][0], ghost]}, ghost)["share"] == 0
