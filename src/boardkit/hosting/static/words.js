// One language's words. Babel extracts the text of each t() and tn(), so it must be a plain literal.

import { h } from "./dom.js";

const ENGLISH = { lang: "en", languages: { en: "English" }, messages: {}, plurals: [] };

/** The browser's languages, best first, as a host takes them. */
export const browserLanguages = () => navigator.languages.join(",");

/** A catalogue's code, such as pt_BR, as the browser spells it. */
function localeOf(lang) {
  try {
    return Intl.getCanonicalLocales(lang.replaceAll("_", "-"))[0];
  } catch {
    return "en";
  }
}

/** Gives a string, or a list of children if any value is an element. */
function fill(template, values) {
  const parts = template.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? (values[part] ?? `{${part}}`) : part));
  return parts.some((part) => typeof part === "object") ? parts : parts.join("");
}

export class Words {
  constructor(wording = ENGLISH) {
    Object.assign(this, wording, { locale: localeOf(wording.lang) });
  }

  formsOf(text) {
    return Object.hasOwn(this.messages, text) ? [this.messages[text]].flat() : [];
  }

  t = (text, values = {}) => fill(this.formsOf(text)[0] || text, values);

  tn = (one, many, n, values = {}) => {
    // The host lists the plural form for 0 to 199. Beyond that, languages go by the last two digits.
    const form = this.plurals[n < 100 ? n : 100 + (n % 100)];
    return fill(this.formsOf(one)[form] || (n === 1 ? one : many), { n, ...values });
  };

  /** "Ada, Bora and Cem". */
  listing(names) {
    return new Intl.ListFormat(this.locale).format(names);
  }

  /** With a capital first letter, which in Turkish keeps the dot of an i. */
  capital(text) {
    return text.replace(/^./u, (first) => first.toLocaleUpperCase(this.locale));
  }

  /** What a game, a variant or an option is called. With no title of its own, "top-up" is "Top up". */
  displayName({ name, title }) {
    return this.capital(title === name ? name.replace(/[-_]/g, " ") : title);
  }

  /** "30 seconds" or "2 minutes", in the largest unit that divides it. */
  duration(seconds) {
    const units = [["day", 86400], ["hour", 3600], ["minute", 60]];
    const [unit, size] = units.find(([, each]) => seconds % each === 0) ?? ["second", 1];
    return new Intl.NumberFormat(this.locale, { style: "unit", unit, unitDisplay: "long" }).format(seconds / size);
  }
}

/** The menu lies unseen over a short label, so that it fits a phone whatever the names are. */
export function languagePicker({ lang, languages, t }, choose) {
  const options = Object.entries(languages).map(([code, name]) => h("option", { value: code, lang: localeOf(code) }, name));
  const globe = h(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: "M12 2a10 10 0 0 0 0 20a10 10 0 0 0 0-20c-6 5-6 15 0 20c6-5 6-15 0-20M2 12h20" }),
  );
  return h(
    "span.language.button.quiet",
    null,
    globe,
    h("span.long", { "aria-hidden": true }, languages[lang]),
    h("span.short", { "aria-hidden": true }, lang.toUpperCase()),
    h("select", { value: lang, "aria-label": t("Language"), onchange: ({ target }) => choose(target.value) }, options),
  );
}
