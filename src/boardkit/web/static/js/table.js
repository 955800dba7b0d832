// A table's page: what this screen knows, and what its players can do. Others draw it.

import { call, insist, tablePath } from "./api.js";
import { Art } from "./art.js";
import { Chooser, verbOf } from "./chooser.js";
import { secondsLeft } from "./clock.js";
import { Connection } from "./connection.js";
import { onKey, focusNewBox } from "./keys.js";
import { drawFailure, drawTable } from "./layout.js";
import { linkTo, recallTable, rememberRematch, rememberSeats, rememberTable } from "./memory.js";
import { moveOn, pausePresses } from "./presses.js";
import { capital, displayName, t } from "./words.js";

const TICK_MS = 200;

export class TablePage {
  message = null; // {text, rule, isCalm}: why the last attempt came to nothing
  lit = null; // the line of the score sheet that is shown on the board
  pinned = null; // the line that stays shown when the pointer leaves
  step = null; // the step of a finished game that is being looked at
  dialog = null; // {kind, about}
  sheet = null; // the rules, once they have been asked for
  curtain = false;
  queued = null; // a move that is waiting for the table's pace
  sending = new Set();
  verdicts = new Map(); // answers to why-not at this revision, by move
  boards = new Map(); // what each board last showed, to mark what is new on it
  stopped = new AbortController();

  constructor(root, id, tokens) {
    Object.assign(this, { root, id, tokens });
    addEventListener("keydown", (event) => this.mine && onKey(this, event), { signal: this.stopped.signal });
    addEventListener("resize", () => this.draw(), { signal: this.stopped.signal });
    this.ticker = setInterval(() => this.tick(), TICK_MS);
    this.open();
  }

  async open() {
    try {
      this.table = await call(tablePath(this.id));
    } catch (error) {
      if (error.isPassing) this.timer = setTimeout(() => this.closed || this.open(), 2000);
      this.fail(error);
      return;
    }
    if (this.closed) return;
    const { game } = this.table;
    this.art = new Art(game);
    this.rules = new Map(game.rules.map((rule) => [rule.name, rule]));
    this.connection = new Connection(this.id, this.tokens, () => this.hear(), (error) => this.fail(error));
  }

  /** The server has accepted the link, so it is worth remembering. */
  arrive() {
    const { id, tokens, held } = this;
    if (recallTable(id)?.invite) this.dialog = { kind: "share" };
    rememberSeats(id, tokens, held.map(({ view }) => view.seat));
    rememberTable({ id, invite: false });
  }

  get closed() {
    return this.stopped.signal.aborted;
  }

  close() {
    this.stopped.abort();
    this.connection?.close();
    clearTimeout(this.timer);
    clearInterval(this.ticker);
  }

