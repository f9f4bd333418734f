// The board's colours, and its lettering.

export { clamp } from "../overhead/brush.js";

const theme = getComputedStyle(document.documentElement);
const fromTheme = (name) => theme.getPropertyValue(`--${name}`).trim();
const NAMES = ["space", "panel", "raised", "edge", "text", "quiet", "cyan", "amber", "red", "green"];
const FONT = fromTheme("display");
const ELEMENTS = {
  fire: "#ff8a3d", oil: "#c7a84a", water: "#58aaff", steam: "#e4ecf5", ice: "#b4efff", "creeping ice": "#8fd4ff",
  electricity: "#ffe96b", "electrified water": "#d9a6ff",
};

export const INK = Object.fromEntries(NAMES.map((name) => [name, fromTheme(name)]));
export const elementColour = (surface) => ELEMENTS[surface] ?? INK.amber;

// Text that is too long for `room` is cut short. Returns its width.
export function write(pen, text, x, y, { size = 12, colour = INK.text, align = "center", room = Infinity, bold = true } = {}) {
  Object.assign(pen, { font: `${bold ? 700 : 400} ${size}px ${FONT}`, textAlign: align, textBaseline: "middle", fillStyle: colour });
  const letters = [...text];
  while (letters.length > 1 && pen.measureText(text).width > room) {
    letters.pop();
    text = `${letters.join("")}…`;
  }
  pen.fillText(text, x, y);
  return pen.measureText(text).width;
}

// Fills and outlines the path in hand.
export function finish(pen, fill, stroke, width = 1, dashes = []) {
  if (fill) {
    pen.fillStyle = fill;
    pen.fill();
  }
  if (!stroke) return;
  Object.assign(pen, { strokeStyle: stroke, lineWidth: width, lineJoin: "round", lineCap: "round" });
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

export function plate(pen, { x, y, w, h }, inset = 0, radius = 5) {
  pen.beginPath();
  pen.roundRect(x + inset, y + inset, w - 2 * inset, h - 2 * inset, radius);
}

export function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
}

export function line(pen, points) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
}

export function badge(pen, text, x, y, colour, size = 12) {
  pen.font = `700 ${size}px ${FONT}`;
  const [w, h] = [Math.max(pen.measureText(text).width + size * 0.7, size * 1.35), size * 1.35];
  plate(pen, { x: x - w / 2, y: y - h / 2, w, h }, 0, h / 2);
  finish(pen, colour, INK.space, 1.5);
  write(pen, text, x, y + 0.5, { size, colour: INK.space });
}

export function glow(pen, x, y, radius, colour) {
  const light = pen.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, colour);
  light.addColorStop(1, `${colour.slice(0, 7)}00`);
  circle(pen, x, y, radius);
  finish(pen, light);
}
