// What is happening at the table, in words: a headline, and a prompt under it.

import { h } from "./dom.js";
import { isAllNotes } from "./scene.js";

const named = (table, ...seats) => h("bdi", null, table.words.listing(seats.map((seat) => table.nameOf(seat))));

export function headline(table) {
  const { view, step, held, mine } = table;
  if (step && !view.is_over) return step.step ? table.t("Move {n} of {total}", { n: step.step, total: step.steps }) : table.t("The start");
  if (mine.failed) return table.t("This game has stopped");
  if (mine.cut_off) return table.t("Cut off at the limit of moves");
  if (view.is_over) return result(table);
  const isInterrupting = view.question && !view.waiting?.length && view.turn !== view.question.turn;
  if (table.isYours && held.length === 1) return isInterrupting ? table.t("Your answer, on {name}'s turn", { name: named(table, view.question.turn) }) : table.t("Your turn");
  const standing = ownStanding(table);
  const tag = standing && h("span.tag", null, standing);
  if (view.waiting?.length && !table.isYours) return [table.t("Waiting for {names}", { names: named(table, ...view.waiting) }), tag];
  if (isInterrupting) return [table.t("{name} must answer", { name: named(table, view.turn) }), tag];
  return [table.t("{name}'s turn", { name: named(table, view.turn) }), tag];
}

/** Why this screen has nothing to do, if that will last. */
function ownStanding({ view, mine, chooser, held, t }) {
  if (view.seat === null) return t("watching");
  if (held.length > 1) return null;
  if (mine.resigned.includes(view.seat)) return t("you have resigned");
  return chooser.out.includes(view.seat) && t("you are out");
}

function result(table) {
  const { view, held, chooser } = table;
  const { winners } = view;
  if (chooser.result.verdict) return chooser.result.verdict;
  if (!winners.length) return chooser.result.shows_scores ? table.t("Game over") : table.t("Nobody wins");
  if (winners.length === view.players && view.players > 1) return table.t("A draw");
  if (winners.length > 1) return table.t("{names} share the win!", { names: named(table, ...winners) });
  return held.length === 1 && winners[0] === view.seat ? table.t("You win!") : table.t("{name} wins!", { name: named(table, ...winners) });
}

function finalScore(table) {
  const { view, chooser, mine } = table;
  const { teams, is_scored, shows_scores, ending, tie_break } = chooser.result;
  const scores = teams.length ? teams.map(({ score }) => score) : view.scores;
  const resigned = mine.resigned.length > 0 && !chooser.result.verdict && table.t("Resigned: {names}.", { names: table.words.listing(mine.resigned.map((seat) => table.nameOf(seat))) });
  const score = (shows_scores || (is_scored && teams.length > 1)) && table.t("Final score: {scores}.", { scores: scores.join(" – ") });
  return [ending, score, resigned, tie_break].filter(Boolean).join(" ");
}

const strong = (text) => h("b.latest", null, text);

export function prompt(table) {
  const { view, chooser, game, mine } = table;
  const latest = table.latestLine;
  if (table.step && !view.is_over) return latest;
  if (table.isFinished) return [mine.failed ?? finalScore(table), mine.rematch && strong(table.t("A rematch has begun."))];
  if (mine.stand_ins[view.seat]) return [table.t("A bot is playing for you."), strong(latest)];
  const notes = (isAllNotes(view) ? [] : chooser.scene).filter((part) => part.seat === null && part.text).map(({ text }) => text);
  const [away] = table.awaited.filter((seat) => mine.away?.includes(seat));
  if (away !== undefined && !table.isYours) return strong(table.t("{name} is away.", { name: named(table, away) }));
  if (game.is_race) return [h("span.goal", null, notes.join(" ")), strong(latest)];
  if (!table.isYours) return mine.display.own_choice || latest;
  return ownPrompt(table, notes, latest);
}

/** A timeout or a change of player, for a round or so. In the log alone it would be missed. */
export function news(table) {
  if (table.isFinished || table.curtain) return null;
  const recent = table.mine.display.log.lines.slice(-table.view.players);
  const [, text] = recent.findLast(([, , isNews]) => isNews) ?? [];
  const isInPrompt = text === table.latestLine && (!table.isYours || table.game.is_race);
  return !isInPrompt && text;
}

function ownPrompt(table, notes, latest) {
  const { view, chooser } = table;
  const help = table.mine.display.prompt ?? table.rules.get(chooser.verb)?.help;
  if (chooser.rivals.length) return table.t("Which move do you mean?");
  if (chooser.unconfirmed) return table.t("Tap it again to play there.");
  if (view.waiting?.length) {
    const others = view.waiting.filter((seat) => seat !== view.seat);
    return [help, strong(others.length ? table.t("Waiting for {names} too.", { names: named(table, ...others) }) : table.t("The others have chosen."))];
  }
  if (view.question) return help;
  if (chooser.placer && !chooser.placer.orientation.fits.length) return table.t("Turned this way, it fits nowhere. Rotate it.");
  if (!chooser.showsVerb) return notes.join(" ") || table.t("Point at something that is highlighted, or choose what to do.");
  if (chooser.verbs.length > 1 || (chooser.verb && chooser.bare.length)) return help;
  const helps = chooser.bare.filter((move) => table.rules.get(move).help).map((move) => `${table.titleOf(move)}: ${table.rules.get(move).help}`);
  return notes.join(" ") || help || [helps.join(" "), strong(latest)];
}
