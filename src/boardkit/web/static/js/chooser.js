// Builds one of an update's legal moves from the things that a player points at.

import { Placer } from "./placer.js";
import { cellOf, squareOf } from "./shapes.js";

export const verbOf = (move) => move.split(" ")[0];
const same = (a, b) => a.part === b.part && a.item === b.item && String(a.squares) === String(b.squares);
const wordOf = ({ item, squares }) => item ?? (squares.length > 1 ? squares[0][0] : squares[0]);

/** Its `point` methods give {move} to play, {ask} for a move to have explained, {say}, or {}. */
export class Chooser {
  constructor({ view, choices, placements }, rules) {
    this.parts = new Map(view.scene.map((part) => [part.id, part]));
    this.rules = rules;
    this.bare = choices.filter(({ picks }) => !picks.length).map(({ move }) => move);
    this.placements = placements.filter(({ part }) => this.parts.has(part));
    // Moves whose board the scene doesn't show can still be played from buttons.
    this.unshown = placements.filter(({ part }) => !this.parts.has(part)).flatMap(({ moves }) => moves);
    this.choices = choices
      .filter(({ picks }) => picks.length)
      .flatMap(({ move, picks }) =>
        (rules.get(verbOf(move)).unordered ? [picks, [...picks].reverse()] : [picks]).map((order) => ({ move, picks: order })),
      );
    const verbs = [...this.choices.map(({ move }) => verbOf(move)), ...this.placements.map(({ verb }) => verb)];
    this.verbs = [...new Set(verbs)];
    this.cursor = null; // {part, cell}
    this.start(this.verbs[0]);
  }

  start(verb) {
    this.verb = verb;
    this.picked = [];
    this.tiles = this.placements.filter((placement) => placement.verb === verb);
    this.placer = null;
    if (this.tiles.length === 1) this.hold(this.tiles[0]);
    const [first, ...others] = this.next();
    if (first?.item && !others.length && this.left()[0].picks.length > 1) this.picked = [first];
  }

  hold(placement) {
    this.placer = new Placer(placement, this.parts.get(placement.part));
  }

  left(picked = this.picked) {
    return this.choices.filter(
      ({ move, picks }) => verbOf(move) === this.verb && picked.every((pick, index) => same(pick, picks[index])),
    );
  }

  /** The different things that could be picked next. */
  next(picked = this.picked) {
    const picks = this.left(picked).map((choice) => choice.picks[picked.length]);
    return [...new Map(picks.map((pick) => [JSON.stringify(pick), pick])).values()];
  }

  /** What could be picked next that is nowhere on the table, each with a word for its button. */
  offTable() {
    return this.next()
      .filter(({ part }) => !this.parts.has(part))
      .map((pick) => ({ pick, word: wordOf(pick) }));
  }

  /** The tiles to choose from that no row shows. */
  looseTiles() {
    const shown = new Set([...this.parts.values()].flatMap((part) => part.items ?? []).map(({ id }) => id));
    return this.tiles.filter(({ tile }) => !shown.has(tile.id));
  }

  pick(pick) {
    const picked = [...this.picked, pick];
    const whole = this.left(picked).find(({ picks }) => picks.length === picked.length);
    if (!whole) this.picked = picked;
    return whole ? { move: whole.move } : {};
  }

  point(matches, word) {
    const next = this.next().find(matches);
    if (next) return this.pick(next);
    const again = this.picked.findIndex(matches);
    const first = this.next([]).find(matches);
    if (again >= 0) {
      this.picked = this.picked.slice(0, again);
      return {};
    }
    const isLast = this.left()[0]?.picks.length === this.picked.length + 1;
    const unordered = this.rules.get(this.verb)?.unordered;
    if (first && !unordered) {
      this.picked = [];
      return this.pick(first);
    }
    if (word && isLast) return { ask: [this.verb, ...this.picked.map(wordOf), word].join(" ") };
    return this.verb ? { say: "That can't be chosen now. Choose one of the marked things." } : {};
  }

