// Walks the server's tree of moves as a player points at things. Each stage offers options, a box for a
// number, steppers for a bundle, several things to mark, or a tile to lay.

import { partsOf } from "./geometry.js";
import { NumberBox } from "./numberbox.js";
import { Placer } from "./placer.js";
import { Steppers } from "./steppers.js";
import { t } from "./words.js";

const BLANK = "\0"; // stands for a number or a bundle in the text of the stages that follow it

export const verbOf = (move) => move.split(" ")[0];

/** Only things to mark have a position, which tells equal ones apart. */
const isItem = (part, item, position) => (option) => option.part === part && option.item === item && (option.position ?? position) === position;

/** Its `point` methods give {move} to play, {ask} for a move to have explained, {say}, or {}. */
export class Chooser {
  constructor({ view, display }) {
    this.scene = partsOf(view.scene, display);
    this.parts = new Map(this.scene.map((part) => [part.id, part]));
    this.out = display.out;
    this.result = display.result;
    this.bare = display.verbs.flatMap(({ move }) => move ?? []);
    this.firstStages = new Map(display.verbs.filter(({ then }) => then).map(({ word, then }) => [word, then]));
    this.verbs = [...this.firstStages.keys()];
    this.cursor = null; // {part, place}
    this.start(this.verbs[0]);
  }

  start(verb) {
    this.verb = verb;
    this.first = this.firstStages.get(verb) ?? { options: [] };
    this.setPicked([]);
  }

  setPicked(options) {
    this.picked = options;
    while (this.stage.is_forced) this.picked.push(this.next[0]);
    this.placer = this.stage.tile ? new Placer(this.stage, this.parts.get(this.stage.part).geometry) : null;
    this.box = this.stage.spans ? new NumberBox(this.stage) : null;
    this.steppers = this.stage.allowances ? new Steppers(this.stage) : null;
    this.marked = new Set();
    this.candidates = []; // the different things that the last click could have meant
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
    if (this.marked.size === this.stage.most) return { say: t("You can mark only {n}. Unmark one first.", { n: this.stage.most }) };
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
    if (this.marked.size < stage.least) return { say: t("Mark {how_many} before you confirm.", { how_many: stage.allowed }) };
    return { move: [this.filled(stage.so_far), ...[...this.marked].map(({ word }) => word)].join(" ") };
  }

  /** Dice to keep and a score to take are both in plain view, so pointing at either chooses its verb. */
  get elsewhere() {
    const stages = [...this.firstStages];
    if (!stages.some(([, { things }]) => things)) return [];
    const offered = ([verb, stage]) => (stage.things ?? stage.options ?? []).map((option) => ({ ...option, verb }));
    return stages.filter(([verb]) => verb !== this.verb).flatMap(offered).filter(({ part }) => part !== null);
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

  /** `words` has what the thing pointed at would be called, by each kind of word that could name it. */
  point(matches, words) {
    const found = [...this.things, ...this.next].filter(matches);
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
    const other = this.elsewhere.find(matches);
    if (other) {
      this.start(other.verb);
      return this.point(matches, words);
    }
    const word = words[this.stage.last_word];
    if (word) return { ask: `${this.filled(this.stage.so_far)} ${word}` };
    if (this.tiles.length) return { say: t("That tile can't be laid anywhere now.") };
    return { say: t("That can't be chosen now. Choose one of the highlighted things.") };
  }

  pointAtItem(part, item, position) {
    return this.point(isItem(part, item, position), { item });
  }

  pointAtCursor() {
    const { part, place } = this.cursor;
    const ghost = this.ghost();
    if (ghost) return ghost.fits ? { move: ghost.move } : { ask: ghost.move };
    if (this.tiles.length) return { say: t("Choose a tile first.") };
    if (!this.open.concat(this.picked).some((option) => option.part === part)) {
      const names = this.next.map(({ title }) => title).join(", ");
      return { say: t("First choose one of these: {names}.", { names }) };
    }
    const { pieces, geometry } = this.parts.get(part);
    const item = pieces.findLast(({ id, places }) => id && places.includes(place))?.id;
    const words = this.next.some((option) => option.part === part) ? { item, place, column: geometry.columnOf(place) } : {};
    return this.point((option) => option.part === part && option.places.includes(place), words);
  }

  ghost() {
    return this.placer && this.cursor?.part === this.placer.part ? this.placer.over(this.cursor.place) : null;
  }

  /** Whether pointing at this part can lead anywhere, now or after one more pick. */
  uses(part) {
    const isBoard = this.parts.get(part)?.type === "board";
    const comesNext = ({ then }) => then?.part === part || (isBoard && then?.options?.some((option) => option.part === part));
    return [...this.picked, ...this.open].some((option) => option.part === part || comesNext(option));
  }

  /** Everything that can be pointed at now. While a box is shown, another first pick starts again. */
  get open() {
    const restarts = this.box ? (this.first.options ?? []) : [];
    return [...this.next, ...this.tiles, ...this.things, ...restarts, ...this.elsewhere];
  }

  itemMarks(part, item, position) {
    const matches = isItem(part, item, position);
    const chosen = [...this.picked, ...this.marked].some(matches);
    return { open: this.open.some(matches), chosen, turned: chosen && this.placer?.orientation.picture };
  }

  boardMarks(part) {
    const cursor = this.cursor?.part === part ? this.cursor.place : null;
    if (this.placer?.part === part) return { cursor, open: this.placer.open(), ghost: this.ghost(), lifted: this.placer.lifts && this.placer.tile.id };
    const [next, picked] = [[...this.next, ...this.things], [...this.picked, ...this.marked]].map((options) => options.filter((option) => option.part === part));
    // A column is marked once, at its top.
    const open = next.flatMap(({ item, places }) => (item ? places : places.slice(0, 1)));
    const aimed = next.find(({ places }) => places.includes(cursor))?.places;
    return { cursor, open, aimed, chosen: picked.flatMap(({ places }) => places) };
  }

  /** Moves the cursor to the next place where the move can go on. */
  skip() {
    if (this.placer) {
      this.cursor = { part: this.placer.part, place: this.placer.next(this.ghost()?.held) };
      return;
    }
    const stops = [...this.next, ...this.things].filter(({ places }) => places.length).map(({ part, places }) => ({ part, place: places[0] }));
    const index = stops.findIndex(({ part, place }) => part === this.cursor?.part && place === this.cursor.place);
    this.cursor = stops[(index + 1) % stops.length] ?? this.cursor;
  }
}
