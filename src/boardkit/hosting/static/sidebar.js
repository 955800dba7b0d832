// The score sheet, and the log of what has happened.

import { h } from "./dom.js";

const lists = new WeakMap(); // by a log's lines, so that a long one isn't described at every redraw

function drawLines(table, lines) {
  if (!lists.has(lines)) {
    const items = lines.map(([at, text]) => h("li", { key: at }, text));
    lists.set(lines, h("ol", { tabindex: 0, "aria-label": table.t("Moves, latest first") }, items.reverse()));
  }
  return lists.get(lines);
}

export function drawLog(table) {
  const { step, mine } = table;
  const { since, lines } = step ? { since: 0, lines: step.story.map((text, at) => [at, text]) } : mine.display.log;
  return h(
    "section.log.panel",
    null,
    h("h2", null, table.t("Moves")),
    lines.length ? drawLines(table, lines) : h("p.faint", null, table.t("None yet.")),
    since > 0 && h("button.earlier", { onclick: () => table.fetchEarlierLog() }, table.t("Show earlier moves")),
  );
}

export function drawScores(table) {
  const { view, art } = table;
  const { teams, order, lowest_wins, is_scored, shows_scores } = table.chooser.result;
  const isAllSecret = !shows_scores && !teams.length && !view.score_sheet.length;
  if (!is_scored || isAllSecret) return null;
  const lines = (seat) => view.score_sheet.filter((line) => line.seat === seat && line.points).map((line) => drawLine(table, line));
  const account = (seat) =>
    h("div.account", { key: seat }, h("h3", null, art.disc(`seat-${seat}`), h("bdi", null, table.nameOf(seat)), h("strong", null, view.scores[seat])), lines(seat));
  return h(
    "section.scores.panel",
    null,
    h("h2", null, table.t("Score sheet"), lowest_wins && h("span.tag", null, table.t("lowest wins"))),
    teams.length > 0 && h("div.teams", null, teams.map((team) => drawTeam(table, team))),
    h(
      "div.sheet",
      null,
      shows_scores ? order.map(account) : lines(0), // with one score for all, every seat has the same lines
    ),
  );
}

function drawTeam(table, { name, seats, score }) {
  const discs = seats.map((seat) => table.art.disc(`seat-${seat}`));
  const title = seats.map((seat) => table.nameOf(seat)).join(", ");
  return h("div.account", { key: name, title }, h("h3", null, h("bdi", null, name), discs, h("strong", null, score)));
}

function drawLine(table, line) {
  const words = [h("span", null, table.words.capital(line.reason) || table.titleOf(line.rule)), h("b", null, `${line.points > 0 ? "+" : ""}${line.points}`)];
  if (!line.squares.length) return h("div.line", null, words);
  // Pointing at a line shows it, and a click or a tap keeps it shown.
  const isThis = (other) => JSON.stringify(other) === JSON.stringify(line);
  const show = () => table.change({ lit: line });
  const hide = () => isThis(table.lit) && table.change({ lit: table.pinned });
  return h(
    "button.line",
    {
      title: table.t("Show on the board"),
      "aria-pressed": isThis(table.pinned),
      onpointerenter: (event) => event.pointerType === "mouse" && show(),
      onpointerleave: (event) => event.pointerType === "mouse" && hide(),
      onfocus: show,
      onblur: () => setTimeout(hide), // not at once: a redraw that removes it also blurs it
      onclick() {
        const pinned = isThis(table.pinned) ? null : line;
        table.change({ pinned, lit: pinned });
        table.root.querySelector(".board:has(.lit)")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
      },
    },
    words,
  );
}
