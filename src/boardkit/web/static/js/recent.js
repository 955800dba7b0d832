// The tables that this browser has been to, with those that wait for it first.

import { call } from "./api.js";
import { h } from "../table/dom.js";
import { linkTo, recall } from "./memory.js";
import { t, words } from "./language.js";

export async function fetchRecent() {
  const saved = new Map(recall().tables.map((table) => [table.id, table]));
  if (!saved.size) return [];
  const { tables } = await call("api/summaries", { body: { tables: [...saved.keys()] } });
  const rows = tables.map((table) => {
    const { tokens, seats = [] } = saved.get(table.id);
    const isYours = !table.is_over && !table.failed && table.waiting.some((seat) => seats.includes(seat));
    return { ...table, tokens, isYours };
  });
  return rows.sort((a, b) => b.isYours - a.isYours || b.played - a.played);
}

function stateOf({ seats, waiting, winners, is_over, failed, isYours }) {
  const names = (some) => words.listing(some.map((seat) => seats[seat].name));
  if (failed) return t("Stopped");
  if (is_over) return winners?.length === 1 ? t("Winner: {name}", { name: names(winners) }) : t("Game over");
  if (isYours) return t("Your turn");
  return waiting.length ? t("Waiting for {names}", { names: names(waiting) }) : t("Unfinished");
}

function drawRow(table) {
  const { id, tokens, game, title, seats, played, isYours } = table;
  return h(
    "li",
    { key: id },
    h(
      "a",
      { href: linkTo(id, tokens) },
      h("strong", null, words.displayName({ name: game, title })),
      h("span.tag", { is: { gold: isYours } }, stateOf(table)),
      h("bdi", null, seats.map(({ name }) => name).join(", ")),
      h("time", { datetime: new Date(played * 1000).toISOString() }, new Intl.DateTimeFormat(words.locale, { dateStyle: "medium", timeStyle: "short" }).format(played * 1000)),
    ),
  );
}

export function drawRecent(tables) {
  return tables.length > 0 && h("section.recent", null, h("h2", null, t("Your tables")), h("ul", null, tables.map(drawRow)));
}
