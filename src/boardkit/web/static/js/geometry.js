// A board as the server describes it: named places, each with a centre and an outline.

const canvas = document.createElement("canvas").getContext("2d");

/** The parts of a view's scene that are shown, with what the server has drawn of each part. */
export function partsOf(scene, { parts, geometries }) {
  const shared = geometries.map((each) => new Geometry(each));
  return scene.map((part, index) => ({ ...part, ...parts[index], geometry: shared[parts[index].geometry] })).filter(({ drawn }) => drawn !== false);
}

function cheapest(things, cost) {
  let [best, least] = [undefined, Infinity];
  for (const thing of things) {
    if (cost(thing) < least) [best, least] = [thing, cost(thing)];
  }
  return best;
}

class Geometry {
  constructor(described) {
    Object.assign(this, described);
    this.names = Object.keys(this.places);
    this.byCentre = new Map(this.names.map((place) => [String(this.centre(place)), place]));
  }

  centre(place) {
    return this.places[place].slice(0, 2);
  }

  columnOf(place) {
    return this.places[place][2];
  }

  /** Path data for the outline of each of these places. */
  outlines(places) {
    return places.map((place) => `M${this.centre(place)}${this.outline}`).join("");
  }

  nearest([x, y], among = this.names) {
    return cheapest(among, (place) => Math.hypot(this.places[place][0] - x, this.places[place][1] - y));
  }

  /** The place whose outline holds a point, or null. */
  placeAt(point) {
    const place = this.nearest(point);
    return canvas.isPointInPath(new Path2D(this.outlines([place])), ...point) ? place : null;
  }

  /** The places at these offsets from one, or null if any is off the board. */
  around(place, offsets) {
    const [x, y] = this.centre(place);
    const found = offsets.map(([dx, dy]) => this.byCentre.get(String([x + dx, y + dy])));
    return found.every(Boolean) ? found : null;
  }

  /** Where an arrow key leads: the nearest place that way, preferring one straight ahead. */
  toward(place, [across, down]) {
    const [left, top] = this.centre(place);
    const cost = (other) => {
      const [x, y] = [this.places[other][0] - left, this.places[other][1] - top];
      const ahead = x * across + y * down;
      return ahead > 0 ? ahead + 3 * Math.abs(x * down + y * across) : Infinity;
    };
    return cheapest(this.names, cost) ?? place;
  }
}