  pointAtItem(part, id) {
    const placement = this.tileFor(part, id);
    if (placement && this.placer?.tile.id === id) this.placer.rotate();
    else if (placement) this.hold(placement);
    else if (this.tiles.length) return { say: `${id} can't be laid anywhere now.` };
    else return this.point((pick) => pick.part === part && pick.item === id, this.next()[0]?.item && id);
    return {};
  }

  pointAtCursor() {
    const { part, cell } = this.cursor;
    const ghost = this.ghost();
    if (ghost) return ghost.fits ? { move: ghost.move } : { ask: ghost.move };
    if (this.tiles.length) return { say: "Choose a tile first." };
    const square = squareOf(cell);
    const like = this.next().find((pick) => pick.part === part);
    const piece = this.parts.get(part).pieces.findLast(({ id, squares }) => id && squares.includes(square));
    const word = like && (like.item ? piece?.id : like.squares.length > 1 ? square[0] : square);
    return this.point((pick) => this.squaresOf(pick, part).includes(square), word);
  }

  tileFor(part, id) {
    const item = this.parts.get(part).items?.find((each) => each.id === id);
    return this.tiles.find(({ tile }) => tile.id === id && String(tile.looks) === String(item?.looks));
  }

  squaresOf(pick, part) {
    if (pick.part !== part) return [];
    if (!pick.item) return pick.squares;
    return (this.parts.get(part).pieces ?? []).filter(({ id }) => id === pick.item).flatMap(({ squares }) => squares);
  }

  ghost() {
    return this.placer && this.cursor?.part === this.placer.part ? this.placer.over(this.cursor.cell) : null;
  }

  /** Whether pointing at this part can lead anywhere. */
  uses(part) {
    const { items = [] } = this.parts.get(part);
    return (
      this.tiles.some((placement) => placement.part === part) ||
      items.some(({ id }) => this.tileFor(part, id)) ||
      [...this.picked, ...this.next()].some((pick) => pick.part === part)
    );
  }

  itemMarks(part, id) {
    const matches = (pick) => pick.part === part && pick.item === id;
    const isTile = Boolean(this.tileFor(part, id));
    const isHeld = isTile && this.placer?.tile.id === id;
    return {
      open: isTile || this.next().some(matches),
      chosen: isHeld || this.picked.some(matches),
      cells: isHeld ? this.placer.cells : undefined,
    };
  }

  boardMarks(part) {
    const cursor = this.cursor?.part === part ? this.cursor.cell : null;
    if (this.placer?.part === part) {
      return { cursor, open: this.placer.open(), ghost: cursor && this.ghost(), lifted: this.placer.tile.id };
    }
    const next = this.next().filter((pick) => pick.part === part);
    const aimed = next.map((pick) => this.squaresOf(pick, part)).find((all) => cursor && all.includes(squareOf(cursor)));
    // A column is marked once, at its top.
    const open = next.flatMap((pick) => (pick.item ? this.squaresOf(pick, part) : pick.squares.slice(0, 1)));
    return { cursor, open, aimed, chosen: this.picked.flatMap((pick) => this.squaresOf(pick, part)) };
  }

  /** Moves the cursor to the next place where the move can go on, from all that there are. */
  skip() {
    if (this.placer) {
      this.cursor = { part: this.placer.part, cell: this.placer.next(this.ghost()?.move) };
      return;
    }
    const places = this.next().flatMap(({ part, ...pick }) =>
      (this.parts.has(part) ? this.squaresOf({ part, ...pick }, part) : [])
        .slice(0, 1)
        .map((square) => ({ part, cell: cellOf(square) })),
    );
    const index = places.findIndex((place) => JSON.stringify(place) === JSON.stringify(this.cursor));
    this.cursor = places[(index + 1) % places.length] ?? this.cursor;
  }
}
