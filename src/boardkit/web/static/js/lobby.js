// Choosing a game, its rules and who plays.

import { call } from "./api.js";
import { Art } from "./art.js";
import { drawBoard } from "./board.js";
import { h, masthead, render, title } from "./dom.js";
import { partsOf } from "./geometry.js";
import { linkTo, recall, remember, rememberTable } from "./memory.js";

const HERE = "person:here";
const FRIEND = "person:friend";
const NUMBER_LIST = "[ ,]*-?[0-9]+([ ,]+-?[0-9]+)*[ ,]*";
const PACES = { Relaxed: 2.5, Lively: 1.5, Frantic: 0.8 };

export class Lobby {
  error = "";
  pace = PACES.Lively;

  constructor(root) {
    this.root = root;
    document.title = "boardkit";
    this.attempt(async () => {
      this.catalogue = await call("api/games");
      // Games with more to choose tend to be the larger ones, so they come first.
      const size = ({ variants, players }) => variants.length + players.length;
      const games = this.catalogue.games.sort((a, b) => size(b) - size(a));
      if (games.length) await this.choose(games.find(({ name }) => name === recall().game) ?? games[0]);
    });
  }

  close() {
    this.closed = true;
  }

  async attempt(work) {
    this.error = "";
    try {
      await work();
    } catch (error) {
      this.error = error.message;
    }
    this.draw();
  }

  async choose(listing) {
    Object.assign(this, { listing, game: null, variants: [], options: {} });
    this.seats = [{ name: recall().name, who: HERE }];
    await this.resize(listing.players.find((count) => count > 1) ?? 1);
  }

  resize(count) {
    this.seats = Array.from({ length: count }, (_, seat) => this.seats[seat] ?? { name: "" });
    return this.describe();
  }

  /** Variants and the number of players can change the options. */
  async describe() {
    const query = new URLSearchParams([["players", this.seats.length], ...this.variants.map((name) => ["variant", name])]);
    const asked = (this.asked = call(`api/games/${encodeURIComponent(this.listing.name)}?${query}`));
    this.draw();
    const game = await asked;
    if (asked === this.asked) this.game = game;
  }

  whoIs({ who }) {
    const names = this.catalogue.bots.map(({ name }) => name);
    const racers = names.filter((name) => name.startsWith("reflex")).reverse();
    const liked = [...(this.game?.is_race ? racers : []), "greedy", ...names];
    return who ?? liked.find((name) => names.includes(name)) ?? FRIEND;
  }

  async start() {
    if (this.starting) return;
    this.starting = true;
    try {
      const who = this.seats.map((seat) => this.whoIs(seat));
      const seats = this.seats.map(({ name }, seat) => ({ name, bot: [HERE, FRIEND].includes(who[seat]) ? null : who[seat] }));
      const options = Object.fromEntries(this.game.options.filter(({ name }) => name in this.options).map((option) => [option.name, this.valueToSend(option)]));
      const body = { game: this.listing.name, variants: this.variants, options, seats, pace: this.pace };
      const { id, tokens } = await call("api/tables", { body });
      const friends = tokens.map((token, seat) => ({ seat, token })).filter(({ seat }) => who[seat] === FRIEND);
      remember({ game: body.game, name: who[0] === HERE ? seats[0].name : recall().name });
      rememberTable({ id, friends, invite: friends.length > 0 });
      location.hash = linkTo(id, tokens.filter((_, seat) => who[seat] === HERE));
    } finally {
      this.starting = false;
    }
  }

  valueOf({ name, value, per_seat }) {
    const chosen = this.options[name] ?? value;
    return per_seat ? this.seats.map((_, seat) => [chosen].flat()[seat] ?? [value].flat()[0]) : chosen;
  }

  valueToSend(option) {
    const value = this.valueOf(option);
    return Array.isArray(option.default) ? String(value).match(/-?\d+/g)?.map(Number) ?? [] : value;
  }

  draw() {
    if (this.closed) return;
    const error = h("p.refusal", { role: "alert" }, this.error);
    const games = this.catalogue?.games.map((listing) => this.drawListing(listing));
    const page = h(
      "main.lobby",
      null,
      h("div.shelf", null, h("h1", null, "What shall we play?"), h("div.boxes", null, games), drawRecent()),
      this.listing ? this.drawForm(error) : h("div.panel.notice", null, error, games && "No games are installed."),
    );
    render(this.root, masthead(h("span.spacer"), h("a.button.quiet", { href: "docs" }, "API")), (this.catalogue || this.error) && page);
  }

  drawListing(listing) {
    const { name, help, players, preview } = listing;
    const onclick = async () => {
      await this.attempt(() => this.choose(listing));
      this.root.querySelector("form h2")?.focus();
    };
    return h(
      "button.box",
      { key: name, onclick, "aria-pressed": listing === this.listing },
      h("span.lid", { "aria-hidden": true }, preview && drawPreview(preview)),
      h("strong", null, title(name)),
      h("span.blurb", null, help),
      h("span.tag", null, players.length > 1 ? `${players[0]}–${players.at(-1)} players` : `${players[0]} player${players[0] > 1 ? "s" : ""}`),
    );
  }

