// The bar that says what is happening, and holds the buttons for it.

import { drawClock } from "./clock.js";
import { h } from "./dom.js";
import { keyName, raceButtons, skip, soleMove } from "./keys.js";
import { drawNumberBox } from "./numberbox.js";
import { reviewButtons } from "./review.js";
import { drawItem } from "./scene.js";
import { urgentSeatButtons } from "./seating.js";
import { headline, news, prompt } from "./status.js";
import { drawSteppers } from "./steppers.js";

const key = (table, name) => name && h("kbd", null, keyName(table, name));

export function drawControls(table) {
  const { message } = table;
  return h(
    "section.controls.panel",
    { is: { yours: table.isYours, finished: table.isFinished } },
    h(
      "div.status",
      null,
      h("div.headline", null, h("h2", { "aria-live": "polite" }, headline(table)), drawClock(table)),
      table.mine.expected?.length > 0 && h("p.faint", null, table.t("The clock starts when everyone is here.")),
      h("p.prompt", { hidden: Boolean(message) && !message.keepsPrompt }, !table.curtain && prompt(table)),
      h("p.news", { role: "status" }, news(table)),
      h("p.refusal", { role: "alert", "data-rule": message?.rule, is: { calm: message?.isCalm } }, message?.text),
    ),
    h("div.actions", null, buttons(table)),
  );
}

function buttons(table) {
  if (table.isFinished) return reviewButtons(table);
  const seating = h("div.seating", null, urgentSeatButtons(table), table.hasLeft && h("slot", { name: "next" }));
  if (table.curtain) return [seating, table.view.waiting?.length > 0 && table.held.some(({ can_undo }) => can_undo) && undoButton(table)];
  return [seating, h("div.moves", null, table.chooser.rivals.length ? rivalButtons(table) : playButtons(table))];
}

/** It stays when it can't be used, and then says why not. */
function undoButton(table) {
  if (table.game.is_race || !table.isPlaying(table.mine)) return null;
  const canUndo = table.held.some(({ can_undo }) => can_undo);
  const props = { key: "undo", is: { unusable: !canUndo }, title: !canUndo && table.mine.undo_refusal, onclick: () => table.undo() };
  return h("button", props, table.t("Undo"), !table.curtain && key(table, "u"));
}

/** Buttons for the things that the scene doesn't show, the count, and the button that confirms. */
function severalButtons(table) {
  const { chooser } = table;
  const { marked, stage, things } = chooser;
  const button = (thing) =>
    h("button", { key: `thing ${things.indexOf(thing)}`, "aria-pressed": marked.has(thing), onclick: () => table.follow(chooser.toggle(thing)) }, thing.title);
  const verb = table.titleOf(chooser.verb);
  // Translators: buttons, as in "Keep these" and "Keep none" for the dice that are marked.
  const label = marked.size || stage.least ? table.t("{verb} these", { verb }) : table.t("{verb} none", { verb });
  // Translators: as in "Choose 1 to 3".
  const wanted = table.t("Choose {how_many}", { how_many: stage.allowed });
  // A pile that is lit doesn't show how many of it are marked.
  const spots = things.filter(({ part }) => part !== null).map(({ part, item, position, places }) => [part, item, position, places].join());
  const hasPiles = new Set(spots).size < spots.length;
  const confirm = { key: "confirm", "aria-disabled": marked.size < stage.least, onclick: () => table.follow(chooser.confirm()) };
  return [
    chooser.buttons.map(button),
    h("span.count", { role: "status" }, h("b", null, table.t("Marked: {n}", { n: marked.size })), wanted, hasPiles && h("span", null, [...marked].map(({ title }) => title).join(", "))),
    h("button.primary.confirm", confirm, label, key(table, "c")),
  ];
}

/** The words so far are spelt out if a button picked one, or if buttons go on from something off the board. */
function showsSoFar({ placer, picked, buttons, stage }) {
  return !placer && picked.some(({ part, places }) => !part || (!places.length && !stage.things && buttons.length > 0));
}

function optionButton(table, option) {
  const { chooser } = table;
  const followsWord = showsSoFar(chooser) && chooser.picked.some(({ word }) => word);
  const label = followsWord ? table.words.capital(option.title) : table.t("{verb} {word}", { verb: table.titleOf(chooser.verb), word: option.title });
  const props = { key: `${chooser.stage.so_far} ${option.word}`, onclick: () => table.follow(chooser.pick(option)) };
  return h("button.primary.choice", props, option.picture && table.art.picture(option.picture), label);
}

