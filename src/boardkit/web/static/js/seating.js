// Who is in each seat: people who are away, bots that stand in for them, and resigning.

import { h } from "./dom.js";
import { t } from "./words.js";

/** What to say of a seat, by the name of its style. */
export function seatTags(page, seat) {
  const { view, mine, held, isFinished } = page;
  const { bot } = page.table.seats[seat];
  const hasResigned = (page.step ? (view.resigned ?? []) : mine.resigned).includes(seat);
  const hasStandIn = mine.stand_ins[seat] && !isFinished;
  const progress = page.progress[seat];
  const tags = {
    // Translators: this and those below are small tags on a player's seat. Keep them short.
    you: held.length === 1 && seat === view.seat && t("you"),
    bot: bot && t("bot"),
    "stand-in": hasStandIn && t("bot plays"),
    away: !bot && !hasStandIn && !hasResigned && !isFinished && !mine.present.includes(seat) && t("away"),
    resigned: hasResigned && t("resigned"),
    out: !hasResigned && page.chooser.out.includes(seat) && t("out"),
    winner: page.chooser.result.winners.includes(seat) && t("winner"),
    choosing: progress === "choosing" && t("choosing"),
    chosen: progress === "chosen" && t("chosen"),
  };
  return Object.entries(tags).map(([style, text]) => text && h(`span.tag.${style}`, { key: style }, text));
}

function handOver(page, seat, style = "") {
  const onclick = () => page.ask("/hand-over", page.held[0], { seat });
  return h(`button${style}`, { key: `hand over ${seat}`, onclick }, h("span", null, t("Let a bot play for {name}", { name: h("bdi", null, page.nameOf(seat)) })));
}

/** For the bar: taking one's seat back, and not waiting for someone who has gone. */
export function urgentSeatButtons(page) {
  const { held, mine } = page;
  const reclaim = (own) => {
    const label = held.length > 1 ? t("Give the seat back to {name}", { name: page.nameOf(own.view.seat) }) : t("Take my seat back");
    return h("button.primary", { key: `reclaim ${own.view.seat}`, onclick: () => page.ask("/reclaim", own) }, label);
  };
  const awaited = held.length && !page.isYours ? page.awaited.filter((seat) => mine.away.includes(seat)) : [];
  return [
    held.filter(({ view }) => mine.stand_ins[view.seat] && !mine.resigned.includes(view.seat)).map(reclaim),
    awaited.map((seat) => handOver(page, seat, ".primary")),
  ];
}

/** For the sidebar: what is wanted seldom, and must not be hit by mistake. */
export function drawLeaving(page) {
  const { held, mine } = page;
  if (page.isFinished || !held.length) return null;
  const isShared = held.length > 1;
  const own = held.filter(({ can_resign }) => can_resign).map((each) => {
    const { seat } = each.view;
    const name = page.nameOf(seat);
    const leave = isShared ? t("Let a bot play for {name}", { name }) : t("Let a bot play for me");
    return [
      !mine.stand_ins[seat] && h("button", { key: `leave ${seat}`, onclick: () => page.ask("/hand-over", each) }, leave),
      h("button", { key: `resign ${seat}`, onclick: () => page.show("resign", each) }, isShared ? t("Resign as {name}", { name }) : t("Resign")),
    ];
  });
  const others = mine.away.filter((seat) => page.isYours || !page.awaited.includes(seat)).map((seat) => handOver(page, seat));
  return own.length + others.length > 0 && h("section.leaving", null, others, own);
}

export function confirmResigning(page, seat) {
  const resign = () => (page.show(null), page.ask("/resign", seat));
  return [
    h("p", null, t("{name} gives up, and can't win this game. That can't be undone.", { name: h("bdi", null, page.nameOf(seat.view.seat)) })),
    h("div.answers", null, h("button", { onclick: () => page.show(null) }, t("Keep playing")), h("button.danger", { onclick: resign }, t("Yes, resign"))),
  ];
}
