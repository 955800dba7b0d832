// Playing by keyboard alone.


const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SEAT_KEYS = "albtmxeu"; // for people who share a keyboard: no two touch, on QWERTY or QWERTZ
let byKeyboard = false;
let byTouch = false;
addEventListener("keydown", () => ([byKeyboard, byTouch] = [true, false]), true);
addEventListener("pointerdown", ({ pointerType }) => ([byKeyboard, byTouch] = [false, pointerType === "touch"]), true);

export function keyName(table, key) {
  if (key === " ") return table.t("Space");
  return key === "enter" ? "Enter" : key.toUpperCase();
}

/** What has the focus, if that is inside this table. */
export const focused = ({ element }) => element.shadowRoot.activeElement;

/** A table hears the keys while it has the focus. With `autofocus`, it does when nothing has. */
export function listenForKeys(table, signal) {
  const { root, element } = table;
  // A page's own buttons, in the slots, keep their keys.
  root.addEventListener("keydown", (event) => root.contains(event.target) && onKey(table, event), { signal });
  addEventListener("keydown", (event) => element.autofocus && event.target === document.body && onKey(table, event), { signal });
}

/** The buttons for the raced moves that need no pointing, with their keys, for each held seat that is playing. */
export function raceButtons(table) {
  const { held, game } = table;
  const pointed = new Set(table.chooser.verbs);
  const verbs = game.rules.filter(({ name, raced }) => raced && !pointed.has(name));
  const buttons = held.flatMap((seat, index) =>
    verbs.map(({ name }, order) => ({ seat, verb: name, key: order ? null : held.length > 1 ? SEAT_KEYS[index] : " " })),
  );
  return buttons.filter(({ seat }) => table.isPlaying(seat) && !table.chooser.out.includes(seat.view.seat));
}

/** The only move for the turn, if there is only one and it needs no pointing. */
export function soleMove(table) {
  const moves = table.mine.view.legal_moves.filter((move) => !table.isRaced(move));
  // The list leaves out moves with a number or several things, if they are many.
  const hasOthers = table.chooser.verbs.some((verb) => !table.isRaced(verb));
  return moves.length === 1 && !hasOthers && table.chooser.bare.includes(moves[0]) ? moves[0] : null;
}

