// A bundle that is being chosen: a count for each kind, and how that is drawn.

import { h } from "./dom.js";

const sum = (counts) => counts.reduce((total, count) => total + count, 0);
const hasRoom = (allowance, counts) => sum(counts) <= allowance.most && counts.every((count, index) => count <= allowance.counts[index]);

export class Steppers {
  constructor(stage, words) {
    Object.assign(this, { stage, words });
    this.counts = stage.kinds.map(() => 0);
  }

  get total() {
    return sum(this.counts);
  }

  /** The first allowance that holds the bundle, which says what follows, or nothing if it isn't on offer. */
  get allowance() {
    return this.stage.allowances.find((each) => hasRoom(each, this.counts) && this.total >= each.least);
  }

  /** As a move writes it: 2wood+ore. */
  get word() {
    return this.amounts((count, { name }) => `${count > 1 ? count : ""}${name}`).join("+") || "nothing";
  }

  /** As a player reads it: 2 wood + ore. */
  get title() {
    return this.amounts((count, { title }) => (count > 1 ? `${count} ${title}` : title)).join(" + ") || this.words.t("nothing");
  }

  amounts(write) {
    return this.counts.flatMap((count, index) => (count ? write(count, this.stage.kinds[index]) : []));
  }

  /** The most of one kind that is on offer. */
  limit(index) {
    return Math.max(...this.stage.allowances.map(({ counts }) => counts[index]));
  }

  /** Whether one can be added to a kind if `by` is 1, or taken from it if -1. */
  canStep(index, by) {
    const counts = this.counts.with(index, this.counts[index] + by);
    return counts[index] >= 0 && this.stage.allowances.some((each) => hasRoom(each, counts));
  }

  step(index, by) {
    if (this.canStep(index, by)) this.counts[index] += by;
  }
}

export function drawSteppers(table, confirmKey) {
  const { chooser } = table;
  const { steppers } = chooser;
  const { what, allowed, kinds, so_far, allowances } = steppers.stage;
  const drawKind = ({ name, title, picture }, index) => {
    const count = steppers.counts[index];
    // Not `disabled`, which would drop the keyboard's focus as a limit is reached.
    const button = (mark, label, by) =>
      h("button", { key: mark, tabindex: -1, "aria-label": label, "aria-disabled": !steppers.canStep(index, by), onclick: () => (steppers.step(index, by), table.follow()) }, mark);
    const spin = { role: "spinbutton", tabindex: 0, "data-kind": index, "aria-label": title, "aria-valuenow": count, "aria-valuemin": 0, "aria-valuemax": steppers.limit(index) };
    return h(
      "div.kind",
      { key: name, is: { some: count > 0 } },
      h("span.what", { "aria-hidden": true }, table.art.picture(picture), h("span.name", null, title)),
      // Translators: buttons, as in "Less: wood".
      button("−", table.t("Less: {kind}", { kind: title }), -1),
      h("span.amount", spin, h("b", null, count), h("small", null, `/${steppers.limit(index)}`)),
      button("+", table.t("More: {kind}", { kind: title }), 1),
    );
  };
  const confirm = { key: "confirm", "aria-disabled": !steppers.allowance, onclick: () => table.follow(chooser.confirm()) };
  const label = (steppers.allowance ?? allowances[0]).then ? table.t("Next") : table.titleOf(chooser.verb);
  return h(
    "div.steppers",
    { key: `steppers ${so_far}`, role: "group", "aria-label": what },
    h("div.kinds", null, kinds.map(drawKind)),
    h("span.count", { role: "status" }, h("b", null, `${table.words.capital(what)}: ${steppers.total}`), table.t("Choose {how_many}", { how_many: allowed })),
    h("button.primary.confirm", confirm, label, confirmKey),
  );
}
