// Damage, healing and misses, which float up from a slot.

import { INK, badge } from "./pen.js";

const SHOWN_MS = 1100;
const TONES = { harm: INK.red, heal: INK.green, plain: INK.text };

export function createNumbers() {
  let floating = [];
  return {
    add(slot, { text, tone }) {
      const below = floating.findLast((one) => one.slot === slot);
      floating.push({ slot, text, tone, stacked: below ? (below.stacked + 1) % 3 : 0 });
    },

    // Whether any are left.
    draw(pen, now, placeOf, rising) {
      floating = floating.filter((one) => now - (one.start ??= now) < SHOWN_MS);
      for (const { slot, text, tone, stacked, start } of floating) {
        const [{ x, y, size }, share] = [placeOf(slot), (now - start) / SHOWN_MS];
        pen.globalAlpha = Math.min((1 - share) * 4, 1);
        badge(pen, text, x, y + size * (stacked * 1.4 - (rising ? share * 2.5 : 1)), TONES[tone], size * 1.4);
      }
      pen.globalAlpha = 1;
      return floating.length > 0;
    },
  };
}
