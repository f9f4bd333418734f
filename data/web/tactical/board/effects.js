// One event in motion: who moves, what flies, and where it bursts.

import { heartOf } from "./fighters.js";
import { INK, circle, elementColour, finish, glow, line, write } from "./pen.js";
import { LANDS, isFall, slotsIn } from "./story.js";

const LUNGE = 0.3; // In slots.
const TRAIL = 9;
const SPARKS = 10;

const between = (from, to, share) => from + (to - from) * share;
const aftermath = ({ progress, flight }) => (flight < 1 ? 0 : (progress - LANDS) / (1 - LANDS));

// How the beat displaces and fades a fighter.
export function poseOf(fighter, box, beat, layout) {
  const still = { box, alpha: 1 };
  if (!beat) return still;
  const shifted = (dx, dy) => ({ alpha: 1, box: { ...box, x: box.x + dx, y: box.y + dy, cx: box.cx + dx, cy: box.cy + dy } });
  if (fighter === beat.target && beat.event.hit) return shifted(Math.sin(aftermath(beat) * 5 * Math.PI) * box.w * 0.05, 0);
  if (fighter !== beat.actor) return still;
  if (isFall(beat.event)) return { ...shifted(0, beat.flight * box.h * 0.2), alpha: 1 - beat.flight };
  if (!beat.to) return still;
  const to = layout.slot(beat.to);
  const [dx, dy] = [to.x - box.x, to.y - box.y];
  const lunge = (Math.sin(beat.flight * Math.PI) * LUNGE * box.w) / (Math.hypot(dx, dy) || 1);
  const share = beat.event.outcome === "moved" ? Math.sin((beat.flight * Math.PI) / 2) : lunge;
  return shifted(dx * share, dy * share);
}

function along(points, share) {
  const place = Math.max(share, 0) * (points.length - 1);
  const [from, to] = [points[Math.floor(place)], points[Math.ceil(place)]];
  return { x: between(from.x, to.x, place % 1), y: between(from.y, to.y, place % 1) };
}

function burst(pen, { x, y, radius }, share, colour) {
  pen.globalAlpha = 1 - share;
  glow(pen, x, y, radius * (1.4 + share), colour);
  for (let spark = 0; spark < SPARKS; spark++) {
    const angle = (spark * 2 * Math.PI) / SPARKS;
    const out = (reach) => ({ x: x + Math.cos(angle) * radius * reach, y: y + Math.sin(angle) * radius * reach });
    line(pen, [out(0.6 + share * 1.3), out(1.1 + share * (spark % 2 ? 1 : 1.4))]);
    finish(pen, null, colour, 2.5);
  }
  pen.globalAlpha = 1;
}

function drawMissile(pen, beat, layout) {
  const { event, from, to, flight } = beat;
  const colour = event.type === "mended" ? INK.green : elementColour(beat.element);
  const points = [from, ...(event.path?.length ? event.path : [to])].map((name) => heartOf(layout.slot(name)));
  if (flight === 1) return event.hit === false || burst(pen, points.at(-1), aftermath(beat), colour);
  const { radius } = points[0];
  const head = along(points, flight);
  glow(pen, head.x, head.y, radius * 1.2, colour);
  for (let mote = TRAIL - 1; mote >= 0; mote--) {
    const { x, y } = along(points, flight - mote * 0.02);
    circle(pen, x, y, radius * 0.26 * (1 - mote / TRAIL));
    finish(pen, mote ? colour : "#fff");
  }
}

// The slots catch one after another, in the order that the chain reached them.
function drawSpread(pen, { event, progress }, layout) {
  slotsIn(event.tiles).forEach((name, index, all) => {
    const share = progress * 2 - index / all.length;
    if (share > 0 && share < 1) burst(pen, heartOf(layout.slot(name)), share, elementColour(event.now ?? event.surface));
  });
}

function drawVictory(pen, { progress }, { width, height, narrow }) {
  pen.globalAlpha = Math.min(Math.sin(progress * Math.PI) * 2, 1);
  pen.fillStyle = "#060a12d8";
  pen.fillRect(0, height / 2 - 40, width, 80);
  write(pen, "VICTORY", width / 2, height / 2, { size: narrow ? 34 : 48, colour: INK.amber });
  pen.globalAlpha = 1;
}

export function drawBeat(pen, beat, layout) {
  if (beat.event.type === "reaction") drawSpread(pen, beat, layout);
  else if (beat.event.type === "encounter") drawVictory(pen, beat, layout);
  else if (beat.from && beat.to && beat.event.outcome !== "moved") drawMissile(pen, beat, layout);
}
