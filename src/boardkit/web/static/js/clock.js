// The turn's clock. The server keeps the time and plays at zero: this only counts down.

import { h } from "./dom.js";
import { t } from "./words.js";

const URGENT_SECONDS = 10;

/** Whole seconds, or null while no clock runs. */
export function secondsLeft({ mine, isFinished }) {
  if (isFinished || !mine.clock?.seats.length) return null;
  return Math.max(0, Math.ceil(mine.clock.left - (performance.now() - mine.heardAt) / 1000));
}

export function drawClock(page) {
  const left = secondsLeft(page);
  if (left === null) return null;
  const [hours, minutes, seconds] = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
  const padded = (number) => String(number).padStart(2, "0");
  const text = hours ? [hours, padded(minutes), padded(seconds)] : [minutes, padded(seconds)];
  const isOwn = page.held.some(({ view }) => page.mine.clock.seats.includes(view.seat));
  return h("span.clock", { role: "timer", title: t("Time left for this turn"), is: { urgent: isOwn && left <= URGENT_SECONDS } }, text.join(":"));
}
