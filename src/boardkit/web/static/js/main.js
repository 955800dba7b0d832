// Shows the lobby, or the table that the URL's fragment names.

import { Lobby } from "./lobby.js";
import { TablePage } from "./table.js";

const root = document.getElementById("app");
let page;

function route() {
  page?.close();
  root.replaceChildren();
  const [where, id, ...tokens] = location.hash.slice(1).split("/");
  page = where === "table" && id ? new TablePage(root, id, tokens.filter(Boolean)) : new Lobby(root);
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
route();
