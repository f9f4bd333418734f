// Drawing helpers. Art is drawn in tile units: a tile is the square from 0,0 to 1,1.

export const INK = {
  space: "#060a12", edge: "#24395a", text: "#eef5ff", quiet: "#93a7c2",
  friend: "#5fd8ff", foe: "#ff6b72", amber: "#ffb547", green: "#5fdc9a", mind: "#d79bff",
};
export const TAU = Math.PI * 2;
export const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]];
export const NORTH = 1, EAST = 2, SOUTH = 4, WEST = 8;
const FACE = 'Bahnschrift, "DIN Alternate", "Roboto Condensed", "Arial Narrow", "Liberation Sans Narrow", sans-serif';
const MOST_SPRITES = 1200;

export const font = (px) => `700 ${px}px ${FACE}`;
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
export const shade = (rgb, by, alpha = 1) => `rgba(${rgb.map((part) => Math.min(255, Math.round(part * by)))},${alpha})`;

// The same scatter for the same tile, on every screen.
export function noise(x, y) {
  let hash = Math.imul(x + 1, 374761393) ^ Math.imul(y + 7, 668265263);
  hash = Math.imul(hash ^ (hash >>> 13), 1274126177);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

export function dice(seed, count = 0) {
  return () => noise(seed, count++);
}

export const sheet = (width, height = width) => Object.assign(document.createElement("canvas"), { width, height });

export function box(pen, colour, x, y, width, height) {
  pen.fillStyle = colour;
  pen.fillRect(x, y, width, height);
}

export function disc(pen, colour, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TAU);
  pen.fillStyle = colour;
  pen.fill();
}

export function stroke(pen, colour, width, dashes = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

export function ring(pen, colour, width, x, y, radius, dashes) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TAU);
  stroke(pen, colour, width, dashes);
}

// Points are flat: x, y, x, y and so on.
export function trace(pen, points) {
  pen.beginPath();
  for (let at = 0; at < points.length; at += 2) pen.lineTo(points[at], points[at + 1]);
}

export function line(pen, colour, width, points, dashes) {
  trace(pen, points);
  stroke(pen, colour, width, dashes);
}

export function polygon(pen, colour, points) {
  trace(pen, points);
  pen.closePath();
  pen.fillStyle = colour;
  pen.fill();
}

export function glow(pen, rgb, alpha, x, y, radius) {
  const light = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const [at, share] of [[0, 1], [0.5, 0.6], [1, 0]]) light.addColorStop(at, shade(rgb, 1, alpha * share));
  disc(pen, light, x, y, radius);
}

// Which sides of a tile pass the test, as a sum of NORTH, EAST, SOUTH and WEST.
export const sidesWhere = (col, row, test) => SIDES.reduce((sum, [dx, dy], side) => sum | (test(col + dx, row + dy) ? 1 << side : 0), 0);

// Art is painted once for a size, then copied. `margin` is the share of a tile that may spill over.
export function createStamps() {
  const sprites = new Map();
  return (pen, key, unit, x, y, paint, margin = 0) => {
    const pad = Math.ceil(unit * margin), name = `${unit} ${key}`;
    if (!sprites.has(name)) {
      if (sprites.size > MOST_SPRITES) sprites.clear();
      const own = sheet(unit + 2 * pad).getContext("2d");
      own.setTransform(unit, 0, 0, unit, pad, pad);
      own.lineCap = own.lineJoin = "round";
      paint(own);
      sprites.set(name, own.canvas);
    }
    pen.drawImage(sprites.get(name), Math.round(x) - pad, Math.round(y) - pad);
  };
}

const tags = new Map();

// A line of text on a plate, as a canvas. `px` is the type's size in device pixels.
export function tag(text, px, colour, plate = "rgba(6,10,18,0.82)") {
  const key = `${px} ${colour} ${plate} ${text}`;
  if (!tags.has(key)) {
    if (tags.size > MOST_SPRITES) tags.clear();
    const pen = sheet(1).getContext("2d");
    pen.font = font(px);
    const width = Math.ceil(pen.measureText(text).width + px * 0.7), height = Math.ceil(px * 1.35);
    Object.assign(pen.canvas, { width, height });
    pen.roundRect(0, 0, width, height, px / 4);
    pen.fillStyle = plate;
    pen.fill();
    Object.assign(pen, { font: font(px), fillStyle: colour, textAlign: "center" });
    pen.fillText(text, width / 2, px * 1.02);
    tags.set(key, pen.canvas);
  }
  return tags.get(key);
}

// Centred on x,y, but kept on the screen.
export function pin(pen, label, x, y) {
  const left = clamp(x - label.width / 2, 0, pen.canvas.width - label.width);
  pen.drawImage(label, Math.round(left), Math.round(y - label.height / 2));
}