  drawForm(error) {
    const { listing, game } = this;
    const onsubmit = (event) => {
      event.preventDefault();
      this.attempt(() => this.start());
    };
    const counts = listing.players.map((count) =>
      h("button", { type: "button", "aria-label": `${count} players`, "aria-pressed": count === this.seats.length, onclick: () => this.attempt(() => this.resize(count)) }, count),
    );
    const variants = listing.variants.map(({ name, help }) => {
      const checked = this.variants.includes(name);
      const onchange = () => {
        this.variants = checked ? this.variants.filter((each) => each !== name) : [...this.variants, name];
        this.attempt(() => this.describe());
      };
      return field(name, help, h("input", { type: "checkbox", checked, onchange }));
    });
    const paces = Object.entries(PACES).map(([name, seconds]) => [seconds, `${name} (${seconds} s)`]);
    return h(
      "form.setup.panel",
      { key: listing.name, onsubmit },
      h("h2", { tabindex: -1 }, title(listing.name)),
      h("div.heading", null, h("h3", null, "Players"), counts.length > 1 && h("div.segments", null, counts)),
      this.seats.map((seat, number) => this.drawSeat(seat, number)),
      game?.is_race && field("pace", "How long everyone gets to look before play goes on.", select(paces, this.pace, (value) => (this.pace = Number(value)))),
      variants.length > 0 && [h("h3", null, "Variants"), variants],
      game?.options.length > 0 && h("details", null, h("summary", null, "Options"), game.options.map((option) => this.drawOption(option))),
      error,
      h("button.primary.start", { type: "submit", disabled: !game }, "Start the game"),
    );
  }

  drawSeat(seat, number) {
    const { bots, name_length } = this.catalogue;
    const who = this.whoIs(seat);
    const botName = (name) => (name.includes(":") ? title(name).replaceAll(":", ", ").replaceAll("=", " ") : `${title(name)} bot`);
    const choices = [[HERE, "On this screen"], [FRIEND, "A friend, by link"], ...bots.map(({ name }) => [name, botName(name)])];
    const isPerson = [HERE, FRIEND].includes(who);
    const placeholder = `${isPerson ? "Player" : title(who.split(":")[0])} ${number + 1}`;
    const oninput = (event) => (seat.name = event.target.value);
    return h(
      "div.seat",
      { key: number, title: bots.find(({ name }) => name === who)?.help },
      this.game ? new Art(this.game).disc(`seat-${number}`) : h("span.disc"),
      h("input", { value: seat.name, placeholder, maxlength: name_length, oninput, "aria-label": `Name of player ${number + 1}` }),
      select(choices, who, (value) => this.attempt(() => (seat.who = value)), `Who is player ${number + 1}`),
    );
  }

  drawOption(option) {
    const { name, help, choices, minimum, maximum, per_seat } = option;
    const input = (value, set, label) => {
      if (choices.length) return select(choices.map((choice) => [choice, title(choice)]), value, set, label);
      if (typeof option.default === "boolean") {
        return h("input", { type: "checkbox", checked: value, "aria-label": label, onchange: (event) => set(event.target.checked) });
      }
      if (Array.isArray(option.default)) {
        // It stays text until the game starts, so that a redraw doesn't swallow a comma.
        const text = Array.isArray(value) ? value.join(", ") : value;
        const hint = "Whole numbers, with commas between them";
        return h("input.list", { value: text, required: true, pattern: NUMBER_LIST, title: hint, "aria-label": label, oninput: ({ target }) => set(target.value) });
      }
      const oninput = ({ target }) => target.value !== "" && set(Number(target.value));
      return h("input", { type: "number", required: true, min: minimum, max: maximum, value, "aria-label": label, oninput });
    };
    if (!per_seat) return field(name, help, input(this.valueOf(option), (value) => (this.options[name] = value), title(name)));
    const inputs = this.valueOf(option).map((value, seat) => {
      const set = (chosen) => (this.options[name] = this.valueOf(option).map((old, each) => (each === seat ? chosen : old)));
      return h("span.each", null, `Player ${seat + 1} `, input(value, set, `${title(name)} for player ${seat + 1}`));
    });
    return field(name, help, h("span.inputs", null, inputs), "div");
  }
}

function field(name, help, input, tag = "label") {
  return h(`${tag}.field`, { key: name }, h("span", null, h("b", null, title(name)), h("small", null, help)), input);
}

function select(choices, value, set, label) {
  const options = choices.map(([each, text]) => h("option", { value: each }, text));
  return h("select", { value, "aria-label": label, onchange: (event) => set(event.target.value) }, options);
}

function drawPreview(preview) {
  const art = new Art(preview);
  const scene = partsOf(preview.scene, preview.display);
  const board = scene.find(({ type }) => type === "board");
  if (board) return drawBoard(art, board);
  const items = scene.flatMap((part) => (part.type === "row" || part.top ? part.items : [])).slice(0, 3);
  if (items.length) return items.map((item) => art.picture(item.picture));
  const counters = scene.filter(({ type }) => type === "counter").slice(0, 2);
  return counters.map(({ label, value }) => h("span.counter", null, h("b", null, value), h("span.caption", null, label)));
}

function drawRecent() {
  const tables = recall().tables.filter(({ game }) => game).slice(0, 8);
  const row = ({ id, tokens, game, names }) =>
    h("li", null, h("a", { href: linkTo(id, tokens) }, h("strong", null, title(game)), " ", names.join(", ")));
  return tables.length > 0 && h("section.recent", null, h("h2", null, "Your tables"), h("ul", null, tables.map(row)));
}
