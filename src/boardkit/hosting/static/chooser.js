// Walks the host's tree of moves as a player points at things. Each stage offers options, a box for a
// number, steppers for a bundle, several things to mark, or a tile to lay.

import { partsOf } from "./geometry.js";
import { NumberBox } from "./numberbox.js";
import { Placer } from "./placer.js";
import { distinct, onwardRoutes, openingRoutes } from "./routes.js";
import { Steppers } from "./steppers.js";

const BLANK = "\0"; // stands for a number or a bundle in the text of the stages that follow it

export const verbOf = (move) => move.split(" ")[0];

/** Only things to mark have a position, which tells equal ones apart. */
const isItem = (part, item, position) => (option) => option.part === part && option.item === item && (option.position ?? position) === position;

/** Its `point` methods give {move} to play, {ask} for a move to have explained, {say}, or {}. */
export class Chooser {
  constructor({ view, display }, words) {
    this.words = words;
    this.scene = partsOf(view.scene, display);
    this.parts = new Map(this.scene.map((part) => [part.id, part]));
    this.out = display.out;
    this.result = display.result;
    this.bare = display.verbs.flatMap(({ move }) => move ?? []);
    this.firstStages = new Map(display.verbs.filter(({ then }) => then).map(({ word, then }) => [word, then]));
    this.verbs = [...this.firstStages.keys()];
    this.openings = this.verbs.length > 1 ? [...this.firstStages].flatMap(([verb, first]) => openingRoutes(verb, first, this.parts)) : [];
    this.chosenVerb = null; // the one whose button was pressed
    this.cursor = null; // {part, place}
    this.start(this.verbs[0]);
  }

  start(verb) {
    this.verb = verb;
    this.first = this.firstStages.get(verb) ?? { options: [] };
    this.setPicked([]);
    this.opening = this.stage;
  }

  chooseVerb(verb) {
    this.chosenVerb = verb;
    this.start(verb);
  }

  restart() {
    this.start(this.verb);
  }

  /** Whether the player has shown which verb they mean. Until then, the first is only a guess. */
  get isSettled() {
    return this.chosenVerb === this.verb || this.stage !== this.opening || this.marked.size > 0;
  }

  /** Whether to show this verb as the chosen one: it is, or the bar has its buttons. */
  get showsVerb() {
    const hasControls = this.buttons.length || this.things.length || this.placer || this.box || this.steppers;
    return Boolean(this.isSettled || hasControls || !this.elsewhere.length);
  }

  setPicked(options) {
    this.picked = options;
    while (this.stage.is_forced) this.picked.push(this.next[0]);
    this.placer = this.stage.tile ? new Placer(this.stage, this.parts.get(this.stage.part).geometry) : null;
    this.box = this.stage.spans ? new NumberBox(this.stage) : null;
    this.steppers = this.stage.allowances ? new Steppers(this.stage, this.words) : null;
    this.marked = new Set();
    this.onward = onwardRoutes(this.verb, this.stage, this.picked);
    this.candidates = []; // the different things that the last click could have meant
    this.rivals = []; // or the different routes
    this.unconfirmed = null; // {move, part, place} after one tap on a small place
  }

  /** A stage's text, with the numbers and bundles that have been given put in. */
  filled(text, picked = this.picked) {
    return picked.filter((each) => "given" in each).reduce((sum, { given }) => sum.replace(BLANK, () => given), text);
  }

  /** What can be marked, when several things are being chosen. */
  get things() {
    return this.stage.things ?? [];
  }

  toggle(thing) {
    if (this.marked.delete(thing)) return {};
    if (this.marked.size === this.stage.most) return { say: this.words.t("You can mark only {n}. Unmark one first.", { n: this.stage.most }) };
    this.marked.add(thing);
    return {};
  }

  /** Each click on a pile marks one more of it. When no more can be, the next unmarks them all. */
  toggleOneOf(copies) {
    const spare = copies.find((thing) => !this.marked.has(thing));
    const hasRoom = this.marked.size < this.stage.most;
    if (spare && (hasRoom || !copies.some((thing) => this.marked.has(thing)))) return this.toggle(spare);
    for (const thing of copies) this.marked.delete(thing);
    return {};
  }

