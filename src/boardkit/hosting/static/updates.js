// Joins a host's updates together. Only the first has the game, and each has the log's new lines.

/** Each line is its place in the game, its text, and whether it is news for everyone. */
function joinedLog(earlier, later) {
  const kept = earlier.lines.filter(([at]) => at <= later.since);
  return { since: Math.min(earlier.since, later.since), lines: [...kept, ...later.lines] };
}

/** One seat's update, with what it leaves out taken from the one before. */
export function joined(earlier, later) {
  const [old, added] = [earlier?.display, later.display];
  if (!old || earlier.lang !== later.lang || added.log.since > earlier.view.revision) return later;
  return { ...later, display: { ...old, ...added, log: joinedLog(old.log, added.log), last_event: added.last_event ?? old.last_event } };
}

export class Updates {
  latest = null; // as it was given
  seats = []; // one for each seat that this screen plays. Unless that is one, a spectator's comes last

  get revision() {
    return this.latest?.view.revision ?? 0;
  }

  /** The game and its wording. */
  get introduction() {
    return this.seats.at(-1).display;
  }

  /** How many revisions an update of this match is ahead by. For another match it is 0. */
  leadOf(update) {
    return update.match && update.match === this.latest?.match ? update.view.revision - this.revision : 0;
  }

  /** Gives false for an update that follows on from one which this table never had. */
  take(update) {
    const given = [...(update.shared ?? []), update];
    const isWhole = Boolean(update.display.game);
    const follows = (each, index) => {
      const old = this.seats[index];
      return old?.view.seat === each.view.seat && old.lang === each.lang && each.display.log.since <= this.revision && this.revision <= each.view.revision;
    };
    const isNext = update.match === this.latest?.match && given.every(follows);
    if (!isWhole && !isNext) return false;
    const heardAt = performance.now();
    this.seats = given.map((each, index) => ({ ...joined(isNext && this.seats[index], each), heardAt }));
    this.latest = update;
    return true;
  }

  /** Puts older lines before a seat's log. */
  addEarlier(seat, earlier) {
    const { display } = this.seats.find(({ view }) => view.seat === seat);
    display.log = joinedLog(earlier, display.log);
  }
}
