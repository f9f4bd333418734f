// The floor: slots, what lies on them, shields and the cursor.

import { createStamps, dice } from "../overhead/brush.js";
import { paintSurface } from "../overhead/terrain.js";
import { INK, badge, clamp, elementColour, finish, glow, line, plate, write } from "./pen.js";
import { parseTile } from "../tiles.js";

const SURFACE_PX = 192;
const CRAMPED_PX = 70; // In a narrower slot, a fighter leaves no room for its name.
const stamp = createStamps();

// The map's art, stretched to the slot. The tint tells of it where a fighter hides the rest.
function drawSurface(pen, surface, box, { col, row }) {
  const variant = (col + 2 * row) % 3;
  plate(pen, box, 2);
  finish(pen, `${elementColour(surface)}30`, `${elementColour(surface)}a0`, 3);
  pen.save();
  pen.transform(box.w / SURFACE_PX, 0, 0, box.h / SURFACE_PX, box.x, box.y);
  stamp(pen, `${surface} ${variant}`, SURFACE_PX, 0, 0, (own) => paintSurface(own, surface, dice(variant)));
  pen.restore();
}

export function drawBackdrop(pen, scene, { width, height, rift }) {
  pen.fillStyle = INK.space;
  pen.fillRect(0, 0, width, height);
  glow(pen, width * 0.2, height * 0.55, width * 0.5, scene.resting ? "#ff9a4d38" : "#1f6a9c40");
  if (!scene.resting) glow(pen, width * 0.8, height * 0.55, width * 0.5, "#9c273840");
  const fading = pen.createLinearGradient(0, rift.y, 0, rift.y + rift.h);
  [`${INK.amber}00`, `${INK.amber}c0`, `${INK.amber}00`].forEach((colour, index) => fading.addColorStop(index / 2, colour));
  line(pen, [rift, { x: rift.x, y: rift.y + rift.h }]);
  finish(pen, null, fading, 2);
}

// Bars across the slot. Call it with the pen clipped to the slot.
function drawClosed(pen, box) {
  pen.beginPath();
  for (let x = box.x - box.h; x < box.x + box.w; x += box.w / 6) {
    pen.moveTo(x, box.y + box.h);
    pen.lineTo(x + box.h, box.y);
  }
  finish(pen, null, `${INK.cyan}48`, 3);
  plate(pen, box, 3);
  finish(pen, `${INK.cyan}14`, `${INK.cyan}a0`, 2);
}

export function drawSlot(pen, scene, name, box) {
  const tile = parseTile(name);
  const left = tile.col < scene.front;
  const stone = pen.createLinearGradient(box.x, box.y, box.x + box.w / 3, box.y + box.h);
  stone.addColorStop(0, left ? "#192b44" : "#2d2130");
  stone.addColorStop(1, left ? "#0f1a2c" : "#1a1420");
  plate(pen, box, 2);
  finish(pen, stone, left ? "#2b466c" : "#4d3445");
  pen.save();
  pen.clip();
  if (scene.surfaces[name]) drawSurface(pen, scene.surfaces[name], box, tile);
  if (scene.closed.includes(name)) drawClosed(pen, box);
  pen.restore();
  const size = clamp(box.w / 9, 8, 12);
  const empty = !scene.fighters.some((one) => one.tile === name);
  const lying = scene.surfaces[name];
  if (empty || box.w > CRAMPED_PX) write(pen, name, box.x + 5, box.y + 4 + size / 2, { size, align: "left", colour: lying ? INK.text : INK.quiet, bold: false });
  if (empty && lying) badge(pen, box.w > CRAMPED_PX ? lying : lying.split(" ")[0], box.cx, box.y + box.h - size - 2, elementColour(lying), size);
}

export function drawCursor(pen, { x, y, w, h }) {
  const arm = Math.min(w, h) * 0.2;
  for (const [across, down] of [[0, 0], [1, 0], [0, 1], [1, 1]]) {
    const corner = { x: x + across * w, y: y + down * h };
    line(pen, [{ ...corner, x: corner.x + (across ? -arm : arm) }, corner, { ...corner, y: corner.y + (down ? -arm : arm) }]);
    finish(pen, null, INK.space, 6);
    finish(pen, null, "#fff", 3);
  }
}
