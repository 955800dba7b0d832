// Lays out a view's parts, and lets the player point at them.

import { drawBoard, isSmall, placeAt } from "./board.js";
import { h } from "./dom.js";
import { focusBoard, raceButtons, soleMove } from "./keys.js";
import { seatTags } from "./seating.js";

export function drawScene(table) {
  const { view } = table;
  if (table.curtain) {
    const show = h("button.primary", { onclick: () => table.uncover() }, table.t("Show my side"));
    const name = table.nameOf(view.seat);
    const words = table.mine.display.own_choice ? table.t("Everyone here has chosen. Only {name} may look.", { name }) : table.t("Pass the screen to {name}", { name });
    return h("div.curtain.panel", null, h("h2", null, words), show);
  }
  const at = (seat) => table.chooser.scene.filter((part) => part.seat === seat && part.type !== "note");
  const hasBoard = (seat) => at(seat).some(({ type }) => type === "board");
  const seats = [...Array(view.players).keys()];
  // The board that matters most takes the stage: the table's, or else this seat's own.
  const own = view.seat ?? 0;
  const staged = [null, own].find(hasBoard);
  const area = (seat) => drawSeat(table, seat, at(seat));
  if (staged === undefined) {
    const style = { "--seats": seats.length, "--pairs": Math.ceil(seats.length / 2), "--own": Number(view.seat !== null) };
    const places = h("div.places", { style, is: { crowd: seats.length > 4 } }, seats.map(area));
    const { scene } = table.chooser;
    const hands = scene.some(isHand);
    const market = scene.some(({ items }) => items?.some(({ has_text }) => has_text));
    const dealt = hands || view.scene.some(({ items }) => items?.some(({ is_die }) => is_die));
    // In a race, every seat's cards must be on the screen at once.
    const fitted = table.game.is_race && !dealt && scene.every(({ seat, type }) => seat === null || type !== "row");
    return h("div.scene.circle", { is: { hands, dealt, fitted, market } }, drawNotes(table), area(null), places, drawShout(table));
  }
  const others = [...seats.slice(own), ...seats.slice(0, own)].filter((seat) => seat !== staged);
  // What else is in the middle stands beside a shared board, where it needs no scrolling to.
  const boards = at(null).filter(({ type }) => type === "board");
  const isOnStage = (part) => staged === null && boards.some((board) => part === board || (part.group && part.group === board.group));
  return h(
    "div.scene.staged",
    { is: { shared: staged === null } },
    h("div.stage", null, staged === null ? drawSeat(table, null, at(null).filter(isOnStage)) : area(staged)),
    drawSeat(table, null, at(null).filter((part) => !isOnStage(part))),
    h("div.places", null, others.map(area)),
  );
}

const isCard = ({ picture }) => picture.kind.startsWith("card");
const isHand = ({ fan, type, seat, items }) => fan || (type === "row" && seat !== null && items.length > 2 && items.every(isCard));

/** A game that declares no scene has only notes, one for each field. */
export const isAllNotes = (view) => view.scene.every(({ type }) => type === "note");

function drawNotes({ view, chooser }) {
  const notes = chooser.scene.filter(({ seat, text }) => seat === null && text);
  return isAllNotes(view) && notes.length > 0 && h("div.notes.panel", null, notes.map(({ text }) => h("p", null, text)));
}

/** How a race came out, where everyone is looking. */
function drawShout(table) {
  const last = table.mine.display.last_event;
  const wasRace = last?.kind === "move" && table.isRaced(last.move) && !table.isFinished;
  return wasRace && h("p.shout", { key: last.revision, "aria-hidden": true }, table.latestLine);
}

/** The parts of a group lie side by side, where the first of them is. */
function drawParts(table, parts) {
  const draw = (part) => PARTS[part.type]?.(table, part);
  return parts.map((part) => {
    if (!part.group) return draw(part);
    const members = parts.filter(({ group }) => group === part.group);
    const drawn = part === members[0] ? members.map(draw) : [];
    return drawn.some(Boolean) && h("div.group", { key: `group ${part.group}` }, drawn);
  });
}

