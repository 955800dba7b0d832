// What a friend's link opens. Only a press takes the seat, so a chat's preview of the link can't.

import { call, insist, tablePath } from "./api.js";
import { h, render } from "../table/dom.js";
import { masthead } from "./masthead.js";
import { browserKey, linkTo, recall, recallTable, remember, rememberSeats } from "./memory.js";
import { t, words } from "./language.js";

export class InvitationPage {
  error = "";

  constructor(root, id, invitation) {
    Object.assign(this, { root, id, invitation, path: tablePath(id, "/invitation") });
    document.title = "boardkit";
    this.attempt(() => this.open());
  }

  close() {
    this.closed = true;
    clearTimeout(this.retry);
  }

  translate() {
    this.attempt(() => this.open());
  }

  async attempt(work) {
    try {
      await work();
      this.error = "";
    } catch (error) {
      this.isTaken = error.rule === "seat-taken";
      this.error = this.isTaken ? "" : error.message;
      if (error.isPassing && !this.closed) this.retry = setTimeout(() => this.attempt(() => this.open()), 2000);
    }
    this.draw();
  }

  async open() {
    const [table, { seat, taken, name }, visitor] = await Promise.all([call(tablePath(this.id)), call(this.path, { token: this.invitation }), call("api/visitor")]);
    Object.assign(this, { table, seat, visitor });
    this.typed ??= visitor.name ?? (name || recall().name);
    if (taken) await this.accept(); // which works only if it was this browser that took it
  }

  async accept() {
    const { seat, token } = await insist(this.path, { token: this.invitation, body: { key: browserKey(), name: this.typed } });
    rememberSeats(this.id, [token], [seat]);
    this.isAccepted = true;
    if (!this.closed) location.replace(linkTo(this.id, [token]));
  }

  draw() {
    if (this.closed || this.isAccepted) return;
    const own = recallTable(this.id)?.tokens;
    render(
      this.root,
      masthead(),
      h(
        "main.panel.notice.invitation",
        null,
        this.table && [h("h1", null, words.displayName(this.table.game)), this.isTaken ? this.drawTaken() : this.drawOffer()],
        this.error && h("p.refusal", { role: "alert" }, this.error),
        own?.length > 0 && h("a", { href: linkTo(this.id, own) }, t("Go to your own seat at this table")),
        this.table ? h("a", { href: linkTo(this.id) }, t("Just watch")) : h("a", { href: "./#" }, t("Back to the games")),
      ),
    );
  }

  get name() {
    return h("bdi", null, this.table.seats[this.seat].name);
  }

  drawOffer() {
    const oninput = ({ target }) => (this.typed = target.value);
    const field = h("input", { value: this.typed, placeholder: this.table.seats[this.seat].name, readonly: this.visitor.name !== null, oninput });
    const onsubmit = (event) => {
      event.preventDefault();
      if (this.typed.trim()) remember({ name: this.typed });
      this.attempt(() => this.accept());
    };
    return [
      h("p.faint", null, h("bdi", null, this.table.seats.map(({ name }) => name).join(", "))),
      h("p", null, t("You are invited to play.")),
      h("form", { onsubmit }, h("label", null, t("Your name"), field), h("button.primary", { type: "submit" }, t("Take this seat"))),
      h("p.faint", null, t("The seat goes to this browser, and then the link works for nobody else.")),
    ];
  }

  drawTaken() {
    return [
      h("p.refusal", { role: "alert" }, t("This seat is already taken: {name}", { name: this.name })),
      h("p", null, t("If you took it in another browser, open Share there for your own link. If not, someone else can play this seat and see its secrets, so ask for a new table.")),
    ];
  }
}
