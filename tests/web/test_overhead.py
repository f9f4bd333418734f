"""The overhead view in real Chromium, on a canvas of its own and a clock that the test turns."""

from mush.ground.field import Field
from mush.ground.layout import load_map, read_layout
from mush.ground.picture import picture

PLAY = """async (picture) => {
  const { set } = await import("/tactical/state.js");
  const { createView } = await import("/tactical/overhead.js");
  const { createStage } = await import("/tactical/overhead/stage.js");
  const canvas = document.body.appendChild(document.createElement("canvas"));
  Object.assign(canvas.style, { position: "fixed", width: "640px", height: "480px" });
  set({ picture });
  const view = createView(canvas), tile = { col: 15, row: 8, level: 0 };
  view.zoom(1.7, 100, 100);
  view.pan(-40, 13);
  const { x, y } = view.screenPoint(tile);
  view.play({ type: "handled", outcome: "thrown", who_id: "Ann", tile: "P-12" });
  view.play({ type: "handled", outcome: "blast", tile: "P-12", amount: 2 });
  let frames = 0;
  while (view.draw(frames * 100) && frames < 500) frames++;

  const stage = createStage(), columns = [];
  stage.recast(picture.fighters);
  stage.play({ type: "moved", who_id: "Ann", path: ["L-14", "M-14"], tile: "M-14" });
  stage.play({ type: "moved", who_id: "Ann", path: ["N-14"], tile: "N-14" });
  stage.recast([{ id: "Ann", tile: "N-14" }]);
  for (let now = 0; stage.advance(now); now += 20) columns.push(stage.fighters(now)[0].at.col);
  return { picked: view.tileAt(x, y), frames, columns };
}"""


def test_tiles_are_picked_and_events_play_in_order_and_end(page):
    field = Field(read_layout(load_map("foundry")))
    field.put("Ann", field.layout.cell("K-14"), "red", 6)
    field.fog.update()
    seen = page.evaluate(PLAY, picture(field, "red"))
    assert seen["picked"] == {"col": 15, "row": 8, "level": 0}
    assert 10 < seen["frames"] < 500
    columns = seen["columns"]
    assert columns == sorted(columns) and columns[0] == 10 and 12.5 < columns[-1] <= 13
    assert any(10 < column < 11 for column in columns)


AFTER_WORDS = """async (event) => {
  const { createStage } = await import("/tactical/overhead/stage.js");
  const stage = createStage();
  stage.play({ type: "heard", outcome: "a shot", tile: "B-2" });
  stage.play({ ...event, tile: "B-2" });
  let now = 0;
  while (stage.advance(now)) now += 100;
  return now;
}"""


def test_an_act_without_words_plays_while_the_words_of_another_float(page):
    for event in ({"type": "spotted", "outcome": "seen"}, {"type": "worked"}):
        assert page.evaluate(AFTER_WORDS, event) == 400 + 1200