function drawSeat(table, seat, parts) {
  const drawn = drawParts(table, parts);
  if (seat === null) {
    // An empty trick keeps its room, so that the hand below doesn't jump under the pointer.
    const keepsRoom = parts.some(({ type }) => type === "row") && table.chooser.scene.some(isHand);
    return (keepsRoom || drawn.some(Boolean)) && h("section.middle", { key: "middle", "aria-label": table.t("The middle of the table") }, drawn);
  }
  const { view, art } = table;
  const name = table.nameOf(seat);
  const progress = table.progress[seat];
  const isOut = table.chooser.out.includes(seat);
  const { teams } = table.chooser.result;
  const team = teams.length > 1 && teams.find(({ seats }) => seats.includes(seat)).name;
  const notes = table.chooser.scene.filter((part) => part.seat === seat && part.text);
  return h(
    "section.place.panel",
    {
      key: seat,
      is: { own: seat === view.seat, turn: view.turn === seat || progress === "choosing", out: isOut, won: table.chooser.result.winners.includes(seat) },
      // In a game with hands, the seats go round from the viewer's left and end with the viewer.
      style: { "--seat": art.looks.get(`seat-${seat}`).colour, "--order": (seat + view.players - 1 - (view.seat ?? -1)) % view.players },
      "aria-label": name,
      "data-seat": seat,
    },
    h("div.tags", null, seatTags(table, seat)),
    h(
      "header",
      null,
      art.disc(`seat-${seat}`),
      h("h2", null, h("bdi", null, name)),
      table.sides[seat] && h("span.tag.side", null, table.sides[seat]),
      table.chooser.result.shows_scores && h("strong.score", { key: view.scores[seat], title: table.t("Score") }, view.scores[seat]),
    ),
    team && h("p.team.faint", null, team),
    drawn.some(Boolean) && h("div.parts", null, drawn),
    notes.map(({ text }) => h("p.faint", null, text)),
  );
}

const caption = (text) => text && h("span.caption", null, text);

export function drawItem(table, item, { open, chosen, turned }, onclick, key = item.id) {
  const readable = item.has_text || item.has_marks; // such a card is enlarged, in place of a tooltip
  const props = { key, title: !readable && item.title, "aria-label": item.title, is: { open, chosen, readable } };
  const picture = [table.art.picture(turned || item.picture), caption(item.caption)];
  return onclick
    ? h("button.item", { ...props, onclick, "aria-pressed": Boolean(chosen) }, picture)
    : h("span.item", { ...props, role: "img", tabindex: readable && 0 }, picture);
}

function pointable(table, part, item) {
  const { chooser } = table;
  const position = part.items.indexOf(item);
  const onclick = () => {
    table.follow(chooser.pointAtItem(part.id, item.id, position));
    if (chooser.placer || chooser.picked.length) focusBoard(table, chooser.placer?.part ?? (chooser.next[0] ?? chooser.things[0])?.part);
  };
  return drawItem(table, item, chooser.itemMarks(part.id, item.id, position), chooser.uses(part.id) && onclick);
}

/** Overlapping cards. Each has a strip of the width, and lies over the strips after it. */
function drawFan(table, part) {
  const cards = part.items.map((item, index) => {
    const [degrees, drop] = part.tilts[index];
    return h("span.held", { key: item.id, style: { "--tilt": `${degrees}deg`, "--drop": drop } }, pointable(table, part, item));
  });
  const backs = part.items.every(({ picture }) => picture.kind === "card back");
  return h("div.fan", { is: { backs } }, cards);
}

/** In a race, a lone token in the middle is what people slap, and they tap their stack to go on. */
function shortcut(table, part) {
  if (!table.game.is_race || table.isFinished || !table.isPlaying(table.mine) || table.chooser.uses(part.id)) return null;
  const [racer, ...rivals] = raceButtons(table);
  if (part.seat === null && part.type === "row" && part.items.length === 1 && part.items[0].token && racer && !rivals.length) {
    return () => table.race(racer.verb, racer.seat);
  }
  const move = part.seat === table.view.seat && part.count && !part.top && soleMove(table);
  return move ? () => table.play(move) : null;
}

/** The places that changed when a board last gained something, so that a move isn't missed. */
function latestOn(table, { id, pieces }) {
  const now = pieces.flatMap(({ title, places }) => places.map((place) => `${place} ${title}`));
  const last = table.boards.get(id) ?? { shown: new Set(now), fresh: [] };
  const added = now.filter((each) => !last.shown.has(each)).map((each) => each.split(" ")[0]);
  const fresh = added.length || now.length !== last.size ? added : last.fresh;
  table.boards.set(id, { shown: new Set(now), size: now.length, fresh });
  return fresh;
}

/** Of the places that a move named, such as a whole column, those where something came. */
function freshOn(table, board) {
  const fresh = latestOn(table, board);
  // Stepping back through a game brings pieces back, which is no move.
  if (table.step) return [];
  return board.last.length ? fresh.filter((place) => board.last.includes(place)) : fresh;
}

