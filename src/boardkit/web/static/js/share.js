// The links to send to friends, and one's own for another device.

import { h } from "../table/dom.js";
import { invitationTo, linkTo, recallTable } from "./memory.js";
import { t } from "./language.js";

/** Whether it worked. The clipboard API is missing on a page that is served over plain HTTP. */
async function copy(field) {
  field.select();
  if (!navigator.clipboard) return document.execCommand("copy");
  return navigator.clipboard.writeText(field.value).then(() => true, () => document.execCommand("copy"));
}

export function drawLinks(page, { copied, failed } = {}) {
  const friends = recallTable(page.id)?.friends ?? [];
  const link = (name, label, fragment) => {
    const url = new URL(fragment, location.href).href;
    const onclick = async ({ target }) => page.share((await copy(target.previousElementSibling)) ? { copied: url } : { failed: true });
    const field = h("input", { readonly: true, value: url, "aria-label": label, onfocus: ({ target }) => target.select() });
    return h("div.link", null, h("bdi", null, name), field, h("button.primary", { onclick }, copied === url ? t("Copied") : t("Copy")));
  };
  // A table that was saved before there were invitations has its friends' tokens instead.
  const friendLink = ({ invitation, token }) => (invitation ? invitationTo(page.id, invitation) : linkTo(page.id, [token]));
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const flag = h("code", null, "--host 0.0.0.0");
  return [
    friends.length > 0 && h("p", null, t("Send each friend their own link. The first to accept it gets that seat.")),
    friends.map((friend) => link(page.nameOf(friend.seat), t("Link for {name}", { name: page.nameOf(friend.seat) }), friendLink(friend))),
    link(t("Spectators"), t("Link for spectators"), linkTo(page.id)),
    page.tokens.length > 0 &&
      h(
        "details",
        null,
        h("summary", null, t("Play on another device")),
        h("p", null, t("Keep this link to yourself. Whoever has it can play as you, and see what you see.")),
        link(t("Your own"), t("Your own link"), linkTo(page.id, page.tokens)),
      ),
    failed && h("p.refusal", { role: "alert" }, t("This browser won't copy it for you. The link is selected, so copy it by hand.")),
    h("p.faint", null, page.table.open_record ? t("After the game, anyone with a link can download its record, which shows every hidden card.") : t("This table's record is closed, so hidden cards stay hidden after the game.")),
    isLocal && h("p.faint", null, t("These links work only on this computer. For other devices, start the server with {flag} and open it by this computer's network address.", { flag })),
  ];
}
