// The language of the server's own pages.

import { browserLanguages, Words } from "../table/words.js";
import { recall, remember } from "./memory.js";

export let words = new Words();
export let { t, tn } = words;

/** What this browser asks for. A game that has none of them answers in English. */
export const chosenLanguage = () => recall().lang ?? browserLanguages();

export function chooseLanguage(lang) {
  remember({ lang });
  dispatchEvent(new Event("languagechosen"));
}

export function useWording(wording) {
  words = new Words(wording);
  ({ t, tn } = words);
  document.documentElement.lang = words.locale;
}
