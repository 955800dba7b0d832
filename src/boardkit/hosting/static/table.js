// A table: what this screen knows, and what its players can do. Others draw it.

import { Art } from "./art.js";
import { Chooser, verbOf } from "./chooser.js";
import { secondsLeft } from "./clock.js";
import { Enlarger } from "./enlarge.js";
import { focusNewBox, listenForKeys } from "./keys.js";
import { drawTable } from "./layout.js";
import { moveOn, pausePresses } from "./presses.js";
import { Requests } from "./requests.js";
import { Updates } from "./updates.js";
import { browserLanguages, Words } from "./words.js";

const TICK_MS = 200;

export class Table {
  updates = new Updates();
  words = new Words();
  t = this.words.t;
  mine = null; // the update whose view is shown
  message = null; // {text, rule, isCalm, keepsPrompt}: why the last attempt came to nothing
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
  running = null; // aborts when the element leaves the page

  /** `emit` sends a request out, and gives its answer, a promise of that, or null if nobody is listening. */
  constructor(element, emit) {
    this.element = element;
    this.root = Object.assign(document.createElement("div"), { className: "boardkit", tabIndex: -1 });
    // JupyterLab would take the table's keys for its own.
    this.root.dataset.lmSuppressShortcuts = "true";
    element.shadowRoot.append(this.root);
    this.requests = new Requests(this, emit);
    this.enlarger = new Enlarger(this.root);
  }

  start() {
    this.stop();
    this.running = new AbortController();
    const { signal } = this.running;
    const ticker = setInterval(() => this.tick(), TICK_MS);
    signal.onabort = () => clearInterval(ticker);
    addEventListener("resize", () => this.draw(), { signal });
    listenForKeys(this, signal);
    this.enlarger.listen(signal);
    this.draw();
    if (this.mine) this.requests.planRefresh();
    else this.requests.refresh();
  }

  stop() {
    this.running?.abort();
    this.running = null;
    this.requests.pause();
  }

  /** The languages to ask for: the one that was chosen, or else the one shown, or else the browser's. */
  get lang() {
    return this.chosenLang || this.mine?.lang || browserLanguages();
  }

  useLanguage(lang) {
    this.chosenLang = lang;
    if (this.running) this.requests.refresh({ since: 0 });
  }

  /** The player has picked one from the menu. */
  chooseLanguage(lang) {
    this.element.dispatchEvent(new CustomEvent("language", { detail: lang, bubbles: true, composed: true }));
    this.useLanguage(lang);
  }

