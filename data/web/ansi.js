// Turns text with SGR codes into text nodes and coloured spans.

import { element } from "./dom.js";
import { linked } from "./links.js";

const SGR = /\x1b\[([\d;]*)m/;
const PALETTE = [
  0x10151f, 0xff6b72, 0x5fdc9a, 0xf2c265, 0x74a7ff, 0xd993f5, 0x5fd0e8, 0xcfdbea,
  0x8496ad, 0xff9095, 0x8ff5bd, 0xffe08f, 0xa0c3ff, 0xeeb8ff, 0x9aecff, 0xffffff,
].map((rgb) => [rgb >> 16, (rgb >> 8) & 255, rgb & 255]);
const [BLACK, PLAIN] = [PALETTE[0], PALETTE[7]];
const EFFECTS = { 1: "bold", 2: "dim", 3: "italic", 4: "underline", 7: "inverse", 9: "struck" };
const ENDINGS = { 22: [1, 2], 23: [3], 24: [4], 27: [7], 29: [9] };
const LEAST_CONTRAST = 4.5;

function indexed(index) {
  if (index < 16) return PALETTE[index];
  if (index >= 232) return Array(3).fill(8 + (index - 232) * 10);
  return [36, 6, 1].map((unit) => Math.floor((index - 16) / unit) % 6).map((n) => n && 55 + n * 40);
}

function extended(codes) {
  const take = () => Math.min(codes.shift() ?? 0, 255);
  return take() === 5 ? indexed(take()) : [take(), take(), take()];
}

function apply(pen, codes) {
  while (codes.length) {
    const code = codes.shift();
    if (code === 0) for (const key of Object.keys(pen)) delete pen[key];
    else if (code in EFFECTS) pen[EFFECTS[code]] = true;
    else if (code in ENDINGS) for (const start of ENDINGS[code]) delete pen[EFFECTS[start]];
    else if (code === 38) pen.ink = extended(codes);
    else if (code === 48) pen.paper = extended(codes);
    else if (code === 39) delete pen.ink;
    else if (code === 49) delete pen.paper;
    else if (code >= 30 && code <= 37) pen.ink = PALETTE[code - 30];
    else if (code >= 40 && code <= 47) pen.paper = PALETTE[code - 40];
    else if (code >= 90 && code <= 97) pen.ink = PALETTE[code - 82];
    else if (code >= 100 && code <= 107) pen.paper = PALETTE[code - 92];
  }
}

// WCAG's relative luminance, with the offset that its contrast ratio adds.
function brightness(rgb) {
  const [r, g, b] = rgb.map((n) => (n <= 10 ? n / 3294.6 : ((n / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
}

// Moves the ink towards white or black until it can be read on the paper.
function legible(ink, paper) {
  const ground = brightness(paper);
  const goal = ground > 0.23 ? 0 : 255;
  for (let share = 0; share < 1; share += 0.1) {
    const mixed = ink.map((n) => Math.round(n + (goal - n) * share));
    const ratio = brightness(mixed) / ground;
    if (Math.max(ratio, 1 / ratio) >= LEAST_CONTRAST) return mixed;
  }
  return [goal, goal, goal];
}

function written(text, pen) {
  if (!Object.keys(pen).length) return linked(text);
  const span = element("span", Object.values(EFFECTS).filter((name) => pen[name]).join(" "), linked(text));
  const [ink, paper] = pen.inverse ? [pen.paper ?? BLACK, pen.ink ?? PLAIN] : [pen.ink, pen.paper];
  if (ink || paper) span.style.color = `rgb(${legible(ink ?? PLAIN, paper ?? BLACK)})`;
  if (paper) span.style.backgroundColor = `rgb(${paper})`;
  return span;
}

// `pen` carries colour from one line to the next.
export function coloured(text, pen = {}) {
  const nodes = [];
  text.split(SGR).forEach((part, index) => {
    if (index % 2) apply(pen, part.split(";").map(Number));
    else if (part) nodes.push(written(part, pen));
  });
  return nodes;
}

export const plain = (text) => text.replace(new RegExp(SGR, "g"), "");
