// The map from a fighter's own eyes. WebGL draws on a private canvas, which is copied under the names and compass.

import { Camera, headingTo, shortest } from "./eyes/camera.js";
import { SHOT_MS, drawCompass, drawShot, drawTags, write } from "./eyes/overlay.js";
import { Renderer } from "./eyes/renderer.js";
import { Walkers } from "./eyes/walkers.js";
import { World } from "./eyes/world.js";
import { state } from "./state.js";
import { parseTile } from "./tiles.js";

const MOST_PIXELS = 2_000_000;
const STEEPEST = 1.45;
const TURN_MS = 70;
const IDLE_FRAME_MS = 66;
const STIR_MS = 4000;
const MOST_SHOTS = 12;

const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function createFirstPerson(canvas) {
  const stage = document.createElement("canvas");
  const gl = stage.getContext("webgl", { alpha: false, stencil: true });
  let renderer = gl && start(gl);
  if (!renderer) return null;
  stage.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // Or it would never be restored.
    renderer = null;
  });
  stage.addEventListener("webglcontextrestored", () => (renderer = start(gl)));

  const pen = canvas.getContext("2d");
  const look = { heading: 0, pitch: 0 };
  const aim = { heading: 0, pitch: 0 };
  let [width, height, drawnAt, busy, lively] = [0, 0, 0, true, false];
  let [world, walkers, viewer, stir, shots] = [null, null, null, null, []];

  function resize() {
    [width, height, busy] = [canvas.clientWidth, canvas.clientHeight, true];
    const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    [canvas.width, canvas.height] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    [stage.width, stage.height] = [width, height].map((side) => Math.max(1, Math.round(side * scale)));
  }

  /** Takes in the latest picture, and says whether it has anyone to look from. */
  function catchUp(now) {
    const { picture } = state;
    if (picture?.kind !== "map") return (world = viewer = null);
    if (picture === world?.picture) return viewer;
    if (picture.name !== world?.picture.name) [walkers, viewer] = [new Walkers(), null];
    [world, busy] = [new World(picture), true];
    walkers.update(world, now, calm.matches);
    const present = picture.fighters.filter((one) => !one.stale);
    const was = viewer?.id;
    // A replay or an onlooker has no `you`, and borrows somebody's eyes.
    viewer = [picture.you, was].map((id) => present.find((one) => one.id === id)).find(Boolean);
    viewer ??= present.find((one) => one.friend) ?? present[0];
    if (viewer && viewer.id !== was) {
      const { place, enemy } = walkers.figures(now).find((figure) => figure.fighter === viewer);
      const middle = [(world.width * world.size) / 2, 0, (world.height * world.size) / 2];
      Object.assign(look, Object.assign(aim, { heading: headingTo(place, enemy?.place ?? middle), pitch: -0.04 }));
    }
    return viewer;
  }

  const eyeOver = ([x, y, z]) => [x, y + viewer.eye_feet - (viewer.raised ?? 0), z];

  /** Eases toward the aim, and says whether there is further to go. */
  function swing(elapsed) {
    const [across, up] = [shortest(aim.heading - look.heading), aim.pitch - look.pitch];
    const share = calm.matches || Math.hypot(across, up) < 0.002 ? 1 : 1 - Math.exp(-elapsed / TURN_MS);
    look.heading += across * share;
    look.pitch += up * share;
    return share < 1;
  }

  function draw(now) {
    if (width !== canvas.clientWidth || height !== canvas.clientHeight) resize();
    if (!width || !height) return false;
    pen.setTransform(canvas.width / width, 0, 0, canvas.height / height, 0, 0);
    if (!catchUp(now)) return notice("There is nobody here to see through.", false);
    if (!renderer || gl.isContextLost()) return notice("Waiting for the graphics card…", true);
    if (lively && !busy && now - drawnAt < IDLE_FRAME_MS) return true;
    const turning = swing(now - drawnAt > 500 ? 16 : Math.max(1, now - drawnAt));
    drawnAt = now;

    const figures = walkers.figures(now);
    const own = figures.find((figure) => figure.fighter === viewer);
    const camera = new Camera(eyeOver(own.place), look.heading, look.pitch, width, height);
    const { col, row } = parseTile(viewer.tile);
    camera.inSmoke = world.boxes(col, row).some(({ kind, low, high }) => kind === "fume" && low < camera.eye[1] && camera.eye[1] < high);
    // A side shares its sightings, but these eyes get only those that they have a line to.
    const others = figures.filter((figure) => figure !== own);
    for (const figure of others) figure.span = world.showing(camera.eye, figure.place, figure.fighter.feet);
    const shown = others.filter((figure) => figure.span);

    lively = renderer.draw(world, camera, shown, calm.matches ? 0 : now / 1000) && !calm.matches;
    pen.drawImage(stage, 0, 0, width, height);
    drawTags(pen, camera, world, shown);
    shots = shots.filter((shot) => now - shot.start < SHOT_MS);
    for (const { event, start: fired } of shots) {
      const [from, to] = [event.who_id, event.target_id].map((id) => {
        if (id === viewer.id) return camera.eye.map((value, axis) => value + camera.right[axis] * 0.6 - camera.up[axis] * 0.9);
        const figure = shown.find(({ fighter }) => fighter.id === id);
        return figure && [figure.place[0], figure.span.low * 0.3 + figure.span.high * 0.7, figure.place[2]];
      });
      drawShot(pen, camera, { event, from, to, atViewer: event.target_id === viewer.id }, Math.max(0, now - fired) / SHOT_MS, calm.matches);
    }
    if (now > stir?.until) stir = null;
    drawCompass(pen, camera, others, stir && chestOver(stir.tile));
    busy = turning || shots.length > 0 || figures.some((figure) => figure.moving);
    lively ||= Boolean(stir);
    return busy || lively;
  }

  function notice(words, waiting) {
    pen.fillStyle = "#060a12";
    pen.fillRect(0, 0, width, height);
    write(pen, words, width / 2, height / 2);
    busy = true;
    return waiting;
  }

  function chestOver(tile) {
    const [x, y, z] = world.centre(tile);
    return [x, y + 4, z];
  }

  function turn(across, up) {
    catchUp(performance.now());
    aim.heading += across;
    aim.pitch = Math.max(-STEEPEST, Math.min(STEEPEST, aim.pitch + up));
    busy = true;
  }

  function face(tile) {
    if (!catchUp(performance.now())) return;
    const [x, y, z] = world.centre(parseTile(viewer.tile));
    const [eye, point] = [[x, y + viewer.eye_feet, z], chestOver(tile)];
    const away = Math.hypot(point[0] - x, point[2] - z);
    if (away) turn(headingTo(eye, point) - aim.heading, Math.atan2(point[1] - eye[1], away) - aim.pitch);
  }

  function play(event) {
    const now = performance.now();
    if (!catchUp(now)) return;
    busy = true;
    if (event.type === "moved" && event.path?.length) {
      walkers.tell(event.who_id, event.path);
      walkers.update(world, now, calm.matches);
    } else if (event.type === "spotted" && parseTile(event.tile ?? "")) {
      stir = { tile: parseTile(event.tile), until: now + STIR_MS };
    } else if (event.target_id && typeof event.hit === "boolean") {
      shots = [...shots.slice(1 - MOST_SHOTS), { event, start: now }];
    }
  }

  return { draw, resize, turn, face, play };
}

function start(gl) {
  try {
    return new Renderer(gl);
  } catch (error) {
    console.warn("The first-person view cannot start:", error.message);
    return null;
  }
}
