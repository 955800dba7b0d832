// What is happening at the table, in words: a headline, and a prompt under it.

import { h } from "./dom.js";
import { isAllNotes } from "./scene.js";
import { listing, t } from "./words.js";

const named = (page, ...seats) => h("bdi", null, listing(seats.map((seat) => page.nameOf(seat))));

export function headline(page) {
  const { view, step, held, mine } = page;
  if (step && !view.is_over) return step.step ? t("Move {n} of {total}", { n: step.step, total: step.steps }) : t("The start");
  if (mine.failed) return t("This game has stopped");
  if (mine.cut_off) return t("Cut off at the limit of moves");
  if (view.is_over) return result(page);
  const isInterrupting = view.question && !view.waiting?.length && view.turn !== view.question.turn;
  if (page.isYours && held.length === 1) return isInterrupting ? t("Your answer, on {name}'s turn", { name: named(page, view.question.turn) }) : t("Your turn");
  const standing = ownStanding(page);
  const tag = standing && h("span.tag", null, standing);
  if (view.waiting?.length && !page.isYours) return [t("Waiting for {names}", { names: named(page, ...view.waiting) }), tag];
  if (isInterrupting) return [t("{name} must answer", { name: named(page, view.turn) }), tag];
  return [t("{name}'s turn", { name: named(page, view.turn) }), tag];
}

/** Why this screen has nothing to do, if that will last. */
function ownStanding({ view, mine, chooser, held }) {
  if (view.seat === null) return t("watching");
  if (held.length > 1) return null;
  if (mine.resigned.includes(view.seat)) return t("you have resigned");
  return chooser.out.includes(view.seat) && t("you are out");
}

function result(page) {
  const { view, held, chooser } = page;
  const { winners } = view;
  if (chooser.result.verdict) return chooser.result.verdict;
  if (!winners.length) return chooser.result.shows_scores ? t("Game over") : t("Nobody wins");
  if (winners.length === view.players && view.players > 1) return t("A draw");
  if (winners.length > 1) return t("{names} share the win!", { names: named(page, ...winners) });
  return held.length === 1 && winners[0] === view.seat ? t("You win!") : t("{name} wins!", { name: named(page, ...winners) });
}

function finalScore(page) {
  const { view, chooser, mine } = page;
  const { teams, is_scored, shows_scores, ending, tie_break } = chooser.result;
  const scores = teams.length ? teams.map(({ score }) => score) : view.scores;
  const resigned = mine.resigned.length > 0 && !chooser.result.verdict && t("Resigned: {names}.", { names: listing(mine.resigned.map((seat) => page.nameOf(seat))) });
  const score = (shows_scores || (is_scored && teams.length > 1)) && t("Final score: {scores}.", { scores: scores.join(" – ") });
  return [ending, score, resigned, tie_break].filter(Boolean).join(" ");
}

const strong = (text) => h("b.latest", null, text);

export function prompt(page) {
  const { view, chooser, table, mine } = page;
  const latest = page.story.at(-1);
  if (page.step && !view.is_over) return latest;
  if (page.isFinished) return [mine.failed ?? finalScore(page), mine.rematch && strong(t("A rematch has begun."))];
  if (mine.stand_ins[view.seat]) return [t("A bot is playing for you."), strong(latest)];
  const notes = (isAllNotes(view) ? [] : chooser.scene).filter((part) => part.seat === null && part.text).map(({ text }) => text);
  const [away] = page.awaited.filter((seat) => mine.away.includes(seat));
  if (away !== undefined && !page.isYours) return strong(t("{name} is away.", { name: named(page, away) }));
  if (table.game.is_race) return [h("span.goal", null, notes.join(" ")), strong(latest)];
  if (!page.isYours) return mine.display.own_choice || latest;
  return ownPrompt(page, notes, latest);
}

function ownPrompt(page, notes, latest) {
  const { view, chooser } = page;
  const help = page.mine.display.prompt ?? page.rules.get(chooser.verb)?.help;
  if (view.waiting?.length) {
    const others = view.waiting.filter((seat) => seat !== view.seat);
    return [help, strong(others.length ? t("Waiting for {names} too.", { names: named(page, ...others) }) : t("The others have chosen."))];
  }
  if (view.question) return help;
  if (chooser.placer && !chooser.placer.orientation.fits.length) return t("Turned this way, it fits nowhere. Rotate it.");
  if (chooser.verbs.length > 1 || (chooser.verb && chooser.bare.length)) return help;
  const helps = chooser.bare.filter((move) => page.rules.get(move).help).map((move) => `${page.titleOf(move)}: ${page.rules.get(move).help}`);
  return notes.join(" ") || help || [helps.join(" "), strong(latest)];
}
