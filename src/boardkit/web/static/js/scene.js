// Lays out a view's parts, and lets the player point at them.

import { cellAt, drawBoard } from "./board.js";
import { h } from "./dom.js";
import { focusBoard, raceButtons, soleMove } from "./keys.js";
import { squareOf } from "./shapes.js";
import { sentences } from "./sidebar.js";

export function drawScene(page) {
  const { view } = page;
  if (page.curtain) {
    const show = h("button.primary", { onclick: () => page.change({ curtain: false }) }, "Show my side");
    return h("div.curtain.panel", null, h("h2", null, `Pass the screen to ${page.nameOf(view.seat)}`), show);
  }
  const at = (seat) => view.scene.filter((part) => part.seat === seat && part.type !== "note");
  const hasBoard = (seat) => at(seat).some(({ type }) => type === "board");
  const seats = [...Array(view.players).keys()];
  // The board that matters most takes the stage: the table's, or else this seat's own.
  const own = view.seat ?? 0;
  const staged = [null, own].find(hasBoard);
  const place = (seat) => drawPlace(page, seat, at(seat));
  if (staged === undefined) {
    const style = { "--seats": seats.length, "--pairs": Math.ceil(seats.length / 2) };
    const places = h("div.places", { style, is: { crowd: seats.length > 4 } }, seats.map(place));
    return h("div.scene.circle", null, drawNotes(view), place(null), places, drawShout(page));
  }
  const others = [...seats.slice(own), ...seats.slice(0, own)].filter((seat) => seat !== staged);
  return h(
    "div.scene.staged",
    { is: { shared: staged === null } },
    h("div.stage", null, place(staged)),
    staged !== null && place(null),
    h("div.places", null, others.map(place)),
  );
}

/** A game that declares no scene has only notes, one for each field. */
export const isAllNotes = (view) => view.scene.every(({ type }) => type === "note");

function drawNotes(view) {
  const notes = view.scene.filter(({ seat, text }) => seat === null && text);
  return isAllNotes(view) && notes.length > 0 && h("div.notes.panel", null, notes.map(({ text }) => h("p", null, text)));
}

/** How a race came out, where everyone is looking. */
function drawShout(page) {
  const last = page.mine.events.at(-1);
  const wasRace = last?.kind === "move" && page.isRaced(last.move) && !page.isFinished;
  return wasRace && h("p.shout", { key: last.revision, "aria-hidden": true }, sentences(page).at(-1));
}

function drawPlace(page, seat, parts) {
  const drawn = parts.map((part) => PARTS[part.type]?.(page, part));
  if (seat === null) {
    return drawn.some(Boolean) && h("section.middle", { key: "middle", "aria-label": "The middle of the table" }, drawn);
  }
  const { view, art } = page;
  const { name, bot } = page.table.seats[seat];
  const isOut = view.out.includes(seat) && !view.is_over;
  const isAway = !bot && !page.mine.present.includes(seat) && !page.isFinished;
  const isYou = page.held.length === 1 && seat === view.seat;
  const tags = [isYou && "you", bot && "bot", isAway && "away", isOut && "out", view.winners.includes(seat) && "winner"];
  const notes = view.scene.filter((part) => part.seat === seat && part.text);
  return h(
    "section.place.panel",
    {
      key: seat,
      is: { turn: view.turn === seat, out: isOut, won: view.winners.includes(seat) },
      style: { "--seat": art.look(`seat-${seat}`).colour },
      "aria-label": name,
      "data-seat": seat,
    },
    h(
      "header",
      null,
      art.disc(`seat-${seat}`),
      h("h2", null, h("bdi", null, name)),
      tags.map((tag) => tag && h("span.tag", { key: tag, is: { gold: tag === "winner", you: tag === "you" } }, tag)),
      h("strong.score", { key: view.scores[seat], title: "Score" }, view.scores[seat]),
    ),
    drawn.some(Boolean) && h("div.parts", null, drawn),
    notes.map(({ text }) => h("p.faint", null, text)),
  );
}

const caption = (text) => text && h("span.caption", null, text);
const describe = ({ id, looks, icon }) =>
  looks.length ? [...new Set([id, ...looks, icon])].filter(Boolean).join(", ") : "face down";

export function drawItem(page, item, { open, chosen, cells }, onclick, key = item.id) {
  const label = describe(item);
  const props = { key, title: label, "aria-label": label, is: { open, chosen } };
  // A card or token is captioned, unless its picture says all that its name does.
  const isPlain = item.shape || !item.looks.length || item.id.split("+").every((word) => item.looks.includes(word));
  const picture = [page.art.item(item, cells), !isPlain && caption(item.id)];
  return onclick
    ? h("button.item", { ...props, onclick, "aria-pressed": Boolean(chosen) }, picture)
    : h("span.item", { ...props, role: "img" }, picture);
}

function pointable(page, part, item, key) {
  const { chooser } = page;
  const onclick = () => {
    page.follow(chooser.pointAtItem(part.id, item.id));
    if (chooser.placer || chooser.picked.length) focusBoard(page, chooser.placer?.part ?? chooser.next()[0]?.part);
  };
  return drawItem(page, item, chooser.itemMarks(part.id, item.id), chooser.uses(part.id) && onclick, key);
}

