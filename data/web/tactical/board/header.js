// Above the board, the encounter and the turn order. Below it, a line that says what is going on.

import { drawPortrait } from "./fighters.js";
import { INK, circle, finish, line, plate, write } from "./pen.js";

// One pip for each encounter, filled once it is won. Returns where they end.
function drawProgress(pen, scene, x, y) {
  const [number, count] = scene.encounter;
  if (count < 2) return x;
  for (let index = 1; index <= count; index++, x += 13) {
    const won = index < number || (index === number && scene.resting);
    circle(pen, x + 4, y, 4);
    finish(pen, won ? INK.green : null, won ? null : index === number ? INK.amber : INK.edge, 2);
  }
  return x + 4 + write(pen, `${number} of ${count} · Supplies ${scene.supplies}`, x + 4, y + 0.5, { size: 13, align: "left", colour: INK.quiet });
}

function drawOrder(pen, scene, left, right, y) {
  const [first, ...rest] = scene.order.flatMap((id) => scene.fighters.filter((one) => one.id === id));
  if (!first) return;
  const stride = 31;
  const shown = rest.slice(0, Math.max(Math.floor((right - left - 120) / stride), 0));
  const x = Math.max(left, right - 122 - shown.length * stride);
  plate(pen, { x, y: y - 16, w: 114, h: 32 }, 0, 16);
  finish(pen, "#33260f", INK.amber, 1.5);
  drawPortrait(pen, first, x + 17, y, 12);
  write(pen, first.name ?? first.id, x + 35, y - 5, { size: 13, align: "left", room: 72, colour: "#fff" });
  write(pen, "acts now", x + 35, y + 8, { size: 11, align: "left", colour: INK.amber });
  line(pen, [{ x: x + 115, y }, { x: x + 115 + shown.length * stride - 10 * Math.sign(shown.length), y }]);
  finish(pen, null, INK.edge, 2);
  shown.forEach((fighter, index) => drawPortrait(pen, fighter, x + 135 + index * stride, y, 12));
}

export function drawHeader(pen, scene, { width, narrow }) {
  const margin = narrow ? 8 : 16;
  // On a wide screen the frame's own title names the encounter.
  const title = { size: 15, align: "left", room: width * 0.42, colour: "#fff" };
  const named = margin + (narrow ? write(pen, scene.name.toUpperCase(), margin, 13, title) + 10 : 0);
  const counted = drawProgress(pen, scene, named, narrow ? 13 : 26);
  const [left, y] = narrow ? [margin, 41] : [counted + 16, 26];
  if (!scene.resting) return drawOrder(pen, scene, left, width - margin, y);
  write(pen, "Victory. The party rests.", narrow ? left : width - margin, y, { size: 18, align: narrow ? "left" : "right", colour: INK.green });
}

export function drawCaption(pen, { text, colour = INK.quiet }, { width, height, foot, narrow }) {
  write(pen, text, width / 2, height - foot / 2, { size: narrow ? 12 : 14, room: width - 12, colour, bold: colour !== INK.quiet });
}
