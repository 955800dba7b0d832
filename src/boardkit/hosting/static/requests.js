// Asking the host for things, through whoever listens to the element, and asking again when news is due.

const RETRY_SECONDS = 2;
const UNHEARD_SECONDS = 0.25; // a page may add its listener after the element has started

export class Requests {
  sent = 0;
  shown = 0; // the number of the latest request whose update has been shown

  constructor(table, emit) {
    Object.assign(this, { table, emit });
  }

  /** Gives the answer, once its update has been shown. A failure to deliver it is a refusal too. */
  async ask(request) {
    const { table } = this;
    const number = ++this.sent;
    const since = table.updates.revision;
    let answer;
    try {
      answer = await this.emit({ lang: table.lang, ...(table.mine && { since }), ...request });
      if (answer && !("refusal" in answer)) throw new TypeError(`Host.answer() didn't give this: ${JSON.stringify(answer)}`); // for programmers
    } catch (error) {
      console.error(error);
      return { refusal: { message: table.t("The server can't be reached just now."), isPassing: true } };
    }
    if (answer?.update) this.hear(answer.update, number, since);
    return answer ?? { isUnheard: true };
  }

  /** Answers can overtake each other, on the way there or on the way back. */
  hear(update, number, since) {
    const lead = this.table.updates.leadOf(update);
    const hasHostGoneBack = update.view.revision < since; // it has been restored from an older copy
    const isNews = lead > 0 || (number > this.shown && (lead === 0 || hasHostGoneBack));
    if (!isNews) return this.planRefresh();
    this.shown = Math.max(this.shown, number);
    this.table.hear(update);
  }

  /** Takes an update that was not asked for. One in the wrong language is only a cue to ask. */
  async hearPushed(update) {
    const { table } = this;
    if (table.mine && ![table.mine.lang, table.chosenLang].includes(update.lang)) {
      if ((await this.ask({ type: "update" })).update) return;
    }
    if (table.updates.leadOf(update) >= 0) table.hear(update);
  }

  async refresh(more = {}) {
    const { table } = this;
    this.pause();
    const { refusal, isUnheard } = await this.ask({ type: "update", ...more });
    if (refusal) {
      table.refuse({ ...refusal, isPassing: true }, true);
      this.refreshIn(RETRY_SECONDS, more);
    } else if (isUnheard && !table.mine) {
      this.refreshIn(UNHEARD_SECONDS, more);
    }
  }

  /** The host says when a bot or a clock is due. Other people's moves need polling, or pushing. */
  planRefresh() {
    const { mine, updates, element } = this.table;
    if (!mine) return;
    const poll = Number(element.getAttribute("poll"));
    const polling = poll > 0 && !this.table.isFinished ? poll : Infinity;
    this.refreshIn(Math.min(updates.latest.ask_in ?? Infinity, polling));
  }

  refreshIn(seconds, more) {
    this.pause();
    // A timer of over 24 days would go off at once.
    if (this.table.running && seconds < Infinity) this.timer = setTimeout(() => this.refresh(more), Math.min(seconds, 86400) * 1000);
  }

  pause() {
    clearTimeout(this.timer);
  }
}
