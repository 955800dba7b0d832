// Paints a board, with what can be chosen on it.

import { h } from "./dom.js";

const FINGER_PIXELS = 32;

/** `marks` holds lists of places (open, chosen, lit, aimed, fresh), the cursor, a ghost tile and a lifted id. */
export function drawBoard(art, { geometry, backdrop, blocked, pieces, last = [], last_outline }, marks = {}, props = {}) {
  const { open = [], chosen = [], lit = [], aimed = [], fresh = [], cursor, ghost, lifted } = marks;
  const [left, top, width, height] = geometry.bounds;
  const layer = (name, places) => places.length > 0 && h(`path.${name}`, { d: geometry.outlines(places) });
  const [tiles, tokens] = [pieces.filter(({ token }) => !token), pieces.filter(({ token }) => token)];
  // Between edges and corners, tiles are the ground.
  const taken = new Set((geometry.is_edged ? tokens : pieces).flatMap(({ places }) => places));
  const covered = new Set(tiles.flatMap(({ places, hides_floor }) => (hides_floor ? places : [])));
  const hint = (place) => {
    const [cx, cy] = geometry.centre(place);
    return taken.has(place) ? h("circle.ring", { cx, cy, r: 18 }) : h("circle.dot", { cx, cy, r: geometry.is_edged ? 7.5 : 3.5 });
  };
  const drawPiece = ({ id, token, places, title, marks }) => {
    const piece = (key) => h("g.piece", { key, is: { lifted: id && id === lifted } }, h("title", null, title), art.paint(marks));
    if (!token) return piece(`${title} ${places}`);
    return places.map((place) => h("g", { key: `${title} ${place}`, transform: `translate(${geometry.centre(place)})` }, piece()));
  };

  return h(
    "svg.board.picture",
    {
      viewBox: `${left - 1} ${top - 1} ${width + 4} ${height + 4}`,
      style: { "--ratio": width / height, "--width": width },
      "data-ground": geometry.is_edged ? "edged" : geometry.ground,
      ...props,
    },
    cursor && h("title", null, cursor),
    h("g.ground", null, art.paint([...geometry.floor, ...backdrop])),
    h("g.under", null, layer("last", last), layer("fresh", fresh), layer("open", open), layer("aimed", aimed)),
    h("g.ground", null, art.paint(geometry.lines)),
    h(
      "g.names",
      { "aria-hidden": true, "font-size": Math.min(14, 4 + width / 65) },
      geometry.labels.map(([text, x, y]) => h("text", { x, y }, text)),
    ),
    h("g.blocked", null, art.paint(blocked)),
    tiles.map(drawPiece),
    last_outline ? h("path.latest", { d: last_outline }) : layer("latest", fresh.filter((place) => covered.has(place))),
    geometry.is_edged && layer("pointed", aimed),
    tokens.map(drawPiece),
    h("g.hints", null, open.map(hint)),
    layer("chosen", chosen),
    lit.length > 0 && [h("path.unlit", { d: `M${left} ${top}h${width}v${height}H${left}z${geometry.outlines(lit)}` }), layer("lit", lit)],
    ghost && drawGhost(art, geometry, ghost),
    cursor && layer("cursor", [cursor]),
  );
}

function drawGhost(art, geometry, { picture, corner, held, fits }) {
  const outline = art.mark(picture.marks[0]);
  const layers = [h("g.halo", null, outline), art.paint(picture.marks), !fits && h("g.wash", null, outline)];
  return h("g.ghost", { is: { fits }, transform: `rotate(${geometry.rotation} ${geometry.centre(held)}) translate(${corner})` }, layers);
}

/** The place under the pointer, or null. */
export function placeAt(event, board, wanted) {
  const toBoard = event.currentTarget.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  return board.geometry.placeAt([x, y], wanted);
}

/** Whether a finger that meant a place's neighbour could well have hit it. */
export function isSmall(event, { geometry }, place) {
  const centre = geometry.centre(place);
  const neighbour = geometry.nearest(centre, geometry.names.filter((other) => other !== place));
  return Boolean(neighbour) && geometry.distance(neighbour, centre) * event.currentTarget.getScreenCTM().a < FINGER_PIXELS;
}
