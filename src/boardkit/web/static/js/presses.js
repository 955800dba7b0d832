// One intent makes one action. The second half of a double tap, or of a double Enter, would land on
// whatever the first half brought up, so it is dropped.

const DOUBLE_MS = 400;
const SAME_SPOT_PIXELS = 30;
const PAUSE_MS = 800;

let last = null; // the last press that counted: {key} or {x, y}, and when the page moved on after it
let pausedAt = -Infinity;
let dropsClick = false;

const isWithin = (ms, time) => Math.abs(Date.now() - time) < ms;

/** The page now offers something else. */
export function moveOn() {
  if (last) last.movedOnAt ??= Date.now();
}

/** Something has come up that people must see, such as the result, while they may still be tapping. */
export function pausePresses() {
  pausedAt = Date.now();
}

function counts(press) {
  const isSame = last && (press.key ? press.key === last.key : Math.hypot(press.x - last.x, press.y - last.y) < SAME_SPOT_PIXELS);
  if (isWithin(PAUSE_MS, pausedAt) || (isSame && isWithin(DOUBLE_MS, last.movedOnAt))) return false;
  last = press;
  return true;
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// Raced moves are played as the pointer goes down, so they are never dropped.
addEventListener("pointerdown", ({ clientX: x, clientY: y }) => (dropsClick = !counts({ x, y })), true);
addEventListener("click", (event) => event.detail > 0 && dropsClick && drop(event), true);

addEventListener(
  "keydown",
  (event) => {
    const { key, repeat, target } = event;
    // Space is the key of a raced move in a race, and elsewhere it presses a button.
    const isPress = key === "Enter" || (key === " " && target.matches("button, [data-board]") && !target.closest(".race"));
    if (isPress && (repeat || !counts({ key }))) drop(event);
  },
  true,
);
