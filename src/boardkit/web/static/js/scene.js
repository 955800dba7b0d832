// Lays out a view's parts, and lets the player point at them.

import { drawBoard, placeAt } from "./board.js";
import { h } from "./dom.js";
import { focusBoard, raceButtons, soleMove } from "./keys.js";
import { seatTags } from "./seating.js";
import { t } from "./words.js";

export function drawScene(page) {
  const { view } = page;
  if (page.curtain) {
    const show = h("button.primary", { onclick: () => page.uncover() }, t("Show my side"));
    const name = page.nameOf(view.seat);
    const words = page.mine.display.own_choice ? t("Everyone here has chosen. Only {name} may look.", { name }) : t("Pass the screen to {name}", { name });
    return h("div.curtain.panel", null, h("h2", null, words), show);
  }
  const at = (seat) => page.chooser.scene.filter((part) => part.seat === seat && part.type !== "note");
  const hasBoard = (seat) => at(seat).some(({ type }) => type === "board");
  const seats = [...Array(view.players).keys()];
  // The board that matters most takes the stage: the table's, or else this seat's own.
  const own = view.seat ?? 0;
  const staged = [null, own].find(hasBoard);
  const area = (seat) => drawSeat(page, seat, at(seat));
  if (staged === undefined) {
    const style = { "--seats": seats.length, "--pairs": Math.ceil(seats.length / 2), "--own": Number(view.seat !== null) };
    const places = h("div.places", { style, is: { crowd: seats.length > 4 } }, seats.map(area));
    const { scene } = page.chooser;
    const hands = scene.some(isHand);
    const market = scene.some(({ items }) => items?.some(({ has_text }) => has_text));
    const dealt = hands || view.scene.some(({ items }) => items?.some(({ is_die }) => is_die));
    // In a race, every seat's cards must be on the screen at once.
    const fitted = page.table.game.is_race && !dealt && scene.every(({ seat, type }) => seat === null || type !== "row");
    return h("div.scene.circle", { is: { hands, dealt, fitted, market } }, drawNotes(page), area(null), places, drawShout(page));
  }
  const others = [...seats.slice(own), ...seats.slice(0, own)].filter((seat) => seat !== staged);
  // What else is in the middle stands beside a shared board, where it needs no scrolling to.
  const boards = at(null).filter(({ type }) => type === "board");
  const isOnStage = (part) => staged === null && boards.some((board) => part === board || (part.group && part.group === board.group));
  return h(
    "div.scene.staged",
    { is: { shared: staged === null } },
    h("div.stage", null, staged === null ? drawSeat(page, null, at(null).filter(isOnStage)) : area(staged)),
    drawSeat(page, null, at(null).filter((part) => !isOnStage(part))),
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
function drawShout(page) {
  const last = page.mine.lastEvent;
  const wasRace = last?.kind === "move" && page.isRaced(last.move) && !page.isFinished;
  return wasRace && h("p.shout", { key: last.revision, "aria-hidden": true }, page.story.at(-1));
}

/** The parts of a group lie side by side, where the first of them is. */
function drawParts(page, parts) {
  const draw = (part) => PARTS[part.type]?.(page, part);
  return parts.map((part) => {
    if (!part.group) return draw(part);
    const members = parts.filter(({ group }) => group === part.group);
    const drawn = part === members[0] ? members.map(draw) : [];
    return drawn.some(Boolean) && h("div.group", { key: `group ${part.group}` }, drawn);
  });
}

function drawSeat(page, seat, parts) {
  const drawn = drawParts(page, parts);
  if (seat === null) {
    // An empty trick keeps its room, so that the hand below doesn't jump under the pointer.
    const keepsRoom = parts.some(({ type }) => type === "row") && page.chooser.scene.some(isHand);
    return (keepsRoom || drawn.some(Boolean)) && h("section.middle", { key: "middle", "aria-label": t("The middle of the table") }, drawn);
  }
  const { view, art } = page;
  const name = page.nameOf(seat);
  const progress = page.progress[seat];
  const isOut = page.chooser.out.includes(seat);
  const { teams } = page.chooser.result;
  const team = teams.length > 1 && teams.find(({ seats }) => seats.includes(seat)).name;
  const notes = page.chooser.scene.filter((part) => part.seat === seat && part.text);
  return h(
    "section.place.panel",
    {
      key: seat,
      is: { own: seat === view.seat, turn: view.turn === seat || progress === "choosing", out: isOut, won: page.chooser.result.winners.includes(seat) },
      // In a game with hands, the seats go round from the viewer's left and end with the viewer.
      style: { "--seat": art.looks.get(`seat-${seat}`).colour, "--order": (seat + view.players - 1 - (view.seat ?? -1)) % view.players },
      "aria-label": name,
      "data-seat": seat,
    },
    h("div.tags", null, seatTags(page, seat)),
    h(
      "header",
      null,
      art.disc(`seat-${seat}`),
      h("h2", null, h("bdi", null, name)),
      page.sides[seat] && h("span.tag.side", null, page.sides[seat]),
      page.chooser.result.shows_scores && h("strong.score", { key: view.scores[seat], title: t("Score") }, view.scores[seat]),
    ),
    team && h("p.team.faint", null, team),
    drawn.some(Boolean) && h("div.parts", null, drawn),
    notes.map(({ text }) => h("p.faint", null, text)),
  );
}

const caption = (text) => text && h("span.caption", null, text);

export function drawItem(page, item, { open, chosen, turned }, onclick, key = item.id) {
  const readable = item.has_text || item.has_marks; // such a card is enlarged, in place of a tooltip
  const props = { key, title: !readable && item.title, "aria-label": item.title, is: { open, chosen, readable } };
  const picture = [page.art.picture(turned || item.picture), caption(item.caption)];
  return onclick
    ? h("button.item", { ...props, onclick, "aria-pressed": Boolean(chosen) }, picture)
    : h("span.item", { ...props, role: "img", tabindex: readable && 0 }, picture);
}

function pointable(page, part, item) {
  const { chooser } = page;
  const position = part.items.indexOf(item);
  const onclick = () => {
    page.follow(chooser.pointAtItem(part.id, item.id, position));
    if (chooser.placer || chooser.picked.length) focusBoard(page, chooser.placer?.part ?? (chooser.next[0] ?? chooser.things[0])?.part);
  };
  return drawItem(page, item, chooser.itemMarks(part.id, item.id, position), chooser.uses(part.id) && onclick);
}

/** Overlapping cards. Each has a strip of the width, and lies over the strips after it. */
function drawFan(page, part) {
  const cards = part.items.map((item, index) => {
    const [degrees, drop] = part.tilts[index];
    return h("span.held", { key: item.id, style: { "--tilt": `${degrees}deg`, "--drop": drop } }, pointable(page, part, item));
  });
  const backs = part.items.every(({ picture }) => picture.kind === "card back");
  return h("div.fan", { is: { backs } }, cards);
}

/** In a race, a lone token in the middle is what people slap, and they tap their stack to go on. */
function shortcut(page, part) {
  if (!page.table.game.is_race || page.isFinished || !page.isPlaying(page.mine) || page.chooser.uses(part.id)) return null;
  const [racer, ...rivals] = raceButtons(page);
  if (part.seat === null && part.type === "row" && part.items.length === 1 && part.items[0].token && racer && !rivals.length) {
    return () => page.race(racer.verb, racer.seat);
  }
  const move = part.seat === page.view.seat && part.count && !part.top && soleMove(page);
  return move ? () => page.play(move) : null;
}

/** The places that changed when a board last gained something, so that a move isn't missed. */
function latestOn(page, { id, pieces }) {
  const now = pieces.flatMap(({ title, places }) => places.map((place) => `${place} ${title}`));
  const last = page.boards.get(id) ?? { shown: new Set(now), fresh: [] };
  const added = now.filter((each) => !last.shown.has(each)).map((each) => each.split(" ")[0]);
  const fresh = added.length || now.length !== last.size ? added : last.fresh;
  page.boards.set(id, { shown: new Set(now), size: now.length, fresh });
  return fresh;
}

/** Of the places that a move named, such as a whole column, those where something came. */
function freshOn(page, board) {
  const fresh = latestOn(page, board);
  // Stepping back through a game brings pieces back, which is no move.
  if (page.step) return [];
  return board.last.length ? fresh.filter((place) => board.last.includes(place)) : fresh;
}

const PARTS = {
  board(page, part) {
    const { chooser, lit } = page;
    const boards = chooser.scene.filter(({ type }) => type === "board");
    const isLit = lit && part === (boards.find(({ seat }) => seat === lit.seat) ?? boards[0]);
    const marks = { ...chooser.boardMarks(part.id), lit: isLit ? lit.squares.filter((place) => place in part.geometry.places) : [], fresh: freshOn(page, part) };
    const name = part.label || (part.seat === null ? t("The board") : t("{name}'s board", { name: page.nameOf(part.seat) }));
    const props = chooser.uses(part.id) ? pointing(page, part, name) : { role: "img", "aria-label": name };
    const here = part.pieces.filter(({ places }) => places.includes(marks.cursor)).map(({ title }) => title);
    const spoken = marks.cursor && [marks.cursor, here.join(", ") || t("empty"), marks.ghost?.fits && t("fits")].filter(Boolean).join(", ");
    return h(
      "div.boarded",
      { key: part.id },
      caption(part.label),
      drawBoard(page.art, part, marks, props),
      h("span.spoken", { "aria-live": "polite" }, spoken),
    );
  },

  row(page, part) {
    const { id, label, items } = part;
    const slap = shortcut(page, part);
    if (!items.length && !(page.table.game.is_race && part.seat === null)) return null;
    return h(
      "div.row",
      { key: id, is: { many: items.length > 8 && !part.tilts, printed: items.some(({ has_text }) => has_text), piles: items.some(({ is_pile }) => is_pile), hand: isHand(part), tokens: items.every(({ token }) => token), live: slap }, onpointerdown: slap },
      caption(label),
      part.tilts ? drawFan(page, part) : h("div.items", null, items.map((item) => pointable(page, part, item))),
    );
  },

  tokens(page, part) {
    const items = part.items.map((item) => pointable(page, part, item));
    return items.length > 0 && h("div.resources", { key: part.id }, caption(part.label), h("div.items", null, items));
  },

  stack(page, part) {
    const { id, label, count, top, items: [item] } = part;
    const tap = shortcut(page, part);
    const card = top ? h("div.top", { key: `${top.id} ${count}` }, pointable(page, part, item)) : item && page.art.picture(item.picture);
    return h(
      "div.stack",
      { key: id, is: { deep: count > 1, live: tap, up: top }, onclick: tap },
      h("div.slot", null, card),
      h("span.caption", null, h("span.label", null, label), " ", h("b", null, count)),
    );
  },

  counter(page, { id, label, value, picture }) {
    return h("div.counter", { key: id }, picture && page.art.picture(picture), h("b", { key: value }, value), caption(label));
  },
};

function pointing(page, board, name) {
  const { chooser } = page;
  const isOnTile = (place) => chooser.ghost()?.places.includes(place);
  const placeUnder = (event) => {
    const { open = [], chosen = [] } = chooser.boardMarks(board.id);
    return placeAt(event, board, [...open, ...chosen]);
  };
  const moveTo = (place) => {
    if (chooser.cursor?.part === board.id && chooser.cursor.place === place) return;
    chooser.cursor = { part: board.id, place };
    page.aim();
  };
  return {
    "data-board": board.id,
    tabindex: 0,
    role: "application",
    "aria-label": t("{board}. Arrow keys move, N finds the next place, and Enter chooses.", { board: name }),
    is: { placing: chooser.placer },
    onpointerdown(event) {
      // A finger can't hover, so its first tap shows the tile and a tap on the tile lays it.
      const place = placeUnder(event);
      page.press = { place, onlyShows: event.pointerType === "touch" && chooser.placer && !isOnTile(place) };
      if (place && page.press.onlyShows) moveTo(place);
    },
    onpointermove(event) {
      const place = placeUnder(event);
      if (event.pointerType === "touch") {
        if (!chooser.placer || !place || place === page.press?.place) return;
        page.press = { place, onlyShows: true };
      }
      if (place) moveTo(place);
    },
    onclick(event) {
      const place = placeUnder(event);
      if (!place || page.press?.onlyShows) return;
      if (!isOnTile(place)) chooser.cursor = { part: board.id, place };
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
