// The score sheet, and the log of what has happened.

import { h } from "./dom.js";
import { capital, t } from "./words.js";

export function drawLog(page) {
  const lines = [...page.story].reverse();
  return h(
    "section.log.panel",
    null,
    h("h2", null, t("Moves")),
    lines.length ? h("ol", { tabindex: 0, "aria-label": t("Moves, latest first") }, lines.map((line) => h("li", null, line))) : h("p.faint", null, t("None yet.")),
  );
}

export function drawScores(page) {
  const { view, art } = page;
  const { teams, order, lowest_wins, is_scored, shows_scores } = page.chooser.result;
  const isAllSecret = !shows_scores && !teams.length && !view.score_sheet.length;
  if (!is_scored || isAllSecret) return null;
  const lines = (seat) => view.score_sheet.filter((line) => line.seat === seat && line.points).map((line) => drawLine(page, line));
  const account = (seat) =>
    h("div.account", { key: seat }, h("h3", null, art.disc(`seat-${seat}`), h("bdi", null, page.nameOf(seat)), h("strong", null, view.scores[seat])), lines(seat));
  return h(
    "section.scores.panel",
    null,
    h("h2", null, t("Score sheet"), lowest_wins && h("span.tag", null, t("lowest wins"))),
    teams.length > 0 && h("div.teams", null, teams.map((team) => drawTeam(page, team))),
    h(
      "div.sheet",
      null,
      shows_scores ? order.map(account) : lines(0), // with one score for all, every seat has the same lines
    ),
  );
}

function drawTeam(page, { name, seats, score }) {
  const discs = seats.map((seat) => page.art.disc(`seat-${seat}`));
  const title = seats.map((seat) => page.nameOf(seat)).join(", ");
  return h("div.account", { key: name, title }, h("h3", null, h("bdi", null, name), discs, h("strong", null, score)));
}

function drawLine(page, line) {
  const words = [h("span", null, capital(line.reason) || page.titleOf(line.rule)), h("b", null, `${line.points > 0 ? "+" : ""}${line.points}`)];
  if (!line.squares.length) return h("div.line", { title: line.rule }, words);
  // Pointing at a line shows it, and a click or a tap keeps it shown.
  const isThis = (other) => JSON.stringify(other) === JSON.stringify(line);
  const show = () => page.change({ lit: line });
  const hide = () => isThis(page.lit) && page.change({ lit: page.pinned });
  return h(
    "button.line",
    {
      title: t("Show on the board"),
      "aria-pressed": isThis(page.pinned),
      onpointerenter: (event) => event.pointerType === "mouse" && show(),
      onpointerleave: (event) => event.pointerType === "mouse" && hide(),
      onfocus: show,
      onblur: () => setTimeout(hide), // not at once: a redraw that removes it also blurs it
      onclick() {
        const pinned = isThis(page.pinned) ? null : line;
        page.change({ pinned, lit: pinned });
        page.root.querySelector(".board:has(.lit)")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
      },
    },
    words,
  );
}
