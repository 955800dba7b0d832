// Choosing a game, its rules and who plays. Others draw it.

import { call } from "./api.js";
import { h, render } from "../table/dom.js";
import { masthead } from "./masthead.js";
import { linkTo, recall, remember, rememberTable } from "./memory.js";
import { drawRecent, fetchRecent } from "./recent.js";
import { drawForm, FRIEND, HERE, isPerson, defaultName } from "./setup.js";
import { drawBox } from "./shelf.js";
import { t } from "./language.js";

export class Lobby {
  error = "";
  pace = 1.5;
  clock = null;
  recent = [];

  constructor(root) {
    this.root = root;
    document.title = "boardkit";
    this.load();
  }

  translate() {
    this.load();
  }

  /** Fetches all that the server words: at first, and again in a new language. */
  load() {
    // The games can be played without this list, so its failure is not shown.
    fetchRecent().then((recent) => ((this.recent = recent), this.draw()), () => {});
    return this.attempt(async () => {
      [this.catalogue, this.visitor] = await Promise.all([call("api/games"), call("api/visitor")]);
      // Games with more to choose tend to be the larger ones, so they come first.
      const size = ({ variants, players }) => variants.length + players.length;
      const games = this.catalogue.games.sort((a, b) => size(b) - size(a));
      const named = (name) => games.find((game) => game.name === name);
      this.listing = named(this.listing?.name);
      if (this.listing) await this.describe();
      else if (games.length) await this.choose(named(recall().game) ?? games[0]);
    });
  }

  close() {
    this.closed = true;
    clearTimeout(this.retry);
  }

  async attempt(work) {
    this.error = "";
    clearTimeout(this.retry);
    try {
      await work();
    } catch (error) {
      this.error = error.message;
      if (error.isPassing && !this.closed) this.retry = setTimeout(() => this.load(), 2000);
    }
    this.draw();
  }

  choose(listing) {
    Object.assign(this, { listing, game: null, counts: listing.players, variants: [], options: {}, openRecord: null });
    this.seats = [{ name: this.visitor.name ?? recall().name, who: HERE }];
    return this.resize(listing.players.find((count) => count > 1) ?? 1);
  }

  resize(count) {
    this.seatPlayers(count);
    return this.describe();
  }

  seatPlayers(count) {
    this.seats = Array.from({ length: count }, (_, seat) => this.seats[seat] ?? { name: "" });
  }

  toggle(variant) {
    const { variants } = this;
    this.variants = variants.includes(variant) ? variants.filter((each) => each !== variant) : [...variants, variant];
    return this.describe();
  }

  fetchGame(query) {
    const variants = this.variants.map((name) => ["variant", name]);
    return call(`api/games/${encodeURIComponent(this.listing.name)}?${new URLSearchParams([...variants, query])}`);
  }

  /** The numbers of players that work. An option with a value for each seat fits only one number. */
  async fetchCounts() {
    const options = this.optionsToSend(({ per_seat }) => !per_seat);
    return (await this.fetchGame(["options", JSON.stringify(options)])).player_counts;
  }

  /** After an option has changed. The press that ended its typing may be on Start, which must stay enabled. */
  async recount() {
    if (String(await this.fetchCounts()) !== String(this.counts)) await this.describe();
  }

  /** Variants and options can change the numbers of players, and those and variants the options. */
  async describe() {
    const asking = (this.asking = {});
    this.draw();
    try {
      const counts = await this.fetchCounts();
      if (asking !== this.asking) return;
      this.counts = counts;
      this.seatPlayers(counts.find((count) => count >= this.seats.length) ?? counts.at(-1));
      const game = await this.fetchGame(["players", this.seats.length]);
      if (asking === this.asking) this.game = game;
    } finally {
      if (asking === this.asking) this.asking = null;
    }
  }

  /** The bots that suit the chosen game. In a race only speed tells them apart, and elsewhere it doesn't. */
  get bots() {
    const able = this.catalogue.bots.filter(({ only_for }) => !only_for || only_for === this.game?.name);
    const unsuited = this.game?.is_race ? ["random", "greedy", "mcts"] : ["reflex"];
    const suited = able.filter(({ name }) => !unsuited.includes(name.split(":")[0]));
    return suited.length ? suited : able;
  }

