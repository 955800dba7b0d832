// A table's page: what this screen knows, and what its players can do. Others draw it.

import { call, insist, tablePath } from "./api.js";
import { Art } from "./art.js";
import { Chooser, verbOf } from "./chooser.js";
import { Connection } from "./connection.js";
import { drawControls } from "./controls.js";
import { drawDialog } from "./dialogs.js";
import { h, masthead, render, title } from "./dom.js";
import { focusNewBox, keepFocus, onKey } from "./keys.js";
import { recallTable, rememberTable } from "./memory.js";
import { drawScene } from "./scene.js";
import { drawLog, drawScores } from "./sidebar.js";

export class TablePage {
  message = null; // {text, rule}: why the last attempt came to nothing
  lit = null; // the line of the score sheet that is shown on the board
  pinned = null; // the line that stays shown when the pointer leaves
  step = null; // the step of a finished game that is being looked at
  dialog = null;
  curtain = false;
  queued = null; // a move that is waiting for the table's pace
  sending = new Set();
  verdicts = new Map(); // answers to why-not at this revision, by move
  boards = new Map(); // what each board last showed, to mark what is new on it
  stopped = new AbortController();

  constructor(root, id, tokens) {
    Object.assign(this, { root, id, tokens });
    addEventListener("keydown", (event) => this.mine && onKey(this, event), { signal: this.stopped.signal });
    this.open();
  }

  async open() {
    try {
      this.table = await call(tablePath(this.id));
    } catch (error) {
      if (error.rule === "offline") this.timer = setTimeout(() => this.closed || this.open(), 2000);
      this.fail(error);
      return;
    }
    if (this.closed) return;
    const { game, seats } = this.table;
    this.art = new Art(game);
    this.rules = new Map(game.rules.map((rule) => [rule.name, rule]));
    this.connection = new Connection(this.id, this.tokens, () => this.hear(), (error) => this.fail(error));
    const known = recallTable(this.id);
    if (known?.invite) this.dialog = "invite";
    const tokens = this.tokens.length ? this.tokens : (known?.tokens ?? []);
    rememberTable({ id: this.id, tokens, game: game.name, names: seats.map(({ name }) => name), invite: false });
  }

  get closed() {
    return this.stopped.signal.aborted;
  }

  close() {
    this.stopped.abort();
    this.connection?.close();
    clearTimeout(this.timer);
  }

  fail({ message }) {
    if (this.closed) return;
    this.mine = null;
    const notice = h("p.panel.notice", { role: "alert" }, message, " ", h("a", { href: "./#" }, "Back to the games"));
    render(this.root, masthead(), notice);
  }

  /** The views of the seats that this screen plays. */
  get held() {
    return this.connection.seats.filter(({ view }) => view.seat !== null);
  }

  get view() {
    return this.step?.view ?? this.mine.view;
  }

  /** For each seat, "choosing" or "chosen" while a sealed move is due. */
  get progress() {
    return (this.step ?? this.mine).display.progress;
  }

  /** What has happened, in words, oldest first. */
  get story() {
    return (this.step ?? this.mine).story;
  }

  get isFinished() {
    return this.mine.view.is_over || this.mine.cut_off;
  }

  get isWaiting() {
    return performance.now() < this.readyAt;
  }

  nameOf(seat) {
    return this.table.seats[seat].name;
  }

  isRaced(move) {
    return this.rules.get(verbOf(move)).raced;
  }

  hear() {
    const { seats } = this.connection;
    if (!seats.length) return;
    const [before, askedBefore] = [this.mine?.view, this.mine?.display.asked_at];
    this.mine =
      seats.find(({ view }) => view.seat === view.turn) ?? seats.find(({ view }) => view.seat === before?.seat) ?? seats[0];
    const { view, wait, display } = this.mine;
    // Another seat's sealed choice leaves this seat's half-made move as it is.
    if (view.seat !== before?.seat || display.asked_at !== askedBefore || (view.revision !== before.revision && this.isFinished)) {
      this.curtain = this.needsCurtain(before);
      this.lastCursor = this.chooser?.cursor ?? this.lastCursor;
      this.chooser = new Chooser(this.mine);
      this.lit = this.pinned = this.queued = null;
      if (!this.message?.lasts) this.message = null;
      else this.message.lasts = false;
      this.verdicts.clear();
      this.sending.clear();
      this.wait = wait;
      this.readyAt = performance.now() + wait * 1000;
      clearTimeout(this.timer);
      if (wait) this.timer = setTimeout(() => this.ready(), wait * 1000);
    }
    const isTurn = view.seat !== null && view.seat === view.turn && !this.isFinished;
    document.title = `${isTurn ? "Your turn · " : ""}${title(this.table.game.name)} · boardkit`;
    this.draw();
  }

