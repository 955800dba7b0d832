// Keeps what a player needs on the screen, and clear of a phone's bar.

/** Tells the styles how tall the bar is. It only grows, so that the cards above it keep still. */
export function measureBar(page) {
  const bar = page.root.querySelector(".controls");
  if (page.barFor !== innerWidth) [page.barFor, page.barHeight] = [innerWidth, 0];
  const { style } = document.documentElement;
  page.barHeight = Math.max(page.barHeight, bar.offsetHeight);
  style.setProperty("--bar", `${bar.offsetHeight}px`);
  style.setProperty("--tallest-bar", `${page.barHeight}px`);
}

/** At each new stage of a move, scrolls to the things that can be chosen, if they are out of sight. */
export function revealChoices(page) {
  const { chooser, root } = page;
  if (page.curtain || page.revealed === chooser.stage) return;
  page.revealed = chooser.stage;
  const board = root.querySelector(".board:has(.hints circle), .board.placing");
  const items = root.querySelectorAll(".scene .item.open");
  // The first comes last, so that it is the one in view if they don't all fit.
  const wanted = board ? [board] : [items[items.length - 1], items[0]];
  for (const node of wanted) node?.scrollIntoView({ block: "nearest" });
}
