// A tile in the hand: how it is turned, and where it would land.

import * as shapes from "./shapes.js";

export class Placer {
  constructor(placement, board) {
    Object.assign(this, placement, { board });
    this.fits = placement.moves.map((move) => {
      const cells = move.split(" ").slice(1).map(shapes.cellOf);
      cells.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
      const shape = shapes.normalised(cells);
      const held = cells[shape.indexOf(shapes.handle(shape))];
      return { move, cells, shape, turn: String(shape), held };
    });
    this.cells = shapes.normalised(shapes.cellsOf(placement.tile.shape));
    if (!this.asTurned().length) this.cells = this.fits[0].shape;
  }

  asTurned() {
    const turn = String(this.cells);
    return this.fits.filter((fit) => fit.turn === turn);
  }

  rotate() {
    this.cells = shapes.rotated(this.cells);
  }

  turnOver() {
    if (this.flip) this.cells = shapes.flipped(this.cells);
  }

  /** Every square that it can cover as it is turned now. */
  open() {
    return [...new Set(this.asTurned().flatMap((fit) => fit.cells.map(shapes.squareOf)))];
  }

  /** The tile over a cell: at the nearest fit that covers the cell, or else just as it is held. */
  over(cell) {
    const covering = this.asTurned().filter((fit) => fit.cells.some((c) => !shapes.distance(c, cell)));
    const fit = shapes.nearest(covering, cell, ({ held }) => held);
    if (fit) return { tile: this.tile, cells: fit.cells, move: fit.move, fits: true };
    const [held, size] = [shapes.handle(this.cells), shapes.extent(this.cells)];
    const room = [this.board.width, this.board.height];
    const corner = [0, 1].map((axis) => shapes.clamp(cell[axis] - held[axis], 0, room[axis] - size[axis]));
    const cells = shapes.shifted(this.cells, ...corner);
    const found = this.fits.find((each) => String(each.cells) === String(cells));
    const move = found?.move ?? [this.verb, ...cells.map(shapes.squareOf)].join(" ");
    return { tile: this.tile, cells, move, fits: Boolean(found) };
  }

  /** Turns the tile for the fit after this move, and gives the cell to hold it over. */
  next(move) {
    const index = this.fits.findIndex((fit) => fit.move === move);
    const fit = index < 0 ? (this.asTurned()[0] ?? this.fits[0]) : this.fits[(index + 1) % this.fits.length];
    this.cells = fit.shape;
    return fit.held;
  }
}