const PARTS = {
  board(table, part) {
    const { chooser, lit } = table;
    const boards = chooser.scene.filter(({ type }) => type === "board");
    const isLit = lit && part === (boards.find(({ seat }) => seat === lit.seat) ?? boards[0]);
    const marks = { ...chooser.boardMarks(part.id), lit: isLit ? lit.squares.filter((place) => place in part.geometry.places) : [], fresh: freshOn(table, part) };
    const name = part.label || (part.seat === null ? table.t("The board") : table.t("{name}'s board", { name: table.nameOf(part.seat) }));
    const props = chooser.uses(part.id) ? pointing(table, part, name) : { role: "img", "aria-label": name };
    const here = part.pieces.filter(({ places }) => places.includes(marks.cursor)).map(({ title }) => title);
    const spoken = marks.cursor && [marks.cursor, here.join(", ") || table.t("empty"), marks.ghost?.fits && table.t("fits")].filter(Boolean).join(", ");
    return h(
      "div.boarded",
      { key: part.id },
      caption(part.label),
      drawBoard(table.art, part, marks, props),
      h("span.spoken", { "aria-live": "polite" }, spoken),
    );
  },

  row(table, part) {
    const { id, label, items } = part;
    const slap = shortcut(table, part);
    if (!items.length && !(table.game.is_race && part.seat === null)) return null;
    return h(
      "div.row",
      { key: id, is: { many: items.length > 8 && !part.tilts, printed: items.some(({ has_text }) => has_text), piles: items.some(({ is_pile }) => is_pile), hand: isHand(part), tokens: items.every(({ token }) => token), live: slap }, onpointerdown: slap },
      caption(label),
      part.tilts ? drawFan(table, part) : h("div.items", null, items.map((item) => pointable(table, part, item))),
    );
  },

  tokens(table, part) {
    const items = part.items.map((item) => pointable(table, part, item));
    return items.length > 0 && h("div.resources", { key: part.id }, caption(part.label), h("div.items", null, items));
  },

  stack(table, part) {
    const { id, label, count, top, items: [item] } = part;
    const tap = shortcut(table, part);
    const card = top ? h("div.top", { key: `${top.id} ${count}` }, pointable(table, part, item)) : item && table.art.picture(item.picture);
    return h(
      "div.stack",
      { key: id, is: { deep: count > 1, live: tap, up: top }, onclick: tap },
      h("div.slot", null, card),
      h("span.caption", null, h("span.label", null, label), " ", h("b", null, count)),
    );
  },

  counter(table, { id, label, value, picture }) {
    return h("div.counter", { key: id }, picture && table.art.picture(picture), h("b", { key: value }, value), caption(label));
  },
};

function pointing(table, board, name) {
  const { chooser } = table;
  const isOnTile = (place) => chooser.ghost()?.places.includes(place);
  const placeUnder = (event) => {
    const { open = [], chosen = [] } = chooser.boardMarks(board.id);
    return placeAt(event, board, [...open, ...chosen]);
  };
  const moveTo = (place) => {
    if (chooser.cursor?.part === board.id && chooser.cursor.place === place) return;
    chooser.cursor = { part: board.id, place };
    table.aim();
  };
  return {
    "data-board": board.id,
    tabindex: 0,
    role: "application",
    "aria-label": table.t("{board}. Arrow keys move, N finds the next place, and Enter chooses.", { board: name }),
    is: { placing: chooser.placer },
    onpointerdown(event) {
      // A finger can't hover, so its first tap shows the tile and a tap on the tile lays it.
      const place = placeUnder(event);
      const isTouch = event.pointerType === "touch";
      table.press = { place, isTouch, onlyShows: isTouch && chooser.placer && !isOnTile(place) };
      if (place && table.press.onlyShows) moveTo(place);
    },
    onpointermove(event) {
      const place = placeUnder(event);
      if (event.pointerType === "touch") {
        if (!chooser.placer || !place || place === table.press?.place) return;
        table.press = { place, onlyShows: true };
      }
      if (place) moveTo(place);
    },
    onclick(event) {
      const place = placeUnder(event);
      if (!place || table.press?.onlyShows) return;
      if (!isOnTile(place)) chooser.cursor = { part: board.id, place };
      const isRisky = table.press?.isTouch && !chooser.placer && isSmall(event, board, place);
      table.follow(isRisky ? chooser.pointCarefully() : chooser.pointAtCursor());
    },
    oncontextmenu(event) {
      if (!chooser.placer) return;
      event.preventDefault();
      if (event.pointerType !== "touch") chooser.placer.rotate();
      table.aim();
    },
  };
}
