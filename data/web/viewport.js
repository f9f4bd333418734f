// Fits the page above an on-screen keyboard, and tells the game the size of the log.

import { byId } from "./dom.js";
import { on, send } from "./socket.js";

const SETTLE_MS = 150;
const KEYBOARD_PX = 140;
const touch = matchMedia("(pointer: coarse)");
const tallest = new Map();
const log = byId("log");
let settling;

function sendSize() {
  const ruler = byId("ruler");
  const { width, height } = ruler.getBoundingClientRect();
  const { paddingLeft, paddingRight } = getComputedStyle(log);
  const room = log.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
  const size = [room / (width / ruler.textContent.length), log.clientHeight / height];
  if (room > 0) send({ size: size.map((count) => Math.max(1, Math.floor(count))) });
}

// Safari lays its keyboard over the page and does not resize it.
function fit() {
  if (visualViewport.scale > 1.01) return;
  document.documentElement.style.setProperty("--height", `${visualViewport.height}px`);
  // A keyboard is up if the page is much shorter than it has been at this width, and has a caret.
  const [width, height] = [Math.round(visualViewport.width), visualViewport.height];
  tallest.set(width, Math.max(tallest.get(width) ?? 0, height, innerHeight));
  const typing = touch.matches && document.activeElement.matches("textarea, input");
  document.body.classList.toggle("keyboard", typing && height < tallest.get(width) - KEYBOARD_PX);
  scrollTo(0, 0);
}

on("open", sendSize);
new ResizeObserver(() => {
  clearTimeout(settling);
  settling = setTimeout(sendSize, SETTLE_MS);
}).observe(log);
visualViewport.addEventListener("resize", fit);
fit();
