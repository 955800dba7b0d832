// The ways in which pointing at something can go on with a move, or begin another.
//
// A route is a verb, the picks that come first, and the target: the option or thing that is pointed at.

import { Placer } from "./placer.js";

/** Goes past the stages that have one option. */
function pastForced(stage, picks) {
  const [only] = stage.options ?? [];
  return stage.is_forced ? pastForced(only.then, [...picks, only]) : { stage, picks };
}

const offered = (stage) => stage.things ?? stage.options ?? [];

/** To each thing on the table that begins a verb's move. */
export function openingRoutes(verb, first, parts) {
  const { stage, picks } = pastForced(first, []);
  const targets = [...picks, ...offered(stage)].filter(({ part }) => part !== null);
  if (stage.tile) targets.push({ part: stage.part, places: new Placer(stage, parts.get(stage.part).geometry).open(), title: "", laysTile: true });
  return targets.map((target) => ({ verb, picks, target }));
}

/** To each place that could follow one more pick off the board, such as which of two tokens goes there. */
export function onwardRoutes(verb, from, picked) {
  const here = pastForced(from, picked);
  const offBoard = (here.stage.options ?? []).filter(({ places, then }) => then && !places.length);
  return offBoard.flatMap((option) => {
    const { stage, picks } = pastForced(option.then, [...here.picks, option]);
    return offered(stage).filter(({ places }) => places.length).map((target) => ({ verb, picks, target }));
  });
}

/** One of each that makes a different move. Two equal cards make the same. */
export function distinct(routes) {
  const words = ({ verb, picks, target }) => JSON.stringify([verb, ...[...new Set([...picks, target])].map(({ word }) => word)]);
  return [...new Map(routes.map((route) => [words(route), route])).values()];
}
