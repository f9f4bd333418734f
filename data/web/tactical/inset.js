// Offers the first-person view, and shows it as an inset or in full. Without WebGL it is absent.

import { byId, setText } from "../dom.js";
import { me } from "./cursor.js";
import { announce } from "./panel.js";
import { followPointers } from "./pointer.js";
import { alsoPaint, redraw, view } from "./screen.js";
import { state, watch } from "./state.js";
import { parseTile, tileName } from "./tiles.js";

const SIZES = ["off", "inset", "full"];
const RADIANS_PER_PX = 0.005;
const OFFER_MS = 20000;
const CLEARANCE_PX = 24;
const [canvas, button, offer] = ["eyes-view", "eyes", "eyes-offer"].map(byId);
let eyes = null;
let loading = null;
let size = "off";
let spotted = null;
let offerTimer;

const available = () => Boolean(eyes && state.picture?.kind === "map" && me());

function show(wanted) {
  size = available() ? wanted : "off";
  byId("tactical").dataset.eyes = size;
  button.hidden = !available();
  button.ariaPressed = size !== "off";
  canvas.hidden = size === "off";
  if (!available()) withdraw();
  redraw();
}

function withdraw() {
  spotted = null;
  offer.hidden = true;
}

function face(tile) {
  if (size !== "off" && tileName(tile) !== me()?.tile) eyes.face(tile);
}

// The inset hops between the right-hand corners, so that it never hides the cursor.
function keepClear() {
  if (size !== "inset") return;
  const { x, y } = view().screenPoint(state.cursor);
  const { offsetLeft, offsetTop, offsetHeight, offsetParent } = canvas;
  const level = y > offsetTop - CLEARANCE_PX && y < offsetTop + offsetHeight + CLEARANCE_PX;
  if (level && x > offsetLeft - CLEARANCE_PX) canvas.classList.toggle("raised", y > offsetParent.clientHeight / 2);
}

export const isFull = () => size === "full";
export const closeEyes = () => show("off");

export function turnEyes(yaw, pitch) {
  eyes.turn(yaw, pitch);
  redraw();
}

export function cycleEyes() {
  if (!available()) return;
  const [tile, wasOff] = [spotted, size === "off"];
  withdraw();
  show(tile && !wasOff ? size : SIZES[(SIZES.indexOf(size) + 1) % SIZES.length]);
  if (size !== "off") eyes.resize();
  if (tile || wasOff) face(tile ?? state.cursor);
  announce(`First-person view: ${size}.`);
}

async function load() {
  eyes = (await import("./first_person.js")).createFirstPerson(canvas);
  show(size);
}

watch("picture", (picture) => {
  if (picture?.kind === "map") loading ??= load();
  show(size);
});
watch("cursor", face);
watch("event", (event) => {
  if (size !== "off") eyes.play(event);
  if (event.type !== "spotted" || event.outcome !== "movement" || !available()) return;
  spotted = parseTile(event.tile);
  setText(byId("eyes-offer-words"), `Movement at ${event.tile}. Take a look`);
  offer.hidden = false;
  clearTimeout(offerTimer);
  offerTimer = setTimeout(withdraw, OFFER_MS);
});
alsoPaint(keepClear);
alsoPaint((now) => size !== "off" && eyes.draw(now));
followPointers(canvas, { drag: (dx, dy) => turnEyes(-dx * RADIANS_PER_PX, dy * RADIANS_PER_PX) });
new ResizeObserver(() => {
  if (size !== "off") eyes.resize();
  redraw();
}).observe(canvas);
