// Shows a card at a size that is easy to read: under the pointer, under a finger that is held
// down, or while it has the keyboard's focus.

const HOLD_MS = 400;
const SLIP_PIXELS = 12;
const GAP = 10;

const cardAt = ({ target }) => target.closest?.(".item.readable") ?? null;
const clamp = (value, most) => Math.max(GAP, Math.min(value, most - GAP));

export class Enlarger {
  source = null; // the item that is enlarged
  press = null; // {x, y, timer, isLong} of the latest touch

  constructor(root) {
    this.root = root;
    // A popover, so that it shows over a dialog, and no box of the page's can clip it.
    this.sheet = Object.assign(document.createElement("div"), { className: "enlarged", ariaHidden: true, popover: "manual" });
    root.after(this.sheet);
  }

  show(item) {
    this.source = item;
    this.refresh();
  }

  /** Follows the card when the table is redrawn, and goes when it does. */
  refresh() {
    const { sheet } = this;
    if (!this.source?.isConnected || !this.source.matches(".readable")) this.source = null;
    if (sheet.isConnected) sheet.togglePopover(Boolean(this.source));
    if (!this.source) return sheet.replaceChildren();
    sheet.replaceChildren(this.source.querySelector(".picture").cloneNode(true));
    const [card, { width, height }] = [this.source.getBoundingClientRect(), sheet.getBoundingClientRect()];
    // Above the card, where no finger covers it, or else below it.
    const top = card.top > height + 2 * GAP ? card.top - height - GAP : card.bottom + GAP;
    sheet.style.left = `${clamp(card.left + (card.width - width) / 2, innerWidth - width)}px`;
    sheet.style.top = `${clamp(top, innerHeight - height)}px`;
  }

  startPress(event) {
    this.endPress();
    const item = event.pointerType === "touch" && cardAt(event);
    const hold = () => {
      this.press.isLong = true;
      this.show(item);
    };
    this.press = item ? { x: event.clientX, y: event.clientY, timer: setTimeout(hold, HOLD_MS) } : null;
  }

  endPress() {
    clearTimeout(this.press?.timer);
    this.show(null);
  }

  listen(signal) {
    const on = (kind, listener) => this.root.addEventListener(kind, listener, { signal, capture: true });
    addEventListener("scroll", () => this.refresh(), { signal, capture: true, passive: true });
    on("pointerover", (event) => event.pointerType !== "touch" && cardAt(event) !== this.source && this.show(cardAt(event)));
    on("pointerleave", (event) => event.target === this.root && this.show(null));
    on("focusin", (event) => event.target.matches(":focus-visible") && this.show(cardAt(event)));
    on("focusout", (event) => event.target === this.source && !this.press?.isLong && this.show(null));
    on("keydown", ({ key }) => key === "Escape" && this.show(null));

    on("pointerdown", (event) => this.startPress(event));
    on("pointermove", ({ clientX, clientY }) => {
      const { press } = this;
      if (press && Math.hypot(clientX - press.x, clientY - press.y) > SLIP_PIXELS) clearTimeout(press.timer);
    });
    for (const kind of ["pointerup", "pointercancel"]) on(kind, () => this.press && this.endPress());

    // A long press is for reading: it neither plays the card nor opens the browser's menu.
    on("contextmenu", (event) => this.press && event.preventDefault());
    on("click", (event) => {
      if (this.press?.isLong && event.detail > 0) event.stopImmediatePropagation();
      this.press = null;
    });
  }
}
