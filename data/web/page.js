// Finding and making parts of the page, with their types.

import { element } from "./dom.js";

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} called ${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => typed(id, HTMLElement);

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {string} [key] What it is known by when its list is drawn again.
 * @returns {HTMLButtonElement}
 */
export function button(label, action, key = label) {
  const made = element("button", "", label);
  made.type = "button";
  made.dataset.key = key;
  made.addEventListener("click", action);
  return made;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills a part anew if its data has changed, and keeps the focus on the same control.
 * @param {HTMLElement} parent
 * @param {unknown} data
 * @param {() => (Node | string)[]} draw
 */
export function redraw(parent, data, draw) {
  const basis = JSON.stringify(data ?? null);
  if (drawnFrom.get(parent) === basis) return;
  drawnFrom.set(parent, basis);
  const focused = document.activeElement;
  const key = focused instanceof HTMLElement && parent.contains(focused) ? focused.dataset.key : undefined;
  parent.replaceChildren(...draw());
  const again = key === undefined ? null : parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}
