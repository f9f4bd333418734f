// What the highlighted order would do: its reach, its path and chance, and the reactions that follow.

import { heartOf } from "./fighters.js";
import { INK, badge, circle, clamp, elementColour, finish, line, plate } from "./pen.js";
import { slotsIn } from "./story.js";

const CHAIN_NOTES = ["Then", "Next turn"];

// The links of the chain, from the preview's notes. Each takes its colour from the first surface named.
export function chainOf(preview, scene) {
  const surfaces = Object.keys(scene.legend);
  return (preview?.notes ?? [])
    .filter(([label]) => CHAIN_NOTES.includes(label))
    .map(([label, text]) => ({
      text: `${label === "Then" ? "" : "next turn, "}${text.replace(/: .*/, "")}`,
      slots: slotsIn(text),
      colour: elementColour(surfaces.find((name) => text.startsWith(name))),
    }));
}

export function drawReach(pen, slots, layout, colour) {
  for (const name of slots) {
    plate(pen, layout.slot(name), 3);
    finish(pen, `${colour}14`, `${colour}90`, 1.5, [2, 5]);
  }
}

export function drawChain(pen, chain, layout) {
  for (const { slots, colour } of chain) {
    for (const name of slots) {
      plate(pen, layout.slot(name), 3);
      finish(pen, `${colour}48`, colour, 2.5);
    }
  }
}

// Each slot is numbered by the first link that reaches it.
export function numberChain(pen, chain, layout) {
  for (const name of new Set(chain.flatMap(({ slots }) => slots))) {
    const [box, index] = [layout.slot(name), chain.findIndex(({ slots }) => slots.includes(name))];
    const size = clamp(box.w / 7, 10, 14);
    badge(pen, String(index + 1), box.x + box.w - size, box.y + size, chain[index].colour, size);
  }
}

const toward = (from, to, distance) => {
  const share = distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
};

// `slots` starts with the fighter's own.
export function drawPath(pen, slots, layout, now) {
  const points = slots.filter((name, index) => name !== slots[index - 1]).map((name) => heartOf(layout.slot(name)));
  if (points.length < 2) return;
  const { radius } = points[0];
  const tip = toward(points.at(-1), points.at(-2), radius * 1.1);
  const neck = toward(tip, points.at(-2), radius * 0.55);
  line(pen, [toward(points[0], points[1], radius * 1.2), ...points.slice(1, -1), neck]);
  finish(pen, null, "#060a12c0", 7);
  pen.lineDashOffset = -now / 40;
  finish(pen, null, INK.amber, 3, [8, 7]);
  pen.lineDashOffset = 0;
  for (const { x, y } of points.slice(1, -1)) {
    circle(pen, x, y, 3);
    finish(pen, INK.amber, INK.space, 1.5);
  }
  const barb = (side) => ({ x: neck.x + side * (tip.y - neck.y), y: neck.y - side * (tip.x - neck.x) });
  line(pen, [tip, barb(0.6), barb(-0.6), tip]);
  finish(pen, INK.amber, INK.space, 1.5);
}

export function drawChance(pen, chance, box) {
  const size = clamp(box.w / 7, 11, 17);
  badge(pen, `${Math.round(chance * 100)}%`, box.x + size * 0.7, box.y + size * 0.7, INK.amber, size);
}
