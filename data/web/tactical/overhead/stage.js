// Plays events one after another. The picture runs ahead of them, so a fighter with acts still to
// come is shown where, and as, they were.

import { parseTile } from "../tiles.js";
import { actOf } from "./acts.js";
import { pin, tag } from "./brush.js";

const WORDS_MS = 1200;
const LONGEST_BACKLOG_MS = 5000; // A longer one plays faster.
const MOST_ACTS = 120;
const FORGOTTEN_MS = 15000; // As in a hidden tab, where nothing is drawn.
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function createStage() {
  let queue = [], words = [], cast = new Map(), before = new Map(), pace = 1;

  const whereIs = (id) => queue.findLast((act) => act.who === id && act.ends)?.ends ?? parseTile((cast.get(id) ?? before.get(id))?.tile);
  const shareOf = (act, now) => (act.began === undefined ? 0 : Math.min(1, Math.max(0, ((now - act.began) * pace) / act.ms)));

  return {
    clear() {
      [queue, words] = [[], []];
    },

    recast(fighters) {
      [before, cast] = [cast, new Map(fighters.map((one) => [one.id, one]))];
    },

    play(event) {
      const act = actOf(event, whereIs);
      if (!act) return;
      const entry = (id) => cast.get(id) ?? before.get(id);
      queue = [...queue.slice(-MOST_ACTS), { ...act, queued: performance.now(), mover: entry(act.who), sufferer: entry(act.victim) }];
    },

    // Whether there is anything left to play.
    advance(now) {
      queue = queue.filter((act) => performance.now() - act.queued < FORGOTTEN_MS);
      if (queue.length && shareOf(queue[0], now) === 1) {
        const done = queue.shift();
        if (done.words) {
          const stacked = words.filter(({ at }) => at.col === done.words.at.col && at.row === done.words.at.row).length;
          words.push({ ...done.words, began: now, stacked });
        }
      }
      if (!queue.length) pace = 1;
      else if (queue[0].began === undefined) {
        pace = Math.max(pace, queue.reduce((sum, { ms }) => sum + ms, 0) / LONGEST_BACKLOG_MS);
        queue[0].began = now;
      }
      words = words.filter(({ began }) => now - began < WORDS_MS);
      return queue.length + words.length > 0;
    },

    fighters(now) {
      const shown = new Map(cast);
      for (const { who, mover, ends } of queue) if (ends && mover && !shown.has(who)) shown.set(who, mover);
      return [...shown.values()].map((one) => {
        const state = queue.find((act) => act.victim === one.id)?.sufferer?.state ?? one.state;
        const act = !calm.matches && queue.find((next) => next.who === one.id && (next.ends || next.began !== undefined));
        if (!act) return { ...one, state, at: parseTile(one.tile) };
        return { ...one, state, at: act.place(shareOf(act, now)), moving: Boolean(act.ends), stale: false };
      }).filter(({ at }) => at);
    },

    // With reduced motion an act is one still frame.
    draw(pen, camera, now) {
      if (queue.length) queue[0].draw(pen, camera, calm.matches ? 0.65 : shareOf(queue[0], now));
      for (const { text, at, colour, began, stacked } of words) {
        const share = (now - began) / WORDS_MS, [x, y] = camera.middle(at), label = tag(text, Math.round(16 * camera.ratio), colour);
        if (x < 0 || x > pen.canvas.width) continue;
        pen.globalAlpha = Math.min(1, (1 - share) * 3);
        pin(pen, label, x, y - camera.unit * 0.6 - label.height * (stacked + (calm.matches ? 0 : share)));
      }
      pen.globalAlpha = 1;
    },
  };
}
