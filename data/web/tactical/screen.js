// The frame: which view is on show, and when it is drawn. Nothing is drawn while nothing changes.

import { byId, setText } from "../dom.js";
import { notice } from "../log.js";
import { state, watch } from "./state.js";

// By the picture's kind. A player who never sees a map never loads them.
const LOADERS = { map: () => import("./overhead.js"), board: () => import("./board.js") };

const views = new Map();
const painters = [];
let frame = null;
let framed = null; // The picture that the view was last sized for.

export const canShow = (picture) => Object.hasOwn(LOADERS, picture?.kind);
export const view = () => views.get(state.picture?.kind) ?? null;

// For whatever else follows the view. A painter returns whether it wants another frame.
export const alsoPaint = (painter) => painters.push(painter);

export function redraw() {
  frame ??= requestAnimationFrame((now) => {
    frame = null;
    if (!view()) return;
    const wanted = [view().draw(now), ...painters.map((paint) => paint(now))];
    if (wanted.some(Boolean)) redraw();
  });
}

export function withView(action) {
  if (!view()) return;
  action(view());
  redraw();
}

async function load(kind) {
  views.set(kind, null);
  try {
    views.set(kind, (await LOADERS[kind]()).createView(byId(`${kind}-view`)));
  } catch (error) {
    views.delete(kind);
    notice("The picture could not be loaded. Reload the page, or type: map");
    throw error;
  }
  show(state.picture);
}

function show(picture) {
  const shown = canShow(picture);
  document.body.classList.toggle("tactical", shown);
  for (const id of ["tactical", "tile"]) byId(id).hidden = !shown;
  if (!shown) return void (framed = null);
  byId("tactical").dataset.kind = picture.kind;
  for (const kind in LOADERS) byId(`${kind}-view`).hidden = kind !== picture.kind;
  setText(byId("tactical-title"), picture.name ?? "");
  if (!views.has(picture.kind)) load(picture.kind);
  withView((current) => {
    const ground = [picture.kind, picture.name, picture.width, picture.height].join();
    if (ground === framed) return;
    framed = ground;
    current.resize();
    current.reveal(state.cursor);
  });
}

watch("picture", show);
watch("cursor", redraw);
watch("preview", redraw);
watch("moves", redraw);
watch("event", (event) => withView((current) => current.play(event)));
watch("replaying", (replaying) => document.body.classList.toggle("replaying", replaying));
new ResizeObserver(() => withView((current) => current.resize())).observe(byId("field"));
