// The JSON API. Every URL is relative, so that the app works under any prefix.

import { chosenLanguage, t } from "./language.js";

export class Refusal extends Error {
  constructor({ rule, message }) {
    super(message);
    this.rule = rule;
  }

  /** Whether the same request may well work in a moment. */
  get isPassing() {
    return ["offline", "storage"].includes(this.rule);
  }
}

export const tablePath = (id, rest = "") => `api/tables/${encodeURIComponent(id)}${rest}`;

export async function call(path, { body, token } = {}) {
  const headers = {};
  if (body) headers["Content-Type"] = "application/json";
  if (token) headers.Authorization = `Bearer ${token}`;
  const url = new URL(path, location.href);
  url.searchParams.set("lang", chosenLanguage());
  let response, answer;
  try {
    response = await fetch(url, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers,
      signal: AbortSignal.timeout(30_000),
    });
    answer = await response.json();
  } catch {
    throw new Refusal({ rule: "offline", message: t("The server can't be reached just now.") });
  }
  if (!response.ok) throw new Refusal({ message: t("The server answered with error {status}.", { status: response.status }), ...answer });
  return answer;
}

/** For what is done at a table, which the server does once however often they are sent. */
export async function insist(path, request) {
  for (let tries = 1; ; tries++) {
    try {
      return await call(path, request);
    } catch (error) {
      if (tries === 5 || !error.isPassing) throw error;
      await new Promise((done) => setTimeout(done, 400 * tries));
    }
  }
}
