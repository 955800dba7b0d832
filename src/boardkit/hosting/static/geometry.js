// A board as the host describes it: named places, each with a centre and an outline.

const canvas = document.createElement("canvas").getContext("2d");
const FINGER = 27; // how far from an edge or a corner that is on offer a tap still means it

/** The parts of a view's scene that are shown, with what the host has drawn of each part. */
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
    return places.map((place) => `M${this.centre(place)}${this.place_outlines[this.places[place][3]]}`).join("");
  }

  /** From a point to a place, or to the lane along which its stack lies. */
  distance(place, point) {
    const [x, y] = [point[0] - this.places[place][0], point[1] - this.places[place][1]];
    if (!Object.hasOwn(this.lanes, place)) return Math.hypot(x, y);
    const [dx, dy] = this.lanes[place];
    const share = Math.max(0, Math.min(1, (x * dx + y * dy) / (dx * dx + dy * dy)));
    return Math.hypot(x - dx * share, y - dy * share);
  }

  nearest(point, among = this.names) {
    return cheapest(among, (place) => this.distance(place, point));
  }

  /** The place that a point means, or null. Where places are small, one that is `wanted` draws it. */
  placeAt(point, wanted = []) {
    const holds = (place) => canvas.isPointInPath(new Path2D(this.outlines([place])), ...point);
    const offered = this.is_edged && this.nearest(point, wanted);
    if (offered && (holds(offered) || this.distance(offered, point) < FINGER)) return offered;
    const place = this.nearest(point);
    return this.is_edged || this.ground === "none" || holds(place) ? place : null;
  }

  /** The places at these offsets from one, or null if any is off the board. The offsets turn with it. */
  around(place, offsets) {
    const [x, y] = this.centre(place);
    const turned = (offset, degrees) => (degrees ? turned([-offset[1], offset[0]], degrees - 90) : offset);
    const found = offsets.map((offset) => turned(offset, this.rotation)).map(([dx, dy]) => this.byCentre.get(String([x + dx, y + dy])));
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
