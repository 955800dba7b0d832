// Follows a table through one socket for each seat that this screen plays, and reconnects.

import { joined } from "../table/updates.js";
import { Refusal, tablePath } from "./api.js";
import { chosenLanguage } from "./language.js";

const FOR_GOOD = [4401, 4404, 4422, 4500];

export class Connection {
  /** `onchange` is called whenever all the seats agree on a revision, or `online` changes. */
  constructor(id, tokens, onchange, onrefusal) {
    Object.assign(this, { id, onchange, onrefusal, online: true, update: null });
    // A shared screen listens as a spectator too, for a view that everyone at it may see.
    this.lines = (tokens.length === 1 ? tokens : [...tokens, null]).map((token) => ({ token, failures: 0 }));
    this.lines.forEach((line) => this.open(line));
    this.stopped = new AbortController();
    // A phone that has slept may hold a socket that is dead and doesn't know it.
    const revive = () => document.hidden || this.lines.forEach((line) => this.open(line));
    addEventListener("online", revive, { signal: this.stopped.signal });
    document.addEventListener("visibilitychange", revive, { signal: this.stopped.signal });
  }

  /** The seats that this screen plays. */
  get held() {
    return this.lines.filter(({ token }) => token).map(({ update }) => update.view.seat);
  }

  tokenOf(seat) {
    return this.lines.find(({ update }) => update.view.seat === seat)?.token ?? undefined;
  }

  /** Asks for everything again, as in a new language. */
  restart() {
    for (const line of this.lines) {
      line.isStale = true;
      this.open(line);
    }
  }

  open(line) {
    this.hangUp(line);
    const url = new URL(tablePath(this.id, "/socket"), location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (line.socket = new WebSocket(url));
    let refusal;
    socket.onopen = () => socket.send(JSON.stringify({ token: line.token, since: line.isStale ? 0 : (line.update?.view.revision ?? 0), display: true, lang: chosenLanguage() }));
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
    line.isStale = false;
    line.update = joined(line.update, update);
    this.online = this.lines.every(({ failures }) => !failures);
    if (this.lines.every((each) => !each.isStale && each.update?.view.revision === update.view.revision)) {
      const updates = this.lines.map((each) => each.update);
      this.update = updates.length > 1 ? { ...updates.pop(), shared: updates } : updates[0];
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
