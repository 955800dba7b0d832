// A static page. It carries <boardkit-table>'s requests to a worker, and keeps the game in the browser.

import { startWorker } from "./calls.js";
import "./table/boardkit-table.js";
import { dialog, h, render } from "./table/dom.js";
import { browserLanguages, Words } from "./table/words.js";

const root = document.getElementById("app");
const { call, inTurn } = startWorker(change);
const settings = await (await fetch("site.json", { cache: "no-cache" })).json();
const prefix = `boardkit:${new URL(".", location).pathname}:${settings.game}`;

const page = { progress: 0, isReady: false, failure: "", isUnreadable: false, isOutdated: false, seats: null };
let words = wordsFor(recall("lang") ?? settings.lang ?? browserLanguages());
let { t } = words;

function change(changes) {
  Object.assign(page, changes);
  draw();
}

function wordsFor(wanted) {
  const codes = wanted.toLowerCase().split(",").flatMap((code) => [code, code.split("-")[0]]);
  return new Words(settings.wordings[codes.find((code) => Object.hasOwn(settings.wordings, code)) ?? "en"]);
}

function useLanguage(lang) {
  words = wordsFor(lang);
  ({ t } = words);
  draw();
}

// What the browser keeps

function recall(name) {
  try {
    return page.unsaved?.[name] ?? localStorage.getItem(`${prefix}:${name}`);
  } catch {
    return null;
  }
}

function remember(name, text) {
  try {
    if (!page.unsaved) return localStorage.setItem(`${prefix}:${name}`, text);
  } catch {
    // Storage is full or forbidden, and the page says so.
  }
  change({ unsaved: { ...page.unsaved, [name]: text } });
}

// The game

async function carry(request) {
  const before = recall("game");
  const { answer, stored, is_outdated, problem } = JSON.parse(await call("answer", before, JSON.stringify(request)));
  if (recall("game") !== before) return carry(request); // another tab has played meanwhile
  if (problem) {
    console.warn(problem); // it is for the game's author
    change({ isUnreadable: true });
    return { refusal: null };
  }
  if (stored !== before) remember("game", stored);
  if (is_outdated !== page.isOutdated) change({ isOutdated: is_outdated });
  return answer;
}

async function refresh() {
  const table = root.querySelector("boardkit-table");
  const { update } = await inTurn(() => carry({ type: "update", lang: words.lang }));
  if (table && update) table.update = update;
}

async function startGame(seats) {
  await inTurn(async () => remember("game", await call("new_game", JSON.stringify(seats))));
  remember("seats", JSON.stringify(seats));
  change({ seats: null, isUnreadable: false, games: (page.games ?? 0) + 1 });
}

function downloadRecord() {
  const record = JSON.stringify(JSON.parse(recall("game")).record, null, 2);
  const href = URL.createObjectURL(new Blob([record], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${settings.game}.json` }).click();
}

// Drawing

function askForSeats() {
  const last = JSON.parse(recall("seats"));
  const seats = settings.seats.map((given, seat) => {
    const { name, bot } = last?.[seat] ?? given;
    return { name, bot: bot && (given.bot ?? settings.bot) }; // the site may have been rebuilt with other bots
  });
  change({ seats });
}

function drawSeat(seat, number) {
  const n = number + 1;
  const bot = settings.seats[number].bot ?? settings.bot;
  const oninput = ({ target }) => (seat.name = target.value);
  const onchange = ({ target }) => ((seat.bot = target.value || null), draw());
  const placeholder = seat.bot ? t("Bot {n}", { n }) : t("Player {n}", { n });
  const choices = [h("option", { value: "" }, t("On this screen")), h("option", { value: bot }, t("A bot"))];
  return h(
    "div.seat",
    null,
    h("input", { value: seat.name, placeholder, maxlength: 40, oninput, "aria-label": t("Name of player {n}", { n }) }),
    h("select", { value: seat.bot ?? "", onchange, "aria-label": t("Who is player {n}", { n }) }, choices),
  );
}

function drawNewGame() {
  const onsubmit = (event) => {
    event.preventDefault();
    startGame(page.seats.map(({ name, bot }) => ({ name: name.trim(), bot }))).catch(fail);
  };
  const buttons = [recordButton(), h("button.primary", { type: "submit" }, t("Start the game"))];
  return dialog(
    { kind: "new", heading: t("New game"), closeLabel: t("Close"), onclose: () => change({ seats: null }) },
    h("form", { onsubmit }, page.seats.map(drawSeat), h("p.faint", null, t("This page keeps one game. To keep the last one too, download its record first.")), h("div.answers", null, buttons)),
  );
}

const recordButton = (slot) => h("button", { slot, type: "button", key: "record", onclick: downloadRecord }, t("Download record"));

function drawTable() {
  const listeners = {
    onrequest: (event) => event.respondWith(inTurn(() => carry(event.detail))),
    onlanguage: ({ detail }) => remember("lang", detail),
    onshown: ({ detail }) => detail.lang !== words.lang && useLanguage(detail.lang),
  };
  return h(
    "boardkit-table",
    { key: page.games, lang: words.lang, autofocus: "", ...listeners },
    h("button.quiet", { slot: "tools", onclick: askForSeats }, t("New game")),
    recordButton("next"),
    h("button.primary", { slot: "next", onclick: askForSeats }, t("New game")),
  );
}

function drawNotice() {
  if (page.failure) return [h("p.refusal", { role: "alert" }, t("The game could not be loaded. Check your connection, and reload the page.")), h("p.faint", null, page.failure)];
  if (page.isUnreadable) {
    const buttons = [recordButton(), h("button.primary", { onclick: askForSeats }, t("New game"))];
    return [h("p.refusal", { role: "alert" }, t("Your saved game doesn't fit the rules as they are now.")), h("div.answers", null, buttons)];
  }
  // The last of the download is followed by some seconds of work, which can't be measured.
  const isDownloading = page.progress < 0.98;
  const bar = isDownloading ? h("progress", { key: "share", value: page.progress }) : h("progress", null);
  return [h("p", { role: "status" }, isDownloading ? t("Downloading the game…") : t("Setting up the table…")), bar];
}

function draw() {
  document.documentElement.lang = words.locale;
  const isPlayable = page.isReady && !page.failure && !page.isUnreadable;
  render(
    root,
    page.unsaved && h("p.unsaved", { role: "status" }, t("This browser isn't saving the game, so a reload would lose it.")),
    isPlayable && page.isOutdated && h("p.outdated", { role: "status" }, t("This game began under earlier rules. Start a new game to play by the current ones.")),
    isPlayable ? h("main", null, drawTable()) : h("main.panel.notice", null, h("h1", null, document.title), drawNotice()),
    page.seats && drawNewGame(),
  );
}

function fail(error) {
  console.error(error);
  change({ failure: error.message.trim().split("\n").at(-1) }); // of a traceback, only the cause
}

try {
  draw();
  await call("start", settings);
  if (!recall("game")) await startGame(settings.seats);
  change({ isReady: true });
  addEventListener("storage", ({ key }) => key === `${prefix}:game` && refresh());
} catch (error) {
  fail(error);
}
