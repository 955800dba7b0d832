// The turn's clock. The host keeps the time and plays at zero: this only counts down.

import { h } from "./dom.js";

const URGENT_SECONDS = 10;

/** Whole seconds, or null while no clock runs. */
export function secondsLeft({ mine, isFinished }) {
  if (isFinished || !mine.clock?.seats.length) return null;
  return Math.max(0, Math.ceil(mine.clock.left - (performance.now() - mine.heardAt) / 1000));
}

export function drawClock(table) {
  const left = secondsLeft(table);
  if (left === null) return null;
  const [hours, minutes, seconds] = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
  const padded = (number) => String(number).padStart(2, "0");
  const text = hours ? [hours, padded(minutes), padded(seconds)] : [minutes, padded(seconds)];
  const isOwn = table.held.some(({ view }) => table.mine.clock.seats.includes(view.seat));
  return h("span.clock", { role: "timer", title: table.t("Time left for this turn"), is: { urgent: isOwn && left <= URGENT_SECONDS } }, text.join(":"));
}
