// Searching the log, and saving it as a file.

import { plain } from "./ansi.js";
import { setText } from "./dom.js";
import { shownChannel, showOnly } from "./log.js";
import { part, typed } from "./page.js";
import { linesOf } from "./transcript.js";

const search = typed("search", HTMLInputElement);

function filter() {
  const query = search.value.trim().toLowerCase();
  const count = showOnly({ query });
  setText(part("found"), query ? `${count} found` : "");
}

/** @param {boolean} shown */
function showSearch(shown) {
  search.hidden = !shown;
  search.value = "";
  part("search-open").ariaExpanded = `${shown}`;
  setText(part("search-open"), shown ? "Done" : "Search");
  filter();
  if (shown) search.focus();
}

function save() {
  const lines = linesOf(shownChannel()).filter(({ secret }) => !secret);
  const text = lines.map(({ kind, text }) => `${kind === "echo" ? "> " : ""}${plain(text)}\n`);
  const href = URL.createObjectURL(new Blob(text, { type: "text/plain;charset=utf-8" }));
  const name = [part("game-name").textContent, shownChannel(), new Date().toLocaleDateString("sv")];
  Object.assign(document.createElement("a"), { href, download: `${name.filter(Boolean).join(" ")}.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

part("search-open").addEventListener("click", () => showSearch(search.hidden));
search.addEventListener("input", filter);
search.addEventListener("keydown", ({ key }) => key === "Escape" && showSearch(false));
part("log-grow").addEventListener("click", () => {
  const grown = document.body.classList.toggle("reading");
  part("log-grow").ariaPressed = `${grown}`;
  setText(part("log-grow"), grown ? "Map" : "▲");
});
part("log-save").addEventListener("click", save);
