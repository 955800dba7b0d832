// The table's dialogs, of which one shows at a time.

import { h } from "./dom.js";
import { drawRules } from "./rules.js";
import { confirmResigning } from "./seating.js";
import { drawLinks } from "./share.js";
import { t } from "./words.js";

export function drawDialog(page) {
  if (!page.dialog) return null;
  const { kind, about } = page.dialog;
  const dialogs = { share: [t("Share"), drawLinks], rules: [t("Rules"), drawRules], resign: [t("Resign"), confirmResigning] };
  const [heading, draw] = dialogs[kind];
  const close = h("button", { onclick: (event) => event.target.closest("dialog").close() }, t("Close"));
  return h(
    `dialog.panel.${kind}`,
    { "aria-label": heading, onclose: () => page.show(null) },
    h("header", null, h("h2", null, heading), close),
    draw(page, about),
  );
}
