// A table's page. It carries <boardkit-table>'s requests to the API, and adds links, the record and rematches.

import { dialog, h, render } from "../table/dom.js";
import { call, insist, tablePath } from "./api.js";
import { Connection } from "./connection.js";
import { chooseLanguage, t, words } from "./language.js";
import { brand, masthead } from "./masthead.js";
import { linkTo, otherSeats, recallTable, rememberRematch, rememberSeats, rememberTable } from "./memory.js";
import { drawLinks } from "./share.js";

export class TablePage {
  sharing = null; // {copied, failed}, while the links are shown
  problem = ""; // why a rematch was refused

  constructor(root, id, tokens) {
    Object.assign(this, { root, id, tokens });
    this.open();
  }

  async open() {
    try {
      this.table = await call(tablePath(this.id));
      // Where the site has logins, a link with no token is enough for a player.
      if (!this.tokens.length) this.tokens = (await call(tablePath(this.id, "/tokens"))).tokens;
    } catch (error) {
      if (error.isPassing) this.timer = setTimeout(() => this.closed || this.open(), 2000);
      this.fail(error);
      return;
    }
    if (!this.closed) this.connection = new Connection(this.id, this.tokens, () => this.hear(), (error) => this.fail(error));
  }

  close() {
    this.closed = true;
    this.connection?.close();
    clearTimeout(this.timer);
  }

  fail({ message }) {
    if (this.closed) return;
    this.update = null;
    const links = [this.ownSeatLink(), h("a", { href: "./#" }, t("Back to the games"))];
    render(this.root, masthead(), h("main.panel.notice", null, h("p", { role: "alert" }, message), links));
  }

  /** The server has accepted the link, so it is worth remembering. */
  arrive() {
    const { id, tokens } = this;
    if (recallTable(id)?.invite) this.sharing = {};
    rememberSeats(id, tokens, this.connection.held);
    rememberTable({ id, invite: false });
  }

  hear() {
    const [before, { update }] = [this.update, this.connection];
    if (!update) return;
    if (!before) this.arrive();
    this.update = update;
    if (update.rematch) rememberRematch(this.id, update.rematch);
    this.draw();
    if (update !== before) this.root.querySelector("boardkit-table").update = update;
    // Whether a record is open is settled only at the end.
    if (update.view.is_over && before && !before.view.is_over) this.describeAgain();
  }

  async describeAgain() {
    this.table = await call(tablePath(this.id)).catch(() => this.table);
    this.draw();
  }

  /** The table asks for its own words. These are the page's. */
  translate() {
    this.draw();
  }

  async carry({ type, seat, move, at, before, step }) {
    const { id, connection } = this;
    const token = connection.tokenOf(seat);
    const post = (route, body = {}) => insist(tablePath(id, route), { token, body });
    const change = async (route, body) => connection.expect((await post(route, body)).revision);
    const routes = {
      update: async () => connection.restart(),
      move: () => change("/moves", { move, at }),
      undo: () => change("/undo", { at }),
      resign: () => change("/resign"),
      reclaim: () => change("/reclaim"),
      // It may be for someone else, who is away.
      "hand-over": () => insist(tablePath(id, "/hand-over"), { token: token ?? this.tokens[0], body: { seat } }),
      "why-not": () => call(tablePath(id, "/why-not"), { token, body: { move } }),
      rules: async () => ({ rules: await call(`page/tables/${encodeURIComponent(id)}/rules`) }),
      log: async () => ({ log: await call(`page/tables/${encodeURIComponent(id)}/log?before=${before}`, { token }) }),
      step: async () => ({ step: await call(tablePath(id, `/steps/${step}?display=true`), { token }) }),
    };
    try {
      return { refusal: null, ...(await routes[type]()) };
    } catch ({ rule, message, isPassing }) {
      return { refusal: { rule, message, isPassing } };
    }
  }

  /** Goes to the rematch, and starts it if nobody has. */
  async rematch() {
    const { update, connection, tokens } = this;
    // Whoever asks gets their seat back from any bot, so at a shared screen it is someone who stayed.
    const token = connection.tokenOf(connection.held.find((seat) => !update.stand_ins[seat])) ?? tokens[0];
    try {
      const id = update.rematch ?? (await insist(tablePath(this.id, "/rematch"), { token, body: {} })).id;
      rememberRematch(this.id, id);
      if (!this.closed) location.hash = linkTo(id, tokens);
    } catch (error) {
      this.problem = error.message;
      this.draw();
    }
  }

  nameOf(seat) {
    return this.update.display.seats[seat].name;
  }

  share(state) {
    this.sharing = state;
    this.draw();
  }

  /** For someone who has opened a friend's link, or one that was cut short. */
  ownSeatLink() {
    const saved = otherSeats(this.id, this.tokens);
    return saved && h("a", { href: linkTo(this.id, saved) }, t("Go to your own seat at this table"));
  }

  /** They show when the game is over, or is over for this screen. */
  waysOn() {
    const { update, table, tokens } = this;
    const isClosed = update.view.is_over || update.cut_off;
    const canAsk = tokens.length > 0 && (isClosed || update.failed);
    const rematch = update.rematch ? (tokens.length ? t("Join the rematch") : t("Watch the rematch")) : canAsk && t("Rematch");
    return [
      this.problem && h("p.refusal", { slot: "next", role: "alert" }, this.problem),
      isClosed && table.open_record && h("a.button", { slot: "next", key: "record", href: tablePath(this.id, "/record"), download: "" }, t("Download record")),
      h("a.button", { slot: "next", key: "new", href: "./#", is: { primary: !rematch } }, t("New game")),
      rematch && h("button.primary", { slot: "next", key: "rematch", onclick: () => this.rematch() }, rematch),
    ];
  }

  showTitle({ isYours }) {
    const news = isYours ? t("Your turn") : this.update.rematch && t("Rematch");
    document.title = [news, words.displayName(this.update.display.game), "boardkit"].filter(Boolean).join(" · ");
  }

  draw() {
    if (this.closed || !this.update) return;
    const own = this.ownSeatLink();
    const share = h("button.quiet", { slot: "tools", key: "share", onclick: () => this.share({}) }, t("Share"));
    const frame = { kind: "share", heading: t("Share"), closeLabel: t("Close"), onclose: () => this.share(null) };
    const listeners = {
      onrequest: (event) => event.respondWith(this.carry(event.detail)),
      onlanguage: ({ detail }) => chooseLanguage(detail),
      onshown: ({ detail }) => this.showTitle(detail),
    };
    render(
      this.root,
      !this.connection.online && h("p.offline", { role: "status" }, t("Connection lost. Reconnecting…")),
      own && h("p.elsewhere", null, own),
      h("main", null, h("boardkit-table", { autofocus: "", ...listeners }, brand({ slot: "home" }), share, this.waysOn())),
      this.sharing && dialog(frame, drawLinks(this, this.sharing)),
    );
  }
}
