// Fits the page above an on-screen keyboard, and tells the game the size of the log.

import { byId } from "./dom.js";
import { on, send } from "./socket.js";

const SETTLE_MS = 150;
const CRAMPED_PX = 560;
const log = byId("log");
let settling;

function sendSize() {
  const ruler = byId("ruler");
  const { width, height } = ruler.getBoundingClientRect();
  const { paddingLeft, paddingRight } = getComputedStyle(log);
  const room = log.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
  const size = [room / (width / ruler.textContent.length), log.clientHeight / height];
  send({ size: size.map((count) => Math.max(1, Math.floor(count))) });
}

// Safari lays its keyboard over the page and does not resize it.
function fit() {
  if (visualViewport.scale > 1.01) return;
  document.documentElement.style.setProperty("--height", `${visualViewport.height}px`);
  document.body.classList.toggle("cramped", visualViewport.height < CRAMPED_PX);
  scrollTo(0, 0);
}

on("open", sendSize);
new ResizeObserver(() => {
  clearTimeout(settling);
  settling = setTimeout(sendSize, SETTLE_MS);
}).observe(log);
visualViewport.addEventListener("resize", fit);
fit();
