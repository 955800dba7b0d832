// The links to send to friends, and the rules.

import { h, title } from "./dom.js";
import { linkTo, recallTable } from "./memory.js";

const SECTIONS = {
  Moves: ["action", "placement"],
  Chance: ["chance"],
  "What is allowed": ["validator", "check"],
  "The end": ["end"],
  Scoring: ["scoring", "winners", "lowest-wins", "teams", "cooperative", "goal", "tie-break"],
};

export function drawDialog(page) {
  if (!page.dialog) return null;
  const [heading, body] = page.dialog === "invite" ? ["Share", invite(page)] : ["Rules", rules(page)];
  const close = h("button", { onclick: (event) => event.target.closest("dialog").close() }, "Close");
  return h(
    "dialog.panel",
    { "aria-label": heading, onclose: () => page.change({ dialog: null, copied: null }) },
    h("header", null, h("h2", null, heading), close),
    body,
  );
}

function invite(page) {
  const friends = recallTable(page.id)?.friends ?? [];
  const link = (label, tokens) => {
    const url = new URL(linkTo(page.id, tokens), location.href).href;
    const copy = async ({ target }) => {
      target.previousElementSibling.select();
      // The clipboard API is missing on a page that is served over plain HTTP.
      await (navigator.clipboard?.writeText(url) ?? Promise.reject()).catch(() => document.execCommand("copy"));
      page.change({ copied: url });
    };
    const field = h("input", { readonly: true, value: url, "aria-label": `Link for ${label}` });
    return h("div.link", null, h("bdi", null, label), field, h("button.primary", { onclick: copy }, page.copied === url ? "Copied" : "Copy"));
  };
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return [
    friends.length > 0 && h("p", null, "Send each friend their own link. Whoever has it plays that seat."),
    friends.map(({ seat, token }) => link(page.nameOf(seat), [token])),
    link("Spectators", []),
    isLocal && h("p.faint", null, "These links work only on this computer. For other devices, start the server with ", h("code", null, "--host 0.0.0.0"), " and open it by this computer's network address."),
  ];
}

function rules(page) {
  const { game } = page.table;
  const entries = (pairs) => h("dl", null, pairs.map(([term, text]) => [h("dt", null, term), h("dd", null, text)]));
  const section = (heading, pairs) => pairs.length > 0 && [h("h3", null, heading), entries(pairs)];
  const looks = game.looks.filter(({ name }) => !name.startsWith("seat-"));
  return [
    h("p", null, game.help),
    h("ul.legend", null, looks.map(({ name }) => h("li", null, page.art.disc(name), name))),
    Object.entries(SECTIONS).map(([heading, kinds]) =>
      section(heading, game.rules.filter(({ kind, help }) => kinds.includes(kind) && help).map(({ name, help }) => [name, help])),
    ),
    section("Options", game.options.map(({ name, value, help }) => [`${title(name)}: ${value}`, help])),
    section("Keys", [
      ["Tab, arrows", "Move between things, and over a board."],
      ["Enter", "Choose, or make the only move that there is."],
      ["C", "Confirm the things that are marked. Space or Enter marks one."],
      ["Digits, up, down", "Change the number in the box."],
      ["N", "Go to the next place that can be chosen."],
      ["R, F", "Rotate or flip the tile in hand. A right click rotates too."],
      ["Escape, U", "Start the move again, or undo the last."],
    ]),
  ];
}
