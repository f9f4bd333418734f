// Where each slot lies on the canvas. The board fits unless the player has zoomed in.

import { clamp } from "./pen.js";
import { parseTile } from "../tiles.js";

const NARROW_PX = 560;
const WIDEST_SLOT_PX = 150;
const TALLEST = 1.55; // A slot's height over its width, which a phone needs for the names and bars.
const FLATTEST = 0.7;
const RIFT = 0.22; // The gap between the sides, in slots.

// Keeps `camera` from leaving the board.
export function layOut(picture, width, height, camera) {
  const narrow = width < NARROW_PX;
  const [top, foot, margin] = narrow ? [62, 22, 4] : [52, 28, 14];
  const room = { w: Math.max(width - 2 * margin, 80), h: Math.max(height - top - foot, 80) };
  const across = picture.width + RIFT;
  const fitted = Math.min(room.w / across, WIDEST_SLOT_PX, room.h / picture.height / FLATTEST);
  const w = fitted * camera.zoom;
  const h = Math.min(room.h / picture.height, fitted * (narrow ? TALLEST : 1.2)) * camera.zoom;
  const spare = { x: room.w - w * across, y: room.h - h * picture.height };
  for (const axis of ["x", "y"]) {
    const slack = Math.max(-spare[axis] / 2, 0);
    camera[axis] = clamp(camera[axis], -slack, slack);
  }
  const [left, upper] = [margin + spare.x / 2 + camera.x, top + spare.y / 2 + camera.y];

  function boxOf({ col, row }) {
    const [x, y] = [left + (col + (col < picture.front ? 0 : RIFT)) * w, upper + row * h];
    return { x, y, w, h, cx: x + w / 2, cy: y + h / 2 };
  }

  return {
    width, height, narrow, top, foot, boxOf,
    slot: (name) => boxOf(parseTile(name)),
    rift: { x: left + (picture.front + RIFT / 2) * w, y: upper, h: h * picture.height },
  };
}
