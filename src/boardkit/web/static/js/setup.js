// The lobby's form: the players, the variants, the options and the table's settings.

import { Art } from "../table/art.js";
import { h } from "../table/dom.js";
import { t, tn, words } from "./language.js";

export const HERE = "person:here";
export const FRIEND = "person:friend";
const NUMBER_LIST = "[ ,]*-?[0-9]+([ ,]+-?[0-9]+)*[ ,]*";
const CLOCK_SECONDS = [15, 30, 60, 120, 300, 86400];

export const isPerson = (who) => who === HERE || who === FRIEND;

export const defaultName = (who, seat) => (isPerson(who) ? t("Player {n}", { n: seat + 1 }) : t("Bot {n}", { n: seat + 1 }));

export function drawForm(lobby, error) {
  const { listing, game, optionsShown } = lobby;
  const onsubmit = (event) => {
    event.preventDefault();
    lobby.attempt(() => lobby.start());
  };
  const counts = lobby.counts.map((count) => {
    const onclick = () => lobby.attempt(() => lobby.resize(count));
    return h("button", { key: count, type: "button", "aria-label": tn("{n} player", "{n} players", count), "aria-pressed": count === lobby.seats.length, onclick }, count);
  });
  const variants = listing.variants.map(({ name, title, help }) => {
    const onchange = () => lobby.attempt(() => lobby.toggle(name));
    return field(words.displayName({ name, title }), help, h("input", { type: "checkbox", checked: lobby.variants.includes(name), onchange }));
  });
  return h(
    "form.setup.panel",
    { key: listing.name, onsubmit },
    h("h2", { tabindex: -1 }, words.displayName(listing)),
    h("div.heading", null, h("h3", null, t("Players")), counts.length > 1 && h("div.segments", null, counts)),
    lobby.seats.map((seat, number) => drawSeat(lobby, seat, number)),
    variants.length > 0 && [h("h3", null, t("Variants")), variants],
    optionsShown.length > 0 && h("details", { onchange: () => lobby.attempt(() => lobby.recount()) }, h("summary", null, t("Options")), optionsShown.map((option) => drawOption(lobby, option))),
    h("h3", null, t("At the table")),
    drawSettings(lobby),
    error,
    h("button.primary.start", { type: "submit", disabled: !game || Boolean(lobby.asking) }, t("Start the game")),
  );
}

function drawSettings(lobby) {
  const paces = [[2.5, t("Relaxed")], [1.5, t("Lively")], [0.8, t("Frantic")]];
  const clocks = [["", t("No clock")], ...CLOCK_SECONDS.map((seconds) => [seconds, words.duration(seconds)])];
  const record = h("input", { type: "checkbox", checked: lobby.openRecord ?? lobby.game?.display.open_record ?? false, onchange: ({ target }) => (lobby.openRecord = target.checked) });
  return [
    lobby.game?.is_race &&
      field(t("Pace"), t("How long everyone gets to look before play goes on."), select(paces, lobby.pace, (value) => (lobby.pace = Number(value)))),
    field(t("Clock"), t("The time for each turn. When it runs out, a move is made for you."), select(clocks, lobby.clock ?? "", (value) => (lobby.clock = Number(value) || null))),
    field(t("Open record"), t("After the game, anyone with a link can download its record, which shows every hidden card."), record),
  ];
}

/** The bundled bots by how they play, since their own names tell a child nothing. A game has one easy one. */
function botTitle({ name, title }) {
  const titles = {
    random: t("Bot: easy"),
    greedy: t("Bot: goes for points"),
    mcts: t("Bot: thinks ahead"),
    reflex: t("Bot: quick reflexes"),
    "reflex:reaction=1.4": t("Bot: easy"),
  };
  return Object.hasOwn(titles, name) ? titles[name] : t("Bot: {name}", { name: title });
}

function drawSeat(lobby, seat, number) {
  const { name_length } = lobby.catalogue;
  const who = lobby.whoIs(seat);
  const choices = [[HERE, t("On this screen")], [FRIEND, t("A friend, by link")], ...lobby.bots.map((bot) => [bot.name, botTitle(bot)])];
  const oninput = (event) => (seat.name = event.target.value);
  const n = number + 1;
  const isVisitor = number === 0 && who === HERE && lobby.visitor.name !== null;
  return h(
    "div.seat",
    { key: number },
    lobby.game ? new Art(lobby.game).disc(`seat-${number}`) : h("span.disc"),
    h("input", { value: seat.name, placeholder: defaultName(who, number), maxlength: name_length, readonly: isVisitor, oninput, "aria-label": t("Name of player {n}", { n }) }),
    select(choices, who, (value) => lobby.attempt(() => (seat.who = value)), { "aria-label": t("Who is player {n}", { n }) }),
  );
}

function drawOption(lobby, option) {
  const { name, choices, minimum, maximum, fractional, per_seat } = option;
  const title = words.displayName(option);
  const setter = lobby.setterOf(option);
  const help = [option.help, setter && h("em", null, t("Set by the variant {name}.", { name: words.displayName(setter) }))];
  const input = (value, set, label) => {
    const props = { "aria-label": label, disabled: Boolean(setter) };
    if (choices.length) return select(choices.map((choice) => [choice, words.capital(lobby.game.display.titles[choice])]), value, set, props);
    if (typeof option.default === "boolean") {
      return h("input", { ...props, type: "checkbox", checked: value, onchange: (event) => set(event.target.checked) });
    }
    if (Array.isArray(option.default)) {
      // It stays text until the game starts, so that a redraw doesn't swallow a comma.
      const text = Array.isArray(value) ? value.join(", ") : value;
      const hint = t("Whole numbers, with commas between them");
      return h("input.list", { ...props, value: text, required: true, pattern: NUMBER_LIST, title: hint, oninput: ({ target }) => set(target.value) });
    }
    const oninput = ({ target }) => target.value !== "" && set(Number(target.value));
    return h("input", { ...props, type: "number", required: true, min: minimum, max: maximum, step: fractional ? "any" : 1, value, oninput });
  };
  if (!per_seat) return field(title, help, input(lobby.valueOf(option), (value) => (lobby.options[name] = value), title));
  const inputs = lobby.valueOf(option).map((value, seat) => {
    const set = (chosen) => (lobby.options[name] = lobby.valueOf(option).map((old, each) => (each === seat ? chosen : old)));
    const n = seat + 1;
    return h("span.each", null, t("Player {n}", { n }), " ", input(value, set, t("{option} for player {n}", { option: title, n })));
  });
  return field(title, help, h("span.inputs", null, inputs), "div");
}

function field(title, help, input, tag = "label") {
  return h(`${tag}.field`, { key: title }, h("span", null, h("b", null, title), h("small", null, help)), input);
}

function select(choices, value, set, props = {}) {
  const options = choices.map(([each, text]) => h("option", { value: each }, text));
  return h("select", { ...props, value, onchange: (event) => set(event.target.value) }, options);
}
