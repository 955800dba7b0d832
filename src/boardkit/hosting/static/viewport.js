// Keeps what a player needs on the screen, and clear of the bar.

/** Tells the styles how tall the bar is. It only grows, so that the cards above it keep still. */
export function measureBar(table) {
  const { style, offsetWidth } = table.root;
  const bar = table.root.querySelector(".controls");
  if (table.barFor !== offsetWidth) [table.barFor, table.barHeight] = [offsetWidth, 0];
  table.barHeight = Math.max(table.barHeight, bar.offsetHeight);
  style.setProperty("--bar", `${bar.offsetHeight}px`);
  style.setProperty("--tallest-bar", `${table.barHeight}px`);
}

/** A table must not scroll a page whose reader is somewhere else on it. */
function isInUse({ element, root }) {
  const { top, bottom } = root.getBoundingClientRect();
  const isWanted = element.autofocus || element.shadowRoot.activeElement;
  return isWanted && top < innerHeight / 2 && bottom > innerHeight / 2;
}

/** At each new stage of a move, scrolls to one's own hand and the things that can be chosen. */
export function revealChoices(table) {
  const { chooser, root } = table;
  if (table.curtain || table.revealed === chooser.stage || !isInUse(table)) return;
  table.revealed = chooser.stage;
  const hand = table.isYours && [...root.querySelectorAll(".own .row:not(.tokens), .own .resources")];
  const board = root.querySelector(".board:has(.hints circle), .board.placing");
  const items = [...root.querySelectorAll(".scene .item.open")];
  // What matters most comes last, so that it is in view if they don't all fit.
  const wanted = [...(hand || []).reverse(), items.at(-1), items[0], board];
  for (const node of wanted) node?.scrollIntoView({ block: "nearest" });
}
