// A box for a number: what has been typed in it, and how it is drawn.

import { h } from "./dom.js";

const holds = ({ least, most, step }, number) => least <= number && number <= most && (number - least) % step === 0;

export class NumberBox {
  constructor(stage) {
    this.stage = stage;
    this.least = stage.spans[0].least;
    this.most = Math.max(...stage.spans.map(({ most }) => most));
    this.text = String(this.least);
  }

  /** NaN unless the box holds a whole number. */
  get number() {
    return /^\s*[-+]?\d+\s*$/.test(this.text) ? Number(this.text) : NaN;
  }

  /** The span of numbers that it is in, which says what follows, or nothing if it isn't allowed. */
  get span() {
    return this.stage.spans.find((span) => holds(span, this.number));
  }

  /** Goes to the next number that is allowed, upwards if `by` is 1 and downwards if -1. */
  step(by) {
    const from = Number.isNaN(this.number) ? this.least - 1 : this.number;
    const round = by > 0 ? Math.ceil : Math.floor;
    const next = this.stage.spans
      .map(({ least, most, step }) => Math.min(most, Math.max(least, least + round((from + by - least) / step) * step)))
      .filter((number) => (number - from) * by > 0);
    this.text = String(by > 0 ? Math.min(this.most, ...next) : Math.max(this.least, ...next));
  }

  /** Goes to this number, or the next above it that is allowed. */
  slideTo(number) {
    this.text = String(number);
    if (!this.span) this.step(1);
  }
}

export function drawNumberBox(table) {
  const { chooser } = table;
  const { box } = chooser;
  const { what, allowed } = box.stage;
  const changing = (change) => (event) => (change(event), table.follow());
  const stepper = (label, mark, by) => h("button", { type: "button", "aria-label": label, onclick: changing(() => box.step(by)) }, mark);
  const onsubmit = (event) => (event.preventDefault(), table.follow(chooser.confirm()));
  // Not type="number", which would refuse in the browser's words, and hide what was typed.
  const input = h("input.digits", {
    id: "number",
    value: box.text,
    inputmode: box.least < 0 ? "text" : "numeric", // a phone's keypad may have no minus
    autocomplete: "off",
    "aria-invalid": !box.span,
    style: { "--digits": Math.max(String(box.least).length, String(box.most).length) },
    oninput: changing(({ target }) => (box.text = target.value)),
    onfocus: ({ target }) => target.select(),
  });
  const slider = h("input.slider", {
    type: "range",
    "aria-label": table.t("Slider"),
    tabindex: -1,
    min: box.least,
    max: box.most,
    value: box.span ? box.number : box.least,
    oninput: changing(({ target }) => box.slideTo(Number(target.value))),
  });
  return h(
    "form.number",
    { key: `number ${box.stage.so_far}`, onsubmit },
    h("label", { for: "number" }, h("b", null, table.words.capital(what)), " ", allowed),
    box.most - box.least > 1 && slider,
    stepper(table.t("Less"), "−", -1),
    input,
    stepper(table.t("More"), "+", 1),
    h("button.primary", { type: "submit" }, box.span?.then ? table.t("Next") : table.titleOf(chooser.verb)),
  );
}
