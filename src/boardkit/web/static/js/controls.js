// The bar that says what is happening, and holds the buttons for it.

import { tablePath } from "./api.js";
import { h, title } from "./dom.js";
import { raceButtons, skip, soleMove } from "./keys.js";
import { drawNumberBox } from "./numberbox.js";
import { drawItem, isAllNotes } from "./scene.js";

const list = new Intl.ListFormat("en");
const key = (name) => name && h("kbd", null, name === " " ? "Space" : title(name));

export function drawControls(page) {
  const { message } = page;
  const buttons = page.curtain ? page.view.waiting?.length > 0 && undoButton(page) : page.isFinished ? reviewButtons(page) : playButtons(page);
  const refusal = message && [message.text, message.rule && h("code", null, message.rule)];
  return h(
    "section.controls.panel",
    { is: { yours: isYours(page), finished: page.isFinished } },
    h(
      "div.status",
      null,
      h("h2", { "aria-live": "polite" }, headline(page)),
      h("p.prompt", { hidden: Boolean(message) }, !page.curtain && prompt(page)),
      h("p.refusal", { role: "alert" }, refusal),
    ),
    h("div.actions", null, buttons),
  );
}

const isYours = ({ view, isFinished }) => !isFinished && view.seat !== null && view.seat === view.turn;

const awaited = (page, seats) => h("bdi", null, `Waiting for ${list.format(seats.map((seat) => page.nameOf(seat)))}`);

function headline(page) {
  const { view, step, held } = page;
  if (step && !view.is_over) return step.step ? `Move ${step.step} of ${step.steps}` : "The start";
  if (page.mine.cut_off) return "Cut off at the limit of moves";
  if (!view.is_over) {
    const watching = view.seat === null && h("span.tag", null, "watching");
    if (view.waiting?.length && !isYours(page)) return [awaited(page, view.waiting), watching];
    return isYours(page) && held.length === 1 ? "Your turn" : [h("bdi", null, page.nameOf(view.turn)), "'s turn", watching];
  }
  if (page.chooser.result.verdict) return page.chooser.result.verdict;
  const { winners } = view;
  if (!winners.length) return "Game over";
  if (winners.length === view.players && view.players > 1) return "A draw";
  if (winners.length === 1 && held.length === 1 && winners[0] === view.seat) return "You win!";
  return `${list.format(winners.map((seat) => page.nameOf(seat)))} ${winners.length > 1 ? "share the win" : "wins"}!`;
}

function finalScore({ view, chooser }) {
  const { teams, tie_break } = chooser.result;
  const scores = teams.length ? teams.map(({ score }) => score) : view.scores;
  return [`Final score: ${scores.join(" – ")}`, tie_break].filter(Boolean).join(". ");
}

function prompt(page) {
  const { view, chooser, table } = page;
  const latest = page.story.at(-1);
  if (page.isFinished) return page.step && !view.is_over ? latest : finalScore(page);
  const notes = (isAllNotes(view) ? [] : chooser.scene).filter((part) => part.seat === null && part.text).map(({ text }) => text);
  if (table.game.is_race) return [notes.join(" "), h("b.latest", null, latest)];
  if (!isYours(page)) return page.mine.display.own_choice || latest;
  const help = page.rules.get(chooser.verb)?.help;
  const others = view.waiting?.filter((seat) => seat !== view.seat) ?? [];
  if (view.waiting?.length) return [help, h("b.latest", null, others.length ? [awaited(page, others), " too."] : "The others have chosen.")];
  if (chooser.placer && !chooser.placer.orientation.fits.length) return "Turned this way, it fits nowhere. Rotate it.";
  if (chooser.verbs.length > 1 || (chooser.verb && chooser.bare.length)) return help;
  const helps = chooser.bare.map((move) => `${title(move)}: ${page.rules.get(move).help}`).filter((line) => !line.endsWith(": "));
  return notes.join(" ") || help || [helps.join(" "), h("b.latest", null, latest)];
}

function undoButton(page) {
  const canUndo = page.held.some(({ can_undo }) => can_undo) && !page.table.game.is_race;
  return canUndo && h("button", { key: "Undo", onclick: () => page.undo() }, "Undo", !page.curtain && key("u"));
}