/** It starts the move again, since a word that a button picked has nothing on the table to click again. */
function drawSoFar(table) {
  const { chooser } = table;
  const { picked, first } = chooser;
  const words = [table.titleOf(chooser.verb), ...picked.map(({ title }) => title)].join(" ");
  const wasAllForced = [first, ...picked.slice(0, -1).map(({ then }) => then)].every(({ is_forced }) => is_forced);
  if (wasAllForced) return h("span.so-far", null, `${words} …`);
  return h("button.so-far", { key: "restart", title: table.t("Start the move again."), onclick: () => table.follow(chooser.restart()) }, `‹ ${words}`);
}

/** The moves that one click could have meant. */
function rivalButtons(table) {
  const { chooser } = table;
  const button = (route, index) => {
    const word = [...new Set([...route.picks, route.target])].map(({ title }) => title).join(" ");
    const label = table.t("{verb} {word}", { verb: table.titleOf(route.verb), word });
    return h("button.primary.choice", { key: `rival ${index}`, title: table.rules.get(route.verb)?.help, onclick: () => table.follow(chooser.take(route)) }, label);
  };
  return [h("button", { key: "cancel", onclick: () => table.follow(chooser.restart()) }, table.t("Cancel")), chooser.rivals.map(button)];
}

function playButtons(table) {
  const { chooser, held } = table;
  const { placer } = chooser;
  const help = (verb) => table.rules.get(verb)?.help;
  const button = (label, onclick, props = {}, shortcut = null) =>
    h("button", { key: label, onclick, ...props }, label, key(table, shortcut));
  const turn = (how) => () => (placer[how](), table.aim());
  // Someone who means to confirm may press the verb's own button, which must not lose their marks.
  const chooseVerb = (verb) => (verb === chooser.verb && (chooser.marked.size || chooser.steppers?.total)) || table.follow(chooser.chooseVerb(verb));
  const ghost = chooser.ghost();
  const bare = chooser.bare.filter((move) => !table.isRaced(move));
  const sole = soleMove(table);
  const bareButton = (move) => {
    const is = { primary: !chooser.verb, waiting: table.isWaiting, queued: table.queued === move };
    const props = { key: `${move} ${table.view.revision}`, title: help(move), is, style: { "--wait": `${table.wait}s` } };
    return button(table.titleOf(move), () => table.play(move), table.game.is_race ? props : { ...props, key: move }, move === sole && "enter");
  };

  return [
    undoButton(table),
    chooser.verbs.length > 1 &&
      chooser.verbs.map((verb) =>
        button(table.titleOf(verb), () => chooseVerb(verb), { "aria-pressed": verb === chooser.verb && chooser.showsVerb, title: help(verb) }),
      ),
    showsSoFar(chooser) && drawSoFar(table),
    !chooser.stage.things && chooser.buttons.map((option) => optionButton(table, option)),
    chooser.tiles
      .filter(({ part }) => part === null)
      .map(({ item, then }) => drawItem(table, then.tile, chooser.itemMarks(null, item), () => table.follow(chooser.pointAtItem(null, item)))),
    chooser.unconfirmed && button(table.t("Confirm"), () => table.play(chooser.unconfirmed.move), { is: { primary: true, sure: true } }),
    chooser.box && drawNumberBox(table),
    chooser.steppers && drawSteppers(table, key(table, "c")),
    chooser.stage.things && severalButtons(table),
    placer && [
      h("span.in-hand", { "aria-hidden": true }, table.art.picture(placer.orientation.picture)),
      // Translators: this and the next three are buttons for a tile. They share one line on a phone, so keep them short.
      button(table.t("Rotate"), turn("rotate"), {}, "r"),
      placer.tile.flip && button(table.t("Turn over"), turn("turnOver"), {}, "f"),
      button(table.t("Next fit"), () => skip(table), { title: table.t("Show the next place where it fits") }, "n"),
      button(table.t("Place"), () => table.play(ghost.move), { disabled: !ghost?.fits, is: { primary: true } }),
    ],
    held.length > 0 && h("div.turn-moves", null, bare.map(bareButton)),
    raceButtons(table).map(({ seat, verb, key: shortcut }) => {
      const race = () => table.race(verb, seat);
      const who = held.length > 1 && h("bdi", null, `${table.nameOf(seat.view.seat)}: `);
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
        table.titleOf(verb),
        key(table, shortcut),
      );
    }),
  ];
}
