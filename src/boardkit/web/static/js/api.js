// The JSON API. Every URL is relative, so that the app works under any prefix.

export class Refusal extends Error {
  constructor({ rule, message }) {
    super(message);
    this.rule = rule;
  }
}

export const tablePath = (id, rest = "") => `api/tables/${encodeURIComponent(id)}${rest}`;

export async function call(path, { body, token } = {}) {
  const headers = {};
  if (body) headers["Content-Type"] = "application/json";
  if (token) headers.Authorization = `Bearer ${token}`;
  let response, answer;
  try {
    response = await fetch(path, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers,
      signal: AbortSignal.timeout(30_000),
    });
    answer = await response.json();
  } catch {
    throw new Refusal({ rule: "offline", message: "The server can't be reached just now." });
  }
  if (!response.ok) throw new Refusal({ message: `The server said ${response.status}.`, ...answer });
  return answer;
}

/** For moves and undos, which the server plays once however often they are sent. */
export async function insist(path, request) {
  for (let tries = 1; ; tries++) {
    try {
      return await call(path, request);
    } catch (error) {
      if (tries === 5 || !["offline", "storage"].includes(error.rule)) throw error;
      await new Promise((done) => setTimeout(done, 400 * tries));
    }
  }
}