/** Buttons for the things that the scene doesn't show, the count, and the button that confirms. */
function severalButtons(page) {
  const { chooser } = page;
  const { marked, stage, things } = chooser;
  const button = (thing) =>
    h("button", { key: `thing ${things.indexOf(thing)}`, "aria-pressed": marked.has(thing), onclick: () => page.follow(chooser.toggle(thing)) }, thing.word);
  const confirm = { key: "confirm", "aria-disabled": marked.size < stage.least, onclick: () => page.follow(chooser.confirm()) };
  return [
    things.filter(({ part }) => part === null).map(button),
    h("span.count", { role: "status" }, h("b", null, `${marked.size} marked`), `Choose ${stage.allowed}`),
    h("button.primary.confirm", confirm, `${title(chooser.verb)} ${marked.size || stage.least ? "these" : "none"}`, key("c")),
  ];
}

function playButtons(page) {
  const { chooser, held } = page;
  const { placer } = chooser;
  const help = (verb) => page.rules.get(verb)?.help;
  const button = (label, onclick, props = {}, shortcut = null) =>
    h("button", { key: label, onclick, ...props }, label, key(shortcut));
  const turn = (how) => () => (placer[how](), page.aim());
  // Someone who means to confirm may press the verb's own button, which must not lose their marks.
  const chooseVerb = (verb) => (verb === chooser.verb && chooser.marked.size) || page.follow(chooser.start(verb));
  const ghost = chooser.ghost();
  const bare = chooser.bare.filter((move) => !page.isRaced(move));
  const sole = soleMove(page);
  const bareButton = (move) => {
    const is = { primary: !chooser.verb, waiting: page.isWaiting, queued: page.queued === move };
    const props = { key: `${move} ${page.view.revision}`, title: help(move), is, style: { "--wait": `${page.wait}s` } };
    return button(title(move), () => page.play(move), page.table.game.is_race ? props : { ...props, key: move }, move === sole && "enter");
  };

  return [
    undoButton(page),
    chooser.verbs.length > 1 &&
      chooser.verbs.map((verb) =>
        button(title(verb), () => chooseVerb(verb), { "aria-pressed": verb === chooser.verb, title: help(verb) }),
      ),
    // What the scene doesn't show is offered here.
    chooser.next
      .filter(({ part, then }) => part === null && !then?.tile)
      .map((option) => button(`${title(chooser.verb)} ${option.word}`, () => page.follow(chooser.pick(option)), { is: { primary: true } })),
    chooser.tiles
      .filter(({ part }) => part === null)
      .map(({ item, then }) => drawItem(page, then.tile, chooser.itemMarks(null, item), () => page.follow(chooser.pointAtItem(null, item)))),
    // A word that was picked with a button has nothing on the table to click again.
    (chooser.box || chooser.stage.things) &&
      chooser.picked.some(({ part }) => !part) &&
      !chooser.first.is_forced &&
      button(`‹ ${title(chooser.filled(chooser.stage.so_far))}`, () => page.follow(chooser.start(chooser.verb)), { title: "Start the move again" }),
    chooser.box && drawNumberBox(page),
    chooser.stage.things && severalButtons(page),
    placer && [
      button("Rotate", turn("rotate"), {}, "r"),
      placer.tile.flip && button("Flip", turn("turnOver"), {}, "f"),
      button("Next fit", () => skip(page), { title: "Show the next place where it fits" }, "n"),
      button("Place", () => page.play(ghost.move), { disabled: !ghost?.fits, is: { primary: true } }),
    ],
    held.length > 0 && h("div.turn-moves", null, bare.map(bareButton)),
    raceButtons(page).map(({ seat, verb, key: shortcut }) => {
      const race = () => page.race(verb, seat);
      const who = held.length > 1 && h("bdi", null, `${page.nameOf(seat.view.seat)}: `);
      return h(
        "button.raced",
        {
          key: `${verb} ${seat.view.seat}`,
          title: help(verb),
          "aria-disabled": !seat.view.legal_moves.includes(verb),
          onpointerdown: race, // a click would wait for the finger to lift
          onclick: (event) => event.detail === 0 && race(),
        },
        who,
        title(verb),
        key(shortcut),
      );
    }),
  ];
}

function reviewButtons(page) {
  const { step } = page;
  const record = h("a.button", { href: tablePath(page.id, "/record"), download: "" }, "Download record");
  const go = (label, mark, number) => h("button", { "aria-label": label, title: label, onclick: () => page.goTo(number()) }, mark);
  if (!step) {
    return [h("button", { onclick: () => page.goTo(0) }, "Step through"), record, h("a.button.primary", { href: "./#" }, "New game")];
  }
  const oninput = (event) => page.goTo(Number(event.target.value));
  return [
    h(
      "div.stepper",
      null,
      go("Previous move", "‹", () => page.wanted - 1),
      h("input", { type: "range", "aria-label": "Move", min: 0, max: step.steps, value: page.wanted, oninput }),
      go("Next move", "›", () => page.wanted + 1),
    ),
    record,
  ];
}
