// Web addresses in the game's text become links. A link's text is always its address.

const ADDRESS = /((?:https?:\/\/|\bwww\.)[^\s<>"]+)/i;
const CLOSING = /[.,;:!?'’”\]}*]$/;

/**
 * The address without the punctuation of the sentence around it.
 * @param {string} found
 */
function trimmed(found) {
  let end = found.length;
  let unopened = found.split(")").length - found.split("(").length;
  while (CLOSING.test(found[end - 1]) || (found[end - 1] === ")" && unopened-- > 0)) end--;
  return found.slice(0, end);
}

/** @param {string} text */
export function linked(text) {
  const whole = document.createDocumentFragment();
  for (const [index, piece] of text.split(ADDRESS).entries()) {
    const address = index % 2 ? trimmed(piece) : "";
    const href = /^www\./i.test(address) ? `https://${address}` : address;
    const link = { href, textContent: address, target: "_blank", rel: "noopener noreferrer" };
    if (address && URL.canParse(href)) whole.append(Object.assign(document.createElement("a"), link), piece.slice(address.length));
    else whole.append(piece);
  }
  return whole;
}
