// The element <boardkit-table>. It is given updates and emits requests, and knows no transport.

import { Table } from "./table.js";

// Later ones win.
const STYLES = ["./base.css", "./table.css", "./scene.css", "./dialogs.css", "./small-screens.css", "./pieces.css", "./choosing.css"];

/** Carries a request in `detail`. A listener hands back the host's answer, or a promise of it. */
class RequestEvent extends CustomEvent {
  answer = null;

  respondWith(answer) {
    this.answer = answer;
  }
}

function loadStyle(root, file) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL(file, import.meta.url) });
  root.append(link);
  return new Promise((done) => (link.onload = link.onerror = done));
}

class BoardkitTable extends HTMLElement {
  static observedAttributes = ["lang", "poll"];

  #table;
  #styled;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    this.#styled = Promise.all(STYLES.map((file) => loadStyle(root, file)));
    this.#table = new Table(this, (request) => {
      const event = new RequestEvent("request", { detail: request, bubbles: true, composed: true });
      this.dispatchEvent(event);
      return event.answer;
    });
    // A page may have set this before the element was defined.
    if (Object.hasOwn(this, "update")) {
      const { update } = this;
      delete this.update;
      this.update = update;
    }
  }

  get update() {
    return this.#table.updates.latest;
  }

  set update(update) {
    if (update?.type !== "update" || !update.display) throw new TypeError("<boardkit-table> takes what Host.update() gives, parsed from JSON."); // for programmers
    this.#table.requests.hearPushed(update);
  }

  async connectedCallback() {
    await this.#styled; // the layout is measured as it is drawn
    if (this.isConnected) this.#table.start();
  }

  disconnectedCallback() {
    this.#table.stop();
  }

  attributeChangedCallback(name, old, value) {
    if (value === old) return;
    if (name === "lang") this.#table.useLanguage(value);
    else this.#table.requests.planRefresh();
  }
}

// A notebook loads this once for each table.
if (!customElements.get("boardkit-table")) customElements.define("boardkit-table", BoardkitTable);
