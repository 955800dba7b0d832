// Squares and shapes. A cell is [x, y], and a square is its name, from a1 at the top left.

export const cellOf = (square) => [square.charCodeAt(0) - 97, Number(square.slice(1)) - 1];
export const squareOf = ([x, y]) => String.fromCharCode(97 + x) + (y + 1);
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
export const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);
export const shifted = (cells, dx, dy) => cells.map(([x, y]) => [x + dx, y + dy]);
export const extent = (cells) => [0, 1].map((axis) => Math.max(...cells.map((c) => c[axis])) + 1);
export const rotated = (cells) => normalised(cells.map(([x, y]) => [-y, x]));
export const flipped = (cells) => normalised(cells.map(([x, y]) => [-x, y]));

export function cellsOf(rows) {
  return rows.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "." ? [] : [[x, y]])));
}

/** Moved to the top left, in reading order, so that equal shapes have equal text. */
export function normalised(cells) {
  const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return shifted(cells, -left, -top).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
}

/** The cell by which a shape is held: the one nearest its middle. */
export function handle(cells) {
  const middle = [0, 1].map((axis) => cells.reduce((sum, c) => sum + c[axis], 0) / cells.length);
  return nearest(cells, middle, (cell) => cell);
}

export function nearest(things, cell, place) {
  const closer = (a, b) => (distance(place(b), cell) < distance(place(a), cell) - 1e-9 ? b : a);
  return things.length ? things.reduce(closer) : null;
}
