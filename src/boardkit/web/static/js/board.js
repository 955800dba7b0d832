// Draws a board, with what can be chosen on it.

import { CELL, middle, slab } from "./art.js";
import { h } from "./dom.js";
import { cellOf, squareOf } from "./shapes.js";

const MARGIN = 15;
const boxes = (cells) => cells.map(([x, y]) => `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h${-CELL}z`).join("");
const STONE = "m-14 11l2-13l8-9l12 2l6 10l-1 10z";

/** `marks` holds lists of squares (open, chosen, lit, aimed, fresh), the cursor, a ghost tile and a lifted id. */
export function drawBoard(art, board, marks = {}, props = {}) {
  const { open = [], chosen = [], lit = [], aimed = [], fresh = [], cursor, ghost, lifted } = marks;
  const [width, height] = [board.width * CELL, board.height * CELL];
  const columns = [...Array(board.width).keys()];
  const rows = [...Array(board.height).keys()];
  const lines = [
    ...columns.slice(1).map((x) => `M${x * CELL} 0v${height}`),
    ...rows.slice(1).map((y) => `M0 ${y * CELL}h${width}`),
  ];
  const tiles = board.pieces.filter((piece) => !piece.token && piece.squares.length);
  const tokens = board.pieces
    .filter((piece) => piece.token)
    .flatMap(({ look, squares }) => squares.map((square) => ({ look, square })));
  const covered = new Set(tokens.map(({ square }) => String(cellOf(square))));
  const layer = (name, squares) => squares.length > 0 && h(`path.${name}`, { d: boxes(squares.map(cellOf)) });
  const taken = new Set(board.pieces.flatMap((piece) => piece.squares));
  const ring = (square) => {
    const [cx, cy] = middle(cellOf(square));
    return h(taken.has(square) ? "circle.ring" : "circle.dot", { cx, cy, r: taken.has(square) ? 17 : 3.5 });
  };

  return h(
    "svg.board",
    {
      viewBox: `${-MARGIN} ${-MARGIN} ${width + MARGIN + 3} ${height + MARGIN + 3}`,
      style: { "--ratio": (width + MARGIN) / (height + MARGIN), "--columns": board.width },
      ...props,
    },
    h("rect.ground", { width, height, rx: 4 }),
    h("g.under", null, layer("fresh", fresh), layer("open", open), layer("aimed", aimed)),
    h("path.lines", { d: lines.join("") }),
    h(
      "g.names",
      { "aria-hidden": true, "font-size": Math.min(13, 4 + board.width * 0.6) },
      columns.map((x) => h("text", { x: (x + 0.5) * CELL, y: -7.5 }, squareOf([x, 0])[0])),
      rows.map((y) => h("text", { x: -8, y: (y + 0.5) * CELL }, y + 1)),
    ),
    h("path.stones", { d: board.blocked.map((square) => `M${middle(cellOf(square))}${STONE}`).join("") }),
    tiles.map(({ look, squares, icon, id }) =>
      h(
        "g.piece",
        { key: `${look} ${squares}`, is: { lifted: id && id === lifted } },
        h("title", null, [look, id, icon && `(${icon})`].join(" ")),
        art.tile(look, squares.map(cellOf), icon, covered),
      ),
    ),
    tokens.map(({ look, square }) =>
      h(
        "g.piece",
        { key: `token ${look} ${square}` },
        h("title", null, `${look} on ${square}`),
        art.token(look, middle(cellOf(square)), CELL * 0.78),
      ),
    ),
    h("g.hints", null, open.map(ring)),
    layer("chosen", chosen),
    lit.length > 0 && [
      h("path.unlit", { d: `M0 0h${width}v${height}H0z${boxes(lit.map(cellOf))}` }),
      layer("lit", lit),
    ],
    ghost &&
      h(
        "g.ghost",
        { is: { fits: ghost.fits } },
        h("path.slab.halo", { d: slab(ghost.cells) }),
        art.tile(ghost.tile.looks[0], ghost.cells, ghost.tile.icon),
        !ghost.fits && h("path.slab.wash", { d: slab(ghost.cells) }),
      ),
    cursor && h("rect.cursor", { x: cursor[0] * CELL + 1, y: cursor[1] * CELL + 1, width: CELL - 2, height: CELL - 2, rx: 6 }),
  );
}

/** The cell under the pointer, or null. */
export function cellAt(event, board) {
  const toBoard = event.currentTarget.getScreenCTM().inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  const cell = [Math.floor(x / CELL), Math.floor(y / CELL)];
  return cell[0] >= 0 && cell[1] >= 0 && cell[0] < board.width && cell[1] < board.height ? cell : null;
}
