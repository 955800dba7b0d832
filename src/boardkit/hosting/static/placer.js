// A tile in the hand: how it is turned, and where it would land.

export class Placer {
  constructor(stage, geometry) {
    Object.assign(this, stage, { geometry });
    this.orientation = this.orientations[this.first];
  }

  rotate() {
    this.orientation = this.orientations[this.orientation.rotated];
  }

  turnOver() {
    this.orientation = this.orientations[this.orientation.flipped];
  }

  /** The places that it covers when held over one, or null if it would overhang. */
  covers(place) {
    return this.geometry.around(place, this.orientation.offsets);
  }

  /** Every place that it can cover as it is turned now. */
  open() {
    return [...new Set(this.orientation.fits.flatMap((place) => this.covers(place)))];
  }

  /** The tile at the nearest fit that covers a place, or else as near as it stays on the board. */
  over(place) {
    const { geometry, orientation: { fits, handle, picture, turn } } = this;
    const covering = fits.filter((fit) => this.covers(fit).includes(place));
    const held = geometry.nearest(geometry.centre(place), covering.length ? covering : geometry.names.filter((each) => this.covers(each)));
    const corner = geometry.centre(held).map((value, axis) => value - handle[axis]);
    const places = this.covers(held);
    return { picture, corner, held, places, move: [this.so_far, ...places, ...turn].join(" "), fits: fits.includes(held) };
  }

  /** Turns the tile for the fit after the one held over this place, and gives that fit's place. */
  next(held) {
    const all = this.orientations.flatMap((orientation) => orientation.fits.map((place) => ({ orientation, place })));
    const asTurned = ({ orientation }) => orientation === this.orientation;
    const index = all.findIndex((fit) => asTurned(fit) && fit.place === held);
    const fit = index < 0 ? (all.find(asTurned) ?? all[0]) : all[(index + 1) % all.length];
    this.orientation = fit.orientation;
    return fit.place;
  }
}