/** In a race, a lone token in the middle is what people slap, and they tap their stack to go on. */
function shortcut(page, part) {
  if (!page.table.game.is_race || page.isFinished || page.chooser.uses(part.id)) return null;
  const [racer, ...rivals] = raceButtons(page);
  if (part.seat === null && part.items?.length === 1 && part.items[0].token && racer && !rivals.length) {
    return () => page.race(racer.verb, racer.seat);
  }
  const move = part.seat === page.view.seat && part.count && !part.top && soleMove(page);
  return move ? () => page.play(move) : null;
}

/** The squares that changed when a board last gained something, so that a move isn't missed. */
function latestOn(page, { id, pieces }) {
  const now = pieces.flatMap(({ look, squares }) => squares.map((square) => `${square} ${look}`));
  const last = page.boards.get(id) ?? { shown: new Set(now), fresh: [] };
  const added = now.filter((each) => !last.shown.has(each)).map((each) => each.split(" ")[0]);
  const fresh = added.length || now.length !== last.size ? added : last.fresh;
  page.boards.set(id, { shown: new Set(now), size: now.length, fresh });
  return fresh;
}

const PARTS = {
  board(page, part) {
    const { chooser, lit, view } = page;
    const boards = view.scene.filter(({ type }) => type === "board");
    const isLit = lit && part === (boards.find(({ seat }) => seat === lit.seat) ?? boards[0]);
    const marks = { ...chooser.boardMarks(part.id), lit: isLit ? lit.squares : [], fresh: latestOn(page, part) };
    const name = part.label || (part.seat === null ? "The board" : `${page.nameOf(part.seat)}'s board`);
    const props = chooser.uses(part.id) ? pointing(page, part, name) : { role: "img", "aria-label": name };
    const square = marks.cursor && squareOf(marks.cursor);
    const here = part.pieces.filter(({ squares }) => squares.includes(square)).map(({ look }) => look);
    const spoken = square && `${square}, ${here.join(", ") || "empty"}${marks.ghost?.fits ? ", fits" : ""}`;
    return h(
      "div.boarded",
      { key: part.id },
      caption(part.label),
      drawBoard(page.art, part, marks, { key: props.role, ...props }),
      h("span.spoken", { "aria-live": "polite" }, spoken),
    );
  },

  row(page, part) {
    const { id, label, items } = part;
    const slap = shortcut(page, part);
    if (!items.length && !(page.table.game.is_race && part.seat === null)) return null;
    return h(
      "div.row",
      { key: id, is: { many: items.length > 8, tokens: items.every(({ token }) => token), live: slap }, onpointerdown: slap },
      caption(label),
      h("div.items", null, items.map((item) => pointable(page, part, item))),
    );
  },

  stack(page, part) {
    const { id, label, count, top } = part;
    const tap = shortcut(page, part);
    const card = top ? pointable(page, part, top, `${top.id} ${count}`) : count > 0 && page.art.card([]);
    return h(
      "div.stack",
      { key: id, is: { deep: count > 1, live: tap, up: top }, onclick: tap },
      h("div.slot", null, card),
      h("span.caption", null, label, " ", h("b", null, count)),
    );
  },

  counter(page, { id, label, value, look }) {
    return h("div.counter", { key: id }, look && page.art.disc(look), h("b", { key: value }, value), caption(label));
  },
};

function pointing(page, board, name) {
  const { chooser } = page;
  const moveTo = (cell) => {
    if (String(cell) === String(chooser.cursor?.part === board.id ? chooser.cursor.cell : null)) return;
    chooser.cursor = cell && { part: board.id, cell };
    page.aim();
  };
  return {
    "data-board": board.id,
    tabindex: 0,
    role: "application",
    "aria-label": `${name}. Arrow keys move, N finds the next place, and Enter chooses.`,
    is: { placing: chooser.placer },
    onpointerdown(event) {
      // A finger can't hover, so its first tap shows the tile and a tap on the tile lays it.
      const cell = cellAt(event, board);
      const isOnTile = chooser.ghost()?.cells.some((each) => String(each) === String(cell));
      page.press = { cell, onlyShows: event.pointerType === "touch" && chooser.placer && !isOnTile };
      if (cell && page.press.onlyShows) moveTo(cell);
    },
    onpointermove(event) {
      const cell = cellAt(event, board);
      if (event.pointerType === "touch") {
        if (!chooser.placer || !cell || String(cell) === String(page.press?.cell)) return;
        page.press = { cell, onlyShows: true };
      }
      if (cell) moveTo(cell);
    },
    onclick(event) {
      const cell = cellAt(event, board);
      if (!cell || page.press?.onlyShows) return;
      if (!chooser.ghost()?.cells.some((each) => String(each) === String(cell))) chooser.cursor = { part: board.id, cell };
      page.follow(chooser.pointAtCursor());
    },
    oncontextmenu(event) {
      if (!chooser.placer) return;
      event.preventDefault();
      if (event.pointerType !== "touch") chooser.placer.rotate();
      page.aim();
    },
  };
}
