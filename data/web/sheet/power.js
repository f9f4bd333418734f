// The builder's form for +power.

import { setText } from "../dom.js";
import { order } from "../input.js";
import { button, part, redraw, typed } from "../page.js";

/** @typedef {{effects: string[], lines?: string[], details?: string[], holds_slots?: boolean, waiting?: boolean}} Power */

/** @param {string} id */
const field = (id) => typed(id, HTMLInputElement).value.trim();
/** @param {string} id */
const choice = (id) => typed(id, HTMLSelectElement);

/**
 * @param {string} id
 * @param {string[]} [names]
 */
const offer = (id, names = []) => redraw(choice(id), names, () => names.map((name) => new Option(name)));

/** @param {Power} [power] */
export function showPower(power) {
  part("builder-power").hidden = !power;
  if (!power) return;
  const { effects, lines, details, holds_slots: holdsSlots, waiting } = power;
  offer("power-effect", effects);
  offer("power-detail", details);
  setText(part("power-lines"), lines?.join("\n") ?? "");
  part("detail-form").hidden = part("power-name-form").hidden = !lines || Boolean(waiting);
  part("power-slot").hidden = !holdsSlots || Boolean(waiting);
  const steps = lines ? [waiting ? "Withdraw" : "Submit", "Discard"] : [];
  redraw(part("power-actions"), steps, () => steps.map((step) => button(`${step} the power`, () => order(`+power/${step.toLowerCase()}`))));
}

/**
 * @param {string} id
 * @param {(step: string) => string} line Given the value of the button that was pressed.
 */
function onSubmit(id, line) {
  typed(id, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    order(`]+power/${line(event.submitter?.getAttribute("value") ?? "")}`);
  });
}

/** @param {string} terms */
const given = (terms) => terms && `=${terms}`;

onSubmit("power-form", (step) => `${step} ${choice("power-effect").value}${given(field("power-size"))}`);
onSubmit("detail-form", (step) => `${step} ${choice("power-detail").value}${step === "add" ? given(field("detail-choices")) : ""}`);
onSubmit("power-name-form", () => `name ${field("power-name")}`);
