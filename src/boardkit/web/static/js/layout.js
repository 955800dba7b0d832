// Puts a table's page together.

import { drawControls } from "./controls.js";
import { drawDialog } from "./dialogs.js";
import { h, render } from "./dom.js";
import { refreshEnlarged } from "./enlarge.js";
import { keepFocus } from "./keys.js";
import { masthead } from "./masthead.js";
import { linkTo, otherSeats } from "./memory.js";
import { drawScene } from "./scene.js";
import { drawLeaving } from "./seating.js";
import { drawLog, drawScores } from "./sidebar.js";
import { measureBar, revealChoices } from "./viewport.js";
import { displayName, t } from "./words.js";

export function drawTable(page) {
  const { game } = page.table;
  const opens = (dialog, label) => h("button.quiet", { onclick: () => page.show(dialog) }, label);
  const name = h("h1", null, h("span.name", null, displayName(game)), game.display.tags.map((each) => h("span.tag", null, each)));
  const own = ownSeatLink(page);
  render(
    page.root,
    masthead(name, opens("rules", t("Rules")), opens("share", t("Share"))),
    !page.connection.online && h("p.offline", { role: "status" }, t("Connection lost. Reconnecting…")),
    own && h("p.elsewhere", null, own),
    h(
      "main.table",
      { "data-revision": page.mine.view.revision, "aria-busy": page.sending.size > 0, is: { race: game.is_race && !page.isFinished } },
      drawControls(page),
      drawScene(page),
      !page.curtain && h("aside.sidebar", null, drawScores(page), drawLog(page), drawLeaving(page)),
    ),
    drawDialog(page),
  );
  const dialog = page.root.querySelector("dialog");
  if (dialog && !dialog.open) dialog.showModal();
  measureBar(page);
  revealChoices(page);
  keepFocus(page);
  refreshEnlarged();
}

export function drawFailure(page, message) {
  const links = [ownSeatLink(page), h("a", { href: "./#" }, t("Back to the games"))];
  render(page.root, masthead(), h("div.panel.notice", null, h("p", { role: "alert" }, message), links));
}

/** For someone who has opened a friend's link, or one that was cut short. */
function ownSeatLink({ id, tokens }) {
  const saved = otherSeats(id, tokens);
  return saved && h("a", { href: linkTo(id, saved) }, t("Go to your own seat at this table"));
}