  whoIs({ who }) {
    if (this.catalogue.bots.some((bot) => bot.name === who && !this.bots.includes(bot))) who = null;
    const names = this.bots.map(({ name }) => name);
    const kind = (wanted) => names.filter((name) => name.split(":")[0] === wanted);
    // The slower of the racers, or else the one bot that looks at what its rival could reply.
    const liked = this.game?.is_race ? [...kind("reflex").reverse(), ...kind("greedy")] : [...kind("mcts"), ...kind("greedy")];
    return who ?? liked[0] ?? names[0] ?? FRIEND;
  }

  /** The variant that has fixed an option, which then can't be changed here. */
  setterOf({ name }) {
    const variant = this.game.display.set_by[name];
    return this.listing.variants.find((each) => each.name === variant);
  }

  /** An option that only repeats a variant's box has no box of its own. */
  get optionsShown() {
    const isRepeat = (option) => typeof option.default === "boolean" && this.listing.variants.some(({ name }) => name === option.name);
    return this.game?.options.filter((option) => !isRepeat(option)) ?? [];
  }

  valueOf(option, given = this.options) {
    const { name, value, per_seat } = option;
    const chosen = this.setterOf(option) ? value : (given[name] ?? value);
    return per_seat ? this.seats.map((_, seat) => [chosen].flat()[seat] ?? [value].flat()[0]) : chosen;
  }

  valueToSend(option) {
    const value = this.valueOf(option);
    return Array.isArray(option.default) ? (String(value).match(/-?\d+/g)?.map(Number) ?? []) : value;
  }

  /** Those that the player has changed. */
  optionsToSend(isWanted = () => true) {
    const isChanged = (option) => String(this.valueOf(option)) !== String(this.valueOf(option, {}));
    const touched = this.optionsShown.filter(isChanged).filter(isWanted);
    return Object.fromEntries(touched.map((option) => [option.name, this.valueToSend(option)]));
  }

  async start() {
    if (this.starting) return;
    this.starting = true;
    try {
      const who = this.seats.map((seat) => this.whoIs(seat));
      // A person with no name is called by their number, in each reader's language.
      const seats = this.seats.map(({ name }, seat) => ({ name: name?.trim() || (isPerson(who[seat]) ? "" : defaultName(who[seat], seat)), bot: isPerson(who[seat]) ? null : who[seat], invite: who[seat] === FRIEND }));
      const options = this.optionsToSend();
      const { listing, variants, pace, clock, openRecord } = this;
      const body = { game: listing.name, variants, options, seats, pace, clock, open_record: openRecord };
      const { id, tokens, invitations } = await call("api/tables", { body });
      const friends = invitations.map((invitation, seat) => ({ seat, invitation })).filter(({ invitation }) => invitation);
      const own = tokens.filter((_, seat) => who[seat] === HERE);
      remember({ game: body.game, name: who[0] === HERE ? this.seats[0].name : recall().name });
      rememberTable({ id, tokens: own, friends, invite: friends.length > 0 });
      location.hash = linkTo(id, own);
    } finally {
      this.starting = false;
    }
  }

  draw() {
    if (this.closed) return;
    const error = h("p.refusal", { role: "alert" }, this.error);
    const games = this.catalogue?.games.map((listing) => drawBox(this, listing));
    const page = h(
      "main.lobby",
      null,
      h("div.shelf", null, drawRecent(this.recent), h("h1", null, t("What shall we play?")), h("div.boxes", null, games)),
      this.listing ? drawForm(this, error) : h("div.panel.notice", null, error, games && t("No games are installed.")),
    );
    const problem = this.catalogue?.problem && h("p.panel.refusal.problem", { role: "alert" }, this.catalogue.problem, " ", t("New tables keep the files as they last worked."));
    render(this.root, masthead(h("span.spacer"), h("a.button.quiet", { href: "docs" }, "API")), problem, (this.catalogue || this.error) && page);
  }
}
