// The rules sheet, as the host words it, and the keys that this game has a use for.

import { drawBoard } from "./board.js";
import { h } from "./dom.js";
import { partsOf } from "./geometry.js";
import { keyName, raceButtons } from "./keys.js";
import { drawItem } from "./scene.js";

export function drawRules(table) {
  const { sheet } = table;
  if (!sheet) return h("p.faint", { role: "status" }, table.t("Loading…"));
  if (sheet.error) return h("p.refusal", { role: "alert" }, sheet.error);
  const clock = table.mine.clock?.seconds;
  const keys = keysOf(table).map(([key, use]) => [h("dt", null, key), h("dd", null, use)]);
  return [
    sheet.summary && h("p", null, sheet.summary),
    sheet.sections.map(({ id, title, lines }) => h("section", { key: id }, h("h3", null, title), h("ul", null, lines.map((line) => drawLine(table, line))))),
    clock && h("section", null, h("h3", null, table.t("Clock")), h("p", null, table.t("Time for each turn: {time}. When it runs out, a move is made for you.", { time: table.words.duration(clock) }))),
    h("section.keys", null, h("h3", null, table.t("Keys")), h("dl", null, keys)),
  ];
}

function drawLine(table, { text, change, mark, source, items, boards, geometries }) {
  const pictures = [items.map((item, index) => drawItem(table, item, {}, null, index)), partsOf(boards, { parts: boards, geometries }).map((board) => drawBoard(table.art, board))];
  return h(
    "li",
    { is: { [change]: change } },
    mark && [h("span.tag.gold", { title: source }, mark), " "],
    h("span.text", null, text),
    items.length + boards.length > 0 && h("div.items", null, pictures),
  );
}

function keysOf(table) {
  const { is_race, needs } = table.game;
  const has = (kind) => needs.includes(kind);
  const racers = raceButtons(table).filter(({ key }) => key);
  const keys = [
    ...racers.map(({ seat, verb, key }) => [keyName(table, key), table.held.length > 1 ? `${table.nameOf(seat.view.seat)}: ${table.titleOf(verb)}` : table.titleOf(verb)]),
    [keyName(table, "enter"), has("pointing") ? table.t("Choose, or make the only move that there is.") : table.t("Make the only move that there is.")],
    has("pointing") && [table.t("Tab, arrows"), table.t("Move between things, and over a board.")],
    has("places") && ["N", table.t("Go to the next place that can be chosen.")],
    has("tiles") && ["R", table.t("Rotate the tile in hand. A right click does that too.")],
    has("flipping") && ["F", table.t("Turn the tile in hand over.")],
    has("several") && ["C", table.t("Confirm the things that are marked. Space or Enter marks one.")],
    has("number") && [table.t("Digits, up, down"), table.t("Change the number in the box.")],
    has("pointing") && ["Esc", table.t("Start the move again.")],
    !is_race && ["U", table.t("Take back your last move.")],
  ];
  return keys.filter(Boolean);
}
