// Mouse and touch: drag to pan, wheel or pinch to zoom, tap to select.

const TAP_SLACK_PX = 7;
const WHEEL_PX_PER_DOUBLING = 400;
const WHEEL_LINE_PX = 30;

// `gestures` has drag(dx, dy), and may have zoom(factor, x, y), tap(x, y) and hover(x, y).
export function followPointers(surface, gestures) {
  const held = new Map();
  let start = null; // Where the press began, for as long as it may still be a tap.

  function pointOf({ clientX, clientY }) {
    const { left, top } = surface.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pointOf(event));
    start = held.size === 1 && event.button === 0 ? pointOf(event) : null;
  });
  surface.addEventListener("pointermove", (event) => {
    const [was, now] = [held.get(event.pointerId), pointOf(event)];
    if (!was) return gestures.hover?.(now.x, now.y);
    if (start && apart(start, now) < TAP_SLACK_PX) return;
    start = null;
    held.set(event.pointerId, now);
    gestures.drag((now.x - was.x) / held.size, (now.y - was.y) / held.size);
    const other = [...held.values()].find((point) => point !== now);
    if (other && apart(was, other) && apart(now, other)) {
      gestures.zoom?.(apart(now, other) / apart(was, other), (now.x + other.x) / 2, (now.y + other.y) / 2);
    }
  });
  for (const type of ["pointerup", "pointercancel"]) {
    surface.addEventListener(type, (event) => held.delete(event.pointerId));
  }
  // On the click, or a menu that opened under a finger would be sent it.
  surface.addEventListener("click", () => start && gestures.tap?.(start.x, start.y));
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const { x, y } = pointOf(event);
      const pixels = event.deltaY * (event.deltaMode ? WHEEL_LINE_PX : 1);
      gestures.zoom?.(2 ** (-pixels / WHEEL_PX_PER_DOUBLING), x, y);
    },
    { passive: false },
  );
}
