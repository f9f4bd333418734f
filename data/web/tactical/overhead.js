// The overhead view of a map. A frame is a kept backdrop, then the plan, the fighters and the action.

import { drawCursor, drawOdds, drawPlan } from "./overhead/aiming.js";
import { box, clamp, sheet } from "./overhead/brush.js";
import { createCamera } from "./overhead/camera.js";
import { drawFog, drawMarkings, drawRulers, drawUnknown } from "./overhead/markings.js";
import { createScenery } from "./overhead/scenery.js";
import { createStage } from "./overhead/stage.js";
import { drawFighters } from "./overhead/tokens.js";
import { state, watch } from "./state.js";
import { parseTile } from "./tiles.js";

export { keySamples } from "./overhead/key.js";

const OPENING_TILE = 22; // CSS pixels. A map that would be smaller opens around the player instead.
const ZOOM_SETTLES_MS = 150;
const LEVEL_BELOW = "rgba(6,10,18,0.55)";

export function createView(canvas) {
  const pen = canvas.getContext("2d");
  let [backdrop, spare] = [sheet(1), sheet(1)].map((each) => each.getContext("2d", { alpha: false }));
  const camera = createCamera(canvas), drawScenery = createScenery(), stage = createStage();
  let picture = null, kept = null, zoomedAt = -Infinity, steered = false;

  const level = () => clamp(state.cursor.level, 0, picture.levels.length - 1);

  function open() {
    const me = picture.fighters.find(({ id }) => id === picture.you) ?? picture.fighters[0];
    camera.fit(picture, OPENING_TILE * camera.ratio, parseTile(me?.tile) ?? state.cursor);
    steered = false;
  }

  // Catches up with the state, and says whether there is a map.
  function follow() {
    if (state.picture?.kind !== "map") return false;
    if (state.picture === picture) return true;
    const same = ["name", "width", "height"].every((key) => picture?.[key] === state.picture[key]);
    [picture, kept] = [state.picture, null];
    stage.recast(picture.fighters);
    if (!same) {
      stage.clear();
      open();
    }
    return true;
  }

  // Paints one rectangle of the backdrop, and says whether its art was all ready.
  function paint(area) {
    const zooming = performance.now() - zoomedAt < ZOOM_SETTLES_MS;
    const part = { ...camera, tilesShown: () => camera.tilesShown(picture, area) };
    let finished = true;
    backdrop.save();
    backdrop.beginPath();
    backdrop.rect(...area);
    backdrop.clip();
    drawUnknown(backdrop, part, picture);
    for (let each = 0; each <= level(); each++) {
      if (each && each === level()) box(backdrop, LEVEL_BELOW, ...area);
      finished = drawScenery(backdrop, picture, each, part, zooming) && finished;
      drawFog(backdrop, part, picture, each);
    }
    drawMarkings(backdrop, part, picture, level());
    backdrop.restore();
    return finished;
  }

  // A pan moves what is drawn already, and gives the edges that this bares.
  function slide(dx, dy) {
    if (!dx && !dy) return [];
    const { width, height } = canvas;
    [backdrop, spare] = [spare, backdrop];
    backdrop.drawImage(spare.canvas, dx, dy);
    const edges = [[dx > 0 ? 0 : width + dx, 0, Math.abs(dx), height], [0, dy > 0 ? 0 : height + dy, width, Math.abs(dy)]];
    return edges.filter(([, , across, down]) => across && down);
  }

  function keepBackdrop() {
    const framing = { x: camera.x(0), y: camera.y(0), unit: camera.unit, level: level() };
    const reusable = kept?.unit === framing.unit && kept.level === framing.level;
    const areas = reusable ? slide(framing.x - kept.x, framing.y - kept.y) : [[0, 0, canvas.width, canvas.height]];
    kept = areas.map(paint).every(Boolean) ? framing : null;
    return kept !== null;
  }

  function resize() {
    const ratio = devicePixelRatio, [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * ratio));
    if (!width || !height) return;
    const grown = [(width - backdrop.canvas.width) / 2, (height - backdrop.canvas.height) / 2], rescaled = ratio !== camera.ratio;
    for (const each of [canvas, backdrop.canvas, spare.canvas]) Object.assign(each, { width, height });
    [camera.ratio, kept] = [ratio, null];
    if (!follow()) return;
    if (steered && !rescaled) camera.pan(picture, ...grown);
    else open();
  }

  const steering = (move) => (...given) => {
    if (!follow()) return;
    steered = true;
    move(...given);
  };

  let replaying = state.replaying;
  watch("replaying", (now) => {
    if (now !== replaying) stage.clear();
    replaying = now;
  });
  resize();

  return {
    resize,
    draw(now) {
      if (camera.ratio !== devicePixelRatio) resize();
      if (!follow()) return false;
      const finished = keepBackdrop(), playing = stage.advance(now), fighters = stage.fighters(now);
      const cursor = { ...state.cursor, level: level() }, planning = !state.replaying;
      pen.drawImage(backdrop.canvas, 0, 0);
      pen.lineCap = pen.lineJoin = "round";
      if (planning) drawPlan(pen, camera, state.preview, fighters.find(({ id }) => id === picture.you), cursor.level);
      drawCursor(pen, camera, cursor);
      drawFighters(pen, camera, fighters, picture.you, cursor);
      drawRulers(pen, camera, picture, cursor);
      if (planning) drawOdds(pen, camera, state, playing ? [] : fighters);
      stage.draw(pen, camera, now);
      return playing || !finished;
    },
    tileAt(x, y) {
      if (!follow()) return null;
      const [col, row] = Object.values(camera.pointAt(x * camera.ratio, y * camera.ratio)).map(Math.floor);
      return col >= 0 && row >= 0 && col < picture.width && row < picture.height ? { col, row, level: level() } : null;
    },
    screenPoint(tile) {
      follow();
      const [x, y] = camera.middle(tile);
      return { x: x / camera.ratio, y: y / camera.ratio };
    },
    reveal: (tile) => follow() && camera.reveal(picture, tile),
    pan: steering((dx, dy) => camera.pan(picture, dx * camera.ratio, dy * camera.ratio)),
    zoom: steering((factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) => {
      zoomedAt = performance.now();
      camera.zoom(picture, factor, x * camera.ratio, y * camera.ratio);
    }),
    fit: steering(() => camera.fit(picture)),
    play: (event) => follow() && stage.play(event),
  };
}
