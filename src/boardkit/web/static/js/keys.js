// Playing by keyboard alone.

import { t } from "./words.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SEAT_KEYS = "albtmxeu"; // for people who share a keyboard: no two touch, on QWERTY or QWERTZ
let byKeyboard = false;
let byTouch = false;
addEventListener("keydown", () => ([byKeyboard, byTouch] = [true, false]), true);
addEventListener("pointerdown", ({ pointerType }) => ([byKeyboard, byTouch] = [false, pointerType === "touch"]), true);

export function keyName(key) {
  if (key === " ") return t("Space");
  return key === "enter" ? "Enter" : key.toUpperCase();
}

/** The buttons for the raced moves that need no pointing, with their keys, for each held seat that is playing. */
export function raceButtons(page) {
  const { held, table } = page;
  const pointed = new Set(page.chooser.verbs);
  const verbs = table.game.rules.filter(({ name, raced }) => raced && !pointed.has(name));
  const buttons = held.flatMap((seat, index) =>
    verbs.map(({ name }, order) => ({ seat, verb: name, key: order ? null : held.length > 1 ? SEAT_KEYS[index] : " " })),
  );
  return buttons.filter(({ seat }) => page.isPlaying(seat) && !page.chooser.out.includes(seat.view.seat));
}

/** The only move for the turn, if there is only one and it needs no pointing. */
export function soleMove(page) {
  const moves = page.mine.view.legal_moves.filter((move) => !page.isRaced(move));
  // The list leaves out moves with a number or several things, if they are many.
  const hasOthers = page.chooser.verbs.some((verb) => !page.isRaced(verb));
  return moves.length === 1 && !hasOthers && page.chooser.bare.includes(moves[0]) ? moves[0] : null;
}

export function onKey(page, event) {
  if (page.dialog || page.curtain || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  const action = page.isFinished ? reviewing(page, event) : playing(page, event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || event.key in ARROWS) action();
}

function reviewing(page, { key, target }) {
  if (page.step && key === "Escape") return () => page.leaveSteps();
  const step = ARROWS[key]?.[0];
  return page.step && step && !target.matches("input") && (() => page.goTo(page.wanted + step));
}

function playing(page, { key, target }) {
  const { chooser } = page;
  const letter = key.toLowerCase();
  const racer = raceButtons(page).find((button) => button.key === letter);
  if (racer) return () => page.race(racer.verb, racer.seat);
  if (chooser.box && target.matches(".number input") && key !== "Escape") return inBox(page, key, target);
  if (chooser.box && /^[-\d]$/.test(key)) return void boxOf(page).focus(); // the digit then lands in it
  const stepping = chooser.steppers && target.matches(".steppers .amount") && onStepper(page, key, target);
  if (stepping) return stepping;
  const board = chooser.parts.get(target.dataset?.board);
  if (board && key in ARROWS) return () => moveCursor(page, board, ARROWS[key]);
  if (key in ARROWS && target.matches(".item")) return () => moveFocus(target, ARROWS[key]);
  if (key === "Enter" || key === " ") {
    if (board && chooser.cursor?.part === board.id) return () => page.follow(chooser.pointAtCursor());
    if (board) return () => skip(page);
    const move = !target.matches("button:not(.raced), a, summary") && soleMove(page);
    if (move) return () => page.play(move);
    // Enter means the turn's move. It must not press a raced move's button that has the focus.
    return key === "Enter" && target.matches(".raced") && (() => {});
  }
  const turn = (how) => chooser.placer && (() => (chooser.placer[how](), page.aim()));
  return {
    r: turn("rotate"),
    f: turn("turnOver"),
    n: () => skip(page),
    c: (chooser.stage.things || chooser.steppers) && (() => page.follow(chooser.confirm())),
    u: () => page.undo(),
    escape: () => (chooser.start(chooser.verb), page.follow()),
  }[letter];
}

const boxOf = (page) => page.root.querySelector("#number");

function inBox(page, key, target) {
  if (key.toLowerCase() === "u") return () => page.undo();
  const by = target === boxOf(page) && ARROWS[key]?.[1];
  return by && (() => (page.chooser.box.step(-by), page.follow(), target.select()));
}

/** Up and down change a count, left and right go to another kind, and Enter confirms. */
function onStepper(page, key, target) {
  const { chooser } = page;
  const index = Number(target.dataset.kind);
  const [across, down] = ARROWS[key] ?? [0, { "+": -1, "-": 1 }[key]];
  if (across) return () => page.root.querySelector(`.steppers [data-kind="${index + across}"]`)?.focus();
  if (down) return () => (chooser.steppers.step(index, -down), page.follow());
  return key === "Enter" && (() => page.follow(chooser.confirm()));
}

/** A box that has just opened is ready to be typed in, except where that would raise a phone's keyboard. */
export function focusNewBox(page) {
  const { box } = page.chooser;
  if (box !== page.focusedBox && !byTouch) boxOf(page)?.focus();
  page.focusedBox = box;
  // Steppers and buttons that a key has just brought up would otherwise be many tabs away.
  const { steppers, stage, picked, candidates } = page.chooser;
  const offer = steppers ?? (candidates.length ? candidates : stage);
  const isFurtherOn = steppers || candidates.length || (picked.length && stage.options?.every(({ part }) => part === null));
  const isThere = document.activeElement?.closest(".steppers");
  if (offer !== page.focusedOffer && byKeyboard && isFurtherOn && !isThere) page.root.querySelector(".steppers .amount, .moves .choice")?.focus();
  page.focusedOffer = offer;
}

export function skip(page) {
  page.chooser.skip();
  page.aim();
  if (byKeyboard) focusBoard(page, page.chooser.cursor?.part);
}

export function focusBoard(page, id) {
  const board = [...page.root.querySelectorAll("[data-board]")].find((node) => node.dataset.board === id);
  if (byKeyboard) board?.focus();
}

function moveCursor(page, { id, geometry }, direction) {
  const { chooser, lastCursor } = page;
  const resumed = lastCursor?.part === id && lastCursor.place in geometry.places ? lastCursor.place : geometry.names[0];
  chooser.cursor = { part: id, place: chooser.cursor?.part === id ? geometry.toward(chooser.cursor.place, direction) : resumed };
  page.aim();
}

function moveFocus(item, [dx, dy]) {
  const items = [...document.querySelectorAll("button.item")];
  items[items.indexOf(item) + dx + dy]?.focus();
}

/** When a move takes away what had the focus, it goes to what is wanted next. */
export function keepFocus(page) {
  if (document.activeElement?.matches(".board:not([data-board])")) document.activeElement.blur();
  // At the end nothing takes the focus, so that one more Enter doesn't leave the result.
  if (!byKeyboard || page.dialog || page.isFinished || document.activeElement !== document.body) return;
  const wanted = [".curtain button", "#number", ".steppers .amount", "button.item.open:not(.chosen)", "[data-board]", ".moves .primary:not(.raced)"];
  const board = page.chooser.placer ? ["[data-board]"] : [];
  const target = [...board, ...wanted].map((selector) => page.root.querySelector(selector)).find(Boolean);
  target?.focus({ preventScroll: page.table.game.is_race });
}
