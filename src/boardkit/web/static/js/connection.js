// Follows a table through one socket for each seat that this screen plays, and reconnects.

import { Refusal, tablePath } from "./api.js";
import { chosenLanguage } from "./words.js";

const FOR_GOOD = [4401, 4404, 4422, 4500];
const LINES_KEPT = 60;

export class Connection {
  /** `onchange` is called whenever all the seats agree on a revision, or `online` changes. */
  constructor(id, tokens, onchange, onrefusal) {
    Object.assign(this, { id, onchange, onrefusal, online: true, seats: [] });
    // A shared screen listens as a spectator too, for a view that everyone at it may see.
    this.lines = (tokens.length === 1 ? tokens : [...tokens, null]).map((token) => ({ token, story: [], failures: 0 }));
    this.lines.forEach((line) => this.open(line));
    this.stopped = new AbortController();
    // A phone that has slept may hold a socket that is dead and doesn't know it.
    const revive = () => document.hidden || this.lines.forEach((line) => this.open(line));
    addEventListener("online", revive, { signal: this.stopped.signal });
    document.addEventListener("visibilitychange", revive, { signal: this.stopped.signal });
  }

  open(line) {
    this.hangUp(line);
    const url = new URL(tablePath(this.id, "/socket"), location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (line.socket = new WebSocket(url));
    let refusal;
    socket.onopen = () => socket.send(JSON.stringify({ token: line.token, since: line.update?.view.revision ?? 0, display: true, lang: chosenLanguage() }));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "update") this.hear(line, message);
      if (message.type === "error") refusal = new Refusal(message);
    };
    socket.onclose = ({ code }) => {
      if (refusal && !refusal.isPassing && (FOR_GOOD.includes(code) || !line.update)) {
        this.close();
        this.onrefusal(refusal);
        return;
      }
      const pause = Math.min(3000, 200 * 2 ** line.failures++) * (0.5 + Math.random() / 2);
      line.timer = setTimeout(() => this.open(line), pause);
      this.online = false;
      this.onchange();
    };
  }

  hear(line, update) {
    line.failures = 0;
    line.story = [...line.story, ...update.story].slice(-LINES_KEPT);
    line.lastEvent = update.events.at(-1) ?? line.lastEvent;
    line.update = { ...update, heardAt: performance.now() };
    this.online = this.lines.every(({ failures }) => !failures);
    if (this.lines.every((each) => each.update?.view.revision === update.view.revision)) {
      this.seats = this.lines.map(({ token, story, lastEvent, update }) => ({ ...update, token, story, lastEvent }));
      this.onchange();
    }
  }

  /** The server has reached this revision. A socket that doesn't say so soon is dead. */
  expect(revision) {
    const isBehind = (line) => line.update.view.revision < revision && !this.stopped.signal.aborted;
    setTimeout(() => this.lines.filter(isBehind).forEach((line) => this.open(line)), 4000);
  }

  hangUp({ socket, timer }) {
    clearTimeout(timer);
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
  }

  close() {
    this.stopped.abort();
    this.lines.forEach((line) => this.hangUp(line));
  }
}
