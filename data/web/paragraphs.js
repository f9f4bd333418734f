// A text of several lines is one command with paragraphs, unless every line is softcode.

const CODE = /^[@&]\S/;
// The game reads no %r inside a link, or after a character that escapes it.
const NEEDS_SPACE = /[/%\\]|www\.|mailto:/i;

/** @param {string[]} lines */
const isScript = (lines) => lines.filter((line) => line.trim()).every((line) => CODE.test(line));

/** @param {string} line */
const closed = (line) => (NEEDS_SPACE.test(line.slice(line.lastIndexOf(" ") + 1)) ? `${line} ` : line);

/**
 * The lines to send for what is in the box.
 * @param {string} text
 */
export function asLines(text) {
  if (!text.trim().includes("\n")) return [text.replace(/^\s*\n|\n\s*$/g, "")];
  const lines = text.trim().split("\n");
  if (isScript(lines)) return lines.filter((line) => line.trim());
  return [lines.map((line, at) => (at < lines.length - 1 ? closed(line) : line)).join("%r")];
}

/**
 * A warning, if sending would make several commands of it.
 * @param {string} text
 */
export function describeLines(text) {
  const count = asLines(text).length;
  return count > 1 ? `This will be sent as ${count} commands.` : "";
}
