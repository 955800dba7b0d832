// Draws looks: as tiles, as tokens and on cards.

import { h } from "./dom.js";
import { cellsOf, extent } from "./shapes.js";

export const CELL = 40;
const CARD = [84, 112];

const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
const shade = (colour, to, share) =>
  `rgb(${channels(colour).map((channel) => Math.round(channel + (to - channel) * share))})`;
const edge = (colour) => shade(colour, 0, 0.35);

function brightness(colour) {
  const [red, green, blue] = channels(colour);
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

const inkOn = (colour) => (brightness(colour) > 155 ? shade(colour, 0, 0.75) : "#fff");
const motifOn = (colour) => (brightness(colour) > 135 ? shade(colour, 0, 0.42) : shade(colour, 255, 0.55));
const onPaper = (colour) => (brightness(colour) > 175 ? edge(colour) : colour);
export const middle = ([x, y]) => [(x + 0.5) * CELL, (y + 0.5) * CELL];

/** Path data for some cells as one slab. A round-joined stroke then softens its corners. */
export function slab(cells, inset = 6.5) {
  const all = new Set(cells.map(String));
  const has = (x, y) => all.has(`${x},${y}`);
  const side = CELL - 2 * inset;
  const box = (x, y, w, d) => `M${x * CELL + inset} ${y * CELL + inset}h${w}v${d}h${-w}z`;
  const boxes = cells.map(([x, y]) => {
    const [across, down] = [has(x + 1, y), has(x, y + 1)].map((more) => side + CELL * more);
    return has(x + 1, y + 1) && has(x + 1, y) && has(x, y + 1)
      ? box(x, y, across, down)
      : box(x, y, across, side) + box(x, y, side, down);
  });
  return boxes.join("");
}

export class Art {
  constructor(looks) {
    this.looks = new Map(looks.map((look) => [look.name, look]));
  }

  look(name) {
    if (this.looks.has(name)) return this.looks.get(name);
    const letters = [...name];
    const number = letters.reduce((sum, letter) => sum * 31 + letter.codePointAt(0), 7) % 6;
    const colour = ["#d1495b", "#2e86ab", "#e9a820", "#3f9b54", "#8d5bb5", "#e2733a"][number];
    return { name, colour: colour ?? "#8a6d4b", symbol: letters[0] ?? "", art: "" };
  }

  /** A look's silhouette, or else its symbol. */
  stamp(look, [x, y], size, fill) {
    if (!look.art) {
      const tall = size * Math.min(0.85, 1.3 / [...look.symbol].length);
      return h("text.symbol", { x, y, fill, "font-size": tall }, look.symbol);
    }
    const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`;
    return h("path", { d: look.art, fill, "fill-rule": "evenodd", transform });
  }

  token(name, [x, y], size) {
    const look = this.look(name);
    const { colour } = look;
    return [
      h("circle", { cx: x, cy: y + size * 0.05, r: size / 2, fill: edge(colour) }),
      h("circle", { cx: x, cy: y, r: size / 2, fill: colour, stroke: edge(colour), "stroke-width": size / 40 }),
      this.stamp(look, [x, y], size * 0.7, inkOn(colour)),
    ];
  }

  /** One slab, with a motif on each square and its icon on one that no token covers. */
  tile(name, cells, icon = "", covered = new Set()) {
    const look = this.look(name);
    const d = slab(cells);
    const clear = cells.filter((cell) => !covered.has(String(cell))).map(middle);
    const spot = icon && clear.shift();
    return [
      h("path.slab", { d, fill: edge(look.colour), stroke: edge(look.colour), "stroke-width": 11 }),
      h("path.slab", { d, fill: look.colour, stroke: look.colour, "stroke-width": 8.5 }),
      clear.map((point) => this.stamp(look, point, CELL * (look.art ? 0.7 : 0.5), motifOn(look.colour))),
      spot && this.badge(icon, spot, CELL * 0.74),
    ];
  }

  badge(name, [cx, cy], size) {
    const look = this.look(name);
    const disc = h("circle", { cx, cy, r: size / 2, fill: "#fff" });
    return [disc, this.stamp(look, [cx, cy], size * 0.74, onPaper(look.colour))];
  }

  /** A card that shows these looks, or its back if there are none. */
  card(names, icon = "") {
    const [width, height] = CARD;
    const blank = h(names.length ? "rect.face" : "rect.back", { x: 1, y: 1, width: width - 2, height: height - 2, rx: 9 });
    const hasWords = names.length <= 6 && names.some((name) => !this.look(name).art);
    const columns = names.length <= 2 || hasWords ? 1 : Math.ceil(Math.sqrt(names.length * 0.75));
    const rows = Math.ceil(names.length / columns);
    const across = (width - 8) / columns;
    const down = Math.min((height - 12) / rows, across * 1.2);
    const pictures = names.map((name, index) => {
      const row = Math.floor(index / columns);
      const inRow = Math.min(columns, names.length - row * columns);
      const x = width / 2 + ((index % columns) - (inRow - 1) / 2) * across;
      const y = height / 2 + (row - (rows - 1) / 2) * down;
      const look = this.look(name);
      const fill = onPaper(look.colour);
      if (look.art || !hasWords || name.startsWith("seat-")) return this.stamp(look, [x, y], Math.min(across, down) * 0.94, fill);
      const size = Math.min(down * 0.66, (across * 1.35) / [...name].length);
      return h("text.symbol", { x, y, fill, "font-size": size }, name);
    });
    const pattern = h("path.pattern", { d: "M9 9h66v94H9zM42 26l20 30-20 30-20-30zM42 42l9 14-9 14-9-14z" });
    const marks = [names.length ? pictures : pattern, icon && this.badge(icon, [15, 15], 20)];
    return h("svg.card", { viewBox: `0 0 ${CARD}`, "aria-hidden": true }, blank, marks);
  }

  disc(name) {
    return h("svg.disc", { viewBox: "0 0 40 40", "aria-hidden": true }, this.token(name, [20, 19], 36));
  }

  /** An item of a scene. A tile may be drawn as it has been turned. */
  item({ looks, shape, icon, token }, cells = shape && cellsOf(shape)) {
    if (!cells) return token ? this.disc(looks[0] ?? "") : this.card(looks, icon);
    const [wide, tall] = extent(cells);
    const props = { viewBox: `0 0 ${wide * CELL} ${tall * CELL}`, style: { "--wide": wide, "--tall": tall } };
    return h("svg.shape", { ...props, "aria-hidden": true }, this.tile(looks[0] ?? "", cells, icon));
  }
}
