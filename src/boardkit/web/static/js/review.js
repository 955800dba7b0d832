// The buttons of a finished game: stepping through it, its record, and playing again.

import { tablePath } from "./api.js";
import { h } from "./dom.js";
import { t } from "./words.js";

export function reviewButtons(page) {
  if (page.step) return stepButtons(page);
  const { mine, held, table } = page;
  const isWhole = !mine.failed;
  const rematch = mine.rematch ? (held.length ? t("Join the rematch") : t("Watch the rematch")) : held.length > 0 && t("Rematch");
  return [
    isWhole && h("button", { key: "steps", onclick: () => page.goTo(0) }, t("Step through")),
    isWhole && table.open_record && h("a.button", { key: "record", href: tablePath(page.id, "/record"), download: "" }, t("Download record")),
    h("a.button", { key: "new", href: "./#", is: { primary: !rematch } }, t("New game")),
    rematch && h("button.primary", { key: "rematch", onclick: () => page.rematch() }, rematch),
  ];
}

function stepButtons(page) {
  const go = (label, mark, by) => h("button", { "aria-label": label, title: label, onclick: () => page.goTo(page.wanted + by) }, mark);
  const oninput = (event) => page.goTo(Number(event.target.value));
  return [
    h(
      "div.stepper",
      null,
      go(t("Previous move"), "‹", -1),
      h("input", { type: "range", "aria-label": t("Go to a move"), min: 0, max: page.step.steps, value: page.wanted, oninput }),
      go(t("Next move"), "›", 1),
    ),
    h("button.primary", { key: "result", onclick: () => page.leaveSteps() }, t("Back to the result")),
  ];
}
