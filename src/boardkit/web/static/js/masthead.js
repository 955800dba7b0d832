// The top of every page: the way home, and the choice of language.

import { h } from "../table/dom.js";
import { languagePicker } from "../table/words.js";
import { chooseLanguage, t, words } from "./language.js";

export function brand(props = {}) {
  const logo = h("img", { src: "static/icon.svg", alt: "", width: 28, height: 28 });
  return h("a.home", { href: "./#", "aria-label": t("All games"), ...props }, logo, h("span", null, "boardkit"));
}

export function masthead(...more) {
  return h("header.masthead", null, brand(), more.length ? more : h("span.spacer"), languagePicker(words, chooseLanguage));
}
