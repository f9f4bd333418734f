// The character sheet: powers to switch, slots to shift and skills to roll.

import { element, setText } from "../dom.js";
import { order } from "../input.js";
import { button, part, redraw } from "../page.js";
import { on } from "../socket.js";

/**
 * @typedef {{label: string, target: number, command: string}} Roll
 * @typedef {{name: string, value: number, now: number | null, roll: Roll | null}} Characteristic
 * @typedef {{points: number, most: number, command: string}} Slot
 * @typedef {object} Item
 * @property {string} name
 * @property {string} text
 * @property {number} depth
 * @property {string} [cost]
 * @property {number} [end]
 * @property {{on: boolean, command: string}} [switch]
 * @property {Slot} [slot]
 * @typedef {{rules: string, progress: string, tables: {title: string, rows: string[][]}[]}} Career
 * @typedef {object} Sheet
 * @property {string} name
 * @property {string} species
 * @property {number} experience
 * @property {Characteristic[]} characteristics
 * @property {string[]} notes
 * @property {Roll[]} rolls
 * @property {{title: string, items: Item[]}[]} sections
 * @property {Career | null} career
 * @property {string} [problem]
 */

/**
 * @param {string} title
 * @param {string} className
 * @param {HTMLElement[]} children
 * @returns {HTMLElement}
 */
export const section = (title, className, children) => element("section", "", element("h3", "", title), element("div", className, ...children));

/**
 * @param {Roll} roll
 * @param {string} label
 */
function rollButton({ label: name, target, command }, label) {
  const made = button(label, () => order(command), command);
  made.append(element("em", "", `${target}-`));
  made.ariaLabel = `Roll ${name}, ${target}-`;
  return made;
}

/** @param {Characteristic} characteristic */
function statCell({ name, value, now, roll }) {
  const figure = element("b", "", now === null ? `${value}` : `${now}/${value}`);
  return element("div", "stat", element("span", "", name), figure, roll ? rollButton(roll, "") : "");
}

/**
 * @param {string} name
 * @param {Slot} slot
 */
function slotField(name, { points, most, command }) {
  const field = Object.assign(element("input"), { type: "number", min: 0, max: most, value: points, required: true });
  field.ariaLabel = `Points in ${name}, of ${most}`;
  field.dataset.key = command;
  const form = element("form", "slot", field, `/${most}`, element("button", "", "Shift"));
  form.addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    order(`${command} ${field.value}`);
  });
  return form;
}

/** @param {Item} item */
function itemRow({ name, text, depth, cost, end, switch: state, slot }) {
  const figures = [cost && `${cost} pts`, end && `${end} END`].filter(Boolean).join(" · ");
  const words = element("p", "", element("b", "", name), " ", element("small", "", figures), element("span", "", text));
  const row = element("div", "row", words, slot ? slotField(name, slot) : "");
  row.style.setProperty("--depth", depth);
  if (state) {
    const toggle = button(state.on ? "On" : "Off", () => order(state.command), state.command.replace(/ \w+$/, " switch"));
    row.append(Object.assign(toggle, { role: "switch", ariaChecked: `${state.on}`, ariaLabel: name }));
  }
  return row;
}

/** @param {Career} career */
function careerSections({ rules, progress, tables }) {
  /** @param {string[]} cells */
  const row = ([first, ...rest]) => element("div", "row", element("p", "", element("b", "", first), element("span", "", rest.filter(Boolean).join(" · "))));
  const parts = tables.map(({ title, rows }) => section(title || rules, "rows narrow", rows.map(row)));
  return [element("p", "quiet", `In this room's missions: ${progress}`), ...parts];
}

/** @param {Sheet} sheet */
function sheetParts({ characteristics, notes, rolls, sections, experience, career }) {
  const own = [
    section("Characteristics", "stats", characteristics.map(statCell)),
    element("div", "quiet", ...[...notes, `Experience: ${experience}`].map((note) => element("p", "", note))),
    section("Rolls", "actions rolls", rolls.map((roll) => rollButton(roll, roll.label))),
    ...sections.map(({ title, items }) => section(title, "rows", items.map(itemRow))),
  ];
  if (!career) return own;
  return document.body.classList.contains("mission") ? careerSections(career) : [...own, ...careerSections(career)];
}

on("Char.Sheet", (/** @type {Sheet} */ sheet) => {
  if (!sheet.problem) setText(part("sheet-title"), `${sheet.name}, ${sheet.species}`);
  redraw(part("sheet-page"), sheet, () => (sheet.problem ? [sheet.problem] : sheetParts(sheet)));
});
