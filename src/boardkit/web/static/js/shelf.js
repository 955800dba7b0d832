// A game's box in the lobby, with a position from it on the lid.

import { Art } from "../table/art.js";
import { drawBoard } from "../table/board.js";
import { h } from "../table/dom.js";
import { partsOf } from "../table/geometry.js";
import { tn, words } from "./language.js";

export function drawBox(lobby, listing) {
  const { name, help, players, preview } = listing;
  const onclick = async () => {
    await lobby.attempt(() => lobby.choose(listing));
    lobby.root.querySelector("form h2")?.focus();
  };
  const range = tn("{least}–{n} player", "{least}–{n} players", players.at(-1), { least: players[0] });
  return h(
    "button.box",
    { key: name, onclick, "aria-pressed": listing === lobby.listing },
    h("span.lid", { "aria-hidden": true }, preview && drawPreview(preview)),
    h("strong", null, words.displayName(listing)),
    h("span.blurb", null, help),
    h("span.tag", null, players.length > 1 ? range : tn("{n} player", "{n} players", players[0])),
  );
}

function drawPreview(preview) {
  const art = new Art(preview);
  const scene = partsOf(preview.scene, preview.display);
  const board = scene.find(({ type }) => type === "board");
  if (board) return drawBoard(art, board);
  const items = scene.flatMap((part) => (part.type === "row" || part.top ? part.items : [])).slice(0, 3);
  if (items.length) return items.map((item) => art.picture(item.picture));
  const counters = scene.filter(({ type }) => type === "counter").slice(0, 2);
  return counters.map(({ label, value }) => h("span.counter", null, h("b", null, value), h("span.caption", null, label)));
}
