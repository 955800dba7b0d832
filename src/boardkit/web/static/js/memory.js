// What this browser remembers: a name, a language, its key, and the links to its tables.

const KEY = `boardkit:${location.pathname}`;
const TABLES_KEPT = 200; // as many as the server sums up in one request

let unsaved = null; // for a browser that refuses storage

export function recall() {
  const blank = { name: "", tables: [] };
  try {
    return unsaved ?? { ...blank, ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return blank;
  }
}

export function remember(changes) {
  const all = { ...recall(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
  } catch {
    unsaved = all;
  }
}

/** A secret that this browser accepts invitations with, so that each leads it back to its seat. */
export function browserKey() {
  if (!recall().key) remember({ key: crypto.getRandomValues(new Uint8Array(24)).join("-") });
  return recall().key;
}

export const recallTable = (id) => recall().tables.find((table) => table.id === id);

export function rememberTable(table) {
  const others = recall().tables.filter(({ id }) => id !== table.id);
  remember({ tables: [{ ...recallTable(table.id), ...table }, ...others].slice(0, TABLES_KEPT) });
}

/** The tokens saved for a table, if a link with these tokens leaves any of them out. */
export function otherSeats(id, tokens) {
  const saved = recallTable(id)?.tokens ?? [];
  return saved.every((token) => tokens.includes(token)) ? null : saved;
}

/** Call this once the server has accepted the tokens. A friend's link never replaces one's own. */
export function rememberSeats(id, tokens, seats) {
  rememberTable(otherSeats(id, tokens) ? { id } : { id, tokens, seats });
}

/** A rematch has the same seats and links as the table before it. */
export function rememberRematch(id, rematch) {
  if (!recallTable(rematch)) rememberTable({ ...recallTable(id), id: rematch });
}

/** Tokens go in the fragment, which a browser sends to no server and in no Referer. */
export const linkTo = (id, tokens = []) => ["#table", id, ...tokens].join("/");

export const invitationTo = (id, invitation) => ["#invitation", id, invitation].join("/");
