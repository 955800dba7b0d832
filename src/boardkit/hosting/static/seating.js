// Who is in each seat: people who are away, bots that stand in for them, and resigning.

import { h } from "./dom.js";

/** What to say of a seat, by the name of its style. */
export function seatTags(table, seat) {
  const { view, mine, held, isFinished } = table;
  const { bot } = table.seats[seat];
  const hasResigned = (table.step ? (view.resigned ?? []) : mine.resigned).includes(seat);
  const hasStandIn = mine.stand_ins[seat] && !isFinished;
  const progress = table.progress[seat];
  const tags = {
    // Translators: this and those below are small tags on a player's seat. Keep them short.
    you: held.length === 1 && seat === view.seat && table.t("you"),
    bot: bot && table.t("bot"),
    "stand-in": hasStandIn && table.t("bot plays"),
    away: !bot && !hasStandIn && !hasResigned && !isFinished && mine.present?.includes(seat) === false && table.t("away"),
    resigned: hasResigned && table.t("resigned"),
    out: !hasResigned && table.chooser.out.includes(seat) && table.t("out"),
    winner: table.chooser.result.winners.includes(seat) && table.t("winner"),
    choosing: progress === "choosing" && table.t("choosing"),
    chosen: progress === "chosen" && table.t("chosen"),
  };
  return Object.entries(tags).map(([style, text]) => text && h(`span.tag.${style}`, { key: style }, text));
}

function handOver(table, seat, style = "") {
  const onclick = () => table.changeSeat("hand-over", seat);
  return h(`button${style}`, { key: `hand over ${seat}`, onclick }, h("span", null, table.t("Let a bot play for {name}", { name: h("bdi", null, table.nameOf(seat)) })));
}

/** For the bar: taking one's seat back, and not waiting for someone who has gone. */
export function urgentSeatButtons(table) {
  const { held, mine } = table;
  const reclaim = (own) => {
    const label = held.length > 1 ? table.t("Give the seat back to {name}", { name: table.nameOf(own.view.seat) }) : table.t("Take my seat back");
    return h("button.primary", { key: `reclaim ${own.view.seat}`, onclick: () => table.changeSeat("reclaim", own.view.seat) }, label);
  };
  const awaited = held.length && !table.isYours ? table.awaited.filter((seat) => mine.away?.includes(seat)) : [];
  return [
    held.filter(({ view }) => mine.stand_ins[view.seat] && !mine.resigned.includes(view.seat)).map(reclaim),
    awaited.map((seat) => handOver(table, seat, ".primary")),
  ];
}

/** For the sidebar: what is wanted seldom, and must not be hit by mistake. */
export function drawLeaving(table) {
  const { held, mine } = table;
  if (table.isFinished || !held.length) return null;
  const isShared = held.length > 1;
  const own = held.filter(({ can_resign }) => can_resign).map((each) => {
    const { seat } = each.view;
    const name = table.nameOf(seat);
    const leave = isShared ? table.t("Let a bot play for {name}", { name }) : table.t("Let a bot play for me");
    return [
      !mine.stand_ins[seat] && h("button", { key: `leave ${seat}`, onclick: () => table.changeSeat("hand-over", seat) }, leave),
      h("button", { key: `resign ${seat}`, onclick: () => table.show("resign", each) }, isShared ? table.t("Resign as {name}", { name }) : table.t("Resign")),
    ];
  });
  const others = (mine.away ?? []).filter((seat) => table.isYours || !table.awaited.includes(seat)).map((seat) => handOver(table, seat));
  return own.length + others.length > 0 && h("section.leaving", null, others, own);
}

export function confirmResigning(table, seat) {
  const resign = () => (table.show(null), table.changeSeat("resign", seat.view.seat));
  return [
    h("p", null, table.t("{name} gives up, and can't win this game. That can't be undone.", { name: h("bdi", null, table.nameOf(seat.view.seat)) })),
    h("div.answers", null, h("button", { onclick: () => table.show(null) }, table.t("Keep playing")), h("button.danger", { onclick: resign }, table.t("Yes, resign"))),
  ];
}
