// Shows a card at a size that is easy to read: under the pointer, under a finger that is held
// down, or while it has the keyboard's focus.

const HOLD_MS = 400;
const SLIP_PIXELS = 12;
const GAP = 10;

const sheet = Object.assign(document.createElement("div"), { className: "enlarged", ariaHidden: true, hidden: true });
document.body.append(sheet);

let source = null; // the item that is enlarged
let press = null; // {x, y, timer, isLong} of the latest touch

const cardAt = ({ target }) => target.closest?.(".item.readable") ?? null;
const clamp = (value, most) => Math.max(GAP, Math.min(value, most - GAP));

function show(item) {
  source = item;
  refreshEnlarged();
}

/** Follows the card when the page is redrawn, and goes when it does. */
export function refreshEnlarged() {
  if (!source?.isConnected || !source.matches(".readable")) source = null;
  sheet.hidden = !source;
  if (!source) return sheet.replaceChildren();
  // Only what is inside an open dialog can be seen over it.
  const parent = source.closest("dialog");
  sheet.popover = parent && "manual";
  sheet.replaceChildren(source.querySelector(".picture").cloneNode(true));
  if (parent) sheet.showPopover();
  const [card, { width, height }] = [source.getBoundingClientRect(), sheet.getBoundingClientRect()];
  // Above the card, where no finger covers it, or else below it.
  const top = card.top > height + 2 * GAP ? card.top - height - GAP : card.bottom + GAP;
  sheet.style.left = `${clamp(card.left + (card.width - width) / 2, innerWidth - width)}px`;
  sheet.style.top = `${clamp(top, innerHeight - height)}px`;
}

function endPress() {
  clearTimeout(press?.timer);
  show(null);
}

addEventListener("pointerover", (event) => event.pointerType !== "touch" && cardAt(event) !== source && show(cardAt(event)));
addEventListener("focusin", (event) => event.target.matches(":focus-visible") && show(cardAt(event)));
addEventListener("focusout", (event) => event.target === source && !press?.isLong && show(null));
addEventListener("keydown", ({ key }) => key === "Escape" && show(null));
addEventListener("scroll", refreshEnlarged, { passive: true });

addEventListener("pointerdown", (event) => {
  endPress();
  const item = event.pointerType === "touch" && cardAt(event);
  const hold = () => {
    press.isLong = true;
    show(item);
  };
  press = item ? { x: event.clientX, y: event.clientY, timer: setTimeout(hold, HOLD_MS) } : null;
});
addEventListener("pointermove", ({ clientX, clientY }) => {
  if (press && Math.hypot(clientX - press.x, clientY - press.y) > SLIP_PIXELS) clearTimeout(press.timer);
});
for (const kind of ["pointerup", "pointercancel"]) addEventListener(kind, () => press && endPress());

// A long press is for reading: it neither plays the card nor opens the browser's menu.
addEventListener("contextmenu", (event) => press && event.preventDefault());
addEventListener(
  "click",
  (event) => {
    if (press?.isLong && event.detail > 0) event.stopImmediatePropagation();
    press = null;
  },
  true,
);
