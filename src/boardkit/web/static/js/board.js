// Paints a board, with what can be chosen on it.

import { h } from "./dom.js";

/** `marks` holds lists of places (open, chosen, lit, aimed, fresh), the cursor, a ghost tile and a lifted id. */
export function drawBoard(art, { geometry, blocked, pieces }, marks = {}, props = {}) {
  const { open = [], chosen = [], lit = [], aimed = [], fresh = [], cursor, ghost, lifted } = marks;
  const [[width, height], [left, top]] = [geometry.size, geometry.margins];
  const layer = (name, places) => places.length > 0 && h(`path.${name}`, { d: geometry.outlines(places) });
  const taken = new Set(pieces.flatMap(({ places }) => places));
  const hint = (place) => {
    const [cx, cy] = geometry.centre(place);
    return h(taken.has(place) ? "circle.ring" : "circle.dot", { cx, cy, r: taken.has(place) ? 18 : 3.5 });
  };
  const drawPiece = ({ id, token, places, title, marks }) => {
    const piece = (key) => h("g.piece", { key, is: { lifted: id && id === lifted } }, h("title", null, title), art.paint(marks));
    if (!token) return piece(`${title} ${places}`);
    return places.map((place) => h("g", { key: `${title} ${place}`, transform: `translate(${geometry.centre(place)})` }, piece()));
  };

  return h(
    "svg.board.picture",
    {
      viewBox: `${-left} ${-top} ${width + left + 3} ${height + top + 3}`,
      style: { "--ratio": (width + left) / (height + top), "--width": width },
      ...props,
    },
    art.mark(geometry.floor),
    h("g.under", null, layer("fresh", fresh), layer("open", open), layer("aimed", aimed)),
    art.mark(geometry.lines),
    h(
      "g.names",
      { "aria-hidden": true, "font-size": Math.min(14, 4 + width / 65) },
      geometry.labels.map(([text, x, y]) => h("text", { x, y }, text)),
    ),
    h("g.blocked", null, art.paint(blocked)),
    pieces.map(drawPiece),
    layer("latest", pieces.flatMap(({ places, hides_floor }) => (hides_floor ? places.filter((place) => fresh.includes(place)) : []))),
    h("g.hints", null, open.map(hint)),
    layer("chosen", chosen),
    lit.length > 0 && [h("path.unlit", { d: `M0 0h${width}v${height}H0z${geometry.outlines(lit)}` }), layer("lit", lit)],
    ghost && drawGhost(art, ghost),
    cursor && layer("cursor", [cursor]),
  );
}

function drawGhost(art, { picture, corner, fits }) {
  const outline = art.mark(picture.marks[0]);
  const layers = [h("g.halo", null, outline), art.paint(picture.marks), !fits && h("g.wash", null, outline)];
  return h("g.ghost", { is: { fits }, transform: `translate(${corner})` }, layers);
}

/** The place under the pointer, or null. */
export function placeAt(event, board) {
  const toBoard = event.currentTarget.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  return board.geometry.placeAt([x, y]);
}
