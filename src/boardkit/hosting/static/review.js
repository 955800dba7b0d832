// The buttons of a finished game: stepping through it, and the page's own ways on.

import { h } from "./dom.js";

export function reviewButtons(table) {
  if (table.step) return stepButtons(table);
  const steps = h("button", { key: "steps", onclick: () => table.goTo(0) }, table.t("Step through"));
  return [!table.mine.failed && steps, h("slot", { name: "next" })];
}

function stepButtons(table) {
  const go = (label, mark, by) => h("button", { "aria-label": label, title: label, onclick: () => table.goTo(table.wanted + by) }, mark);
  const oninput = (event) => table.goTo(Number(event.target.value));
  return [
    h(
      "div.stepper",
      null,
      go(table.t("Previous move"), "‹", -1),
      h("input", { type: "range", "aria-label": table.t("Go to a move"), min: 0, max: table.step.steps, value: table.wanted, oninput }),
      go(table.t("Next move"), "›", 1),
    ),
    h("button.primary", { key: "result", onclick: () => table.leaveSteps() }, table.t("Back to the result")),
  ];
}
