// The second half of a double click gives no second order, whatever it lands on.

const DOUBLE_MS = 500;
const SAME_SPOT_PX = 16;

/** @type {MouseEvent | null} */
let current = null;
/** @type {MouseEvent | null} */
let ordered = null;

// An order has been sent. If a click is being handled, it gave that order.
export function noteOrder() {
  if (current) ordered = current;
}

addEventListener(
  "click",
  (event) => {
    // A key or a screen reader has no count of clicks. A stepper is meant to be pressed quickly.
    if (!event.detail || (event.target instanceof Element && event.target.closest("[data-repeats]"))) return;
    const near = ordered && Math.hypot(event.x - ordered.x, event.y - ordered.y) < SAME_SPOT_PX;
    if (ordered && near && event.timeStamp - ordered.timeStamp < DOUBLE_MS) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    current = event;
    setTimeout(() => {
      current = null;
    });
  },
  { capture: true },
);
