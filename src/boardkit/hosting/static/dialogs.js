// The table's dialogs, of which one shows at a time.

import { dialog } from "./dom.js";
import { drawRules } from "./rules.js";
import { confirmResigning } from "./seating.js";

export function drawDialog(table) {
  if (!table.dialog) return null;
  const { kind, about } = table.dialog;
  const dialogs = { rules: [table.t("Rules"), drawRules], resign: [table.t("Resign"), confirmResigning] };
  const [heading, draw] = dialogs[kind];
  return dialog({ kind, heading, closeLabel: table.t("Close"), onclose: () => table.show(null) }, draw(table, about));
}
