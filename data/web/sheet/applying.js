// Applying for a character with a file, which goes to the game in pieces.

import { setText } from "../dom.js";
import { order } from "../input.js";
import { part, typed } from "../page.js";
import { asLines } from "../paragraphs.js";
import { on, send } from "../socket.js";

const PACKAGE = "Char.Apply";
const PIECE_BYTES = 5700; // As Base64, this fits one GMCP message.
const AHEAD_BYTES = 16 * PIECE_BYTES;
const chooser = typed("apply-file", HTMLInputElement);
const progress = typed("apply-progress", HTMLProgressElement);
const background = typed("background", HTMLTextAreaElement);

/** @typedef {{file: File, sent: number, content?: Promise<ArrayBuffer>}} Upload */
/** @type {Upload | null} */
let upload = null;

/** @param {string} words */
function stop(words) {
  upload = null;
  progress.hidden = true;
  chooser.value = "";
  setText(part("apply-status"), words);
}

/**
 * The file is read only once the game has accepted its size.
 * @param {Upload} own
 * @param {number} received
 */
async function sendMore(own, received) {
  own.content ??= own.file.arrayBuffer();
  const bytes = new Uint8Array(await own.content);
  while (own === upload && own.sent < Math.min(bytes.length, received + AHEAD_BYTES)) {
    send({ gmcp: PACKAGE, data: { data: btoa(String.fromCharCode(...bytes.subarray(own.sent, own.sent + PIECE_BYTES))) } });
    own.sent += PIECE_BYTES;
  }
}

chooser.addEventListener("change", () => {
  const file = chooser.files?.[0];
  if (!file) return;
  upload = { file, sent: 0 };
  Object.assign(progress, { hidden: false, max: file.size || 1, value: 0 });
  setText(part("apply-status"), `Sending ${file.name}…`);
  if (!send({ gmcp: PACKAGE, data: { name: file.name, size: file.size } })) stop("Not connected, so nothing was sent.");
});
on(PACKAGE, (/** @type {{received?: number, problem?: string}} */ { received, problem }) => {
  if (received === undefined) return stop(problem ?? "It is submitted. You will be told what staff decide.");
  progress.value = received;
  if (upload) sendMore(upload, received).catch(() => stop("That file could not be read."));
});
on("closed", () => upload && stop("The link was lost. Choose the file again."));

on("Char.Builder", (/** @type {{background?: string}} */ builder) => {
  background.defaultValue = builder.background ?? background.defaultValue;
});
part("background-form").addEventListener("submit", (event) => {
  event.preventDefault();
  order(asLines(`+background/set ${background.value}`)[0]);
});