  /** On a shared screen, one player's secrets stay covered until that player asks. */
  needsCurtain(before) {
    const { seats } = this.connection;
    const { view, display } = this.mine;
    if (seats.length < 2 || this.isFinished) return false;
    // With sealed moves, each seat's log holds its own choices, however alike the scenes are.
    const differ = "waiting" in view || new Set(seats.map((seat) => JSON.stringify(seat.view.scene))).size > 1;
    return differ && (this.curtain || view.seat !== before?.seat || Boolean(display.own_choice));
  }

  ready() {
    this.readyAt = 0;
    if (this.queued) this.play(this.queued);
    this.queued = null;
    this.draw();
  }

  /** Runs a change to the page's state, and shows the result. */
  change(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  /** Acts on what the chooser made of a click. */
  follow({ move, ask, say } = {}) {
    this.message = say ? { text: say } : null;
    this.lit = this.pinned = null;
    if (move) this.play(move);
    if (ask) this.explain(ask);
    this.draw();
    focusNewBox(this);
  }

  /** Shows the cursor where it now is, and soon why the tile doesn't fit there. */
  aim() {
    const ghost = this.chooser.ghost();
    clearTimeout(this.asking);
    if (ghost?.fits !== false) this.message = null;
    else this.asking = setTimeout(() => this.explain(ghost.move), 120);
    this.change({ lit: null, pinned: null });
  }

  async explain(move) {
    const { chooser, verdicts } = this;
    if (!verdicts.has(move)) {
      const asked = call(tablePath(this.id, "/why-not"), { body: { move }, token: this.mine.token });
      verdicts.set(move, asked);
      asked.catch(() => verdicts.delete(move));
    }
    const { refusal } = await verdicts.get(move).catch((error) => ({ refusal: error }));
    const isCurrent = chooser === this.chooser && (!chooser.placer || chooser.ghost()?.move === move);
    if (refusal && isCurrent) this.change({ message: { text: refusal.message, rule: refusal.rule } });
  }

  play(move, seat = this.mine) {
    if (this.isWaiting && !this.isRaced(move)) this.change({ queued: move });
    else this.send("/moves", { move }, seat);
  }

  /** Plays a raced move, or says that its moment has gone. */
  race(verb, seat = this.mine) {
    if (seat.view.legal_moves.includes(verb)) this.play(verb, seat);
    else this.change({ message: { text: `You can't ${verb} just now. Trying cost nothing.` } });
  }

  undo() {
    // Of several sealed choices made on this screen, the latest is the last seat's.
    const seat = this.mine.can_undo ? this.mine : this.held.findLast(({ can_undo }) => can_undo);
    if (seat) this.send("/undo", {}, seat);
  }

  async send(route, body, { token, view, display }) {
    const ticket = `${token} ${display.asked_at}`;
    if (this.sending.has(ticket)) return;
    this.sending.add(ticket);
    this.change({ message: null });
    try {
      const { revision } = await insist(tablePath(this.id, route), { token, body: { ...body, at: view.revision } });
      this.connection.expect(revision);
    } catch (error) {
      this.sending.delete(ticket);
      const isLate = error.rule === "stale";
      const lasts = isLate && this.mine?.view.revision === view.revision; // its update is yet to come
      const late = { text: "Too late: the table had moved on. That cost nothing.", lasts };
      this.change({ message: isLate ? late : { text: error.message, rule: error.rule } });
    }
  }

  /** Shows a step of the finished game. */
  async goTo(number) {
    const wanted = (this.wanted = Math.max(0, Math.min(number, this.step?.steps ?? number)));
    if (this.fetching) return;
    this.fetching = true;
    try {
      const step = await call(tablePath(this.id, `/steps/${wanted}?display=true`), { token: this.mine.token });
      this.change({ step, chooser: new Chooser(step), lit: null, pinned: null, message: null });
    } catch (error) {
      this.change({ message: { text: error.message } });
    }
    this.fetching = false;
    if (this.wanted !== wanted) this.goTo(this.wanted);
  }

  draw() {
    if (this.closed || !this.mine) return;
    const { game } = this.table;
    const opens = (dialog, label) => h("button.quiet", { onclick: () => this.change({ dialog }) }, label);
    const name = h("h1", null, h("span.name", null, title(game.name)), game.variants.map((each) => h("span.tag", null, each)));
    render(
      this.root,
      masthead(name, opens("rules", "Rules"), opens("invite", "Share")),
      !this.connection.online && h("p.offline", { role: "status" }, "Connection lost. Reconnecting…"),
      h(
        "main.table",
        { "data-revision": this.mine.view.revision, "aria-busy": this.sending.size > 0, is: { race: game.is_race && !this.isFinished } },
        drawControls(this),
        drawScene(this),
        !this.curtain && h("aside.sidebar", null, drawScores(this), drawLog(this)),
      ),
      drawDialog(this),
    );
    const dialog = this.root.querySelector("dialog");
    if (dialog && !dialog.open) dialog.showModal();
    keepFocus(this);
  }
}