  fail({ message }) {
    if (this.closed) return;
    this.mine = null;
    drawFailure(this, message);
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

  /** For each seat, what its side is called, such as White, if anything. */
  get sides() {
    return this.mine.display.sides;
  }

  /** What has happened, in words, oldest first. */
  get story() {
    return (this.step ?? this.mine).story;
  }

  get isFinished() {
    return this.mine.view.is_over || this.mine.cut_off || Boolean(this.mine.failed);
  }

  /** Whether a person on this screen makes that seat's moves. */
  isPlaying({ view: { seat }, stand_ins, resigned }) {
    return seat !== null && !stand_ins[seat] && !resigned.includes(seat);
  }

  get isYours() {
    const { view } = this.mine;
    return !this.isFinished && this.isPlaying(this.mine) && view.seat === view.turn;
  }

  /** The seats that play waits for. */
  get awaited() {
    const { waiting, turn } = this.mine.view;
    return waiting?.length ? waiting : [turn];
  }

  get isWaiting() {
    return performance.now() < this.readyAt;
  }

  nameOf(seat) {
    return this.table.seats[seat].name;
  }

  /** A verb's or another rule's display name. */
  titleOf(name) {
    return capital(this.table.game.display.titles[name] ?? name);
  }

  isRaced(move) {
    return Boolean(this.rules.get(verbOf(move))?.raced);
  }

  /** Whose view to show. On a shared screen the result is a spectator's, which gives nothing away. */
  chooseView() {
    const { seats } = this.connection;
    const [{ view, cut_off, failed }] = seats;
    const playing = seats.filter((seat) => this.isPlaying(seat));
    if (view.is_over || cut_off || failed || !playing.length) return seats.at(-1);
    return playing.find(({ view }) => view.seat === view.turn) ?? playing.find(({ view }) => view.seat === this.mine?.view.seat) ?? playing[0];
  }

  hear() {
    if (!this.connection.seats.length) return;
    const before = this.mine;
    if (!before) this.arrive();
    const wasFinished = before && this.isFinished;
    this.mine = this.chooseView();
    const { view, display, rematch } = this.mine;
    if (this.message?.isPassing && this.connection.online) this.message = null;
    if (before && !wasFinished && this.isFinished) pausePresses();
    if (rematch) rememberRematch(this.id, rematch);
    // Another seat's sealed choice, or someone coming or going, leaves a half-made move as it is.
    const isSameChoice =
      view.seat === before?.view.seat &&
      display.asked_at === before.display.asked_at &&
      this.isPlaying(this.mine) === this.isPlaying(before) &&
      this.isFinished === wasFinished;
    if (!isSameChoice) this.startChoosing(before?.view);
    const news = this.isYours ? t("Your turn") : rematch && t("Rematch");
    document.title = [news, displayName(this.table.game), "boardkit"].filter(Boolean).join(" · ");
    this.draw();
  }

  startChoosing(before) {
    const { wait } = this.mine;
    moveOn();
    this.curtain = this.needsCurtain(before);
    this.lastCursor = this.chooser?.cursor ?? this.lastCursor;
    this.chooser = new Chooser(this.mine);
    this.lit = this.pinned = this.queued = null;
    if (!this.message?.lasts) this.message = null;
    else this.message.lasts = false;
    if (this.isFinished && this.dialog?.kind === "resign") this.dialog = null;
    this.verdicts.clear();
    this.sending.clear();
    this.wait = wait;
    this.readyAt = performance.now() + wait * 1000;
    clearTimeout(this.timer);
    if (wait) this.timer = setTimeout(() => this.ready(), wait * 1000);
  }

  tick() {
    const left = this.mine && secondsLeft(this);
    if (left !== this.secondsShown) this.change({ secondsShown: left });
  }

  /** On a shared screen, one player's secrets stay covered until that player asks. */
  needsCurtain(before) {
    const seats = this.held;
    const { view, display } = this.mine;
    if (seats.length < 2 || view.seat === null) return false;
    // With sealed moves, each seat's log holds its own choices, however alike the scenes are.
    const differ = "waiting" in view || new Set(seats.map((seat) => JSON.stringify(seat.view.scene))).size > 1;
    return differ && (this.curtain || view.seat !== before?.seat || Boolean(display.own_choice));
  }

  uncover() {
    moveOn();
    this.change({ curtain: false });
  }

  /** Opens a dialog, or with null closes it. */
  show(kind, about) {
    if (kind !== this.dialog?.kind) moveOn();
    this.change({ dialog: kind && { kind, about } });
    if (kind === "rules" && !this.sheet?.sections) this.fetchSheet();
  }

  async fetchSheet() {
    const sheet = await call(`page/tables/${encodeURIComponent(this.id)}/sheet`).catch((error) => ({ error: error.message }));
    this.change({ sheet });
  }

  /** Says why the server refused something. */
  refuse({ message, rule, isPassing }) {
    this.change({ message: { text: message, rule: !isPassing && rule, isPassing } });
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
    if (refusal && isCurrent) this.refuse(refusal);
  }

  play(move, seat = this.mine) {
    if (this.isWaiting && !this.isRaced(move)) this.change({ queued: move });
    else this.send("/moves", { move }, seat);
  }

  /** Plays a raced move, or says that its moment has gone. */
  race(verb, seat = this.mine) {
    const { view, lastEvent } = seat;
    const hasJustPlayed = lastEvent?.seat === view.seat && lastEvent.move === verb; // and is still tapping
    if (view.legal_moves.includes(verb)) this.play(verb, seat);
    else if (!hasJustPlayed) this.change({ message: { text: t("Not now. Trying cost nothing."), isCalm: true } });
  }

  undo() {
    // Of several sealed choices made on this screen, the latest is the last seat's.
    const seat = this.mine.can_undo ? this.mine : this.held.findLast(({ can_undo }) => can_undo);
    if (seat) this.send("/undo", {}, seat);
    else if (this.held.length) this.change({ message: { text: this.mine.undo_refusal, isCalm: true } });
  }

  /** Sends what is no move, such as resigning. Gives the answer, or nothing if it was refused. */
  async ask(route, { token }, body = {}) {
    this.change({ message: null });
    return insist(tablePath(this.id, route), { token, body }).catch((error) => this.refuse(error));
  }

  /** Goes to the rematch, and starts it if nobody has. */
  async rematch() {
    const id = this.mine.rematch ?? (await this.ask("/rematch", this.held[0]))?.id;
    if (!id || this.closed) return;
    rememberRematch(this.id, id);
    location.hash = linkTo(id, this.tokens);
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
      const lasts = this.mine?.view.revision === view.revision; // its update is yet to come
      if (error.rule !== "stale") this.refuse(error);
      else this.change({ message: { text: t("Too late: the table had moved on. That cost nothing."), isCalm: true, lasts } });
    }
  }

  /** Shows a step of the finished game. */
  async goTo(number) {
    const wanted = (this.wanted = Math.max(0, Math.min(number, this.step?.steps ?? number)));
    if (this.fetching) return;
    this.fetching = true;
    try {
      const step = await call(tablePath(this.id, `/steps/${wanted}?display=true`), { token: this.mine.token });
      if (!this.step) moveOn();
      if (this.wanted !== null) this.change({ step, chooser: new Chooser(step), lit: null, pinned: null, message: null });
    } catch (error) {
      this.refuse(error);
    }
    this.fetching = false;
    if (this.wanted !== wanted && this.wanted !== null) this.goTo(this.wanted);
  }

  leaveSteps() {
    moveOn();
    this.boards.clear();
    this.change({ step: null, wanted: null, chooser: new Chooser(this.mine), lit: null, pinned: null, message: null });
  }

  draw() {
    if (!this.closed && this.mine) drawTable(this);
  }
}
