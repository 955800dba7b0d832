// Puts a table together.

import { drawControls } from "./controls.js";
import { drawDialog } from "./dialogs.js";
import { h, render } from "./dom.js";
import { focused, keepFocus } from "./keys.js";
import { drawScene } from "./scene.js";
import { drawLeaving } from "./seating.js";
import { drawLog, drawScores } from "./sidebar.js";
import { measureBar, revealChoices } from "./viewport.js";
import { languagePicker } from "./words.js";

export function drawTable(table) {
  const { root, game, words, message } = table;
  if (!table.mine) return render(root, message ? h("p.panel.notice.refusal", { role: "alert" }, message.text) : h("progress.loading", null));
  const hadFocus = Boolean(focused(table));
  root.lang = words.locale;
  render(
    root,
    drawHead(table),
    h(
      "div.table",
      { "data-revision": table.mine.view.revision, "aria-busy": table.sending.size > 0, is: { race: game.is_race && !table.isFinished } },
      h("div.play", null, drawControls(table), drawScene(table)),
      h("aside.sidebar", null, !table.curtain && [drawScores(table), drawLog(table)], drawLeaving(table)),
    ),
    drawDialog(table),
  );
  measureBar(table);
  revealChoices(table);
  keepFocus(table, hadFocus);
  table.enlarger.refresh();
}

/** The slots are for a page's own links and buttons. */
function drawHead(table) {
  const { game, words } = table;
  return h(
    "header.masthead",
    null,
    h("slot", { name: "home" }),
    h("h2.title", null, h("span.name", null, words.displayName(game)), game.tags.map((each) => h("span.tag", null, each))),
    h("button.quiet", { onclick: () => table.show("rules") }, table.t("Rules")),
    h("slot", { name: "tools" }),
    languagePicker(words, (lang) => table.chooseLanguage(lang)),
  );
}
