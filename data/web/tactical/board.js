// The elemental board: two sides facing each other across a rift.

import { drawBeat, poseOf } from "./board/effects.js";
import { drawFighter, heartOf } from "./board/fighters.js";
import { drawCaption, drawHeader } from "./board/header.js";
import { layOut } from "./board/layout.js";
import { createNumbers } from "./board/numbers.js";
import { INK, clamp } from "./board/pen.js";
import { chainOf, drawChain, drawChance, drawPath, drawReach, numberChain } from "./board/preview.js";
import { drawBackdrop, drawCursor, drawSlot } from "./board/slots.js";
import { createStory } from "./board/story.js";
import { state } from "./state.js";
import { parseTile, tileName } from "./tiles.js";

const CLOSEST = 3;
const GRAZE_PX = 8; // How much of a slot a menu may cover.
const calm = matchMedia("(prefers-reduced-motion: reduce)");

function captionOf(scene, beat, preview, chain) {
  const { who, label, target, tile } = beat?.event ?? {};
  if (label) return { text: `${who}: ${label} → ${target ?? tile}`, colour: INK.text };
  if (preview?.problem) return { text: preview.problem, colour: INK.red };
  if (chain.length) return { text: chain.map(({ text }, index) => `${index + 1} ${text}`).join("  →  "), colour: INK.amber };
  return { text: scene.resting ? "Camp, change ranks, or go onward." : (scene.text ?? "") };
}

export function createView(canvas) {
  const pen = canvas.getContext("2d");
  const camera = { x: 0, y: 0, zoom: 1 };
  const size = { width: 0, height: 0 };
  const layoutNow = (picture = state.picture) => layOut(picture, size.width, size.height, camera);
  const numbers = createNumbers();
  const story = createStory(numbers.add);

  function drawFighters(scene, beat, layout, now) {
    for (const fighter of scene.fighters) {
      const { box, alpha } = poseOf(fighter, layout.slot(fighter.tile), beat, layout);
      const facing = parseTile(fighter.tile).col < scene.front ? 1 : -1;
      pen.globalAlpha = alpha;
      drawFighter(pen, fighter, box, { acting: fighter.id === scene.order[0], facing, now });
    }
    pen.globalAlpha = 1;
  }

  function drawBoard(scene, beat, preview, chain, layout, now) {
    const me = scene.fighters.find(({ id }) => id === scene.you);
    for (const name of scene.slots) drawSlot(pen, scene, name, layout.slot(name));
    if (preview) drawReach(pen, preview.reach ?? [], layout, INK.amber);
    else if (!beat) drawReach(pen, Object.keys(scene.reach ?? {}), layout, INK.green);
    drawChain(pen, chain, layout);
    drawFighters(scene, beat, layout, now);
    const path = preview?.path ?? [];
    if (me) drawPath(pen, [me.tile, ...path], layout, now);
    if (scene.slots.includes(tileName(state.cursor))) drawCursor(pen, layout.boxOf(state.cursor));
    numberChain(pen, chain, layout);
    if (path.length && Number.isFinite(preview.chance)) drawChance(pen, preview.chance, layout.slot(path.at(-1)));
    if (beat) drawBeat(pen, beat, layout);
  }

  function pan(dx, dy) {
    camera.x += dx;
    camera.y += dy;
  }

  return {
    draw(now) {
      const { scene, beat } = story.at(now, state.picture, Boolean(state.preview));
      const layout = layoutNow(scene);
      const { preview } = state;
      const chain = chainOf(preview, scene);
      const moving = !calm.matches;
      drawBackdrop(pen, scene, layout);
      pen.save();
      pen.beginPath();
      if (camera.zoom > 1) pen.rect(0, layout.top, size.width, size.height - layout.top - layout.foot);
      else pen.rect(0, 0, size.width, size.height);
      pen.clip();
      drawBoard(scene, moving ? beat : null, preview, chain, layout, moving ? now : 0);
      pen.restore();
      drawHeader(pen, scene, layout);
      drawCaption(pen, captionOf(scene, beat, preview, chain), layout);
      const floating = numbers.draw(pen, now, (name) => heartOf(layout.slot(name)), moving);
      return floating || Boolean(beat) || (moving && Boolean(preview?.path?.length));
    },

    resize() {
      Object.assign(size, { width: canvas.clientWidth, height: canvas.clientHeight });
      canvas.width = Math.round(size.width * devicePixelRatio);
      canvas.height = Math.round(size.height * devicePixelRatio);
      pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    },

    tileAt(x, y) {
      const layout = layoutNow();
      const holds = (box) => x >= box.x && x < box.x + box.w && y >= box.y && y < box.y + box.h;
      return parseTile(state.picture.slots.find((name) => holds(layout.slot(name))));
    },

    screenPoint(tile) {
      const { cx, cy } = layoutNow().boxOf(tile);
      return { x: cx, y: cy };
    },

    // A menu goes over the half that is not aimed at, clear of one's own fighter, so a chain stays in view.
    menuCorner(menuHeight) {
      const { front, fighters, you } = state.picture;
      const mine = fighters.find(({ id }) => id === you);
      const layout = layoutNow();
      // On a phone it overhangs the other half too, so there it keeps clear of the target.
      const spared = layout.narrow || !mine ? layout.boxOf(state.cursor) : layout.slot(mine.tile);
      const clearAbove = spared.y + GRAZE_PX > menuHeight;
      return [state.cursor.col < front ? size.width : 0, clearAbove ? 0 : size.height];
    },

    reveal(tile) {
      const { boxOf, top, foot } = layoutNow();
      const { x, y, w, h } = boxOf(tile);
      pan(clamp(x, 0, size.width - w) - x, clamp(y, top, size.height - foot - h) - y);
    },

    zoom(factor, x, y) {
      const growth = clamp(camera.zoom * factor, 1, CLOSEST) / camera.zoom;
      camera.zoom *= growth;
      pan((camera.x - x + size.width / 2) * (growth - 1), (camera.y - y + size.height / 2) * (growth - 1));
    },

    pan,
    fit: () => Object.assign(camera, { x: 0, y: 0, zoom: 1 }),
    play: story.add,
  };
}
