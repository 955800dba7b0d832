// The bar that says what is happening, and holds the buttons for it.

import { drawClock } from "./clock.js";
import { h } from "./dom.js";
import { keyName, raceButtons, skip, soleMove } from "./keys.js";
import { drawNumberBox } from "./numberbox.js";
import { reviewButtons } from "./review.js";
import { drawItem } from "./scene.js";
import { urgentSeatButtons } from "./seating.js";
import { headline, prompt } from "./status.js";
import { drawSteppers } from "./steppers.js";
import { capital, t } from "./words.js";

const key = (name) => name && h("kbd", null, keyName(name));

export function drawControls(page) {
  const { message } = page;
  const refusal = message && [message.text, message.rule && h("code", null, message.rule)];
  return h(
    "section.controls.panel",
    { is: { yours: page.isYours, finished: page.isFinished } },
    h(
      "div.status",
      null,
      h("div.headline", null, h("h2", { "aria-live": "polite" }, headline(page)), drawClock(page)),
      page.mine.expected.length > 0 && h("p.faint", null, t("The clock starts when everyone is here.")),
      h("p.prompt", { hidden: Boolean(message) }, !page.curtain && prompt(page)),
      h("p.refusal", { role: "alert", is: { calm: message?.isCalm } }, refusal),
    ),
    h("div.actions", null, buttons(page)),
  );
}

function buttons(page) {
  if (page.isFinished) return reviewButtons(page);
  if (page.curtain) return page.view.waiting?.length > 0 && page.held.some(({ can_undo }) => can_undo) && undoButton(page);
  return [h("div.seating", null, urgentSeatButtons(page)), h("div.moves", null, playButtons(page))];
}

/** It stays when it can't be used, and then says why not. */
function undoButton(page) {
  if (page.table.game.is_race || !page.isPlaying(page.mine)) return null;
  const canUndo = page.held.some(({ can_undo }) => can_undo);
  const props = { key: "undo", is: { unusable: !canUndo }, title: !canUndo && page.mine.undo_refusal, onclick: () => page.undo() };
  return h("button", props, t("Undo"), !page.curtain && key("u"));
}

/** Buttons for the things that the scene doesn't show, the count, and the button that confirms. */
function severalButtons(page) {
  const { chooser } = page;
  const { marked, stage, things } = chooser;
  const button = (thing) =>
    h("button", { key: `thing ${things.indexOf(thing)}`, "aria-pressed": marked.has(thing), onclick: () => page.follow(chooser.toggle(thing)) }, thing.title);
  const verb = page.titleOf(chooser.verb);
  // Translators: buttons, as in "Keep these" and "Keep none" for the dice that are marked.
  const label = marked.size || stage.least ? t("{verb} these", { verb }) : t("{verb} none", { verb });
  // Translators: as in "Choose 1 to 3".
  const wanted = t("Choose {how_many}", { how_many: stage.allowed });
  // A pile that is lit doesn't show how many of it are marked.
  const spots = things.filter(({ part }) => part !== null).map(({ part, item, position, places }) => [part, item, position, places].join());
  const hasPiles = new Set(spots).size < spots.length;
  const confirm = { key: "confirm", "aria-disabled": marked.size < stage.least, onclick: () => page.follow(chooser.confirm()) };
  return [
    chooser.buttons.map(button),
    h("span.count", { role: "status" }, h("b", null, t("Marked: {n}", { n: marked.size })), wanted, hasPiles && h("span", null, [...marked].map(({ title }) => title).join(", "))),
    h("button.primary.confirm", confirm, label, key("c")),
  ];
}

/** The words so far are spelt out if a button picked one, or if buttons go on from something off the board. */
function showsSoFar({ placer, picked, buttons, stage }) {
  return !placer && picked.some(({ part, places }) => !part || (!places.length && !stage.things && buttons.length > 0));
}

function optionButton(page, option) {
  const { chooser } = page;
  const followsWord = showsSoFar(chooser) && chooser.picked.some(({ word }) => word);
  const label = followsWord ? capital(option.title) : t("{verb} {word}", { verb: page.titleOf(chooser.verb), word: option.title });
  const props = { key: `${chooser.stage.so_far} ${option.word}`, onclick: () => page.follow(chooser.pick(option)) };
  return h("button.primary.choice", props, option.picture && page.art.picture(option.picture), label);
}

/** It starts the move again, since a word that a button picked has nothing on the table to click again. */
function drawSoFar(page) {
  const { chooser } = page;
  const { picked, first } = chooser;
  const words = [page.titleOf(chooser.verb), ...picked.map(({ title }) => title)].join(" ");
  const wasAllForced = [first, ...picked.slice(0, -1).map(({ then }) => then)].every(({ is_forced }) => is_forced);
  if (wasAllForced) return h("span.so-far", null, `${words} …`);
  return h("button.so-far", { key: "restart", title: t("Start the move again."), onclick: () => page.follow(chooser.start(chooser.verb)) }, `‹ ${words}`);
}

function playButtons(page) {
  const { chooser, held } = page;
  const { placer } = chooser;
  const help = (verb) => page.rules.get(verb)?.help;
  const button = (label, onclick, props = {}, shortcut = null) =>
    h("button", { key: label, onclick, ...props }, label, key(shortcut));
  const turn = (how) => () => (placer[how](), page.aim());
  // Someone who means to confirm may press the verb's own button, which must not lose their marks.
  const chooseVerb = (verb) => (verb === chooser.verb && (chooser.marked.size || chooser.steppers?.total)) || page.follow(chooser.start(verb));
  const ghost = chooser.ghost();
  const bare = chooser.bare.filter((move) => !page.isRaced(move));
  const sole = soleMove(page);
  const bareButton = (move) => {
    const is = { primary: !chooser.verb, waiting: page.isWaiting, queued: page.queued === move };
    const props = { key: `${move} ${page.view.revision}`, title: help(move), is, style: { "--wait": `${page.wait}s` } };
    return button(page.titleOf(move), () => page.play(move), page.table.game.is_race ? props : { ...props, key: move }, move === sole && "enter");
  };

  return [
    undoButton(page),
    chooser.verbs.length > 1 &&
      chooser.verbs.map((verb) =>
        button(page.titleOf(verb), () => chooseVerb(verb), { "aria-pressed": verb === chooser.verb, title: help(verb) }),
      ),
    showsSoFar(chooser) && drawSoFar(page),
    !chooser.stage.things && chooser.buttons.map((option) => optionButton(page, option)),
    chooser.tiles
      .filter(({ part }) => part === null)
      .map(({ item, then }) => drawItem(page, then.tile, chooser.itemMarks(null, item), () => page.follow(chooser.pointAtItem(null, item)))),
    chooser.box && drawNumberBox(page),
    chooser.steppers && drawSteppers(page, key("c")),
    chooser.stage.things && severalButtons(page),
    placer && [
      // Translators: this and the next three are buttons for a tile. They share one line on a phone, so keep them short.
      button(t("Rotate"), turn("rotate"), {}, "r"),
      placer.tile.flip && button(t("Turn over"), turn("turnOver"), {}, "f"),
      button(t("Next fit"), () => skip(page), { title: t("Show the next place where it fits") }, "n"),
      button(t("Place"), () => page.play(ghost.move), { disabled: !ghost?.fits, is: { primary: true } }),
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
          onmousedown: (event) => event.preventDefault(), // so that it doesn't take the focus, and with it the keys
          onclick: (event) => event.detail === 0 && race(),
        },
        who,
        page.titleOf(verb),
        key(shortcut),
      );
    }),
  ];
}
