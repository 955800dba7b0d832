// Shows the lobby, or the table or invitation that the URL's fragment names, in this browser's language.

import "../table/boardkit-table.js";
import { call } from "./api.js";
import { InvitationPage } from "./invitation.js";
import { Lobby } from "./lobby.js";
import { TablePage } from "./table-page.js";
import { useWording } from "./language.js";

const root = document.getElementById("app");
let page;
let latest;

/** Whether this is still the latest wording that was asked for. A table's game may bring its own. */
async function fetchWording(table) {
  const query = table ? `?table=${encodeURIComponent(table)}` : "";
  const asked = (latest = call(`page/wording${query}`).catch(() => null)); // the page itself will say what is wrong
  const wording = await asked;
  if (wording && asked === latest) useWording(wording);
  return asked === latest;
}

async function route() {
  page?.close();
  page = null;
  root.replaceChildren();
  const [where, id, ...tokens] = location.hash.slice(1).split("/");
  const table = ["table", "invitation"].includes(where) && id;
  if (!(await fetchWording(table))) return;
  if (!table) page = new Lobby(root);
  else if (where === "table") page = new TablePage(root, id, tokens.filter(Boolean));
  else page = new InvitationPage(root, id, tokens[0]);
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
addEventListener("languagechosen", async () => {
  if (await fetchWording(page?.id)) page?.translate(); // which keeps what has been filled in
});
route();