  /** Goes on with the number, the bundle, or the things that are marked. They stay, in case a rule refuses them. */
  confirm() {
    const { box, steppers, stage } = this;
    const give = (range, given, title) => (range ? this.pick({ ...range, given, title, places: [] }) : { say: stage.refusal });
    if (box) return give(box.span, box.number, box.number);
    if (steppers) return give(steppers.allowance, steppers.word, steppers.title);
    if (this.marked.size < stage.least) return { say: this.words.t("Mark {how_many} before you confirm.", { how_many: stage.allowed }) };
    return { move: [this.filled(stage.so_far), ...[...this.marked].map(({ word }) => word)].join(" ") };
  }

  /** The routes that begin another verb's move. */
  get elsewhere() {
    // A tile fits almost anywhere, so it would take every slip in a move that was meant.
    return this.openings.filter(({ verb, target }) => verb !== this.verb && !(target.laysTile && this.isSettled));
  }

  /** Those that are marked as open. Dice to keep and a score to take stay so while dice are marked. */
  get markedElsewhere() {
    return this.isSettled && !this.stage.things ? [] : this.elsewhere;
  }

  get stage() {
    return this.picked.at(-1)?.then ?? this.first;
  }

  /** What could be picked next. */
  get next() {
    return this.stage.options ?? [];
  }

  /** The options or things that need buttons: the scene doesn't show them, or shows them on one place. */
  get buttons() {
    // Most kinds of token lie in a hand and in the bank, so it isn't plain which to point at.
    const needsOne = ({ part, then }) => (part === null && !then?.tile) || this.parts.get(part)?.type === "tokens";
    return [...this.things, ...this.next].filter((each) => needsOne(each) || this.candidates.includes(each));
  }

  /** The options that pick up a tile. They stay open while one is held. */
  get tiles() {
    return this.first.options?.filter(({ then }) => then?.tile) ?? [];
  }

  pick(option, before = this.picked) {
    if (option.move) return { move: this.filled(option.move, [...before, option]) };
    this.setPicked([...before, option]);
    return {};
  }

  take({ verb, picks, target }) {
    if (verb !== this.verb) this.start(verb);
    this.setPicked([...picks]);
    if (picks.includes(target) || target.laysTile) return {};
    return this.stage.things ? this.toggle(target) : this.pick(target);
  }

  /** Takes the only route, or asks which is meant. */
  takeOneOf(routes) {
    const different = distinct(routes);
    if (different.length === 1) return this.take(different[0]);
    this.rivals = different;
    return {};
  }

  /** `words` has what the thing pointed at would be called, by each kind of word that could name it. */
  point(matches, words) {
    const leadsThere = ({ target }) => matches(target);
    const found = [...this.things, ...this.next].filter(matches);
    const others = this.elsewhere.filter(leadsThere);
    this.rivals = [];
    this.unconfirmed = null;
    if (others.length && !this.isSettled) return this.takeOneOf(this.openings.filter(leadsThere));
    this.candidates = new Set(found.map(({ word }) => word)).size > 1 ? found : [];
    if (this.candidates.length) return {};
    if (found.length) return this.stage.things ? this.toggleOneOf(found) : this.pick(found[0]);
    const again = this.picked.findIndex(matches);
    if (again >= 0) {
      if (this.placer) this.placer.rotate();
      else this.setPicked(this.picked.slice(0, again));
      return {};
    }
    const first = this.first.options?.find(matches);
    if (first && this.first.can_restart) {
      this.setPicked([]);
      return this.point(matches, words);
    }
    const further = () => [...this.firstStages].flatMap(([verb, stage]) => (verb === this.verb ? this.onward : onwardRoutes(verb, stage, [])));
    const routes = others.length ? others : further().filter(leadsThere);
    if (routes.length) return this.takeOneOf(routes);
    const word = words[this.stage.last_word];
    if (word) return { ask: `${this.filled(this.stage.so_far)} ${word}` };
    if (this.tiles.length) return { say: this.words.t("That tile can't be laid anywhere now.") };
    return { say: this.words.t("That can't be chosen now. Choose one of the highlighted things.") };
  }

  pointAtItem(part, item, position) {
    this.pointedAt = null;
    return this.point(isItem(part, item, position), { item });
  }

