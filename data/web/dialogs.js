// What the dialogs share: asking before a step that cannot be undone, and showing the game's answers.

import { coloured } from "./ansi.js";
import { setText } from "./dom.js";
import { part, typed } from "./page.js";
import { on } from "./socket.js";

/**
 * @param {string} question
 * @param {string} yes The label of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes) {
  const dialog = typed("confirm", HTMLDialogElement);
  setText(part("confirm-words"), question);
  setText(part("confirm-yes"), yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

// A dialog covers the log, so it repeats the latest text.
on("text", (/** @type {string} */ text) => {
  document.querySelector("dialog[open] .said")?.replaceChildren(...coloured(text.trimEnd()));
});
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => dialog.querySelector(".said")?.replaceChildren());
}
