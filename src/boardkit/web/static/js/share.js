// The links to send to friends.

import { h } from "./dom.js";
import { linkTo, recallTable } from "./memory.js";
import { t } from "./words.js";

/** Whether it worked. The clipboard API is missing on a page that is served over plain HTTP. */
async function copy(field) {
  field.select();
  if (!navigator.clipboard) return document.execCommand("copy");
  return navigator.clipboard.writeText(field.value).then(() => true, () => document.execCommand("copy"));
}

export function drawLinks(page, { copied, failed } = {}) {
  const friends = recallTable(page.id)?.friends ?? [];
  const link = (name, label, tokens) => {
    const url = new URL(linkTo(page.id, tokens), location.href).href;
    const onclick = async ({ target }) => page.show("share", (await copy(target.previousElementSibling)) ? { copied: url } : { failed: true });
    const field = h("input", { readonly: true, value: url, "aria-label": label, onfocus: ({ target }) => target.select() });
    return h("div.link", null, h("bdi", null, name), field, h("button.primary", { onclick }, copied === url ? t("Copied") : t("Copy")));
  };
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const flag = h("code", null, "--host 0.0.0.0");
  return [
    friends.length > 0 && h("p", null, t("Send each friend their own link. Whoever has it plays that seat.")),
    friends.map(({ seat, token }) => link(page.nameOf(seat), t("Link for {name}", { name: page.nameOf(seat) }), [token])),
    link(t("Spectators"), t("Link for spectators"), []),
    failed && h("p.refusal", { role: "alert" }, t("This browser won't copy it for you. The link is selected, so copy it by hand.")),
    h("p.faint", null, page.table.open_record ? t("After the game, anyone with a link can download its record, which shows every hidden card.") : t("This table's record is closed, so hidden cards stay hidden after the game.")),
    isLocal && h("p.faint", null, t("These links work only on this computer. For other devices, start the server with {flag} and open it by this computer's network address.", { flag })),
  ];
}