  pointAtCursor() {
    const { part, place } = (this.pointedAt = this.cursor);
    const isHere = (option) => option.part === part && option.places.includes(place);
    const others = this.elsewhere.filter(({ target }) => isHere(target));
    const ghost = this.ghost();
    if (ghost?.fits) {
      const laying = { verb: this.verb, picks: this.picked, target: { move: ghost.move, title: place } };
      return this.isSettled || !others.length ? { move: ghost.move } : this.takeOneOf([laying, ...others]);
    }
    if (ghost) return others.length ? this.takeOneOf(others) : { ask: ghost.move };
    if (this.tiles.length && !others.length) return { say: this.words.t("Choose a tile first.") };
    const { pieces, geometry } = this.parts.get(part);
    const item = pieces.findLast(({ id, places }) => id && places.includes(place))?.id;
    const words = this.next.some((option) => option.part === part) ? { item, place, column: geometry.columnOf(place) } : {};
    return this.point(isHere, words);
  }

  /** The same, but a move is played only by a second tap on its place. */
  pointCarefully() {
    const { unconfirmed, cursor } = this;
    if (unconfirmed?.part === cursor.part && unconfirmed.place === cursor.place) return { move: unconfirmed.move };
    const result = this.pointAtCursor();
    if (!result.move) return result;
    this.unconfirmed = { ...cursor, move: result.move };
    return {};
  }

  ghost() {
    return this.placer && this.cursor?.part === this.placer.part ? this.placer.over(this.cursor.place) : null;
  }

  /** Whether pointing at this part can lead anywhere, now or after one more pick. */
  uses(part) {
    const isBoard = this.parts.get(part)?.type === "board";
    const comesNext = ({ then }) => then?.part === part || (isBoard && then?.options?.some((option) => option.part === part));
    const routes = [...this.elsewhere, ...this.onward].map(({ target }) => target);
    return [...this.picked, ...this.open, ...routes].some((option) => option.part === part || comesNext(option));
  }

  /** Everything that can be pointed at now. While a box is shown, another first pick starts again. */
  get open() {
    const restarts = this.box ? (this.first.options ?? []) : [];
    return [...this.next, ...this.tiles, ...this.things, ...restarts, ...this.markedElsewhere.map(({ target }) => target)];
  }

  itemMarks(part, item, position) {
    const matches = isItem(part, item, position);
    const chosen = [...this.picked, ...this.marked, ...this.rivals.map(({ target }) => target)].some(matches);
    return { open: this.open.some(matches), chosen, turned: this.picked.some(matches) && this.placer?.orientation.picture };
  }

  boardMarks(part) {
    const cursor = this.cursor?.part === part ? this.cursor.place : null;
    if (this.placer?.part === part) return { cursor, open: this.placer.open(), ghost: this.ghost(), lifted: this.placer.lifts && this.placer.tile.id };
    const here = (options) => options.filter((option) => option.part === part);
    const targets = (routes) => routes.map(({ target }) => target);
    const next = here([...this.next, ...this.things, ...targets([...this.onward, ...this.markedElsewhere])]);
    // A column is marked once, at its top.
    const open = new Set(next.flatMap(({ item, places, laysTile }) => (item || laysTile ? places : places.slice(0, 1))));
    const aimed = next.find(({ places, laysTile }) => !laysTile && places.includes(cursor))?.places;
    const asked = (this.rivals.length || this.unconfirmed) && this.pointedAt?.part === part ? [this.pointedAt.place] : [];
    const chosen = here([...this.picked, ...this.marked]).flatMap(({ places }) => places);
    return { cursor, open: [...open], aimed, chosen: [...chosen, ...asked] };
  }

  /** Moves the cursor to the next place where the move can go on. */
  skip() {
    if (this.placer) {
      this.cursor = { part: this.placer.part, place: this.placer.next(this.ghost()?.held) };
      return;
    }
    const targets = [...this.next, ...this.things, ...[...this.onward, ...this.markedElsewhere].map(({ target }) => target)];
    const places = targets.filter(({ places }) => places.length).map(({ part, places }) => [`${part} ${places[0]}`, { part, place: places[0] }]);
    const stops = [...new Map(places).values()];
    const index = stops.findIndex(({ part, place }) => part === this.cursor?.part && place === this.cursor.place);
    this.cursor = stops[(index + 1) % stops.length] ?? this.cursor;
  }
}
