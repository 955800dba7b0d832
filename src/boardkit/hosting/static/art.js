// Paints the host's pictures. A picture is a list of marks, each a kind and then its fields.

import { h } from "./dom.js";

const STAMP_BOX = 24;

export class Art {
  /** From a game's description, or a preview. */
  constructor({ looks, discs = {} }) {
    const images = new Map(looks.map(({ name, image }) => [name, image]));
    this.looks = new Map(looks.map((look) => [look.name, { ...look, image: images.get(look.image_of || look.name) }]));
    this.discs = discs;
  }

  mark([kind, ...fields]) {
    return MARKS[kind].call(this, ...fields);
  }

  paint(marks) {
    return marks.map((mark) => this.mark(mark));
  }

  picture({ kind, width, height, marks }) {
    const props = { viewBox: `0 0 ${width} ${height}`, style: { "--width": width }, "aria-hidden": true };
    return h(`svg.${kind.replace(" ", ".")}.picture`, props, this.paint(marks));
  }

  /** One of the game's looks as a token. */
  disc(name) {
    return Object.hasOwn(this.discs, name) ? this.picture(this.discs[name]) : h("span.disc");
  }
}

const MARKS = {
  path: (d, fill, stroke, width, transform) => h("path", { d, fill, stroke, "stroke-width": width, transform }),
  disc: (cx, cy, r, fill, stroke) => h("circle", { cx, cy, r, fill, stroke }),
  words(text, x, y, size, fill, tooltip, isBold, textLength) {
    const held = textLength && { textLength, lengthAdjust: "spacingAndGlyphs" };
    return h("text.words", { x, y, fill, "font-size": size, is: { light: !isBold }, ...held }, text);
  },
  photo({ look }, x, y, width, height, fills, transform) {
    return h("image", { href: this.looks.get(look).image, x, y, width, height, transform, preserveAspectRatio: fills && "none" });
  },
  stamp({ look, art, symbol }, points, size, fill, stroke) {
    const { image, art: ownArt } = this.looks.get(look) ?? {};
    const drawn = image ? h("image", { href: image, width: STAMP_BOX, height: STAMP_BOX }) : h("path", { d: art ?? ownArt });
    const emblem = symbol ? this.mark(symbol) : drawn;
    const transform = ([x, y]) => `translate(${x - size / 2} ${y - size / 2}) scale(${size / STAMP_BOX})`;
    return points.map((point) => h("g", { fill, stroke, is: { outlined: stroke }, transform: transform(point) }, emblem));
  },
};
