// A fighter in a slot. As on a map, a friend's frame is round and a foe's is a diamond.

import { drawEmblem } from "./emblems.js";
import { INK, badge, circle, clamp, finish, glow, line, plate, write } from "./pen.js";

const BADLY_HURT = 0.34;

export function drawPortrait(pen, fighter, x, y, radius) {
  const corner = (_, index) => ({ x: x + 1.25 * radius * Math.cos((index * Math.PI) / 2), y: y + 1.25 * radius * Math.sin((index * Math.PI) / 2) });
  if (fighter.friend) circle(pen, x, y, radius);
  else line(pen, Array.from({ length: 5 }, corner));
  const shade = pen.createLinearGradient(x, y - radius, x, y + radius);
  shade.addColorStop(0, fighter.friend ? "#1b4668" : "#5a1d2a");
  shade.addColorStop(1, INK.space);
  finish(pen, shade, fighter.friend ? INK.cyan : INK.red, clamp(radius / 10, 1.2, 3));
  drawEmblem(pen, fighter.kind, x, y, radius * (fighter.friend ? 1.35 : 1.25));
}

function drawBar(pen, box, share, colour) {
  plate(pen, box, 0, 2);
  finish(pen, "#1d2a40");
  if (!(share > 0)) return;
  plate(pen, { ...box, w: box.w * Math.min(share, 1) }, 0, 2);
  finish(pen, colour);
}

// The portrait's place in a slot, which is where blows start and land.
export function heartOf(box) {
  const size = clamp(Math.min(box.w / 5, box.h / 6.4), 11, 17);
  const label = size * 2.15 + 7;
  const radius = clamp((box.h - label - 10) / 2, 7, box.w * 0.33);
  return { x: box.cx, y: box.y + 2 + (box.h - label - 2) / 2, radius, size, label };
}

function drawLabel(pen, fighter, box, acting) {
  const { size, label } = heartOf(box);
  const w = Math.min(box.w - 6, size * 6.4);
  const [x, y] = [box.cx - w / 2, box.y + box.h - label - 3];
  plate(pen, { x, y, w, h: label - 1 }, 0, 4);
  finish(pen, acting ? INK.amber : "#060a12e0");
  write(pen, fighter.name ?? fighter.id, box.cx, y + size * 0.65, { size, room: w - 4, colour: acting ? INK.space : "#fff" });
  const health = { x: x + 2, y: y + size * 1.2, w: w - 4, h: size * 0.95 };
  const share = fighter.health / fighter.maxhealth;
  drawBar(pen, health, share, share < BADLY_HURT ? "#c9303c" : "#19804f");
  write(pen, `${fighter.health}/${fighter.maxhealth}`, box.cx, health.y + health.h / 2 + 0.5, { size: size * 0.88, colour: "#fff" });
  if (fighter.maxheat) drawBar(pen, { ...health, y: health.y + health.h + 1, h: 3 }, fighter.heat / fighter.maxheat, "#ff7a2f");
}

export function drawFighter(pen, fighter, box, { acting, facing, now }) {
  const { x, y, radius, size } = heartOf(box);
  if (acting) {
    glow(pen, x, y, radius * 1.9, `${INK.amber}90`);
    circle(pen, x, y, radius * 1.16 + 1.5 + Math.sin(now / 260));
    finish(pen, null, INK.amber, 2);
  }
  const nose = (reach, up) => ({ x: x + facing * radius * reach, y: y + radius * up });
  line(pen, [nose(0.85, -0.45), nose(1.4, 0), nose(0.85, 0.45)]);
  if (fighter.friend) finish(pen, INK.cyan);
  drawPortrait(pen, fighter, x, y, radius);
  if (fighter.conditions.includes("shielding")) {
    circle(pen, x + radius, y + radius * 0.55, radius * 0.46);
    finish(pen, INK.space, INK.cyan, 1.5);
    drawEmblem(pen, "tank", x + radius, y + radius * 0.58, radius * 0.62);
  }
  drawLabel(pen, fighter, box, acting);
  if (fighter.conditions.includes("stunned")) badge(pen, "Stunned", x, y + radius * 0.6, "#ffe96b", size * 0.85);
}
