// The rules sheet, as the server words it, and the keys that this game has a use for.

import { drawBoard } from "./board.js";
import { h } from "./dom.js";
import { partsOf } from "./geometry.js";
import { keyName, raceButtons } from "./keys.js";
import { drawItem } from "./scene.js";
import { duration, t } from "./words.js";

export function drawRules(page) {
  const { sheet } = page;
  if (!sheet) return h("p.faint", { role: "status" }, t("Loading…"));
  if (sheet.error) return h("p.refusal", { role: "alert" }, sheet.error);
  const { clock } = page.table;
  const keys = keysOf(page).map(([key, use]) => [h("dt", null, key), h("dd", null, use)]);
  return [
    sheet.summary && h("p", null, sheet.summary),
    sheet.sections.map(({ id, title, lines }) => h("section", { key: id }, h("h3", null, title), h("ul", null, lines.map((line) => drawLine(page, line))))),
    clock && h("section", null, h("h3", null, t("Clock")), h("p", null, t("Time for each turn: {time}. When it runs out, a move is made for you.", { time: duration(clock) }))),
    h("section.keys", null, h("h3", null, t("Keys")), h("dl", null, keys)),
  ];
}

function drawLine(page, { text, change, mark, source, items, boards, geometries }) {
  const pictures = [items.map((item, index) => drawItem(page, item, {}, null, index)), partsOf(boards, { parts: boards, geometries }).map((board) => drawBoard(page.art, board))];
  return h(
    "li",
    { is: { [change]: change } },
    mark && [h("span.tag.gold", { title: source }, mark), " "],
    h("span.text", null, text),
    items.length + boards.length > 0 && h("div.items", null, pictures),
  );
}

function keysOf(page) {
  const { is_race, display } = page.table.game;
  const has = (kind) => display.needs.includes(kind);
  const racers = raceButtons(page).filter(({ key }) => key);
  const keys = [
    ...racers.map(({ seat, verb, key }) => [keyName(key), page.held.length > 1 ? `${page.nameOf(seat.view.seat)}: ${page.titleOf(verb)}` : page.titleOf(verb)]),
    [keyName("enter"), has("pointing") ? t("Choose, or make the only move that there is.") : t("Make the only move that there is.")],
    has("pointing") && [t("Tab, arrows"), t("Move between things, and over a board.")],
    has("places") && ["N", t("Go to the next place that can be chosen.")],
    has("tiles") && ["R", t("Rotate the tile in hand. A right click does that too.")],
    has("flipping") && ["F", t("Turn the tile in hand over.")],
    has("several") && ["C", t("Confirm the things that are marked. Space or Enter marks one.")],
    has("number") && [t("Digits, up, down"), t("Change the number in the box.")],
    has("pointing") && ["Esc", t("Start the move again.")],
    !is_race && ["U", t("Take back your last move.")],
  ];
  return keys.filter(Boolean);
}