  /** The views of the seats that this screen plays. */
  get held() {
    return this.updates.seats.filter(({ view }) => view.seat !== null);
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

  get seats() {
    return this.mine.display.seats;
  }

  /** The last thing that happened, in words. */
  get latestLine() {
    return this.step ? this.step.story.at(-1) : this.mine.display.log.lines.at(-1)?.[1];
  }

  get isFinished() {
    return this.mine.view.is_over || Boolean(this.mine.cut_off || this.mine.failed);
  }

  /** Whether a person on this screen makes that seat's moves. */
  isPlaying({ view: { seat }, stand_ins, resigned }) {
    return seat !== null && !stand_ins[seat] && !resigned.includes(seat);
  }

  /** Whether the people here have no more to do, though others play on. */
  get hasLeft() {
    const isGone = ({ view, resigned, display }) => resigned.includes(view.seat) || display.out.includes(view.seat);
    return this.held.length > 0 && this.held.every(isGone);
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
    return this.seats[seat].name;
  }

  /** A verb's or another rule's display name. */
  titleOf(name) {
    return this.words.capital(this.game.titles[name] ?? name);
  }

  isRaced(move) {
    return Boolean(this.rules.get(verbOf(move))?.raced);
  }

  /** Whose view to show. On a shared screen the result is a spectator's, which gives nothing away. */
  chooseView() {
    const { seats } = this.updates;
    const [{ view, cut_off, failed }] = seats;
    const playing = seats.filter((seat) => this.isPlaying(seat));
    if (view.is_over || cut_off || failed || !playing.length) return seats.at(-1);
    return playing.find(({ view }) => view.seat === view.turn) ?? playing.find(({ view }) => view.seat === this.mine?.view.seat) ?? playing[0];
  }

  hear(update) {
    const isSameMatch = update.match === this.updates.latest?.match;
    if (!this.updates.take(update)) return void this.requests.refresh({ since: 0 });
    const before = this.mine;
    const wasFinished = before && this.isFinished;
    this.mine = this.chooseView();
    this.learnGame(this.updates.introduction, before);
    const { view, display } = this.mine;
    if (this.message?.isPassing) this.message = null;
    if (before && !wasFinished && this.isFinished) pausePresses(this.element);
    if (!this.isFinished) this.step = this.wanted = null;
    // Another seat's sealed choice, or someone coming or going, leaves a half-made move as it is.
    const isSameChoice =
      view.seat === before?.view.seat &&
      display.asked_at === before.display.asked_at &&
      this.isPlaying(this.mine) === this.isPlaying(before) &&
      this.isFinished === wasFinished &&
      ((isSameMatch && view.revision > before.view.revision) || JSON.stringify(view) === JSON.stringify(before.view));
    if (!this.step && !(isSameChoice && this.mine.lang === before.lang)) this.startChoosing(before?.view);
    this.draw();
    this.requests.planRefresh();
    const detail = { lang: this.mine.lang, isYours: this.isYours, isFinished: this.isFinished };
    this.element.dispatchEvent(new CustomEvent("shown", { detail, bubbles: true, composed: true }));
  }

  /** A new language keeps the player where they were: in the rules, or at a step of the review. */
  learnGame({ game, wording }, before) {
    if (game === this.game) return;
    this.game = game;
    this.words = new Words(wording);
    this.t = this.words.t;
    this.art = new Art(game);
    this.rules = new Map(game.rules.map((rule) => [rule.name, rule]));
    if (this.dialog?.kind === "rules") this.fetchSheet();
    if (this.step && before.lang !== this.mine.lang) this.goTo(this.wanted);
  }

  startChoosing(before) {
    const { wait } = this.mine;
    moveOn(this.element);
    this.curtain = this.needsCurtain(before);
    this.lastCursor = this.chooser?.cursor ?? this.lastCursor;
    this.chooser = new Chooser(this.mine, this.words);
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
    moveOn(this.element);
    this.change({ curtain: false });
  }

  /** Opens a dialog, or with null closes it. */
  show(kind, about) {
    if (kind !== this.dialog?.kind) moveOn(this.element);
    this.change({ dialog: kind && { kind, about }, sheet: null });
    if (kind === "rules") this.fetchSheet();
  }

  async fetchSheet() {
    const { rules, refusal } = await this.requests.ask({ type: "rules" });
    this.change({ sheet: rules ?? { error: refusal?.message } });
  }

  async fetchEarlierLog() {
    const { view, display, lang } = this.mine;
    const { log, refusal } = await this.requests.ask({ type: "log", seat: view.seat, before: display.log.since });
    if (refusal) return this.refuse(refusal);
    if (log && lang === this.mine.lang) this.updates.addEarlier(view.seat, log);
    this.draw();
  }

  /** Says why something was refused. */
  refuse({ message, rule, isPassing }, keepsPrompt = false) {
    this.change({ message: { text: message, rule, isPassing, keepsPrompt } });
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
    if (!verdicts.has(move)) verdicts.set(move, this.requests.ask({ type: "why-not", seat: this.view.seat, move }));
    const { refusal } = await verdicts.get(move);
    if (refusal?.isPassing) verdicts.delete(move);
    const isCurrent = chooser === this.chooser && (!chooser.placer || chooser.ghost()?.move === move);
    if (refusal && isCurrent) this.refuse(refusal);
  }

  play(move, seat = this.mine) {
    if (this.isWaiting && !this.isRaced(move)) this.change({ queued: move });
    else this.send({ type: "move", move }, seat);
  }

  /** Plays a raced move, or says that its moment has gone. */
  race(verb, seat = this.mine) {
    const { view, display: { last_event } } = seat;
    const hasJustPlayed = last_event?.seat === view.seat && last_event.move === verb; // and is still tapping
    if (view.legal_moves.includes(verb)) this.play(verb, seat);
    else if (!hasJustPlayed) this.change({ message: { text: this.t("Not now. Trying cost nothing."), isCalm: true } });
  }

  undo() {
    // Of several sealed choices made on this screen, the latest is the last seat's.
    const seat = this.mine.can_undo ? this.mine : this.held.findLast(({ can_undo }) => can_undo);
    if (seat) this.send({ type: "undo" }, seat);
    else if (this.held.length) this.change({ message: { text: this.mine.undo_refusal, isCalm: true, keepsPrompt: true } });
  }

  /** Resigns, hands over or reclaims a seat. */
  async changeSeat(type, seat) {
    this.change({ message: null });
    const { refusal } = await this.requests.ask({ type, seat });
    if (refusal) this.refuse(refusal, true);
  }

  /** Sends a move or an undo, unless one is on its way already. */
  async send(request, { view, display }) {
    const ticket = `${view.seat} ${display.asked_at}`;
    if (this.sending.has(ticket)) return;
    this.sending.add(ticket);
    this.change({ message: null });
    const { refusal } = await this.requests.ask({ ...request, seat: view.seat, at: view.revision });
    if (!refusal) return;
    this.sending.delete(ticket);
    const lasts = this.mine.view.revision === view.revision; // its update is yet to come
    if (refusal.rule !== "stale") this.refuse(refusal, request.type === "undo");
    else this.change({ message: { text: this.t("Too late: the table had moved on. That cost nothing."), isCalm: true, lasts } });
  }

  /** Shows a step of the finished game. */
  async goTo(number) {
    const wanted = (this.wanted = Math.max(0, Math.min(number, this.step?.steps ?? number)));
    if (this.fetching) return;
    this.fetching = true;
    const { step, refusal } = await this.requests.ask({ type: "step", seat: this.mine.view.seat, step: wanted });
    this.fetching = false;
    if (refusal) this.refuse(refusal);
    if (!step || this.wanted === null) return;
    if (!this.step) moveOn(this.element);
    this.change({ step, chooser: new Chooser(step, this.words), lit: null, pinned: null, message: null });
    if (this.wanted !== wanted) this.goTo(this.wanted);
  }

  leaveSteps() {
    moveOn(this.element);
    this.boards.clear();
    this.change({ step: null, wanted: null, chooser: new Chooser(this.mine, this.words), lit: null, pinned: null, message: null });
  }

  draw() {
    if (this.running) drawTable(this);
  }
}
