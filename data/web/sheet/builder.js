// Building a character with running costs, and afterwards spending experience.

import { confirmed } from "../dialogs.js";
import { element, setText } from "../dom.js";
import { order } from "../input.js";
import { button, part, redraw, typed } from "../page.js";
import { on } from "../socket.js";
import { showPower } from "./power.js";
import { section } from "./sheet.js";

/**
 * @typedef {{name: string, text?: string, value: number, cost: number, next: number | null, more: string | null, less: string | null}} Step
 * @typedef {{name: string, text: string, cost: number, chosen: boolean, command: string}} Species
 * @typedef {{name: string, cost: number, choices: string[], command: string}} Listed
 * @typedef {object} Builder
 * @property {"draft" | "waiting" | "made"} [stage]
 * @property {string} summary
 * @property {number} left
 * @property {number} [budget]
 * @property {string} [verdict]
 * @property {string} [problem]
 * @property {boolean} [approval]
 * @property {string} [background]
 * @property {Step[]} [characteristics]
 * @property {Step[]} entries
 * @property {Species[]} [species]
 * @property {{name: string, cost: number, drop: string}[]} [purchases]
 * @property {{title: string, items: Listed[]}[]} [lists]
 * @property {import("./power.js").Power} [power]
 */

const what = typed("add-what", HTMLSelectElement);
/** @type {Builder} */
let builder;

/** @param {Step} step */
async function raise({ name, next, more }) {
  // Experience cannot be taken back.
  if (builder.stage === "draft" || (await confirmed(`Spend ${next} on ${name}? That is final.`, "Buy"))) order(more);
}

/** @param {Step} step */
function stepRow(step) {
  const { name, text = "", value, cost, next, more, less } = step;
  const down = Object.assign(button("−", () => order(less), `less ${name}`), { ariaLabel: `Less ${name}`, disabled: !less });
  const up = Object.assign(button("+", () => raise(step), `more ${name}`), { ariaLabel: `More ${name}`, disabled: !more });
  down.hidden = builder.stage === "made";
  const figures = [cost && `${cost} spent`, next !== null && `next ${next}`].filter(Boolean).join(" · ");
  const words = element("p", "", element("b", "", name), " ", element("small", "", figures), element("span", "", text));
  return element("div", "row", words, element("div", "stepper", down, element("b", "", `${value}`), up));
}

/** @param {Species} species */
function speciesButton({ name, text, cost, chosen, command }) {
  const made = Object.assign(button(name, () => chosen || order(command), command), { title: text, ariaPressed: `${chosen}` });
  made.append(element("em", "", `${cost}`));
  return made;
}

function lists() {
  const { species, characteristics, entries } = builder;
  if (!characteristics) return [];
  const about = element("p", "quiet", species?.find(({ chosen }) => chosen)?.text ?? "");
  return [
    ...(species ? [section("Species", "actions rolls", species.map(speciesButton)), about] : []),
    section("Characteristics", "rows narrow", characteristics.map(stepRow)),
    section("Maneuvers, skills and powers", "rows wide", entries.map(stepRow)),
  ];
}

async function finish() {
  const [verb, yes] = builder.approval ? ["Submit this draft to staff?", "Submit"] : ["Make this your character? You can do it once.", "Finish"];
  const spare = builder.left > 0 ? ` The ${builder.left} points left become experience.` : "";
  if (await confirmed(verb + spare, yes)) order("+chargen/hero/finish yes");
}

function actions() {
  if (builder.stage === "waiting") return [button("Withdraw", () => order("+chargen/hero/withdraw"))];
  if (builder.stage !== "draft") return [];
  return [
    button("Undo", () => order("+chargen/hero/undo")),
    button("Start afresh", () => order("+chargen/hero/reset")),
    Object.assign(button(builder.approval ? "Submit" : "Finish", finish), { className: "primary" }),
  ];
}

/** @param {{name: string, cost: number, drop: string}} purchase */
function takenRow({ name, cost, drop }) {
  const words = element("p", "", element("b", "", name), " ", element("small", "", cost < 0 ? `gives ${-cost}` : `${cost} spent`));
  return element("div", "row", words, Object.assign(button("Drop", () => order(drop), drop), { ariaLabel: `Drop ${name}` }));
}

/** @param {{title: string, items: Listed[]}} list */
function optionGroup({ title, items }) {
  const options = items.map(({ name, cost, command }) => new Option(cost ? `${name} (${cost})` : name, command));
  return Object.assign(element("optgroup", "", ...options), { label: title });
}

function hint() {
  const choices = builder.lists?.flatMap(({ items }) => items).find(({ command }) => command === what.value)?.choices;
  setText(part("add-hint"), choices?.length ? `Choices, with commas between: ${choices.join(" | ")}` : "");
}

on("Char.Builder", (/** @type {Builder} */ data) => {
  builder = data;
  const waiting = data.stage === "waiting" && "It is waiting for staff.";
  setText(part("budget-words"), [data.problem, data.verdict, data.summary, waiting].filter(Boolean).join(" "));
  part("budget").style.setProperty("--share", `${data.budget ? 1 - data.left / data.budget : 0}`);
  redraw(part("builder-lists"), [data.stage, data.species, data.characteristics, data.entries], lists);
  redraw(part("builder-taken"), data.purchases, () => data.purchases?.map(takenRow) ?? []);
  redraw(part("builder-actions"), [data.stage, data.approval], actions);
  redraw(what, data.lists, () => data.lists?.map(optionGroup) ?? []);
  part("builder-add").hidden = !data.lists;
  hint();
  showPower(data.power);
});
what.addEventListener("change", hint);
part("add-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [subject, choices] = ["add-subject", "add-choices"].map((id) => typed(id, HTMLInputElement));
  const name = what.selectedOptions[0].text;
  if (builder.stage === "made" && !(await confirmed(`Buy ${name}? That is final.`, "Buy"))) return;
  order(what.value + (subject.value && `: ${subject.value}`) + (choices.value && `=${choices.value}`));
  subject.value = choices.value = "";
});
