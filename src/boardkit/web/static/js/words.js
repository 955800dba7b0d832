// The page's language. Babel extracts the text of each t() and tn(), so it must be a plain literal.

import { recall, remember } from "./memory.js";

const ENGLISH = { lang: "en", languages: { en: "English" }, messages: {}, plurals: [] };
let wording = ENGLISH;
let chosen = recall().lang ?? "en";

/** The language that this browser asks for. A game that lacks it answers in English. */
export const chosenLanguage = () => chosen;

/** The language that the page is in, and each on offer with its own name. */
export const languages = () => ({ shown: wording.lang, offered: wording.languages });

export function chooseLanguage(lang) {
  chosen = lang;
  remember({ lang });
  dispatchEvent(new Event("languagechosen"));
}

export function useWording(fetched) {
  wording = fetched;
  document.documentElement.lang = locale();
}

/** A catalogue's code, such as pt_BR, as the browser spells it. */
function locale() {
  try {
    return Intl.getCanonicalLocales(wording.lang.replaceAll("_", "-"))[0];
  } catch {
    return "en";
  }
}

const formsOf = (text) => (Object.hasOwn(wording.messages, text) ? [wording.messages[text]].flat() : []);

/** Gives a string, or a list of children if any value is an element. */
function fill(template, values) {
  const parts = template.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? (values[part] ?? `{${part}}`) : part));
  return parts.some((part) => typeof part === "object") ? parts : parts.join("");
}

export const t = (text, values = {}) => fill(formsOf(text)[0] || text, values);

export const tn = (one, many, n, values = {}) => {
  // The server lists the plural form for 0 to 199. Beyond that, languages go by the last two digits.
  const form = wording.plurals[n < 100 ? n : 100 + (n % 100)];
  return fill(formsOf(one)[form] || (n === 1 ? one : many), { n, ...values });
};

/** "Ada, Bora and Cem". */
export const listing = (names) => new Intl.ListFormat(locale()).format(names);

/** With a capital first letter, which in Turkish keeps the dot of an i. */
export const capital = (text) => text.replace(/^./u, (first) => first.toLocaleUpperCase(locale()));

/** What a game, a variant or an option is called. With no title of its own, "top-up" is "Top up". */
export const displayName = ({ name, title }) => capital(title === name ? name.replace(/[-_]/g, " ") : title);

export const dateAndTime = (seconds) => new Intl.DateTimeFormat(locale(), { dateStyle: "medium", timeStyle: "short" }).format(seconds * 1000);

/** "30 seconds" or "2 minutes", in the largest unit that divides it. */
export function duration(seconds) {
  const units = [["day", 86400], ["hour", 3600], ["minute", 60]];
  const [unit, size] = units.find(([, each]) => seconds % each === 0) ?? ["second", 1];
  return new Intl.NumberFormat(locale(), { style: "unit", unit, unitDisplay: "long" }).format(seconds / size);
}
