// The dial of twelve segments, and the countdown to the character's next Phase. An untimed
// fight shows its round instead, and who it is waiting for.

import { byId, setText } from "./dom.js";
import { on } from "./socket.js";

const SEGMENTS = 12;
const [INNER, OUTER, HALF_WIDTH] = [66, 96, 0.455];
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let clock = null;
let status = null;
let tickedAt = 0;

function shape(tag, attributes) {
  const made = document.createElementNS(byId("dial").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

function point(segment, radius) {
  const angle = (segment / SEGMENTS) * 2 * Math.PI;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)];
}

function wedge(segment) {
  const [from, to] = [segment - HALF_WIDTH, segment + HALF_WIDTH];
  const d = `M${point(from, OUTER)} A${OUTER},${OUTER} 0 0 1 ${point(to, OUTER)}
    L${point(to, INNER)} A${INNER},${INNER} 0 0 0 ${point(from, INNER)} Z`;
  const [x, y] = point(segment, (INNER + OUTER) / 2);
  const label = shape("text", { x, y });
  label.textContent = segment;
  const group = shape("g", { "data-segment": segment });
  group.append(shape("path", { d }), label);
  return group;
}

const wedges = Array.from({ length: SEGMENTS }, (_, index) => wedge(index + 1));
byId("dial").append(...wedges, shape("circle", { r: 59 }));

function secondsLeft() {
  const segments = (status.next_phase - clock.segment + SEGMENTS) % SEGMENTS || SEGMENTS;
  const elapsed = Math.min((performance.now() - tickedAt) / 1000, clock.seconds);
  return segments * clock.seconds - elapsed;
}

function timeLeft() {
  const units = [["d", 86400], ["h", 3600], ["m", 60]];
  const [unit, size] = units.find(([, seconds]) => clock.deadline >= 2 * seconds) ?? ["s", 1];
  return `${Math.floor(clock.deadline / size)}${unit}`;
}

function awaited() {
  const [names, most] = [clock.waiting_for, 2];
  // Outside a mission bots answer at once, so the wait is for a player, who may be out of sight.
  if (!names.length && document.body.classList.contains("mission")) return "Bots are acting";
  const more = names.length > most ? ` and ${names.length - most} more` : "";
  const left = clock.deadline === null ? "" : `, ${timeLeft()} left`;
  if (!names.length) return `Waiting for the others${left}`;
  return `Waiting for ${names.slice(0, most).join(", ")}${more}${left}`;
}

function reading() {
  if (!clock || !status) return ["--", "No signal"];
  if (clock.paused) return ["Hold", "Paused"];
  if (clock.timed === false) return [`R${clock.round}`, awaited()];
  if (status.phase_held) return ["Now", "Your Phase"];
  if (!status.next_phase) return ["--", "No Phase"];
  const seconds = stillness.matches ? Math.ceil(secondsLeft()) : secondsLeft().toFixed(1);
  return [`${seconds}s`, `to Phase ${status.next_phase}`];
}

function count() {
  const [figure, caption] = reading();
  setText(byId("countdown"), figure);
  setText(byId("countdown-caption"), caption);
  setText(byId("clock-line"), caption.replace(/^to /, "Next: "));
}

// For a screen reader to visit: it is never announced.
function inWords() {
  if (clock.timed === false) return `Round ${clock.round}. ${clock.paused ? "Paused" : awaited()}.`;
  let next = status.next_phase ? `Next Phase on ${status.next_phase}.` : "";
  if (status.phase_held) next = "You can act now.";
  if (clock.paused) next = "Paused.";
  return `${next} Segment ${clock.segment}. Your Phases: ${status.phases.join(", ")}.`;
}

function draw() {
  count();
  if (!clock || !status) return;
  wedges.forEach((group, index) => {
    group.classList.toggle("phase", status.phases.includes(index + 1));
    group.classList.toggle("now", clock.segment === index + 1);
  });
  byId("clock").classList.toggle("held", status.phase_held && !clock.paused);
  byId("clock").classList.toggle("untimed", clock.timed === false);
  setText(byId("turn"), clock.timed === false ? `Round ${clock.round}` : `Turn ${clock.turn}`);
  setText(byId("clock-words"), inWords());
}

on("Combat.Clock", (data) => {
  [clock, tickedAt] = [data, performance.now()];
  draw();
});
on("Combat.Status", (data) => {
  status = data;
  draw();
});
on("closed", () => (clock = null));
setInterval(count, 100);
