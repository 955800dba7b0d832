// What this browser remembers: a name, and the links to its tables.

const KEY = `boardkit:${location.pathname}`;
const TABLES_KEPT = 50;

export function recall() {
  const blank = { name: "", tables: [] };
  try {
    return { ...blank, ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return blank;
  }
}

let unsaved = null; // for a browser that refuses storage

export function remember(changes) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...recall(), ...changes }));
  } catch {
    unsaved = changes.tables?.[0] ?? unsaved;
  }
}

export const recallTable = (id) => [...recall().tables, unsaved].find((table) => table?.id === id);

export function rememberTable(table) {
  const others = recall().tables.filter(({ id }) => id !== table.id);
  remember({ tables: [{ ...recallTable(table.id), ...table }, ...others].slice(0, TABLES_KEPT) });
}

/** Tokens go in the fragment, which a browser sends to no server and in no Referer. */
export const linkTo = (id, tokens = []) => ["#table", id, ...tokens].join("/");
