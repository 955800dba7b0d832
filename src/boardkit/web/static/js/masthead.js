// The top of every page: the way home, and the choice of language.

import { h } from "./dom.js";
import { chooseLanguage, languages, t } from "./words.js";

export function brand() {
  const logo = h("img", { src: "static/icon.svg", alt: "", width: 28, height: 28 });
  return h("a.home", { href: "./#", "aria-label": t("All games") }, logo, h("span", null, "boardkit"));
}

export function masthead(...more) {
  return h("header.masthead", null, brand(), more.length ? more : h("span.spacer"), languagePicker());
}

/** The menu lies unseen over a short label, so that it fits a phone whatever the names are. */
function languagePicker() {
  const { shown, offered } = languages();
  const options = Object.entries(offered).map(([code, name]) => h("option", { value: code, lang: code.replaceAll("_", "-") }, name));
  const globe = h(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: "M12 2a10 10 0 0 0 0 20a10 10 0 0 0 0-20c-6 5-6 15 0 20c6-5 6-15 0-20M2 12h20" }),
  );
  return h(
    "span.language.button.quiet",
    null,
    globe,
    h("span.long", { "aria-hidden": true }, offered[shown]),
    h("span.short", { "aria-hidden": true }, shown.toUpperCase()),
    h("select", { value: shown, "aria-label": t("Language"), onchange: ({ target }) => chooseLanguage(target.value) }, options),
  );
}