function onKey(table, event) {
  if (!table.mine || table.dialog || table.curtain || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  const action = table.isFinished ? reviewing(table, event) : playing(table, event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || event.key in ARROWS) action();
}

function reviewing(table, { key, target }) {
  if (table.step && key === "Escape") return () => table.leaveSteps();
  const step = ARROWS[key]?.[0];
  return table.step && step && !target.matches("input") && (() => table.goTo(table.wanted + step));
}

function playing(table, { key, target }) {
  const { chooser } = table;
  const letter = key.toLowerCase();
  const racer = raceButtons(table).find((button) => button.key === letter);
  if (racer) return () => table.race(racer.verb, racer.seat);
  if (chooser.box && target.matches(".number input") && key !== "Escape") return inBox(table, key, target);
  if (chooser.box && /^[-\d]$/.test(key)) return void boxOf(table).focus(); // the digit then lands in it
  const stepping = chooser.steppers && target.matches(".steppers .amount") && onStepper(table, key, target);
  if (stepping) return stepping;
  const board = chooser.parts.get(target.dataset?.board);
  if (board && key in ARROWS) return () => moveCursor(table, board, ARROWS[key]);
  if (key in ARROWS && target.matches(".item")) return () => moveFocus(table, target, ARROWS[key]);
  if (key === "Enter" || key === " ") {
    if (board && chooser.cursor?.part === board.id) return () => table.follow(chooser.pointAtCursor());
    if (board) return () => skip(table);
    const move = !target.matches("button:not(.raced), a, summary") && soleMove(table);
    if (move) return () => table.play(move);
    // Enter means the turn's move. It must not press a raced move's button that has the focus.
    return key === "Enter" && target.matches(".raced") && (() => {});
  }
  const turn = (how) => chooser.placer && (() => (chooser.placer[how](), table.aim()));
  return {
    r: turn("rotate"),
    f: turn("turnOver"),
    n: () => skip(table),
    c: (chooser.stage.things || chooser.steppers) && (() => table.follow(chooser.confirm())),
    u: () => table.undo(),
    escape: () => table.follow(chooser.restart()),
  }[letter];
}

const boxOf = (table) => table.root.querySelector("#number");

function inBox(table, key, target) {
  if (key.toLowerCase() === "u") return () => table.undo();
  const by = target === boxOf(table) && ARROWS[key]?.[1];
  return by && (() => (table.chooser.box.step(-by), table.follow(), target.select()));
}

/** Up and down change a count, left and right go to another kind, and Enter confirms. */
function onStepper(table, key, target) {
  const { chooser } = table;
  const index = Number(target.dataset.kind);
  const [across, down] = ARROWS[key] ?? [0, { "+": -1, "-": 1 }[key]];
  if (across) return () => table.root.querySelector(`.steppers [data-kind="${index + across}"]`)?.focus();
  if (down) return () => (chooser.steppers.step(index, -down), table.follow());
  return key === "Enter" && (() => table.follow(chooser.confirm()));
}

/** A box that has just opened is ready to be typed in, except where that would raise a phone's keyboard. */
export function focusNewBox(table) {
  const { box } = table.chooser;
  if (box !== table.focusedBox && !byTouch) boxOf(table)?.focus();
  table.focusedBox = box;
  // Steppers and buttons that a key has just brought up would otherwise be many tabs away.
  const { steppers, stage, picked, rivals } = table.chooser;
  const candidates = rivals.length ? rivals : table.chooser.candidates;
  const offer = steppers ?? (candidates.length ? candidates : stage);
  const isFurtherOn = steppers || candidates.length || (picked.length && stage.options?.every(({ part }) => part === null));
  const isThere = focused(table)?.closest(".steppers");
  if (offer !== table.focusedOffer && byKeyboard && isFurtherOn && !isThere) table.root.querySelector(".steppers .amount, .moves .choice")?.focus();
  table.focusedOffer = offer;
}

export function skip(table) {
  table.chooser.skip();
  table.aim();
  if (byKeyboard) focusBoard(table, table.chooser.cursor?.part);
}

export function focusBoard(table, id) {
  const board = [...table.root.querySelectorAll("[data-board]")].find((node) => node.dataset.board === id);
  if (byKeyboard) board?.focus();
}

function moveCursor(table, { id, geometry }, direction) {
  const { chooser, lastCursor } = table;
  const resumed = lastCursor?.part === id && lastCursor.place in geometry.places ? lastCursor.place : geometry.names[0];
  chooser.cursor = { part: id, place: chooser.cursor?.part === id ? geometry.toward(chooser.cursor.place, direction) : resumed };
  table.aim();
}

function moveFocus({ root }, item, [dx, dy]) {
  const items = [...root.querySelectorAll("button.item")];
  items[items.indexOf(item) + dx + dy]?.focus();
}

/** When a move takes away what had the focus, it goes to what is wanted next. */
export function keepFocus(table, hadFocus) {
  const { root, element } = table;
  const isLost = hadFocus && (!focused(table) || focused(table).matches(".board:not([data-board])"));
  if (isLost) root.focus({ preventScroll: true });
  const isFree = focused(table) === root || (element.autofocus && document.activeElement === document.body);
  // At the end nothing takes the focus, so that one more Enter doesn't leave the result.
  if (!byKeyboard || table.dialog || table.isFinished || !isFree) return;
  const wanted = [".curtain button", "#number", ".steppers .amount", "button.item.open:not(.chosen)", "[data-board]", ".moves .primary:not(.raced)"];
  const board = table.chooser.placer ? ["[data-board]"] : [];
  const target = [...board, ...wanted].map((selector) => table.root.querySelector(selector)).find(Boolean);
  target?.focus({ preventScroll: table.game.is_race });
}
