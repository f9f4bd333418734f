// Beside a replay: its fighters' gauges, and its lines up to the frame on show.

import { byId, element } from "../dom.js";
import { STATES } from "../vitals.js";

const KEPT_LINES = 120;
const [cast, lines] = ["replay-cast", "replay-lines"].map(byId);
let castShown = null;

function gauge([name, [value, most]]) {
  const bar = element("div", "gauge", element("span", "", name), element("b", "", `${value}/${most}`), element("i"));
  bar.style.setProperty("--share", most > 0 ? Math.max(0, Math.min(value / most, 1)) : 0);
  return bar;
}

function card({ name, state, gauges = {} }) {
  const tag = element("span", "tag", state && state !== "ok" ? (STATES[state] ?? state) : "");
  tag.dataset.state = state;
  const title = element("p", "", element("b", "", name), " ", tag);
  return element("li", "", title, element("div", "gauges", ...Object.entries(gauges).map(gauge)));
}

export function showStory(frames, at, stampOf) {
  if (frames[at].cast !== castShown) {
    castShown = frames[at].cast;
    cast.replaceChildren(...Object.values(castShown).map(card));
  }
  const rows = [];
  for (let index = at; index >= 0 && rows.length < KEPT_LINES; index--) {
    const frame = frames[index];
    const row = (text) => element("li", index === at ? "now" : "", element("time", "", stampOf(frame)), element("span", "", text));
    rows.unshift(...frame.lines.map(row));
  }
  lines.replaceChildren(...rows);
  follow();
}

function follow() {
  lines.scrollTop = lines.scrollHeight;
}

new ResizeObserver(follow).observe(lines);
