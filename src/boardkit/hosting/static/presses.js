// One intent makes one action. The second half of a double tap, or of a double Enter, would land on
// whatever the first half brought up, so it is dropped. Presses outside a table are only noted.

const DOUBLE_MS = 400;
const SAME_SPOT_PIXELS = 30;
const PAUSE_MS = 800;

let last = null; // the last press that counted: {key} or {x, y}, its table, and when that moved on after it
let dropsClick = false;
const pausedAt = new WeakMap(); // by table

const isWithin = (ms, time) => Math.abs(Date.now() - time) < ms;
const tableOf = (event) => event.composedPath().find(({ localName }) => localName === "boardkit-table");

/** A table now offers something else. The press that led to that may have been on the page before it. */
export function moveOn(element) {
  if (last && (last.table ?? element) === element) last.movedOnAt ??= Date.now();
}

/** Something has come up that people must see, such as the result, while they may still be tapping. */
export function pausePresses(element) {
  pausedAt.set(element, Date.now());
}

function counts(event, press) {
  const table = tableOf(event);
  const isSame = last && (press.key ? press.key === last.key : Math.hypot(press.x - last.x, press.y - last.y) < SAME_SPOT_PIXELS);
  if (table && (isWithin(PAUSE_MS, pausedAt.get(table)) || (isSame && isWithin(DOUBLE_MS, last.movedOnAt)))) return false;
  last = { ...press, table };
  return true;
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// Raced moves are played as the pointer goes down, so they are never dropped.
addEventListener("pointerdown", (event) => (dropsClick = !counts(event, { x: event.clientX, y: event.clientY })), true);
addEventListener("click", (event) => event.detail > 0 && dropsClick && drop(event), true);

addEventListener(
  "keydown",
  (event) => {
    const { key, repeat } = event;
    const [target] = event.composedPath();
    // Space is the key of a raced move in a race, and elsewhere it presses a button.
    const isPress = key === "Enter" || (key === " " && target.matches?.("button, [data-board]") && !target.closest(".race"));
    if (isPress && (repeat ? tableOf(event) : !counts(event, { key }))) drop(event);
  },
  true,
);
